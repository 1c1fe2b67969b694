"""The labels of an image once it is flipped from left to right."""

from dataclasses import replace
from functools import cache

from ivqa.body.parts import mirrored_label
from ivqa.data.rows import Example
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import Task, load_tasks
from ivqa.scenes.scene import Box, Part, Person


def mirrored(example: Example, seed: int) -> Example:
    """Boxes are flipped and sides swapped; masks are dropped, and the caller flips the pixels.

    Swapping words would spoil "right away" and miss other languages. So the questions are made anew from the flipped
    labels, in the built-in forms that the example has, and none rests on a text that someone wrote.
    """
    scene = example.scene

    def flipped(box: Box) -> Box:
        return scene.width - box[2], box[1], scene.width - box[0], box[3]

    def part(one: Part) -> Part:
        return replace(one, label=mirrored_label(one.label), box=flipped(one.box), mask=None)

    def person(one: Person) -> Person:
        return replace(one, box=flipped(one.box), mask=None, parts=[*map(part, one.parts)])

    mirror = replace(
        scene,
        people=[*map(person, scene.people)],
        loose_parts=[*map(part, scene.loose_parts)],
        ignored=[*map(part, scene.ignored)],
    )
    asked = {question.task for question in example.questions if question.form in _forms_of(question.task)}
    made = scene_questions(mirror, {name: task for name, task in _tasks().items() if name in asked}, seed)
    return Example(mirror, [one for one in made if (one.kind, one.origin) != ("text", "annotated")])


@cache
def _tasks() -> dict[str, Task]:
    return load_tasks()


def _forms_of(task: str) -> set[str]:
    return set(_tasks()[task].forms) if task in _tasks() else set()
