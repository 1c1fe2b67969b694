"""A transformers model on this machine, behind the faster of two engines that gives its true replies."""

from collections.abc import Iterable, Iterator

from ivqa.core.console import notice
from ivqa.core.workers import core_count
from ivqa.models.engine.check import can_replay, open_feature_cache, why_not_shared
from ivqa.models.engine.plain import PlainEngine
from ivqa.models.engine.scheduler import SharedEngine
from ivqa.models.protocol import Reply, Request
from ivqa.models.settings import Engine
from ivqa.models.weights import Vlm

# Questions in progress at once. A batch that does not fit halves itself.
BATCH_SIZES = {"shared": {"cuda": 512, "other": 64}, "plain": {"cuda": 64, "other": 8}}
MOST_PREPARING_THREADS = 6


class LocalModel:
    """`engine` is the one really in use: `plain`, with a `fallback_reason`, if the model failed the self-check."""

    def __init__(self, vlm: Vlm, engine: Engine = "shared", batch_size: int | None = None) -> None:
        self.vlm = vlm
        self.identity, self.tuned = vlm.identity, vlm.tuned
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
            self.runner = PlainEngine(
                vlm, batch_size, threads, shares_vision_encoder=engine == "shared" and can_replay(vlm)
            )

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        return self.runner.answer(requests)
