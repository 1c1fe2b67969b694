"""LabelMe and X-AnyLabeling JSON: one file for each image. The two tools' version numbers overlap, so one reader."""

import base64
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from pydantic import Field

from ivqa.core.errors import IvqaError, attempt, located
from ivqa.core.files import parse_json, read_json, write_json
from ivqa.core.records import parse_record
from ivqa.core.scratch import scratch_folder
from ivqa.scenes import masks
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.formats import shapes
from ivqa.scenes.formats.shapes import NO_PERSON_FLAG, POINTS_KEY, Foreign, Id
from ivqa.scenes.images import EXIF_BACKUP, is_turned, png_bytes, read_id_map, suffix_of
from ivqa.scenes.notes import NOTES_KEY, Notes, ShapeRecord, read_notes
from ivqa.scenes.outlines import outlines_of
from ivqa.scenes.people import REPEATABLE_LABELS, shapes_of
from ivqa.scenes.scene import NOBODY, Part, Point, Scene

_POLYGON_TYPES = ("polygon", "oriented_rectangle", "rotation", "quadrilateral")
_BOX_TYPES = ("rectangle", "cuboid")
_TYPES_WITHOUT_AREA = ("point", "points", "line", "linestrip")
_SHAPES_KEY = re.compile(r'"shapes"\s*:')
_OUR_VERSION = "2.4.0"  # of X-AnyLabeling, as ivqa writes it
_CLOCK_STEP_S = 2  # of file times in a zip archive or on a memory card
_NUMBERED_LABEL = re.compile(r"(.+)-(\d+)")


class _Shape(Foreign):
    label: str
    points: list[tuple[float, float]]
    shape_type: str = "polygon"
    group_id: Id = None
    mask: str = ""
    difficult: bool = False
    score: float | None = None
    flags: Any = None
    attributes: Any = None
    keypoints: tuple[Point, ...] = Field((), validation_alias=POINTS_KEY)

    def marks(self) -> dict[str, Any]:
        marks = {"difficult": True} if self.difficult else {}
        for more in (self.flags, self.attributes):
            marks = (more if isinstance(more, dict) else {}) | marks
        return marks


class _File(Foreign):
    shapes: list[_Shape] = Field(default_factory=list)
    image_path: str = Field("", alias="imagePath")
    image_data: str = Field("", alias="imageData")
    width: int = Field(0, alias="imageWidth")
    height: int = Field(0, alias="imageHeight")


def find(folder: SourceFolder) -> list[Path]:
    """If there are LabelMe files, any JSON named like an image is included, so that a broken one is reported."""
    files = folder.annotation_files(".json")
    real = set()
    for file in files:
        if _SHAPES_KEY.search(text := shapes.text_of(file)):
            real.add(file)
            if f'"{NOTES_KEY}"' in text and attempt(_is_unfinished, text, file) is True:
                folder.unfinished.add(file)
    if real and real == folder.unfinished:
        raise IvqaError(f"{folder.path}: no photo is marked done yet. Finish some in `ivqa label`.")
    found = [file for file in files if file in real or folder.images_named(file.stem)] if real else []
    return [file for file in found if file not in folder.unfinished]


def _is_unfinished(text: str, file: Path) -> bool:
    """An unfinished file is skipped, since what is not drawn yet would count as absent."""
    content = parse_json(text, file)
    return isinstance(content, dict) and read_notes(content, file).state != "done"


def read(folder: SourceFolder, files: list[Path]) -> Iterator[Scene | IvqaError]:
    return (attempt(read_file, folder, file) for file in files)


def read_file(folder: SourceFolder, path: Path) -> Scene:
    content = read_json(path)
    if not (isinstance(content, dict) and "shapes" in content):
        raise IvqaError(f'{path}: has no "shapes", so it is not a LabelMe file like the others. Move it away.')
    file = parse_record(_File, content, path)
    image, size = folder.find_image(path, file.image_path, path.stem), (file.width, file.height)
    if file.image_data:
        scene = _start_from_embedded(folder, path, file.image_data, image, size)
    else:
        scene = shapes.start_scene(folder, path, image, file.image_path or path.stem, size)
    if isinstance(scene.image, Path):
        check_orientation(content, path, scene.image)
    _add_shapes(scene, file.shapes, content["shapes"], path)
    notes = read_notes(content, path)
    scene.unanswered, scene.question_decisions = notes.unanswered, notes.questions
    return scene


def check_orientation(content: dict[str, Any], path: Path, photo: Path) -> None:
    """X-AnyLabeling shows a photo without its EXIF rotation. The size gives that away only for a quarter turn."""
    if not _is_saved_by_xanylabeling(content):
        return
    if is_turned(photo):
        raise IvqaError(
            f"{path}: was saved by X-AnyLabeling, which shows {photo.name} without its EXIF rotation, so the shapes "
            "may be turned. Let X-AnyLabeling correct the photo's orientation, check the shapes there, and save."
        )
    backup = photo.absolute().parent.parent / EXIF_BACKUP / photo.name
    if backup.is_file():
        taken, saved, rewritten = (file.stat().st_mtime for file in (backup, path, photo))
        if taken < saved < rewritten - _CLOCK_STEP_S:
            raise IvqaError(
                f"{path}: was saved before X-AnyLabeling applied the EXIF rotation of {photo.name} "
                f"(see {EXIF_BACKUP}), so the shapes may be turned. Check them in X-AnyLabeling, and save."
            )


def _is_saved_by_xanylabeling(content: dict[str, Any]) -> bool:
    """By the keys that LabelMe never writes. `ivqa label` writes `difficult` too, and keeps a file's version."""
    keys = {key for shape in content["shapes"] or [] if isinstance(shape, dict) for key in shape}
    version = str(content.get("version"))
    is_its_version = re.match(r"[23]\.\d\.", version) and not (NOTES_KEY in content and version == _OUR_VERSION)
    return bool(keys and ("kie_linking" in keys or is_its_version))


def add_records(scene: Scene, records: Sequence[ShapeRecord], path: Path) -> None:
    """Add entries of a file's `shapes` to the scene's loose parts."""
    _add_shapes(scene, parse_record(_File, {"shapes": records}, path).shapes, records, path)


def _add_shapes(scene: Scene, parsed: Sequence[_Shape], records: Sequence[ShapeRecord], path: Path) -> None:
    for index, shape in enumerate(parsed):
        # Before there were group ids, objects were numbered in their labels: person-1, person-2.
        numbered = _NUMBERED_LABEL.fullmatch(shape.label)
        if numbered and ("group_id" not in records[index] or numbered[1].lower() == "person"):
            shape.label, shape.group_id = numbered[1], shape.group_id or shapes.id_text(numbered[2])
        with located(f"{path}: shape {index + 1} ({shape.label})"):
            _add_shape(scene, shape)


def _start_from_embedded(
    folder: SourceFolder, path: Path, data: str, on_disk: Path | None, size: tuple[int, int]
) -> Scene:
    """The embedded image goes to a temporary file: a large source's images would not fit in memory."""
    with located(f"{path}: imageData"):
        content = _from_base64(data)
        copy = scratch_folder() / f"image{suffix_of(content)}"
    copy.write_bytes(content)
    beside = on_disk if on_disk and on_disk.stem == path.stem else path.with_suffix(copy.suffix)
    return Scene(folder.name_of(beside), copy, *shapes.checked_size(path, copy, size), split=folder.split_of(path))


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text.rpartition("base64,")[2])
    except ValueError:
        raise IvqaError("is not valid base64. Save the file again in the annotation tool.") from None


def _add_shape(scene: Scene, shape: _Shape) -> None:
    kind, points = shape.shape_type.strip().lower() or "polygon", shape.points
    details = shapes.marked_details(shape.marks(), shape.group_id) | {"score": shape.score}
    if kind in _POLYGON_TYPES:
        shapes.add_polygons(scene, shape.label, [points], maybe_piece=True, **details)
    elif kind in _BOX_TYPES:
        shapes.add_box(scene, shape.label, points, points=shape.keypoints, **details)
    elif kind in _TYPES_WITHOUT_AREA:
        scene.left_out.append((shape.label, shapes.NO_AREA))
    elif kind == "circle" and len(points) == 2:
        radius = min(math.dist(*points), scene.width + scene.height)
        shapes.add_polygons(scene, shape.label, [shapes.ellipse(points[0], (radius, radius))], **details)
    elif kind == "mask" and len(points) == 2:
        patch = read_id_map(_from_base64(shape.mask))
        (left, right), (top, bottom) = (sorted(map(int, pair)) for pair in zip(*points, strict=True))
        if abs(patch.shape[1] - (right - left + 1)) > 1 or abs(patch.shape[0] - (bottom - top + 1)) > 1:
            raise IvqaError(f"its mask of {patch.shape[1]} x {patch.shape[0]} does not fit its box. Draw it again.")
        shapes.add_mask(scene, shape.label, masks.encode_patch(patch, left, top, scene.width, scene.height), **details)
    else:
        raise IvqaError(f"a {kind!r} of {len(points)} points cannot be read. Draw it as a polygon or rectangle.")


def write_labelme(scene: Scene, folder: Path, *, mask_shapes: bool = True) -> Path:
    """Write the JSON that belongs beside `folder / scene.image_id`, and return its path. The image is not written.

    Masks become LabelMe's pixel-exact `mask` shapes. X-AnyLabeling has none: without `mask_shapes` they are traced.
    """
    path = (folder / scene.image_id).with_suffix(".json")
    record = labelme_record(scene, mask_shapes)
    if scene.unanswered or scene.question_decisions:
        notes = Notes(state="done", unanswered=scene.unanswered, questions=scene.question_decisions)
        record[NOTES_KEY] = notes.as_record()
    write_json(path, record)
    return path


def labelme_record(scene: Scene, mask_shapes: bool) -> dict[str, Any]:
    parts = shapes_of(scene)
    return {
        "version": "5.5.0" if mask_shapes else _OUR_VERSION,
        "flags": {},
        "shapes": [shape for part in parts for shape in _shape_records(part, parts, mask_shapes)],
        "imagePath": PurePosixPath(scene.image_id).name,
        "imageData": None,
        "imageHeight": scene.height,
        "imageWidth": scene.width,
    }


def _shape_records(part: Part, among: list[Part], mask_shapes: bool) -> list[dict[str, Any]]:
    common = {
        "label": part.label,
        "group_id": shapes.id_value(part.person_id),
        "difficult": part.difficult,
        "description": "",
        "flags": {NO_PERSON_FLAG: True} if part.person_id == NOBODY else {},
    } | ({} if part.score is None else {"score": part.score})
    if part.mask is None:
        left, top, right, bottom = map(float, part.box)
        corners = [[left, top], [right, top], [right, bottom], [left, bottom]]
        keypoints = {POINTS_KEY: part.points} if part.points else {}
        return [common | keypoints | {"shape_type": "rectangle", "points": corners[::2] if mask_shapes else corners}]

    # Several polygons are read back as one object only if a person id ties them together.
    may_be_in_pieces = bool(part.person_id) and part.label not in REPEATABLE_LABELS
    if not mask_shapes or len(part.polygons) == 1 or (part.polygons and may_be_in_pieces):
        polygons = outlines_of(part, in_one_piece=not may_be_in_pieces, among=among)
        return [common | {"shape_type": "polygon", "points": polygon.tolist()} for polygon in polygons]
    patch, left, top = masks.decode_patch(part.mask)
    if not patch.size:
        return []
    points = [[left, top], [left + patch.shape[1] - 1, top + patch.shape[0] - 1]]  # both ends are included
    picture = base64.b64encode(png_bytes(patch.astype(np.uint8))).decode()
    return [common | {"shape_type": "mask", "points": points, "mask": picture}]
