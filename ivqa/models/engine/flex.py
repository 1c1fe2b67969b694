"""Packed training on a GPU through FlexAttention, which skips the blocks of a mask that hide everything.

It has not been run on a GPU. A CPU can test its output, but has no backward pass for it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention.flex_attention import BlockMask, create_block_mask, flex_attention
from torch.utils.weak import WeakTensorKeyDictionary
from transformers import AttentionInterface, AttentionMaskInterface

from ivqa.models.engine import cpu_kernels
from ivqa.models.hardware import uses_gpu_path
from ivqa.models.weights import Vlm

ATTENTION_NAME = "ivqa_flex"

_BLOCK_MASKS = WeakTensorKeyDictionary()


def use_flex(vlm: Vlm) -> None:
    if uses_gpu_path("flex", vlm.network.device):
        vlm.network.get_submodule(vlm.structure.language_model).set_attn_implementation(ATTENTION_NAME)


def attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, attention_mask: Tensor | None, **options: Any
) -> tuple[Tensor, None]:
    """FlexAttention for whole sequences with a mask of their own, if the user asked for it. Else the usual one."""
    mask, length = attention_mask, query.shape[2]
    is_packed = mask is not None and mask.shape == (len(query), 1, length, length) and length > 1
    if not (is_packed and uses_gpu_path("flex", query.device)) or cpu_kernels.has_extras(options):
        return cpu_kernels.attention(module, query, key, value, mask, **options)
    assert mask is not None
    if mask not in _BLOCK_MASKS:  # all layers get the same one
        _BLOCK_MASKS[mask] = _block_mask(mask)
    # Under autocast, norms and rotations leave the queries and keys in float32.
    query, key = query.to(value.dtype), key.to(value.dtype)
    attended = _kernel(query.device.type)(
        query, key, value, block_mask=_BLOCK_MASKS[mask], scale=options.get("scaling"), enable_gqa=True
    )
    return attended.transpose(1, 2).contiguous(), None


def _block_mask(mask: Tensor) -> BlockMask:
    visible = mask[:, 0].clone() if mask.dtype == torch.bool else mask[:, 0] == 0  # a view would keep `mask` alive
    rows, length, _ = visible.shape
    return create_block_mask(
        lambda row, _, token, key: visible[row, token, key], rows, None, length, length, mask.device
    )


@cache
def _kernel(device: str) -> Callable[..., Any]:
    return torch.compile(flex_attention) if device == "cuda" else flex_attention


AttentionInterface.register(ATTENTION_NAME, attention)
AttentionMaskInterface.register(ATTENTION_NAME, AttentionMaskInterface()["sdpa"])
