"""Turning people to the camera, standing them in a row and framing them, so that what is asked about can be seen."""

import random
from dataclasses import dataclass, replace

import numpy as np

from ivqa.core.seeds import seeded
from ivqa.render.bodies import load_body
from ivqa.render.camera import Camera
from ivqa.render.figure import Figure, build_figure
from ivqa.render.geometry import FORWARD, UP, Array, rotation, unit
from ivqa.render.mesh import Mesh, merge
from ivqa.render.plan import Plan
from ivqa.render.props import build_prop
from ivqa.render.rays import ACTION, MISSED, Tracer

# Labels ask for a visibility of 0.5. The layout asks for more, so that few labels are close calls.
CLEAR = 0.7
TURNS_TRIED = 36
PROFILE_DEGREES = 18  # so near a side view, it is hard to tell which leg is the nearer
FINE_DETAIL = ("face", "left_hand", "right_hand")  # half of a person's triangles, which seldom hide anything
VIEW_DEGREES = {"front": (0, 55), "side": (55, 125), "back": (125, 180)}
ASPECTS = [2 / 3, 3 / 4, 3 / 4, 1, 1, 1, 4 / 3, 4 / 3, 3 / 2, 16 / 9]
TIGHT = (0.86, 0.97)
CROP_MARGIN = 0.06
HIGH_EYE = 1.4  # metres more, for an action that has to be seen from above
HIDDEN_SHARE = 0.15  # of a person, that makes them partly hidden
SMALL_SCALE = 105  # pixels to the metre at 512, below which people are small
Range = tuple[float, float]


@dataclass(frozen=True)
class Staging:
    """Camera and layout parameters of one kind of picture. The defaults are version 1's."""

    distance: Range = (3.4, 6.5)
    gap: Range = (-0.08, 0.25)  # between neighbours
    depth: Range = (0.96, 1.08)  # of each person, in distances
    # The share of the picture that the people fill, with how often.
    fills: tuple[tuple[Range, float], ...] = ((TIGHT, 0.68), ((0.68, 0.86), 0.24), ((0.4, 0.68), 0.08))
    widest: float = 4.9  # metres of view; beyond it a hook is too few pixels to make out
    # Heights between which a close-up is framed, as shares of the people's own, with how often it is tried.
    crops: tuple[tuple[Range, float], ...] = (((0, 1), 0.52), ((0.42, 1), 0.26), ((0.2, 1), 0.16), ((0, 0.58), 0.06))
    occluders: tuple[str, ...] = ("bin", "cone", "planter", "bush", "railing", "lamp post")
    occluder_chance: float = 0.22
    occluder_tries: int = 1  # with more, one is sought that hides part of someone
    back_cost: int = 0  # against a back view that was not planned


ORDINARY = Staging(
    distance=(2.8, 6),
    fills=((TIGHT, 0.7), ((0.68, 0.86), 0.3)),
    widest=3.2,
    crops=(((0, 1), 0.42), ((0.5, 1), 0.22), ((0.38, 1), 0.2), ((0.2, 1), 0.08), ((0, 0.58), 0.08)),
    occluders=("bin", "cone", "bollard", "shrub", "railing", "house plant"),
    occluder_chance=0.12,
    back_cost=5,
)
_WHOLE = replace(ORDINARY, crops=(((0, 1), 1),))
STAGINGS = {
    None: ORDINARY,
    "small": replace(_WHOLE, distance=(6, 9), fills=(((0.2, 0.3), 1),), widest=5.5),
    "crowd": replace(_WHOLE, gap=(-0.2, 0.02), depth=(0.92, 1.2), occluder_chance=0),
    "hidden": replace(
        _WHOLE,
        occluders=("low wall", "crates", "pillar", "shrub", "fence", "bin"),
        occluder_chance=1,
        occluder_tries=24,
    ),
    "back view": _WHOLE,
    "decoys": replace(ORDINARY, crops=(((0, 1), 0.6), ((0.2, 1), 0.4))),
}


@dataclass(frozen=True)
class Layout:
    figures: list[Figure]
    views: list[str]
    camera: Camera
    occluders: list[Mesh]
    depth: float  # how far behind the origin the people and their props reach
    challenge: str | None  # what makes the finished picture hard


def lay_out(plan: Plan) -> Layout:
    rng, staging = seeded(plan.seed, "stage"), Staging() if plan.version == 1 else STAGINGS[plan.challenge]
    eye = np.array([0, -rng.uniform(*staging.distance) - 1.2 * (len(plan.people) - 1), rng.triangular(0.6, 2.5, 1.3)])
    if any(character.spec.from_above for character in plan.people):
        eye[2] += HIGH_EYE
    # Each slot holds one figure, or two if the image has a twin. Choices are made for both alike.
    variants = [plan.people, plan.twin_people] if plan.twin_people else [plan.people]
    slots = [[build_figure(character) for character in characters] for characters in zip(*variants, strict=True)]
    if plan.people[0].spec.partner:
        figures, views = _face_to_face([figure for [figure] in slots], eye, staging, rng)
        everyone = figures
    else:
        turns = [_best_turn(versions, eye, staging, rng) for versions in slots]
        slots = [_turned(versions, degrees) for versions, degrees in zip(slots, turns, strict=True)]
        slots, views = _lined_up(slots, eye, staging, rng), list(map(_view_at, turns))
        figures, everyone = [versions[0] for versions in slots], [figure for versions in slots for figure in versions]
    camera = _framed(everyone, eye, plan.in_full_view, staging, rng)
    occluders = [] if plan.in_full_view else _occluders(everyone, camera, staging, rng)
    depth = max(float(figure.mesh.vertices[:, 1].max()) for figure in everyone)
    return Layout(figures, views, camera, occluders, depth, _challenge(plan, camera, views, bool(occluders)))


def _challenge(plan: Plan, camera: Camera, views: list[str], is_occluded: bool) -> str | None:
    """Some actions are seen only from behind, and some need a wide view, whatever was planned."""
    holds = {
        "crowd": plan.challenge == "crowd",
        "decoys": plan.challenge == "decoys",
        "hidden": plan.challenge == "hidden" and is_occluded,
        "small": camera.pixels_per_metre(UP, 512) < SMALL_SCALE,
        "back view": "back" in views,
    }
    return next((name for name, is_so in holds.items() if is_so), None)


def _turned(figures: list[Figure], degrees: float) -> list[Figure]:
    return [figure.placed(rotation(UP, 180 + degrees)) for figure in figures]


def _face_to_face(
    pair: list[Figure], eye: Array, staging: Staging, rng: random.Random
) -> tuple[list[Figure], list[str]]:
    placed = []
    for figure, degrees in zip(pair, (0.0, 180.0), strict=True):
        turn, away = rotation(UP, degrees), figure.character.spec.partner * load_body(figure.character.body).scale
        placed.append(figure.placed(turn, turn @ FORWARD * -away))
    together = replace(placed[0], mesh=merge([one.mesh for one in placed]))
    degrees = _best_turn([replace(together, landmarks=placed[0].landmarks + placed[1].landmarks)], eye, staging, rng)
    return _turned(placed, degrees), [_view_at(degrees), _view_at(180 - abs(degrees))]


def _view_at(degrees: float) -> str:
    return next(view for view, (_, most) in VIEW_DEGREES.items() if abs(degrees) <= most)


def _best_turn(versions: list[Figure], eye: Array, staging: Staging, rng: random.Random) -> float:
    """Degrees away from facing the camera. Limb differences count most, then the action, then the planned view."""
    character = versions[0].character
    ranges = character.spec.seen_from
    turns = [rng.choice([-1, 1]) * rng.uniform(*rng.choice(ranges)) for _ in range(TURNS_TRIED)]
    eyes = np.array([rotation(UP, -180 - degrees) @ eye for degrees in turns])
    scores = np.array([3 * (_view_at(degrees) == character.view) for degrees in turns])
    if character.view != "back":
        scores -= staging.back_cost * np.array([_view_at(degrees) == "back" for degrees in turns])
    if any(difference.kind == "leg" for figure in versions for difference in figure.character.differences):
        scores -= 6 * (np.abs(np.abs(turns) - 90) < PROFILE_DEGREES)
    for figure in versions:
        tracer = Tracer(figure.mesh.without(FINE_DETAIL))
        for landmark in figure.landmarks:
            visibility = tracer.visibility(landmark, eyes)
            worth = 4 if landmark.fact == ACTION else 12 if landmark.is_needed else 2
            scores += worth * ((visibility >= CLEAR).astype(int) + (visibility >= CLEAR - 0.15))
    return turns[int(scores.argmax())]


def _lined_up(slots: list[list[Figure]], eye: Array, staging: Staging, rng: random.Random) -> list[list[Figure]]:
    """Side by side on an arc round the camera, which keeps each one's turn towards it."""
    foot = eye * [1, 1, 0]
    bearings, edge = [], 0.0
    for versions in slots:
        across = np.concatenate([figure.mesh.vertices[figure.mesh.vertices[:, 2] > 0.02, 0] for figure in versions])
        bearings.append(edge - float(across.min()))
        edge += float(np.ptp(across)) + rng.uniform(*staging.gap)
    lined_up = []
    for versions, bearing in zip(slots, bearings, strict=True):
        turn = rotation(UP, np.degrees((bearing - np.mean(bearings)) / eye[1]))
        place = foot - turn @ foot * rng.uniform(*staging.depth)
        lined_up.append([figure.placed(turn, place) for figure in versions])
    return lined_up


def _framed(figures: list[Figure], eye: Array, in_full_view: bool, staging: Staging, rng: random.Random) -> Camera:
    outline = np.vstack([figure.outline for figure in figures])
    camera = Camera.looking(eye, (outline.min(axis=0) + outline.max(axis=0)) / 2, rng.gauss(0, 2))
    if in_full_view:
        return _window(camera, outline, TIGHT, staging, rng)
    bottom, top = _weighted(staging.crops, rng)
    heights = outline[:, 2] / outline[:, 2].max()
    close = _window(camera, outline[(heights >= bottom) & (heights <= top)], TIGHT, staging, rng)
    if (bottom, top) != (0, 1) and _is_fair_crop(close, figures, shows_head=top == 1):
        return close
    return _window(camera, outline, _weighted(staging.fills, rng), staging, rng)


def _weighted(choices: tuple[tuple[Range, float], ...], rng: random.Random) -> Range:
    return rng.choices([choice for choice, _ in choices], [weight for _, weight in choices])[0]


def _is_fair_crop(camera: Camera, figures: list[Figure], shows_head: bool) -> bool:
    """A close-up keeps every limb difference. Only a lone person's may cost the head and the action."""
    needed = [landmark for figure in figures for landmark in figure.landmarks if landmark.is_needed]
    if not shows_head:
        if len(figures) > 1 or not figures[0].character.differences:
            return False
        needed = [landmark for landmark in needed if landmark.limb]
    return all(camera.frames(one.points, CROP_MARGIN * bool(one.limb)).mean() >= one.share for one in needed)


def _window(camera: Camera, points: Array, fill: Range, staging: Staging, rng: random.Random) -> Camera:
    """A window of a common shape with the points somewhere inside it."""
    projected = camera.project(points)
    low, high = projected.min(axis=0), projected.max(axis=0)
    width, height = high - low
    aspect = rng.choice([aspect for aspect in ASPECTS if 0.8 * min(width / height, 2) <= aspect <= 1 + width / height])
    tight = np.array([aspect, 1]) * max(height, width / aspect)
    widest = staging.widest / -camera.eye[1] / tight.max()
    extent = tight * max(min(1 / rng.uniform(*fill), widest), 1.03)
    shift = np.array([rng.uniform(-0.42, 0.42), rng.uniform(-0.3, 0.3)]) * (extent - (high - low))
    return replace(camera, centre=(low + high) / 2 + shift, extent=extent)


def _occluders(figures: list[Figure], camera: Camera, staging: Staging, rng: random.Random) -> list[Mesh]:
    """Now and then something stands in front of the people, unless it would hide what is needed."""
    if rng.random() > staging.occluder_chance:
        return []
    needed = [landmark for figure in figures for landmark in figure.landmarks if landmark.is_needed]
    for _ in range(staging.occluder_tries):
        depth = min(float(figure.mesh.vertices[:, 1].min()) for figure in figures) - rng.uniform(0.4, 0.8)
        place = (rng.uniform(*camera.span_at(depth)), depth, 0)
        mesh = build_prop(rng.choice(staging.occluders), rng).placed(np.eye(3), place).labelled("scenery")
        tracer = Tracer(mesh)
        if staging.occluder_tries > 1 and max(_hidden_share(one, tracer, camera) for one in figures) < HIDDEN_SHARE:
            continue
        if all(tracer.visibility(landmark, camera.eye[None])[0] >= CLEAR for landmark in needed):
            return [mesh]
    return []


def _hidden_share(figure: Figure, occluder: Tracer, camera: Camera) -> float:
    """By cells of 10 cm, since most of a body's vertices are in its face and hands."""
    places = np.unique(figure.outline.round(1), axis=0)
    return float((occluder.cast(camera.eye, unit(places - camera.eye)).faces != MISSED).mean())
