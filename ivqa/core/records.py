"""Typed records on disk: versioned formats, files of settings, and the record that makes a run resumable."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from ivqa.core.distributed import is_main_process, wait_for_everyone
from ivqa.core.errors import IvqaError, invalid_record, unknown_name
from ivqa.core.files import locked_folder, read_json, read_yaml, user_path, visible_entries, write_json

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


def read_settings(kind: type[BaseModel], path: Path | str | None) -> dict[str, Any]:
    """The fields of `kind` that a YAML file states, not yet validated, so that flags can be laid over them."""
    stated = (read_yaml(user_path(path)) if path else None) or {}
    if not isinstance(stated, dict):
        raise IvqaError(f"{path}: is not a file of settings. Write one setting a line, as `name: value`.")
    return named_settings(kind, stated.items(), path)


def named_settings(
    kind: type[BaseModel], stated: Iterable[tuple[object, Any]], place: object, within: str = ""
) -> dict[str, Any]:
    """The values by the fields of `kind`. A name may have hyphens, as its flag does. `within` is their key in a file.

    This refuses what validation would let pass: a setting that is stated twice, and a yes or no as the number 1 or 0.
    """
    settings = {}
    for name, value in stated:
        field, where = str(name).strip().replace("-", "_"), f"{place}: {within}.{name}" if within else place
        if field not in kind.model_fields:
            raise IvqaError(f"{where}: {unknown_name('setting', field, kind.model_fields)}")
        if field in settings:
            raise IvqaError(f"{where}: {field} is given twice. Keep one of them.")
        wanted = kind.model_fields[field].annotation
        if isinstance(value, bool) and bool not in (wanted, *get_args(wanted)):
            raise IvqaError(f"{where}: {field} takes no yes or no. Give it a value, in quotes if that is a word.")
        settings[field] = value
    return settings


@contextmanager
def resumable_run(
    record_file: Path, record: Record, settings_of: Callable[[Record], Mapping[str, Any]] = attrgetter("settings")
) -> Iterator[None]:
    """Lock the folder of `record_file`, refuse it if it holds anything but the same run, and record a new one.

    Runs are the same unless a value of `settings_of` differs. One that has written nothing but its record leaves no
    trace, and binds no later run. Every process of a launch enters: the first does the work, and the others wait.
    """
    folder = record_file.parent

    def forget_unstarted_run() -> None:
        if visible_entries(folder) == [record_file]:
            record_file.unlink()

    with ExitStack() as stack:
        if is_main_process():
            stack.enter_context(locked_folder(folder))
            saved = read_record(type(record), record_file) if record_file.is_file() else None
            if visible_entries(folder) in ([], [record_file]):
                write_json(record_file, record.model_dump())
            elif saved is None:
                raise IvqaError(f"{folder}: holds other files, and no run. Choose a new or empty folder for --out.")
            else:
                _check_same_settings(folder, settings_of(saved), settings_of(record))
            stack.callback(forget_unstarted_run)
        wait_for_everyone()
        yield


def _check_same_settings(folder: Path, saved: Mapping[str, Any], wanted: Mapping[str, Any]) -> None:
    """A setting that an older record lacks is no change."""
    if changes := [f"{key} was {saved[key]}, is {now}" for key, now in wanted.items() if saved.get(key, now) != now]:
        raise IvqaError(
            f"{folder}: holds another run ({'; '.join(changes[:4])}). "
            "Choose another --out, or give the earlier settings to go on with that run."
        )
