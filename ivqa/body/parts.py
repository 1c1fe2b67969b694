"""The part classes, and what each one's name says about a body. Sides are always the person's own."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from ivqa.body.tables import read_table

SIDES = ("left", "right")
SEGMENTS = ("upper_arm", "forearm", "thigh", "calf")
TIERS = ("cosmetic", "functional", "articulated")
AIDS = ("wheelchair", "crutch")
LIMBS = ("left_arm", "right_arm", "left_leg", "right_leg")
LIMB_OF_SEGMENT = dict.fromkeys(("upper_arm", "forearm", "hand"), "arm") | dict.fromkeys(
    ("thigh", "calf", "foot", "shoe"), "leg"
)
OTHER_SIDE = {"left": "right", "right": "left"}
IGNORE_ID = 255

PartKind = Literal["person", "common", "residual", "prosthesis", "aid"]


class Site(NamedTuple):
    """The segment in which a limb ends. The eight sites are the eight types of limb difference."""

    side: str
    segment: str

    @property
    def name(self) -> str:
        return f"{self.side}_{self.segment}"

    @property
    def limb(self) -> str:
        return f"{self.side}_{LIMB_OF_SEGMENT[self.segment]}"


SITES = tuple(Site(side, segment) for side in SIDES for segment in SEGMENTS)

_GROUPS: dict[str, list[str]] = read_table("parts.yaml")["classes"]
COMMON_CLASSES = tuple(_GROUPS["common"])
DISABILITY_CLASSES = tuple(_GROUPS["disability"])
CLASSES = COMMON_CLASSES + DISABILITY_CLASSES
CLASS_IDS = {name: index for index, name in enumerate(CLASSES, 1)}  # 0 is the background

# Labels that say less than a class does. They have no id in a class mask.
VAGUE_LABELS = ("prosthesis", "residual_limb", *(f"{site.name}_prosthesis" for site in SITES))
LABELS = ("person", *CLASSES, *VAGUE_LABELS)


@dataclass(frozen=True)
class PartClass:
    """A parsed label. `segment` is also `hand`, `foot` or `shoe` on an intact limb."""

    kind: PartKind
    side: str | None = None
    segment: str | None = None
    tier: str | None = None

    @property
    def is_difference(self) -> bool:
        return self.kind in ("residual", "prosthesis")

    @property
    def site(self) -> Site | None:
        return Site(self.side, self.segment) if self.is_difference and self.side and self.segment else None

    @property
    def limb(self) -> str | None:
        return f"{self.side}_{LIMB_OF_SEGMENT[self.segment]}" if self.side and self.segment else None


@cache
def part_class(label: str) -> PartClass:
    """What a label says. One that says nothing about limbs or aids is `common`.

    >>> part_class("left_calf_prosthesis_functional")
    PartClass(kind='prosthesis', side='left', segment='calf', tier='functional')
    """
    if label == "person":
        return PartClass("person")
    if label in AIDS:
        return PartClass("aid")
    words = label.split("_")
    side = words[0] if words[0] in SIDES else None
    segment = next((name for name in LIMB_OF_SEGMENT if f"_{name}_" in f"{label}_"), None)
    if "prosthesis" in words:
        return PartClass("prosthesis", side, segment, words[-1] if words[-1] in TIERS else None)
    return PartClass("residual" if "residual" in words else "common", side, segment)


def mirrored_label(label: str) -> str:
    """The label that a part has once the picture is flipped.

    >>> mirrored_label("left_calf_residual"), mirrored_label("crutch")
    ('right_calf_residual', 'crutch')
    """
    return "_".join(OTHER_SIDE.get(word, word) for word in label.split("_"))
