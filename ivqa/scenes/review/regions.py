"""A person's parts as connected regions, measured in lengths of that person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial import KDTree

from ivqa.scenes import masks
from ivqa.scenes.scene import Part, Person

SAMPLES_ALONG_A_PERSON = 300


@dataclass(frozen=True, eq=False)
class Region:
    """One piece of a part. `points` is [samples, 2], as x and y, where 1 is the diagonal of the person's box."""

    part: Part
    points: np.ndarray
    area: float

    @cached_property
    def centre(self) -> np.ndarray:
        return self.points.mean(axis=0)

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points)

    def gap(self, other: "Region") -> float:
        return float(self._tree.query(other.points)[0].min())


def regions_of(person: Person) -> list[Region]:
    """Parts that have only a box give none: a box says too little about what touches what."""
    left, top, right, bottom = person.box
    length = float(np.hypot(right - left, bottom - top))
    step = max(int(length / SAMPLES_ALONG_A_PERSON), 1)
    body = [part for part in person.parts if part.meaning.kind != "aid"]
    return [Region(part, one / length, len(one) * (step / length) ** 2) for part in body for one in _pieces(part, step)]


def shared_outline_area(first: Sequence[Region], second: Sequence[Region]) -> float:
    """Of the convex outlines of two groups. Masks never overlap, but an outline takes in what lies in front of it."""
    if not (first and second):
        return 0
    # OpenCV's tolerances are made for pixels.
    points = (np.vstack([one.points for one in group]) * SAMPLES_ALONG_A_PERSON for group in (first, second))
    hulls = [cv2.convexHull(one.astype(np.float32)) for one in points]
    return max(cv2.intersectConvexConvex(hulls[0], hulls[1])[0], 0) / SAMPLES_ALONG_A_PERSON**2


def _pieces(part: Part, step: int) -> Iterator[np.ndarray]:
    """Every `step`th pixel of each piece. Polygons that were drawn apart stay apart, even where they touch."""
    if part.mask is None:
        return
    height, width = part.mask["size"]
    drawn = [masks.from_polygons([polygon], width, height) for polygon in part.polygons] if part.meaning.limb else []
    for mask in filter(masks.area, drawn or [part.mask]):
        patch, left, top = masks.decode_patch(mask)
        count, pieces = cv2.connectedComponents(np.ascontiguousarray(patch[::step, ::step]).view(np.uint8))
        yield from (np.argwhere(pieces == piece)[:, ::-1] * step + (left, top) for piece in range(1, count))
