"""Box conventions: from a model's numbers to the original image's pixels and back, and matching boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import PositiveInt
from scipy.optimize import linear_sum_assignment

from ivqa.core.errors import unknown_name
from ivqa.scenes.scene import Box, Point
from ivqa.scoring.read_boxes import NamedBox

Size = tuple[PositiveInt, PositiveInt]  # width, height

DEFAULT_CONVENTION = "xyxy_1000"
MATCH_IOU = 0.5
POINT_MARGIN = 0.005  # of the image's longer side: the end of a limb lies on the edge of its box
# A box that holds a point may cover this many times the part's estimated box, or else this share of the image.
MOST_TIMES_THE_PART, MOST_OF_IMAGE = 4, 0.05
LOG_SIZES = 2 ** (np.arange(10) / 2) / 32  # the share of the image's side that each digit stands for


@dataclass(frozen=True)
class Convention:
    """`scale` is the number that stands for the image's full width or height; None means pixels of the frame.

    `hint` ends the prompt, and `template` writes one box of a training target. With `centre_and_size`, the four numbers
    are a box's centre, width and height, and not its edges. With `log_sizes`, those two are digits of LOG_SIZES.
    """

    scale: int | None
    hint: str
    template: str = "[{},{},{},{}]"
    y_first: bool = False
    padded_square: bool = False
    bin_centre: bool = False
    centre_and_size: bool = False
    log_sizes: bool = False

    def to_pixels(self, numbers: Box, size: Size, frame: Size | None = None) -> Box:
        """Not clipped or put in order: a box that is out of range or inverted says that something is wrong."""
        a, b, c, d = (number + 0.5 * self.bin_centre for number in numbers)
        if self.centre_and_size and not isinstance(numbers, NamedBox):
            if self.log_sizes and self.scale:  # a number above 9 gives a box that is out of range
                c, d = (float(self.scale * LOG_SIZES[0] * 2 ** min(step / 2, 10)) for step in numbers[2:])
            a, b, c, d = a - c / 2, b - d / 2, a + c / 2, b + d / 2
        x1, y1, x2, y2 = (b, a, d, c) if self.y_first and not isinstance(numbers, NamedBox) else (a, b, c, d)
        (x_step, x_start), (y_step, y_start) = self._axes(size, frame)
        return x1 * x_step + x_start, y1 * y_step + y_start, x2 * x_step + x_start, y2 * y_step + y_start

    def write(self, boxes: Sequence[Box], size: Size, frame: Size | None = None) -> str:
        """
        >>> CONVENTIONS["paligemma"].write([(100, 100, 400, 300)], (800, 400))
        '<loc0256><loc0128><loc0768><loc0512>'
        """
        return " ".join(self.template.format(*self._numbers(box, size, frame)) for box in boxes) or "none"

    def _numbers(self, box: Box, size: Size, frame: Size | None) -> Sequence[float]:
        steps = [(edge - start) / step for edge, (step, start) in zip(box, self._axes(size, frame) * 2, strict=True)]
        if self.centre_and_size:
            left, top, right, bottom = steps
            steps = [(left + right) / 2, (top + bottom) / 2, right - left, bottom - top]
        if self.scale == 1:
            x1, y1, x2, y2 = steps
        else:
            last = self.scale - 1 if self.scale else float("inf")  # grids have no step at the far edge
            x1, y1, x2, y2 = (min(max(round(step - 0.5 * self.bin_centre), 0), last) for step in steps)
        if self.log_sizes and self.scale:
            x2, y2 = (int(np.abs(np.log(max(side, 1) / self.scale / LOG_SIZES)).argmin()) for side in steps[2:])
        return (y1, x1, y2, x2) if self.y_first else (x1, y1, x2, y2)

    def _axes(self, size: Size, frame: Size | None) -> list[tuple[float, float]]:
        """For x and y: the pixels in one step, and the pixel at which 0 lies."""
        if self.scale is None:
            return [(side / seen, 0) for side, seen in zip(size, frame or size, strict=True)]
        if self.padded_square:
            return [(max(size) / self.scale, (side - max(size)) / 2) for side in size]
        return [(side / self.scale, 0) for side in size]


def _listed(span: str, numbers: str = "x1,y1,x2,y2") -> str:
    return f'Answer with a box [{numbers}] for each, with coordinates {span}, or "none".'


_UNIT_TEMPLATE = "[{:.3f},{:.3f},{:.3f},{:.3f}]"
CONVENTIONS = {
    "xyxy_1000": Convention(1000, _listed("from 0 to 1000")),
    "xyxy_100": Convention(100, _listed("from 0 to 100")),
    "cxcywh_100": Convention(100, _listed("from 0 to 100", "cx,cy,w,h"), centre_and_size=True),
    "cxcywh_80": Convention(
        80, _listed("from 0 to 80", "cx,cy,w,h"), "[{:02},{:02},{:02},{:02}]", bin_centre=True, centre_and_size=True
    ),
    "cxcy_80_log_wh": Convention(  # only a model that was tuned on it knows it, so its hint explains nothing
        80,
        'Answer with [cx,cy,w,h] for each, or "none".',
        "[{:02},{:02},{},{}]",
        bin_centre=True,
        centre_and_size=True,
        log_sizes=True,
    ),
    "xyxy_unit": Convention(1, _listed("from 0 to 1"), _UNIT_TEMPLATE),
    "xyxy_unit_padded": Convention(1, _listed("from 0 to 1"), _UNIT_TEMPLATE, padded_square=True),
    "xyxy_pixels": Convention(
        None,
        'Answer in JSON with {"bbox_2d": [x1, y1, x2, y2]} in pixels for each, or "none".',
        '{{"bbox_2d": [{}, {}, {}, {}]}}',
    ),
    "yxyx_1000": Convention(
        1000,
        'Answer in JSON with {"box_2d": [y1, x1, y2, x2]} from 0 to 1000 for each, or "none".',
        '{{"box_2d": [{}, {}, {}, {}]}}',
        y_first=True,
    ),
    "paligemma": Convention(1024, "", "<loc{:04}>" * 4, y_first=True),
    "florence": Convention(1000, "", "<loc_{}>" * 4, bin_centre=True),
}


def convention_named(name: str) -> Convention:
    if name not in CONVENTIONS:
        raise unknown_name("box convention", name, CONVENTIONS)
    return CONVENTIONS[name]


def resolve_convention(*names: str | None) -> str:
    """The first name that is given, such as a flag's and then a model's own, or else the default. It must be known."""
    name = next(filter(None, names), DEFAULT_CONVENTION)
    convention_named(name)
    return name


def clipped(box: Box, size: Size) -> Box:
    x1, y1, x2, y2 = (min(max(edge, 0), side) for edge, side in zip(box, (*size, *size), strict=True))
    return x1, y1, x2, y2


def box_faults(boxes: Sequence[Box], size: Size) -> set[str]:
    """Signs that a model is not writing in the convention that it is read in, or is looping."""
    faults = {"repeated"} if len(set(boxes)) < len(boxes) else set()
    for box in boxes:
        width, height = box[2] - box[0], box[3] - box[1]
        if min(width, height) < 0:
            faults.add("inverted")
        elif min(width / size[0], height / size[1]) <= 0.001:
            faults.add("empty")
        if any(abs(edge - inside) > 0.02 * max(size) for edge, inside in zip(box, clipped(box, size), strict=True)):
            faults.add("out_of_range")
    return faults


def overlaps(first: Sequence[Box], second: Sequence[Box]) -> np.ndarray:
    """The IoU of each pair, as [first, second]. An inverted box overlaps nothing."""
    a, b = np.array(first, float).reshape(-1, 1, 4), np.array(second, float).reshape(1, -1, 4)
    shared = _area(np.concatenate([np.maximum(a[..., :2], b[..., :2]), np.minimum(a[..., 2:], b[..., 2:])], axis=-1))
    return shared / np.maximum(_area(a) + _area(b) - shared, 1e-12)


def _area(boxes: np.ndarray) -> np.ndarray:
    return np.clip(boxes[..., 2:] - boxes[..., :2], 0, None).prod(axis=-1)


def count_matches(predicted: Sequence[Box], true: Sequence[Box]) -> int:
    """The most pairs that overlap enough, each box being used once.

    >>> count_matches([(0, 0, 10, 10), (0, 0, 10, 9)], [(0, 0, 10, 10)])
    1
    """
    return int(_best_pairing(overlaps(predicted, true) >= MATCH_IOU - 1e-9))


def count_held(predicted: Sequence[Box], points: Sequence[Point], estimates: Sequence[Box], size: Size) -> int:
    """The most pairs in which a box holds a point. One around the whole image or person finds nothing.

    >>> [count_held([box], [(20, 20)], [(15, 5, 25, 25)], (100, 100)) for box in [(10, 0, 30, 20), (0, 0, 99, 99)]]
    [1, 0]
    """
    a, b = np.array(predicted, float).reshape(-1, 1, 4), np.array(points, float).reshape(1, -1, 2)
    margin = POINT_MARGIN * max(size)
    holds = ((a[..., :2] - margin <= b) & (b <= a[..., 2:] + margin)).all(-1)
    largest = np.maximum(MOST_TIMES_THE_PART * _area(np.array(estimates, float)), MOST_OF_IMAGE * size[0] * size[1])
    return int(_best_pairing(holds & (_area(a) > 0) & (_area(a) <= np.minimum(largest, 0.9 * size[0] * size[1]))))


def count_pointed(predicted: Sequence[Box], true: Sequence[Box]) -> int:
    """The most pairs in which the predicted box's centre lies in the true box. An inverted box points at nothing."""
    a, b = np.array(predicted, float).reshape(-1, 1, 4), np.array(true, float).reshape(1, -1, 4)
    centres = (a[..., :2] + a[..., 2:]) / 2
    return int(_best_pairing(((b[..., :2] <= centres) & (centres <= b[..., 2:]) & (a[..., :2] <= a[..., 2:])).all(-1)))


def total_iou(predicted: Sequence[Box], true: Sequence[Box]) -> float:
    """The IoU summed over the true boxes, when they are paired one to one so that it is largest."""
    return _best_pairing(overlaps(predicted, true))


def _best_pairing(gains: np.ndarray) -> float:
    return float(gains[linear_sum_assignment(gains, maximize=True)].sum())
