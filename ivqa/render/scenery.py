"""The place behind the people, from `locations.yaml`. It never depends on their limbs, and hardly on their actions."""

import random
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from ivqa.core.files import read_yaml
from ivqa.render.actions import Spec, read_specs
from ivqa.render.assets import asset_path
from ivqa.render.camera import Camera
from ivqa.render.geometry import UP, Array, rotation
from ivqa.render.materials import WHITE, random_material
from ivqa.render.mesh import Mesh
from ivqa.render.props import build_prop

Marking = Literal["none", "tiles", "bricks", "planks", "lanes"]

GROUND_REACH = 150.0
# A cell's length and width, the width of the line round it, and the shade of that line.
CELLS = {"tiles": (0.6, 0.6, 0.014, 0.6), "bricks": (0.3, 0.15, 0.012, 0.6), "planks": (1.6, 0.14, 0.006, 0.55)}
LANE_WIDTH, LANE_LINE = 1.22, 0.05
SUITED_WEIGHT = 1.6


class PropRow(Spec):
    things: list[str]
    behind: tuple[float, float]
    spacing: float | None = None


class Location(Spec):
    grounds: list[tuple[str, Marking]]
    rows: list[PropRow]
    indoors: bool = False
    suits: Literal["daily", "sport"] | None = None


@dataclass(frozen=True)
class Scenery:
    meshes: list[Mesh]
    marking: Marking
    marking_degrees: float
    indoors: bool

    def textured(self, materials: Array, points: Array, on_ground: Array) -> Array:
        """The materials of scenery at these points, mottled, and with the ground's marking."""
        x, y, z = points.T
        materials = materials * (1 + np.where(on_ground, 0.13, 0.06) * noise(60 * (x + 0.6 * z), 60 * (y + z)))[:, None]
        along, across, _ = (points[on_ground] @ rotation(UP, self.marking_degrees).astype(np.float32)).T
        ground = np.flatnonzero(on_ground)
        if self.marking == "lanes":
            materials[ground[across % LANE_WIDTH < LANE_LINE]] = WHITE[:4]
        elif self.marking in CELLS:
            length, width, line, shade = CELLS[self.marking]
            row = np.floor(across / width)
            along = along + (self.marking != "tiles") * row * length / 2
            on_line = (along % length < line) | (across % width < line)
            tone = 1 + 0.07 * noise(97 * np.floor(along / length), 61 * row)
            materials[ground] *= np.where(on_line, shade, tone)[:, None]
        return materials


@cache
def locations(version: int) -> dict[str, Location]:
    return read_specs(Location, "locations.yaml", read_yaml(asset_path(version, "locations.yaml")))


def choose_location(version: int, kind: str, rng: random.Random) -> str:
    """`kind` is that of the first person's action."""
    if version == 1:
        return rng.choice(list(locations(version)))
    weights = [SUITED_WEIGHT if location.suits == kind else 1 for location in locations(version).values()]
    return rng.choices(list(locations(version)), weights)[0]


@cache
def _noise_tile() -> Array:
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(512), np.fft.fftfreq(512)))
    white = np.fft.fft2(np.random.default_rng(0).standard_normal(frequency.shape))
    tile = np.fft.ifft2(white / (frequency + 0.004) ** 1.15).real
    return ((tile - tile.mean()) / tile.std()).astype(np.float32)


def noise(x: Array, y: Array) -> Array:
    """Fractal noise of standard deviation 1, with detail down to one unit."""
    return _noise_tile()[x.astype(np.int32) & 511, y.astype(np.int32) & 511]


def build_scenery(location: Location, camera: Camera, depth: float, rng: random.Random, ground_only: bool) -> Scenery:
    """Everything stands further off than `depth`, so it hides nobody and changes no label."""
    palette, marking = rng.choice(location.grounds)
    corners = GROUND_REACH * np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
    meshes = [Mesh.plain(corners, np.array([[0, 1, 2], [0, 2, 3]]), random_material(palette, rng)).labelled("ground")]
    marking_degrees = rng.uniform(0, 180)
    for row in [] if ground_only else location.rows:
        for across in _places(row, camera.span_at(depth + row.behind[1]), rng):
            place = (across, depth + rng.uniform(*row.behind), 0)
            thing = build_prop(rng.choice(row.things), rng).labelled("scenery")
            meshes.append(thing.placed(rng.uniform(0.9, 1.1) * np.eye(3), place))
    return Scenery(meshes, marking, marking_degrees, location.indoors)


def _places(row: PropRow, span: tuple[float, float], rng: random.Random) -> list[float]:
    if row.spacing is None:
        return [0.0]
    return np.arange(span[0] - rng.uniform(0, row.spacing), span[1] + row.spacing / 2, row.spacing).tolist()
