"""What each image token should say about the body under it, from a scene's parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from ivqa.body.parts import AIDS, SEGMENTS, SIDES, TIERS
from ivqa.body.profile import limb_profile
from ivqa.questions.things import COVERAGE_OF_THING
from ivqa.scenes import masks
from ivqa.scenes.scene import Part, Scene

# How strongly each thing claims a token's one box. Aids span many tokens, so they yield to the limbs in front of them.
BOXED = {"residual": 1.0, "prosthesis": 1.0, "crutch": 0.8, "wheelchair": 0.5}
EXTREMITIES = {"hand": "hand", "foot": "foot", "shoe": "foot"}
TRAITS = (*BOXED, *SEGMENTS, *TIERS, *SIDES, "hand", "foot")  # a segment is the one in which a limb ends


class Targets(NamedTuple):
    """A row for each token. `edges` are a box's, measured from the token's centre in shares of the image."""

    traits: np.ndarray
    trait_weights: np.ndarray
    edges: np.ndarray
    edge_weights: np.ndarray


@dataclass(frozen=True)
class BodyMap:
    """A scene's things on the tower's grid of patches. Every field but `labelled` has a row for each thing."""

    coverage: np.ndarray  # [thing, row, column]
    traits: np.ndarray
    boxes: np.ndarray
    claims: np.ndarray
    labelled: np.ndarray  # for each trait, whether the scene would have a label wherever it applies

    def targets(self, tokens_across: int, shift: tuple[int, int] = (0, 0)) -> Targets:
        """`shift` moves the picture down and right by whole patches."""
        things, side = self.coverage.shape[:2]
        cells = (things, tokens_across, side // tokens_across, tokens_across, side // tokens_across)
        shares = np.roll(self.coverage, shift, (1, 2)).reshape(cells).sum((2, 4)).reshape(things, -1)
        shares /= shares.max(axis=1, keepdims=True).clip(1e-6)  # so the smallest thing fills one token too
        traits = (shares[:, :, None] * self.traits[:, None]).max(axis=0)
        claims = shares * self.claims[:, None]
        boxes = self.boxes[claims.argmax(axis=0)] + np.tile(shift[::-1], 2) / side
        edges = boxes - np.tile(token_centres(tokens_across), 2)
        return Targets(traits, np.broadcast_to(self.labelled, traits.shape), edges, claims.max(axis=0) ** 2)


def body_map(scene: Scene, patches_across: int) -> BodyMap:
    size = np.tile([scene.width, scene.height], 2)
    background = np.zeros((patches_across, patches_across)), np.zeros(len(TRAITS)), np.zeros(4), 0.0
    rows: list[tuple[np.ndarray, np.ndarray, np.ndarray, float]] = [background]
    for traits, pieces in _things(scene):
        covered = np.any([_pixels(piece, scene) for piece in pieces], axis=0).astype(np.float32)
        coverage = cv2.resize(covered, (patches_across, patches_across), interpolation=cv2.INTER_AREA)
        box = np.array(masks.box_around(piece.box for piece in pieces)) / size
        claim = max(BOXED.get(trait, 0) for trait in traits)
        rows.append((coverage, np.isin(TRAITS, list(traits)), box, claim))
    needs = dict.fromkeys(SIDES, "intact_parts") | COVERAGE_OF_THING
    labelled = np.array([needs.get(trait, "limb_differences") in scene.coverage for trait in TRAITS])
    coverage, flags, boxes, claims = (np.array(column, dtype=np.float32) for column in zip(*rows, strict=True))
    return BodyMap(coverage, flags, boxes, claims, labelled)


def token_centres(across: int) -> np.ndarray:
    """As x and y, row by row.

    >>> token_centres(2).tolist()
    [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]]
    """
    rows, columns = np.divmod(np.arange(across**2), across)
    return (np.column_stack([columns, rows]) + 0.5) / across


def _things(scene: Scene) -> Iterator[tuple[set[str], Sequence[Part]]]:
    for parts in [*(person.parts for person in scene.people), *([part] for part in scene.loose_parts)]:
        for limb in limb_profile(parts).differences:
            pieces = [part for part in parts if (part.meaning.limb, part.meaning.kind) == (limb.name, limb.state)]
            yield {limb.state, *(limb.site or ()), limb.tier or ""}, pieces
        for part in parts:
            meaning = part.meaning
            if part.label in AIDS:
                yield {part.label}, [part]
            elif meaning.is_difference and not meaning.site:
                yield {meaning.kind}, [part]
            elif meaning.limb and not meaning.is_difference:
                yield {meaning.side or "", EXTREMITIES.get(meaning.segment or "", "")}, [part]


def _pixels(part: Part, scene: Scene) -> np.ndarray:
    if part.mask:
        return masks.decode(part.mask)
    x1, y1, x2, y2 = (max(0, round(edge)) for edge in part.box)
    filled = np.zeros((scene.height, scene.width), dtype=bool)
    filled[y1:y2, x1:x2] = True
    return filled
