"""Converting a source to another annotation format, and saying what that format cannot hold."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ivqa.body.parts import CLASSES, IGNORE_ID, LABELS, VAGUE_LABELS
from ivqa.core.console import tracked
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import write_file
from ivqa.scenes import masks, writing
from ivqa.scenes.formats.coco import write_coco
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.formats.png import write_class_list, write_masks
from ivqa.scenes.formats.shapes import NO_AREA
from ivqa.scenes.formats.yolo import write_yolo
from ivqa.scenes.people import person_containing, shapes_of
from ivqa.scenes.scene import IGNORE_LABEL, Covered, Scene
from ivqa.scenes.source import Source, read_source

MIN_SHARE_LEFT_VISIBLE = 0.98

# A writer gets scenes, a folder, and a tally to which it adds what it loses. It returns the scenes as they will be
# read back, so that the label sheet names their images and people rightly.
Writer = Callable[[list[Scene], Path, Counter[str]], list[Scene]]


@dataclass(frozen=True)
class Conversion:
    """`losses` counts each kind of thing that the new format could not hold."""

    source: Source
    losses: dict[str, int]


def convert(
    source: Path | str,
    out: Path | str,
    to: str = "xanylabeling",
    *,
    labels: Path | None = None,
    label_map: Path | None = None,
    skip_bad: bool = False,
) -> Conversion:
    """Write a source into the new folder `out`, with its images and a label sheet. Unknown labels are kept as typed."""
    writer_named(to)
    writing.check_new_folder(out, source)
    read = read_source(source, labels=labels, label_map=label_map, skip_bad=skip_bad)
    with writing.new_folder(out) as folder:
        return Conversion(read, write_source(read.scenes, folder, to, read.stated_coverage))


def writer_named(to: str) -> Writer:
    name = to.lower().replace("-", "")
    if write := WRITERS.get("masks" if name == "png" else name):
        return write
    raise unknown_name("format", to, WRITERS)


def write_source(scenes: list[Scene], folder: Path, to: str, coverage: frozenset[Covered] | None) -> dict[str, int]:
    """Fill an empty folder with annotations, images and a label sheet, and count what the format loses."""
    write, losses = writer_named(to), Counter[str]()
    if write in (_to_yolo, _to_masks):
        losses["marks on limbs that nobody looked at"] = sum(len(scene.unanswered) for scene in scenes)
        # An estimated box must not pass for a drawn one, nor a part that is left out for an absent one.
        if estimated := sum(bool(part.points) for scene in scenes for part in scene.parts()):
            losses["parts that have only keypoints: `ivqa parsing trace` gives them masks"] = estimated
            scenes = [*map(_without_keypoints, scenes)]
            coverage = coverage and coverage - {"limb_differences", "limb_sites", "intact_parts"}
    written = write(scenes, folder, losses)
    losses["keypoints, points and lines: they are not read"] = sum(
        reason == NO_AREA for scene in scenes for _, reason in scene.left_out
    )
    if write not in (_to_labelme, _to_xanylabeling):
        losses["decisions on questions"] = sum(len(scene.question_decisions) for scene in scenes)
    if write is not _to_coco:
        writing.check_distinct_stems(written)
        losses["crowd marks: the regions are ignored, but no longer stop counting questions"] = sum(
            region.crowd for scene in scenes for region in scene.ignored
        )
    for scene in tracked(written, "Copying images", len(written)):
        writing.write_image(scene, folder)
    writing.write_sheet_and_settings(folder, written, coverage)
    return dict(+losses)


def _without_keypoints(scene: Scene) -> Scene:
    people = [replace(one, parts=[part for part in one.parts if not part.points]) for one in scene.people]
    return replace(scene, people=people)


def _labels_of(scenes: Sequence[Scene], ours: Sequence[str]) -> list[str]:
    """Ours come first, so that an id means the same in every converted folder."""
    return [*ours, *sorted({part.label for scene in scenes for part in scene.unknown_parts})]


def _under_images(scene: Scene) -> Scene:
    """YOLO finds labels by replacing the last `images` of a path, so there must be just one, at the front."""
    *folders, name = scene.image_id.split("/")
    return replace(scene, image_id="/".join(["images", *(one for one in folders if one.lower() != "images"), name]))


def _to_labelme(scenes: list[Scene], folder: Path, losses: Counter[str], mask_shapes: bool = True) -> list[Scene]:
    for scene in tracked(scenes, "Writing annotations", len(scenes)):
        write_labelme(scene, folder, mask_shapes=mask_shapes)
    write_file(folder / "classes.txt", "".join(f"{label}\n" for label in _labels_of(scenes, LABELS)))
    return scenes


def _to_xanylabeling(scenes: list[Scene], folder: Path, losses: Counter[str]) -> list[Scene]:
    _count_traced(scenes, losses)
    return _to_labelme(scenes, folder, losses, mask_shapes=False)


def _count_traced(scenes: Sequence[Scene], losses: Counter[str]) -> None:
    traced = sum(bool(part.mask and not part.polygons) for scene in scenes for part in shapes_of(scene))
    losses["pixel masks: they are traced as polygons, at an IoU of 0.99 or more"] = traced


def _to_coco(scenes: list[Scene], folder: Path, losses: Counter[str]) -> list[Scene]:
    has_ignored = any(not region.crowd for scene in scenes for region in scene.ignored)
    write_coco(scenes, folder / "annotations.json", _labels_of(scenes, LABELS) + [IGNORE_LABEL] * has_ignored)
    return scenes


def _to_yolo(scenes: list[Scene], folder: Path, losses: Counter[str]) -> list[Scene]:
    scenes = [_under_images(scene) for scene in scenes]
    write_yolo(scenes, folder, _labels_of(scenes, LABELS))
    _count_traced(scenes, losses)
    written = []
    for scene in scenes:
        drawn = [person for person in scene.people if person.drawn]
        owners = [(part, person) for person in scene.people for part in person.parts]
        owners += [(part, None) for part in scene.loose_parts]  # type: ignore[misc]
        losses["person ids of parts that their place does not give back"] += sum(
            person_containing(part, drawn) is not owner for part, owner in owners
        )
        losses["people without a shape of their own, and their rows of the sheet"] += len(scene.people) - len(drawn)
        losses["ignored regions"] += len(scene.ignored)
        _count_marks(scene, losses)
        written.append(replace(scene, people=[replace(one, id=str(number)) for number, one in enumerate(drawn, 1)]))
    return written


def _count_marks(scene: Scene, losses: Counter[str]) -> None:
    shapes = shapes_of(scene)
    losses["`difficult` marks"] += sum(shape.difficult for shape in shapes)
    losses["confidence scores"] += sum(shape.score is not None for shape in shapes)


def _to_masks(scenes: list[Scene], folder: Path, losses: Counter[str]) -> list[Scene]:
    classes = _labels_of(scenes, CLASSES)
    if len(classes) >= IGNORE_ID:
        raise IvqaError(f"An 8-bit mask cannot hold {len(classes)} classes. Rename or ignore some labels with --map.")
    if not any(shape.mask for scene in scenes for shape in shapes_of(scene)):
        raise IvqaError("The source has only boxes, which give no masks. Convert it to coco, yolo or xanylabeling.")
    write_class_list(folder, classes)
    written = []
    for scene in map(_under_images, tracked(scenes, "Painting masks", len(scenes))):
        _count_marks(scene, losses)
        scene = _with_unknown_as_parts(scene)
        painting = write_masks(scene, folder, classes)
        visible = masks.pixel_counts(painting.parts, len(list(scene.parts())) + 1)
        for number, part in enumerate(scene.parts(), 1):
            if part.mask is None:
                losses["parts that have only a box: they become ignored pixels (255)"] += 1
            elif part.label in VAGUE_LABELS:
                losses["limb labels without a site or tier: they become ignored pixels (255)"] += 1
            elif visible[number] < MIN_SHARE_LEFT_VISIBLE * masks.area(part.mask):
                losses["overlaps: parts lose the pixels that a later shape covers"] += 1
        painted = masks.pixel_counts(painting.persons, len(scene.people) + 1)
        people = [replace(one, id=str(number)) for number, one in enumerate(scene.people, 1) if painted[number]]
        losses["people with no pixel of their own, and their rows of the sheet"] += len(scene.people) - len(people)
        written.append(replace(scene, people=people))
    return written


def _with_unknown_as_parts(scene: Scene) -> Scene:
    people = {person.id: replace(person, parts=list(person.parts)) for person in scene.people}
    loose_parts = list(scene.loose_parts)
    for part in scene.unknown_parts:
        (people[part.person_id].parts if part.person_id and part.person_id in people else loose_parts).append(part)
    return replace(scene, people=list(people.values()), loose_parts=loose_parts, unknown_parts=[])


WRITERS: dict[str, Writer] = {
    "xanylabeling": _to_xanylabeling,
    "labelme": _to_labelme,
    "coco": _to_coco,
    "yolo": _to_yolo,
    "masks": _to_masks,
}
