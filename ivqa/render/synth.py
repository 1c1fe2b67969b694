"""Rendering one labelled scene."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from threadpoolctl import threadpool_limits

from ivqa.core.seeds import seeded
from ivqa.render.assets import LATEST
from ivqa.render.camera import apply_camera_effects, graded
from ivqa.render.geometry import Array
from ivqa.render.labels import label_people
from ivqa.render.layout import lay_out
from ivqa.render.materials import GAMMA
from ivqa.render.mesh import merge
from ivqa.render.plan import Plan, SceneSampler, plan_scene
from ivqa.render.plan_v2 import SamplerV2
from ivqa.render.rays import MISSED, Tracer
from ivqa.render.scenery import build_scenery, choose_location, locations
from ivqa.render.shading import Shader, photographic, random_light
from ivqa.scenes.images import jpeg_bytes, open_upright
from ivqa.scenes.scene import Person, Scene
from ivqa.scenes.settings import ALL_COVERED

JPEG_QUALITY = 92
SKY_DISTANCE = 1000.0
SAMPLERS = {1: SceneSampler, 2: SamplerV2}


def image_name(index: int) -> str:
    return f"{index:06d}.jpg"


def render_scene(
    series: str,
    index: int,
    size: int = 512,
    backgrounds: Sequence[Path] = (),
    draft: bool = False,
    version: int = LATEST,
) -> Scene:
    """Image `index` of a series, as a JPEG whose longest side is `size`, with a mask for every person and part.

    The scene follows from the series' name, the index and the renderer's `version` alone. One of `backgrounds` takes
    the place of the scenery. A `draft` has the same labels and flat colours.

    >>> scene = render_scene("example", 0, size=256, draft=True)
    >>> max(scene.width, scene.height), len(scene.people)
    (256, 1)
    """
    return render_plan(plan_scene(series, index, SAMPLERS[version]), image_name(index), size, backgrounds, draft)


def render_plan(plan: Plan, image_id: str, size: int, backgrounds: Sequence[Path] = (), draft: bool = False) -> Scene:
    # The matrices are small: more threads would only take time from the other renderers.
    with threadpool_limits(1, "blas"):
        pixels, people, tags = _draw(plan, size, backgrounds, draft)
    encoded = jpeg_bytes(Image.fromarray(pixels[:, ::-1] if plan.flipped else pixels), JPEG_QUALITY)
    height, width, _ = pixels.shape
    if plan.twin and plan.twin_change:
        tags |= {"twin": plan.twin, "twin_change": plan.twin_change}
    return Scene(image_id, encoded, width, height, people, coverage=frozenset(ALL_COVERED), group=plan.twin, tags=tags)


def _draw(
    plan: Plan, size: int, backgrounds: Sequence[Path], draft: bool
) -> tuple[Array, list[Person], dict[str, str]]:
    layout, rng = lay_out(plan), seeded(plan.seed, "surroundings")
    camera = layout.camera
    setting = choose_location(plan.version, "sport" if plan.people[0].is_athletic else "daily", rng)
    tags = {"source": "rendered"}
    if plan.version > 1:
        tags |= (
            {"difficulty": "hard", "hard_because": layout.challenge} if layout.challenge else {"difficulty": "ordinary"}
        )
        tags |= {} if backgrounds else {"setting": setting}
    scenery = build_scenery(locations(plan.version)[setting], camera, layout.depth, rng, ground_only=bool(backgrounds))
    tracer = Tracer(merge([figure.mesh for figure in layout.figures] + layout.occluders + scenery.meshes))
    width, height = camera.image_size(size)
    directions = camera.pixel_directions(width, height)
    hits = tracer.cast(camera.eye, directions)
    people = list(label_people(layout, tracer, hits.faces.reshape(height, width), plan.flipped))
    if draft:
        colours = 255 * tracer.mesh.materials[tracer.mesh.faces[:, 0], :3] ** (1 / GAMMA)
        return colours.astype(np.uint8)[hits.faces].reshape(height, width, 3), people, tags

    backdrop = _backdrop(rng.choice(backgrounds), width, height, rng) if backgrounds else None
    light, is_photographic = random_light(rng, scenery.indoors), plan.version > 1
    light = photographic(light, rng) if is_photographic else light
    shader = Shader(tracer, camera, scenery, light, backdrop, textures=is_photographic)
    distances = np.where(hits.faces == MISSED, SKY_DISTANCE, hits.distances)
    beyond_focus = (camera.eye[1] + distances * directions[:, 1] - layout.depth).reshape(height, width)
    linear = shader.picture(directions, hits, width, height)
    linear = graded(linear, beyond_focus, rng) if is_photographic else linear
    return apply_camera_effects(linear, beyond_focus, rng), people, tags


def _backdrop(path: Path, width: int, height: int, rng: random.Random) -> Array:
    fitted = ImageOps.fit(open_upright(path, max(width, height)), (width, height), centering=(rng.random(), 0.7))
    return (np.asarray(fitted, np.float32) / 255) ** GAMMA
