"""Shapes as the page edits them, from and to the entries of an X-AnyLabeling file."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from ivqa.body.labels import recognise_label
from ivqa.labelling.folder import PhotoFile
from ivqa.scenes import masks
from ivqa.scenes.formats.labelme import add_records
from ivqa.scenes.formats.shapes import NO_PERSON_FLAG, id_value
from ivqa.scenes.notes import ShapeRecord
from ivqa.scenes.outlines import outlines_of
from ivqa.scenes.people import REPEATABLE_LABELS, gather_people
from ivqa.scenes.scene import NOBODY, Box, Part, Scene
from ivqa.scenes.settings import ALL_COVERED
from ivqa.scenes.source import recognise_labels

MODEL_MADE = "model_made"  # in a shape and in the label sheet: the model that proposed or traced it

Outline = list[tuple[float, float]]


class Shape(BaseModel):
    """One object. One without a `box`, such as a keypoint, is kept in the file but not shown.

    `original` has its entries in the file, as JSON text that the page leaves alone. Only changed fields are written
    back, and the points only if the shape is `redrawn`.
    """

    model_config = ConfigDict(allow_inf_nan=False)

    label: str
    person: str | None = None
    difficult: bool = False
    box: Box | None = None
    outlines: list[Outline] = []
    made_by: str = ""
    original: str = "[]"
    redrawn: bool = False


def scene_of(file: PhotoFile, records: Sequence[ShapeRecord]) -> Scene:
    """The scene that `ivqa build` would read from these entries. Its coverage is all that Done promises."""
    add_records(scene := file.empty_scene(), records, file.path)
    scene.coverage = frozenset(ALL_COVERED)
    return gather_people(recognise_labels(scene))


def read_shapes(file: PhotoFile, records: Sequence[ShapeRecord]) -> list[Shape]:
    """A shape with no group id gets the person whom `ivqa build` would assign it to."""
    people = scene_of(file, records).people
    owner_of_layer = {part.layer: person.id for person in people for part in person.parts}
    owner_of_box = {person.box: person.id for person in people if person.drawn}
    shapes: list[Shape] = []
    layer = -1
    for record in records:
        if (part := _part_of(file, record)) is None:
            shapes.append(Shape(label=str(record["label"]), original=json.dumps([record])))
            continue
        layer += 1
        is_person = part.label == "person"
        owner = part.person_id or owner_of_box.get(part.box) if is_person else owner_of_layer.get(layer, part.person_id)
        shape = Shape(
            label=part.label,
            person=owner,
            difficult=part.difficult,
            box=part.box,
            outlines=[polygon.tolist() for polygon in outlines_of(part)],
            made_by=str(record.get(MODEL_MADE) or ""),
            original=json.dumps([record]),
        )
        if shapes and _is_piece_of(shape, shapes[-1]):
            shapes[-1] = _joined(shapes[-1], shape)
        else:
            shapes.append(shape)
    return shapes


def _part_of(file: PhotoFile, record: ShapeRecord) -> Part | None:
    add_records(scene := file.empty_scene(), [record], file.path)
    return next((replace(one, label=recognise_label(one.label) or one.label) for one in scene.loose_parts), None)


def _is_piece_of(shape: Shape, before: Shape) -> bool:
    is_alike = (shape.label, shape.person, shape.difficult) == (before.label, before.person, before.difficult)
    return is_alike and bool(shape.person and shape.outlines and before.outlines) and may_be_in_pieces(shape.label)


def may_be_in_pieces(label: str) -> bool:
    """Two polygons of one person's crutch would be read as two crutches."""
    return label not in REPEATABLE_LABELS


def _joined(first: Shape, second: Shape) -> Shape:
    outlines = first.outlines + second.outlines
    box = masks.box_around((x, y, x, y) for outline in outlines for x, y in outline)
    original = json.dumps(json.loads(first.original) + json.loads(second.original))
    return first.model_copy(update={"box": box, "outlines": outlines, "original": original})


def shape_records(file: PhotoFile, shapes: Sequence[Shape]) -> list[ShapeRecord]:
    return [record for shape in shapes for record in _records(file, shape)]


def _records(file: PhotoFile, shape: Shape) -> Iterator[ShapeRecord]:
    originals = [_relabelled(file, record, shape) for record in json.loads(shape.original)]
    if shape.box is None or (originals and not shape.redrawn):
        yield from originals
        return
    common = originals[0] if originals else _owned({"label": shape.label, "difficult": shape.difficult}, shape.person)
    common = {key: value for key, value in common.items() if key not in ("mask", "score", "direction", MODEL_MADE)}
    common |= {MODEL_MADE: shape.made_by} if shape.made_by else {}
    for outline in shape.outlines:
        yield common | {"shape_type": "polygon", "points": [list(point) for point in outline]}
    if not shape.outlines:
        x1, y1, x2, y2 = shape.box
        yield common | {"shape_type": "rectangle", "points": [[x1, y1], [x2, y1], [x2, y2], [x1, y2]]}


def _relabelled(file: PhotoFile, record: ShapeRecord, shape: Shape) -> ShapeRecord:
    if (was := _part_of(file, record)) is None:
        return record
    if was.label != shape.label:
        record = _owned(record | {"label": shape.label}, shape.person)
    if was.difficult != shape.difficult:
        record = _without_marks(record, "difficult", "ignore") | {"difficult": shape.difficult}
    return record if was.person_id == shape.person else _owned(record, shape.person)


def _owned(record: ShapeRecord, person: str | None) -> ShapeRecord:
    record = _without_marks(record, "person_id", NO_PERSON_FLAG)
    flags = (record.get("flags") or {}) | ({NO_PERSON_FLAG: True} if person == NOBODY else {})
    return record | {"group_id": id_value(person), "flags": flags}


def _without_marks(record: ShapeRecord, *names: str) -> ShapeRecord:
    """Remove these flags and attributes, which would override the shape's own fields."""
    marks = {key: record[key] for key in ("flags", "attributes") if isinstance(record.get(key), dict)}
    return record | {key: {name: one[name] for name in one if name not in names} for key, one in marks.items()}
