"""Reading id maps directly, without making scenes of them: mask folders, and other parsers' saved output."""

import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path, PureWindowsPath

import numpy as np
from pydantic import FiniteFloat, RootModel

from ivqa.body.parts import IGNORE_ID
from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, attempt, located
from ivqa.core.files import read_text
from ivqa.core.iterables import grouped
from ivqa.core.records import read_record
from ivqa.parsing.classes import OUR_CLASSES, ClassList, read_classes
from ivqa.parsing.labelled import LabelEncoder, LabelledImage
from ivqa.parsing.maps import Maps, checked_classes
from ivqa.scenes import masks
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.formats import READERS, coco, png, shapes
from ivqa.scenes.formats.class_list import nearest
from ivqa.scenes.images import MAX_PIXELS, read_id_map
from ivqa.scenes.scene import Scene

SCORES_FILE = "scores.json"
DETECTRON2_FILE = "sem_seg_predictions.json"
# Parsing R-CNN and its successors, such as AIParsing, save class maps and person maps under these names.
PARSING_RCNN = png.MaskLayout("parsing_rcnn", "global_parsing")
LAYOUTS = (*png.LAYOUTS, PARSING_RCNN)
LOOSE = png.MaskLayout("loose", class_folder="")  # class maps, or arrays of people, in any folder
PERSON_FOLDERS = (*png.PERSON_FOLDERS, "instance_segmentation")
MASK_FOLDERS = (*png.MASK_FOLDERS, *PERSON_FOLDERS, "instance_parsing")

_Scores = RootModel[dict[str, dict[int, FiniteFloat]]]  # by image name and person id


@dataclass(frozen=True)
class MaskFolder:
    folder: SourceFolder
    layout: png.MaskLayout
    files: list[Path]

    def own_classes(self) -> ClassList | None:
        """The class list in the folder, if it has one."""
        found = nearest(self.folder.named(*png.LIST_NAMES), self.files[0])
        return read_classes(found) if found else None

    def default_classes(self) -> ClassList:
        """The folder's list, else the one beside it, else that of the public data set with this layout, else ours."""
        if own := self.own_classes():
            return own
        if (path := self.folder.path.absolute().parent / "classes.json").is_file():
            notice(f"Classes are read from {path}.")
            return read_classes(path)
        names = png.BUILT_IN_LABEL_MAPS.get(self.layout.name)
        return ClassList.of(list(names)) if names else OUR_CLASSES

    def images(self, encoder: LabelEncoder) -> Iterator[LabelledImage]:
        own = self.own_classes()
        homes = {file: self.layout.class_folder_of(self.folder, file) or self.folder.root for file in self.files}
        siblings = png.set_masks_aside(self.folder, homes.values(), () if self.layout is LOOSE else MASK_FOLDERS)
        scores_in = cache(lambda path: read_record(_Scores, path).root if path else {})
        scores_files = self.folder.named(SCORES_FILE)

        for (parent, image_name), files in self.layout.by_image(self.files).items():
            home, stem = homes[files[0]], parent / image_name
            inside, name = files[0].relative_to(home), stem.relative_to(home).as_posix()
            listed = scores_in(nearest(scores_files, stem))
            scores = listed.get(name, listed.get(image_name, listed.get(inside.name, {})))
            if files[0].suffix.lower() == ".npz":
                read = partial(_read_arrays, files[0])
            elif self.layout.file_for_each_person:
                read = partial(_read_file_for_each_person, files, scores)
            else:
                persons = png.file_in(siblings[home], PERSON_FOLDERS, inside)
                instances = png.file_in(siblings[home], png.INSTANCE_FOLDERS, inside)
                read = partial(_read_maps, files[0], persons, instances, scores)
            if own and own.names != encoder.classes.names:
                read = partial(_renumbered, read, own, encoder)
            image_id = self.folder.name_of(home.parent / "images" / name) if self.layout is not LOOSE else name
            photo = attempt(self.folder.find_image, files[0], image_id)
            found = partial(Path, photo) if isinstance(photo, Path) else bytes
            yield LabelledImage(f"{image_id}.png", read, found, self.folder.split_of(files[0]))


def find_mask_files(folder: SourceFolder) -> MaskFolder | None:
    """Masks in a known layout, or any arrays or PNG files. None if the folder has shapes, which are preferred."""
    found = next((MaskFolder(folder, layout, files) for layout in LAYOUTS if (files := layout.find(folder))), None)
    if found and found.layout is PARSING_RCNN:  # the score lines beside its person maps would pass for YOLO rows
        return found
    if any(reader.find(folder) for reader in READERS.values() if not isinstance(reader, png.MaskLayout)):
        return None
    files = folder.annotation_files(".npz") or folder.annotation_files(".png")
    return found or (MaskFolder(folder, LOOSE, files) if files else None)


def _read_maps(classes: Path, persons: Path | None, instances: Path | None, scores: Mapping[int, float]) -> Maps:
    if persons and not scores and persons.with_suffix(".txt").is_file():
        scores = _read_score_lines(persons.with_suffix(".txt"))
    objects = read_id_map(instances) if instances and instances.is_file() else None
    return Maps(read_id_map(classes), read_id_map(persons) if persons else None, scores, objects, str(classes))


def _read_score_lines(path: Path) -> dict[int, float]:
    """Line n is about person n, and ends with the score."""
    lines = [line.split() for line in read_text(path).splitlines() if line.strip()]
    scores = shapes.finite_numbers([words[-1] for words in lines])
    if len(scores) < len(lines):
        raise IvqaError(f"{path}: has a line that does not end with a score. Write one line for each person.")
    return dict(enumerate(scores, 1))


def _read_file_for_each_person(files: Sequence[Path], scores: Mapping[int, float]) -> Maps:
    png.check_person_count(files)
    people = {int(file.stem[-2:]) + (files[0].stem[-2:] == "00"): read_id_map(file) for file in files}
    return _flattened(people, people[min(people)].shape, scores, str(files[0]))


def _read_arrays(path: Path) -> Maps:
    """`MASKS` is [people, height, width] of class ids. The last column of `DETS` has the scores."""
    try:
        with np.load(path, allow_pickle=False) as file:
            people, boxes = file["MASKS"], file["DETS"]
        scores = boxes.reshape(len(people), -1)[:, -1].astype(float).tolist() if len(people) else []
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        people = np.empty(0)
    if people.ndim != 3 or (people != people.round()).any():
        raise IvqaError(f"{path}: needs MASKS, class ids of [people, height, width], and DETS, a row for each person.")
    return _flattened(dict(enumerate(people, 1)), people.shape[1:], dict(enumerate(scores, 1)), str(path))


def _flattened(
    people: Mapping[int, np.ndarray], shape: tuple[int, ...], scores: Mapping[int, float], place: str
) -> Maps:
    """Where people overlap, the pixel goes to the higher score, or else to the later person."""
    classes, persons = np.zeros((2, *shape), np.int32)
    for person in sorted(people, key=lambda person: scores.get(person, 0)):
        if people[person].shape != shape:
            raise IvqaError(f"{place}: the masks of its people differ in size. Save all at the image's size.")
        own = people[person] != 0
        classes[own], persons[own] = people[person][own], person
    return Maps(classes, persons, scores, place=place)


def _renumbered(read: Callable[[], Maps], own: ClassList, encoder: LabelEncoder) -> Maps:
    maps = read()
    ids = checked_classes(maps, len(own), may_ignore=not encoder.is_prediction)
    table = np.full(IGNORE_ID + 1, IGNORE_ID, np.uint8)
    for number in np.flatnonzero(np.bincount(ids.ravel())[: len(own)]):
        table[number] = encoder.id_of(own.names[number], maps.place) if number else 0
    return replace(maps, classes=table[ids])


class _Region(shapes.Foreign):
    file_name: str
    category_id: int
    segmentation: coco.Runs


def read_detectron2(path: Path) -> Iterator[LabelledImage]:
    """A run-length mask for each image and class, as X-Decoder saves them."""
    regions = read_record(RootModel[list[_Region]], path).root
    for file_name, own in grouped((PureWindowsPath(one.file_name).as_posix(), one) for one in regions).items():
        yield LabelledImage(file_name, partial(_read_regions, own, f"{path}: {file_name}"))


def _read_regions(regions: Sequence[_Region], place: str) -> Maps:
    height, width = regions[0].segmentation.size
    if min(height, width) < 1 or height * width > MAX_PIXELS:
        raise IvqaError(f"{place}: has a mask of {width} x {height}. Save the predictions again.")
    classes = np.zeros((height, width), np.int64)
    for region in regions:
        with located(place):
            mask = coco.checked_mask(region.segmentation, Scene(place, b"", width, height))
        classes[masks.decode(mask)] = region.category_id
    return Maps(classes, place=place)
