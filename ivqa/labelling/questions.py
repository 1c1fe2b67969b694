"""Reviewing a photo's generated questions: listing them, and saving the annotator's decisions."""

from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from ivqa.core.errors import IvqaError
from ivqa.core.seeds import digest
from ivqa.data import reviewed
from ivqa.labelling.folder import Conflict, PhotoFile, PhotoFolder
from ivqa.labelling.labels import first_scene
from ivqa.labelling.shapes import read_shapes
from ivqa.questions.question import Kind, Question
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.notes import QuestionDecision
from ivqa.scenes.scene import Scene
from ivqa.scenes.source import coverage_of
from ivqa.scenes.spreadsheet import plain_text

_tasks = cache(load_tasks)


class Written(BaseModel):
    """`answer` is as in a question file: options' letters, a count, boxes in pixels, or text."""

    task: str
    kind: Kind
    question: str
    options: list[str] = []
    answer: str


class Change(BaseModel):
    """A verdict on the questions at these `places` in the list that had this `version`, or a `written` question."""

    version: str
    places: list[int] = []
    verdict: Literal["accepted", "rejected", "reworded", "undecided"] = "undecided"
    wording: str = ""
    written: Written | None = None


class _Entry(BaseModel):
    """A question and its decision. `question` is None for a stale decision whose question is no longer generated."""

    question: Question | None
    decision: QuestionDecision | None = None
    is_stale: bool = False


def open_questions(folder: PhotoFolder, name: str) -> dict[str, Any]:
    file, scene, entries = _read(folder, name)
    return {
        "name": name,
        "size": file.size,
        "state": file.notes.state,
        "shapes": read_shapes(file, file.shapes),
        "entries": entries,
        "version": _version(scene, entries),
        "tasks": list(_tasks()),
    }


def change_questions(folder: PhotoFolder, name: str, change: Change, annotator: str) -> dict[str, Any]:
    with folder.lock:
        file, scene, entries = _read(folder, name)
        if change.version != _version(scene, entries):
            raise Conflict(f"The labels or questions of {name} were changed in another tab or program.")
        decisions = [entry.decision for entry in entries]
        for place in {*change.places} & {*range(len(entries))}:
            decisions[place] = _decision(entries[place], change, scene, annotator)
        if change.written:
            fields = change.written.model_dump() | {"basis": reviewed.labels_basis(scene), "annotator": annotator}
            decisions.append(written := QuestionDecision.model_validate(fields | {"verdict": "written"}))
            reviewed.written_question(written, scene, _rules())
        file.notes.questions = list(filter(None, decisions))
        file.write()
        return open_questions(folder, name)


def _decision(entry: _Entry, change: Change, scene: Scene, annotator: str) -> QuestionDecision | None:
    question, earlier, wording = entry.question, entry.decision, plain_text(change.wording)
    if change.verdict == "reworded" and not wording:
        raise IvqaError("The question has no words. Write some, or reject it.")
    if earlier and earlier.verdict == "written":
        again = {"basis": reviewed.labels_basis(scene), "question": wording or earlier.question}
        return earlier.model_copy(update=again) if change.verdict in ("accepted", "reworded") else None
    if change.verdict == "undecided" or question is None:
        return None
    if change.verdict == "accepted" and earlier and earlier.verdict == "reworded" and not entry.is_stale:
        return earlier
    return QuestionDecision(
        verdict=change.verdict,
        **question.model_dump(include={"task", "form", "person", "answer"}),
        subject=question.tags.get("subject", ""),
        image_id=earlier.image_id if earlier and not entry.is_stale else scene.image_id,
        question=wording or question.question,
        basis=reviewed.answer_basis(question, scene),
        annotator=annotator,
    )


def _read(folder: PhotoFolder, name: str) -> tuple[PhotoFile, Scene, list[_Entry]]:
    """The generated questions in their order, each with its decision, and then the other decisions."""
    file = folder.open(name)
    scene = first_scene(folder, file)
    scene.coverage = coverage_of(scene, folder.coverage(*folder.summary(name).labels))
    generated = reviewed.questions_to_review(scene, _tasks())
    entries: dict[object, _Entry] = {reviewed.key_of(one): _Entry(question=one) for one in generated}
    decided = reviewed.decided_questions(scene, _tasks(), _rules())
    for number, (decision, question) in enumerate(zip(scene.question_decisions, decided, strict=True)):
        key = number if decision.verdict == "written" else reviewed.key_of(decision)
        drawn_now = entries[key].question if key in entries else None
        entries[key] = _Entry(question=question or drawn_now, decision=decision, is_stale=question is None)
    return file, scene, list(entries.values())


def _rules() -> dict[str, Any]:
    return {name: task.rules for name, task in _tasks().items()}


def _version(scene: Scene, entries: list[_Entry]) -> str:
    return digest(reviewed.labels_basis(scene), [entry.model_dump() for entry in entries])
