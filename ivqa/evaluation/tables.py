"""Tables of results, in words that the terminal, the report and a paper share."""

from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import write_file
from ivqa.core.pages import markdown_table, markdown_text
from ivqa.evaluation.results import Results
from ivqa.scenes.spreadsheet import write_rows
from ivqa.scoring.subgroups import MEAN, SIDES
from ivqa.scoring.summary import SMALL_GROUP, Score

TABLE_SUFFIXES = (".md", ".csv", ".tex")
SMALL_MARK = "~"
SMALL_NOTE = f"{SMALL_MARK} rests on fewer than {SMALL_GROUP} independent images"
ORIGIN_MARKS = {"derived": "†", "template": "‡"}
_ORIGIN_NOTES = {"†": "† some answers follow from a rule", "‡": "‡ some answers follow from a template"}
_LATEX = {"\\": r"\textbackslash{}", "~": r"$\sim$", "^": r"\^{}", "†": r"$^\dagger$", "‡": r"$^\ddagger$"}
_LATEX |= {"<": "$<$", ">": "$>$", "|": "$|$", "[": "{[}", "]": "{]}", "*": "{*}"} | {
    one: f"\\{one}" for one in "&%$#_{}"
}


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    text_columns: int = 1

    def markdown(self) -> str:
        notes = "".join(f"- {markdown_text(note)}\n" for note in self.notes)
        return f"{markdown_table(self.header, self.rows, self.text_columns)}\n\n{notes}"

    def latex(self) -> str:
        """For the booktabs package."""
        header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in (self.header, *self.rows))
        columns = "l" * self.text_columns + "r" * (len(self.header) - self.text_columns)
        table = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        notes = [rf"\par{{\footnotesize {_latex(note)}}}" for note in self.notes]
        return "\n".join([*table, r"\end{tabular}", *notes]) + "\n"

    def save(self, path: Path | str) -> None:
        check_table_path(path := Path(path))
        if path.suffix.lower() == ".csv":
            write_rows(path, self.header, [*self.rows, *([note] for note in self.notes)])
        else:
            write_file(path, self.markdown() if path.suffix.lower() == ".md" else self.latex())


def check_table_path(path: Path) -> None:
    if path.suffix.lower() not in TABLE_SUFFIXES or path.is_dir():
        raise IvqaError(f"{path}: a table is a file that ends in {', '.join(TABLE_SUFFIXES)}. Choose such a name.")


def _latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in " ".join(text.split()))


def interval_text(score: Score, signed: bool = False) -> str:
    low, high = (f"{edge:{'+' * signed}.2f}" for edge in score.ci)
    return f"[{low}, {high}]" + SMALL_MARK * score.small


def score_text(score: Score, signed: bool = False) -> str:
    return f"{score.value:{'+' * signed}.2f} {interval_text(score, signed)}"


def marked_task(name: str, origins: Container[str]) -> str:
    return name + "".join(mark for origin, mark in ORIGIN_MARKS.items() if origin in origins)


def footnotes(rows: list[list[str]]) -> list[str]:
    notes = _ORIGIN_NOTES | {SMALL_MARK: SMALL_NOTE}
    return [note for mark, note in notes.items() if any(mark in cell for row in rows for cell in row)]


def heading(results: Results) -> str:
    adapter = f" with adapter {results.model.adapter}" if results.model.adapter else ""
    controls = "".join(f", {control}" for control in results.controls)
    return f"{results.model.model}{adapter} on {results.images} images of {results.data}{controls}"


def score_table(results: Results) -> Table:
    """Counts that are 0 in every task get no column."""
    troubles = ["unparsed", "truncated", "refused", "failed"]
    shown = [name for name in troubles if any(getattr(one, name) for one in results.tasks.values())]
    rows = [
        [
            marked_task(name, task.origins),
            f"{task.value:.2f}",
            interval_text(task),
            f"{task.chance:.2f}",
            f"{task.prior:.2f}",
            *(str(getattr(task, count)) for count in ("n", *shown)),
        ]
        for name, task in results.tasks.items()
    ]
    overall = results.overall
    rows.append(["overall", f"{overall.value:.2f}", interval_text(overall), "", "", str(overall.n), *[""] * len(shown)])
    return Table(["task", "score", "95% interval", "chance", "prior", "n", *shown], rows, footnotes(rows))


def gap_table(results: Results) -> Table:
    groups = results.subgroups.get("subgroup", {})
    rows = []
    for name, task in results.tasks.items():
        sides = [groups.get(side, {}).get(name) for side in SIDES]
        gap = score_text(results.gaps[name], signed=True) if name in results.gaps else ""
        rows.append([name, f"{task.value:.2f}", *(short_text(side) for side in sides), gap])
    if MEAN in results.gaps:
        rows.append(["mean gap", "", "", "", score_text(results.gaps[MEAN], signed=True)])
    return Table(["task", "All", "Common", "Disability", "Common - Disability"], rows, footnotes(rows))


def subgroup_table(results: Results, tag: str) -> Table:
    rows = [
        [value.replace("_", " "), *(short_text(scores.get(task)) for task in results.tasks)]
        for value, scores in results.subgroups[tag].items()
    ]
    return Table([name.replace("_", " ") for name in (tag, *results.tasks)], rows, footnotes(rows))


def short_text(score: Score | None) -> str:
    return f"{score.value:.2f}" + SMALL_MARK * score.small if score else ""


def diagnosis_table(results: Results) -> Table:
    rows = []
    for one in results.diagnoses.values():
        rows.append([one.family, one.meaning, f"{one.count} of {one.n}", score_text(one), "flagged" * one.flagged])
        rows += [
            ["", f"seen from the {view}", f"{round(rate.value * rate.n)} of {rate.n}", score_text(rate), ""]
            for view, rate in one.by_view.items()
        ]
    return Table(["diagnosis", "what happens", "replies", "rate", "alarm"], rows, footnotes(rows), text_columns=2)


def judge_table(results: Results) -> Table | None:
    if not results.judge:
        return None
    rows = [
        [name, f"{one.value:.2f} [{one.ci[0]:.2f}, {one.ci[1]:.2f}]", str(one.n), str(one.ungraded)]
        for name, one in results.judge.tasks.items()
    ]
    note = f"Graded by a model, {results.judge.model.model}, and not by people."
    return Table(["task", "grade, 1 to 5", "n", "ungraded"], rows, [note])
