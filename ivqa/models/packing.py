"""Laying out all of an image's questions as one sequence, in which no token is computed twice, and running it.

prefix: <image tokens>  ┬ How many ┬ hands ...      Each branch is one prompt (and, in training, its answer).
                        │          └ feet ...       A token attends to the tokens on its own path alone, and its
                        └ Where is ...              position is its depth, so it sees what it would see unpacked.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import torch
from PIL.Image import Image
from torch.nn.functional import pad, scaled_dot_product_attention
from transformers import AttentionInterface, PreTrainedModel
from transformers.cache_utils import Cache, LinearAttentionLayer

from ivqa.models.chat import CannotShare, Prefix
from ivqa.models.cpu_kernels import attend_in_blocks, suits_blocks
from ivqa.models.families import ATTENTION_LAYERS
from ivqa.models.graphs import Graphs, bucket
from ivqa.models.hardware import inference, uses_gpu_path
from ivqa.models.weights import Vlm

ATTENTION_NAME = "ivqa_shared"
WIDTH_STEP = 16  # GPU kernels want aligned masks, and a CPU compiles and keeps kernels for each width
UNPADDED_DEVICES = ("cpu",)
PRUNE_AT = 0.7  # the share of a pack that is still needed
SPARE_WIDTH = 64  # the cache grows by this much more than it must, so that it seldom does
PREFIX = -1  # in place of a branch, among recurrent states
EMPTY_ROW, SPARE_ROW = 0, 1  # the state before any token, and the place for states that nobody will read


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

    def retract(self, branch: int, indices: Sequence[int]) -> None:
        """Take a branch's last tokens off it. They keep their places, unseen, until `keep_only`."""
        self._on_path[branch, list(indices)] = False
        self._lengths[branch] -= len(indices)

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
    width, padding = _padded_width(packs), vlm.chat.tokenizer.pad_token_id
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


def _padded_width(packs: Iterable[Packed]) -> int:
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


class SharedCache:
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
        self.graphs = Graphs() if uses_gpu_path("graphs", vlm.network.device) and self._can_record() else None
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
        step = _Step(self, packs)
        with inference(), self._attention_replaced(), self.recurrent.following(step.starts):
            if self.graphs and not new:
                logits = self._replayed(self.graphs, step, tokens, positions)[columns]
            else:
                network = self.vlm.network
                inputs = {"input_ids": torch.tensor([tokens]), "position_ids": torch.from_numpy(positions).squeeze(0)}
                inputs = self.vlm.on_device(inputs | image_batch([pack.prefix for pack in new], network.device))
                with logits_only_at(network, [0] * len(columns), columns), last_mlp_only_at(self.vlm, columns):
                    logits = network(**inputs, use_cache=False, shared_step=step).logits[0]
        self.passes += 1
        self.stored.update({pack: len(pack) for pack in packs})
        return logits

    def _can_record(self) -> bool:
        """Recurrent states and the choice of experts are worked out in Python, and a graph lies on one device."""
        weights = dict(self.vlm.network.named_parameters())
        is_plain = not (self.recurrent.mixers or getattr(self.vlm.network, "is_quantized", False))
        return is_plain and len({one.device for one in weights.values()}) == 1 and ".experts." not in "".join(weights)

    def _replayed(self, graphs: Graphs, step: "_Step", tokens: list[int], positions: np.ndarray) -> torch.Tensor:
        """The step is filled up with copies of its last token, which write what it writes where it writes it."""
        network, kinds = self.vlm.network, list(dict.fromkeys(self.layers))
        filled = np.minimum(np.arange(bucket(len(tokens))), len(tokens) - 1)
        step.slot_count, step.height = bucket(step.slot_count), bucket(step.height)
        step.width = bucket(step.width // WIDTH_STEP) * WIDTH_STEP
        inputs = [np.array([tokens])[:, filled], positions[..., filled], step.locations[:, filled]]
        inputs += [step.visible(layer) for layer in kinds]

        def work(ids: torch.Tensor, positions: torch.Tensor, places: torch.Tensor, *visible: torch.Tensor) -> Any:
            step.made = {ids.device: places.unbind(), **dict(zip(kinds, visible, strict=True))}
            return network(input_ids=ids, position_ids=positions.squeeze(0), use_cache=False, shared_step=step).logits

        return graphs.run(work, list(map(torch.from_numpy, inputs)), network.device)[0]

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

    def store(self, name: tuple[int, str], states: torch.Tensor, step: "_Step") -> torch.Tensor:
        """Add a step's keys or values, [1, head, token, channel], and give all that are stored."""
        tensor = self.tensors.get(name, states[:0, :, :0])
        more_slots, more_width = max(0, step.slot_count - len(tensor)), max(0, step.width - tensor.shape[2])
        if more_slots or more_width:
            if self.graphs:
                self.graphs.clear()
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


class _Step:
    """Where each token of one forward pass belongs, and what it may attend to. Worked out once for all layers."""

    def __init__(self, cache: SharedCache, packs: list[Packed]) -> None:
        self.cache = cache
        self.starts = {pack: cache.stored[pack] for pack in packs}
        self.slots = [cache.slots[pack] for pack in packs]
        self.counts = [len(pack) - start for pack, start in self.starts.items()]
        self.slot_count = max(self.slots) + 1
        self.width = _padded_width(packs)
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
            visible = self.made[layer] if layer in self.made else self.visible(layer)
            mask = additive_mask(visible, query.device, query.dtype)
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
    shared_step: _Step,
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
    step: _Step, layer: Layer, query: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scaling: float | None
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
    step: _Step, layer: Layer, query: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scaling: float | None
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
