"""Running many packed images at once, with each image's keys and values stored once.

The tokens of a step go through the network as one unpadded row. Only attention needs to know whose they are, so it is
replaced (through transformers' AttentionInterface) by one that sorts the queries by image and keeps the cache.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

import numpy as np
import torch
from torch.nn.functional import pad, scaled_dot_product_attention
from transformers import AttentionInterface

from ivqa.models.chat import CannotShare
from ivqa.models.hardware import inference
from ivqa.models.packing import Packed, additive_mask, attention_windows, image_batch, logits_only_at
from ivqa.models.weights import Vlm

ATTENTION_NAME = "ivqa_shared"
WIDTH_STEP = 16  # GPU kernels want aligned masks
PRUNE_AT = 0.7  # the share of a pack that is still needed
SPARE_WIDTH = 64  # the cache grows by this much more than it must, so that it seldom does


class SharedCache:
    """Keys and values of the packs in progress. Each pack has a slot, which its branches all attend to."""

    def __init__(self, vlm: Vlm) -> None:
        self.vlm = vlm
        self.windows = [window for _, window in attention_windows(vlm.network)]
        self.slots: dict[Packed, int] = {}
        self.stored: dict[Packed, int] = {}  # how many of a pack's tokens have been run
        self.tensors: dict[tuple[int, str], torch.Tensor] = {}  # by layer and kind: [slot, head, token, channel]

    def run(self, wanted: Mapping[Packed, Sequence[int]]) -> torch.Tensor:
        """Run the tokens that the packs have gained, and give the logits at the wanted ones: [wanted, vocabulary]."""
        packs = list(wanted)
        new = [pack for pack in packs if pack not in self.slots]
        for pack in new:
            taken = set(self.slots.values())
            self.slots[pack], self.stored[pack] = next(slot for slot in count() if slot not in taken), 0

        tokens: list[int] = []
        columns: list[int] = []
        for pack in packs:
            columns += [len(tokens) + index - self.stored[pack] for index in wanted[pack]]
            tokens += pack.tokens[self.stored[pack] :]
        positions = np.hstack([pack.positions(self.stored[pack]) for pack in packs])[:, None]
        inputs = {"input_ids": torch.tensor([tokens]), "position_ids": torch.from_numpy(positions).squeeze(0)}
        network = self.vlm.network
        inputs = self.vlm.on_device(inputs | image_batch([pack.prefix for pack in new], network.device))

        with inference(), self._attention_replaced(), logits_only_at(network, [0] * len(columns), columns):
            logits = network(**inputs, use_cache=False, shared_step=_Step(self, packs)).logits[0]
        self.stored.update({pack: len(pack) for pack in packs})
        return logits

    def prune(self, pack: Packed, branches: Sequence[int]) -> None:
        """Forget the tokens that only other branches needed, once they are many: every step would read them."""
        kept = pack.needed_by(branches)
        if len(kept) > PRUNE_AT * len(pack):
            return
        stored, slot = torch.from_numpy(kept[kept < self.stored[pack]]).to(self.vlm.network.device), self.slots[pack]
        for tensor in self.tensors.values():
            tensor[slot, :, : len(stored)] = tensor[slot].index_select(1, stored.to(tensor.device))
        pack.keep_only(kept)
        self.stored[pack] = len(stored)

    def release(self, pack: Packed) -> None:
        del self.slots[pack], self.stored[pack]

    def store(self, name: tuple[int, str], states: torch.Tensor, step: "_Step") -> torch.Tensor:
        """Add a step's keys or values, [1, head, token, channel], and give those that the step attends to."""
        tensor = self.tensors.get(name, states[:0, :, :0])
        more_slots, more_width = max(0, step.slot_count - len(tensor)), max(0, step.width - tensor.shape[2])
        if more_slots or more_width:
            tensor = self.tensors[name] = pad(
                tensor, (0, 0, 0, more_width and more_width + SPARE_WIDTH, 0, 0, 0, more_slots)
            )
        slots, columns, _, _ = step.places(states.device)
        tensor[slots, :, columns] = states[0].transpose(0, 1)
        return tensor[step.attended, :, : step.width]

    @contextmanager
    def _attention_replaced(self) -> Iterator[None]:
        config = self.vlm.network.get_submodule(self.vlm.structure.language_model).config
        usual, config._attn_implementation = config._attn_implementation, ATTENTION_NAME
        try:
            yield
        finally:
            config._attn_implementation = usual


class _Step:
    """Where each token of one forward pass belongs, and what it may attend to. Worked out once for all layers."""

    def __init__(self, cache: SharedCache, packs: list[Packed]) -> None:
        self.cache = cache
        self.starts = {pack: cache.stored[pack] for pack in packs}
        slots = [cache.slots[pack] for pack in packs]
        counts = [len(pack) - start for pack, start in self.starts.items()]
        self.slot_count = max(slots) + 1
        self.width = -(-max(map(len, packs)) // WIDTH_STEP) * WIDTH_STEP
        self.height = max(counts)
        # Decoding reads the cache in place, idle slots and all. A prefill copies out its few slots instead.
        decoding = all(self.starts.values())
        self.attended = slice(self.slot_count) if decoding else slots
        self.rows = slots if decoding else list(range(len(packs)))
        columns = np.hstack([np.arange(start, len(pack)) for pack, start in self.starts.items()])
        ranks = np.hstack([np.arange(number) for number in counts])
        self._places = np.stack([np.repeat(slots, counts), columns, np.repeat(self.rows, counts), ranks])
        self._made: dict[object, Any] = {}  # by device too, since layers may lie on several

    def places(self, device: torch.device) -> tuple[torch.Tensor, ...]:
        """For each token: its slot and column in the cache, and its row and rank among the queries."""
        if device not in self._made:
            self._made[device] = torch.from_numpy(self._places).to(device).unbind()
        return self._made[device]

    def mask(self, window: int | None, group: int, query: torch.Tensor) -> torch.Tensor:
        """[row, 1, rank x group, column]"""
        if (window, group, query.device) not in self._made:
            visible = np.zeros((max(self.rows) + 1, 1, self.height, self.width), dtype=bool)
            for row, (pack, start) in zip(self.rows, self.starts.items(), strict=True):
                visible[row, 0, : len(pack) - start, : len(pack)] = pack.visible(start, window)
            mask = additive_mask(visible, query.device, query.dtype)
            self._made[window, group, query.device] = mask.repeat_interleave(group, dim=2)
        return self._made[window, group, query.device]


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: None,
    *,
    shared_step: _Step,
    scaling: float | None = None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    """Takes [1, head, token, channel] and gives [1, token, head, channel], like any attention in transformers."""
    if options.get("softcap") is not None or options.get("s_aux") is not None:
        raise CannotShare("its attention is capped or has sinks")
    step, layer = shared_step, int(module.layer_idx)  # type: ignore[arg-type]
    keys, values = step.cache.store((layer, "keys"), key, step), step.cache.store((layer, "values"), value, step)

    # Query heads that share a key head are laid out as extra queries, so that the cache is never repeated.
    _, heads, length, channels = query.shape
    key_heads, group = key.shape[1], heads // key.shape[1]
    _, _, rows, ranks = step.places(query.device)
    queries = query.new_zeros(len(keys), key_heads, step.height, group, channels)
    queries[rows, :, ranks] = query[0].transpose(0, 1).unflatten(1, (key_heads, group))
    mask = step.mask(step.cache.windows[layer], group, query)
    attended = scaled_dot_product_attention(queries.flatten(2, 3), keys, values, attn_mask=mask, scale=scaling)
    return attended.unflatten(2, (step.height, group))[rows, :, ranks].reshape(1, length, heads, -1), None


AttentionInterface.register(ATTENTION_NAME, _attend)
