"""Folders of PNG masks whose pixel values are ids: our own layout, and those of CIHP, LIP and MHP."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from scipy import ndimage

from ivqa.body.labels import recognise_label
from ivqa.body.parts import AIDS, CLASSES, IGNORE_ID, part_class
from ivqa.core.errors import IvqaError, attempt
from ivqa.core.files import read_yaml, write_file, write_json
from ivqa.core.iterables import grouped
from ivqa.scenes import masks
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.formats import shapes
from ivqa.scenes.formats.class_list import nearest, read_mask_classes
from ivqa.scenes.images import png_bytes, read_id_map
from ivqa.scenes.scene import IGNORE_LABEL, NOBODY, Scene

BUILT_IN_LABEL_MAPS: dict[str, dict[str, str]] = read_yaml(Path(__file__).with_name("data_sets.yaml"))
GAP_WITHIN_ONE_OBJECT = 0.02  # of the image's longer side

PERSON_FOLDERS = ("person", "persons", "person_ids", "person_masks", "human_ids")
INSTANCE_FOLDERS = ("instance", "instance_ids", "segmentationobject")
PREVIEW_FOLDERS = (
    *("categories", "category", "category_rev_ids", "human", "instances"),
    *("segmentationclassvisualization", "segmentationobjectvisualization"),
)
MASK_FOLDERS = (*PERSON_FOLDERS, *INSTANCE_FOLDERS, *PREVIEW_FOLDERS)
LIST_NAMES = ("classes.json", "classes.yaml", "classes.txt", "class_names.txt")
COLOUR_LIST = "labelmap.txt"
_ONE_PERSONS_FILE = re.compile(r"(?P<image>.+)_(?P<count>\d\d)_(?P<index>\d\d)")


@dataclass(frozen=True)
class MaskLayout:
    """A reader. `class_folder` is a pattern for the name of the folder that holds the class masks."""

    name: str
    class_folder: str
    file_for_each_person: bool = False
    one_person: bool = False

    def class_folder_of(self, folder: SourceFolder, file: Path) -> Path | None:
        """The nearest folder above `file`, within the source, that is named for class masks."""
        above = file.parents[: len(file.parts) - len(folder.root.parts) - 1]
        return next((one for one in above if re.fullmatch(self.class_folder, one.name.lower())), None)

    def find(self, folder: SourceFolder) -> list[Path]:
        files = [file for file in folder.annotation_files(".png") if self.class_folder_of(folder, file)]
        return [file for file in files if _ONE_PERSONS_FILE.fullmatch(file.stem) or not self.file_for_each_person]

    def read(self, folder: SourceFolder, files: list[Path]) -> Iterator[Scene | IvqaError]:
        class_folders = {file: self.class_folder_of(folder, file) or file.parent for file in files}
        siblings = set_masks_aside(folder, class_folders.values(), MASK_FOLDERS)

        lists = folder.named(*LIST_NAMES)
        if not lists and self.name not in BUILT_IN_LABEL_MAPS:
            folder.notices.append("The masks have no classes.json or classes.txt, so their ids are read as ivqa's own.")
        names_in = cache(self._class_names)
        for (_, stem), group in self.by_image(files).items():
            file, home = group[0], class_folders[group[0]]
            inside = file.relative_to(home)
            person_map = file_in(siblings[home], PERSON_FOLDERS, inside)
            instance_map = file_in(siblings[home], INSTANCE_FOLDERS, inside)
            maps = MaskFiles(group, person_map, instance_map, names_in(nearest(lists, file)))
            photo = folder.name_of(home.parent / "images" / inside.with_name(stem))
            yield attempt(self._read_image, folder, maps, photo)

    def by_image(self, files: list[Path]) -> dict[tuple[Path, str], list[Path]]:
        stem_end = -len("_02_01") if self.file_for_each_person else None
        return grouped(((file.parent, file.stem[:stem_end]), file) for file in files)

    def _class_names(self, class_list: Path | None) -> dict[int, str]:
        if class_list is None:
            return dict(enumerate(BUILT_IN_LABEL_MAPS.get(self.name, CLASSES), 1))
        names = read_mask_classes(class_list)
        starts_with_background = names.get(0, "background").strip("_").lower() in ("background", "bg", "unlabeled")
        return names if starts_with_background else {number + 1: name for number, name in names.items()}

    def _read_image(self, folder: SourceFolder, maps: "MaskFiles", photo: str) -> Scene:
        first = maps.classes[0]
        classes = read_id_map(first)
        scene = shapes.start_scene(folder, first, folder.find_image(first, photo), photo, classes.shape[::-1])
        if self.file_for_each_person:
            _add_mhp_people(scene, maps)
        elif maps.persons:
            _add_people(scene, classes, _read_map(maps.persons, scene), maps)
        else:
            # A LIP image is cut around one person, but others may show, so nobody is marked as a whole person.
            add_parts(scene, classes, "1" if self.one_person else None, read_instances(maps, scene), maps)
        return scene


LAYOUTS = (
    MaskLayout("masks", r"semantic|class(es|_ids|_masks)?|masks|segmentationclass"),
    MaskLayout("cihp", "category_ids"),
    MaskLayout("lip", r"(train|val|test)_segmentations", one_person=True),
    MaskLayout("mhp_v2", "parsing_annos", file_for_each_person=True),
    MaskLayout("mhp_v1", "annotations", file_for_each_person=True),
)


@dataclass(frozen=True)
class MaskFiles:
    """The files of one image."""

    classes: list[Path]
    persons: Path | None
    instances: Path | None
    names: dict[int, str]


def set_masks_aside(folder: SourceFolder, homes: Iterable[Path], names: Sequence[str]) -> dict[Path, list[Path]]:
    """Exclude the class folders, and their siblings with these `names`, from the photos. Returns those siblings."""
    siblings = {home: [one for one in home.parent.glob("*/") if one.name.lower() in names] for home in set(homes)}
    folder.set_aside({*siblings, *(one for beside in siblings.values() for one in beside)})
    return siblings


def file_in(folders: Sequence[Path], names: Sequence[str], inside: Path) -> Path | None:
    return next((one / inside for name in names for one in folders if one.name.lower() == name), None)


def _read_map(path: Path, scene: Scene, by_colour: bool = False) -> np.ndarray:
    ids = read_id_map(path, by_colour)
    if ids.shape != (scene.height, scene.width):
        raise IvqaError(
            f"{path}: is {ids.shape[1]} x {ids.shape[0]}, and its image {scene.width} x {scene.height}. "
            "Export both at one size."
        )
    return ids


def read_instances(maps: MaskFiles, scene: Scene) -> np.ndarray | None:
    return _read_map(maps.instances, scene, by_colour=True) if maps.instances and maps.instances.exists() else None


def check_person_count(files: Sequence[Path]) -> None:
    """In MHP, each of an image's files has the number of its people in its name."""
    if (stated := int(files[0].stem.split("_")[-2])) != len(files):
        raise IvqaError(f"{files[0]}: is named as one of {stated} people, but {len(files)} have a file. Add the rest.")


def _add_mhp_people(scene: Scene, maps: MaskFiles) -> None:
    check_person_count(maps.classes)
    for file in maps.classes:
        classes, person_id = _read_map(file, scene), str(int(file.stem[-2:]))
        shapes.add_mask(scene, "person", masks.encode(classes), person_id=person_id)
        add_parts(scene, classes, person_id, None, maps)


def _add_people(scene: Scene, classes: np.ndarray, persons: np.ndarray, maps: MaskFiles) -> None:
    instances = read_instances(maps, scene)
    is_aid = np.isin(classes, [number for number, name in maps.names.items() if recognise_label(name) in AIDS])
    for number in np.unique(persons).tolist():
        own = persons == number
        if number and (body := own & ~is_aid).any():
            shapes.add_mask(scene, "person", masks.encode(body), person_id=str(number))
        add_parts(scene, classes * own, str(number) if number else NOBODY, instances, maps)


def add_parts(
    scene: Scene, classes: np.ndarray, person_id: str | None, instances: np.ndarray | None, maps: MaskFiles
) -> None:
    for class_id, window in enumerate(ndimage.find_objects(classes), 1):
        if window is None:
            continue
        label = maps.names.get(class_id, IGNORE_LABEL if class_id == IGNORE_ID else None)
        if label is None:
            raise IvqaError(
                f"{maps.classes[0]}: has the value {class_id}, which is not in the class list. "
                "Put a classes.txt beside the masks' folder, with background first."
            )
        pixels = classes[window] == class_id
        objects = instances[window] if instances is not None else _guessed_objects(pixels, label, scene)
        for number in np.unique(objects[pixels]):
            patch, left, top = pixels & (objects == number), window[1].start, window[0].start
            mask = masks.encode_patch(patch, left, top, scene.width, scene.height)
            shapes.add_mask(scene, label, mask, person_id=person_id, maybe_piece=instances is None)


def _guessed_objects(pixels: np.ndarray, label: str, scene: Scene) -> np.ndarray:
    """A semantic mask has no instances. For classes that questions count, regions far apart are separate objects."""
    if part_class(recognise_label(label) or "").kind == "common":
        return pixels
    reach = max(round(GAP_WITHIN_ONE_OBJECT * max(scene.width, scene.height)), 1)
    return cv2.connectedComponents(cv2.dilate(pixels.astype(np.uint8), np.ones((reach, reach), np.uint8)))[1]


def write_masks(scene: Scene, folder: Path, classes: Sequence[str]) -> masks.Painting:
    """The three masks of a scene whose id starts with `images/`. `classes` count from 1."""
    painting = masks.paint(scene, {label: number for number, label in enumerate(classes, 1)})
    for name, ids in zip(("semantic", "person", "instance"), painting, strict=True):
        write_file((folder / name / scene.image_id.removeprefix("images/")).with_suffix(".png"), png_bytes(ids))
    return painting


def write_class_list(folder: Path, classes: Sequence[str]) -> None:
    groups = {
        "common": [name for name in classes if name in CLASSES and part_class(name).kind == "common"],
        "disability": [name for name in classes if name in CLASSES and part_class(name).kind != "common"],
    }
    write_json(folder / "classes.json", {"format_version": 1, "classes": ["background", *classes], "groups": groups})
