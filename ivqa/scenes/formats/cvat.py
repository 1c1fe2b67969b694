"""CVAT's own export, "CVAT for images 1.1": one XML file for a task or project."""

import io
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException, ElementTree

from ivqa.core.errors import IvqaError, attempt, located
from ivqa.core.files import read_text
from ivqa.scenes import masks
from ivqa.scenes.folder import SourceFolder, split_named
from ivqa.scenes.formats import shapes
from ivqa.scenes.scene import Rle, Scene

MAX_XML_DEPTH = 32  # CVAT itself goes 8 deep

_TAGS_WITHOUT_AREA = ("points", "polyline", "skeleton", "tag")


def find(folder: SourceFolder) -> list[Path]:
    return [file for file in folder.annotation_files(".xml") if shapes.mentions(file, "<annotations")]


def read(folder: SourceFolder, files: list[Path]) -> Iterator[Scene | IvqaError]:
    for path in files:
        root = attempt(_read_xml, path)
        if isinstance(root, IvqaError):
            yield root
            continue
        if root.find("{*}track") is not None:
            yield IvqaError(f'{path}: holds video tracks. Export it as "CVAT for images".')
        yield from (attempt(_read_image, folder, path, image) for image in root.iterfind("{*}image"))


def _read_xml(path: Path) -> Element:
    events, depth = ElementTree.iterparse(io.StringIO(read_text(path).lstrip()), ("start", "end")), 0
    try:
        for event, _ in events:
            depth += 1 if event == "start" else -1
            if depth > MAX_XML_DEPTH:
                raise IvqaError(f"{path}: the XML nests more than {MAX_XML_DEPTH} deep. Export it again from CVAT.")
    except (ParseError, DefusedXmlException) as error:
        raise IvqaError(f"{path}: broken XML ({error}). Export it again from CVAT.") from None
    return events.root


def _read_image(folder: SourceFolder, path: Path, image: Element) -> Scene:
    name, split = image.get("name", ""), split_named(image.get("subset", ""))
    with located(f"{path}: image {name}"):
        width, height = (int(_number(image, side, 0)) for side in ("width", "height"))
        elements = sorted(image, key=lambda element: _number(element, "z_order", 0))
    stated = f"images/{image.get('subset', '')}/{name}"
    found = folder.find_image(path, stated, f"images/{name}", name, split=split)
    scene = shapes.start_scene(folder, path, found, name, (width, height))
    scene.split = split or scene.split
    for element in elements:
        with located(f"{path}: image {name}, {element.get('label')}"):
            _add_element(scene, element)
    return scene


def _add_element(scene: Scene, element: Element) -> None:
    kind, label = element.tag.rpartition("}")[2], element.get("label", "")
    marks = {child.get("name", "").lower(): child.text for child in element.iterfind("{*}attribute")}
    details = shapes.marked_details(marks, shapes.cvat_group(marks.get("group"), element.get("group_id")))
    angle = _number(element, "rotation", 0)
    if kind == "box":
        box = [_number(element, name) for name in ("xtl", "ytl", "xbr", "ybr")]
        shapes.add_turned_box(scene, label, box, angle, **details)
    elif kind == "polygon":
        coordinates = _numbers(element, "points")
        if len(coordinates) % 2:
            raise IvqaError("a polygon has an odd number of coordinates. Export it again from CVAT.")
        shapes.add_polygons(scene, label, [coordinates], maybe_piece=True, **details)
    elif kind == "ellipse":
        x, y, *radii = (_number(element, name) for name in ("cx", "cy", "rx", "ry"))
        shapes.add_polygons(scene, label, [shapes.turned(shapes.ellipse((x, y), radii), angle)], **details)
    elif kind == "mask":
        shapes.add_mask(scene, label, _mask(element, scene), **details)
    elif kind in _TAGS_WITHOUT_AREA:
        scene.left_out.append((label, shapes.NO_AREA))
    else:
        raise IvqaError(f"a {kind!r} cannot be read. Draw it as a polygon, mask or box.")


def _mask(element: Element, scene: Scene) -> Rle:
    """CVAT's runs go along the rows of the mask's own box."""
    left, top, width, height = (int(_number(element, name)) for name in ("left", "top", "width", "height"))
    runs = [int(run) for run in _numbers(element, "rle")]
    fits = 0 < width <= 2 * scene.width and 0 < height <= 2 * scene.height
    if not fits or sum(runs) != width * height or min(runs) < 0:
        raise IvqaError("its run lengths do not fit its box or the image. Export it again from CVAT.")
    patch = (np.arange(len(runs)) % 2 == 1).repeat(runs).reshape(height, width)
    return masks.encode_patch(patch, left, top, scene.width, scene.height)


def _numbers(element: Element, name: str) -> list[float]:
    text = element.get(name, "")
    numbers = shapes.finite_numbers(text.replace(";", " ").replace(",", " ").split())
    if not numbers:
        raise IvqaError(f"{name}={text[:40]!r} is not made of numbers. Export it again from CVAT.")
    return numbers


def _number(element: Element, name: str, default: float | None = None) -> float:
    if default is not None and not element.get(name):
        return default
    number, *more = _numbers(element, name)
    if more:
        raise IvqaError(f"{name}={element.get(name)!r} is not one number. Write it with a decimal point.")
    return number
