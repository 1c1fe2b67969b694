"""The keypoints of COCO, LDPose and ProPose, as parts. Names differ between copies, so points go by their order."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ivqa.body.parts import SIDES
from ivqa.core.errors import IvqaError
from ivqa.scenes.formats import shapes
from ivqa.scenes.scene import Covered, Part, Point, Scene

HIDDEN, VISIBLE = 1, 2
BIOLOGICAL, PROSTHETIC, ABSENT = range(3)
HEIGHT_IN_TORSOS = 3.2
# Half a part's thickness, as a share of the person's height.
RADII = {"upper_arm": 0.03, "forearm": 0.028, "hand": 0.025, "thigh": 0.042, "calf": 0.035, "foot": 0.025, "face": 0.04}
SOCKET_TOP = 0.4  # of the way down a thigh or an upper arm. Lower sockets start at the joint.


@dataclass(frozen=True)
class Layout:
    """`first_end` is the index of the first residual limb's end. `says` tells the user what its labels answer."""

    name: str
    size: int
    first_end: int | None
    coverage: frozenset[Covered]
    says: str


COCO = Layout("COCO", 17, None, frozenset({"people"}), "nothing of limb differences, unless source.yaml declares them")
LDPOSE = Layout("LDPose", 25, 17, frozenset({"people", "limb_sites"}), "where limbs end, and nothing of prostheses")
PROPOSE = Layout(
    "ProPose",
    31,
    23,
    frozenset({"people", "limb_differences", "intact_parts"}),
    "where limbs end and which have a prosthesis",
)


class _Limb(NamedTuple):
    """Indices are those of the left limb, and the right one's follow each. `ends` count from the layout's first."""

    segments: tuple[str, str]
    extremity: str
    joints: tuple[int, int, int]
    tips: tuple[int, ...]
    ends: tuple[int, int]


_LIMBS = {
    "arm": _Limb(("upper_arm", "forearm"), "hand", (5, 7, 9), (17,), (0, 2)),
    "leg": _Limb(("thigh", "calf"), "foot", (11, 13, 15), (19, 21), (4, 6)),
}


class _Keypoint(NamedTuple):
    place: Point
    visibility: float
    kind: int


class _Found(NamedTuple):
    """A part, whose first point is a labelled one that lies on it. With no points, its place is unknown."""

    label: str
    segment: str
    points: list[Point]
    difficult: bool = False


def layout_of(size: int, names: Sequence[str]) -> Layout | None:
    """For a file whose annotations have this many points, and whose category gives them these names."""
    layout = next((one for one in (COCO, LDPOSE, PROPOSE) if one.size == size), None)
    ends = names[layout.first_end :] if layout and layout.first_end else []
    # OpenPose has 25 points too, and its last ones are the feet.
    return None if any(re.search("toe|heel|ear", name, re.IGNORECASE) for name in ends) else layout


def add_parts(scene: Scene, person: Part, layout: Layout, numbers: list[float], kinds: list[int]) -> None:
    """Add the parts that one person's keypoints show, and note in `scene.unanswered` what they leave open."""
    points = _checked(scene, layout, numbers, kinds) if numbers and not person.crowd else []
    if not any(point.visibility for point in points):
        if layout.first_end:
            scene.unanswered[person.person_id or "crowd"] = sorted(layout.coverage - {"people"})
        return
    found = list(_face(points)) if layout is PROPOSE else []
    for offset, side in enumerate(SIDES):
        for kind, limb in _LIMBS.items():
            joints = [points[index + offset] for index in (*limb.joints, *limb.tips * (layout is PROPOSE))]
            ends = [points[layout.first_end + index + offset] for index in limb.ends] if layout.first_end else []
            differences, intact = list(_differences(side, limb, joints, ends)), _intact(side, limb, joints)
            found += differences or intact
            ends_seen = [not one.difficult for one in differences] or [one.segment == limb.extremity for one in intact]
            if layout is PROPOSE and not any(ends_seen):
                scene.unanswered.setdefault(str(person.person_id), []).append(f"{side}_{kind}")
    height = _height(person, points)
    for one in found:
        _add(scene, person, one, RADII[one.segment] * height)


def _checked(scene: Scene, layout: Layout, numbers: list[float], kinds: list[int]) -> list[_Keypoint]:
    if len(numbers) != 3 * layout.size:
        raise IvqaError(f"has {len(numbers)} numbers in `keypoints`, and {layout.name} {3 * layout.size}. Correct it.")
    kinds = kinds if layout is PROPOSE else [BIOLOGICAL] * layout.size
    if len(kinds) != layout.size or not {*kinds} <= {BIOLOGICAL, PROSTHETIC, ABSENT}:
        raise IvqaError(f"needs {layout.size} `keypoint_types`, each 0, 1 or 2, as in {layout.name}. Add them.")
    if not {*numbers[2::3]} <= {0, HIDDEN, VISIBLE}:
        raise IvqaError("a keypoint's third number is not 0, 1 or 2. Give labels, not a model's predictions.")
    points = []
    for x, y, visibility, kind in zip(numbers[::3], numbers[1::3], numbers[2::3], kinds, strict=True):
        is_inside = 0 <= x <= scene.width and 0 <= y <= scene.height and (x, y) != (0, 0)
        # An absent point may be marked visible, with any coordinates.
        points.append(_Keypoint((x, y), 0 if kind == ABSENT else min(visibility, HIDDEN + is_inside), kind))
    return points


def _seen(points: Sequence[_Keypoint]) -> list[Point]:
    return [point.place for point in points if point.visibility == VISIBLE]


def _labelled(points: Sequence[_Keypoint]) -> list[Point]:
    return [point.place for point in points if point.visibility and point.place != (0, 0)]


def _differences(side: str, limb: _Limb, joints: list[_Keypoint], ends: list[_Keypoint]) -> Iterator[_Found]:
    """`joints` run from the shoulder or hip to the tips. What is hidden, or contradicts itself, is difficult."""
    marked = [level for level, end in enumerate(ends) if end.visibility]
    is_worn = any(point.kind == PROSTHETIC for point in (*joints, *(ends[level] for level in marked)))
    first_gone = next((index for index, joint in enumerate(joints) if joint.kind != BIOLOGICAL), None)
    levels: list[int | None] = [*marked] if marked or first_gone is None else [_level_of(joints, first_gone)]
    for level in levels:
        if level is None:
            label, around = "prosthesis" if is_worn else "residual_limb", joints[max((first_gone or 0) - 1, 0) :]
            yield _Found(label, limb.segments[0], _labelled(around), difficult=True)
            continue
        segment, above, below = limb.segments[level], joints[level], joints[level + 1 :]
        # LDPose may mark a prosthesis's joints like any others, but it has no tips.
        has_own_tip = any(tip.kind == BIOLOGICAL and tip.visibility == VISIBLE for tip in joints[3:])
        is_at_odds = has_own_tip or (first_gone is not None and first_gone <= level)
        if is_worn:
            device = [point for point in (*below, ends[level]) if point.kind == PROSTHETIC]
            top = _labelled([above])
            if top and level == 0 and (lower := _labelled([below[0], ends[0], *device])):
                top = [_between(top[0], lower[0], SOCKET_TOP)]
            points = [*_seen(device), *_labelled([*device, ends[level]]), *top]
            yield _Found(f"{side}_{segment}_prosthesis", segment, points, is_at_odds or not _seen(device))
        else:
            points = _labelled([ends[level], above])
            yield _Found(f"{side}_{segment}_residual", segment, points, is_at_odds or not _seen([ends[level]]))


def _level_of(joints: list[_Keypoint], first_gone: int) -> int | None:
    """Where no end is marked, from the highest joint that is not the person's own. None is outside the eight sites."""
    return 0 if first_gone == 1 else 1 if first_gone == 2 and joints[1].visibility else None


def _intact(side: str, limb: _Limb, joints: list[_Keypoint]) -> list[_Found]:
    """A hand or foot needs its tip: a wrist alone may be a prosthesis's, or lie beside a hidden hand."""
    if _seen(joints[2:3]) and _seen(joints[3:]):
        return [_Found(f"{side}_{limb.extremity}", limb.extremity, _seen(joints[2:]))]
    bone, segment = _seen(joints[1:3]), limb.segments[1]
    return [_Found(f"{side}_{segment}", segment, bone)] if len(bone) == 2 else []


def _face(points: list[_Keypoint]) -> Iterator[_Found]:
    if seen := _seen(points[:3]):
        yield _Found("face", "face", seen)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _height(person: Part, points: list[_Keypoint]) -> float:
    """In pixels, as if they stood whole in the picture."""
    left, top, right, bottom = person.box
    torsos = [math.dist(*pair) for side in (0, 1) if len(pair := _labelled(points[5 + side : 12 + side : 6])) == 2]
    return max(right - left, bottom - top, HEIGHT_IN_TORSOS * max(torsos, default=0))


def _add(scene: Scene, person: Part, found: _Found, radius: float) -> None:
    """A part with no point in the picture is put on its person's centre, as a difficult one that stops questions."""
    points = [(round(x, 1), round(y, 1)) for x, y in dict.fromkeys(found.points)]
    is_inside = any(0 <= x <= scene.width and 0 <= y <= scene.height for x, y in points)
    points = points if is_inside else [_between(person.box[:2], person.box[2:], 0.5)]
    radius *= 2 if len(points) == 1 else 1
    corners = [(round(x + step, 1), round(y + step, 1)) for x, y in points for step in (-radius - 1, radius + 1)]
    details = {"person_id": person.person_id, "difficult": found.difficult or not is_inside, "points": tuple(points)}
    shapes.add_box(scene, found.label, corners, **details)
