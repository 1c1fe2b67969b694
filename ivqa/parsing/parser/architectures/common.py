"""The output type of every network, and the layers that several of them use."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ivqa.parsing.classes import ClassList, meaning_of

BACKGROUND_BIAS = 5.0
OFFSET_SCALE = 0.1


class People(NamedTuple):
    """One image's people. A pixel belongs to the person whose mask in `masks`, [people, height, width], is highest."""

    masks: Tensor
    scores: Tensor


class Outputs(NamedTuple):
    """`logits` is [batch, classes, height, width]. People are given as `offsets` to their centres, or as `people`.

    In training, `own_loss` replaces the pixel losses, and `added_loss` and `chain_loss` are added to them. If `points`
    is set, it is [batch, points] of indices into the flattened targets, and `logits` is [batch, classes, 1, points].
    `features` is the input of the limb-state head.
    """

    logits: Tensor
    offsets: Tensor | None = None
    own_loss: Tensor | None = None
    added_loss: Tensor | None = None
    chain_loss: Tensor | None = None
    people: list[People] | None = None
    points: Tensor | None = None
    features: Tensor | None = None


def traits(classes: ClassList) -> Tensor:
    """[classes, traits]: whether each class is itself, and is of each side, segment, kind and tier.

    A class's logit is the sum of its traits' logits. So a rare class, such as a cosmetic left forearm prosthesis,
    learns "left" from every left hand and "cosmetic" from the other seven sites.
    """
    own = []
    for name in classes.names:
        meaning = meaning_of(name)
        limb_type = meaning.limb and meaning.limb.split("_")[1]
        kind = meaning.kind if meaning.is_difference else None
        shared = [meaning.side, meaning.segment, meaning.limb, limb_type, kind, meaning.tier]
        shared += [kind and f"{kind} {meaning.segment}", meaning.tier and f"{meaning.tier} {limb_type}"]
        own.append({f"class {name}", *filter(None, shared)})
    every = sorted(set().union(*own))
    return torch.tensor([[trait in one for trait in every] for one in own], dtype=torch.float32)


def background_prior(classes: ClassList) -> nn.Parameter:
    """A class bias that favours the background, so that the first steps are not spent on learning that prior."""
    return nn.Parameter(torch.eye(len(classes))[0] * BACKGROUND_BIAS)


def block(inputs: int, outputs: int, size: int = 3, dilation: int = 1, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def resized_like(features: Tensor, like: Tensor) -> Tensor:
    with torch.autocast(features.device.type, enabled=False):  # autocast would do this in float32
        return functional.interpolate(features, like.shape[-2:], mode="bilinear")


def ids_like(ids: Tensor, like: Tensor) -> Tensor:
    """[batch, height, width] of ids at the size of a feature map."""
    return functional.interpolate(ids[:, None].float(), like.shape[-2:], mode="nearest-exact")[:, 0].long()


def person_masks(persons: Tensor) -> Tensor:
    """[people, height, width], from one image's ids."""
    present = persons.unique()
    return persons == present[present > 0, None, None]
