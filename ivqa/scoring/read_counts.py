"""Reading the one number that a reply gives as its count."""

import re

from ivqa.scoring.cues import REASON, first_sentence, is_negated, is_refusal, marked_answers, says_none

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

_CHINESE = {word: value for value, word in enumerate("零一二三四五六七八九十")} | {"两": 2}
_CHINESE_COUNT = re.compile(rf"(?<![{''.join(_CHINESE)}第这那])[{''.join(_CHINESE)}](?=[个只根条名位辆台把])")

_NUMBER = re.compile(r"(?<![\w.#-])(\d{1,6})(?:\.0)?(?!\w|\.\d|-[a-z]|%)")
_NAMES_NOT_COUNTS = re.compile(
    r"^[ \t]{0,8}\d+[.)][ \t]+(?=\S.*\n[ \t]{0,8}\d+[.)] )|(?<=\n)[ \t]{0,8}\d+[.)] |\b(?:bib|person|no\.|number) \d+"
    r"|\b(?:of|among) the \d+|\b1 (?:on|in|under|for|per) each\b"
    r"|<[^<>]*>|[\[(]\d[\d.]*(?:, ?[\d.]+)+[\])]|\b[xy]\d? ?= ?[\d.]+",  # coordinates
    re.IGNORECASE,
)
# What people usually have, or what is set against an "only", is not the count.
_USUAL = re.compile(
    r"[^.,;\n]{0,60}\b(?:typically|normally|usually|ordinarily|generally|most people|would expect|expected to)\b"
    r"[^.,;\n]{0,60}?(?=[.,;\n]| but )"
    r"|\b\d+ [a-z ]{1,20}(?=,? (?:but|yet|though) (?:\w+ ){0,3}(?:only|just) \d)"
    r"|\b(?:instead of|rather than|out of) the usual \d+",
    re.IGNORECASE,
)
_RANGE = re.compile(r"\d ?(?:or|to|-|–|/) ?\d|between \d|at least \d", re.IGNORECASE)
_SUM = re.compile(r"\d[^.\n]{0,80}(?:\+|\b(?:plus|and|minus|times|another)\b| [-x×*] )[^.\n]{0,80}\d", re.IGNORECASE)
_RESULT = re.compile(
    r"(?:=|\b(?:makes?|making|equals?|gives?|giving|leaves|totall?ing|(?:comes|adds up) to|that is|that's|so)\b)"
    r"(?: us| it| there are)?[ *]{0,4}(\d{1,6})\b(?!\.\d)",
    re.IGNORECASE,
)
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
    if re.search(r"<points?\b[^>]*$", text):  # it was cut off while it pointed at what it counts
        return None
    if not re.search(r"\d| no ", text):  # beside those, 一个 is more likely an article
        text = _CHINESE_COUNT.sub(lambda found: f" {_CHINESE[found[0]]} ", text)
    digits = _NAMES_NOT_COUNTS.sub(" ", _SPELLED.sub(_as_digits, text))
    digits = _USUAL.sub(" ", digits) if re.search(r"\d|\bno(?:ne)?\b", _USUAL.sub(" ", digits)) else digits
    passages = [REASON.split(first_sentence(marked))[0] for marked in marked_answers(digits)]
    opening = REASON.split(re.split(r"\n|\.\s|: | [(—]", digits, maxsplit=1)[0])[0]
    if re.fullmatch(r"\W*\d+\W*", opening):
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


def is_number_word(text: str) -> bool:
    return " " not in text and bool(_SPELLED.fullmatch(text))


def _as_digits(found: re.Match[str]) -> str:
    return str(sum(_VALUES.get(word, 0) for word in re.split(r"[- ]", found[0].casefold())))


def _the_count(passage: str, numbers: set[int]) -> int | None:
    is_sum = _SUM.search(passage)
    if is_sum and (results := _RESULT.findall(passage, is_sum.start())) and not re.search(r"\d or \d", passage):
        return int(results[-1])
    if _RANGE.search(passage):
        return None
    if re.match(r"\W*(?:(?:i.m )?sorry, (?:but )?)?there (?:is|are) no\b", passage, re.IGNORECASE):
        return 0  # "There are no crutches beside the 2 people."
    if len(numbers) == 1 and not is_sum:
        return numbers.pop()
    # In "there is 1 on the left and 1 on the right", only a stated total would be the answer.
    for sign in _SIGNS[:2] if is_sum and len(numbers) == 1 else _SIGNS:
        if found := {int(number) for number in sign.findall(passage)} & numbers:
            return found.pop() if len(found) == 1 else None
    return None
