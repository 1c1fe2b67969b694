"""Reading Parquet as `datasets` writes it, with the images inside."""

import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ivqa.core.errors import IvqaError
from ivqa.core.scratch import scratch_folder

ROWS_AT_ONCE = 16

_image_folder = cache(scratch_folder)


def read_parquet_records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """The place and cells of each row. Its `image` is a temporary file, since a set's images may not fit in memory."""
    try:
        with pq.ParquetFile(path) as file:
            names = _class_names(file.schema_arrow)
            rows = (row for batch in file.iter_batches(ROWS_AT_ONCE, use_threads=False) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield f"{path}: row {number}", _cells(row, names)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise IvqaError(f"{path}: cannot be read as Parquet ({error}). Download or export it again.") from None


def _class_names(schema: pa.Schema) -> dict[str, dict[int, str]]:
    """A `ClassLabel` is stored as its index."""
    features = json.loads((schema.metadata or {}).get(b"huggingface", "{}")).get("info", {}).get("features", {})
    labels = {name: one for name, one in features.items() if isinstance(one, dict) and one.get("_type") == "ClassLabel"}
    return {name: dict(enumerate(one["names"])) for name, one in labels.items()}


def _cells(row: dict[str, Any], names: dict[str, dict[int, str]]) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    images: dict[bytes, str | None] = {}
    for title, value in row.items():
        if found := dict(_images_in(value)):
            images |= found
        else:  # dates and decimals become text, as in any other question file
            plain = json.loads(json.dumps(value, default=str))
            cells[title] = names[title].get(value) if title in names else plain
    if not images:
        return cells
    files = [_saved(content) for content in images]
    name = next(iter(images.values())) or cells.get("image")
    named = {"image_path": PureWindowsPath(name).name} if isinstance(name, str) else {}
    return named | cells | {"image": files[0] if len(files) == 1 else files}


def _images_in(value: Any) -> Iterator[tuple[bytes, str | None]]:
    if isinstance(value, bytes) and value:
        yield value, None
    elif isinstance(value, dict) and isinstance(value.get("bytes"), bytes):
        yield value["bytes"], value.get("path")
    elif isinstance(value, list):
        yield from (image for one in value for image in _images_in(one))


def _saved(content: bytes) -> Path:
    file = _image_folder() / hashlib.sha256(content).hexdigest()
    if not file.exists():
        file.write_bytes(content)
    return file
