"""Attention over the KV cache, for one unpadded row that holds the new tokens of several images."""

from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from ivqa.models.chat import CannotShare
from ivqa.models.engine.cpu_kernels import attend_in_blocks, suits_blocks
from ivqa.models.engine.packing import Layer, Packed, additive_mask, padded_width

if TYPE_CHECKING:
    from ivqa.models.engine.kv_cache import KvCache

ATTENTION_NAME = "ivqa_shared"
UNPADDED_DEVICES = ("cpu",)


class Step:
    """Where each token of one forward pass belongs, and what it may attend to. Worked out once for all layers."""

    def __init__(self, cache: "KvCache", packs: list[Packed]) -> None:
        self.cache = cache
        self.starts = {pack: cache.stored[pack] for pack in packs}
        self.slots = [cache.slots[pack] for pack in packs]
        self.counts = [len(pack) - start for pack, start in self.starts.items()]
        self.slot_count = max(self.slots) + 1
        self.width = padded_width(packs)
        self.height = max(self.counts)
        # Padded decoding reads the cache in place, idle slots and all. A prefill copies out its few slots instead.
        self.is_decoding = all(self.starts.values())
        self.rows = self.slots if self.is_decoding else list(range(len(packs)))
        columns = np.hstack([np.arange(start, len(pack)) for pack, start in self.starts.items()])
        ranks = np.hstack([np.arange(number) for number in self.counts])
        slots, rows = np.repeat(self.slots, self.counts), np.repeat(self.rows, self.counts)
        self.locations = np.stack([slots, columns, rows, ranks])
        self.made: dict[object, Any] = {}  # by device too, since layers may lie on several

    def places(self, device: torch.device) -> tuple[torch.Tensor, ...]:
        """For each token: its slot and column in the cache, and its row and rank among the queries."""
        if device not in self.made:
            self.made[device] = torch.from_numpy(self.locations).to(device).unbind()
        return self.made[device]

    def visible(self, layer: Layer) -> np.ndarray:
        """[row, 1, rank, column]"""
        visible = np.zeros((self.slot_count if self.is_decoding else len(self.rows), 1, self.height, self.width), bool)
        for row, (pack, start) in zip(self.rows, self.starts.items(), strict=True):
            visible[row, 0, : len(pack) - start, : len(pack)] = pack.visible(layer, start)
        return visible

    def padded_mask(self, layer: Layer, group: int, query: torch.Tensor) -> torch.Tensor:
        """[row, 1, rank x group, column]"""
        if (layer, group, query.device) not in self.made:
            mask = additive_mask(self.visible(layer), query.device, query.dtype)
            self.made[layer, group, query.device] = mask.repeat_interleave(group, dim=2)
        return self.made[layer, group, query.device]

    def own_mask(self, pack: Packed, layer: Layer, group: int, query: torch.Tensor) -> torch.Tensor:
        """[1, 1, rank x group, column]"""
        if (pack, layer, group) not in self.made:
            visible = pack.visible(layer, self.starts[pack]).repeat(group, axis=0)[None, None]
            self.made[pack, layer, group] = additive_mask(visible, query.device, query.dtype)
        return self.made[pack, layer, group]


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: None,
    *,
    shared_step: Step,
    scaling: float | None = None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    """Takes [1, head, token, channel] and gives [1, token, head, channel], like any attention in transformers.

    Query heads that share a key head are laid out as extra queries, so that the cache is never repeated.
    """
    if options.get("softcap") is not None or options.get("s_aux") is not None:
        raise CannotShare("its attention is capped or has sinks")
    step, number = shared_step, int(module.layer_idx)  # type: ignore[arg-type]
    keys, values = step.cache.store((number, "keys"), key, step), step.cache.store((number, "values"), value, step)
    attend = _attend_in_turn if query.device.type in UNPADDED_DEVICES else _attend_padded
    return attend(step, step.cache.layers[number], query, keys, values, scaling), None


def _attend_padded(
    step: Step, layer: Layer, query: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scaling: float | None
) -> torch.Tensor:
    read = slice(step.slot_count) if step.is_decoding else step.slots
    keys, values = keys[read, :, : step.width], values[read, :, : step.width]
    _, heads, length, channels = query.shape
    key_heads, group = keys.shape[1], heads // keys.shape[1]
    _, _, rows, ranks = step.places(query.device)
    queries = query.new_zeros(len(keys), key_heads, step.height, group, channels)
    queries[rows, :, ranks] = query[0].transpose(0, 1).unflatten(1, (key_heads, group))
    mask = step.padded_mask(layer, group, query)
    attended = scaled_dot_product_attention(queries.flatten(2, 3), keys, values, attn_mask=mask, scale=scaling)
    return attended.unflatten(2, (step.height, group))[rows, :, ranks].reshape(1, length, heads, -1)


def _attend_in_turn(
    step: Step, layer: Layer, query: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scaling: float | None
) -> torch.Tensor:
    stored = [
        (pack, (slice(slot, slot + 1), slice(None), slice(len(pack))))
        for pack, slot in zip(step.starts, step.slots, strict=True)
    ]
    if not step.is_decoding and suits_blocks(query):
        parts = [
            attend_in_blocks(queries, keys[own], values[own], step.own_mask(pack, layer, 1, query), scaling)
            for (pack, own), queries in zip(stored, query.split(step.counts, dim=2), strict=True)
        ]
        return torch.cat(parts, dim=1)
    group = query.shape[1] // keys.shape[1]
    grouped = query.unflatten(1, (-1, group)).transpose(2, 3).flatten(2, 3)  # [1, key head, token x group, channel]
    parts = [
        scaled_dot_product_attention(
            queries, keys[own], values[own], step.own_mask(pack, layer, group, query), scale=scaling
        )
        for (pack, own), queries in zip(stored, grouped.split([n * group for n in step.counts], dim=2), strict=True)
    ]
    return torch.cat(parts, dim=2).unflatten(2, (-1, group)).transpose(1, 2).flatten(2, 3)


AttentionInterface.register(ATTENTION_NAME, _attend)
