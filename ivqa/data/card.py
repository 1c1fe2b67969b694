"""A data set's card."""

from pathlib import Path

import yaml

from ivqa.core.files import write_file
from ivqa.data.store import Manifest


def write_card(folder: Path, manifest: Manifest) -> None:
    """The shards are in place when this is called. The header lists them one by one, for `datasets`."""
    files = [{"split": name, "path": [shard.path for shard in one.shards]} for name, one in manifest.splits.items()]
    header = yaml.safe_dump({"configs": [{"config_name": "default", "data_files": files}]}, sort_keys=False)
    write_file(folder / "README.md", f"---\n{header}---\n\n# Questions about people with limb differences\n")
