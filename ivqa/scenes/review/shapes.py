"""Faults of drawing: shapes that belong to nobody, and polygons that went wrong."""

from collections.abc import Iterator

import numpy as np

from ivqa.scenes import masks
from ivqa.scenes.formats.shapes import NO_AREA
from ivqa.scenes.people import person_shape
from ivqa.scenes.review.findings import Finding
from ivqa.scenes.scene import NOBODY, Part, Person, Polygon, Scene

MIN_SHARE_WITHIN_PERSON = 0.5
MAX_SHARE_TWISTED = 0.05  # hand-drawn outlines often have tiny, harmless loops
MIN_STRAY_LENGTH = 1.0  # of the diagonal of the rest of its polygon
MAX_STRAY_DEGREES = 20
MIN_JUDGED_PX = 8
_GRID = 1000


def ownership_findings(scene: Scene, has_people: bool) -> Iterator[Finding]:
    """Aids may stand anywhere, and so may whatever is marked `no_person`."""
    for part in scene.loose_parts if has_people else []:
        if part.meaning.kind != "aid" and part.person_id != NOBODY:
            yield Finding("no_person", f"{part.label} belongs to no person.", boxes=(part.box,))
    others_are_drawn = any(person.drawn for person in scene.people)
    for person in scene.people:
        if others_are_drawn and not person.drawn:
            labels = ", ".join(part.label for part in person.parts)
            yield Finding("no_person", f"no person shape has this id, but {labels} has.", person.id, (person.box,))
        for part in person.parts:
            if part.meaning.kind != "aid" and _lies_outside(part, person):
                yield Finding("no_person", f"{part.label} lies outside this person.", person.id, (part.box,))


def _lies_outside(part: Part, person: Person) -> bool:
    # Some teams leave a prosthesis out of the person's shape, which it then only has to touch.
    least = 0 if part.meaning.kind == "prosthesis" else MIN_SHARE_WITHIN_PERSON
    if part.mask and person.mask and least:
        # A part with a neighbour's id joins the neighbour's own part of that label, so each polygon is judged alone.
        height, width = part.mask["size"]
        drawn = [polygon for polygon in part.polygons if np.ptp(polygon, axis=0).max() >= MIN_JUDGED_PX]
        pieces = [masks.from_polygons([polygon], width, height) for polygon in drawn] if part.polygons else [part.mask]
        return any(masks.shared_area(piece, person.mask) < least * masks.area(piece) for piece in pieces)
    return masks.shared_box_area(part.box, person.box) <= least * masks.box_area(part.box)


def polygon_findings(scene: Scene) -> Iterator[Finding]:
    for label, reason in scene.left_out:
        if reason != NO_AREA:
            yield Finding("broken_polygon", f"{label} is {reason}.")
    for part in (*map(person_shape, scene.people), *scene.parts()):
        for polygon in part.polygons:
            rings = [ring for ring in _rings(polygon) if np.ptp(ring, axis=0).max() >= MIN_JUDGED_PX]
            if any(map(_has_stray_point, rings)):
                yield Finding("broken_polygon", f"{part.label} has a point far from the rest.", boxes=(part.box,))
            # An island may wind the other way, and rings that touch may be cut apart wrongly, so both views must agree.
            elif any(_is_twisted(ring) for ring in rings) and _is_twisted(polygon):
                yield Finding("broken_polygon", f"the outline of {part.label} crosses itself.", boxes=(part.box,))


def _rings(polygon: Polygon) -> Iterator[Polygon]:
    """Tools attach holes and islands by cuts of no width, which leave a point and come back to it."""
    places: dict[tuple[float, ...], int] = {}
    for point in map(tuple, polygon.tolist()):
        if point in places:
            cut = [places.popitem()[0] for _ in range(len(places) - 1 - places[point])]
            if len(cut) > 1:
                yield np.array([point, *cut])
        places.setdefault(point, len(places))
    if len(places) > 2:
        yield np.array(list(places))


def _is_twisted(polygon: Polygon) -> bool:
    """A loop that winds the wrong way is filled, yet counts against the signed area.

    >>> square = np.array([(0, 0), (9, 0), (9, 9), (0, 9)])
    >>> _is_twisted(square), _is_twisted(square[[0, 2, 1, 3]])
    (False, True)
    """
    scaled = (polygon - polygon.min(axis=0)) / np.maximum(np.ptp(polygon, axis=0), 1e-9) * _GRID
    x, y = scaled.T
    signed = abs(float(x @ np.roll(y, 1) - y @ np.roll(x, 1))) / 2
    filled = masks.area(masks.from_polygons([scaled], _GRID, _GRID))
    return abs(filled - signed) > MAX_SHARE_TWISTED * max(filled, signed, 1)


def _has_stray_point(polygon: Polygon) -> bool:
    """A needle, as one slip of the mouse makes."""
    if len(polygon) < 5:
        return False
    back, on = np.roll(polygon, 1, axis=0) - polygon, np.roll(polygon, -1, axis=0) - polygon
    tip = np.minimum(np.hypot(*back.T), np.hypot(*on.T)).argmax()
    lengths = np.hypot(*back[tip]), np.hypot(*on[tip])
    rest = np.hypot(*np.ptp(np.delete(polygon, tip, axis=0), axis=0))
    is_sharp = back[tip] @ on[tip] > np.cos(np.radians(MAX_STRAY_DEGREES)) * lengths[0] * lengths[1]
    return bool(is_sharp and min(lengths) > max(MIN_STRAY_LENGTH * rest, MIN_JUDGED_PX))
