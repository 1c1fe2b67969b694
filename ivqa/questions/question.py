"""Question: one thing to ask about one image, with all that is needed to score a reply."""

from typing import Literal

from pydantic import BaseModel

from ivqa.scenes.scene import Box, Point

Kind = Literal["choice", "multi_choice", "count", "boxes", "text"]
Origin = Literal["annotated", "derived", "template"]
Metric = Literal["accuracy", "exact_accuracy", "box_f1", "fact_f1", "key_point_f1"]
KINDS_OF_METRIC: dict[Metric, tuple[Kind, ...]] = {
    "accuracy": ("choice", "multi_choice", "count"),
    "exact_accuracy": ("choice", "multi_choice", "count"),
    "box_f1": ("boxes",),
    "fact_f1": ("text",),
    "key_point_f1": ("text",),
}
YES_OR_NO_FORM = "ready_made_yes_or_no"
SOURCE_TAG = "data_source"  # in a mix, the name of the source that a question is from


class Question(BaseModel):
    """`answer` is the reference in words; the field that scoring uses depends on `kind`.

    `option_labels` names each option in our vocabulary, whatever its language. A text reply must state `facts`, and
    may state `neutral_facts` at no cost: they are true but not asked for, or lie outside the source's coverage.

    Each of `other_answers` is as right as `answer`. `vocabulary` holds all the short answers of the question's task,
    which the model is not shown. With `answer_points`, one for each box, the boxes are estimates from keypoints, and a
    reply's box must hold the point.
    """

    id: str
    task: str
    kind: Kind
    form: str
    person: str | None = None
    question: str
    options: list[str] = []
    option_labels: list[str] = []
    answer: str
    other_answers: list[str] = []
    vocabulary: list[str] = []
    answer_indices: list[int] = []
    answer_count: int | None = None
    answer_boxes: list[Box] = []
    answer_points: list[Point] = []
    facts: list[str] = []
    neutral_facts: list[str] = []
    origin: Origin
    tags: dict[str, str] = {}

    @property
    def references(self) -> list[str]:
        return [self.answer, *self.other_answers]

    @property
    def listed_options(self) -> list[str]:
        """Those in the prompt. Where yes and no are listed, small models give one letter whatever they see."""
        return [] if self.form == YES_OR_NO_FORM else self.options


class TaskRules(BaseModel):
    """How a task is asked and scored. It is stored with a data set, so that no task file is needed to use one.

    `hints` replaces, for a kind of question, the line of the prompt that says how to answer.
    """

    metric: Metric
    max_new_tokens: int
    hints: dict[Kind, str] = {}
