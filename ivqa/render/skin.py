"""One person in the rest pose: their skin, where its limbs end, and their eyes, hair and headwear."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ivqa.body.parts import LIMBS, SIDES
from ivqa.render.bodies import SEGMENTS_OF_LIMB, Body, limb_joints, rig, shared_array, weight_on
from ivqa.render.character import Appearance, Character, Difference
from ivqa.render.geometry import FORWARD, RIGHT, SIGN_OF_SIDE, UP, Array, circle, length, ramp, rotation, rounded, unit
from ivqa.render.materials import WHITE, material, shaded
from ivqa.render.mesh import LABEL_IDS, Mesh, ball, clip, drape, extrude, loft, sphere, tube

DOME_RINGS = 8
DOME_DEPTH = 0.9  # in radii of the limb
HAIR_THICKNESS = {"cropped": 0.008, "short": 0.015, "curly": 0.034}
TIED_THICKNESS = 0.012
HAIR_DROP = {"bob": 0.1, "long": 0.17}
# Places from the back of the head, each with a radius.
PONYTAIL = np.array([[0, 0.02, 0, 0.012], [0, -0.05, 0.02, 0.028], [0, -0.07, -0.08, 0.03], [0, -0.06, -0.2, 0.006]])

# The hairline's height above the eyes, by degrees round the head from the front.
HAIRLINE = {0: 0.062, 35: 0.06, 55: 0.035, 72: 0.0, 85: 0.02, 105: 0.016, 130: -0.05, 180: -0.07}


def painted_skin(body: Body, looks: Appearance) -> Mesh:
    """The whole body, with lips, brows and any beard."""
    skin = body.skin.painted(looks.skin).painted(shaded(looks.skin, (0.85, 0.5, 0.55)), shared_array("lips"))
    eye = body.joints["right_eye"]
    across, (_, ahead, above) = np.abs(skin.vertices[:, 0]), (skin.vertices - eye).T
    outwards = across - eye[0]
    arch = above - 0.019 + 9 * (outwards - 0.006) ** 2
    brows = np.exp(-((arch / 0.005) ** 2)) * ramp(np.abs(outwards - 0.004), 0.03, 0.02) * (ahead > -0.02)
    jaw = ramp(above - 0.6 * np.maximum(across - 0.04, 0), -0.048, -0.06) * ramp(above, -0.14, -0.12)
    beard = looks.beard * jaw * ramp(ahead, -0.075, -0.055) * (1 - shared_array("lips")) * (across < 0.1)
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
        if (difference := character.difference_of(limb)) and difference.design != "partial":
            segments[difference.level :] = [difference.residual_label]
        reach = body.reach(skin, limb)
        for start, segment in zip((-0.5, 1, 2), segments, strict=False):
            labels[reach > start] = LABEL_IDS[segment]
    first, second, third = labels[skin.faces].T
    return replace(skin, labels=np.where(second == third, second, first))


def head_pieces(body: Body, looks: Appearance) -> list[Mesh]:
    pieces = [_eye(body, side).labelled("face") for side in SIDES]
    pieces += [piece.labelled("hair") for piece in _hair(body, looks)]
    if looks.hat is not None:
        pieces += [piece.labelled("hat") for piece in _cap(body, looks.hat)]
    if looks.glasses is not None:
        pieces += [piece.labelled("glasses") for piece in _glasses(body, looks.glasses)]
    return pieces


def scarf(body: Body, colour: Array) -> list[Mesh]:
    neck = body.joints["neck01"]
    round_neck = [neck + np.array([0.068 * x, 0.072 * y + 0.012, 0.004 - 0.028 * y]) for x, y in circle(16)]
    return [tube([*round_neck, *round_neck[:2]], 0.026, colour).labelled("scarf")]


def _between_eyes(body: Body) -> Array:
    return body.joints["left_eye"] * [0, 1, 1]


def _eye(body: Body, side: str) -> Mesh:
    directions = sphere(26)[13:] @ rotation(RIGHT, 90)  # the front half
    eye = loft(body.joints[f"{side}_eye"] + directions * 0.98 * body.eye_radius, material((215, 210, 202), 0.3))
    ahead = directions[..., 1].ravel()
    return eye.painted(material((66, 44, 30), 0.3), ahead > 0.87).painted(material((12, 12, 12), 0.3), ahead > 0.98)


def _below_hairline(body: Body, mesh: Mesh) -> Array:
    across, ahead, above = (mesh.vertices - _between_eyes(body)).T
    degrees = np.degrees(np.arctan2(np.abs(across), ahead + 0.07))
    return np.interp(degrees, list(HAIRLINE), list(HAIRLINE.values())) - above


@lru_cache(maxsize=512)
def _scalp(body: Body, thickness: float) -> Mesh:
    scalp, rim = clip(body.skin, _below_hairline(body, body.skin))
    scalp = replace(scalp, weights=None)
    return drape(scalp, rim, 0.003 + thickness * ramp(-_below_hairline(body, scalp), 0, 0.035), rounds=3)


def _hair(body: Body, looks: Appearance) -> list[Mesh]:
    style = looks.hair_style
    thickness = HAIR_THICKNESS.get(style, TIED_THICKNESS) if looks.hat is None else HAIR_THICKNESS["cropped"]
    scalp = _scalp(body, thickness).painted(looks.hair)
    rng = np.random.default_rng(0)
    pieces = [scalp.inflated(rng.normal(0, thickness / 14, len(scalp.vertices)))]
    back = np.array([0, scalp.vertices[:, 1].min(), _between_eyes(body)[2] + 0.03])
    if style == "bun":
        pieces.append(ball(back + 0.02 * UP, 0.043, looks.hair))
    if style == "ponytail":
        tail = rounded(PONYTAIL)
        pieces.append(tube(back + tail[:, :3], tail[:, 3], looks.hair))
    if style in HAIR_DROP:
        pieces.append(_loose_hair(body, scalp, HAIR_DROP[style], looks.hair))
    streaks = [rng.uniform(0.7, 1.3, (len(piece.vertices), 1)) for piece in pieces]
    return [
        replace(piece, materials=np.hstack([piece.materials[:, :4] * streak, piece.materials[:, 4:]]))
        for piece, streak in zip(pieces, streaks, strict=True)
    ]


def _girth(body: Body, scalp: Mesh) -> tuple[Array, Array]:
    """The centre of the head at brow height, and its half width and half depth."""
    height = _between_eyes(body)[2] + 0.04
    low, high = scalp.vertices.min(axis=0), scalp.vertices.max(axis=0)
    return np.array([0, (low[1] + high[1]) / 2, height]), (high - low)[:2] / 2


def _loose_hair(body: Body, scalp: Mesh, drop: float, colour: Array) -> Mesh:
    """A curtain from temple to temple round the back of the head."""
    centre, radii = _girth(body, scalp)
    angles = np.radians(np.linspace(62, 298, 28))
    arc = np.column_stack([np.sin(angles) * radii[0], np.cos(angles) * radii[1], np.zeros_like(angles)])
    crescent = np.vstack([arc, 0.6 * arc[::-1]])
    profile = [(0.8, 0.04), (1.0, 0.005), (1.08, -0.04), (1.06, -drop), (0.98, -drop - 0.03), (0.7, -drop - 0.035)]
    return loft(np.stack([centre + crescent * width + UP * height for width, height in profile]), colour)


def _cap(body: Body, colour: Array) -> list[Mesh]:
    scalp = _scalp(body, TIED_THICKNESS)
    brow = _between_eyes(body) + 0.042 * UP
    crown, rim = clip(replace(body.skin, weights=None), (brow - body.skin.vertices) @ unit([0, -0.15, 1]))
    crown = drape(crown, rim, np.full(len(crown.vertices), 0.014), rounds=2).painted(colour)
    peak = ball(brow + 0.045 * FORWARD, (_girth(body, scalp)[1][0] * 0.9, 0.08, 0.006), WHITE)
    return [crown, peak.painted(colour)]


def _glasses(body: Body, colour: Array) -> list[Mesh]:
    front = _between_eyes(body) + 0.03 * FORWARD
    pieces = [tube([front - 0.01 * RIGHT, front + 0.01 * RIGHT], 0.0025, colour)]
    for side in SIDES:
        outwards = SIGN_OF_SIDE[side] * RIGHT
        lens = [front + outwards * (0.033 + 0.025 * x) + 0.018 * y * UP for x, y in circle(14)]
        arm = [lens[0], front + 0.074 * outwards - 0.03 * FORWARD, front + 0.078 * outwards - 0.11 * FORWARD]
        pieces += [tube([*lens, lens[0]], 0.0028, colour), tube(arm, 0.0028, colour)]
    return pieces
