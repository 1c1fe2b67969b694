"""results.json: a run's scores, made from its saved replies alone, and the words in which they are shown."""

from collections.abc import Container, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.records import read_record
from ivqa.evaluation.run_folder import DataIdentity, RunFolder, RunRecord
from ivqa.evaluation.tables import Table, tables_html
from ivqa.models.settings import ModelIdentity
from ivqa.questions.question import SOURCE_TAG
from ivqa.scoring.diagnoses import Diagnosis, diagnose, site_confusion
from ivqa.scoring.intervals import Interval
from ivqa.scoring.summary import (
    SMALL_GROUP,
    OverallScore,
    Score,
    Subgroups,
    TaskScore,
    disability_gaps,
    subgroup_scores,
    summarise_tasks,
)
from ivqa.scoring.verdicts import SCORER_VERSION, Verdict

if TYPE_CHECKING:
    import pandas

FAULTS = ("unparsed", "truncated", "refused", "failed", "not_attempted")
SMALL_MARK, NOT_ATTEMPTED = "~", "n/a"
SMALL_NOTE = f"{SMALL_MARK} rests on fewer than {SMALL_GROUP} independent images"
ORIGIN_MARKS = {"derived": "†", "template": "‡"}
_ORIGIN_NOTES = {"†": "† some answers follow from a rule", "‡": "‡ some answers follow from a template"}


class Timing(BaseModel, allow_inf_nan=False):
    """Of the last command that asked anything, which asked `questions`. `load_s` includes the engine's self-check."""

    load_s: float = 0
    answer_s: float = 0
    questions: int = 0


class Grade(BaseModel, allow_inf_nan=False):
    """The mean of a judge model's grades, from 1 to 5. The `ungraded` replies are not in it, or in `n`.

    Where the judge kept to its schema, `score` is the task's score by its reading, and `flags` counts replies. The
    agreements are the shares of replies to which the built-in reader gives about the same score, and the same flags.
    """

    value: float
    ci: Interval
    n: int
    ungraded: int
    score: Score | None = None
    flags: dict[str, int] = {}
    score_agreement: float | None = None
    flag_agreement: float | None = None


class JudgeGrades(BaseModel):
    model: ModelIdentity
    tasks: dict[str, Grade]

    def table(self) -> Table:
        header = ["task", "grade, 1 to 5", "judge's score", "scores agree", "flags agree", "flags", "n", "ungraded"]
        rows = []
        for name, one in self.tasks.items():
            shares = ("" if share is None else f"{share:.0%}" for share in (one.score_agreement, one.flag_agreement))
            flags = ", ".join(f"{flag} {count}" for flag, count in one.flags.items() if count)
            scores = [figure_text(one.value, one.ci), figure_text(one.score.value, one.score.ci) if one.score else ""]
            rows.append([name, *scores, *shares, flags, str(one.n), str(one.ungraded)])
        return Table(header, rows, [f"Graded by a model, {self.model.model}, and not by people."])


class Results(BaseModel):
    """`gaps` is Common minus Disability. `confusion` counts limb types by the truth, then by the reply.

    `training_images` counts the images that the model was trained on, if that is known. They are left out of the
    scores and of `images`, except in the train split.
    """

    format_version: int = 1
    scorer_version: int = SCORER_VERSION
    model: ModelIdentity
    data: DataIdentity
    controls: list[str]
    images: int
    training_images: int | None = None
    overall: OverallScore
    tasks: dict[str, TaskScore]
    timing: Timing
    judge: JudgeGrades | None = None
    diagnoses: dict[str, Diagnosis]
    gaps: dict[str, Score]
    subgroups: Subgroups
    confusion: dict[str, dict[str, int]]
    _verdicts: Sequence[Verdict] = ()

    @property
    def failed(self) -> int:
        return sum(task.failed for task in self.tasks.values())

    @property
    def heading(self) -> str:
        return ", ".join([f"{self.model.title} on {self.images} images of {self.data}", *self.controls])

    @property
    def training_notes(self) -> list[str]:
        return training_notes(self.training_images or 0, self.data.split)

    def table(self) -> Table:
        """The tasks' scores. Counts that are 0 in every task get no column."""
        counts = ["n", *(name for name in FAULTS if any(getattr(one, name) for one in self.tasks.values()))]
        rows = []
        for name, task in self.tasks.items():
            scores = [f"{task.value:.2f}", interval_text(task), f"{task.chance:.2f}", f"{task.prior:.2f}"]
            scores[:2] = [NOT_ATTEMPTED, ""] if task.not_attempted == task.n else scores[:2]
            rows.append([marked_task(name, task.origins), *scores, *(str(getattr(task, count)) for count in counts)])
        overall, prior = self.overall, "" if self.overall.prior is None else f"{self.overall.prior:.2f}"
        totals = (str(sum(getattr(task, count) for task in self.tasks.values())) for count in counts)
        rows.append(["overall", f"{overall.value:.2f}", interval_text(overall), "", prior, *totals])
        notes = [*self.training_notes, *footnotes(rows)]
        if by_point := sum(task.by_point for task in self.tasks.values()):
            notes.append(f"In {by_point} questions a box is right if it holds a keypoint, whatever its IoU")
        return Table(["task", "score", "95% interval", "chance", "prior", *counts], rows, notes)

    def source_table(self) -> Table:
        """Each source of a mix apart, or else the photos and the rendered images. It has no rows for one source."""
        return subgroup_table(self, SOURCE_TAG)

    def tables(self) -> list[Table]:
        tables = [
            self.table(),
            box_table(self.tasks),
            self.source_table(),
            difficulty_table(self),
            *([self.judge.table()] if self.judge else []),
        ]
        return [table for table in tables if table.rows]

    def to_pandas(self, rows: Literal["tasks", "questions"] = "tasks") -> "pandas.DataFrame":
        """A row for each task and one for overall, or a row for each question with its reply and its tags."""
        import pandas

        if rows == "tasks":
            scores: dict[str, Score] = {**self.tasks, "overall": self.overall}
            return pandas.DataFrame([{"task": name, **columns(one)} for name, one in scores.items()]).set_index("task")
        if rows != "questions":
            raise unknown_name("kind of rows", rows, ["tasks", "questions"])
        if not self._verdicts:
            raise IvqaError("These results were read from a file, and hold no replies. Take them from ivqa.score_run.")
        return pandas.DataFrame(map(_question_row, self._verdicts)).set_index("id")

    def __str__(self) -> str:
        return "\n".join([f"{self.heading}\n", *(table.markdown() for table in self.tables())])

    def _repr_html_(self) -> str:
        return tables_html(self.heading, self.tables())


def training_notes(count: int, split: str, model: str = "the model") -> list[str]:
    if not count:
        return []
    if split == "train":
        return [f"No test score: {model} was trained on {count} of these images"]
    return [f"Left out: {count} {'image' if count == 1 else 'images'} that {model} was trained on"]


def difficulty_table(results: Results) -> Table:
    """The ordinary and the hard images apart, where a data set tags them."""
    return subgroup_table(results, "difficulty")


def subgroup_table(results: Results, tag: str) -> Table:
    levels = results.subgroups.get(tag, {})
    names = sorted(levels, key=lambda name: name != "ordinary")
    rows = []
    for task in results.tasks if levels else ():
        scores = [levels[name].get(task) for name in names]
        rows.append([task, *(f"{figure_text(one.value, one.ci)} of {one.n}" if one else "" for one in scores)])
    return Table(["task", *names], rows)


def box_table(tasks: Mapping[str, TaskScore]) -> Table:
    """Two measures that still rank models whose boxes all miss box F1's IoU of 0.5."""
    rows = [
        [name, figure_text(task.pointing, task.pointing_ci), figure_text(task.mean_iou, task.mean_iou_ci)]
        for name, task in tasks.items()
        if task.pointing is not None
    ]
    return Table(["task", "pointing", "mean IoU"], rows)


def columns(score: Score) -> dict[str, Any]:
    """A score's figures, with a column for each end of an interval."""
    flat = score.model_dump(exclude={"origins", "box_faults", "other", "by_point"}, exclude_none=True) | getattr(
        score, "other", {}
    )
    row: dict[str, Any] = {}
    for name, value in flat.items():
        row |= {f"{name}_low": value[0], f"{name}_high": value[1]} if isinstance(value, tuple) else {name: value}
    return row


def _question_row(verdict: Verdict) -> dict[str, Any]:
    question, answer = verdict.case.question, verdict.answer
    row = question.model_dump(include={"id", "task", "kind", "question", "options", "answer"})
    row |= {"image_id": verdict.case.image_id, "reply": answer.reply, "reading": verdict.reading}
    row |= {"outcome": verdict.outcome, "truncated": verdict.is_truncated}
    # A right "none" has no box to earn.
    row |= {"score": verdict.earned / verdict.possible if verdict.possible else 1.0}
    row |= {"earned": verdict.earned, "possible": verdict.possible}
    return row | {f"tag_{name}": value for name, value in question.tags.items()}


def saved_results(folder: RunFolder) -> Results | None:
    return read_record(Results, folder.results_file) if folder.results_file.is_file() else None


def summarise(verdicts: Sequence[Verdict], record: RunRecord, timing: Timing) -> Results:
    tasks = record.by_task(verdicts)
    overall, scores = summarise_tasks(tasks, record.constant_replies, record.circular)
    results = Results(
        model=record.model,
        data=record.data,
        controls=record.controls,
        images=len({verdict.case.image_id for verdict in verdicts}),
        training_images=None if record.training_images is None else len(record.training_images),
        overall=overall,
        tasks=scores,
        timing=timing,
        diagnoses=diagnose(verdicts),
        gaps=disability_gaps(tasks),
        subgroups=subgroup_scores(tasks),
        confusion=site_confusion(verdicts),
    )
    results._verdicts = verdicts
    return results


def figure_text(value: float | None, interval: Interval | None) -> str:
    return "" if value is None else f"{value:.2f}" + (f" [{interval[0]:.2f}, {interval[1]:.2f}]" if interval else "")


def interval_text(score: Score, signed: bool = False) -> str:
    low, high = (f"{edge:{'+' * signed}.2f}" for edge in score.ci)
    return f"[{low}, {high}]" + SMALL_MARK * score.small


def score_text(score: Score, signed: bool = False) -> str:
    if isinstance(score, TaskScore) and score.not_attempted == score.n:
        return NOT_ATTEMPTED
    return f"{score.value:{'+' * signed}.2f} {interval_text(score, signed)}"


def marked_task(name: str, origins: Container[str]) -> str:
    return name + "".join(mark for origin, mark in ORIGIN_MARKS.items() if origin in origins)


def footnotes(rows: list[list[str]]) -> list[str]:
    notes = _ORIGIN_NOTES | {SMALL_MARK: SMALL_NOTE}
    return [note for mark, note in notes.items() if any(mark in cell for row in rows for cell in row)]
