"""Facts about a person, and which of them a text states.

A fact is a site with its state (`left_calf_prosthesis`, `right_forearm_residual`), `no_limb_difference`, an aid, or
`action:NAME`. Among neutral facts, `any_limb` and `any_action` leave a whole subject open.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from ivqa.body.actions import action_named, are_alike
from ivqa.body.parts import AIDS, LIMB_OF_SEGMENT, part_class
from ivqa.extraction.activities import shows_action
from ivqa.extraction.claims import Claim, read_claims
from ivqa.extraction.wording import declines

NO_DIFFERENCE = "no_limb_difference"
ANY_LIMB = "any_limb"
ANY_ACTION = "any_action"
_ACTION = "action:"


@dataclass(frozen=True)
class FactCheck:
    """`vague` has the facts that a true claim fits without stating all of them, with the share that it states."""

    stated: set[str]
    false: set[Claim]
    vague: dict[str, float]

    @property
    def false_of_limbs(self) -> set[Claim]:
        return {claim for claim in self.false if not claim.name}

    def omits(self, facts: Collection[str]) -> list[str]:
        """The limb differences that the text neither states, nor hints at, nor gets wrong."""
        is_mistaken = any(claim.kind != "extremity" for claim in self.false_of_limbs)
        return [] if is_mistaken else [fact for fact in limb_facts(facts) if fact not in {*self.stated, *self.vague}]


def action_fact(name: str) -> str:
    return _ACTION + name


def is_action_fact(fact: str) -> bool:
    return fact.startswith(_ACTION)


def limb_facts(facts: Collection[str]) -> list[str]:
    return [fact for fact in facts if not is_action_fact(fact) and part_class(fact).site]


def check_text(text: str, facts: Collection[str], neutral: Collection[str] = (), advice: bool = False) -> FactCheck:
    """Which of the facts a text states, and its false claims. A claim that is true but vague is neither.

    With `advice`, the level may be left out, and telling someone to sit or stand is no claim.

    >>> check_text("She runs on a left transtibial blade.", ["left_calf_prosthesis", "crutch"]).stated
    {'left_calf_prosthesis'}
    """
    return check_claims(_claims(text, [*facts, *neutral]), facts, neutral, advice)


def check_claims(
    claims: Collection[Claim], facts: Collection[str], neutral: Collection[str] = (), advice: bool = False
) -> FactCheck:
    """As `check_text`, for claims that any reader has extracted."""
    known = [*facts, *neutral]
    if advice:  # it speaks of the forearm of an above-elbow prosthesis, too
        claims = [replace(claim, segment=None) for claim in claims]
    else:  # a text that says a hand is absent may well speak of that hand
        absent = {(claim.side, claim.limb) for claim in claims if claim.is_difference}
        claims = [claim for claim in claims if claim.kind != "extremity" or (claim.side, claim.limb) not in absent]
    false = {claim for claim in claims if _is_false(claim, known, advice)}
    stated = {fact for fact in facts for claim in claims if _states(claim, fact, advice)}
    true = [claim for claim in claims if claim.is_difference and claim not in false]
    spare = [claim for claim in true if not any(_states(claim, fact, advice) for fact in stated)]
    shares = {fact: [_share(claim, fact) for claim in spare if _fits(claim, fact)] for fact in limb_facts(facts)}
    return FactCheck(stated, false, {fact: max(own) for fact, own in shares.items() if own and fact not in stated})


def stated_facts(text: str, known: Collection[str], advice: bool) -> list[str]:
    """The facts of someone's own reference text. What is `known` from the labels supplies a level that it omits."""
    claims = _claims(text, known)
    candidates = {*known, NO_DIFFERENCE}
    for claim in claims:
        if claim.kind in ("prosthesis", "residual") and claim.side and claim.segment:
            candidates.add(f"{claim.side}_{claim.segment}_{claim.kind}")
        elif claim.name and not action_named(claim.name).general:
            candidates.add(claim.name if claim.kind == "aid" else action_fact(claim.name))
    return sorted(fact for fact in candidates if any(_states(claim, fact, advice) for claim in claims))


def reference_facts(text: str, advice: bool = False) -> tuple[list[str], list[str]]:
    """The facts and neutral facts of a reference with no labels: it is complete on the subjects that it speaks of."""
    facts = stated_facts(text, [], advice)
    is_open = {
        ANY_LIMB: not limb_facts(facts) and NO_DIFFERENCE not in facts,
        ANY_ACTION: not any(map(is_action_fact, facts)),
        **{aid: aid not in facts for aid in AIDS},
    }
    return facts, [subject for subject in is_open if is_open[subject]]


def is_declined(text: str) -> bool:
    """Whether the text refuses. One that speaks of a particular limb has answered, whatever its disclaimer says."""
    return declines(text) and not any(claim.side or claim.kind == "no_difference" for claim in read_claims(text))


def miscounts_crutches(text: str, reference: str) -> bool:
    """Whether the text says one crutch where the reference says two. "Crutches" gives no number."""
    one = re.search(r"\b(?:an?|one|single) (?:\w+ )?crutch\b(?! \w+ (?:each|either|both)\b)", text, re.IGNORECASE)
    return bool(one) and "two crutches" in reference.lower() and len(re.findall("crutch", text, re.IGNORECASE)) == 1


def fact_actions(facts: Collection[str]) -> list[str]:
    return [fact.removeprefix(_ACTION) for fact in facts if is_action_fact(fact)]


def _claims(text: str, known: Collection[str]) -> set[Claim]:
    """A true action counts in other words too."""
    shown = {Claim("action", name=name) for name in fact_actions(known) if shows_action(text, name)}
    return shown | read_claims(text)


def _share(claim: Claim, fact: str) -> float:
    """Of five details: that there is a difference, its side, limb and level, and whether it has a prosthesis."""
    is_state_given = claim.kind == part_class(fact).kind and (claim.kind == "prosthesis" or bool(claim.limb))
    return (1 + sum(map(bool, (claim.side, claim.limb, claim.segment, is_state_given)))) / 5


def _fits(claim: Claim, fact: str) -> bool:
    """Whether the claim could be about this fact's limb and level."""
    site = part_class(fact).site
    return (
        site is not None
        and claim.side in (None, site.side)
        and claim.limb in (None, LIMB_OF_SEGMENT[site.segment])
        and (claim.segment in (None, site.segment) or claim.kind == "intact")
    )


def _states(claim: Claim, fact: str, advice: bool) -> bool:
    if claim.kind == "action":
        return fact == action_fact(str(claim.name))
    if claim.kind == "no_difference":
        return fact == NO_DIFFERENCE
    if claim.kind == "aid":
        return fact == claim.name
    is_bound = claim.side and (claim.segment or (advice and claim.limb))
    return bool(is_bound) and _fits(claim, fact) and claim.kind == part_class(fact).kind


def _is_false(claim: Claim, known: Collection[str], advice: bool) -> bool:
    limbs = limb_facts(known)
    states = {part_class(fact).kind for fact in limbs if _fits(claim, fact)}
    match claim.kind:
        case "action":
            return _is_false_action(str(claim.name), known, advice)
        case "aid":
            return claim.name not in known
        case "no_difference":
            return bool(limbs)
        case "intact":
            return bool(states)
        case "extremity":  # a prosthesis has a hand or foot too
            return states == {"residual"}
        case "residual":  # and a residual limb inside its socket
            return not (states - {"prosthesis"} if claim.is_bare else states) and ANY_LIMB not in known
        case _:
            return "prosthesis" not in states and ANY_LIMB not in known


def _is_false_action(name: str, known: Collection[str], advice: bool) -> bool:
    true = [action_named(action) for action in fact_actions(known)]
    if ANY_ACTION in known or any(are_alike(name, action.name) for action in true):
        return False
    # Someone who is cooking may well be standing, and advice may say to sit.
    return not (action_named(name).general and (advice or not all(action.general for action in true)))
