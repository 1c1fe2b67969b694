"""What a user chooses about fine-tuning, from a recipe and from flags. No torch is imported."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from ivqa.core.errors import IvqaError
from ivqa.core.files import parse_yaml, user_path
from ivqa.core.records import named_settings, parse_record, read_settings
from ivqa.models.settings import Dtype, Engine, ModelSettings, Quantization
from ivqa.training.recipes import RECIPES
from ivqa.training.settings import LoopSettings


class TrainSettings(LoopSettings):
    """docs/fine-tuning.md explains each field."""

    model: str = Field(min_length=1)
    revision: str | None = None
    trust_remote_code: bool = False
    image_size: int | None = Field(default=None, ge=16)
    system: str | None = None
    boxes: str | None = None

    data: str | None = None
    train_images: PositiveInt | None = None
    validation_images: PositiveInt = 64
    mirror: bool = False
    max_tokens: PositiveInt = 4096

    ordinary_photos: Path | None = None
    intact_share: float = Field(default=0.3, ge=0, le=0.5)
    general_share: float = Field(default=0.2, ge=0, le=0.5)
    report_harm: bool = True

    bsi_steps: NonNegativeInt = 500
    align_steps: NonNegativeInt | None = None
    alignment: Literal["auto", "gradient"] = "auto"
    lessons_per_image: PositiveInt = 8
    lessons_with_tasks: NonNegativeInt = 2
    questions_with_lessons: NonNegativeInt = 1
    attention_loss: NonNegativeFloat = 0.15
    hold_loss: NonNegativeFloat = 0.5
    start_from: Path | None = None
    steps: NonNegativeInt = 1000
    questions_per_image: PositiveInt = 8
    task_mix: dict[str, NonNegativeFloat] = Field(default_factory=dict)

    lora_rank: NonNegativeInt = 16
    lora_alpha: PositiveInt = 32
    lora_dropout: float = Field(default=0.0, ge=0, lt=1)
    tower_lora: bool = False
    learning_rate: PositiveFloat = 3e-4
    connector_rate: NonNegativeFloat = 1e-4

    engine: Engine = "shared"
    dtype: Dtype = "auto"
    quantize: Quantization | None = None
    gradient_checkpointing: bool = False
    device: str | None = None

    @model_validator(mode="after")
    def _has_steps(self) -> "TrainSettings":
        if not self.bsi_steps + self.steps:
            raise ValueError("bsi_steps and steps are both 0, so there is nothing to train")
        return self

    @model_validator(mode="after")
    def _can_train_whole(self) -> "TrainSettings":
        if not self.lora_rank and self.quantize:
            raise ValueError("lora_rank 0 trains the model's own weights, which cannot be quantised")
        if not self.lora_rank and self.start_from:
            raise ValueError("lora_rank 0 takes no start_from: give as the model a tuned one, or a merged adapter")
        return self

    @property
    def uses_bsi(self) -> bool:
        """Otherwise the run is plain fine-tuning, with none of BSI's lessons and losses."""
        return bool(self.bsi_steps or self.start_from)

    @property
    def model_settings(self) -> ModelSettings:
        return ModelSettings(**self.model_dump(include=set(ModelSettings.model_fields) - {"batch_size"}))


def read_recipe(config: Path | str | None = None, **chosen: Any) -> TrainSettings:
    """A recipe's settings with `chosen` laid over them. `config` is a YAML file, or the name of a shipped recipe.

    >>> settings = read_recipe("cpu", steps=10, seed=None)
    >>> settings.model, settings.steps, settings.seed
    ('HuggingFaceTB/SmolVLM-256M-Instruct', 10, 0)
    """
    return changed_recipe(config, {name: value for name, value in chosen.items() if value is not None})


def changed_recipe(config: Path | str | None, changes: Mapping[str, Any]) -> TrainSettings:
    """Here None is a value, which takes back the recipe's."""
    recipe = _recipe(config) if config else {}
    chosen = named_settings(TrainSettings, changes.items(), "The training settings")
    if (recipe | chosen).get("start_from"):  # it takes the place of stage 1, unless more of that is asked for beside it
        recipe["bsi_steps"] = 0 if "start_from" in chosen else recipe.get("bsi_steps", 0)
    if "model" not in recipe | chosen:
        raise IvqaError("No model is named. Give --model a Hub id or a folder, or give --config a recipe.")
    return parse_record(TrainSettings, recipe | chosen, config or "The training settings")


def parse_changes(changes: Iterable[str]) -> dict[str, Any]:
    """Settings as they are typed after --set.

    >>> parse_changes(["mirror=true", "task_mix={counting: 2}"])
    {'mirror': True, 'task_mix': {'counting': 2}}
    """
    return named_settings(TrainSettings, map(_change, changes), "--set")


def _change(change: str) -> tuple[str, Any]:
    name, equals, value = change.partition("=")
    if equals and value.strip():
        return name, parse_yaml(value, f"--set {name}")
    raise IvqaError(f"--set {change}: cannot be read. Write NAME=VALUE, with the value as in a YAML recipe.")


def _recipe(config: Path | str) -> dict[str, Any]:
    path, shipped = user_path(config), {recipe.stem: recipe for recipe in sorted(RECIPES.glob("*.yaml"))}
    if not path.is_file() and str(path) not in shipped:
        raise IvqaError(f"{path}: there is no such file. Give --config a YAML file, or one of: {', '.join(shipped)}.")
    return read_settings(TrainSettings, path if path.is_file() else shipped[str(path)])
