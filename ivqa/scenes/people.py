"""From a file's flat list of shapes to people with their parts, and back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from ivqa.scenes import masks
from ivqa.scenes.scene import BACKGROUND_LABEL, IGNORE_LABEL, NOBODY, Box, Part, Person, Scene

# One person can have two of these, so two shapes with one label and id need not be one object.
REPEATABLE_LABELS = ("crutch", "prosthesis", "residual_limb", "glove", "socks")

MIN_SHARE_INSIDE = 0.5
MIN_LEAD_OVER_NEXT_PERSON = 0.15
SAME_PLACE_IOU = 0.5


def gather_people(scene: Scene) -> Scene:
    """Sort a reader's shapes, which all arrive as `loose_parts`, into people, loose parts and ignored regions.

    Of the labels, only `person`, `__ignore__` and `_background_` must be ours.
    """
    shapes = _with_holes_cut(scene.loose_parts)
    ignored = [shape for shape in shapes if shape.label == IGNORE_LABEL or shape.crowd]
    objects = join_pieces([shape for shape in shapes if shape.label != IGNORE_LABEL and not shape.crowd])

    taken_ids = {shape.person_id for shape in objects}
    free_ids = (str(number) for number in count(1) if str(number) not in taken_ids)
    drawn = [_as_person(shape, shape.person_id or next(free_ids)) for shape in objects if shape.label == "person"]
    people = {person.id: person for person in drawn}
    parts = [shape for shape in objects if shape.label != "person"]
    for part in parts:
        # Beside drawn people, an id on an aid alone only ties its pieces together.
        if part.person_id and not (drawn and part.meaning.kind == "aid"):
            people.setdefault(part.person_id, Person(part.person_id, part.box, drawn=False))

    loose_parts: list[Part] = []
    for part in parts:
        owner = people.get(part.person_id or NOBODY)
        if owner is None and part.person_id != NOBODY:
            owner = person_containing(part, drawn)
        (owner.parts if owner else loose_parts).append(part)
    for person in people.values():
        if not person.drawn:
            person.box = masks.box_around(part.box for part in person.parts)
    return replace(scene, people=list(people.values()), loose_parts=loose_parts, ignored=ignored)


def shapes_of(scene: Scene, keep_crowds: bool = False) -> list[Part]:
    """What a writer needs: every person and part as a shape with its person's id, in painting order.

    For formats that know no crowds, those become ignored regions.
    """
    drawn = [person for person in scene.people if person.drawn]
    parts = [replace(part, person_id=person.id) for person in scene.people for part in person.parts]
    # A loose part says that it is nobody's only where a reader would otherwise give it to someone.
    parts += [replace(part, person_id=NOBODY if person_containing(part, drawn) else None) for part in scene.loose_parts]
    parts += scene.unknown_parts
    parts += [region if keep_crowds else replace(region, label=IGNORE_LABEL) for region in scene.ignored]
    return [*map(person_shape, drawn), *sorted(parts, key=lambda part: part.layer)]


def person_shape(person: Person) -> Part:
    return Part(
        "person", person.box, person.mask, person.difficult, person.id, polygons=person.polygons, score=person.score
    )


def _as_person(shape: Part, person_id: str) -> Person:
    return Person(person_id, shape.box, shape.mask, shape.difficult, polygons=shape.polygons, score=shape.score)


def person_containing(part: Part, people: Sequence[Person]) -> Person | None:
    """The one person who clearly holds most of a part: by masks if they are decisive, else by boxes."""
    by_mask = [
        masks.shared_area(part.mask, person.mask) / max(masks.area(part.mask), 1) if part.mask and person.mask else 0
        for person in people
    ]
    by_box = [masks.shared_box_area(part.box, person.box) / max(masks.box_area(part.box), 1e-9) for person in people]
    for shares in (by_mask, by_box):
        best, second, *_ = sorted([*shares, 0, 0], reverse=True)
        if best >= MIN_SHARE_INSIDE and best - second >= MIN_LEAD_OVER_NEXT_PERSON:
            return people[shares.index(best)]
    return None


def person_at(box: Box, people: Sequence[Person]) -> Person | None:
    near = [person for person in people if masks.box_iou(box, person.box) >= SAME_PLACE_IOU]
    return max(near, key=lambda person: masks.box_iou(box, person.box), default=None)


def join_pieces(shapes: Sequence[Part]) -> list[Part]:
    """Make one object of the shapes that share a label and a person id."""
    objects: list[Part] = []
    places: dict[tuple[str, str | None], list[int]] = defaultdict(list)
    for shape in shapes:
        earlier = places[shape.label, shape.person_id] if shape.person_id else []
        place = next((place for place in earlier if _are_one_object(objects[place], shape)), None)
        if place is None:
            earlier.append(len(objects))
            objects.append(shape)
        else:
            objects[place] = _joined(objects[place], shape, shapes)
    return objects


def _are_one_object(first: Part, second: Part) -> bool:
    if first.label not in REPEATABLE_LABELS:
        return True
    if first.label != "crutch":
        return False
    # Two crutches stand side by side. Two pieces of one crutch lie one above the other.
    shared_height = min(first.box[3], second.box[3]) - max(first.box[1], second.box[1])
    shorter = min(part.box[3] - part.box[1] for part in (first, second))
    return first.maybe_piece and second.maybe_piece and shared_height < shorter / 4


def _joined(first: Part, second: Part, shapes: Sequence[Part]) -> Part:
    box = masks.box_around([first.box, second.box])
    if first.label != "person":
        # The whole takes the later layer, so what was painted over the first piece must be cut out of it.
        for between in shapes:
            if first.layer < between.layer < second.layer and between.label not in ("person", first.label):
                first = _without(first, between)
    filled = [piece for piece in (first, second) if piece.mask]
    all_polygons = all(piece.polygons for piece in filled)
    return replace(
        second,
        box=box,
        mask=masks.union([piece.mask for piece in filled if piece.mask]) if filled else None,
        polygons=first.polygons + second.polygons if all_polygons else (),
        difficult=first.difficult or second.difficult,
    )


def _with_holes_cut(shapes: Sequence[Part]) -> list[Part]:
    kept: list[Part] = []
    for shape in shapes:
        if shape.label == BACKGROUND_LABEL:
            kept = [_without(earlier, shape) for earlier in kept]
        else:
            kept.append(shape)
    return kept


def _without(part: Part, cover: Part) -> Part:
    if not (part.mask and cover.mask and masks.shared_area(part.mask, cover.mask)):
        return part
    return replace(part, mask=masks.encode(masks.decode(part.mask) & ~masks.decode(cover.mask)), polygons=())
