"""Runs side by side, by task, subgroup, diagnosis and judge: the tables and the figure of a paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ivqa.core.errors import unknown_name
from ivqa.core.files import staged
from ivqa.evaluation.results import JudgeGrades, footnotes, score_text
from ivqa.evaluation.tables import Table
from ivqa.scoring.diagnoses import PROBES, diagnosis_estimates
from ivqa.scoring.intervals import Estimate, mean_of, score_of
from ivqa.scoring.summary import Score, by_task, can_be_scored, subgroup_verdicts
from ivqa.scoring.verdicts import Verdict

FIGURE_SUFFIXES = (".pdf", ".svg", ".png")
USUAL_TAGS = ("subgroup", "difficulty", "source")
MARKERS = "osD^vPX"  # so that the runs differ in print too

Rows = dict[tuple[str, ...], dict[str, Score]]  # by the row's labels, then by run
Measure = Callable[[Sequence[Verdict]], Mapping[tuple[str, ...], tuple[Estimate, int]]]


@dataclass
class Breakdown:
    """A run has no entry for a diagnosis that none of its replies could show."""

    names: list[str] = field(default_factory=list)
    subgroups: Rows = field(default_factory=dict)
    diagnoses: Rows = field(default_factory=dict)
    judges: dict[str, JudgeGrades] = field(default_factory=dict)

    def tables(self) -> dict[str, Table]:
        """By title. Those with no rows are left out."""
        judged = [[name, *row] for name, grades in self.judges.items() for row in grades.table().rows]
        tables = {
            "Subgroups": self._table(["tag", "value", "task"], self.subgroups),
            "Diagnoses": self._table(["diagnosis"], self.diagnoses),
        }
        if judged:
            notes = {note: None for grades in self.judges.values() for note in grades.table().notes}
            header = next(iter(self.judges.values())).table().header
            tables["Judge"] = Table(["run", *header], judged, list(notes), text_columns=2)
        tables["Diagnoses"].notes[:0] = [
            "Each is a share of the replies that could show it; lower is better unless marked ↑"
        ]
        return {title: table for title, table in tables.items() if table.rows}

    def columns(self, name: str) -> dict[str, Any]:
        """One run's figures, for a sheet."""
        rows = {"_".join(labels).removesuffix(" ↑"): row for labels, row in (self.subgroups | self.diagnoses).items()}
        found: dict[str, Any] = {title: row[name].value for title, row in rows.items() if name in row}
        for task, grade in self.judges[name].tasks.items() if name in self.judges else ():
            found |= {f"{task}_judge_grade": grade.value, f"{task}_judge_score": grade.score and grade.score.value}
            found[f"{task}_judge_agreement"] = grade.score_agreement
        return found

    def _table(self, titles: list[str], scores: Rows) -> Table:
        rows = [
            [*labels, *(score_text(row[name]) if name in row else "" for name in self.names)]
            for labels, row in scores.items()
        ]
        return Table([*titles, *self.names], rows, footnotes([row[len(titles) :] for row in rows]), len(titles))


def break_down(
    arms: Mapping[str, Sequence[Sequence[Verdict]]], judges: Mapping[str, JudgeGrades | None], tags: Sequence[str] = ()
) -> Breakdown:
    """Each arm is the mean of its runs, which all have the same questions."""
    known = list(subgroup_verdicts(by_task(next(iter(arms.values()))[0])))
    for tag in tags:
        if tag not in known:
            raise unknown_name("tag", tag, known)

    def subgroups(verdicts: Sequence[Verdict]) -> dict[tuple[str, ...], tuple[Estimate, int]]:
        groups = subgroup_verdicts(by_task(verdicts))
        return {
            (tag, value, task): (score_of(group), len(group))
            for tag in tags or [tag for tag in USUAL_TAGS if len(groups.get(tag, ())) > 1]
            for value, tasks in groups[tag].items()
            for task, group in tasks.items()
            if can_be_scored(group)
        }

    def diagnoses(verdicts: Sequence[Verdict]) -> dict[tuple[str, ...], tuple[Estimate, int]]:
        return {(name + " ↑" * (PROBES[name].alarm == 1),): one for name, one in diagnosis_estimates(verdicts).items()}

    graded = {name: grades for name, grades in judges.items() if grades}
    return Breakdown(list(arms), _rows(arms, subgroups), _rows(arms, diagnoses), graded)


def _rows(arms: Mapping[str, Sequence[Sequence[Verdict]]], measure: Measure) -> Rows:
    rows: Rows = {}
    for name, runs in arms.items():
        measured = [measure(run) for run in runs]
        for labels in dict.fromkeys(labels for run in measured for labels in run):
            estimates, sizes = zip(*(run[labels] for run in measured if labels in run), strict=True)
            rows.setdefault(labels, {})[name] = Score.of(mean_of(estimates), max(sizes))
    return rows


def save_figure(path: Path, title: str, scores: Mapping[str, Mapping[str, Score]], breakdown: Breakdown) -> None:
    """A panel each for the tasks' `scores` (by run, then task), the subgroups and the diagnoses."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    tasks: Rows = {(task,): {name: own[task] for name, own in scores.items()} for task in next(iter(scores.values()))}
    panels = {"Score": tasks, "Score by subgroup": breakdown.subgroups, "Rate of each diagnosis": breakdown.diagnoses}
    panels = {label: rows for label, rows in panels.items() if rows}
    height = 1.5 + max(map(len, panels.values())) * (0.14 + 0.05 * len(scores))
    # Names are users' text and never mathematics. Journals ask for TrueType fonts.
    with rc_context({"text.parse_math": False, "font.size": 8, "pdf.fonttype": 42, "svg.fonttype": "none"}):
        figure = Figure(figsize=(4.2 * len(panels), height), layout="constrained")
        for axes, (label, rows) in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True):
            _draw_panel(axes, list(scores), rows)
            axes.set_xlabel(f"{label}, with 95% interval")
        handles: Any = figure.axes[0].containers
        figure.suptitle(title, wrap=True)
        figure.legend(
            handles,
            list(scores),
            loc="outside lower center",
            ncols=min(len(scores), 4),
            frameon=False,
        )
        with staged(path) as draft:
            figure.savefig(draft, format=path.suffix[1:].lower(), dpi=200)


def _draw_panel(axes: Any, names: Sequence[str], rows: Rows) -> None:
    for number, name in enumerate(names):
        offset = 0.7 * ((number + 0.5) / len(names) - 0.5)
        points = {at + offset: row[name] for at, row in enumerate(rows.values()) if name in row}
        errors = [
            [max(sign * (one.ci[edge] - one.value), 0) for one in points.values()] for edge, sign in ((0, -1), (1, 1))
        ]
        style = {"fmt": MARKERS[number % len(MARKERS)], "color": f"C{number}", "markersize": 3.5, "elinewidth": 1}
        axes.errorbar([one.value for one in points.values()], list(points), xerr=errors, clip_on=False, **style)
    for at in range(0, len(rows), 2):
        axes.axhspan(at - 0.5, at + 0.5, color="0.95", linewidth=0, zorder=0)
    axes.set_yticks(range(len(rows)), [": ".join(labels[-2:]).replace("_", " ") for labels in rows])
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
    axes.spines[["top", "right"]].set_visible(False)
