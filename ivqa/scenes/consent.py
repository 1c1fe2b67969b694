"""Deciding each photo's consent. Whatever reads a source asks `read_consent`, and a refusal anywhere wins."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, attempt
from ivqa.core.files import read_bytes, read_text, visible_entries
from ivqa.scenes.folder import folder_of, is_hidden, name_of
from ivqa.scenes.images import IMAGE_SUFFIXES
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.settings import SETTINGS_NAMES, SourceSettings, read_source_settings
from ivqa.scenes.sheet import OWN_COLUMNS, SHEET_NAMES, sheet_column
from ivqa.scenes.spreadsheet import SHEET_SUFFIXES, WORKBOOK_SUFFIXES, Grid, Row, read_grids, read_sheet
from ivqa.scenes.unread_consent import (
    doubtful_tags,
    is_margin_refusal,
    may_hold_consent,
    may_hold_refusal,
    sheets_among,
    with_unread,
)

_GIVEN = dict.fromkeys(("yes", "y", "true", "1", "given", "granted", "obtained"), "yes") | {"not_needed": "not needed"}


def consent_given(answer: str) -> str | None:
    """`yes` or `not needed`. None for a no, and for anything unclear.

    >>> consent_given("TRUE"), consent_given("yes, but not online")
    ('yes', None)
    """
    return _GIVEN.get(answer.strip().lower().replace(" ", "_"))


def is_refusal(answer: str | None) -> bool:
    """Anything that is stated, and is no yes."""
    return bool(answer and not consent_given(answer))


def strictest_consent(answers: Iterable[str | None]) -> str | None:
    return max(filter(None, answers), key=is_refusal, default=None)


def may_refuse(cells: Mapping[str, object]) -> bool:
    """Whether a row says no in its `consent` column, or speaks of consent in another."""
    others = {name: str(cell) for name, cell in cells.items() if name not in ("image", "consent")}
    says_no = is_refusal(str(cells.get("consent", "")))
    return says_no or any(may_hold_consent(name, [cell]) for name, cell in others.items())


class Statement(NamedTuple):
    answer: str
    place: str

    @property
    def refuses(self) -> bool:
        return is_refusal(self.answer)


class RefusedPhotos:
    """Finds copies of refused photos by their hash. A file is read only if its size matches one of them."""

    def __init__(self) -> None:
        self._by_length: dict[int, dict[bytes, Statement]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_length)

    def add(self, photo: Path | bytes, refusal: Statement) -> None:
        if length := _length(photo):
            self._by_length.setdefault(length, {}).setdefault(_digest(photo), refusal)

    def update(self, other: "RefusedPhotos") -> None:
        for length, refusals in other._by_length.items():
            self._by_length[length] = refusals | self._by_length.get(length, {})

    def refusal_of(self, photo: Path | bytes) -> Statement | None:
        alike = self._by_length.get(_length(photo)) if self else None
        return alike.get(_digest(photo)) if alike else None


def _length(photo: Path | bytes) -> int:
    return len(photo) if isinstance(photo, bytes) else photo.stat().st_size if photo.is_file() else 0


def _digest(photo: Path | bytes) -> bytes:
    return hashlib.sha256(photo if isinstance(photo, bytes) else read_bytes(photo)).digest()


@dataclass
class Consent:
    """A source's consent statements, by photo path. `unread` lists places that may hold a refusal and were not read."""

    stated: dict[str, Statement] = field(default_factory=dict)
    refused: RefusedPhotos = field(default_factory=RefusedPhotos)
    unread: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    other_cells: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))

    def refusal_of(self, name: str, photo: Path | bytes) -> Statement | None:
        """The refusal of this photo, or of a byte-identical copy."""
        own = self.stated.get(name)
        return own if own and own.refuses else self.refused.refusal_of(photo)

    def tags_of(self, name: str) -> list[tuple[str, str]]:
        """What `check_may_leave` needs to know of a photo."""
        return [*with_unread({}, self.unread).items(), *self.other_cells.get(name, [])]

    def update(self, other: "Consent") -> None:
        """Merge another source's refusals. Its statements by path are not merged, since paths are relative to it."""
        self.refused.update(other.refused)
        self.unread += other.unread
        self.notices += other.notices

    def note_unread(self, name: str, grid: Grid | None, photos: PhotoNames) -> None:
        self.notices.append(f"{name} was not read. A label sheet is called labels.csv, or given with --labels.")
        if may_hold_refusal(name, grid, photos.namesakes):
            self.unread.append(name)
            self.notices[-1] += " It may hold consent, so no photo can be sent or exported."


def read_consent(
    root: Path,
    files: Sequence[Path],
    *,
    labels: Sequence[Path] | None = None,
    embedded: Mapping[str, Path | bytes] | None = None,
    preferred: Collection[str] = (),
    read_elsewhere: Iterable[Path] = (),
    archive: Path | None = None,
) -> Consent:
    """The consent of the photos among `files`, which lie under `root`, and of those `embedded` in annotation files.

    Only label sheets can give consent: `labels`, or by default the files named labels.csv and the like. Any sheet
    among `files` can refuse it. So can a label sheet in a folder above `root`, or above the `archive` that `root` was
    unpacked from. source.yaml is the default for photos on which no sheet in or below its folder says anything.
    """
    photos: dict[str, Path | bytes] = {name_of(one, root): one for one in files if one.suffix.lower() in IMAGE_SUFFIXES}
    reader = _Reader(root, PhotoNames([*photos, *(embedded or {})], preferred))
    labels = [file for file in files if file.name.lower() in SHEET_NAMES] if labels is None else labels
    for sheet in labels:
        reader.read_label_sheet(sheet)
    seen = {file.resolve() for file in (*labels, *read_elsewhere)}
    for sheet in sheets_among(files):
        if sheet.resolve() not in seen:
            reader.read_other_sheet(sheet)
    for file in files:
        if file.name.lower() in SETTINGS_NAMES:
            reader.read_defaults(file)
    given = Path(os.path.abspath(archive or root))  # noqa: PTH100 (both a link's parents and its target's count)
    for folder in dict.fromkeys([*given.parents, *given.resolve().parents]):
        reader.read_folder_above(folder)

    consent = reader.consent
    for name, photo in (*photos.items(), *(embedded or {}).items()):
        if stated := reader.decide(name):
            consent.stated[name] = stated
            if stated.refuses:
                consent.refused.add(photo, stated)
    return consent


def check_photo(photo: Path) -> list[tuple[str, str]]:
    """For a photo that is named alone: stop if it is refused. Returns its tags, for `check_may_leave`."""
    beside = [one for one in visible_entries(photo.parent) if one.is_file() and not is_hidden(one.name)]
    consent, name = read_consent(photo.parent, [*{*beside, photo}]), name_of(photo, photo.parent)
    if refusal := consent.refusal_of(name, photo):
        raise IvqaError(f"{photo}: its consent is {refusal.answer!r} ({refusal.place}), so it is not used.")
    return consent.tags_of(name)


def report_refused(source: object, refused: Mapping[str, Statement], kept: int) -> None:
    """Say which photos were left out, and stop if that is all of them."""
    if not refused:
        return
    answers = Counter(one.answer.lower() for one in refused.values())
    counts = ", ".join(f"{answer!r} for {times}" for answer, times in answers.most_common())
    name, first = next(iter(refused.items()))
    reason = f"consent is {counts}. The first is {name} ({first.place})."
    if not kept:
        raise IvqaError(
            f"{source}: no photo may be used: {reason} Only `yes`, `not needed` or an empty cell allows it."
        )
    notice(f"Left out {len(refused)} of {len(refused) + kept} photos: {reason}")


class _Reader:
    """Collects statements, each with the depth of its folder within the source, or -1 for a folder above it."""

    def __init__(self, root: Path, photos: PhotoNames) -> None:
        self.root, self.photos, self.consent = root, photos, Consent()
        self.rows: dict[str, list[tuple[int, Statement]]] = defaultdict(list)
        self.defaults: list[tuple[str, int, Statement]] = []

    def decide(self, name: str) -> Statement | None:
        rows = self.rows.get(name, [])
        deepest = max((depth for depth, _ in rows), default=-2)
        defaults = [one for scope, depth, one in self.defaults if depth > deepest and name.startswith(scope)]
        return max([*(one for _, one in rows), *defaults], key=lambda one: one.refuses, default=None)

    def _matched(self, rows: list[Row], folder: str) -> list[tuple[Row, str | None]]:
        """Pair each row with its photo, and record refusals. An ambiguous one applies to every photo it may mean."""
        found = self.photos.match({row.cells.get("image", "") for row in rows}, folder)
        matched = []
        for row in rows:
            names = found[typed := row.cells.get("image", "")]
            if is_refusal(row.cells.get("consent")):
                for name in names or self.photos.namesakes(typed):
                    self.rows[name].append((0, Statement(row.cells["consent"], row.place)))
            matched.append((row, names[0] if len(names) == 1 else None))
        return matched

    def read_label_sheet(self, sheet: Path) -> None:
        folder, consent, lost = folder_of(sheet, self.root), self.consent, []
        if isinstance(read := attempt(read_sheet, sheet, ["image"], sheet_column), IvqaError):
            consent.unread.append(f"{folder}{sheet.name}, which cannot be read ({str(read).partition(': ')[2]})")
            return
        for row, name in self._matched(read[0], folder):
            if name and "consent" in row.cells:
                self.rows[name].append((folder.count("/"), Statement(row.cells["consent"], row.place)))
            if name:
                consent.other_cells[name] += [cell for cell in row.cells.items() if cell[0] not in OWN_COLUMNS]
            if (not name and may_refuse(row.cells)) or any(map(is_margin_refusal, row.untitled)):
                lost.append(row)
        if lost:
            first = lost[0].cells.get("image", "no image")
            consent.unread.append(f"{len(lost)} partly unused rows of {sheet.name}, such as that of {first}")
            consent.notices.append(
                f"{lost[0].place}: an unused part of this row may refuse consent, so no photo can be sent or exported."
            )
        for name, grid in read[1].items():
            consent.note_unread(name, grid, self.photos)
            self._matched(_rows_with(["image", "consent"], grid, name), folder)

    def read_other_sheet(self, sheet: Path) -> None:
        grids = _grids(sheet)
        whole = None if grids is None else [row for grid in grids for row in grid]
        self.consent.note_unread(folder_of(sheet, self.root) + sheet.name, whole, self.photos)
        for grid in grids or []:
            self._matched(_rows_with(["image", "consent"], grid, sheet), folder_of(sheet, self.root))

    def read_defaults(self, file: Path) -> None:
        if answer := read_source_settings(file).consent:
            folder = folder_of(file, self.root)
            self.defaults.append((self.photos.scope(folder), folder.count("/"), Statement(answer, str(file))))

    def read_folder_above(self, folder: Path) -> None:
        """Giving one subfolder as the source must not lose the refusals that stand at the top of the collection."""
        for sheet in files_named(SHEET_NAMES, folder):
            self._read_sheet_above(sheet)
        for file in files_named(SETTINGS_NAMES, folder):
            settings = attempt(read_source_settings, file)  # it may be another tool's
            if isinstance(settings, SourceSettings) and is_refusal(settings.consent):
                self.defaults.append(("", -1, Statement(str(settings.consent), str(file))))

    def _read_sheet_above(self, sheet: Path) -> None:
        grids = _grids(sheet) or []
        for row in (row for grid in grids for row in _rows_with(["image", "consent"], grid, sheet)):
            if is_refusal(row.cells["consent"]):
                refusal, typed = Statement(row.cells["consent"], row.place), row.cells["image"].replace("\\", "/")
                if os.path.isfile(sheet.parent / typed):  # noqa: PTH113 (pathlib raises for a name that is too long)
                    self.consent.refused.add(sheet.parent / typed, refusal)
                else:
                    for name in self.photos.namesakes(typed):
                        self.rows[name].append((-1, refusal))
        if self._may_hide_refusal(sheet, grids):
            self.consent.unread.append(f"{sheet.name} in a folder above the source")
            self.consent.notices.append(
                f"{sheet}: may hold a refusal that was not read, so no photo can be sent or exported."
            )

    def _may_hide_refusal(self, sheet: Path, grids: list[Grid]) -> bool:
        """Whether a broken sheet mentions consent, or a row on one of our photos does so in another column."""
        if not grids:
            text = attempt(read_text, sheet)
            return not isinstance(text, str) or may_hold_consent("", [text])
        rows = (row for grid in grids for row in _rows_with(["image"], grid, sheet))
        cells = (cell for row in rows if self.photos.namesakes(row.cells["image"]) for cell in row.cells.items())
        return bool(doubtful_tags((title, cell) for title, cell in cells if cell and title not in OWN_COLUMNS))


def files_named(names: Collection[str], folder: Path) -> list[Path]:
    """In any letter case."""
    try:
        found = [entry.name for entry in folder.iterdir() if entry.name.lower() in names]
    except OSError:  # a folder that cannot be listed may still let its files be opened
        found = list(names)
    return [folder / name for name in sorted(found) if os.path.isfile(folder / name)]  # noqa: PTH113


def _grids(sheet: Path) -> list[Grid] | None:
    """None if it cannot be read. Valid text may fail to parse with the wrong delimiters, which are tried last."""
    grids: list[Grid] = []
    try:
        for _, grid in read_grids(sheet) if sheet.suffix.lower() in (*SHEET_SUFFIXES, ".txt") else []:
            grids.append(grid)
    except IvqaError:
        if sheet.suffix.lower() in WORKBOOK_SUFFIXES:
            return None
    return grids or None


def _rows_with(required: list[str], grid: Grid, sheet: object) -> list[Row]:
    """The rows in which these columns are filled, whatever other faults the sheet has."""
    for start, (_, titles) in enumerate(grid):
        columns = [sheet_column(title) for title in titles]
        if set(required) <= set(columns):
            rows = [(number, dict(zip(columns, cells, strict=False))) for number, cells in grid[start + 1 :]]
            return [Row(f"{sheet}:{number}", cells) for number, cells in rows if all(map(cells.get, required))]
    return []
