"""People and parts from the pixels that were drawn, with whatever a viewer could not judge marked difficult."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ivqa.body.parts import mirrored_label, part_class
from ivqa.render.character import Character
from ivqa.render.figure import Figure
from ivqa.render.geometry import Array
from ivqa.render.layout import Layout
from ivqa.render.mesh import LABEL_IDS, LABELS
from ivqa.render.rays import ACTION, Tracer
from ivqa.scenes import masks
from ivqa.scenes.scene import Part, Person

READABLE = 0.5  # the least visibility at which a fact can be judged
# The least pixels to the metre at which each thing can be judged.
SCALE_FOR_PERSON, SCALE_FOR_LEVEL, SCALE_FOR_TIER = 30, 65, 90
# The least of a part that must show, in square metres and in pixels.
LEAST_AREA = {"hand": 0.0016, "foot": 0.003, "shoe": 0.003, "crutch": 0.008, "wheelchair": 0.04, "person": 0.08}
LEAST_DIFFERENCE_AREA = 0.0025
LEAST_PIXELS = 20


@dataclass(frozen=True)
class Visible:
    """One figure as the camera sees it."""

    facts: set[str]
    pixels_per_metre: float

    def is_enough(self, pixels: int, square_metres: float) -> bool:
        return pixels >= max(LEAST_PIXELS, square_metres * self.pixels_per_metre**2)


def label_people(layout: Layout, tracer: Tracer, faces: Array, flipped: bool) -> Iterator[Person]:
    """`faces` is [height, width]: which face of the tracer's mesh each pixel shows. The figures' faces come first."""
    camera, labels, first_face = layout.camera, tracer.mesh.labels[faces], 0
    for number, (figure, view) in enumerate(zip(layout.figures, layout.views, strict=True), 1):
        is_theirs = (faces >= first_face) & (faces < first_face + len(figure.mesh.faces))
        first_face += len(figure.mesh.faces)
        scale = camera.pixels_per_metre(figure.outline.mean(axis=0), max(faces.shape))
        hidden = {
            one.fact
            for one in figure.landmarks
            if scale < one.least_scale
            or camera.frames(one.points).mean() < one.share
            or tracer.visibility(one, camera.eye[None])[0] < READABLE
        }
        seen = Visible({one.fact for one in figure.landmarks} - hidden, scale)
        if person := _person(number, figure, seen, np.where(is_theirs, labels, LABEL_IDS["prop"]), flipped):
            yield replace(
                person, tags={"view": view, "skin_tone": figure.character.skin_tone} | _tags(figure.character)
            )


def _tags(character: Character) -> dict[str, str]:
    if character.version == 1:
        return {}
    designs = {difference.design for difference in character.differences} | {character.aid_design or ""}
    lists = {"design": designs - {""}, "decoy": {decoy.name for decoy in character.decoys}}
    return {"posture": character.posture} | {tag: ",".join(sorted(names)) for tag, names in lists.items() if names}


def _person(number: int, figure: Figure, seen: Visible, label_map: Array, flipped: bool) -> Person | None:
    counts = dict(zip(LABELS, np.bincount(label_map.ravel(), minlength=len(LABELS)).tolist(), strict=True))
    by_column = np.asfortranarray(label_map[:, ::-1] if flipped else label_map)
    parts = []
    for drawn, count in counts.items():
        if count and drawn != "prop":
            label, difficult = _annotation(drawn, counts, seen)
            mask = masks.encode(by_column == LABEL_IDS[drawn])
            parts.append(Part(mirrored_label(label) if flipped else label, masks.box(mask), mask, difficult))
    own_masks = [part.mask for part in parts if part.mask and part.meaning.kind != "aid"]
    if not own_masks:
        return None
    mask = masks.union(own_masks)
    is_clear = seen.pixels_per_metre >= SCALE_FOR_PERSON and seen.is_enough(masks.area(mask), LEAST_AREA["person"])
    action = figure.character.action if is_clear and ACTION in seen.facts else None
    return Person(str(number), masks.box(mask), mask, not is_clear, parts, action)


def _annotation(drawn: str, counts: dict[str, int], seen: Visible) -> tuple[str, bool]:
    """A drawn label's name in the annotation, and whether it is difficult."""
    label = "crutch" if drawn.endswith("crutch") else drawn
    meaning = part_class(label)
    if label == "residual_limb":
        return label, not (label in seen.facts and seen.pixels_per_metre >= SCALE_FOR_LEVEL)
    if meaning.site is None:
        end = {"hand": label, "foot": label, "shoe": f"{meaning.side}_foot"}.get(meaning.segment or "")
        is_in_view = end is None or end in seen.facts
        return label, not (is_in_view and seen.is_enough(counts[drawn], LEAST_AREA.get(meaning.segment or label, 0)))
    # The skin above a socket and the prosthesis below it are judged together.
    pixels = sum(count for other, count in counts.items() if part_class(other).site == meaning.site)
    shows_level = meaning.site.name in seen.facts and seen.pixels_per_metre >= SCALE_FOR_LEVEL
    shows_tier = label in seen.facts and seen.pixels_per_metre >= SCALE_FOR_TIER
    if meaning.tier and not shows_tier:
        label = f"{meaning.site.name}_prosthesis"
    return label, not (shows_level and seen.is_enough(pixels, LEAST_DIFFERENCE_AREA))
