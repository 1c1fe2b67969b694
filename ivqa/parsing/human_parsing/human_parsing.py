"""The parsing metrics as an `evaluate` module: `evaluate.load(ivqa.parsing.EVALUATE_MODULE)` needs no network."""

from collections.abc import Sequence
from typing import Any

import datasets
import evaluate

from ivqa.parsing.classes import OUR_CLASSES, ClassList
from ivqa.parsing.scorer import ParsingScorer

_INPUTS = """
predictions, references: a class map of [height, width] for each image; 255 in a reference is ignored.
predicted_persons, reference_persons, scores (optional, given to `compute`): for each image its two person maps, and the
    scores of its predicted people from id 1. Without them APp and PCP are None.
classes, groups (optional): your class names by id, and the names in each group.
count_background: adds class 0 to All and Common.
Returns miou, biou, app50, appvol and pcp50, each by group, from 0 to 1.
"""


class HumanParsing(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        ids = datasets.List(datasets.List(datasets.Value("int16")))
        return evaluate.MetricInfo(
            description="mIoU, Boundary IoU, APp and PCP for All, Common and Disability classes.",
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features({"predictions": ids, "references": ids}),
        )

    def _compute(
        self,
        predictions: Sequence[Any],
        references: Sequence[Any],
        predicted_persons: Sequence[Any] | None = None,
        reference_persons: Sequence[Any] | None = None,
        scores: Sequence[Any] | None = None,
        classes: Sequence[str] | None = None,
        groups: dict[str, list[str]] | None = None,
        count_background: bool = False,
    ) -> dict[str, dict[str, float | None]]:
        scorer = ParsingScorer(ClassList.of(classes or OUR_CLASSES.names, groups), count_background)
        optional = (reference_persons, predicted_persons, scores)
        columns = [[None] * len(references) if column is None else column for column in optional]
        for image in zip(references, predictions, *columns, strict=True):
            scorer.update(*image)
        return scorer.compute().values()
