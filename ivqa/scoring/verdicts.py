"""From a reply to its verdict: what was read, and how much it earns."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, cast

from pydantic import BaseModel, model_validator

from ivqa.core.console import tracked
from ivqa.extraction.claims import Claim
from ivqa.extraction.facts import check_text, is_declined, miscounts_crutches, reference_facts
from ivqa.extraction.terms import with_plain_levels
from ivqa.extraction.wording import declines
from ivqa.questions.question import Metric, Question
from ivqa.scenes.scene import Box
from ivqa.scoring.boxes import Size, box_faults, clipped, count_held, count_matches
from ivqa.scoring.replies import Reading, final_text, json_answer, read_reply, without_thinking
from ivqa.scoring.text.descriptions import score_description
from ivqa.scoring.text.instructions import score_instruction
from ivqa.scoring.text.overlap import tokenise, word_f1
from ivqa.scoring.text.short_answers import gives_short_answer, is_short

SCORER_VERSION = 4

# Finish reasons which say that the server gave up. Other unknown ones pass: servers have many words for "stop".
BROKEN_OFF = re.compile(
    r"error|abort|cancel|fail|exception|interrupt|disconnect|terminated|preempt|shutdown|malformed|incomplete"
    r"|time[d_ -]*out|deadline|insufficient|resource|overload|unavailable|rate.?limit|^other$",
    re.IGNORECASE,
)

Outcome = Literal["correct", "partial", "wrong", "unparsed", "refused", "failed", "not_attempted"]


@dataclass(frozen=True)
class Case:
    """A question with what scoring needs to know of its task and image. Cases of one `cluster` are not independent."""

    question: Question
    metric: Metric
    image_id: str
    size: Size
    cluster: str


class Answer(BaseModel):
    """A line of answers.jsonl. `frame` is the width and height of the image as the model saw it."""

    id: str
    task: str = ""
    reply: str
    status: Literal["ok", "refused", "failed", "not_attempted"] = "ok"
    finish_reason: str = "stop"
    frame: Size | None = None
    served: dict[str, Any] | None = None  # the model and token usage that a server reported

    @model_validator(mode="after")
    def _broken_off_is_failed(self) -> Self:
        """A generation that the server aborted is a failure, even if it has text and was saved as `ok`."""
        if self.status == "ok" and BROKEN_OFF.search(self.finish_reason):
            self.status = "failed"
        return self


@dataclass(frozen=True)
class Verdict:
    """A task's score is the sum of `earned` over the sum of `possible`, which pools boxes and averages the rest."""

    case: Case
    answer: Answer
    outcome: Outcome
    reading: Reading
    earned: float
    possible: float
    box_faults: set[str] = field(default_factory=set)
    false_claims: set[Claim] = field(default_factory=set)
    faults: frozenset[str] = frozenset()  # of an instruction

    @property
    def is_truncated(self) -> bool:
        return self.answer.finish_reason == "length"


def score_reply(case: Case, answer: Answer, convention: str) -> Verdict:
    question = case.question
    reading = None
    if answer.status == "ok":
        reply = without_thinking(answer.reply, is_truncated=True) if answer.finish_reason == "length" else answer.reply
        reading = read_reply(question.kind, reply, question.options, convention, case.size, answer.frame)
    if reading is None:
        # Where the truth is "none", no answer costs what one wrong box does: silence must not beat trying.
        outcome: Outcome = answer.status if answer.status != "ok" else "unparsed"
        if outcome == "unparsed" and declines(final_text(answer.reply)):
            outcome = "refused"
        return Verdict(case, answer, outcome, None, 0, max(len(question.answer_boxes), 1))
    if question.kind == "boxes":
        return _score_boxes(case, answer, cast(list[Box], reading))
    if question.kind == "text":
        return _score_text(case, answer, str(reading))
    right = is_right(question, reading)
    return Verdict(case, answer, _outcome(right, 1), reading, float(right), 1)


def is_right(question: Question, reading: Reading) -> bool:
    """For a choice or a count."""
    if question.kind == "choice":
        return reading in question.answer_indices
    return reading == (question.answer_count if question.kind == "count" else question.answer_indices)


def _score_boxes(case: Case, answer: Answer, boxes: list[Box]) -> Verdict:
    inside, true = [clipped(box, case.size) for box in boxes], case.question.answer_boxes
    points = case.question.answer_points
    found = count_held(inside, points, true, case.size) if points else count_matches(inside, true)
    earned, possible = 2 * found, len(inside) + len(true)
    return Verdict(case, answer, _outcome(earned, possible), inside, earned, possible, box_faults(boxes, case.size))


def _score_text(case: Case, answer: Answer, text: str) -> Verdict:
    question, advice = case.question, case.metric == "key_point_f1"
    score, faults = 1.0, frozenset[str]()
    if not (tokenise(text) in map(tokenise, question.references) or gives_short_answer(json_answer(text), question)):
        if is_declined(text):
            return Verdict(case, answer, "refused", None, 0, 1)
        scores = [_score_against(one, text, question, advice) for one in question.references if not is_short(one)]
        score, faults = max(scores, key=lambda scored: scored[0], default=(0.0, faults))
    false_claims = check_text(text, question.facts, question.neutral_facts, advice).false
    return Verdict(case, answer, _outcome(score, 1), text, score, 1, false_claims=false_claims, faults=faults)


def _score_against(reference: str, text: str, question: Question, advice: bool) -> tuple[float, frozenset[str]]:
    is_first = reference == question.answer
    facts, neutral = (question.facts, question.neutral_facts) if is_first else reference_facts(reference, advice)
    if advice:
        return score_instruction(text, question, reference, facts, neutral)
    if not facts:  # someone's own reference, in which no fact could be read
        return word_f1(tokenise(with_plain_levels(text)), tokenise(with_plain_levels(reference))), frozenset()
    return score_description(check_text(text, facts, neutral), facts, miscounts_crutches(text, reference)), frozenset()


def _outcome(earned: float, possible: float) -> Outcome:
    return "correct" if earned == possible else "partial" if earned else "wrong"


def rotations(question: Question) -> list[Question]:
    """For the circular control: the question, then its options' other rotations, with ids that end in @1, @2..."""
    count = len(question.listed_options)
    return [question] + [
        question.model_copy(
            update={
                "id": f"{question.id}@{turn}",
                "options": question.options[turn:] + question.options[:turn],
                "option_labels": question.option_labels[turn:] + question.option_labels[:turn],
                "answer_indices": sorted((index - turn) % count for index in question.answer_indices),
            }
        )
        for turn in range(1, count)
    ]


def score_cases(
    cases: Collection[Case], answers: Mapping[str, Answer], convention: str, circular: bool = False
) -> list[Verdict]:
    """Under `circular`, a choice gets the verdict on its first rotation that is not answered rightly."""
    verdicts = []
    for case in tracked(cases, "Scoring", len(cases)):
        tries = [
            score_reply(
                replace(case, question=one.model_copy(update={"id": case.question.id})), answers[one.id], convention
            )
            for one in (rotations(case.question) if circular else [case.question])
        ]
        verdicts.append(min(tries, key=lambda verdict: (verdict.outcome != "failed", verdict.outcome == "correct")))
    return verdicts
