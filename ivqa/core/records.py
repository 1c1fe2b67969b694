"""Typed records on disk, and the version that each stored format carries."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ivqa.core.errors import IvqaError, invalid_record
from ivqa.core.files import read_json

Record = TypeVar("Record", bound=BaseModel)


def parse_record(kind: type[Record], value: Any, place: object) -> Record:
    try:
        return kind.model_validate(value)
    except ValidationError as error:
        raise invalid_record(place, error) from None


def read_record(kind: type[Record], path: Path) -> Record:
    """Read a JSON file that ivqa wrote. The default of `kind.format_version` is the newest version known."""
    value = read_json(path)
    newest = kind.model_fields["format_version"].default
    found = value.get("format_version") if isinstance(value, dict) else None
    if isinstance(found, int) and found > newest:
        raise IvqaError(f"{path}: has format version {found}, and this ivqa reads up to {newest}. Upgrade ivqa.")
    return parse_record(kind, value, path)
