"""Reading which options a reply chooses, by their letters or their words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from string import ascii_uppercase
from typing import NamedTuple

from ivqa.extraction.claims import read_claims
from ivqa.scoring.cues import REASON, first_sentence, is_negated, is_refusal, marked_answers, says_none

_ARTICLES = ("a", "an", "the")
_LETTER = re.compile(r"(?<![\w'’.-])[A-Z](?![\w'’]|-\w|\.\w\b)")
# "A wheelchair" and "I think" are words; "A is" and "A and C" are letters.
_ORDINARY_WORD = re.compile(
    r"[AI] (?!(?:is|and|or|nor|would|fits|seems|because|since|as|matches|best|only|but|then)\b)[^\W\d]{2}"
)
_ONLY_LETTERS = re.compile(r"(?:(?:options?|and)\b|\b[a-z]\b|[\W_])+", re.IGNORECASE)
_HEDGE = re.compile(r"\bor\b", re.IGNORECASE)
_CHOSEN = re.compile(r"\b(?:correct|appl\w+|select\w*|visible|present|following)\b.*:\W*$", re.IGNORECASE)
_REJECTED = re.compile(
    r"\b(?:incorrect|wrong|other (?:options|choices)|why not|not apply|ruled out|explanation)\b", re.IGNORECASE
)
_YES = re.compile(r"(?:yes|true|correct|selected|applies|affected)\b|[✓✔✅☑]|\[x\]", re.IGNORECASE)
_NO = re.compile(r"(?:no|not|none|false|incorrect|wrong|intact|normal|unaffected)\b|[✗✘❌☐]|\[ \]", re.IGNORECASE)


class Mention(NamedTuple):
    start: int
    end: int
    option: int


def read_choices(text: str, options: Sequence[str]) -> list[int] | None:
    """The sorted indices of the options chosen; [] for "none" where that is no option; None for no clear answer."""
    if (exact := _exact_option(text, options)) is not None:
        return [exact]
    text = _with_sides_spelled_out(text, options)
    # From the surest sign of the answer to the weakest.
    passages = [passage for marked in marked_answers(text) for passage in _leads(marked, options, is_marked=True)]
    if (ticks := _checklist((marked_answers(text) or [text])[0], options)) and not _lists_chosen(text, ticks):
        return _ticked(ticks, options)
    if {"yes", "no"} <= {option.casefold() for option in options}:
        text, passages = _yes_or_no(text), [*map(_yes_or_no, passages)]
    for passage in (*passages, *_leads(text, options, is_marked=False)):
        if (exact := _exact_option(passage, options)) is not None:
            return [exact]
        listed = [_exact_option(piece, options) for piece in passage[:1000].split(";")] if ";" in passage else [None]
        if None not in listed:
            return sorted({index for index in listed if index is not None})
        if mentions := _mentions(passage, options):
            is_hedged = any(_HEDGE.search(passage[one.end : two.start]) for one, two in pairwise(mentions))
            chosen = sorted({mention.option for mention in mentions})
            return None if (is_hedged and len(chosen) > 1) or chosen[-1] >= len(options) else chosen
    if is_refusal(text):
        return None
    if paraphrased := _paraphrased(text, options):
        return paraphrased
    return _none_option(options) if says_none(text) else None


def _none_option(options: Sequence[str]) -> list[int]:
    return [index for index, option in enumerate(options) if option_words(option)[:1] in (["none"], ["no"])][:1]


def _yes_or_no(text: str) -> str:
    """After the first clause, a "no" before a noun explains and does not answer: "Yes, and it has no shoe"."""
    first, *rest = re.split(r"([,;:.!]\s| [-–—] | (?:and|but|with) )", text, maxsplit=1)
    if option_words(first) in (["yes"], ["no"]) and not re.match(r" and (?:yes|no)\b", "".join(rest)):
        return first
    return first + re.sub(r"\bno (?=\w)", "", "".join(rest), flags=re.IGNORECASE)


def _with_sides_spelled_out(text: str, options: Sequence[str]) -> str:
    """As "left and right arms" for "left arm, right arm", or "left arm and leg" for "left arm and left leg"."""
    names = [option_words(option) for option in options]
    parts = {"[- ]".join(words[1:]) for words in names if words[:1] in (["left"], ["right"]) and words[1:]}
    if not parts or any({"both", "bilateral", "and"} & set(words) for words in names):
        return text
    part = f"({'|'.join(sorted(parts, key=len, reverse=True))})s?\\b"
    both = rf"\b(?:(?:both )?(?:the )?(?:left|right) ?(?:and|&|,) (?:the )?(?:left|right)|both|bilateral) {part}"
    text = re.sub(both, r"left \1 and right \1", text, flags=re.IGNORECASE)
    return re.sub(rf"\b(left|right) {part} and {part}", r"\1 \2 and \1 \3", text, flags=re.IGNORECASE)


def _checklist(text: str, options: Sequence[str]) -> dict[int, bool | None]:
    """Each option's yes or no, in a reply that goes through them and says no to some. None is an unclear remark."""
    ticks: dict[int, bool | None] = {}
    for line in re.split(r"[\n;]|, (?=[^,:\n]{1,40}(?::| - ))|(?<=\w\w)\. ", text[:4000]):
        if item := re.match(r"[-*| ]*(\[[ xX]\]|[✓✔✅☑✗✘❌☐]) ?(.+)", line):
            remark, subject = item.groups()
        elif item := re.match(r"(\W*(?:[A-Z]\W+(?=\w+ \w))?.+?)(?:[:|=?]| [-–—] | (?=[(✓✔✅✗✘❌]))[ *(]*(.+)", line):
            subject, remark = item.groups()
        else:
            continue
        named = {one.option for one in _mentions(subject, options)}
        if len(named) == 1 and _is_bare_answer(re.sub(r"^\W*\d+[.)]", "", subject), options):
            is_difference = any(claim.kind in ("residual", "prosthesis") for claim in read_claims(remark))
            ticks[named.pop()] = False if _NO.match(remark) else True if _YES.match(remark) or is_difference else None
    return ticks if len(ticks) > 1 and False in ticks.values() and max(ticks) < len(options) else {}


def _lists_chosen(text: str, ticks: dict[int, bool | None]) -> bool:
    """Under a heading such as "These apply:", a remark is a reason and need not say yes."""
    return None in ticks.values() and bool(_CHOSEN.search(text.partition("\n")[0]) and _REJECTED.search(text))


def _ticked(ticks: dict[int, bool | None], options: Sequence[str]) -> list[int] | None:
    if None in ticks.values():
        return None
    is_whole = len({*ticks, *_none_option(options)}) == len(options)
    return sorted(index for index in ticks if ticks[index]) or (_none_option(options) if is_whole else None)


def _leads(text: str, options: Sequence[str], is_marked: bool) -> list[str]:
    """The passages to search, best first. An opening line that is only an answer outranks the reasons after it."""
    text = _without_reasons(text, options)
    opening = first_sentence(text)
    listed = [line for line in text.splitlines() if line.strip() and _is_bare_answer(line, options)]
    if len(listed) > 1:
        return ["\n".join(listed)]
    if _CHOSEN.search(text.partition("\n")[0]) or is_marked:  # each option that is chosen, with its reason after it
        heads = [re.split(r" [-–—] |:\s|(?<=\*\*) ", line, maxsplit=1)[0] for line in _before_rejections(text)]
        if len(chosen := [head for head in heads if head.strip() and _is_bare_answer(head, options)]) > 1:
            return ["\n".join(chosen)]
    if label := re.match(r"[(*]*[A-Z][)*]*[.):]+(?=\s+[A-Z]\w* )", text):
        named = _mentions(opening, options)
        return [opening if named and named[-1].start <= label.end() + 2 else label[0]]
    lead, *remarks = re.split(r";| [-–—] | \(", opening)
    if len(remarks) == 1 and _is_bare_answer(lead, options) and re.search(r"\b(?:is|are|would|looks?)\b", remarks[0]):
        return [opening] if re.search(r"\)\W+\w|\b(?:also|too)\b", remarks[0]) else [lead]
    return [opening, text] if is_marked or _is_bare_answer(opening, options) else [text]


def _before_rejections(text: str) -> list[str]:
    return list(takewhile(lambda line: not _REJECTED.search(line), text.splitlines()))


def _without_reasons(text: str, options: Sequence[str]) -> str:
    """What comes before "because", if it names an option. In "A because of this, and C because of that", C stays."""
    head, *reasons = REASON.split(text[:4000])
    if not reasons or not _mentions(head.strip(" ,"), options) or "\n" in head.strip():
        return text
    further = [re.split(r"[,;.\n] ?(?:and )?| and ", reason.strip(" ,"))[-1] for reason in reasons[:-1]]
    return " and ".join([head.strip(" ,"), *(one for one in further if _is_bare_answer(one, options))])


def _is_bare_answer(text: str, options: Sequence[str]) -> bool:
    mentions = _mentions(text, options)
    for mention in reversed(mentions):
        text = text[: mention.start] + text[mention.end :]
    return bool(mentions) and set(option_words(text)) <= {"and"}


@lru_cache(maxsize=1024)
def option_words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", text.casefold())
    return [word for word in words if word not in _ARTICLES] or words


def _exact_option(text: str, options: Sequence[str]) -> int | None:
    if re.match(r"\W*A[.):]", text) and text.strip() not in options:  # a letter, and no article
        return None
    words = option_words(text[:1000])
    return next((index for index, option in enumerate(options) if words and option_words(option) == words), None)


def _mentions(text: str, options: Sequence[str]) -> list[Mention]:
    """The options that a passage names and does not deny, in order. A stray letter may be past the last option."""
    if _ONLY_LETTERS.fullmatch(text):
        return [Mention(*found.span(), _index(found[0])) for found in re.finditer(r"\b[A-Za-z]\b", text)]
    run = text.strip(" .*\"'`")
    if run.isalpha() and run.isupper() and run.isascii() and list(run) == sorted(set(run)):
        start = text.index(run)
        if _index(run[-1]) < len(options):
            return [Mention(start + at, start + at + 1, _index(letter)) for at, letter in enumerate(run)]

    mentions, rest = named_options(text, options), text
    for mention in mentions:
        rest = rest[: mention.start] + "x" * (mention.end - mention.start) + rest[mention.end :]
    for found in _LETTER.finditer(rest):
        if _index(found[0]) < len(options) and not _ORDINARY_WORD.match(text, found.start()):
            mentions.append(Mention(*found.span(), _index(found[0])))
    return sorted(mention for mention in mentions if not is_negated(text, mention.start, mention.end))


def named_options(text: str, options: Sequence[str]) -> list[Mention]:
    """Where the text has an option's words."""
    mentions = []
    for pattern, option in _option_patterns(tuple(options)):
        mentions += [Mention(*found.span(), option) for found in pattern.finditer(text)]
        text = pattern.sub(lambda found: "x" * len(found[0]), text)
    return mentions


def _index(letter: str) -> int:
    return ascii_uppercase.index(letter.upper())


@lru_cache(maxsize=256)
def _option_patterns(options: tuple[str, ...]) -> list[tuple[re.Pattern[str], int]]:
    """Longest first, so that "prosthesis and crutch" is not read as "prosthesis". A shared short form names nobody."""
    names = [(name, index) for index, option in enumerate(options) for name in _names(option)]
    owners = Counter(name for name, _ in names)
    unique = sorted((entry for entry in names if owners[entry[0]] == 1), key=lambda entry: -len(" ".join(entry[0])))
    return [(_pattern(name), index) for name, index in unique]


@lru_cache(maxsize=4096)
def _names(option: str) -> set[tuple[str, ...]]:
    """An option's aliases: "Structure of thigh (s7500)" is also "Structure of thigh", "thigh" and "s7500"."""
    title, _, aside = option.partition(" (")
    forms = [option, title, *re.findall(r"^\w+ of (?!the above)(.+)", title), *re.findall(r"^(\w+)\)$", aside)]
    return {words for form in forms if (words := tuple(option_words(form))) and words != ("a",)}


@lru_cache(maxsize=4096)
def _pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    joint = rf"(?:[^\w\n;]{{1,4}}|_)(?:(?:{'|'.join(_ARTICLES)}) )?"
    return re.compile(rf"(?<![^\W_]){joint.join(map(re.escape, words))}(?![^\W_])", re.IGNORECASE)


def _paraphrased(text: str, options: Sequence[str]) -> list[int]:
    """Options that the reply gives in other words, such as "riding a bike" for "cycling"."""
    said = _claimed_facts(text)
    return [index for index, option in enumerate(options) if _claimed_facts(option) and _claimed_facts(option) <= said]


def _claimed_facts(text: str) -> set[tuple[str | None, ...]]:
    claims = read_claims(text)
    sites = {(claim.side, claim.segment) for claim in claims if claim.kind != "intact" and claim.side and claim.segment}
    return {*sites, *((claim.name,) for claim in claims if claim.name)}
