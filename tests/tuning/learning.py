"""What the tests of batches share, on any device."""

import torch

from ivqa.tuning.samples import Exchange, Sample
from tests.models.tiny import drawn_image

# Answers of very unequal length, two prompts that start alike, and images of two shapes.
SAMPLES = [
    Sample(
        drawn_image(1),
        [
            Exchange("a", "How many hands?", "2"),
            Exchange("b", "How many feet?", "1"),
            Exchange("c", "Describe them.", "A person with a left below-knee prosthesis is running."),
        ],
    ),
    Sample(drawn_image(2, (48, 96)), [Exchange("d", "Where?", "[1,2,30,40]")]),
]


def stirred(tunable):
    """`lora_B` starts at zero, which would leave `lora_A` with no gradient to compare."""
    for number, (name, weight) in enumerate(tunable.model.named_parameters()):
        if "lora_" in name:
            weight.data.copy_(0.1 * torch.randn(weight.shape, generator=torch.Generator().manual_seed(number)))
    return tunable


def loss_and_gradients(tunable, samples=SAMPLES):
    batch = tunable.batch(samples)
    tunable.model.train().zero_grad()
    loss = tunable.loss(tunable.model, batch.inputs) / batch.weight
    loss.backward()
    trained = {name: weight.grad for name, weight in tunable.model.named_parameters() if weight.requires_grad}
    return {"loss": loss.detach(), **trained}
