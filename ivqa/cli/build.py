"""The command that builds a data set."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivqa.cli.output import print_table, say
from ivqa.cli.sources import LabelMap, Labels, SkipBad
from ivqa.core.console import notice

if TYPE_CHECKING:
    from ivqa.data.build import Built

commands = typer.Typer()

HIGH_PRIOR = 0.5
_READY_MADE = "Question files"


@commands.command()
def build(
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="Annotations or questions: folders, files or Hub ids.")
    ],
    out: Annotated[Path, typer.Option(help="A new folder, or a data set to replace.")],
    labels: Labels = None,
    label_map: LabelMap = None,
    split: Annotated[
        str | None, typer.Option(help="A ratio such as 7:1:2, or `test`. Default: the source's own, else 7:1:2.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Decides the splits, the wordings and the order of options.")] = 0,
    group_by: Annotated[
        str | None, typer.Option(help="`folder`, or a pattern in the file name. A group's images share a split.")
    ] = None,
    task_file: Annotated[
        list[Path] | None, typer.Option(help="A YAML file that adds, changes or translates tasks. Can be repeated.")
    ] = None,
    skip_bad: SkipBad = False,
    columns: Annotated[
        str, typer.Option(help="Their names for our columns: question=prompt,answer=gt.", rich_help_panel=_READY_MADE)
    ] = "",
    images: Annotated[
        Path | None, typer.Option(help="The images' folder, if it is elsewhere.", rich_help_panel=_READY_MADE)
    ] = None,
    boxes: Annotated[
        str | None,
        typer.Option(
            help="The convention of boxes in answers. Default: by their marks, else pixels.",
            rich_help_panel=_READY_MADE,
        ),
    ] = None,
) -> None:
    """Turn annotated photos and ready-made questions into a data set."""
    from ivqa.data.build import build
    from ivqa.data.question_files import read_columns

    built = build(
        sources,
        out,
        labels=labels,
        label_map=label_map,
        split=split,
        seed=seed,
        group_by=group_by,
        task_files=task_file or (),
        columns=read_columns(columns),
        images=images,
        boxes=boxes,
        skip_bad=skip_bad,
    )
    for source, coverage in built.coverage.items():
        say(f"{source} labels throughout: {', '.join(sorted(coverage)) or 'nothing'}. Set this in its source.yaml.")
    _print_made(built)
    _print_skipped(built)
    say(f"\nWrote {out}" + (f". Photos left out for their consent: {len(built.refused)}." if built.refused else "."))


def _print_made(built: "Built") -> None:
    splits = built.manifest.splits
    rows = [["images", *(one.images for one in splits.values()), "", ""]]
    for task in built.manifest.tasks:
        baselines = [f"{value:.2f}" for value in built.baselines[task]] if task in built.baselines else ["", ""]
        rows.append([task, *(one.questions.get(task, 0) for one in splits.values()), *baselines])
    say()
    print_table(
        ["", *splits, "chance", "prior"], [*rows, ["fingerprint", *(one.fingerprint for one in splits.values())]]
    )
    if high := [task for task, (_, prior) in built.baselines.items() if prior > HIGH_PRIOR]:
        notice(
            f"Warning: on {built.measured_split}, a blind rule scores over {HIGH_PRIOR} in {', '.join(high)}. "
            "Read scores against `prior`, or add more varied images."
        )


def _print_skipped(built: "Built") -> None:
    if built.skipped:
        say("\nNot asked:")
        rows = [[task, reason, images] for (task, reason), images in sorted(built.skipped.items())]
        print_table(["Task", "Why", "Images"], rows, text_columns=2)
