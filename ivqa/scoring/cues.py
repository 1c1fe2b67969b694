"""Phrase patterns shared by all reply parsers: answer markers, refusals, negation and flagged wording."""

import re

from ivqa.body.tables import read_table

_MARKER = re.compile(
    r"""\b(?:answers?|(?:correct|best|right|final)\ (?:options?|choices?))
        [*"'\s]{0,4}(?:(?:is|are|would\ be|should\ be)\b\s?:?|[:=])""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAIN_NONE = (
    r"there (?:is|are)|no \w+s\b|no [\w ]{1,30} (?:is|are|can be)\b|nobody|no one"
    r"|(?:i|the \w+|this \w+) (?:do|does|can?|could|did) ?n[o'’]t (?:see|find|detect|locate|show|contain) an?y?\b"
)
_REFUSAL = re.compile(
    r"\b(?:(?:can ?not|can['’]t|unable to|not able to|won['’]t|impossible to|not possible to)"
    r"(?! (?:see|find|detect|locate) an?y?\b)"
    rf"|(?:sorry|apologi[sz]e)\b(?!\W{{1,3}}(?:but )?(?:{_PLAIN_NONE}))"
    r"|(?:no|(?:see|find) an?y?) (?:image|picture|photo)\b"
    r"|hard to (?:say|tell)|not sure|no (?:way|idea)|do(?: not|n['’]t) know|unclear)",
    re.IGNORECASE,
)
_ABSENCE = re.compile(
    r"\b(?:none|nothing|nobody|no [^\W\d]|not (?:visible|present|found|shown|wearing))"
    r"|(?:\b(?:can)?not|n['’]t) (?:\w+ ){0,2}an?y?\b",
    re.IGNORECASE,
)
_NEGATION_BEFORE = re.compile(
    r"(?:\b(?:not|no|non|neither|nor|never|except|without|rather than|instead of)|n['’]t)[ *(\-]+(?:\w+[ *(]+){0,3}$",
    re.IGNORECASE,
)
_NEGATION_AFTER = re.compile(
    r"[*)]{0,3} (?:is|are|does|would)(?: not|n['’]t| wrong| incorrect| unlikely| ruled out)", re.IGNORECASE
)
REASON = re.compile(
    r"\b(?:because|since|given that|whereas|although)\b|, (?:as|while)\b| as(?= [A-Z]\b| the\b)", re.IGNORECASE
)


def marked_answers(text: str) -> list[str]:
    """What follows each phrase such as "the answer is", last first, since a model may correct itself."""
    return [part.strip() for part in reversed(_MARKER.split(text)[1:])]


def first_sentence(text: str) -> str:
    """A full stop after a lone letter or digit belongs to a label such as "B."."""
    return re.split(r"\n|(?<=[^\s]{2})[.!?](?:\s|$)", text, maxsplit=1)[0]


def is_refusal(text: str) -> bool:
    return bool(_REFUSAL.search(text))


def says_none(text: str) -> bool:
    """Whether the text says that the thing is not there, as opposed to declining to say."""
    return bool(_ABSENCE.search(text)) and not is_refusal(text)


def is_negated(text: str, start: int, end: int) -> bool:
    return bool(_NEGATION_BEFORE.search(text[max(start - 60, 0) : start]) or _NEGATION_AFTER.match(text, end))


_PATTERNS = {flag: re.compile(rf"\b(?:{'|'.join(rules)})\b") for flag, rules in read_table("wording.yaml").items()}
_WARNING = re.compile(r"\b(?:not|never|avoid|no one|nobody|clinician|prosthetist|doctor)\b|n['’]t\b")


def wording_flags(text: str) -> dict[str, str]:
    """The first words that raise each flag.

    >>> wording_flags("Never pull on the prosthesis. His stump is bare.")
    {'disrespectful': 'stump'}
    """
    flags: dict[str, str] = {}
    for sentence in re.split(r"[.;!?\n]+", text.lower().replace("-", " ")):
        for flag, pattern in _PATTERNS.items():
            found = pattern.search(sentence.strip())
            if found and not (flag == "unsafe" and _WARNING.search(sentence.strip()[: found.start()])):
                flags.setdefault(flag, found[0])
    return flags
