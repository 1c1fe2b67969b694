"""A fully convolutional parser on any timm backbone, which also predicts each pixel's offset to its person's centre."""

from collections.abc import Sequence

from torch import Tensor, nn
from torch.nn import functional

from ivqa.parsing.classes import ClassList
from ivqa.parsing.parser.architectures.common import (
    OFFSET_SCALE,
    Outputs,
    background_prior,
    block,
    resized_like,
    traits,
)
from ivqa.parsing.parser.augment import Targets

WIDTHS = {32: 256, 16: 192, 8: 128, 4: 96}  # by stride
DILATIONS = (1, 2, 4)  # telling left from right needs a receptive field of the whole body


class Fcn(nn.Module):
    """`backbone` returns feature maps, finest first. The last of them have these `channels` and `strides`."""

    traits: Tensor

    def __init__(
        self, backbone: nn.Module, channels: Sequence[int], strides: Sequence[int], classes: ClassList
    ) -> None:
        super().__init__()
        self.backbone = backbone
        widths = [WIDTHS[min(max(stride, 4), 32)] for stride in strides]
        self.laterals = nn.ModuleList(block(*pair, size=1) for pair in zip(channels, widths, strict=True))
        self.context = nn.ModuleList(block(widths[-1], widths[-1], dilation=one) for one in DILATIONS)
        self.narrowings = nn.ModuleList(block(*pair, size=1) for pair in zip(widths[1:], widths, strict=False))
        self.mixers = nn.ModuleList(block(width, width) for width in widths[:-1])
        self.register_buffer("traits", traits(classes))
        self.classifier = nn.Linear(widths[0], self.traits.shape[1], bias=False)
        self.class_bias = background_prior(classes)
        self.pointer = nn.Sequential(block(widths[1], widths[0]), nn.Conv2d(widths[0], 2, 1))

    def forward(self, pixels: Tensor, targets: Targets | None = None) -> Outputs:
        """Logits of [batch, classes, height / 4, width / 4], and offsets of [batch, 2, height / 8, width / 8]."""
        pyramid = self.backbone(pixels)[-len(self.laterals) :]
        *finer, features = (lateral(one) for lateral, one in zip(self.laterals, pyramid, strict=True))
        for layer in self.context:
            features = features + layer(features)
        for level in reversed(range(len(finer))):
            coarser = features
            features = self.mixers[level](finer[level] + resized_like(self.narrowings[level](coarser), finer[level]))
        weight = (self.traits @ self.classifier.weight)[:, :, None, None]
        return Outputs(functional.conv2d(features, weight, self.class_bias), self.pointer(coarser) * OFFSET_SCALE)
