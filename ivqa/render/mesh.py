"""Labelled triangle meshes, and the operations and simple solids from which bodies, clothes and devices are made."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy import sparse

from ivqa.body.parts import CLASSES, mirrored_label
from ivqa.render.geometry import Array, Vector, circle, dot, square_to, unit

# What a face can belong to. The two crutches are told apart so that each gets a mask of its own.
LABELS = ("prop", "scenery", "ground", "left_crutch", "right_crutch", *CLASSES, "residual_limb")
LABEL_IDS = {label: index for index, label in enumerate(LABELS)}
MIRRORED_IDS = np.array([LABEL_IDS[mirrored_label(label)] for label in LABELS], dtype=np.uint8)
TUBE_SIDES = 12


@dataclass(frozen=True)
class Mesh:
    vertices: Array  # [vertex, 3]
    faces: Array  # [face, 3]
    materials: Array  # [vertex, 5]
    labels: Array  # [face], indices into LABELS
    weights: Array | None = None  # [vertex, bone], skinning weights

    @staticmethod
    def plain(vertices: Array, faces: Array, material: Array) -> "Mesh":
        return Mesh(vertices, faces, np.tile(material, (len(vertices), 1)), np.zeros(len(faces), np.uint8))

    def painted(self, material: Array, where: Array | float = 1.0) -> "Mesh":
        """`where` is each vertex's share of the new material."""
        share = np.asarray(where, np.float32).reshape(-1, 1)
        materials = self.materials + (material - self.materials) * share
        materials[:, 4] = np.where(share[:, 0] > 0.5, material[4], self.materials[:, 4])  # textures do not blend
        return replace(self, materials=materials)

    def labelled(self, label: str) -> "Mesh":
        return replace(self, labels=np.full(len(self.faces), LABEL_IDS[label], np.uint8))

    def without(self, labels: Collection[str]) -> "Mesh":
        kept = ~np.isin(self.labels, [LABEL_IDS[label] for label in labels])
        return replace(self, faces=self.faces[kept], labels=self.labels[kept])

    def placed(self, matrix: Array, offset: Vector = (0, 0, 0)) -> "Mesh":
        return replace(self, vertices=self.vertices @ matrix.T + offset)

    def mirrored(self) -> "Mesh":
        return replace(
            self, vertices=self.vertices * [-1, 1, 1], faces=self.faces[:, ::-1], labels=MIRRORED_IDS[self.labels]
        )

    def inflated(self, distance: Array | float) -> "Mesh":
        return replace(self, vertices=self.vertices + self.normals() * np.reshape(distance, (-1, 1)))

    def normals(self) -> Array:
        first, second, third = (self.vertices.take(corner, axis=0) for corner in self.faces.T)
        of_faces = np.cross(second - first, third - first)
        corners = self.faces.ravel()
        sums = [np.bincount(corners, np.repeat(column, 3), len(self.vertices)) for column in of_faces.T]
        return unit(np.stack(sums, axis=1))


def merge(meshes: Sequence[Mesh]) -> Mesh:
    """One rigid mesh, with the faces in the given order."""
    starts = np.cumsum([0] + [len(mesh.vertices) for mesh in meshes])
    return Mesh(
        np.concatenate([mesh.vertices for mesh in meshes], dtype=np.float32),
        np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)], dtype=np.int32),
        np.concatenate([mesh.materials for mesh in meshes], dtype=np.float32),
        np.concatenate([mesh.labels for mesh in meshes]),
    )


def clip(mesh: Mesh, field: Array) -> tuple[Mesh, Array]:
    """Keep where the per-vertex `field` is negative, splitting triangles so that the edge comes out straight.

    Also returns the vertex indices of that new edge, the rim.
    """
    inside = field < 0
    corners_inside = inside[mesh.faces].sum(axis=1)
    crossings: dict[tuple[int, int], int] = {}
    pieces, sources = [], []
    for source in np.flatnonzero((corners_inside == 1) | (corners_inside == 2)).tolist():
        triangle = mesh.faces[source].tolist()
        polygon = []
        for start, end in zip(triangle, triangle[1:] + triangle[:1], strict=True):
            if inside[start]:
                polygon.append(start)
            if inside[start] != inside[end]:
                polygon.append(crossings.setdefault((min(start, end), max(start, end)), len(field) + len(crossings)))
        for corner in range(1, len(polygon) - 1):
            pieces.append([polygon[0], polygon[corner], polygon[corner + 1]])
            sources.append(source)

    whole = corners_inside == 3
    faces = np.vstack([mesh.faces[whole], np.array(pieces, int).reshape(-1, 3)])
    used = np.zeros(len(field) + len(crossings), bool)
    used[faces] = True
    kept = np.flatnonzero(used[: len(field)])
    starts, ends = np.array(list(crossings), int).reshape(-1, 2).T
    share = (field[starts] / (field[starts] - field[ends])).astype(np.float32)[:, None]

    def carried(values: Array) -> Array:
        return np.vstack([values.take(kept, axis=0), values[starts] * (1 - share) + values[ends] * share])

    clipped = Mesh(
        carried(mesh.vertices),
        (np.cumsum(used) - 1)[faces],
        carried(mesh.materials),
        np.concatenate([mesh.labels[whole], mesh.labels[sources]]),
        None if mesh.weights is None else carried(mesh.weights),
    )
    return clipped, len(kept) + np.arange(len(crossings))


def _edges(faces: Array) -> Array:
    return np.stack([faces, np.roll(faces, -1, axis=1)], axis=2).reshape(-1, 2)


def extrude(mesh: Mesh, rim: Array, rings: Sequence[Array]) -> Mesh:
    """Grow a rim that `clip` made through a series of new positions for its vertices."""
    place_on_rim = np.full(len(mesh.vertices), -1)
    place_on_rim[rim] = np.arange(len(rim))
    edges = _edges(place_on_rim[mesh.faces])
    along_rim = np.flatnonzero((edges[:, 0] >= 0) & (edges[:, 1] >= 0))
    start, end = edges[along_rim].T
    faces, last = [mesh.faces], rim
    for number in range(len(rings)):
        ring = len(mesh.vertices) + number * len(rim) + np.arange(len(rim))
        faces += [np.stack([last[end], last[start], ring[start]], 1), np.stack([last[end], ring[start], ring[end]], 1)]
        last = ring
    sources = np.concatenate([np.arange(len(mesh.vertices)), *[rim] * len(rings)])
    return Mesh(
        np.vstack([mesh.vertices, *rings]),
        np.vstack(faces),
        mesh.materials.take(sources, axis=0),
        np.concatenate([mesh.labels, np.tile(mesh.labels[along_rim // 3], 2 * len(rings))]),
        None if mesh.weights is None else mesh.weights.take(sources, axis=0),
    )


def hemmed(mesh: Mesh, rim: Array, depth: float) -> Mesh:
    """Turn a shell's rim inwards, so that it looks thick and nobody sees beneath it."""
    edge = mesh.vertices[rim]
    return extrude(mesh, rim, [edge, edge - depth * mesh.normals()[rim]])


def drape(mesh: Mesh, rim: Array, gap: Array, rounds: int) -> Mesh:
    """A shell `gap` above the mesh that bridges its hollows: smoothed, then pushed back outside, again and again."""
    edges, count = _edges(mesh.faces), len(mesh.vertices)
    neighbours = sparse.csr_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), shape=(count, count))
    average = sparse.diags_array(1 / np.maximum(neighbours.sum(axis=1), 1)) @ neighbours
    pull = np.full((count, 1), 0.7)
    pull[rim] = 0
    normals = mesh.normals()
    for _ in range(4):
        normals = unit(average @ normals + normals)
    vertices = mesh.vertices + normals * gap[:, None]
    for _ in range(rounds):
        vertices += pull * (average @ vertices - vertices)
        vertices += normals * np.maximum(gap - dot(vertices - mesh.vertices, normals), 0)[:, None]
    for _ in range(3):
        vertices += pull * (average @ vertices - vertices)
    return replace(mesh, vertices=vertices)


@cache
def _loft_faces(rows: int, columns: int) -> Array:
    here = np.arange(rows * columns).reshape(rows, columns)
    beside = np.roll(here, -1, axis=1)
    return np.stack([here[:-1], beside[:-1], beside[1:], here[:-1], beside[1:], here[1:]], axis=-1).reshape(-1, 3)


def loft(rings: Array, material: Array) -> Mesh:
    """The surface through a series of closed rings, [ring, point, 3]."""
    return Mesh.plain(rings.reshape(-1, 3), _loft_faces(*rings.shape[:2]), material)


def tube(path: Sequence[Vector] | Array, radius: Vector | float, material: Array, across: Vector | None = None) -> Mesh:
    """A capped tube with one radius, or one for each point. With `across`, a flat strip of that half-width."""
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
    return loft(np.concatenate([first, rings[:1], rings, rings[-1:], last]), material)


@cache
def sphere(rows: int) -> Array:
    """[row, point, 3] directions, from straight down to straight up."""
    angles = np.linspace(0, np.pi, rows)[:, None, None]
    around = circle(3 * rows // 2) * np.sin(angles)
    return np.concatenate([around, np.broadcast_to(-np.cos(angles), (*around.shape[:2], 1))], axis=2)


def ball(centre: Vector, radii: Vector | float, material: Array, rows: int = 14) -> Mesh:
    return loft(sphere(rows) * radii + centre, material)


def box(centre: Vector, size: Vector, material: Array) -> Mesh:
    square = np.array([[1, -1, -1], [1, 1, -1], [1, 1, 1], [1, -1, 1]])
    sides = [np.roll(side, turn, axis=1) for turn in range(3) for side in (square, -square[::-1])]
    faces = 4 * np.arange(6)[:, None, None] + np.array([[0, 1, 2], [0, 2, 3]])
    return Mesh.plain(np.vstack(sides) * size / 2 + centre, faces.reshape(-1, 3), material)


def soft_hull(points: Array, margin: float, material: Array) -> Mesh:
    """The convex hull of the points, with its corners rounded."""
    directions = sphere(30)
    reach = directions @ (points - points.mean(axis=0)).T
    pull = np.exp(350 * (reach - reach.max(axis=-1, keepdims=True)))
    return loft(pull @ points / pull.sum(axis=-1, keepdims=True) + margin * directions, material)
