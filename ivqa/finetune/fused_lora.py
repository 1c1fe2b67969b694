"""A frozen linear layer and its LoRA as one operation, for training on a CPU.

PEFT's own layer writes its output four times, and its input's gradient three. Here each is written once and added to.
"""

from typing import Any

import torch
from peft.tuners import lora
from torch import Tensor, nn

from ivqa.models.engine.cpu_kernels import Linear, computed_in, product


def fuse_lora(model: nn.Module) -> None:
    """Not for sharded weights, which are gathered only when their own module is called."""
    module: Any
    for module in model.modules():
        if module.__class__ is lora.Linear and type(module.base_layer) in (nn.Linear, Linear):
            has_dropout = not isinstance(module.lora_dropout["default"], nn.Identity)
            if module.base_layer.weight.is_cpu and not has_dropout:
                module.forward = _forward.__get__(module)


def _forward(layer: Any, inputs: Tensor) -> Tensor:
    base = layer.base_layer
    if layer.merged or layer.disable_adapters:
        return lora.Linear.forward(layer, inputs)
    down, up, dtype = layer.lora_A["default"].weight, layer.lora_B["default"].weight, base.weight.dtype
    if computed_in(inputs) != dtype:
        return lora.Linear.forward(layer, inputs)
    return _Fused.apply(inputs.to(dtype), base.weight, base.bias, down, up, layer.scaling["default"])


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, inputs: Tensor, weight: Tensor, bias: Tensor | None, down: Tensor, up: Tensor, scaling: float
    ) -> Tensor:
        down, up = down.to(weight.dtype), up.to(weight.dtype)
        low = product(inputs.reshape(-1, inputs.shape[-1]), down).mul_(scaling)  # [token, rank]
        outputs = product(inputs, weight, bias)
        outputs.view(len(low), -1).addmm_(low, up.T)
        context.save_for_backward(inputs, weight, down, up, low)
        context.scaling = scaling
        return outputs

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        (inputs, weight, down, up, low), wanted = context.saved_tensors, context.needs_input_grad
        gradient = gradient.reshape(len(low), -1)
        by_low = product(gradient, up.T).mul_(context.scaling)
        by_input = product(gradient, weight.T).addmm_(by_low, down).view_as(inputs) if wanted[0] else None
        by_down = product(by_low.T, inputs.reshape(len(low), -1).T) if wanted[3] else None
        by_up = product(low.T, gradient.T).T if wanted[4] else None
        return by_input, None, None, by_down, by_up, None
