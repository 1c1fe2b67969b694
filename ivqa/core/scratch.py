"""Temporary folders. They may hold copies of photos, so those of a killed command are removed by the next one."""

import atexit
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

PREFIX = ".ivqa-scratch-"
_LOCK, _CONTENT = "lock", "content"


@contextmanager
def scratch(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder for the block. One in `parent` can be renamed into place, as it is on the same disk."""
    for place in filter(None, {parent, Path(tempfile.gettempdir())}):
        _remove_abandoned(place)
    # Once the lock is released, another command may be removing the folder too.
    temporary = tempfile.TemporaryDirectory(prefix=PREFIX, dir=parent, ignore_cleanup_errors=True)
    with temporary as holder, FileLock(Path(holder, _LOCK)):
        Path(holder, _CONTENT).mkdir()  # only under the lock, so a folder that is just being made is left alone
        yield Path(holder, _CONTENT)


def _remove_abandoned(place: Path) -> None:
    for content in place.glob(f"{PREFIX}*/{_CONTENT}"):
        with suppress(OSError):  # it is in use, or another user's
            with FileLock(content.with_name(_LOCK), timeout=0):
                shutil.rmtree(content)
            shutil.rmtree(content.parent)


@cache
def _process_scratch() -> Path:
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(scratch())


def scratch_folder() -> Path:
    """A new folder that lasts as long as this process."""
    return Path(tempfile.mkdtemp(dir=_process_scratch()))
