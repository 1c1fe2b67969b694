"""The classes that a parser tells apart, and the groups that they are reported in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ivqa.body.labels import recognise_label
from ivqa.body.parts import CLASSES, IGNORE_ID, PartClass, mirrored_label, part_class
from ivqa.core.errors import IvqaError, located
from ivqa.core.files import read_json, read_yaml
from ivqa.scenes.formats.class_list import read_mask_classes
from ivqa.scenes.label_map import label_key

ALL, COMMON, DISABILITY = "all", "common", "disability"
BACKGROUND = "background"
_WORDS_FOR_BACKGROUND = (BACKGROUND, "bg", "unlabeled", "unlabelled", "void")


@dataclass(frozen=True)
class ClassList:
    """`names[0]` is the background. `groups` has each group's class ids, and starts with All, Common and Disability."""

    names: tuple[str, ...]
    groups: tuple[tuple[str, tuple[int, ...]], ...]

    @classmethod
    def of(cls, names: Sequence[str], groups: Mapping[str, Sequence[str]] | None = None) -> "ClassList":
        """Make a list from names. The background is added in front if it is missing.

        By default, Disability is the classes named as a residual limb, prosthesis or aid, and Common is the rest.

        >>> dict(ClassList.of(["hair", "left prosthesis", "crutch"]).groups)
        {'all': (1, 2, 3), 'common': (1,), 'disability': (2, 3)}
        """
        if not names or label_key(names[0]) not in _WORDS_FOR_BACKGROUND:
            names = [BACKGROUND, *names]
        ids = {label_key(name): number for number, name in enumerate(names)}
        if len(ids) < len(names):
            twice = next(name for number, name in enumerate(names) if ids[label_key(name)] != number)
            raise IvqaError(f"the class {twice!r} is listed twice. Keep one.")
        if not 1 < len(names) <= IGNORE_ID:
            raise IvqaError(f"has {len(names) - 1} classes. List from 1 to {IGNORE_ID - 1}.")

        every = tuple(range(1, len(names)))
        stated = {label_key(group): _members(group, members, ids) for group, members in (groups or {}).items()}
        if stated.get(ALL, every) != every:
            raise IvqaError("the group `all` is always every class. Give yours another name.")
        inferred = tuple(number for number in every if meaning_of(names[number]).kind not in ("common", "person"))
        disability = stated.get(DISABILITY, tuple(one for one in inferred if one not in stated.get(COMMON, ())))
        common = tuple(number for number in every if number not in disability)
        return cls(tuple(names), tuple(({ALL: every, COMMON: common, DISABILITY: disability} | stated).items()))

    def __len__(self) -> int:
        return len(self.names)

    def counted(self, count_background: bool = False) -> dict[str, list[int]]:
        """The ids that each group's scores are taken over. The background can join All and Common only."""
        return {
            group: [0, *ids] if count_background and group in (ALL, COMMON) else list(ids) for group, ids in self.groups
        }

    def id_of(self, label: str) -> int | None:
        """The id of the class that is spelled like `label`, or else of its synonym."""
        by_spelling, by_meaning = _lookups(self.names)
        return by_spelling.get(label_key(label), by_meaning.get(recognise_label(label) or ""))

    def mirrored_ids(self) -> list[int]:
        """For each id, its id in a flipped image. A left or right class with no counterpart gets 255.

        >>> ClassList.of(["Left-arm", "face", "Right-arm", "left-shoe"]).mirrored_ids()
        [0, 3, 2, 1, 255]
        """
        return [self._mirrored_id(number) for number in range(len(self))]

    def _mirrored_id(self, number: int) -> int:
        name = self.names[number]
        twins = [
            mirrored_label(one) for one in (label_key(name), recognise_label(name) or "") if mirrored_label(one) != one
        ]
        return next(filter(None, map(self.id_of, twins)), IGNORE_ID) if twins else number

    def as_record(self) -> dict:
        """The list in the form that `read_classes` reads."""
        groups = {group: [self.names[number] for number in ids] for group, ids in self.groups if group != ALL}
        return {"format_version": 1, "classes": list(self.names), "groups": groups}


def _members(group: str, members: Sequence[str], ids: Mapping[str, int]) -> tuple[int, ...]:
    for member in members:
        if label_key(str(member)) not in ids:
            raise IvqaError(f"the group {group!r} has {member!r}, which is not among the classes. Correct its name.")
    return tuple(sorted({ids[label_key(str(member))] for member in members} - {0}))


@cache
def _lookups(names: tuple[str, ...]) -> tuple[dict[str, int], dict[str, int]]:
    meanings = [recognise_label(name) for name in names]
    by_meaning = {one: number for number, one in enumerate(meanings) if one and meanings.count(one) == 1}
    return {BACKGROUND: 0} | {label_key(name): number for number, name in enumerate(names)}, by_meaning


def meaning_of(name: str) -> PartClass:
    return part_class(recognise_label(name) or label_key(name))


OUR_CLASSES = ClassList.of(CLASSES)


def read_classes(path: Path) -> ClassList:
    """A name on each line, or YAML or JSON with `classes` and, if wanted, `groups` of names."""
    suffix = path.suffix.lower()
    content = read_json(path) if suffix == ".json" else read_yaml(path) if suffix in (".yaml", ".yml") else None
    record = content if isinstance(content, dict) else {}
    if record.get("format_version", 1) != 1:
        raise IvqaError(f"{path}: has format version {record['format_version']}, and this ivqa reads 1. Upgrade ivqa.")
    groups = record.get("groups") or {}
    if not isinstance(groups, dict) or not all(isinstance(members, list) for members in groups.values()):
        raise IvqaError(f"{path}: `groups` is not a map from names to lists. Write `disability: [crutch, ...]`.")
    names = read_mask_classes(path)
    first = min(names, default=0)
    if first > 1 or sorted(names) != list(range(first, first + len(names))):
        raise IvqaError(f"{path}: its ids have gaps. Give every id a name, from 0 for the background.")
    with located(str(path)):
        return ClassList.of([names[number] for number in sorted(names)], {str(key): groups[key] for key in groups})
