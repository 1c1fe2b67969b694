"""A fully convolutional parser on any timm backbone, which also points from each pixel to its person's centre."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from ivqa.parsing.classes import ClassList, meaning_of

WIDTHS = {32: 256, 16: 192, 8: 128, 4: 96}  # by stride
DILATIONS = (1, 2, 4)  # which side a limb is on shows only in the whole body
OFFSET_SCALE = 0.1
BACKGROUND_HEAD_START = 5.0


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


def _block(inputs: int, outputs: int, size: int = 3, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, padding=dilation * (size // 2), dilation=dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Fcn(nn.Module):
    """`backbone` gives feature maps, the finest first, whose last have these `channels` and `strides`."""

    traits: Tensor

    def __init__(
        self, backbone: nn.Module, channels: Sequence[int], strides: Sequence[int], classes: ClassList
    ) -> None:
        super().__init__()
        self.backbone = backbone
        widths = [WIDTHS[min(max(stride, 4), 32)] for stride in strides]
        self.laterals = nn.ModuleList(_block(*pair, size=1) for pair in zip(channels, widths, strict=True))
        self.context = nn.ModuleList(_block(widths[-1], widths[-1], dilation=one) for one in DILATIONS)
        self.narrowings = nn.ModuleList(_block(*pair, size=1) for pair in zip(widths[1:], widths, strict=False))
        self.mixers = nn.ModuleList(_block(width, width) for width in widths[:-1])
        self.register_buffer("traits", traits(classes))
        self.classifier = nn.Linear(widths[0], self.traits.shape[1], bias=False)
        self.class_bias = nn.Parameter(torch.eye(len(classes))[0] * BACKGROUND_HEAD_START)
        self.pointer = nn.Sequential(_block(widths[1], widths[0]), nn.Conv2d(widths[0], 2, 1))

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of [batch, classes, height / 4, width / 4], and offsets of [batch, 2, height / 8, width / 8]."""
        pyramid = self.backbone(pixels)[-len(self.laterals) :]
        *finer, features = (lateral(one) for lateral, one in zip(self.laterals, pyramid, strict=True))
        for block in self.context:
            features = features + block(features)
        for level in reversed(range(len(finer))):
            coarser = features
            features = self.mixers[level](finer[level] + _resized(self.narrowings[level](coarser), finer[level]))
        weight = (self.traits @ self.classifier.weight)[:, :, None, None]
        return functional.conv2d(features, weight, self.class_bias), self.pointer(coarser) * OFFSET_SCALE


def _resized(features: Tensor, like: Tensor) -> Tensor:
    with torch.autocast(features.device.type, enabled=False):  # autocast would do this in float32
        return functional.interpolate(features, like.shape[2:], mode="bilinear")
