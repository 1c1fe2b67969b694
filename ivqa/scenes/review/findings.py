"""What the checks share: the finding that each reports, and the order of a limb's segments."""

from dataclasses import dataclass
from typing import Literal

from ivqa.scenes.scene import Box, Part

Check = Literal[
    "two_ends",
    "beyond_end",
    "prosthesis_side",
    "side_swap",
    "no_person",
    "broken_polygon",
    "near_duplicate",
    "marked_twice",
    "wrong_text",
]

TITLES: dict[Check, str] = {
    "two_ends": "Two ends on one limb",
    "beyond_end": "A part beyond the end of its limb",
    "prosthesis_side": "A prosthesis on the other side from its residual limb",
    "side_swap": "Left and right probably swapped",
    "no_person": "A part with no person, or the wrong one",
    "broken_polygon": "A broken polygon",
    "near_duplicate": "A near-duplicate image",
    "marked_twice": "A person marked twice",
    "wrong_text": "A text that contradicts the shapes",
}


@dataclass(frozen=True)
class Finding:
    """Something to look at in one image. `boxes` show where."""

    check: Check
    message: str
    person: str | None = None
    boxes: tuple[Box, ...] = ()

    def __str__(self) -> str:
        return f"Person {self.person}: {self.message}" if self.person else self.message


# Steps from the shoulder or hip.
REACH = {"upper_arm": 0, "forearm": 1, "hand": 2, "thigh": 0, "calf": 1, "foot": 2, "shoe": 2}


def reach(part: Part) -> int:
    return REACH[part.meaning.segment or ""]
