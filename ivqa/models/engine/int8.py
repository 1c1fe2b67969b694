"""`--quantize w8a8`: linear layers whose weights and inputs are both int8, on oneDNN's kernels for x86 processors.

A few channels of a transformer's activations are far larger than the rest, and one scale for a token would round the
rest away. So each channel is first scaled against its weights (as in SmoothQuant), and blocks of channels are rotated
by a Hadamard matrix, which spreads what still stands out (as in QuaRot). The weights undo both.
"""

import math
import platform
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn
from torch.nn.functional import normalize

from ivqa.core.errors import IvqaError

ROTATED_TOGETHER = 64  # channels
LARGEST_INPUT, ZERO_POINT = 127, 128
LARGEST_WEIGHT = 100  # without VNNI, pairs of products are summed in 16 bits, which 127 would often overflow
VALUES_AT_ONCE = 2**16  # the passes over these stay in the processor's cache
TINY = 1e-12


def check_int8_device(device: torch.device) -> None:
    if device.type != "cpu" or platform.machine().lower() not in {"x86_64", "amd64"}:
        raise IvqaError("--quantize w8a8 runs on x86 processors alone. Add --device cpu there, or use --quantize 8bit.")


def use_int8(roots: Iterable[nn.Module], calibrate: Callable[[], object]) -> None:
    """Quantise the linear layers within `roots` that `calibrate` runs. Their float weights stay, unread."""
    layers = {module for root in roots for module in root.modules() if isinstance(module, nn.Linear)}
    energies: dict[nn.Linear, Tensor] = {}
    leaders: dict[nn.Linear, nn.Linear] = {}  # the first of the layers that read one tensor, such as q, k and v
    last: list = [None, None]

    def watch(layer: nn.Linear, inputs: tuple[Tensor, ...]) -> None:
        if inputs[0] is not last[0]:
            last[:] = inputs[0], layer
        leaders.setdefault(layer, last[1])
        tokens = normalize(inputs[0].reshape(-1, layer.in_features).float())
        energies[layer] = energies.get(layer, 0) + tokens.square().sum(dim=0)

    with ExitStack() as hooks, torch.no_grad():
        for layer in layers:
            hooks.enter_context(layer.register_forward_pre_hook(watch))
        calibrate()
    groups = defaultdict(list)
    for layer, leader in leaders.items():
        groups[leader].append(layer)
    for leader, group in groups.items():
        quantiser = InputQuantiser(energies[leader].sqrt(), [layer.weight.detach().float() for layer in group])
        for layer in group:
            Int8Linear.convert(layer, quantiser)


class InputQuantiser:
    """Quantises a tensor once for all the layers that read it. With a scale for each token, batches do not matter."""

    def __init__(self, channel_sizes: Tensor, weights: list[Tensor]) -> None:
        inputs, outputs = channel_sizes, torch.cat(weights).norm(dim=0)
        # A channel that was quiet in calibration need not be so later.
        inputs, outputs = (sizes.clamp(min=max(float(sizes.median()) / 2, TINY)) for sizes in (inputs, outputs))
        self.smoothing = (outputs / inputs).sqrt()
        block = math.gcd(len(inputs), ROTATED_TOGETHER)
        self.rotation = torch.from_numpy(hadamard(block)).float() / math.sqrt(block)
        self._readers = len(weights)
        self._for_others: list[tuple[Tensor, Tensor, Tensor]] = []

    def rotated(self, rows: Tensor) -> Tensor:
        return (rows.reshape(-1, len(self.rotation)) @ self.rotation).view(rows.shape)

    def __call__(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Bytes, [token, channel], and their scales, [token, 1]."""
        if self._for_others and self._for_others[-1][0] is inputs:
            return self._for_others.pop()[1:]
        tokens = inputs.reshape(-1, len(self.smoothing))
        rounded, scales = torch.empty(tokens.shape, dtype=torch.uint8), torch.empty(len(tokens), 1)
        step = max(1, VALUES_AT_ONCE // len(self.smoothing))
        for start in range(0, len(tokens), step):
            rows = self.rotated(tokens[start : start + step] * self.smoothing)
            scale = scales[start : start + step] = rows.abs().amax(dim=1, keepdim=True).div_(LARGEST_INPUT).add_(TINY)
            rounded[start : start + step] = rows.mul_(scale.reciprocal()).add_(ZERO_POINT + 0.5)  # copying truncates
        self._for_others = [(inputs, rounded, scales)] * (self._readers - 1)
        return rounded, scales


class Int8Linear(nn.Linear):
    quantiser: InputQuantiser
    packed: tuple[Tensor, Tensor, Tensor]  # the weights in oneDNN's layout, their scales and their zero points

    @classmethod
    def convert(cls, layer: nn.Linear, quantiser: InputQuantiser) -> None:
        weight = quantiser.rotated(layer.weight.detach().float() / quantiser.smoothing)
        scales = weight.abs().amax(dim=1) / LARGEST_WEIGHT + TINY
        rounded = torch.ops.onednn.qlinear_prepack(weight.div_(scales[:, None]).round_().to(torch.int8), None)
        layer.__class__ = cls
        vars(layer).update(quantiser=quantiser, packed=(rounded, scales, torch.zeros(len(scales), dtype=torch.long)))

    def forward(self, input: Tensor) -> Tensor:
        if not input.numel():  # an expert that no token chose
            return super().forward(input)
        rounded, scales = self.quantiser(input)
        outputs = torch.ops.onednn.qlinear_pointwise.default(
            rounded, 1.0, ZERO_POINT, *self.packed, None, 1.0, 0, torch.float32, "none", [], ""
        )
        if self.bias is None:
            outputs.mul_(scales)
        else:
            torch.addcmul(self.bias, outputs, scales, out=outputs)
        return outputs.view(*input.shape[:-1], -1).to(input.dtype)
