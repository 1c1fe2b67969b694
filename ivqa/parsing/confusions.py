"""Where the pixels of residual limbs, prostheses and aids go."""

import numpy as np

from ivqa.parsing.classes import DISABILITY, ClassList, meaning_of

DESTINATIONS = ("right", "background", "intact_limb", "other_side", "wrong_tier", "wrong_level", "other")


def destination(true: str, predicted: str) -> str:
    """The kind of mistake, for two classes that differ and are not the background. The first that fits is taken.

    >>> [destination("left_calf_residual", name) for name in ("left_calf", "right_calf_residual", "pants")]
    ['intact_limb', 'other_side', 'other']
    """
    real, said = meaning_of(true), meaning_of(predicted)
    if said.kind == "common" and (said.side or said.segment):
        return "intact_limb"
    if not (real.is_difference and said.is_difference):
        return "other"
    if real.side and said.side and real.side != said.side:
        return "other_side"
    if real.tier and said.tier and real.site == said.site:
        return "wrong_tier"
    return "wrong_level" if real.limb == said.limb and real.segment != said.segment else "other"


def destinations(confusion: np.ndarray, classes: ClassList) -> dict[str, dict[str, int]]:
    """For each Disability class in the truth, its pixels by where they went. `confusion` is [true, predicted]."""
    table = {}
    for true in dict(classes.groups)[DISABILITY]:
        pixels = dict.fromkeys(DESTINATIONS, 0)
        for said in np.flatnonzero(confusion[true]).tolist():
            plain = {true: "right", 0: "background"}.get(said)
            pixels[plain or destination(classes.names[true], classes.names[said])] += int(confusion[true, said])
        if any(pixels.values()):
            table[classes.names[true]] = pixels
    return table
