"""Commands on annotation folders."""

import typer

commands = typer.Typer()
