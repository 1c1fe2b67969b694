"""The shared engine: each image is encoded and prefilled once, and the questions of many images decode together."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ivqa.models.ahead import prepared_ahead
from ivqa.models.attention import SharedCache
from ivqa.models.candidates import Candidates
from ivqa.models.chat import Prefix
from ivqa.models.features import FeatureCache
from ivqa.models.hardware import halved, is_out_of_memory
from ivqa.models.packing import Packed
from ivqa.models.protocol import Prompt, Reply, Request
from ivqa.models.weights import Vlm

# Memory follows the batch size: for each question of it, this many tokens may be cached, and prefilled in one pass.
CACHED_TOKENS_PER_ROW = 256
PREFILLED_TOKENS_PER_ROW = 24
# New images are let in when the batch has fallen to this share, so that several are prefilled together.
REFILL_AT = 0.75


@dataclass(eq=False)
class Question:
    prompt: Prompt
    tokens: list[int]
    candidates: Candidates | None
    branch: int = 0  # in its image's pack; with candidates, the first of several
    reply: list[int] = field(default_factory=list)

    def branches(self) -> list[list[int]]:
        if self.candidates:
            return [self.tokens + spelling[:-1] for spelling in self.candidates.spellings]
        return [self.tokens]


@dataclass(eq=False)
class Job:
    """An image with its unanswered questions."""

    prefix: Prefix
    questions: list[Question]


class SharedEngine:
    def __init__(self, vlm: Vlm, features: FeatureCache, batch_size: int, threads: int) -> None:
        self.vlm = vlm
        self.features = features
        self.batch_size = batch_size
        self.threads = threads

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        asked = (request for request in requests if request.prompts)
        jobs = prepared_ahead(self._prepare, asked, depth=max(2, self.batch_size // 16), threads=self.threads)
        waiting: deque[Job] = deque()
        while True:
            batch = Batch(self.vlm, self.features, self.batch_size)
            try:
                yield from batch.work_through(waiting, jobs)
                return
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
            # What was in progress starts again, in a smaller batch.
            in_progress = batch.rows()
            waiting.extendleft(job for job in reversed(batch.jobs.values()) if job.questions)
            del batch
            self.batch_size = halved(min(self.batch_size, max(in_progress, 1)))

    def _prepare(self, request: Request) -> Job:
        chat = self.vlm.chat
        prefix, tokens = chat.encode(request.image, [prompt.text for prompt in request.prompts])
        questions = [
            Question(prompt, asked, Candidates(chat, prompt.candidates) if prompt.candidates else None)
            for prompt, asked in zip(request.prompts, tokens, strict=True)
        ]
        return Job(prefix, questions)


class Batch:
    """The images in progress. A question leaves when its reply ends, and an image when its last question has."""

    def __init__(self, vlm: Vlm, features: FeatureCache, size: int) -> None:
        self.vlm = vlm
        self.features = features
        self.size = size
        self.cache = SharedCache(vlm)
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
        while waiting or _refill(waiting, later):
            job = waiting.popleft()
            if len(job.questions) > self.size:
                waiting.appendleft(Job(job.prefix, job.questions[self.size :]))
                job = Job(job.prefix, job.questions[: self.size])
            pack = self._pack(job)
            width = max(map(len, [pack, *self.jobs]))
            fits = (
                self.rows() + len(job.questions) <= self.size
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
            branches += question.branches()
        room = sum(question.prompt.max_new_tokens for question in job.questions)
        return Packed(self.vlm, job.prefix, branches, room)

    def _prefill(self, packs: list[Packed]) -> Iterator[Reply]:
        wanted: dict[Packed, list[int]] = {pack: [] for pack in packs}
        asked = [(pack, question) for pack in packs for question in self.jobs[pack].questions]
        sizes = []
        for pack, question in asked:
            lengths = list(map(len, question.candidates.spellings)) if question.candidates else [1]
            for branch, length in enumerate(lengths, question.branch):
                wanted[pack] += pack.path(branch)[-length:]
            sizes.append(lengths)
        with self.features.replaying([pack.prefix for pack in packs]):
            logits = self.cache.run(wanted)

        best, first = logits.argmax(dim=-1).tolist(), 0
        for (pack, question), lengths in zip(asked, sizes, strict=True):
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
        best = self.cache.run(wanted).argmax(dim=-1).tolist()
        for (pack, question), token in zip(asked, best, strict=True):
            yield from self._advance(pack, question, token)

    def _advance(self, pack: Packed, question: Question, token: int) -> Iterator[Reply]:
        question.reply.append(token)
        if token in self.vlm.chat.stop_tokens or len(question.reply) >= question.prompt.max_new_tokens:
            yield self._finish(pack, question, self.vlm.chat.reply(question.prompt, question.reply, pack.prefix.frame))
        else:
            pack.append(question.branch, token)

    def _finish(self, pack: Packed, question: Question, reply: Reply) -> Reply:
        self.jobs[pack].questions.remove(question)
        if not self.jobs[pack].questions:
            del self.jobs[pack]
            self.cache.release(pack)
        return reply


def _refill(waiting: deque[Job], later: Iterator[Job]) -> bool:
    if job := next(later, None):
        waiting.append(job)
    return bool(waiting)
