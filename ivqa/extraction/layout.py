"""Flattening prose, Markdown and JSON into statements, so that the same facts read alike in any layout."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pydantic_core import from_json

MOST_LABEL_WORDS = 7
MOST_LABELS = 6  # the innermost ones are kept

_JSON = re.compile(r"""(?:\[\s*)?\{\s*["'][^\n"']{1,60}["']\s*:.*[}\]]|\{\s*"[^\n"]{1,60}"\s*:.*""", re.DOTALL)
_ITEM = re.compile(r"(\s*)(#{1,6} |[-*+•·] |\d{1,2}[.)] )?\s*(.*)")
_FIELD = re.compile(r"([^:]{1,70}):\s*(.*)")
_BOLD_LABEL = re.compile(r"\*\*([^*]{1,70}?)(?::\*\*|\*\*:|\*\* ?[-–—] )")
_SENTENCE_END = re.compile(r"(?<=[.!?;])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|\n| \| |, (?=(?:[\w/-]+ ){0,2}[\w/-]+: )")
_TABLE_RULE = re.compile(r"[\s|:-]+")


class Statement(NamedTuple):
    """A sentence, under its headings, keys or column titles, outermost first. `opens_record` starts a row or object."""

    labels: tuple[str, ...]
    text: str
    opens_record: bool = False


def read_statements(text: str) -> list[Statement]:
    r"""
    >>> [tuple(one)[:2] for one in read_statements("**Left leg:**\n- Prosthesis: none\n- It ends at the knee.")][1:]
    [(('Left leg', 'Prosthesis'), 'none'), (('Left leg',), 'It ends at the knee.')]
    >>> [tuple(one)[:2] for one in read_statements('{"aids": ["crutch"], "has_prosthesis": false}')]
    [(('aids',), 'crutch'), (('has prosthesis',), 'no')]
    """
    if found := _JSON.search(text):
        with suppress(ValueError):  # broken JSON is read as lines of fields
            value = from_json(found[0].encode(errors="replace"), allow_partial="trailing-strings")
            return [*_of_lines(text[: found.start()]), *_of_json(value, ()), *_of_lines(text[found.end() :])]
    return list(_with_records(_of_lines(text)))


def _with_records(statements: Iterator[Statement]) -> Iterator[Statement]:
    """In a flat list of fields, one that comes again starts another record."""
    seen: list[tuple[str, ...]] = []
    for one in statements:
        is_again = one.labels in seen[:-1] and len(seen[-1]) == len(one.labels) and seen[-1] != one.labels
        seen = [one.labels] if is_again else [*seen[-MOST_LABELS:], one.labels]
        yield one._replace(opens_record=True) if is_again else one


def _of_json(value: object, labels: tuple[str, ...]) -> Iterator[Statement]:
    if isinstance(value, dict) and len(value) == 2 and "value" in value:  # a field, spelled out as an object
        value = {str(name): value["value"] for key, name in value.items() if key != "value"}
    if isinstance(value, dict) and value:
        inner = (one for key, item in value.items() for one in _of_json(item, (*labels, _words(key))[-MOST_LABELS:]))
        yield from _record(list(inner))
    elif isinstance(value, list) and value:
        yield from (one for item in value for one in _of_json(item, labels))
    else:
        yield from _of_sentences("yes" if value is True else _words(str(value)) if value else "no", labels)


def _words(name: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name)


def _record(statements: list[Statement]) -> list[Statement]:
    return [one._replace(opens_record=True) for one in statements[:1]] + statements[1:]


def _of_lines(text: str) -> Iterator[Statement]:
    headings: list[tuple[float, str]] = []  # each with its depth
    header: list[str] = []
    for line in text.splitlines():
        if line.count("|") >= 2 and (header or line.lstrip().startswith("|")):
            cells = [_unmarked(cell) for cell in line.strip().strip("|").split("|")]
            if not _TABLE_RULE.fullmatch(line):
                yield from _of_row(header, cells)
                header = header or cells
            continue
        header = []
        indent, mark, rest = _ITEM.fullmatch(line).groups("")  # type: ignore[union-attr]
        if not rest or rest.startswith("```"):
            continue
        is_title = mark.startswith("#") or re.fullmatch(r"\*\*[^*.]+\*\*:?|[^:.]+:\**", rest.strip())
        depth = len(mark) - 10 if mark.startswith("#") else len(indent) + bool(mark) - 0.5 * bool(is_title and not mark)
        if not mark and not is_title and _BOLD_LABEL.match(rest):
            depth -= 0.5  # a bold field is a sibling of a bold title
        headings = [one for one in headings if one[0] < depth][-MOST_LABELS:]
        labels = tuple(title for _, title in headings)
        if is_title and (len(rest.split()) <= MOST_LABEL_WORDS or rest.endswith((" of:", " following:"))):
            headings.append((depth, _unmarked(rest).rstrip(":")))
            # A title may state a fact itself, as "Left below-knee prosthesis" does.
            yield Statement((*labels, headings[-1][1]), "")
        else:
            yield from _of_sentences(_unmarked(_BOLD_LABEL.sub("\n\\1: ", rest)), labels)


def _of_row(header: list[str], cells: list[str]) -> list[Statement]:
    """A row of two cells is a field. In a longer one, the first cell names what the others are about."""
    if not header:
        return []
    first, *others = cells
    if len(others) == 1:
        return list(_of_sentences(others[0], (header[1] if len(header) > 1 else "", first)))
    fields = zip(header[1:], others, strict=False)
    return _record([one for title, cell in fields for one in _of_sentences(cell or "n/a", (first, title))])


def _of_sentences(text: str, labels: tuple[str, ...]) -> Iterator[Statement]:
    for sentence in filter(None, map(str.strip, _SENTENCE_END.split(text))):
        field = _FIELD.fullmatch(sentence)
        if field and field[2] and len(field[1].split()) <= MOST_LABEL_WORDS:
            yield Statement((*labels, field[1]), field[2])
        else:
            yield Statement(labels, sentence)


def _tick_in_words(tick: re.Match[str]) -> str:
    return ": " * bool(tick.start()) + ("yes" if any(tick.groups()) else "no")


def _unmarked(text: str) -> str:
    text = re.sub(r"(?<=\w):? *([✅✓✔☑])|(?<=\w):? *[❌✗✘]|^([✅✓✔☑])$|^[❌✗✘]$", _tick_in_words, text.strip())
    return re.sub(r'[*`"“”{}]|__|<br ?/?>', "", text).replace("’", "'").strip()
