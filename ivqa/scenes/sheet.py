"""The label sheet: a row for each person, with what a drawing cannot say."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ivqa.body.actions import recognise_action
from ivqa.core.errors import IvqaError, located
from ivqa.scenes.folder import split_named
from ivqa.scenes.formats.shapes import id_text
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.scene import Person, Scene
from ivqa.scenes.spreadsheet import Row, column_name, read_sheet, write_rows

SHEET_NAMES = ("labels.csv", "labels.tsv", "labels.xlsx")
PERSON_COLUMNS = ("action", "functional_classes", "description", "instruction")
IMAGE_COLUMNS = ("split", "group", "consent", "licence", "credit")
YES_OR_NO = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
ID_TAGS = ("twin", "id")  # their values are names of the user's own, like an image's
OWN_COLUMNS = ("image", "person", *PERSON_COLUMNS, *IMAGE_COLUMNS)
_OTHER_TITLES = {
    **dict.fromkeys(("image_id", "image_name", "image_path", "file", "file_name", "filename"), "image"),
    "person_id": "person",
    "functional_class": "functional_classes",
    "instructions": "instruction",
    "license": "licence",
}


@dataclass
class SheetReport:
    """`faults` has the messages about each image whose rows cannot be used."""

    faults: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def checked_split(typed: str) -> str:
    if split := split_named(typed):
        return split
    raise IvqaError(f"{typed!r} is not a split. Write train, validation or test.")


def unify_spellings(tags: Iterable[dict[str, str]], keep: Collection[str] = ()) -> None:
    """Give the values of a tag that differ only by case or spaces the commonest spelling, in place. TRUE is yes.

    >>> rows = [{"site": "Clinic"}, {"site": "clinic", "aided": "TRUE"}, {"site": "clinic"}]
    >>> unify_spellings(rows)
    >>> rows[0], rows[1]
    ({'site': 'clinic'}, {'site': 'clinic', 'aided': 'yes'})
    """
    cells = [(one, name, " ".join(one[name].casefold().split())) for one in tags for name in one if name not in keep]
    spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for one, name, key in cells:
        spellings[name, key][one[name]] += 1
    chosen = {key: max(counts, key=lambda typed: (counts[typed], typed)) for key, counts in spellings.items()}
    for one, name, key in cells:
        one[name] = YES_OR_NO.get(key) or chosen[name, key]


def sheet_column(title: str) -> str:
    name = column_name(title)
    return _OTHER_TITLES.get(name, name)


def apply_sheet(path: Path, scenes: Sequence[Scene], photos: PhotoNames, folder: str = "") -> SheetReport:
    """Fill these scenes in from a CSV file or workbook that lies in `folder`. Consent is left to `read_consent`."""
    report = SheetReport()
    rows = read_sheet(path, ["image"], sheet_column)[0]
    unify_spellings((row.cells for row in rows), {*OWN_COLUMNS, *ID_TAGS} - {"action", "group"})
    found = photos.match({row.cells["image"] for row in rows if "image" in row.cells}, folder)

    rows_of: dict[str, list[Row]] = defaultdict(list)
    strays: list[Row] = []
    for row in rows:
        if "image" not in row.cells:
            raise IvqaError(f"{row.place}: names no image. Fill in the image on every row, or remove the row.")
        names = found[typed := row.cells["image"]]
        if len(names) > 1:
            raise IvqaError(f"{row.place}: {typed!r} could be {names[0]} or {names[1]}. Write its folder too.")
        (rows_of[names[0]] if names else strays).append(row)
    if strays:
        report.notices.append(
            f"{len(strays)} of the sheet's {len(rows)} rows name no image of the source, and are not used. "
            f"The first is {strays[0].place}: {strays[0].cells['image']!r}."
            + "".join(f" If it means {name}, write that." for name in photos.namesakes(strays[0].cells["image"])[:1])
        )

    unused: list[Row] = []
    scenes = [scene for scene in scenes if scene.image_id in rows_of]
    for scene in scenes:
        try:
            unused += apply_rows(scene, rows_of[scene.image_id])
        except IvqaError as error:
            report.faults[scene.image_id] = str(error)
    if unused:
        report.notices.append(
            f"{len(unused)} rows name no person, in images that do not show exactly one, so their actions and texts "
            f"are not used. The first is {unused[0].place}."
        )
    actions = Counter(person.action for scene in scenes for person in scene.people if person.action)
    if others := [f"{action!r} ({times})" for action, times in actions.most_common() if not recognise_action(action)]:
        report.notices.append(f"{path}: actions outside the list are kept as typed: {', '.join(others[:20])}.")
    return report


def apply_rows(scene: Scene, rows: Sequence[Row]) -> list[Row]:
    """Returns the rows that describe a person without saying which."""
    _apply_to_image(scene, rows)
    people = {person.id: person for person in scene.people}
    rows_of: dict[str, list[Row]] = defaultdict(list)
    unused = []
    for row in rows:
        person_id = id_text(row.cells.get("person")) or (scene.people[0].id if len(people) == 1 else None)
        if person_id is None:
            unused += [row] if row.cells.keys() & PERSON_COLUMNS else []
        elif person_id in people:
            rows_of[person_id].append(row)
        else:
            raise IvqaError(
                f"{row.place}: {scene.image_id} has no person {person_id!r}; its people are: "
                f"{', '.join(people) or 'none'}. Write the annotation's group id in the person column."
            )
    for person_id, own_rows in rows_of.items():
        _apply_to_person(people[person_id], own_rows)
    return unused


def _apply_to_image(scene: Scene, rows: Sequence[Row]) -> None:
    for column in ("group", "licence", "credit"):
        setattr(scene, column, _agreed(rows, column) or getattr(scene, column))
    if typed := _agreed(rows, "split"):
        with located(next(row.place for row in rows if "split" in row.cells)):
            scene.split = checked_split(typed)
    for name in dict.fromkeys(name for row in rows for name in row.cells if name not in OWN_COLUMNS):
        values = {row.cells.get(name) for row in rows if name in row.cells or "person" in row.cells}
        own_row = [row.cells[name] for row in rows if name in row.cells and "person" not in row.cells]
        if value := own_row[0] if own_row else values.pop() if len(values) == 1 else None:
            scene.tags[name] = value


def _apply_to_person(person: Person, rows: Sequence[Row]) -> None:
    if action := _agreed(rows, "action"):
        person.action = recognise_action(action) or action
    if classes := _agreed(rows, "functional_classes"):
        # A space parts two codes, and not the words of a title.
        person.functional_classes = [
            code for code in re.split(r"\s*[;,|\n]\s*|(?<=\d)\s+(?=[A-Za-z]+\d)", classes) if code
        ]
    person.description = _agreed(rows, "description") or person.description
    person.instruction = _agreed(rows, "instruction") or person.instruction
    person.tags |= {name: value for row in rows for name, value in row.cells.items() if name not in OWN_COLUMNS}


def _agreed(rows: Sequence[Row], column: str) -> str | None:
    filled = [row for row in rows if column in row.cells]
    for row in filled:
        if row.cells[column].casefold() != filled[0].cells[column].casefold():
            raise IvqaError(
                f"{row.place}: the {column} {row.cells[column]!r} contradicts {filled[0].cells[column]!r} "
                f"at {filled[0].place}. Keep one."
            )
    return filled[0].cells[column] if filled else None


def sheet_rows(scene: Scene) -> list[dict[str, str | None]]:
    """A row for each person, or one for an image without people."""
    shared = {"image": scene.image_id} | scene.tags | {column: getattr(scene, column) for column in IMAGE_COLUMNS}
    rows = [
        shared
        | person.tags
        | {
            "person": person.id,
            "action": person.action,
            "functional_classes": "; ".join(person.functional_classes),
            "description": person.description,
            "instruction": person.instruction,
        }
        for person in scene.people
    ]
    return rows or [shared]


def write_sheet(path: Path, scenes: Iterable[Scene]) -> None:
    """Write what the scenes hold. Every standard column is there, to be filled in."""
    rows = [row for scene in scenes for row in sheet_rows(scene)]
    tags = sorted({name for row in rows for name in row} - {*OWN_COLUMNS, "setting"})
    header = ["image", "person", *PERSON_COLUMNS, "setting", *IMAGE_COLUMNS, *tags]
    write_rows(path, header, ([row.get(name) for name in header] for row in rows))
