"""The flags that say which model to run, and how."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from ivqa.models.settings import ModelSettings


def _option(text: str, *flags: str, panel: str = "Model", **more: Any) -> Any:
    return typer.Option(*flags, help=text, rich_help_panel=panel, **more)


_RUNNING = "Where and how it runs"

Model = Annotated[str, typer.Option(help="A Hub id, a folder or parser:DIR; with --endpoint, its name on the server.")]
Adapter = Annotated[Path | None, _option("A PEFT adapter, or the folder of `ivqa train`.")]
Revision = Annotated[str | None, _option("The model's branch, tag or commit on the Hub.")]
ImageSize = Annotated[
    int | None,
    _option("The longest side that it gets. Default: the adapter's, the benchmark's, or 1568.", metavar="PX"),
]
Boxes = Annotated[
    str | None, _option("How it writes boxes: xyxy_pixels, yxyx_1000... Default: its family's way, else xyxy_1000.")
]
MaxNewTokens = Annotated[int | None, _option("The longest reply. Default: each task's own.", min=1, metavar="N")]
Thinking = Annotated[Literal["on", "off"] | None, _option("Whether a thinking model thinks before it answers.")]
ThinkingTokens = Annotated[
    int | None, _option("What a served model may spend on thinking, beyond the reply. Default: 4096.", metavar="N")
]
System = Annotated[str | None, _option("A system prompt.")]
Dtype = Annotated[
    Literal["auto", "float32", "bfloat16", "float16"], _option("auto is the fastest on this hardware.", panel=_RUNNING)
]
Quantize = Annotated[Literal["4bit", "8bit"] | None, _option("Load it smaller, as QLoRA does.", panel=_RUNNING)]
Engine = Annotated[Literal["shared", "plain"], _option("shared pays for each image once.", panel=_RUNNING)]
Device = Annotated[str | None, _option("cpu, cuda, cuda:N, mps, or all to spread it over the GPUs.", panel=_RUNNING)]
BatchSize = Annotated[int | None, _option("Questions in progress at once.", panel=_RUNNING, metavar="N")]
TrustRemoteCode = Annotated[bool, _option("Run the model's own code.", "--trust-remote-code", panel=_RUNNING)]
Endpoint = Annotated[str | None, _option("An OpenAI-compatible server.", panel=_RUNNING, metavar="URL")]
ApiKeyEnv = Annotated[
    str | None, _option("The variable that holds its key. Default: OPENAI_API_KEY.", panel=_RUNNING, metavar="NAME")
]
Timeout = Annotated[
    float | None, _option("How long it may take over one request. Default: 600.", panel=_RUNNING, metavar="SECONDS")
]
RequestFields = Annotated[
    str | None, _option("Fields to add to each request; null removes one.", panel=_RUNNING, metavar="JSON")
]


def model_settings(flags: Mapping[str, Any]) -> "ModelSettings":
    """The settings among a command's arguments."""
    from ivqa.core.files import parse_json
    from ivqa.core.records import parse_record
    from ivqa.models.settings import ModelSettings

    values = {name: flags[name] for name in ModelSettings.model_fields if flags.get(name) is not None}
    if "request_fields" in values:
        values["request_fields"] = parse_json(values["request_fields"], Path("--request-fields"))
    return parse_record(ModelSettings, values, "The model's flags")
