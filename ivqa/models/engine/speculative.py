"""Speculative decoding with n-gram drafts: earlier replies suggest the next tokens, and one forward pass checks them.

Small models repeat themselves, and tuned ones answer in set phrases. A drafted token is kept only where it is the
model's own choice, so no reply changes.
"""

from collections import Counter
from collections.abc import Sequence

CONTEXT_LENGTHS = (12, 6, 3, 1)
LONGEST_STREAK = 3
MOST_CONTEXTS = 100_000


class NgramDrafter:
    """What last followed each run of tokens, and how often such a draft has been right.

    >>> drafter, said = NgramDrafter(), [1, 2, 3] * 9
    >>> for place, token in enumerate(said):
    ...     drafter.learn(said[:place], token)
    >>> drafter.draft(said, most=4, least_chance=0.3), drafter.draft([7], most=4, least_chance=0.3)
    ([1, 2, 3, 1], [])
    """

    def __init__(self) -> None:
        self._followers: dict[tuple[int, ...], tuple[int, int]] = {}  # the token, and how many times in a row
        # By the kind of draft: its context's length and its streak.
        self._tried: Counter[tuple[int, int]] = Counter()
        self._right: Counter[tuple[int, int]] = Counter()

    def learn(self, before: Sequence[int], token: int) -> None:
        if found := self._next(before):
            draft, kind = found
            self._tried[kind] += 1
            self._right[kind] += draft == token
        if len(self._followers) > MOST_CONTEXTS:
            self._followers.clear()
        for context in {tuple(before[-length:]) for length in CONTEXT_LENGTHS}:
            earlier, streak = self._followers.get(context, (None, 0))
            self._followers[context] = token, min(streak + 1, LONGEST_STREAK) if earlier == token else 1

    def draft(self, before: Sequence[int], most: int, least_chance: float) -> list[int]:
        """The tokens that follow, for as long as the chance that all are right stays above `least_chance`."""
        said, chance = list(before), 1.0
        while len(said) - len(before) < most and (found := self._next(said)):
            token, kind = found
            chance *= self._right[kind] / (self._tried[kind] + 1)
            if chance <= least_chance:
                break
            said.append(token)
        return said[len(before) :]

    def _next(self, before: Sequence[int]) -> tuple[int, tuple[int, int]] | None:
        for length in CONTEXT_LENGTHS:
            if found := self._followers.get(tuple(before[-length:])):
                return found[0], (length, found[1])
        return None
