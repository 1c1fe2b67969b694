"""The audit trail: a line for every decision ever made about a folder's images. Lines are only added."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pydantic import BaseModel

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json_lines, write_file
from ivqa.core.records import parse_record
from ivqa.core.seeds import digest
from ivqa.scenes.source import AUDIT_NAME


class Entry(BaseModel):
    """`id` is a digest of the rest, `previous` included, so a changed or removed line shows in those after it."""

    format_version: int = 1
    time: str
    image: str
    decision: str
    by_default: bool
    reviewer: str
    note: str
    reasons: list[str]
    version: str
    previous: str | None = None
    id: str = ""

    def own_digest(self) -> str:
        return digest(self.model_dump(exclude={"id"}))


def read_trails(paths: Iterable[Path]) -> list[Entry]:
    """The entries of these files, each once: two passes may share their past."""
    entries: dict[str, Entry] = {}
    for path in paths:
        for number, line in read_json_lines(path):
            entry = parse_record(Entry, line, f"{path}:{number}")
            if entry.id != entry.own_digest() or (entry.previous and entry.previous not in entries):
                raise IvqaError(f"{path}:{number}: this line was changed, or one before it removed. Restore the file.")
            entries[entry.id] = entry
    return list(entries.values())


def write_trail(folder: Path, earlier: Sequence[Entry], added: Iterable[Entry]) -> None:
    entries = list(earlier)
    for entry in added:
        entry.previous = entries[-1].id if entries else None
        entry.id = entry.own_digest()
        entries.append(entry)
    write_file(folder / AUDIT_NAME, "".join(f"{entry.model_dump_json()}\n" for entry in entries))
