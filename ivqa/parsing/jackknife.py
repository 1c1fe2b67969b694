"""Intervals for scores that are no simple ratio, such as a mean of class IoUs or an average precision."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from ivqa.parsing.results import Score
from ivqa.scoring.intervals import Estimate

MAX_BLOCKS = 100


def blocks_of(clusters: Sequence[Hashable]) -> np.ndarray:
    """A block for each image. A cluster stays in one block, and few blocks keep the work in step with the images."""
    numbers = {cluster: number for number, cluster in enumerate(dict.fromkeys(clusters))}
    return np.array([numbers[cluster] % MAX_BLOCKS for cluster in clusters])


def jackknife(measure: Callable[[np.ndarray], Sequence[float]], blocks: np.ndarray) -> list[Score | None]:
    """`measure` gives its scores, NaN where undefined, on the images that a mask keeps. Each block is left out once."""
    values = measure(np.ones(len(blocks), bool))
    without = np.array([measure(blocks != block) for block in range(blocks.max() + 1)])
    return [None if np.isnan(value) else _score(float(value), without[:, place]) for place, value in enumerate(values)]


def _score(value: float, without: np.ndarray) -> Score:
    if np.isnan(without).any():  # it rests on one block alone
        return Score(value=value, ci=(0, 1))
    pulls = (without.mean() - without) * (len(without) - 1) / len(without)
    return score_of(Estimate(value, dict(enumerate(pulls.tolist()))))


def score_of(estimate: Estimate) -> Score:
    return Score(value=estimate.value, ci=estimate.interval())
