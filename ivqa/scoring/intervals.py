"""Pooled scores with cluster-robust 95% confidence intervals, since questions about one image are correlated."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from ivqa.scoring.verdicts import Verdict

Interval = tuple[float, float]


@dataclass(frozen=True)
class Estimate:
    """A score, and each cluster's influence on it. The influences sum to 0, and their squares to its variance.

    Estimates add, subtract and scale cluster by cluster, which is what makes a difference paired.
    """

    value: float
    influences: dict[Hashable, float]

    def __add__(self, other: "Estimate") -> "Estimate":
        ours, theirs = self.influences, other.influences
        return Estimate(self.value + other.value, {key: ours.get(key, 0) + theirs.get(key, 0) for key in ours | theirs})

    def __mul__(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, {key: influence * factor for key, influence in self.influences.items()})

    def __sub__(self, other: "Estimate") -> "Estimate":
        return self + other * -1

    @property
    def standard_error(self) -> float:
        clusters, spread = len(self.influences), math.hypot(*self.influences.values())
        return spread * math.sqrt(clusters / (clusters - 1)) if clusters > 1 else math.inf

    def interval(self) -> Interval:
        """For a score from 0 to 1: Wilson's interval at the effective sample size (Korn and Graubard, 1998).

        Unlike value ± 2 errors, it stays inside 0 to 1, and has a width when every answer is wrong.
        """
        if len(self.influences) < 2:
            return 0.0, 1.0
        value, error = self.value, self.standard_error
        size = value * (1 - value) / error**2 if error > 1e-9 else len(self.influences)
        shrinkage = self._quantile() ** 2 / size
        half = math.sqrt(shrinkage * value * (1 - value) + shrinkage**2 / 4)
        low, high = ((value + shrinkage / 2 + sign * half) / (1 + shrinkage) for sign in (-1, 1))
        return min(max(low, 0.0), value), max(min(high, 1.0), value)

    def difference_interval(self) -> Interval:
        """For a difference of two scores, from -1 to 1."""
        if len(self.influences) < 2:
            return -1.0, 1.0
        # With no variance between clusters, use the upper bound of a score of 0, so that the interval has a width.
        half = self._quantile() * self.standard_error if self.standard_error > 1e-9 else (self * 0).interval()[1]
        return max(self.value - half, -1.0), min(self.value + half, 1.0)

    def _quantile(self) -> float:
        return float(stdtrit(len(self.influences) - 1, 0.975))


def ratio_estimate(shares: Iterable[tuple[Hashable, float, float]]) -> Estimate:
    """The sum of earned over the sum of possible, from (cluster, earned, possible). With nothing possible it is 0.

    >>> ratio_estimate([("a", 1, 1), ("a", 1, 1), ("b", 0, 2)])
    Estimate(value=0.5, influences={'a': 0.25, 'b': -0.25})
    """
    sums: dict[Hashable, list[float]] = {}
    for cluster, earned, possible in shares:
        if possible:
            pair = sums.setdefault(cluster, [0.0, 0.0])
            pair[0] += earned
            pair[1] += possible
    if not sums:
        return Estimate(0.0, {})
    all_earned, all_possible = np.array(list(sums.values())).T
    value = float(all_earned.sum() / all_possible.sum())
    influences = (all_earned - value * all_possible) / all_possible.sum()
    return Estimate(value, dict(zip(sums, influences.tolist(), strict=True)))


def score_of(verdicts: Iterable[Verdict]) -> Estimate:
    return ratio_estimate((verdict.case.cluster, verdict.earned, verdict.possible) for verdict in verdicts)


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    return sum(estimates[1:], estimates[0]) * (1 / len(estimates))


def mean_interval(scores: Sequence[Estimate]) -> Interval:
    """The interval of a mean of scores, recovered from their own intervals and correlations (Zou and Donner, 2008).

    The mean's own influences would take a task with few images, or with every answer wrong, to be known exactly. They
    still set the least width, because the recovered interval is too short on one side where scores are near 0 or 1.
    """
    mean = mean_of(scores)
    influences = np.array([[score.influences.get(cluster, 0) for cluster in mean.influences] for score in scores])
    directions = influences / np.maximum(np.linalg.norm(influences, axis=1, keepdims=True), 1e-9)
    correlations = directions @ directions.T
    np.fill_diagonal(correlations, 1)
    margins = np.array([np.subtract(score.interval(), score.value) for score in scores]).T / len(scores)
    below, above = (math.sqrt(max(margin @ correlations @ margin, 0)) for margin in margins)
    low, high = mean.interval()
    return max(min(low, mean.value - below), 0.0), min(max(high, mean.value + above), 1.0)
