"""Rendering a series of scenes into an annotation folder.

The work is done in a hidden folder beside the output, which a later run carries on from. The output appears only whole.
"""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from ivqa.core.console import notice, progress_bar
from ivqa.core.errors import IvqaError
from ivqa.core.files import locked_folder, user_path, write_file
from ivqa.core.iterables import grouped
from ivqa.core.records import read_record
from ivqa.core.seeds import digest
from ivqa.core.workers import core_count, parallel_map
from ivqa.render.assets import LATEST
from ivqa.render.rays import check_can_render
from ivqa.render.series import SPLIT_IMAGES, benchmark_series
from ivqa.render.synth import image_name, render_scene
from ivqa.scenes.consent import read_consent, report_refused
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.images import check_complete, upright_size
from ivqa.scenes.scene import Person, Scene
from ivqa.scenes.settings import ALL_COVERED
from ivqa.scenes.unread_consent import with_unread
from ivqa.scenes.writing import check_new_folder, write_image, write_sheet_and_settings

SMALLEST_SIZE, LARGEST_SIZE = 64, 2048
SCENES, SHEET_ENTRIES = "scenes", "receipts"
DEFAULT_IMAGES = 100


@dataclass(frozen=True)
class _Shot:
    """One image to render. Those of a split go into its folder."""

    series: str
    index: int
    split: str | None = None

    @property
    def stem(self) -> Path:
        return Path(self.split or "", image_name(self.index)).with_suffix("")

    def entry(self, work: Path) -> Path:
        return work / SHEET_ENTRIES / (self.split or "") / f"{self.index}.json"


class _PersonRow(BaseModel):
    id: str
    action: str | None
    tags: dict[str, str]


class _SheetEntry(BaseModel):
    """An image's rows of the label sheet. It is written last, so it also marks the image as done."""

    format_version: int = 1
    image_id: str
    group: str | None
    tags: dict[str, str]
    people: list[_PersonRow]

    def for_sheet(self) -> Scene:
        people = [Person(row.id, (0, 0, 0, 0), action=row.action, tags=row.tags) for row in self.people]
        return Scene(self.image_id, b"", 0, 0, people, group=self.group, tags=self.tags)


def synthesize(
    out: Path | str,
    images: int | None = None,
    seed: int = 0,
    size: int = 512,
    backgrounds: Path | str | None = None,
    workers: int | None = None,
    benchmark: int | None = None,
) -> int:
    """Render the first `images` scenes (100) of a seed's series into the new folder `out`, in LabelMe's format.

    `size` is each image's longest side. The pictures in the folder `backgrounds` take the place of the scenery.
    With `benchmark=2`, they are the benchmark's three splits, whole or the first `images` of each. Seed 0 gives the
    benchmark's own scenes, and another seed others like them. Returns the number of images.
    """
    out, backgrounds = user_path(out), user_path(backgrounds) if backgrounds else None
    if images is not None and images < 1:
        raise IvqaError(f"--images is {images}. Ask for at least 1.")
    if not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise IvqaError(f"--size is {size}. Choose from {SMALLEST_SIZE} to {LARGEST_SIZE} pixels.")
    if benchmark not in (None, LATEST):
        raise IvqaError(f"--benchmark is {benchmark}. This ivqa renders version {LATEST}: give --benchmark {LATEST}.")
    check_can_render()
    shots = _shots(images, seed, benchmark)
    check_new_folder(out, *([backgrounds] if backgrounds else []))
    pictures, unread = _pictures_in(backgrounds) if backgrounds else ([], [])

    target = out.resolve()
    staging = target.with_name(f".{target.name[:100]}.rendering")
    try:
        with locked_folder(staging):
            settings = digest(seed, size, [(one.name, one.stat().st_size) for one in pictures], benchmark)
            work = _work_folder(staging, settings)
            _render_missing(work, shots, size, pictures, workers)
            _finish(work, shots, unread)
            (work / SCENES).replace(target)
        shutil.rmtree(staging)
    except OSError as error:
        raise IvqaError(f"{out}: cannot be written ({error.strerror}). Make room, or choose another --out.") from None
    except IvqaError as error:
        raise IvqaError(str(error).replace(str(staging), str(out))) from None
    return len(shots)


def _shots(images: int | None, seed: int, benchmark: int | None) -> list[_Shot]:
    if benchmark is None:
        return [_Shot(f"synth-{seed}", index) for index in range(images or DEFAULT_IMAGES)]
    return [
        _Shot(benchmark_series(benchmark, split) + (f"-{seed}" if seed else ""), index, split)
        for split, whole in SPLIT_IMAGES.items()
        for index in range(min(images or whole, whole))
    ]


def _pictures_in(folder: Path) -> tuple[list[Path], list[str]]:
    """The pictures that are not refused, and the places where a further refusal may have gone unread."""
    if not folder.is_dir():
        raise IvqaError(f"{folder}: is not a folder. Give --backgrounds a folder of pictures.")
    listed = SourceFolder(folder)
    consent = read_consent(listed.root, listed.files)
    refusals = {picture: consent.refusal_of(listed.name_of(picture), picture) for picture in listed.images}
    pictures = [picture for picture, refusal in refusals.items() if not refusal]
    report_refused(folder, {listed.name_of(picture): one for picture, one in refusals.items() if one}, len(pictures))
    if not pictures:
        raise IvqaError(f"{folder}: holds no pictures. Give --backgrounds a folder with JPEG or PNG files.")
    for picture in pictures:  # better to fail now than hours into the run
        upright_size(picture)
        check_complete(picture)
    return pictures, consent.unread


def _work_folder(staging: Path, settings: str) -> Path:
    for earlier in staging.glob("*/"):
        if earlier.name != settings:
            notice("An unfinished run had another seed, size, benchmark or backgrounds. Starting afresh.")
            shutil.rmtree(earlier)
    return staging / settings


def _render_missing(
    work: Path, shots: list[_Shot], size: int, backgrounds: Sequence[Path], workers: int | None
) -> None:
    if not (work / SCENES).exists():  # a run that was stopped just after moving them into place
        shutil.rmtree(work, ignore_errors=True)
    # Twins stand at an even index and the next, and are cheaper when one process renders both.
    missing = [shot for shot in shots if not shot.entry(work).exists()]
    jobs = list(grouped(((shot.series, shot.index // 2), shot) for shot in missing).values())
    done = len(shots) - len(missing)
    if done:
        notice(f"Carrying on after {done} of {len(shots)} images.")
    render = partial(_render_into, work, size, backgrounds)
    with progress_bar("Rendering", len(shots), done) as advance:
        for count in parallel_map(render, jobs, max(min(workers or core_count(), len(jobs)), 1)):
            for _ in range(count):
                advance()


def _render_into(work: Path, size: int, backgrounds: Sequence[Path], shots: list[_Shot]) -> int:
    for shot in shots:
        scene = render_scene(shot.series, shot.index, size, backgrounds)
        scene = replace(scene, image_id=shot.stem.with_name(scene.image_id).as_posix())
        write_image(scene, work / SCENES)
        write_labelme(scene, work / SCENES)
        write_file(shot.entry(work), _SheetEntry.model_validate(scene, from_attributes=True).model_dump_json())
    return len(shots)


def _finish(work: Path, shots: list[_Shot], unread: list[str]) -> None:
    """Clear away what stopped runs left, such as the rest of a longer series, and write the sheet."""
    entries, stems = {shot.entry(work) for shot in shots}, {work / SCENES / shot.stem for shot in shots}
    for path in set((work / SHEET_ENTRIES).rglob("*.json")) - entries:
        path.unlink()
    for path in list((work / SCENES).rglob("*")):
        if path.is_file() and path.with_suffix("") not in stems:
            path.unlink()
    scenes = [read_record(_SheetEntry, shot.entry(work)).for_sheet() for shot in shots]
    scenes = [replace(scene, tags=with_unread(scene.tags, unread)) for scene in scenes]
    write_sheet_and_settings(work / SCENES, scenes, frozenset(ALL_COVERED))
