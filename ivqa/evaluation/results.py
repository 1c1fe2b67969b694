"""results.json: a run's scores, made from its saved replies alone."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from ivqa.core.errors import IvqaError
from ivqa.core.records import read_record
from ivqa.evaluation.run_folder import DataIdentity, RunFolder, RunRecord
from ivqa.models.settings import ModelIdentity
from ivqa.scoring.circular import judge_rotations, rotations
from ivqa.scoring.diagnoses import Diagnosis, diagnose, site_confusion
from ivqa.scoring.intervals import Interval
from ivqa.scoring.subgroups import Subgroups, disability_gaps, subgroup_scores
from ivqa.scoring.summary import Score, TaskScore, by_task, overall_estimate, task_score
from ivqa.scoring.verdicts import SCORER_VERSION, Answer, Case, Verdict, judge


class Timing(BaseModel, allow_inf_nan=False):
    """Of the last command that asked anything, which asked `questions`. `load_s` includes the engine's self-check."""

    load_s: float = 0
    answer_s: float = 0
    questions: int = 0


class Grade(BaseModel, allow_inf_nan=False):
    """The mean of a judge model's grades, from 1 to 5. The `ungraded` replies are not in it, or in `n`."""

    value: float
    ci: Interval
    n: int
    ungraded: int


class Judged(BaseModel):
    model: ModelIdentity
    tasks: dict[str, Grade]


class Results(BaseModel):
    """`gaps` is Common minus Disability. `confusion` counts limb types by the truth, then by the reply."""

    format_version: int = 1
    scorer_version: int = SCORER_VERSION
    model: ModelIdentity
    data: DataIdentity
    controls: list[str]
    images: int
    overall: Score
    tasks: dict[str, TaskScore]
    timing: Timing
    judge: Judged | None = None
    diagnoses: dict[str, Diagnosis]
    gaps: dict[str, Score]
    subgroups: Subgroups
    confusion: dict[str, dict[str, int]]

    @property
    def failed(self) -> int:
        return sum(task.failed for task in self.tasks.values())


def saved_results(folder: RunFolder) -> Results | None:
    return read_record(Results, folder.results_file) if folder.results_file.is_file() else None


def saved_verdicts(folder: RunFolder) -> list[Verdict]:
    record, cases, answers = folder.record(), folder.cases(), folder.answers.read()
    asked = [one for case in cases for one in (rotations(case.question) if record.circular else [case.question])]
    if missing := sum(question.id not in answers for question in asked):
        raise IvqaError(f"{folder.path}: {missing} questions have no reply yet. Run the same `ivqa eval` to finish it.")
    return judge_cases(cases, answers, record)


def judge_cases(cases: Sequence[Case], answers: Mapping[str, Answer], record: RunRecord) -> list[Verdict]:
    if record.circular:
        return [judge_rotations(case, answers, record.boxes) for case in cases]
    return [judge(case, answers[case.question.id], record.boxes) for case in cases]


def summarise(verdicts: Sequence[Verdict], record: RunRecord, timing: Timing) -> Results:
    unordered = by_task(verdicts)
    tasks = {name: unordered[name] for name in record.tasks if name in unordered}
    return Results(
        model=record.model,
        data=record.data,
        controls=[name for name in ("blind", "circular", "likelihood") if getattr(record, name)],
        images=len({verdict.case.image_id for verdict in verdicts}),
        overall=Score.of(overall_estimate(tasks), len(verdicts)),
        tasks={name: task_score(group, record.circular) for name, group in tasks.items()},
        timing=timing,
        diagnoses=diagnose(verdicts),
        gaps=disability_gaps(tasks),
        subgroups=subgroup_scores(tasks),
        confusion=site_confusion(verdicts),
    )
