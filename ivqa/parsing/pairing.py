"""Finding the prediction that belongs to each true image."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from ivqa.core.errors import IvqaError
from ivqa.parsing.labelled import LabelledImage
from ivqa.scenes.folder import path_key

Pair = tuple[LabelledImage, LabelledImage | None]  # the truth, and its prediction if it has one


def pair_up(truths: Sequence[LabelledImage], predictions: Sequence[LabelledImage]) -> list[LabelledImage | None]:
    """By file name, whatever the suffix. Among several of one name, by the folders that they share."""
    named = defaultdict(list)
    for prediction in predictions:
        named[_steps(prediction)[0]].append(prediction)

    claims: dict[str, list[tuple[int, int]]] = defaultdict(list)
    chosen = {}
    for place, truth in enumerate(truths):
        fitting = [
            one for one in named[_steps(truth)[0]] if not (one.split and truth.split) or one.split == truth.split
        ]
        ranked = sorted(((_likeness(truth, one), one) for one in fitting), key=lambda pair: -pair[0])
        if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
            first, second = (one.image_id for _, one in ranked[:2])
            raise IvqaError(f"{truth.image_id}: its prediction could be {first} or {second}. Remove one.")
        if ranked:
            likeness, chosen[place] = ranked[0]
            claims[chosen[place].image_id].append((likeness, place))

    for image_id, claimants in claims.items():
        (likeness, winner), *losers = sorted(claimants, reverse=True)
        if losers and losers[0][0] == likeness:
            first, second = truths[losers[0][1]].image_id, truths[winner].image_id
            raise IvqaError(
                f"{image_id}: could be the prediction for {first} or {second}. Put it in a folder like theirs."
            )
        for _, place in losers:
            del chosen[place]
    return [chosen.get(place) for place in range(len(truths))]


def _steps(image: LabelledImage) -> list[str]:
    """From the file's name outwards. The last is the source itself, so that equal paths beat equal endings."""
    return [*reversed(path_key(image.name).split("/")), ""]


def _likeness(first: LabelledImage, second: LabelledImage) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(_steps(first), _steps(second), strict=False))))
