"""Our parser: a light decoder on a frozen vision transformer, which also predicts the state of each person's limbs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ivqa.body.parts import IGNORE_ID
from ivqa.parsing.classes import ClassList
from ivqa.parsing.parser import limb_chains, losses
from ivqa.parsing.parser.architectures.common import (
    OFFSET_SCALE,
    Outputs,
    background_prior,
    block,
    ids_like,
    person_masks,
    resized_like,
    traits,
)
from ivqa.parsing.parser.augment import Targets, view_grid
from ivqa.parsing.parser.limb_chains import END, LINKS, PROSTHESIS_LINKS, RESIDUAL_LINKS, STATES
from ivqa.parsing.parser.tokens import FrozenEncoder, Tokens

WIDTH = 128
CONTEXT_BLOCKS, HEAD_WIDTH = 3, 32
TOKEN_DROPOUT = 0.1
POINTS, POINT_CELL = 2048, 8  # the cell is in pixels of the targets
NEAR_BODY, NEAR_DIFFERENCE = 8, 40  # how much likelier a point is there than in the empty background
POOLED_LINKS = ([END], RESIDUAL_LINKS, PROSTHESIS_LINKS)


class ContextBlock(nn.Module):
    """A convolution for local layout, self-attention with a distance bias for the whole body, and a gated MLP."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.neighbours = block(width, width)
        self.heads = max(width // HEAD_WIDTH, 1)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))
        self.qkv, self.attended = nn.Linear(width, 3 * width), nn.Linear(width, width)
        # Gated, since a limb's side is the product of its position and the direction that its person faces.
        self.gated, self.mixed = nn.Linear(width, 4 * width), nn.Linear(2 * width, width)
        self.reach = nn.Parameter(torch.logspace(-1.3, -0.3, self.heads))

    def forward(self, features: Tensor, distances: Tensor) -> Tensor:
        features = features + self.neighbours(features)
        tokens = features.permute(0, 2, 3, 1).flatten(1, 2)  # [batch, places, width]
        query, key, value = self.qkv(self.norms[0](tokens)).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        weights = (query / query.shape[-1] ** 0.5) @ key.mT - (self.reach[:, None, None] * distances).to(query.dtype)
        tokens = tokens + self.attended((weights.softmax(dim=-1) @ value).transpose(1, 2).flatten(2))
        gate, value = self.gated(self.norms[1](tokens)).chunk(2, dim=2)
        return (tokens + self.mixed(functional.silu(gate) * value)).unflatten(1, features.shape[2:]).permute(0, 3, 1, 2)


class ChainHead(nn.Module):
    """Predicts the joint state of a person's two arms, and of their two legs, from features pooled over each limb.

    The two sides are predicted jointly, so that a prosthesis whose side is uncertain goes to one of them, not to both.
    """

    def __init__(self, channels: int, width: int) -> None:
        super().__init__()
        self.summary = nn.Sequential(nn.Dropout(0.1), nn.Linear(len(POOLED_LINKS) * channels, width // 2), nn.GELU())
        inputs = 2 * (LINKS + width // 2) + 1
        self.judge = nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Linear(width, STATES + 3))
        self.by_area = nn.Linear(2 * LINKS, STATES + 3)
        # Initialised to pick the state whose link has the largest area, since a person gives only two labels.
        with torch.no_grad():
            self.by_area.weight.zero_()[:STATES, END:LINKS] = torch.eye(STATES)

    def forward(self, features: Tensor, on_links: Tensor, masks: Tensor) -> Tensor:
        """`features` is [places, channels], `on_links` [places, limbs, links] and `masks` [people, places]."""
        areas = torch.einsum("pn,nlk->plk", masks, on_links)
        shares = torch.stack([on_links[..., one].sum(dim=2) for one in POOLED_LINKS], dim=2)
        weights = masks[:, None] * shares.flatten(1).T  # [people, limbs x pools, places]
        pooled = (weights / (weights.sum(dim=2, keepdim=True) + 1)) @ features
        summaries = self.summary(pooled.view(len(masks), 2, 2, -1))  # [people, arms and legs, sides, width / 2]
        sizes = torch.log1p(4 * areas).view(len(masks), 2, 2, LINKS)
        sizes, summaries = (torch.cat([one, one.flip(2)], dim=3) for one in (sizes, summaries))
        is_leg = torch.arange(2, device=sizes.device).view(2, 1, 1).expand_as(sizes[..., :1])
        logits = (self.judge(torch.cat([sizes, summaries, is_leg], dim=3)) + self.by_area(sizes)).float()
        left, right = logits[..., :STATES].unbind(dim=2)
        differs = (torch.arange(STATES, device=sizes.device) > 0).long()
        of_count = logits[..., STATES:].sum(dim=2)[..., differs[:, None] + differs]
        return left[..., :, None] + right[..., None, :] + of_count


class Chains(nn.Module):
    """The frozen tokens supply the semantics, and a small convolutional stem on the pixels supplies the edges."""

    traits: Tensor
    links: Tensor

    def __init__(self, backbone: FrozenEncoder, classes: ClassList, width: int, has_chains: bool) -> None:
        super().__init__()
        self.backbone = backbone
        half, quarter = width // 2, width // 4
        self.spread = nn.BatchNorm1d(backbone.channels, affine=False, momentum=None)
        self.projection = nn.Linear(backbone.channels, width, bias=False)
        self.local = block(width, width)
        self.narrowing = block(width, width, stride=2)
        self.context = nn.ModuleList(ContextBlock(width) for _ in range(CONTEXT_BLOCKS))
        self.joining = block(width, width)
        self.stem_4 = nn.Sequential(
            nn.Conv2d(3, quarter, 4, stride=4, bias=False),
            nn.BatchNorm2d(quarter),
            nn.ReLU(inplace=True),
            block(quarter, quarter),
        )
        self.stem_8 = block(quarter, half, stride=2)
        self.to_8, self.mixer_8 = nn.Conv2d(width, half, 1), block(half, half)
        self.to_4, self.mixer_4 = nn.Conv2d(half, quarter, 1), block(quarter, quarter)
        self.register_buffer("traits", traits(classes))
        self.register_buffer("links", limb_chains.links(classes).clone(), persistent=False)
        self.classifier = nn.Linear(half + quarter, self.traits.shape[1], bias=False)
        self.class_bias = background_prior(classes)
        self.pointer = nn.Sequential(block(width, half), nn.Conv2d(half, 2, 1))
        self.chain_head = ChainHead(half, width) if has_chains else None

    def forward(self, pixels: Tensor, targets: Targets | None, tokens: Tokens) -> Outputs:
        coarse = self._body_features(tokens)
        edges = self.stem_4(pixels)
        middle = self.stem_8(edges)
        middle = self.mixer_8(middle + resized_like(self.to_8(coarse), middle))
        fine = self.mixer_4(edges + resized_like(self.to_4(middle), edges))
        offsets = resized_like(self.pointer(coarse).float() * OFFSET_SCALE, middle)
        if targets is None:
            logits = self._logits(torch.cat([resized_like(middle, fine), fine], dim=1))
            return Outputs(logits, offsets, features=middle if self.chain_head else None)

        rows, columns = self._points(targets.classes)
        logits = self._logits(
            torch.cat([_at(one, rows // 2, columns // 2) for one in (resized_like(middle, fine), fine)], dim=1)
        )
        of_chains = self._chain_loss(middle, fine, offsets, targets) if self.chain_head else None
        return Outputs(logits, offsets, chain_loss=of_chains, points=rows * targets.classes.shape[2] + columns)

    def chains(self, features: Tensor, probabilities: Tensor, masks: Tensor) -> Tensor:
        """The input of `likeliest_states`, from one image's features, class probabilities and masks, at one size."""
        assert self.chain_head
        on_links = probabilities.flatten(1).T @ self.links.flatten(1)
        return self.chain_head(
            features.flatten(1).T, on_links.view(-1, *self.links.shape[1:]), masks.flatten(1).float()
        )

    def _body_features(self, tokens: Tokens) -> Tensor:
        """Project the tokens, warp them to the augmented view, and add context. Warping fewer channels is cheaper."""
        device = tokens.values.device.type
        values = tokens.values if torch.is_autocast_enabled(device) else tokens.values.float()
        if self.training:
            some = values[:, ::2, ::2].flatten(0, 2)
            self.spread(torch.cat([values[:, 0, 0], some[some[:, 0] != 0]]).float())  # padding is zeros
        # A few channels are far larger than the rest. Standardising them is free when folded into the weights.
        assert self.spread.running_mean is not None and self.spread.running_var is not None
        scale = functional.dropout((self.spread.running_var + 1e-4).rsqrt(), TOKEN_DROPOUT, self.training)
        weight = self.projection.weight * scale
        projected = functional.linear(values, weight, -(weight * self.spread.running_mean).sum(dim=1)).permute(
            0, 3, 1, 2
        )
        seen = functional.grid_sample(projected.float(), view_grid(tokens.views, values.shape[1]), align_corners=False)
        features = seen.to(projected.dtype, memory_format=torch.channels_last)
        features = features + self.local(features)
        context = self.narrowing(features)
        places = torch.cartesian_prod(*(torch.arange(length, device=context.device) for length in context.shape[2:]))
        distances = torch.cdist(places.float(), places.float())
        for layer in self.context:
            context = layer(context, distances)
        features = features + resized_like(context, features)
        return features + self.joining(features)

    def _logits(self, features: Tensor) -> Tensor:
        weight = self.traits @ self.classifier.weight
        return functional.linear(features.permute(0, 2, 3, 1), weight, self.class_bias).permute(0, 3, 1, 2)

    def _points(self, classes: Tensor) -> tuple[Tensor, Tensor]:
        """Sample the pixels that get a loss. Whole cells are weighted, so both sides of an edge are sampled alike."""
        weights = torch.ones(IGNORE_ID + 1, device=classes.device)
        weights[1:IGNORE_ID] = NEAR_BODY
        weights[: len(self.links)][self.links[..., END + 1 :].any(dim=(1, 2))] = NEAR_DIFFERENCE
        weights[IGNORE_ID] = 1e-3
        cells = functional.max_pool2d(weights[classes[:, None, ::2, ::2]], POINT_CELL // 2)[:, 0]
        chosen = torch.multinomial(cells.flatten(1), POINTS, replacement=True)
        down, across = torch.randint(POINT_CELL, (2, *chosen.shape), device=classes.device)
        return chosen // cells.shape[2] * POINT_CELL + down, chosen % cells.shape[2] * POINT_CELL + across

    def _chain_loss(self, middle: Tensor, fine: Tensor, offsets: Tensor, targets: Targets) -> Tensor:
        """The negative log-likelihood of the states that the labels allow. Pixels are grouped by predicted offsets."""
        with torch.no_grad():
            probabilities = self._logits(torch.cat([middle, functional.avg_pool2d(fine, 2)], dim=1)).softmax(dim=1)
            places = losses.pixel_places(middle.shape[2], middle.shape[3], middle.device)
        terms = [middle.new_zeros(0)]
        for index, (features, persons) in enumerate(zip(middle, ids_like(targets.persons, fine), strict=True)):
            if not len(masks := person_masks(persons)):
                continue
            at = losses.pixel_places(persons.shape[0], persons.shape[1], persons.device)
            centres = (masks[:, None] * at).sum(dim=(2, 3)) / masks.sum(dim=(1, 2))[:, None]
            nearest = (places + offsets[index].detach() - centres[..., None, None]).square().sum(dim=1).min(dim=0)[1]
            pairs = self.chains(
                features, probabilities[index], functional.one_hot(nearest, len(masks)).permute(2, 0, 1)
            )
            classes = targets.classes[index, 1::2, 1::2]
            possible = limb_chains.possible_states(*limb_chains.seen_links(classes, masks, self.links))
            left, right = possible.unflatten(1, (2, 2)).unbind(dim=2)
            allowed = pairs.masked_fill(~(left[..., :, None] & right[..., None, :]), -torch.inf)
            terms.append((pairs.logsumexp(dim=(2, 3)) - allowed.logsumexp(dim=(2, 3))).flatten())
        return (every := torch.cat(terms)).sum() / max(len(every), 1)


def _at(features: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """Gather [batch, channels, 1, points]. `embedding` is used because its backward pass is the fastest."""
    images, _, height, width = features.shape
    places = (torch.arange(images, device=rows.device)[:, None] * height + rows) * width + columns
    return functional.embedding(places[:, None], features.permute(0, 2, 3, 1).flatten(0, 2)).permute(0, 3, 1, 2)
