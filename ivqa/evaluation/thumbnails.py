"""The pictures of a report's gallery. They are kept with the run, which can then be scored without its data set."""

from collections.abc import Iterable
from pathlib import Path

from ivqa.core.files import write_file
from ivqa.core.seeds import digest
from ivqa.data.split import Split
from ivqa.evaluation.run_folder import RunFolder
from ivqa.scenes.images import jpeg_bytes, open_upright
from ivqa.scoring.verdicts import Case

GALLERY_IMAGES = 120
THUMBNAIL_PX = 448


def gallery_images(cases: Iterable[Case]) -> set[str]:
    """A sample that follows from the ids alone, so that two runs on one data set show the same images."""
    return set(sorted({case.image_id for case in cases}, key=digest)[:GALLERY_IMAGES])


def thumbnail_file(folder: RunFolder, image_id: str) -> Path:
    return folder.thumbnails / f"{digest(image_id)}.jpg"


def save_thumbnails(folder: RunFolder, split: Split, cases: Iterable[Case]) -> None:
    missing = {name for name in gallery_images(cases) if not thumbnail_file(folder, name).exists()}
    for index, example in enumerate(split.examples(images=False) if missing else []):
        if example.scene.image_id in missing:
            picture = open_upright(example.scene.image or split.example(index).scene.image, at_least=THUMBNAIL_PX)
            picture.thumbnail((THUMBNAIL_PX, THUMBNAIL_PX))
            write_file(thumbnail_file(folder, example.scene.image_id), jpeg_bytes(picture, quality=80))
