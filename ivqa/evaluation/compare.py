"""Comparing runs question by question, so that a difference has an interval of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import stdev
from typing import TYPE_CHECKING, Any

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path
from ivqa.core.seeds import digest
from ivqa.evaluation.breakdown import FIGURE_SUFFIXES, Breakdown, break_down, save_figure
from ivqa.evaluation.judge import saved_grades
from ivqa.evaluation.results import columns, footnotes, marked_task, saved_results, score_text, training_notes
from ivqa.evaluation.run_folder import RunFolder, RunRecord
from ivqa.evaluation.side_by_side import write_side_by_side
from ivqa.evaluation.tables import TABLE_SUFFIXES, Table, check_table_path, save_tables, tables_html
from ivqa.scoring.intervals import Estimate, mean_interval, mean_of, score_of
from ivqa.scoring.summary import Score, by_task, overall_estimate, overall_tasks
from ivqa.scoring.verdicts import Verdict

if TYPE_CHECKING:
    import pandas

OVERALL = "overall"
SUFFIXES = (*TABLE_SUFFIXES, *FIGURE_SUFFIXES, ".html")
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
    breakdown: Breakdown
    training_notes: Sequence[str]
    folders: dict[str, RunFolder] = field(repr=False, compare=False)
    verdicts: dict[str, dict[str, Verdict]] = field(repr=False, compare=False)

    def tables(self) -> list[Table]:
        """The tasks, then subgroups, diagnoses and any judge's grades."""
        return [self.table(), *self.breakdown.tables().values()]

    def save(self, path: Path | str) -> None:
        """The tables as Markdown, CSV or LaTeX, a figure as PDF, SVG or PNG, or two runs' differing replies as HTML."""
        check_table_path(path := user_path(path), SUFFIXES)
        if path.suffix.lower() in FIGURE_SUFFIXES:
            scores = {name: arm.scores for name, arm in self.arms.items()}
            save_figure(path, f"{self.questions} questions of {'; '.join(self.data)}", scores, self.breakdown)
        elif path.suffix.lower() == ".html":
            write_side_by_side(path, self.folders, self.verdicts)
        else:
            save_tables(path, self.tables())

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
        return tables_html("", self.tables())


def setting_notes(settings: Mapping[str, Mapping[str, Any]]) -> list[str]:
    return [
        f"{setting} differs: " + "; ".join(f"{value} in {run}" for run, value in values.items())
        for setting, values in settings.items()
    ]


def _cell(arm: Arm, task: str) -> str:
    return score_text(arm.scores[task]) + (f" sd {arm.spread[task]:.2f}" if arm.spread else "")


def _difference(score: Score) -> str:
    return score_text(score, signed=True) + "*" * (score.ci[0] > 0 or score.ci[1] < 0)


def compare(
    runs: Sequence[Run] | Mapping[str, Sequence[Run]], *, intersect: bool = False, by: Sequence[str] = ()
) -> Comparison:
    """Score the runs' saved replies again, and take each one's paired difference from the first.

    A mapping names arms, each the mean of its runs. Runs on different questions are refused, unless `intersect` says
    to compare the questions that all have. Images that one run left out as training images are left out of all.
    `by` names the tags whose subgroups are shown.
    """
    arms = runs if isinstance(runs, Mapping) else {name: [run] for name, run in zip(run_names(runs), runs, strict=True)}
    paths = [str(run) for members in arms.values() for run in members]
    if not paths or not all(arms.values()) or len({user_path(path).resolve() for path in paths}) < len(paths):
        raise IvqaError("Give each run once, and at least one for each name.")
    names = dict(zip(paths, run_names(paths), strict=True))
    folders = {name: RunFolder(path) for path, name in names.items()}
    records = {name: folder.record() for name, folder in folders.items()}
    trained_on = set().union(*(record.left_out for record in records.values()))
    keyed = {
        name: {question_key(one): one for one in folder.verdicts() if one.case.image_id not in trained_on}
        for name, folder in folders.items()
    }
    common = set.intersection(*map(set, keyed.values()))
    left_out = len(set.union(*map(set, keyed.values()))) - len(common)
    if not common or (left_out and not intersect):
        sizes = ", ".join(f"{path} has {len(keyed[name])}" for path, name in names.items())
        remedy = f"Give --intersect to compare the {len(common)} that all have." if common else "They share none."
        raise IvqaError(f"The runs answered different questions ({sizes}). {remedy}")

    keyed = {name: {key: one for key, one in own.items() if key in common} for name, own in keyed.items()}
    shared = {name: list(own.values()) for name, own in keyed.items()}
    tasks = {name: by_task(verdicts) for name, verdicts in shared.items()}
    first = tasks[names[paths[0]]]
    order = [task for task in records[names[paths[0]]].tasks if task in first]
    estimates = {
        name: {task: score_of(verdicts[task]) for task in order} | {OVERALL: overall_estimate(verdicts)}
        for name, verdicts in tasks.items()
    }
    sizes_of = {task: len(first[task]) for task in order} | {OVERALL: len(common)}
    members = {arm: [names[str(run)] for run in own] for arm, own in arms.items()}
    scores = {arm: [estimates[name] for name in own] for arm, own in members.items()}
    baseline = next(iter(scores.values()))
    judges = {name: saved_grades(folder, shared[name]) for name, folder in folders.items()}
    return Comparison(
        arms={arm: _arm(own, baseline, sizes_of, overall_tasks(first)) for arm, own in scores.items()},
        origins={task: {one.case.question.origin for one in first[task]} for task in order},
        data=sorted({str(record.data) for record in records.values()}),
        questions=len(common),
        left_out=left_out,
        settings=differing_settings(folders),
        breakdown=break_down({arm: [shared[name] for name in own] for arm, own in members.items()}, judges, by),
        training_notes=notes_on_training(records),
        folders=folders,
        verdicts=keyed,
    )


def notes_on_training(records: Mapping[str, RunRecord]) -> list[str]:
    counts = ((len(one.training_images or ()), one.data.split, f"the model of {name}") for name, one in records.items())
    return [note for count in counts for note in training_notes(*count)]


def run_names(runs: Sequence[Run]) -> list[str]:
    """The folders' own names, if these tell them apart."""
    names = [user_path(run).resolve().name for run in runs]
    return names if len(set(names)) == len(names) else [str(run) for run in runs]


def question_key(verdict: Verdict) -> str:
    """The same question, whatever the order of its options or the words of a templated reference."""
    one = verdict.case.question
    truth = one.facts if one.origin == "template" and one.facts else one.answer
    return digest(one.id, one.question, sorted(one.options), truth, verdict.case.size)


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
