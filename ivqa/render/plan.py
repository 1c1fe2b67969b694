"""Who appears in each image of a series.

Everything that must be balanced is drawn from shuffle bags, without replacement, so any first N images are balanced.
"""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

from ivqa.body.parts import SITES, TIERS, Site
from ivqa.core.seeds import digest, seed_of, seeded
from ivqa.render.actions import actions, stances
from ivqa.render.assets import LATEST
from ivqa.render.bodies import body_count
from ivqa.render.character import BARE, LENGTHS, Character, Difference, is_possible, mirrored

Item = TypeVar("Item")
Differences = tuple[Difference, ...]

BLOCK = 256  # images drawn from one set of bags
TWINS_EVERY = 8  # the last two of so many images are a pair
LEFT_HANDED_WEIGHT = 0.6
# How many limbs differ; "pair" is the same difference on both sides.
PROFILES = [0] * 4 + [1] * 12 + ["pair", "pair", 2, 2, 3]
GROUP_SIZES = [1] * 6 + [2] * 3 + [3]
VIEWS = ["front"] * 5 + ["side"] * 2 + ["back"] * 3
SKIN_TONES = ["light", "medium", "dark"]
TWIN_CHANGES = ["intact", "side", "tier", "mirror"]
# What someone uses if their action allows it. Those who need an aid get one in any case.
WANTED_AIDS = [None] * 7 + ["crutch"] * 2 + ["wheelchair"]


@dataclass(frozen=True)
class Plan:
    """One image. A twin is laid out together with its `twin_people`, so that both get the same camera."""

    seed: int
    people: tuple[Character, ...]
    twin_people: tuple[Character, ...] = ()
    flipped: bool = False
    in_full_view: bool = False
    twin: str | None = None
    twin_change: str | None = None
    version: int = LATEST
    challenge: str | None = None  # what is meant to make it hard


class ShuffleBag(Generic[Item]):
    """Samples without replacement, and refills when no item left fits. Items that did not fit stay in the bag."""

    def __init__(self, items: Iterable[Item], rng: random.Random) -> None:
        self._items, self._rng = list(items), rng
        self._left: list[Item] = []

    def draw(self, fits: Callable[[Item], object] = lambda item: True) -> Item:
        if not any(map(fits, self._left)):
            self._left += self._rng.sample(self._items, len(self._items))
        item = next(filter(fits, self._left))
        self._left.remove(item)
        return item


class SceneSampler:
    """Samples version 1's scenes, and is the base of version 2's sampler."""

    version = 1
    is_plain = False  # set for twins and a series' first people, whose limbs must be easy to read

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.group_sizes, self.profiles = ShuffleBag(GROUP_SIZES, rng), ShuffleBag(PROFILES, rng)
        self.sites = ShuffleBag(SITES, rng)
        self.fittings = {site: ShuffleBag([BARE, BARE, *TIERS], rng) for site in SITES}
        self.actions, self.aids = ShuffleBag(actions(self.version), rng), ShuffleBag(WANTED_AIDS, rng)
        self.bodies, self.skin_tones = ShuffleBag(range(body_count(self.version)), rng), ShuffleBag(SKIN_TONES, rng)
        self.views, self.twin_changes = ShuffleBag(VIEWS, rng), ShuffleBag(TWIN_CHANGES, rng)

    def difference(self, site: Site, fittings: Iterable[str] = (BARE, *TIERS)) -> Difference:
        fitting = self.fittings[site].draw(lambda item: item in fittings)
        return Difference(site, fitting, self.rng.uniform(*LENGTHS[site.segment]))

    def differences(self) -> Differences:
        profile = self.profiles.draw()
        if not isinstance(profile, int):
            first = self.difference(self.sites.draw())
            other_site = self.sites.draw(lambda site: site == first.mirrored().site)
            return first, self.difference(other_site, [first.fitting])
        chosen: dict[str, Difference] = {}
        for _ in range(profile):
            site = self.sites.draw(lambda site: site.limb not in chosen)
            chosen[site.limb] = self.difference(site)
        return tuple(chosen.values())

    def ways(self, action: str, *bodies: Differences, aid: str | None = None) -> list[tuple[str, bool]]:
        """The stances in which all these bodies can do the action, each with whether it is done left-handed."""
        return [
            (stance, left_handed)
            for stance in actions(self.version)[action].stances
            for left_handed in (False, True)
            if aid in (None, stances()[stance].aid)
            and all(is_possible(body, action, stance, left_handed, self.version) for body in bodies)
        ]

    def draw_action(self, is_possible: Callable[[str], object]) -> str:
        return self.actions.draw(is_possible)

    def retiered(self, difference: Difference) -> Difference:
        return replace(difference, fitting=self.rng.choice([tier for tier in TIERS if tier != difference.fitting]))

    def character(self, differences: Differences, twin: Differences | None = None, aid: str | None = None) -> Character:
        """Someone with these differences, doing what their twin could do too."""
        bodies = [differences] if twin is None else [differences, twin]
        action = self.draw_action(lambda name: self.ways(name, *bodies, aid=aid))
        possible = self.ways(action, *bodies, aid=aid)
        offered = {stances()[stance].aid for stance, _ in possible}
        wanted = self.aids.draw(lambda item: item in offered) if len(offered) > 1 else offered.pop()
        possible = [way for way in possible if stances()[way[0]].aid == wanted]
        weights = [LEFT_HANDED_WEIGHT if left_handed else 1 for _, left_handed in possible]
        [(stance, left_handed)] = self.rng.choices(possible, weights)
        return Character(
            seed=self.rng.getrandbits(64),
            body=self.bodies.draw(),
            skin_tone=self.skin_tones.draw(),
            view=self.views.draw(),
            differences=differences,
            action=action,
            stance=stance,
            left_handed=left_handed,
            twin_differences=twin or (),
            version=self.version,
        )

    def first_people(self) -> list[Character]:
        """A bare limb, a prosthesis and an aid, so that even a handful of images can feed every task."""
        bare = self.difference(self.sites.draw(), [BARE])
        fitted = self.difference(self.sites.draw(), TIERS)
        leg = self.difference(self.sites.draw(lambda site: site.limb.endswith("leg")), [BARE])
        return [self.character((bare,)), self.character((fitted,)), self.character((leg,), aid="wheelchair")]

    def scene(self, seed: int, index: int) -> Plan:
        people = tuple(self.character(self.differences()) for _ in range(self.group_sizes.draw()))
        return Plan(seed, people, version=self.version)

    def twins(self, seed: int, name: str) -> list[Plan]:
        change = self.twin_changes.draw()
        first = self.difference(self.sites.draw(), TIERS if change == "tier" else (BARE, *TIERS))
        changed: Differences = (first,)
        if change == "intact":
            changed = ()
        elif change == "side":
            changed = mirrored(changed)
        elif change == "tier":
            changed = (self.retiered(first),)
        one = self.character((first,), changed)
        other = replace(one, differences=changed, twin_differences=one.differences)
        shared = Plan(seed, (one,), twin=name, twin_change=change, version=self.version)
        if change == "mirror":
            return [shared, replace(shared, flipped=True)]
        pair = [replace(shared, twin_people=(other,)), replace(shared, people=(other,), twin_people=(one,))]
        return self.rng.sample(pair, 2)


SamplerType = Callable[[random.Random], SceneSampler]


@lru_cache(maxsize=4)
def _plan_block(sampler_type: SamplerType, series: str, block: int) -> list[Plan]:
    sampler = sampler_type(seeded(series, "block", block))
    plans: list[Plan] = []
    while len(plans) < BLOCK:
        index = block * BLOCK + len(plans)
        sampler.is_plain = index == 0 or index % TWINS_EVERY == TWINS_EVERY - 2
        if index == 0:
            for number, one in enumerate(sampler.first_people()):
                plans.append(Plan(seed_of(series, number), (one,), in_full_view=True, version=sampler.version))
        elif sampler.is_plain:
            plans += sampler.twins(seed_of(series, index), f"twin-{digest(series, index)}")
        else:
            plans.append(sampler.scene(seed_of(series, index), index))
    return plans


def plan_scene(series: str, index: int, sampler_type: SamplerType) -> Plan:
    """
    >>> first, second = plan_scene("example", 6, SceneSampler), plan_scene("example", 7, SceneSampler)
    >>> first.twin is not None and first.twin == second.twin
    True
    """
    return _plan_block(sampler_type, series, index // BLOCK)[index % BLOCK]
