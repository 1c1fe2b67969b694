"""Finding the question files of a folder that is laid out as the Hub stores data sets, and each one's split."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from ivqa.core.errors import IvqaError, attempt, unknown_name
from ivqa.core.files import parse_yaml, read_text
from ivqa.data.question_files import is_question_file
from ivqa.scenes.folder import SourceFolder, split_named
from ivqa.scenes.formats import READERS
from ivqa.scenes.sheet import SHEET_NAMES
from ivqa.scenes.source import AUDIT_NAME

_OUR_RECORDS = ("ivqa.json", "run.json", "training.json", "ask.json")  # their folders' files are no questions
_HEADER = re.compile(r"\s*---\r?\n(.*?)^---", re.DOTALL | re.MULTILINE)

Patterns = list[tuple[str, str | None]]  # a pattern for paths, and the split that a card gives it


class QuestionFile(NamedTuple):
    """`folder` is the set that it is a part of."""

    path: Path
    split: str | None = None
    folder: SourceFolder | None = None


def single_file(path: Path, beside: list[Path]) -> QuestionFile:
    """Its folder's name gives its split only in the Hub's layout, since anyone may work in a folder called `dev`."""
    home = path.absolute().parent
    has_sibling = any(
        other.absolute().parent != home and other.absolute().parents[1:2] == (home.parent,) for other in beside
    )
    return QuestionFile(path, _split_in([path.stem, *[home.name] * (path.stem == "metadata" or has_sibling)]))


def question_files_in(folder: SourceFolder, config: str | None) -> list[QuestionFile]:
    """Those that its card lists, or else its Parquet, `metadata` or other question files. None beside annotations."""
    ours = {file.parent for file in folder.named(*_OUR_RECORDS)}
    candidates = [] if folder.only else [file for file in folder.files if is_question_file(file)]
    files = [
        one for one in candidates if ours.isdisjoint(one.parents) and one.name.lower() not in (*SHEET_NAMES, AUDIT_NAME)
    ]
    if not files or any(attempt(reader.find, folder) for reader in READERS.values()):
        return []
    listed = {
        file: QuestionFile(file, split and _nearest_split(split), folder)
        for pattern, split in card_patterns(folder.root / "README.md", config)
        for file in files
        if fnmatchcase(folder.name_of(file), pattern)
    }
    chosen = (
        [file for file in files if file.suffix.lower() == ".parquet"]
        or [file for file in files if file.stem.lower() == "metadata"]
        or [file for file in files if file.suffix.lower() in (".json", ".jsonl", ".ndjson")]
        or files
    )
    return [
        one._replace(split=one.split or _split_in(folder.name_of(one.path).split("/")[::-1]))
        for one in listed.values() or (QuestionFile(file, None, folder) for file in chosen)
    ]


def card_patterns(card: Path, config: str | None) -> Patterns:
    """The files of one config, by default the card's own default. Empty if it lists none."""
    header = _HEADER.match(read_text(card)) if card.is_file() else None
    fields = parse_yaml(header[1], card) if header else None
    entries = fields.get("configs") if isinstance(fields, dict) else None
    configs = {str(one.get("config_name", "default")): one for one in _listed(entries) if isinstance(one, dict)}
    defaults = [name for name, one in configs.items() if one.get("default") or name == "default" or len(configs) == 1]
    if config and config not in configs:
        raise IvqaError(f"{card}: {unknown_name('config', config, configs)}")
    if configs and not (config or defaults):
        raise IvqaError(f"{card}: has several configs. Add one to the source's name, as NAME:{', :'.join(configs)}.")
    return list(_patterns(configs[config or defaults[0]])) if configs else []


def _patterns(config: dict[str, Any]) -> Iterator[tuple[str, str | None]]:
    within = f"{config['data_dir']}/".replace("//", "/") if config.get("data_dir") else ""
    for entry in _listed(config.get("data_files", "*")):
        paths, split = (entry.get("path"), str(entry.get("split"))) if isinstance(entry, dict) else (entry, None)
        yield from ((within + str(path).removeprefix("./").replace("**/", "*"), split) for path in _listed(paths))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _split_in(names: list[str]) -> str | None:
    return split_named(*(word for name in names for word in re.split(r"[-_. ]", name)))


def _nearest_split(name: str) -> str:
    """A split such as POPE's `adversarial` is for testing."""
    return _split_in([name]) or "test"
