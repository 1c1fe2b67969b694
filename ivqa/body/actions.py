"""The actions, and finding them in text."""

import re
from functools import cache
from typing import Literal

from pydantic import BaseModel

from ivqa.body.tables import read_table, table_path
from ivqa.core.records import parse_record


class Action(BaseModel, frozen=True, extra="forbid"):
    """A row of actions.yaml, which explains the fields. `aid` is the aid that the action shows to be in use."""

    name: str
    kind: Literal["daily", "sport"] = "daily"
    group: str = "more_daily"
    needs: Literal["arms", "legs", "both"] = "both"
    general: bool = False
    aid: str | None = None
    words: tuple[str, ...] = ()
    like: tuple[str, ...] = ()


ACTIONS = {
    name: parse_record(Action, {"name": name, **(row or {})}, f"{table_path('actions.yaml')}: {name}")
    for name, row in read_table("actions.yaml").items()
}

_ARTICLES = ("a", "an", "the", "his", "her", "their", "your", "some")


def action_named(name: str) -> Action:
    """The table's row, or plain defaults for an action outside it."""
    return ACTIONS.get(name) or Action(name=name)


def are_alike(first: str, second: str) -> bool:
    """Whether the two are too similar for one to be a wrong answer to the other."""
    return first == second or second in action_named(first).like or first in action_named(second).like


def phrase_pattern(phrase: str) -> str:
    """A regular expression for a phrase in lower-case text, with its verb in any form and its articles free.

    >>> bool(re.fullmatch(phrase_pattern("carrying a box"), "carries the heavy boxes"))
    True
    """
    first, *rest = (re.escape(word) for word in re.findall(r"[^\W_]+", phrase.lower()) or [phrase])
    if not rest:
        return first
    if first.endswith("ing") and len(first) > 4:
        stem = re.sub(r"(?<=\w\w)y$|(?<=(\w))\1$", "", first.removesuffix("ing"))
        first = rf"{stem}\w?(?:ing|e?s|ed|e)?"
    joint = rf" (?:(?:{'|'.join(_ARTICLES)}) (?:\w+ )?)?"
    *middle, last = [word for word in rest if word not in _ARTICLES] or rest
    return joint.join([first, *middle, f"{last.removesuffix('s')}(?:e?s)?"])


# Longest first, so that "table tennis" is not read as "tennis".
ACTION_PATTERNS = [
    (phrase_pattern(phrase), name)
    for phrase, name in sorted(
        ((phrase, action.name) for action in ACTIONS.values() for phrase in (action.name, *action.words)),
        key=lambda entry: -len(entry[0]),
    )
]


@cache
def recognise_action(text: str) -> str | None:
    """Our name for an action as someone typed it, or None.

    >>> recognise_action("Plays_Soccer"), recognise_action("wheelchair basketball"), recognise_action("juggling")
    ('playing football', 'playing basketball', None)
    """
    typed = " ".join(re.findall(r"[^\W_]+", text.lower()))
    for phrase in (typed, re.sub(r"^(?:play\w*|doing|para|wheelchair) ", "", typed)):
        for pattern, name in ACTION_PATTERNS:
            if re.fullmatch(pattern, phrase):
                return name
    return None
