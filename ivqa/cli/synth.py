"""The command that renders scenes."""

from pathlib import Path
from typing import Annotated

import typer

from ivqa.cli.output import say

commands = typer.Typer()


@commands.command()
def synth(
    out: Annotated[Path, typer.Option(help="A new folder. A stopped run carries on when it is given again.")],
    images: Annotated[int, typer.Option(help="How many scenes.")] = 100,
    seed: Annotated[int, typer.Option(help="Each seed is another series of scenes.")] = 0,
    size: Annotated[int, typer.Option(help="The longest side of each image, in pixels.")] = 512,
    backgrounds: Annotated[
        Path | None, typer.Option(help="A folder of pictures, without people, to stand in front of.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to render on.", show_default="all cores")
    ] = None,
) -> None:
    """Render scenes of 3-D people, with exact masks, as an annotation folder."""
    from ivqa.render.folder import synthesize

    synthesize(out, images, seed, size, backgrounds, workers)
    say(f"Rendered {images} {'image' if images == 1 else 'images'} to {out}. `ivqa build` makes a data set of them.")
