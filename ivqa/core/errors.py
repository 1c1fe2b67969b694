"""Mistakes that a user can mend. Anything else is a bug, and keeps its traceback."""

import difflib
from collections.abc import Iterable, Sequence

from pydantic import ValidationError

MAX_FAULTS_LISTED = 200


class IvqaError(Exception):
    """The message names the file, the place and the remedy; the command line prints it and exits with status 2."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> IvqaError:
    """The error for a name that is not among the known ones.

    >>> str(unknown_name("split", "tset", ["train", "test"]))
    "Unknown split 'tset'. Did you mean 'test'? Choose from: train, test."
    """
    names = list(known)
    hint = "".join(f" Did you mean {match!r}?" for match in difflib.get_close_matches(name, names, n=1))
    return IvqaError(f"Unknown {kind} {name!r}.{hint} Choose from: {', '.join(names)}.")


def invalid_record(place: object, error: ValidationError) -> IvqaError:
    """A pydantic error in a user's words: where the record is, and its first few wrong fields."""
    faults = [
        f"{'.'.join(map(str, fault['loc'])) or 'the record'}: {fault['msg'].removeprefix('Value error, ')}"
        for fault in error.errors()[:3]
    ]
    return IvqaError(f"{place}: {'; '.join(faults)}. Correct it and run the command again.")


def bad_files_error(place: object, faults: Sequence[str], can_skip: bool) -> IvqaError:
    """All the faults in one message, so that they can be mended in one go."""
    lines = [f"  {fault}" for fault in faults[:MAX_FAULTS_LISTED]]
    if len(faults) > MAX_FAULTS_LISTED:
        lines.append(f"  ... and {len(faults) - MAX_FAULTS_LISTED} more.")
    remedy = "Mend them, or leave them out with --skip-bad." if can_skip else "Nothing could be read."
    return IvqaError("\n".join([f"{place}: found {len(faults)} faults:", *lines, remedy]))
