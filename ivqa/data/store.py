"""A data set on disk: Parquet shards in the Hub's layout, and the ivqa.json that lists them."""

import hashlib
import json
import re
import shutil
import threading
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any, BinaryIO, Self

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import BaseModel, Field, model_validator

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import visible_entries, write_json
from ivqa.core.records import read_record
from ivqa.data.rows import QUESTION_COLUMNS, Example, Row, as_table, from_row, to_row
from ivqa.data.split import Split
from ivqa.questions.question import TaskRules

FORMAT_VERSION = 3
MANIFEST_NAME = "ivqa.json"
SHARD_FOLDER = "data"
SHARD_BYTES = 400 * 1024**2
ROWS_IN_A_GROUP = 16  # a group is the least that can be read at once, and training reads in random order
ROW_GROUP_BYTES = 100 * 1000**2  # the Hub's viewer refuses groups over 300 MB
_ADDED_FIELDS = ("other_answers", "vocabulary", "answer_points")  # while empty, they leave a fingerprint as it was
_UNFINISHED = ".building"
_OUR_SHARD = re.compile(r"(train|validation|test)-\d{5}-[0-9a-f]{16}\.parquet")

Config = dict[str, Any]  # an entry of `configs` in a card's header


class NoSuchSplit(IvqaError):
    """The data set has no image in the split that was asked for."""


class Shard(BaseModel):
    path: str = Field(pattern=rf"^{SHARD_FOLDER}/\w[\w.-]*\.parquet$")
    images: int = Field(ge=0)


class SplitRecord(BaseModel):
    """`fingerprint` is a hash of the images, labels and questions, independent of their Parquet encoding."""

    fingerprint: str
    images: int
    questions: dict[str, int]
    shards: list[Shard]

    @model_validator(mode="after")
    def _images_are_in_shards(self) -> Self:
        if self.images != sum(shard.images for shard in self.shards):
            raise ValueError("`images` is not the sum of its shards' images")
        return self


class Manifest(BaseModel):
    """ivqa.json. `split_ratio` is None where the sources' own splits were kept.

    In version 1, every row group but a shard's last has 16 rows, and its readers count on that. Version 3
    adds keypoints, whose boxes an earlier reader would take for drawn ones.
    """

    format_version: int = FORMAT_VERSION
    tasks: dict[str, TaskRules]
    seed: int = 0
    split_ratio: str | None = None
    is_rendered: bool = False
    splits: dict[str, SplitRecord] = {}


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST_NAME).is_file():
        raise IvqaError(f"{folder}: has no {MANIFEST_NAME}, so it is no data set. Make one with `ivqa build`.")
    return read_record(Manifest, folder / MANIFEST_NAME)


def check_writable(folder: Path) -> None:
    """A data set is written into an empty folder, or over an earlier or unfinished one."""
    if (folder / MANIFEST_NAME).is_file():
        read_manifest(folder)
    elif visible_entries(folder) and not (folder / _UNFINISHED).exists():
        raise IvqaError(f"{folder}: holds other files, and no data set. Choose a new or empty folder for --out.")


def write_data_set(
    folder: Path,
    manifest: Manifest,
    splits: Mapping[str, Iterable[Example]],
    write_card: Callable[[Path, Manifest], None],
) -> Manifest:
    """Write into a folder that the caller has locked. An earlier build stays whole until ivqa.json is replaced."""
    check_writable(folder)
    drafts = folder / _UNFINISHED
    shutil.rmtree(drafts, ignore_errors=True)
    (drafts / SHARD_FOLDER).mkdir(parents=True)
    try:
        records = {name: _write_split(drafts, name, examples) for name, examples in splits.items()}
    except BaseException:
        shutil.rmtree(drafts)
        raise
    filled = {name: record for name, record in records.items() if record.images}
    manifest = manifest.model_copy(update={"splits": filled, "format_version": FORMAT_VERSION})

    (folder / SHARD_FOLDER).mkdir(exist_ok=True)
    for path in _shard_paths(manifest):
        (drafts / path).replace(folder / path)
    write_card(folder, manifest)
    write_json(folder / MANIFEST_NAME, manifest.model_dump())
    _remove_unlisted_shards(folder, manifest)
    return manifest


def _remove_unlisted_shards(folder: Path, manifest: Manifest) -> None:
    """Earlier and killed builds leave these, with photos that may have been taken out."""
    shards = {file for file in (folder / SHARD_FOLDER).glob("*") if _OUR_SHARD.fullmatch(file.name)}
    unlisted = shards - {folder / path for path in _shard_paths(manifest)}
    for file in unlisted:
        file.unlink()
    shutil.rmtree(folder / _UNFINISHED)


def _shard_paths(manifest: Manifest) -> list[str]:
    return [shard.path for record in manifest.splits.values() for shard in record.shards]


def _write_split(folder: Path, name: str, examples: Iterable[Example]) -> SplitRecord:
    content, questions = hashlib.sha256(), Counter[str]()

    def counted(example: Example) -> Row:
        row = to_row(example)
        content.update(hashlib.sha256(row["image"]["bytes"]).digest())
        asked = [
            {name: one[name] for name in one if one[name] or name not in _ADDED_FIELDS} for one in row["questions"]
        ]
        content.update(json.dumps(row | {"image": None, "questions": asked}, sort_keys=True).encode())
        questions.update(question.task for question in example.questions)
        return row

    shards = _write_shards(folder, name, map(as_table, row_groups(map(counted, examples))))
    images = sum(shard.images for shard in shards)
    return SplitRecord(fingerprint=content.hexdigest()[:12], images=images, questions=questions, shards=shards)


def row_groups(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """Only a single row may be over ROW_GROUP_BYTES. Images are counted, as the rest is small beside them."""
    group, size = list[Row](), 0
    for row in rows:
        row_size = len(row["image"]["bytes"])
        if len(group) == ROWS_IN_A_GROUP or (group and size + row_size > ROW_GROUP_BYTES):
            yield group
            group, size = [], 0
        group.append(row)
        size += row_size
    if group:
        yield group


def write_config(folder: Path, name: str, features: dict[str, Any], splits: Mapping[str, Iterable[Row]]) -> Config:
    """Write the shards of one config, and return its entry for the card's header. Empty splits are left out."""
    import datasets

    schema = datasets.Features.from_dict(features).arrow_schema
    (folder / SHARD_FOLDER).mkdir(exist_ok=True)
    files = []
    for split, rows in splits.items():
        tables = (pa.Table.from_pylist(group, schema) for group in row_groups(iter(rows)))
        if shards := _write_shards(folder, f"{name}.{split}", tables):
            files.append({"split": split, "path": [shard.path for shard in shards]})
    return {"config_name": name, "data_files": files}


def _write_shards(folder: Path, stem: str, groups: Iterator[pa.Table]) -> list[Shard]:
    return [
        _write_shard(folder, f"{stem}-{number:05d}", first.schema, chain([first], groups))
        for number, first in enumerate(groups)
    ]


def _write_shard(folder: Path, stem: str, schema: pa.Schema, groups: Iterator[pa.Table]) -> Shard:
    """Its name holds its content's hash, or the cache of `datasets` would return an earlier build's rows."""
    draft, images = folder / stem, 0
    # The Hub's viewer wants the page index. A large dictionary stores once an image that a row group repeats.
    options = {"write_statistics": False, "write_page_index": True, "dictionary_pagesize_limit": SHARD_BYTES}
    with pq.ParquetWriter(draft, schema, compression="zstd", **options) as writer:
        for rows in groups:
            writer.write_table(rows)
            images += len(rows)
            if draft.stat().st_size > SHARD_BYTES:
                break
    with draft.open("rb") as file:
        path = f"{SHARD_FOLDER}/{stem}-{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}.parquet"
    draft.replace(folder / path)
    return Shard(path=path, images=images)


class StoredSplit(Split):
    """`locate_shard` gives a local file or an open remote one for a shard's path. Shards are opened when needed.

    The images whose ids are among the `refused` are skipped.
    """

    def __init__(
        self,
        manifest: Manifest,
        name: str,
        source: str,
        locate_shard: Callable[[str], Path | BinaryIO],
        limit: int | None = None,
        refused: Collection[str] = (),
    ) -> None:
        if name not in manifest.splits:
            raise NoSuchSplit(f"{source}: {unknown_name('split', name, manifest.splits)}")
        self.record = manifest.splits[name]
        self.name, self.source, self.fingerprint = name, source, self.record.fingerprint
        self.tasks = {task: rules for task, rules in manifest.tasks.items() if task in self.record.questions}
        self.split_names, self.is_rendered = tuple(manifest.splits), manifest.is_rendered
        self._starts = [0, *accumulate(shard.images for shard in self.record.shards)]
        self._locate_shard = locate_shard
        self._files: dict[str, pq.ParquetFile] = {}
        self._group_starts: dict[str, list[int]] = {}
        self._last_group: tuple[tuple[int, int], pa.Table] | None = None
        self._lock = threading.Lock()  # engines read ahead in a thread
        self._rows: Sequence[int] = range(self.record.images)
        if refused:
            self._rows = [row for row, one in enumerate(self._stored(["image_id"])) if one["image_id"] not in refused]
        self.skipped = self.record.images - len(self._rows)
        self._rows = self._rows[:limit]
        self._length = len(self._rows)

    def example(self, index: int) -> Example:
        if not 0 <= index < len(self):
            raise IndexError(index)
        index = self._rows[index]
        shard = bisect_right(self._starts, index) - 1
        with self._reading(self.record.shards[shard]) as file:
            starts = self._group_starts[self.record.shards[shard].path]
            group = bisect_right(starts, index - self._starts[shard]) - 1
            row = index - self._starts[shard] - starts[group]
            if not self._last_group or self._last_group[0] != (shard, group):
                self._last_group = (shard, group), file.read_row_group(group, use_threads=False)
            return from_row(self._last_group[1].slice(row, 1).to_pylist()[0], self.name)

    def examples(self, images: bool = True) -> Iterator[Example]:
        return super().examples() if images else (from_row(row, self.name) for row in self.columns(*QUESTION_COLUMNS))

    def tags(self) -> Iterator[tuple[str, str]]:
        for row in self.columns("tags", "people.list.element.tags", "questions.list.element.tags"):
            for one in (row, *row["people"], *row["questions"]):
                yield from json.loads(one["tags"]).items()

    def has_rendered(self) -> bool:
        return self.is_rendered or any(
            json.loads(row["tags"]).get("source") == "rendered" for row in self.columns("tags")
        )

    def columns(self, *names: str) -> Iterator[Row]:
        """Its rows, reading only these columns."""
        wanted, last = set(self._rows), max(self._rows, default=-1)
        return (row for number, row in enumerate(islice(self._stored(list(names)), last + 1)) if number in wanted)

    def _stored(self, columns: list[str]) -> Iterator[Row]:
        for shard in self.record.shards:
            with self._reading(shard) as file:
                groups = file.num_row_groups
            for group in range(groups):
                with self._reading(shard) as file:
                    rows = file.read_row_group(group, columns, use_threads=False).to_pylist()
                yield from rows

    @contextmanager
    def _reading(self, shard: Shard) -> Iterator[pq.ParquetFile]:
        with self._lock:
            try:
                if shard.path not in self._files:
                    file = pq.ParquetFile(self._locate_shard(shard.path))
                    if file.metadata.num_rows != shard.images:
                        raise OSError
                    sizes = (file.metadata.row_group(group).num_rows for group in range(file.num_row_groups))
                    self._files[shard.path], self._group_starts[shard.path] = file, [0, *accumulate(sizes)]
                yield self._files[shard.path]
            except (OSError, UnicodeDecodeError, pa.ArrowException):
                raise IvqaError(
                    f"{self.source}: {shard.path} is missing or damaged. Build or fetch it again."
                ) from None


def splits_in(folder: Path, manifest: Manifest, refused: Collection[str] = ()) -> dict[str, StoredSplit]:
    return {name: StoredSplit(manifest, name, str(folder), folder.joinpath, None, refused) for name in manifest.splits}
