"""Several data sets as one split, as in `--data lab=1/3,built-in`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path
from ivqa.core.seeds import digest
from ivqa.data.rows import Example
from ivqa.data.split import SPLIT_NAMES, Split
from ivqa.questions.question import SOURCE_TAG, TaskRules


def is_mix(data: Path | str | None) -> bool:
    return isinstance(data, str) and "," in data and not user_path(data).exists()


def read_mix(data: str) -> dict[str, Fraction | None]:
    """Each source's share. Those without a weight divide the rest, and if none has one, none has a share.

    >>> [[*map(str, read_mix(one).values())] for one in ("a=1,b=2", "a=0.2, b, c", "a,b")]
    [['1/3', '2/3'], ['1/5', '2/5', '2/5'], ['None', 'None']]
    """
    entries = [_entry(text.strip(), data) for text in data.split(",")]
    if len(dict(entries)) < len(entries) or not all(name for name, _ in entries):
        raise IvqaError(f"--data {data}: a source is empty or given twice. Write it as lab=1/3,built-in.")
    weights = [weight for _, weight in entries if weight]
    total, unweighted = sum(weights, Fraction()), len(entries) - len(weights)
    if not weights:
        return dict(entries)
    if unweighted and total >= 1:
        raise IvqaError(f"--data {data}: leaves no share for the rest. Give shares below 1, or every source a weight.")
    return {name: (weight or (1 - total) / unweighted) / (1 if unweighted else total) for name, weight in entries}


def _entry(text: str, data: str) -> tuple[str, Fraction | None]:
    name, equals, typed = text.rpartition("=")
    if not equals or user_path(text).exists():
        return text, None
    try:
        weight = Fraction(typed.strip().replace("%", "/100")[:20] if "e" not in typed.lower() else "")
    except (ValueError, ZeroDivisionError):
        weight = Fraction()
    if weight <= 0:
        raise IvqaError(f"--data {data}: {typed!r} is not a weight. Give a number above 0, such as 2, 0.3 or 1/3.")
    return name.strip(), weight


def interleaved(sizes: Sequence[int], shares: Sequence[Fraction], keeps_all: bool) -> list[tuple[int, int]]:
    """Each image's source and index, so that any first ones are in these shares. It ends when a source runs out.

    >>> interleaved([2, 9], [Fraction(1, 3), Fraction(2, 3)], keeps_all=False)
    [(1, 0), (0, 0), (1, 1), (1, 2), (0, 1), (1, 3)]
    """
    total = min(size / share for size, share in zip(sizes, shares, strict=True))
    counts = sizes if keeps_all else [math.ceil(total * share) for share in shares]
    pairs = [(source, index) for source, count in enumerate(counts) for index in range(count)]
    steps = [float(1 / share) for share in shares]
    return sorted(pairs, key=lambda pair: (pair[1] + 0.5) * steps[pair[0]])


class MixedSplit(Split):
    """`parts` are by the name that is put before their ids, and that their questions are tagged with.

    Each image is here once. Training repeats them to reach the `shares`, which are None if no weight was given.
    """

    def __init__(
        self,
        source: str,
        parts: Mapping[str, Split],
        shares: Sequence[Fraction] | None,
        order: Sequence[tuple[int, int]],
    ) -> None:
        self.source, self.shares, self.order, self._length = source, shares, order, len(order)
        self._names, self._parts = list(parts), list(parts.values())
        self.name, self.tasks = self._parts[0].name, _joined_tasks(parts)
        self.split_names = tuple(name for name in SPLIT_NAMES if any(name in one.split_names for one in self._parts))
        self.is_rendered = all(part.is_rendered for part in self._parts)
        self.image_size = next((part.image_size for part in self._parts if part.image_size), None)
        # The parts' own fingerprints stay in it, since `withdraw` finds runs by those.
        self.fingerprint = "+".join([*(part.fingerprint for part in self._parts), digest(self._names, shares)[:4]])

    def example(self, index: int) -> Example:
        source, own_index = self.order[index]
        return self._named(source, self._parts[source].example(own_index))

    def examples(self, images: bool = True) -> Iterator[Example]:
        streams = [part.examples(images) for part in self._parts]
        return (self._named(source, next(streams[source])) for source, _ in self.order)

    def tags(self) -> Iterator[tuple[str, str]]:
        return (tag for part in self._parts for tag in part.tags())

    def has_rendered(self) -> bool:
        return any(part.has_rendered() for part in self._parts)

    def _named(self, source: int, example: Example) -> Example:
        name, scene = self._names[source], example.scene

        def tagged(tags: dict[str, str]) -> dict[str, str]:
            return (
                tags
                | {SOURCE_TAG: name + " (rendered)" * (scene.tags.get("source") == "rendered")}
                | ({"twin": f"{name}/{tags['twin']}"} if "twin" in tags else {})
            )

        ids = f"{name}/{scene.image_id}", f"{name}/{scene.group or scene.image_id}"
        questions = [
            one.model_copy(update={"id": f"{name}/{one.id}", "tags": tagged(one.tags)}) for one in example.questions
        ]
        return Example(replace(scene, image_id=ids[0], group=ids[1], tags=tagged(scene.tags)), questions)


def _joined_tasks(parts: Mapping[str, Split]) -> dict[str, TaskRules]:
    tasks: dict[str, TaskRules] = {}
    for name, part in parts.items():
        for task, rules in part.tasks.items():
            known = tasks.setdefault(task, rules)
            if (known.metric, known.hints) != (rules.metric, rules.hints):
                raise IvqaError(
                    f"{name}: asks or scores {task} otherwise than an earlier source. Rename the task in one."
                )
            tasks[task] = max(known, rules, key=lambda one: one.max_new_tokens)
    return tasks
