"""Simple solids."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ivqa.render.geometry import Array, Vector, circle, square_to, unit
from ivqa.render.mesh import Mesh

TUBE_SIDES = 12


@cache
def _loft_faces(rows: int, columns: int) -> Array:
    here = np.arange(rows * columns).reshape(rows, columns)
    beside = np.roll(here, -1, axis=1)
    return np.stack([here[:-1], beside[:-1], beside[1:], here[:-1], beside[1:], here[1:]], axis=-1).reshape(-1, 3)


def loft(rings: Array, paint: Array) -> Mesh:
    """The surface through a series of closed rings, [ring, point, 3]."""
    return Mesh.plain(rings.reshape(-1, 3), _loft_faces(*rings.shape[:2]), paint)


def tube(path: Sequence[Vector] | Array, radius: Vector | float, paint: Array, across: Vector | None = None) -> Mesh:
    """A capped tube with one radius, or one for each point. With `across`, a flat strip reaching so far each way."""
    points = np.asarray(path, float)
    radii = np.broadcast_to(radius, len(points))[:, None, None]
    tangents = unit(np.gradient(points, axis=0))
    # The axis that the path follows least gives the rings a steady orientation.
    reference = np.eye(3)[np.abs(tangents).max(axis=0).argmin()] if across is None else np.asarray(across, float)
    sideways = square_to(reference, tangents)
    outline = circle(TUBE_SIDES if radii.max() < 0.06 else 2 * TUBE_SIDES)
    if across is not None:
        outline = np.clip(2 * outline, -1, 1)
    width = radii if across is None else np.linalg.norm(across)
    rings = points[:, None] + sideways[:, None] * outline[:, :1] * width
    rings += np.cross(tangents, sideways)[:, None] * outline[:, 1:] * radii
    # The end rings come twice, which keeps the caps' edges sharp.
    first, last = np.broadcast_to(points[0], rings[:1].shape), np.broadcast_to(points[-1], rings[:1].shape)
    return loft(np.concatenate([first, rings[:1], rings, rings[-1:], last]), paint)


@cache
def sphere(rows: int) -> Array:
    """[row, point, 3] directions, from straight down to straight up."""
    angles = np.linspace(0, np.pi, rows)[:, None, None]
    around = circle(3 * rows // 2) * np.sin(angles)
    return np.concatenate([around, np.broadcast_to(-np.cos(angles), (*around.shape[:2], 1))], axis=2)


def ball(centre: Vector, radii: Vector | float, paint: Array, rows: int = 14) -> Mesh:
    return loft(sphere(rows) * radii + centre, paint)


def box(centre: Vector, size: Vector, paint: Array) -> Mesh:
    square = np.array([[1, -1, -1], [1, 1, -1], [1, 1, 1], [1, -1, 1]])
    sides = [np.roll(side, turn, axis=1) for turn in range(3) for side in (square, -square[::-1])]
    faces = 4 * np.arange(6)[:, None, None] + np.array([[0, 1, 2], [0, 2, 3]])
    return Mesh.plain(np.vstack(sides) * size / 2 + centre, faces.reshape(-1, 3), paint)


def soft_hull(points: Array, margin: float, paint: Array) -> Mesh:
    """The convex hull of the points, with its corners rounded."""
    directions = sphere(30)
    reach = directions @ (points - points.mean(axis=0)).T
    pull = np.exp(350 * (reach - reach.max(axis=-1, keepdims=True)))
    return loft(pull @ points / pull.sum(axis=-1, keepdims=True) + margin * directions, paint)
