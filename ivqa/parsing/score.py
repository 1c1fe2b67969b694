"""`ivqa parsing score`: predictions against the truth, streamed over all cores."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ivqa.core.console import notice, tracked
from ivqa.core.errors import IvqaError
from ivqa.core.files import locked_folder, visible_entries, write_file, write_json
from ivqa.core.workers import parallel_map, workers_for
from ivqa.parsing.counting import ImageCounts, count_image
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.maps import Maps
from ivqa.parsing.opening import EVERY_SPLIT, LabelledSet, Selection, Source, is_data_set, open_labelled
from ivqa.parsing.page import score_page
from ivqa.parsing.pairing import Pair, pair_up
from ivqa.parsing.results import ParsingResults
from ivqa.parsing.scorer import Counted, ParsingScorer

RESULTS_FILE, PAGE_FILE = "results.json", "report.html"


def score_parsing(
    truth: Source,
    prediction: Source,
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
    selection = selection or Selection()
    if out:
        _check_out(Path(out))
    true = open_labelled(truth, selection)
    stored = isinstance(prediction, Path | str | None) and is_data_set(prediction)
    all_of_it = replace(selection, classes=true.classes, split=EVERY_SPLIT, limit=None)
    predicted = open_labelled(
        prediction, replace(selection, classes=true.classes) if stored else all_of_it, is_prediction=True
    )
    pairs = _paired(true, predicted, missing_as_empty)

    scorer = ParsingScorer(true.classes, count_background)
    count = _Counter(len(true.classes), scorer.groups, default_score)
    counted = parallel_map(count, pairs, workers or workers_for(pairs))
    for (image, _), counts in zip(pairs, tracked(counted, "Scoring", len(pairs)), strict=True):
        scorer.images.append(Counted(image.name, image.group, counts))
    results = scorer.compute()
    results.truth, results.prediction = true.title, predicted.title
    results.counted_as_empty = [image.name for image, found in pairs if found is None]
    if out:
        page = score_page(results, scorer, pairs)
        with locked_folder(Path(out)):
            write_json(Path(out, RESULTS_FILE), results.model_dump())
            write_file(Path(out, PAGE_FILE), page)
    return results


def _check_out(out: Path) -> None:
    names = {entry.name for entry in visible_entries(out)}
    if out.is_file() or not names <= {RESULTS_FILE, PAGE_FILE}:
        raise IvqaError(f"{out}: holds something other than an earlier parsing report. Choose another --out.")


def _paired(true: LabelledSet, predicted: LabelledSet, missing_as_empty: bool) -> list[Pair]:
    pairs = list(zip(true.images, pair_up(true.images, predicted.images), strict=True))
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


@dataclass(frozen=True)
class _Counter:
    class_count: int
    groups: dict[str, list[int]]
    default_score: float | None

    def __call__(self, pair: Pair) -> ImageCounts:
        truth = pair[0].maps()
        prediction = pair[1].maps() if pair[1] else Maps(np.zeros_like(truth.classes))
        if self.default_score is not None:
            prediction = replace(prediction, default_score=self.default_score)
        return count_image(truth, prediction, self.class_count, self.groups)
