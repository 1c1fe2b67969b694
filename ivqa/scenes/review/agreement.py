"""How far two independent annotations of one image agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment

from ivqa.core.iterables import grouped
from ivqa.scenes import masks
from ivqa.scenes.people import person_shape
from ivqa.scenes.scene import Box, Part, Person, Scene

MATCH_IOU = 0.5
MIN_PERSON_IOU = 0.1  # people are paired loosely, so that their parts can be compared
DEFAULT_MIN_IOU = 0.7
DISABILITY_WEIGHT = 3  # in the order of the page only


@dataclass(frozen=True)
class Disagreement:
    """`weight` is 1 for an ordinary part that one pass lacks. The boxes are in the first and the second pass."""

    message: str
    weight: float
    first: Box | None = None
    second: Box | None = None


@dataclass
class SceneComparison:
    """`overlaps` has the label and IoU of each object that both passes have."""

    disagreements: list[Disagreement] = field(default_factory=list)
    first_labels: list[str] = field(default_factory=list)
    second_labels: list[str] = field(default_factory=list)
    overlaps: list[tuple[str, float]] = field(default_factory=list)
    actions_agree: list[bool] = field(default_factory=list)


@dataclass(frozen=True)
class ClassAgreement:
    """`agreement` is twice the matched objects over all objects of both passes, where a match has an IoU of 0.5."""

    label: str
    first: int
    second: int
    matched: int
    agreement: float
    mean_iou: float | None


def paired_people(first: Scene, second: Scene) -> list[tuple[int, int]]:
    """Indices of the same people. They are paired by their place, since two annotators number them differently."""
    ours, theirs = ([person_shape(person) for person in scene.people] for scene in (first, second))
    return [(one, other) for one, other, _ in _pairs(ours, theirs, MIN_PERSON_IOU)]


def compare_scenes(first: Scene, second: Scene, min_iou: float = DEFAULT_MIN_IOU) -> SceneComparison:
    result = SceneComparison()
    pairs = paired_people(first, second)
    partners = {first.people[one].id: second.people[other].id for one, other in pairs}
    for one, other in pairs:
        _compare_rows(first.people[one], second.people[other], result)

    (ours, our_owners), (theirs, their_owners) = _objects(first), _objects(second)
    result.first_labels.extend(part.label for part in ours)
    result.second_labels.extend(part.label for part in theirs)
    left, right = set(range(len(ours))), set(range(len(theirs)))
    # Objects of one label are paired first. What is left over is the same thing under two labels, or has no partner.
    for same_label in (True, False):
        rows, columns = sorted(left), sorted(right)
        least = MIN_PERSON_IOU if same_label else MATCH_IOU
        for row, column, iou in _pairs([ours[i] for i in rows], [theirs[i] for i in columns], least, same_label):
            one, other = rows[row], columns[column]
            left.remove(one)
            right.remove(other)
            if same_label and iou >= MATCH_IOU:
                result.overlaps.append((ours[one].label, iou))
            owner = our_owners[one]
            same_owner = (None if owner is None else partners.get(owner, "")) == their_owners[other]
            result.disagreements += _differences(ours[one], theirs[other], iou, min_iou, same_owner)
    for part in (ours[index] for index in sorted(left)):
        result.disagreements.append(Disagreement(f"Only the first has {part.label}.", _weight(part), first=part.box))
    for part in (theirs[index] for index in sorted(right)):
        result.disagreements.append(Disagreement(f"Only the second has {part.label}.", _weight(part), second=part.box))
    result.disagreements.sort(key=lambda one: -one.weight)
    return result


def _objects(scene: Scene) -> tuple[list[Part], list[str | None]]:
    """All that is drawn, and whose each is."""
    owned: list[tuple[Part, str | None]] = [(person_shape(person), None) for person in scene.people if person.drawn]
    owned += [(part, person.id) for person in scene.people for part in person.parts]
    owned += [(part, None) for part in (*scene.loose_parts, *scene.unknown_parts)]
    return [part for part, _ in owned], [owner for _, owner in owned]


def _overlap(first: Part, second: Part) -> float:
    by_box = masks.box_iou(first.box, second.box)
    return masks.iou(first.mask, second.mask) if by_box and first.mask and second.mask else by_box


def _pairs(
    first: Sequence[Part], second: Sequence[Part], least: float, same_label: bool = True
) -> list[tuple[int, int, float]]:
    ious = np.array(
        [[_overlap(one, other) if (one.label == other.label) == same_label else 0 for other in second] for one in first]
    ).reshape(len(first), len(second))
    ious[ious < least] = 0
    best = zip(*linear_sum_assignment(ious, maximize=True), strict=True)
    return [(row, column, float(ious[row, column])) for row, column in best if ious[row, column]]


def _differences(first: Part, second: Part, iou: float, min_iou: float, same_owner: bool) -> Iterator[Disagreement]:
    weight, boxes = max(_weight(first), _weight(second)), (first.box, second.box)
    if first.label != second.label:
        yield Disagreement(f"The first has {first.label} where the second has {second.label}.", weight, *boxes)
    elif iou < min_iou:
        yield Disagreement(f"The outlines of {first.label} differ (IoU {iou:.2f}).", weight * (1 - iou), *boxes)
    if not same_owner:
        yield Disagreement(f"They give {first.label} to different people.", weight, *boxes)
    if first.difficult != second.difficult and first.meaning.is_difference:
        yield Disagreement(
            f"Only the {'first' if first.difficult else 'second'} marks {first.label} difficult.", 1, *boxes
        )


def _weight(part: Part) -> int:
    return 1 if part.meaning.kind == "common" else DISABILITY_WEIGHT


def _compare_rows(first: Person, second: Person, result: SceneComparison) -> None:
    """A cell that one pass left empty is no disagreement: a second pass often only draws."""
    if first.action and second.action:
        result.actions_agree.append(first.action == second.action)
    codes = ["; ".join(sorted(person.functional_classes)) for person in (first, second)]
    for name, one, other in (("action", first.action, second.action), ("functional classes", *codes)):
        if one and other and one != other:
            message = f"The {name} of person {first.id}: {one} in the first, {other} in the second."
            result.disagreements.append(Disagreement(message, 1))


def class_agreement(comparisons: Sequence[SceneComparison]) -> list[ClassAgreement]:
    """Each class over all the images, the least agreed on first."""
    first = Counter(label for one in comparisons for label in one.first_labels)
    second = Counter(label for one in comparisons for label in one.second_labels)
    ious = grouped(overlap for one in comparisons for overlap in one.overlaps)
    rows = [
        ClassAgreement(
            label,
            first[label],
            second[label],
            len(ious[label]),
            2 * len(ious[label]) / total,
            float(np.mean(ious[label])) if ious[label] else None,
        )
        for label, total in (first + second).items()
    ]
    return sorted(rows, key=lambda row: (row.agreement, row.label))
