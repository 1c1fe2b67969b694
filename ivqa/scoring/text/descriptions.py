"""The description score: how much of a person's limbs, aids and action a reply gets right."""

from collections.abc import Collection
from statistics import fmean

from ivqa.extraction.facts import NO_DIFFERENCE, FactCheck, fact_actions, limb_facts

LIMB_WEIGHT = 0.6
VAGUE_CREDIT = 0.75  # times the share of the fact's details that the reply gives
FALSE_LIMB_FACTOR = 0.5


def score_description(found: FactCheck, facts: Collection[str], miscounts: int = 0) -> float:
    """The limb facts' mean credit, and the F1 of aids and action. Each false claim about a limb halves the sum.

    >>> facts = ["left_calf_prosthesis", "action:waving"]
    >>> score_description(FactCheck({"action:waving"}, set(), {}), facts)
    0.4
    """
    limbs = {*limb_facts(facts), *{NO_DIFFERENCE}.intersection(facts)}
    stated, false = found.stated - limbs, found.false - found.false_of_limbs
    # A full description often mentions a second activity, as in "runs up to kick the ball".
    is_forgiven = bool(fact_actions(stated)) and any(claim.kind == "action" for claim in false)
    total = len(stated) + len(false) - is_forgiven + miscounts + len(facts) - len(limbs)
    score = 2 * len(stated) / total if total else 0.0
    if limbs:
        credit = fmean(1 if fact in found.stated else VAGUE_CREDIT * found.vague.get(fact, 0) for fact in limbs)
        score = LIMB_WEIGHT * credit + (1 - LIMB_WEIGHT) * score if total else credit
    return score * FALSE_LIMB_FACTOR ** len(found.false_of_limbs)
