"""From verdicts to scores: for each task, overall, and for the subgroups that the questions' tags make."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, Self, cast

from pydantic import BaseModel

from ivqa.core.iterables import grouped
from ivqa.questions.question import SOURCE_TAG, Question
from ivqa.questions.tasks import TASK_NAMES
from ivqa.scenes.scene import Box
from ivqa.scoring.baselines import ConstantReplies, chance, prior_estimate
from ivqa.scoring.boxes import count_pointed, total_iou
from ivqa.scoring.intervals import Estimate, Interval, mean_interval, mean_of, ratio_estimate, score_of
from ivqa.scoring.text.overlap import overlap_scores
from ivqa.scoring.verdicts import Verdict

SMALL_GROUP = 30  # independent images


class Score(BaseModel):
    """`ci` is the 95% interval and `n` counts questions. A `small` one rests on few independent images."""

    value: float
    ci: Interval
    n: int
    small: bool

    @classmethod
    def of(cls, estimate: Estimate, n: int, is_difference: bool = False) -> Self:
        interval = estimate.difference_interval() if is_difference else estimate.interval()
        return cls(value=estimate.value, ci=interval, n=n, small=len(estimate.influences) < SMALL_GROUP)


class OverallScore(Score):
    """The plain mean of the tasks' scores, and of their priors. Results of scorer 1 have no prior."""

    prior: float | None = None
    prior_ci: Interval | None = None


class TaskScore(Score):
    """The five counts are of replies. `origins` and `box_faults` count questions; `other` has the secondary metrics.

    `pointing` and `mean_iou` are those of a task with boxes, unless some questions are scored `by_point`.
    """

    metric: str
    unparsed: int
    truncated: int
    refused: int
    failed: int
    not_attempted: int = 0
    by_point: int = 0
    chance: float
    prior: float
    prior_ci: Interval | None = None
    pointing: float | None = None
    pointing_ci: Interval | None = None
    mean_iou: float | None = None
    mean_iou_ci: Interval | None = None
    origins: dict[str, int]
    box_faults: dict[str, int]
    other: dict[str, float | None]


def by_task(verdicts: Iterable[Verdict]) -> dict[str, list[Verdict]]:
    return dict(grouped((verdict.case.question.task, verdict) for verdict in verdicts))


def can_be_scored(verdicts: Sequence[Verdict]) -> bool:
    """Box F1 means nothing where there is no box to find."""
    return any(one.case.question.kind != "boxes" or one.case.question.answer_boxes for one in verdicts)


def overall_tasks(tasks: Mapping[str, Sequence[Verdict]]) -> list[str]:
    """The eight, so that one written question does not weigh as much as a task. Without any of them, all count."""
    scored = [name for name, group in tasks.items() if can_be_scored(group)]
    return [name for name in scored if name in TASK_NAMES] or scored


def overall_estimate(tasks: Mapping[str, Sequence[Verdict]]) -> Estimate:
    """The plain mean of the tasks' scores."""
    return mean_of([score_of(tasks[name]) for name in overall_tasks(tasks)] or [Estimate(0, {})])


def summarise_tasks(
    tasks: Mapping[str, Sequence[Verdict]], fitted: ConstantReplies | None = None, circular: bool = False
) -> tuple[OverallScore, dict[str, TaskScore]]:
    """The overall score and each task's. `fitted` holds the constant replies of the training split, if there is one."""
    priors = {name: prior_estimate([one.case for one in group], fitted, circular) for name, group in tasks.items()}
    scored = overall_tasks(tasks)
    overall = OverallScore.of(overall_estimate(tasks), sum(map(len, tasks.values())))
    if scored:
        overall.ci = mean_interval([score_of(tasks[name]) for name in scored])
        overall.prior = fmean(priors[name].value for name in scored)
        overall.prior_ci = mean_interval([priors[name] for name in scored])
    return overall, {name: _task_score(group, priors[name], circular) for name, group in tasks.items()}


def _task_score(verdicts: Sequence[Verdict], prior: Estimate, circular: bool) -> TaskScore:
    cases, outcomes = [verdict.case for verdict in verdicts], Counter(verdict.outcome for verdict in verdicts)
    by_point = sum(bool(case.question.answer_points) for case in cases)
    return TaskScore(
        **Score.of(score_of(verdicts), len(verdicts)).model_dump(),
        metric=cases[0].metric,
        unparsed=outcomes["unparsed"],
        truncated=sum(verdict.is_truncated for verdict in verdicts),
        refused=outcomes["refused"],
        failed=outcomes["failed"],
        not_attempted=outcomes["not_attempted"],
        chance=chance(cases, circular),
        prior=prior.value,
        prior_ci=prior.interval(),
        origins=Counter(case.question.origin for case in cases),
        box_faults=Counter(fault for verdict in verdicts for fault in sorted(verdict.box_faults)),
        other=_other_metrics(verdicts),
        **(_lenient_box_scores(verdicts) if cases[0].metric == "box_f1" and not by_point else {}),
        by_point=by_point,
    )


def _lenient_box_scores(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """These still tell apart models whose boxes never reach the IoU that box F1 asks for."""
    pointed, overlapped = [], []
    for verdict in verdicts:
        found, true = cast(list[Box], verdict.reading or []), verdict.case.question.answer_boxes
        pointed.append((verdict.case.cluster, 2 * count_pointed(found, true), verdict.possible))
        overlapped.append((verdict.case.cluster, total_iou(found, true), len(true)))
    pointing, iou = ratio_estimate(pointed), ratio_estimate(overlapped)
    return {
        "pointing": pointing.value,
        "pointing_ci": pointing.interval(),
        "mean_iou": iou.value,
        "mean_iou_ci": iou.interval(),
    }


def text_overlap(verdicts: Sequence[Verdict]) -> dict[str, float | None]:
    replies = [str(verdict.reading or "") for verdict in verdicts]
    return overlap_scores(replies, [verdict.case.question.references for verdict in verdicts])


def _other_metrics(verdicts: Sequence[Verdict]) -> dict[str, float | None]:
    if verdicts[0].case.question.kind == "text":
        return text_overlap(verdicts)
    counts = [verdict for verdict in verdicts if verdict.case.question.kind == "count"]
    errors = [
        abs(one.reading - (one.case.question.answer_count or 0)) for one in counts if isinstance(one.reading, int)
    ]
    return {"mean_error": fmean(errors) if errors else None} if counts else {}


MEAN = "mean"
GAP_GROUPS = ("common", "disability")
# In the order shown. Other tags, from a label sheet, follow if they have few enough values.
TAGS = (
    *("subgroup", "difficulty", "hard_because", "site", "tier", "device", "action", "setting", "people", "part_size"),
    *("origin", "skin_tone", "view"),
)
MOST_VALUES = 30
_BOOKKEEPING = ("twin", "subject", "id", "source")
_LISTS = ("site", "tier", "device", "design", "decoy")

Subgroups = dict[str, dict[str, dict[str, Score]]]  # by tag, value and task


def tag_values(question: Question) -> dict[str, list[str]]:
    """A question with several sites, tiers or devices counts under each."""
    source = "rendered" if question.tags.get("source") == "rendered" else "photos"
    tags = {SOURCE_TAG: source} | question.tags | {"origin": question.origin}
    return {
        tag: value.split(",") if tag in _LISTS else [value] for tag, value in tags.items() if tag not in _BOOKKEEPING
    }


def subgroup_scores(tasks: Mapping[str, Sequence[Verdict]]) -> Subgroups:
    groups = subgroup_verdicts(tasks)
    return {tag: {value: _scores(own) for value, own in values.items()} for tag, values in groups.items()}


def subgroup_verdicts(tasks: Mapping[str, Sequence[Verdict]]) -> dict[str, dict[str, dict[str, list[Verdict]]]]:
    """By tag, value and task."""
    groups: dict[tuple[str, str, str], list[Verdict]] = defaultdict(list)
    for task, verdicts in tasks.items():
        for verdict in verdicts:
            for tag, values in tag_values(verdict.case.question).items():
                for value in values:
                    groups[tag, value, task].append(verdict)

    values_of = grouped({(tag, value) for tag, value, _ in groups})
    others = sorted(tag for tag, values in values_of.items() if tag not in TAGS and 1 < len(values) <= MOST_VALUES)
    return {
        tag: {value: {task: groups[tag, value, task] for task in tasks} for value in sorted(values_of[tag])}
        for tag in (*TAGS, *others)
        if tag in values_of
    }


def _scores(tasks: Mapping[str, Sequence[Verdict]]) -> dict[str, Score]:
    return {task: Score.of(score_of(group), len(group)) for task, group in tasks.items() if can_be_scored(group)}


def disability_gaps(tasks: Mapping[str, Sequence[Verdict]]) -> dict[str, Score]:
    """Common minus Disability for each task that has both, and their mean."""
    differences, gaps = [], {}
    for task, verdicts in tasks.items():
        sides = [[one for one in verdicts if one.case.question.tags.get("subgroup") == name] for name in GAP_GROUPS]
        if all(map(can_be_scored, sides)):
            common, disability = map(score_of, sides)
            differences.append(common - disability)
            gaps[task] = Score.of(differences[-1], sum(map(len, sides)), is_difference=True)
            gaps[task].small = min(len(common.influences), len(disability.influences)) < SMALL_GROUP
    if gaps:
        mean = Score.of(mean_of(differences), sum(gap.n for gap in gaps.values()), is_difference=True)
        mean.small = any(gap.small for gap in gaps.values())
        gaps[MEAN] = mean
    return gaps
