"""Counting what a stored data set holds, without reading its pixels or masks."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow.parquet as pq

from ivqa.body.parts import part_class
from ivqa.data.rows import Row
from ivqa.data.store import Manifest

_ITEM = "list.element"  # Parquet's path into a list
_COLUMNS = [
    *("group", "coverage", "consent", "licence", "credit", "tags"),
    *(f"people.{_ITEM}.action", f"people.{_ITEM}.parts.{_ITEM}.label", f"loose_parts.{_ITEM}.label"),
    *(f"questions.{_ITEM}.task", f"questions.{_ITEM}.origin"),
]


@dataclass
class Census:
    """`counts` is by topic, then by name, then by split. `terms` counts images by kind, licence, credit and consent."""

    counts: dict[str, dict[str, Counter[str]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(Counter))
    )
    origins: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    terms: Counter[tuple[str, str | None, str | None, str | None]] = field(default_factory=Counter)
    groups_in_several_splits: int = 0

    def totals(self, topic: str) -> Counter[str]:
        return Counter({name: by_split.total() for name, by_split in self.counts[topic].items()})


def take_census(folder: Path, manifest: Manifest) -> Census:
    census, splits_of_group = Census(), Counter[str]()
    for split, record in manifest.splits.items():
        groups = set()
        for shard in record.shards:
            with pq.ParquetFile(folder / shard.path) as file:
                for row in file.read(_COLUMNS, use_threads=False).to_pylist():
                    _count(row, split, census)
                    groups.add(row["group"])
        census.counts["size"]["groups"][split] = len(groups)
        splits_of_group.update(groups)
    census.groups_in_several_splits = sum(splits > 1 for splits in splits_of_group.values())
    return census


def _count(row: Row, split: str, census: Census) -> None:
    kind = "rendered" if json.loads(row["tags"]).get("source") == "rendered" else "photos"
    census.terms[kind, row["licence"], row["credit"], row["consent"]] += 1
    found = [
        ("size", "images"),
        *(("size", "people") for _ in row["people"]),
        *(("coverage", one) for one in row["coverage"]),
    ]
    for question in row["questions"]:
        found += [("size", "questions"), ("task", question["task"])]
        census.origins[question["task"]][question["origin"]] += 1
    for person in row["people"]:
        found += [("action", person["action"])] if person["action"] else []
        sites = {part_class(part["label"]).site for part in person["parts"]}
        found += [("type", site.name) for site in sites if site]
    for part in (*row["loose_parts"], *(part for person in row["people"] for part in person["parts"])):
        meaning = part_class(part["label"])
        if meaning.kind in ("prosthesis", "aid"):
            found.append(
                ("device", part["label"] if meaning.kind == "aid" else f"prosthesis, {meaning.tier or 'tier unknown'}")
            )
    for topic, name in found:
        census.counts[topic][name][split] += 1
