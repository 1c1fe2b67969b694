"""labels.csv, edited in place: other people's columns, titles, delimiter and cells stay as they were typed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.scenes.formats.shapes import id_text
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.sheet import IMAGE_COLUMNS, PERSON_COLUMNS, sheet_column
from ivqa.scenes.spreadsheet import Row, cell_text, read_grids, safe_cell, write_cells

Cells = dict[str, str]  # by column
Stamp = tuple[int, int, int] | None

NEW_HEADER = ("image", "person", *PERSON_COLUMNS, *IMAGE_COLUMNS)


def stamp_of(path: Path) -> Stamp:
    """A value that changes whenever the file is written. None if there is no file."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


class LabelSheet:
    """The sheet at `path`, as it was when read. `prefix` is its folder, relative to the photo folder."""

    def __init__(self, path: Path, photos: PhotoNames, prefix: str = "") -> None:
        self.path, self.prefix, self.stamp = path, prefix, stamp_of(path)
        self._delimiter, self._lines, start = self._read() if self.stamp else (",", [list(NEW_HEADER)], 0)
        self._titles = self._lines[start]
        self._columns = [sheet_column(title) for title in self._titles]
        self._lines_of: dict[str, list[list[str]]] = defaultdict(list)
        self._is_changed = False
        found = photos.match({self._get(line, "image") for line in self._lines[start + 1 :]}, prefix)
        for line in self._lines[start + 1 :]:
            if len(names := found[typed := self._get(line, "image")]) == 1:
                self._lines_of[names[0]].append(line)
                if "/" in (whole := names[0].removeprefix(prefix)) and "/" not in typed.replace("\\", "/"):
                    self._set(line, {"image": whole})  # new rows have full paths, and then a bare name would not match

    def _read(self) -> tuple[str, list[list[str]], int]:
        for delimiter, grid in read_grids(self.path, as_typed=True):
            for start, (_, cells) in enumerate(grid):
                if "image" in map(sheet_column, cells):
                    lines = [cells for _, cells in grid]
                    while not lines[-1]:  # or each save would add an empty line
                        lines.pop()
                    return delimiter, lines, start
        raise IvqaError(f"{self.path}: has no header row with the column 'image'. Add one.")

    def rows(self, name: str) -> list[Row]:
        return [Row(self.path.name, self._cells(line)) for line in self._lines_of.get(name, [])]

    def people(self, name: str, ids: Collection[str]) -> dict[str, Cells]:
        """Each person's own cells, without the columns that describe the photo."""
        people: dict[str, Cells] = {person: {} for person in ids}
        for line in self._lines_of.get(name, []):
            if (person := self._person_of(line, ids)) in people:
                people[person] |= {column: cell for column in PERSON_COLUMNS if (cell := self._get(line, column))}
        return people

    @contextmanager
    def editing(self) -> Iterator[None]:
        """The file is written once, at the end, if a cell has changed."""
        stamp, self.stamp, self._is_changed = self.stamp, (0, 0, 0), False  # after a failure, it is read anew
        yield
        if self._is_changed:
            if stamp_of(self.path) != stamp:
                raise IvqaError(f"{self.path}: another program has just written it. Try again.")
            write_cells(self.path, self._lines, self._delimiter)
            stamp = stamp_of(self.path)
        self.stamp = stamp

    def set_photo(self, name: str, cells: Mapping[str, str]) -> None:
        for line in self._lines_of.get(name) or [self._new_line(name)]:
            self._set(line, cells)

    def set_people(self, name: str, people: Mapping[str, Cells]) -> None:
        for person, cells in people.items():
            lines = self._lines_of[name]
            own = [line for line in lines if self._person_of(line, people) == person]
            spare = [line for line in lines if not any(self._get(line, one) for one in ("person", *PERSON_COLUMNS))]
            for line in own or (spare if spare == lines else [])[:1] or [self._new_line(name)]:
                self._set(line, dict.fromkeys(PERSON_COLUMNS, "") | cells | {"person": person})

    def remove_people_but(self, name: str, ids: Collection[str]) -> None:
        """Remove other people's rows. One with information that no other has, such as a refusal, stays."""
        lines = self._lines_of.get(name, [])
        for line in [line for line in lines if id_text(self._get(line, "person")) not in (None, *ids)]:
            self._set(line, dict.fromkeys(["person", *PERSON_COLUMNS], ""))
            if any(other is not line and _filled(line) <= _filled(other) for other in lines):
                lines[:] = [other for other in lines if other is not line]
                self._lines = [other for other in self._lines if other is not line]

    def _person_of(self, line: list[str], ids: Collection[str]) -> str:
        """The row's person. As in `ivqa build`, a row may omit the id if the photo has only one."""
        is_only = len(ids) == 1 and any(self._get(line, column) for column in PERSON_COLUMNS)
        return id_text(self._get(line, "person")) or (next(iter(ids)) if is_only else "")

    def _new_line(self, name: str) -> list[str]:
        line = [""] * len(self._columns)
        for other in self._lines_of[name][:1]:
            self._set(line, {column: self._get(other, column) for column in IMAGE_COLUMNS})
        self._set(line, {"image": name.removeprefix(self.prefix)})
        self._lines.append(line)
        self._lines_of[name].append(line)
        return line

    def _cells(self, line: list[str]) -> Cells:
        return {column: cell_text(cell) for column, cell in zip(self._columns, line, strict=False) if cell.strip()}

    def _get(self, line: list[str], column: str) -> str:
        place = self._columns.index(column) if column in self._columns else len(line)
        return cell_text(line[place]) if place < len(line) and line[place] else ""

    def _set(self, line: list[str], cells: Mapping[str, str]) -> None:
        for column, value in cells.items():
            if self._get(line, column) == cell_text(safe_cell(value)):
                continue
            if column not in self._columns:
                _pad(self._titles, max(map(len, self._lines)))  # so that no untitled cell gets this title
                self._titles.append(column)
                self._columns = [sheet_column(title) for title in self._titles]
            _pad(line, len(self._columns))
            line[self._columns.index(column)], self._is_changed = safe_cell(value), True


def _pad(line: list[str], length: int) -> None:
    line += [""] * (length - len(line))


def _filled(line: Iterable[str]) -> set[tuple[int, str]]:
    return {(place, cell) for place, cell in enumerate(line) if cell}
