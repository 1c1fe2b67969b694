"""Our implementation of SegNeXt-T (Guo et al., 2022): convolutional attention, and a matrix-decomposition decoder."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ivqa.parsing.classes import ClassList
from ivqa.parsing.parser.architectures.common import Outputs, background_prior, block, resized_like
from ivqa.parsing.parser.augment import Targets

WIDTH = 256
STAGES = ((32, 3, 8), (64, 3, 8), (160, 5, 4), (256, 2, 4))  # channels, blocks, and how much their MLP expands
STRIPS = (7, 11, 21)
LAYER_SCALE = 1e-2
RANK, UPDATES = 16, 6


def _depthwise(channels: int, height: int, width: int) -> nn.Module:
    return nn.Conv2d(channels, channels, (height, width), padding=(height // 2, width // 2), groups=channels)


class MultiScaleAttention(nn.Module):
    """Pairs of strip convolutions approximate large kernels, and their sum gates the features."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.before, self.mixer, self.after = (nn.Conv2d(channels, channels, 1) for _ in range(3))
        self.local = _depthwise(channels, 5, 5)
        self.strips = nn.ModuleList(
            nn.Sequential(_depthwise(channels, 1, length), _depthwise(channels, length, 1)) for length in STRIPS
        )

    def forward(self, features: Tensor) -> Tensor:
        values = functional.gelu(self.before(features))
        local = self.local(values)
        return features + self.after(values * self.mixer(sum((strip(local) for strip in self.strips), local)))


class EncoderBlock(nn.Module):
    def __init__(self, channels: int, expansion: int) -> None:
        super().__init__()
        wide = channels * expansion
        self.attention = nn.Sequential(nn.BatchNorm2d(channels), MultiScaleAttention(channels))
        self.mlp = nn.Sequential(
            nn.BatchNorm2d(channels),
            nn.Conv2d(channels, wide, 1),
            _depthwise(wide, 3, 3),
            nn.GELU(),
            nn.Conv2d(wide, channels, 1),
        )
        self.scales = nn.Parameter(torch.full((2, channels, 1, 1), LAYER_SCALE))

    def forward(self, features: Tensor) -> Tensor:
        for scale, branch in zip(self.scales.to(features.dtype), (self.attention, self.mlp), strict=True):
            features = features + scale * branch(features)
        return features


def _halving(inputs: int, outputs: int) -> list[nn.Module]:
    return [nn.Conv2d(inputs, outputs, 3, 2, 1), nn.BatchNorm2d(outputs)]


def low_rank(features: Tensor, bases: Tensor) -> Tensor:
    """Non-negative matrix factorisation of [batch, channels, places]. Only its last update has a gradient."""

    def updated(factor: Tensor, other: Tensor, whole: Tensor) -> Tensor:
        return factor * (whole @ other) / (factor @ (other.mT @ other) + 1e-6)

    with torch.no_grad():
        codes = (features.mT @ bases).softmax(dim=2)
        for _ in range(UPDATES):
            codes = updated(codes, bases, features.mT)
            bases = updated(bases, codes, features)
    return bases @ updated(codes, bases, features.mT).mT


class SegNext(nn.Module):
    bases: Tensor

    def __init__(self, classes: ClassList, width: int) -> None:
        super().__init__()
        self.stages, before = nn.ModuleList(), STAGES[0][0] // 2
        for channels, count, expansion in STAGES:
            stem = [] if self.stages else [*_halving(3, before), nn.GELU()]
            blocks = (EncoderBlock(channels, expansion) for _ in range(count))
            self.stages.append(nn.Sequential(*stem, *_halving(before, channels), *blocks, nn.GroupNorm(1, channels)))
            before = channels
        self.squeeze = block(sum(stage[0] for stage in STAGES[1:]), width, size=1)
        self.lower_bread = nn.Conv2d(width, width, 1)
        self.upper_bread = nn.Sequential(nn.Conv2d(width, width, 1, bias=False), nn.BatchNorm2d(width))
        # Fixed initial bases for the factorisation make inference deterministic.
        self.register_buffer("bases", torch.rand(width, RANK))
        self.classifier = nn.Sequential(
            block(width, width, size=1), nn.Dropout2d(0.1), nn.Conv2d(width, len(classes), 1)
        )
        self.class_bias = background_prior(classes)

    def forward(self, pixels: Tensor, targets: Targets | None = None) -> Outputs:
        pyramid = [pixels]
        for stage in self.stages:
            pyramid.append(stage(pyramid[-1]))
        features = self.squeeze(torch.cat([resized_like(one, pyramid[2]) for one in pyramid[2:]], dim=1))
        ham = functional.relu(self.lower_bread(features))
        bases = self.bases.expand(len(pixels), -1, -1)
        bases = functional.normalize(torch.rand_like(bases) if self.training else bases, dim=1)
        with torch.autocast(pixels.device.type, enabled=False):
            ham = low_rank(ham.flatten(2).float(), bases).unflatten(2, ham.shape[2:])
        features = functional.relu(features + self.upper_bread(ham))
        return Outputs(self.classifier(features) + self.class_bias[:, None, None])
