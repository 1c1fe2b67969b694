"""The automatic checks of one source: impossible anatomy, parts with no person, broken polygons and duplicates."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from ivqa.body.parts import COMMON_CLASSES, DISABILITY_CLASSES, LIMBS
from ivqa.core.workers import map_images
from ivqa.scenes import masks
from ivqa.scenes.duplicates import image_hash, near_duplicates
from ivqa.scenes.formats.shapes import NO_AREA
from ivqa.scenes.people import person_shape
from ivqa.scenes.review.findings import Finding, reach
from ivqa.scenes.review.sides import Body, side_findings
from ivqa.scenes.review.texts import text_findings
from ivqa.scenes.scene import NOBODY, Box, Part, Person, Polygon, Rle, Scene
from ivqa.scenes.settings import kind_covering
from ivqa.scenes.source import Source

RARE_BELOW = 10  # objects; a 7:1:2 split then leaves a class fewer than two to be tested on

MIN_SHARE_WITHIN_PERSON = 0.5
TWICE_IOU, TWICE_NESTED_IOU, NESTED_SHARE = 0.75, 0.5, 0.95
MAX_SHARE_TWISTED = 0.05  # hand-drawn outlines often have tiny, harmless loops
MIN_STRAY_LENGTH = 1.0  # of the diagonal of the rest of its polygon
MAX_STRAY_DEGREES = 20
MIN_JUDGED_PX = 8
_GRID = 1000


def scene_findings(scene: Scene, has_people: bool = True) -> list[Finding]:
    """`has_people` says whether the source ties parts to people at all."""
    bodies = [[(part, _drawn_pieces(part)) for part in one.parts if part.meaning.kind != "aid"] for one in scene.people]
    findings = [*_ownership_findings(scene, bodies, has_people), *_polygon_findings(scene), *_marked_twice(scene)]
    for person, body in zip(scene.people, bodies, strict=True):
        findings += [*_anatomy_findings(person), *side_findings(person, body), *text_findings(person, scene)]
    return list({str(finding): finding for finding in findings}.values())


def check_scenes(scenes: Sequence[Scene]) -> dict[str, list[Finding]]:
    """The findings of each image that has any."""
    check = partial(_findings_and_hash, has_people=any(scene.people for scene in scenes))
    results = list(map_images(check, scenes, "Checking"))
    findings = {scene.image_id: found for scene, (found, _) in zip(scenes, results, strict=True)}
    hashes = {scene.image_id: value for scene, (_, value) in zip(scenes, results, strict=True)}
    for image_id, finding in _duplicate_findings(scenes, hashes):
        findings[image_id].append(finding)
    return {image_id: found for image_id, found in findings.items() if found}


def _findings_and_hash(scene: Scene, has_people: bool) -> tuple[list[Finding], int]:
    return scene_findings(scene, has_people), image_hash(scene.image)


def _duplicate_findings(scenes: Sequence[Scene], hashes: dict[str, int]) -> Iterator[tuple[str, Finding]]:
    """Images of one `group` are known to belong together."""
    groups = {scene.image_id: scene.group or scene.image_id for scene in scenes}
    for names in near_duplicates(hashes):
        for name in names:
            if others := [other for other in names if groups[other] != groups[name]]:
                more = f" and {len(others) - 3} more" if len(others) > 3 else ""
                yield name, Finding("near_duplicate", f"Looks like {', '.join(others[:3])}{more}.")


def rare_classes(source: Source) -> dict[str, int]:
    """Classes with few objects. One with none counts only if the source labels its kind throughout."""
    counts: Counter[str] = source.part_counts()
    rare = [
        label
        for label in (*DISABILITY_CLASSES, *COMMON_CLASSES)
        if counts[label] < RARE_BELOW and (counts[label] or kind_covering(label) in source.coverage)
    ]
    return {label: counts[label] for label in sorted(rare, key=counts.__getitem__)}


def is_one_person(first: Part, second: Part) -> bool:
    """Two people's masks hardly overlap. Their boxes may, but seldom does one fill half of the other from within."""
    shared = masks.shared_box_area(first.box, second.box)
    if shared and first.mask and second.mask:
        smaller = min(masks.area(first.mask), masks.area(second.mask))
        return masks.shared_area(first.mask, second.mask) > TWICE_IOU * smaller
    is_nested = shared >= NESTED_SHARE * min(masks.box_area(first.box), masks.box_area(second.box))
    return masks.box_iou(first.box, second.box) >= (TWICE_NESTED_IOU if is_nested else TWICE_IOU)


def _marked_twice(scene: Scene) -> Iterator[Finding]:
    drawn = sorted((person for person in scene.people if person.drawn), key=lambda one: (len(one.id), one.id))
    for first, second in combinations(drawn, 2):
        if is_one_person(person_shape(first), person_shape(second)):
            yield Finding("marked_twice", f"may be person {first.id}, marked twice.", second.id, (second.box,))


def _anatomy_findings(person: Person) -> Iterator[Finding]:
    for limb in LIMBS:
        parts = [part for part in person.parts if part.meaning.limb == limb]
        ends = [part for part in parts if part.meaning.is_difference]
        if not ends:
            continue
        name = limb.replace("_", " ")
        if len({part.meaning.site for part in ends}) > 1 or len({part.meaning.tier for part in ends} - {None}) > 1:
            yield Finding("two_ends", f"the {name} ends twice: {_listed(ends)}.", person.id, _boxes(ends))
        has_prosthesis = any(part.meaning.kind == "prosthesis" for part in ends)
        beyond = [
            part
            for part in parts
            if part.meaning.kind == "common"
            and reach(part) > min(map(reach, ends))
            and not (has_prosthesis and part.meaning.segment == "shoe")
        ]
        if beyond:
            message = f"the {name} ends at {_listed(ends)}, yet has {_listed(beyond)}."
            yield Finding("beyond_end", message, person.id, _boxes([*ends, *beyond]))


def _listed(parts: Sequence[Part]) -> str:
    return " and ".join(part.label for part in parts)


def _boxes(parts: Sequence[Part]) -> tuple[Box, ...]:
    return tuple(part.box for part in parts)


def _drawn_pieces(part: Part) -> list[Rle]:
    """A mask for each polygon. A part with a neighbour's id joins the neighbour's own, so each is judged alone."""
    if part.mask is None or len(part.polygons) < 2:
        return [part.mask] if part.mask else []
    return [masks.from_polygons([polygon], *part.mask["size"][::-1]) for polygon in part.polygons]


def _ownership_findings(scene: Scene, bodies: list[Body], has_people: bool) -> Iterator[Finding]:
    """Aids may stand anywhere, and so may whatever is marked `no_person`."""
    for part in scene.loose_parts if has_people else []:
        if part.meaning.kind != "aid" and part.person_id != NOBODY:
            yield Finding("no_person", f"{part.label} belongs to no person.", boxes=(part.box,))
    others_are_drawn = any(person.drawn for person in scene.people)
    for person, body in zip(scene.people, bodies, strict=True):
        if others_are_drawn and not person.drawn:
            labels = ", ".join(part.label for part in person.parts)
            yield Finding("no_person", f"no person shape has this id, but {labels} has.", person.id, (person.box,))
        for part, pieces in body:
            if _lies_outside(part, pieces, person):
                yield Finding("no_person", f"{part.label} lies outside this person.", person.id, (part.box,))


def _lies_outside(part: Part, pieces: list[Rle], person: Person) -> bool:
    # Some teams leave a prosthesis out of the person's shape, which it then only has to touch.
    least = 0 if part.meaning.kind == "prosthesis" else MIN_SHARE_WITHIN_PERSON
    if part.mask and person.mask and least:
        if part.polygons:
            sizes = (np.ptp(polygon, axis=0).max() for polygon in part.polygons)
            pieces = [piece for piece, size in zip(pieces, sizes, strict=True) if size >= MIN_JUDGED_PX]
        return any(masks.shared_area(piece, person.mask) < least * masks.area(piece) for piece in pieces)
    return masks.shared_box_area(part.box, person.box) <= least * masks.box_area(part.box)


def _polygon_findings(scene: Scene) -> Iterator[Finding]:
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
    """Whether one vertex forms a long, thin spike, as after a misclick."""
    if len(polygon) < 5:
        return False
    back, on = np.roll(polygon, 1, axis=0) - polygon, np.roll(polygon, -1, axis=0) - polygon
    tip = np.minimum(np.hypot(*back.T), np.hypot(*on.T)).argmax()
    lengths = np.hypot(*back[tip]), np.hypot(*on[tip])
    rest = np.hypot(*np.ptp(np.delete(polygon, tip, axis=0), axis=0))
    is_sharp = back[tip] @ on[tip] > np.cos(np.radians(MAX_STRAY_DEGREES)) * lengths[0] * lengths[1]
    return bool(is_sharp and min(lengths) > max(MIN_STRAY_LENGTH * rest, MIN_JUDGED_PX))
