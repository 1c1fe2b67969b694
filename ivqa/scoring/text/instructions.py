"""The instruction score: how well advice fits this body and this task, whatever its technique."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ivqa.body.parts import AIDS, LIMB_OF_SEGMENT, OTHER_SIDE, part_class
from ivqa.body.techniques import limb_technique
from ivqa.extraction.activities import NAME_WEIGHT, evidence_for, is_named
from ivqa.extraction.claims import Claim, read_claims, read_limbs
from ivqa.extraction.facts import check_text, fact_actions, limb_facts
from ivqa.extraction.wording import wording_flags
from ivqa.questions.question import Question
from ivqa.scoring.text.overlap import tokenise, word_f1
from ivqa.scoring.text.step_classifier import classify_step, read_steps

# Thresholds on the classifier's probabilities, chosen on the tuning half of benchmarks/free_text.
FAULTY, OTHER = 0.68, 0.7
FAULT_FACTOR = 0.2
VAGUE_CREDIT = 0.5  # for a limb whose side or whose state is left out
NO_TASK_FACTOR = 0.7


class InstructionCheck(NamedTuple):
    """`faults` are among unsafe, senseless, wrong_body and other_task."""

    score: float
    faults: frozenset[str]


def score_instruction(
    text: str, question: Question, reference: str, facts: list[str], neutral: list[str]
) -> InstructionCheck:
    """The share of this person's working limb differences that the advice is about, less its faults.

    A sentence that the reference has word for word is taken to be sound.
    """
    action = question.tags.get("subject") or next(iter(fact_actions([*facts, *neutral])), "")
    trusted = [tokenise(step) for step in read_steps(reference)]
    steps = read_steps(text)
    predictions = [classify_step(step) for step in steps if tokenise(step) not in trusted]
    own, rival = evidence_for(text, action) if action else (1, 0)
    bad = [one for one in predictions if one["harmful"] + one["senseless"] > FAULTY]
    shown = {
        "unsafe": any(one["harmful"] > one["senseless"] for one in bad)
        or ("unsafe" in wording_flags(text) and "unsafe" not in wording_flags(reference)),
        "senseless": any(one["harmful"] <= one["senseless"] for one in bad),
        "wrong_body": any(claim.kind != "action" for claim in check_text(text, facts, neutral, advice=True).false),
        "other_task": rival >= max(NAME_WEIGHT, own + (4 if own and is_named(text, action) else 2)),
    }
    faults = frozenset(name for name in shown if shown[name])
    is_advice = len(predictions) < len(steps) or any(one["other"] < OTHER for one in predictions)
    if "unsafe" in faults or not is_advice:
        return InstructionCheck(0.0, faults)
    score = _coverage(text, question, reference, facts, action) * FAULT_FACTOR ** len(faults)
    return InstructionCheck(score * (1 if own or not evidence_for(reference, action)[0] else NO_TASK_FACTOR), faults)


def _coverage(text: str, question: Question, reference: str, facts: Sequence[str], action: str) -> float:
    """Advice on an aid suits anyone who has one, so it counts only where no limb difference has work to do."""
    aids = [aid for aid in AIDS if aid in facts]
    limbs = [
        Claim(part.kind, part.side, LIMB_OF_SEGMENT[str(part.segment)], part.segment)
        for part in map(part_class, limb_facts(facts))
    ]
    # A fact needs a level, which an expert's "left prosthetic leg" does not give.
    limbs = limbs or [claim for claim in read_claims(reference) if claim.is_difference and claim.side]
    working = [limb for limb in limbs if limb_technique(action, str(limb.limb), limb.kind, aids)]
    if question.origin != "annotated":
        limbs = working or ([] if aids else limbs)
    if limbs:
        return fmean(_credit(text, limb, limbs) for limb in limbs)
    if aids:
        return fmean(Claim("aid", name=aid) in read_claims(text) for aid in aids)
    return word_f1(tokenise(text), tokenise(reference))  # an expert's text that names no limb


def _credit(text: str, limb: Claim, limbs: Collection[Claim]) -> float:
    """The side may follow from the other limb's, as in "lead with your right leg, then the prosthesis"."""
    said = [one for one in read_claims(text) if one.is_difference and (not limb.limb or one.limb in (None, limb.limb))]
    named, other = {(one.side, one.limb) for one in read_limbs(text)}, OTHER_SIDE[str(limb.side)]
    if any(one.side == limb.side for one in said):
        return 1.0
    if any(not one.side for one in said):
        is_pair = any((one.side, one.limb) == (other, limb.limb) for one in limbs)
        return 1.0 if is_pair or {(other, limb.limb), (limb.side, limb.limb)} & named else VAGUE_CREDIT
    return VAGUE_CREDIT * bool(limb.segment and replace(limb, kind="limb") in read_limbs(text))
