"""References that an expert wrote: several of them, and short ones."""

import pytest

from ivqa.questions.question import TaskRules
from ivqa.scoring.prompts import prompt_text
from ivqa.scoring.text.short_answers import set_vocabularies
from tests.scoring.cases import case_of, scored


def text_case(answer, *others, **truth):
    return case_of("text", "fact_f1", answer=answer, other_answers=others, **truth)


@pytest.mark.parametrize(
    ("references", "reply", "expected"),
    [
        (["F57"], "I would put her in class F57, since she throws seated.", 1),
        (["F57"], "f57", 1),
        (["F57"], "F56", 0),
        (["F57"], "F570", 0),
        (["F57"], "Not F57.", 0),
        (["F57"], "F56 or F57", 0),
        (["F57"], "F55, F56, F57", 0),
        (["F57"], "F57, not F56.", 1),
        (["F57"], "It looks like F57 at first. Final answer: F56", 0),
        (["F57"], "I cannot tell whether it is F57.", 0),
        (["silicone", "soft rubber"], "It is made of soft rubber.", 1),
        (["silicone", "soft rubber"], "Silicone or soft rubber.", 1),
        (["silicone", "soft rubber"], "Silicone or wood.", 0),
        (["silicone", "soft rubber"], "Soft wood.", 0),
        (["Both"], "Both arms.", 1),
        (["Both"], "2", 0),
        (["Nothing"], "She is holding nothing.", 1),
        (["the left one"], "Left one", 1),
        (["left"], "The left and the right.", 0),
        (["cycling"], "He is riding a bike.", 1),
        (["left below-knee prosthesis"], "A left transtibial prosthesis.", 1),
        (["left below-knee prosthesis"], "A right transtibial prosthesis.", 0),
        (["transtibial"], "Below the knee.", 1),
        (["transtibial"], "Above the knee.", 0),
        (["crutch on the left"], "A crutch on the right.", 0),
    ],
)
def test_a_short_answer_is_given_or_not(references, reply, expected):
    assert scored(text_case(*references), reply).earned == expected


def test_the_other_answers_of_a_task_are_rivals():
    cases = [text_case(answer) for answer in ("socket", "socket liner", "pylon", "It is the part that holds the limb.")]
    set_vocabularies(case.question for case in cases)
    replies = ["The socket.", "The socket liner.", "Socket, pylon.", "The socket. A pylon would be lower down."]
    assert [scored(cases[0], reply).earned for reply in replies] == [1, 0, 0, 1]
    rules = TaskRules(metric="fact_f1", max_new_tokens=9)
    assert prompt_text(cases[0].question, rules) == "?\nAnswer with a word or a short phrase."
    assert not cases[3].question.vocabulary


def test_a_long_reply_gets_its_best_score_against_any_one_reference():
    case = text_case("The sky is grey over the stadium today.", "A man with a left thigh prosthesis is rowing.")
    assert [scored(case, reply).earned for reply in case.question.references] == [1, 1]
    assert scored(case, "Left transfemoral prosthesis").earned == pytest.approx(0.6)


def test_two_crutches_are_not_a_crutch():
    case = text_case("A person is walking. They have two crutches.", facts=["crutch", "action:walking"])
    replies = ["on two crutches", "on crutches", "with a crutch under each arm", "with a crutch"]
    assert [scored(case, f"She walks {reply}.").earned for reply in replies] == [1, 1, 1, 0.8]
