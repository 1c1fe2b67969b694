"""What a model is trained on: an image, maybe mirrored, and the turns that it is asked about it."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image
from torch import Tensor

from ivqa.body.parts import LIMBS, mirrored_label
from ivqa.core.seeds import seeded
from ivqa.data.rows import Example
from ivqa.finetune.bsi.body_code import BodyObject
from ivqa.finetune.bsi.lessons import lesson_task, scene_lessons
from ivqa.questions.generate import scene_questions
from ivqa.questions.question import Question
from ivqa.questions.tasks import Task
from ivqa.scenes import masks
from ivqa.scenes.scene import Box, Part, Person, Scene

# The tasks whose answer is about a person's limb differences, beside the lessons that say so by their `thing`.
ABOUT_DIFFERENCES = ("limb_classification",)


class Taught(NamedTuple):
    """At each token of an answer, the tokens that the base model finds likeliest, and their probabilities."""

    tokens: Tensor
    shares: Tensor


class Turn(NamedTuple):
    """`looks_at` is what the answer rests on: with `has_boxes`, an object for each box.

    Where it is `taught`, that is the target, and the answer only says where to compare.
    """

    id: str
    prompt: str
    answer: str
    looks_at: Sequence[BodyObject] = ()
    has_boxes: bool = False
    taught: Taught | None = None


class Sample(NamedTuple):
    image: Image.Image
    turns: list[Turn]


def draw_questions(example: Example, task_mix: Mapping[str, float], count: int, draws: random.Random) -> list[Question]:
    weights = [task_mix.get(question.task, 1) for question in example.questions]
    return _weighted_sample(example.questions, weights, count, draws)


def draw_lessons(
    scene: Scene, task: Task, write_box: Callable[[Box], str], count: int, draws: random.Random
) -> list[Question]:
    lessons = scene_lessons(scene, task, write_box, draws)
    # A form's weight is shared among its lessons, or the many absent parts would crowd out the few differences.
    counts = Counter(lesson.form for lesson in lessons)
    return _weighted_sample(lessons, [task.forms[one.form].weight / counts[one.form] for one in lessons], count, draws)


def has_lessons(example: Example) -> bool:
    """Whether every draw of it has a lesson, however those whose answer is "none" are thinned."""
    task = lesson_task()
    lessons = scene_lessons(example.scene, task, str, seeded())
    return any(lesson.answer_boxes or task.forms[lesson.form].keep_none == 1 for lesson in lessons)


def has_questions(example: Example, task_mix: Mapping[str, float]) -> bool:
    return any(task_mix.get(question.task, 1) for question in example.questions)


def evidence(question: Question, objects: Sequence[BodyObject]) -> list[BodyObject]:
    """The objects that a question's answer rests on. A box that is none of `objects` stands for itself."""
    if question.kind == "boxes" or question.answer_boxes:
        by_box = {one.box: one for one in objects}
        return [by_box.get(box) or BodyObject("", [Part("", box)]) for box in question.answer_boxes]
    thing = question.tags.get("thing") or ("limb_difference" if question.task in ABOUT_DIFFERENCES else None)
    limb = question.tags.get("subject")
    return [
        one
        for one in objects
        if (one.kind == thing or (thing == "limb_difference" and one.is_difference))
        and question.person in (None, one.person)
        and (limb not in LIMBS or one.pieces[0].meaning.limb == limb)
    ]


def mirrored_scene(scene: Scene) -> Scene:
    """Boxes and masks are flipped and sides swapped. The caller flips the pixels."""

    def flipped(box: Box) -> Box:
        return scene.width - box[2], box[1], scene.width - box[0], box[3]

    def part(one: Part) -> Part:
        mask = one.mask
        if mask and masks.area(mask):
            pixels, left, top = masks.decode_patch(mask)
            mask = masks.encode_patch(
                pixels[:, ::-1], scene.width - left - pixels.shape[1], top, scene.width, scene.height
            )
        points = tuple((scene.width - x, y) for x, y in one.points)
        return replace(one, label=mirrored_label(one.label), box=flipped(one.box), mask=mask, points=points)

    def person(one: Person) -> Person:
        return replace(one, box=flipped(one.box), mask=None, parts=[*map(part, one.parts)])

    return replace(
        scene,
        people=[*map(person, scene.people)],
        loose_parts=[*map(part, scene.loose_parts)],
        ignored=[*map(part, scene.ignored)],
    )


def mirrored(example: Example, tasks: Mapping[str, Task], seed: int) -> Example:
    """Swapping words would spoil "right away" and miss other languages.

    So the questions are made anew from the flipped labels, in those of `tasks` whose forms the example has, and none
    rests on a text that someone wrote.
    """
    scene = mirrored_scene(example.scene)
    asked = {one.task for one in example.questions if one.task in tasks and one.form in tasks[one.task].forms}
    made = scene_questions(scene, {name: task for name, task in tasks.items() if name in asked}, seed)
    return Example(scene, [one for one in made if (one.kind, one.origin) != ("text", "annotated")])


def _weighted_sample(
    questions: Sequence[Question], weights: Sequence[float], count: int, draws: random.Random
) -> list[Question]:
    ranks = {index: draws.expovariate(weight) for index, weight in enumerate(weights) if weight}
    return [questions[index] for index in sorted(sorted(ranks, key=ranks.__getitem__)[:count])]
