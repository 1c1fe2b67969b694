"""What a person's labels alone show to be impossible."""

from collections.abc import Iterator, Sequence

from ivqa.body.parts import LIMBS
from ivqa.scenes.review.findings import Finding
from ivqa.scenes.scene import Box, Part, Person

# Steps from the shoulder or hip.
REACH = {"upper_arm": 0, "forearm": 1, "hand": 2, "thigh": 0, "calf": 1, "foot": 2, "shoe": 2}


def reach(part: Part) -> int:
    return REACH[part.meaning.segment or ""]


def anatomy_findings(person: Person) -> Iterator[Finding]:
    for limb in LIMBS:
        parts = [part for part in person.parts if part.meaning.limb == limb]
        ends = [part for part in parts if part.meaning.is_difference]
        if not ends:
            continue
        name = limb.replace("_", " ")
        if len({part.meaning.site for part in ends}) > 1 or len({part.meaning.tier for part in ends} - {None}) > 1:
            yield Finding("two_ends", f"the {name} ends twice: {_listed(ends)}.", person.id, _boxes(ends))
        has_prosthesis = any(part.meaning.kind == "prosthesis" for part in ends)
        beyond = [
            part
            for part in parts
            if part.meaning.kind == "common"
            and reach(part) > min(map(reach, ends))
            and not (has_prosthesis and part.meaning.segment == "shoe")
        ]
        if beyond:
            message = f"the {name} ends at {_listed(ends)}, yet has {_listed(beyond)}."
            yield Finding("beyond_end", message, person.id, _boxes([*ends, *beyond]))


def _listed(parts: Sequence[Part]) -> str:
    return " and ".join(part.label for part in parts)


def _boxes(parts: Sequence[Part]) -> tuple[Box, ...]:
    return tuple(part.box for part in parts)
