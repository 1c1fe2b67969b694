"""What a user chooses about the loop. No torch is imported."""

import os
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

# These leave the weights as they would have been, so they may differ when a run is resumed.
FREE_SETTINGS = {"batch_size", "checkpoint_every", "trackers"}


class LoopSettings(BaseModel):
    """A step learns from `images_per_step` images, however many processes share them.

    A process takes `batch_size` of them through the model at once (by default its whole share), and accumulates.
    The learning rate rises over the `warmup` share of a stage, then falls along a cosine to the share `final_rate`.
    A stage that can be validated is, after each `validate_every` steps and after its last; 0 means never.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    images_per_step: int = Field(default=4, ge=1)
    batch_size: int | None = Field(default=None, ge=1)
    optimizer: Literal["adamw", "muon", "adamw_8bit", "paged_adamw_8bit"] = "adamw"
    warmup: float = Field(default=0.05, ge=0, le=1)
    final_rate: float = Field(default=0.05, ge=0, le=1)
    weight_decay: float = Field(default=0.0, ge=0)
    max_grad_norm: float = Field(default=1.0, gt=0)
    checkpoint_every: int = Field(default=25, ge=1)
    validate_every: int = Field(default=250, ge=0)
    trackers: tuple[Literal["tensorboard", "wandb"], ...] = ()
    seed: int = 0

    @field_validator("optimizer")
    @classmethod
    def _can_be_sharded(cls, optimizer: str) -> str:
        """`accelerate launch` sets the variable, so this is known before any image is rendered or weight is loaded."""
        if optimizer.endswith("8bit") and os.environ.get("ACCELERATE_USE_FSDP", "").lower() == "true":
            raise ValueError(f"{optimizer} cannot update weights that FSDP shards. Use adamw, or launch with ddp.yaml")
        return optimizer
