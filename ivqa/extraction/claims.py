"""What a text claims about a person: limbs bound to their side and level, aids, and actions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ivqa.body.actions import ACTION_PATTERNS, ACTIONS, phrase_pattern
from ivqa.body.labels import ABBREVIATIONS, SYNONYMS
from ivqa.body.parts import AIDS, LIMB_OF_SEGMENT, SEGMENTS, SIDES
from ivqa.body.tables import read_table
from ivqa.core.iterables import grouped


class Term(NamedTuple):
    """`role` is a heading of phrases.yaml, or `action`, `link`, `joiner`, `stop` or `word`."""

    role: str
    value: str


_TABLE = read_table("phrases.yaml")
_TABLE.pop("advice", None)  # a user's own table may still have this list
_LINKS = frozenset(_TABLE.pop("links"))
_JOINERS = frozenset({",", "and", "with", "but", "while", "whereas", "plus", "although"})

_ROLE_OF_SYNONYM = dict.fromkeys(SEGMENTS, "level") | dict.fromkeys(AIDS, "aid")
_ROLE_OF_SYNONYM |= {"prosthesis": "state", "residual": "state"}
_PHRASES = {phrase: Term(role, value) for value, role in _ROLE_OF_SYNONYM.items() for phrase in SYNONYMS[value]} | {
    phrase: Term(role, value) for role, values in _TABLE.items() for value, words in values.items() for phrase in words
}
_PATTERNS = [(phrase_pattern(phrase), term) for phrase, term in _PHRASES.items()]
_PATTERNS += [(pattern, Term("action", name)) for pattern, name in ACTION_PATTERNS]

# Looking patterns up by their first two letters is many times quicker than trying them all at every word.
_BY_START = grouped((pattern[:2], (re.compile(rf"{pattern}\b"), term)) for pattern, term in _PATTERNS)

_ABBREVIATION = {short: segment for segment, shorts in ABBREVIATIONS.items() for short in shorts}
_POSITION = r"(?:far )?(?:left|right)(?: hand)?(?: side| edge| half| corner)?"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        # Places in the picture are not sides of a body.
        (rf"\b{_POSITION} of (?:the )?(?:image|picture|photo\w*|frame|scene)\b", ""),
        (rf"\b(person|man|woman|athlete|individual|player|one) (?:on|at|to) the {_POSITION}\b", r"\1"),
        (r"\bright (?=now|away|next|beside|behind|in front|there|here)|\ball right\b", ""),
        (r"\b(?:left and (?:\w+ )?right|right and (?:\w+ )?left)\b", "both"),
        (r"\b(?:arms and (?:\w+ )?legs|legs and (?:\w+ )?arms)\b", "limbs"),
        # "below her left knee" and "lower left leg" hide a side inside a level.
        (r"\b(upper|lower|above|below|through|at) (?:(?:the|his|her|their|your) )?(left|right|both|each) ", r"\2 \1 "),
    ]
]


def read_terms(text: str) -> list[Term]:
    """
    >>> [tuple(term) for term in read_terms("Cycles, amputated below her left knee")][:5]
    [('action', 'cycling'), ('joiner', ','), ('state', 'residual'), ('side', 'left'), ('level', 'calf')]
    """
    terms: list[Term] = []
    for sentence in re.split(r"[.;!?\n]+", text):
        words = _normalised(sentence)
        start = 0
        while start < len(words):
            term, end = _term_at(words, start)
            terms.append(term)
            start = end + 1
        terms.append(Term("stop", "."))
    return terms


def _normalised(sentence: str) -> str:
    words = re.findall(r"[^\W_]+|,", re.sub(r"n['’]t\b", " not", sentence))
    if not sentence.isupper() or len(words) < 5:
        words = [_spelled_out(word) for word in words]
    text = " ".join(words).lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _spelled_out(word: str) -> str:
    if word in _ABBREVIATION:
        return _TABLE["level"][_ABBREVIATION[word]][0]
    return {"L": "left", "R": "right"}.get(word, word)


def _term_at(words: str, start: int) -> tuple[Term, int]:
    """The longest known phrase that starts here, or else the one word."""
    candidates = _BY_START.get(words[start : start + 2], ())
    matches = [(match.end(), term) for pattern, term in candidates if (match := pattern.match(words, start))]
    if matches:
        end, term = max(matches, key=lambda found: found[0])
        return term, end
    end = space if (space := words.find(" ", start)) >= 0 else len(words)
    word = words[start:end]
    return Term("link" if word in _LINKS else "joiner" if word in _JOINERS else "word", word), end


NEGATION_REACH = 14  # terms
VERBS = ("is", "are", "was", "has", "have", "wears", "wearing", "uses", "using")
LOOSE_WORDS = 3  # how many unknown words may stand between two phrases about one limb


@dataclass(frozen=True)
class Claim:
    """`kind` is prosthesis, residual, intact, extremity (a hand or foot is spoken of), no_difference, aid or action.

    `name` is the aid or action.
    """

    kind: str
    side: str | None = None
    limb: str | None = None
    segment: str | None = None
    name: str | None = None


@dataclass
class _Mention:
    """Terms that speak of one limb, by role. `gap` holds the terms since the mention before."""

    slots: dict[str, str]
    gap: list[Term] = field(default_factory=list)
    negation: str | None = None

    def fits(self, other: "_Mention") -> bool:
        clashes = {name for name, value in other.slots.items() if self.slots.get(name, value) != value}
        # A limb that ends and has a prosthesis is one limb.
        return not clashes or (clashes == {"state"} and "intact" not in (self.slots["state"], other.slots["state"]))

    def absorb(self, other: "_Mention") -> None:
        is_worn = "prosthesis" in (self.slots.get("state"), other.slots.get("state"))
        self.slots |= other.slots | ({"state": "prosthesis"} if is_worn else {})

    def gap_has(self, *roles: str) -> int:
        return sum(term.role in roles for term in self.gap)


@lru_cache(maxsize=4096)
def read_claims(text: str) -> frozenset[Claim]:
    """
    >>> sorted((claim.side, claim.segment) for claim in read_claims("Left and right thigh prosthesis, no wheelchair."))
    [('left', 'thigh'), ('right', 'thigh')]
    """
    terms = read_terms(text)
    negations = _negations(terms)
    mentions = _merged(_merged(_mentions(terms, negations), _in_one_phrase), _completes)
    _share_states(mentions)
    claims = _one_claim_a_site({claim for mention in mentions for claim in _limb_claims(mention)})

    if len({(claim.side, claim.limb) for claim in claims if claim.kind == "intact"}) == 4:
        claims.add(Claim("no_difference"))
    if any(claim.kind in ("prosthesis", "residual") for claim in claims):
        claims.discard(Claim("no_difference"))  # beside a difference, it speaks of the other limbs

    for term, negation in zip(terms, negations, strict=True):
        if term.role in ("aid", "action") and not negation:
            claims.add(Claim(term.role, name=term.value))
            if term.role == "action" and (aid := ACTIONS[term.value].aid):
                claims.add(Claim("aid", name=aid))
    return frozenset(claims)


def _one_claim_a_site(claims: set[Claim]) -> set[Claim]:
    """A left transtibial limb and a left below-knee prosthesis are one site, however far apart they are mentioned."""
    for worn in sorted((claim for claim in claims if claim.kind == "prosthesis"), key=repr):
        ends = [
            claim
            for claim in claims
            if claim.kind == "residual" and claim.side and claim.segment
            if worn.side in (None, claim.side)
            and worn.limb in (None, claim.limb)
            and worn.segment in (None, claim.segment)
        ]
        is_only_one = sum(claim.kind == "prosthesis" for claim in claims) == 1
        if len(ends) == 1 and (is_only_one or (worn.side and worn.limb)):
            claims = claims - {worn, ends[0]} | {replace(ends[0], kind="prosthesis")}
    return claims


def with_plain_levels(text: str) -> str:
    """
    >>> with_plain_levels("Left trans-tibial")
    'Left below-knee'
    """
    plain = {"humeral": "above-elbow", "radial": "below-elbow", "femoral": "above-knee", "tibial": "below-knee"}
    return re.sub(rf"(?ai)\btrans\W?({'|'.join(plain)})\b", lambda found: plain[found[1].lower()], text)


def _negations(terms: list[Term]) -> list[str | None]:
    """For each term, the kind of negator whose scope it is in, or None."""
    negations: list[str | None] = [None] * len(terms)
    for index, term in enumerate(terms):
        if term.role == "negator":
            is_backward = term.value == "retracting"
            before, after = terms[max(index - NEGATION_REACH, 0) : index], terms[index + 1 : index + NEGATION_REACH]
            for distance in range(1, _negated_length(before[::-1] if is_backward else after) + 1):
                negations[index - distance if is_backward else index + distance] = term.value
    return negations


def _negated_length(terms: list[Term]) -> int:
    """A negator covers one phrase or a list of them: in "with no left hand is running", the running is true."""
    has_phrase = False
    for length, term in enumerate(terms):
        if term.value == "," and any(later.value in ("or", "nor") for later in terms[length : length + 4]):
            continue
        if term.role in ("stop", "joiner"):
            return length
        if term.value in ("or", "nor"):
            has_phrase = False
        elif has_phrase and (term.role in ("word", "action") or term.value in VERBS):
            return length
        has_phrase |= term.role not in ("word", "link", "negator")
    return len(terms)


def _mentions(terms: list[Term], negations: list[str | None]) -> list[_Mention]:
    mentions: list[_Mention] = []
    gap: list[Term] = []
    for term, negation in zip(terms, negations, strict=True):
        if slots := _slots(term):
            mentions.append(_Mention(slots, gap, negation))
            gap = []
        else:
            gap.append(term)
    return _merged(mentions, lambda _, second: not second.gap)


def _slots(term: Term) -> dict[str, str]:
    if term.role in ("level", "segment"):
        return {"segment": term.value, "limb": LIMB_OF_SEGMENT[term.value], term.role: term.value}
    if term.role in ("limb", "extremity"):
        return {"limb": term.value, term.role: term.value}
    return {term.role: term.value} if term.role in ("side", "state") else {}


def _merged(mentions: list[_Mention], belong_together: Callable[[_Mention, _Mention], bool]) -> list[_Mention]:
    merged: list[_Mention] = []
    for mention in mentions:
        last = merged[-1] if merged else None
        if last and last.negation == mention.negation and last.fits(mention) and belong_together(last, mention):
            last.absorb(mention)
        else:
            merged.append(mention)
    return merged


def _in_one_phrase(first: _Mention, second: _Mention) -> bool:
    """As in "a prosthesis on her left leg", or "the left arm clearly ends below the elbow"."""
    if second.gap_has("stop", "joiner", "action", "aid"):
        return False
    is_mere_hand = "extremity" in second.slots and "state" not in second.slots
    return second.gap_has("word") <= (0 if is_mere_hand else LOOSE_WORDS)


def _completes(first: _Mention, second: _Mention) -> bool:
    """As in "her left leg ends below the knee. She wears a prosthesis": one has what the other lacks."""
    if "side" in first.slots and "side" in second.slots:
        return _tells_difference(first) and _tells_difference(second) and "limb" in first.slots.keys() & second.slots
    if _tells_difference(first) and _tells_difference(second):
        return True
    is_tight = not second.gap_has("word", "action", "aid")
    return is_tight and not any("extremity" in m.slots and "state" not in m.slots for m in (first, second))


def _tells_difference(mention: _Mention) -> bool:
    return mention.slots.get("state") in ("prosthesis", "residual") or "level" in mention.slots


def _share_states(mentions: list[_Mention]) -> None:
    """In "left thigh and right calf prostheses", one state serves the whole list."""
    listed = [pair for pair in pairwise(mentions) if not pair[1].gap_has("word", "stop", "action", "aid", "negator")]
    for giver, taker in [*listed, *((second, first) for first, second in reversed(listed))]:
        if "segment" in taker.slots and giver.slots.get("state") in ("prosthesis", "residual"):
            taker.slots.setdefault("state", giver.slots["state"])


def _limb_claims(mention: _Mention) -> Iterator[Claim]:
    slots = mention.slots
    kind, side, limb = slots.get("state"), slots.get("side"), slots.get("limb")
    if mention.negation:
        if kind == "residual" and not side and not limb:
            yield Claim("no_difference")
        if kind or mention.negation != "lacking" or not limb:
            return
        kind = "residual"  # "has no left hand"
    elif kind == "intact" and not limb and side in (None, "both"):
        yield Claim("no_difference")
        return
    elif not kind and side:
        kind = "residual" if "level" in slots else "extremity" if "extremity" in slots else None
    if kind in ("prosthesis", "residual") or (kind and side and limb):
        claim = Claim(kind, side, limb, slots.get("segment"))
        yield from (replace(claim, side=each) for each in SIDES) if side == "both" else [claim]
