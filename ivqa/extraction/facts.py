"""Facts about a person, and which of them a text states.

A fact is a site with its state (`left_calf_prosthesis`, `right_forearm_residual`), `no_limb_difference`, an aid, or
`action:NAME`. Among neutral facts, `any_limb` and `any_action` leave a whole subject open.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from ivqa.body.actions import ACTIONS, action_named, are_alike, phrase_pattern
from ivqa.body.parts import AIDS, LIMB_OF_SEGMENT, part_class
from ivqa.extraction.claims import Claim, read_claims

NO_DIFFERENCE = "no_limb_difference"
ANY_LIMB = "any_limb"
ANY_ACTION = "any_action"
_ACTION = "action:"


@dataclass(frozen=True)
class FactCheck:
    stated: set[str]
    false: set[Claim]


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
    known = [*facts, *neutral]
    stated, false = set(), set()
    for claim in _claims(text, known):
        stated |= {fact for fact in facts if _states(claim, fact, advice)}
        if _is_false(claim, known, advice):
            false.add(claim)
    return FactCheck(stated, false)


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


def miscounts_crutches(text: str, reference: str) -> bool:
    """Whether the text says one crutch where the reference says two. "Crutches" gives no number."""
    one = re.search(r"\b(?:an?|one|single) (?:\w+ )?crutch\b(?! \w+ (?:each|either|both)\b)", text, re.IGNORECASE)
    return bool(one) and "two crutches" in reference.lower() and len(re.findall("crutch", text, re.IGNORECASE)) == 1


def fact_actions(facts: Collection[str]) -> list[str]:
    return [fact.removeprefix(_ACTION) for fact in facts if is_action_fact(fact)]


def _claims(text: str, known: Collection[str]) -> set[Claim]:
    """An action outside our list is looked for by its own name."""
    claims = set()
    for name in fact_actions(known):
        if name not in ACTIONS:
            pattern = phrase_pattern(name).replace(" ", r"[\W_]+")
            text, found = re.subn(rf"(?<!not )(?<!\w){pattern}(?!\w)", "busy", text, flags=re.IGNORECASE)
            claims |= {Claim("action", name=name)} if found else set()
    return claims | read_claims(text)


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
            return "residual" in states
        case "residual":  # and a residual limb inside its socket
            return not states and ANY_LIMB not in known
        case _:
            return "prosthesis" not in states and ANY_LIMB not in known


def _is_false_action(name: str, known: Collection[str], advice: bool) -> bool:
    true = [action_named(action) for action in fact_actions(known)]
    if ANY_ACTION in known or any(are_alike(name, action.name) for action in true):
        return False
    # Someone who is cooking may well be standing, and advice may say to sit.
    return not (action_named(name).general and (advice or not all(action.general for action in true)))
