"""Commands that score models."""

import typer

commands = typer.Typer()
