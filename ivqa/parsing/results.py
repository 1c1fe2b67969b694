"""A parser's scores, and their tables. An undefined value is None, never 0."""

from collections.abc import Sequence

from pydantic import BaseModel

from ivqa.evaluation.tables import Table
from ivqa.scoring.intervals import Interval

METRIC_TITLES = {"miou": "mIoU", "biou": "BIoU", "app50": "APp50", "appvol": "APpvol", "pcp50": "PCP50"}
ERROR_KINDS = ("right", "background", "intact_limb", "other_side", "wrong_tier", "wrong_level", "other")


class MetricValue(BaseModel):
    """A fraction from 0 to 1, with its 95% interval."""

    value: float
    ci: Interval


class ClassResult(BaseModel):
    """A class that is absent from the truth has no scores. If it was predicted, it still adds a 0 to the means."""

    name: str
    groups: list[str]
    images: int
    true_pixels: int
    predicted_pixels: int
    iou: MetricValue | None
    biou: MetricValue | None


class ParsingResults(BaseModel):
    """`metrics` is by metric and then group. `people` counts the true people who have a part in each group."""

    format_version: int = 1
    truth: str | None = None
    prediction: str | None = None
    images: int
    counted_as_empty: list[str] = []
    count_background: bool
    people: dict[str, int]
    metrics: dict[str, dict[str, MetricValue | None]]
    classes: list[ClassResult]
    disability_pixels: dict[str, dict[str, int]]

    def values(self) -> dict[str, dict[str, float | None]]:
        return {
            metric: {group: score.value if score else None for group, score in scores.items()}
            for metric, scores in self.metrics.items()
        }

    def conditions(self) -> str:
        background = "counted in All and Common" if self.count_background else "not counted"
        empty = f", {len(self.counted_as_empty)} of them with no prediction" if self.counted_as_empty else ""
        return f"{self.images} images{empty}, {self.people['all']} people. Background is {background}."

    def metric_table(self) -> Table:
        rows = [[METRIC_TITLES[metric], *map(percent, scores.values())] for metric, scores in self.metrics.items()]
        return Table(["% (95% interval)", *map(title, self.people)], rows)

    def class_table(self) -> Table:
        rows = []
        for one in self.classes:
            absent = "absent, but predicted: adds a 0" if one.predicted_pixels else "absent"
            scores = [percent(one.iou), percent(one.biou)] if one.true_pixels else [absent, "absent"]
            rows.append([one.name, str(one.images), *scores])
        return Table(["Class", "Images", "IoU", "BIoU"], rows)

    def error_table(self, per_class: bool = False) -> Table:
        totals = {kind: sum(row[kind] for row in self.disability_pixels.values()) for kind in ERROR_KINDS}
        pixels = {"Disability": totals} | (self.disability_pixels if per_class else {})
        rows = [
            [name, *(f"{100 * row[kind] / total:.1f}" for kind in ERROR_KINDS)]
            for name, row in pixels.items()
            if (total := sum(row.values()))
        ]
        return Table(["% of true pixels", *map(title, ERROR_KINDS)], rows)


def paper_table(runs: Sequence[tuple[str, ParsingResults]]) -> Table:
    """InclusiveHuman-10K's layout: a row for each method, and under each metric a column for each group."""
    columns = [(metric, group) for metric, scores in runs[0][1].metrics.items() for group in scores]
    header = ["Method", *(f"{METRIC_TITLES[metric]} {title(group)}" for metric, group in columns)]
    rows = [
        [name, *(percent(results.metrics[metric][group], with_interval=False) for metric, group in columns)]
        for name, results in runs
    ]
    return Table(header, rows, [runs[0][1].conditions()])


def title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def percent(score: MetricValue | None, with_interval: bool = True) -> str:
    if score is None:
        return "-"
    interval = f" ({100 * score.ci[0]:.1f}-{100 * score.ci[1]:.1f})" if with_interval else ""
    return f"{100 * score.value:.2f}{interval}"
