"""The sem_seg_predictions.json of Detectron2, which X-Decoder saves: a run-length mask for each image and class."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PureWindowsPath

import numpy as np
from pydantic import RootModel

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json
from ivqa.core.records import parse_record
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.maps import Maps
from ivqa.scenes import masks
from ivqa.scenes.formats import coco
from ivqa.scenes.formats.shapes import Foreign, located
from ivqa.scenes.images import MAX_PIXELS
from ivqa.scenes.scene import Scene

FILE_NAME = "sem_seg_predictions.json"


class _Region(Foreign):
    file_name: str
    category_id: int
    segmentation: coco.Runs


def read_run_lengths(path: Path) -> Iterator[LabelledImage]:
    regions = defaultdict(list)
    for region in parse_record(RootModel[list[_Region]], read_json(path), path).root:
        regions[PureWindowsPath(region.file_name).as_posix()].append(region)
    for file_name, own in regions.items():
        yield LabelledImage(file_name, partial(_painted, own, f"{path}: {file_name}"))


def _painted(regions: Sequence[_Region], place: str) -> Maps:
    height, width = regions[0].segmentation.size
    if min(height, width) < 1 or height * width > MAX_PIXELS:
        raise IvqaError(f"{place}: has a mask of {width} x {height}. Save the predictions again.")
    classes = np.zeros((height, width), np.int64)
    for region in regions:
        with located(place):
            mask = coco.checked_mask(region.segmentation, Scene(place, b"", width, height))
        classes[masks.decode(mask)] = region.category_id
    return Maps(classes, place=place)
