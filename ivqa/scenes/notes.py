"""What `ivqa label` keeps in an annotation file beside the shapes, under one key that X-AnyLabeling leaves alone."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from ivqa.core.records import parse_record

NOTES_KEY = "ivqa"

State = Literal["new", "started", "done", "flagged", "dropped"]
ShapeRecord = dict[str, Any]  # one entry of a file's `shapes`


class Pass(BaseModel, extra="allow"):
    """One round of labelling. `unanswered` has, by person, the limbs of which nobody has said anything."""

    state: State = "new"
    note: str = ""
    annotators: list[str] = []
    unanswered: dict[str, list[str]] = {}


class SecondPass(Pass):
    """`people` has each person's cells of the label sheet. Once the second is kept, `replaced` has the first.

    `settled_labels` is a hash of the labels that the decision left, so that reopening it undoes no later work.
    """

    shapes: list[ShapeRecord] = []
    people: dict[str, dict[str, str]] = {}
    decision: str | None = None
    replaced: list[ShapeRecord] = []
    replaced_people: dict[str, dict[str, str]] = {}
    replaced_unanswered: dict[str, list[str]] = {}
    settled_labels: str = ""


class Draft(BaseModel, extra="allow"):
    """A model's proposal. It is open until someone accepts or dismisses it, and is never read as labels."""

    model: str
    shapes: list[ShapeRecord] = []
    is_open: bool = True


class QuestionDecision(BaseModel, extra="allow"):
    """What someone decided about one question. `basis` is a hash of the labels behind its answer at that time.

    A generated question is known by `task`, `form`, `person` and `subject`, and was drawn for the path `image_id`.
    `person_box` finds the person under another id. `was` is the verdict before a rejection, which keeps its words.
    """

    verdict: Literal["accepted", "rejected", "reworded", "written"]
    task: str
    form: str = ""
    person: str | None = None
    subject: str = ""
    image_id: str = ""
    kind: str = ""
    question: str
    options: list[str] = []
    answer: str
    basis: str = ""
    annotator: str = ""
    person_box: tuple[float, float, float, float] | None = None
    was: Literal["reworded", "written"] | None = None

    @property
    def own_words(self) -> Literal["reworded", "written"] | None:
        return self.verdict if self.verdict == "reworded" or self.verdict == "written" else self.was


class Notes(Pass):
    """Its own state is that of the first pass, whose shapes are the file's."""

    format_version: int = 1
    draft: Draft | None = None
    second: SecondPass | None = None
    questions: list[QuestionDecision] = []

    def as_record(self) -> dict[str, Any]:
        return {"format_version": self.format_version, "state": self.state} | self.model_dump(exclude_defaults=True)


def read_notes(content: dict[str, Any], path: Path) -> Notes:
    """Labels that only other tools have touched are taken to be finished."""
    notes = parse_record(Notes, content.get(NOTES_KEY, {"state": "done"}), f"{path}: {NOTES_KEY}")
    if notes.state == "new" and content.get("shapes"):
        notes.state = "done"
    return notes
