"""Everything that the five metrics need of one image, counted in one pass over all classes.

Label maps are long runs of equal pixels. So the maps are cut into runs along which nothing changes, and all further
counting is done on those few thousand runs and not on a million pixels.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ivqa.body.parts import IGNORE_ID
from ivqa.core.errors import IvqaError
from ivqa.parsing.maps import Maps, checked_classes
from ivqa.parsing.matching import Matches, PersonPixels

BAND_SHARE_OF_DIAGONAL = 0.02


@dataclass(frozen=True, slots=True)
class ImageCounts:
    """`regions` and `bands` are [3, classes]: the pixels that truth and prediction share, the true and the predicted.

    `mistakes` has a row of true class, predicted class and pixels for each pair that was confused.
    """

    regions: np.ndarray
    bands: np.ndarray
    mistakes: np.ndarray
    matches: dict[str, Matches]
    predicts_persons: bool


def count_image(truth: Maps, prediction: Maps, class_count: int, groups: Mapping[str, Sequence[int]]) -> ImageCounts:
    true, predicted = checked_classes(truth, class_count, True), checked_classes(prediction, class_count, False)
    if true.shape != predicted.shape:
        raise IvqaError(
            f"{prediction.place}: is {prediction.size}, and {truth.place} is {truth.size}. "
            "Save predictions at the size of the upright image; resize ids by nearest neighbour only."
        )
    if true.max() == IGNORE_ID:
        predicted = np.where(true == IGNORE_ID, true, predicted)

    nobody = np.zeros_like(true)
    persons = [nobody if maps.persons is None else maps.persons for maps in (truth, prediction)]
    lengths, (true, predicted, true_band, predicted_band, true_person, predicted_person) = _runs(
        [true, predicted, band_of(true), band_of(predicted), *persons]
    )
    scores = {person: prediction.score_of(person) for person in np.unique(predicted_person).tolist() if person}
    lengths[true == IGNORE_ID] = 0
    true, predicted = (np.where(ids == IGNORE_ID, 0, ids).astype(np.intp) for ids in (true, predicted))

    def pixels(ids: np.ndarray, where: np.ndarray | bool = True, size: int = class_count) -> np.ndarray:
        return np.bincount(ids, lengths * where, size).astype(np.int32)

    agree = true == predicted
    confused = pixels(true * class_count + predicted, ~agree, class_count**2).reshape(class_count, class_count)
    people = PersonPixels(lengths, true, predicted, true_person, predicted_person, class_count)
    return ImageCounts(
        regions=np.stack([pixels(true, agree), pixels(true), pixels(predicted)]),
        bands=np.stack(
            [
                pixels(true, agree & true_band & predicted_band),
                pixels(true, true_band),
                pixels(predicted, predicted_band),
            ]
        ),
        mistakes=np.column_stack([*confused.nonzero(), confused[confused > 0]]).astype(np.int32),
        matches={group: people.match(ids, scores) for group, ids in groups.items()},
        predicts_persons=prediction.persons is not None,
    )


def band_width(height: int, width: int) -> int:
    """
    >>> band_width(240, 320), band_width(75, 100), band_width(12, 16)
    (8, 2, 1)
    """
    return max(1, round(BAND_SHARE_OF_DIAGONAL * math.sqrt(height**2 + width**2)))


def band_of(classes: np.ndarray) -> np.ndarray:
    """The boundary bands of all classes at once: where the square around a pixel holds two ids, or leaves the image."""
    width, reach = classes.shape[1], band_width(*classes.shape)
    band = np.ones(classes.shape, bool)
    if min(classes.shape) > 2 * reach:
        # A square holds two ids if they change along one of its rows, or down its first column. The map is taken as
        # one long row: the squares that then wrap around are those that leave the image.
        ids, centre = classes.ravel(), reach * width + reach
        along = _any_of_next(ids[:-1] != ids[1:], 2 * reach, 1)
        down = (ids[:-width] != ids[width:])[: len(along) - width]
        band.ravel()[centre:-centre] = _any_of_next(along[:-width] | along[width:] | down, 2 * reach, width)
        band[:, :reach] = band[:, -reach:] = True
    return band


def _any_of_next(flags: np.ndarray, count: int, step: int) -> np.ndarray:
    """For each index, whether any of `count` flags, `step` apart, is set. Takes log2(count) passes."""
    span = 1
    while span < count:
        more = min(span, count - span)
        flags, span = flags[: -more * step] | flags[more * step :], span + more
    return flags


def _runs(maps: Sequence[np.ndarray]) -> tuple[np.ndarray, list[np.ndarray]]:
    """The lengths of the runs along which no map changes, and each map's value in them."""
    rows = [ids.ravel() for ids in maps]
    starts_run = np.zeros(rows[0].size, bool)
    starts_run[0] = True
    for row in rows:
        starts_run[1:] |= row[1:] != row[:-1]
    starts = np.flatnonzero(starts_run)
    return np.diff(starts, append=starts_run.size), [row[starts] for row in rows]
