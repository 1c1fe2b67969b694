"""Shading: a primary ray per pixel, shadow rays averaged over neighbouring pixels, and supersampling along edges."""

import random
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ivqa.render.camera import Camera
from ivqa.render.geometry import UP, Array, dot, ramp, rotation, unit
from ivqa.render.materials import material
from ivqa.render.mesh import LABEL_IDS
from ivqa.render.rays import MISSED, Hits, Tracer
from ivqa.render.scenery import Scenery, noise
from ivqa.render.textures import texture_factors

PATTERN = 4  # pixels in a square of this side cast different shadow rays, and then share what they found
SKY_RAYS_ON_PEOPLE = 2
SURFACE_OFFSET = 0.003
EDGE_CONTRAST = 0.07
SUBPIXELS = np.array([[0.375, 0.1], [0.9, 0.625], [0.2, 0.8]])
SKIES = [((120, 165, 225), (212, 224, 235)), ((170, 184, 204), (222, 224, 228)), ((130, 156, 206), (240, 220, 198))]


@dataclass(frozen=True)
class Light:
    """Colours are linear RGB."""

    sun_direction: Array
    sun_size: float
    sun: Array
    ambient: Array
    zenith: Array
    horizon: Array
    cloud_shift: float
    floor: float = 0.42  # the share of the ambient light that reaches even a crevice
    open: float = 0.62  # and what the open sky adds


def random_light(rng: random.Random, indoors: bool) -> Light:
    """The sun stays on the camera's side, so that no limb is lost in silhouette."""
    height = np.radians(rng.uniform(25, 62))
    direction = rotation(UP, rng.uniform(-70, 70)) @ [0, -np.cos(height), np.sin(height)]
    is_soft = indoors or rng.random() < 0.3
    strength = rng.uniform(0.45, 0.65) if is_soft else rng.uniform(0.75, 1.05)
    warmth = rng.uniform(0, 0.13)
    zenith, horizon = (material(colour)[:3] for colour in rng.choice(SKIES))
    return Light(
        sun_direction=direction.astype(np.float32),
        sun_size=0.22 if is_soft else 0.04,
        sun=np.array([1 + warmth, 1, 1 - warmth], np.float32) * strength,
        ambient=np.array([0.96, 1, 1.06], np.float32) * (0.98 - 0.5 * strength),
        zenith=zenith,
        horizon=horizon,
        cloud_shift=rng.uniform(0, 512),
    )


def photographic(light: Light, rng: random.Random) -> Light:
    """Version 2's light: more often soft, further to the side, and with deeper shade."""
    turned = rotation(UP, rng.uniform(-22, 22)).astype(np.float32) @ light.sun_direction
    size = light.sun_size if rng.random() < 0.5 else rng.uniform(0.2, 0.5)
    sun, ambient = light.sun * rng.uniform(1, 1.45), light.ambient * rng.uniform(0.75, 1.1)
    floor = rng.uniform(0.1, 0.3)
    return replace(light, sun_direction=turned, sun_size=size, sun=sun, ambient=ambient, floor=floor, open=1.1 - floor)


@dataclass(frozen=True)
class Surfaces:
    """The surface that each ray hits. Values are undefined where `hit` is false."""

    directions: Array
    hit: Array
    is_near: Array  # a person, or something that they use
    distances: Array
    points: Array
    normals: Array
    materials: Array


def _even_directions(count: int) -> Array:
    """Spread evenly over the sphere, with neighbours in the list far apart."""
    order = np.arange(count) * 7 % count
    heights, angles = 1 - (2 * order + 1) / count, order * np.pi * (3 - np.sqrt(5))
    radii = np.sqrt(1 - heights**2)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles), heights]).astype(np.float32)


class Shader:
    def __init__(
        self, tracer: Tracer, camera: Camera, scenery: Scenery, light: Light, backdrop: Array | None, textures: bool
    ) -> None:
        """`backdrop` is a linear picture that takes the place of sky and ground, and catches the shadows."""
        self.tracer, self.camera, self.scenery, self.light, self.backdrop = tracer, camera, scenery, light, backdrop
        self.mesh, self.textures = tracer.mesh, textures
        self._of_vertices = np.hstack([self.mesh.normals(), self.mesh.materials[:, :4]], dtype=np.float32)

    def picture(self, directions: Array, hits: Hits, width: int, height: int) -> Array:
        """[height, width, 3] linear colour, from the rays through the pixels' centres."""
        surfaces = self._surfaces(directions, hits)
        lit = self._light_shares(surfaces, width, height)
        colours = self._colours(surfaces, lit, np.arange(width * height))

        brightness = np.sqrt(colours).reshape(height, width, 3)
        contrast = cv2.morphologyEx(brightness, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        edges = np.flatnonzero(contrast.reshape(-1, 3) @ np.ones(3, np.float32) > 3 * EDGE_CONTRAST)
        rows, columns = np.divmod(edges, width)
        total = colours[edges]
        for across, down in SUBPIXELS:
            rays = self.camera.directions((columns + across) / width, (rows + down) / height)
            edge_surfaces = self._surfaces(rays, self.tracer.cast(self.camera.eye, rays))
            total += self._colours(edge_surfaces, lit[edges], edges)
        colours[edges] = total / (1 + len(SUBPIXELS))
        return colours.reshape(height, width, 3)

    def _surfaces(self, directions: Array, hits: Hits) -> Surfaces:
        hit = hits.faces != MISSED
        first, second, third = (self._of_vertices.take(corner, 0) for corner in self.mesh.faces.take(hits.faces, 0).T)
        blended = (
            first + (second - first) * (hits.second * hit)[:, None] + (third - first) * (hits.third * hit)[:, None]
        )
        normals, materials = unit(blended[:, :3]), blended[:, 3:]
        normals[dot(normals, directions) > 0.2] *= -1
        distances = np.where(hit, hits.distances, 0)
        points = self.camera.eye.astype(np.float32) + directions * distances[:, None]
        labels = self.mesh.labels[hits.faces]
        on_ground = labels == LABEL_IDS["ground"]
        far = on_ground | (labels == LABEL_IDS["scenery"])
        if self.textures:
            numbers = np.rint(self.mesh.materials[self.mesh.faces[hits.faces, 0], 4]).astype(np.int32)
            materials[:, :3] *= texture_factors(numbers, points)
        if self.backdrop is None:
            materials[far] = self.scenery.textured(materials[far], points[far], on_ground[far])
        else:
            materials[on_ground] = np.nan
        return Surfaces(directions, hit, hit & ~far, distances, points, normals, materials)

    def _light_shares(self, surfaces: Surfaces, width: int, height: int) -> Array:
        """[pixel, 2]: the shares of the sun and of the sky that each pixel's surface sees."""
        slots = (np.arange(height)[:, None] % PATTERN * PATTERN + np.arange(width) % PATTERN).ravel()
        scatter = _even_directions(PATTERN**2 * SKY_RAYS_ON_PEOPLE).reshape(SKY_RAYS_ON_PEOPLE, -1, 3)
        origins = surfaces.points + SURFACE_OFFSET * surfaces.normals
        lit = np.ones((width * height, 2), np.float32)
        for group, rounds in ((surfaces.is_near, scatter), (surfaces.hit & ~surfaces.is_near, scatter[:1])):
            pixels = np.flatnonzero(group)
            starts, normals = origins.take(pixels, 0), surfaces.normals.take(pixels, 0)
            found = np.zeros((2, len(pixels)))
            for directions in rounds:
                jitter = directions.take(slots[pixels], 0)
                found[0] += self.tracer.is_unoccluded(starts, self.light.sun_direction + self.light.sun_size * jitter)
                found[1] += self.tracer.is_unoccluded(starts, normals + 0.98 * jitter)
            # Averaging within the group alone keeps a person's shadows from leaking onto what is behind them.
            weighted = np.zeros((width * height, 3), np.float32)
            weighted[pixels] = np.column_stack([*found / len(rounds), np.ones(len(pixels))])
            shared = cv2.GaussianBlur(cv2.blur(weighted.reshape(height, width, 3), (PATTERN, PATTERN)), (3, 3), 0)
            shared = shared.reshape(-1, 3).take(pixels, 0)
            lit[pixels] = shared[:, :2] / shared[:, 2:]
        return lit

    def _colours(self, surfaces: Surfaces, lit: Array, pixels: Array) -> Array:
        light, normals = self.light, surfaces.normals
        sunlit, skylit = lit.T
        direct = sunlit * np.clip(0.9 * (normals @ light.sun_direction) + 0.1, 0, 1)
        scattered = (light.floor + light.open * skylit) * (0.92 + 0.12 * normals[:, 2])
        colours = surfaces.materials[:, :3] * (direct[:, None] * light.sun + scattered[:, None] * light.ambient)

        near = np.flatnonzero(surfaces.is_near)
        colours[near] = self._with_gloss(colours[near], surfaces, near, lit[near])
        if self.backdrop is not None:
            shows = np.flatnonzero(~surfaces.hit | np.isnan(colours[:, 0]))
            shadow = (0.6 + 0.4 * sunlit[shows]) * (0.5 + 0.5 * skylit[shows])
            colours[shows] = self.backdrop.reshape(-1, 3)[pixels[shows]] * shadow[:, None]
            return colours
        colours += (light.horizon - colours) * (0.85 * ramp(surfaces.distances, 6, 120))[:, None]
        colours[~surfaces.hit] = self._sky(surfaces.directions[~surfaces.hit])
        return colours

    def _with_gloss(self, colours: Array, surfaces: Surfaces, near: Array, lit: Array) -> Array:
        normals, directions, gloss = surfaces.normals[near], surfaces.directions[near], surfaces.materials[near, 3]
        facing = -dot(normals, directions)
        highlight = np.clip(dot(normals, unit(self.light.sun_direction - directions)), 0, 1) ** (12 + 70 * gloss)
        sheen = (0.03 + 0.3 * gloss) * np.clip(1 - facing, 0, 1) ** 3
        # Metal mirrors the bright sky above the horizon and the dark ground below it.
        mirrored = 0.35 + 0.95 * ramp(directions[:, 2] + 2 * facing * normals[:, 2], -0.35, 0.15)
        colours = colours * (1 + ramp(gloss, 0.65, 1) * (mirrored - 1))[:, None]
        return colours + (gloss * highlight * lit[:, 0] + sheen * lit[:, 1])[:, None]

    def _sky(self, directions: Array) -> Array:
        light, rise = self.light, np.maximum(directions[:, 2], 0)
        clear = light.horizon + (light.zenith - light.horizon) * np.minimum(4 * rise, 1)[:, None]
        clouds = ramp(noise(light.cloud_shift + 500 * directions[:, 0], light.cloud_shift + 1500 * rise), 0, 3)
        return clear + (0.9 - clear) * clouds[:, None]
