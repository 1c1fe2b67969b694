"""Word-overlap metrics, as the captioning literature defines them. They measure style, not correctness."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

Words = Sequence[str]
ORDERS = (1, 2, 3, 4)
CIDER_SIGMA = 6
ROUGE_BETA = 1.2


def tokenise(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _ngrams(words: Words, order: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(order)), strict=False))


def word_f1(candidate: Words, reference: Words) -> float:
    shared = (Counter(candidate) & Counter(reference)).total()
    return 2 * shared / (len(candidate) + len(reference)) if shared else 0.0


def cider_d(candidates: Sequence[Words], references: Sequence[Sequence[Words]]) -> list[float]:
    """Each item's CIDEr-D, from 0 to 10 (Vedantam et al., 2015). One item alone scores 0: it sets the weights."""
    scores = [0.0] * len(candidates)
    for order in ORDERS:
        counted = [[_ngrams(reference, order) for reference in item] for item in references]
        items_with = Counter(gram for item in counted for gram in set().union(*item))
        for index, candidate in enumerate(candidates):
            ours = _weighted(_ngrams(candidate, order), items_with, len(candidates))
            for reference, grams in zip(references[index], counted[index], strict=True):
                gap = max(len(candidate) - 1, 0) - max(len(reference) - 1, 0)
                similarity = _clipped_cosine(ours, _weighted(grams, items_with, len(candidates)))
                penalty = math.exp(-(gap**2) / (2 * CIDER_SIGMA**2))
                scores[index] += 10 * similarity * penalty / (len(ORDERS) * len(references[index]))
    return scores


def _weighted(
    grams: Counter[tuple[str, ...]], items_with: Counter[tuple[str, ...]], items: int
) -> dict[tuple[str, ...], float]:
    return {gram: count * math.log(items / items_with.get(gram, 1)) for gram, count in grams.items()}


def _clipped_cosine(ours: dict[tuple[str, ...], float], theirs: dict[tuple[str, ...], float]) -> float:
    shared = sum(min(ours[gram], weight) * weight for gram, weight in theirs.items() if gram in ours)
    return shared / (math.hypot(*ours.values()) * math.hypot(*theirs.values())) if shared else 0.0


def bleu_4(candidates: Sequence[Words], references: Sequence[Sequence[Words]]) -> float:
    """Corpus BLEU-4, from 0 to 1, with the small constants of the COCO caption scorer."""
    items = list(zip(candidates, references, strict=True))
    precision = 1.0
    for order in ORDERS:
        matched = total = 0
        for candidate, item in items:
            allowed: Counter[tuple[str, ...]] = Counter()
            for reference in item:
                allowed |= _ngrams(reference, order)
            grams = _ngrams(candidate, order)
            matched, total = matched + (grams & allowed).total(), total + grams.total()
        precision *= (matched + 1e-15) / (total + 1e-9)
    nearest = sum(min((abs(len(other) - len(words)), len(other)) for other in item)[1] for words, item in items)
    ratio = (sum(map(len, candidates)) + 1e-15) / (nearest + 1e-9)
    return precision ** (1 / len(ORDERS)) * math.exp(min(1 - 1 / ratio, 0))


def rouge_l(candidate: Words, references: Sequence[Words]) -> float:
    common = [_longest_common(candidate, reference) for reference in references]
    if not any(common):
        return 0.0
    precision = max(common) / len(candidate)
    recall = max(length / len(reference) for length, reference in zip(common, references, strict=True) if reference)
    return (1 + ROUGE_BETA**2) * precision * recall / (recall + ROUGE_BETA**2 * precision)


def _longest_common(first: Words, second: Words) -> int:
    """The longest common subsequence's length, with a row of the usual table held in one integer's bits."""
    places: dict[str, int] = {}
    for place, word in enumerate(second):
        places[word] = places.get(word, 0) | 1 << place
    row = full = (1 << len(second)) - 1
    for word in first:
        matched = row & places.get(word, 0)
        row = ((row + matched) | (row - matched)) & full
    return len(second) - row.bit_count()


def overlap_scores(replies: Sequence[str], answers: Sequence[Sequence[str]]) -> dict[str, float | None]:
    """The three corpus scores. CIDEr-D is None for a single item, where it would be 0 whatever the reply."""
    candidates, references = [tokenise(reply) for reply in replies], [[*map(tokenise, item)] for item in answers]
    return {
        "cider_d": fmean(cider_d(candidates, references)) if len(replies) > 1 else None,
        "bleu_4": bleu_4(candidates, references),
        "rouge_l": fmean(map(rouge_l, candidates, references)),
    }
