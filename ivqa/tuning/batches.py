"""From samples to tensors, packed by image or one question to a row, and the loss on their answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from ivqa.core.errors import IvqaError
from ivqa.models.chat import Prefix, per_token_names
from ivqa.models.features import FeatureCache
from ivqa.models.packing import Packed, logits_only_at, padded_batch
from ivqa.models.weights import Vlm
from ivqa.tuning.loop.stage import Batch
from ivqa.tuning.samples import Exchange, Sample


@dataclass
class Supervised:
    """The loss mask: the logits at each row and column must predict its target, a token of an answer or its end.

    `prefixes` are the images whose features may come from the cache.
    """

    inputs: dict[str, Any] = field(default_factory=dict)
    prefixes: list[Prefix] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)

    def add(self, row: int, columns: Sequence[int], answer: Sequence[int]) -> None:
        self.rows += [row] * len(answer)
        self.columns += columns
        self.targets += answer


def packed_batch(vlm: Vlm, samples: Sequence[Sample], max_tokens: int) -> Batch:
    """A row for each image, in which its questions share the image's tokens and do not see each other."""
    batch, packs = Supervised(), []
    for row, (image, exchanges) in enumerate(samples):
        prefix, prompts = vlm.chat.encode(image, [exchange.prompt for exchange in exchanges])
        answers = [vlm.chat.answer_tokens(exchange.answer) for exchange in exchanges]
        pack = Packed(vlm, prefix, [prompt + answer[:-1] for prompt, answer in zip(prompts, answers, strict=True)])
        for branch, (exchange, answer) in enumerate(zip(exchanges, answers, strict=True)):
            _check_length(exchange, len(pack.path(branch)) + 1, max_tokens)
            batch.add(row, pack.path(branch)[-len(answer) :], answer)
        packs.append(pack)
    batch.inputs, batch.prefixes = padded_batch(vlm, packs), [pack.prefix for pack in packs]
    return _counted(batch, samples, sum(map(len, packs)))


def plain_batch(vlm: Vlm, samples: Sequence[Sample], max_tokens: int) -> Batch:
    """A right-padded row for each question, with its own copy of the image."""
    images, exchanges = zip(*((image, one) for image, asked in samples for one in asked), strict=True)
    inputs = vlm.chat.process(images, [exchange.prompt for exchange in exchanges])
    per_token: dict[str, list[torch.Tensor]] = {name: [] for name in per_token_names(inputs)}
    # PaliGemma marks the reply with type 1; the others mark the image.
    marks = {"attention_mask": 1, "token_type_ids": int(vlm.identity.family == "paligemma")}
    batch = Supervised()
    for row, exchange in enumerate(exchanges):
        answer, length = vlm.chat.answer_tokens(exchange.answer), int(inputs["attention_mask"][row].sum())
        _check_length(exchange, length + len(answer), max_tokens)
        batch.add(row, range(length - 1, length - 1 + len(answer)), answer)
        for name, rows in per_token.items():
            added = answer[:-1] if name == "input_ids" else [marks.get(name, 0)] * (len(answer) - 1)
            rows.append(torch.cat([inputs[name][row, -length:], inputs[name].new_tensor(added)]))
    for name, rows in per_token.items():
        inputs[name] = pad_sequence(rows, True, vlm.chat.tokenizer.pad_token_id if name == "input_ids" else 0)
    batch.inputs = vlm.on_device(inputs | {"use_cache": False})
    return _counted(batch, samples, int(inputs["attention_mask"].sum()))


def answer_loss(vlm: Vlm, features: FeatureCache, model: torch.nn.Module, batch: Supervised) -> torch.Tensor:
    """The summed cross-entropy of the answers. `model` is `vlm.network` inside its wrappers."""
    with features.replaying(batch.prefixes), logits_only_at(vlm.network, batch.rows, batch.columns):
        logits = model(**batch.inputs).logits[0]  # [answer tokens, vocabulary]
    return cross_entropy(logits.float(), torch.tensor(batch.targets, device=logits.device), reduction="sum")


def _counted(batch: Supervised, samples: Sequence[Sample], tokens: int) -> Batch:
    questions = sum(len(sample.exchanges) for sample in samples)
    return Batch(batch, len(batch.targets), {"questions": questions, "tokens": tokens})


def _check_length(exchange: Exchange, tokens: int, max_tokens: int) -> None:
    if tokens > max_tokens:
        raise IvqaError(
            f"{exchange.id}: takes {tokens} tokens with its image and answer, and max_tokens is {max_tokens}. Nothing "
            "is ever cut: raise max_tokens in the recipe and the run resumes, or start anew at a smaller --image-size."
        )
