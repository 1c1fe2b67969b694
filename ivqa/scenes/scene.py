"""Scene, Person and Part: what every reader and the renderer produce, and all that later code sees."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypedDict

import numpy as np

from ivqa.body.parts import PartClass, part_class
from ivqa.scenes.notes import QuestionDecision

Box = tuple[float, float, float, float]  # x1, y1, x2, y2 in pixels of the upright image
Point = tuple[float, float]

# The kinds of object that a source labels exhaustively. Only within them is "none" an answer. With `limb_sites` in
# place of `limb_differences`, a residual limb may be inside a prosthesis that is not labelled.
Covered = Literal["people", "limb_differences", "wheelchairs", "crutches", "intact_parts", "limb_sites"]

Polygon = np.ndarray  # [points, 2], as x and y

IGNORE_LABEL = "__ignore__"  # pixels that count for nothing
BACKGROUND_LABEL = "_background_"  # a hole in the shapes drawn before it
NOBODY = ""  # the person id of a part that is known to belong to no one


class Rle(TypedDict):
    """A COCO run-length mask of the whole upright image."""

    size: list[int]  # height, width
    counts: str


@dataclass
class Part:
    """One object. A `difficult` one is too hidden or too small to judge, and no question depends on it.

    One from keypoints has `points` along it and no mask. Its box is an estimate, and only the first point is certain.
    """

    label: str
    box: Box
    mask: Rle | None = None
    difficult: bool = False
    points: tuple[Point, ...] = field(default=(), kw_only=True)

    # Details of the annotation file, for readers and writers. Comparisons ignore them.
    person_id: str | None = field(default=None, compare=False, repr=False)
    layer: int = field(default=0, compare=False, repr=False)  # higher layers paint over lower ones
    polygons: tuple[Polygon, ...] = field(default=(), compare=False, repr=False)  # what `mask` was filled from
    maybe_piece: bool = field(default=False, compare=False, repr=False)  # the format draws objects piece by piece
    score: float | None = field(default=None, compare=False, repr=False)  # a model's confidence
    crowd: bool = field(default=False, compare=False, repr=False)  # several objects, not told apart

    @property
    def meaning(self) -> PartClass:
        return part_class(self.label)

    @property
    def is_landmark(self) -> bool:
        """From keypoints, and no limb difference. It has no class: a foot may be in a shoe, or a calf in trousers."""
        return bool(self.points) and not self.meaning.is_difference


@dataclass
class Person:
    """One person, with their parts and their row of the label sheet. `id` is unique within the scene.

    One who is not `drawn` has no `person` shape: their box only spans their parts.
    """

    id: str
    box: Box
    mask: Rle | None = None
    difficult: bool = False
    parts: list[Part] = field(default_factory=list)
    action: str | None = None
    functional_classes: list[str] = field(default_factory=list)
    description: str | None = None
    instruction: str | None = None
    tags: dict[str, str] = field(default_factory=dict)
    drawn: bool = True
    polygons: tuple[Polygon, ...] = field(default=(), compare=False, repr=False)
    score: float | None = field(default=None, compare=False, repr=False)


@dataclass
class Scene:
    """One annotated image.

    `image_id` is its path inside the source, with forward slashes. `image` is the file or its bytes, which may still
    need their EXIF rotation; sizes, boxes and masks are of the upright image. `loose_parts` belong to nobody.
    `ignored` regions and `unknown_parts` (whose labels were not recognised) are not among its `parts()`.
    `unanswered` has, by person, the limbs that an annotator passed over, or the kinds of coverage that they lack.
    """

    image_id: str
    image: Path | bytes
    width: int
    height: int
    people: list[Person] = field(default_factory=list)
    loose_parts: list[Part] = field(default_factory=list)
    coverage: frozenset[Covered] = frozenset()
    split: str | None = None
    group: str | None = None
    consent: str | None = None
    licence: str | None = None
    credit: str | None = None
    tags: dict[str, str] = field(default_factory=dict)
    ignored: list[Part] = field(default_factory=list)
    unknown_parts: list[Part] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)  # label and reason, for shapes that cover no pixel
    unanswered: dict[str, list[str]] = field(default_factory=dict)
    question_decisions: list[QuestionDecision] = field(default_factory=list)

    def parts(self) -> Iterator[Part]:
        for person in self.people:
            yield from person.parts
        yield from self.loose_parts
