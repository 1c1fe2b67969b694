"""Casting rays at a mesh, and judging from them what a viewer can see."""

import math
from dataclasses import dataclass, replace
from importlib.util import find_spec

import numpy as np

from ivqa.body.parts import LIMBS, mirrored_label, part_class
from ivqa.core.errors import IvqaError
from ivqa.core.files import cache_folder
from ivqa.render.geometry import UP, Array, Vector, length, unit
from ivqa.render.mesh import LABELS, Mesh

ACTION = "action"
MISSED = -1
BUNDLE = 0.022 * np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])  # one thin spoke must not hide a limb
TOUCHING = 0.055  # whatever is this near a point, such as a handle in a hand, does not hide it


def check_can_render() -> None:
    if not find_spec("embreex"):
        raise IvqaError(
            "Rendering needs embreex, which is not installed: it has no build for Linux on ARM. Run the command on "
            "another machine with the same version of ivqa, and copy the scenes here. For the built-in benchmark, copy "
            f"its ~/.cache/ivqa/benchmark to {cache_folder() / 'benchmark'}. Or copy what `synth` or `build` wrote."
        )


def _is_foreign(label: str, limb: str) -> bool:
    is_thing = label in ("prop", "scenery", "wheelchair") or label.endswith("crutch")
    return is_thing or part_class(label).limb not in (None, limb)


def _is_other_limb(label: str, limb: str) -> bool:
    meaning = part_class(label)
    return meaning.limb not in (None, limb) and meaning.segment != "shoe"


_OTHER_LIMBS = {limb: np.array([_is_other_limb(label, limb) for label in LABELS]) for limb in LIMBS}
_CLOTHES = np.isin(LABELS, ["upper_clothes", "coat", "dress", "pants", "skirt"])
_FOREIGN_TO = {limb: np.array([_is_foreign(label, limb) for label in LABELS]) for limb in LIMBS}


@dataclass(frozen=True)
class Landmark:
    """Points that must be in view for a fact to be judged.

    `fact` is ACTION, a site (its level), a prosthesis class (its tier), or a hand or foot. A surface within `radius` of
    a point is the thing itself, unless it belongs to another limb than `limb`.
    """

    fact: str
    points: Array
    radius: float
    limb: str | None = None
    axis: Array | None = None  # of a segment whose length must show
    share: float = 1.0  # of the points that is enough
    starts_in_gap: bool = False  # the first point lies beyond a bare limb's end, and no other limb may show there
    is_clothed: bool = False  # then the gap must not be seen against clothes either
    least_scale: float = 0  # the minimum pixels per metre, for things that are unusually hard to see

    @property
    def is_needed(self) -> bool:
        """Intact hands and feet may be hidden or cropped."""
        return not self.fact.endswith(("_hand", "_foot"))

    def placed(self, matrix: Array, offset: Vector) -> "Landmark":
        axis = None if self.axis is None else unit(matrix @ self.axis)
        return replace(self, points=self.points @ matrix.T + offset, axis=axis)

    def mirrored(self) -> "Landmark":
        flipped = self.placed(np.diag([-1, 1, 1]), (0, 0, 0))
        return replace(flipped, fact=mirrored_label(self.fact), limb=self.limb and mirrored_label(self.limb))


@dataclass(frozen=True)
class Hits:
    """For each ray: the face hit or MISSED, the distance, and the hit's barycentric coordinates u and v."""

    faces: Array
    distances: Array
    second: Array
    third: Array


class Tracer:
    def __init__(self, mesh: Mesh) -> None:
        from embreex import mesh_construction, rtcore_scene

        self.mesh = mesh
        self._scene = rtcore_scene.EmbreeScene()
        mesh_construction.TriangleMesh(self._scene, _packed(mesh.vertices), np.ascontiguousarray(mesh.faces, np.int32))

    def cast(self, origins: Array, directions: Array) -> Hits:
        found = self._scene.run(_packed(np.broadcast_to(origins, directions.shape)), _packed(directions), output=1)
        return Hits(found["primID"], found["tfar"], found["u"], found["v"])

    def is_unoccluded(self, origins: Array, directions: Array) -> Array:
        return self._scene.run(_packed(origins), _packed(directions), query="OCCLUDED") == MISSED

    def visibility(self, landmark: Landmark, eyes: Array) -> Array:
        """From each eye, how well the landmark shows: 0 if hidden or end-on, 1 if in open view and side-on."""
        lines, hits = self._look(landmark.points, eyes)
        allowed = np.full(len(hits.faces), landmark.radius)
        if landmark.limb:
            allowed[_FOREIGN_TO[landmark.limb][self.mesh.labels[hits.faces]]] = TOUCHING
        arrives = (hits.faces == MISSED) | (hits.distances > length(lines).ravel() - allowed)
        by_point = np.sort(arrives.reshape(lines.shape[:3]).mean(axis=2), axis=1)
        visibility = by_point[:, -math.ceil(landmark.share * len(landmark.points))]
        if landmark.starts_in_gap and landmark.limb:
            visibility = visibility * self._stands_out(landmark, landmark.limb, eyes)
        if landmark.axis is None:
            return visibility
        side_on = length(np.cross(unit(landmark.points.mean(axis=0) - eyes), landmark.axis))
        # A bare limb's level shows by its length alone, so foreshortening costs it more.
        return np.minimum(visibility, side_on**2 if landmark.starts_in_gap else side_on)

    def _stands_out(self, landmark: Landmark, limb: str, eyes: Array) -> Array:
        """From each eye, whether the gap beyond a limb's end is seen against something other than the other limbs."""
        _, hits = self._look(landmark.points[:1], eyes)
        confusing = _OTHER_LIMBS[limb] | (_CLOTHES & landmark.is_clothed)
        on_limb = (hits.faces != MISSED) & confusing[self.mesh.labels[hits.faces]]
        return on_limb.reshape(len(eyes), -1).sum(axis=1) <= 1

    def _look(self, points: Array, eyes: Array) -> tuple[Array, Hits]:
        """A small bundle of lines from each eye to each point, [eye, point, ray, 3], and what they meet."""
        ahead = unit(points.mean(axis=0) - eyes)
        across = unit(np.cross(ahead, UP))
        spread = BUNDLE @ np.stack([across, np.cross(across, ahead)], axis=1)  # [eye, ray, 3]
        lines = points[None, :, None] + spread[:, None] - eyes[:, None, None]
        origins = np.broadcast_to(eyes[:, None, None], lines.shape)
        return lines, self.cast(origins.reshape(-1, 3), unit(lines).reshape(-1, 3))


def _packed(vectors: Array) -> Array:
    return np.ascontiguousarray(vectors, np.float32)
