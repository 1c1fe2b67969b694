"""Loading whatever holds labelled images: a data set, annotations in any format, masks, or another parser's output."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import user_path
from ivqa.core.hub_ids import hub_id_meant
from ivqa.data.loading import BUILT_IN, is_built_in, open_split
from ivqa.data.split import Split
from ivqa.data.store import MANIFEST_NAME
from ivqa.parsing.classes import OUR_CLASSES, ClassList, read_classes
from ivqa.parsing.labelled import LabelEncoder, LabelledImage, from_scene
from ivqa.parsing.maps import Maps
from ivqa.parsing.mask_files import DETECTRON2_FILE, find_mask_files, read_detectron2
from ivqa.scenes.consent import check_photo, is_refusal, read_consent, report_refused
from ivqa.scenes.folder import SourceFolder, split_named
from ivqa.scenes.formats import READERS, find_annotations, labelme
from ivqa.scenes.images import IMAGE_SUFFIXES
from ivqa.scenes.label_map import read_label_map
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.roboflow import Flips
from ivqa.scenes.scene import Scene
from ivqa.scenes.sheet import SHEET_NAMES, apply_sheet
from ivqa.scenes.unread_consent import doubtful_tags

EVERY_SPLIT = "all"

ImageSource = Path | str | Sequence[Scene] | None
Value = TypeVar("Value")


@dataclass(frozen=True)
class LabelledSet:
    """`title` names the source in messages. `image_size` is the longest side that the source sets for a VLM."""

    title: str
    classes: ClassList
    images: list[LabelledImage]
    image_size: int | None = None


@dataclass(frozen=True)
class Selection:
    """Which images are read, and with which classes. Without a `split`, each command takes its default one."""

    classes: ClassList | Path | str | None = None
    label_map: Path | str | None = None
    split: str | None = None
    limit: int | None = None


@dataclass(frozen=True)
class OncePerProcess(Generic[Value]):
    """A large value, such as a folder's listing, that each worker builds once instead of receiving with every item."""

    make: Callable[[], Value] = field(compare=False)
    token: uuid.UUID = field(default_factory=uuid.uuid4)

    def __call__(self) -> Value:
        return _made(self)


@lru_cache(maxsize=8)
def _made(once: OncePerProcess) -> Any:
    return once.make()


def load_labelled(
    source: ImageSource, selection: Selection | None = None, usual_split: str = "test", is_prediction: bool = False
) -> LabelledSet:
    """`source` is a path, a Hub id, scenes in memory, or None or "built-in" for the rendered benchmark.

    Without classes, they are those that a mask folder lists, or those of CIHP, LIP or MHP in their layouts, or ours.
    """
    selection = selection or Selection()
    classes = selection.classes
    stated = read_classes(user_path(classes)) if isinstance(classes, Path | str) else classes
    label_map = read_label_map(user_path(selection.label_map)) if selection.label_map else {}
    encoder = LabelEncoder(stated or OUR_CLASSES, label_map, is_prediction)
    if not isinstance(source, Path | str | None):
        scenes = [from_scene(scene, encoder) for scene in source if not is_refusal(scene.consent)]
        return LabelledSet("scenes in memory", encoder.classes, _select(scenes, "The scenes", selection, usual_split))
    if is_data_set(source):
        return _from_data_set(source, selection.split or usual_split, selection.limit, encoder)

    folder = SourceFolder(user_path(source or ""), needs_images=False)
    if detectron2 := [file for file in folder.annotation_files(".json") if file.name == DETECTRON2_FILE]:
        images = read_detectron2(detectron2[0])
    elif mask_files := find_mask_files(folder):
        encoder = replace(encoder, classes=stated or mask_files.default_classes())
        images = mask_files.images(encoder)
    else:
        images = _from_annotations(folder, encoder)
    listed = _with_sheet(list(images), folder)
    chosen = _select(listed if is_prediction else _allowed(listed, folder), source, selection, usual_split)
    return LabelledSet(str(source), encoder.classes, chosen)


def load_photos(source: ImageSource, selection: Selection) -> list[LabelledImage]:
    """The images of whatever `load_labelled` reads, or plain photos: one, a folder of them, or a zip archive."""
    if isinstance(source, Path | str) and not is_data_set(source):
        if (path := user_path(source)).suffix.lower() in IMAGE_SUFFIXES and path.is_file():
            return [replace(_unlabelled(path.name, path, None), tags=tuple(check_photo(path)))]
        folder = SourceFolder(path)
        if not any(reader.find(folder) for reader in READERS.values()):
            photos = [_unlabelled(folder.name_of(file), file, folder.split_of(file)) for file in folder.images]
            return _select(_allowed(photos, folder), source, selection, "test")
    return load_labelled(source, selection).images


def _unlabelled(image_id: str, file: Path, split: str | None) -> LabelledImage:
    return LabelledImage(image_id, partial(Maps, np.empty(0), place=image_id), partial(Path, file), split)


def is_data_set(source: Path | str | None) -> bool:
    if source is None or is_built_in(source):
        return True
    return (user_path(source) / MANIFEST_NAME).is_file() or hub_id_meant(source) is not None


def _from_data_set(data: Path | str | None, name: str, limit: int | None, encoder: LabelEncoder) -> LabelledSet:
    if name == EVERY_SPLIT:
        raise IvqaError(f"{data or BUILT_IN}: a data set is read one split at a time. Name one with --split.")
    split = OncePerProcess(partial(open_split, data, name, limit))
    tags = doubtful_tags(split().tags())
    images = [
        LabelledImage(
            example.scene.image_id,
            partial(_stored_maps, split, index, encoder),
            partial(_stored_photo, split, index),
            split().name,
            example.scene.group,
            tags,
        )
        for index, example in enumerate(split().examples(images=False))
    ]
    kind = split().kind
    title = f"{split().source}, {split().name} split {split().fingerprint}"
    return LabelledSet(title + f" ({kind.strip()})" * bool(kind), encoder.classes, images, split().image_size)


def _stored_maps(split: OncePerProcess[Split], index: int, encoder: LabelEncoder) -> Maps:
    scene = split().example(index).scene
    return encoder.encode(scene, f"{split().source}: {scene.image_id}")


def _stored_photo(split: OncePerProcess[Split], index: int) -> Path | bytes:
    return split().example(index).scene.image


def _from_annotations(folder: SourceFolder, encoder: LabelEncoder) -> Iterator[LabelledImage]:
    annotations, flips = find_annotations(folder)[0], Flips(folder)
    if annotations.format == "labelme":  # a file for each image, so each is read where and when it is needed
        listing = OncePerProcess(partial(SourceFolder, folder.root, needs_images=False))
        for file in annotations.files:
            maps, photo = partial(_labelme_maps, listing, file, encoder), partial(_labelme_photo, listing, file)
            yield LabelledImage(folder.name_of(file), maps, photo, folder.split_of(file))
        return
    for scene in annotations.read():
        if isinstance(scene, IvqaError):
            raise scene
        yield from_scene(flips.without_sides(encoder.group_shapes(scene)), encoder, f"{folder.path}: {scene.image_id}")
    for message in flips.notices():
        notice(message)


def _labelme_maps(listing: OncePerProcess[SourceFolder], file: Path, encoder: LabelEncoder) -> Maps:
    return encoder.encode(encoder.group_shapes(_labelme_scene(listing(), file)), str(file))


def _labelme_photo(listing: OncePerProcess[SourceFolder], file: Path) -> Path | bytes:
    return _labelme_scene(listing(), file).image


def _labelme_scene(folder: SourceFolder, file: Path) -> Scene:
    """An embedded photo is moved from its temporary file into memory, since a worker would leave that file behind."""
    scene = labelme.read_file(folder, file)
    if isinstance(copy := scene.image, Path) and not (copy.is_relative_to(folder.root) or copy in folder.files):
        scene.image = copy.read_bytes()
        copy.unlink()
    return scene


def _with_sheet(images: list[LabelledImage], folder: SourceFolder) -> list[LabelledImage]:
    """Only splits and groups are taken from a label sheet, so faults in its rows about people do not matter here."""
    stubs = [Scene(_photo_name(one, folder), b"", 0, 0, split=one.split, group=one.group) for one in images]
    names = {stub.image_id for stub in stubs}
    photos = PhotoNames([*map(folder.name_of, folder.images), *names], names)
    for sheet in folder.named(*SHEET_NAMES):
        apply_sheet(sheet, stubs, photos, folder.folder_of(sheet))
    return [replace(image, split=stub.split, group=stub.group) for image, stub in zip(images, stubs, strict=True)]


def _photo_name(image: LabelledImage, folder: SourceFolder) -> str:
    """The photo's file name, since an id may have its mask's suffix. A missing photo gets .json, which matches any."""
    stem = image.image_id.rpartition(".")[0] or image.image_id
    found = [folder.name_of(file) for _, file in folder.images_with_stem(stem)]
    beside = [name for name in found if name.rpartition(".")[0] == stem]
    return image.image_id if image.image_id in found else next(iter(beside or found), f"{stem}.json")


def _allowed(images: list[LabelledImage], folder: SourceFolder) -> list[LabelledImage]:
    """Drop the images whose consent is refused. Photos are read only if the source has a refusal."""
    names = [_photo_name(image, folder) for image in images]
    files, unseen = folder.files_but(()), dict.fromkeys(names, b"")
    consent = read_consent(folder.root, files, embedded=unseen, preferred=set(names), archive=folder.archive)
    kept, refused = [], {}
    for name, image in zip(names, images, strict=True):
        if refusal := consent.refusal_of(name, image.photo() if consent.refused else b""):
            refused[name] = refusal
        else:
            kept.append(replace(image, tags=doubtful_tags(consent.tags_of(name))))
    report_refused(folder.path, refused, len(kept))
    return kept


def _select(images: list[LabelledImage], source: object, selection: Selection, default: str) -> list[LabelledImage]:
    if not images:
        raise IvqaError(f"{source}: lists no images. Check the path, or export it again.")
    if selection.limit is not None and selection.limit < 1:
        raise IvqaError(f"The limit is {selection.limit} images. Give 1 or more, or leave --limit out.")
    splits = sorted({image.split for image in images if image.split})
    wanted = selection.split and (split_named(selection.split) or selection.split)
    # Training never falls back on held-out images.
    if not wanted and splits and (default in splits or default == "train"):
        wanted = default
        notice(f"{source}: taking the {wanted} split. Choose another, or `{EVERY_SPLIT}`, with --split.")
    if wanted and wanted != EVERY_SPLIT:
        if wanted not in splits:
            raise IvqaError(f"{source}: {unknown_name('split', wanted, [*splits, EVERY_SPLIT])}")
        images = [image for image in images if image.split == wanted]
    return images[: selection.limit]
