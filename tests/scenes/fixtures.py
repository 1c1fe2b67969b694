"""Small annotation folders for the tests."""

import json

import numpy as np
import pytest
from PIL import Image

from ivqa.core.errors import IvqaError
from ivqa.scenes import masks
from ivqa.scenes.scene import Part, Person, Scene
from ivqa.scenes.source import read_source

WIDTH, HEIGHT = 120, 90

# Someone who faces the camera, so their left is on the image's right.
_LEFT = {"upper_arm": (46, 18, 52, 32), "forearm": (46, 32, 52, 46), "hand": (46, 46, 52, 52)}
_LEFT |= {"thigh": (38, 46, 44, 62), "calf": (38, 62, 44, 80), "shoe": (38, 80, 44, 86)}
FACING = {"person": (16, 2, 52, 86), "hair": (28, 2, 40, 7), "face": (28, 7, 40, 18), "upper_clothes": (22, 18, 46, 46)}
FACING |= {f"left_{name}": box for name, box in _LEFT.items()}
FACING |= {f"right_{name}": (68 - x2, y1, 68 - x1, y2) for name, (x1, y1, x2, y2) in _LEFT.items()}


def save_image(path, size=(WIDTH, HEIGHT), seed=0, **options):
    """A smooth picture that differs with the seed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    coarse = np.random.default_rng(seed).integers(0, 256, (6, 8, 3), np.uint8)
    Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC).save(path, **options)
    return path


def shape(label, box, group=None, kind="polygon", **more):
    left, top, right, bottom = box
    corners = [[left, top], [right, top], [right, bottom], [left, bottom]]
    points = corners[::2] if kind == "rectangle" else corners
    return {"label": label, "points": points, "group_id": group, "shape_type": kind} | more


def figure(changes=None, group=1, shift=0):
    """The shapes of FACING. `changes` gives some another label, or None to leave them out."""
    labels = {label: label for label in FACING} | (changes or {})
    moved = {label: (x1 + shift, y1, x2 + shift, y2) for label, (x1, y1, x2, y2) in FACING.items()}
    return [shape(labels[label], box, group) for label, box in moved.items() if labels[label]]


def save_labelme(folder, name, shapes, seed=0, **more):
    image = save_image(folder / name, seed=seed)
    record = {"shapes": shapes, "imagePath": image.name, "imageWidth": WIDTH, "imageHeight": HEIGHT} | more
    image.with_suffix(".json").write_text(json.dumps(record))
    return image.with_suffix(".json")


def block(label, box, **details):
    """A part whose mask fills its box."""
    pixels = np.zeros((HEIGHT, WIDTH), bool)
    pixels[box[1] : box[3], box[0] : box[2]] = True
    return Part(label, tuple(map(float, box)), masks.encode(pixels), **details)


def person_of(person_id, parts, **details):
    mask = masks.union([part.mask for part in parts if part.meaning.kind != "aid"])
    return Person(person_id, masks.box(mask), mask, parts=parts, **details)


def two_people(folder, name="a.png"):
    """One person on two crutches, one with a prosthesis, and an empty wheelchair within the first one's box."""
    first = [
        block("face", (20, 5, 30, 15)),
        block("left_hand", (40, 30, 46, 36), difficult=True),
        block("right_shoe", (10, 75, 20, 85)),
        block("left_thigh_residual", (26, 45, 34, 60)),
        block("crutch", (4, 20, 7, 85)),
        block("crutch", (48, 20, 51, 85)),
    ]
    second = [block("upper_clothes", (70, 10, 100, 45)), block("right_calf_prosthesis_functional", (72, 45, 80, 85))]
    people = [
        person_of("0", first, action="walking", description='Says "hi",\nand waves.', tags={"view": "front"}),
        person_of("7", second, functional_classes=["s7501", "T64"], instruction="- Ask first.", tags={"view": "back"}),
    ]
    loose = [block("wheelchair", (12, 18, 38, 42))]
    return Scene(name, save_image(folder / name), WIDTH, HEIGHT, people, loose, split="test", group="g1")


def only_scene(path, **options):
    (scene,) = read_source(path, **options).scenes
    return scene


def areas(scene):
    """Each part's label and pixels, or None for a box."""
    return [(part.label, part.mask and masks.area(part.mask)) for part in scene.parts()]


def refusal(path, **options):
    with pytest.raises(IvqaError) as caught:
        read_source(path, **options)
    return str(caught.value)
