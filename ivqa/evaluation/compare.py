"""Comparing runs question by question, so that a difference has an interval of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import stdev
from typing import TYPE_CHECKING, Any

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path
from ivqa.core.seeds import digest
from ivqa.evaluation.results import columns, footnotes, marked_task, saved_results, score_text, training_notes
from ivqa.evaluation.run_folder import RunFolder, RunRecord
from ivqa.evaluation.tables import Table
from ivqa.scoring.intervals import Estimate, mean_interval, mean_of, score_of
from ivqa.scoring.summary import Score, by_task, can_be_scored, overall_estimate
from ivqa.scoring.verdicts import Verdict

if TYPE_CHECKING:
    import pandas

OVERALL = "overall"
DIFFERENCE = ("difference", "difference_low", "difference_high")

Run = Path | str


@dataclass
class Arm:
    """One run, or the mean of several seeds' runs. `spread` is the standard deviation over those runs."""

    scores: dict[str, Score]
    differences: dict[str, Score]  # from the first arm
    spread: dict[str, float]
    runs: int


@dataclass
class Comparison:
    """`settings` has each setting that differs, with its value in each run. `left_out` counts unshared questions."""

    arms: dict[str, Arm]
    origins: dict[str, set[str]]
    data: list[str]
    questions: int
    left_out: int
    settings: dict[str, dict[str, Any]]
    training_notes: Sequence[str] = ()

    def table(self) -> Table:
        first, *others = self.arms
        header = ["task", *self.arms, *(f"{name} - {first}" for name in others)]
        rows = [
            [
                marked_task(task, self.origins.get(task, set())),
                *(_cell(arm, task) for arm in self.arms.values()),
                *(_difference(self.arms[name].differences[task]) for name in others),
            ]
            for task in self.arms[first].scores
        ]
        notes = [f"{self.questions} questions of {'; '.join(self.data)}. Brackets are 95% intervals, by image."]
        notes += ["* the interval leaves out 0"] * any(cell.endswith("*") for row in rows for cell in row)
        notes += [
            f"{name} is the mean of {arm.runs} runs; sd is over them" for name, arm in self.arms.items() if arm.spread
        ]
        notes += [f"{self.left_out} questions that not all runs share are left out"] * bool(self.left_out)
        notes += self.training_notes
        notes += setting_notes(self.settings)
        return Table(header, rows, [*notes, *footnotes(rows)])

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each arm and task, with its score and its difference from the first arm's."""
        import pandas

        rows = [
            {"arm": name, "task": task, **columns(score), "sd": arm.spread.get(task)}
            | dict(zip(DIFFERENCE, (arm.differences[task].value, *arm.differences[task].ci), strict=True))
            for name, arm in self.arms.items()
            for task, score in arm.scores.items()
        ]
        return pandas.DataFrame(rows).set_index(["arm", "task"])

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def setting_notes(settings: Mapping[str, Mapping[str, Any]]) -> list[str]:
    return [
        f"{setting} differs: " + "; ".join(f"{value} in {run}" for run, value in values.items())
        for setting, values in settings.items()
    ]


def _cell(arm: Arm, task: str) -> str:
    return score_text(arm.scores[task]) + (f" sd {arm.spread[task]:.2f}" if arm.spread else "")


def _difference(score: Score) -> str:
    return score_text(score, signed=True) + "*" * (score.ci[0] > 0 or score.ci[1] < 0)


def compare(runs: Sequence[Run] | Mapping[str, Sequence[Run]], *, intersect: bool = False) -> Comparison:
    """Score the runs' saved replies again, and take each one's paired difference from the first.

    A mapping names arms, each the mean of its runs. Runs on different questions are refused, unless `intersect` says
    to compare the questions that all have. Images that one run left out as training images are left out of all.
    """
    arms = runs if isinstance(runs, Mapping) else {name: [run] for name, run in zip(run_names(runs), runs, strict=True)}
    paths = [str(run) for members in arms.values() for run in members]
    if not paths or not all(arms.values()) or len({user_path(path).resolve() for path in paths}) < len(paths):
        raise IvqaError("Give each run once, and at least one for each name.")
    folders = {path: RunFolder(path) for path in paths}
    records = {name: folder.record() for name, folder in zip(run_names(paths), folders.values(), strict=True)}
    trained_on = set().union(*(record.left_out for record in records.values()))
    keyed = {
        path: {question_key(one): one for one in folder.verdicts() if one.case.image_id not in trained_on}
        for path, folder in folders.items()
    }
    common = set.intersection(*map(set, keyed.values()))
    left_out = len(set.union(*map(set, keyed.values()))) - len(common)
    if not common or (left_out and not intersect):
        sizes = ", ".join(f"{path} has {len(verdicts)}" for path, verdicts in keyed.items())
        remedy = f"Give --intersect to compare the {len(common)} that all have." if common else "They share none."
        raise IvqaError(f"The runs answered different questions ({sizes}). {remedy}")

    tasks = {path: by_task(one for key, one in verdicts.items() if key in common) for path, verdicts in keyed.items()}
    order = [task for task in folders[paths[0]].record().tasks if task in tasks[paths[0]]]
    estimates = {
        path: {task: score_of(verdicts[task]) for task in order} | {OVERALL: overall_estimate(verdicts)}
        for path, verdicts in tasks.items()
    }
    sizes_of = {task: len(tasks[paths[0]][task]) for task in order} | {OVERALL: len(common)}
    scored = [task for task in order if can_be_scored(tasks[paths[0]][task])]
    members = {name: [estimates[str(run)] for run in arm] for name, arm in arms.items()}
    baseline = next(iter(members.values()))
    return Comparison(
        arms={name: _arm(own, baseline, sizes_of, scored) for name, own in members.items()},
        origins={task: {one.case.question.origin for one in tasks[paths[0]][task]} for task in order},
        data=sorted({str(folder.record().data) for folder in folders.values()}),
        questions=len(common),
        left_out=left_out,
        settings=differing_settings(dict(zip(run_names(paths), folders.values(), strict=True))),
        training_notes=notes_on_training(records),
    )


def notes_on_training(records: Mapping[str, RunRecord]) -> list[str]:
    counts = ((len(one.training_images or ()), one.data.split, f"the model of {name}") for name, one in records.items())
    return [note for count in counts for note in training_notes(*count)]


def run_names(runs: Sequence[Run]) -> list[str]:
    """The folders' own names, if these tell them apart."""
    names = [user_path(run).resolve().name for run in runs]
    return names if len(set(names)) == len(names) else [str(run) for run in runs]


def question_key(verdict: Verdict) -> str:
    """The same question, whatever the order of its options."""
    one = verdict.case.question
    return digest(one.id, one.question, sorted(one.options), one.answer, verdict.case.size)


def _arm(
    own: list[dict[str, Estimate]], baseline: list[dict[str, Estimate]], sizes: dict[str, int], scored: list[str]
) -> Arm:
    """`scored` are the tasks of the overall score."""
    means, firsts = ({task: mean_of([run[task] for run in runs]) for task in sizes} for runs in (own, baseline))
    scores = {task: Score.of(means[task], n) for task, n in sizes.items()}
    if scored:
        scores[OVERALL].ci = mean_interval([means[task] for task in scored])
    return Arm(
        scores=scores,
        differences={task: Score.of(means[task] - firsts[task], n, is_difference=True) for task, n in sizes.items()},
        spread={task: stdev(run[task].value for run in own) for task in sizes} if len(own) > 1 else {},
        runs=len(own),
    )


def differing_settings(folders: Mapping[str, RunFolder]) -> dict[str, dict[str, Any]]:
    settings = {}
    for name, folder in folders.items():
        record, results = folder.record(), saved_results(folder)
        scorer = {"saved results' scorer_version": results.scorer_version} if results else {}
        settings[name] = record.settings() | record.libraries | scorer
    keys = dict.fromkeys(key for own in settings.values() for key in own)
    by_key = {key: {name: own[key] for name, own in settings.items() if key in own} for key in keys}
    return {key: values for key, values in by_key.items() if len({digest(value) for value in values.values()}) > 1}
