"""Fit the instruction scorer's classifier to steps.yaml, and write step_classifier.npz among the tables.

    python scripts/fit_step_classifier.py

With IVQA_TABLES set to a folder that has a steps.yaml, those sentences are used and the weights are written there.
"""

from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import dok_array
from scipy.special import log_softmax

from ivqa.body.tables import table_path
from ivqa.core.files import read_yaml
from ivqa.scoring.text.step_classifier import WEIGHTS_NAME, feature_values, step_features

WEIGHT_DECAY = 0.1
FEWEST_SENTENCES = 2  # that have a feature
OWN_STEPS = table_path("steps.yaml")


def fit(examples: dict[str, list[str]]) -> dict[str, np.ndarray]:
    """Multinomial logistic regression. The loss is convex, so refits agree closely."""
    labels = sorted(examples)
    sentences = [step_features(step) for label in labels for step in examples[label]]
    targets = np.repeat(np.eye(len(labels), dtype=bool), [len(examples[label]) for label in labels], axis=0)
    # Words that only nonsense has stay unknown, as those of other nonsense will be.
    sensible = (step_features(step) for label in labels if label != "senseless" for step in examples[label])
    counts = Counter(feature for features in sensible for feature in features)
    features = sorted(one for one, count in counts.items() if count >= FEWEST_SENTENCES)
    features += [f"UNKNOWN {count}" for count in range(1, 5)]
    rows, inputs = {one: row for row, one in enumerate(features)}, dok_array((len(sentences), len(features)))
    for number, sentence in enumerate(sentences):
        for row, value in feature_values(sentence, rows).items():
            inputs[number, row] = value
    inputs = inputs.tocsr()

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights, bias = np.split(flat.reshape(-1, len(labels)), [-1])
        log_probabilities = log_softmax(inputs @ weights + bias, axis=1)
        errors = np.exp(log_probabilities) - targets
        loss = -log_probabilities[targets].sum() + WEIGHT_DECAY / 2 * np.square(weights).sum()
        return loss, np.vstack([inputs.T @ errors + WEIGHT_DECAY * weights, errors.sum(axis=0)]).ravel()

    start = np.zeros((len(features) + 1) * len(labels))
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x.reshape(-1, len(labels))
    return {"labels": labels, "features": features, "weights": best[:-1].astype(np.float16), "bias": best[-1]}


if __name__ == "__main__":
    steps = OWN_STEPS if OWN_STEPS.is_file() else Path(__file__).with_name("steps.yaml")
    np.savez_compressed(out := OWN_STEPS.with_name(WEIGHTS_NAME), **fit(read_yaml(steps)))
    print(f"Wrote {out}")
