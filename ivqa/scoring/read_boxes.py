"""Finding the boxes in a reply, as the four numbers that the model wrote."""

import re

from ivqa.scenes.scene import Box
from ivqa.scoring.cues import marked_answers, says_none

_NUMBER = r"\"?(-?\d{1,9}(?:\.\d{1,20})?|\.\d{1,20})\"?"
_COMMA = r"(?:\s{0,20},\s{0,20}|\s{1,20})"
_OPEN, _CLOSE = r"[\[(]\s{0,20}", r"\s{0,20}[\])]"
_POINT = rf"{_OPEN}(?:x ?[=:] ?)?{_NUMBER}{_COMMA}(?:y ?[=:] ?)?{_NUMBER}{_CLOSE}"
_FOUR = _COMMA.join([_NUMBER] * 4)
_BOX = re.compile(
    "|".join(
        [
            _OPEN + _FOUR + _CLOSE,
            _POINT + r"\s{0,20}(?:,|to|and)?\s{0,20}" + _POINT,
            r"<loc_?(\d{1,4})>" * 4,
            rf"<\w{{0,12}}box\w{{0,4}}>\s?{_FOUR}\s?</",
            rf"(?<=[\"']){_FOUR}(?=[\"'])",
            rf"(?:^|(?<=: )){_FOUR}\.?$",
        ]
    ),
    re.MULTILINE,
)
# Two places are not the corners of one box.
_POINTS = re.compile(
    r"<points?\b[^>]*>?(?:[^<]*</points?>)?|\b(?:points?(?:_2d)?|cent(?:re|er)s)\b[^\d\n.]{0,12}[\[(][\d\s,.()\[\]and]+"
)
_CORNER = rf"\b(?:top|upper|bottom|lower)[-_ ]?(?:left|right)[^\d(\[]{{0,30}}{_POINT}"
_CORNER_AFTER = rf"{_POINT}[^\d(\[,]{{0,12}}\b(?:top|upper|bottom|lower)[- ](?:left|right)"
_SPAN = re.compile(
    rf"\b([xy])\b[^\d\n.]{{0,24}}{_NUMBER} ?(?:px |pixels )?(?:to|and|-|–) ?(?:\1 ?[=:] ?)?{_NUMBER}", re.IGNORECASE
)
_NAMED_EDGE = re.compile(
    rf"\b([xy][12]?|[xy]_?m(?:in|ax)|left|top|right|bottom|w|h|width|height)[\"']?\s?[:=]\s?{_NUMBER}", re.IGNORECASE
)
_EDGE_NAMES = {"xmin": "x1", "ymin": "y1", "xmax": "x2", "ymax": "y2", "width": "w", "height": "h"}
_EDGE_NAMES |= {"left": "x1", "top": "y1", "right": "x2", "bottom": "y2"}
_PROSE = re.compile(r"\b(?:is|are|so|at|be|as|therefore|thus|json|again)\b", re.IGNORECASE)
_ATTEMPT = re.compile(r"""[\[(]\s{0,20}-?\.?\d+(?:\.\d*)?\s*(?:[, ]|$)|<(?:loc|b?box|point)|"\d+,? \d""")
_LABEL = re.compile(r"""["'](?:label|name|class|category|object)["']\s?:\s?["'][^"']*["']""")
_NO_BOX_FIELD = re.compile(
    r"""["'](?:mask|polygon|segmentation|outline|keypoints|contour|(?:image|img)_?(?:size|shape|dimensions))["']\s?:\s?"""
    r"""(?:\{[^{}]*\}|\[(?:[^\[\]]|\[[^\[\]]*\])*\])|["']image_(?:width|height)["']\s?:\s?\d+"""
)
_PERSON_BOX = re.compile(
    rf"\b(?:person|man|woman|athlete)(?: is| stands)?(?: located)? (?:at|in|occupies|spans) {_OPEN}{_FOUR}{_CLOSE}"
)
_THING = re.compile(r"\b(?:prosthe|residual|crutch|wheelchair|limb)")
_EMPTY = re.compile(r"\[\s{0,20}\]|(?:^|: ?)null\b")


class NamedBox(tuple[float, float, float, float]):
    """A box whose edges the reply named, so that x comes first whatever the convention."""


def read_boxes(text: str) -> list[Box] | None:
    """A box that the reply's end cuts short is not read, and words beside a broken box are no "none"."""
    text = _NO_BOX_FIELD.sub("", _from_table(text).replace("*", ""))
    fenced = [block for block in re.findall(r"```\w*(.*?)```", text, re.DOTALL) if _BOX.search(block)]
    for marked in (*marked_answers(text), *["\n".join(fenced)] * bool(fenced), _without_person(text), text):
        passage = marked if "corner" in marked else _POINTS.sub(" ", marked)
        if boxes := _listed(passage) or _from_corners(passage) or _from_spans(passage) or _from_edges(passage):
            return boxes
        if re.match(r"\W*none\W*$", passage, re.IGNORECASE):
            return []
    if _ATTEMPT.search(text) or text.count("{") > text.count("}"):
        return None
    return [] if _EMPTY.search(text) or says_none(_LABEL.sub("", text)) else None


def _from_table(text: str) -> str:
    """A Markdown table's cells, each named by its column."""
    lines, header = [], None
    for line in text.split("\n"):
        cells = [cell.strip(" *`") for cell in line.strip().strip("|").split("|")]
        header = (header or cells) if line.count("|") > 3 else None
        lines.append(
            ", ".join(map(": ".join, zip(header, cells, strict=False))) if header and header is not cells else line
        )
    return "\n".join(lines)


def _without_person(text: str) -> str:
    """Prose may first place the person, and then the thing."""
    return _PERSON_BOX.sub(" ", text) if _BOX.search(_PERSON_BOX.sub(" ", text)) and _THING.search(text) else text


def _listed(text: str) -> list[Box]:
    """A box that a later sentence says again is one box. One that a list repeats stays twice, and costs."""
    boxes: list[Box] = []
    said_before: set[Box] = set()
    end = 0
    for found in _BOX.finditer(text):
        if _PROSE.search(re.sub(r'"[^"]*"', "", text[end : found.start()])):
            said_before = set(boxes)
        first, second, third, fourth = (float(number) for number in found.groups() if number)
        if (box := (first, second, third, fourth)) not in said_before:
            boxes.append(box)
        end = found.end()
    return boxes


def _from_corners(text: str) -> list[Box]:
    """As in "the top-left corner is (1, 2) and the bottom-right corner is (3, 4)"."""
    corners = max((re.findall(pattern, text, re.IGNORECASE) for pattern in (_CORNER, _CORNER_AFTER)), key=len)
    boxes: list[Box] = []
    for pair in zip(corners[::2], corners[1::2], strict=False):
        (x1, x2), (y1, y2) = (sorted(map(float, axis)) for axis in zip(*pair, strict=True))
        if x1 == x2 or y1 == y2:  # all four corners are listed, or these two are not opposite
            return []
        boxes.append(NamedBox((x1, y1, x2, y2)))
    return boxes


def _from_spans(text: str) -> list[Box]:
    """As in "from x=1 to x=3, and y from 2 to 4"."""
    xs, ys = ([(float(a), float(b)) for axis, a, b in _SPAN.findall(text) if axis.lower() == name] for name in "xy")
    return [NamedBox((x1, y1, x2, y2)) for (x1, x2), (y1, y2) in zip(xs, ys, strict=False)]


def _from_edges(text: str) -> list[Box]:
    """An x and y beside a width and height are the top-left corner, unless the reply speaks of a centre."""
    boxes: list[Box] = []
    edges: dict[str, float] = {}
    for name, number in _NAMED_EDGE.findall(text):
        spelled = name.lower().replace("_", "")
        edges[_EDGE_NAMES.get(spelled, spelled)] = float(number)
        if edges.keys() >= {"x", "y", "w", "h"} and not re.search("cent(?:re|er)", text, re.IGNORECASE):
            edges = {"x1": edges["x"], "y1": edges["y"], "x2": edges["x"] + edges["w"], "y2": edges["y"] + edges["h"]}
        if edges.keys() >= {"x1", "y1", "x2", "y2"}:
            boxes.append(NamedBox((edges["x1"], edges["y1"], edges["x2"], edges["y2"])))
            edges = {}
    return boxes
