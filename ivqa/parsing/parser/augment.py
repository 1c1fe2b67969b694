"""Augmentation, from stored samples to inputs and targets. It runs on the training device, so a GPU never waits."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ivqa.body.parts import IGNORE_ID
from ivqa.parsing.classes import ClassList
from ivqa.parsing.parser.samples import View

TARGET_STRIDE = 2  # losses at half size keep thin parts, and take a quarter of the memory
IMAGENET_MEAN, IMAGENET_STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Targets(NamedTuple):
    """Ids of [batch, height, width]."""

    classes: Tensor
    persons: Tensor


def view_matrix(view: View) -> list[list[float]]:
    """The affine matrix from the view's coordinates to the sample's, both from -1 to 1."""
    cos, sin, side = math.cos(view.turn) / view.zoom, math.sin(view.turn) / view.zoom, -1 if view.flipped else 1
    return [[cos * side, -sin, 2 * view.x - 1], [sin * side, cos, 2 * view.y - 1]]


def colour_matrix(rng: random.Random) -> list[list[float]]:
    """Colour jitter as a 3 x 4 affine matrix on RGB: random saturation, tint, contrast and brightness."""
    saturation, contrast, brightness = (rng.uniform(0.7, 1.3) for _ in range(3))
    gains = [brightness * rng.uniform(0.92, 1.08) for _ in range(3)]
    return [
        [gain * contrast * ((1 - saturation) / 3 + saturation * (row == column)) for column in range(3)]
        + [gain * (1 - contrast) / 2]
        for row, gain in enumerate(gains)
    ]


def normalised(pixels: Tensor) -> Tensor:
    """ImageNet normalisation of [batch, 3, height, width] in 0 to 1."""
    mean, std = (pixels.new_tensor(values)[:, None, None] for values in (IMAGENET_MEAN, IMAGENET_STD))
    return (pixels - mean).div_(std).contiguous(memory_format=torch.channels_last)


def side_swap(classes: ClassList) -> Tensor:
    """A table from each id, 255 included, to the one that it has in a flipped picture."""
    return torch.tensor(classes.mirrored_ids() + [IGNORE_ID] * (IGNORE_ID + 1 - len(classes)))


def augmented(planes: Tensor, views: Tensor, colours: Tensor, swap: Tensor) -> tuple[Tensor, Targets]:
    """Apply each sample's view and colour matrix. `planes` is [batch, 5, side, side]. The padding is black."""
    side = planes.shape[-1]
    pixels = torch.baddbmm(colours[..., 3:], colours[..., :3] / 255, planes[:, :3].flatten(2).float()).clamp_(0, 1)
    pixels = functional.grid_sample(pixels.unflatten(2, (side, side)), view_grid(views, side), align_corners=False)

    # Sampling fills with 0, which must come out as ignored and not as the background.
    ids = torch.stack([IGNORE_ID - planes[:, 3], planes[:, 4]], dim=1).float()
    ids = functional.grid_sample(ids, view_grid(views, side // TARGET_STRIDE), "nearest", align_corners=False).long()
    classes = IGNORE_ID - ids[:, 0]
    flipped = views[:, 0, 0] * views[:, 1, 1] < views[:, 0, 1] * views[:, 1, 0]
    return normalised(pixels), Targets(torch.where(flipped[:, None, None], swap[classes], classes), ids[:, 1])


def view_grid(views: Tensor, side: int) -> Tensor:
    """The same as `affine_grid`, whose matrix product is many times slower on a GPU."""
    steps = (torch.arange(side, device=views.device) * 2 + 1) / side - 1
    along_x, along_y, centre = (column[:, None, None] for column in views.unbind(dim=2))
    return along_x * steps[:, None] + (along_y * steps[:, None, None] + centre)


def as_inputs(planes: Tensor, views: Sequence[View], rngs: Sequence[random.Random]) -> tuple[Tensor, Tensor, Tensor]:
    return planes, torch.tensor([*map(view_matrix, views)]), torch.tensor([*map(colour_matrix, rngs)])
