"""Ranking runs. Only those that were asked the same questions in the same way are ranked together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import user_path, write_file
from ivqa.core.pages import markdown_text, relative_url, render_page
from ivqa.core.seeds import digest
from ivqa.evaluation.breakdown import FIGURE_SUFFIXES, Breakdown, break_down, save_figure
from ivqa.evaluation.compare import (
    OVERALL,
    Run,
    differing_settings,
    notes_on_training,
    question_key,
    run_names,
    setting_notes,
)
from ivqa.evaluation.judge import saved_grades
from ivqa.evaluation.results import FAULTS, box_table, columns, figure_text, footnotes, marked_task, score_text
from ivqa.evaluation.run_folder import RunFolder, RunRecord
from ivqa.evaluation.tables import TABLE_SUFFIXES, Table, check_table_path, latex_text, tables_html
from ivqa.models.protocol import Usage
from ivqa.scenes.spreadsheet import write_rows
from ivqa.scoring.intervals import Estimate, score_of
from ivqa.scoring.summary import OverallScore, TaskScore, overall_estimate, summarise_tasks
from ivqa.scoring.verdicts import SCORER_VERSION, Verdict

if TYPE_CHECKING:
    import pandas

SUFFIXES = (".html", *TABLE_SUFFIXES, *FIGURE_SUFFIXES)
# These say which model ran, so they differ as a matter of course.
_OF_THE_MODEL = {"model", "revision", "adapter", "family", "endpoint", "saved results' scorer_version"}

_Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Price = tuple[_Amount, _Amount]  # of a million tokens, in and out


@dataclass
class RankedRun:
    """`ranks` has the run's rank overall and in each task."""

    name: str
    model: str
    overall: OverallScore
    tasks: dict[str, TaskScore]
    ranks: dict[str, int]
    tokens: Usage | None
    cost: float | None
    report: Path

    @property
    def scores(self) -> dict[str, OverallScore | TaskScore]:
        return {OVERALL: self.overall, **self.tasks}

    def count(self, fault: str) -> int:
        return sum(getattr(task, fault) for task in self.tasks.values())


@dataclass
class Ranking:
    """Runs that can be ranked together, best first. `settings` has those that differ among them."""

    title: str
    rows: list[RankedRun]
    settings: dict[str, dict[str, Any]]
    breakdown: Breakdown
    training_notes: Sequence[str] = ()

    def score_table(self, intervals: Literal["beside", "below", "none"] = "beside") -> Table:
        """Each run's scores, and last the priors. Intervals beside them make the widest table."""
        first = self.rows[0]
        lines = [(self.rank_text(row), row.name, [score_text(one) for one in row.scores.values()]) for row in self.rows]
        lines.append(("", "prior (no image)", [figure_text(one.prior, one.prior_ci) for one in first.scores.values()]))
        rows = []
        for rank, name, cells in lines:
            values, _, ranges = zip(*(cell.partition(" ") for cell in cells), strict=True)
            rows.append([rank, name, *(cells if intervals == "beside" else values)])
            rows += [["", "", *ranges]] if intervals == "below" else []
        tasks = [marked_task(name, task.origins) for name, task in first.tasks.items()]
        return Table(["rank", "run", OVERALL, *tasks], rows, text_columns=2)

    def reply_table(self) -> Table:
        """Faults that no run has, and tokens and costs that none reports, get no column."""
        cells = {"run": [row.name for row in self.rows], OVERALL: [score_text(row.overall) for row in self.rows]}
        for fault in FAULTS:
            if fault == "unparsed" or any(row.count(fault) for row in self.rows):
                cells[fault] = [f"{row.count(fault):,}" for row in self.rows]
        cells["tokens in"] = [f"{row.tokens.input:,}" if row.tokens else "" for row in self.rows]
        cells["tokens out"] = [f"{row.tokens.output:,}" if row.tokens else "" for row in self.rows]
        cells["cost"] = ["" if row.cost is None else f"{row.cost:,.{2 if row.cost >= 1 else 4}f}" for row in self.rows]
        shown = {title: column for title, column in cells.items() if any(column)}
        return Table(list(shown), [list(row) for row in zip(*shown.values(), strict=True)])

    def box_table(self) -> Table:
        rows = [[row.name, *line] for row in self.rows for line in box_table(row.tasks).rows]
        return Table(["run", *box_table({}).header], sorted(rows, key=lambda row: row[1]), text_columns=2)

    def tables(self, intervals: Literal["beside", "below", "none"] = "beside") -> list[Table]:
        tables = [table for table in (self.score_table(intervals), self.reply_table(), self.box_table()) if table.rows]
        tables[-1].notes = self.notes()
        return [*tables, *self.breakdown.tables().values()]

    def rank_text(self, row: RankedRun) -> str:
        return str(row.ranks[OVERALL]) + "=" * (sum(one.ranks[OVERALL] == row.ranks[OVERALL] for one in self.rows) > 1)

    def is_decided(self, task: str) -> bool:
        return any(row.ranks[task] > 1 for row in self.rows)

    def notes(self) -> list[str]:
        first = self.rows[0]
        marked = [marked_task("", task.origins) + score_text(task) for task in first.tasks.values()]
        return [
            f"Intervals are of 95%, by image. Scorer version {SCORER_VERSION}.",
            "= marks a tie: the runs' paired difference is not clear.",
            *(f"{row.name} is incomplete: its failed questions score 0" for row in self.rows if row.count("failed")),
            *self.training_notes,
            *footnotes([marked]),
            *setting_notes(self.settings),
        ]


@dataclass
class Leaderboard:
    """The group with most runs comes first. The others are set apart."""

    groups: list[Ranking]

    def save(self, path: Path | str) -> None:
        """As a page, Markdown, LaTeX, or CSV with a column for each number, by the file's suffix.

        PDF, SVG and PNG give a figure of the first group.
        """
        check_table_path(path := user_path(path), SUFFIXES)
        if path.suffix.lower() == ".csv":
            records = self._records()
            header = list(dict.fromkeys(name for record in records for name in record))
            write_rows(path, header, [[record.get(name) for name in header] for record in records])
        elif path.suffix.lower() in FIGURE_SUFFIXES:
            first = self.groups[0]
            save_figure(path, first.title, {row.name: row.scores for row in first.rows}, first.breakdown)
        elif path.suffix.lower() == ".html":
            write_file(path, self.html(path.parent))
        else:
            write_file(path, self.markdown() if path.suffix.lower() == ".md" else self.latex())

    def html(self, folder: Path | None = None) -> str:
        """In a page that is saved in `folder`, each row links to its run's report by a relative path."""
        reports = {row.name: row.report for group in self.groups for row in group.rows if row.report.is_file()}
        links = {name: relative_url(report, folder) for name, report in reports.items()} if folder else {}
        return render_page(
            "ivqa.evaluation", "leaderboard.html", title="ivqa leaderboard", groups=self.groups, links=links
        )

    def markdown(self) -> str:
        return "\n".join(
            "\n".join([f"## {markdown_text(group.title)}\n", *(table.markdown() for table in group.tables())])
            for group in self.groups
        )

    def latex(self) -> str:
        return "\n".join(
            "\n".join([f"{latex_text(group.title)}\n", *(table.latex() for table in group.tables("below"))])
            for group in self.groups
        )

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each run, with the columns of the CSV file."""
        import pandas

        return pandas.DataFrame(self._records()).set_index("run")

    def _repr_html_(self) -> str:
        return "".join(tables_html(group.title, group.tables()) for group in self.groups)

    def _records(self) -> list[dict[str, Any]]:
        return [
            _record(row) | {"group": group.title} | group.breakdown.columns(row.name)
            for group in self.groups
            for row in group.rows
        ]


def _record(row: RankedRun) -> dict[str, Any]:
    record: dict[str, Any] = {"rank": row.ranks[OVERALL], "run": row.name, "model": row.model}
    for task, score in row.scores.items():
        figures = {name: value for name, value in columns(score).items() if name not in ("value", "metric", "small")}
        record |= {task: score.value, f"{task}_rank": row.ranks[task]}
        record |= {f"{task}_{name}": value for name, value in figures.items()}
    record |= {fault: row.count(fault) for fault in FAULTS}
    tokens = {"tokens_in": row.tokens.input, "tokens_out": row.tokens.output} if row.tokens else {}
    return record | {"tokens_in": None, "tokens_out": None} | tokens | {"cost": row.cost}


def leaderboard(
    runs: Sequence[Run] | Mapping[str, Run], *, prices: Mapping[str, Price] | None = None, by: Sequence[str] = ()
) -> Leaderboard:
    """Score finished runs again with today's scorer, and rank them. A mapping gives them names.

    `prices` has, by name, what a million tokens cost in and out. Runs on other questions, or with other controls or
    prompts, are set apart in groups of their own. `by` names the tags whose subgroups are shown.
    """
    paths = list(runs.values() if isinstance(runs, Mapping) else runs)
    if not paths or len({user_path(path).resolve() for path in paths}) < len(paths):
        raise IvqaError("Give at least one run, and each run once.")
    names = list(runs) if isinstance(runs, Mapping) else run_names(paths)
    folders = {name: RunFolder(path) for name, path in zip(names, paths, strict=True)}
    checked = {name: _checked_price(name, price, names) for name, price in (prices or {}).items()}

    alike: dict[str, dict[str, list[Verdict]]] = defaultdict(dict)
    conditions = {}
    for name, folder in folders.items():
        verdicts = folder.verdicts()
        conditions[name] = _conditions(folder.record(), verdicts)
        alike[digest(conditions[name])][name] = verdicts
    groups = [_group(members, folders, checked, by) for members in sorted(alike.values(), key=len, reverse=True)]
    first = conditions[groups[0].rows[0].name]
    for group in groups[1:]:
        other = [what for what, value in conditions[group.rows[0].name].items() if value != first[what]]
        group.title = f"Set apart, for other {' and '.join(other)}: {group.title}"
    return Leaderboard(groups)


def _checked_price(name: str, price: object, names: Sequence[str]) -> Price:
    if name not in names:
        raise IvqaError(f"A price is given as NAME=IN,OUT. {unknown_name('run', name, names)}")
    try:
        return TypeAdapter(Price).validate_python(price)
    except ValidationError:
        raise IvqaError(f"The price of {name} is not two numbers. Give that of a million tokens in and out.") from None


def _conditions(record: RunRecord, verdicts: Sequence[Verdict]) -> dict[str, object]:
    return {
        "data": record.data.fingerprint,
        "questions": digest(sorted((question_key(verdict), verdict.case.metric) for verdict in verdicts)),
        "controls": record.controls,
        "prompts": record.prompt_version,
    }


def _group(
    verdicts: Mapping[str, list[Verdict]],
    folders: Mapping[str, RunFolder],
    prices: Mapping[str, Price],
    by: Sequence[str],
) -> Ranking:
    records = {name: folders[name].record() for name in verdicts}
    # One prior for the group: an early run may not have saved the replies that were fitted on the training split.
    fitted = next((record.constant_replies for record in records.values() if record.constant_replies), None)
    record = next(iter(records.values()))
    tasks = {name: record.by_task(own) for name, own in verdicts.items()}
    estimates = {
        name: {task: score_of(group) for task, group in own.items()} | {OVERALL: overall_estimate(own)}
        for name, own in tasks.items()
    }
    ranks = {
        task: _ranks({name: own[task] for name, own in estimates.items()}) for task in next(iter(estimates.values()))
    }
    rows = []
    for name in verdicts:
        overall, scores = summarise_tasks(tasks[name], fitted, record.circular)
        tokens, price = folders[name].tokens(), prices.get(name)
        cost = (tokens.input * price[0] + tokens.output * price[1]) / 1e6 if tokens and price else None
        if price and not tokens:
            notice(f"Warning: {name} has a price, but its replies report no tokens. Its cost is left out.")
        rows.append(
            RankedRun(
                name,
                records[name].model.title,
                overall,
                scores,
                {task: own[name] for task, own in ranks.items()},
                tokens,
                cost,
                folders[name].report_file,
            )
        )
    rows.sort(key=lambda row: -row.overall.value)

    images = len({verdict.case.image_id for verdict in verdicts[rows[0].name]})
    title = ", ".join([f"{rows[0].overall.n} questions on {images} images of {record.data}", *record.controls])
    settings = differing_settings({row.name: folders[row.name] for row in rows})
    settings = {name: values for name, values in settings.items() if name not in _OF_THE_MODEL}
    judges = {row.name: saved_grades(folders[row.name], verdicts[row.name]) for row in rows}
    breakdown = break_down({row.name: [verdicts[row.name]] for row in rows}, judges, by)
    return Ranking(title, rows, settings, breakdown, notes_on_training(records))


def _ranks(scores: Mapping[str, Estimate]) -> dict[str, int]:
    """1 plus the runs that are clearly better, question by question; but never ahead of a run with a higher score."""
    beaten_by = {
        name: sum((other - own).difference_interval()[0] > 0 for other in scores.values())
        for name, own in scores.items()
    }
    return {
        name: 1 + max(beaten_by[other] for other in scores if scores[other].value >= own.value)
        for name, own in scores.items()
    }
