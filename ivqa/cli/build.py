"""The command that builds a data set."""

import typer

commands = typer.Typer()
