"""The shared engine: continuous batching of questions, each of which reuses its image's prefix in the KV cache."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import torch

from ivqa.models.chat import Candidates, Prefix
from ivqa.models.engine.features import FeatureCache
from ivqa.models.engine.kv_cache import KvCache
from ivqa.models.engine.packing import Packed
from ivqa.models.hardware import halved, is_out_of_memory, prefetch
from ivqa.models.protocol import Prompt, Reply, Request
from ivqa.models.weights import Vlm

# Memory follows the batch size: for each question of it, this many tokens may be cached, and prefilled in one pass.
CACHED_TOKENS_PER_ROW = 256
PREFILLED_TOKENS_PER_ROW = 24
# New images are let in when the batch has fallen to this share, so that several are prefilled together.
REFILL_AT = 0.75
# A run starts with one image, so that its first replies wait for no other, and doubles after this many forward passes.
PASSES_TO_DOUBLE = 4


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

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        asked = (request for request in requests if request.prompts)
        jobs = prefetch(self._prepare, asked, depth=max(2, self.batch_size // 16), threads=self.threads)
        waiting: deque[Job] = deque()
        while True:
            scheduler = Scheduler(self.vlm, self.features, self.batch_size)
            try:
                yield from scheduler.work_through(waiting, jobs)
                return
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
            # What was in progress starts again, in a smaller batch.
            in_progress = min(self.batch_size, scheduler.rows())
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

    def __init__(self, vlm: Vlm, features: FeatureCache, size: int) -> None:
        self.vlm = vlm
        self.features = features
        self.size = size
        self.cache = KvCache(vlm)
        self.jobs: dict[Packed, Job] = {}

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
                yield from self._advance(pack, question, best[first])
            first += sum(lengths)

    def _decode(self) -> Iterator[Reply]:
        for pack, job in self.jobs.items():
            self.cache.prune(pack, [question.branch for question in job.questions])
        # Each question added one token to its pack in the last step, in this order.
        wanted = {pack: range(len(pack) - len(job.questions), len(pack)) for pack, job in self.jobs.items()}
        asked = [(pack, question) for pack, job in self.jobs.items() for question in job.questions]
        for (pack, question), token in zip(asked, _best_tokens(self.cache.run(wanted)), strict=True):
            yield from self._advance(pack, question, token)

    def _advance(self, pack: Packed, question: Generation, token: int) -> Iterator[Reply]:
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
