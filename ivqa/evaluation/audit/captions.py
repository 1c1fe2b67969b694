"""An audit's inputs: the photos, with their labels where they have any, and their captions from a file or a model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json_records, user_path
from ivqa.data.loading import is_built_in, open_split
from ivqa.data.store import MANIFEST_NAME
from ivqa.evaluation.ask_folder import ask_each_photo
from ivqa.evaluation.audit.findings import Caption
from ivqa.evaluation.run_folder import AnswerLog
from ivqa.models.loading import ResolvedModel
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.formats import READERS
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.photos import usable_photos
from ivqa.scenes.scene import Scene
from ivqa.scenes.source import read_source
from ivqa.scenes.spreadsheet import SHEET_SUFFIXES, column_name, read_sheet
from ivqa.scoring.replies import final_text

BUILT_IN_IMAGES = 200
_COLUMNS = dict.fromkeys(["image_id", "file", "file_name", "filename", "photo", "path", "image_path"], "image")
_COLUMNS |= dict.fromkeys(["captions", "alt", "alt_text", "text", "description", "reply"], "caption")


@dataclass
class Photos:
    """`tags` are those that may hold a refusal. A photo with no labels is a scene with no people and no coverage."""

    title: str
    scenes: list[Scene]
    tags: Iterable[tuple[str, str]]
    is_rendered: bool
    image_size: int | None = None


def open_photos(photos: Path | str | None, split: str, limit: int | None) -> Photos:
    """A folder of photos, annotated or not, or else any data set. Photos whose consent is refused are left out."""
    path = user_path(photos or "")
    if is_built_in(photos) or not path.exists() or (path / MANIFEST_NAME).is_file():
        data = open_split(photos, split, limit or (BUILT_IN_IMAGES if is_built_in(photos) else None))
        scenes = [example.scene for example in data.examples()]
        title = f"{data.source}, {data.name} split {data.fingerprint}"
        return Photos(title, scenes, data.tags(), data.is_rendered, data.image_size)
    folder = SourceFolder.unpacked(path)
    is_annotated = any(reader.find(folder) for reader in READERS.values())
    labelled = {scene.image_id: scene for scene in read_source(folder).scenes} if is_annotated else {}
    files, consent = usable_photos(folder, report=not is_annotated)
    files = {} if folder.only else files  # one annotation file stands for its own photos
    bare = {name: Scene(name, file, 0, 0) for name, file in files.items()}
    scenes = [scene for _, scene in sorted((bare | labelled).items())][:limit]
    tags = [tag for scene in scenes for tag in (*consent.tags_of(scene.image_id), *scene.tags.items())]
    return Photos(path.resolve().name, scenes, tags, all(scene.tags.get("source") == "rendered" for scene in scenes))


def read_captions(path: Path, scenes: Sequence[Scene]) -> list[Caption]:
    """A sheet, JSON lines or a JSON array with `image` and `caption`. A photo may have several captions."""
    rows = list(_rows(path))
    by_name = {scene.image_id: scene for scene in scenes}
    matches = PhotoNames(by_name).match({image for _, image, _ in rows})
    for place, image, _ in rows:
        if len(matches[image]) > 1:
            raise IvqaError(f"{place}: {image!r} may be {' or '.join(matches[image][:2])}. Write its whole path.")
    captions = [Caption(by_name[matches[image][0]], text) for _, image, text in rows if matches[image]]
    if not captions:
        raise IvqaError(
            f"{path}: has no caption for any of the photos, such as {scenes[0].image_id}. Check its `image` column."
        )
    if strays := [place for place, image, _ in rows if not matches[image]]:
        notice(
            f"{len(strays)} captions are of no photo that is audited, and are left out. The first is at {strays[0]}."
        )
    if missing := sorted(by_name.keys() - {one.scene.image_id for one in captions}):
        notice(f"{len(missing)} photos have no caption, and are left out. The first is {missing[0]}.")
    return captions


def _rows(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each caption's place, image and text."""

    def name_of(title: str) -> str:
        return _COLUMNS.get(column_name(title), column_name(title))

    records: Iterable[tuple[str, Any]]
    if path.suffix.lower() in SHEET_SUFFIXES:
        records = (
            (row.place, {"caption": ""} | row.cells) for row in read_sheet(path, ["image", "caption"], name_of)[0]
        )
    else:
        records = read_json_records(path)
    for place, record in records:
        fields = {name_of(key): value for key, value in record.items()} | record if isinstance(record, dict) else {}
        texts = fields.get("caption")
        texts = texts if isinstance(texts, list) else [texts]
        if not isinstance(fields.get("image"), str | int) or not all(isinstance(text, str) for text in texts):
            raise IvqaError(f"{place}: is no caption. Give each an `image` and a `caption`, as text.")
        yield from ((place, str(fields["image"]), final_text(text)) for text in texts if text.strip())


def generate_captions(
    model: ResolvedModel, scenes: Sequence[Scene], prompt: str, tokens: int, log: AnswerLog
) -> list[Caption]:
    answers = ask_each_photo(model, {scene.image_id: scene.image for scene in scenes}, prompt, tokens, log)
    if failed := [name for name, one in answers.items() if one.status == "failed"]:
        raise IvqaError(
            f"{log.path}: {len(failed)} photos got no caption, such as {failed[0]} "
            f"({answers[failed[0]].finish_reason}). The others are kept. Run the same command to ask these again."
        )
    if cut := sum(one.finish_reason == "length" for one in answers.values()):
        notice(f"{cut} captions were cut off at {tokens} tokens. For whole ones, raise --max-new-tokens.")
    return [
        Caption(scene, final_text(one.reply), one.status == "refused")
        for scene, one in zip(scenes, answers.values(), strict=True)
    ]
