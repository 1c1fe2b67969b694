"""Loading a pretrained vision model, such as a detector or a segmenter, with its processor."""

from typing import Any

import torch
import transformers

from ivqa.models.hardware import choose_device
from ivqa.models.pretrained import load_complete, loading, quietly


def model_and_processor(
    name: str, model_class: str, processor_class: str, device: str | None, revision: str | None = None
) -> tuple[Any, Any]:
    """The classes are named as in transformers. The model is in float32, on `device` or else on the best one."""
    place = choose_device(device)
    with loading(name, f"Give a model that {model_class} loads."), quietly():
        model = load_complete(getattr(transformers, model_class), name, revision=revision, dtype=torch.float32)
        return model.to(place), getattr(transformers, processor_class).from_pretrained(name, revision=revision)
