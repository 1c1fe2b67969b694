"""Commands that share a data set."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ivqa.cli.output import say

commands = typer.Typer()


def _names(listed: str) -> list[str]:
    return listed.replace(",", " ").split()


@commands.command()
def export(
    to: Annotated[str, typer.Option(help="trl, lmms-eval, or evaluate (the scorers alone).")],
    out: Annotated[Path, typer.Option(help="A new folder.")],
    data: Annotated[str | None, typer.Argument(help="A folder or Hub id. Default: the built-in benchmark.")] = None,
    split: Annotated[str, typer.Option(help="Default: train for TRL, test for lmms-eval. TRL takes A,B.")] = "",
    tasks: Annotated[str, typer.Option(help="Only these tasks: A,B.")] = "",
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first images of each split.")] = None,
    boxes: Annotated[str, typer.Option(help="The box convention of prompts and answers.")] = "xyxy_1000",
    image_size: Annotated[int | None, typer.Option(min=1, help="Shrink the images to this longest side.")] = None,
) -> None:
    """Write the questions for TRL or lmms-eval, or the scorers as `evaluate` modules."""
    from ivqa.data.export import export

    done = export(
        data, out, to, splits=_names(split), tasks=_names(tasks), limit=limit, boxes=boxes, image_size=image_size
    )
    if not done.questions:
        say(f"Wrote {', '.join(done.names)}. Load one with evaluate.load({str(out / done.names[0])!r}).")
        return
    say(f"Wrote {', '.join(f'{count} {name}' for name, count in done.questions.items())} questions to {out}.")
    if done.names:
        say(f"Run them with: python -m lmms_eval --include_path {shlex.quote(str(out))} --tasks ivqa_all --model ...")
    else:
        say(f"Give datasets.load_dataset({str(out)!r}) to TRL's SFTTrainer, with max_length=None.")
