"""Training images at the parser's size, and the sampling of images and augmented views for each step."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from ivqa.body.parts import IGNORE_ID
from ivqa.core.errors import IvqaError
from ivqa.core.seeds import digest
from ivqa.core.workers import map_images
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.load import LabelledSet
from ivqa.parsing.maps import checked_classes

MAX_PEOPLE = 255
ZOOMS, MAX_TURN = (0.8, 1.5), math.radians(12)
COMMON_ENOUGH = 0.15  # a class in fewer than this share of the images is rare
MAX_REPEATS = 6
AIMED_SHARE = 0.6
CLOSE_UP_MARGIN, CLOSE_UP_ZOOMS = 0.06, (0.85, 1.2)  # the margin is a share of the person's longer side
LEAST_CLOSE_UP = 32  # pixels; anyone smaller has nothing to enlarge
WHOLE_EVERY = 8

Window = tuple[int, int, int, int]  # left, top, right and bottom


class Sample(NamedTuple):
    """`planes` is [5, side, side]: red, green, blue, class and person, with the picture at the top left.

    `extent` is the picture's width and height, and `places` has a point in each class, as shares of the side.
    A close-up shows one `window` of its `image`.
    """

    planes: np.ndarray | None
    extent: tuple[float, float]
    places: dict[int, tuple[float, float]]
    has_people: bool
    fingerprint: str
    image: int = 0
    window: Window | None = None


def fitted_size(size: Sequence[int], side: int) -> tuple[int, int]:
    width, height = (max(round(length * side / max(size)), 1) for length in size)
    return width, height


def close_up(mask: np.ndarray) -> Window | None:
    """The crop around one person, with a margin. None if they are too small."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    if max(width, height) < LEAST_CLOSE_UP:
        return None
    margin = round(CLOSE_UP_MARGIN * max(width, height))
    right, bottom = min(left + width + margin, mask.shape[1]), min(top + height + margin, mask.shape[0])
    return max(left - margin, 0), max(top - margin, 0), right, bottom


def read_samples(numbered: tuple[int, LabelledImage], side: int, class_count: int, close_ups: bool) -> list[Sample]:
    """An image's samples. `close_ups` adds a crop of each person, and drops most whole images of just one person."""
    index, image = numbered
    maps = image.maps()
    classes, photo = checked_classes(maps, class_count, may_ignore=True), image.picture_for(maps)
    windows: list[Window | None] = []
    if close_ups and maps.persons is not None:
        windows += filter(None, (close_up(maps.persons == one) for one in np.unique(maps.persons) if one))
    if len(windows) != 1 or index % WHOLE_EVERY == 0:
        windows.append(None)
    samples = []
    for window in windows:
        left, top, right, bottom = box = window or (0, 0, *photo.size)
        persons = None if maps.persons is None else maps.persons[top:bottom, left:right]
        sample = _sample(image.name, photo.crop(box), classes[top:bottom, left:right], persons, side)
        samples.append(sample._replace(image=index, window=window))
    return samples


def _sample(name: str, photo: Image.Image, classes: np.ndarray, persons: np.ndarray | None, side: int) -> Sample:
    width, height = size = fitted_size(photo.size, side)
    planes = np.zeros((5, side, side), np.uint8)
    planes[3] = IGNORE_ID
    planes[:3, :height, :width] = np.moveaxis(np.asarray(photo.resize(size, Image.Resampling.BILINEAR)), 2, 0)
    planes[3, :height, :width] = classes = _resized_ids(classes, size)
    if persons is not None:
        persons = _resized_ids(persons.astype(np.int32), size)
        numbers = np.searchsorted(np.union1d([0], persons[persons > 0]), persons)
        planes[4, :height, :width] = numbers * (numbers <= MAX_PEOPLE)

    places, areas = {}, np.bincount(classes.ravel())
    for number in np.flatnonzero(areas[1:IGNORE_ID]) + 1:
        y, x = divmod(int(np.flatnonzero(classes == number)[areas[number] // 2]), width)
        places[int(number)] = x / side, y / side
    extent = width / side, height / side
    return Sample(planes, extent, places, bool(planes[4].any()), digest(name, areas.tolist()))


def _resized_ids(ids: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    return np.asarray(Image.fromarray(ids).resize(size, Image.Resampling.NEAREST))


class View(NamedTuple):
    """The centre as shares of the side, and the turn in radians."""

    x: float
    y: float
    zoom: float
    turn: float
    flipped: bool


@dataclass(frozen=True)
class Samples:
    """Every image is read once at the start, so a bad file stops the run before it has cost anything."""

    source: LabelledSet
    side: int
    samples: list[Sample]
    images_with: Counter[int]
    close_ups: bool = False

    @classmethod
    def read(cls, source: LabelledSet, side: int, memory_gb: float, close_ups: bool = False) -> "Samples":
        reader = partial(read_samples, side=side, class_count=len(source.classes), close_ups=close_ups)
        read = chain.from_iterable(map_images(reader, list(enumerate(source.images)), "Reading images"))
        kept = memory_gb * 1e9 / (5 * side**2)
        samples = [sample if index < kept else sample._replace(planes=None) for index, sample in enumerate(read)]
        images_with = Counter(number for sample in samples for number in sample.places)
        if not images_with:
            raise IvqaError(f"{source.title}: has no mask of any class. Trace boxes with `ivqa parsing trace` first.")
        return cls(source, side, samples, images_with, close_ups)

    def planes(self, index: int) -> np.ndarray:
        sample = self.samples[index]
        if (planes := sample.planes) is None:
            image = sample.image, self.source.images[sample.image]
            again = read_samples(image, self.side, len(self.source.classes), self.close_ups)
            planes = next(one.planes for one in again if one.window == sample.window)
        assert planes is not None
        return planes

    def epoch(self, favour_rare: bool) -> list[int]:
        """One epoch's sample indices. `favour_rare` is the repeat factor sampling of LVIS."""
        order: list[int] = []
        owed = 0.5
        for index, sample in enumerate(self.samples):
            fewest = min((self.images_with[number] for number in sample.places), default=math.inf)
            rarity = COMMON_ENOUGH * len(self.samples) / fewest if favour_rare else 1
            repeats, owed = divmod(owed + min(max(math.sqrt(rarity), 1), MAX_REPEATS), 1)
            order += [index] * int(repeats)
        return order

    def view(self, index: int, rng: random.Random, favour_rare: bool) -> View:
        """A random view. With `favour_rare` it is often centred near one of the image's classes, rarer ones more so."""
        zooms = CLOSE_UP_ZOOMS if self.close_ups else ZOOMS
        sample, zoom = self.samples[index], math.exp(rng.uniform(*map(math.log, zooms)))
        slack = [max(length - 1 / zoom, 0) / 2 + 0.05 for length in sample.extent]
        shifts = [rng.uniform(-room, room) for room in slack]
        turn, flipped = rng.uniform(-MAX_TURN, MAX_TURN), rng.random() < 0.5
        if favour_rare and sample.places and rng.random() < AIMED_SHARE:
            [place] = rng.choices(list(sample.places.values()), [1 / self.images_with[one] for one in sample.places])
            wanted = (at + rng.uniform(-0.2, 0.2) - length / 2 for at, length in zip(place, sample.extent, strict=True))
            shifts = [min(max(shift, -room), room) for shift, room in zip(wanted, slack, strict=True)]
        return View(sample.extent[0] / 2 + shifts[0], sample.extent[1] / 2 + shifts[1], zoom, turn, flipped)
