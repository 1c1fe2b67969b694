"""Attention that skips masked keys, on any CPU, and faster matrix products on AMD's.

PyTorch gives float32 products, and those inside its attention in any dtype, to Intel's MKL, which runs at half speed or
less on AMD. oneDNN, which PyTorch also carries, chooses its kernels by the instructions that a processor has.
"""

from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from torch.utils.weak import WeakTensorKeyDictionary
from transformers import AttentionInterface, AttentionMaskInterface, PreTrainedModel

ATTENTION_NAME = "ivqa_blocks"
FEWEST_QUERIES = 64  # for fewer, the loop over heads and blocks costs more than it saves
MASKED_BLOCK, UNMASKED_BLOCK = 128, 1024  # queries
KEY_STEP = 32  # oneDNN compiles a kernel for each new shape
MOST_SCORES = 2**19

_BLOCKS_OF_MASKS = WeakTensorKeyDictionary()


@cache
def prefers_onednn() -> bool:
    return torch.backends.mkldnn.is_available() and "AMD" in torch.cpu.get_capabilities().get("cpu_name", "")


def use_cpu_kernels(network: PreTrainedModel) -> None:
    """Change how the network computes, and none of its weights or their names."""
    for module in network.modules():
        if isinstance(module, PreTrainedModel) and _can_replace_attention(module):
            module.config._attn_implementation_internal = ATTENTION_NAME
    if prefers_onednn():
        use_onednn(network)


def use_onednn(network: nn.Module) -> None:
    for module in network.modules():
        if type(module) is nn.Linear and module.weight.dtype == torch.float32:
            module.__class__ = Linear


def product(left: Tensor, right: Tensor, bias: Tensor | None = None) -> Tensor:
    """`left @ right.T + bias`, with no gradient."""
    if _suits_onednn(left):
        return torch.ops.mkldnn._linear_pointwise.default(left, right, bias, "none", [], "")
    return linear(left, right, bias)


def computed_in(inputs: Tensor) -> torch.dtype:
    """The dtype that autocast would give a product of these inputs."""
    return torch.get_autocast_dtype("cpu") if torch.is_autocast_enabled("cpu") else inputs.dtype


def _suits_onednn(inputs: Tensor) -> bool:
    """In bfloat16, PyTorch's own products are oneDNN's wherever the processor has the instructions."""
    return inputs.is_cpu and inputs.dtype == torch.float32 and inputs.numel() > 0 and prefers_onednn()


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if not (_suits_onednn(input) and computed_in(input) == self.weight.dtype == torch.float32):
            return super().forward(input)
        return (_Product.apply if torch.is_grad_enabled() else product)(input, self.weight, self.bias)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        context.save_for_backward(inputs if weight.requires_grad else None, weight)
        return product(inputs, weight, bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        (inputs, weight), wanted = context.saved_tensors, context.needs_input_grad
        rows = gradient.reshape(-1, len(weight))
        return (
            product(gradient, weight.T) if wanted[0] else None,
            product(rows.T, inputs.reshape(len(rows), -1).T) if wanted[1] else None,
            rows.sum(dim=0) if wanted[2] else None,
        )


def _is_native(inputs: Tensor) -> bool:
    """Whether oneDNN has kernels for these inputs on this processor, and is to be preferred."""
    dtype = computed_in(inputs)
    has_kernels = dtype == torch.float32 or (dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported())
    return inputs.is_cpu and prefers_onednn() and has_kernels


def _can_replace_attention(model: PreTrainedModel) -> bool:
    return model.config._attn_implementation == "sdpa" and model._supports_attention_backend


def suits_blocks(query: Tensor, is_masked: bool = True) -> bool:
    """Where MKL is at home, blocks gain only by the keys that they skip."""
    skips_keys = is_masked and query.is_cpu and computed_in(query) == torch.float32
    return query.shape[2] >= FEWEST_QUERIES and (skips_keys or _is_native(query))


def attend_in_blocks(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, scaling: float | None) -> Tensor:
    """From [row, head, token, channel] to [row, token, head, channel]. `mask` is [row, 1, token, key].

    Each block of queries reads only the keys that one of them can see, which in a tree of questions is under half.
    """
    dtype, scaling = computed_in(query), scaling or query.shape[-1] ** -0.5
    with torch.autocast("cpu", enabled=False):
        return _Attention.apply(query.to(dtype), key.to(dtype), value.to(dtype), mask, scaling)


class _Attention(torch.autograd.Function):
    """Like flash attention, it keeps no weights for the backward pass, and computes them again.

    Query heads that share a key head are laid out as further queries, so that no key is repeated.
    """

    @staticmethod
    def forward(context: Any, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, scaling: float) -> Tensor:
        context.save_for_backward(query, key, value)
        context.blocks, context.scaling = _blocks(query, mask), scaling
        query, attended = query * scaling, query.new_empty(len(query), query.shape[2], query.shape[1], value.shape[3])
        for block in context.blocks:
            output = block.of_queries(attended.transpose(1, 2))
            queries, keys, values = _grouped(block.of_queries(query), key), block.of_keys(key), block.of_keys(value)
            for heads in _head_chunks(queries, keys):
                weights = block.weights(queries[heads], keys[heads])
                part = output.unflatten(0, (len(keys), -1))[heads]
                part.copy_(_products(weights, values[heads].mT).view(part.shape))
        return attended

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        query, key, value = context.saved_tensors
        query, by_query = query * context.scaling, torch.empty_like(query)
        by_key, by_value = (torch.zeros(one.shape, dtype=torch.float32) for one in (key, value))
        for block in context.blocks:
            queries, keys, values = _grouped(block.of_queries(query), key), block.of_keys(key), block.of_keys(value)
            by_output = _grouped(block.of_queries(gradient.transpose(1, 2)), key)
            for heads in _head_chunks(queries, keys):
                weights = block.weights(queries[heads], keys[heads])
                by_weight = _products(by_output[heads], values[heads])
                by_score = torch._softmax_backward_data(by_weight, weights, -1, weights.dtype)
                part = block.of_queries(by_query).unflatten(0, (len(keys), -1))[heads]
                part.copy_(_products(by_score, keys[heads].mT).view(part.shape))
                block.add(by_key[block.row, heads], _products(by_score.mT, queries[heads].mT))
                block.add(by_value[block.row, heads], _products(weights.mT, by_output[heads].mT))
        return by_query.mul_(context.scaling), by_key.to(key.dtype), by_value.to(value.dtype), None, None


class _Block(NamedTuple):
    """Some queries of a row, the keys that they read (None for all), and the mask between those."""

    row: int
    tokens: slice
    columns: Tensor | None = None
    mask: Tensor | None = None

    def of_queries(self, states: Tensor) -> Tensor:
        return states[self.row, :, self.tokens]

    def of_keys(self, states: Tensor) -> Tensor:
        row = states[self.row]
        return row.contiguous() if self.columns is None else row.index_select(1, self.columns)

    def weights(self, queries: Tensor, keys: Tensor) -> Tensor:
        scores = _products(queries, keys)
        if self.mask is not None:
            scores.view(-1, *self.mask.shape).add_(self.mask)
        return torch.softmax(scores, dim=-1, out=scores)

    def add(self, total: Tensor, part: Tensor) -> None:
        if self.columns is None:
            total.add_(part)
        else:
            total.index_add_(1, self.columns, part.float())


def _blocks(query: Tensor, mask: Tensor | None) -> list[_Block]:
    size = UNMASKED_BLOCK if mask is None else MASKED_BLOCK
    places = [
        (row, slice(start, start + size)) for row in range(len(query)) for start in range(0, query.shape[2], size)
    ]
    if mask is None:
        return [_Block(*place) for place in places]
    if mask not in _BLOCKS_OF_MASKS:  # all layers get the same one
        blocks = _BLOCKS_OF_MASKS[mask] = []
        for row, tokens in places:
            own = mask[row if len(mask) > 1 else 0, 0, tokens]
            if own.dtype == torch.bool:
                own = query.new_zeros(own.shape).masked_fill_(~own, torch.finfo(query.dtype).min)
            is_unread = own.amax(dim=0) <= torch.finfo(own.dtype).min
            count = max(1, -(-int((~is_unread).sum()) // KEY_STEP)) * KEY_STEP
            columns = is_unread.argsort(stable=True)[:count]
            blocks.append(_Block(row, tokens, columns, own.index_select(1, columns)))
    return _BLOCKS_OF_MASKS[mask]


def _grouped(states: Tensor, key: Tensor) -> Tensor:
    """[head, token, channel] as [key head, its query heads x token, channel]."""
    return states.contiguous().view(key.shape[1], -1, states.shape[2])


def _head_chunks(queries: Tensor, keys: Tensor) -> list[slice]:
    """Heads go together while their scores stay in the processor's cache. oneDNN's float32 product takes one."""
    size = 1 if _suits_onednn(queries) else max(1, MOST_SCORES // (queries.shape[1] * keys.shape[1]))
    return [slice(start, start + size) for start in range(0, len(keys), size)]


def _products(left: Tensor, right: Tensor) -> Tensor:
    return product(left, right[0]) if len(left) == 1 else torch.bmm(left, right.mT)


def has_extras(options: dict[str, Any]) -> bool:
    """Whether a layer's attention is more than scaled products under a mask."""
    return bool(options.get("dropout")) or any(options.get(name) is not None for name in ("softcap", "position_bias"))


def attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, attention_mask: Tensor | None, **options: Any
) -> tuple[Tensor, None]:
    """transformers' `sdpa`, but in blocks where that is faster."""
    mask, is_usual = attention_mask, not has_extras(options) and len(query) == len(key)
    if mask is not None:
        is_usual &= mask.shape[1:] == (1, query.shape[2], key.shape[2]) and not mask.requires_grad
    if not (is_usual and suits_blocks(query, mask is not None)):
        return AttentionInterface()["sdpa"](module, query, key, value, mask, **options)
    is_causal = options.get("is_causal")
    if mask is None and (getattr(module, "is_causal", True) if is_causal is None else is_causal):
        mask = torch.ones(1, 1, query.shape[2], key.shape[2], dtype=torch.bool).tril_()
    return attend_in_blocks(query, key, value, mask, options.get("scaling")), None


AttentionInterface.register(ATTENTION_NAME, attention)
AttentionMaskInterface.register(ATTENTION_NAME, AttentionMaskInterface()["sdpa"])
