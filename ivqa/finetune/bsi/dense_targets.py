"""What alignment's head should say of each patch, and how much each of those answers counts.

Limb differences are too few to learn left from right on. So the side is a target on every limb, and so are the steps
towards it: which way the person faces, and on which side of its pair and of the body a limb lies in the image.
"""

from typing import NamedTuple

import numpy as np

from ivqa.body.parts import SIDES, SITES
from ivqa.finetune.bsi.body_code import BODY, PLACE, SIZE, BodyObject, cell_centres
from ivqa.scenes.scene import Part, Scene

DIFFERENCES = ["residual", "prosthesis", *(site.name for site in SITES)]
SIGN_WEIGHTS = {name: 3 if name in DIFFERENCES else 0.3 if name in SIZE else 1 for name in [*BODY, *SIZE]}
SIDE_WEIGHTS = {"is_left": 5, "faces_camera": 0.7, "right_of_pair": 3, "right_of_body": 1}
TARGETS = [*SIGN_WEIGHTS, *SIDE_WEIGHTS]
BACKGROUND_WEIGHT = 0.4
SIDE_SLOPE = 12  # of `right_of_body`'s logit, across the image


class DenseTargets(NamedTuple):
    """`values` and `weights` are [cells, TARGETS]. `interest` is 1 on a person or aid, and 2 on a limb difference."""

    values: np.ndarray
    weights: np.ndarray
    interest: np.ndarray


def dense_targets(scene: Scene, cells: np.ndarray, channels: np.ndarray) -> DenseTargets:
    """`channels` are the `cell_channels` of these cells."""
    size, across = (scene.width, scene.height), cell_centres(cells)[:, 0]
    channels = channels[:, len(PLACE) : len(PLACE) + len(SIGN_WEIGHTS)]
    sides, known = np.zeros((2, len(cells), len(SIDE_WEIGHTS)))
    is_on = (channels > 0).any(axis=1)
    for person in scene.people:
        by_side = [[part for part in person.parts if part.meaning.side == side] for side in SIDES]
        has_outlines = any(not part.points for part in person.parts)
        whole = [Part("", person.box, person.mask)] if person.mask or not has_outlines else person.parts
        left, right, body = (BodyObject("", parts).coverage(cells, size) for parts in [*by_side, whole])
        is_on |= body > 0
        if not (left.any() and right.any() and body.any()):
            continue
        faces = np.average(across, weights=left) > np.average(across, weights=right)
        is_left, limbs = left / (left + right + 1e-6), np.minimum(1, left + right)
        beside = 1 / (1 + np.exp(SIDE_SLOPE * (np.average(across, weights=body) - across)))
        own = np.column_stack([is_left, np.full(len(cells), faces), is_left if faces else 1 - is_left, beside])
        shown = np.column_stack([limbs, body, limbs, body])
        sides, known = np.where(shown > known, own, sides), np.maximum(shown, known)
    weights = np.hstack([~np.isnan(channels), known]) * [*SIGN_WEIGHTS.values(), *SIDE_WEIGHTS.values()]
    weights *= np.where(is_on, 1, BACKGROUND_WEIGHT)[:, None]
    differs = (channels[:, [TARGETS.index(name) for name in DIFFERENCES]] > 0).any(axis=1)
    return DenseTargets(np.hstack([np.nan_to_num(channels), sides]), weights, np.add(is_on, differs, dtype=int))
