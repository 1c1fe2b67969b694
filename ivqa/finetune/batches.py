"""From samples to tensors, packed by image or one question to a row, and the losses on their answers."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from PIL import Image

from ivqa.core.errors import IvqaError
from ivqa.finetune.bsi.body_code import BodyObject, cell_centres
from ivqa.finetune.bsi.code_readers import CodeHold
from ivqa.finetune.bsi.digit_heads import BOX_DIGITS
from ivqa.finetune.samples import Sample, Taught, Turn
from ivqa.models.chat import Prefix
from ivqa.models.engine.features import FeatureCache, inputs_of
from ivqa.models.engine.packing import Packed, logits_only_at, padded_batch
from ivqa.models.image_tokens import AttentionProbe, token_boxes
from ivqa.models.weights import Vlm
from ivqa.training.loop import Batch

COORDINATE = re.compile(r"(?<!\w)\d+(?![\w.])")  # not the 2 of `bbox_2d`, nor the 0 of `0.125`
FIRST_TOKEN_WEIGHT = 4  # of a general prompt's reply, which decides what kind of reply it is
LEAST_LOG_WEIGHT = -50  # a sliding window may hide the image from a token
AIM_WEIGHT, STRAY_WEIGHT = 6, 2  # of a digit head's two losses, times `attention_loss`


@dataclass
class Supervised:
    """The loss mask: the logits at each row and column must predict its target, a token of an answer or its end.

    `prefixes` are the images whose features may come from the cache. By the target's number, `attention` has the
    share of attention that each image token is due, and `taught` the distributions that stand in for an answer.
    `digits` says which digit of its box a target is, where a box has as many as there are digit heads.
    """

    inputs: dict[str, Any] = field(default_factory=dict)
    prefixes: list[Prefix] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    taught: dict[int, Taught] = field(default_factory=dict)
    attention: dict[int, np.ndarray] = field(default_factory=dict)
    digits: dict[int, int] = field(default_factory=dict)

    def columns_by_row(self, numbers: Iterable[int]) -> list[list[int]]:
        columns: list[list[int]] = [[] for _ in self.inputs["input_ids"]]
        for number in numbers:
            columns[self.rows[number]].append(self.columns[number])
        return columns


@dataclass
class Collator:
    """`attention_loss` is a weight.

    `digit_layer` is the layer that has the digit heads, if any has, and `code_hold` keeps their code intact.
    """

    vlm: Vlm
    is_packed: bool
    max_tokens: int
    attention_loss: float = 0
    digit_layer: int | None = None
    code_hold: CodeHold | None = None

    def __post_init__(self) -> None:
        self.token_boxes = lru_cache(maxsize=1024)(lambda size: token_boxes(self.vlm.chat, size))

    def batch(self, samples: Sequence[Sample]) -> Batch:
        batch = Supervised()
        tokens = (self._packed if self.is_packed else self._plain)(batch, samples)
        questions = sum(len(sample.turns) for sample in samples)
        return Batch(batch, len(batch.targets), {"questions": questions, "tokens": tokens})

    def loss(self, model: torch.nn.Module, features: FeatureCache, batch: Supervised) -> torch.Tensor:
        """The sum over the answers' tokens. `model` is `vlm.network` inside its wrappers."""
        probes = {}
        if batch.attention:
            probes["evidence"] = AttentionProbe(self.vlm, batch.columns_by_row(batch.attention))
        if self.digit_layer is not None:
            every = batch.columns_by_row(range(len(batch.targets)))
            probes["digits"] = AttentionProbe(self.vlm, every, self.digit_layer, slice(BOX_DIGITS))
        probed = {"attention_probes": list(probes.values())} if probes else {}
        with inputs_of(self.code_hold.modules if self.code_hold else []) as seen:
            log_probs = self.log_probs(model, features, batch, **probed)

        losses = -log_probs[range(len(log_probs)), batch.targets]
        for first, taught in batch.taught.items():
            answer = slice(first, first + len(taught.tokens))
            losses[answer] = divergence(log_probs[answer], taught)
            losses[first] *= FIRST_TOKEN_WEIGHT
        loss = losses.sum()
        if "evidence" in probes:
            log_weights = torch.stack(probes["evidence"].log_weights).clamp(min=LEAST_LOG_WEIGHT).mean(dim=(0, 1))
            loss = loss + self.attention_loss * self._missed(batch, list(batch.attention), log_weights)
        if "digits" in probes:
            loss = loss + self.attention_loss * self._digit_heads_loss(batch, *probes["digits"].log_weights)
        if self.code_hold:
            loss = loss + self.code_hold.loss(seen, batch.inputs["input_ids"] == self.vlm.chat.image_token)
        return loss

    def log_probs(self, model: torch.nn.Module, features: FeatureCache, batch: Supervised, **more: Any) -> torch.Tensor:
        """[targets, vocabulary]"""
        with features.replaying(batch.prefixes), logits_only_at(self.vlm.network, batch.rows, batch.columns):
            return model(**batch.inputs, **more).logits[0].float().log_softmax(dim=-1)

    def _digit_heads_loss(self, batch: Supervised, log_weights: torch.Tensor) -> torch.Tensor:
        """Each head is to look at the object when its digit is next, and else at no image token.

        `log_weights` is [heads, targets, tokens].
        """
        heads, numbers = list(batch.digits.values()), list(batch.digits)
        log_weights = log_weights.clamp(min=LEAST_LOG_WEIGHT)
        strayed = -log_weights.masked_fill(self._is_image(batch), -torch.inf).logsumexp(dim=-1)
        loss = STRAY_WEIGHT * (strayed.sum() - strayed[heads, numbers].sum())
        return loss + AIM_WEIGHT * self._missed(batch, numbers, log_weights[heads, numbers]) if numbers else loss

    def _missed(self, batch: Supervised, numbers: list[int], log_weights: torch.Tensor) -> torch.Tensor:
        """The cross-entropy of these targets' attention, [targets, tokens], with the attention that is due."""
        due = torch.from_numpy(np.concatenate([batch.attention[number] for number in numbers])).to(log_weights)
        return -(log_weights[self._is_image(batch)[numbers]] * due).sum()

    def _is_image(self, batch: Supervised) -> torch.Tensor:
        return batch.inputs["input_ids"][batch.rows] == self.vlm.chat.image_token  # [targets, tokens]

    def _packed(self, batch: Supervised, samples: Sequence[Sample]) -> int:
        """A row for each image, in which its questions share the image's tokens and do not see each other."""
        chat, packs = self.vlm.chat, []
        for row, (image, turns) in enumerate(samples):
            prefix, prompts = chat.encode(image, [turn.prompt for turn in turns])
            answers = [chat.answer_tokens(turn.answer) for turn in turns]
            branches = [prompt + answer[:-1] for prompt, answer in zip(prompts, answers, strict=True)]
            packs.append(pack := Packed(self.vlm, prefix, branches))
            for branch, (turn, answer) in enumerate(zip(turns, answers, strict=True)):
                self._add(batch, row, pack.path(branch), image, turn, answer)
        batch.inputs, batch.prefixes = padded_batch(self.vlm, packs), [pack.prefix for pack in packs]
        return sum(map(len, packs))

    def _plain(self, batch: Supervised, samples: Sequence[Sample]) -> int:
        """A right-padded row for each question, with its own copy of the image."""
        images, turns = zip(*((image, turn) for image, asked in samples for turn in asked), strict=True)
        answers = [self.vlm.chat.answer_tokens(turn.answer) for turn in turns]
        inputs, spans = self.vlm.chat.process_answered(images, [turn.prompt for turn in turns], answers)
        for row, span in enumerate(spans):
            self._add(batch, row, range(span.stop), images[row], turns[row], answers[row])
        batch.inputs = self.vlm.on_device(inputs | {"use_cache": False})
        return int(inputs["attention_mask"].sum())

    def _add(
        self, batch: Supervised, row: int, columns: Sequence[int], image: Image.Image, turn: Turn, answer: list[int]
    ) -> None:
        """`columns` are those of the prompt and of all but the answer's last token."""
        if len(columns) >= self.max_tokens:
            raise IvqaError(
                f"{turn.id}: takes {len(columns) + 1} tokens with its image and answer, and max_tokens is "
                f"{self.max_tokens}. Nothing is ever cut: raise max_tokens in the recipe and the run resumes, or start "
                "anew at a smaller --image-size."
            )
        first = len(batch.targets)
        batch.rows += [row] * len(answer)
        batch.columns += columns[-len(answer) :]
        batch.targets += answer
        numbers = self._coordinates(answer) if turn.has_boxes else []
        if turn.taught:
            batch.taught[first] = turn.taught
        boxes = self.token_boxes(image.size) if self.attention_loss and turn.looks_at else None
        if boxes is None:
            return
        if not turn.has_boxes:
            looks = [(range(len(answer) - 1), turn.looks_at)]
        elif len(numbers) == 4 * len(turn.looks_at):
            ends = [0, *(places.stop for places in numbers[3::4])]
            looks = [(range(ends[n], ends[n + 1]), [one]) for n, one in enumerate(turn.looks_at)]
            digits = [first + place for places in numbers for place in places]
            if len(digits) == BOX_DIGITS * len(turn.looks_at):
                batch.digits |= {number: n % BOX_DIGITS for n, number in enumerate(digits)}
        else:  # its coordinates are not digits
            looks = []
        for places, objects in looks:
            due = attention_target(objects, boxes, image.size, turn.has_boxes)
            batch.attention |= {first + place: due for place in places}

    def _coordinates(self, answer: Sequence[int]) -> list[range]:
        """Where in an answer of boxes each coordinate's tokens lie."""
        pieces = [self.vlm.chat.tokenizer.decode([token]) for token in answer]
        ends = list(accumulate(map(len, pieces)))
        spans = (
            np.searchsorted(ends, [one.start(), one.end() - 1], "right") for one in COORDINATE.finditer("".join(pieces))
        )
        return [range(first, last + 1) for first, last in spans]


def divergence(log_probs: torch.Tensor, taught: Taught) -> torch.Tensor:
    """The KL divergence from what is taught, at each token. All that it does not list count as one outcome."""
    tokens, shares = (one.to(log_probs.device) for one in taught)
    listed, others = log_probs.gather(1, tokens), log_probs.scatter(1, tokens, -torch.inf).logsumexp(1, keepdim=True)
    shares = torch.cat([shares, (1 - shares.sum(dim=1, keepdim=True)).clamp(min=0)], dim=1)
    return (shares.xlogy(shares) - shares * torch.cat([listed, others], dim=1)).sum(dim=1)


def attention_target(
    objects: Sequence[BodyObject], boxes: np.ndarray, size: tuple[int, int], centred: bool
) -> np.ndarray:
    """Shares of attention for the tokens with these boxes, equal for each object.

    If `centred`, half goes to the token in which the object's centre lies, whose place is the centre's first digits.
    """
    targets = []
    for one in objects:
        covered = one.coverage(boxes, size)
        targets.append(covered / max(covered.sum(), 1e-9))
        if centred:
            centre = cell_centres(np.divide(one.box, size * 2))
            nearest = np.abs(cell_centres(boxes) - centre).sum(axis=1).argmin()
            targets.append(np.arange(len(boxes)) == nearest)
    return np.asarray(np.mean(targets, axis=0), np.float32)
