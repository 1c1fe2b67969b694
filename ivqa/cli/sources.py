"""Commands on annotation folders."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ivqa.cli.output import print_json, print_table, say
from ivqa.core.console import notice

if TYPE_CHECKING:
    from ivqa.scenes.source import Source

commands = typer.Typer()

SourcePath = Annotated[Path, typer.Argument(metavar="SOURCE", help="A folder, zip archive or annotation file.")]
Labels = Annotated[Path | None, typer.Option(help="The label sheet, if it is not a labels.csv in the source.")]
LabelMap = Annotated[Path | None, typer.Option("--map", help="A YAML or CSV file that renames or ignores labels.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Leave out the files that cannot be read.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]


def print_notices(source: "Source") -> None:
    for message in (*(f"Skipped: {fault}" for fault in source.skipped), *source.notices):
        notice(message)


@commands.command()
def inspect(
    source: SourcePath,
    labels: Labels = None,
    label_map: LabelMap = None,
    skip_bad: SkipBad = False,
    draw: Annotated[Path | None, typer.Option(help="Draw up to 36 images with their annotations in this PNG.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count what a source holds, and name the labels that are not recognised."""
    from ivqa.scenes.source import read_source

    read = read_source(source, labels=labels, label_map=label_map, skip_bad=skip_bad)
    print_notices(read)
    if draw:
        from ivqa.scenes.drawing import save_contact_sheet

        save_contact_sheet(read.scenes, draw)
        notice(f"Drew {draw}")
    summary = read.summary()
    if as_json:
        print_json(summary)
        return
    say(f"{source}: {read.format}, {summary['images']} images, {summary['persons']} people")
    if summary["splits"]:
        say("Splits: " + ", ".join(f"{split} {images}" for split, images in summary["splits"].items()))
    origin = "from source.yaml" if read.coverage_is_stated else "inferred; set it in source.yaml"
    say(f"Coverage ({origin}): {', '.join(summary['coverage']) or 'nothing'}")
    for title, counts in (("Part", summary["parts"]), ("Action", summary["actions"])):
        if counts:
            say()
            print_table([title, "Count"], counts.items())
    if read.unknown:
        say("\nUnknown labels, which --map FILE can rename or ignore:")
        say("\n".join(f"  {line}" for line in read.unknown_lines()))


@commands.command()
def convert(
    source: SourcePath,
    out: Annotated[Path, typer.Option(help="A new folder.")],
    to: Annotated[str, typer.Option(help="xanylabeling, labelme, coco, yolo or masks.")] = "xanylabeling",
    labels: Labels = None,
    label_map: LabelMap = None,
    skip_bad: SkipBad = False,
) -> None:
    """Write a source in another format, with a label sheet to fill in and a class list."""
    from ivqa.scenes.convert import convert

    done = convert(source, out, to, labels=labels, label_map=label_map, skip_bad=skip_bad)
    print_notices(done.source)
    if done.source.unknown:
        notice(f"Unknown labels are kept as typed: {'; '.join(done.source.unknown_lines())}.")
    say(f"Wrote {len(done.source.scenes)} images as {to} to {out}, with the label sheet {out / 'labels.csv'}.")
    if done.losses:
        say("\nThis format cannot hold:")
        print_table(["What", "Count"], done.losses.items())
