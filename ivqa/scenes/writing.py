"""Writing scenes into a new source folder, with their images, label sheet and settings."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path, write_file
from ivqa.core.scratch import scratch
from ivqa.scenes.folder import path_key
from ivqa.scenes.images import is_turned, open_upright
from ivqa.scenes.scene import Covered, Scene
from ivqa.scenes.settings import COVERAGE_KINDS, SourceSettings, write_settings
from ivqa.scenes.sheet import SHEET_NAMES, write_sheet


def check_new_folder(out: Path | str, *sources: Path | str | None) -> None:
    out = user_path(out)
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise IvqaError(f"{out}: is already there, and not empty. Choose another --out.")
    check_outside(out, *sources)


def check_outside(out: Path, *sources: Path | str | None) -> None:
    if out.resolve() == Path.cwd():
        raise IvqaError(f"{out}: is the current folder. Name a new folder with --out.")
    for source in filter(None, sources):
        if out.resolve().is_relative_to(user_path(source).resolve()):
            raise IvqaError(f"{out}: lies inside {source}, and would be read as part of it. Choose another --out.")


@contextmanager
def new_folder(out: Path | str) -> Iterator[Path]:
    """A folder to fill, which appears at `out` only when it is complete."""
    path = user_path(out).absolute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch(path.parent) as holder:
            (holder / path.name).mkdir()
            yield holder / path.name
            (holder / path.name).replace(path)
    except OSError as error:
        raise IvqaError(f"{out}: cannot be written ({error.strerror}). Choose another --out.") from None


def check_distinct_stems(scenes: Sequence[Scene]) -> None:
    """Annotation files are named after their images, without the suffix."""
    seen: dict[str, Scene] = {}
    for scene in scenes:
        other = seen.setdefault(path_key(str(PurePosixPath(scene.image_id).with_suffix(""))), scene)
        if other is not scene:
            raise IvqaError(f"{other.image!s} and {scene.image!s} would share one annotation file. Rename one of them.")


def write_image(scene: Scene, folder: Path) -> None:
    """A copy of the image. One with an EXIF rotation is saved upright, since many tools would not turn it."""
    target = folder / scene.image_id
    target.parent.mkdir(parents=True, exist_ok=True)
    if is_turned(scene.image):
        open_upright(scene.image).save(target, quality=95)
    elif isinstance(scene.image, Path):
        shutil.copyfile(scene.image, target)
    else:
        write_file(target, scene.image)


def write_sheet_and_settings(folder: Path, scenes: Sequence[Scene], coverage: frozenset[Covered] | None) -> None:
    """Without a `coverage`, it is left to be inferred, so that it follows labels that are added later."""
    write_sheet(folder / SHEET_NAMES[0], scenes)
    if coverage is not None:
        write_settings(folder, SourceSettings(coverage=[kind for kind in COVERAGE_KINDS if kind in coverage]))
