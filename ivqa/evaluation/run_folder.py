"""A run's folder: what was asked, of which model, and every reply. It needs nothing else to be scored again."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from ivqa.core.distributed import is_main_process, rank, world_size
from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json_lines, staged, user_path, write_json
from ivqa.core.records import parse_record, read_record, resumable_run
from ivqa.data.loading import BUILT_IN, data_of_record
from ivqa.data.split import Split, image_kind
from ivqa.models.protocol import Usage
from ivqa.models.settings import CODE_REVISION, ModelIdentity
from ivqa.questions.question import Question, TaskRules
from ivqa.render.assets import VERSIONS
from ivqa.render.series import benchmark_title
from ivqa.scoring.baselines import ConstantReplies
from ivqa.scoring.boxes import Size
from ivqa.scoring.prompts import PROMPT_VERSION
from ivqa.scoring.summary import by_task
from ivqa.scoring.verdicts import Answer, Case, Verdict, rotations, score_cases


class DataIdentity(BaseModel):
    source: str
    split: str
    fingerprint: str
    is_rendered: bool
    has_rendered: bool = False

    @classmethod
    def of(cls, split: Split) -> "DataIdentity":
        rendered = {"is_rendered": split.is_rendered, "has_rendered": split.has_rendered()}
        return cls(source=split.source, split=split.name, fingerprint=split.fingerprint, **rendered)

    @property
    def kind(self) -> str:
        return image_kind(self.is_rendered, self.has_rendered)

    def __str__(self) -> str:
        return f"{self.source}, {self.split} split {self.fingerprint}" + f" ({self.kind}images)" * bool(self.kind)


class RunRecord(BaseModel):
    """run.json: all that can move a score. `engine` is None for a server, a function or someone else's replies.

    `engine_used` is `plain` where the model could not run on the shared engine that was asked for.
    `constant_replies` were fitted on the training split, and give the prior.
    `training_images` are the ids of the images that the model was trained on, or None if it records none. They are
    not asked about, except in a split that is called train.
    """

    format_version: int = 1
    model: ModelIdentity
    engine: str | None = None
    engine_used: str | None = None
    data: DataIdentity
    tasks: dict[str, TaskRules]
    boxes: str
    blind: bool = False
    circular: bool = False
    likelihood: bool = False
    prompt_version: int = PROMPT_VERSION
    libraries: dict[str, str] = {}
    constant_replies: ConstantReplies | None = None
    training_images: list[str] | None = None

    @property
    def left_out(self) -> set[str]:
        return set() if self.data.split == "train" else set(self.training_images or ())

    @property
    def controls(self) -> list[str]:
        return [name for name in ("blind", "circular", "likelihood") if getattr(self, name)]

    def by_task(self, verdicts: Iterable[Verdict]) -> dict[str, list[Verdict]]:
        """In the data set's order of tasks."""
        unordered = by_task(verdicts)
        return {name: unordered[name] for name in self.tasks if name in unordered}

    def settings(self) -> dict[str, Any]:
        """What two runs must share for one to go on with the other's replies. A data set may have been moved."""
        flat = self.model.model_dump(exclude={"boxes"})
        flat |= {"split": self.data.split, "data": self.data.fingerprint, "tasks": list(self.tasks)}
        for name, rules in self.tasks.items():
            flat |= {f"{name} {key}": value for key, value in rules.model_dump().items()}
        return flat | self.model_dump(include={"engine", "boxes", "blind", "circular", "likelihood", "prompt_version"})


class _QuestionLine(BaseModel):
    image_id: str
    size: Size
    cluster: str
    question: Question


class RunFolder:
    def __init__(self, path: Path | str) -> None:
        self.path = user_path(path)
        self.record_file, self.questions_file = self.path / "run.json", self.path / "questions.jsonl"
        self.results_file, self.report_file = self.path / "results.json", self.path / "report.html"
        self.answers = AnswerLog(self.path / "answers.jsonl")
        self.grades = AnswerLog(self.path / "judge.jsonl")
        self.thumbnails = self.path / "thumbnails"

    def record(self) -> RunRecord:
        if not self.record_file.is_file():
            raise IvqaError(f"{self.path}: has no run.json, so it is no run. Give the --out folder of `ivqa eval`.")
        return read_record(RunRecord, self.record_file)

    def data_to_use(self, data: Path | str | None) -> Path | str | None:
        """Where no data set or version is named, a run that is resumed takes the one in its record."""
        if data not in (None, BUILT_IN) or not self.record_file.is_file():
            return data
        source = self.record().data.source
        return data_of_record(source) or data or (None if source == benchmark_title(VERSIONS[-1]) else source)

    @contextmanager
    def resuming(self, record: RunRecord) -> Iterator[None]:
        """Hold the folder for the run of `record`. A run that stops before its first reply leaves nothing."""

        def settings(run: RunRecord) -> dict[str, Any]:
            is_free = record.model.revision == CODE_REVISION  # the user's own code, for which they state no revision
            return {name: value for name, value in run.settings().items() if not (is_free and name == "revision")}

        with resumable_run(self.record_file, record, settings):
            try:
                yield
            except BaseException:
                if is_main_process() and not self.answers.done():
                    self.questions_file.unlink(missing_ok=True)
                    self.answers.path.unlink(missing_ok=True)
                raise

    def begin(self, record: RunRecord, cases: Iterable[Case]) -> None:
        """Results are withdrawn until every question has its reply, so that a broken run never looks whole."""
        write_json(self.record_file, record.model_dump())
        self.results_file.unlink(missing_ok=True)
        self.report_file.unlink(missing_ok=True)
        lines = (_QuestionLine(**vars(case)).model_dump(exclude_defaults=True) for case in cases)
        _write_lines(self.questions_file, lines)
        self.answers.compact()

    def cases(self) -> list[Case]:
        rules, path, cases = self.record().tasks, self.questions_file, []
        for number, value in read_json_lines(path):
            one = parse_record(_QuestionLine, value, f"{path}:{number}")
            if one.question.task not in rules:
                raise IvqaError(f"{path}:{number}: its task is not in run.json. Run the same `ivqa eval` again.")
            cases.append(Case(metric=rules[one.question.task].metric, **vars(one)))
        return cases

    def verdicts(self) -> list[Verdict]:
        """Each question's saved reply, scored by today's scorer."""
        record, cases = self.record(), self.cases()
        return score_cases(cases, self._answers_to(cases), record.boxes, record.circular)

    def tokens(self) -> Usage | None:
        """Of the replies that are scored. None if they report none."""
        used = [Usage.of(answer.served) for answer in self._answers_to(self.cases()).values()]
        total = Usage(sum(one.input for one in used), sum(one.output for one in used))
        return total if total.input or total.output else None

    def _answers_to(self, cases: Iterable[Case]) -> dict[str, Answer]:
        answers, is_circular = self.answers.read(), self.record().circular
        asked = [one.id for case in cases for one in (rotations(case.question) if is_circular else [case.question])]
        if missing := sum(name not in answers for name in asked):
            raise IvqaError(f"{self.path}: {missing} questions have no reply yet. Run the same `ivqa eval` to finish.")
        return {name: answers[name] for name in asked}


class AnswerLog:
    """Replies, a line each as they arrive. Each process appends to a file of its own, and `compact` joins them."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, Answer]:
        answers: dict[str, Answer] = {}
        for path in [self.path, *self._parts()] if self.path.exists() else self._parts():
            for answer in _read_log(path):
                if answer.id not in answers or answers[answer.id].status == "failed":
                    answers[answer.id] = answer
        return answers

    def done(self) -> set[str]:
        """The ids that need not be asked again."""
        return {name for name, answer in self.read().items() if answer.status != "failed"}

    def compact(self) -> None:
        """Leave one file, with each id once and no broken line."""
        self.replace(self.read().values())

    def replace(self, answers: Iterable[Answer]) -> None:
        _write_lines(self.path, map(_answer_line, answers))
        for part in self._parts():
            part.unlink()

    @contextmanager
    def appending(self) -> Iterator[Callable[[Answer], object]]:
        path = self.path.with_suffix(f".part-{rank()}.jsonl") if world_size() > 1 else self.path
        with path.open("a", encoding="ascii", buffering=1) as file:
            yield lambda answer: file.write(json.dumps(_answer_line(answer)) + "\n")

    def _parts(self) -> list[Path]:
        return sorted(self.path.parent.glob(f"{self.path.stem}.part-*.jsonl"))


def _answer_line(answer: Answer) -> dict[str, Any]:
    return answer.model_dump(exclude=None if answer.served else {"served"})


def _read_log(path: Path) -> Iterator[Answer]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                yield Answer.model_validate(json.loads(line))
            except (ValueError, ValidationError):
                # A last line with no end was cut off by a kill or a full disk, and is asked again.
                if line.endswith(b"\n") and line.strip():
                    raise IvqaError(
                        f"{path}:{number}: is not a saved reply. Remove the line to ask it again."
                    ) from None


def _write_lines(path: Path, values: Iterable[object]) -> None:
    with staged(path) as draft, draft.open("w", encoding="ascii") as file:
        file.writelines(json.dumps(value) + "\n" for value in values)
