"""Opening a split of a folder, of a data set on the Hub, or of the built-in benchmark."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import user_path
from ivqa.core.scratch import scratch
from ivqa.data.mix import MixedSplit, interleaved, is_mix, read_mix
from ivqa.data.refused_rows import refused_in
from ivqa.data.rows import SCHEMA, Example, as_table, to_row
from ivqa.data.sources import hub_source, local_source, without_config
from ivqa.data.split import Split
from ivqa.data.store import FORMAT_VERSION, MANIFEST_NAME, NoSuchSplit, StoredSplit, read_manifest, row_groups
from ivqa.render.assets import LATEST, VERSIONS
from ivqa.render.series import SPLIT_IMAGES, benchmark_title
from ivqa.scenes.folder import split_named

if TYPE_CHECKING:
    import datasets

BUILT_IN = "built-in"


def is_built_in(data: Path | str | None) -> bool:
    """An existing folder named "built-in" takes precedence over the benchmark."""
    return data is None or (str(data).partition("@")[0] == BUILT_IN and not (Path(data).exists() or is_mix(data)))


def built_in_version(data: Path | str | None) -> int:
    _, at, version = str(data).partition("@")
    if at and version not in map(str, VERSIONS):
        raise IvqaError(f"The built-in benchmark has no version {version!r}. Choose {LATEST}, or upgrade ivqa.")
    return int(version) if at else LATEST


def data_of_record(source_or_fingerprint: str) -> str | None:
    """The `data` to resume with, if a run's source or a training folder's fingerprint is that of version 1.

    >>> data_of_record("rendered-people-v1"), data_of_record("rendered-people-v2")
    ('built-in@1', None)
    """
    from ivqa.data.benchmark import split_fingerprint

    is_version_1 = source_or_fingerprint in (benchmark_title(1), split_fingerprint(1, "train"))
    return f"{BUILT_IN}@1" if is_version_1 else None


def open_split(data: Path | str | None, split: str = "test", limit: int | None = None, stream: bool = False) -> Split:
    """The first `limit` images of a split.

    `data` is a folder, a Hub id such as `owner/name` or `owner/name@revision`, or the built-in benchmark: None,
    "built-in" or "built-in@2". Its images are rendered now unless they are cached. With `stream`, a Hub data set is
    read without being saved. Whatever `build` reads may stand for a data set, and several make a mix, as in
    "lab=1/3,built-in". Images whose consent is refused or withdrawn are left out.
    """
    if limit is not None and limit < 1:
        raise IvqaError(f"The limit is {limit} images. Give 1 or more, or leave --limit out.")
    name = split_named(split) or split
    if is_built_in(data):
        from ivqa.data.benchmark import BenchmarkSplit

        return BenchmarkSplit(name, limit, built_in_version(data))
    if is_mix(data):
        return _open_mix(str(data), name, limit, stream)
    plain, _ = without_config(str(data))
    folder, title, hub_id = user_path(plain), str(data), hub_source(plain)
    if not (hub_id or folder.exists()):
        raise IvqaError(
            f"{data}: there is no such folder. Give one that `ivqa build` made, or a Hub id as owner/name@main."
        )
    if hub_id:
        from ivqa.data.hub import open_hub_split

        if stored := open_hub_split(hub_id.repo, name, limit, hub_id.revision, stream):
            return _checked(stored)
    if hub_id or not (folder / MANIFEST_NAME).is_file():
        from ivqa.data.built_sources import built_source

        source = local_source(str(data))
        folder, title = built_source(source), source.title
    manifest = read_manifest(folder)
    return _checked(StoredSplit(manifest, name, title, folder.joinpath, limit, refused_in(folder, manifest)))


def sources_of(data: Path | str | None) -> list[Path | str | None]:
    return [*read_mix(str(data))] if is_mix(data) else [data]


def _open_mix(data: str, name: str, limit: int | None, stream: bool) -> Split:
    """The benchmark is opened last, so that no more of it is rendered than the mix takes."""
    weights, opened = read_mix(data), dict[str, Split]()
    for source in [one for one in weights if not is_built_in(one)]:
        try:
            opened[source] = open_split(source, name, None, stream)
        except NoSuchSplit:
            if name == "train" or len(weights) == 1:
                raise
            notice(f"Warning: {source} has no {name} split, so none of its images are in that of the mix.")
            del weights[source]
    if name not in SPLIT_IMAGES:
        raise unknown_name("split", name, SPLIT_IMAGES)
    sizes = [len(opened[one]) if one in opened else SPLIT_IMAGES[name] for one in weights]
    stated = [weight or Fraction(size) for weight, size in zip(weights.values(), sizes, strict=True)]
    shares = [weight / sum(stated) for weight in stated]
    order = interleaved(sizes, shares, keeps_all=name == "train")[:limit]
    counts, parts, pinned = Counter(number for number, _ in order), dict[str, Split](), []
    for number, (source, weight) in enumerate(weights.items()):
        part = opened[source] if source in opened else open_split(source, name, max(counts[number], 1))
        pinned.append(
            (part.source if source in opened else f"{BUILT_IN}@{built_in_version(source)}")
            + f"={weight}" * bool(weight)
        )
        title = BUILT_IN if source not in opened else user_path(re.sub(r"@\w+", "", source)).absolute().name
        parts[f"{title}-{number + 1}" if title in parts else title] = part
    return MixedSplit(",".join(pinned), parts, shares if any(weights.values()) else None, order)


def _checked(split: Split) -> Split:
    if split.skipped:
        reason = f"{split.source}: consent is refused or withdrawn for {split.skipped} {split.name} images"
        if not len(split):
            raise IvqaError(f"{reason}, which is all of them. Choose other data.")
        notice(f"{reason}, which are left out. Build it again to remove them from the disk.")
    return split


def load(
    data: Path | str | None = None, task: str | None = None, split: str = "test", limit: int | None = None
) -> "datasets.Dataset":
    """A split as a `datasets.Dataset`, a row for each image. With `task`, only its questions and their images."""
    import datasets

    opened = open_split(data, split, limit)
    if task and task not in opened.tasks:
        raise unknown_name("task", task, opened.tasks)
    name = f"{opened.fingerprint}-{len(opened)}-{opened.skipped}-{task}-v{FORMAT_VERSION}.arrow"
    cached = Path(datasets.config.HF_DATASETS_CACHE, "ivqa", name)
    if not cached.is_file():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with scratch(cached.parent) as work:
            with pa.ipc.new_stream(str(work / name), SCHEMA) as writer:
                for group in row_groups(map(to_row, _of_task(opened, task))):
                    writer.write_table(as_table(group))
            (work / name).replace(cached)
    return datasets.Dataset.from_file(str(cached), split=opened.name)


def _of_task(split: Split, task: str | None) -> Iterator[Example]:
    for example in split.examples():
        questions = [question for question in example.questions if task in (None, question.task)]
        if questions or not task:
            yield Example(example.scene, questions)
