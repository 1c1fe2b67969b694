"""The renderer's data files. Each version of the benchmark has a folder, and draws on the earlier ones too."""

import hashlib
from pathlib import Path
from typing import Any

from ivqa.core.files import read_yaml

DATA = Path(__file__).with_name("data")
VERSIONS = (1, 2)  # version 1 remains so that runs and training folders that used it can resume
LATEST = VERSIONS[-1]


def asset_path(version: int, name: str) -> Path:
    return DATA / f"v{version}" / name


def read_assets(name: str) -> dict[str, Any]:
    """The named entries of a data file, merged over all versions."""
    entries: dict[str, Any] = {}
    for path in (asset_path(version, name) for version in VERSIONS):
        added = read_yaml(path)
        if taken := sorted(added.keys() & entries.keys()):
            raise ValueError(f"{path}: an earlier version has {taken[0]!r}, and would change. Choose another name.")
        entries |= added
    return entries


def _digest(paths: list[Path]) -> str:
    contents = (path.read_bytes().replace(b"\r\n", b"\n") for path in sorted(paths))  # git may change line ends
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def assets_digest(version: int) -> str:
    """A hash of the data files that this version's scenes are made from."""
    folders = [asset_path(earlier, "") for earlier in VERSIONS if earlier <= version]
    return _digest([path for folder in folders for path in folder.iterdir() if path.suffix in (".yaml", ".npz")])


def code_digest() -> str:
    return _digest(list(Path(__file__).parent.glob("*.py")))
