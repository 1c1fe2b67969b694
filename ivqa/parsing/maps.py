"""One image's labels as maps of ids, and the checks that they must pass to be scored."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np

from ivqa.body.parts import IGNORE_ID
from ivqa.core.errors import IvqaError


@dataclass(frozen=True)
class Maps:
    """Arrays of [height, width], in which 0 is the background or nobody. `scores` are by person id.

    `instances` tells apart two objects of one class, where the source does. `place` names the file in messages.
    """

    classes: np.ndarray
    persons: np.ndarray | None = None
    scores: Mapping[int, float] = field(default_factory=dict)
    instances: np.ndarray | None = None
    place: str = "the map"
    default_score: float = math.nan

    @property
    def size(self) -> str:
        return " x ".join(map(str, self.classes.shape[::-1]))

    def score_of(self, person: int) -> float:
        if not math.isfinite(score := self.scores.get(person, self.default_score)):
            raise IvqaError(
                f"{self.place}: person {person} has no score. Give each predicted person one "
                "(beside masks, in scores.json), or rank them equally with --default-score 1."
            )
        return score


def resized_ids(ids: np.ndarray, size: tuple[int, ...]) -> np.ndarray:
    """A map of 8-bit ids at this width and height, by nearest neighbour."""
    return cv2.resize(ids.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT)


def checked_classes(maps: Maps, class_count: int, may_ignore: bool) -> np.ndarray:
    """Check the maps' shapes and ids, and return the class map as uint8. 255 is allowed if `may_ignore`."""
    for ids in (maps.classes, maps.persons):
        if ids is not None and (ids.ndim != 2 or not ids.size or ids.dtype.kind not in "iub"):
            raise IvqaError(
                f"{maps.place}: has shape {ids.shape} and type {ids.dtype}. "
                "Give whole numbers of [height, width]; of logits, take the argmax."
            )
    if maps.persons is not None and maps.persons.shape != maps.classes.shape:
        raise IvqaError(f"{maps.place}: is {maps.size}, and its person map is not. Save both at one size.")
    if maps.persons is not None and maps.persons.min() < 0:
        raise IvqaError(f"{maps.place}: has a person id below 0. Use 0 for nobody.")
    ids = maps.classes
    if ids.max() >= class_count or ids.min() < 0:
        wrong = ((ids >= class_count) | (ids < 0)) & ((ids != IGNORE_ID) | (not may_ignore))
        if wrong.any():
            value = int(ids[wrong][0])
            remedy = "Only the truth may ignore pixels." if value == IGNORE_ID else "Give your list with --classes."
            raise IvqaError(f"{maps.place}: has the class id {value}, and the list ends at {class_count - 1}. {remedy}")
    return np.ascontiguousarray(ids, np.uint8)
