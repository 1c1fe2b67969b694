"""True objects and predicted masks, and their scores: mask AP, and how many of the failures found nothing at all."""

import contextlib
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from pydantic import BaseModel
from scipy import ndimage

from ivqa.evaluation.tables import Table
from ivqa.parsing.maps import Maps
from ivqa.parsing.results import ClassResult, MetricValue, percent, title
from ivqa.scenes import masks
from ivqa.scenes.scene import Rle

FOUND_IOU = 0.5


@dataclass(frozen=True)
class Target:
    """One true object. Runs store a digest of its repr, so the class and its fields must keep their names."""

    class_id: int
    mask: Rle


class PredictedMask(BaseModel):
    """A mask that a model gave for a class, as COCO run lengths, and the point or box that it came from."""

    class_id: int
    score: float
    counts: str
    prompt: Sequence[float] = ()


class ImageRecord(BaseModel):
    """`truth` is a digest of the true objects. `replies` are a VLM's, by class, of which `unparsed` were unreadable."""

    format_version: int = 1
    name: str
    size: tuple[int, int]
    truth: str
    found: list[PredictedMask]
    replies: dict[str, str] = {}
    unparsed: int = 0


class GroupResult(BaseModel):
    """An object `failed` if no mask of its class reaches IoU 0.5; `nothing_found` counts those whose class got none."""

    miou: MetricValue | None
    mask_ap: float | None
    mask_ap50: float | None
    objects: int
    failed: int
    nothing_found: int

    def cells(self) -> list[str]:
        nothing = self.nothing_found / self.failed if self.failed else None
        shares = (self.mask_ap, self.mask_ap50, nothing)
        ap, ap50, nothing_found = ("-" if share is None else f"{100 * share:.2f}" for share in shares)
        return [percent(self.miou), ap, ap50, f"{self.failed} of {self.objects}", nothing_found]


GROUP_COLUMNS = ["mIoU (95% interval)", "Mask AP", "Mask AP50", "Failed", "Of those, nothing found"]


class PromptResults(BaseModel):
    format_version: int = 1
    truth: str
    settings: dict[str, Any]
    images: int
    replies: int
    unparsed: int
    groups: dict[str, GroupResult]
    classes: list[ClassResult]

    def conditions(self) -> str:
        told = "every class" if self.settings["ask"] == "all" else "the classes in each image's truth"
        unread = f" {self.unparsed} of {self.replies} replies could not be read." if self.replies else ""
        return f"{self.truth}: {self.images} images, prompted for {told}.{unread}"

    def table(self) -> Table:
        return Table(["%", *GROUP_COLUMNS], [[title(name), *group.cells()] for name, group in self.groups.items()])


def targets_of(truth: Maps, class_ids: Sequence[int]) -> list[Target]:
    """Each object's visible pixels. A class is split by instance if the source has instances, or else by person."""
    owners = next((ids for ids in (truth.instances, truth.persons) if ids is not None), np.zeros_like(truth.classes))
    height, width = truth.classes.shape
    targets = []
    for class_id, window in enumerate(ndimage.find_objects(truth.classes), 1):
        if window and class_id in class_ids:
            pixels = truth.classes[window] == class_id
            patches = (pixels & (owners[window] == owner) for owner in np.unique(owners[window][pixels]))
            place = window[1].start, window[0].start, width, height
            targets += [Target(class_id, masks.encode_patch(patch, *place)) for patch in patches]
    return targets


def centre_of(mask: Rle) -> tuple[float, float]:
    """The pixel farthest from the edge, since a curved part's centroid may lie outside it. Ties go to the centre.

    >>> centre_of(masks.encode(np.ones((3, 7))))
    (3.0, 1.0)
    """
    patch, left, top = masks.decode_patch(mask)
    depth = cv2.distanceTransform(np.pad(patch, 1).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
    deepest = np.argwhere(depth == depth.max())
    y, x = deepest[np.linalg.norm(deepest - np.argwhere(patch).mean(axis=0), axis=1).argmin()]
    return float(left + x), float(top + y)


def mask_of(found: PredictedMask, record: ImageRecord) -> Rle:
    return {"size": list(record.size[::-1]), "counts": found.counts}


def class_map(record: ImageRecord) -> np.ndarray:
    """Paint the masks, smaller ones on top, so that a mask of the whole leg does not hide its prosthesis."""
    classes = np.zeros(record.size[::-1], np.uint8)
    for found in sorted(record.found, key=lambda one: (-masks.area(mask_of(one, record)), one.score)):
        classes[masks.decode(mask_of(found, record))] = found.class_id
    return classes


class ObjectScorer:
    def __init__(self) -> None:
        self.images: list[dict[str, Any]] = []
        self.true: list[dict[str, Any]] = []
        self.found: list[dict[str, Any]] = []

    def add(self, targets: Sequence[Target], record: ImageRecord, ignored: np.ndarray) -> None:
        """Ignored pixels are taken out of the found masks, as they are out of the true ones."""
        self.images.append({"id": len(self.images), "width": record.size[0], "height": record.size[1]})
        found = [(one, masks.encode(masks.decode(mask_of(one, record)) & ~ignored)) for one in record.found]
        for one, mask in found:
            if masks.area(mask):
                self._append(self.found, one.class_id, mask, score=one.score)
        for target in targets:
            ious = [masks.iou(target.mask, mask) for one, mask in found if one.class_id == target.class_id]
            self._append(self.true, target.class_id, target.mask, best_iou=max(ious, default=None))

    def _append(self, rows: list[dict[str, Any]], class_id: int, mask: Rle, **more: Any) -> None:
        place = {"id": len(rows) + 1, "image_id": len(self.images) - 1, "category_id": class_id}
        rows.append(place | {"segmentation": mask, "area": masks.area(mask), "iscrowd": 0} | more)

    def result(self, class_ids: Sequence[int], miou: MetricValue | None) -> GroupResult:
        best = [row["best_iou"] for row in self.true if row["category_id"] in class_ids]
        ap, ap50 = self._average_precisions(class_ids) if best else (None, None)
        failed = sum(iou is None or iou < FOUND_IOU for iou in best)
        return GroupResult(
            miou=miou, mask_ap=ap, mask_ap50=ap50, objects=len(best), failed=failed, nothing_found=best.count(None)
        )

    def _average_precisions(self, class_ids: Sequence[int]) -> tuple[float, float]:
        """COCO's, over IoUs from 0.5 to 0.95 and at 0.5, each as the mean over the classes in the truth."""
        with contextlib.redirect_stdout(io.StringIO()):  # it reports each step
            sides = [COCO(), COCO()]
            for side, rows in zip(sides, (self.true, self.found), strict=True):
                side.dataset = {
                    "images": self.images,
                    "annotations": rows,
                    "categories": [{"id": one} for one in class_ids],
                }
                side.createIndex()
            coco = COCOeval(*sides, "segm")
            coco.params.areaRng, coco.params.maxDets = coco.params.areaRng[:1], [100]
            coco.evaluate()
            coco.accumulate()
        precision = coco.eval["precision"]  # [thresholds, recalls, classes, 1, 1], and -1 for an absent class
        return float(precision[precision >= 0].mean()), float(precision[0][precision[0] >= 0].mean())
