"""A page of the questions that two runs answered differently."""

from collections.abc import Mapping
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import write_file
from ivqa.core.pages import render_page
from ivqa.evaluation.gallery import Card, gallery, read_as
from ivqa.evaluation.run_folder import RunFolder
from ivqa.scoring.verdicts import Verdict


def write_side_by_side(out: Path, runs: Mapping[str, RunFolder], verdicts: Mapping[str, Mapping[str, Verdict]]) -> None:
    """`verdicts` are by run, and then by a key of the questions that the runs share."""
    if len(runs) != 2:
        raise IvqaError(f"{out}: a page sets two runs side by side, not {len(runs)}. Compare two, or save a table.")
    if out.resolve() in {folder.report_file.resolve() for folder in runs.values()}:
        raise IvqaError(f"{out}: is a run's own report. Give the page another name.")
    ours, theirs = verdicts.values()
    pairs = [(verdict, theirs[key]) for key, verdict in ours.items()]
    cards = [Card(_better(pair, list(runs)), pair) for pair in pairs if _answer(pair[0]) != _answer(pair[1])]
    page = render_page(
        "ivqa.evaluation",
        "side_by_side.html",
        title=f"ivqa: {' and '.join(runs)}, side by side",
        models={name: folder.record().model.title for name, folder in runs.items()},
        differing=len(cards),
        shared=len(pairs),
        gallery=gallery(cards, runs, out),
    )
    write_file(out, page)


def _score(verdict: Verdict) -> float:
    return verdict.earned / verdict.possible if verdict.possible else 1.0  # a right "none" has no box to earn


def _answer(verdict: Verdict) -> tuple[object, ...]:
    return verdict.outcome, _score(verdict), read_as(verdict) or verdict.reading


def _better(pair: tuple[Verdict, Verdict], names: list[str]) -> str:
    ours, theirs = map(_score, pair)
    return "the same score" if ours == theirs else f"{names[theirs > ours]} is better"
