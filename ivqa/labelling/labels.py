"""One photo's labels, first pass or second: opening them, and saving them unless they have changed meanwhile."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from ivqa.core.errors import IvqaError
from ivqa.core.seeds import digest
from ivqa.extraction.wording import wording_flags
from ivqa.labelling.folder import Conflict, PhotoFile, PhotoFolder
from ivqa.labelling.shapes import MODEL_MADE, Shape, read_shapes, scene_of, shape_records
from ivqa.labelling.sheet import Cells
from ivqa.scenes.notes import Pass, SecondPass, ShapeRecord, State
from ivqa.scenes.review.checks import scene_findings
from ivqa.scenes.review.texts import TEXT_COLUMNS
from ivqa.scenes.scene import Scene
from ivqa.scenes.sheet import apply_rows
from ivqa.scenes.spreadsheet import Row

_WORDING_ADVICE = {
    "disrespectful": "is a word that we avoid",
    "invented_cause": "gives a cause, which a photo cannot show",
    "unsafe": "may be unsafe advice",
}
# These checks seldom err, and what they find would be built as a right answer or be left out.
_STOP_DONE = ("marked_twice", "wrong_text", "two_ends", "beyond_end")


class Labels(BaseModel):
    """All that the page can change, and undo. `people` has each person's cells of the label sheet."""

    shapes: list[Shape] = []
    people: dict[str, Cells] = {}
    unanswered: dict[str, list[str]] = {}
    state: State = "new"
    note: str = ""
    is_draft_closed: bool = False


def open_labels(folder: PhotoFolder, name: str, annotator: str, blind: bool = False) -> dict[str, Any]:
    """For the `blind` pass, nothing of the first pass or of a draft leaves the server."""
    with folder.lock:
        file = folder.open(name)
        records, notes, people = _stored(folder, file, annotator, blind)
    draft = None if blind else file.notes.draft
    labels = Labels(
        shapes=read_shapes(file, records),
        people=people,
        is_draft_closed=bool(draft and not draft.is_open),
        **notes.model_dump(include={"unanswered", "state", "note"}),
    )
    return {
        "name": name,
        "size": file.size,
        "labels": labels,
        "version": _version(records, notes, people),
        "findings": _findings(scene_of(file, records), people),
        "draft": draft and {"model": draft.model, "shapes": read_shapes(file, draft.shapes)},
    }


def save_labels(
    folder: PhotoFolder, name: str, labels: Labels, version: str, annotator: str, blind: bool = False
) -> dict[str, Any]:
    """Save the labels if the stored ones are still at `version`, which ignores drafts and questions."""
    with folder.lock:
        file = folder.open(name)
        records, notes, people = _stored(folder, file, annotator, blind)
        if version != _version(records, notes, people):
            raise Conflict(f"The labels of {name} were changed in another tab or program.")
        records = shape_records(file, labels.shapes)
        scene = scene_of(file, records)
        people = {person.id: labels.people.get(person.id, {}) for person in scene.people}
        notes.state = "started" if labels.state == "new" and records else labels.state
        notes.note, notes.annotators = labels.note, list(dict.fromkeys([*notes.annotators, annotator]))
        notes.unanswered = {person: limbs for person, limbs in labels.unanswered.items() if limbs and person in people}
        if isinstance(notes, SecondPass):
            notes.shapes, notes.people, file.notes.second = records, people, notes
            file.write()
        else:
            if file.notes.draft:
                file.notes.draft.is_open = not labels.is_draft_closed
            write_first_pass(folder, file, records, people)
            people = folder.sheet(name).people(name, people)  # as the sheet gives them back
        return {"version": _version(records, notes, people), "findings": _findings(scene, people)}


def write_first_pass(
    folder: PhotoFolder, file: PhotoFile, records: list[ShapeRecord], people: Mapping[str, Cells]
) -> None:
    """Remove old rows, write the shapes, then add new rows, so that a crash never leaves a row without its person."""
    sheet = folder.sheet(file.name)
    with sheet.editing():
        sheet.remove_people_but(file.name, people)
    _place_decisions(file)
    file.content["shapes"] = records
    file.write()
    named = [name for row in sheet.rows(file.name) for name in row.cells.get(MODEL_MADE, "").split("; ")]
    models = sorted({*named, *(str(record.get(MODEL_MADE) or "") for record in records)} - {""})
    with sheet.editing():
        sheet.set_people(file.name, people)
        sheet.set_photo(file.name, {MODEL_MADE: "; ".join(models)})


def _place_decisions(file: PhotoFile) -> None:
    """Decisions that an earlier release stored know their person by id alone, which the new shapes may change."""
    unplaced = [one for one in file.notes.questions if one.person and not one.person_box]
    boxes = {person.id: person.box for person in scene_of(file, file.shapes).people} if unplaced else {}
    for decision in unplaced:
        decision.person_box = boxes.get(decision.person or "")


def first_scene(folder: PhotoFolder, file: PhotoFile) -> Scene:
    """The photo's scene as `ivqa build` reads it, except for its coverage and consent."""
    scene, settings = scene_of(file, file.shapes), folder.settings()
    scene.licence, scene.credit = settings.licence, settings.credit
    scene.tags, scene.unanswered, scene.question_decisions = settings.tags, file.notes.unanswered, file.notes.questions
    apply_rows(scene, folder.sheet(file.name).rows(file.name))
    return scene


def scene_with_cells(file: PhotoFile, records: Sequence[ShapeRecord], people: Mapping[str, Cells]) -> Scene:
    return _with_cells(scene_of(file, records), people)


def _with_cells(scene: Scene, people: Mapping[str, Cells]) -> Scene:
    rows = [{"person": person.id} | people.get(person.id, {}) for person in scene.people]
    apply_rows(scene, [Row(scene.image_id, {column: cell for column, cell in row.items() if cell}) for row in rows])
    return scene


def _stored(
    folder: PhotoFolder, file: PhotoFile, annotator: str, blind: bool
) -> tuple[list[ShapeRecord], Pass, dict[str, Cells]]:
    if not blind:
        ids = [person.id for person in scene_of(file, file.shapes).people]
        return file.shapes, file.notes, folder.sheet(file.name).people(file.name, ids)
    second = file.second or SecondPass()
    if annotator in file.notes.annotators:
        raise IvqaError(f"{annotator} has labelled {file.name} already. A second annotator gives their --annotator.")
    if second.decision or second.state == "done":
        raise IvqaError(f"{file.name} has had its second pass.")
    return second.shapes, second, second.people


def _version(records: Sequence[ShapeRecord], notes: Pass, people: Mapping[str, Cells]) -> str:
    return digest(records, notes.state, notes.note, notes.unanswered, people)


def _findings(scene: Scene, people: Mapping[str, Cells]) -> list[dict[str, Any]]:
    """The findings of `ivqa review`, and of the wording checks that replies get."""
    findings = scene_findings(_with_cells(scene, people))
    found = [{"message": str(one), "boxes": one.boxes, "stops_done": one.check in _STOP_DONE} for one in findings]
    found += [
        {"message": f"{part.label!r} is not a label of ours.", "boxes": [part.box]} for part in scene.unknown_parts
    ]
    for person, cells in people.items():
        flags = wording_flags("\n".join(cells.get(column, "") for column in TEXT_COLUMNS))
        advice = [f"{words!r} {_WORDING_ADVICE[flag]}." for flag, words in flags.items() if flag in _WORDING_ADVICE]
        found += [{"message": f"Person {person}: {one}", "boxes": []} for one in advice]
    return found
