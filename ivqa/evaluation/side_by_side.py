"""A page of the questions that two runs answered differently."""

from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path, write_file
from ivqa.core.pages import render_page
from ivqa.evaluation.compare import question_key, run_names
from ivqa.evaluation.gallery import Card, gallery, read_as
from ivqa.evaluation.run_folder import RunFolder
from ivqa.scoring.verdicts import Verdict


def write_side_by_side(first: Path | str, second: Path | str, out: Path | str) -> int:
    """Write the page `out`, and return how many of the runs' shared questions it shows.

    As in `compare`, replies are scored again, and images that either model was trained on are left out.
    """
    runs = dict(zip(run_names([first, second]), map(RunFolder, (first, second)), strict=True))
    if len({folder.path.resolve() for folder in runs.values()}) < 2:
        raise IvqaError(f"{first}: is given twice. Give two runs to set side by side.")
    out = user_path(out)
    if out.resolve() in {folder.report_file.resolve() for folder in runs.values()}:
        raise IvqaError(f"{out}: is a run's own report. Give the page another name.")
    trained_on = set().union(*(folder.record().left_out for folder in runs.values()))
    ours, theirs = (
        {question_key(one): one for one in folder.verdicts() if one.case.image_id not in trained_on}
        for folder in runs.values()
    )
    pairs = [(verdict, theirs[key]) for key, verdict in ours.items() if key in theirs]
    if not pairs:
        raise IvqaError(f"{first} and {second} share no question. Score both on the same --data and --split.")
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
    return len(cards)


def _score(verdict: Verdict) -> float:
    return verdict.earned / verdict.possible if verdict.possible else 1.0  # a right "none" has no box to earn


def _answer(verdict: Verdict) -> tuple[object, ...]:
    return verdict.outcome, _score(verdict), read_as(verdict) or verdict.reading


def _better(pair: tuple[Verdict, Verdict], names: list[str]) -> str:
    ours, theirs = map(_score, pair)
    return "the same score" if ours == theirs else f"{names[theirs > ours]} is better"
