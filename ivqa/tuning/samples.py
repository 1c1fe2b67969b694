"""What each stage asks of an image, and the answers that it trains the model to give."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from ivqa.core.seeds import seed_of, seeded
from ivqa.data.rows import Example
from ivqa.data.split import Split
from ivqa.models.chat import Chat
from ivqa.questions.question import Question
from ivqa.scenes.images import open_upright
from ivqa.scoring.boxes import Size, convention_named
from ivqa.scoring.prompts import prompt_text, target_text
from ivqa.tuning.lessons import lesson_task, scene_lessons
from ivqa.tuning.loop.stage import Draw
from ivqa.tuning.mirror import mirrored
from ivqa.tuning.settings import TrainSettings

BSI, TASKS = "bsi", "tasks"


class Exchange(NamedTuple):
    id: str
    prompt: str
    answer: str


class Sample(NamedTuple):
    image: Image.Image
    exchanges: list[Exchange]


@dataclass
class Course:
    """One stage's view of the training split. `images` are the indices of those that it has something to ask of."""

    stage: str
    split: Split
    images: Sequence[int]
    settings: TrainSettings
    chat: Chat
    convention: str

    def __post_init__(self) -> None:
        self._frame: Callable[[Size], Size] = lru_cache(maxsize=1024)(self._measure_frame)

    def sample(self, draw: Draw) -> Sample:
        """It follows from the draw and the settings alone."""
        example = self.split.example(self.images[draw.image])
        image = open_upright(example.scene.image)
        key = self.settings.seed, self.stage, *draw
        # Boxes in pixels refer to the size at which the model sees the image.
        frame = None if convention_named(self.convention).scale else self._frame(image.size)
        questions = []
        if self.settings.mirror and seeded(*key, "mirror").random() < 0.5:
            questions = self._questions(mirrored(example, seed_of(*key)), frame, seeded(*key))
        if questions:
            image = ImageOps.mirror(image)
        else:
            questions = self._questions(example, frame, seeded(*key))
        rules = {BSI: lesson_task().rules} if self.stage == BSI else self.split.tasks
        exchanges = [
            Exchange(
                question.id,
                prompt_text(question, rules[question.task], self.convention),
                target_text(question, self.convention, image.size, frame),
            )
            for question in questions
        ]
        return Sample(image, exchanges)

    def _questions(self, example: Example, frame: Size | None, draws: random.Random) -> list[Question]:
        if self.stage == TASKS:
            weights = [self.settings.task_mix.get(question.task, 1) for question in example.questions]
            return _weighted_sample(example.questions, weights, self.settings.questions_per_image, draws)
        size, convention = (example.scene.width, example.scene.height), convention_named(self.convention)
        lessons = scene_lessons(example.scene, lambda box: convention.write([box], size, frame), draws)
        # A form's weight is shared among its lessons, or the many intact parts would crowd out the few differences.
        counts = Counter(lesson.form for lesson in lessons)
        weights = [lesson_task().forms[lesson.form].weight / counts[lesson.form] for lesson in lessons]
        return _weighted_sample(lessons, weights, self.settings.lessons_per_image, draws)

    def _measure_frame(self, size: Size) -> Size:
        blank = Image.new("RGB", size)
        return self.chat.frame(blank, self.chat.process([blank], ["?"]))


def has_lessons(example: Example) -> bool:
    """Whether every draw of it has a lesson, however those whose answer is "none" are thinned."""
    forms, lessons = lesson_task().forms, scene_lessons(example.scene, str, seeded())
    return any(lesson.answer_boxes or forms[lesson.form].keep_none == 1 for lesson in lessons)


def has_questions(example: Example, task_mix: Mapping[str, float]) -> bool:
    return any(task_mix.get(question.task, 1) for question in example.questions)


def _weighted_sample(
    questions: Sequence[Question], weights: Sequence[float], count: int, draws: random.Random
) -> list[Question]:
    ranks = {index: draws.expovariate(weight) for index, weight in enumerate(weights) if weight}
    return [questions[index] for index in sorted(sorted(ranks, key=ranks.__getitem__)[:count])]
