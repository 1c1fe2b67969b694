"""Giving each image a split, so that related images stay together and adding images moves no old one."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from scipy.cluster.hierarchy import DisjointSet

from ivqa.core.errors import IvqaError
from ivqa.core.seeds import seeded
from ivqa.data.split import SPLIT_NAMES
from ivqa.scenes.folder import split_named
from ivqa.scenes.scene import Scene

DEFAULT_RATIO = "7:1:2"


@dataclass
class SplitAssignment:
    """`bridges` would join two splits, and are left out. `leaks` are related images whose splits were fixed apart."""

    splits: dict[str, str] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)
    bridges: list[str] = field(default_factory=list)
    leaks: list[list[str]] = field(default_factory=list)


def read_ratio(text: str) -> list[float]:
    """The shares of train, validation and test.

    >>> read_ratio("7:1:2"), read_ratio("test")
    ([0.7, 0.1, 0.2], [0.0, 0.0, 1.0])
    """
    if name := split_named(text):
        return [float(name == other) for other in SPLIT_NAMES]
    if re.fullmatch(":".join([r"\d{1,9}(?:\.\d{1,9})?"] * 3), text):
        weights = [float(weight) for weight in text.split(":")]
        if sum(weights):
            return [weight / sum(weights) for weight in weights]
    raise IvqaError(f"--split {text}: give three numbers such as {DEFAULT_RATIO}, or one of {', '.join(SPLIT_NAMES)}.")


def groups_by(rule: str, image_ids: Iterable[str]) -> dict[str, str]:
    """`folder`, or a regular expression whose first capture group, or whole match, in the file name is the group.

    >>> groups_by(r"^(p\\d+)_", ["day1/p07_a.jpg", "other.jpg"])
    {'day1/p07_a.jpg': 'p07'}
    """
    if rule in ("folder", "folders"):
        groups = {name: posixpath.dirname(name) for name in image_ids}
    else:
        try:
            pattern = re.compile(rule)
        except re.error as error:
            raise IvqaError(f"--group-by {rule}: is neither `folder` nor a regular expression ({error}).") from None
        matches = {name: pattern.search(posixpath.basename(name)) for name in image_ids}
        groups = {name: match[min(pattern.groups, 1)] for name, match in matches.items() if match}
    if not any(groups.values()):
        raise IvqaError(f"--group-by {rule}: puts no image in a group. Check it against the images' names.")
    return {name: group for name, group in groups.items() if group}


def assign_splits(
    scenes: Sequence[Scene], related: Iterable[Sequence[str]], fixed: Mapping[str, str], shares: list[float], seed: int
) -> SplitAssignment:
    """Images of one group, twins and each list of `related` ones share a split. `fixed` images keep theirs.

    A cluster with no fixed image draws its split from its own name, whatever else is in the data set.
    """
    by_group = defaultdict(list)
    for scene in scenes:
        for kind, name in (("group", scene.group), ("twin", scene.tags.get("twin"))):
            if name:
                by_group[kind, name].append(scene.image_id)
    ties: list[Sequence[str]] = [*by_group.values(), *related]
    own_names = {scene.image_id: scene.group or scene.image_id for scene in scenes}
    result = SplitAssignment(splits={name: fixed[name] for name in own_names if name in fixed})

    tied_to: dict[str, set[str]] = defaultdict(set)  # the fixed splits that each loose image is tied to
    for tie in ties:
        splits = {fixed[name] for name in tie if name in fixed}
        for name in tie:
            tied_to[name] |= splits
    for members in _clusters(own_names.keys() - fixed.keys(), ties):
        taken = set().union(*(tied_to[member] for member in members))
        if len(taken) > 1:
            result.bridges += members
            continue
        draws = seeded(seed, "split", min(own_names[member] for member in members))
        result.splits |= dict.fromkeys(members, taken.pop() if taken else draws.choices(SPLIT_NAMES, shares)[0])

    for members in _clusters(result.splits, ties):
        result.groups |= dict.fromkeys(members, min(own_names[member] for member in members))
        if len({result.splits[member] for member in members}) > 1:
            result.leaks.append(members)
    return result


def _clusters(names: Iterable[str], ties: Iterable[Sequence[str]]) -> list[list[str]]:
    """The connected components of these names under the ties."""
    clusters = DisjointSet(names)
    for tie in ties:
        for first, second in pairwise(name for name in tie if name in clusters):
            clusters.merge(first, second)
    return sorted(map(sorted, clusters.subsets()))
