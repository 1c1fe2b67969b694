"""Left and right, judged from where a person's masks lie. These are likelihoods, for a reviewer to confirm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import cv2
import numpy as np
from scipy.spatial import KDTree

from ivqa.body.parts import LIMB_OF_SEGMENT, SIDES, mirrored_label
from ivqa.body.profile import EXTREMITIES
from ivqa.scenes import masks
from ivqa.scenes.review.findings import Check, Finding, reach
from ivqa.scenes.scene import Part, Person, Rle

# Lengths are shares of the diagonal of the person's box, and areas of its square.
TOUCHING = 0.012
OVER_A_SOCK = 0.06
APART = 0.008  # by this much a part must be further from its own side than from the other
MIN_AREA = 0.0001

# The face's share of the head is about this in profile, and this much more from the front or less from behind.
FACE_SHARE_IN_PROFILE, FACE_SHARE_SWING = 0.28, 0.3
FULL_TURN = 0.4  # in profile, the face lies this many head widths to one side of the hair
MAX_SPREAD = 2.5  # head widths between the shoulders; more is only a pose
FULL_COVER = 0.25  # in profile, the nearer upper arm hides up to this much of the trunk, in areas of the head
MIN_EVIDENCE = 0.36  # 1 is a clear view from the front with the limbs the wrong way round

_FACE, _HAIR, _TORSO = ("face", "glasses"), ("hair", "hat"), ("torso_skin", "upper_clothes", "coat", "dress")

SAMPLES_ALONG_A_PERSON = 300

Body = list[tuple[Part, list[Rle]]]  # a person's parts but for aids, each with a mask for each piece that was drawn


@dataclass(frozen=True, eq=False)
class Region:
    """A connected piece of a part. `points` is [samples, 2], as x and y in diagonals of the person's box."""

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


def side_findings(person: Person, body: Body) -> Iterator[Finding]:
    if not any(part.meaning.side for part in person.parts):
        return
    regions = _regions_of(person, body)
    limbs = [region for region in regions if region.part.meaning.limb and region.area >= MIN_AREA]
    limbs = [region for region in limbs if _is_main(region, limbs)]
    yield from _crossed_joints(person, limbs)
    yield from _doubled_extremities(person, limbs)
    yield from _doubled_segments(person, limbs)
    if message := _mirrored(regions):
        largest = [
            max((one for one in limbs if one.part.meaning.side == side), key=lambda one: one.area, default=None)
            for side in SIDES
        ]
        yield Finding(
            "side_swap",
            f"{message} Sides are the person's own.",
            person.id,
            tuple(one.part.box for one in largest if one),
        )


def _follows(upper: Region, lower: Region) -> bool:
    """Whether `lower` is what comes next down a limb, sides apart."""
    above, below = upper.part.meaning, lower.part.meaning
    if LIMB_OF_SEGMENT[above.segment or ""] != LIMB_OF_SEGMENT[below.segment or ""]:
        return False
    steps = reach(lower.part) - reach(upper.part)
    if above.kind == "common":
        return steps == 1 or (steps == 0 and below.is_difference)
    return above.kind == "residual" and below.kind == "prosthesis" and steps == 0


def _crossed_joints(person: Person, limbs: Sequence[Region]) -> Iterator[Finding]:
    """Two parts of different sides that meet, while neither meets its own side. Crossed limbs meet both."""
    joints = [(upper, lower, upper.gap(lower)) for upper in limbs for lower in limbs if _follows(upper, lower)]
    own = [joint for joint in joints if joint[0].part.meaning.side == joint[1].part.meaning.side]
    for upper, lower, gap in joints:
        is_worn = lower.part.meaning.segment in ("foot", "shoe")
        lie_side_by_side = upper.part.meaning.kind == "common" and reach(upper.part) == reach(lower.part)
        if lie_side_by_side or gap > (OVER_A_SOCK if is_worn else TOUCHING):
            continue
        upper_gap = min((own_gap for above, _, own_gap in own if above is upper), default=1)
        lower_gap = min((own_gap for _, below, own_gap in own if below is lower), default=1)
        upper_is_free = upper_gap > (2 * OVER_A_SOCK if is_worn else gap + APART)
        lower_is_free = lower_gap > gap + APART
        if (upper_is_free and (lower_is_free or _is_doubled(lower, limbs))) or (
            lower_is_free and _is_doubled(upper, limbs)
        ):
            check: Check = "prosthesis_side" if upper.part.meaning.kind == "residual" else "side_swap"
            message = f"{lower.part.label} is joined to {upper.part.label}."
            yield Finding(check, message, person.id, (upper.part.box, lower.part.box))


def _is_main(region: Region, regions: Sequence[Region], share: float = 1 / 8) -> bool:
    """Whether it is more than a small fragment that an occluder has cut off."""
    return region.area >= share * max(other.area for other in regions if other.part is region.part)


def _is_doubled(region: Region, limbs: Sequence[Region]) -> bool:
    """One of two like pieces under one label, where the other side has no such part."""
    pieces = [one for one in limbs if one.part is region.part and _is_main(one, limbs, share=1 / 2)]
    has_partner = any(one.part.label == mirrored_label(region.part.label) for one in limbs)
    return region.part.meaning.kind == "common" and len(pieces) > 1 and region in pieces and not has_partner


def _doubled_extremities(person: Person, limbs: Sequence[Region]) -> Iterator[Finding]:
    labels = {part.label for part in person.parts}
    for first, second in combinations([one for one in limbs if one.part.meaning.segment in EXTREMITIES], 2):
        label = first.part.label
        is_far = first.gap(second) > max(1.5 * np.sqrt(max(first.area, second.area)), OVER_A_SOCK)
        if first.part is second.part and mirrored_label(label) not in labels and is_far:
            message = f"{label} is in two places, and there is no {mirrored_label(label)}."
            yield Finding("side_swap", message, person.id, (first.part.box,))


def _doubled_segments(person: Person, limbs: Sequence[Region]) -> Iterator[Finding]:
    """One side has a segment both whole and ended, and the other side has no whole one."""
    labels = {one.part.label for one in limbs}
    wholes = [
        one for one in limbs if one.part.meaning.kind == "common" and mirrored_label(one.part.label) not in labels
    ]
    for whole, end in product(wholes, [one for one in limbs if one.part.meaning.is_difference]):
        if whole.part.label == f"{end.part.meaning.side}_{end.part.meaning.segment}":
            check: Check = "prosthesis_side" if end.part.meaning.kind == "prosthesis" else "side_swap"
            message = f"has both {whole.part.label} and {end.part.label}, and no {mirrored_label(whole.part.label)}."
            yield Finding(check, message, person.id, (whole.part.box, end.part.box))


def _mirrored(regions: Sequence[Region]) -> str | None:
    """Someone who faces the camera has their left on the image's right, and in profile their nearer arm hides more."""
    face, hair, torso = ([one for one in regions if one.part.label in labels] for labels in (_FACE, _HAIR, _TORSO))
    if not (hair and torso):  # a head without hair looks alike from both sides
        return None
    head_width = np.sqrt(_area(face + hair))
    up = _centre(face + hair) - _centre(torso)
    across = np.array([-up[1], up[0]]) / max(np.hypot(*up), 1e-9) / head_width
    facing = np.clip((_area(face) / head_width**2 - FACE_SHARE_IN_PROFILE) / FACE_SHARE_SWING, -1, 1)
    turn = np.clip((_centre(face) - _centre(hair)) @ across / FULL_TURN, -1, 1) if face else 0

    arms, legs = (_spread(regions, segments, across) for segments in (("upper_arm", "forearm"), ("thigh", "calf")))
    from_ahead = facing * np.clip((arms or legs) / MAX_SPREAD, -1, 1)
    from_aside = -turn * _left_arm_nearness(regions, torso, head_width**2)
    if from_ahead + from_aside < -MIN_EVIDENCE:
        way = ("the camera" if facing > 0 else "away") if from_ahead < from_aside else "sideways"
        return f"seems to face {way}, but the sides are labelled the other way."
    if abs(turn) < 0.5 and arms * legs < -MAX_SPREAD:  # seen from aside, a stride does that
        return "the left arm and the left leg are on opposite sides of the body."
    return None


def _left_arm_nearness(regions: Sequence[Region], torso: Sequence[Region], head_area: float) -> float:
    """Above 0 if the left upper arm is nearer the camera: it lies over the trunk, and more of it shows."""
    left, right = (_of_segment(regions, side, "upper_arm") for side in SIDES)
    cover = (_shared_outline_area(left, torso) - _shared_outline_area(right, torso)) / (FULL_COVER * head_area)
    shown = (_area(left) - _area(right)) / (_area(left + right) or 1)
    return float(0.8 * np.clip(cover, -1, 1) + 0.6 * shown)


def _spread(regions: Sequence[Region], segments: Sequence[str], across: np.ndarray) -> float:
    """How far the left limb lies to the image's right of the other, by the highest segment that both show."""
    for segment in segments:
        left, right = (_of_segment(regions, side, segment) for side in SIDES)
        if left and right:
            return float((_centre(left) - _centre(right)) @ across)
    return 0


def _of_segment(regions: Sequence[Region], side: str, segment: str) -> list[Region]:
    return [one for one in regions if (one.part.meaning.side, one.part.meaning.segment) == (side, segment)]


def _area(regions: Sequence[Region]) -> float:
    return sum(region.area for region in regions)


def _centre(regions: Sequence[Region]) -> np.ndarray:
    return np.concatenate([region.points for region in regions]).mean(axis=0)


def _regions_of(person: Person, body: Body) -> list[Region]:
    """Parts that have only a box give none: a box says too little about what touches what."""
    left, top, right, bottom = person.box
    length = float(np.hypot(right - left, bottom - top))
    step = max(int(length / SAMPLES_ALONG_A_PERSON), 1)
    regions = []
    for part, drawn in body:
        # A limb's polygons that were drawn apart stay apart, even where they touch.
        for mask in filter(masks.area, drawn if part.meaning.limb or not part.mask else [part.mask]):
            patch, x, y = masks.decode_patch(mask)
            count, pieces = cv2.connectedComponents(np.ascontiguousarray(patch[::step, ::step]).view(np.uint8))
            for points in (np.argwhere(pieces == piece)[:, ::-1] * step + (x, y) for piece in range(1, count)):
                regions.append(Region(part, points / length, len(points) * (step / length) ** 2))
    return regions


def _shared_outline_area(first: Sequence[Region], second: Sequence[Region]) -> float:
    """Of the convex outlines of two groups. Masks never overlap, but an outline takes in what lies in front of it."""
    if not (first and second):
        return 0
    # OpenCV's tolerances are made for pixels.
    points = (np.vstack([one.points for one in group]) * SAMPLES_ALONG_A_PERSON for group in (first, second))
    hulls = [cv2.convexHull(one.astype(np.float32)) for one in points]
    return max(cv2.intersectConvexConvex(hulls[0], hulls[1])[0], 0) / SAMPLES_ALONG_A_PERSON**2
