"""The settings of `ivqa parsing prompt`. No torch is imported."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ivqa.models.settings import ModelSettings

SEGMENTER = "facebook/sam2.1-hiera-tiny"
TEXT_MODELS = {"clipseg": "CIDAS/clipseg-rd64-refined", "detector": "IDEA-Research/grounding-dino-tiny"}
THRESHOLDS = {"clipseg": 0.5, "detector": 0.3}
LESSON_WORDING = "Locate any {thing}."  # as BSI's lessons ask


class PromptSettings(BaseModel):
    """The methods `point` and `box` take their prompts from the truth. The others give class names to `model`.

    `ask` names the classes `present` in each image's truth, which a point or a true box also reveals, or `all`. A VLM
    is asked `wording`; `hint` adds a line on how to write boxes in the convention `boxes`.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    method: Literal["point", "box", "clipseg", "detector", "vlm"]
    model: ModelSettings | None = None
    segmenter: str = SEGMENTER
    ask: Literal["present", "all"] = "present"
    group: str = "all"
    threshold: float | None = Field(default=None, ge=0, le=1)
    wording: str = "Find any {thing}."
    hint: bool = True
    boxes: str | None = None
    max_new_tokens: int = Field(default=96, ge=1)
    device: str | None = None
    not_consent: tuple[str, ...] = ()  # as for `push`, where the model is at an endpoint

    @property
    def is_from_truth(self) -> bool:
        return self.method in ("point", "box")

    @model_validator(mode="after")
    def _fits_its_method(self) -> "PromptSettings":
        if self.method == "vlm" and not self.model:
            raise ValueError("the method vlm needs a --model")
        if self.is_from_truth and (self.model or self.ask == "all"):
            raise ValueError(f"the method {self.method} reads no words, so it takes no --model and no --ask")
        if self.method != "vlm" and self.model and (self.model.adapter or self.model.endpoint):
            raise ValueError("only the method vlm takes an --adapter or an --endpoint")
        if "{thing}" not in self.wording:
            raise ValueError("the wording needs {thing} in it, where the class is named")
        return self


class PromptRecord(BaseModel):
    """Every setting that can change a score."""

    format_version: int = 1
    settings: dict[str, Any]
