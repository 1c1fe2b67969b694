"""Laying out all of an image's questions as one sequence, a token tree in which no token is computed twice.

prefix: <image tokens>  ┬ How many ┬ hands ...      Each branch is one prompt (and, in training, its answer).
                        │          └ feet ...       A token attends to the tokens on its own path alone, and its
                        └ Where is ...              position is its depth, so it sees what it would see unpacked.
"""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import torch
from PIL.Image import Image
from transformers import PreTrainedModel

from ivqa.models.chat import CannotShare, Prefix
from ivqa.models.families import ATTENTION_LAYERS
from ivqa.models.hardware import inference
from ivqa.models.weights import Vlm

WIDTH_STEP = 16  # GPU kernels want aligned masks, and a CPU compiles and keeps kernels for each width


class Layer(NamedTuple):
    """How a text layer attends: how far back (None: all the way), and whether both ways within an image."""

    kind: str
    window: int | None = None
    two_way: bool = False


class Packed:
    """A tree of tokens in the order that they are run."""

    def __init__(self, vlm: Vlm, prefix: Prefix, branches: Sequence[Sequence[int]]) -> None:
        self.prefix = prefix
        self.tokens = list(prefix.tokens)
        start = len(self.tokens)
        capacity = start + sum(map(len, branches))
        self._on_path = np.zeros((len(branches), capacity), dtype=bool)  # [branch, token]
        self._on_path[:, :start] = True
        self._branch = np.zeros(capacity, dtype=int)  # for each token, a branch that it lies on
        self._depth = np.arange(capacity)
        self._lengths = [start] * len(branches)
        self.ended: set[int] = set()  # branches that will gain no token, so that no state need be kept for them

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
        types = prefix.token_inputs.get("mm_token_type_ids") or prefix.token_inputs.get("token_type_ids", [])
        self._image = np.flatnonzero(types)

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def branches(self) -> range:
        return range(len(self._lengths))

    def branch_of(self, index: int) -> int:
        """The branch that an appended token lies on."""
        return int(self._branch[index])

    def append(self, branch: int, token: int) -> None:
        index = len(self.tokens)
        if index == len(self._depth):
            self._on_path = np.pad(self._on_path, [(0, 0), (0, index + 1)])
            self._branch, self._depth = (np.pad(values, (0, index + 1)) for values in (self._branch, self._depth))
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

    def visible(self, layer: Layer, start: int = 0) -> np.ndarray:
        """Which tokens each token from `start` on attends to: [tokens from start, all tokens]."""
        end = len(self)
        visible = self._on_path[self._branch[start:end], :end] & (np.arange(end) <= np.arange(start, end)[:, None])
        if layer.two_way and start == 0:
            visible[np.ix_(self._image, self._image)] = True
        if layer.window:
            visible &= self._depth[start:end, None] - self._depth[:end] < layer.window
        return visible

    def positions(self, start: int = 0) -> np.ndarray:
        """Position ids of the tokens from `start` on: [axes, tokens]. Qwen-VL has three axes, most families one."""
        axes, length = self._prefix_positions.shape
        shift = self._prefix_positions.max(initial=-1) + 1 - length
        later = self._depth[max(start, length) : len(self)] + shift
        return np.hstack([self._prefix_positions[:, start:], np.tile(later, (axes, 1))])


def padded_batch(vlm: Vlm, packs: Sequence[Packed]) -> dict[str, Any]:
    """Arguments for the network's own `forward`, on its device: one right-padded row for each pack."""
    width, padding = padded_width(packs), vlm.chat.tokenizer.pad_token_id
    masks = {}
    for layer in set(text_layers(vlm)):
        if layer.kind not in ATTENTION_LAYERS:
            raise CannotShare(f"it has {layer.kind} layers")
        visible = np.tile(np.eye(width, dtype=bool), (len(packs), 1, 1, 1))  # padding attends to itself
        for row, pack in enumerate(packs):
            visible[row, 0, : len(pack), : len(pack)] = pack.visible(layer)
        masks[layer.kind] = additive_mask(visible, vlm.network.device, vlm.network.get_input_embeddings().weight.dtype)
    positions = np.stack([np.pad(pack.positions(), [(0, 0), (0, width - len(pack))]) for pack in packs], axis=1)
    inputs = {
        "input_ids": torch.tensor([pack.tokens + [padding] * (width - len(pack)) for pack in packs]),
        "position_ids": torch.from_numpy(positions).squeeze(0),  # [rows, tokens] or [axes, rows, tokens]
        "attention_mask": masks if len(masks) > 1 else masks.popitem()[1],
        "use_cache": False,
    }
    for name in {name for pack in packs for name in pack.prefix.token_inputs}:
        rows = [pack.prefix.token_inputs.get(name, []) for pack in packs]
        inputs[name] = torch.tensor([row + [0] * (width - len(row)) for row in rows])
    return vlm.on_device(inputs | image_batch([pack.prefix for pack in packs], vlm.network.device))


def padded_width(packs: Iterable[Packed]) -> int:
    return -(-max(map(len, packs)) // WIDTH_STEP) * WIDTH_STEP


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


def additive_mask(visible: np.ndarray | torch.Tensor, device: torch.device, dtype: torch.dtype) -> torch.Tensor:
    """0 where visible and very negative elsewhere. Eager attention would add a boolean mask as ones and zeros."""
    hidden = ~torch.as_tensor(visible, device=device)
    return torch.zeros(hidden.shape, dtype=dtype, device=device).masked_fill_(hidden, torch.finfo(dtype).min)


def text_layers(vlm: Vlm) -> list[Layer]:
    if vlm.network.config.is_encoder_decoder:
        raise CannotShare("it is an encoder-decoder model")
    config = vlm.network.config.get_text_config()
    window = getattr(config, "sliding_window", None)
    usual = "sliding_attention" if window else "full_attention"
    kinds = getattr(config, "layer_types", None) or [usual] * config.num_hidden_layers
    is_causal = getattr(config, "use_bidirectional_attention", "") is None  # as some checkpoints of Gemma 4 say
    two_way = () if is_causal else vlm.chat.family.two_way_layers
    return [Layer(kind, window if kind == "sliding_attention" else None, kind in two_way) for kind in kinds]


@contextmanager
def logits_only_at(network: PreTrainedModel, rows: Sequence[int], columns: Sequence[int]) -> Iterator[None]:
    """Within the block, the network's logits are [1, len(rows), vocabulary]: only those of the given tokens."""

    def select(_: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> torch.Tensor:
        return inputs[0][torch.tensor(rows), torch.tensor(columns)][None]

    with network.get_output_embeddings().register_forward_pre_hook(select):
        yield


@contextmanager
def last_mlp_only_at(vlm: Vlm, places: Sequence[int]) -> Iterator[None]:
    """Within the block, the last layer's MLP runs on these tokens alone, counted through all rows.

    No other token reads its output. Not with gradient checkpointing, whose second pass would lie outside the block.
    """
    layers = getattr(vlm.network.get_submodule(vlm.structure.language_model), "layers", [None])
    mlp, taken, shapes = getattr(layers[-1], "mlp", None), torch.tensor(sorted(set(places))), []
    if not (hasattr(mlp, "down_proj") and mlp and vlm.network.device.type == "cpu"):
        yield
        return

    def select(_: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> torch.Tensor:
        shapes.append(inputs[0].shape)
        return inputs[0].flatten(0, -2)[taken][None]

    def spread(_: torch.nn.Module, __: Any, output: torch.Tensor) -> torch.Tensor:
        shape = shapes.pop()
        return output.new_zeros(shape[:-1].numel(), shape[-1]).index_copy(0, taken, output[0]).view(shape)

    with mlp.register_forward_pre_hook(select), mlp.register_forward_hook(spread):
        yield


def plain_logits(vlm: Vlm, image: Image | None, text: str, answers: Sequence[Sequence[int]]) -> list[torch.Tensor]:
    """For each answer to a prompt, the logits that predict its tokens, from an ordinary pass with nothing packed."""
    inputs, spans = vlm.chat.process_answered([image] * len(answers), [text] * len(answers), answers)
    rows = [row for row, span in enumerate(spans) for _ in span]
    with inference(), logits_only_at(vlm.network, rows, [column for span in spans for column in span]):
        return list(vlm.network(**vlm.on_device(inputs), use_cache=False).logits[0].split(list(map(len, spans))))


def _prefix_positions(network: PreTrainedModel, prefix: Prefix) -> np.ndarray:
    rope_index = getattr(network.base_model, "get_rope_index", None)
    if rope_index is None or not prefix.tokens:
        return np.tile(np.arange(len(prefix.tokens)), (3 if rope_index else 1, 1))
    per_token = {"input_ids": prefix.tokens, **prefix.token_inputs}
    inputs = {name: torch.tensor([values]) for name, values in per_token.items()} | prefix.image_inputs
    wanted = inspect.signature(rope_index).parameters
    positions, _ = rope_index(**{name: value for name, value in inputs.items() if name in wanted})
    return positions[:, 0].numpy()
