"""Typed records on disk, and the version that each stored format carries."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ivqa.core.errors import IvqaError, invalid_record
from ivqa.core.files import read_json, visible_entries

Record = TypeVar("Record", bound=BaseModel)


def parse_record(kind: type[Record], value: Any, place: object) -> Record:
    """Where `kind` has a `format_version`, its default is the newest version known."""
    field = kind.model_fields.get("format_version")
    found = value.get("format_version") if isinstance(value, dict) else None
    if field and isinstance(found, int) and found > field.default:
        raise IvqaError(
            f"{place}: has format version {found}, and this ivqa reads up to {field.default}. Upgrade ivqa."
        )
    try:
        return kind.model_validate(value)
    except ValidationError as error:
        raise invalid_record(place, error) from None


def read_record(kind: type[Record], path: Path) -> Record:
    return parse_record(kind, read_json(path), path)


def check_same_run(record_file: Path, wanted: Mapping[str, Any], read_saved: Callable[[], Mapping[str, Any]]) -> None:
    """Refuse a folder that holds anything but the run with these settings. A setting that one lacks is no change."""
    folder = record_file.parent
    if not record_file.is_file():
        if visible_entries(folder):
            raise IvqaError(f"{folder}: holds other files, and no run. Choose a new or empty folder for --out.")
        return
    saved = read_saved()
    if changes := [f"{key} was {saved[key]}, is {now}" for key, now in wanted.items() if saved.get(key, now) != now]:
        raise IvqaError(
            f"{folder}: holds another run ({'; '.join(changes[:4])}). "
            "Choose another --out, or give the earlier settings to go on with that run."
        )
