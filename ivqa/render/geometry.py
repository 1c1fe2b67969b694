"""Vectors, rotations and curves."""

from collections.abc import Sequence

import numpy as np

Array = np.ndarray
Vector = Array | Sequence[float]

RIGHT, FORWARD, UP = np.eye(3)
SIGN_OF_SIDE = {"left": -1, "right": 1}


def dot(first: Array, second: Array) -> Array:
    """The dot product along the last axis."""
    return np.einsum("...i,...i->...", first, second)


def length(vectors: Array) -> Array:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: Vector) -> Array:
    vectors = np.asarray(vectors)
    return vectors / np.maximum(length(vectors), 1e-12)[..., None]


def square_to(vector: Array, axis: Array) -> Array:
    """The unit vector nearest to `vector` that is at right angles to the unit vector `axis`."""
    return unit(vector - axis * dot(vector, axis)[..., None])


def ramp(values: Array, start: float, end: float) -> Array:
    """Smoothstep: 0 at `start` and 1 at `end`."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def rotation(axis: Vector, degrees: float) -> Array:
    """Anticlockwise as seen from the tip of `axis`.

    >>> (rotation(UP, 90) @ RIGHT).round().tolist()
    [0.0, 1.0, 0.0]
    """
    x, y, z = unit(axis)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    angle = np.radians(degrees)
    return np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross


def swing(start: Array, end: Array, share: float = 1.0) -> Array:
    """A share of the shortest rotation from one unit vector to another."""
    return rotation(np.cross(start, end), share * np.degrees(np.arccos(np.clip(start @ end, -1, 1))))


def frame(direction: Array, hinge: Array) -> Array:
    """Three axes as columns: the unit vector `direction`, the nearest to `hinge`, and a third."""
    hinge = square_to(hinge, direction)
    return np.stack([direction, hinge, np.cross(direction, hinge)], axis=1)


def rounded(path: Array, rounds: int = 3) -> Array:
    """A smooth curve with the same ends, by Chaikin's corner cutting."""
    for _ in range(rounds):
        quarters = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], axis=1)
        path = np.vstack([path[:1], quarters.reshape(-1, path.shape[1]), path[-1:]])
    return path


def circle(count: int) -> Array:
    """[count, 2] points evenly round the unit circle."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)
