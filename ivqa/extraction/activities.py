"""Which action a text is about, by the action's names and by the words of action_cues.yaml."""

import re
from collections import Counter
from functools import lru_cache

from ivqa.body.actions import action_named, are_alike, phrase_pattern
from ivqa.body.tables import read_table
from ivqa.extraction.claims import read_claims
from ivqa.extraction.terms import read_terms

NAME_WEIGHT = 2  # in cues
# A text about any action may speak of these.
POSTURES = ("standing", "sitting", "walking", "squatting", "bending down", "kneeling")

_CUES = {action: cues.split() for action, cues in read_table("action_cues.yaml").items()}
_PATTERNS = {
    action: re.compile(rf"\b(?:{'|'.join(f'(?P<c{at}>{cue})' for at, cue in enumerate(cues))})")
    for action, cues in _CUES.items()
}


def is_named(text: str, action: str) -> bool:
    """An action outside our list is looked for by its own name."""
    if action in _CUES:
        return any(claim.kind == "action" and claim.name == action for claim in read_claims(text))
    return bool(re.search(rf"(?<!not )(?<!\w){phrase_pattern(action)}(?!\w)", _words(text)))


def evidence_for(text: str, action: str) -> tuple[int, int]:
    """The evidence for this action, and for the strongest one that is clearly another."""
    evidence = _evidence(text)
    own = evidence[action] if action in _CUES else NAME_WEIGHT * is_named(text, action)
    others = {name: count for name, count in evidence.items() if not are_alike(name, action)}
    rivals = (count for name, count in others.items() if name not in POSTURES or (not own and count > NAME_WEIGHT + 1))
    return own, max(rivals, default=0)


def shows_action(text: str, action: str) -> bool:
    """Whether the text names the action, or describes it in other words and no other action more clearly.

    >>> [shows_action(text, "watering plants") for text in ("He pours water on a fern.", "He swims in water.")]
    [True, False]
    """
    if is_named(text, action):
        return True
    own, rival = evidence_for(text, action)
    return own > 0 and own >= rival - 1 and not (action_named(action).general and own < 2 and rival > 1)


@lru_cache(maxsize=4096)
def _evidence(text: str) -> Counter[str]:
    words = _words(text)
    evidence = Counter({name: len({one.lastgroup for one in cues.finditer(words)}) for name, cues in _PATTERNS.items()})
    for term in read_terms(text):
        if term.role == "action" and term.negation:
            del evidence[term.value]
    evidence.update({claim.name: NAME_WEIGHT for claim in read_claims(text) if claim.kind == "action" and claim.name})
    return +evidence  # without the many that have none


def _words(text: str) -> str:
    """A "running blade" is no sign of running."""
    return re.sub(r"\w+ (?:blades?|prosthes[ie]s)\b", "", re.sub(r"[\W_]+", " ", text.lower()))
