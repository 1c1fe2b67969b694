"""Command lines for tests. ivqa refuses a flag that is given twice."""

from itertools import pairwise


def with_flags(words, changes):
    """`words` and `changes`, whose flags take the place of the same ones in `words`. --set may be repeated."""
    names = {str(word).partition("=")[0] for word in changes if str(word).startswith("--")} - {"--set"}
    kept = [
        word
        for before, word in pairwise(["", *words])
        if str(word).partition("=")[0] not in names and (before not in names or str(word).startswith("--"))
    ]
    return [*kept, *changes]
