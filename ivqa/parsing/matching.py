"""Matching predicted people to true ones by their parts, for APp and PCP (Zhao et al., 2018)."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

THRESHOLDS = np.arange(1, 10) / 10
HALF = 4  # the index of 0.5


@dataclass(frozen=True, slots=True)
class Matches:
    """One image and group. `hits` is [predictions, thresholds], by falling score; `parts_right` is the sum for PCP."""

    true_people: int
    scores: np.ndarray
    hits: np.ndarray
    parts_right: float


class PersonPixels:
    """How many pixels of each class people have and share, from runs of `lengths` pixels."""

    def __init__(
        self,
        lengths: np.ndarray,
        true: np.ndarray,
        predicted: np.ndarray,
        true_person: np.ndarray,
        predicted_person: np.ndarray,
        class_count: int,
    ) -> None:
        self.total, self.class_count = int(lengths.sum()), class_count
        owned = (true_person > 0) | (predicted_person > 0)
        self.lengths, self.true, self.predicted = lengths[owned], true[owned], predicted[owned]
        self.true_ids, self.true_rows = np.unique(true_person[owned], return_inverse=True)
        self.predicted_ids, self.predicted_rows = np.unique(predicted_person[owned], return_inverse=True)
        self.true_areas = self._table(self.true_rows, len(self.true_ids), self.true, self.lengths)
        self.predicted_areas = self._table(self.predicted_rows, len(self.predicted_ids), self.predicted, self.lengths)

    def _table(self, rows: np.ndarray, row_count: int, classes: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        cells = np.bincount(rows * self.class_count + classes, lengths, row_count * self.class_count)
        return cells.reshape(row_count, self.class_count)

    def match(self, counted: Sequence[int], scores: Mapping[int, float]) -> Matches:
        """By falling score, each prediction matches the person it overlaps most, unless they are matched already."""
        parts = [number for number in counted if number]
        people = np.flatnonzero((self.true_ids > 0) & self.true_areas[:, parts].any(axis=1))
        found = np.flatnonzero((self.predicted_ids > 0) & self.predicted_areas[:, parts].any(axis=1))
        found_scores = np.array([scores[person] for person in self.predicted_ids[found].tolist()], float)
        order = np.argsort(-found_scores, kind="stable")

        hits, taken = np.zeros((len(found), len(THRESHOLDS)), bool), np.zeros((len(people), len(THRESHOLDS)), bool)
        parts_right = 0.0
        for rank, row in enumerate(found[order] if len(people) else ()):
            ious = self._ious(row, people, parts)
            terms = ious if 0 in counted else ious[:, 1:]
            overlaps = [math.fsum(defined := one[~np.isnan(one)]) / len(defined) for one in terms]
            best = int(np.argmax(overlaps))
            hits[rank] = (overlaps[best] > THRESHOLDS) & ~taken[best]
            taken[best] |= hits[rank]
            if hits[rank, HALF]:
                parts_right += (ious[best, 1:] > 0.5).sum() / np.count_nonzero(self.true_areas[people[best], parts])
        return Matches(len(people), found_scores[order], hits, float(parts_right))

    def _ious(self, row: int, people: np.ndarray, parts: list[int]) -> np.ndarray:
        """One prediction against each person, as [people, background and parts]. NaN where neither has the class."""
        is_part = np.zeros(self.class_count, bool)
        is_part[parts] = True
        runs = (self.predicted_rows == row) & is_part[self.predicted]
        rows, true, lengths = self.true_rows[runs], self.true[runs], self.lengths[runs]
        cells = np.ix_(people, np.array(parts))
        shared = self._table(rows, len(self.true_ids), true, lengths * (true == self.predicted[runs]))[cells]
        summed = self.true_areas[cells] + self.predicted_areas[row, parts]
        in_both = self._table(rows, len(self.true_ids), true, lengths)[cells].sum(axis=1)
        in_neither = self.total - summed.sum(axis=1) + in_both
        with np.errstate(invalid="ignore"):
            return np.column_stack([in_neither / (self.total - in_both), shared / (summed - shared)])


def average_precision(hits: np.ndarray, true_count: int) -> np.ndarray:
    """All-point interpolated AP for each column of `hits`, whose rows are predictions by falling score.

    >>> average_precision(np.array([[False], [True], [True]]), 4).round(4).tolist()
    [0.3333]
    """
    precision = hits.cumsum(axis=0) / np.arange(1, len(hits) + 1)[:, None]
    return (np.maximum.accumulate(precision[::-1])[::-1] * hits).sum(axis=0) / true_count
