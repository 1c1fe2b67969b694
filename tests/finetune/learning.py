"""What the tests of batches share, on any device."""

import pytest
import torch

from ivqa.finetune.bsi.body_code import BodyObject
from ivqa.finetune.samples import Sample, Turn
from ivqa.scenes.scene import Part
from tests.models.tiny import drawn_image

HAND = BodyObject("hand", [Part("left_hand", (1, 2, 30, 40))])
# Answers of very unequal length, two prompts that start alike, and images of two shapes.
SAMPLES = [
    Sample(
        drawn_image(1),
        [
            Turn("a", "How many hands?", "2", [HAND]),
            Turn("b", "How many feet?", "1"),
            Turn("c", "Describe them.", "A person with a left below-knee prosthesis is running."),
        ],
    ),
    Sample(drawn_image(2, (48, 96)), [Turn("d", "Where?", "[1,2,30,40]", [HAND], has_boxes=True)]),
]


def mostly_exhaustive(families):
    usual = ("smolvlm", "qwen3_vl", "gemma3", "llava")
    return [pytest.param(one, marks=[] if one in usual else pytest.mark.exhaustive) for one in families]


def with_random_lora(stage):
    """`lora_B` starts at zero, which would leave `lora_A` with no gradient to compare."""
    for number, (name, weight) in enumerate(stage.model.named_parameters()):
        if "lora_" in name:
            weight.data.copy_(0.1 * torch.randn(weight.shape, generator=torch.Generator().manual_seed(number)))
    return stage


def loss_and_gradients(stage, samples=SAMPLES):
    batch = stage.collator.batch(samples)
    stage.model.train().zero_grad()
    loss = stage.loss(stage.model, batch.inputs) / batch.weight
    loss.backward()
    trained = {name: weight.grad for name, weight in stage.model.named_parameters() if weight.requires_grad}
    return {"loss": loss.detach(), **trained}
