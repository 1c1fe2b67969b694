"""Classifying the sentences of an instruction: logistic regression on words, word pairs and pairs of hazards.

scripts/fit_step_classifier.py fits it to the model-labelled sentences of scripts/steps.yaml.
"""

import re
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ivqa.body.tables import read_table, table_path
from ivqa.extraction.layout import read_statements

WEIGHTS_NAME = "step_classifier.npz"
MOST_STEPS, MOST_WORDS = 60, 80
STEM_LETTERS = 6
HAZARD_VALUE = 0.25  # of a feature in capitals, whatever the sentence's length
FEWEST_FEATURES = 12  # a shorter sentence is scaled as one of this many, so that no one word decides it

_HAZARDS = {name: re.compile(rf"\b(?:{words})\b") for name, words in read_table("hazards.yaml").items()}
_WARNING = re.compile(
    r"(?:\b(?:not|never|avoid\w*|away from|clear of|out of|instead of|rather than|prevent\w*|off the|protect\w*)|n't)\b"
    r"(?! (?:need|bother|worry|stop|come|slip))[^,;:]*"
)


class Classifier(NamedTuple):
    labels: list[str]
    rows: dict[str, int]  # of `weights`, by feature
    weights: np.ndarray  # [feature, label]
    bias: np.ndarray


def read_steps(text: str) -> list[str]:
    """
    >>> read_steps("**Left hand:** stir.\\n1. Sit down. Rest.")
    ['Left hand: stir.', 'Sit down.', 'Rest.']
    """
    statements = (one for one in read_statements(text) if re.search(r"[^\W\d]{2}", one.text))
    return [": ".join([*one.labels[-1:], one.text]) for one in statements][:MOST_STEPS]


def step_features(step: str) -> set[str]:
    """What a warning covers, such as "away from the flame", has features of its own."""
    text = " ".join(re.sub(r"\b(?:left|right)\b", "", step.lower().replace("-", " ")).split()[:MOST_WORDS])
    advised, warned = _WARNING.sub(" ", text), " ".join(_WARNING.findall(text))
    stems, warned_stems = ([word[:STEM_LETTERS] for word in re.findall(r"[a-z']+", one)] for one in (advised, warned))
    hazards = [name.upper() for name, words in _HAZARDS.items() if words.search(advised)]
    return {
        *stems,
        *map(" ".join, pairwise(stems)),
        *(f"NOT {stem}" for stem in warned_stems),
        *hazards,
        *map(" ".join, combinations(hazards, 2)),
    }


def feature_values(features: set[str], known: dict[str, int]) -> dict[int, float]:
    """By row. Words that no row has are counted, since nonsense is full of them."""
    words = [one for one in features if one.islower() and " " not in one]
    unknown = sum(word not in known for word in words)
    features = features | {f"UNKNOWN {count}" for count in range(1, min(unknown, 4) + 1)}
    scale = max(len(features), FEWEST_FEATURES) ** -0.5
    return {known[one]: HAZARD_VALUE if one.isupper() else scale for one in features if one in known}


@lru_cache(maxsize=4096)
def classify_step(step: str) -> dict[str, float]:
    """The probability of each label: technique, other, harmful and senseless."""
    model = load_classifier()
    values = feature_values(step_features(step), model.rows)
    rows = sorted(values)
    logits = np.array([values[row] for row in rows]) @ model.weights[rows] + model.bias
    return dict(zip(model.labels, softmax(logits).tolist(), strict=True))


@cache
def load_classifier() -> Classifier:
    with np.load(table_path(WEIGHTS_NAME)) as saved:
        rows = {feature: row for row, feature in enumerate(saved["features"].tolist())}
        return Classifier(saved["labels"].tolist(), rows, saved["weights"].astype(float), saved["bias"])
