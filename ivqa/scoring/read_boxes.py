"""Finding the boxes in a reply, as the four numbers that the model wrote."""

import re

from ivqa.scenes.scene import Box
from ivqa.scoring.cues import marked_answers, says_none

_NUMBER = r"\"?(-?\d{1,9}(?:\.\d{1,20})?|\.\d{1,20})\"?"
_COMMA = r"(?:\s{0,20},\s{0,20}|\s{1,20})"
_OPEN, _CLOSE = r"[\[(]\s{0,20}", r"\s{0,20}[\])]"
_POINT = _OPEN + _NUMBER + _COMMA + _NUMBER + _CLOSE
_FOUR = _COMMA.join([_NUMBER] * 4)
_BOX = re.compile(
    "|".join(
        [
            _OPEN + _FOUR + _CLOSE,
            _POINT + r"\s{0,20}(?:,|to|and)?\s{0,20}" + _POINT,
            r"<loc_?(\d{1,4})>" * 4,
            rf"<box>{_FOUR}</box>",
            rf"(?:^|(?<=: )){_FOUR}\.?$",
        ]
    ),
    re.MULTILINE,
)
_NAMED_EDGE = re.compile(rf"\b(x1|y1|x2|y2|[xy]_?m(?:in|ax))\"?\s?[:=]\s?{_NUMBER}", re.IGNORECASE)
_EDGE_NAMES = {"xmin": "x1", "ymin": "y1", "xmax": "x2", "ymax": "y2"}
_EMPTY_LIST = re.compile(r"\[\s{0,20}\]|^null$")


class NamedBox(tuple[float, float, float, float]):
    """A box whose edges the reply named, so that x comes first whatever the convention."""


def read_boxes(text: str) -> list[Box] | None:
    """A box that the reply's end cuts short is not read."""
    for passage in (*marked_answers(text), text):
        if boxes := _listed(passage) or _named(passage):
            return boxes
    return [] if _EMPTY_LIST.search(text) or says_none(text) else None


def _listed(text: str) -> list[Box]:
    numbers = ([float(number) for number in found.groups() if number] for found in _BOX.finditer(text))
    return [(first, second, third, fourth) for first, second, third, fourth in numbers]


def _named(text: str) -> list[Box]:
    boxes: list[Box] = []
    edges: dict[str, float] = {}
    for name, number in _NAMED_EDGE.findall(text):
        spelled = name.lower().replace("_", "")
        edges[_EDGE_NAMES.get(spelled, spelled)] = float(number)
        if len(edges) == 4:
            boxes.append(NamedBox((edges["x1"], edges["y1"], edges["x2"], edges["y2"])))
            edges = {}
    return boxes
