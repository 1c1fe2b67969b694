"""The small network that priming trains: a change to the connector, the first text layers, and heads that read them."""

import copy
import math
from enum import IntEnum
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, cross_entropy, normalize, rms_norm

from ivqa.models.packing import Packed, padded_batch
from ivqa.models.weights import Vlm
from ivqa.tuning.priming.targets import BOXED, TRAITS, token_centres
from ivqa.tuning.priming.views import NOT_A_DIGIT, Answer, Views

PLACING_LAYERS, LAYERS = 3, 6
PATCH_CHANNELS = 36
READING_NOISE = 0.3  # so that what is written is loud enough for later layers to find
RARITY = 3.0  # nearly no token has a trait, so the logits start this low
DISTANCE_UNIT = 0.1  # of the image
TRAIT_WEIGHTS = [10.0 if trait in BOXED else 4.0 for trait in TRAITS]
EDGE_WEIGHT, PLACE_WEIGHT, BOX_WEIGHT, DIGIT_WEIGHT = 20.0, 40.0, 20.0, 2.0
TEXT_DRIFT_WEIGHT, IMAGE_DRIFT_WEIGHT = 40.0, 6.0


class Depth(IntEnum):
    """How far a step goes. Each depth adds losses to those of the one before."""

    CONNECTOR = 0  # an image token says what it shows, and how far away that thing's edges are
    PLACES = 1  # and where it lies itself
    POINTING = 2  # an answer's tokens fetch the box that is asked for, and spell it


class Primer(nn.Module):
    """It shares its text layers, and so their LoRA, with the model. `patches` and `tokens` are those of some images.

    The change to the connector reads all of a token's patches through one small map, which so learns from many times
    as many examples as the connector's own weights would.
    """

    usual_patch: torch.Tensor

    def __init__(self, vlm: Vlm, patches: torch.Tensor, tokens: torch.Tensor) -> None:
        super().__init__()
        self.vlm = vlm
        language_model, width = vlm.network.get_submodule(vlm.structure.language_model), tokens.shape[-1]
        self.placing = some_layers(language_model, slice(PLACING_LAYERS))
        self.pointing = some_layers(language_model, slice(PLACING_LAYERS, LAYERS))
        self.unchanged = copy.deepcopy(some_layers(language_model, slice(LAYERS))).requires_grad_(False)
        self.patch_map = nn.Linear(patches.shape[-1], PATCH_CHANNELS, bias=False)
        self.spread = nn.Linear(patches.shape[-2] * PATCH_CHANNELS, width, bias=False)
        self.image_head = nn.Linear(width, len(TRAITS) + 4 + 2)
        self.answer_head = nn.Linear(width, 1 + 4 + 10)
        for layer in (self.spread, self.image_head, self.answer_head):
            layer.weight.data *= 0.1
        self.token_scale = tokens.square().mean().sqrt().item()
        self.register_buffer("usual_patch", normalize(patches.float().flatten(0, -2).mean(0), dim=0))
        self.to(vlm.network.device)

    def forward(self, views: Views, depth: Depth) -> torch.Tensor:
        """The loss, summed over the views."""
        before, after = views.tokens.to(self.usual_patch), self.changed_tokens(views)
        loss = _drift(after, before)
        if depth == Depth.CONNECTOR:
            return loss + self._image_loss(after, views, with_places=False)
        # One row at a time: rows differ much in length, and padding would cost more than it saves.
        placed = []
        for row, pack in enumerate(views.packs):
            image = slice(len(pack.prefix.tokens) - after.shape[1], len(pack.prefix.tokens))
            inputs = self._inputs(pack, image, after[row])
            states = self.placing(**inputs).last_hidden_state
            placed.append(states[:, image])
            if depth == Depth.PLACES:
                continue
            states = self.pointing(**inputs | {"inputs_embeds": states}).last_hidden_state
            loss = loss + sum(self._answer_loss(states[0], answer) for answer in views.answers if answer.row == row)
            if text := views.guarded.get(row):  # the layers above must still get what they are used to
                usual = self.unchanged(**self._inputs(pack, image, before[row])).last_hidden_state
                loss = loss + TEXT_DRIFT_WEIGHT * _drift(states[:, text], usual[:, text])
                loss = loss + IMAGE_DRIFT_WEIGHT * _drift(states[:, image], usual[:, image])
        return loss + self._image_loss(torch.cat(placed), views, with_places=True)

    def trained_groups(self) -> dict[str, list[nn.Parameter]]:
        layers = [*self.placing.layers.parameters(), *self.pointing.layers.parameters()]
        own = [self.patch_map, self.spread, self.image_head, self.answer_head]
        return {
            "lora": [weight for weight in layers if weight.requires_grad],
            "own": [weight for module in own for weight in module.parameters()],
        }

    def changed_tokens(self, views: Views) -> torch.Tensor:
        patches = views.patches.to(self.usual_patch)
        return views.tokens.to(patches) + self.token_scale * self.spread((patches @ self._centred_map().T).flatten(2))

    @torch.no_grad()
    def change_connector(self) -> None:
        """Both maps are linear, so they fold into its one weight, which reads a token's patches side by side."""
        connector = self.vlm.network.get_submodule(self.vlm.structure.connectors[0])
        (weight,) = (weight for weight in connector.parameters() if weight.requires_grad)
        by_patch = self.spread.weight.unflatten(1, (-1, PATCH_CHANNELS))
        weight += self.token_scale * (by_patch @ self._centred_map()).flatten(1)

    def _image_loss(self, states: torch.Tensor, views: Views, with_places: bool) -> torch.Tensor:
        said_traits, said_edges, said_places = self._read(self.image_head, states).split([len(TRAITS), 4, 2], dim=-1)
        new = said_traits.new_tensor
        traits, labelled, edges, claims = (new(np.stack(column)) for column in zip(*views.targets, strict=True))
        wrong = binary_cross_entropy_with_logits(said_traits - RARITY, traits, labelled, reduction="none")
        loss = (wrong * new(TRAIT_WEIGHTS)).mean(1).sum()
        loss = loss + EDGE_WEIGHT * ((said_edges * DISTANCE_UNIT - edges).abs().mean(-1) * claims).sum()
        if not with_places:
            return loss
        centres = new(token_centres(math.isqrt(states.shape[1])))
        return loss + PLACE_WEIGHT * (said_places * DISTANCE_UNIT + 0.5 - centres).abs().mean((1, 2)).sum()

    def _answer_loss(self, states: torch.Tensor, answer: Answer) -> torch.Tensor:
        presence, boxes, digits = self._read(self.answer_head, states[answer.columns]).split([1, 4, 10], dim=-1)
        loss = binary_cross_entropy_with_logits(presence[0], presence.new_tensor([answer.box is not None]))
        if answer.box is None:
            return loss
        loss = loss + BOX_WEIGHT * (boxes * DISTANCE_UNIT + 0.5 - boxes.new_tensor(answer.box)).abs().mean()
        wanted = torch.tensor(answer.digits, device=digits.device)
        return loss + DIGIT_WEIGHT * cross_entropy(digits, wanted, ignore_index=NOT_A_DIGIT)

    def _read(self, head: nn.Linear, states: torch.Tensor) -> torch.Tensor:
        """Later layers see states only once they are normalised, so a head does too."""
        seen = rms_norm(states.float(), states.shape[-1:])
        return head(seen + READING_NOISE * torch.randn_like(seen) if self.training else seen).float()

    def _centred_map(self) -> torch.Tensor:
        """Blind to what all patches have in common, which would swamp the gradient of the rest."""
        weight = self.patch_map.weight
        return weight - torch.outer(weight @ self.usual_patch, self.usual_patch)

    def _inputs(self, pack: Packed, image: slice, image_tokens: torch.Tensor) -> dict[str, Any]:
        inputs = padded_batch(self.vlm, [pack])
        inputs["inputs_embeds"] = self.placing.get_input_embeddings()(inputs.pop("input_ids"))
        inputs["inputs_embeds"][0, image] = image_tokens
        return inputs


def some_layers(language_model: Any, layers: slice) -> Any:
    """The language model with these layers alone, and no last norm."""
    part = copy.copy(language_model)
    part._modules = language_model._modules | {"layers": language_model.layers[layers], "norm": nn.Identity()}
    return part


def _drift(now: torch.Tensor, before: torch.Tensor) -> torch.Tensor:
    return (1 - cosine_similarity(now.float(), before.float(), dim=-1)).mean(1).sum()
