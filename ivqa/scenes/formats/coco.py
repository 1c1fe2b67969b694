"""COCO JSON: polygons, compressed and uncompressed RLE, boxes and keypoints."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from ivqa.body.labels import recognise_label
from ivqa.core.errors import IvqaError, attempt, located
from ivqa.core.files import read_json, write_json
from ivqa.core.iterables import grouped
from ivqa.core.records import parse_record, read_record
from ivqa.scenes import masks
from ivqa.scenes.folder import SourceFolder, split_named
from ivqa.scenes.formats import keypoints, shapes
from ivqa.scenes.formats.shapes import NO_PERSON_FLAG, POINTS_KEY, Foreign, Id
from ivqa.scenes.people import shapes_of
from ivqa.scenes.scene import NOBODY, Part, Point, Rle, Scene
from ivqa.scenes.spreadsheet import column_name


class _Image(Foreign):
    id: Id
    file_name: str
    width: int = 0
    height: int = 0
    license: Id = None
    unanswered: dict[str, list[str]] = Field(default_factory=dict)  # ivqa's own key


class _Named(Foreign):
    id: Id = None
    name: str = ""
    keypoints: Any = None


class Runs(Foreign):
    size: tuple[int, int]
    counts: list[int] | str


class _Annotation(Foreign):
    category_id: Id
    bbox: list[float] = Field(default_factory=list)
    segmentation: list[list[float]] | list[float] | Runs = Field(default_factory=list)
    iscrowd: bool = False
    score: float | None = None
    attributes: dict[str, Any] = Field(default_factory=dict)
    # COCO itself has no word for whose part something is. These are what ivqa and X-AnyLabeling write.
    person_id: Id = None
    group_id: Id = None
    points: tuple[Point, ...] = Field((), validation_alias=POINTS_KEY)


class _Pose(Foreign):
    keypoints: list[float] = Field(default_factory=list)
    keypoint_types: list[int] = Field(default_factory=list)


class _File(Foreign):
    images: list[_Image]
    categories: list[_Named]
    annotations: list[dict[str, Any]] = Field(default_factory=list)  # checked image by image, so one fault costs one
    licenses: Any = None


def find(folder: SourceFolder) -> list[Path]:
    files = folder.annotation_files(".json")
    real = [file for file in files if shapes.mentions(file, '"images"', '"categories"')]
    # A file that was cut short may have lost its categories. It must be reported, not passed over.
    suspects = [file for file in files if file not in real and _may_be_coco(file, real)]
    found = real + [file for file in suspects if isinstance(attempt(read_json, file), IvqaError)]
    return sorted(set(found) - set(map(_keypoint_file, real)))


def _keypoint_file(file: Path) -> Path | None:
    """COCO's keypoint files repeat the people of its instance files."""
    return file.with_name(file.name.replace("instances_", "person_keypoints_")) if "instances_" in file.name else None


def _may_be_coco(file: Path, real: Sequence[Path]) -> bool:
    is_sibling = any(file.name == other.name or file.parent == other.parent for other in real)
    return is_sibling or any(shapes.mentions(file, key) for key in ('"file_name"', '"category_id"', '"categories"'))


def read(folder: SourceFolder, files: list[Path]) -> Iterator[Scene | IvqaError]:
    for path in files:
        if (repeating := _keypoint_file(path)) in folder.files:
            folder.notices.append(f"{repeating}: is left out, since it repeats the people. Give it alone to read it.")
        try:
            yield from _read_file(folder, path)
        except IvqaError as error:
            yield error


def _read_file(folder: SourceFolder, path: Path) -> Iterator[Scene | IvqaError]:
    file = read_record(_File, path)
    labels = {category.id: category.name for category in file.categories}
    if len({image.id for image in file.images}) < len(file.images) or any(
        labels[category.id] != category.name for category in file.categories
    ):
        raise IvqaError(f"{path}: two images or two categories have the same id. Export it again.")
    listed = file.licenses if isinstance(file.licenses, list) else []
    licences = {shapes.id_text(entry.get("id")): entry.get("name") for entry in listed if isinstance(entry, dict)}
    records = grouped((shapes.id_text(record.get("image_id")), record) for record in file.annotations)

    split = split_named(re.split(r"[_.\- ]", path.stem)[-1])  # as in instances_val2017.json
    if layout := _keypoint_layout(folder, path, file):
        split = split or split_named(*re.split(r"[_.\- ]", path.stem))
        labels |= {one.id: "person" for one in file.categories if layout.first_end and _is_posed(one, file)}
    file.annotations = []  # so that each image's records are freed once they are read
    for image in file.images:
        scene = attempt(_read_image, folder, path, image, records.pop(image.id, []), labels, split, layout)
        if isinstance(scene, Scene) and (licence := licences.get(image.license)):
            scene.licence = str(licence)
        yield scene
    for image_id, strays in records.items():
        yield IvqaError(f"{path}: {len(strays)} annotations are for image {image_id}, which is not listed. Add it.")


def _is_posed(category: _Named, file: _File) -> bool:
    return bool(category.keypoints) or len(file.categories) == 1


def _keypoint_layout(folder: SourceFolder, path: Path, file: _File) -> keypoints.Layout | None:
    """By the number of points that most annotations have."""
    sizes = Counter(len(one) for record in file.annotations if isinstance(one := record.get("keypoints"), list) and one)
    names = [str(name) for one in file.categories if isinstance(one.keypoints, list) for name in one.keypoints]
    layout = keypoints.layout_of(sizes.most_common(1)[0][0] // 3, names) if sizes else None
    if layout is keypoints.COCO and not any(recognise_label(one.name) == "person" for one in file.categories):
        return None  # animals have 17 points too
    if layout and folder.keypoint_coverage is None:
        folder.keypoint_coverage = layout.coverage
        folder.notices.append(f"{path.name} has {layout.name}'s keypoints, which say {layout.says}.")
    if layout and folder.keypoint_coverage != layout.coverage:
        raise IvqaError(f"{path}: has {layout.name}'s keypoints, unlike the other files. Give it as its own source.")
    return layout


def _read_image(
    folder: SourceFolder,
    path: Path,
    image: _Image,
    records: list[dict],
    labels: dict,
    split: str | None,
    layout: keypoints.Layout | None,
) -> Scene:
    # LDPose keeps the images of annotations/NAME.json in NAME/.
    stated = [image.file_name, *([f"../{path.stem}/{image.file_name}"] if layout else [])]
    found = folder.find_image(path, *stated, split=split)
    taken = {shapes.id_text(record.get(key)) for record in records for key in ("person_id", "group_id")}
    free_ids = (str(number) for number in count(1) if str(number) not in taken)
    scene = shapes.start_scene(folder, path, found, image.file_name, (image.width, image.height))
    scene.split, scene.unanswered = scene.split or split, image.unanswered
    for record in records:
        place = f"{path}: annotation {record.get('id', '')} of {image.file_name}"
        annotation = parse_record(_Annotation, record, place)
        with located(place):
            if annotation.category_id not in labels:
                raise IvqaError(f"its category {annotation.category_id} is not listed. Add it to the categories.")
            label, before = labels[annotation.category_id], len(scene.loose_parts)
            _add_annotation(scene, label, annotation, record)
        if layout and recognise_label(label) == "person":
            pose = parse_record(_Pose, record, place)
            for person in scene.loose_parts[before:]:
                person.person_id = person.person_id or (None if person.crowd else next(free_ids))
                with located(place):
                    keypoints.add_parts(scene, person, layout, pose.keypoints, pose.keypoint_types)
        elif isinstance(points := record.get("keypoints"), list) and any(points):
            scene.left_out.append((label, shapes.NO_AREA))
    return scene


def _add_annotation(scene: Scene, label: str, annotation: _Annotation, record: dict[str, Any]) -> None:
    attributes = {column_name(name): value for name, value in annotation.attributes.items()}
    group = annotation.person_id or annotation.group_id
    group = group or shapes.cvat_group(attributes.get("group"), attributes.get("group_id"))
    # CVAT, known by its `attributes`, sets `iscrowd` on every mask, to say no more than that it is run lengths.
    is_cvat_mask = "attributes" in record and isinstance(annotation.segmentation, Runs)
    is_crowd = (annotation.iscrowd and not is_cvat_mask) or shapes.is_set(attributes.get("is_crowd"))
    details = shapes.marked_details(record | attributes, group) | {"score": annotation.score, "crowd": is_crowd}
    if isinstance(annotation.segmentation, Runs):
        shapes.add_mask(scene, label, checked_mask(annotation.segmentation, scene), **details)
        return
    outlines: list[Any] = annotation.segmentation
    if outlines and not isinstance(outlines[0], list):  # a polygon without its outer list
        outlines = [outlines]
    if any(len(outline) % 2 for outline in outlines):
        raise IvqaError("a polygon has an odd number of coordinates. Export it again.")
    if any(len(outline) >= 6 for outline in outlines):
        shapes.add_polygons(scene, label, outlines, **details)
    elif len(annotation.bbox) == 4:
        left, top, width, height = annotation.bbox
        if not (degrees := shapes.finite_numbers([str(attributes.get("rotation") or 0)])):
            raise IvqaError("its `rotation` is not a number. Export it again.")
        box = left, top, left + width, top + height
        shapes.add_turned_box(scene, label, box, degrees[0], points=annotation.points, **details)
    else:
        raise IvqaError("has neither a segmentation nor a bbox of 4 numbers. Export it again.")


def checked_mask(stated: Runs, scene: Scene) -> Rle:
    """pycocotools trusts run lengths, and reads past its memory on wrong ones."""
    if stated.size != (scene.height, scene.width):
        raise IvqaError(
            f"its mask is {stated.size[1]} x {stated.size[0]}, and the image {scene.width} x {scene.height}. "
            "Export both at one size."
        )
    runs = _unpacked(stated.counts) if isinstance(stated.counts, str) else stated.counts
    if sum(runs) != scene.width * scene.height or min(runs) < 0:
        raise IvqaError("its run lengths do not add up to the image's size. Export it again.")
    return masks.from_runs(runs, scene.width, scene.height)


def _unpacked(text: str) -> list[int]:
    """Decode compressed RLE: each character holds five bits of a number, lowest first, and a continuation bit."""
    codes = np.frombuffer(text.encode(errors="replace"), np.uint8).astype(np.int64) - 48
    ends = np.flatnonzero(codes & 0x20 == 0)
    lengths = np.diff(ends, prepend=-1)
    if not len(ends) or ends[-1] != len(codes) - 1 or lengths.max() > 7:
        return []
    starts = ends - lengths + 1
    runs = np.add.reduceat((codes & 0x1F) << 5 * (np.arange(len(codes)) - starts.repeat(lengths)), starts)
    runs -= (codes[ends] >> 4 & 1) << 5 * lengths  # two's complement
    # From the fourth on, a number is the difference from the run two places back.
    runs[1::2], runs[2::2] = runs[1::2].cumsum(), runs[2::2].cumsum()
    return runs.tolist()


def write_coco(scenes: Sequence[Scene], path: Path, labels: Sequence[str]) -> None:
    """One file for all the scenes. Annotations also carry `person_id` and `difficult`, which other tools pass over."""
    category_ids = {label: number for number, label in enumerate(labels, 1)}
    images, annotations = list[dict[str, Any]](), list[dict[str, Any]]()
    for image_id, scene in enumerate(scenes, 1):
        images.append({"id": image_id, "file_name": scene.image_id, "width": scene.width, "height": scene.height})
        images[-1] |= {"unanswered": scene.unanswered} if scene.unanswered else {}
        for part in shapes_of(scene, keep_crowds=True):
            ids = {"id": len(annotations) + 1, "image_id": image_id, "category_id": category_ids[part.label]}
            annotations.append(ids | _annotation_record(part))
    categories = [{"id": number, "name": label, "supercategory": ""} for label, number in category_ids.items()]
    content = {"info": {}, "licenses": [], "images": images, "categories": categories, "annotations": annotations}
    write_json(path, content)


def _annotation_record(part: Part) -> dict[str, Any]:
    left, top, right, bottom = map(float, part.box)
    optional = {"person_id": shapes.id_value(part.person_id), "score": part.score, POINTS_KEY: part.points or None}
    return {
        "bbox": [left, top, right - left, bottom - top],
        "area": masks.area(part.mask) if part.mask else masks.box_area(part.box),
        "segmentation": [polygon.ravel().tolist() for polygon in part.polygons] or part.mask or [],
        "iscrowd": int(part.crowd),
        **{key: value for key, value in optional.items() if value is not None},
        **{
            key: True
            for key, is_so in (("difficult", part.difficult), (NO_PERSON_FLAG, part.person_id == NOBODY))
            if is_so
        },
    }
