"""Pictures of annotations, for checking them by eye. Every function returns a new image."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from ivqa.body.parts import CLASS_IDS
from ivqa.core.errors import IvqaError
from ivqa.core.files import write_file
from ivqa.scenes import masks
from ivqa.scenes.images import open_upright, png_bytes
from ivqa.scenes.scene import IGNORE_LABEL, Box, Part, Scene

Colour = str | tuple[int, int, int]

MASK_OPACITY = 0.45
CAPTION_HEIGHT_PX = 18
SCENES_ON_A_SHEET = 36
_GOLDEN_ANGLE = 137.5  # hues this far apart keep neighbouring classes distinct


def colour_of(label: str) -> tuple[int, int, int]:
    if label == IGNORE_LABEL:
        return 128, 128, 128
    number = CLASS_IDS.get(label) or zlib.crc32(label.encode(errors="replace"))
    red, green, blue, *_ = ImageColor.getrgb(f"hsv({number * _GOLDEN_ANGLE % 360:.0f}, 80%, 100%)")
    return red, green, blue


def draw_boxes(image: Image.Image, boxes: Sequence[tuple[Sequence[float], Colour, str]]) -> Image.Image:
    """Each box is x1, y1, x2, y2 in pixels of `image`, with its colour and its label."""
    picture = image.convert("RGB")
    pen, taken = ImageDraw.Draw(picture), list[Box]()
    for box, colour, _ in boxes:
        (left, right), (top, bottom) = sorted(box[0::2]), sorted(box[1::2])
        pen.rectangle((left, top, right, bottom), outline=colour, width=max(2, max(picture.size) // 300))
    for box, colour, label in boxes:
        if label:
            _write_label(picture, label, min(box[0::2]), min(box[1::2]), colour, taken)
    return picture


def _write_label(picture: Image.Image, text: str, x: float, y: float, colour: Colour, taken: list[Box]) -> None:
    """On a patch of colour just above the point, moved inside the picture and off earlier labels if need be."""
    pen = ImageDraw.Draw(picture)
    size = max(11, max(picture.size) // 50)
    font = ImageFont.load_default(size)
    text = " ".join(text.split())[:60]
    width, height = pen.textlength(text, font) + 4, size + 3
    x = max(min(x, picture.width - width), 0)
    tops = [max(min(y + rows * (height + 1), picture.height - height), 0) for rows in (-1, 0, -2, 1, -3, 2)]
    y = min(tops, key=lambda top: sum(masks.shared_box_area((x, top, x + width, top + height), one) for one in taken))
    taken.append((x, y, x + width, y + height))
    pen.rectangle((x, y, x + width, y + height), fill=colour)
    is_light = np.asarray(Image.new("RGB", (1, 1), colour).convert("L")).item() > 110
    pen.text((x + 2, y), text, fill="black" if is_light else "white", font=font)


def overlay(scene: Scene, longest_side: int = 640, marked: Sequence[Box] = ()) -> Image.Image:
    """The image with masks tinted, people boxed and numbered, and `marked` boxes in red.

    Limb differences, aids, marked parts and unknown labels (after a `?`) are named. More would hide the picture.
    """
    scale = longest_side / max(scene.width, scene.height)
    size = max(round(scene.width * scale), 1), max(round(scene.height * scale), 1)
    pixels = np.array(open_upright(scene.image, at_least=longest_side).resize(size))
    ignored = [replace(region, label=IGNORE_LABEL) for region in scene.ignored]
    parts = sorted([*scene.parts(), *ignored], key=lambda part: part.layer)
    outlines = [Part("person", person.box, person.mask) for person in scene.people if not person.parts]
    for part in (*scene.unknown_parts, *outlines, *parts):
        _tint(pixels, part)

    for part in parts:
        for x, y in part.points:
            cv2.circle(pixels, (round(x * scale), round(y * scale)), 3, colour_of(part.label), cv2.FILLED)

    picture = Image.fromarray(pixels)
    named: list[tuple[Box, Colour, str]] = [(person.box, "white", f"person {person.id}") for person in scene.people]
    named += [(part.box, colour_of(part.label), f"? {part.label}") for part in scene.unknown_parts]
    owners = {id(part): f"{one.id}: " for one in scene.people if len(scene.people) > 1 for part in one.parts}
    shown = [part for part in parts if _is_named(part) or part.box in marked]
    named += [(part.box, colour_of(part.label), owners.get(id(part), "") + part.label) for part in shown]
    named += [(box, "red", "") for box in marked]
    return draw_boxes(picture, [([edge * scale for edge in box], colour, label) for box, colour, label in named])


def _is_named(part: Part) -> bool:
    return (part.mask is None and not part.is_landmark) or part.meaning.kind != "common"


def _tint(pixels: np.ndarray, part: Part) -> None:
    if part.mask is None:
        return
    colour, (left, top, right, bottom) = colour_of(part.label), masks.box(part.mask)
    rows, y = _shown_between(top, bottom, part.mask["size"][0], pixels.shape[0])
    columns, x = _shown_between(left, right, part.mask["size"][1], pixels.shape[1])
    window, inside = pixels[rows, columns], np.ascontiguousarray(masks.pixels_at(part.mask, x, y))
    window[inside] = window[inside] * (1 - MASK_OPACITY) + np.array(colour) * MASK_OPACITY
    window[inside > cv2.erode(inside.view(np.uint8), np.ones((3, 3), np.uint8))] = colour


def _shown_between(start: float, end: float, full: int, shown: int) -> tuple[slice, np.ndarray]:
    """Along one axis: the picture's pixels around a span of the image, and the image's pixel that each one shows."""
    around = slice(max(int(start * shown / full) - 1, 0), int(end * shown / full) + 2)
    return around, ((np.arange(shown)[around] + 0.5) * full / shown).astype(int)


def save_contact_sheet(scenes: Sequence[Scene], path: Path) -> None:
    """Overlays of up to SCENES_ON_A_SHEET scenes, spread evenly over the source."""
    photos = (scene.image for scene in scenes if isinstance(scene.image, Path))
    if path.suffix.lower() != ".png" or (path.exists() and any(map(path.samefile, photos))):
        raise IvqaError(f"{path}: the contact sheet needs a name that ends in .png, and is not one of the images.")
    shown = min(len(scenes), SCENES_ON_A_SHEET)
    chosen = [scenes[index * len(scenes) // shown] for index in range(shown)]
    cell = 640 if shown <= 9 else 400
    sheet = contact_sheet([overlay(scene, cell) for scene in chosen], [scene.image_id for scene in chosen], cell)
    try:
        write_file(path, png_bytes(sheet))
    except OSError as error:
        raise IvqaError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from None


def contact_sheet(pictures: Sequence[Image.Image], captions: Sequence[str], cell: int) -> Image.Image:
    """Pictures in a near-square grid, each scaled to fit `cell` pixels, with its caption below."""
    columns = max(math.ceil(math.sqrt(len(pictures))), 1)
    rows, row_height = max(math.ceil(len(pictures) / columns), 1), cell + CAPTION_HEIGHT_PX
    sheet = Image.new("RGB", (columns * cell, rows * row_height), "white")
    for index, (picture, caption) in enumerate(zip(pictures, captions, strict=True)):
        tile = Image.new("RGB", (cell, row_height), "white")
        small = picture.copy()
        small.thumbnail((cell, cell))
        tile.paste(small)
        ImageDraw.Draw(tile).text((2, small.height + 1), caption, "black", ImageFont.load_default(12))
        sheet.paste(tile, (index % columns * cell, index // columns * row_height))
    return sheet
