"""A source as it is named: a path or a data set on the Hub, with one of its configs after a colon."""

import re
from pathlib import Path
from typing import NamedTuple

from ivqa.core.files import user_path
from ivqa.core.hub_ids import HubId, hub_id_meant

_FILE_NAME = re.compile(r"\.(jsonl?|[ct]sv|xlsx|xml|ya?ml|zip|parquet)$", re.IGNORECASE)
_WITH_CONFIG = re.compile(r"(..+):([\w.-]+)")


class LocalSource(NamedTuple):
    """`title` names it in messages and records. That of a download has its commit."""

    path: Path
    title: str
    config: str | None = None


def without_config(name: Path | str) -> tuple[str, str | None]:
    """
    >>> without_config("lmms-lab/POPE:Full"), without_config("lmms-lab/POPE")
    (('lmms-lab/POPE', 'Full'), ('lmms-lab/POPE', None))
    """
    found = None if user_path(name).exists() else _WITH_CONFIG.fullmatch(str(name))
    return (found[1], found[2]) if found else (str(name), None)


def hub_source(name: str) -> HubId | None:
    """A name such as `exports/train.json` is a mistyped path, and is not sent to the Hub."""
    return None if _FILE_NAME.search(name) else hub_id_meant(user_path(name))


def local_source(name: Path | str) -> LocalSource:
    """A data set on the Hub is downloaded, unless it is in the Hub's cache."""
    plain, config = without_config(name)
    if hub_id := hub_source(plain):
        from ivqa.data.hub import download_source

        folder = download_source(*hub_id, config)
        return LocalSource(folder, f"{hub_id.repo}@{folder.name}" + f":{config}" * bool(config), config)
    return LocalSource(user_path(plain), str(user_path(name)), config)
