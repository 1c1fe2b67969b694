"""What a trainer tells the loop, and the order and learning rates that follow from it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import torch

from ivqa.core.seeds import seeded
from ivqa.tuning.loop.settings import LoopSettings


class Draw(NamedTuple):
    """One use of one image. Seed any augmentation from it, so that a resumed run sees what an unbroken one would."""

    epoch: int
    image: int


@dataclass(frozen=True)
class Batch:
    """`weight` is how many terms the loss of `inputs` sums, such as tokens or images. `counts` are logged."""

    inputs: Any
    weight: float
    counts: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Stage:
    """`rates` has the peak learning rate of each parameter group. Every process calls each of the functions.

    `load` runs in background threads. `loss` gives a sum, not a mean, and must call the model that it is handed.
    `validate` gives scores, of which `score` is maximised: the stage ends with the weights that scored best.
    `finish` is then handed the trained weights by name, on the main process alone, and may be called again on resuming.
    """

    name: str
    steps: int
    images: int
    rates: Mapping[str, float]
    load: Callable[[list[Draw]], Batch]
    loss: Callable[[torch.nn.Module, Any], torch.Tensor]
    validate: Callable[[], dict[str, float]] | None = None
    finish: Callable[[dict[str, torch.Tensor]], None] | None = None


def draws_of_step(stage: Stage, step: int, settings: LoopSettings) -> list[Draw]:
    """The images of a step, counted from 1. Epochs follow each other without a gap, so no step is short."""
    places = range((step - 1) * settings.images_per_step, step * settings.images_per_step)
    return [
        Draw(epoch, _shuffled(stage.images, settings.seed, stage.name, epoch)[place])
        for epoch, place in (divmod(place, stage.images) for place in places)
    ]


def rate_share(step: int, steps: int, settings: LoopSettings) -> float:
    """The share of the peak learning rate that a step, counted from 1, takes.

    >>> [round(rate_share(step, 6, LoopSettings(warmup=1 / 3, final_rate=0)), 2) for step in range(1, 7)]
    [0.5, 1.0, 1.0, 0.85, 0.5, 0.15]
    """
    warm = round(settings.warmup * steps)
    if step <= warm:
        return step / warm
    cosine = (1 + math.cos(math.pi * (step - 1 - warm) / (steps - warm))) / 2
    return settings.final_rate + (1 - settings.final_rate) * cosine


@lru_cache(maxsize=4)
def _shuffled(count: int, *seed: object) -> list[int]:
    return seeded(*seed).sample(range(count), count)
