"""The body code: what alignment makes each image token say about the body that it shows, and about its place.

A token's pixels are cut into cells. Each cell has a value in each of CHANNELS, mostly from 0 to 1, and `pool` sums
those into the token's code. Pooling is linear, so that a projector can do it.

A box is coded for a language model to read digit by digit. Counted in eightieths, the tens of its centre are the
eighth of the image that the centre lies in, which is that token's place. The units are its phase within the eighth,
for which every cell of the object votes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ivqa.body.parts import AIDS, SITES, TIERS
from ivqa.body.profile import limb_profile
from ivqa.scenes.masks import box_around, decode_patch, patch_around_points
from ivqa.scenes.scene import Box, Covered, Part, Scene

GRID = 8
PHASES = 2 * np.pi * np.arange(3) / 3  # three suffice for a sine and a cosine
SIZES = np.log2([0.03, 0.06, 0.12, 0.24, 0.48])  # of the image's side

PLACE = [f"{axis}_place_{bit}" for axis in "xy" for bit in range(GRID // 2)]
KINDS = ["residual", "prosthesis", *AIDS, "hand", "foot", "face"]
BODY = [*KINDS, *(site.name for site in SITES), *TIERS, "difference_centre", "aid_centre"]
SIZE = [f"{axis}_size_{step}" for axis in "xy" for step in range(len(SIZES))]
VOTES = [f"{axis}_vote_{step}" for axis in "xy" for step in range(len(PHASES))]
CHANNELS = [*PLACE, *BODY, *SIZE, *VOTES]
CODE_SIZE = len(CHANNELS) - len(VOTES) + 4

CODE_SHARE = 0.12  # the length of 1 in the code, as a share of a token's
# What a channel counts when it fills a token. A limb difference fills little of one, and is seldom seen for certain.
LARGE_CHANNELS = {"wheelchair", "aid_centre", "hand", "foot", "face", "x_size_4", "y_size_4"}
GAINS = np.array(
    [0.6 if name in PLACE else 24 if name in VOTES else 3 if name in LARGE_CHANNELS else 8 for name in CHANNELS]
)

CHANNELS_OF_COVERAGE: dict[Covered, list[str]] = {
    "limb_differences": ["residual", "prosthesis", *(site.name for site in SITES), *TIERS, "difference_centre"],
    "wheelchairs": ["wheelchair", "aid_centre"],
    "crutches": ["crutch", "aid_centre"],
    "intact_parts": ["hand", "foot", "face"],
}


@dataclass(frozen=True)
class BodyObject:
    """One thing of a kind in KINDS, which something in front of it may have cut into several pieces."""

    kind: str
    pieces: Sequence[Part]
    person: str | None = None

    @property
    def box(self) -> Box:
        return box_around(piece.box for piece in self.pieces)

    @property
    def is_difference(self) -> bool:
        return self.pieces[0].meaning.is_difference

    def coverage(self, cells: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        """The share of each cell that it covers. `cells` are boxes in shares of an image of this size: [cells, 4]."""
        edges = np.rint(cells * (*size, *size)).astype(int)
        covered = np.zeros(len(cells))
        for piece in self.pieces:
            left, top, right, bottom = map(round, piece.box)
            pixels = np.ones((max(1, bottom - top), max(1, right - left)), bool)
            if piece.mask:
                pixels, left, top = decode_patch(piece.mask)
            elif piece.points:
                pixels, left, top = patch_around_points(piece.points, piece.box)
            if pixels.size:
                sums = cv2.integral(pixels.astype(np.uint8))
                x1, y1, x2, y2 = np.clip(edges - (left, top, left, top), 0, pixels.shape[::-1] * 2).T
                covered += sums[y2, x2] - sums[y1, x2] - sums[y2, x1] + sums[y1, x1]
        return np.minimum(1, covered / np.maximum(1, (edges[:, 2:] - edges[:, :2]).prod(axis=1)))


def body_objects(scene: Scene) -> list[BodyObject]:
    """As in the questions, skin above a socket is no bare residual limb, and a shoe on a prosthesis is no foot."""
    found = []
    for owner, parts in [*((one.id, one.parts) for one in scene.people), *((None, [one]) for one in scene.loose_parts)]:
        profile = limb_profile(parts)
        pieces: dict[tuple[str, object], list[Part]] = {}
        for number, part in enumerate(parts):
            meaning = part.meaning
            state = profile[meaning.limb].state if meaning.limb else None
            if meaning.is_difference:
                kind: str = "" if (meaning.kind, state) == ("residual", "prosthesis") else meaning.kind
            elif state == "intact":
                kind = "foot" if meaning.segment == "shoe" else str(meaning.segment)
            else:
                kind = part.label
            if kind in KINDS:
                pieces.setdefault((kind, meaning.limb or number), []).append(part)
        found += [BodyObject(kind, group, owner) for (kind, _), group in pieces.items()]
    return found


def may_hide_prosthesis(one: BodyObject, scene: Scene) -> bool:
    return one.kind == "residual" and "limb_sites" in scene.coverage and "limb_differences" not in scene.coverage


def cell_channels(scene: Scene, cells: np.ndarray) -> np.ndarray:
    """[cells, CHANNELS], for boxes in shares of the image. NaN stands for what the labels do not say."""
    size, centres = (scene.width, scene.height), cell_centres(cells)
    channels = {name: np.zeros(len(cells)) for name in CHANNELS}
    channels.update(zip(PLACE, place_channels(centres).T, strict=True))
    for one in body_objects(scene):
        shown = np.minimum(1, 2 * one.coverage(cells, size))  # a pylon or a crutch never fills a cell
        meaning, unknown = one.pieces[0].meaning, np.where(shown > 0, np.nan, 0)
        said = {one.kind: unknown if may_hide_prosthesis(one, scene) else shown}
        if one.is_difference or one.kind in AIDS:
            said |= _box_channels(one, shown, np.divide(one.box, size * 2), cells)
        if one.pieces[0].points and one.pieces[0].difficult:  # its points are hidden, or stand in for missing ones
            said, shown = dict.fromkeys(said, unknown), unknown
        if one.is_difference:
            said |= {meaning.site.name: shown} if meaning.site else {site.name: unknown for site in SITES}
        if one.kind == "prosthesis":
            said |= {meaning.tier: shown} if meaning.tier else dict.fromkeys(TIERS, unknown)
        for name, values in said.items():
            channels[name] = np.maximum(channels[name], values)
    unsaid = {name for kind, names in CHANNELS_OF_COVERAGE.items() if kind not in scene.coverage for name in names}
    for name in unsaid - {site.name for site in SITES if "limb_sites" in scene.coverage}:
        channels[name] = np.where(channels[name] > 0, channels[name], np.nan)
    return np.stack(list(channels.values()), axis=1, dtype=np.float32)


def place_channels(centres: np.ndarray) -> np.ndarray:
    """-1 or 1 for each of PLACE. Neighbouring eighths differ in one sign, so a blend of tokens reads as between them.

    >>> place_channels(np.array([[0.05, 0.3]])).tolist()
    [[-1, -1, -1, -1, 1, 1, -1, -1]]
    """
    eighths = np.minimum(centres * GRID, GRID - 1).astype(int)
    return np.where((eighths[..., None] - np.arange(GRID // 2) - 1) % GRID < GRID // 2, 1, -1).reshape(len(centres), -1)


def pool(channels: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """From [tokens, cells, CHANNELS] and the cells' boxes to the code: [tokens, CODE_SIZE]."""
    others, votes = np.split(GAINS * channels, [-len(VOTES)], axis=-1)
    # A cell votes for a phase counted from its own centre.
    turns = np.exp(1j * (2 * np.pi * GRID * cell_centres(cells)[..., None] + PHASES))
    phases = (votes.reshape(*votes.shape[:-1], 2, -1) * turns).sum(axis=-1)
    return np.concatenate([others, phases.real, phases.imag], axis=-1).mean(axis=-2).astype(np.float32)


def cells_of(boxes: np.ndarray, across: int = 4) -> np.ndarray:
    """Each box cut into cells, row by row: [boxes, across x across, 4]."""
    rows, columns = np.divmod(np.arange(across**2), across)
    shares = np.stack([columns, rows, columns + 1, rows + 1], axis=1) / across
    return np.tile(boxes[:, None, :2], 2) + shares * np.tile(boxes[:, None, 2:] - boxes[:, None, :2], 2)


def cell_centres(cells: np.ndarray) -> np.ndarray:
    return (cells[..., :2] + cells[..., 2:]) / 2


def _box_channels(one: BodyObject, shown: np.ndarray, box: np.ndarray, cells: np.ndarray) -> dict[str, np.ndarray]:
    sides, offsets = np.maximum(box[2:] - box[:2], 1e-3), cell_centres(box) - cell_centres(cells)
    spread = np.maximum(0.15 * sides, 0.2 / GRID)
    near = np.exp(-0.5 * np.square(offsets / spread).sum(axis=1))
    steps = np.maximum(0, 1 - abs(np.clip(np.log2(sides), SIZES[0], SIZES[-1])[:, None] - SIZES))
    votes = (1 + np.cos(2 * np.pi * GRID * offsets[..., None] - PHASES)) / 2
    return {
        "difference_centre" if one.is_difference else "aid_centre": np.where(near > 0.01, near, 0),
        **dict(zip(SIZE, steps.reshape(-1, 1) * shown, strict=True)),
        **dict(zip(VOTES, votes.reshape(len(cells), -1).T * shown, strict=True)),
    }
