"""What a user chooses about a model, what an adapter remembers, and what a run records. No torch is imported."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ivqa.core.records import read_record

ADAPTER_SETTINGS_FILE = "ivqa_adapter.json"
KEY_VARIABLE = "OPENAI_API_KEY"
CODE_REVISION = "code:"  # how the revision of a user's own function or object begins
PARSER_PREFIX = "parser:"  # before the folder or Hub id of a human parser that is to answer
# The longest side where nothing else sets one. Anthropic shrinks to it too, and it is whole tokens for every Qwen-VL.
DEFAULT_IMAGE_SIZE = 1568

Dtype = Literal["auto", "float32", "bfloat16", "float16"]
Engine = Literal["shared", "plain"]
Quantization = Literal["4bit", "8bit"]


class ModelSettings(BaseModel):
    """`model` is a Hub id or a folder or, with `endpoint`, the name that the server knows it by.

    `image_size` is the longest side that the model gets: by default its adapter's, the benchmark's, or 1568.
    `thinking` is left to the chat template when None.
    `batch_size` is how many questions are in progress at once, locally or at an endpoint.
    `request_fields` are added to each request to an endpoint; a value of None removes a field.
    `thinking_tokens` is what a served model that thinks may spend on that, beyond each question's own budget.
    `timeout` is how many seconds an endpoint may take over one request.
    `api_key_env` is the environment variable that holds the endpoint's key; with None, no key is sent.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    model: str = Field(min_length=1)
    adapter: Path | None = None
    revision: str | None = None
    image_size: int | None = Field(default=None, ge=16)
    dtype: Dtype = "auto"
    engine: Engine = "shared"
    quantize: Quantization | None = None
    thinking: bool | None = None
    system: str | None = None
    endpoint: str | None = Field(default=None, repr=False)
    request_fields: dict[str, Any] | None = None
    trust_remote_code: bool = False
    batch_size: int | None = Field(default=None, ge=1)
    device: str | None = None
    thinking_tokens: int | None = Field(default=None, ge=0)
    timeout: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    api_key_env: str | None = Field(default=KEY_VARIABLE, min_length=1, repr=False)


class AdapterSettings(BaseModel):
    """How a model was asked while it was tuned. It lies beside the adapter's weights, or a merged model's.

    `training_images` are digests of pixels, or None if unknown. `image_shape` is the largest of those images as shown.
    A whole model has the digests of its `merged_adapters`, and its `makers_processor` from before ivqa changed it.
    """

    format_version: int = 1
    boxes: str | None = None
    image_size: int | None = None
    system: str | None = None
    base_model: str | None = None
    base_revision: str | None = None
    image_shape: tuple[int, int] | None = None
    merged_adapters: list[str] = []
    makers_processor: dict[str, Any] | None = None
    training_images: list[str] | None = None


class ModelIdentity(BaseModel):
    """Everything about a model that can move a score, with defaults resolved.

    `revision` is a Hub commit, or a digest of a local folder or of a function's code. `adapter` is a digest of the
    adapter. With an `image_size` of None, no image is shrunk. `boxes` is the convention that the model was tuned in or
    else its family's, if any.
    """

    model_config = ConfigDict(frozen=True)

    model: str
    revision: str | None = None
    adapter: str | None = None
    family: str | None = None
    dtype: str | None = None
    quantize: str | None = None
    image_size: int | None = None
    thinking: bool | None = None
    system: str | None = None
    boxes: str | None = None
    endpoint: str | None = None
    request_fields: dict[str, Any] | None = None
    thinking_tokens: int | None = None

    @property
    def title(self) -> str:
        return f"{self.model} with adapter {self.adapter}" if self.adapter else self.model

    @property
    def is_users_code(self) -> bool:
        return (self.revision or "").startswith(CODE_REVISION)


def read_adapter_settings(folder: Path) -> AdapterSettings:
    """The settings saved in `folder`; all None for an adapter or a model that ivqa did not tune."""
    path = folder / ADAPTER_SETTINGS_FILE
    return read_record(AdapterSettings, path) if path.is_file() else AdapterSettings()
