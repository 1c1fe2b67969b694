"""Folding a fitted head into the weights of SmolVLM's vision encoder, so that the result is still a plain adapter.

The middle of the vision encoder knows where limbs end, and its start knows each patch's place. Its output has lost much
of both. So a few directions of the residual stream are *reserved*: no block reads or writes them any more. Each one
blurs what the vision encoder sees, most of all in its first blocks, so only the place has them from the start. Along
them travel:

    position embedding     the place
    MLP of HEAD_BLOCK      the head's logits of the other channels, computed by hidden units that were nearly idle
    MLP of the last block  gates, which turn logits into channels
    projector              pools the channels into the body code, in the directions that its tokens use least
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, layer_norm, normalize

from ivqa.finetune.bsi.body_code import CHANNELS, CODE_SIZE, GRID, PLACE, cell_centres, cells_of, place_channels, pool
from ivqa.finetune.lora import adapter_copy, add_product, linear_names
from ivqa.models.chat import Prefix
from ivqa.models.engine.features import EnoughSeen, inputs_of
from ivqa.models.weights import Vlm, vision_encoder_blocks

HEAD_BLOCK = -3  # counted from the top. Lower blocks have no idle units, and higher ones know less.
HEAD_UNITS = 768
HEAD_DROPOUT = 0.3
FIRST_LOGIT = -4  # most patches show nothing

LOGIT_SHARE = 0.013  # of the stream's length: small beside its content, and large beside what clearing leaves of that
LOGIT_ORIGIN = -4.5  # a norm shrinks the logits of an outsized patch towards this, so it must say "nothing"
PLACE_STEP, PLACE_LOGIT = 0.075, 5
# Along each axis the place travels as an angle, in two directions. Each of its channels is that of a projection.
_TURNS = 2 * torch.pi * torch.arange(GRID // 2) / GRID
PLACE_ANGLES = torch.block_diag(*2 * [torch.column_stack([_TURNS.cos(), _TURNS.sin()])])
PLACE_WIDTH = PLACE_ANGLES.shape[1]
PLACE_SIZE, CHANNEL_SIZE = 0.7, 1.5  # after the vision encoder's last norm

# The slope of a GELU is nearly a sigmoid, and a blend of three slopes is one to within 0.04. A slope is taken as the
# difference of two units. With a step in proportion to x, that gives x times the sigmoid.
GATE_GAIN = 0.7
GATE_BLEND = {-2: 0.21, 0: 0.58, 2: 0.21}  # shift, and share
GATE_STEP = 0.5  # at the median x
UNITS = {  # that each rebuilt MLP gives up
    HEAD_BLOCK: HEAD_UNITS + 2 * (len(CHANNELS) - PLACE_WIDTH),
    -1: 2 * len(GATE_BLEND) * (len(CHANNELS) + len(PLACE) + 1) + 2 * len(CHANNELS),
}


def why_not_foldable(vlm: Vlm) -> str | None:
    config, size = vlm.network.config, vlm.identity.image_size
    if config.model_type not in ("idefics3", "smolvlm"):
        return "only SmolVLM's kind can be rebuilt"
    vision_encoder = config.vision_config
    if size != vision_encoder.image_size or GRID % (size // vision_encoder.patch_size // config.scale_factor):
        return f"that needs one tile, at --image-size {vision_encoder.image_size}, of up to {GRID} tokens across"
    if (
        vision_encoder.num_hidden_layers <= -HEAD_BLOCK
        or vision_encoder.intermediate_size < 2 * max(UNITS.values())
        or min(vision_encoder.hidden_size, config.text_config.hidden_size) < 2 * len(CHANNELS)
    ):
        return "it is too small"
    return None


class Units(NamedTuple):
    """Hidden units of an MLP, one to a row. They read the normalised stream, without the norm's own gain and bias."""

    weight: Tensor
    bias: Tensor
    output: Tensor


class Head(nn.Module):
    """From a patch's normalised state to the logits of its channels but for place, and last that of its side.

    Limb differences are too few to learn left from right on. So the side is learned on every limb, and adds to the
    logits of the sites.
    """

    mean: Tensor
    spread: Tensor
    mix: Tensor

    def __init__(self, states: Tensor) -> None:
        super().__init__()
        sides = torch.tensor([[name.startswith("left") - name.startswith("right")] for name in CHANNELS[len(PLACE) :]])
        mix = torch.eye(len(sides) + 1)
        mix[:-1, -1:] = sides / 2
        self.register_buffer("mix", mix)
        self.register_buffer("mean", states.float().mean(dim=0))
        self.register_buffer("spread", states.float().std(dim=0).clamp(min=1e-2))
        self.hidden, self.output = nn.Linear(states.shape[-1], HEAD_UNITS), nn.Linear(HEAD_UNITS, len(mix))
        nn.init.constant_(self.output.bias[:-1], FIRST_LOGIT)

    def forward(self, states: Tensor) -> Tensor:
        states = dropout((states - self.mean) / self.spread, HEAD_DROPOUT, self.training)
        return self.output(gelu(self.hidden(states), approximate="tanh")) @ self.mix.T


class VisionEncoder:
    """The steps of the rebuilding, in their order. From `reserve` on, the adapter of `layout` must be on the model."""

    def __init__(self, vlm: Vlm) -> None:
        self.vlm, self.device = vlm, vlm.network.device
        self.root: Any = vlm.network.get_submodule(str(vlm.structure.vision_encoder))
        self.blocks: list[Any] = vision_encoder_blocks(vlm.network, vlm.structure)
        self.norms: list[Any] = [norm for block in self.blocks for norm in (block.layer_norm1, block.layer_norm2)]
        self.norms.append(self.root.post_layernorm)
        self.norms_below_channels = self.norms.index(self.blocks[HEAD_BLOCK].layer_norm2) + 1
        self.patches_across: int = self.root.embeddings.num_patches_per_side

    def find_spare(self, images: Iterable[Prefix]) -> dict[str, Tensor]:
        """The directions that the stream uses least, and in each rebuilt MLP the units that add least to it.

        No direction is really unused. So for each norm, `surprises` gives what the reserved directions hold beyond
        what the others foretell, and only that is taken from its readers.
        """
        width = self.root.config.hidden_size
        moments = torch.zeros(len(self.norms), width, width, dtype=torch.float64)
        effects = dict.fromkeys(UNITS, torch.zeros(()))
        outputs = [self.blocks[block].mlp.fc2 for block in UNITS]
        for image in images:
            with inputs_of([*self.norms, *outputs]) as seen:
                self._run(image)
            for block, fc2 in zip(UNITS, outputs, strict=True):
                activity = _patches(seen[fc2]).square().mean(0)
                effects[block] = effects[block] + activity * fc2.weight.cpu().square().sum(0)
            for moment, norm in zip(moments, self.norms, strict=True):
                states = _normalised(_patches(seen[norm]))
                moment += states.T @ states
        # A norm takes the mean away, so the direction of all ones only seems unused.
        moments = moments * width / moments[0].trace() + 1

        place = torch.linalg.eigh(moments.sum(dim=0)).eigenvectors[:, :PLACE_WIDTH]
        # The last norm's bias would add to the channels, and the projector has no bias to take that off.
        bias = (self.norms[-1].bias / self.norms[-1].weight).detach().to(place)
        others = torch.linalg.svd(torch.column_stack([place, bias])).U[:, PLACE_WIDTH + 1 :]
        above = others.T @ moments[self.norms_below_channels :].sum(dim=0) @ others
        directions = torch.cat([place, others @ torch.linalg.eigh(above).eigenvectors], dim=1)[:, : len(CHANNELS)]
        surprises = torch.zeros(len(self.norms), len(CHANNELS), width)
        for number, moment in enumerate(moments):
            reserved = directions[:, : self._reserved_at(number)]
            precise = torch.linalg.solve(moment + 1e-3 * torch.eye(width), reserved).T
            surprises[number, : len(precise)] = torch.linalg.solve(precise @ reserved, precise)
        units = {str(block): effects[block].argsort()[:count] for block, count in UNITS.items()}
        return {"directions": directions.float(), "surprises": surprises} | units

    def layout(self) -> tuple[dict[str, int], list[str]]:
        """The ranks of LoRA by module, and the modules that change too much for it."""
        embeddings = [self.root.embeddings.patch_embedding, self.root.embeddings.position_embedding]
        rebuilt = {*embeddings, *(self.blocks[block].mlp for block in UNITS)}
        whole = [name for name, module in self.vlm.network.named_modules() if module in rebuilt]
        ranks = {
            name: self._reserved_at(2 * number)
            for number, block in enumerate(self.blocks)
            for name in linear_names(self.vlm, [block])
            if name.rpartition(".")[0] not in whole
        }
        return ranks, whole

    @torch.no_grad()
    def reserve(self, spare: dict[str, Tensor]) -> None:
        """Clear the spare directions and units, and write the place into the first of the directions."""
        self.reserved, self.surprises = spare["directions"].to(self.device), spare["surprises"].to(self.device)
        self.idle = {block: spare[str(block)].to(self.device) for block in UNITS}
        for block, (attention, mlp) in enumerate((one.self_attn, self._mlp(one)) for one in self.blocks):
            halves = [
                (2 * block, (attention.q_proj, attention.k_proj, attention.v_proj), attention.out_proj),
                (2 * block + 1, (mlp.fc1,), mlp.fc2),
            ]
            for number, readers, writer in halves:
                gain, read = self.norms[number].weight, self.reserved[:, : self._reserved_at(number)]
                for reader in readers:
                    surprise = self.surprises[number, : read.shape[1]]
                    add_product(reader, -(reader.weight.float() * gain) @ read, surprise / gain)
                written = self.reserved[:, : self._reserved_at(number + 1)]
                add_product(writer, -written, written.T @ writer.weight.float())
        for block, units in self.idle.items():
            self._mlp(self.blocks[block]).fc2.weight[:, units] = 0

        reserved = self.reserved[:, :PLACE_WIDTH]
        patches = adapter_copy(self.root.embeddings.patch_embedding).weight.flatten(1)
        patches -= reserved @ (reserved.T @ patches.float())
        positions = adapter_copy(self.root.embeddings.position_embedding).weight
        channels = torch.from_numpy(place_channels(cell_centres(self._cells(self.patches_across)))).float()
        place = (PLACE_STEP * channels @ PLACE_ANGLES).to(reserved)
        positions += (place - positions.float() @ reserved) @ reserved.T

    def head_inputs(self, image: Prefix) -> Tensor:
        """[patches, width]. The blocks above the head do not run."""

        def stop(*_: Any) -> None:
            raise EnoughSeen

        norm = self.blocks[HEAD_BLOCK].layer_norm2
        with inputs_of([norm]) as seen, norm.register_forward_hook(stop), suppress(EnoughSeen):
            self._run(image)
        return _normalised(_patches(seen[norm]))

    @contextmanager
    def watching(self) -> Iterator[Callable[[], list[Tensor]]]:
        """Gives a function for the stream before the head, and before and after the last MLP, on the images since."""
        norms = [self.blocks[HEAD_BLOCK].layer_norm2, *self.norms[-2:]]
        with inputs_of(norms) as seen:
            yield lambda: [_patches(seen[norm]) for norm in norms]

    @torch.no_grad()
    def write_head(self, head: Head, before: Tensor) -> None:
        self.logit_size = LOGIT_SHARE * _spread(before) * before.shape[1] ** 0.5
        logits = self.logit_size * self.reserved[:, len(PLACE) :]
        weight, channels = head.hidden.weight / head.spread, logits @ head.mix[:-1]
        units = Units(weight, head.hidden.bias - weight @ head.mean, (channels @ head.output.weight).T)
        self._write_units(HEAD_BLOCK, [units, *_clearing(self.reserved[:, PLACE_WIDTH:], before)])

        # LoRA cannot change a bias. What all of them add to the reserved directions is taken off here.
        writers = [one for block in self.blocks for one in (block.self_attn.out_proj, self._mlp(block).fc2)]
        bias = self._mlp(self.blocks[HEAD_BLOCK]).fc2.bias
        added = torch.zeros_like(bias, dtype=torch.float32)
        for norm, writer in enumerate([self.root.embeddings.patch_embedding, *writers[:-1]]):
            added += _along(self.reserved[:, : self._reserved_at(norm)], writer.bias)
        bias += channels @ head.output.bias - LOGIT_ORIGIN * logits.sum(dim=1) - added

    @torch.no_grad()
    def write_gates(self, before: Tensor, after: Tensor) -> None:
        """Turn the logits into channel values whose size survives the final layer norm.

        The last MLP scales each patch up by 2 to 60 times, and the norm divides by the same factor. That factor is
        nearly linear in the MLP's input, so each gate outputs the factor times the value, and the norm cancels it.
        """
        states, swollen = _normalised(before), after.std(dim=1)
        states, median = states - _along(self.reserved.cpu(), states), swollen.median()
        relative = torch.cat([states, torch.ones(len(states), 1)], dim=1).double() * (median / swollen[:, None])
        ridge = 0.01 * len(relative) ** 0.5 * torch.eye(relative.shape[1])
        swelling = torch.linalg.solve(relative.T @ relative + ridge, relative.sum(dim=0)).float().to(self.device)

        place, channels = self.reserved.T.split([len(PLACE), len(CHANNELS) - len(PLACE)])
        angles = PLACE_LOGIT / PLACE_STEP * PLACE_ANGLES.to(place) @ place[:PLACE_WIDTH]
        # One more gate, always half open, takes off what the last norm's bias will add to the place.
        added = _along(self.reserved, self.norms[-1].bias / self.norms[-1].weight)[None]
        reads = GATE_GAIN * _spread(before) * torch.cat([-angles, angles, channels / self.logit_size, 0 * added])
        writes = median.item() * torch.cat(
            [-PLACE_SIZE * place, PLACE_SIZE * place, CHANNEL_SIZE * channels, -2 * added]
        )
        origins = GATE_GAIN * torch.tensor(
            [0] * 2 * len(PLACE) + [LOGIT_ORIGIN] * len(channels) + [0], device=self.device
        )
        gates = [
            Units(
                reads + step * swelling[:-1],
                origins + shift + step * swelling[-1],
                share / (2 * step) * writes,
            )
            for shift, share in GATE_BLEND.items()
            for step in (GATE_STEP, -GATE_STEP)
        ]
        self._write_units(-1, [*gates, *_clearing(self.reserved, before)])
        bias = self._mlp(self.blocks[-1]).fc2.bias
        bias -= _along(self.reserved, bias)

    @torch.no_grad()
    def write_projector(self, code: Tensor) -> None:
        """`code` is [width, CODE_SIZE]: the direction and length in a token of each 1 in its code."""
        code, gain, across = code.to(self.device), self.root.post_layernorm.weight, self.vlm.network.config.scale_factor
        (projector,) = self.vlm.structure.projectors
        stored = adapter_copy(self.vlm.network.get_submodule(projector)).modality_projection.proj.weight
        weight = stored.float().view(len(stored), across**2, -1)  # [token, patch, stream]
        weight = (weight - (weight * gain) @ self.reserved @ (self.surprises[-1] / gain)).flatten(1)
        weight -= normalize(code, dim=0) @ (normalize(code, dim=0).T @ weight)

        token = cells_of(self._cells(self.patches_across // across)[:1], across)
        each_channel = np.eye(across**2 * len(CHANNELS)).reshape(-1, across**2, len(CHANNELS))
        pooling = torch.from_numpy(pool(each_channel, token)).T.reshape(CODE_SIZE, across**2, -1).to(code)
        sizes = torch.tensor([PLACE_SIZE if name in PLACE else CHANNEL_SIZE for name in CHANNELS], device=self.device)
        stored.copy_(weight + code @ (pooling / sizes @ self.reserved.T / gain).flatten(1))

    def _write_units(self, block: int, parts: list[Units]) -> None:
        weight, bias, output = map(torch.cat, zip(*parts, strict=True))
        norm, mlp, units = self.blocks[block].layer_norm2, self._mlp(self.blocks[block]), self.idle[block]
        weight = weight / norm.weight
        mlp.fc1.weight[units] = weight.to(mlp.fc1.weight)
        mlp.fc1.bias[units] = (bias - weight @ norm.bias.float()).to(mlp.fc1.bias)
        mlp.fc2.weight[:, units] = output.T.to(mlp.fc2.weight)

    def _reserved_at(self, norm: int) -> int:
        return PLACE_WIDTH if norm < self.norms_below_channels else len(CHANNELS)

    def _mlp(self, block: Any) -> Any:
        return adapter_copy(block.mlp) if any(block is self.blocks[one] for one in UNITS) else block.mlp

    def _cells(self, across: int) -> np.ndarray:
        return cells_of(np.array([[0.0, 0, 1, 1]]), across)[0]

    @torch.no_grad()
    def _run(self, image: Prefix) -> None:
        self.vlm.network.base_model.get_image_features(**self.vlm.on_device(image.image_inputs))


def _patches(passes: Sequence[Tensor]) -> Tensor:
    """[patches, width], of the one image in each pass."""
    return torch.cat([states[0].float().cpu() for states in passes])


def _normalised(states: Tensor) -> Tensor:
    return layer_norm(states, states.shape[-1:], eps=1e-6)


def _spread(states: Tensor) -> float:
    """What a norm divides a typical patch by."""
    return states.std(dim=1).median().item()


def _along(directions: Tensor, vectors: Tensor) -> Tensor:
    return vectors.float() @ directions @ directions.T


def _clearing(directions: Tensor, before: Tensor) -> list[Units]:
    """Units that take what the directions hold out of the stream, since gelu(x) - gelu(-x) is x."""
    rows = directions.T
    return [Units(sign * rows, torch.zeros_like(rows[:, 0]), -sign * _spread(before) * rows) for sign in (1, -1)]
