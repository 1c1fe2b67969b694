"""Fit the instruction scorer's classifier to steps.yaml, and write step_classifier.npz beside that file.

    python scripts/fit_step_classifier.py

With IVQA_TABLES set to a folder that has its own steps.yaml, the weights are written there.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from ivqa.body.tables import table_path
from ivqa.scoring.text.step_classifier import WEIGHTS_NAME, embed, labelled_examples, training_fingerprint

WEIGHT_DECAY = 0.03


def fit() -> dict[str, np.ndarray]:
    """Multinomial logistic regression on centred embeddings. The loss is convex, so refits agree closely."""
    examples = labelled_examples()
    labels, embeddings = sorted(set(examples.values())), embed(list(examples))
    features = embeddings - embeddings.mean(axis=0)  # [example, dimension]
    targets = np.array([[own == label for label in labels] for own in examples.values()])  # [example, label]

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, len(labels))
        probabilities = softmax(features @ weights, axis=1)
        loss = -np.log(probabilities[targets]).sum() + WEIGHT_DECAY / 2 * (flat @ flat)
        return loss, (features.T @ (probabilities - targets) + WEIGHT_DECAY * weights).ravel()

    start = np.zeros(features.shape[1] * len(labels))
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", tol=1e-12)
    return {"labels": np.array(labels), "mean": embeddings.mean(axis=0), "weights": best.x.reshape(-1, len(labels))}


if __name__ == "__main__":
    out = table_path("steps.yaml").with_name(WEIGHTS_NAME)
    np.savez(out, fingerprint=training_fingerprint(), **fit())
    print(f"Wrote {out}")
