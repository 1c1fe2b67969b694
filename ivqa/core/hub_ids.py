"""Telling a Hub id from a path."""

import re
from pathlib import Path
from typing import NamedTuple

_HUB_ID = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@(\S+))?", re.ASCII)


class HubId(NamedTuple):
    repo: str
    revision: str | None


def parse_hub_id(name: Path | str) -> HubId | None:
    """`owner/name` or `owner/name@revision`, whatever is on the disk."""
    found = _HUB_ID.fullmatch(name.as_posix() if isinstance(name, Path) else name)
    return HubId(found[1], found[2]) if found else None


def hub_id_meant(name: Path | str) -> HubId | None:
    """For a name that may be either. Where there is a folder `runs`, `runs/typo` is a mistyped path."""
    found = parse_hub_id(name)
    is_path = not found or Path(name).exists() or (not found.revision and Path(name).parent.is_dir())
    return None if is_path else found


def without_folders(name: str) -> str:
    """For cards, where a path would give away its user's name, or a patient's. A Hub id with its commit stays.

    >>> without_folders("clinic/smith/data/, train split 12ab")
    'data/, train split 12ab'
    """
    if len(sources := re.split(r",(?! )", name)) > 1:  # a mix
        pairs = (re.fullmatch(r"(.*?)(=[\d/]+)?", one, re.DOTALL) for one in sources)
        return ",".join(without_folders(pair[1]) + (pair[2] or "") for pair in pairs if pair)
    found = parse_hub_id(name.partition(",")[0].partition(":")[0])
    return name if found and len(found.revision or "") == 40 else re.sub(r"^.*[/\\](?=[^,/\\])", "", name)
