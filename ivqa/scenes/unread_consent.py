"""Detecting sheets and columns that may hold a refusal but were not read as consent. They block sending photos."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.iterables import grouped
from ivqa.scenes.images import IMAGE_SUFFIXES
from ivqa.scenes.sheet import ID_TAGS
from ivqa.scenes.spreadsheet import SHEET_SUFFIXES, Grid, column_name

# Its value says what was not read. As a tag, it stays with the images through `convert`, `review` and `build`.
UNREAD_TAG = "unread_consent"
HEADER_ROWS = 10  # of a sheet that was not read, any of these may be the header

Tag = tuple[str, str]  # name and value

_NO = ("no", "n", "false", "nein", "non", "nee", "nej", "não", "нет")
_IN_TEXT = re.compile(
    r"consen[st]|permis|withdr[ae]w|revok|refus(ed|al)|declined|opt(ed)?_?out"
    r"|(not|don_?t|never)_(to_|be_|for_)?(publi|share|upload|distribut|use$)"
    r"|einwillig|einverst|zustimm|toestemming|samty[ck]k|zgod[ay]|соглас|同意|동의|موافق"
)
_IN_TITLE = re.compile(
    r"(^|_)(permit|release|waiver|opt_?in|agree|approv|authori[sz]|autoriz|autoris|allow|publi[cs]|shar(e|ing)|priva"
    r"|confidential|gdpr|exclu|do_not|ok_to|(can|may)_(we_|be_)?use|usage_rights)"
)
_OTHER_SHEET = re.compile(r".*\.(numbers|gsheet|xlsb|fods)|labels.*\.txt|.*consent.*")


def may_hold_consent(title: str, cells: Iterable[str] = ()) -> bool:
    """Whether a column's title or one of its cells speaks of consent. It errs towards yes.

    >>> may_hold_consent("Concent"), may_hold_consent("notes", ["Do not publish"]), may_hold_consent("outdoors", ["no"])
    (True, True, False)
    """
    name = column_name(title)
    is_misspelt = difflib.get_close_matches("consent", set(name.split("_")) - {"content", "contents"}, cutoff=0.8)
    return bool(is_misspelt or _IN_TITLE.search(name)) or _speaks_of_consent([title, *cells])


def _speaks_of_consent(texts: Iterable[str]) -> bool:
    return any(_IN_TEXT.search(column_name(text)) for text in texts)


def is_margin_refusal(cell: str) -> bool:
    """Whether a cell in a column with no title may be a refusal."""
    return cell.lower() in _NO or _speaks_of_consent([cell])


def sheets_among(files: Iterable[Path]) -> list[Path]:
    """Every file that someone may have meant as a label sheet, or as a list of who agreed."""
    return [
        file
        for file in files
        if file.suffix.lower() in SHEET_SUFFIXES
        or (_OTHER_SHEET.fullmatch(file.name.lower()) and file.suffix.lower() not in IMAGE_SUFFIXES)
    ]


def may_hold_refusal(name: str, grid: Grid | None, names_photo: Callable[[str], object]) -> bool:
    """Whether an unread sheet may refuse consent. `grid` is None if the sheet cannot be opened.

    A title such as `publisher` or `release` counts only in a sheet that names a photo, or above a no.
    """
    if grid is None or _speaks_of_consent([Path(name).stem, name]):
        return True
    has_title, names_photos, columns = may_hold_consent(name), False, set[int]()
    for number, whole in grid:
        cells = [cell if len(cell) < 200 or " " in cell else "" for cell in whole]  # base64 holds every word by chance
        is_named = any(map(names_photo, filter(None, cells)))
        noes = {place for place, cell in enumerate(cells) if cell.lower() in _NO}
        if _speaks_of_consent(cells) or (noes and is_named) or noes & columns:
            return True
        if number <= HEADER_ROWS:
            columns.update(place for place, cell in enumerate(cells) if may_hold_consent(cell))
        names_photos |= is_named
    return names_photos and (has_title or bool(columns))


def with_unread(tags: Mapping[str, str], places: Iterable[str]) -> dict[str, str]:
    """These tags, with `places` added to UNREAD_TAG."""
    listed = "; ".join(dict.fromkeys(filter(None, [*tags.get(UNREAD_TAG, "").split("; "), *places])))
    return dict(tags) | ({UNREAD_TAG: listed} if listed else {})


def doubtful_tags(tags: Iterable[Tag]) -> tuple[Tag, ...]:
    """The distinct tags that may hold a refusal."""
    return tuple(tag for tag in dict.fromkeys(tags) if _is_doubtful(*tag))


@lru_cache(maxsize=4096)  # most tags recur from photo to photo
def _is_doubtful(name: str, value: str) -> bool:
    return may_hold_consent(name, () if name in ID_TAGS else [value])


def unread_faults(tags: Iterable[Tag], not_consent: Collection[str] = ()) -> list[str]:
    """A message for each column that may hold a refusal, unless the user has named it in `not_consent`."""
    checked = set(map(column_name, not_consent))
    return [
        ("; ".join(values) if name == UNREAD_TAG else f"The column {name!r}")
        + ": may hold a refusal, and was not read "
        "as consent. Put its answers in the label sheet's `consent` column, remove it, and build any data set again. "
        f"If nobody refuses in it, give --not-consent {name}."
        for name, values in grouped(doubtful_tags(tags)).items()
        if name not in checked
    ]


def check_may_leave(source: object, tags: Iterable[Tag], not_consent: Collection[str] = ()) -> None:
    """Call this with the photos' tags before they are sent to a server or exported."""
    if faults := unread_faults(tags, not_consent):
        raise IvqaError("\n  ".join([f"{source}: no photo was sent or exported:", *faults]))
