"""Laying out all of an image's questions as one sequence, in which no token is computed twice.

prefix: <image tokens>  ┬ How many ┬ hands ...      Each branch is one prompt (and, in training, its answer).
                        │          └ feet ...       A token attends to the tokens on its own path alone, and its
                        └ Where is ...              position is its depth, so it sees what it would see unpacked.
"""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from transformers import PreTrainedModel

from ivqa.models.chat import CannotShare, Prefix
from ivqa.models.weights import Vlm


class Packed:
    """A tree of tokens in the order that they are run. `room` is how many may be added later, by `append`."""

    def __init__(self, vlm: Vlm, prefix: Prefix, branches: Sequence[Sequence[int]], room: int = 0) -> None:
        self.prefix = prefix
        self.tokens = list(prefix.tokens)
        start = len(self.tokens)
        capacity = start + sum(map(len, branches)) + room
        self._on_path = np.zeros((len(branches), capacity), dtype=bool)  # [branch, token]
        self._on_path[:, :start] = True
        self._branch = np.zeros(capacity, dtype=int)  # for each token, a branch that it lies on
        self._depth = np.arange(capacity)
        self._lengths = [start] * len(branches)

        children: dict[tuple[int, int], int] = {}
        for branch, tokens in enumerate(branches):
            index = start - 1
            for token in tokens:
                index = children.setdefault((index, token), len(self.tokens))
                if index == len(self.tokens):
                    self.append(branch, token)
                else:
                    self._on_path[branch, index] = True
                    self._lengths[branch] += 1

        self._prefix_positions = _prefix_positions(vlm.network, prefix)
        # Gemma 3 lets the tokens of an image attend to each other in both directions.
        two_way = vlm.network.config.model_type == "gemma3"
        self._two_way = np.flatnonzero(prefix.token_inputs.get("token_type_ids", []) if two_way else [])

    def __len__(self) -> int:
        return len(self.tokens)

    def append(self, branch: int, token: int) -> None:
        index = len(self.tokens)
        self.tokens.append(token)
        self._on_path[branch, index] = True
        self._branch[index], self._depth[index] = branch, self._lengths[branch]
        self._lengths[branch] += 1

    def path(self, branch: int) -> list[int]:
        """Where the tokens of the prefix and of a branch lie. The logits at each predict the next."""
        return np.flatnonzero(self._on_path[branch]).tolist()

    def needed_by(self, branches: Sequence[int]) -> np.ndarray:
        """Where the tokens lie that any of these branches attends to."""
        return np.flatnonzero(self._on_path[branches].any(axis=0))

    def keep_only(self, kept: np.ndarray) -> None:
        """Close up the tokens that `needed_by` gave. Only its branches can go on."""
        self.tokens = [self.tokens[index] for index in kept]
        for values in (self._on_path.T, self._branch, self._depth):
            values[: len(kept)] = values[kept]
        self._on_path[:, len(kept) :] = False

    def visible(self, start: int = 0, window: int | None = None) -> np.ndarray:
        """Which tokens each token from `start` on attends to: [tokens from start, all tokens]."""
        end = len(self)
        visible = self._on_path[self._branch[start:end], :end] & (np.arange(end) <= np.arange(start, end)[:, None])
        if start == 0:
            visible[np.ix_(self._two_way, self._two_way)] = True
        if window:
            visible &= self._depth[start:end, None] - self._depth[:end] < window
        return visible

    def positions(self, start: int = 0) -> np.ndarray:
        """Position ids of the tokens from `start` on: [axes, tokens]. Qwen-VL has three axes, most families one."""
        axes, length = self._prefix_positions.shape
        shift = self._prefix_positions.max(initial=-1) + 1 - length
        later = self._depth[max(start, length) : len(self)] + shift
        return np.hstack([self._prefix_positions[:, start:], np.tile(later, (axes, 1))])


def padded_batch(vlm: Vlm, packs: Sequence[Packed]) -> dict[str, Any]:
    """Arguments for the network's own `forward`, on its device: one right-padded row for each pack."""
    width, pad = max(map(len, packs)), vlm.chat.tokenizer.pad_token_id
    masks = {}
    for layer_type, window in dict(attention_windows(vlm.network)).items():
        visible = np.tile(np.eye(width, dtype=bool), (len(packs), 1, 1, 1))  # padding attends to itself
        for row, pack in enumerate(packs):
            visible[row, 0, : len(pack), : len(pack)] = pack.visible(window=window)
        masks[layer_type] = additive_mask(visible, vlm.network.device, vlm.network.get_input_embeddings().weight.dtype)
    positions = np.stack([np.pad(pack.positions(), [(0, 0), (0, width - len(pack))]) for pack in packs], axis=1)
    inputs = {
        "input_ids": torch.tensor([pack.tokens + [pad] * (width - len(pack)) for pack in packs]),
        "position_ids": torch.from_numpy(positions).squeeze(0),  # [rows, tokens] or [axes, rows, tokens]
        "attention_mask": masks if len(masks) > 1 else masks.popitem()[1],
        "use_cache": False,
    }
    for name in {name for pack in packs for name in pack.prefix.token_inputs}:
        rows = [pack.prefix.token_inputs.get(name, []) for pack in packs]
        inputs[name] = torch.tensor([row + [0] * (width - len(row)) for row in rows])
    return vlm.on_device(inputs | image_batch([pack.prefix for pack in packs], vlm.network.device))


def image_batch(prefixes: Sequence[Prefix], device: torch.device | None = None) -> dict[str, torch.Tensor]:
    """The images' inputs joined as a processor joins them: one after another, padded with zeros to one shape.

    Give the `device` that they are for: joining them in main memory takes longer than a GPU's vision pass.
    """
    images = [prefix.image_inputs for prefix in prefixes if prefix.image_inputs]
    batch = {}
    for name in images[0] if images else []:
        tensors = [image[name] for image in images]
        shape = np.max([tensor.shape for tensor in tensors], axis=0)
        batch[name] = tensors[0].new_zeros(sum(map(len, tensors)), *shape[1:], device=device)
        for tensor, place in zip(tensors, batch[name].split(list(map(len, tensors))), strict=True):
            place[tuple(map(slice, tensor.shape))].copy_(tensor)
    return batch


def additive_mask(visible: np.ndarray, device: torch.device, dtype: torch.dtype) -> torch.Tensor:
    """0 where visible and very negative elsewhere. Eager attention would add a boolean mask as ones and zeros."""
    hidden = ~torch.from_numpy(visible).to(device)
    return torch.zeros(hidden.shape, dtype=dtype, device=device).masked_fill_(hidden, torch.finfo(dtype).min)


def attention_windows(network: PreTrainedModel) -> list[tuple[str, int | None]]:
    """Each text layer's type, and how far back it looks (None: all the way)."""
    if network.config.is_encoder_decoder:
        raise CannotShare("it is an encoder-decoder model")
    config = network.config.get_text_config()
    window = getattr(config, "sliding_window", None)
    usual = "sliding_attention" if window else "full_attention"
    types = getattr(config, "layer_types", None) or [usual] * config.num_hidden_layers
    if others := set(types) - {"full_attention", "sliding_attention"}:
        raise CannotShare(f"it has {min(others)} layers")
    return [(kind, window if kind == "sliding_attention" else None) for kind in types]


@contextmanager
def logits_only_at(network: PreTrainedModel, rows: Sequence[int], columns: Sequence[int]) -> Iterator[None]:
    """Within the block, the network's logits are [1, len(rows), vocabulary]: only those of the given tokens."""

    def select(_: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> torch.Tensor:
        return inputs[0][torch.tensor(rows), torch.tensor(columns)][None]

    with network.get_output_embeddings().register_forward_pre_hook(select):
        yield


def _prefix_positions(network: PreTrainedModel, prefix: Prefix) -> np.ndarray:
    rope_index = getattr(network.base_model, "get_rope_index", None)
    if rope_index is None or not prefix.tokens:
        return np.tile(np.arange(len(prefix.tokens)), (3 if rope_index else 1, 1))
    per_token = {"input_ids": prefix.tokens, **prefix.token_inputs}
    inputs = {name: torch.tensor([values]) for name, values in per_token.items()} | prefix.image_inputs
    wanted = inspect.signature(rope_index).parameters
    positions, _ = rope_index(**{name: value for name, value in inputs.items() if name in wanted})
    return positions[:, 0].numpy()
