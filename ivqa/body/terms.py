"""Cutting English text into the terms that bear on limbs, aids and actions."""

import re
from typing import NamedTuple

from ivqa.body.actions import ACTION_PATTERNS, phrase_pattern
from ivqa.body.labels import ABBREVIATIONS, SYNONYMS
from ivqa.body.parts import AIDS, SEGMENTS
from ivqa.body.tables import read_table


class Term(NamedTuple):
    """`role` is a heading of phrases.yaml, or `action`, `link`, `joiner`, `stop` or `word`."""

    role: str
    value: str
    is_advice: bool = False


_TABLE = read_table("phrases.yaml")
_LINKS, _ADVICE = frozenset(_TABLE.pop("links")), frozenset(_TABLE.pop("advice"))
_JOINERS = frozenset({",", "and", "with", "but", "while", "whereas", "plus", "although"})

_ROLE_OF_SYNONYM = dict.fromkeys(SEGMENTS, "level") | dict.fromkeys(AIDS, "aid")
_ROLE_OF_SYNONYM |= {"prosthesis": "state", "residual": "state"}
_PHRASES = {phrase: Term(role, value) for value, role in _ROLE_OF_SYNONYM.items() for phrase in SYNONYMS[value]} | {
    phrase: Term(role, value) for role, values in _TABLE.items() for value, words in values.items() for phrase in words
}
_PATTERNS = [(phrase_pattern(phrase), term) for phrase, term in _PHRASES.items()]
_PATTERNS += [(pattern, Term("action", name)) for pattern, name in ACTION_PATTERNS]

# Looking patterns up by their first two letters is many times quicker than trying them all at every word.
_BY_START: dict[str, list[tuple[re.Pattern[str], Term]]] = {}
for _pattern, _term in _PATTERNS:
    _BY_START.setdefault(_pattern[:2], []).append((re.compile(rf"{_pattern}\b"), _term))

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
    >>> [term[:2] for term in read_terms("Cycles, amputated below her left knee")][:5]
    [('action', 'cycling'), ('joiner', ','), ('state', 'residual'), ('side', 'left'), ('level', 'calf')]
    """
    terms: list[Term] = []
    for sentence in re.split(r"[.;!?\n]+", text):
        words = _normalised(sentence)
        is_advice = not _ADVICE.isdisjoint(words.split())
        start = 0
        while start < len(words):
            term, end = _term_at(words, start)
            terms.append(Term(term.role, term.value, is_advice))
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
