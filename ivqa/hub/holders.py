"""Finding the runs, exports and caches on this machine that may still hold a withdrawn photo."""

import json
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from huggingface_hub import constants

from ivqa.core.files import cache_folder
from ivqa.data.built_sources import CACHE_NAME

SEARCH_DEPTH = 5
# Files that name the fingerprint or Hub id of the data used, with what their folder then holds.
_RECORDS = {
    "run.json": "a run: its report and thumbnails",
    "results.json": "a report",
    "training.json": "a training folder: its previews, and weights that learnt from it",
    "README.md": "an export, or a copy of the data set",
}


def find_runs(roots: Iterable[Path], marks: Collection[str], images: Collection[str]) -> dict[Path, str]:
    """The folders under `roots` whose record contains one of the `marks`, and runs that asked about these `images`."""
    asked = [mark + json.dumps(name)[1:] for name in images for mark in ('"image_id": "', "/")]  # a mix adds a prefix
    found: dict[Path, str] = {}
    for folder in {folder for root in roots for folder in _folders(root.resolve(), SEARCH_DEPTH)}:
        if _text(folder / "run.json") and (questions := _text(folder / "questions.jsonl")):
            found |= {folder: _RECORDS["run.json"]} if any(name in questions for name in asked) else {}
        elif name := next((name for name in _RECORDS if _mentions(folder / name, marks)), None):
            found[folder] = _RECORDS[name]
    # An adapter's card lies inside its training folder.
    return {folder: found[folder] for folder in sorted(found) if found.keys().isdisjoint(folder.parents)}


def find_caches(repo: str, data: Path | None, fingerprints: Collection[str]) -> dict[Path, str]:
    import datasets

    tables = Path(datasets.config.HF_DATASETS_CACHE)
    places = {file: "the cache of ivqa.load" for one in fingerprints for file in (tables / "ivqa").glob(f"{one}-*")}
    names = [repo.replace("/", "___"), *([data.resolve().name] if data else [])]
    places |= {tables / name: "the cache of datasets" for name in names}
    places[Path(constants.HF_HUB_CACHE, f"datasets--{repo.replace('/', '--')}")] = "downloads from the Hub"
    places[cache_folder() / CACHE_NAME] = "sources that were given to --data"
    places[cache_folder() / "features"] = "cached image features"
    return {place: what for place, what in places.items() if place.exists()}


def _folders(folder: Path, depth: int) -> Iterator[Path]:
    yield folder
    for name in _subfolders(folder) if depth else []:
        yield from _folders(folder / name, depth - 1)


def _subfolders(folder: Path) -> list[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        return [one.name for one in entries if one.is_dir(follow_symlinks=False) and not one.name.startswith(".")]
    return []


def _mentions(file: Path, marks: Collection[str]) -> bool:
    text = _text(file)
    return any(mark in text for mark in marks)


def _text(file: Path) -> str:
    with suppress(OSError):
        return file.read_text(encoding="utf-8", errors="replace")
    return ""
