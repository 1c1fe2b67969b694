"""The plain engine: ordinary left-padded batches and `generate`. Slower, but it runs any model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

import torch
from PIL.Image import Image
from torch.nn.functional import pad
from transformers import GenerationConfig, StoppingCriteriaList

from ivqa.core.errors import IvqaError
from ivqa.models.ahead import prepared_ahead
from ivqa.models.candidates import Candidates
from ivqa.models.chat import per_token_names
from ivqa.models.hardware import halved, inference, is_out_of_memory
from ivqa.models.packing import logits_only_at
from ivqa.models.protocol import Prompt, Reply, Request
from ivqa.models.weights import Vlm

BATCHES_SORTED_TOGETHER = 8
KEPT_SETTINGS = ["bos_token_id", "decoder_start_token_id", "forced_bos_token_id"]


class Row(NamedTuple):
    image: Image | None
    prompt: Prompt


class PlainEngine:
    def __init__(self, vlm: Vlm, batch_size: int, threads: int) -> None:
        self.vlm = vlm
        self.batch_size = batch_size
        self.threads = threads
        # `generate` fills in unset options from the model's own. Decoding must be greedy, with no penalties.
        kept = {name: getattr(vlm.network.generation_config, name, None) for name in KEPT_SETTINGS}
        vlm.network.generation_config = GenerationConfig(
            eos_token_id=vlm.chat.stop_tokens, pad_token_id=vlm.chat.tokenizer.pad_token_id, **kept
        )

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        batches = self._batches(requests)
        for rows, inputs in prepared_ahead(
            lambda rows: (rows, self._inputs(rows)), batches, self.threads, self.threads
        ):
            yield from self._answer_within_memory(rows, inputs)

    def _batches(self, requests: Iterable[Request]) -> Iterator[list[Row]]:
        """A batch runs until its longest reply ends, so questions with like budgets and lengths go together."""
        rows = (Row(request.image, prompt) for request in requests for prompt in request.prompts)
        while window := list(islice(rows, BATCHES_SORTED_TOGETHER * self.batch_size)):
            window.sort(key=lambda row: (_kind(row), row.prompt.max_new_tokens, len(row.prompt.text)))
            for (by_likelihood, _), alike in groupby(window, _kind):
                while batch := list(islice(alike, 1 if by_likelihood else self.batch_size)):
                    yield batch

    def _inputs(self, rows: list[Row]) -> dict[str, Any]:
        return self.vlm.chat.process([row.image for row in rows], [row.prompt.text for row in rows])

    def _answer_within_memory(self, rows: list[Row], inputs: dict[str, Any]) -> list[Reply]:
        by_likelihood = bool(rows[0].prompt.candidates)
        while len(rows) <= self.batch_size:
            try:
                return [self._choose(rows[0], inputs)] if by_likelihood else self._generate(rows, inputs)
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
            self.batch_size = halved(self.batch_size if by_likelihood else len(rows))
        halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
        return [reply for half in halves for reply in self._answer_within_memory(half, self._inputs(half))]

    def _generate(self, rows: list[Row], inputs: dict[str, Any]) -> list[Reply]:
        network, chat = self.vlm.network, self.vlm.chat
        start = 1 if network.config.is_encoder_decoder else inputs["input_ids"].shape[1]
        budgets = torch.tensor([row.prompt.max_new_tokens for row in rows], device=network.device)
        spent = StoppingCriteriaList([lambda tokens, *_, **__: tokens.shape[1] - start >= budgets])
        with inference():
            output = network.generate(
                **self.vlm.on_device(inputs), max_new_tokens=int(budgets.max()), stopping_criteria=spent
            )
        replies = []
        for index, ((image, prompt), tokens) in enumerate(zip(rows, output[:, start:].tolist(), strict=True)):
            frame = chat.frame(image, inputs, index) if image else None
            replies.append(chat.reply(prompt, tokens[: prompt.max_new_tokens], frame))
        return replies

    def _choose(self, row: Row, inputs: dict[str, Any]) -> Reply:
        image, prompt = row
        if self.vlm.network.config.is_encoder_decoder:
            raise IvqaError(f"{self.vlm.identity.model}: an encoder-decoder model cannot be scored by likelihood.")
        candidates = Candidates(self.vlm.chat, prompt.candidates)
        logits: list[torch.Tensor] = []
        for first in range(0, len(candidates.spellings), self.batch_size):
            spellings = candidates.spellings[first : first + self.batch_size]
            logits += continuation_logits(self.vlm, image, prompt.text, spellings)
        frame = self.vlm.chat.frame(image, inputs) if image else None
        return Reply(prompt.id, candidates.most_likely(logits), frame=frame)


def continuation_logits(
    vlm: Vlm, image: Image | None, text: str, continuations: Sequence[Sequence[int]]
) -> list[torch.Tensor]:
    """For each way to go on after a prompt, the logits that predict its tokens, from an ordinary forward pass."""
    inputs = vlm.chat.process([image] * len(continuations), [text] * len(continuations))
    start, lengths = inputs["input_ids"].shape[1], [len(tokens) for tokens in continuations]
    for name in per_token_names(inputs):
        # PaliGemma marks the reply with type 1; the others mark the image.
        fill = name == "attention_mask" or (name == "token_type_ids" and vlm.identity.family == "paligemma")
        inputs[name] = pad(inputs[name], (0, max(lengths) - 1), value=int(fill))
    for row, tokens in enumerate(continuations):
        inputs["input_ids"][row, start : start + len(tokens) - 1] = torch.tensor(tokens[:-1])
    rows = [row for row, length in enumerate(lengths) for _ in range(length)]
    columns = [start - 1 + offset for length in lengths for offset in range(length)]
    with inference(), logits_only_at(vlm.network, rows, columns):
        return list(vlm.network(**vlm.on_device(inputs), use_cache=False).logits[0].split(lengths))


def _kind(row: Row) -> tuple[bool, bool]:
    return bool(row.prompt.candidates), row.image is None
