"""`ivqa parsing score`: predictions against the truth, streamed over all cores, and a page of the worst images."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from operator import eq
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from PIL import Image

from ivqa.body.parts import IGNORE_ID
from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.files import locked_folder, user_path, visible_entries, write_file, write_json
from ivqa.core.iterables import grouped
from ivqa.core.pages import render_page
from ivqa.core.workers import map_images
from ivqa.parsing.classes import ALL, DISABILITY, ClassList
from ivqa.parsing.counts import ImageCounts, count_image
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.load import EVERY_SPLIT, ImageSource, LabelledSet, Selection, is_data_set, load_labelled
from ivqa.parsing.maps import Maps, resized_ids
from ivqa.parsing.results import ParsingResults
from ivqa.parsing.scorer import CountedImage, ParsingScorer
from ivqa.scenes.drawing import colour_of
from ivqa.scenes.folder import path_key
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import IGNORE_LABEL
from ivqa.scenes.source import ONLY_IGNORED

RESULTS_FILE, PAGE_FILE = "results.json", "report.html"

WORST_IMAGES = 12
MISTAKES_LISTED = 4
PICTURE_SIDE = 480
OPACITY = 0.6
WRONG_COLOUR = 255, 0, 0

Pair = tuple[LabelledImage, LabelledImage | None]  # the truth, and its prediction if it has one


def score_parsing(
    truth: ImageSource,
    prediction: ImageSource,
    selection: Selection | None = None,
    *,
    out: Path | str | None = None,
    count_background: bool = False,
    missing_as_empty: bool = False,
    default_score: float | None = None,
    workers: int | None = None,
) -> ParsingResults:
    """Score a parser. With `out`, the results and a page with the worst images are written into that folder.

    `default_score` is given to predicted people who have none. An image without a prediction is an error, unless
    `missing_as_empty`.
    """
    selection, out = selection or Selection(), user_path(out) if out else None
    if out and (out.is_file() or {entry.name for entry in visible_entries(out)} - {RESULTS_FILE, PAGE_FILE}):
        raise IvqaError(f"{out}: holds something other than an earlier parsing report. Choose another --out.")
    true = load_labelled(truth, selection)
    stored = isinstance(prediction, Path | str | None) and is_data_set(prediction)
    all_of_it = replace(selection, classes=true.classes, split=EVERY_SPLIT, limit=None)
    predicted = load_labelled(
        prediction, replace(selection, classes=true.classes) if stored else all_of_it, is_prediction=True
    )
    pairs = _paired(true, predicted, missing_as_empty)

    scorer = ParsingScorer(true.classes, count_background)
    count = partial(_count, len(true.classes), scorer.groups, default_score)
    for (image, _), counts in zip(pairs, map_images(count, pairs, "Scoring", workers), strict=True):
        scorer.images.append(CountedImage(image.name, image.group, counts))
    results = scorer.compute()
    if not any(one.true_pixels or one.predicted_pixels for one in results.classes):
        raise IvqaError(f"{true.title}: no pixel has a class, so nothing can be scored. {ONLY_IGNORED}")
    results.truth, results.prediction = true.title, predicted.title
    results.counted_as_empty = [image.name for image, found in pairs if found is None]
    if out:
        page = report_page(results, scorer, pairs)
        with locked_folder(out):
            write_json(out / RESULTS_FILE, results.model_dump())
            write_file(out / PAGE_FILE, page)
    return results


def _paired(true: LabelledSet, predicted: LabelledSet, missing_as_empty: bool) -> list[Pair]:
    pairs = list(zip(true.images, _match_by_name(true.images, predicted.images), strict=True))
    seen: dict[str, LabelledImage] = {}
    for image in true.images:
        if (twin := seen.setdefault(image.name, image)) is not image:
            raise IvqaError(f"{true.title}: {twin.image_id} and {image.image_id} have one name. Rename or remove one.")
    missing = [image.image_id for image, found in pairs if found is None]
    if missing and not missing_as_empty:
        more = f", nor for {len(missing) - 1} more of the {len(pairs)} images" if len(missing) > 1 else ""
        raise IvqaError(
            f"{predicted.title}: has no prediction for {missing[0]}{more}. Add what is missing, "
            "choose the images with --split or --limit, or count them as empty with --missing-as-empty."
        )
    if spare := len(predicted.images) - len(pairs) + len(missing):
        notice(f"{spare} predictions are for images that are not being scored.")
    return pairs


def _match_by_name(truths: Sequence[LabelledImage], predictions: Sequence[LabelledImage]) -> list[LabelledImage | None]:
    """Each truth's prediction, by file name without the suffix. Equal names are told apart by their folders."""
    named = grouped((_path_parts(prediction)[0], prediction) for prediction in predictions)

    claims: dict[str, list[tuple[int, int]]] = defaultdict(list)
    chosen = {}
    for place, truth in enumerate(truths):
        parts = _path_parts(truth)
        fitting = [one for one in named[parts[0]] if not (one.split and truth.split) or one.split == truth.split]
        ranked = sorted(((_shared_parts(parts, _path_parts(one)), one) for one in fitting), key=lambda pair: -pair[0])
        if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
            first, second = (one.image_id for _, one in ranked[:2])
            raise IvqaError(f"{truth.image_id}: its prediction could be {first} or {second}. Remove one.")
        if ranked:
            shared, chosen[place] = ranked[0]
            claims[chosen[place].image_id].append((shared, place))

    for image_id, claimants in claims.items():
        (shared, winner), *losers = sorted(claimants, reverse=True)
        if losers and losers[0][0] == shared:
            first, second = truths[losers[0][1]].image_id, truths[winner].image_id
            raise IvqaError(
                f"{image_id}: could be the prediction for {first} or {second}. Put it in a folder like theirs."
            )
        for _, place in losers:
            del chosen[place]
    return [chosen.get(place) for place in range(len(truths))]


def _path_parts(image: LabelledImage) -> list[str]:
    """The path's parts in reverse, then "" for the root, so that equal paths match better than equal endings."""
    return [*reversed(path_key(image.name).split("/")), ""]


def _shared_parts(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(eq, first, second)))


def _count(class_count: int, groups: dict[str, list[int]], default_score: float | None, pair: Pair) -> ImageCounts:
    truth = pair[0].maps()
    prediction = pair[1].maps() if pair[1] else Maps(np.zeros_like(truth.classes))
    if default_score is not None:
        prediction = replace(prediction, default_score=default_score)
    return count_image(truth, prediction, class_count, groups)


def report_page(results: ParsingResults, scorer: ParsingScorer, pairs: Sequence[Pair]) -> str:
    """`pairs` are in the order of the scorer's images."""
    scores = [image_score(image.counts, scorer.classes) for image in scorer.images]
    worst = [place for place in np.argsort(scores, kind="stable")[:WORST_IMAGES] if scores[place] < 1]
    cards = [_card(pairs[place], scorer.images[place].counts, scorer.classes) for place in worst]
    return render_page("ivqa.parsing", "score.html", title="Human parsing", results=results, cards=cards)


def image_score(counts: ImageCounts, classes: ClassList) -> float:
    """For ranking only: the mean of All and Disability, each over the classes in this image's truth."""
    shared, true, predicted = counts.regions
    groups = dict(classes.groups)
    ious = [
        [shared[one] / (true[one] + predicted[one] - shared[one]) for one in groups[group] if true[one]]
        for group in (ALL, DISABILITY)
    ]
    return fmean(map(fmean, filter(None, ious))) if any(ious) else float(not predicted[1:].any())


def _card(pair: Pair, counts: ImageCounts, classes: ClassList) -> dict[str, Any]:
    truth, prediction = pair
    true = truth.maps().classes
    scale = PICTURE_SIDE / max(true.shape)
    size = max(round(true.shape[1] * scale), 1), max(round(true.shape[0] * scale), 1)
    predicted = prediction.maps().classes if prediction else np.zeros_like(true)
    true, predicted = resized_ids(true, size), resized_ids(predicted, size)
    photo = truth.photo()
    picture = open_upright(photo, PICTURE_SIDE).resize(size) if photo else Image.new("RGB", size, "dimgray")
    colours = np.zeros((IGNORE_ID + 1, 3))
    colours[: len(classes)], colours[IGNORE_ID] = [colour_of(name) for name in classes.names], colour_of(IGNORE_LABEL)

    disability = dict(classes.groups)[DISABILITY]
    mistakes = sorted(counts.mistakes.tolist(), key=lambda row: -row[2] * (10 if {*row[:2]} & {*disability} else 1))
    return {
        "name": truth.name,
        "score": image_score(counts, classes),
        "pictures": {
            "Truth": _tinted(picture, true > 0, colours[true]),
            "Prediction": _tinted(picture, predicted > 0, colours[predicted]),
            "Wrong pixels": _tinted(picture.convert("L"), (true != predicted) & (true != IGNORE_ID), WRONG_COLOUR),
        },
        "mistakes": [
            ([(classes.names[one], colour_of(classes.names[one]) if one else None) for one in ids], pixels)
            for *ids, pixels in mistakes[:MISTAKES_LISTED]
        ],
    }


def _tinted(picture: Image.Image, where: np.ndarray, colours: np.ndarray | tuple[int, int, int]) -> Image.Image:
    pixels = np.asarray(picture.convert("RGB"))
    blended = pixels * (1 - OPACITY) + np.asarray(colours) * OPACITY
    return Image.fromarray(np.where(where[..., None], blended, pixels).astype(np.uint8))
