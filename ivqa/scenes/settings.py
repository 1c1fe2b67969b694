"""source.yaml, and a source's coverage: the kinds of object that it labels exhaustively."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ConfigDict, field_validator

from ivqa.body.parts import part_class
from ivqa.core.files import read_yaml, write_file
from ivqa.core.records import parse_record
from ivqa.scenes.scene import Covered
from ivqa.scenes.spreadsheet import column_name

SETTINGS_NAMES = ("source.yaml", "source.yml")
COVERAGE_KINDS: tuple[Covered, ...] = get_args(Covered)
ALL_COVERED = tuple(kind for kind in COVERAGE_KINDS if kind != "limb_sites")  # `limb_differences` says more


class SourceSettings(BaseModel):
    """Licence, credit, consent and tags hold for every image for which the label sheet says nothing else."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    format_version: int = 1
    coverage: list[Covered] | None = None
    licence: str | None = None
    credit: str | None = None
    consent: str | None = None
    tags: dict[str, str] = {}

    @field_validator("coverage", mode="before")
    @classmethod
    def _as_typed(cls, value: Any) -> Any:
        kinds = value.split(",") if isinstance(value, str) else value
        if not isinstance(kinds, list):
            return kinds
        names = [column_name(kind) if isinstance(kind, str) else kind for kind in kinds]
        return [kind for name in names for kind in (("wheelchairs", "crutches") if name == "aids" else (name,))]

    @field_validator("consent", mode="before")
    @classmethod
    def _as_word(cls, value: Any) -> Any:
        return ("yes" if value else "no") if isinstance(value, bool) else value  # YAML reads yes and no as booleans


def read_source_settings(path: Path) -> SourceSettings:
    content = read_yaml(path) or {}
    if isinstance(content, dict):
        content = {column_name(str(key)).replace("license", "licence"): value for key, value in content.items()}
    return parse_record(SourceSettings, content, path)


def write_settings(folder: Path, settings: SourceSettings) -> None:
    content = {"format_version": settings.format_version} | settings.model_dump(exclude_defaults=True)
    write_file(folder / SETTINGS_NAMES[0], yaml.safe_dump(content, sort_keys=False, allow_unicode=True))


def kind_covering(label: str) -> Covered | None:
    meaning = part_class(label)
    if meaning.is_difference:
        return "limb_differences"
    named: dict[str, Covered] = {"person": "people", "wheelchair": "wheelchairs", "crutch": "crutches"}
    return "intact_parts" if meaning.limb else named.get(label)


def infer_coverage(labels: Iterable[str]) -> frozenset[Covered]:
    """The coverage that is assumed of a source with these labels.

    >>> sorted(infer_coverage(["person", "wheelchair", "left_shoe"]))
    ['people', 'wheelchairs']
    """
    labels = set(labels)
    kinds = {kind for label in labels if (kind := kind_covering(label))}
    # A source that marks shoes and no hands must not be asked how many hands there are.
    ends = {part_class(label).segment for label in labels}
    if not ("hand" in ends and ends & {"foot", "shoe"}):
        kinds.discard("intact_parts")
    return frozenset(kinds)
