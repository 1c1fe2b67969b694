"""The states of recurrent layers, which take the place of a KV cache in hybrid models."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import torch
from transformers.cache_utils import Cache, LinearAttentionLayer

from ivqa.models.chat import CannotShare
from ivqa.models.engine.packing import Packed
from ivqa.models.weights import Vlm

PREFIX = -1  # in place of a branch, among recurrent states
EMPTY_ROW, SPARE_ROW = 0, 1  # the state before any token, and the place for states that nobody will read


class Segment(NamedTuple):
    """Tokens that follow each other on one path: their columns in the step, and the rows of their state."""

    columns: list[int]
    source: int
    target: int


class RecurrentStates:
    """The states of the prefixes and branches in progress. `kinds` are those of the layers that do not attend.

    No mask can keep questions apart in a recurrent layer, such as Qwen3.5's, which sums up its past in a state. The
    prefix is run once, and each branch goes on from a copy of its state.
    """

    def __init__(self, vlm: Vlm, kinds: list[str]) -> None:
        modules = vlm.network.get_submodule(vlm.structure.language_model).modules() if kinds else []
        self.mixers = [module for module in modules if _is_mixer(module)]
        if len(self.mixers) != len(kinds):
            raise CannotShare(f"it has {kinds[0]} layers")
        self.rows: dict[tuple[Packed, int], int] = {}  # by pack and branch
        self.tensors: dict[tuple[int, str], torch.Tensor] = {}  # by layer and kind of state: [row, ...]

    @contextmanager
    def following(self, starts: Mapping[Packed, int]) -> Iterator[None]:
        """Within the block, the recurrent layers take a row of these packs' tokens, each from its start on."""
        batches = self._batches(starts) if self.mixers else []
        with ExitStack() as restore:
            for mixer in self.mixers:
                restore.callback(setattr, mixer, "forward", mixer.forward)
                mixer.forward = partial(self._mix, mixer.forward, mixer.layer_idx, batches)
            yield

    def release(self, pack: Packed) -> None:
        self.rows = {owner: row for owner, row in self.rows.items() if owner[0] is not pack}

    def _batches(self, starts: Mapping[Packed, int]) -> list[list[torch.Tensor]]:
        """Segments of one length, prefixes first. Padding would change a state, so there is none."""
        taken = {EMPTY_ROW, SPARE_ROW, *self.rows.values()}
        free = (row for row in count() if row not in taken)
        prefixes, branches, offset = [], [], 0
        for pack, start in starts.items():
            if start:
                for index in range(start, len(pack)):
                    row = self.rows[pack, pack.branch_of(index)]
                    branches.append(Segment([offset + index - start], row, row))
            else:
                length, source = len(pack.prefix.tokens), EMPTY_ROW
                if length:
                    source = self.rows[pack, PREFIX] = next(free)
                    prefixes.append(Segment(list(range(offset, offset + length)), EMPTY_ROW, source))
                for branch in pack.branches:
                    row = self.rows[pack, branch] = SPARE_ROW if branch in pack.ended else next(free)
                    branches.append(Segment([offset + index for index in pack.path(branch)[length:]], source, row))
            offset += len(pack) - start
        alike = defaultdict(list)
        for stage, segments in enumerate([prefixes, branches]):
            for segment in segments:
                alike[stage, len(segment.columns)].append(segment)
        return [[torch.tensor(values) for values in zip(*segments, strict=True)] for segments in alike.values()]

    def _mix(
        self, forward: Callable, layer: int, batches: list[list[torch.Tensor]], hidden_states: torch.Tensor, **_: Any
    ) -> torch.Tensor:
        mixed = torch.empty_like(hidden_states)  # [1, token, channel]
        for columns, sources, targets in batches:
            cache = Cache(layers=[LinearAttentionLayer()] * (layer + 1))
            for kind, update in [("conv", cache.update_conv_state), ("recurrent", cache.update_recurrent_state)]:
                if (layer, kind) in self.tensors:
                    update(self.tensors[layer, kind][sources], layer)
            mixed[0, columns] = forward(hidden_states[0, columns], cache=cache)
            for kind, states in [
                ("conv", cache.get_conv_state(layer)),
                ("recurrent", cache.get_recurrent_state(layer)),
            ]:
                if states is not None:
                    self._store((layer, kind), targets, states)
        return mixed

    def _store(self, name: tuple[int, str], rows: torch.Tensor, states: torch.Tensor) -> None:
        tensor = self.tensors.get(name, states[:0])
        if (missing := max(self.rows.values()) + 1 - len(tensor)) > 0:
            tensor = self.tensors[name] = torch.cat([tensor, states.new_zeros(missing, *states.shape[1:])])
        tensor[rows] = states


def _is_mixer(module: torch.nn.Module) -> bool:
    """Gated delta nets, Mamba blocks and short convolutions all hold a convolution over time."""
    return hasattr(module, "layer_idx") and any(isinstance(child, torch.nn.Conv1d) for child in module.children())
