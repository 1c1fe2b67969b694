"""The skin of one person: its colour, where its limbs end, and the label of each face."""

from dataclasses import replace

import numpy as np

from ivqa.body.parts import LIMBS
from ivqa.render.bodies import SEGMENTS_OF_LIMB, Body, baked, limb_joints, rig, weight_on
from ivqa.render.character import Character, Difference
from ivqa.render.geometry import length, ramp, unit
from ivqa.render.looks import Looks
from ivqa.render.mesh import LABEL_IDS, Mesh, clip, extrude
from ivqa.render.paint import shaded

DOME_RINGS = 8
DOME_DEPTH = 0.9  # in radii of the limb


def painted_skin(body: Body, looks: Looks) -> Mesh:
    """The whole body, with lips, brows and any beard."""
    skin = body.skin.painted(looks.skin).painted(shaded(looks.skin, (0.85, 0.5, 0.55)), baked()["lips"])
    eye = body.joints["right_eye"]
    across, (_, ahead, above) = np.abs(skin.vertices[:, 0]), (skin.vertices - eye).T
    outwards = across - eye[0]
    arch = above - 0.019 + 9 * (outwards - 0.006) ** 2
    brows = np.exp(-((arch / 0.005) ** 2)) * ramp(np.abs(outwards - 0.004), 0.03, 0.02) * (ahead > -0.02)
    jaw = ramp(above - 0.6 * np.maximum(across - 0.04, 0), -0.048, -0.06) * ramp(above, -0.14, -0.12)
    beard = looks.beard * jaw * ramp(ahead, -0.075, -0.055) * (1 - baked()["lips"]) * (across < 0.1)
    return skin.painted(shaded(looks.hair, 0.6), np.clip(1.2 * brows + beard, 0, 0.95))


def end_limb(body: Body, skin: Mesh, difference: Difference) -> Mesh:
    """Close the limb with a dome whose tip is at the difference's length."""
    limb, level = difference.site.limb, difference.level
    start, end = body.chain(limb)[level : level + 2]
    axis, reach = unit(end - start), body.reach(skin, limb)
    nearby = skin.vertices[np.abs(reach - difference.reach) < 0.08]
    depth = DOME_DEPTH * length(np.cross(nearby - nearby.mean(axis=0), axis)).mean()
    skin, rim = clip(skin, reach - difference.reach + depth / length(end - start))
    edge = skin.vertices[rim]
    centre = (edge.min(axis=0) + edge.max(axis=0)) / 2
    angles = np.linspace(0, np.pi / 2, DOME_RINGS + 1)[1:]
    skin = extrude(skin, rim, [centre + (edge - centre) * np.cos(a) + axis * depth * np.sin(a) for a in angles])

    # Joints that are not there must not pull at the end.
    last_bone, next_bone = (rig().bones[name] for name in limb_joints(limb)[level : level + 2])
    absent = [bone for bone in np.flatnonzero(rig().limb_bones[limb]) if bone >= next_bone]
    assert skin.weights is not None
    skin.weights[:, last_bone] += skin.weights[:, absent].sum(axis=1)
    skin.weights[:, absent] = 0
    return skin


def labelled_skin(body: Body, skin: Mesh, character: Character) -> Mesh:
    labels = np.full(len(skin.vertices), LABEL_IDS["torso_skin"], np.uint8)
    labels[weight_on(skin, rig().bones_named("head", "left_eye", "right_eye")) > 0.5] = LABEL_IDS["face"]
    for limb in LIMBS:
        side, kind = limb.split("_")
        segments = [f"{side}_{segment}" for segment in SEGMENTS_OF_LIMB[kind]]
        if difference := character.difference_of(limb):
            segments[difference.level :] = [f"{difference.site.name}_residual"]
        reach = body.reach(skin, limb)
        for start, segment in zip((-0.5, 1, 2), segments, strict=False):
            labels[reach > start] = LABEL_IDS[segment]
    first, second, third = labels[skin.faces].T
    return replace(skin, labels=np.where(second == third, second, first))
