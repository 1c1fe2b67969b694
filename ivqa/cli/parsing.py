"""Commands for human parsing."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivqa.cli.output import print_json, print_table, say
from ivqa.cli.sources import AsJson, LabelMap
from ivqa.core.console import notice

if TYPE_CHECKING:
    from ivqa.parsing.results import ParsingResults

commands = typer.Typer()

_LABELLED = "Annotations or masks in any format, a data set, or `built-in` for the rendered benchmark."
Classes = Annotated[Path | None, typer.Option(help="Your own class list, with its groups.")]
SplitName = Annotated[str | None, typer.Option(help="train, validation, test or all. Default: test, if there is one.")]
Limit = Annotated[int | None, typer.Option(min=1, help="Take only the first so many images.")]


def print_scores(results: "ParsingResults", per_class: bool = False) -> None:
    say(results.conditions())
    tables = [results.metric_table(), results.destination_table(per_class)]
    for header, rows in [*tables, results.class_table()] if per_class else tables:
        if rows:
            say()
            print_table(header, rows)


@commands.command()
def score(
    truth: Annotated[str, typer.Argument(help=_LABELLED)],
    prediction: Annotated[str, typer.Argument(help="Masks or annotations, or what another parser saved.")],
    classes: Classes = None,
    label_map: LabelMap = None,
    split: SplitName = None,
    limit: Limit = None,
    count_background: Annotated[bool, typer.Option("--count-background", help="Add it to All and Common.")] = False,
    missing_as_empty: Annotated[bool, typer.Option("--missing-as-empty", help="Allow missing predictions.")] = False,
    default_score: Annotated[float | None, typer.Option(help="The score of predicted people who have none.")] = None,
    per_class: Annotated[bool, typer.Option("--per-class", help="Print each class too.")] = False,
    paper: Annotated[
        str | None, typer.Option(metavar="NAME", help="Print a Markdown row in the paper's layout.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder for results.json and a page with the worst images.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes. Default: all cores.")] = None,
    as_json: AsJson = False,
) -> None:
    """Score a parser: mIoU, Boundary IoU, APp and PCP for All, Common and Disability."""
    from ivqa.parsing.opening import Selection
    from ivqa.parsing.results import markdown, paper_table
    from ivqa.parsing.score import PAGE_FILE, score_parsing

    results = score_parsing(
        truth,
        prediction,
        Selection(classes, label_map, split, limit),
        out=out,
        count_background=count_background,
        missing_as_empty=missing_as_empty,
        default_score=default_score,
        workers=workers,
    )
    if as_json:
        notice(results.conditions())
        print_json(results.values())
    elif paper:
        notice(results.conditions())
        say(markdown(paper_table([(paper, results)])))
    else:
        print_scores(results, per_class)
    if out:
        notice(f"Wrote {out / PAGE_FILE}")
