"""`ivqa parsing predict`: a parser on many photos, into a folder that the same call resumes."""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from ivqa.core.console import notice, tracked
from ivqa.core.errors import IvqaError
from ivqa.core.files import read_bytes, staged, user_path, visible_entries
from ivqa.core.records import resumable_run
from ivqa.core.scratch import scratch
from ivqa.core.seeds import digest
from ivqa.models.identity import digest_of_files
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.load import ImageSource, Selection, load_photos
from ivqa.parsing.maps import Maps
from ivqa.parsing.parser.folder import WEIGHTS_FILE, open_parser
from ivqa.parsing.parser.inference import parse
from ivqa.parsing.parser.networks import load_parser
from ivqa.parsing.saving import as_scene, check_names, format_named, save_predictions
from ivqa.scenes.drawing import overlay
from ivqa.scenes.gallery import PICTURE_SIDE, write_gallery
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Scene
from ivqa.scenes.sheet import SHEET_NAMES
from ivqa.scenes.writing import check_outside

RECORD_NAME = "predict.json"
KEPT_FOLDER = ".maps"  # hidden, so that `parsing score` does not take its arrays for the predictions


class _Record(BaseModel):
    """predict.json. `parser` is a digest of the weights."""

    format_version: int = 1
    parser: str
    flip: bool
    to: str

    @property
    def settings(self) -> dict[str, Any]:
        return self.model_dump(exclude={"format_version"})


def predict_parsing(
    parser: Path | str,
    photos: ImageSource,
    out: Path | str,
    to: str = "masks",
    *,
    split: str | None = None,
    limit: int | None = None,
    flip: bool = True,
    device: str | None = None,
) -> int:
    """Write predictions for a photo, a folder of them or a data set to `out`, with a table and pages of overlays.

    Returns their number. Calling again parses only the photos that are new or changed, and writes the folder anew.
    Finished X-AnyLabeling files are never replaced, since someone may have corrected them.
    """
    out, to = user_path(out), format_named(to)
    check_outside(out, *([photos] if isinstance(photos, Path | str) else []))
    if (out / SHEET_NAMES[0]).exists():
        raise IvqaError(f"{out}: is already there, and its files may have been corrected. Choose another --out.")
    model, weights = load_parser(parser, device), open_parser(parser)[0] / WEIGHTS_FILE
    images = load_photos(photos, Selection(model.classes, split=split, limit=limit))
    check_names(images)
    record = _Record(parser=digest_of_files([weights]), flip=flip, to=to)
    files = [out / KEPT_FOLDER / f"{digest(record.settings, _photo_digest(one))}.npz" for one in images]

    def predicted() -> Iterator[tuple[LabelledImage, Maps]]:
        return ((image, _read_maps(file)) for image, file in zip(images, files, strict=True))

    def scene(index: int) -> Scene:
        return as_scene(images[index], _read_maps(files[index]), model.classes, model.title)

    with resumable_run(out / RECORD_NAME, record):
        todo = [(image, file) for image, file in zip(images, files, strict=True) if not file.exists()]
        if len(todo) < len(images):
            notice(f"Going on with {out}: {len(todo)} of {len(images)} photos are left.")
        for image, file in tracked(todo, "Parsing", len(todo)):
            _write_maps(file, parse(model, open_upright(image.needed_photo()), flip))
        for stale in set((out / KEPT_FOLDER).iterdir()) - set(files):
            stale.unlink()
        with scratch(out) as work:
            save_predictions(predicted(), work / "new", model.classes, to, model.title)
            rows = [_row(image.image_id, scene(index)) for index, image in enumerate(images)]
            write_gallery(
                work / "new", f"Predictions of {model.title}", rows, lambda index: overlay(scene(index), PICTURE_SIDE)
            )
            _replace_entries(out, work / "new")
    return len(images)


def _photo_digest(image: LabelledImage) -> str:
    photo = image.needed_photo()
    return hashlib.sha256(photo if isinstance(photo, bytes) else read_bytes(photo)).hexdigest()


def _write_maps(file: Path, maps: Maps) -> None:
    persons: dict[str, Any] = {} if maps.persons is None else {"persons": maps.persons}
    with staged(file) as draft, draft.open("wb") as opened:
        np.savez_compressed(opened, classes=maps.classes, scores=np.array([*maps.scores.items()]), **persons)


def _read_maps(file: Path) -> Maps:
    with np.load(file) as saved:
        scores = {int(person): score for person, score in saved["scores"].tolist()}
        return Maps(saved["classes"], saved.get("persons"), scores)


def _row(name: str, scene: Scene) -> dict[str, object]:
    def listed(kinds: tuple[str, ...]) -> str:
        bodies = [(f"person {one.id}: ", one.parts) for one in scene.people] + [("", scene.loose_parts)]
        found = ((owner, [part.label for part in parts if part.meaning.kind in kinds]) for owner, parts in bodies)
        return "; ".join(owner + ", ".join(labels) for owner, labels in found if labels)

    return {
        "image": name,
        "people": len(scene.people),
        "limb_differences": listed(("residual", "prosthesis")),
        "aids": listed(("aid",)),
    }


def _replace_entries(out: Path, new: Path) -> None:
    """The label sheet comes last, since it marks the folder as finished."""
    for page in out.glob("photos-*.html"):
        page.unlink()
    for entry in sorted(visible_entries(new), key=lambda entry: entry.name == SHEET_NAMES[0]):
        shutil.rmtree(out / entry.name, ignore_errors=True)
        entry.replace(out / entry.name)
