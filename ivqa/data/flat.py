"""A row for each question, as other tools and the Hub's viewer want it. The image is repeated in each."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, cast

import pyarrow as pa

from ivqa.data.rows import FEATURES, Example, Row, to_row
from ivqa.data.store import SHARD_FOLDER, row_groups, write_shards

Config = dict[str, Any]  # an entry of `configs` in a card's header

TEXT = FEATURES["image_id"]
FLAT_FEATURES = {name: FEATURES[name] for name in ("image", "image_id", "group", "width", "height")}
FLAT_FEATURES |= cast(dict, FEATURES["questions"]["feature"])
FLAT_FEATURES["tags"] = TEXT  # JSON as text, which every tool can read


def flat_rows(example: Example) -> Iterator[Row]:
    row = to_row(example)
    return ({name: (row | question)[name] for name in FLAT_FEATURES} for question in row["questions"])


def write_config(folder: Path, name: str, features: dict[str, Any], splits: Mapping[str, Iterable[Row]]) -> Config:
    """Write the shards of one config, and return its entry for the card's header. Empty splits are left out."""
    import datasets

    schema = datasets.Features.from_dict(features).arrow_schema
    (folder / SHARD_FOLDER).mkdir(exist_ok=True)
    files = []
    for split, rows in splits.items():
        tables = (pa.Table.from_pylist(group, schema) for group in row_groups(iter(rows)))
        if shards := write_shards(folder, f"{name}.{split}", tables):
            files.append({"split": split, "path": [shard.path for shard in shards]})
    return {"config_name": name, "data_files": files}
