"""The command that renders scenes."""

import typer

commands = typer.Typer()
