"""Reviewing a photo's generated questions: listing them, and saving the annotator's decisions."""

import re
from functools import cache
from itertools import count
from string import ascii_lowercase
from typing import Any, Literal

from pydantic import BaseModel

from ivqa.core.errors import IvqaError, attempt
from ivqa.core.seeds import digest
from ivqa.data import reviewed
from ivqa.data.reviewed import Entry
from ivqa.labelling.folder import Conflict, PhotoFile, PhotoFolder
from ivqa.labelling.labels import first_scene
from ivqa.labelling.photos import names_after
from ivqa.labelling.shapes import read_shapes
from ivqa.questions.question import Kind
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.notes import QuestionDecision
from ivqa.scenes.review.texts import drop_contradicted_texts
from ivqa.scenes.scene import Covered, Scene
from ivqa.scenes.source import coverage_of
from ivqa.scenes.spreadsheet import plain_text

_tasks = cache(load_tasks)
_SEPARATORS = (r"$^", r"[;|]", r"[;|,]", r"[;|,]|\band\b")  # an option may hold a comma or an "and" itself


class Written(BaseModel):
    """`answer` is as in a question file: options' letters, a count, boxes in pixels, or text."""

    task: str
    kind: Kind
    question: str
    options: list[str] = []
    answer: str


class Change(BaseModel):
    """A change to the list that had this `version`: a verdict on the questions at `places`, or a `written` question.

    That replaces the one at its place, if it has one. To undo, `restore` has all the decisions as they were.
    """

    version: str
    places: list[int] = []
    verdict: Literal["accepted", "rejected", "reworded", "undecided"] = "undecided"
    wording: str = ""
    written: Written | None = None
    restore: list[QuestionDecision] | None = None


class Progress:
    """Which finished photos have a question that is undecided or stale. Each is read again only once it changes."""

    def __init__(self, folder: PhotoFolder) -> None:
        self.folder = folder
        self._known: dict[str, tuple[object, bool]] = {}

    def following(self, name: str) -> str | None:
        coverage = self.folder.coverage()
        return next((other for other in names_after(self.folder.names, name) if self._waits(other, coverage)), None)

    def counts(self) -> dict[str, int]:
        coverage = self.folder.coverage()
        done = {name: one for name, one in self.folder.known().items() if one.state == "done"}
        # Drawing the questions of a large folder is slow, so a photo with people and no decision is taken to wait.
        unread = {name for name, one in done.items() if "person" in one.labels and not one.has_decisions}
        read = done.keys() - (unread - self._known.keys())
        return {"reviewed": sum(not self._waits(name, coverage) for name in read), "done": len(done)}

    def _waits(self, name: str, coverage: frozenset[Covered]) -> bool:
        if self.folder.summary(name).state != "done":
            return False
        stamps = self.folder.stamps(name), [row.cells for row in self.folder.sheet(name).rows(name)], coverage
        if name not in self._known or self._known[name][0] != stamps:
            read = attempt(_read, self.folder, name, coverage)  # its screen says what is wrong with it
            waits = isinstance(read, IvqaError) or any(one.is_stale or not one.decision for one in read[2])
            self._known[name] = stamps, waits
        return self._known[name][1]


def open_questions(folder: PhotoFolder, name: str) -> dict[str, Any]:
    file, scene, entries = _read(folder, name)
    written = count()
    return {
        "name": name,
        "size": file.size,
        "state": file.notes.state,
        "shapes": read_shapes(file, file.shapes),
        "entries": [
            vars(one) | {"key": f"written {next(written)}" if one.is_written else _key(one)} for one in entries
        ],
        "version": _version(scene, entries),
        "tasks": list(_tasks()),
    }


def _key(entry: Entry) -> str:
    """By this the page finds an entry again in a list that has changed."""
    return digest(reviewed.key_of(entry.question) if entry.question else entry.decision and entry.decision.model_dump())


def change_questions(folder: PhotoFolder, name: str, change: Change, annotator: str) -> dict[str, Any]:
    with folder.lock:
        file, scene, entries = _read(folder, name)
        if change.version != _version(scene, entries):
            raise Conflict(f"The labels or questions of {name} were changed in another tab or program.")
        decisions, places = [entry.decision for entry in entries], {*change.places} & {*range(len(entries))}
        if change.written:
            place = next((place for place in places if entries[place].is_written), len(entries))
            others = [entry for entry in entries if entry not in entries[place : place + 1]]
            decisions[place : place + 1] = [_written(change.written, scene, others, annotator)]
        else:
            for place in places:
                decisions[place] = _decision(entries[place], change, scene, annotator)
        file.notes.questions = list(filter(None, decisions)) if change.restore is None else change.restore
        file.write()
        folder.summary(name)
        return open_questions(folder, name)


def _written(written: Written, scene: Scene, others: list[Entry], annotator: str) -> QuestionDecision:
    basis = reviewed.labels_basis(scene)
    decision = QuestionDecision(verdict="written", basis=basis, annotator=annotator, **written.model_dump())
    question = reviewed.written_question(decision, scene, _rules())
    if question.options and _named_options(written.answer, question.options) != {*question.answer_indices}:
        raise IvqaError(
            f"Not all of the answer {written.answer!r} is among the options. "
            "Give each right option's letter or exact words, with commas between them."
        )
    asked = [(one.question.question, one.question.options) for one in others if one.is_written and one.question]
    if (question.question, question.options) in asked:
        raise IvqaError(f"This photo has the question {question.question!r} already. Edit that one.")
    return decision


def _named_options(answer: str, options: list[str]) -> set[int] | None:
    """The reader of replies passes over a word that it does not know, which in a right answer is a typing error."""
    places = dict(zip(ascii_lowercase, range(len(options)), strict=False))
    places |= {option.casefold().strip(" ."): place for place, option in enumerate(options)}
    for separator in _SEPARATORS:
        pieces = {piece.strip(" .") for piece in re.split(separator, plain_text(answer).casefold())} - {""}
        if pieces <= places.keys():
            return {places[piece] for piece in pieces}
    return None


def _decision(entry: Entry, change: Change, scene: Scene, annotator: str) -> QuestionDecision | None:
    """Words that someone has written or reworded outlive every verdict but `undecided`."""
    question, earlier, wording = entry.question, entry.decision, plain_text(change.wording)
    if change.verdict == "reworded" and not wording:
        raise IvqaError("The question has no words. Write some, or reject it.")
    if change.verdict == "undecided" or question is None:
        return None
    own = (earlier and earlier.own_words) or ("reworded" if wording else None)
    fields: dict[str, Any] = {
        "verdict": "rejected" if change.verdict == "rejected" else own or "accepted",
        "was": own if change.verdict == "rejected" else None,
        "question": wording or (earlier.question if earlier and own else question.question),
        "annotator": annotator,
    }
    if earlier and entry.is_written:
        return earlier.model_copy(update=fields | {"basis": reviewed.labels_basis(scene)})
    return QuestionDecision(
        **fields,
        **question.model_dump(include={"task", "form", "answer"}),
        subject=question.tags.get("subject", ""),
        image_id=earlier.image_id if earlier else reviewed.drawn_for(scene),
        person=earlier.person if earlier else question.person,
        person_box=next((person.box for person in scene.people if person.id == question.person), None),
        basis=reviewed.answer_basis(question, scene),
    )


def _read(
    folder: PhotoFolder, name: str, coverage: frozenset[Covered] | None = None
) -> tuple[PhotoFile, Scene, list[Entry]]:
    """The photo's split may not be known yet. Its questions are then worded as they would be for a test."""
    file = folder.open(name)
    scene = first_scene(folder, file)
    scene.split = scene.split or "test"
    scene.coverage = coverage_of(scene, coverage or folder.coverage(*folder.summary(name).labels))
    drop_contradicted_texts(scene)
    return file, scene, reviewed.review_entries(scene, _tasks(), _rules())


def _rules() -> dict[str, Any]:
    return {name: task.rules for name, task in _tasks().items()}


def _version(scene: Scene, entries: list[Entry]) -> str:
    shown = [[part and part.model_dump() for part in (one.question, one.decision)] for one in entries]
    return digest(reviewed.labels_basis(scene), shown)
