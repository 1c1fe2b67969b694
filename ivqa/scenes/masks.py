"""Masks in COCO's run-length encoding (RLE), boxes, and rasterising a scene into class and person maps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from pycocotools import mask as coco

from ivqa.body.parts import CLASS_IDS, IGNORE_ID
from ivqa.scenes.scene import Box, Point, Rle, Scene


def _as_text(rle: Mapping) -> Rle:
    return {"size": [int(side) for side in rle["size"]], "counts": rle["counts"].decode()}


def encode(pixels: np.ndarray) -> Rle:
    """The mask of the non-zero pixels of a [height, width] array.

    >>> mask = encode(np.eye(3))
    >>> area(mask), box(mask), decode(mask).diagonal().tolist()
    (3, (0.0, 0.0, 3.0, 3.0), [True, True, True])
    """
    return _as_text(coco.encode(np.asfortranarray(pixels, dtype=bool).view(np.uint8)))


def encode_patch(patch: np.ndarray, left: int, top: int, width: int, height: int) -> Rle:
    """The mask of an image that is empty but for one patch. The time taken follows the patch's size alone."""
    patch = patch[max(-top, 0) : max(height - top, 0), max(-left, 0) : max(width - left, 0)]
    if not patch.size:
        return from_runs([width * height], width, height)
    columns = np.zeros((patch.shape[1], patch.shape[0] + 2), bool)
    columns[:, 1:-1] = patch.T
    x, y = np.nonzero(columns[:, 1:] != columns[:, :-1])
    changes = (x + max(left, 0)) * height + y + max(top, 0)
    if patch.shape[0] == height:  # a run may go on from the foot of one column to the head of the next
        places, times = np.unique(changes, return_counts=True)
        changes = places[times == 1]
    ends = np.append(changes[changes < width * height], width * height)
    return from_runs(np.diff(ends, prepend=0).tolist(), width, height)


def from_runs(runs: Sequence[int], width: int, height: int) -> Rle:
    """From run lengths down the columns, the first of which is background."""
    return _as_text(coco.frPyObjects({"size": [height, width], "counts": runs}, height, width))


def from_polygons(polygons: Iterable[np.ndarray], width: int, height: int) -> Rle:
    """Their union, filled as pycocotools does: a 4 x 40 rectangle covers 160 pixels."""
    return _as_text(coco.merge(coco.frPyObjects([polygon.ravel().tolist() for polygon in polygons], height, width)))


def decode(mask: Rle) -> np.ndarray:
    """A [height, width] array of booleans."""
    return coco.decode(mask).view(bool)


def decode_patch(mask: Rle) -> tuple[np.ndarray, int, int]:
    """The pixels inside the mask's box, and that box's left and top. The rest of the image costs no time."""
    left, top, right, bottom = map(int, box(mask))
    height, ends = mask["size"][0], _run_ends(mask)
    rows = bottom - top
    # Each run's end, as a place among the patch's own pixels.
    x, y = np.divmod(ends, height)
    places = np.clip((x - left) * rows + np.clip(y - top, 0, rows), 0, (right - left) * rows)
    pixels = np.repeat(np.arange(len(ends)) % 2 == 1, np.diff(places, prepend=0))
    return pixels.reshape(right - left, rows).T, left, top


def pixels_at(mask: Rle, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`decode(mask)[rows][:, columns]`, in a time that follows the result's size."""
    places = columns[:, None] * mask["size"][0] + rows
    return (np.searchsorted(_run_ends(mask), places, side="right") % 2 == 1).T


def _run_ends(mask: Rle) -> np.ndarray:
    """COCO's text has each length in signed groups of five bits, from the fourth on as a change from two before."""
    digits = np.frombuffer(mask["counts"].encode(), np.uint8).astype(np.int64) - 48
    lasts = np.flatnonzero(digits & 32 == 0)
    firsts = np.append(0, lasts[:-1] + 1)
    shifts = 5 * (np.arange(len(digits)) - np.repeat(firsts, lasts - firsts + 1))
    values = digits & 31
    values[lasts] -= 2 * (values[lasts] & 16)
    lengths = np.add.reduceat(values << shifts, firsts)
    lengths[1::2], lengths[2::2] = lengths[1::2].cumsum(), lengths[2::2].cumsum()
    return lengths.cumsum()


def pixel_counts(ids: np.ndarray, least_length: int) -> np.ndarray:
    """`np.bincount` of a map, by its runs."""
    row = ids.ravel()
    starts = np.append(0, np.flatnonzero(row[1:] != row[:-1]) + 1)
    return np.bincount(row[starts], np.diff(starts, append=row.size), least_length)


def patch_around_points(points: Sequence[Point], box: Box) -> tuple[np.ndarray, int, int]:
    """As `decode_patch`, for a part that has only keypoints: their hull, widened to fill its estimated box."""
    import cv2

    left, top, right, bottom = map(round, box)
    inside = np.rint(np.subtract(points, (left, top))).astype(np.int32)
    patch = np.zeros((max(bottom - top, 1), max(right - left, 1)), np.uint8)
    radius = max(*inside.min(axis=0), *(patch.shape[::-1] - inside.max(axis=0)), 1)
    hull = cv2.convexHull(inside)
    cv2.polylines(cv2.fillConvexPoly(patch, hull, 1), [hull], True, 1, 2 * int(radius))
    return patch.view(bool), left, top


def area(mask: Rle) -> int:
    return int(coco.area(mask))


def box(mask: Rle) -> Box:
    """The tightest box, whose right and bottom lie just past the last pixel. All zeros for an empty mask."""
    left, top, width, height = coco.toBbox(mask).tolist()
    return left, top, left + width, top + height


def union(masks: Sequence[Rle]) -> Rle:
    return _as_text(coco.merge(list(masks)))


def shared_area(first: Rle, second: Rle) -> int:
    return int(coco.area(coco.merge([first, second], intersect=True)))


def iou(first: Rle, second: Rle) -> float:
    return float(coco.iou([first], [second], [False])[0, 0])


def large_pieces(pixels: np.ndarray, least_share: float = 0, least_pixels: float = 0) -> np.ndarray:
    """`pixels` without the connected pieces that are under this share of the largest, or under this size.

    >>> row = np.array([[1, 1, 1, 0, 1]], bool)
    >>> int(large_pieces(row, least_share=0.5).sum()), int(large_pieces(row, least_pixels=4).sum())
    (3, 0)
    """
    import cv2

    _, pieces, stats, _ = cv2.connectedComponentsWithStats(pixels.astype(np.uint8))
    areas = stats[1:, cv2.CC_STAT_AREA]
    is_kept = areas >= max(least_share * areas.max(initial=0), least_pixels)
    return pixels.astype(bool) if is_kept.all() else np.append(False, is_kept).take(pieces.astype(int))


def box_area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def shared_box_area(first: Box, second: Box) -> float:
    (left, top), (right, bottom) = map(max, first[:2], second[:2]), map(min, first[2:], second[2:])
    return box_area((left, top, right, bottom))


def box_iou(first: Box, second: Box) -> float:
    shared = shared_box_area(first, second)
    return shared / max(box_area(first) + box_area(second) - shared, 1e-9)


def box_around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class Painting(NamedTuple):
    """Maps of [height, width]. People and parts count from 1, in the order of `scene.people` and `scene.parts()`."""

    classes: np.ndarray
    persons: np.ndarray
    parts: np.ndarray


def paint(scene: Scene, class_ids: Mapping[str, int] = CLASS_IDS) -> Painting:
    """Later shapes cover earlier ones, and any mask covers a part that has only a box.

    The class is 255 in such a box, in ignored regions, and under a label that has no id, such as a prosthesis of
    unknown tier.
    """
    owned = [(part, number) for number, person in enumerate(scene.people, 1) for part in person.parts]
    owned += [(part, 0) for part in (*scene.loose_parts, *scene.ignored)]
    classes, persons, parts = (
        np.zeros((scene.height, scene.width), np.min_scalar_type(highest))
        for highest in (IGNORE_ID, len(scene.people), len(owned))
    )
    for number, person in enumerate(scene.people, 1):
        if person.mask:
            _fill(person.mask, (persons, number))

    first_ignored = len(owned) - len(scene.ignored)
    for index in sorted(range(len(owned)), key=lambda index: (owned[index][0].mask is not None, owned[index][0].layer)):
        part, owner = owned[index]
        if part.mask is None:
            left, top, right, bottom = map(round, part.box)
            classes[top:bottom, left:right] = IGNORE_ID
        elif index >= first_ignored:  # this hides the class, and leaves the person
            _fill(part.mask, (classes, IGNORE_ID), (parts, 0))
        else:
            _fill(part.mask, (classes, class_ids.get(part.label, IGNORE_ID)), (persons, owner), (parts, index + 1))
    return Painting(classes, persons, parts)


def _fill(mask: Rle, *maps_and_ids: tuple[np.ndarray, int]) -> None:
    patch, left, top = decode_patch(mask)
    patch = np.ascontiguousarray(patch)
    for ids, value in maps_and_ids:
        np.copyto(ids[top : top + len(patch), left : left + patch.shape[1]], value, where=patch)
