"""Opening whatever holds labelled images: a data set, annotations in any format, masks, or another parser's output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.data.opening import BUILT_IN, is_built_in, open_split
from ivqa.data.split import Split
from ivqa.data.store import MANIFEST_NAME
from ivqa.parsing import run_lengths
from ivqa.parsing.classes import OUR_CLASSES, ClassList, read_classes
from ivqa.parsing.labelled import LabelledImage, OncePerProcess, Reading, of_scene
from ivqa.parsing.maps import Maps
from ivqa.parsing.mask_files import MaskFiles, find_mask_files
from ivqa.scenes.folder import SourceFolder, split_named
from ivqa.scenes.formats import READERS, find_annotations, labelme, png
from ivqa.scenes.images import IMAGE_SUFFIXES
from ivqa.scenes.label_map import read_label_map
from ivqa.scenes.scene import Scene
from ivqa.scenes.sheet import SHEET_NAMES, apply_sheet

EVERY_SPLIT = "all"

Source = Path | str | Sequence[Scene] | None


@dataclass(frozen=True)
class LabelledSet:
    """`title` says where it is from, for people. `image_size` is the longest side meant for a VLM, if it has one."""

    title: str
    classes: ClassList
    images: list[LabelledImage]
    image_size: int | None = None


@dataclass(frozen=True)
class Selection:
    """Which images are read, and with which classes. Without a `split`, a command takes its usual one, if any."""

    classes: ClassList | Path | str | None = None
    label_map: Path | str | None = None
    split: str | None = None
    limit: int | None = None


def open_labelled(
    source: Source, selection: Selection | None = None, usual_split: str = "test", is_prediction: bool = False
) -> LabelledSet:
    """`source` is a path, a Hub id, scenes in memory, or None or "built-in" for the rendered benchmark.

    Without classes, they are those that a mask folder lists, or those of CIHP, LIP or MHP in their layouts, or ours.
    """
    selection = selection or Selection()
    stated = read_classes(Path(selection.classes)) if isinstance(selection.classes, Path | str) else selection.classes
    label_map = read_label_map(Path(selection.label_map)) if selection.label_map else {}
    reading = Reading(stated or OUR_CLASSES, label_map, is_prediction)
    if not isinstance(source, Path | str | None):
        scenes = [of_scene(scene, reading) for scene in source]
        return LabelledSet("scenes in memory", reading.classes, _chosen(scenes, "The scenes", selection, usual_split))
    if is_data_set(source):
        return _of_data_set(source, selection.split or usual_split, selection.limit, reading)

    folder = SourceFolder(Path(source or ""), needs_images=False)
    if (found := _mask_files(folder)) and not stated:
        reading = replace(
            reading, classes=found.own_classes() or _listed_above(found) or found.usual_classes() or OUR_CLASSES
        )
    images = _with_sheet(list(found.images(reading) if found else _of_annotations(folder, reading)), folder)
    return LabelledSet(str(source), reading.classes, _chosen(images, source, selection, usual_split))


def open_photos(source: Source, selection: Selection) -> list[LabelledImage]:
    """The images of whatever `open_labelled` reads, or plain photos: one, a folder of them, or a zip archive."""
    if isinstance(source, Path | str) and not is_data_set(source):
        if Path(source).suffix.lower() in IMAGE_SUFFIXES and Path(source).is_file():
            return [_unlabelled(Path(source).name, Path(source), None)]
        folder = SourceFolder(Path(source))
        if not any(reader.find(folder) for reader in READERS.values()):
            photos = [_unlabelled(folder.name_of(file), file, folder.split_of(file)) for file in folder.images]
            return _chosen(photos, source, selection, "test")
    return open_labelled(source, selection).images


def _unlabelled(image_id: str, file: Path, split: str | None) -> LabelledImage:
    return LabelledImage(image_id, partial(Maps, np.empty(0), place=image_id), partial(Path, file), split)


def is_data_set(source: Path | str | None) -> bool:
    if source is None or is_built_in(source) or Path(source, MANIFEST_NAME).is_file():
        return True
    could_be_hub_id = len(Path(source).parts) == 2 and not Path(source).is_absolute()
    return not Path(source).exists() and could_be_hub_id


def _of_data_set(data: Path | str | None, name: str, limit: int | None, reading: Reading) -> LabelledSet:
    if name == EVERY_SPLIT:
        raise IvqaError(f"{data or BUILT_IN}: a data set is read one split at a time. Name one with --split.")
    split = OncePerProcess(partial(open_split, data, name, limit))
    images = [
        LabelledImage(
            example.scene.image_id,
            partial(_stored_maps, split, index, reading),
            partial(_stored_photo, split, index),
            split().name,
            example.scene.group,
        )
        for index, example in enumerate(split().examples(images=False))
    ]
    title = f"{split().source}, {split().name} split {split().fingerprint}"
    return LabelledSet(title + " (rendered)" * split().is_rendered, reading.classes, images, split().image_size)


def _stored_maps(split: OncePerProcess[Split], index: int, reading: Reading) -> Maps:
    scene = split().example(index).scene
    return reading.maps_of(scene, f"{split().source}: {scene.image_id}")


def _stored_photo(split: OncePerProcess[Split], index: int) -> Path | bytes:
    return split().example(index).scene.image


def _mask_files(folder: SourceFolder) -> MaskFiles | None:
    """None where the source is drawn shapes, which are preferred as they are everywhere else."""
    drawn = (reader for reader in READERS.values() if not isinstance(reader, png.MaskLayout))
    if _run_length_file(folder):
        return None
    # The score lines beside some person maps would pass for YOLO rows.
    if (found := find_mask_files(folder)) and found.layout and found.layout.name == "parsing_rcnn":
        return found
    return None if any(reader.find(folder) for reader in drawn) else found or find_mask_files(folder, anywhere=True)


def _run_length_file(folder: SourceFolder) -> Path | None:
    return next((file for file in folder.annotation_files(".json") if file.name == run_lengths.FILE_NAME), None)


def _listed_above(found: MaskFiles) -> ClassList | None:
    """Truth and predictions often share a class list in the folder that holds both."""
    path = found.folder.path.absolute().parent / "classes.json"
    if not path.is_file():
        return None
    notice(f"Classes are read from {path}.")
    return read_classes(path)


def _of_annotations(folder: SourceFolder, reading: Reading) -> Iterator[LabelledImage]:
    if path := _run_length_file(folder):
        yield from run_lengths.read_run_lengths(path)
        return
    annotations = find_annotations(folder)[0]
    if annotations.format == "labelme":  # a file for each image, so each is read where and when it is needed
        listing = OncePerProcess(partial(SourceFolder, folder.root, needs_images=False))
        for file in annotations.files:
            maps, photo = partial(_drawn_maps, listing, file, reading), partial(_drawn_photo, listing, file)
            yield LabelledImage(folder.name_of(file), maps, photo, folder.split_of(file))
        return
    for scene in annotations.read():
        if isinstance(scene, IvqaError):
            raise scene
        yield of_scene(reading.gathered(scene), reading, f"{folder.path}: {scene.image_id}")


def _drawn_maps(listing: OncePerProcess[SourceFolder], file: Path, reading: Reading) -> Maps:
    return reading.maps_of(reading.gathered(_drawn_scene(listing(), file)), str(file))


def _drawn_photo(listing: OncePerProcess[SourceFolder], file: Path) -> Path | bytes:
    return _drawn_scene(listing(), file).image


def _drawn_scene(folder: SourceFolder, file: Path) -> Scene:
    """An embedded photo is moved from its temporary file into memory, since a worker would leave that file behind."""
    scene = labelme.read_file(folder, file)
    if isinstance(copy := scene.image, Path) and not (copy.is_relative_to(folder.root) or copy in folder.files):
        scene.image = copy.read_bytes()
        copy.unlink()
    return scene


def _with_sheet(images: list[LabelledImage], folder: SourceFolder) -> list[LabelledImage]:
    """Only splits and groups are taken from a label sheet, so faults in its rows about people do not matter here."""
    stubs = [Scene(image.image_id, b"", 0, 0, split=image.split, group=image.group) for image in images]
    for sheet in folder.named(*SHEET_NAMES):
        apply_sheet(sheet, stubs)
    return [replace(image, split=stub.split, group=stub.group) for image, stub in zip(images, stubs, strict=True)]


def _chosen(images: list[LabelledImage], source: object, selection: Selection, usual_split: str) -> list[LabelledImage]:
    if not images:
        raise IvqaError(f"{source}: lists no images. Check the path, or export it again.")
    if selection.limit is not None and selection.limit < 1:
        raise IvqaError(f"The limit is {selection.limit} images. Give 1 or more, or leave --limit out.")
    splits = sorted({image.split for image in images if image.split})
    wanted = selection.split and (split_named(selection.split) or selection.split)
    # Training never falls back on images that were set aside.
    if not wanted and splits and (usual_split in splits or usual_split == "train"):
        wanted = usual_split
        notice(f"{source}: taking the {wanted} split. Choose another, or `{EVERY_SPLIT}`, with --split.")
    if wanted and wanted != EVERY_SPLIT:
        if wanted not in splits:
            raise IvqaError(f"{source}: {unknown_name('split', wanted, [*splits, EVERY_SPLIT])}")
        images = [image for image in images if image.split == wanted]
    return images[: selection.limit]
