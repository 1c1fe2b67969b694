"""Writing predictions: as masks for scoring, or as X-AnyLabeling files for people to correct."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from scipy import ndimage

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import write_file, write_json
from ivqa.parsing.classes import ClassList, meaning_of
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.maps import Maps
from ivqa.parsing.mask_files import SCORES_FILE
from ivqa.scenes import masks, writing
from ivqa.scenes.folder import path_key
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.images import png_bytes, suffix_of
from ivqa.scenes.people import gather_people
from ivqa.scenes.scene import Covered, Part, Scene
from ivqa.scenes.unread_consent import UNREAD_TAG, with_unread

FORMATS = ("masks", "xanylabeling")
MODEL_MADE = "model_made"  # the tag that names the model which drew an image's masks
SPECK_SHARE = 1e-4  # of the image; nobody wants to correct anything smaller

Predicted = Iterable[tuple[LabelledImage, Maps]]


def format_named(to: str) -> str:
    if (name := to.lower().replace("-", "")) not in FORMATS:
        raise unknown_name("format", to, FORMATS)
    return name


def save_predictions(predicted: Predicted, out: Path, classes: ClassList, to: str, made_by: str) -> None:
    """Write into the new folder `out`, one prediction at a time."""
    name = format_named(to)
    with writing.new_folder(out) as folder:
        if name == "masks":
            save_masks(predicted, folder, classes)
        else:
            scenes = (as_scene(image, maps, classes, made_by) for image, maps in predicted)
            save_for_correction(scenes, folder, ["person", *classes.names[1:]])


def check_names(images: Iterable[LabelledImage]) -> None:
    """Check that each image's name gives its prediction a file of its own inside the output folder."""
    seen: dict[str, LabelledImage] = {}
    for image in images:
        if ".." in Path(image.name).parts:
            raise IvqaError(f"{image.image_id}: this name leads out of its folder. Rename the image.")
        if (twin := seen.setdefault(path_key(image.name), image)) is not image:
            raise IvqaError(f"{twin.image_id} and {image.image_id} would share one prediction. Rename one of them.")


def save_masks(predicted: Predicted, folder: Path, classes: ClassList) -> None:
    scores = {}
    for image, maps in predicted:
        write_file(folder / "semantic" / f"{image.name}.png", png_bytes(maps.classes))
        if maps.persons is not None:
            write_file(folder / "person" / f"{image.name}.png", png_bytes(maps.persons))
            scores[image.name] = dict(maps.scores)
    write_json(folder / "classes.json", classes.as_record())
    if scores:
        write_json(folder / SCORES_FILE, scores)


def save_for_correction(
    scenes: Iterable[Scene], folder: Path, labels: Sequence[str], coverage: frozenset[Covered] | None = None
) -> None:
    """X-AnyLabeling files with their images, the list of `labels` for that tool, and a label sheet."""
    written = []
    for scene in scenes:
        write_labelme(scene, folder, mask_shapes=False)
        writing.write_image(scene, folder)
        written.append(replace(scene, image=b""))
    write_file(folder / "classes.txt", "".join(f"{label}\n" for label in labels))
    writing.write_sheet_and_settings(folder, written, coverage)


def as_scene(image: LabelledImage, maps: Maps, classes: ClassList, made_by: str) -> Scene:
    photo, (height, width) = image.needed_photo(), maps.classes.shape
    scene = Scene(image.name + suffix_of(photo), photo, width, height, split=image.split, group=image.group)
    unread = (value if name == UNREAD_TAG else f"The column {name!r}" for name, value in image.tags)
    tags = with_unread({MODEL_MADE: made_by}, unread)
    return gather_people(replace(scene, loose_parts=list(shapes_of_maps(maps, classes)), tags=tags))


def shapes_of_maps(maps: Maps, classes: ClassList) -> Iterator[Part]:
    persons = np.zeros_like(maps.classes) if maps.persons is None else maps.persons
    height, width = persons.shape
    for person in np.unique(persons).tolist():
        own, body = maps.classes * (persons == person), []
        person_id = str(person) if person else None
        for number, window in enumerate(ndimage.find_objects(own), 1):
            label = classes.names[number]
            for patch in _objects(own[window] == number, label, SPECK_SHARE * own.size) if window else ():
                mask = masks.encode_patch(patch, window[1].start, window[0].start, width, height)
                body += [mask] * (meaning_of(label).kind != "aid")
                yield Part(label, masks.box(mask), mask, person_id=person_id, maybe_piece=True)
        if person and body:
            whole = masks.union(body)
            yield Part("person", masks.box(whole), whole, person_id=person_id, score=maps.scores.get(person))


def _objects(pixels: np.ndarray, label: str, least_pixels: float) -> list[np.ndarray]:
    """A class's masks without specks: one mask, or one for each crutch, since a person may have two."""
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(pixels.astype(np.uint8))
    kept = np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= least_pixels) + 1
    return [pieces == piece for piece in kept] if label == "crutch" or not len(kept) else [np.isin(pieces, kept)]
