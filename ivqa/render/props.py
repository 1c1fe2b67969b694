"""Props, aids and scenery, built from the simple solids listed in `props.yaml` and `scenery.yaml`."""

import random
from dataclasses import replace
from functools import cache
from typing import Literal

import numpy as np
from pydantic import model_validator

from ivqa.core.iterables import grouped
from ivqa.render.actions import Placement, Spec, Triple, read_specs
from ivqa.render.geometry import FORWARD, RIGHT, UP, Array, circle, rotation, rounded, swing, unit
from ivqa.render.materials import CARBON, RUBBER, WHITE, random_material
from ivqa.render.mesh import Mesh, ball, box, merge, tube
from ivqa.render.skeleton import Skeleton


class Solid(Spec):
    """One of `tube`, `ball`, `box`, `ring` and `sheet`, in a colour from a palette."""

    paint: str
    tube: list[Triple] | None = None  # its path
    ball: Triple | None = None  # its centre, as for the next two
    box: Triple | None = None
    ring: Triple | None = None
    sheet: tuple[Triple, Triple, Triple] | None = None  # its corners
    radius: float | list[float] = 0.01  # for each point of a tube, or each axis of a ball or ring
    size: Triple = (1, 1, 1)  # of a box
    thickness: float = 0.01  # of a ring
    axis: Literal["x", "y", "z"] = "x"  # of a ring
    spokes: int = 0
    strings: int = 0
    smooth: bool = False  # rounds a tube's corners
    across: Triple | None = None  # makes a tube a flat strip
    rough: float = 0  # makes a ball lumpy
    leaves: int = 0  # makes a ball a cloud of so many triangles, each about `leaf` across
    leaf: float = 0.1
    camber: float = 0  # degrees by which the top of a ring leans to the left
    pitch: float = 0  # degrees about the prop's right axis
    repeat: tuple[tuple[int, Triple], ...] = ()  # so many copies, each a step further
    both_sides: bool = False


class Prop(Spec):
    solids: list[Solid]
    label: str = "prop"

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, entry: object) -> object:
        return {"solids": entry} if isinstance(entry, list) else entry


@cache
def props() -> dict[str, Prop]:
    return read_specs(Prop, "props.yaml") | read_specs(Prop, "scenery.yaml")


def _ring(solid: Solid, centre: Array) -> list[Mesh]:
    plane = np.delete(np.eye(3), "xyz".index(solid.axis), axis=0) * np.reshape(solid.radius, (-1, 1))
    if solid.camber:
        plane = plane @ rotation(FORWARD, -solid.camber).T
    outline = centre + circle(40) @ plane
    meshes = [tube([*outline, *outline[:2]], solid.thickness, WHITE)]
    meshes += [tube([centre, centre + spoke], 0.0022, WHITE) for spoke in circle(solid.spokes) @ plane]
    for offset in np.linspace(-1, 1, solid.strings + 2)[1:-1]:
        chord = np.array([[offset, -np.sqrt(1 - offset**2)], [offset, np.sqrt(1 - offset**2)]])
        meshes += [tube(centre + ends @ plane, 0.0016, WHITE) for ends in (chord, chord[:, ::-1])]
    return meshes


def _leaves(solid: Solid) -> Mesh:
    rng = np.random.default_rng(solid.leaves)
    places = unit(rng.normal(size=(solid.leaves, 1, 3))) * rng.uniform(0.5, 1, (solid.leaves, 1, 1))
    corners = solid.ball + places * solid.radius + solid.leaf * unit(rng.normal(size=(solid.leaves, 3, 3)))
    return Mesh.plain(corners.reshape(-1, 3), np.arange(3 * solid.leaves).reshape(-1, 3), WHITE)


def _unpainted(solid: Solid) -> Mesh:
    if solid.tube is not None:
        path = np.column_stack([solid.tube, np.broadcast_to(solid.radius, len(solid.tube))])
        path = rounded(path, 2) if solid.smooth else path
        mesh = tube(path[:, :3], path[:, 3], WHITE, solid.across)
    elif solid.sheet is not None:
        mesh = Mesh.plain(np.array(solid.sheet), np.array([[0, 1, 2]]), WHITE)
    elif solid.leaves:
        mesh = _leaves(solid)
    elif solid.ball is not None:
        mesh = ball(solid.ball, solid.radius, WHITE)
        bumps = np.sin(mesh.vertices @ [[31, 7, 17], [11, 37, 5], [13, 19, 29]]).prod(axis=1)
        mesh = mesh.inflated(solid.rough * bumps)
    elif solid.box is not None:
        mesh = box(solid.box, solid.size, WHITE)
    else:
        mesh = merge(_ring(solid, np.array(solid.ring)))
    mesh = mesh.placed(rotation(RIGHT, solid.pitch))
    for count, step in solid.repeat:
        mesh = merge([mesh.placed(np.eye(3), number * np.array(step)) for number in range(count)])
    return merge([mesh, mesh.mirrored()]) if solid.both_sides else mesh


@cache
def _meshes_by_palette(name: str) -> dict[str, Mesh]:
    groups = grouped((solid.paint, _unpainted(solid)) for solid in props()[name].solids)
    return {palette: merge(meshes) for palette, meshes in groups.items()}


def build_prop(name: str, rng: random.Random) -> Mesh:
    """The prop at its own origin, in newly drawn colours."""
    meshes = [mesh.painted(random_material(palette, rng)) for palette, mesh in _meshes_by_palette(name).items()]
    return merge(meshes).labelled(props()[name].label)


def place_prop(placement: Placement, skeleton: Skeleton, rng: random.Random) -> Mesh:
    origin = skeleton.anchors[placement.of] + placement.at
    aim = placement.aim if placement.towards is None else skeleton.anchors[placement.towards] - origin
    mesh = build_prop(placement.prop, rng).placed(swing(UP, unit(aim)) @ rotation(UP, placement.spin), origin)
    # Table legs and the like are made too long, and end at the floor whatever the person's height.
    return replace(mesh, vertices=np.maximum(mesh.vertices, [-np.inf, -np.inf, 0.001]))


def crutch(skeleton: Skeleton, side: str, tip: Array, colour: Array) -> Mesh:
    """A forearm crutch from the posed arm to `tip` on the ground."""
    _, elbow, wrist = skeleton.chain(f"{side}_arm")
    forearm, grip = unit(wrist - elbow), skeleton.anchors[f"{side}_hand"]
    behind = unit(np.cross(forearm, RIGHT))
    cuff, top = elbow + 0.1 * forearm, grip + 0.06 * behind
    pieces = [
        tube([cuff + 0.05 * behind, top, top + 0.1 * (tip - top), tip], 0.0125, colour),
        tube([top, grip - 0.07 * behind], 0.016, RUBBER),
        tube([cuff - 0.012 * forearm, cuff + 0.012 * forearm], 0.05, CARBON),
        tube([tip + 0.05 * unit(top - tip), tip], [0.016, 0.023], RUBBER),
    ]
    return merge(pieces).labelled(f"{side}_crutch")


def underarm_crutch(skeleton: Skeleton, side: str, tip: Array, colour: Array) -> Mesh:
    """Two rails from a pad under the arm, past the hand, to one foot at `tip`."""
    pad, grip = skeleton.chain(f"{side}_arm")[0] - 0.1 * UP, skeleton.anchors[f"{side}_hand"]
    fork = grip + 0.6 * (tip - grip)
    pieces = [
        tube([pad + way, grip + way, fork + 0.25 * way], 0.011, colour) for way in (0.06 * FORWARD, -0.06 * FORWARD)
    ]
    pieces += [
        tube([pad - 0.11 * FORWARD, pad + 0.11 * FORWARD], 0.022, RUBBER),
        tube([grip - 0.06 * FORWARD, grip + 0.06 * FORWARD], 0.017, RUBBER),
        tube([fork + 0.1 * (grip - fork), tip], 0.0125, colour),
        tube([tip + 0.05 * unit(fork - tip), tip], [0.016, 0.023], RUBBER),
    ]
    return merge(pieces).labelled(f"{side}_crutch")
