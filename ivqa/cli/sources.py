"""Commands on annotation folders."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ivqa.cli.output import print_json, print_table, say
from ivqa.core.console import notice
from ivqa.core.errors import IvqaError

if TYPE_CHECKING:
    from ivqa.scenes.source import Source

commands = typer.Typer()

OWNERS_LISTED = 20


def _downloaded(source: Path) -> Path:
    from ivqa.data.sources import local_source

    return local_source(source).path


SourcePath = Annotated[
    Path,
    typer.Argument(metavar="SOURCE", help="A folder, zip archive, annotation file or Hub id.", callback=_downloaded),
]
Labels = Annotated[Path | None, typer.Option(help="The label sheet, if it is not a labels.csv in the source.")]
LabelMap = Annotated[Path | None, typer.Option("--map", help="A YAML or CSV file that renames or ignores labels.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Leave out the files that cannot be read.")]
_APPLYING = "Applying decisions"
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]


NotConsent = Annotated[
    str, typer.Option(metavar="A,B", help="Columns that seem to hold consent, and in which you have found no refusal.")
]


def checked_columns(not_consent: str) -> list[str]:
    return [name for name in not_consent.split(",") if name.strip()]


def print_notices(source: "Source") -> None:
    for message in (*(f"Skipped: {fault}" for fault in source.skipped), *source.notices):
        notice(message)


def _owners(source: "Source") -> list[dict[str, Any]]:
    """Whose each limb difference and aid is. Nobody's come first, since they are most often a mistake."""
    loose = [(scene, None, scene.loose_parts) for scene in source.scenes]
    owned = [(scene, person.id, person.parts) for scene in source.scenes for person in scene.people]
    return [
        {"image": scene.image_id, "person": person, "parts": labels}
        for scene, person, parts in (*loose, *owned)
        if (labels := [part.label for part in parts if part.meaning.is_difference or part.meaning.kind == "aid"])
    ]


@commands.command()
def inspect(
    source: SourcePath,
    labels: Labels = None,
    label_map: LabelMap = None,
    skip_bad: SkipBad = False,
    draw: Annotated[Path | None, typer.Option(help="Draw up to 36 images with their annotations in this PNG.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count what a source holds, and list its limb differences and aids by owner, and its unknown labels."""
    from ivqa.scenes.source import read_source

    read = read_source(source, labels=labels, label_map=label_map, skip_bad=skip_bad)
    print_notices(read)
    if draw:
        from ivqa.scenes.drawing import save_contact_sheet

        save_contact_sheet(read.scenes, draw)
        notice(f"Drew {draw}")
    summary, owners = read.summary(), _owners(read)
    if as_json:
        print_json(summary | {"owners": owners})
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
    if owners:
        say()
        rows = [[one["image"], one["person"] or "nobody", ", ".join(one["parts"])] for one in owners[:OWNERS_LISTED]]
        print_table(["Image", "Person", "Limb differences and aids"], rows, text_columns=3)
        if len(owners) > OWNERS_LISTED:
            say(f"and {len(owners) - OWNERS_LISTED} more, which --json lists")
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
    _print_losses(done.losses)


def _print_losses(losses: dict[str, int]) -> None:
    if losses:
        say("\nThis format cannot hold:")
        print_table(["What", "Count"], losses.items())


@commands.command()
def review(
    source: SourcePath,
    second: Annotated[Path | None, typer.Argument(help="A second pass over some or all of the images.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A new folder: for the page, or with --decisions the result.")
    ] = None,
    sample: Annotated[int, typer.Option(min=0, help="How many unflagged images to spot-check.")] = 20,
    seed: Annotated[int, typer.Option(help="Decides the sample.")] = 0,
    min_iou: Annotated[float, typer.Option(min=0, max=1, help="Outlines that overlap less are a disagreement.")] = 0.7,
    labels: Labels = None,
    label_map: LabelMap = None,
    skip_bad: SkipBad = False,
    as_json: AsJson = False,
    decisions: Annotated[Path | None, typer.Option(help="The filled-in sheet.", rich_help_panel=_APPLYING)] = None,
    reviewer: Annotated[str | None, typer.Option(help="For rows that name none.", rich_help_panel=_APPLYING)] = None,
    undecided: Annotated[
        str | None, typer.Option(help="The decision for flagged images without one.", rich_help_panel=_APPLYING)
    ] = None,
    to: Annotated[str, typer.Option(help="A format of `ivqa convert`.", rich_help_panel=_APPLYING)] = "xanylabeling",
) -> None:
    """Find unlikely annotations, compare a second pass, and apply a reviewer's decisions."""
    from ivqa.scenes.review.decisions import SENT_BACK_NAME, apply_decisions
    from ivqa.scenes.review.report import review

    options: dict[str, Any] = {"min_iou": min_iou, "labels": labels, "label_map": label_map, "skip_bad": skip_bad}
    if decisions is None:
        if reviewer or undecided:
            raise IvqaError("--reviewer and --undecided go with --decisions. Give the filled-in sheet too.")
        done = review(source, second, out=out, sample=sample, seed=seed, **options)
        for read in done.sources.values():
            print_notices(read)
        if as_json:
            print_json(done.summary())
        else:
            _print_review(done.summary(), out)
        return
    if out is None:
        raise IvqaError("Decisions are applied into a new folder. Name it with --out.")
    options |= {"reviewer": reviewer, "undecided": undecided, "to": to}
    applied = apply_decisions(source, second, decisions=decisions, out=out, **options)
    if as_json:
        print_json(asdict(applied))
        return
    print_table(["Decision", "Images"], applied.decisions.items())
    say(f"\nWrote {applied.kept} images and the audit trail to {out}.")
    if "send back" in applied.decisions:
        say(f"For the annotators: {out / SENT_BACK_NAME}")
    _print_losses(applied.losses)


def _print_review(summary: dict[str, Any], out: Path | None) -> None:
    from ivqa.scenes.review.findings import TITLES

    say(f"{len(summary['flagged'])} of {summary['images']} images need a decision.")
    if summary["checks"]:
        say()
        print_table(["Check", "Images"], [(TITLES[check], images) for check, images in summary["checks"].items()])
    if summary["compared"]:
        say(f"\nThe passes disagree on {summary['disagreed']} of the {summary['compared']} images that both have.\n")
        rows = [
            [row["label"], row["first"], row["second"], f"{row['agreement']:.2f}", f"{row['mean_iou'] or 0:.2f}"]
            for row in summary["agreement"]
        ]
        print_table(["Class", "First", "Second", "Agreement", "Mean IoU"], rows)
    rare = {label: count for label, count in summary["rare_classes"].items() if count}
    if absent := len(summary["rare_classes"]) - len(rare):
        say(f"\n{absent} classes have no object at all; the page and --json name them.")
    for title, counts in (("Rare classes", rare), ("Unknown labels", summary["unknown"])):
        if counts:
            say(f"\n{title}: {', '.join(f'{label} ({count})' for label, count in counts.items())}.")
    if summary["flagged"]:
        say("\nThe worst:")
        say("\n".join(f"  {image}: {reasons[0]}" for image, reasons in list(summary["flagged"].items())[:10]))
    if out:
        say(f"\nDecide on {out / 'review.html'}, then run this again with --decisions FILE and a new --out.")
    else:
        say("\nAdd --out DIR for a page with the pictures, a spot-check sample and a sheet for the decisions.")


@commands.command()
def synth(
    out: Annotated[Path, typer.Option(help="A new folder. A stopped run carries on when it is given again.")],
    images: Annotated[
        int | None, typer.Option(help="How many scenes, or how many of each split.", show_default="100, or all")
    ] = None,
    seed: Annotated[int, typer.Option(help="Each seed is another series of scenes.")] = 0,
    size: Annotated[int, typer.Option(help="The longest side of each image, in pixels.")] = 512,
    backgrounds: Annotated[
        Path | None, typer.Option(help="A folder of pictures, without people, to stand in front of.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to render on.", show_default="all cores")
    ] = None,
    benchmark: Annotated[
        int | None, typer.Option(help="Give 2 to render the three splits of the built-in benchmark.")
    ] = None,
) -> None:
    """Render scenes of 3-D people, with exact masks, as an annotation folder."""
    from ivqa.render.folder import synthesize

    images = synthesize(out, images, seed, size, backgrounds, workers, benchmark)
    say(f"Rendered {images} {'image' if images == 1 else 'images'} to {out}. `ivqa build` makes a data set of them.")
