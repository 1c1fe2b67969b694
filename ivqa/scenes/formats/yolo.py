"""YOLO text files: a row for each box or polygon, in fractions of the image's size."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from ivqa.core.errors import IvqaError, attempt, located
from ivqa.core.files import read_text, write_file
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.formats import shapes
from ivqa.scenes.formats.class_list import nearest, read_class_list
from ivqa.scenes.outlines import outlines_of
from ivqa.scenes.people import shapes_of
from ivqa.scenes.scene import IGNORE_LABEL, Part, Scene

MAX_OVERSHOOT = 0.5  # further outside the image than this, values are not fractions

_ROW = re.compile(r"^\s*\d+(?:\.0*)?(?:[ \t]+[-+\d.,eE]+){4}", re.MULTILINE)
_NAMES_KEY = re.compile(r"""(?:^|[{,\r])\s*["']?names["']?\s*:""", re.MULTILINE)
_LIST_NAMES = ("classes.txt", "obj.names", "classes.names", "_darknet.labels")


def find(folder: SourceFolder) -> list[Path]:
    """If there are YOLO files, any text file named like an image is included: it may be empty or broken."""
    files = [file for file in folder.annotation_files(".txt") if file.name.lower() not in _LIST_NAMES]
    with_rows = {file for file in files if _ROW.search(shapes.text_of(file))}
    return [file for file in files if file in with_rows or folder.images_named(file.stem)] if with_rows else []


def read(folder: SourceFolder, files: list[Path]) -> Iterator[Scene | IvqaError]:
    lists = [file for file in folder.files if _is_class_yaml(file)] + folder.named(*_LIST_NAMES)
    if not lists:
        raise IvqaError(
            f"{folder.root}: has YOLO label files, such as {files[0].name}, and no class list. "
            "Add the YAML file with `names`, or a classes.txt with one name on each line."
        )
    classes_in = cache(lambda path: (read_class_list(path), shapes.mentions(path, "kpt_shape")))
    labelled = set()
    for path in files:
        image = attempt(folder.find_image, path, _image_path(folder.name_of(path)), path.stem)
        if isinstance(image, IvqaError):
            yield image
            continue
        labelled.add(image)
        yield attempt(_read_file, folder, path, image, *classes_in(nearest(lists, path)))

    # In this format an image without a file shows nothing. Pictures in other folders are no part of the data.
    places = {image.parent for image in labelled if image}
    others = [] if folder.only else [image for image in folder.images if image not in labelled]
    empty = [image for image in others if image.parent in places or "images" in folder.name_of(image).split("/")]
    if empty:
        folder.notices.append(
            f"{len(empty)} images have no label file, and are taken to show nothing. The first is {empty[0]}."
        )
    yield from (attempt(shapes.start_scene, folder, image, image, image.name) for image in empty)


def _is_class_yaml(file: Path) -> bool:
    return file.suffix.lower() in (".yaml", ".yml") and bool(_NAMES_KEY.search(shapes.text_of(file)))


def _image_path(label_path: str) -> str:
    """
    >>> _image_path("labels/train/a.txt")
    'images/train/a'
    """
    return re.sub(r"(^|.*/)labels/", r"\1images/", label_path[: -len(".txt")], count=1)


def _read_file(
    folder: SourceFolder, path: Path, image: Path | None, names: dict[int, str], has_keypoints: bool
) -> Scene:
    scene = shapes.start_scene(folder, path, image, path.stem)
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if fields := line.partition("#")[0].split():
            with located(f"{path}:{number}"):
                _add_row(scene, fields[:5] if has_keypoints else fields, names)
            if has_keypoints and len(fields) > 5:
                scene.left_out.append((names[int(float(fields[0]))], shapes.NO_AREA))
    return scene


def _add_row(scene: Scene, fields: list[str], names: dict[int, str]) -> None:
    numbers = shapes.finite_numbers(fields)
    if len(numbers) < 5:
        raise IvqaError("is not a class id and at least 4 numbers with decimal points. Mend the row.")
    class_id, *values = numbers
    if class_id not in names:
        raise IvqaError(f"class {fields[0]} is not among the {len(names)} of the class list. Check the list.")
    score = values.pop() if len(values) % 2 else None
    if not all(-MAX_OVERSHOOT <= value <= 1 + MAX_OVERSHOOT for value in values):
        raise IvqaError(
            "has values far outside 0 to 1. Write fractions of the image's size; for pose rows, "
            "add `kpt_shape` to the YAML file."
        )
    label, points = names[int(class_id)], np.reshape(values, (-1, 2)) * (scene.width, scene.height)
    if len(points) == 2:
        centre, size = points
        shapes.add_box(scene, label, [centre - size / 2, centre + size / 2], score=score)
    else:
        shapes.add_polygons(scene, label, [points.tolist()], score=score)


def write_yolo(scenes: Sequence[Scene], folder: Path, labels: Sequence[str]) -> None:
    """The label files and data.yaml, for scenes whose ids start with `images/`."""
    class_ids = {label: number for number, label in enumerate(labels)}
    # Trainers refuse a mixture, so with any polygon, boxes are written as polygons too.
    as_polygons = any(part.mask for scene in scenes for part in shapes_of(scene) if part.label != IGNORE_LABEL)
    for scene in scenes:
        parts = [part for part in shapes_of(scene) if part.label != IGNORE_LABEL]
        rows = [f"{class_ids[part.label]} {_row(part, parts, scene, as_polygons)}\n" for part in parts]
        write_file((folder / "labels" / scene.image_id.removeprefix("images/")).with_suffix(".txt"), "".join(rows))

    places: dict[str, set[str]] = {"train": set()}
    for scene in scenes:
        key = {"validation": "val", None: "train"}.get(scene.split, scene.split)
        places.setdefault(str(key), set()).add(f"./{scene.image_id}\n")
    for key, lines in places.items():
        write_file(folder / f"{key}.txt", "".join(sorted(lines)))
    content = {key: f"{key}.txt" for key in places} | {"names": dict(enumerate(labels))}
    text = yaml.safe_dump(content, sort_keys=False, allow_unicode=True)
    if "val" not in places:  # Ultralytics refuses a file that lacks `train` or `val`
        stand_in = "test" if "test" in places and not places["train"] else "train"
        text = f"val: {stand_in}.txt  # the source has no validation split\n{text}"
    write_file(folder / "data.yaml", text)


def _row(part: Part, among: list[Part], scene: Scene, as_polygon: bool) -> str:
    left, top, right, bottom = part.box
    if as_polygon:
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        points = next(iter(outlines_of(part, in_one_piece=True, among=among)), corners)
    else:
        points = np.array([((left + right) / 2, (top + bottom) / 2), (right - left, bottom - top)])
    return " ".join(f"{value:.6f}" for value in (points / (scene.width, scene.height)).clip(0, 1).ravel())
