"""The vocabulary's data files. A file of the same name in the folder that IVQA_TABLES names replaces ours."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ivqa.core.files import read_yaml


def table_path(name: str) -> Path:
    replacements = os.environ.get("IVQA_TABLES")
    if replacements and (replacement := Path(replacements) / name).exists():
        return replacement
    return Path(__file__).with_name(name)


def read_table(name: str) -> Any:
    return read_yaml(table_path(name))


def with_macros(pattern: str, macros: Mapping[str, str]) -> re.Pattern[str]:
    """A table's regular expression, in which `<name>` stands for one of its macros."""
    return re.compile(re.sub(r"<(\w+)>", lambda found: macros.get(found[1], found[0]), pattern))


def replaced_tables() -> dict[str, Any]:
    """The content of the tables that the user has put in place of ours."""
    ours = Path(__file__).parent.glob("*.yaml")
    return {path.name: read_table(path.name) for path in ours if table_path(path.name) != path}
