"""Disrespectful terms, invented causes and unsafe advice in a reply."""

import re

from ivqa.body.tables import read_table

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
