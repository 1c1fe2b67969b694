"""Typed records on disk, and the version that each stored format carries."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ivqa.core.errors import IvqaError, invalid_record
from ivqa.core.files import read_json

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
