"""The circular control: a choice is asked with its options in every rotation, and is right only if always right."""

from collections.abc import Mapping
from dataclasses import replace

from ivqa.questions.question import Question
from ivqa.scoring.verdicts import Answer, Case, Verdict, judge


def rotations(question: Question) -> list[Question]:
    """The question itself, then its other rotations, whose ids end in @1, @2 and so on."""
    count = len(question.options)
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


def judge_rotations(case: Case, answers: Mapping[str, Answer], convention: str) -> Verdict:
    """The verdict on the first rotation that is not answered rightly, under the question's own id."""
    verdicts = [
        judge(replace(case, question=one.model_copy(update={"id": case.question.id})), answers[one.id], convention)
        for one in rotations(case.question)
    ]
    return min(verdicts, key=lambda verdict: (verdict.outcome != "failed", verdict.outcome == "correct"))
