"""Commands that fine-tune models."""

import typer

commands = typer.Typer()
