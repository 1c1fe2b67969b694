"""Sources that are given in place of a data set. Each is built into the cache, and again when a file of it changes."""

import shutil
from pathlib import Path

from filelock import FileLock

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.core.files import cache_folder, read_text, write_file
from ivqa.core.seeds import digest
from ivqa.data.build import build
from ivqa.data.sources import LocalSource
from ivqa.data.store import FORMAT_VERSION
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.consent import files_named
from ivqa.scenes.folder import files_around
from ivqa.scenes.settings import SETTINGS_NAMES
from ivqa.scenes.sheet import SHEET_NAMES

CACHE_NAME, _STAMP_NAME = "sources", "stamp.txt"


def built_source(source: LocalSource) -> Path:
    """The data set's folder. An image that the source gives no split is in the test split."""
    folder, stamp = cache_folder() / CACHE_NAME / digest(source.path.resolve(), source.config), _stamp(source.path)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):  # the processes of one launch all want it
        if not (folder / _STAMP_NAME).is_file() or read_text(folder / _STAMP_NAME) != stamp:
            shutil.rmtree(folder, ignore_errors=True)
            try:
                build([source], folder, default_split="test")
            except IvqaError as error:
                raise IvqaError(
                    f"{error}\n{source.title} has no ivqa.json, so it is no data set, and was read as a source. "
                    "`ivqa build` makes one, and has flags for that."
                ) from None
            write_file(folder / _STAMP_NAME, stamp)
    return folder


def _stamp(path: Path) -> str:
    """Covers the sheets above the source too, so that a new refusal there takes effect."""
    above = dict.fromkeys([*path.absolute().parents, *path.resolve().parents])
    sheets = [file for folder in above for file in files_named((*SHEET_NAMES, *SETTINGS_NAMES), folder)]
    files = [file for file in files_around(path) if cache_folder() not in file.parents]
    states = [(file.absolute(), (stat := file.stat()).st_size, stat.st_ctime_ns) for file in (*files, *sheets)]
    tasks = [task.model_dump_json(exclude={"place"}) for task in load_tasks().values()]
    return digest(states, tasks, ivqa.__version__, FORMAT_VERSION)
