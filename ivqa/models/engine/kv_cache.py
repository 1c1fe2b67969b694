"""The KV cache of the images in progress, and the forward pass that extends it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count

import numpy as np
import torch
from torch.nn.functional import pad

from ivqa.models.engine.attention import ATTENTION_NAME, Step
from ivqa.models.engine.packing import Packed, image_batch, last_mlp_only_at, logits_only_at, text_layers
from ivqa.models.engine.recurrent import RecurrentStates
from ivqa.models.families import ATTENTION_LAYERS
from ivqa.models.hardware import inference
from ivqa.models.weights import Vlm

PRUNE_AT = 0.7  # the share of a pack that is still needed
SPARE_WIDTH = 64  # the cache grows by this much more than it must, so that it seldom does


class KvCache:
    """Keys and values of the packs in progress. Each pack has a slot, which its branches all attend to.

    The tokens of a step go through the network as one unpadded row. Only attention needs to know whose they are, so it
    is replaced by one that sorts the queries by image and keeps the cache. A GPU attends for all images at once, with
    padding. A CPU would pay for that padding, and takes one image after another.
    """

    def __init__(self, vlm: Vlm) -> None:
        self.vlm = vlm
        self.layers = text_layers(vlm)
        self.recurrent = RecurrentStates(
            vlm, [layer.kind for layer in self.layers if layer.kind not in ATTENTION_LAYERS]
        )
        self.passes = 0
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
        step = Step(self, packs)
        with inference(), self._attention_replaced(), self.recurrent.following(step.starts):
            network = self.vlm.network
            inputs = {"input_ids": torch.tensor([tokens]), "position_ids": torch.from_numpy(positions).squeeze(0)}
            inputs = self.vlm.on_device(inputs | image_batch([pack.prefix for pack in new], network.device))
            with logits_only_at(network, [0] * len(columns), columns), last_mlp_only_at(self.vlm, columns):
                logits = network(**inputs, use_cache=False, shared_step=step).logits[0]
        self.passes += 1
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
        self.recurrent.release(pack)

    def store(self, name: tuple[int, str], states: torch.Tensor, step: Step) -> torch.Tensor:
        """Add a step's keys or values, [1, head, token, channel], and give all that are stored."""
        tensor = self.tensors.get(name, states[:0, :, :0])
        more_slots, more_width = max(0, step.slot_count - len(tensor)), max(0, step.width - tensor.shape[2])
        if more_slots or more_width:
            tensor = self.tensors[name] = pad(
                tensor, (0, 0, 0, more_width and more_width + SPARE_WIDTH, 0, 0, 0, more_slots)
            )
        slots, columns, _, _ = step.places(states.device)
        tensor[slots, :, columns] = states[0].transpose(0, 1)
        return tensor

    @contextmanager
    def _attention_replaced(self) -> Iterator[None]:
        """`set_attn_implementation` would walk through every module, twice for each token."""
        config = self.vlm.network.get_submodule(self.vlm.structure.language_model).config
        usual, config._attn_implementation_internal = config._attn_implementation, ATTENTION_NAME
        try:
            yield
        finally:
            config._attn_implementation_internal = usual
