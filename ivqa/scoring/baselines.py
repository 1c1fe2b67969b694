"""Blind baselines: `chance` is a uniform guess, and `prior` the best rule that does not look at the image."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from statistics import fmean
from string import ascii_uppercase

import numpy as np

from ivqa.body.parts import AIDS, OTHER_SIDE, part_class
from ivqa.body.techniques import aid_technique, limb_technique, techniques_for
from ivqa.core.iterables import grouped
from ivqa.core.seeds import digest
from ivqa.extraction.facts import check_text, is_action_fact, limb_facts
from ivqa.questions.question import Question
from ivqa.questions.tasks import fill
from ivqa.scenes.scene import Box
from ivqa.scoring.boxes import CONVENTIONS, DEFAULT_CONVENTION, MATCH_IOU, overlaps
from ivqa.scoring.intervals import Estimate, ratio_estimate, score_of
from ivqa.scoring.text.descriptions import score_description
from ivqa.scoring.text.short_answers import is_short
from ivqa.scoring.verdicts import Answer, Case, Verdict, is_right, rotations, score_reply

USUAL_COUNTS = range(5)
USUAL_COUNT_OF_FORM = {"hands": 2, "feet": 2, "people": 1}  # and 0 of all else
USUAL_WORDS = ("none", "yes", "no", "0", "1", "2")
USUAL_BOXES = ("[0,0,1000,1000]", "[250,250,750,750]")
CANDIDATE_BOXES = 200
CANDIDATE_INSTRUCTIONS = 10
CANDIDATE_FACTS = 10
VAGUE_SENTENCES = ("a limb difference.", "a leg difference.", "an arm difference.", "a prosthetic leg.")
SAMPLED_TEXTS = 100
FOLDS = 5

ConstantReplies = dict[str, dict[str, str]]  # by task and form
Shares = Sequence[tuple[str, float, float]]  # each question's cluster, and what it earned of what was possible


def chance(cases: Sequence[Case], circular: bool = False) -> float:
    """Under `circular`, the guess is drawn anew for each rotation."""
    return fmean(_chance(one.question, circular) for one in cases)


def _chance(question: Question, circular: bool) -> float:
    if question.kind == "count":
        return (question.answer_count in USUAL_COUNTS) / len(USUAL_COUNTS)
    count = len(question.options)
    right = sum(is_right(question, _picked(question, index)) for index in range(count))
    return (right / count) ** (len(rotations(question)) if circular else 1) if count else 0.0


def prior_estimate(cases: Sequence[Case], fitted: ConstantReplies | None = None, circular: bool = False) -> Estimate:
    """One task's score with the best blind rule for each kind of question in it.

    Replies that were fitted elsewhere can do worse than a guess on few images, so the plain rules compete with them.
    """
    best: list[tuple[str, float, float]] = []
    for verdicts in grouped((one.case.question.kind, one) for one in _fitted(cases, fitted, circular)).values():
        rules = [_shares(verdicts), *_plain_rules([one.case for one in verdicts], circular)]
        best += max(rules, key=lambda shares: ratio_estimate(shares).value)
    return ratio_estimate(best)


def _plain_rules(cases: Sequence[Case], circular: bool) -> Iterator[Shares]:
    """Each rule serves all forms, since choosing one per form would overfit a small sample."""

    def earning(share: Callable[[Question], float]) -> Shares:
        return [(case.cluster, share(case.question), 1) for case in cases]

    first = cases[0].question
    if first.kind == "count":
        yield earning(lambda question: _chance(question, circular))
        yield earning(lambda question: question.answer_count == USUAL_COUNT_OF_FORM.get(question.form, 0))
        yield from ([(one.cluster, one.question.answer_count == count, 1) for one in cases] for count in USUAL_COUNTS)
    elif first.options:
        yield from _choice_rules(cases, circular)
    elif first.kind == "boxes":
        yield from (_shares(_verdict(case, box) for case in cases) for box in USUAL_BOXES)
    elif cases[0].metric == "fact_f1" and any(is_short(case.question.answer) for case in cases):
        yield from (_shares(_verdict(case, word) for case in cases) for word in USUAL_WORDS)
    # The one reply that does best on these very questions. If it earns on one image alone, it is that image's answer.
    reply = _task_replies(cases, circular, by_form=False)[""]
    shares = _shares(_verdict(case, reply) for case in cases)
    if len({case.image_id for case, (_, earned, _) in zip(cases, shares, strict=True) if earned}) > 1:
        yield shares


def _choice_rules(cases: Sequence[Case], circular: bool) -> Iterator[Shares]:
    """A guess; one position; the longest or the shortest option; the commonest answer where offered, else a guess."""
    turns = [rotations(case.question) if circular else [case.question] for case in cases]
    guesses = [_chance(case.question, circular) for case in cases]

    def picking(pick: Callable[[Question], int | None]) -> Shares:
        shares = []
        for case, asked, guess in zip(cases, turns, guesses, strict=True):
            right = [is_right(one, _picked(one, index)) for one in asked if (index := pick(one)) is not None]
            shares.append((case.cluster, all(right) if right else guess, 1))
        return shares

    yield picking(lambda question: None)
    for position in range(max(len(case.question.options) for case in cases)):
        yield picking(partial(_at, position))
    yield picking(lambda question: len(question.options) - 1)
    yield picking(lambda question: question.options.index(max(question.options, key=len)))
    yield picking(lambda question: question.options.index(min(question.options, key=len)))
    answers = Counter(_names(one.question)[index] for one in cases for index in one.question.answer_indices)
    for name in ["none", *dict(answers.most_common(1))]:
        yield picking(partial(_named, name))


def _at(position: int, question: Question) -> int:
    return position


def _named(name: str, question: Question) -> int | None:
    return _names(question).index(name) if name in _names(question) else None


def _names(question: Question) -> list[str]:
    """An option's label is the same however it is worded."""
    return [label or option.lower() for option, label in zip_longest(question.options, question.option_labels)]


def _picked(question: Question, index: int) -> int | list[int]:
    return index if question.kind == "choice" else [index]


def _shares(verdicts: Iterable[Verdict]) -> Shares:
    return [(verdict.case.cluster, verdict.earned, verdict.possible) for verdict in verdicts]


def _fitted(cases: Sequence[Case], fitted: ConstantReplies | None, circular: bool) -> list[Verdict]:
    """The verdicts on each form's reply, as it was `fitted` on the training split, or else by cross-validation."""
    trained = (fitted or {}).get(cases[0].question.task, {})
    if len({case.cluster for case in cases}) == 1:  # one group leaves no other to fit on, so its images are split
        cases = [replace(case, cluster=case.image_id) for case in cases]
    clusters = sorted({case.cluster for case in cases}, key=digest)
    verdicts = []
    for fold in (set(clusters[start::FOLDS]) for start in range(FOLDS)):
        others = [case for case in cases if case.cluster not in fold and case.question.form not in trained]
        replies = _task_replies(others, circular) | trained if others else trained
        verdicts += [_verdict(case, replies.get(case.question.form, "")) for case in cases if case.cluster in fold]
    return verdicts


def constant_replies(cases: Iterable[Case], circular: bool = False) -> ConstantReplies:
    """The best reply that we can find for each form. Under `circular` it is no letter, which could never be right."""
    tasks = grouped((case.question.task, case) for case in cases)
    return {task: _task_replies(group, circular) for task, group in tasks.items()}


def _task_replies(cases: Sequence[Case], circular: bool, by_form: bool = True) -> dict[str, str]:
    forms = grouped((case.question.form if by_form else "", case) for case in cases)
    if cases[0].metric == "box_f1":
        return _constant_boxes(forms)
    if cases[0].metric == "key_point_f1":
        return {form: _constant_instruction(group) for form, group in forms.items()}
    if cases[0].question.kind == "text":
        return {form: _constant_description(group) for form, group in forms.items()}
    return {form: _commonest_answer(group, by_letter=not circular) for form, group in forms.items()}


def _commonest_answer(cases: Sequence[Case], by_letter: bool = False) -> str:
    """By its words, or by its letters where one position is right more often than any option."""
    replies: Counter[str] = Counter()
    for question in (case.question for case in cases):
        words = "; ".join(sorted(question.options[index] for index in question.answer_indices))
        letters = ", ".join(ascii_uppercase[index] for index in question.answer_indices)
        replies.update({words, letters if by_letter else words} if question.answer_indices else {question.answer})
    return max(sorted(replies), key=replies.__getitem__)


def _constant_boxes(forms: dict[str, list[Case]]) -> dict[str, str]:
    """Each form's best single box, or "none" where guessing would lower the pooled F1."""
    best = {form: _best_box(cases) for form, cases in forms.items()}
    replies = dict.fromkeys(forms, "none")
    earned, possible = 0, sum(len(case.question.answer_boxes) for cases in forms.values() for case in cases)
    for form in sorted(forms, key=lambda form: -best[form][1] / len(forms[form])):
        box, hits = best[form]
        if 2 * hits * possible > earned * len(forms[form]):
            replies[form] = CONVENTIONS[DEFAULT_CONVENTION].write([box], (1, 1))
            earned, possible = earned + 2 * hits, possible + len(forms[form])
    return replies


def _best_box(cases: Sequence[Case]) -> tuple[Box, int]:
    """Among the true boxes, as shares of their images, the one that matches in most questions."""
    owners = [index for index, case in enumerate(cases) for _ in case.question.answer_boxes]
    boxes = [
        (x1 / case.size[0], y1 / case.size[1], x2 / case.size[0], y2 / case.size[1])
        for case in cases
        for x1, y1, x2, y2 in case.question.answer_boxes
    ]
    candidates = boxes[:: max(len(boxes) // CANDIDATE_BOXES, 1)] or [(0, 0, 1, 1)]
    hits = [len(set(np.compress(overlaps([box], boxes)[0] >= MATCH_IOU, owners))) for box in candidates]
    return candidates[int(np.argmax(hits))], max(hits)


def _constant_instruction(cases: Sequence[Case]) -> str:
    """The best of the usual techniques for the commonest bodies."""
    bodies = Counter(tuple(fact for fact in case.question.facts if not is_action_fact(fact)) for case in cases)
    replies = [_usual_techniques(body) for body, _ in bodies.most_common(CANDIDATE_INSTRUCTIONS)]
    sample = cases[:: max(len(cases) // SAMPLED_TEXTS, 1)]
    return max(replies, key=lambda reply: score_of(_verdict(case, reply) for case in sample).value)


def _usual_techniques(facts: Sequence[str]) -> str:
    aids = [aid for aid in AIDS if aid in facts]
    steps = [fill(aid_technique("", aid), {"crutch": "your crutch"}) for aid in aids]
    for part in map(part_class, limb_facts(facts)):
        side, kind = str(part.limb).split("_")
        steps.append(fill(limb_technique("", kind, part.kind, aids) or "", {"limb": f"{side} {kind} {part.kind}"}))
        steps.append(fill(techniques_for("", kind)["other_than_residual"], {"limb": f"{OTHER_SIDE[side]} {kind}"}))
    return " ".join(steps).replace(" residual", " residual limb")


def _verdict(case: Case, reply: str) -> Verdict:
    return score_reply(case, Answer(id="", reply=reply), DEFAULT_CONVENTION)


def _constant_description(cases: Sequence[Case]) -> str:
    """Add a sentence for one common fact at a time, for as long as that raises the score."""
    sample = [case.question for case in cases[:: max(len(cases) // SAMPLED_TEXTS, 1)] if case.question.facts]
    if not sample or all(is_short(case.question.answer) for case in cases):
        return _commonest_answer(cases)
    counts = Counter(fact for case in cases for fact in case.question.facts)
    sentences = [*(_sentence(fact) for fact, _ in counts.most_common(CANDIDATE_FACTS)), *VAGUE_SENTENCES]

    def score(reply: str) -> float:
        return fmean(score_description(check_text(reply, one.facts, one.neutral_facts), one.facts) for one in sample)

    best, best_score = "", 0.0
    while True:
        top_score, top = max((score(longer), longer) for longer in (f"{best} {one}".strip() for one in sentences))
        if top_score <= best_score:
            return best
        best, best_score = top, top_score


def _sentence(fact: str) -> str:
    return f"{fact.removeprefix('action:').replace('_', ' ')}."
