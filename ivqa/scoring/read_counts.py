"""Reading the one number that a reply gives as its count."""

import re

from ivqa.scoring.cues import first_sentence, is_negated, is_refusal, marked_answers, says_none

_UNITS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_VALUES = {word: value for value, word in enumerate(_UNITS + _TEENS)}
_VALUES |= {word: 20 + 10 * place for place, word in enumerate(_TENS)}
_SPELLED = re.compile(
    rf"(?<!\bno )(?<!\bthe )\b"
    rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_UNITS[1:])}))?|{'|'.join(_UNITS + _TEENS)})\b",
    re.IGNORECASE,
)

_NUMBER = re.compile(r"(?<![\w.#-])(\d{1,6})(?:\.0)?(?!\w|\.\d|-[a-z]|%)")
_NAMES_NOT_COUNTS = re.compile(
    r"^[ \t]{0,8}\d+[.)][ \t]+(?=\S.*\n[ \t]{0,8}\d+[.)] )|(?<=\n)[ \t]{0,8}\d+[.)] |\b(?:bib|person|no\.|number) \d+",
    re.IGNORECASE,
)
_RANGE = re.compile(r"\d ?(?:or|to|-|–|/) ?\d|between \d|at least \d", re.IGNORECASE)
# From the surest sign of the answer to the weakest.
_SIGNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?:total|count)\b[\"*]{0,2}(?: of| is| ?[:=])?[ *\"]{0,4}(\d{1,6})\b",
        r"\b(\d{1,6})\b[a-z *]{0,40}\b(?:in total|altogether|in all)\b",
        r"\*\*(\d{1,6})\b[a-z ]{0,30}\*\*",
        r"\bthere (?:are|is) (?:only |just |exactly )?(\d{1,6})\b",
        r"\b(?:has|have|see|shows|wears|wearing) (?:only |just |exactly )?(\d{1,6})\b",
    )
]
_IMPLIED = {r"\bthere is (?:only )?an?\b|\ba single\b": 1, r"\bboth\b|\ba pair\b": 2}


def read_count(text: str) -> int | None:
    digits = _NAMES_NOT_COUNTS.sub(" ", _SPELLED.sub(_as_digits, text))
    passages = [first_sentence(marked) for marked in marked_answers(digits)]
    if re.fullmatch(r"\W*\d+\W*", opening := re.split(r"\n|\.\s", digits, maxsplit=1)[0]):
        passages.append(opening)
    for passage in (*passages, digits):
        numbers = {int(found[1]) for found in _NUMBER.finditer(passage) if not is_negated(passage, *found.span())}
        if numbers or _RANGE.search(passage):
            return _the_count(passage, numbers)
    if is_refusal(text):
        return None
    if says_none(text):
        return 0
    return next((count for pattern, count in _IMPLIED.items() if re.search(pattern, text, re.IGNORECASE)), None)


def _as_digits(found: re.Match[str]) -> str:
    return str(sum(_VALUES.get(word, 0) for word in re.split(r"[- ]", found[0].casefold())))


def _the_count(passage: str, numbers: set[int]) -> int | None:
    if _RANGE.search(passage):
        return None
    if re.match(r"\W*there (?:is|are) no\b", passage, re.IGNORECASE):
        return 0  # "There are no crutches beside the 2 people."
    if len(numbers) == 1:
        return numbers.pop()
    for sign in _SIGNS:
        if found := {int(number) for number in sign.findall(passage)} & numbers:
            return found.pop() if len(found) == 1 else None
    return None
