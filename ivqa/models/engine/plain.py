"""The plain engine: left-padded batches and `generate`, for any model."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from itertools import groupby, islice
from typing import Any, NamedTuple

import torch
from PIL.Image import Image
from transformers import GenerationConfig, StoppingCriteriaList

from ivqa.core.errors import IvqaError
from ivqa.models.chat import Candidates
from ivqa.models.engine.features import Features, recorded, replayed
from ivqa.models.engine.packing import plain_logits
from ivqa.models.hardware import halved, inference, is_out_of_memory, prefetch
from ivqa.models.protocol import Prompt, Reply, Request
from ivqa.models.weights import Vlm

BATCHES_SORTED_TOGETHER = 8
KEPT_SETTINGS = ["bos_token_id", "decoder_start_token_id", "forced_bos_token_id"]


class Row(NamedTuple):
    image: Image | None
    prompt: Prompt
    features: Callable[[], Features]  # runs the vision encoder once for all rows of the image

    def kind(self) -> tuple[bool, bool]:
        return bool(self.prompt.candidates), self.image is None


def greedy_config(vlm: Vlm) -> GenerationConfig:
    """With none of the makers' sampling and penalties."""
    kept = {name: getattr(vlm.network.generation_config, name, None) for name in KEPT_SETTINGS}
    return GenerationConfig(eos_token_id=vlm.chat.stop_tokens, pad_token_id=vlm.chat.tokenizer.pad_token_id, **kept)


class PlainEngine:
    """Ordinary left-padded batches and `generate`. Slower, but it runs any model.

    Where it stands in for the shared engine, it still `shares_vision_encoder`: an image's questions take one vision
    pass.
    """

    def __init__(self, vlm: Vlm, batch_size: int, threads: int, shares_vision_encoder: bool) -> None:
        self.vlm = vlm
        self.batch_size = batch_size
        self.threads = threads
        self.shares_vision_encoder = shares_vision_encoder
        vlm.network.generation_config = greedy_config(vlm)  # `generate` fills in unset options from it

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        batches = prefetch(lambda rows: (rows, self._inputs(rows)), self._batches(requests), self.threads, self.threads)
        for rows, inputs in batches:
            yield from self._answer_within_memory(rows, inputs)

    def _batches(self, requests: Iterable[Request]) -> Iterator[list[Row]]:
        """A batch runs until its longest reply ends, so questions with like budgets and lengths go together."""
        rows = (row for request in requests for row in self._rows(request))
        while window := list(islice(rows, BATCHES_SORTED_TOGETHER * self.batch_size)):
            window.sort(key=lambda row: (row.kind(), row.prompt.max_new_tokens, len(row.prompt.text)))
            for (by_likelihood, _), alike in groupby(window, Row.kind):
                while batch := list(islice(alike, 1 if by_likelihood else self.batch_size)):
                    yield batch

    def _rows(self, request: Request) -> list[Row]:
        features = cache(lambda: recorded(self.vlm, self.vlm.chat.encode(request.image, ["?"])[0].image_inputs))
        return [Row(request.image, prompt, features) for prompt in request.prompts]

    def _vision_encoder_replayed(self, rows: list[Row]) -> AbstractContextManager[None]:
        is_shared = self.shares_vision_encoder and rows[0].image is not None
        return replayed(self.vlm, [row.features() for row in rows]) if is_shared else nullcontext()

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
        with self._vision_encoder_replayed(rows), inference():
            output = network.generate(
                **self.vlm.on_device(inputs),
                max_new_tokens=int(budgets.max()),
                stopping_criteria=spent,
                synced_gpus=False,  # sharded training keeps its processes in step itself
            )
        replies, lengths = [], inputs["attention_mask"].sum(dim=1).tolist()
        for index, ((image, prompt, _), tokens) in enumerate(zip(rows, output[:, start:].tolist(), strict=True)):
            frame = chat.frame(image, inputs, index) if image else None
            replies.append(chat.reply(prompt, lengths[index], tokens[: prompt.max_new_tokens], frame))
        return replies

    def _choose(self, row: Row, inputs: dict[str, Any]) -> Reply:
        image, prompt, _ = row
        if self.vlm.network.config.is_encoder_decoder:
            raise IvqaError(f"{self.vlm.identity.model}: an encoder-decoder model cannot be scored by likelihood.")
        candidates = Candidates(self.vlm.chat, prompt.candidates)
        logits: list[torch.Tensor] = []
        for first in range(0, len(candidates.spellings), self.batch_size):
            spellings = candidates.spellings[first : first + self.batch_size]
            with self._vision_encoder_replayed([row] * len(spellings)):
                logits += plain_logits(self.vlm, image, prompt.text, spellings)
        frame = self.vlm.chat.frame(image, inputs) if image else None
        return Reply(prompt.id, candidates.most_likely(logits), frame=frame)
