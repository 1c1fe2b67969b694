"""The photo folder, which is the app's only storage: its photos, their progress, and their annotation files."""

import json
import os
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ivqa.body.labels import recognise_label
from ivqa.core.errors import IvqaError, attempt
from ivqa.core.files import read_json, write_file
from ivqa.labelling.sheet import LabelSheet, Stamp, stamp_of
from ivqa.scenes.consent import Consent, files_named, read_consent
from ivqa.scenes.folder import SourceFolder, check_same_kind, is_hidden, path_key
from ivqa.scenes.formats import find_annotations
from ivqa.scenes.formats.labelme import check_orientation, labelme_record
from ivqa.scenes.images import IMAGE_SUFFIXES, check_complete, upright_size
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.notes import NOTES_KEY, Notes, SecondPass, ShapeRecord, read_notes
from ivqa.scenes.scene import Covered, Scene
from ivqa.scenes.settings import SETTINGS_NAMES, SourceSettings, infer_coverage, read_source_settings
from ivqa.scenes.sheet import SHEET_NAMES

_ANNOTATION_SUFFIXES = (".json", ".xml", ".txt", ".yaml", ".yml", ".png")


class Conflict(IvqaError):
    """What the page shows is no longer what the folder holds."""


@dataclass
class PhotoFile:
    """A photo's annotation file as it was when read, or a new empty one. `content` is its whole JSON."""

    name: str
    photo: Path
    size: tuple[int, int]
    content: dict[str, Any]
    notes: Notes
    stamp: Stamp

    @property
    def path(self) -> Path:
        return self.photo.with_suffix(".json")

    @property
    def shapes(self) -> list[ShapeRecord]:
        return self.content["shapes"] or []

    @property
    def second(self) -> SecondPass | None:
        """A photo that was sent back, and is done again, is due a new second pass."""
        second = self.notes.second
        return None if second and second.decision == "send back" and self.notes.state == "done" else second

    def empty_scene(self) -> Scene:
        return Scene(self.name, self.photo, *self.size)

    def write(self) -> None:
        text = json.dumps(self.content | {NOTES_KEY: self.notes.as_record()}, indent=2, ensure_ascii=False)
        if stamp_of(self.path) != self.stamp:
            raise Conflict(f"{self.path.name} has just been changed by another program.")
        write_file(self.path, text + "\n")
        self.stamp = stamp_of(self.path)


@dataclass(frozen=True)
class Summary:
    """What the photo lists show. `state` is the state in the notes, or `drafted`, or `broken`."""

    state: str
    note: str = ""
    labels: frozenset[str] = frozenset()
    annotators: tuple[str, ...] = ()
    second: str = ""  # the second pass's state, or `settled`
    needs_draft: bool = False
    has_decisions: bool = False  # on its questions


class PhotoFolder:
    """Only listed photos and their files are opened. Hold `lock` from reading a file until writing it."""

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise IvqaError(f"{root}: is not a folder. Give the folder that holds the photos.")
        self.root, self.lock = root.resolve(), threading.RLock()
        self._damaged: dict[str, tuple[Stamp, str]] = {}
        self._summaries: dict[str, tuple[object, Summary]] = {}
        self._sheets: dict[str, LabelSheet] = {}
        self._paths: dict[str, str] = {}
        self._photos = PhotoNames([])
        self._consent: tuple[object, Consent] | None = None
        self._check_format(self.list_again())

    def list_again(self) -> list[str]:
        """Rescan the folder for photos that were added or removed. Returns the names of all files."""
        files = {unicodedata.normalize("NFC", path): path for path in _walk(str(self.root))}
        paths = {name: files[name] for name in sorted(files) if name.lower().endswith(IMAGE_SUFFIXES)}
        sheets = [name for name in files if name.rpartition("/")[2].lower() in SHEET_NAMES]
        if other := next((name for name in sheets if not name.lower().endswith(".csv")), None):
            raise IvqaError(
                f"{self.root / other}: `ivqa label` keeps its sheet in labels.csv. Save it as that instead."
            )
        with self.lock:
            if paths != self._paths:
                self._sheets.clear()
                self._photos, self._consent = PhotoNames(paths), None
            self._paths, self.names = paths, list(paths)
            self._stems = Counter(_stem(name) for name in paths)
            annotations = {name for name in files if name.endswith(".json") and _stem(name) in self._stems}
            self._other_files = [self.root / files[name] for name in sorted(files.keys() - paths.keys() - annotations)]
            self._sheet_files = {"": "labels.csv"} | {name[: -len("labels.csv")]: files[name] for name in sheets}
        return list(files)

    def _check_format(self, files: list[str]) -> None:
        """Refuse a folder with annotations in another format or place, which our files would hide or duplicate."""
        candidates = [name for name in files if name.lower().endswith(_ANNOTATION_SUFFIXES)]
        if not candidates or any(name.endswith(".json") and _stem(name) in self._stems for name in candidates):
            return
        if not isinstance(found := attempt(find_annotations, SourceFolder(self.root)), IvqaError):
            raise IvqaError(
                f"{self.root}: holds {found[0].format} annotations, such as {found[0].files[0].name}, and not a JSON "
                "file beside each photo. Run `ivqa convert` on it, and label the new folder."
            )

    def inside(self, relative: str) -> Path:
        path = self.root / relative
        if not path.resolve().is_relative_to(self.root):
            raise IvqaError(f"{relative}: is a link to a file outside the folder. Copy the file itself here.")
        return path

    def photo(self, name: str) -> Path:
        if name not in self._paths:
            raise IvqaError(f"There is no photo {name!r} in this folder.")
        return self.inside(self._paths[name])

    def open(self, name: str) -> PhotoFile:
        photo = self.photo(name)
        path = self.inside(str(Path(self._paths[name]).with_suffix(".json")))
        if self._stems[_stem(name)] > 1:
            raise IvqaError(f"{name}: would share {path.name} with another photo. Rename one of them.")
        size, stamp = upright_size(photo), stamp_of(path)
        check_complete(photo)
        if name in self._damaged and self._damaged[name][0] == stamp_of(photo):
            raise IvqaError(self._damaged[name][1])
        if stamp is None:
            return PhotoFile(name, photo, size, labelme_record(Scene(name, photo, *size), False), Notes(), None)
        content = read_json(path)
        if not (isinstance(content, dict) and isinstance(content.get("shapes", 0), list | None)):
            raise IvqaError(f'{path}: has no "shapes", so it is not an annotation file. Move it away.')
        check_same_kind(path, str(content.get("imagePath") or ""), photo)
        check_orientation(content, path, photo)
        stated = content.get("imageWidth"), content.get("imageHeight")
        if all(stated) and stated != size:
            raise IvqaError(f"{path}: is for a photo of {stated[0]} x {stated[1]}. Use the photo that was annotated.")
        return PhotoFile(name, photo, size, content, read_notes(content, path), stamp)

    def sheet(self, name: str) -> LabelSheet:
        """The sheet that the photo's rows are written to."""
        return self.sheets(name)[0]

    def _sheet_in(self, prefix: str) -> LabelSheet:
        known = self._sheets.get(prefix)
        if known is None or known.stamp != stamp_of(known.path):
            known = self._sheets[prefix] = LabelSheet(self.inside(self._sheet_files[prefix]), self._photos, prefix)
        return known

    def sheets(self, name: str) -> list[LabelSheet]:
        """The sheets in the photo's folder and above that name it, nearest first, or else just the nearest."""
        with self.lock:
            above = sorted((prefix for prefix in self._sheet_files if name.startswith(prefix)), reverse=True)
            sheets = [self._sheet_in(prefix) for prefix in above]
            return [sheet for sheet in sheets if len(sheets) > 1 and sheet.rows(name)] or sheets[:1]

    def consent(self) -> Consent:
        """Consent as `ivqa build` decides it. It is read again when a sheet or source.yaml has changed."""
        with self.lock:
            others = dict.fromkeys([*self._other_files, *map(self.root.joinpath, self._sheet_files.values())])
            above = (file for folder in self.root.parents for file in files_named(SHEET_NAMES + SETTINGS_NAMES, folder))
            stamps = [(file, stamp_of(file)) for file in (*others, *above)]
            if self._consent is None or self._consent[0] != stamps:
                files = [*filter(Path.is_file, others), *map(self.root.joinpath, self._paths.values())]
                self._consent = stamps, read_consent(self.root, files)
            return self._consent[1]

    def settings(self) -> SourceSettings:
        files = [self.inside(name) for name in SETTINGS_NAMES if (self.root / name).is_file()]
        return read_source_settings(files[0]) if files else SourceSettings()

    def stamps(self, name: str) -> object:
        photo = self.root / self._paths.get(name, name)
        return stamp_of(photo), stamp_of(photo.with_suffix(".json")), self._stems[_stem(name)], name in self._damaged

    def summary(self, name: str) -> Summary:
        """Cached until the photo or its annotation file changes."""
        stamps = self.stamps(name)
        if name not in self._summaries or self._summaries[name][0] != stamps:
            file = attempt(self.open, name)
            summary = Summary("broken", self.shortened(file)) if isinstance(file, IvqaError) else _summarise(file)
            self._summaries[name] = stamps, summary
        return self._summaries[name][1]

    def known(self) -> dict[str, Summary]:
        """The summaries that have been read so far, in order. This does not touch the disk."""
        return {name: self._summaries[name][1] for name in self.names if name in self._summaries}

    def note_damage(self, name: str, error: IvqaError) -> None:
        """For damage that shows only when the whole photo is decoded."""
        self._damaged[name] = stamp_of(self.root / self._paths.get(name, name)), str(error)

    def coverage(self, *labels: str) -> frozenset[Covered]:
        """The coverage that `ivqa build` would infer from the finished photos and these extra labels."""
        if (stated := self.settings().coverage) is not None:
            return frozenset(stated)
        summaries = self.known()
        summaries |= {name: self.summary(name) for name in self.names if name not in summaries}
        return infer_coverage({*labels}.union(*(one.labels for one in summaries.values() if one.state == "done")))

    def shortened(self, message: object) -> str:
        return str(message).replace(f"{self.root}{os.sep}", "")


def _summarise(file: PhotoFile) -> Summary:
    notes, draft, second = file.notes, file.notes.draft, file.second
    is_drafted = notes.state == "new" and draft and draft.is_open and draft.shapes
    typed = {str(shape.get("label")) for shape in file.shapes if isinstance(shape, dict)}
    return Summary(
        state="drafted" if is_drafted else notes.state,
        note=notes.note,
        labels=frozenset(filter(None, map(recognise_label, typed))),
        annotators=tuple(notes.annotators),
        second="" if second is None else "settled" if second.decision else second.state,
        needs_draft=notes.state == "new" and draft is None,
        has_decisions=bool(notes.questions),
    )


def _stem(name: str) -> str:
    return path_key(name.rpartition(".")[0])


def _walk(folder: str, prefix: str = "") -> Iterator[str]:
    """Links to folders are not followed. Paths are plain text, which is several times quicker for a large folder."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_hidden(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(entry.path, f"{prefix}{entry.name}/")
            elif entry.is_file():
                yield prefix + entry.name
