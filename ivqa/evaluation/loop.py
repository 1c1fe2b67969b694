"""Asking a model a split's questions, an image at a time."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from string import ascii_uppercase

from ivqa.data.rows import Example
from ivqa.data.split import Split
from ivqa.models.protocol import Model, Prompt, Request
from ivqa.questions.question import Question, TaskRules
from ivqa.scenes.images import open_upright
from ivqa.scoring.boxes import DEFAULT_CONVENTION
from ivqa.scoring.circular import rotations
from ivqa.scoring.intervals import Estimate, score_of
from ivqa.scoring.prompts import prompt_text
from ivqa.scoring.summary import by_task
from ivqa.scoring.verdicts import Answer, judge


@dataclass(frozen=True)
class Asking:
    """Which tasks are asked, and how."""

    tasks: Mapping[str, TaskRules]
    boxes: str = DEFAULT_CONVENTION
    blind: bool = False
    circular: bool = False
    likelihood: bool = False

    def questions(self, questions: Iterable[Question]) -> list[Question]:
        asked = (question for question in questions if question.task in self.tasks)
        return [one for question in asked for one in (rotations(question) if self.circular else [question])]

    def prompt(self, question: Question) -> Prompt:
        rules = self.tasks[question.task]
        # Base models tend to answer by letter, and tuned ones in words.
        candidates = (*ascii_uppercase[: len(question.options)], *question.options)
        is_ranked = self.likelihood and question.kind == "choice"
        text = prompt_text(question, rules, self.boxes)
        return Prompt(question.id, text, rules.max_new_tokens, candidates if is_ranked else ())


def answer_examples(
    model: Model, examples: Iterable[Example], asking: Asking, wanted: Container[str] | None = None
) -> Iterator[Answer]:
    """The answers to the `wanted` question ids (default: all), as they arrive."""
    task_of: dict[str, str] = {}

    def requests() -> Iterator[Request]:
        for example in examples:
            questions = [one for one in asking.questions(example.questions) if wanted is None or one.id in wanted]
            if questions:
                task_of.update((question.id, question.task) for question in questions)
                image = None if asking.blind else open_upright(example.scene.image)
                yield Request(image, [asking.prompt(question) for question in questions])

    for reply in model.answer(requests()):
        yield Answer(
            id=reply.id,
            task=task_of.pop(reply.id),
            reply=reply.text,
            status=reply.status,
            finish_reason=reply.finish_reason,
            frame=reply.frame,
            served=reply.served,
        )


def score_model(model: Model, split: Split, convention: str = DEFAULT_CONVENTION) -> dict[str, Estimate]:
    """Each task's score, with nothing saved."""
    answers = {
        answer.id: answer for answer in answer_examples(model, split.examples(), Asking(split.tasks, convention))
    }
    verdicts = by_task(judge(case, answers[case.question.id], convention) for case in split.cases())
    return {task: score_of(verdicts[task]) for task in split.tasks if task in verdicts}
