"""A table of text, for the terminal, a page or a paper."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path, write_file
from ivqa.core.pages import markdown_table, markdown_text, render_page
from ivqa.scenes.spreadsheet import write_rows

TABLE_SUFFIXES = (".md", ".csv", ".tex")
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
        header, *rows = (" & ".join(map(latex_text, row)) + r" \\" for row in (self.header, *self.rows))
        columns = "l" * self.text_columns + "r" * (len(self.header) - self.text_columns)
        table = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        notes = [rf"\par{{\footnotesize {latex_text(note)}}}" for note in self.notes]
        return "\n".join([*table, r"\end{tabular}", *notes]) + "\n"

    def _repr_html_(self) -> str:
        return tables_html("", [self])

    def save(self, path: Path | str) -> None:
        save_tables(user_path(path), [self])


def save_tables(path: Path, tables: Sequence[Table]) -> None:
    """One below the other, as Markdown, CSV or LaTeX."""
    check_table_path(path)
    if path.suffix.lower() == ".csv":
        header, *rows = (row for one in tables for row in (one.header, *one.rows, *([note] for note in one.notes), []))
        write_rows(path, header, rows[:-1])
    else:
        write_file(path, "\n".join(one.markdown() if path.suffix.lower() == ".md" else one.latex() for one in tables))


def tables_html(heading: str, tables: Sequence[Table]) -> str:
    """For a notebook."""
    return render_page("ivqa.evaluation", "table.html", title=heading, tables=tables)


def check_table_path(path: Path, suffixes: Sequence[str] = TABLE_SUFFIXES) -> None:
    if path.suffix.lower() not in suffixes or path.is_dir():
        raise IvqaError(f"{path}: a table is a file that ends in {', '.join(suffixes)}. Choose such a name.")


def latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in " ".join(text.split()))
