"""The precomputed adult body meshes in their rest pose.

Each is scaled to one standard stature, so that a pose or a prop fits them all. A finished figure is scaled back.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ivqa.body.parts import LIMBS, SIDES
from ivqa.render.assets import LATEST, VERSIONS, asset_path
from ivqa.render.geometry import Array, dot, ramp, unit
from ivqa.render.materials import WHITE
from ivqa.render.mesh import Mesh

STANDARD_STATURE = 1.72
YOUNGEST_AGE = 0.78  # on anny's scale, where 0.77 is 18 years
OFF_LIMB = -1.0

JOINTS_OF_LIMB = {"arm": ("upperarm01", "lowerarm01", "wrist"), "leg": ("upperleg01", "lowerleg01", "foot")}
SEGMENTS_OF_LIMB = {"arm": ("upper_arm", "forearm", "hand"), "leg": ("thigh", "calf", "foot")}
_BONES_OF_LIMB = {"arm": ("upperarm", "lowerarm", "wrist", "finger"), "leg": ("upperleg", "lowerleg", "foot")}
_NEVER_POSED = ("toe", "metacarpal")


@dataclass(frozen=True)
class Rig:
    """What all the bodies share. Bones are named like `left_wrist`, and parents come before their children."""

    bones: dict[str, int]
    parents: list[int]
    weights: Array  # [vertex, bone]
    baked_places: list[int]

    def bones_named(self, *prefixes: str) -> Array:
        """A mask over the bones: 1 where the name has one of these prefixes."""
        return np.array([name.startswith(prefixes) for name in self.bones], np.float32)

    @cached_property
    def limb_bones(self) -> dict[str, Array]:
        return {
            f"{side}_{kind}": self.bones_named(*(f"{side}_{bone}" for bone in bones))
            for side in SIDES
            for kind, bones in _BONES_OF_LIMB.items()
        }


@cache
def baked(version: int) -> dict[str, Array]:
    """The arrays of the bodies that a version adds."""
    with np.load(asset_path(version, "bodies.npz")) as arrays:
        return dict(arrays)


def shared_array(name: str) -> Array:
    """What all bodies have in common, such as faces and skinning weights, is stored once with the first ones."""
    return baked(1)[name]


def body_count(version: int = LATEST) -> int:
    return sum(len(baked(earlier)["age"]) for earlier in VERSIONS[:version])


def _vertices(arrays: dict[str, Array], index: int) -> Array:
    if "mixtures" in arrays:
        return np.tensordot(arrays["mixtures"][index], arrays["components_tenth_mm"], 1) / 10_000
    return arrays["vertices_tenth_mm"][index] / 10_000


@cache
def rig() -> Rig:
    """The baked skeleton, with the bones that no pose moves folded into their parents."""
    names, baked_parents = shared_array("bones").tolist(), shared_array("parents").tolist()
    places = [place for place, name in enumerate(names) if not name.startswith(_NEVER_POSED)]
    owners: list[int] = []
    for place, parent in enumerate(baked_parents):
        owners.append(places.index(place) if place in places else owners[parent])
    weights = shared_array("weights").astype(np.float32) @ np.eye(len(places), dtype=np.float32)[owners]
    bones = {}
    for place in places:
        stem, _, side = names[place].partition(".")
        bones[{"L": "left_", "R": "right_", "": ""}[side] + stem] = owners[place]
    parents = [owners[baked_parents[place]] if place else -1 for place in places]
    return Rig(bones, parents, weights / weights.sum(axis=1, keepdims=True), places)


def limb_joints(limb: str) -> list[str]:
    """Shoulder, elbow and wrist, or hip, knee and ankle.

    >>> limb_joints("left_leg")
    ['left_upperleg01', 'left_lowerleg01', 'left_foot']
    """
    side, kind = limb.split("_")
    return [f"{side}_{joint}" for joint in JOINTS_OF_LIMB[kind]]


def weight_on(mesh: Mesh, bones: Array) -> Array:
    assert mesh.weights is not None
    return mesh.weights @ bones


@dataclass(frozen=True, eq=False)
class Body:
    """One body, standing on the floor with its hips above the origin."""

    skin: Mesh
    joints: dict[str, Array]
    scale: float  # from the standard stature to its own
    eye_radius: float
    age: float
    is_female: bool

    def chain(self, limb: str) -> list[Array]:
        return [self.joints[name] for name in limb_joints(limb)]

    def reach(self, mesh: Mesh, limb: str) -> Array:
        """How far down a limb each vertex is: 0 at shoulder or hip, 1 at elbow or knee, 2 at wrist or ankle."""
        on_limb = np.flatnonzero(weight_on(mesh, rig().limb_bones[limb]) > 0.5)
        points = mesh.vertices[on_limb]
        root, middle, end = self.chain(limb)
        upper, lower = middle - root, end - middle
        on_upper = (points - root) @ upper / dot(upper, upper)
        on_lower = 1 + (points - middle) @ lower / dot(lower, lower)
        past_middle = ramp((points - middle) @ unit(unit(upper) + unit(lower)), -0.02, 0.02)
        reach = np.full(len(mesh.vertices), OFF_LIMB)
        reach[on_limb] = on_upper + (on_lower - on_upper) * past_middle
        return reach

    def reach_on_either(self, mesh: Mesh, kind: str) -> Array:
        return np.maximum(*(self.reach(mesh, limb) for limb in LIMBS if limb.endswith(kind)))


@cache
def load_body(index: int) -> Body:
    version = next(version for version in VERSIONS if index < body_count(version))
    arrays, index = baked(version), index - body_count(version - 1)
    if arrays["age"][index] < YOUNGEST_AGE:
        raise ValueError(f"Body {index} is not an adult's, and only adults are rendered.")
    vertices, joints = _vertices(arrays, index), arrays["joints"][index][rig().baked_places]
    origin = np.array([0, joints[rig().bones["left_upperleg01"], 1], vertices[:, 2].min()])
    scale = float(np.ptp(vertices[:, 2])) / STANDARD_STATURE
    to_standard = np.array([-1, -1, 1]) / scale  # the baked bodies face the other way
    skin = Mesh.plain((vertices - origin) * to_standard, shared_array("faces").astype(np.int32), WHITE)
    return Body(
        skin=replace(skin, weights=rig().weights),
        joints=dict(zip(rig().bones, (joints - origin) * to_standard, strict=True)),
        scale=scale,
        eye_radius=float(arrays["eye_radius"][index]) / scale,
        age=float(arrays["age"][index]),
        is_female=bool(arrays["gender"][index]),
    )
