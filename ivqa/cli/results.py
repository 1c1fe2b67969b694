"""Commands that work on saved replies: score, compare and leaderboard."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ivqa.cli import model_options as options
from ivqa.cli.output import listed_names, print_json, print_table, say
from ivqa.cli.sources import AsJson
from ivqa.core.console import notice
from ivqa.core.errors import IvqaError

if TYPE_CHECKING:
    from ivqa.evaluation.results import Results
    from ivqa.evaluation.tables import Table

commands = typer.Typer()

Data = Annotated[
    str | None,
    typer.Option(
        help="A folder, a Hub id, or a mix: lab=1/3,built-in. Default: the built-in benchmark, of rendered images."
    ),
]
SplitName = Annotated[str, typer.Option(help="train, validation or test.")]
Tasks = Annotated[str | None, typer.Option(metavar="A,B", help="Only these tasks.")]
By = Annotated[
    str | None, typer.Option(metavar="TAG,TAG", help="The subgroups to show. Default: subgroup, difficulty, source.")
]
Limit = Annotated[int | None, typer.Option(min=1, metavar="IMAGES", help="Only the first images.")]


@commands.command()
def score(
    run: Annotated[Path | None, typer.Argument(help="A run, to score its saved replies again.")] = None,
    answers: Annotated[Path | None, typer.Option(help="JSONL, JSON or CSV with `id` and `reply`.")] = None,
    out: Annotated[Path | None, typer.Option(help="The folder for the run that --answers makes.")] = None,
    data: Data = None,
    split: SplitName = "test",
    tasks: Tasks = None,
    limit: Limit = None,
    boxes: Annotated[str | None, typer.Option(help="The convention of boxes in --answers. Default: xyxy_1000.")] = None,
    judge: Annotated[
        str | None, typer.Option(help="A model that reads the text replies too, and grades them from 1 to 5.")
    ] = None,
    judge_endpoint: Annotated[str | None, typer.Option(help="The OpenAI-compatible server of the judge.")] = None,
    api_key_env: options.ApiKeyEnv = None,
    timeout: options.Timeout = None,
    as_json: AsJson = False,
) -> None:
    """Score saved replies, or replies made elsewhere, with no model."""
    from ivqa.evaluation.rescore import score_answers, score_run

    flags = {"model": judge, "endpoint": judge_endpoint, "api_key_env": api_key_env, "timeout": timeout}
    grader = options.model_settings(flags) if judge or judge_endpoint else None
    if run and not any((answers, out, data, tasks, limit, boxes, split != "test")):
        results = score_run(run, judge=grader)
        print_results(results, run, as_json)
        exit_if_failed(results.failed if results.model.endpoint else 0)
    elif answers and out and not run:
        results = score_answers(
            answers, out, data=data, split=split, tasks=listed_names(tasks), limit=limit, boxes=boxes
        )
        print_results(score_run(out, judge=grader) if grader else results, out, as_json)
    else:
        raise IvqaError("Give a RUN alone, or --answers FILE and --out RUN with their --data.")


@commands.command()
def compare(
    runs: Annotated[
        list[str], typer.Argument(metavar="RUN...", help="Runs. NAME=RUN,RUN is the mean of several seeds.")
    ],
    intersect: Annotated[
        bool, typer.Option("--intersect", help="Compare the questions that all the runs have.")
    ] = False,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            help="Save tables as .md, .csv or .tex, a figure as .pdf, .svg or .png, "
            "or the replies in which two runs differ as .html. Can be repeated."
        ),
    ] = None,
    by: By = None,
) -> None:
    """Compare runs with the first, with intervals on the paired differences."""
    from ivqa.evaluation.compare import SUFFIXES, compare, run_names
    from ivqa.evaluation.tables import check_table_path

    for path in out or []:
        check_table_path(path, SUFFIXES)
    arms = {}
    for run, own_name in zip(runs, run_names(runs), strict=True):
        name, _, members = run.partition("=") if "=" in run and not Path(run).exists() else (own_name, "", "")
        if name in arms:
            raise IvqaError(f"{name} is given twice. Give each run or name once.")
        arms[name] = members.split(",") if members else [run]
    comparison = compare(arms, intersect=intersect, by=listed_names(by))
    for number, table in enumerate(comparison.tables()):
        if number:
            say()
        print_noted(table)
    for path in out or []:
        comparison.save(path)


@commands.command()
def leaderboard(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Finished runs. Each is named as its folder.")],
    out: Annotated[
        list[Path] | None, typer.Option(help="Save it as .html, .md, .csv or .tex, or a figure as .pdf, .svg or .png.")
    ] = None,
    by: By = None,
    price: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=IN,OUT", help="A run's price of a million tokens in and out. Can be repeated."),
    ] = None,
) -> None:
    """Rank runs, with ties where the paired difference is not clear."""
    from ivqa.evaluation.leaderboard import SUFFIXES, leaderboard
    from ivqa.evaluation.tables import check_table_path

    for path in out or []:
        check_table_path(path, SUFFIXES)
    prices: dict[str, Any] = {}
    for name, _, both in (one.rpartition("=") for one in price or []):
        if name in prices:
            raise IvqaError(f"--price is given twice for {name}. Give each run one price.")
        prices[name] = both.split(",")
    board = leaderboard(runs, prices=prices, by=listed_names(by))
    for path in out or []:
        board.save(path)
    for group in board.groups:
        say(group.title)
        for table in group.tables(intervals="none"):
            table.header = [title.replace("_", " ") for title in table.header]  # so that a narrow terminal can wrap it
            say()
            print_noted(table)
        say()


def exit_if_failed(failed: int) -> None:
    if failed:
        notice(f"Error: {failed} requests failed, and score 0. Repeat the evaluation to ask them again.")
        raise typer.Exit(1)


def print_noted(table: "Table") -> None:
    print_table(table.header, table.rows, table.text_columns)
    for note in table.notes:
        say(note)


def print_results(results: "Results", folder: Path, as_json: bool) -> None:
    if as_json:
        print_json(results.model_dump())
        return
    say(results.heading)
    for table in results.tables():
        say()
        print_noted(table)
    if flagged := [one for one in results.diagnoses.values() if one.flagged]:
        say("\nFlagged:\n" + "\n".join(f"  {one.meaning}: {one.count} of {one.n} replies" for one in flagged))
    say(f"\nResults are in {folder / 'results.json'}, and the report in {folder / 'report.html'}.")
