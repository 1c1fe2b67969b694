"""Tracing masks into polygons, for the formats that hold nothing else."""

from collections.abc import Sequence

import cv2
import numpy as np

from ivqa.scenes import masks
from ivqa.scenes.scene import Part, Polygon, Rle

SMOOTHING_PX = 0.75
MIN_SMOOTHED_IOU = 0.99
MAX_SPILL = 0.005  # the share of a neighbour that smoothing may cover


def outlines_of(part: Part, in_one_piece: bool = False, among: Sequence[Part] = ()) -> list[Polygon]:
    """The polygons that a part was drawn with, or else ones traced from its mask that keep off the other parts."""
    if part.polygons and not (in_one_piece and len(part.polygons) > 1):
        return list(part.polygons)
    others = [one.mask for one in among if one.mask and one is not part and "person" not in (one.label, part.label)]
    return trace(part.mask, in_one_piece, others) if part.mask else []


def trace(mask: Rle, in_one_piece: bool = False, neighbours: Sequence[Rle] = ()) -> list[Polygon]:
    """Polygons that fill to this mask, with an IoU of at least 0.99. Holes are attached by zero-width cuts.

    >>> trace(masks.encode(np.ones((2, 3))))[0].tolist()
    [[0.0, 0.0], [0.0, 2.0], [3.0, 2.0], [3.0, 0.0]]
    """
    patch, left, top = masks.decode_patch(mask)
    if not patch.size:
        return []
    # OpenCV follows pixels' centres. At twice the size, each of those rounds to a corner of a real pixel.
    doubled = patch.repeat(2, axis=0).repeat(2, axis=1).astype(np.uint8)
    contours, hierarchy = cv2.findContours(doubled, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    exact = [_without_repeats((contour[:, 0] + 1) // 2 + (left, top)) for contour in contours]
    parents = hierarchy[0, :, 3].tolist()

    smoothed = _assembled([_smoothed(ring) for ring in exact], parents, in_one_piece)
    height, width = mask["size"]
    filled = masks.from_polygons(smoothed, width, height)
    if masks.iou(mask, filled) >= MIN_SMOOTHED_IOU and all(
        masks.shared_area(filled, other) - masks.shared_area(mask, other) <= max(MAX_SPILL * masks.area(other), 2)
        for other in neighbours
    ):
        return smoothed
    return _assembled(exact, parents, in_one_piece)


def _without_repeats(ring: Polygon) -> Polygon:
    return ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]


def _smoothed(ring: Polygon) -> Polygon:
    """Fewer points than a staircase of pixels, so that an annotator can edit it."""
    fewer = cv2.approxPolyDP(ring.astype(np.float32), SMOOTHING_PX, closed=True)[:, 0]
    return fewer if len(ring) > 4 and len(fewer) >= 3 else ring


def _assembled(rings: list[Polygon], parents: list[int], in_one_piece: bool) -> list[Polygon]:
    pieces = {index: ring for index, ring in enumerate(rings) if parents[index] < 0}
    for hole, parent in zip(rings, parents, strict=True):
        if parent >= 0:
            pieces[parent] = _bridged(pieces[parent], hole)
    polygons = [piece.astype(float) for piece in pieces.values()]
    while in_one_piece and len(polygons) > 1:
        polygons.append(_bridged(polygons.pop(), polygons.pop()))
    return polygons


def _bridged(ring: Polygon, other: Polygon) -> Polygon:
    """One polygon that leaves `ring` near `other`, goes round that, and comes back the same way."""
    leave = np.linalg.norm(ring - other.mean(axis=0), axis=1).argmin()
    enter = np.linalg.norm(other - ring[leave], axis=1).argmin()
    return np.concatenate([ring[: leave + 1], other[enter:], other[: enter + 1], ring[leave:]])
