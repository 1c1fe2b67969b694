"""Code readers: LoRA on the language model's keys and values whose input matrix picks out the body code.

Each layer writes over some of the code, and text fills its directions from the start. By the middle of SmolVLM those
directions hold more of all that than of the code. What a layer has added shows in the rest of the token, though, so a
reader that is fitted to its own layer takes most of it off again.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ivqa.finetune.bsi.body_code import CODE_SHARE
from ivqa.models.engine.features import inputs_of
from ivqa.models.engine.packing import logits_only_at
from ivqa.models.weights import Vlm
from ivqa.training.sharding import on_first

# What it costs to read something in text, against misreading an image token. Idle heads look at the first token.
TEXT_WEIGHT, FIRST_TOKEN_WEIGHT = 0.5, 10
RIDGE = 0.1  # towards the plain reader, as a share of a typical channel's energy


def reader_scale(width: int) -> float:
    """What a reader gives for a 1 in the code: a norm makes a token as long as the root of its width."""
    return CODE_SHARE * width**0.5


@torch.no_grad()
def plain_reader(vlm: Vlm, name: str, code: Tensor) -> Tensor:
    """[code, width]: the code's directions, through the norm that stands before this module."""
    norm = getattr(vlm.network.get_submodule(name.rsplit(".", 2)[0]), "input_layernorm", torch.clone)
    code = code.to(vlm.network.get_submodule(name).weight.device)
    gain = norm(torch.ones_like(code[:, 0]))
    return nn.functional.normalize(code, dim=0).T * gain / (gain**2 + (0.2 * gain.abs().median()) ** 2)


@torch.no_grad()
def fitted_readers(
    vlm: Vlm, names: Sequence[str], code: Tensor, prompts: Iterable[dict[str, Any]]
) -> dict[str, Tensor]:
    """For each module, the reader that by least squares finds an image token's code in its input, and none in text.

    `code` is [width, CODE_SIZE]: the direction and length in a token of each 1 in its code. Each of `prompts` is the
    network's inputs for one image and some text.
    """
    network, (width, size) = vlm.network, code.shape
    to_code = (reader_scale(width) * code / code.square().sum(dim=0)).to(network.device)
    moments = torch.zeros(len(names), width, width + size, device=network.device)
    first_norm = f"{vlm.structure.language_model}.layers.0.input_layernorm"
    watched = [network.get_submodule(name) for name in (first_norm, *names)]
    for inputs in prompts:
        with inputs_of(watched) as seen, logits_only_at(network, [0], [0]):
            network(**inputs, use_cache=False)
        tokens, *states = (seen[module][0][0].float() for module in watched)
        is_image = inputs["input_ids"][0] == vlm.chat.image_token
        weights = torch.where(is_image, 1 / is_image.sum(), TEXT_WEIGHT / (~is_image).sum())
        weights[0] = FIRST_TOKEN_WEIGHT
        wanted = is_image[:, None] * tokens @ to_code
        for moment, state in zip(moments, states, strict=True):
            moment += state.T * weights @ torch.cat([state, wanted], dim=1)

    readers = {}
    for name, moment in zip(names, moments.cpu().double(), strict=True):
        squares, products = moment.split([width, size], dim=1)
        ridge, plain = RIDGE * squares.diagonal().median(), plain_reader(vlm, name, to_code).cpu()
        readers[name] = torch.linalg.solve(squares + ridge * torch.eye(width), products + ridge * plain.T).T.float()
    return readers


class CodeHold:
    """A loss that keeps the code readable up to the digit heads, whose reader cannot follow what LoRA does below it.

    Without it, training makes an object's tokens twice as long with other things, and their boxes get lost among those.
    """

    def __init__(self, vlm: Vlm, layer: int, weight: float) -> None:
        self.weight = weight
        layers: Any = vlm.network.get_submodule(vlm.structure.language_model).layers
        self.modules = [layers[number].self_attn.k_proj for number in (0, layer)]
        # Copies, which are never sharded. The other processes may have no weights yet.
        readers = on_first(lambda: torch.stack([one.lora_A["default"].weight.detach().cpu() for one in self.modules]))
        self.readers = readers.float() / reader_scale(readers.shape[-1])

    def loss(self, seen: Mapping[nn.Module, Sequence[Tensor]], is_image: Tensor) -> Tensor:
        """`seen` has the inputs of `modules` in one pass."""
        given, arrived = (
            seen[module][0][is_image].float() @ reader.to(is_image.device).T
            for module, reader in zip(self.modules, self.readers, strict=True)
        )
        return self.weight * (arrived - given.detach()).square().sum()
