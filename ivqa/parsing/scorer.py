"""The accumulator: images go in one by one, and the five metrics of InclusiveHuman-10K come out."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ivqa.core.errors import IvqaError
from ivqa.parsing.classes import ALL, DISABILITY, OUR_CLASSES, ClassList, meaning_of
from ivqa.parsing.counts import ImageCounts, count_image
from ivqa.parsing.maps import Maps
from ivqa.parsing.matching import HALF, Matches, average_precision
from ivqa.parsing.results import ERROR_KINDS, METRIC_TITLES, ClassResult, MetricValue, ParsingResults
from ivqa.scoring.intervals import Estimate, ratio_estimate

MAX_BLOCKS = 100  # of the jackknife; the limit keeps its cost linear in the number of images


class CountedImage(NamedTuple):
    name: str
    group: str | None
    counts: ImageCounts


class ParsingScorer:
    """Keeps a few kilobytes for each image. It can be pickled, so the scorers of several processes can be merged.

    >>> scorer = ParsingScorer(ClassList.of(["hair", "crutch"]))
    >>> scorer.update(truth=[[1, 1, 2, 2]], prediction=[[1, 1, 2, 0]])
    >>> scorer.compute().values()["miou"]
    {'all': 0.75, 'common': 1.0, 'disability': 0.5}
    """

    def __init__(self, classes: ClassList = OUR_CLASSES, count_background: bool = False) -> None:
        self.classes, self.count_background = classes, count_background
        self.groups = classes.counted(count_background)
        self.images: list[CountedImage] = []

    def update(
        self,
        truth: Any,
        prediction: Any,
        truth_persons: Any = None,
        predicted_persons: Any = None,
        scores: Mapping[int, float] | Sequence[float] | None = None,
        *,
        name: str = "",
        group: str | None = None,
    ) -> None:
        """Add one image's maps of [height, width], as arrays or tensors. 255 in `truth` marks pixels to ignore.

        `scores` are by person id, or in a list for the ids from 1. Images with one `name` count once, so a sampler
        may repeat some. Images of one `group`, such as frames of a video, are taken together for the intervals.
        """
        listed = scores.items() if isinstance(scores, Mapping) else enumerate(() if scores is None else scores, 1)
        by_person = {int(person): float(score) for person, score in listed}
        called = name or f"image {len(self.images) + 1}"
        true = Maps(_array(truth), _array(truth_persons), place=f"the truth of {called}")
        predicted = Maps(_array(prediction), _array(predicted_persons), by_person, place=f"the prediction for {called}")
        self.images.append(CountedImage(name, group, count_image(true, predicted, len(self.classes), self.groups)))

    def merge(self, *others: "ParsingScorer") -> None:
        if any(other.groups != self.groups or other.classes != self.classes for other in others):
            raise IvqaError("These scorers differ in their classes or in count_background. Make them alike.")
        self.images += [image for other in others for image in other.images]

    def compute(self) -> ParsingResults:
        if not self.images:
            raise IvqaError("There is nothing to score. Add an image with update() first.")
        once = {image.name or number: image for number, image in enumerate(self.images)}
        images = sorted(once.values(), key=lambda image: image.name)
        counts = [image.counts for image in images]
        clusters = [image.group or number for number, image in enumerate(images)]
        block_of = {cluster: number % MAX_BLOCKS for number, cluster in enumerate(dict.fromkeys(clusters))}
        blocks = np.array([block_of[cluster] for cluster in clusters])
        regions, bands = np.stack([one.regions for one in counts]), np.stack([one.bands for one in counts])
        predicts_persons = any(one.predicts_persons for one in counts)

        by_group = {}
        for group, ids in self.groups.items():
            measures = [partial(mean_iou, pixels[:, :, ids]) for pixels in (regions, bands)]
            by_group[group] = [score for measure in measures for score in jackknife(measure, blocks)]
            people = _PooledMatches([one.matches[group] for one in counts])
            by_group[group] += jackknife(people.measure, blocks) if predicts_persons else [None] * 3

        confusion = np.diag(regions[:, 0].sum(axis=0))
        for one in counts:
            confusion[one.mistakes[:, 0], one.mistakes[:, 1]] += one.mistakes[:, 2]
        return ParsingResults(
            images=len(images),
            count_background=self.count_background,
            people={group: sum(one.matches[group].true_people for one in counts) for group in self.groups},
            metrics={
                metric: {group: scores[place] for group, scores in by_group.items()}
                for place, metric in enumerate(METRIC_TITLES)
            },
            classes=[self._class(one, regions[..., one], bands[..., one], clusters) for one in self.groups[ALL]],
            disability_pixels=disability_errors(confusion, self.classes),
        )

    def _class(self, number: int, regions: np.ndarray, bands: np.ndarray, clusters: Sequence[Hashable]) -> ClassResult:
        _, true, predicted = regions.T
        return ClassResult(
            name=self.classes.names[number],
            groups=[group for group, ids in self.groups.items() if number in ids and group != ALL],
            images=int(np.count_nonzero(true)),
            true_pixels=true.sum(),
            predicted_pixels=predicted.sum(),
            iou=_iou(regions, clusters) if true.any() else None,
            biou=_iou(bands, clusters) if true.any() else None,
        )


def _array(ids: Any) -> Any:
    return None if ids is None else np.asarray(ids.detach().cpu() if hasattr(ids, "detach") else ids)


def _iou(pixels: np.ndarray, clusters: Sequence[Hashable]) -> MetricValue:
    shared, true, predicted = pixels.T
    iou = ratio_estimate(zip(clusters, shared.tolist(), (true + predicted - shared).tolist(), strict=True))
    return MetricValue(value=iou.value, ci=iou.interval())


def mean_iou(pixels: np.ndarray, kept: np.ndarray) -> list[float]:
    """From [images, 3, classes]. Pixels are summed over the images first; a class on neither side is left out."""
    shared, true, predicted = pixels[kept].sum(axis=0)
    either = true + predicted - shared
    return [(shared[either > 0] / either[either > 0]).mean() if either.any() else np.nan]


class _PooledMatches:
    """The matches of all images for one group. Equal scores keep the order of image name and person id."""

    def __init__(self, matches: Sequence[Matches]) -> None:
        order = np.argsort(-np.concatenate([one.scores for one in matches]), kind="stable")
        self.hits = np.concatenate([one.hits for one in matches])[order]
        self.image_of_hit = np.repeat(np.arange(len(matches)), [len(one.scores) for one in matches])[order]
        self.true_people = np.array([one.true_people for one in matches])
        self.parts_right = np.array([one.parts_right for one in matches])

    def measure(self, kept: np.ndarray) -> list[float]:
        """APp50, APpvol and PCP50."""
        if not (people := self.true_people[kept].sum()):
            return [np.nan] * 3
        areas = average_precision(self.hits[kept[self.image_of_hit]], people)
        return [areas[HALF], areas.mean(), self.parts_right[kept].sum() / people]


def jackknife(measure: Callable[[np.ndarray], Sequence[float]], blocks: np.ndarray) -> list[MetricValue | None]:
    """Values with 95% intervals, for metrics that are not simple ratios. Each block of images is left out once.

    `measure` takes a boolean mask of the images to keep, and returns its values, NaN where undefined.
    """
    values = measure(np.ones(len(blocks), bool))
    left_out = np.array([measure(blocks != block) for block in range(blocks.max() + 1)]).T
    return list(map(_with_interval, values, left_out))


def _with_interval(value: float, left_out: np.ndarray) -> MetricValue | None:
    if np.isnan(value):
        return None
    if np.isnan(left_out).any():  # it rests on one block alone
        return MetricValue(value=value, ci=(0, 1))
    pulls = (left_out.mean() - left_out) * (len(left_out) - 1) / len(left_out)
    return MetricValue(value=value, ci=Estimate(float(value), dict(enumerate(pulls.tolist()))).interval())


def error_kind(true_name: str, predicted_name: str) -> str:
    """The kind of mistake, for two classes that differ and are not the background. The first that fits is taken.

    >>> [error_kind("left_calf_residual", name) for name in ("left_calf", "right_calf_residual", "pants")]
    ['intact_limb', 'other_side', 'other']
    """
    true, predicted = meaning_of(true_name), meaning_of(predicted_name)
    if predicted.kind == "common" and (predicted.side or predicted.segment):
        return "intact_limb"
    if not (true.is_difference and predicted.is_difference):
        return "other"
    if true.side and predicted.side and true.side != predicted.side:
        return "other_side"
    if true.tier and predicted.tier and true.site == predicted.site:
        return "wrong_tier"
    return "wrong_level" if true.limb == predicted.limb and true.segment != predicted.segment else "other"


def disability_errors(confusion: np.ndarray, classes: ClassList) -> dict[str, dict[str, int]]:
    """Each true Disability class's pixels, counted by kind of error. `confusion` is [true, predicted]."""
    table = {}
    for true in dict(classes.groups)[DISABILITY]:
        pixels = dict.fromkeys(ERROR_KINDS, 0)
        for predicted in np.flatnonzero(confusion[true]).tolist():
            plain = {true: "right", 0: "background"}.get(predicted)
            pixels[plain or error_kind(classes.names[true], classes.names[predicted])] += int(
                confusion[true, predicted]
            )
        if any(pixels.values()):
            table[classes.names[true]] = pixels
    return table
