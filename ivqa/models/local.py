"""A transformers model on this machine, behind the faster of two engines that gives its true replies."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, islice, takewhile
from typing import Any, NamedTuple

import torch
from PIL.Image import Image
from transformers import GenerationConfig, StoppingCriteriaList

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.workers import core_count
from ivqa.models.chat import Candidates, Prefix
from ivqa.models.check import can_replay, open_feature_cache, why_not_shared
from ivqa.models.features import FeatureCache, Features, recorded, replayed
from ivqa.models.guesses import Guesser
from ivqa.models.hardware import halved, inference, is_out_of_memory, prefetch, uses_gpu_path
from ivqa.models.packing import Packed, SharedCache, plain_logits
from ivqa.models.protocol import Prompt, Reply, Request
from ivqa.models.settings import Engine
from ivqa.models.weights import Vlm

# Questions in progress at once. A batch that does not fit halves itself.
BATCH_SIZES = {"shared": {"cuda": 512, "other": 64}, "plain": {"cuda": 64, "other": 8}}
MOST_PREPARING_THREADS = 6
# Memory follows the batch size: for each question of it, this many tokens may be cached, and prefilled in one pass.
CACHED_TOKENS_PER_ROW = 256
PREFILLED_TOKENS_PER_ROW = 24
# New images are let in when the batch has fallen to this share, so that several are prefilled together.
REFILL_AT = 0.75
# A run starts with one image, so that its first replies wait for no other, and doubles after this many forward passes.
PASSES_TO_DOUBLE = 4
# A decoding step has a fixed cost of about this many tokens, which says how likely a guess must be to pay.
STEP_COST = {"cpu": 40, "cuda": 500}
LONGEST_GUESS = 24
BATCHES_SORTED_TOGETHER = 8
KEPT_SETTINGS = ["bos_token_id", "decoder_start_token_id", "forced_bos_token_id"]


class LocalModel:
    """`engine` is the one really in use: `plain`, with a `fallback_reason`, if the model failed the self-check."""

    def __init__(self, vlm: Vlm, engine: Engine = "shared", batch_size: int | None = None) -> None:
        self.vlm = vlm
        self.identity = vlm.identity
        self.fallback_reason = why_not_shared(vlm) if engine == "shared" else None
        if self.fallback_reason:
            notice(f"{vlm.identity.model} cannot share a prefix ({self.fallback_reason}). Using the plain engine.")
        self.engine: Engine = "plain" if self.fallback_reason else engine

        device = vlm.network.device.type
        batch_size = batch_size or BATCH_SIZES[self.engine]["cuda" if device == "cuda" else "other"]
        threads = 1 if device == "cpu" else min(core_count(), MOST_PREPARING_THREADS)
        self.runner: SharedEngine | PlainEngine
        if self.engine == "shared":
            self.runner = SharedEngine(vlm, open_feature_cache(vlm), batch_size, threads)
        else:
            self.runner = PlainEngine(vlm, batch_size, threads, shares_tower=engine == "shared" and can_replay(vlm))

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        return self.runner.answer(requests)


@dataclass(eq=False)
class Generation:
    """A prompt's tokens, and those of its reply so far."""

    prompt: Prompt
    tokens: list[int]
    candidates: Candidates | None
    branch: int = 0  # in its image's pack; with candidates, the first of several
    reply: list[int] = field(default_factory=list)

    def spellings(self) -> list[list[int]]:
        """The answers whose logits the prefill must give, each on a branch. A free reply needs those of one token."""
        return self.candidates.spellings if self.candidates else [[0]]


@dataclass(eq=False)
class Job:
    """An image with its unanswered questions."""

    prefix: Prefix
    questions: list[Generation]


@dataclass
class SharedEngine:
    """Each image is encoded and prefilled once, and the questions of many images decode together."""

    vlm: Vlm
    features: FeatureCache
    batch_size: int
    threads: int
    may_guess: bool = True

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        asked = (request for request in requests if request.prompts)
        jobs = prefetch(self._prepare, asked, depth=max(2, self.batch_size // 16), threads=self.threads)
        waiting: deque[Job] = deque()
        while True:
            scheduler = Scheduler(self.vlm, self.features, self.batch_size, self.may_guess)
            try:
                yield from scheduler.work_through(waiting, jobs)
                return
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
            # What was in progress starts again, in a smaller batch and with no guesses, which take memory too.
            in_progress = min(self.batch_size, scheduler.rows())
            if scheduler.step_cost:  # it was guessing, so even a single question gets another try
                in_progress = max(in_progress, 2)
            self.may_guess = False
            waiting.extendleft(job for job in reversed(scheduler.jobs.values()) if job.questions)
            del scheduler
            self.batch_size = halved(in_progress)

    def _prepare(self, request: Request) -> Job:
        chat = self.vlm.chat
        prefix, tokens = chat.encode(request.image, [prompt.text for prompt in request.prompts])
        questions = [
            Generation(prompt, asked, Candidates(chat, prompt.candidates) if prompt.candidates else None)
            for prompt, asked in zip(request.prompts, tokens, strict=True)
        ]
        return Job(prefix, questions)


class Scheduler:
    """The images in progress. A question leaves when its reply ends, and an image when its last question has."""

    def __init__(self, vlm: Vlm, features: FeatureCache, size: int, may_guess: bool) -> None:
        self.vlm = vlm
        self.features = features
        self.size = size
        self.cache = SharedCache(vlm)
        self.jobs: dict[Packed, Job] = {}
        device = vlm.network.device
        may_guess &= device.type == "cpu" or uses_gpu_path("guesses", device)
        may_guess &= not self.cache.recurrent.mixers  # their state cannot take a wrong guess back
        self.guesser, self.step_cost = Guesser(), STEP_COST[device.type] if may_guess else 0

    def work_through(self, waiting: deque[Job], later: Iterator[Job]) -> Iterator[Reply]:
        while True:
            if self.rows() <= REFILL_AT * self.size:
                while packs := self._admit(waiting, later):
                    yield from self._prefill(packs)
            if not self.jobs:
                return
            yield from self._decode()

    def rows(self) -> int:
        return sum(len(job.questions) for job in self.jobs.values())

    def _admit(self, waiting: deque[Job], later: Iterator[Job]) -> list[Packed]:
        """Take in as many images as there is room for and one forward pass can prefill."""
        packs: list[Packed] = []
        while job := waiting.popleft() if waiting else next(later, None):
            if len(job.questions) > self.size:
                waiting.appendleft(Job(job.prefix, job.questions[self.size :]))
                job = Job(job.prefix, job.questions[: self.size])
            pack = self._pack(job)
            width = max(map(len, [pack, *self.jobs]))
            fits = (
                math.log2(len(self.jobs) + 1) <= self.cache.passes // PASSES_TO_DOUBLE
                and self.rows() + len(job.questions) <= self.size
                and (len(self.jobs) + 1) * width <= CACHED_TOKENS_PER_ROW * self.size
                and (not packs or sum(map(len, [pack, *packs])) <= PREFILLED_TOKENS_PER_ROW * self.size)
            )
            if self.jobs and not fits:
                waiting.appendleft(job)
                break
            self.jobs[pack] = job
            packs.append(pack)
        return packs

    def _pack(self, job: Job) -> Packed:
        branches: list[list[int]] = []
        for question in job.questions:
            question.branch, question.reply = len(branches), []
            branches += [question.tokens + spelling[:-1] for spelling in question.spellings()]
        pack = Packed(self.vlm, job.prefix, branches)
        pack.ended = set(pack.branches) - {question.branch for question in job.questions if not question.candidates}
        return pack

    def _prefill(self, packs: list[Packed]) -> Iterator[Reply]:
        wanted: dict[Packed, list[int]] = {pack: [] for pack in packs}
        asked = [(pack, question) for pack in packs for question in self.jobs[pack].questions]
        for pack, question in asked:
            for branch, spelling in enumerate(question.spellings(), question.branch):
                wanted[pack] += pack.path(branch)[-len(spelling) :]
        with self.features.replaying([pack.prefix for pack in packs]):
            logits = self.cache.run(wanted)

        best, first = _best_tokens(logits), 0
        for pack, question in asked:
            lengths = list(map(len, question.spellings()))
            if question.candidates:
                text = question.candidates.most_likely(logits[first : first + sum(lengths)].split(lengths))
                yield self._finish(pack, question, Reply(question.prompt.id, text, frame=pack.prefix.frame))
            else:
                yield from self._advance(pack, question, [best[first]])
            first += sum(lengths)

    def _decode(self) -> Iterator[Reply]:
        for pack, job in self.jobs.items():
            self.cache.prune(pack, [question.branch for question in job.questions])
        rows, first = self.rows(), 0
        wanted: dict[Packed, list[int]] = {pack: [] for pack in self.jobs}
        asked = []
        for pack, job in self.jobs.items():
            # Each question added one token to its pack in the last step, in this order.
            for index, question in enumerate(job.questions, len(pack) - len(job.questions)):
                guessed = self._guess(pack, question, least_chance=rows / (rows + self.step_cost))
                wanted[pack] += [index, *guessed]
                asked.append((pack, question, guessed))
        best = _best_tokens(self.cache.run(wanted))
        for pack, question, guessed in asked:
            right = next((n for n, index in enumerate(guessed) if pack.tokens[index] != best[first + n]), len(guessed))
            pack.retract(question.branch, guessed[right:])
            yield from self._advance(pack, question, best[first : first + right + 1])
            first += len(guessed) + 1

    def _guess(self, pack: Packed, question: Generation, least_chance: float) -> range:
        """Add a guess to the question's branch, and say where it lies. It stops short of the reply's end."""
        start, room = len(pack), question.prompt.max_new_tokens - len(question.reply) - 1
        guess = self.guesser.guess(question.tokens + question.reply, min(room, LONGEST_GUESS), least_chance)
        for token in takewhile(lambda token: token not in self.vlm.chat.stop_tokens, guess):
            pack.append(question.branch, token)
        return range(start, len(pack))

    def _advance(self, pack: Packed, question: Generation, tokens: list[int]) -> Iterator[Reply]:
        """All but the last of the tokens are confirmed guesses, and on the branch already."""
        for token in tokens:
            if self.step_cost:
                self.guesser.learn(question.tokens + question.reply, token)
            question.reply.append(token)
        if token in self.vlm.chat.stop_tokens or len(question.reply) >= question.prompt.max_new_tokens:
            asked = len(pack.prefix.tokens) + len(question.tokens)
            reply = self.vlm.chat.reply(question.prompt, asked, question.reply, pack.prefix.frame)
            yield self._finish(pack, question, reply)
        else:
            pack.append(question.branch, token)

    def _finish(self, pack: Packed, question: Generation, reply: Reply) -> Reply:
        self.jobs[pack].questions.remove(question)
        if not self.jobs[pack].questions:
            del self.jobs[pack]
            self.cache.release(pack)
        return reply


def _best_tokens(logits: torch.Tensor) -> list[int]:
    return logits.max(dim=-1).indices.tolist()  # on a CPU, `argmax` takes four times as long


class Row(NamedTuple):
    image: Image | None
    prompt: Prompt
    features: Callable[[], Features]  # runs the tower once for all rows of the image

    def kind(self) -> tuple[bool, bool]:
        return bool(self.prompt.candidates), self.image is None


def greedy_config(vlm: Vlm) -> GenerationConfig:
    """With none of the makers' sampling and penalties."""
    kept = {name: getattr(vlm.network.generation_config, name, None) for name in KEPT_SETTINGS}
    return GenerationConfig(eos_token_id=vlm.chat.stop_tokens, pad_token_id=vlm.chat.tokenizer.pad_token_id, **kept)


class PlainEngine:
    """Ordinary left-padded batches and `generate`. Slower, but it runs any model.

    Where it stands in for the shared engine, it still `shares_tower`: an image's questions take one vision pass.
    """

    def __init__(self, vlm: Vlm, batch_size: int, threads: int, shares_tower: bool) -> None:
        self.vlm = vlm
        self.batch_size = batch_size
        self.threads = threads
        self.shares_tower = shares_tower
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

    def _tower_replayed(self, rows: list[Row]) -> AbstractContextManager[None]:
        is_shared = self.shares_tower and rows[0].image is not None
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
        with self._tower_replayed(rows), inference():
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
            with self._tower_replayed([row] * len(spellings)):
                logits += plain_logits(self.vlm, image, prompt.text, spellings)
        frame = self.vlm.chat.frame(image, inputs) if image else None
        return Reply(prompt.id, candidates.most_likely(logits), frame=frame)
