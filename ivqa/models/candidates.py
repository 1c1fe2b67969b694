"""Answering with the most likely of a few candidates, for models that will not follow a format."""

from collections.abc import Sequence

import torch

from ivqa.models.chat import Chat

# Many models open with "Answer:". Their first token is then no candidate, and says little about their choice.
OPENINGS = ["", "Answer: "]


class Candidates:
    """The ways in which a model may spell each candidate, as tokens. A candidate's probability is their sum."""

    def __init__(self, chat: Chat, texts: Sequence[str]) -> None:
        self.texts = texts
        ended = [
            (index, chat.answer_tokens(opening + spelling))
            for index, text in enumerate(texts)
            for opening in OPENINGS
            for spelling in dict.fromkeys([text, text[:1].upper() + text[1:]])
        ]
        self._owners = torch.tensor([index for index, _ in ended])
        # A reply may go on after the candidate, unless that could make it another one ("1" and "10").
        self.spellings = [
            tokens if len(tokens) == 1 or _begins_another(index, tokens[:-1], ended) else tokens[:-1]
            for index, tokens in ended
        ]

    def most_likely(self, logits: Sequence[torch.Tensor]) -> str:
        """`logits` holds, for each spelling, the logits that predict its tokens: [tokens, vocabulary]."""
        likelihoods = [
            rows.float().log_softmax(dim=-1)[range(len(tokens)), tokens].sum()
            for rows, tokens in zip(logits, self.spellings, strict=True)
        ]
        by_spelling = torch.stack(likelihoods).cpu()
        totals = [by_spelling[self._owners == index].logsumexp(dim=0) for index in range(len(self.texts))]
        return self.texts[int(torch.stack(totals).argmax())]


def _begins_another(index: int, tokens: list[int], spellings: list[tuple[int, list[int]]]) -> bool:
    return any(owner != index and other[: len(tokens)] == tokens for owner, other in spellings)
