"""A person answers a data set's questions. Their replies make an ordinary run, which is the human baseline."""

import threading
from pathlib import Path
from typing import Any

from pydantic import BaseModel, NonNegativeInt

from ivqa.core.errors import IvqaError
from ivqa.data.loading import open_split
from ivqa.evaluation.evaluate import fit_prior, select_questions
from ivqa.evaluation.report import save_thumbnails, write_results
from ivqa.evaluation.results import Timing, saved_results, summarise
from ivqa.evaluation.run_folder import DataIdentity, RunFolder, RunRecord
from ivqa.labelling.photos import PICTURE_PX, as_jpeg
from ivqa.models.settings import ModelIdentity
from ivqa.scenes.scene import Box
from ivqa.scoring.boxes import DEFAULT_CONVENTION, convention_named
from ivqa.scoring.verdicts import Answer, Case


class Given(BaseModel):
    """The answer is in the field for the question's kind. A skipped question scores 0, as it would for a model."""

    options: list[NonNegativeInt] = []
    boxes: list[Box] = []
    text: str = ""
    is_passed: bool = False


class Quiz:
    """The questions of the first `limit` images, as in `ivqa eval --limit`. The page gets no answer or file name."""

    def __init__(self, data: Path | str | None, split: str, limit: int, out: Path, annotator: str) -> None:
        self.split, self.run, self._lock = open_split(data, split, limit), RunFolder(out), threading.Lock()
        rules, self.cases = select_questions(self.split, None)
        self.record = RunRecord(
            model=ModelIdentity(model=f"human: {annotator}"),
            data=DataIdentity.of(self.split),
            tasks=rules,
            boxes=DEFAULT_CONVENTION,
            constant_replies=fit_prior(data, self.split),
        )
        self._places = {one.scene.image_id: place for place, one in enumerate(self.split.examples(images=False))}
        with self.run.resuming(self.record):  # refuses a folder that holds anything else
            if self.run.answers.done():
                self._store()

    def state(self, number: int | None = None) -> dict[str, Any]:
        """Question `number`, or else the first unanswered one. Once all are answered, the scores."""
        with self._lock:
            waiting = self._waiting()
            progress = {"data": str(self.record.data), "run": str(self.run.path), "total": len(self.cases)}
            progress["answered"] = len(self.cases) - len(waiting)
            if results := not waiting and saved_results(self.run):
                return progress | {"scores": {name: one.model_dump() for name, one in results.tasks.items()}}
            number = number if number in range(len(self.cases)) else min(waiting, default=0)
            case = self.cases[number or 0]
            shown = case.question.model_dump(include={"kind", "question", "options"})
            return progress | shown | {"number": number, "image": self._places[case.image_id], "size": case.size}

    def picture(self, place: int) -> bytes:
        if place not in range(len(self.split)):
            raise IvqaError(f"There is no image {place}.")
        with self._lock:
            return as_jpeg(self.split.example(place).scene.image, PICTURE_PX)

    def answer(self, number: int, given: Given) -> None:
        with self._lock, self.run.resuming(self.record):
            if number not in range(len(self.cases)) or not self._waiting():
                raise IvqaError("That question is not open. Answers cannot change once the scores have been shown.")
            question = (case := self.cases[number]).question
            reply = "" if given.is_passed else _reply(case, given)
            self._store(Answer(id=question.id, task=question.task, reply=reply))

    def _waiting(self) -> list[int]:
        done = self.run.answers.done()
        return [number for number, case in enumerate(self.cases) if case.question.id not in done]

    def _store(self, *answers: Answer) -> None:
        self.run.begin(self.record, self.cases)
        self.run.answers.replace((self.run.answers.read() | {one.id: one for one in answers}).values())
        if not self._waiting():
            verdicts = self.run.verdicts()
            save_thumbnails(self.run, self.split, self.cases)
            write_results(self.run, summarise(verdicts, self.record, Timing()), verdicts)


def _reply(case: Case, given: Given) -> str:
    """The answer as reply text, in the reference format, which `read_reply` always parses."""
    if case.question.kind == "boxes":
        return convention_named(DEFAULT_CONVENTION).write(given.boxes, case.size)
    chosen = [option for index, option in enumerate(case.question.options) if index in given.options]
    return "; ".join(chosen) or given.text
