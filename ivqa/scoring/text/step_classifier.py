"""Classifying the steps of an instruction: a linear probe on a pretrained sentence encoder.

The labels are the headings of steps.yaml, on whose examples scripts/fit_step_classifier.py trains the probe. This is
the only scorer that needs torch, which is imported when the first new text has to be embedded.
"""

import json
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from ivqa.body.tables import read_table, table_path
from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.files import cache_folder, write_file
from ivqa.core.seeds import digest
from ivqa.extraction.steps import Step

ENCODER = "sentence-transformers/all-mpnet-base-v2"
REVISION = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
WEIGHTS_NAME = "step_classifier.npz"
MAX_TOKENS = 64
BUCKET_CHARACTERS = 64
CLAUSE_WEIGHT = 0.6

Probabilities = dict[str, float]  # by label


class Probe(NamedTuple):
    labels: list[str]
    mean: np.ndarray  # [dimension]
    weights: np.ndarray  # [dimension, label]
    version: str  # names the cache of its predictions


def classify_steps(steps: Sequence[Step]) -> list[Probabilities]:
    """A training example gets its own label, without the encoder."""
    examples = labelled_examples()
    new = [step for step in steps if step.text not in examples]
    texts = sorted({text for step in new for text in (step.text, step.sentence)})
    found = dict(zip(texts, _predict(texts), strict=True)) if new else {}
    return [
        _blend(found[step.text], found[step.sentence]) if step in new else {examples[step.text]: 1.0} for step in steps
    ]


def _blend(clause: Probabilities, sentence: Probabilities) -> Probabilities:
    """A short clause is easily misread without its sentence, and a sentence hides one bad clause among good ones."""
    return {label: CLAUSE_WEIGHT * clause[label] + (1 - CLAUSE_WEIGHT) * sentence[label] for label in clause}


@cache
def labelled_examples() -> dict[str, str]:
    return {step.lower(): label for label, steps in read_table("steps.yaml").items() for step in steps}


def training_fingerprint() -> str:
    return digest(ENCODER, REVISION, MAX_TOKENS, labelled_examples())


@cache
def load_probe() -> Probe:
    with np.load(table_path(WEIGHTS_NAME)) as saved:
        if saved["fingerprint"] != training_fingerprint():
            raise IvqaError(
                f"{table_path('steps.yaml')}: the instruction scorer's classifier was trained on other examples. "
                "Fit it to these with `python scripts/fit_step_classifier.py`, in a checkout of ivqa."
            )
        return Probe(saved["labels"].tolist(), saved["mean"], saved["weights"], digest(saved["weights"].tolist()))


def _predict(texts: Sequence[str]) -> list[Probabilities]:
    """Predictions are cached on disk, so that scoring a run again does not load the encoder."""
    probe = load_probe()
    path = cache_folder() / "instruction_steps" / probe.version / f"{digest(texts)}.json"
    try:
        rows = json.loads(path.read_bytes())
    except (OSError, ValueError):
        rows = softmax((embed(texts) - probe.mean) @ probe.weights, axis=1).round(3).tolist()
        write_file(path, json.dumps(rows))
    return [dict(zip(probe.labels, row, strict=True)) for row in rows]


def embed(steps: Sequence[str]) -> np.ndarray:
    """Mean-pooled sentence embeddings of unit length, [step, dimension]."""
    import torch

    tokenizer, model = _encoder()
    pooled: dict[str, torch.Tensor] = {}
    # Texts are bucketed by length, to save on padding.
    for _, group in groupby(sorted(steps, key=len), key=lambda step: len(step) // BUCKET_CHARACTERS):
        batch = list(group)
        texts = [step.encode(errors="replace").decode() for step in batch]  # JSON allows lone surrogates
        inputs = tokenizer(texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        with torch.inference_mode(), torch.autocast("cpu", enabled=False):
            states = model(**inputs).last_hidden_state  # [step, token, dimension]
        pooled.update(zip(batch, (states * inputs["attention_mask"][..., None]).sum(dim=1), strict=True))
    return torch.nn.functional.normalize(torch.stack([pooled[step] for step in steps])).double().numpy()


@cache
def _encoder() -> tuple[Any, Any]:
    """Always on the CPU and in float32, so that a score does not depend on the hardware."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    notice(f"Scoring instructions with {ENCODER}.")
    try:
        tokenizer = AutoTokenizer.from_pretrained(ENCODER, revision=REVISION)
        with torch.random.fork_rng(devices=[]):  # a training run that validates must keep its random state
            return tokenizer, AutoModel.from_pretrained(
                ENCODER, revision=REVISION, dtype="float32", use_safetensors=True
            )
    except OSError:
        raise IvqaError(
            f"Instructions are scored with {ENCODER} (440 MB), which is not on this machine and could not be "
            f"downloaded. A run's replies are saved. Fetch it with `hf download {ENCODER} --revision {REVISION}` and "
            "repeat the command, or leave the instruction task out with --tasks."
        ) from None
