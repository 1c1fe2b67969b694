"""Phrase patterns shared by all reply parsers: answer markers, refusals and negation."""

import re
from itertools import pairwise

from ivqa.extraction.wording import declines

_MARKER = re.compile(
    r"""\b(?:answers?|(?:correct|best|right|final)\ (?:options?|choices?))
        [*"'\s]{0,4}(?:(?:is|are|would\ be|should\ be)\b\s?:?|[:=])""",
    re.IGNORECASE | re.VERBOSE,
)
_CORRECTION = re.compile(
    r"""(?:^|(?<=[.!?\n\]])\s*|[*_(—]\s*)
        (?:(?:no,\ )?wait\b|correction\b|corrected\b|revised\b|actually,|sorry,\ i\ meant?|i\ meant?\b|scratch\ that
           |on\ (?:second|closer|further)\ \w+|looking\ (?:again|more\ closely)|let\ me\ (?:correct|revise))""",
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_OPTIONS = re.compile(
    r"\b(?:other|wrong|incorrect|remaining) (?:options|answers|choices)\b[^\n]*\n", re.IGNORECASE
)
_NOT_DETERMINED = re.compile(
    r"\b(?:can be (?:determined|told|answered|inferred|said|made|given|offered)|is possible)\b", re.IGNORECASE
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
    pieces = _MARKER.split(text)
    marked = [after.strip() for before, after in pairwise(pieces) if not _is_aside(before, after)]
    return marked[::-1]


def _is_aside(before: str, after: str) -> bool:
    """As in "the answer is A only if...", or in a list of why the other options are wrong."""
    is_conditional = re.match(r"[^.,\n]{1,40}\b(?:only if|if|only when|unless|had)\b", after)
    return bool(is_conditional or _OTHER_OPTIONS.search(before.rpartition("\n\n")[2]))


def corrected(text: str) -> str:
    """What follows the reply's last correction of itself, or "" if it makes none."""
    _, *corrections = _CORRECTION.split(text)
    return corrections[-1].strip() if corrections else ""


def without_refusals(text: str) -> str:
    """Without the sentences that decline to answer, whose "no" or "none" is no answer."""
    if not declines(text):
        return text
    sentences = re.split(r"((?<=[.!?])\s+|\n|,? \b(?:but|however|though)\b)", text)
    return "".join(one for one in sentences if not is_refusal(one) and not _NOT_DETERMINED.search(one))


def first_sentence(text: str) -> str:
    """A full stop after a lone letter or digit belongs to a label such as "B."."""
    return re.split(r"\n|(?<=[^\s]{2})[.!?](?:\s|$)", text, maxsplit=1)[0]


def is_refusal(text: str) -> bool:
    return bool(_REFUSAL.search(text)) or declines(text)


def says_none(text: str) -> bool:
    """Whether the text says that the thing is not there, as opposed to declining to say."""
    return bool(_ABSENCE.search(text)) and not is_refusal(text)


def is_negated(text: str, start: int, end: int) -> bool:
    return bool(_NEGATION_BEFORE.search(text[max(start - 60, 0) : start]) or _NEGATION_AFTER.match(text, end))
