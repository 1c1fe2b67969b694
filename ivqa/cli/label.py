"""The command that starts the labelling app."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from ivqa.cli import model_options as options
from ivqa.cli.sources import NotConsent, checked_columns
from ivqa.core.errors import IvqaError

commands = typer.Typer()

_OFF = "none"


def _drafts(text: str) -> Any:
    return typer.Option(help=text, rich_help_panel="Tracing and drafts")


def _answering(text: str) -> Any:
    return typer.Option(help=text, rich_help_panel="Answer it yourself")


@commands.command()
def label(
    photos: Annotated[Path, typer.Argument(help="A folder of photos. Their labels are saved beside them.")],
    port: Annotated[int | None, typer.Option(help="On 127.0.0.1; 0 is any free one. Default: 8741.")] = None,
    annotator: Annotated[str | None, typer.Option(help="Who is labelling. Default: your user name.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    segmenter: Annotated[str | None, _drafts("A SAM2 model, or `none` for boxes. Default: the tiny SAM2.1.")] = None,
    detector: Annotated[str | None, _drafts("What proposes people, or `none`. Default: DETR.")] = None,
    parser: Annotated[Path | None, _drafts("Draft people and parts with this parser (folder or Hub id).")] = None,
    model: Annotated[str | None, _drafts("Draft them with this VLM instead.")] = None,
    adapter: options.Adapter = None,
    revision: options.Revision = None,
    image_size: options.ImageSize = None,
    boxes: options.Boxes = None,
    endpoint: options.Endpoint = None,
    api_key_env: options.ApiKeyEnv = None,
    timeout: options.Timeout = None,
    not_consent: NotConsent = "",
    device: options.Device = None,
    data: Annotated[str | None, _answering("A data set's folder or Hub id. Default: the built-in benchmark.")] = None,
    split: Annotated[str | None, _answering("Default: test.")] = None,
    limit: Annotated[int | None, _answering("How many images, as for `ivqa eval`. Default: the run's, or 10.")] = None,
    out: Annotated[Path | None, _answering("The run's folder. Default: runs/human-ANNOTATOR.")] = None,
) -> None:
    """Label photos, review their questions and answer a data set, in the browser."""
    flags = dict(locals())
    from ivqa.core.records import parse_record
    from ivqa.labelling.serve import label
    from ivqa.labelling.settings import LabelSettings

    if not model and (adapter or endpoint):
        raise IvqaError("--adapter and --endpoint go with --model. Name the model too.")
    flags["model"] = options.model_settings(flags) if model else None
    flags["not_consent"] = checked_columns(not_consent)
    values = {name: flags[name] for name in LabelSettings.model_fields if flags[name] is not None}
    values |= {name: None for name in ("segmenter", "detector") if flags[name] == _OFF}
    with suppress(KeyboardInterrupt):  # the usual way to end it
        label(photos, parse_record(LabelSettings, values, "The flags"), browser=not no_browser)
