"""A frozen vision transformer's patch tokens for an image and its mirror image, through the feature cache."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ivqa.models.engine.features import FeatureFiles, cache_limit, tensor_digest
from ivqa.models.hardware import fastest_dtype
from ivqa.parsing.parser.augment import normalised

TOKEN_STRIDE = 16  # the picture is resized so that one patch covers this many of its pixels
DEPTHS = (1 / 3, 2 / 3, 1)  # of the blocks whose outputs are used: early ones for edges, late ones for parts
TOKENS_VERSION = 1


class Tokens(NamedTuple):
    """`values` is [batch, rows, columns, channels], before augmentation. `views` has each one's affine matrix."""

    values: Tensor
    views: Tensor


class FrozenEncoder(nn.Module):
    """`transformer` is a Hugging Face model, such as DINOv2, whose input may be any multiple of its patch size."""

    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.transformer = transformer.requires_grad_(False).eval()
        self.layers = [math.ceil(depth * transformer.config.num_hidden_layers) for depth in DEPTHS]
        self.channels = len(DEPTHS) * transformer.config.hidden_size
        self.precision: torch.dtype | None = None  # by default the fastest
        self.is_cached = False

    def train(self, mode: bool = True) -> "FrozenEncoder":
        return self

    def of_sample(self, square: Tensor, extent: tuple[float, float], mirrored: bool) -> Tensor:
        """Tokens, [rows, columns, channels], for `square`: uint8 [3, side, side] with the image at its top left.

        With `mirrored`, the flipped image is encoded and its tokens are flipped back, so they align with `square`.
        """
        side = square.shape[-1]
        columns, rows = (math.ceil(round(length * side) / TOKEN_STRIDE) for length in extent)
        picture = square[:, : rows * TOKEN_STRIDE, : columns * TOKEN_STRIDE]
        tokens = self._cached(picture.flip(-1)).flip(1) if mirrored else self._cached(picture)
        return functional.pad(tokens, (0, 0, 0, side // TOKEN_STRIDE - columns, 0, side // TOKEN_STRIDE - rows))

    def _cached(self, picture: Tensor) -> Tensor:
        if not self.is_cached:
            return self._encoded(picture)
        stored = self._files.get_or_compute({"picture": picture}, lambda: {"tokens": self._encoded(picture)})
        return stored["tokens"].to(self.transformer.device)

    @torch.no_grad()
    def _encoded(self, picture: Tensor) -> Tensor:
        device, patch, dtype = self.transformer.device, self.transformer.config.patch_size, self._dtype()
        rows, columns = (length // TOKEN_STRIDE for length in picture.shape[1:])
        with torch.autocast(device.type, dtype, enabled=dtype != torch.float32):
            pixels = picture.to(device)[None] / 255
            pixels = functional.interpolate(pixels, (rows * patch, columns * patch), mode="bicubic", antialias=True)
            states = self.transformer(normalised(pixels), output_hidden_states=True).hidden_states
        patches = torch.stack([states[layer][0, -rows * columns :] for layer in self.layers], dim=1).float()
        return functional.layer_norm(patches, patches.shape[-1:]).view(rows, columns, -1).bfloat16()

    def _dtype(self) -> torch.dtype:
        self.precision = self.precision or getattr(torch, fastest_dtype(self.transformer.device))
        return self.precision

    @cached_property
    def _files(self) -> FeatureFiles:
        """Named after the weights, so that parsers share tokens exactly when they share a backbone."""
        device = self.transformer.device
        setting = f"parser {TOKENS_VERSION} {device.type} {self.layers} {self._dtype()}"
        return FeatureFiles(tensor_digest(self.transformer.named_parameters(), setting), cache_limit(device))
