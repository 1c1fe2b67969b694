"""Scores broken down by the questions' tags, and the gap between Common and Disability."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ivqa.questions.question import Question
from ivqa.scoring.intervals import mean_of, score_of
from ivqa.scoring.summary import SMALL_GROUP, Score, can_be_scored
from ivqa.scoring.verdicts import Verdict

MEAN = "mean"
SIDES = ("common", "disability")
# In the order shown. Other tags, from a label sheet, follow if they have few enough values.
TAGS = ("subgroup", "site", "tier", "device", "action", "setting", "people", "part_size", "origin", "skin_tone", "view")
MOST_VALUES = 30
_BOOKKEEPING = ("twin", "subject", "id", "source")
_LISTS = ("site", "tier", "device")

Subgroups = dict[str, dict[str, dict[str, Score]]]  # by tag, value and task


def tag_values(question: Question) -> dict[str, list[str]]:
    """A question with several sites, tiers or devices counts under each."""
    tags = question.tags | {"origin": question.origin}
    return {
        tag: value.split(",") if tag in _LISTS else [value] for tag, value in tags.items() if tag not in _BOOKKEEPING
    }


def subgroup_scores(tasks: Mapping[str, Sequence[Verdict]]) -> Subgroups:
    groups: dict[tuple[str, str, str], list[Verdict]] = defaultdict(list)
    for task, verdicts in tasks.items():
        for verdict in verdicts:
            for tag, values in tag_values(verdict.case.question).items():
                for value in values:
                    groups[tag, value, task].append(verdict)

    values_of = defaultdict(set)
    for tag, value, _ in groups:
        values_of[tag].add(value)
    others = sorted(tag for tag, values in values_of.items() if tag not in TAGS and 1 < len(values) <= MOST_VALUES)
    return {
        tag: {value: _scores({task: groups[tag, value, task] for task in tasks}) for value in sorted(values_of[tag])}
        for tag in (*TAGS, *others)
        if tag in values_of
    }


def _scores(tasks: Mapping[str, Sequence[Verdict]]) -> dict[str, Score]:
    return {task: Score.of(score_of(group), len(group)) for task, group in tasks.items() if can_be_scored(group)}


def disability_gaps(tasks: Mapping[str, Sequence[Verdict]]) -> dict[str, Score]:
    """Common minus Disability for each task that has both, and their mean."""
    differences, gaps = [], {}
    for task, verdicts in tasks.items():
        sides = [[one for one in verdicts if one.case.question.tags.get("subgroup") == name] for name in SIDES]
        if all(map(can_be_scored, sides)):
            common, disability = map(score_of, sides)
            differences.append(common - disability)
            gaps[task] = Score.of(differences[-1], sum(map(len, sides)), is_difference=True)
            gaps[task].small = min(len(common.pulls), len(disability.pulls)) < SMALL_GROUP
    if gaps:
        mean = Score.of(mean_of(differences), sum(gap.n for gap in gaps.values()), is_difference=True)
        mean.small = any(gap.small for gap in gaps.values())
        gaps[MEAN] = mean
    return gaps
