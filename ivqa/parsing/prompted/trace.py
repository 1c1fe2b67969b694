"""`ivqa parsing trace`: masks for a source that has only boxes or keypoints."""

from collections import Counter
from pathlib import Path

from ivqa.body.parts import LABELS
from ivqa.core.console import notice, tracked
from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path
from ivqa.parsing.prompted.sam import Sam
from ivqa.parsing.prompted.settings import SEGMENTER
from ivqa.parsing.saving import MODEL_MADE, save_for_correction
from ivqa.scenes import masks, writing
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Part, Person, Point, Scene
from ivqa.scenes.source import read_source

ALONG_A_LIMB = 0.15, 0.6
MARGIN_OF_ESTIMATE = 0.15


def trace_boxes(
    source: Path | str,
    out: Path | str,
    segmenter: str | None = None,
    *,
    labels: Path | None = None,
    label_map: Path | None = None,
    device: str | None = None,
) -> Counter[str]:
    """Write the source into the new folder `out` with a mask in each box. Counts the boxes `traced`, and those `kept`.

    Of keypoints, the limb differences that are in view are traced. A traced shape carries the model's score, and its
    image names the model in the label sheet's `model_made` column.
    """
    source, out = user_path(source), user_path(out)
    writing.check_new_folder(out, source)
    read, segmenter = read_source(source, labels=labels, label_map=label_map), segmenter or SEGMENTER
    for message in read.notices:
        notice(message)
    if not any(map(_boxed, read.scenes)):
        raise IvqaError(f"{source}: has no box without a mask, so there is nothing to trace.")
    writing.check_distinct_stems(read.scenes)
    sam, done = Sam(segmenter, device), Counter[str]()

    def traced(scene: Scene) -> Scene:
        photo, shapes = open_upright(scene.image), _boxed(scene)
        estimated = [one for one in shapes if isinstance(one, Part) and one.points]
        drawn = [one for one in shapes if not getattr(one, "points", ())]
        segments = sam.segment(photo, [shape.box for shape in drawn])
        if estimated:
            segments += sam.segment(
                photo, [part.box for part in estimated], [_prompt_points(part) for part in estimated]
            )
        for shape, (mask, score) in zip([*drawn, *estimated], segments, strict=True):
            # Someone drew the box around the whole object, so whatever spills over it is wrong.
            left, top, right, bottom = _limits(shape)
            patch = masks.decode(mask)[top:bottom, left:right]
            done["traced" if patch.any() else "kept"] += 1
            if patch.any():
                shape.mask = masks.encode_patch(patch, left, top, scene.width, scene.height)
                if isinstance(shape, Part) and shape.points:
                    shape.box, shape.points = masks.box(shape.mask), ()
                shape.score = round(score, 4)
                scene.tags[MODEL_MADE] = Path(segmenter).name
        return scene

    with writing.new_folder(out) as folder:
        coverage = read.stated_coverage
        save_for_correction(map(traced, tracked(read.scenes, "Tracing", len(read.scenes))), folder, LABELS, coverage)
    return done


def _boxed(scene: Scene) -> list[Part | Person]:
    parts = [one for one in scene.parts() if not (one.is_landmark or (one.points and one.difficult))]
    shapes: list[Part | Person] = [*(one for one in scene.people if one.drawn), *parts, *scene.unknown_parts]
    return [shape for shape in shapes if shape.mask is None]


def _prompt_points(part: Part) -> list[Point]:
    """Between its labelled point and its last, since a point on a part's very end may fall beside it."""
    (x1, y1), (x2, y2) = part.points[0], part.points[-1]
    return [(x1 + share * (x2 - x1), y1 + share * (y2 - y1)) for share in ALONG_A_LIMB]


def _limits(shape: Part | Person) -> list[int]:
    """An estimated box may be too small."""
    left, top, right, bottom = shape.box
    margin = MARGIN_OF_ESTIMATE * max(right - left, bottom - top) if getattr(shape, "points", ()) else 0
    return [round(max(edge, 0)) for edge in (left - margin, top - margin, right + margin, bottom + margin)]
