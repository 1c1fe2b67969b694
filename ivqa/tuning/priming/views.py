"""Training images held in memory as vision features, and the batches that priming draws from them."""

import math
import random
import string
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from ivqa.core.errors import IvqaError
from ivqa.core.seeds import seeded
from ivqa.data.split import Split
from ivqa.models.chat import Prefix
from ivqa.models.packing import Packed
from ivqa.scenes.images import open_upright
from ivqa.scoring.boxes import Size, convention_named
from ivqa.scoring.prompts import prompt_text
from ivqa.tuning.lessons import lesson_task, scene_lessons
from ivqa.tuning.priming.targets import BOXED, BodyMap, Targets, body_map
from ivqa.tuning.tunable import Tunable

PRESENT_PER_VIEW, SHARE_WITH_ABSENT = 2, 0.5
SHARE_WITH_OTHER_TEXT, OTHER_TOKENS = 1 / 6, 48
NOT_A_DIGIT = -100


class Search(NamedTuple):
    """A prompt that asks for a box, and that box in shares of the image, if the thing is there."""

    prompt: list[int]
    box: np.ndarray | None


@dataclass(frozen=True)
class Picture:
    """An image as the frozen tower and the unchanged connector see it. `texts` are its questions with their answers."""

    features: torch.Tensor  # [row, column, channel]
    tokens: torch.Tensor
    prefix: Prefix
    size: Size
    body: BodyMap
    searches: list[Search]
    texts: list[list[int]]

    @property
    def tokens_across(self) -> int:
        return math.isqrt(len(self.tokens))

    def patches(self, shift: tuple[int, int] = (0, 0)) -> torch.Tensor:
        """[token, patch, channel]"""
        across, span = self.tokens_across, len(self.features) // self.tokens_across
        cells = self.features.roll(shift, (0, 1)).view(across, span, across, span, -1)
        return cells.transpose(1, 2).reshape(across**2, span**2, -1)


class Answer(NamedTuple):
    """The tokens of a row that predict a search's answer, and the digit that each predicts."""

    row: int
    columns: list[int]
    digits: list[int]
    box: np.ndarray | None


@dataclass
class Views:
    """A batch. `guarded` has, for some rows, the tokens of other text, which priming must leave as they were."""

    patches: torch.Tensor
    tokens: torch.Tensor
    targets: list[Targets]
    packs: list[Packed]
    answers: list[Answer]
    guarded: dict[int, list[int]]


class Viewer:
    """Makes pictures of a split's images, and batches of pictures, for one model."""

    def __init__(self, tunable: Tunable, split: Split) -> None:
        self.vlm, self.features, self.split = tunable.vlm, tunable.features, split
        self.convention = str(tunable.settings.boxes)
        self.rules = {**split.tasks, lesson_task().name: lesson_task().rules}
        self.digits = {self.vlm.chat.tokenizer.convert_tokens_to_ids(digit): int(digit) for digit in string.digits}

    def picture(self, index: int) -> Picture:
        example, chat = self.split.example(index), self.vlm.chat
        scene = example.scene
        questions = [*example.questions, *scene_lessons(scene, str, seeded(scene.image_id))]
        prompts = [prompt_text(question, self.rules[question.task], self.convention) for question in questions]
        prefix, asked = chat.encode(open_upright(scene.image), prompts)
        ((connector, features),) = self.features.features_of(prefix.image_inputs).items()
        if len(features) > 1:
            raise IvqaError(
                f"{scene.image_id}: is cut into {len(features)} tiles, and priming needs it in one. "
                "Lower --image-size (to 512 for SmolVLM-256M), or give --set priming_steps=0."
            )
        with torch.no_grad():
            tokens = self.vlm.network.get_submodule(connector)(features.to(self.vlm.network.device))[0].float().cpu()

        size = scene.width, scene.height
        searches, texts = [], []
        for question, prompt in zip(questions, asked, strict=True):
            boxes = [np.divide(box, size * 2) for box in question.answer_boxes]
            if question.kind != "boxes":
                texts.append(prompt + chat.answer_tokens(question.answer))
            elif question.tags.get("thing") in BOXED and len(boxes) <= 1:
                searches.append(Search(prompt, boxes[0] if boxes else None))
        side = math.isqrt(features.shape[1])
        grid = features.view(side, side, -1).half()
        prefix = Prefix(prefix.tokens, frame=prefix.frame)  # without the pixels
        return Picture(grid, tokens, prefix, size, body_map(scene, side), searches, texts)

    def views(self, pictures: Sequence[Picture], draws: Sequence[random.Random], with_text: bool) -> Views:
        """The grid is moved by a few patches each time, which makes a new image of it at no cost."""
        patches, targets, packs, answers, guarded = [], [], [], [], {}
        for row, (picture, draw) in enumerate(zip(pictures, draws, strict=True)):
            span = len(picture.features) // picture.tokens_across
            down, right = (draw.randrange(span) - (span - 1) // 2 for _ in range(2))
            patches.append(picture.patches((down, right)))
            targets.append(picture.body.targets(picture.tokens_across, (down, right)))

            moved = np.array([right, down] * 2) / len(picture.features)
            searches = _some_searches(picture, draw) if with_text else []
            boxes = [None if search.box is None else (search.box + moved).clip(0, 1) for search in searches]
            replies = [self._reply(picture, box) for box in boxes]
            branches = [search.prompt + reply[:-1] for search, reply in zip(searches, replies, strict=True)]
            if with_text and picture.texts and draw.random() < SHARE_WITH_OTHER_TEXT:
                text = draw.choice(picture.texts)
                branches.append(text[draw.randint(0, max(0, len(text) - OTHER_TOKENS)) :][:OTHER_TOKENS])
            packs.append(pack := Packed(self.vlm, picture.prefix, branches or [[]]))
            for branch, (box, reply) in enumerate(zip(boxes, replies, strict=True)):
                digits = [self.digits.get(token, NOT_A_DIGIT) for token in reply]
                answers.append(Answer(row, pack.path(branch)[-len(reply) :], digits, box))
            if len(branches) > len(searches):
                guarded[row] = pack.path(len(searches))[len(picture.prefix.tokens) :]
        tokens = torch.stack([picture.tokens for picture in pictures])
        return Views(torch.stack(patches), tokens, targets, packs, answers, guarded)

    def _reply(self, picture: Picture, box: np.ndarray | None) -> list[int]:
        boxes = [] if box is None else [tuple(box * (picture.size * 2))]
        text = convention_named(self.convention).write(boxes, picture.size, picture.prefix.frame)
        return self.vlm.chat.answer_tokens(text)[:-1]


def _some_searches(picture: Picture, draw: random.Random) -> list[Search]:
    present = [search for search in picture.searches if search.box is not None]
    absent = [search for search in picture.searches if search.box is None]
    chosen = draw.sample(present, min(len(present), PRESENT_PER_VIEW))
    return [*chosen, draw.choice(absent)] if absent and draw.random() < SHARE_WITH_ABSENT else chosen
