"""Reading a source: its annotations, with labels recognised, people gathered and the label sheet applied."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ivqa.body.labels import nearest_label, recognise_label
from ivqa.core.console import tracked
from ivqa.core.errors import IvqaError, check_faults
from ivqa.core.files import user_path
from ivqa.core.iterables import grouped
from ivqa.scenes.consent import RefusedPhotos, Statement, read_consent, report_refused
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.formats import Annotations, find_annotations
from ivqa.scenes.formats.png import BUILT_IN_LABEL_MAPS
from ivqa.scenes.label_map import DROPPED, label_key, read_label_map
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.people import gather_people, join_pieces
from ivqa.scenes.roboflow import Flips
from ivqa.scenes.scene import BACKGROUND_LABEL, IGNORE_LABEL, Covered, Scene
from ivqa.scenes.settings import (
    COVERAGE_KINDS,
    SETTINGS_NAMES,
    SourceSettings,
    infer_coverage,
    kind_covering,
    read_source_settings,
)
from ivqa.scenes.sheet import SHEET_NAMES, apply_sheet
from ivqa.scenes.unread_consent import sheets_among, with_unread

AUDIT_NAME = "audit.jsonl"
ONLY_IGNORED = "In a mask, 255 marks ignored pixels. If it is your class, save that as its number in the class list."


@dataclass
class Source:
    """`unknown` counts the objects whose label was not recognised. `skipped` has a message for each bad file.

    `refused` has the photos that were left out of `scenes` for their consent.
    """

    format: str
    scenes: list[Scene] = field(default_factory=list)
    coverage: frozenset[Covered] = frozenset()
    unknown: Counter[str] = field(default_factory=Counter)
    skipped: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    coverage_is_stated: bool = False
    has_keypoints: bool = False
    audit_trails: list[Path] = field(default_factory=list)
    sheets: list[Path] = field(default_factory=list)  # read or not
    refused: dict[str, Statement] = field(default_factory=dict)
    refused_photos: RefusedPhotos = field(default_factory=RefusedPhotos)  # annotated or not

    def leave_out(self, refusal_of: Callable[[Scene], Statement | None]) -> None:
        self.refused |= {scene.image_id: refusal for scene in self.scenes if (refusal := refusal_of(scene))}
        self.scenes = [scene for scene in self.scenes if scene.image_id not in self.refused]
        self.unknown = Counter(part.label for scene in self.scenes for part in scene.unknown_parts)

    @property
    def stated_coverage(self) -> frozenset[Covered] | None:
        """What a converted copy must state, since it would not be inferred from its labels."""
        return self.coverage if self.coverage_is_stated or self.has_keypoints else None

    def part_counts(self) -> Counter[str]:
        parts = (part for scene in self.scenes for part in scene.parts())
        return Counter(part.label for part in parts if not part.is_landmark)

    def unknown_lines(self) -> list[str]:
        """Each unknown label with its count and the nearest known one, the commonest first."""
        return [f"{label!r} ({times}), nearest: {nearest_label(label)}" for label, times in self.unknown.most_common()]

    def summary(self) -> dict[str, Any]:
        actions = Counter(person.action for scene in self.scenes for person in scene.people if person.action)
        return {
            "format": self.format,
            "images": len(self.scenes),
            "persons": sum(len(scene.people) for scene in self.scenes),
            "parts": dict(sorted(self.part_counts().items())),
            "unknown": dict(sorted(self.unknown.items())),
            "coverage": [kind for kind in COVERAGE_KINDS if kind in self.coverage],
            "splits": dict(Counter(scene.split for scene in self.scenes if scene.split)),
            "actions": dict(actions.most_common()),
            "skipped": self.skipped,
            "refused": len(self.refused),
        }


def read_source(
    path: Path | str | SourceFolder,
    *,
    labels: Path | None = None,
    label_map: Path | None = None,
    skip_bad: bool = False,
    other_inputs: Collection[Path] = (),
) -> Source:
    """Read a folder, zip archive or annotation file in any known format. Images stay on disk.

    `labels` is the label sheet, if it is not a `labels.csv` in the source. All bad files are listed in one error,
    or with `skip_bad` left out and listed in `skipped`. Photos whose consent is refused are left out. A sheet that is
    neither read nor among the caller's `other_inputs` is named in `notices`, and such a caller reports the refusals.
    """
    folder = path if isinstance(path, SourceFolder) else SourceFolder.unpacked(user_path(path))
    path = folder.path
    labels, label_map = (user_path(file) if file else None for file in (labels, label_map))
    try:
        renamed = read_label_map(label_map) if label_map else {}
        source = _read_folder(folder, labels, renamed, [*filter(None, [label_map]), *other_inputs])
    except IvqaError as error:
        raise IvqaError(folder.with_archive_name(error)) from None
    source.skipped = [folder.with_archive_name(message) for message in source.skipped]
    source.notices = [folder.with_archive_name(message) for message in source.notices]
    check_faults(path, source.skipped, bool(source.scenes or source.refused), skip_bad)
    if not (source.scenes or source.refused):
        raise IvqaError(f"{path}: its annotation files list no images. Export them again.")
    if not other_inputs:
        report_refused(path, source.refused, len(source.scenes))
    return source


def recognise_labels(scene: Scene, label_map: Mapping[str, str] | None = None) -> Scene:
    """Give a reader's shapes our labels. Those that have none move to `unknown_parts`."""
    known, unknown = [], []
    for shape in scene.loose_parts:
        label = _our_label(shape.label, label_map or {})
        if label is None:
            unknown.append(shape)
        elif label != DROPPED:
            known.append(shape if label == shape.label else replace(shape, label=label))
    return replace(scene, loose_parts=known, unknown_parts=join_pieces(unknown))


def _our_label(typed: str, label_map: Mapping[str, str]) -> str | None:
    if label_map and (mapped := label_map.get(label_key(typed))):
        return mapped
    return typed if typed in (IGNORE_LABEL, BACKGROUND_LABEL) else recognise_label(typed)


def _read_folder(
    folder: SourceFolder, labels: Path | None, label_map: dict[str, str], read_elsewhere: list[Path]
) -> Source:
    annotations, *others = find_annotations(folder)
    source = Source(annotations.format, audit_trails=folder.named(AUDIT_NAME))
    source.sheets = sorted({*sheets_among(folder.files)} - {*annotations.files})
    for other in others:
        source.notices.append(
            f"Read as {annotations.format}. Its {len(other.files)} {other.format} files, such as {other.files[0]}, "
            "are not read; give those as a source of their own."
        )
    settings = _settings_of(folder)
    built_in = BUILT_IN_LABEL_MAPS.get(annotations.format, {})
    _read_annotations(annotations, {label_key(name): ours for name, ours in built_in.items()} | label_map, source)
    pixels = {scene.image_id: scene.image for scene in source.scenes}
    # Exports hold previews that are named like their photos. Elsewhere, a namesake that was not read may be meant.
    preferred = () if annotations.format == "labelme" or source.skipped else pixels
    photos = PhotoNames([*map(folder.name_of, folder.images), *pixels], preferred)
    scopes = [photos.scope(folder.folder_of(file)) for file in _settings_files(folder)]
    for scene in source.scenes:
        if scene.image_id.startswith(tuple(scopes)):
            scene.licence, scene.credit = settings.licence or scene.licence, settings.credit or scene.credit
            scene.tags = settings.tags | scene.tags
    _apply_sheets(folder, labels, source, photos)
    consent = read_consent(
        folder.root,
        folder.files_but(annotations.files),
        labels=[labels] if labels else None,
        embedded=pixels,
        preferred=preferred,
        read_elsewhere=read_elsewhere,
        archive=folder.archive,
    )
    for scene in source.scenes:
        stated = consent.stated.get(scene.image_id)
        scene.consent, scene.tags = stated and stated.answer, with_unread(scene.tags, consent.unread)
    source.refused_photos = consent.refused
    source.notices += consent.notices

    source.coverage = _coverage(source.scenes, settings.coverage, folder.keypoint_coverage)
    source.coverage_is_stated, source.has_keypoints = settings.coverage is not None, bool(folder.keypoint_coverage)
    for scene in source.scenes:
        scene.coverage = coverage_of(scene, source.coverage)
    source.notices += _notices(folder, source)
    source.leave_out(lambda scene: consent.refusal_of(scene.image_id, scene.image))
    return source


def _coverage(
    scenes: list[Scene], stated: list[Covered] | None, of_keypoints: frozenset[Covered] | None
) -> frozenset[Covered]:
    """A statement cannot make keypoints say what they do not: where hands are, or that a limb is bare."""
    people = ["person"] if any(person.drawn for scene in scenes for person in scene.people) else []
    drawn = (part.label for scene in scenes for part in scene.parts() if not part.points)
    inferred = infer_coverage([*people, *drawn]) | (of_keypoints or frozenset())
    if stated is None or not of_keypoints:
        return inferred if stated is None else frozenset(stated)
    weaker: dict[Covered, Covered] = {"limb_differences": "limb_sites"} if "limb_sites" in of_keypoints else {}
    return frozenset(weaker.get(kind, kind) for kind in stated if kind != "intact_parts" or kind in inferred)


def coverage_of(scene: Scene, of_source: frozenset[Covered]) -> frozenset[Covered]:
    """The source's coverage, minus the kinds that this scene has in crowd regions or left unanswered."""
    gaps = {kind_covering(region.label) for region in scene.ignored}
    gaps |= {kind for kind in COVERAGE_KINDS if any(kind in left for left in scene.unanswered.values())}
    return of_source - gaps - ({"intact_parts"} if any(scene.unanswered.values()) else set())


def _read_annotations(annotations: Annotations, label_map: Mapping[str, str], source: Source) -> None:
    scenes: dict[str, list[Scene]] = defaultdict(list)
    mapped_away, flips = Counter[str](), Flips(annotations.folder)
    total = len(annotations.files) if annotations.format == "labelme" else None
    for result in tracked(annotations.read(), "Reading annotations", total):
        if isinstance(result, IvqaError):
            source.skipped.append(str(result))
            continue
        typed = [shape.label for shape in result.loose_parts] if label_map else []
        mapped_away.update(label for label in typed if label_map.get(label_key(label)) in (DROPPED, IGNORE_LABEL))
        scenes[result.image_id].append(flips.without_sides(gather_people(recognise_labels(result, label_map))))
    source.notices += flips.notices()
    if mapped_away:
        counts = ", ".join(f"{label} ({times})" for label, times in mapped_away.most_common())
        source.notices.append(f"The label map ignores: {counts}.")
    for image_id, (scene, *again) in sorted(scenes.items()):
        if again:
            source.skipped.append(
                f"{annotations.folder.root / image_id}: is annotated {len(again) + 1} times. "
                "Remove the copies, or give one annotation file or folder as the source."
            )
        else:
            source.scenes.append(scene)


def _settings_files(folder: SourceFolder) -> list[Path]:
    files = folder.named(*SETTINGS_NAMES)
    return [file for file in files if file.parent == folder.root] or files


def _settings_of(folder: SourceFolder) -> SourceSettings:
    files = _settings_files(folder)
    settings = [read_source_settings(file) for file in files]
    if any(other != settings[0] for other in settings):
        raise IvqaError(
            f"{folder.root}: holds several source.yaml files that differ, such as {files[0]}. "
            "Give their folders as separate sources, or put one source.yaml at the top."
        )
    return settings[0] if settings else SourceSettings()


def _apply_sheets(folder: SourceFolder, labels: Path | None, source: Source, photos: PhotoNames) -> None:
    sheets = [Path(labels)] if labels else folder.named(*SHEET_NAMES)
    for parent, (sheet, *others) in grouped((sheet.parent, sheet) for sheet in sheets).items():
        if others:
            raise IvqaError(f"{parent}: holds both {sheet.name} and {others[0].name}. Choose one with --labels.")
        report = apply_sheet(sheet, source.scenes, photos, folder.folder_of(sheet))
        source.scenes = [scene for scene in source.scenes if scene.image_id not in report.faults]
        source.skipped += report.faults.values()
        source.notices += report.notices


def _notices(folder: SourceFolder, source: Source) -> Iterator[str]:
    yield from folder.notices
    left_out = grouped((why, f"{label!r} in {one.image_id}") for one in source.scenes for label, why in one.left_out)
    for reason, shapes in left_out.items():
        yield f"Left out {len(shapes)} times: {reason}. The first is {shapes[0]}."
    if crowded := [scene.image_id for scene in source.scenes if any(region.crowd for region in scene.ignored)]:
        yield f"{len(crowded)} images have crowds (`iscrowd`), which are ignored regions. The first is {crowded[0]}."
    if any(scene.ignored for scene in source.scenes) and not any(
        scene.people or scene.loose_parts or scene.unknown_parts for scene in source.scenes
    ):
        yield f"Warning: all that is marked is ignored. {ONLY_IGNORED}"
    if folder.unfinished:
        first = folder.name_of(min(folder.unfinished))
        yield f"{len(folder.unfinished)} images are not marked done in `ivqa label`, and are left out. See {first}."
    if not (source.skipped or folder.only):
        read = {scene.image_id for scene in source.scenes}
        unread = [name for name in map(folder.name_of, folder.images) if name not in read]
        unfinished = {folder.name_of(file.with_suffix("")) for file in folder.unfinished}
        if bare := [name for name in unread if name.rpartition(".")[0] not in unfinished]:
            yield f"{len(bare)} images have no annotations and are left out. The first is {bare[0]}."
