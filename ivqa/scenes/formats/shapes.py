"""What all readers share: starting a scene from its image, and adding checked shapes to it."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from ivqa.core.errors import IvqaError, attempt
from ivqa.core.files import read_text
from ivqa.scenes import masks
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.images import check_complete, upright_size
from ivqa.scenes.scene import NOBODY, Part, Rle, Scene

MAX_POLYGON_POINTS = 200_000
MAX_OUTLINE_PIXELS = 5_000_000  # filling takes memory in step with an outline's length
MAX_SHAPES_PER_IMAGE = 10_000

NO_PERSON_FLAG = "no_person"
POINTS_KEY = "part_keypoints"  # beside a box that was estimated from them
NO_AREA = "a keypoint, point or line, which has no area"


class Foreign(BaseModel):
    """A record of another tool's file, where unknown keys are ignored and null means absent."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, record: Any) -> Any:
        return (
            {key: value for key, value in record.items() if value is not None} if isinstance(record, dict) else record
        )


def id_text(value: object) -> str | None:
    """One spelling for an id.

    >>> id_text(0), id_text(2.0), id_text(" 02 "), id_text("")
    ('0', '2', '2', None)
    """
    text = "" if value is None else str(value).strip()
    whole = text.removesuffix(".0")
    return whole.lstrip("0") or "0" if whole.isdecimal() else text or None


Id = Annotated[str | None, BeforeValidator(id_text)]


def id_value(person_id: str | None) -> int | str | None:
    """An id as annotation tools expect it: a number wherever it can be one."""
    return int(person_id) if person_id and re.fullmatch(r"[0-9]{1,18}", person_id) else person_id or None


def marked_details(marks: Mapping[str, Any], group_id: str | None) -> dict[str, Any]:
    """The fields of a Part that a shape's flags or attributes decide."""
    person_id = id_text(marks.get("person_id")) or group_id
    return {
        "person_id": NOBODY if is_set(marks.get(NO_PERSON_FLAG)) else person_id,
        "difficult": is_set(marks.get("difficult")) or is_set(marks.get("ignore")),  # X-AnyLabeling's word in COCO
    }


def cvat_group(*stated: object) -> str | None:
    """The first of these group ids that is set. In CVAT, 0 means no group."""
    return next((group for group in map(id_text, stated) if group not in (None, "0")), None)


def is_set(flag: object) -> bool:
    return str(flag).strip().lower() in ("true", "1", "1.0", "yes")


def finite_numbers(words: Sequence[str]) -> list[float]:
    """The words as floats, or an empty list if any is not a finite number."""
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        return []
    return numbers if all(map(math.isfinite, numbers)) else []


def text_of(file: Path) -> str:
    """For telling formats apart, where a file that is not text is simply not of the format."""
    text = attempt(read_text, file)
    return text if isinstance(text, str) else ""


def mentions(file: Path, *words: str) -> bool:
    text = text_of(file)
    return all(word in text for word in words)


def start_scene(
    folder: SourceFolder, annotation: Path, image: Path | None, name: str, size: tuple[int, ...] = (0, 0)
) -> Scene:
    """An empty scene. `name` and `size` (width and height, 0 if not given) are what the annotation file says."""
    if image is None:
        if folder.needs_images or not all(size):
            folder.check_image_kind(name)
            raise IvqaError(
                f"{annotation}: its image {name!r} is not in {folder.root}. "
                "Put it there, or give a folder that holds both images and annotations."
            )
        return Scene(name.replace("\\", "/"), b"", size[0], size[1], split=folder.split_of(annotation))
    width, height = checked_size(annotation, image, size)
    split = folder.split_of(image) or folder.split_of(annotation)
    return Scene(folder.name_of(image), image, width, height, split=split)


def checked_size(annotation: Path, image: Path, stated: tuple[int, ...]) -> tuple[int, int]:
    width, height = upright_size(image)
    check_complete(image)
    if all(stated) and stated != (width, height):
        turned = "turned, or annotated without its EXIF rotation, as X-AnyLabeling shows it"
        cause = turned if stated == (height, width) else "resized or replaced"
        raise IvqaError(
            f"{annotation}: is for an image of {stated[0]} x {stated[1]}, but {image.name} is {width} x {height} "
            f"upright. It may have been {cause}. Use the image that was annotated."
        )
    return width, height


def add_box(scene: Scene, label: str, corners: Sequence[Sequence[float]], **details: Any) -> None:
    """Add the box around these points. `details` are further fields of the Part."""
    _add(scene, Part(label, _clipped_box(np.array(corners, float).reshape(-1, 2), scene), **details))


def add_polygons(scene: Scene, label: str, outlines: Sequence[Sequence[Any]], **details: Any) -> None:
    """Add one object, the union of these polygons."""
    # Points far outside are pulled in. Those just outside are left for the filling to clip, which keeps edges straight.
    size = np.array([scene.width, scene.height])
    polygons = [np.array(points, float).reshape(-1, 2).clip(-size, 2 * size) for points in outlines if len(points)]
    polygons = [polygon for polygon in polygons if len(polygon) >= 3]
    if not polygons:
        scene.left_out.append((label, "a polygon of fewer than 3 points"))
        return
    points = np.concatenate(polygons)
    if len(points) > MAX_POLYGON_POINTS or np.abs(np.diff(points, axis=0)).sum() > MAX_OUTLINE_PIXELS:
        raise IvqaError(
            f"{scene.image_id}: the outline of {label!r} has over {MAX_POLYGON_POINTS:,} points "
            f"or is over {MAX_OUTLINE_PIXELS:,} pixels long. Simplify it."
        )
    mask = masks.from_polygons(polygons, scene.width, scene.height)
    _add(scene, Part(label, _clipped_box(points, scene), mask, polygons=tuple(polygons), **details))


def add_mask(scene: Scene, label: str, mask: Rle, **details: Any) -> None:
    _add(scene, Part(label, masks.box(mask), mask, **details))


def ellipse(centre: Sequence[float], radii: Sequence[float]) -> list[list[float]]:
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    return (np.column_stack([np.cos(angles), np.sin(angles)]) * radii + centre).tolist()


def turned(points: Sequence[Sequence[float]], degrees: float) -> list[list[float]]:
    """Clockwise about their centre, as CVAT turns a shape."""
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    centre = np.mean(points, axis=0)
    return ((points - centre) @ [[cosine, sine], [-sine, cosine]] + centre).tolist()


def add_turned_box(scene: Scene, label: str, box: Sequence[float], degrees: float, **details: Any) -> None:
    left, top, right, bottom = box
    corners = [[left, top], [right, top], [right, bottom], [left, bottom]]
    if degrees:
        add_polygons(scene, label, [turned(corners, degrees)], **details)
    else:
        add_box(scene, label, corners, **details)


def _clipped_box(points: np.ndarray, scene: Scene) -> tuple[float, float, float, float]:
    if not len(points):
        return 0, 0, 0, 0
    inside = points.clip(0, [scene.width, scene.height])
    (left, top), (right, bottom) = inside.min(axis=0).tolist(), inside.max(axis=0).tolist()
    return left, top, right, bottom


def _holds(box: Sequence[float], point: Sequence[float]) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def _add(scene: Scene, part: Part) -> None:
    if len(scene.loose_parts) >= MAX_SHAPES_PER_IMAGE:
        raise IvqaError(f"{scene.image_id}: has over {MAX_SHAPES_PER_IMAGE:,} shapes. Check the export.")
    if masks.box_area(part.box) == 0 or (part.mask and masks.area(part.mask) == 0):
        scene.left_out.append((part.label, "a shape that covers no pixel of the image"))
    else:
        if part.points and not part.difficult and not _holds(part.box, part.points[0]):  # someone has moved the box
            part.points = ()
        part.layer = len(scene.loose_parts)
        scene.loose_parts.append(part)
