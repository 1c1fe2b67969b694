"""Commands that share a data set."""

import typer

commands = typer.Typer()
