"""Muon for the matrices that suit it, and AdamW for the other weights.

A few directions make up most of a LoRA matrix's gradient, and AdamW follows those. Muon moves as far along each.
`torch.optim.Muon` takes matrices alone, one at a time and in bfloat16, which most CPUs are slow at.
"""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor
from torch.distributed.tensor import DTensor, distribute_tensor

MOMENTUM = 0.9
UPDATE_SIZE = 0.4  # the root mean square of an update, as a share of the learning rate
FAINTEST = 2e-3  # of a matrix's norm; a fainter direction is mostly rounding, and is not raised to the others


class Muon(torch.optim.AdamW):
    """Each of its groups has the option `suits_muon`."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            by_shape = defaultdict(list)
            for weight in group["params"]:
                if group["suits_muon"] and weight.grad is not None:
                    by_shape[weight.shape].append(weight)
            for weights in by_shape.values():
                updates = orthogonalised(torch.stack([self._take_gradient(weight) for weight in weights]))
                for weight, update in zip(weights, updates, strict=True):
                    if isinstance(weight, DTensor):
                        update = distribute_tensor(update, weight.device_mesh, weight.placements, src_data_rank=None)
                    weight.mul_(1 - group["lr"] * group["weight_decay"])
                    weight.add_(update, alpha=-group["lr"] * UPDATE_SIZE * max(weight.shape) ** 0.5)
        return super().step(closure)

    def _take_gradient(self, weight: Any) -> Tensor:
        """Unsharded, and with Nesterov's momentum. AdamW then finds no gradient, and leaves the weight alone."""
        gradient, weight.grad = weight.grad, None
        if not self.state[weight]:  # AdamW expects a step in every state that it loads
            self.state[weight] = {"step": torch.zeros(()), "momentum": torch.zeros_like(weight)}
        gradient.lerp_(self.state[weight]["momentum"].lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
        return gradient.full_tensor() if isinstance(gradient, DTensor) else gradient


def orthogonalised(matrices: Tensor) -> Tensor:
    """Each of [matrices, rows, columns] with its singular values set to 1. The work grows with the shorter side.

    >>> orthogonalised(torch.tensor([[[0.0, 3, 0], [2, 0, 0]]])).round(decimals=3).abs().tolist()
    [[[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]]]
    """
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    matrices = torch.nn.functional.normalize(matrices.flatten(1)).view_as(matrices)
    squares, directions = torch.linalg.eigh((matrices @ matrices.mT).cpu())  # small, and not every device has `eigh`
    whitening = directions * (squares.clamp(min=0) + FAINTEST**2).rsqrt()[:, None] @ directions.mT
    return whitening.to(matrices.device) @ matrices
