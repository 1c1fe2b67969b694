"""The settings of `ivqa label`. No torch is imported."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ivqa.models.settings import ModelSettings
from ivqa.parsing.prompted.settings import SEGMENTER

DETECTOR = "facebook/detr-resnet-50"
QUIZ_IMAGES = 10


class LabelSettings(BaseModel):
    """A `port` of 0 is any free one. Without a `segmenter`, boxes are kept as drawn.

    Drafts come from the `parser` or the `model`, or else from the `detector` of people; with none, there are none.
    A person answers the first `limit` images of a `split` of `data`, and `out` is the folder of their run. Without
    a `limit`, that run keeps its own, and a new one has QUIZ_IMAGES.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    port: int = Field(default=8741, ge=0, le=65535)
    annotator: str | None = None
    segmenter: str | None = SEGMENTER
    detector: str | None = DETECTOR
    parser: Path | None = None
    model: ModelSettings | None = None
    boxes: str | None = None
    device: str | None = None
    not_consent: tuple[str, ...] = ()  # as for `push`, where the model is at an endpoint
    data: Path | str | None = None
    split: str = "test"
    limit: int | None = Field(default=None, ge=1)
    out: Path | None = None

    @model_validator(mode="after")
    def _has_one_drafter(self) -> "LabelSettings":
        if self.parser and self.model:
            raise ValueError("drafts come from a --parser or from a --model, and not from both")
        return self
