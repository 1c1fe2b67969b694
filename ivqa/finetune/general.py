"""Keeping what a model knew: general prompts, whose target is the base model's own distribution.

The base model answers them once, before training. So they cost no second model in memory, and work with any adapter,
with sharding and in full fine-tuning.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from PIL import Image

from ivqa.core.console import tracked
from ivqa.core.files import read_yaml
from ivqa.core.seeds import seeded
from ivqa.finetune.batches import Collator, divergence
from ivqa.finetune.lora import first_aligned_block
from ivqa.finetune.samples import Sample, Taught, Turn
from ivqa.models.engine.check import why_not_packed
from ivqa.models.engine.features import FeatureCache
from ivqa.models.engine.scheduler import SharedEngine
from ivqa.models.hardware import inference
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Prompt, Request
from ivqa.models.settings import Engine
from ivqa.models.weights import Vlm
from ivqa.scenes.images import open_upright

REPLY_TOKENS = 32
KEPT_TOKENS = 16  # of each distribution; the others count as one

Picture = Path | bytes


@cache
def _prompts() -> dict[str, Any]:
    return read_yaml(Path(__file__).with_name("general.yaml"))


def general_prompts(draws: random.Random, held_out: bool = False) -> list[str]:
    """One of each group."""
    groups, slots = _prompts()["groups"].values(), _prompts()["slots"]
    wordings = [draws.choice(group["held_out" if held_out else "wordings"]) for group in groups]
    return [one.format(**{name: draws.choice(words) for name, words in slots.items()}).strip() for one in wordings]


class Respondent:
    """A model that is only asked, and never trained."""

    def __init__(self, vlm: Vlm, engine: Engine) -> None:
        self.model = LocalModel(vlm, engine)
        runner = self.model.runner
        self.features = runner.features if isinstance(runner, SharedEngine) else FeatureCache(vlm, 0)
        self.features.below = self.features.cut_at(first_aligned_block(vlm))
        self.collator = Collator(vlm, self.model.engine == "shared" and not why_not_packed(vlm), sys.maxsize)

    def replies(self, pictures: Sequence[Picture], prompts: Sequence[Sequence[str]], tokens: int) -> list[list[str]]:
        """By picture and prompt."""
        requests = (
            Request(open_upright(picture), [Prompt(f"{number}.{n}", text, tokens) for n, text in enumerate(texts)])
            for number, (picture, texts) in enumerate(zip(pictures, prompts, strict=True))
        )
        replies = tracked(self.model.answer(requests), "Asking general prompts", sum(map(len, prompts)))
        said = {reply.id: reply.text for reply in replies}
        return [[said[f"{number}.{n}"] for n in range(len(texts))] for number, texts in enumerate(prompts)]

    def teach(self, pictures: Sequence[Picture], seed: int, held_out: bool = False) -> Iterator[list[Turn]]:
        """For each picture, general prompts with this model's replies, and its distribution at each of their tokens."""
        prompts = [general_prompts(seeded(seed, "general", number), held_out) for number in range(len(pictures))]
        for picture, texts, replies in zip(
            pictures, prompts, self.replies(pictures, prompts, REPLY_TOKENS), strict=True
        ):
            turns = [
                Turn(f"The general prompt {text!r}", text, reply) for text, reply in zip(texts, replies, strict=True)
            ]
            best = self._log_probs(open_upright(picture), turns).topk(KEPT_TOKENS)
            lengths = [len(self.collator.vlm.chat.answer_tokens(reply)) for reply in replies]
            taught = map(Taught, best.indices.cpu().split(lengths), best.values.exp().cpu().split(lengths))
            yield [turn._replace(taught=one) for turn, one in zip(turns, taught, strict=True)]

    def drift(self, picture: Picture, turns: Sequence[Turn]) -> tuple[torch.Tensor, torch.Tensor]:
        """At each token of another model's replies: the divergence from it, and whether both would say the same."""
        taught = Taught(*map(torch.cat, zip(*(turn.taught for turn in turns if turn.taught), strict=True)))
        log_probs = self._log_probs(open_upright(picture), turns).cpu()
        likeliest = log_probs.gather(1, taught.tokens[:, :1])[:, 0] == log_probs.amax(dim=1)
        return divergence(log_probs, taught), likeliest

    def _log_probs(self, image: Image.Image, turns: Sequence[Turn]) -> torch.Tensor:
        batch = self.collator.batch([Sample(image, list(turns))]).inputs
        with inference():
            return self.collator.log_probs(self.collator.vlm.network, self.features, batch)
