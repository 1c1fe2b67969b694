"""Our implementation of UniParser (Chu et al., 2023): people and classes are kernels, matched by cosine similarity."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import FeaturePyramidNetwork, sigmoid_focal_loss

from ivqa.body.parts import IGNORE_ID
from ivqa.parsing.classes import ClassList
from ivqa.parsing.parser.architectures.common import (
    Outputs,
    People,
    background_prior,
    block,
    ids_like,
    person_masks,
    resized_like,
)
from ivqa.parsing.parser.augment import Targets
from ivqa.parsing.parser.losses import pixel_places

WIDTH = 256
DEPTH = 3
CENTRE_REACH = 0.2  # of a person's width and height
CENTRE_PRIOR_LOGIT = -4.0
LOGIT_SCALE = 12.0  # from a cosine to a logit
MIN_SCORE, SAME_PERSON, MAX_CENTRES = 0.1, 0.7, 100


def _branch(inputs: int, width: int, outputs: int) -> nn.Sequential:
    blocks = (block(width if depth else inputs, width) for depth in range(DEPTH))
    return nn.Sequential(*blocks, nn.Conv2d(width, outputs, 1))


def _with_places(features: Tensor) -> Tensor:
    places = 2 * pixel_places(features.shape[2], features.shape[3], features.device) - 1
    return torch.cat([features, places.to(features.dtype).expand(len(features), -1, -1, -1)], dim=1)


def _dice(predicted: Tensor, true: Tensor) -> Tensor:
    """The mean over maps of [maps, height, width]."""
    return (1 - 2 * (predicted * true).sum(dim=(1, 2)) / ((predicted.square() + true).sum(dim=(1, 2)) + 1)).mean()


def _metric_loss(directions: Tensor) -> Tensor:
    """The metric loss: the mean absolute cosine between pairs of these unit vectors, [vectors, channels]."""
    count = len(directions)
    return (directions @ directions.T).triu(1).abs().sum() / max(count * (count - 1) / 2, 1)


class UniParser(nn.Module):
    """A locator finds people's centres. The feature at a centre is that person's kernel, and each class learns one."""

    def __init__(self, backbone: nn.Module, channels: Sequence[int], classes: ClassList, width: int) -> None:
        super().__init__()
        self.backbone, self.levels = backbone, len(channels)
        self.pyramid = FeaturePyramidNetwork(list(channels), width)
        self.locator = _branch(width + 2, width, 1)
        self.of_people, self.of_classes = _branch(width + 2, width, width), _branch(width, width, width)
        self.class_kernels = nn.Parameter(torch.randn(len(classes), width) / width**0.5)
        self.class_bias = background_prior(classes)

    def forward(self, pixels: Tensor, targets: Targets | None = None) -> Outputs:
        levels = list(self.pyramid(dict(enumerate(self.backbone(pixels)[-self.levels :]))).values())
        fused = sum((resized_like(one, levels[0]) for one in levels[1:]), levels[0])
        halved = functional.avg_pool2d(fused, 2)
        centres = self.locator(_with_places(functional.avg_pool2d(halved, 2)))[:, 0].float() + CENTRE_PRIOR_LOGIT
        of_people = functional.normalize(self.of_people(_with_places(halved)).float(), dim=1)
        kernels = functional.normalize(functional.adaptive_avg_pool2d(of_people, centres.shape[1:]), dim=1)
        class_kernels = functional.normalize(self.class_kernels, dim=1)
        cosines = functional.conv2d(functional.normalize(self.of_classes(fused), dim=1), class_kernels[..., None, None])
        logits = LOGIT_SCALE * cosines.float() + self.class_bias[:, None, None]
        if targets is None:
            return Outputs(logits, people=list(map(self._people, centres, kernels, of_people)))
        of_images = map(self._loss, centres, kernels, of_people, logits, *(ids_like(one, logits) for one in targets))
        return Outputs(logits, added_loss=torch.stack(list(of_images)).mean() + _metric_loss(class_kernels))

    @staticmethod
    def _masks(kernels: Tensor, features: Tensor) -> Tensor:
        return (LOGIT_SCALE * (torch.einsum("pc,chw->phw", kernels, features).float() - 0.5)).sigmoid()

    def _people(self, centres: Tensor, kernels: Tensor, features: Tensor) -> People:
        """Centres with similar kernels are merged into one person, so no NMS on masks is needed."""
        scores, cells = centres.flatten().sigmoid().topk(min(MAX_CENTRES, centres.numel()))
        kernels = kernels.flatten(1).T[cells]
        is_new = ~((kernels @ kernels.T).triu(1) > SAME_PERSON).any(dim=0)
        kept = is_new & (scores >= scores[0].clamp(max=MIN_SCORE))
        return People(self._masks(kernels[kept], features), scores[kept])

    def _loss(
        self, centres: Tensor, kernels: Tensor, features: Tensor, logits: Tensor, classes: Tensor, persons: Tensor
    ) -> Tensor:
        masks = person_masks(persons)
        regions = self._centre_regions(masks, len(centres))
        wanted = regions.any(dim=0).float()
        loss = sigmoid_focal_loss(centres, wanted, reduction="sum") / wanted.sum().clamp(min=1)
        if not len(masks):
            return loss
        # A random cell near each centre, since any of them may be the one that is found.
        own = kernels.flatten(1).T[torch.multinomial(regions.flatten(1).float(), 1)[:, 0]]
        predicted = resized_like(self._masks(own, features)[None], logits)[0]
        is_known = classes != IGNORE_ID
        person, part = (
            torch.stack([torch.bincount(classes[one & is_known], minlength=1 + IGNORE_ID) for one in masks]).nonzero().T
        )
        loss = loss + 3 * _dice(predicted, masks.float()) + _metric_loss(own)
        if len(part):  # the fusion: a person's part is where both maps agree, and both learn from it
            parts = predicted[person] * logits.softmax(dim=0)[part] * is_known
            loss = loss + _dice(parts, (masks[person] & (classes == part[:, None, None])).float())
        return loss

    @staticmethod
    def _centre_regions(masks: Tensor, cells: int) -> Tensor:
        """[people, cells, cells]: the cells near each person's centre of mass, at least one for each."""
        at, areas = pixel_places(masks.shape[1], masks.shape[2], masks.device), masks.sum(dim=(1, 2))[:, None]
        centres = (masks[:, None] * at).sum(dim=(2, 3)) / areas
        sizes = torch.stack([masks.any(dim=axis).float().mean(dim=1) for axis in (1, 2)], dim=1)
        reach = (sizes * CENTRE_REACH / 2).clamp(min=0.501 / cells)
        distances = (pixel_places(cells, cells, masks.device) - centres[..., None, None]).abs()
        return (distances <= reach[..., None, None]).all(dim=1)
