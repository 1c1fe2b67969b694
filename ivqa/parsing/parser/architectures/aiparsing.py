"""Our implementation of AIParsing (Zhang et al., 2022): FCOS finds people, and an edge-guided head parses each."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.models.detection.fcos import FCOS
from torchvision.models.detection.image_list import ImageList
from torchvision.ops import FeaturePyramidNetwork, masks_to_boxes, roi_align
from torchvision.ops.feature_pyramid_network import LastLevelP6P7

from ivqa.body.parts import IGNORE_ID
from ivqa.parsing.classes import ClassList
from ivqa.parsing.parser import losses
from ivqa.parsing.parser.architectures.common import Outputs, People, block, person_masks, resized_like
from ivqa.parsing.parser.augment import TARGET_STRIDE, Targets

WIDTH = 256
LEVELS, FINEST_STRIDE = 3, 8  # of the backbone; two coarser ones are added
ROI_SIDE = 32  # of the features in a box, where the picture has that many; masks are twice as fine
GATHERED_SIDES = (4, 8, 16)
BOX_JITTER = 0.05  # of a box's sides
PARSING_WEIGHT, EDGE_WEIGHT = 2, 2
MIN_SCORE, MAX_DETECTIONS, OUTPUT_STRIDE = 0.2, 20, 2


class Context(nn.Module):
    """Gather-excite at several scales, and then a non-local block."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.excitations = nn.ModuleList(nn.Conv2d(width, width, 3, padding=1, groups=width) for _ in GATHERED_SIDES)
        self.mixer = block(width, width, size=1)
        self.non_local = nn.MultiheadAttention(width, 1, batch_first=True)

    def forward(self, features: Tensor) -> Tensor:
        gathered = [functional.adaptive_avg_pool2d(features, side) for side in GATHERED_SIDES]
        gates = [
            resized_like(excite(one).sigmoid(), features)
            for excite, one in zip(self.excitations, gathered, strict=True)
        ]
        features = self.mixer(features * (1 + sum(gates)))
        places, keys = features.flatten(2).mT, functional.avg_pool2d(features, 2).flatten(2).mT
        return features + self.non_local(places, keys, keys, need_weights=False)[0].mT.unflatten(2, features.shape[2:])


class AiParsing(nn.Module):
    def __init__(self, backbone: nn.Module, channels: Sequence[int], classes: ClassList, width: int) -> None:
        super().__init__()
        self.backbone = backbone
        self.pyramid = FeaturePyramidNetwork(list(channels[-LEVELS:]), width, LastLevelP6P7(width, width))
        sizes = tuple((FINEST_STRIDE * 2**level,) for level in range(LEVELS + 2))
        features = nn.Identity()  # the detector's own forward would resize and normalise the pictures again
        features.out_channels = width  # type: ignore[assignment]
        self.detector = FCOS(
            features,
            num_classes=1,
            anchor_generator=AnchorGenerator(sizes, ((1.0,),) * len(sizes)),
            score_thresh=MIN_SCORE,
            nms_thresh=0.5,
            detections_per_img=MAX_DETECTIONS,
        )
        self.head = nn.Sequential(Context(width), *(block(width, width) for _ in range(4)))
        self.enlarging = nn.Sequential(nn.ConvTranspose2d(width, width, 2, 2), nn.ReLU(inplace=True))
        self.parts, self.edges = nn.Conv2d(width, len(classes), 1), nn.Conv2d(width, 1, 1)
        self.quality = nn.Sequential(
            block(width + len(classes), width, stride=2), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(width, 1)
        )

    def forward(self, pixels: Tensor, targets: Targets | None = None) -> Outputs:
        levels = list(self.pyramid(dict(enumerate(self.backbone(pixels)[-LEVELS:]))).values())
        found = {name: one.float() for name, one in self.detector.head(levels).items()}
        images = ImageList(pixels, [(pixels.shape[2], pixels.shape[3])] * len(pixels))
        anchors = self.detector.anchor_generator(images, [one.float() for one in levels])
        counts = [one.shape[2] * one.shape[3] for one in levels]
        if targets is not None:
            masks = list(map(person_masks, targets.persons))
            boxes = [(masks_to_boxes(one) + pixels.new_tensor([0, 0, 1, 1])) * TARGET_STRIDE for one in masks]
            wanted = [{"boxes": one, "labels": one.new_zeros(len(one), dtype=torch.long)} for one in boxes]
            loss = torch.stack([*self.detector.compute_loss(wanted, found, anchors, counts).values()]).sum()
            if any(map(len, boxes)):
                loss = loss + self._parsing_loss(levels[0], boxes, masks, targets.classes)
            return Outputs(pixels.new_zeros(0), own_loss=loss)

        by_level = {name: list(one.split(counts, dim=1)) for name, one in found.items()}
        people = self.detector.postprocess_detections(
            by_level, [one.split(counts) for one in anchors], images.image_sizes
        )
        logits, pasted = zip(
            *(self._pasted(*pair, pixels.shape[2]) for pair in zip(levels[0], people, strict=True)), strict=True
        )
        return Outputs(torch.stack(logits), people=list(pasted))

    def _parsed(self, features: Tensor, boxes: list[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        """For each box: its part logits, its edge logits and its predicted mIoU."""
        side = min(ROI_SIDE, 2 * features.shape[2])
        crops = roi_align(features.float(), boxes, side, 1 / FINEST_STRIDE, sampling_ratio=1, aligned=True)
        crops = self.head(crops.to(features.dtype, memory_format=torch.channels_last))
        enlarged = self.enlarging(crops)
        parts = self.parts(enlarged).float()
        predicted = functional.avg_pool2d(parts.detach().softmax(dim=1), 2).to(crops.dtype)
        return (
            parts,
            self.edges(enlarged)[:, 0].float(),
            self.quality(torch.cat([crops, predicted], dim=1))[:, 0].float().sigmoid(),
        )

    def _parsing_loss(self, features: Tensor, boxes: list[Tensor], masks: list[Tensor], classes: Tensor) -> Tensor:
        """The loss on jittered true boxes, so that the head learns before the detector can find anyone."""
        boxes = [
            one + BOX_JITTER * torch.randn_like(one).clamp(-2, 2) * (one[:, 2:] - one[:, :2]).repeat(1, 2)
            for one in boxes
        ]
        own = torch.cat([ids * (people | (ids == IGNORE_ID)) for ids, people in zip(classes, masks, strict=True)])
        parts, edges, quality = self._parsed(features, boxes)
        true = _cropped(own, torch.cat(boxes) / TARGET_STRIDE, parts.shape[2])
        log_probs, is_known = parts.log_softmax(dim=1), true != IGNORE_ID
        of_pixels = losses.pixel_losses(log_probs, true)
        loss = losses.weighted_mean(of_pixels, is_known) + losses.dice_loss(log_probs, true, of_pixels)

        is_edge = functional.max_pool2d(true.float(), 3, 1, 1) != true
        share = losses.weighted_mean(is_edge.float(), is_known)
        of_edges = functional.binary_cross_entropy_with_logits(edges, is_edge.float(), reduction="none")
        edge_loss = losses.weighted_mean(of_edges * torch.where(is_edge, 1 - share, share), is_known)
        reached = torch.stack([_mean_iou(*pair) for pair in zip(parts.max(dim=1).indices, true, strict=True)])
        return PARSING_WEIGHT * loss + EDGE_WEIGHT * edge_loss + functional.mse_loss(quality, reached)

    def _pasted(self, features: Tensor, found: dict[str, Tensor], side: int) -> tuple[Tensor, People]:
        """Paste each box's prediction into the image. Where boxes overlap, the most confident one gets the pixel."""
        side //= OUTPUT_STRIDE
        whole = features.new_zeros(self.parts.out_channels, side, side, dtype=torch.float32)
        whole[0] = 1
        masks = whole.new_zeros(len(found["boxes"]), side, side)
        if not len(masks):
            return whole.clamp(min=1e-4).log(), People(masks, found["scores"])
        parts, _, quality = self._parsed(features[None], [found["boxes"]])
        scores = (found["scores"] * quality).sqrt()
        for index, box in enumerate((found["boxes"] / OUTPUT_STRIDE).round().long().tolist()):
            window = (slice(None), slice(box[1], box[3]), slice(box[0], box[2]))
            if whole[window].numel():
                own = resized_like(parts[None, index], whole[window])[0].softmax(dim=0)
                masks[window][index] = (1 - own[0]) * scores[index]
                whole[window] = torch.where(masks[window].max(dim=0).indices == index, own, whole[window])
        return whole.clamp(min=1e-4).log(), People(masks, scores)


def _cropped(ids: Tensor, boxes: Tensor, side: int) -> Tensor:
    """Each person's map in their box, as [people, side, side]."""
    steps = (torch.arange(side, device=ids.device) + 0.5) / side
    x, y = (
        torch.lerp(boxes[:, [axis]], boxes[:, [axis + 2]], steps).long().clamp(0, ids.shape[1] - 1) for axis in (0, 1)
    )
    return ids[torch.arange(len(ids), device=ids.device)[:, None, None], y[:, :, None], x[:, None]]


def _mean_iou(predicted: Tensor, true: Tensor) -> Tensor:
    predicted, true = predicted[true != IGNORE_ID], true[true != IGNORE_ID]
    shared, first, second = (
        torch.bincount(one, minlength=IGNORE_ID)[1:] for one in (predicted[predicted == true], predicted, true)
    )
    return losses.weighted_mean(shared / (first + second - shared).clamp(min=1), first + second > 0)
