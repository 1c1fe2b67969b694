"""A person's limb profile: where each of the four limbs ends, as far as their labels tell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from ivqa.body.parts import LIMBS, Site, part_class

EXTREMITIES = ("hand", "foot", "shoe")


class Labelled(Protocol):
    label: str
    difficult: bool


@dataclass(frozen=True)
class Limb:
    """`unknown` is out of sight or unlabelled; `unclear` has a difference whose labels are difficult or disagree."""

    name: str
    state: Literal["intact", "residual", "prosthesis", "unknown", "unclear"]
    site: Site | None = None
    tier: str | None = None


@dataclass(frozen=True)
class LimbProfile:
    """`unplaced` counts the prostheses and residual limbs whose label gives no site."""

    limbs: tuple[Limb, ...]
    unplaced: int = 0

    def __getitem__(self, name: str) -> Limb:
        return self.limbs[LIMBS.index(name)]

    @property
    def differences(self) -> list[Limb]:
        return [limb for limb in self.limbs if limb.site]

    @property
    def sites(self) -> list[Site]:
        return [limb.site for limb in self.limbs if limb.site]

    @property
    def is_clear(self) -> bool:
        """Every visible limb difference has a known site."""
        return not self.unplaced and all(limb.state != "unclear" for limb in self.limbs)

    @property
    def is_complete(self) -> bool:
        """All four limbs are seen to their ends."""
        return self.is_clear and all(limb.state != "unknown" for limb in self.limbs)


def limb_profile(parts: Iterable[Labelled]) -> LimbProfile:
    """Derive the profile from one person's parts.

    >>> from types import SimpleNamespace as Part
    >>> profile = limb_profile(Part(label=label, difficult=False) for label in ["left_hand", "right_calf_prosthesis"])
    >>> [limb.state for limb in profile.limbs]
    ['intact', 'unknown', 'unknown', 'prosthesis']
    """
    listed = list(parts)
    limbs = tuple(_limb(name, [part for part in listed if part_class(part.label).limb == name]) for name in LIMBS)
    meanings = [part_class(part.label) for part in listed]
    return LimbProfile(limbs, unplaced=sum(meaning.is_difference and not meaning.site for meaning in meanings))


def _limb(name: str, parts: Sequence[Labelled]) -> Limb:
    # A site outranks a shoe or a hand on the same limb, since prostheses wear shoes too.
    differences = [part for part in parts if part_class(part.label).is_difference]
    if not differences:
        is_whole = any(part_class(part.label).segment in EXTREMITIES for part in parts)
        return Limb(name, "intact" if is_whole else "unknown")

    # The skin above a socket may be a sliver, so a prosthesis alone decides how well its limb can be judged.
    prostheses = [part for part in differences if part_class(part.label).kind == "prosthesis"]
    sites = {part_class(part.label).site for part in differences}
    if len(sites) > 1 or all(part.difficult for part in prostheses or differences):
        return Limb(name, "unclear")
    tiers = {part_class(part.label).tier for part in prostheses}
    return Limb(name, "prosthesis" if prostheses else "residual", sites.pop(), tiers.pop() if len(tiers) == 1 else None)
