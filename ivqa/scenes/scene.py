"""Scene, Person and Part: what every reader and the renderer produce, and all that later code sees."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypedDict

from ivqa.body.parts import PartClass, part_class

Box = tuple[float, float, float, float]  # x1, y1, x2, y2 in pixels of the upright image

# The kinds of thing that a source labels throughout. Only within them is "none" an answer.
Covered = Literal["people", "limb_differences", "wheelchairs", "crutches", "intact_parts"]


class Rle(TypedDict):
    """A COCO run-length mask of the whole upright image."""

    size: list[int]  # height, width
    counts: str


@dataclass
class Part:
    """One object. A `difficult` one is too hidden or too small to judge, and no question depends on it."""

    label: str
    box: Box
    mask: Rle | None = None
    difficult: bool = False

    @property
    def meaning(self) -> PartClass:
        return part_class(self.label)


@dataclass
class Person:
    """One person, with their parts and their row of the label sheet. `id` is unique within the scene."""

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


@dataclass
class Scene:
    """One annotated image.

    `image_id` is its path inside the source, with forward slashes. `image` is the file or its bytes, which may still
    need their EXIF rotation; sizes, boxes and masks are of the upright image. `loose_parts` belong to nobody.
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

    def parts(self) -> Iterator[Part]:
        for person in self.people:
            yield from person.parts
        yield from self.loose_parts
