"""Tokenising a text into the terms of phrases.yaml, with fields resolved and negation marked."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ivqa.body.actions import ACTION_PATTERNS, phrase_pattern
from ivqa.body.labels import ABBREVIATIONS, SYNONYMS
from ivqa.body.parts import AIDS, SEGMENTS
from ivqa.body.tables import read_table, with_macros
from ivqa.core.iterables import grouped
from ivqa.extraction.layout import Statement, read_statements

NEGATION_REACH = 24  # terms
PLACES = ("side", "level", "segment", "limb", "extremity")
STATES = ("state", "weak_state")
THINGS = (*PLACES, *STATES, "aid", "action")
DEFINITE = ("the", "his", "her", "their", "your", "its")


class Term(NamedTuple):
    """`role` is a heading of phrases.yaml, or `action`, `link`, `joiner` or `stop`. `negation` is a negator's kind."""

    role: str
    value: str
    text: str = ""
    negation: str | None = None


STOP, NEW_RECORD, COLON = Term("stop", "."), Term("stop", "record"), Term("link", ":", ":")

_TABLE = read_table("phrases.yaml")
_TABLE.pop("advice", None)  # a user's own table may still have this list
_LINKS = frozenset(_TABLE.pop("links"))
_JOINERS = frozenset({",", "and", "with", "but", "while", "whereas", "plus", "although", "though", "then", "so", "yet"})
_CONTRASTS = ("but", "although", "though", "yet", "however")
_VERBS = ("is", "are", "was", "has", "have", "wears", "wearing", "uses", "using", "use", "he", "she", "they")

_ROLE_OF_SYNONYM = dict.fromkeys(SEGMENTS, "level") | dict.fromkeys(AIDS, "aid")
_ROLE_OF_SYNONYM |= {"prosthesis": "state", "residual": "state"}
_PHRASES = {phrase: (role, value) for value, role in _ROLE_OF_SYNONYM.items() for phrase in SYNONYMS[value]} | {
    phrase: (role, value) for role, values in _TABLE.items() for value, words in values.items() for phrase in words
}
_PATTERNS = [(phrase_pattern(phrase), meaning) for phrase, meaning in _PHRASES.items()]
_PATTERNS += [(pattern, ("action", name)) for pattern, name in ACTION_PATTERNS]
# Looking patterns up by their first two letters is many times quicker than trying them all at every word.
_BY_START = grouped((pattern[:2], (re.compile(rf"{pattern}\b"), meaning)) for pattern, meaning in _PATTERNS)

_ABBREVIATION = {short: segment for segment, shorts in ABBREVIATIONS.items() for short in shorts}
_PLAIN_LEVELS = {"upper_arm": "above elbow", "forearm": "below elbow", "thigh": "above knee", "calf": "below knee"}
_RULES = read_table("rewrites.yaml")
_REWRITES = [(with_macros(pattern, _RULES["macros"]), replacement) for pattern, replacement in _RULES["rewrites"]]

_NO = re.compile(
    r"(?:none|neither|n/?a|false|null|nil|0|not (?:applicable|\w+|in use)|no(?: \w+ed| visible)?|nothing)"
    r"(?: (?:\w+ed|visible|apparent|evident|seen|worn|present|obvious|at all|in use|that I can see))*"
    r"\s*(?:$|[.,;(—–-] ?)|[-—–]$",
    re.IGNORECASE,
)
_YES = re.compile(r"(?:yes|true|present|worn|[12])\b(?! \w)", re.IGNORECASE)
_UNSURE = re.compile(r"[^,;(]*\b(?:unknown|unclear|uncertain|indeterminate|undetermined|bare|absent)\b", re.IGNORECASE)
_MERE_FLAG = re.compile(
    r"(?:is |has )?(?:result|present|visible|detected|worn|used|exists|status|type|value|in use)", re.I
)
_DENIED_LIST = re.compile(
    r"(?:\bno|\bnot|n't|\bnone|\bwithout)\b.* (?:of|see|include|any|following|these)$", re.IGNORECASE
)
_PLACE_FIELD = re.compile(r"level|location|site|where", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"\b(?:aids?|devices?|equipment)\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def read_terms(text: str) -> tuple[Term, ...]:
    """
    >>> [term.value for term in read_terms("Cycles, amputated below her left knee")]
    ['cycling', ',', 'residual', 'left', 'calf', '.']
    >>> [term.value for term in read_terms("Crutch: yes. No prosthesis, cane or wheelchair.") if term.negation]
    ['prosthesis', 'wheelchair']
    """
    terms: list[Term] = []
    for statement in read_statements(text):
        if not statement.text.endswith("?"):
            terms += [*[NEW_RECORD] * statement.opens_record, *_statement_terms(statement), STOP]
    return tuple(terms)


def with_plain_levels(text: str) -> str:
    """
    >>> with_plain_levels("Left trans-tibial")
    'Left below-knee'
    """
    plain = {"humeral": "above-elbow", "radial": "below-elbow", "femoral": "above-knee", "tibial": "below-knee"}
    return re.sub(rf"(?ai)\btrans\W?({'|'.join(plain)})\b", lambda found: plain[found[1].lower()], text)


def _statement_terms(statement: Statement) -> list[Term]:
    """A label such as "Left leg" says what its value is about. One such as "Prosthesis" asks, and its value answers."""
    labels, text = [_sentence_terms(label) for label in statement.labels], statement.text
    if not labels:
        return _sentence_terms(text)
    if [term.value for term in labels[-1]] == ["retracting"] or _DENIED_LIST.search(statement.labels[-1]):
        # "Not visible: crutches, a wheelchair"
        return _sentence_terms(f"no things including {text}")
    if _is_assertion(labels[-1]) and not _NO.fullmatch(text):
        return [*labels[-1], Term("joiner", ","), *_sentence_terms(text)]
    about = [term for label in labels for term in label if term.role in PLACES and term.value != "any"]
    actions = [term for term in labels[-1] if term.role == "action"]
    if not text:
        return actions
    is_inner = _MERE_FLAG.fullmatch(statement.labels[-1]) or (
        labels[-1] and all(term.role in PLACES for term in labels[-1])
    )
    asking = labels[-2] if is_inner and len(labels) > 1 and any(map(_is_asked, labels[-2])) else labels[-1]
    asked = [term._replace(role="state") if term.role in STATES else term for term in asking if _is_asked(term)]
    if denial := _NO.match(text):
        if not asked and any(term.role == "limb" for term in asking):  # "Left arm: none"
            asked = [Term("state", "residual")]
        denied = [one for term in asked for one in (term._replace(negation="denying"), Term("joiner", ","))]
        return [*about, *denied, STOP, *_sentence_terms(text[denial.end() :])]

    value = _sentence_terms(text)
    first = list(takewhile(lambda term: term.role != "joiner", value))
    is_yes, is_placed = bool(_YES.match(text)), any(term.role in PLACES for term in first)
    if _UNSURE.match(text) or any(term.role == "negator" or term.value == "intact" for term in first):
        asked = []
    elif not asked and is_placed and len(labels) > 1:  # "Side: left", under the heading "Prosthesis"
        states = ("prosthesis", "residual") if _PLACE_FIELD.fullmatch(statement.labels[-1]) else ("prosthesis",)
        asked = [term for term in labels[-2] if term.role == "state" and term.value in states]
        asked = [] if _ALTERNATIVES.search(statement.labels[-2]) else asked
    elif len({term.value for term in asked}) > 1 or (
        any(_ALTERNATIVES.fullmatch(term.text) for term in asking) and not is_yes
    ):
        asked = []
    elif not is_yes:
        has_aid = any(term.role == "aid" for term in first)
        asked = [
            term for term in asked if (is_placed if term.value == "residual" else not has_aid or term.role == "aid")
        ]
    return [*actions, *about, *asked, *[COLON] * bool(about), *(value[1:] if is_yes else value)]


def _is_asked(term: Term) -> bool:
    return term.role in ("state", "aid") or (term.role == "weak_state" and term.text.startswith(("diff", "missing")))


def _is_assertion(label: Sequence[Term]) -> bool:
    """Whether the words before a colon already state something, as "Left below-knee prosthesis" does."""
    roles = {term.role for term in label}
    is_particular = "side" in roles or any(term.text in ("is", "are", "wears", "your") for term in label)
    return "level" in roles or "negator" in roles or (is_particular and not roles.isdisjoint(STATES))


def _sentence_terms(sentence: str) -> list[Term]:
    words, terms, start = _normalised(sentence), [], 0
    while start < len(words):
        terms.append(_term_at(words, start))
        start += len(terms[-1].text) + 1
    terms = list(_asserted(terms))
    for index, term in enumerate(terms):
        if term.role == "negator":
            reach = range(index + 1, len(terms)) if term.value != "retracting" else range(index - 1, -1, -1)
            for at in _negated(terms, reach[:NEGATION_REACH]):
                terms[at] = terms[at]._replace(negation=term.value)
    return terms


def _normalised(sentence: str) -> str:
    sentence = re.sub(r"\bcan['’]t\b", "cannot", re.sub(r"[—–:]| - ", ",", sentence))
    words = re.findall(r"[^\W_]+|,", re.sub(r"(?<=\w)/(?=\w)", " or ", re.sub(r"n['’]t\b", " not", sentence)))
    if not sentence.isupper() or len(words) < 5:
        words = [_spelled_out(word) for word in words]
    text = " ".join(words).lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _spelled_out(word: str) -> str:
    if word[1:] in _ABBREVIATION and len(word) == 4 and word[0] in "LR":  # LBKA
        return f"{_spelled_out(word[0])} {_spelled_out(word[1:])}"
    if word in _ABBREVIATION:
        return _PLAIN_LEVELS[_ABBREVIATION[word]]
    return {"L": "left", "R": "right"}.get(word, word)


def _term_at(words: str, start: int) -> Term:
    """The longest known phrase that starts here, or else the one word."""
    candidates = _BY_START.get(words[start : start + 2], ())
    matches = [(match[0], meaning) for pattern, meaning in candidates if (match := pattern.match(words, start))]
    if matches:
        text, (role, value) = max(matches, key=lambda found: len(found[0]))
        return Term(role, value, text)
    word = words[start : space if (space := words.find(" ", start)) >= 0 else None]
    return Term(
        "link" if word in _LINKS or word.endswith("ly") else "joiner" if word in _JOINERS else "word", word, word
    )


def _asserted(terms: Sequence[Term]) -> Iterator[Term]:
    """Without what a condition or a doubt covers."""
    doubt = None
    for term in terms:
        if term.role == "doubt":
            doubt = doubt or term.value
        elif term.value in _CONTRASTS or (doubt == "clause" and term.value == ","):
            doubt = None
        if not doubt:
            yield term


def _negated(terms: Sequence[Term], reach: range) -> Iterator[int]:
    """A negator covers one phrase, or the first phrase of each item of a list.

    So in "with no left hand is running" the running is true, and in "no prosthesis on the left leg" the leg is there.
    """
    is_open, words, has_examples, is_forward = True, 0, False, reach.step > 0
    for step, at in enumerate(reach):
        term = terms[at]
        if term.role in THINGS:
            if is_open and not (term.role == "action" and words):  # "no need of a grip to carry a box"
                yield at
                following = terms[reach[step + 1]] if step + 1 < len(reach) else STOP
                is_open = following.role in (*PLACES, *STATES) and term.role not in ("aid", "action")
        elif term.value in ("or", "nor") or (term.value == "and" and (has_examples or not is_forward)):
            is_open = True
        elif term.value in ("such", "including", "like", "g"):
            is_open = has_examples = True
        elif term.value == ",":
            if not (has_examples or _list_goes_on([terms[later] for later in reach[step + 1 :]], is_forward)):
                return
            is_open = True
        elif (term.role in ("joiner", "negator") and (term.value != "with" or not is_open)) or (
            not is_open and term.value in _VERBS
        ):
            return
        elif term.value in DEFINITE[1:] and words and is_forward:  # "never lean on your prosthesis" grants one
            is_open = False
        words = 0 if term.value in ("or", "nor") else words + (term.role == "word")


def _list_goes_on(rest: Sequence[Term], is_forward: bool) -> bool:
    """Whether the terms after a comma are further items, up to an "or"."""
    items = list(takewhile(lambda term: term.value not in ("or", "nor"), rest))
    is_clause = any(
        term.value in _VERBS or term.role in ("action", "negator", "joiner") for term in items if term.value != ","
    )
    return not is_clause and (
        len(items) < len(rest) or (not is_forward and not any(term.role == "side" for term in items))
    )
