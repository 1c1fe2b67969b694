"""Reading files as people save them, and writing files that are never seen half-written."""

import json
import math
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import charset_normalizer
import yaml
from filelock import FileLock, Timeout

from ivqa.core.errors import IvqaError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
LOCK_NAME = ".ivqa.lock"
MAX_FILE_BYTES = 2 * 1024**3
MAX_YAML_VALUES = 1_000_000


def user_path(path: Path | str) -> Path:
    """A path as a user gave it. A shell leaves `~` alone in `--out=~/run`, and so do Python and YAML."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises for a file called ~draft)


def cache_folder() -> Path:
    """Where ivqa keeps what it can make again. IVQA_CACHE moves it."""
    if chosen := os.environ.get("IVQA_CACHE"):
        return user_path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ivqa"


def check_size(path: Path) -> None:
    if path.exists() and path.stat().st_size > MAX_FILE_BYTES:
        raise IvqaError(f"{path}: is over {MAX_FILE_BYTES >> 30} GB. Split it into several files.")


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path)
        return path.read_bytes()
    except OSError as error:
        raise IvqaError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None


def read_text(path: Path) -> str:
    """Text in UTF-8, in UTF-16 with its byte-order mark, or in the code page that Western Windows saves in."""
    readings = charset_normalizer.from_bytes(
        read_bytes(path), cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not readings:
        raise IvqaError(f"{path}: is not text in an encoding that ivqa reads. Save it as UTF-8.")
    # Not best(): it takes short UTF-8 texts such as "£5" for Windows-1252.
    return str(min(readings, key=lambda reading: min(map(ENCODINGS.index, reading.could_be_from_charset))))


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{path}:{first_line + error.lineno - 1}:{error.colno}"
        raise IvqaError(f"{place}: broken JSON ({error.msg}). Mend it there, or export the file again.") from None
    except (RecursionError, ValueError):
        raise IvqaError(f"{path}: the JSON nests too deeply or holds an endless number. Export it again.") from None


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), path)


def read_json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    """Each non-blank line's number and value."""
    # Not splitlines(): JSON strings may hold U+2028 and its kin unescaped.
    lines = read_text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, parse_json(line, path, number)


def holds_json_array(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.match(rb"\[[{\]]", file.read(4096).translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")))


def read_json_records(path: Path) -> Iterator[tuple[str, Any]]:
    """The place and value of each record in a file of JSON lines, or in one JSON array."""
    if path.is_file() and holds_json_array(path):
        return ((f"{path}: item {number}", record) for number, record in enumerate(read_json(path), 1))
    return ((f"{path}:{number}", record) for number, record in read_json_lines(path))


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path), path)


def parse_yaml(text: str, path: Path | str) -> Any:
    try:
        loader = yaml.SafeLoader(text)
        node = loader.get_single_node()
        if _count_values(node, {}) > MAX_YAML_VALUES:
            raise IvqaError(f"{path}: its aliases stand for over {MAX_YAML_VALUES:,} values. Write it without them.")
        return node and loader.construct_document(node)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}:{mark.line + 1}" if mark else path
        raise IvqaError(f"{place}: broken YAML ({getattr(error, 'problem', error)}). Mend it there.") from None
    except (ValueError, KeyError, AttributeError) as error:  # PyYAML lets these through, as for the date 2024-13-45
        raise IvqaError(f"{path}: a value is not of the type that it looks like ({error}). Put it in quotes.") from None
    except RecursionError:
        raise IvqaError(f"{path}: the YAML nests too deeply. Flatten it.") from None


def _count_values(node: Any, counted: dict[int, int]) -> int:
    """As if each alias were written out: a few lines of them can stand for billions of values."""
    if id(node) not in counted:
        if isinstance(node, yaml.MappingNode):
            _check_keys_differ(node)
        inner = node.value if isinstance(node, yaml.CollectionNode) else node if isinstance(node, tuple) else ()
        counted[id(node)] = 1 + sum(_count_values(one, counted) for one in inner)
    return counted[id(node)]


def _check_keys_differ(mapping: yaml.MappingNode) -> None:
    """PyYAML would keep the last value of a repeated key."""
    lines: dict[str, int] = {}
    for key in (key for key, _ in mapping.value if isinstance(key, yaml.ScalarNode) and key.value != "<<"):
        if key.value in lines:
            problem = f"{key.value!r} is given twice, also on line {lines[key.value]}"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        lines[key.value] = key.start_mark.line + 1


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Give a hidden path to write a file or folder at, which becomes `path` only if the block ends well.

    A file replaces an older one. A folder may replace only an empty one.
    """
    path = path.absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:100]}.{uuid.uuid4().hex[:8]}.partial")
    try:
        yield draft
        draft.replace(path)
    finally:
        _remove(draft)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def write_file(path: Path, content: str | bytes) -> None:
    with staged(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def write_json(path: Path, value: object) -> None:
    write_file(path, json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def visible_entries(folder: Path) -> list[Path]:
    """What a user sees in a folder: no locks, drafts or other hidden files. Empty if there is no folder."""
    return sorted(entry for entry in folder.glob("*") if not entry.name.startswith("."))


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Make `folder` and be its only writer. If it was new and nothing is written, it is removed again."""
    was_there = folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / LOCK_NAME, timeout=0)
        lock.acquire()
    except Timeout:
        raise IvqaError(f"{folder}: another ivqa command is writing here. Wait, or choose another --out.") from None
    except OSError as error:
        raise IvqaError(f"{folder}: cannot be written ({error.strerror}). Choose another --out.") from None
    try:
        for draft in folder.glob(".*.partial"):  # of a writer that was killed
            _remove(draft)
        yield
    finally:
        lock.release()
        if not was_there and all(entry.name == LOCK_NAME for entry in folder.iterdir()):
            shutil.rmtree(folder)
