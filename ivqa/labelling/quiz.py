"""A person answers a data set's questions. Their replies make an ordinary run, which is the human baseline."""

import threading
from pathlib import Path
from typing import Any

from pydantic import BaseModel, NonNegativeInt

from ivqa.core.errors import IvqaError
from ivqa.data.loading import is_built_in, open_split
from ivqa.evaluation.evaluate import fit_prior, select_questions
from ivqa.evaluation.report import save_thumbnails, write_results
from ivqa.evaluation.results import Results, Timing, saved_results, summarise
from ivqa.evaluation.run_folder import DataIdentity, RunFolder, RunRecord
from ivqa.labelling.folder import Conflict
from ivqa.labelling.photos import PICTURE_PX, as_jpeg
from ivqa.labelling.settings import QUIZ_IMAGES
from ivqa.models.settings import ModelIdentity
from ivqa.scenes.scene import Box
from ivqa.scoring.boxes import DEFAULT_CONVENTION, convention_named
from ivqa.scoring.replies import read_reply
from ivqa.scoring.verdicts import Answer, Case


class Given(BaseModel):
    """The answer is in the field for the question's kind. A skipped question scores 0, as it would for a model."""

    options: list[NonNegativeInt] = []
    boxes: list[Box] = []
    text: str = ""
    is_passed: bool = False


class Quiz:
    """The questions of the first `limit` images, as in `ivqa eval --limit`. The page gets no answer or file name."""

    def __init__(self, data: Path | str | None, split: str, limit: int | None, out: Path, annotator: str) -> None:
        self.run, self._lock = RunFolder(out), threading.Lock()
        data = self.run.data_to_use(data)
        begun = self.run.cases() if self.run.record_file.is_file() and self.run.questions_file.is_file() else []
        images = {case.image_id for case in begun}
        if limit and limit < len(images):
            raise IvqaError(f"{out}: holds a run of {len(images)} images. Leave --limit out, or choose another --out.")
        is_resumed = bool(begun and not limit)
        # A stored image may have no question, so the run's images do not tell how far into a data set it reaches.
        own_limit = len(images) if is_built_in(data) else None
        self.split = open_split(data, split, own_limit if is_resumed else limit or QUIZ_IMAGES)
        rules, cases = select_questions(self.split, None)
        self.cases = [case for case in cases if not is_resumed or case.image_id in images]
        self._is_as_begun = [case.question.id for case in self.cases] == [case.question.id for case in begun]
        self.record = RunRecord(
            model=ModelIdentity(model=f"human: {annotator}"),
            data=DataIdentity.of(self.split),
            tasks=rules,
            boxes=DEFAULT_CONVENTION,
            constant_replies=fit_prior(data, self.split),
        )
        self._places = {one.scene.image_id: place for place, one in enumerate(self.split.examples(images=False))}
        with self.run.resuming(self.record):  # refuses a folder that holds anything else
            pass

    def state(self, number: int | None = None) -> dict[str, Any]:
        """Question `number` with the answer `given` so far, or else the first unanswered one.

        Once all are answered, the scores, or the `error` that scoring met. Asking again tries again.
        """
        with self._lock:
            waiting = self._waiting()
            progress = {"data": str(self.record.data), "run": str(self.run.path), "total": len(self.cases)}
            progress["answered"] = len(self.cases) - len(waiting)
            if number not in range(len(self.cases)) or self._results():
                number = min(waiting, default=None)
            if number is None:
                try:
                    results = self._results() or self._score()
                except (IvqaError, OSError) as error:
                    return progress | {"error": str(error)}
                return progress | {"scores": {name: one.model_dump() for name, one in results.tasks.items()}}
            case = self.cases[number]
            shown = case.question.model_dump(include={"kind", "question", "options"})
            answer = self.run.answers.read().get(case.question.id)
            shown["given"] = answer and _given(case, answer.reply)
            return progress | shown | {"number": number, "image": self._places[case.image_id], "size": case.size}

    def picture(self, place: int) -> bytes:
        if place not in range(len(self.split)):
            raise IvqaError(f"There is no image {place}.")
        with self._lock:
            return as_jpeg(self.split.example(place).scene.image, PICTURE_PX)

    def answer(self, number: int, given: Given, is_first: bool = False) -> None:
        """`is_first` says that the page showed the question as unanswered."""
        with self._lock, self.run.resuming(self.record):
            if number not in range(len(self.cases)) or self._results():
                raise IvqaError("That question is not open. Answers cannot change once the scores have been shown.")
            if is_first and number not in self._waiting():
                raise Conflict("This question has been answered in another tab. You now see that answer.")
            question = (case := self.cases[number]).question
            answer = Answer(id=question.id, task=question.task, reply="" if given.is_passed else _reply(case, given))
            self._begin()
            self.run.answers.replace((self.run.answers.read() | {answer.id: answer}).values())

    def _waiting(self) -> list[int]:
        done = self.run.answers.done()
        return [number for number, case in enumerate(self.cases) if case.question.id not in done]

    def _begin(self) -> None:
        """This withdraws the results, so it waits for an answer or for scoring: opening a run changes nothing."""
        self.run.begin(self.record, self.cases)
        self._is_as_begun = True

    def _results(self) -> Results | None:
        return saved_results(self.run) if self._is_as_begun else None

    def _score(self) -> Results:
        with self.run.resuming(self.record):
            self._begin()
            verdicts = self.run.verdicts()
            results = summarise(verdicts, self.record, Timing())
            save_thumbnails(self.run, self.split, self.cases)
            write_results(self.run, results, verdicts)
        return results


def _given(case: Case, reply: str) -> Given:
    question = case.question
    if not reply or question.kind in ("count", "text"):
        return Given(text=reply, is_passed=not reply)
    read: Any = read_reply(question.kind, reply, question.options, DEFAULT_CONVENTION, case.size)
    if question.kind == "boxes":
        return Given(boxes=read or [])
    return Given(options=[read] if isinstance(read, int) else read or [])


def _reply(case: Case, given: Given) -> str:
    """The answer as reply text, in the reference format, which `read_reply` always parses."""
    if case.question.kind == "boxes":
        return convention_named(DEFAULT_CONVENTION).write(given.boxes, case.size)
    chosen = [option for index, option in enumerate(case.question.options) if index in given.options]
    return "; ".join(chosen) or given.text
