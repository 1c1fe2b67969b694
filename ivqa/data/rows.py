"""A data set's row: one image with its people, parts and questions, as Python objects and as Parquet."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from ivqa.questions.question import Question
from ivqa.scenes.scene import Part, Person, Scene

Row = dict[str, Any]


@dataclass
class Example:
    """Its scene's `group` is what must not be split, and what intervals count as one cluster."""

    scene: Scene
    questions: list[Question]


def _schema(tags: pa.DataType) -> pa.Schema:
    text, texts, box = pa.string(), pa.list_(pa.string()), pa.list_(pa.float64())
    shape = {"box": box, "mask": pa.struct({"size": pa.list_(pa.int32()), "counts": text}), "difficult": pa.bool_()}
    parts = pa.list_(pa.struct({"label": text, **shape, "layer": pa.int32(), "points": pa.list_(box)}))
    sheet = {"action": text, "functional_classes": texts, "description": text, "instruction": text, "tags": tags}
    person = {"id": text, **shape, "drawn": pa.bool_(), "parts": parts, **sheet}
    question = {
        **dict.fromkeys(["id", "task", "kind", "form", "person", "question"], text),
        "options": texts,
        "option_labels": texts,
        "answer": text,
        "other_answers": texts,
        "vocabulary": texts,
        "answer_indices": pa.list_(pa.int32()),
        "answer_count": pa.int32(),
        "answer_boxes": pa.list_(box),
        "answer_points": pa.list_(box),
        "facts": texts,
        "neutral_facts": texts,
        "origin": text,
        "tags": tags,
    }
    return pa.schema(
        {
            "image_id": text,
            "image": pa.struct({"bytes": pa.binary(), "path": text}),
            "width": pa.int32(),
            "height": pa.int32(),
            "group": text,
            "coverage": texts,
            "people": pa.list_(pa.struct(person)),
            "loose_parts": parts,
            "ignored": parts,
            "questions": pa.list_(pa.struct(question)),
            **dict.fromkeys(["consent", "licence", "credit"], text),
            "tags": tags,
        }
    )


def _feature(kind: pa.DataType) -> dict[str, Any]:
    """A type as `datasets` describes it. Importing that library to ask would take seconds."""
    if pa.types.is_struct(kind):
        return {field.name: _feature(field.type) for field in kind}
    if pa.types.is_list(kind):
        return {"_type": "List", "feature": _feature(kind.value_type)}
    return (
        {"_type": "Json"} if kind == pa.json_() else {"_type": "Value", "dtype": str(kind).replace("double", "float64")}
    )


FEATURES = _feature(pa.struct(list(_schema(pa.json_())))) | {"image": {"_type": "Image"}}
SCHEMA = _schema(pa.json_()).with_metadata({"huggingface": json.dumps({"info": {"features": FEATURES}})})
TEXT = FEATURES["image_id"]
# What is left when neither pixels nor masks are needed.
QUESTION_COLUMNS = ["image_id", "width", "height", "group", "coverage", "questions", "tags"]
_PLAIN_COLUMNS = ("image_id", "width", "height", "consent", "licence", "credit")  # stored as a scene has them


def as_table(rows: Sequence[Row]) -> pa.Table:
    # Arrow cannot make nested JSON values straight from Python's.
    return pa.Table.from_pylist(rows, _schema(pa.string())).cast(SCHEMA)


def to_row(example: Example) -> Row:
    """The scene's image must be bytes: upright, and without EXIF."""
    scene = example.scene
    return {
        **{name: getattr(scene, name) for name in _PLAIN_COLUMNS},
        "image": {"bytes": scene.image, "path": None},
        "group": scene.group or scene.image_id,
        "coverage": sorted(scene.coverage),
        "people": [_person_row(person) for person in scene.people],
        "loose_parts": [_part_row(part) for part in scene.loose_parts],
        "ignored": [_part_row(part) for part in scene.ignored],
        "questions": [question.model_dump() | {"tags": _json(question.tags)} for question in example.questions],
        "tags": _json(scene.tags),
    }


def from_row(row: Row, split: str | None = None) -> Example:
    """A row that was read with `QUESTION_COLUMNS` alone gives a scene with no pixels and no people."""
    scene = Scene(
        **{name: row[name] for name in _PLAIN_COLUMNS if name in row},
        image=row["image"]["bytes"] if "image" in row else b"",
        people=[_person(person) for person in row.get("people", [])],
        loose_parts=[_part(part) for part in row.get("loose_parts", [])],
        ignored=[_part(part) for part in row.get("ignored", [])],
        coverage=frozenset(row["coverage"]),
        split=split,
        group=row["group"],
        tags=json.loads(row["tags"]),
    )
    return Example(scene, [Question(**one | {"tags": json.loads(one["tags"])}) for one in row["questions"]])


def _json(tags: dict[str, str]) -> str:
    return json.dumps(tags, sort_keys=True, ensure_ascii=False)


def _shape_row(shape: Part | Person) -> Row:
    return {"box": [float(edge) for edge in shape.box], "mask": shape.mask, "difficult": bool(shape.difficult)}


def _part_row(part: Part) -> Row:
    points = {"points": part.points} if part.points else {}  # so that other parts keep their fingerprints
    return {"label": part.label, **_shape_row(part), "layer": part.layer, **points}


def _person_row(person: Person) -> Row:
    return {
        "id": person.id,
        **_shape_row(person),
        "drawn": person.drawn,
        "parts": [_part_row(part) for part in person.parts],
        "action": person.action,
        "functional_classes": person.functional_classes,
        "description": person.description,
        "instruction": person.instruction,
        "tags": _json(person.tags),
    }


def _part(row: Row) -> Part:
    fields: Row = row | {"box": tuple(row["box"]), "points": tuple(map(tuple, row.get("points") or ()))}
    return Part(**fields)


def _person(row: Row) -> Person:
    parts = [_part(part) for part in row["parts"]]
    fields: Row = row | {"box": tuple(row["box"]), "parts": parts, "tags": json.loads(row["tags"])}
    return Person(**fields)
