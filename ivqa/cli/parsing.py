"""Commands for human parsing."""

import typer

commands = typer.Typer()
