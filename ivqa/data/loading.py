"""Opening a split of a folder, of a data set on the Hub, or of the built-in benchmark."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import user_path
from ivqa.core.hub_ids import hub_id_meant
from ivqa.core.scratch import scratch
from ivqa.data.refused_rows import refused_in
from ivqa.data.rows import SCHEMA, Example, as_table, to_row
from ivqa.data.split import Split
from ivqa.data.store import FORMAT_VERSION, StoredSplit, read_manifest, row_groups
from ivqa.render.assets import LATEST, VERSIONS
from ivqa.render.series import benchmark_title
from ivqa.scenes.folder import split_named

if TYPE_CHECKING:
    import datasets

BUILT_IN = "built-in"


def is_built_in(data: Path | str | None) -> bool:
    """An existing folder named "built-in" takes precedence over the benchmark."""
    return data is None or (str(data).partition("@")[0] == BUILT_IN and not Path(data).exists())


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
    read without being saved. Images whose consent is refused or withdrawn are left out.
    """
    if limit is not None and limit < 1:
        raise IvqaError(f"The limit is {limit} images. Give 1 or more, or leave --limit out.")
    name = split_named(split) or split
    if is_built_in(data):
        from ivqa.data.benchmark import BenchmarkSplit

        return BenchmarkSplit(name, limit, built_in_version(data))
    folder = user_path(str(data))
    if folder.exists():
        manifest = read_manifest(folder)
        return _checked(StoredSplit(manifest, name, str(data), folder.joinpath, limit, refused_in(folder, manifest)))
    if hub_id := hub_id_meant(str(data)):
        from ivqa.data.hub import open_hub_split

        return _checked(open_hub_split(hub_id.repo, name, limit, hub_id.revision, stream))
    raise IvqaError(
        f"{data}: there is no such folder. Give one that `ivqa build` made, or a Hub id as owner/name@main."
    )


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
