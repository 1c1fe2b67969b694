"""Recognising part labels as people type them."""

import difflib
import re
import unicodedata
from functools import cache

from ivqa.body.parts import LABELS, LIMB_OF_SEGMENT, SEGMENTS, TIERS
from ivqa.body.tables import read_table

_TABLE = read_table("parts.yaml")
SYNONYMS: dict[str, list[str]] = _TABLE["synonyms"]
ABBREVIATIONS: dict[str, list[str]] = _TABLE["abbreviations"]

_MEANING = {phrase: term for term, phrases in (*SYNONYMS.items(), *ABBREVIATIONS.items()) for phrase in phrases}
_PHRASES = sorted(_MEANING, key=len, reverse=True)
_TERM = re.compile(rf"\b(?:{'|'.join(map(re.escape, _PHRASES))})\b|\w+")
_CAMEL_CASE_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_FILLERS = {"the", "of", "a", "limb", "side", "type"}


def _terms(text: str) -> frozenset[str]:
    """A label's meaning as a set, so that word order cannot matter."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text))
    kept = (word if word.isupper() and word in _MEANING else word.lower() for word in words)
    phrase = " ".join(word for word in kept if word not in _FILLERS)
    terms = {_MEANING.get(match, match) for match in _TERM.findall(phrase)}
    for segment, pair in (("upper_arm", {"upper", "arm"}), ("forearm", {"lower", "arm"})):
        if pair <= terms:
            terms = terms - pair | {segment}
    for phrase in _PHRASES:
        if " " in phrase and (pieces := set(phrase.split())) <= terms:
            terms = terms - pieces | {_MEANING[phrase]}
    # "below-knee prosthetic leg" names its limb twice.
    terms -= {LIMB_OF_SEGMENT[segment] for segment in terms.intersection(SEGMENTS)}
    if terms.intersection(TIERS):
        terms.add("prosthesis")
    return frozenset(terms)


_LABEL_OF_TERMS = {_terms(label): label for label in LABELS}


@cache
def recognise_label(text: str) -> str | None:
    """Our label for what someone typed, or None.

    >>> recognise_label("Left below-knee prosthesis (articulated)")
    'left_calf_prosthesis_articulated'
    """
    return _LABEL_OF_TERMS.get(_terms(text)) or _LABEL_OF_TERMS.get(_terms(_CAMEL_CASE_JOINT.sub(" ", text)))


def nearest_label(text: str) -> str:
    """The label that an unknown one most resembles, as a hint for the user.

    >>> nearest_label("left calf residul")
    'left_calf_residual'
    """
    spelled = {" ".join(sorted(terms)): label for terms, label in _LABEL_OF_TERMS.items()}
    return spelled[difflib.get_close_matches(" ".join(sorted(_terms(text[:200]))), spelled, n=1, cutoff=0)[0]]
