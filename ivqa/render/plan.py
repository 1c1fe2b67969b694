"""Who appears in each image of a series.

Everything that must be balanced is dealt from shuffled decks, not drawn afresh, so any first N images are balanced.
"""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

from ivqa.body.parts import SITES, TIERS, Site
from ivqa.core.seeds import digest, seed_of, seeded
from ivqa.render.actions import actions, stances
from ivqa.render.bodies import body_count
from ivqa.render.character import BARE, LENGTHS, Character, Difference, is_possible, mirrored

Card = TypeVar("Card")
Differences = tuple[Difference, ...]

BLOCK = 256  # images dealt from one set of decks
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
    """One image. A twin is staged together with its `other_cast`, so that both get the same camera."""

    seed: int
    cast: tuple[Character, ...]
    other_cast: tuple[Character, ...] = ()
    flipped: bool = False
    in_full_view: bool = False
    twin: str | None = None
    twin_change: str | None = None


class Deck(Generic[Card]):
    """Deals every card once before any comes again. A card that does not fit waits on top for its turn."""

    def __init__(self, cards: Iterable[Card], rng: random.Random) -> None:
        self._cards, self._rng = list(cards), rng
        self._pile: list[Card] = []

    def deal(self, fits: Callable[[Card], object] = lambda card: True) -> Card:
        if not any(map(fits, self._pile)):
            self._pile += self._rng.sample(self._cards, len(self._cards))
        card = next(filter(fits, self._pile))
        self._pile.remove(card)
        return card


class Dealer:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.group_sizes, self.profiles = Deck(GROUP_SIZES, rng), Deck(PROFILES, rng)
        self.sites = Deck(SITES, rng)
        self.fittings = {site: Deck([BARE, BARE, *TIERS], rng) for site in SITES}
        self.actions, self.aids = Deck(actions(), rng), Deck(WANTED_AIDS, rng)
        self.bodies, self.skin_tones = Deck(range(body_count()), rng), Deck(SKIN_TONES, rng)
        self.views, self.twin_changes = Deck(VIEWS, rng), Deck(TWIN_CHANGES, rng)

    def difference(self, site: Site, fittings: Iterable[str] = (BARE, *TIERS)) -> Difference:
        fitting = self.fittings[site].deal(lambda card: card in fittings)
        return Difference(site, fitting, self.rng.uniform(*LENGTHS[site.segment]))

    def differences(self) -> Differences:
        profile = self.profiles.deal()
        if not isinstance(profile, int):
            first = self.difference(self.sites.deal())
            other_site = self.sites.deal(lambda site: site == first.mirrored().site)
            return first, self.difference(other_site, [first.fitting])
        chosen: dict[str, Difference] = {}
        for _ in range(profile):
            site = self.sites.deal(lambda site: site.limb not in chosen)
            chosen[site.limb] = self.difference(site)
        return tuple(chosen.values())

    def character(self, differences: Differences, twin: Differences | None = None, aid: str | None = None) -> Character:
        """Someone with these differences, doing what their twin could do too."""
        bodies = [differences] if twin is None else [differences, twin]

        def ways(action: str) -> list[tuple[str, bool]]:
            return [
                (stance, left_handed)
                for stance in actions()[action].stances
                for left_handed in (False, True)
                if aid in (None, stances()[stance].aid)
                and all(is_possible(body, action, stance, left_handed) for body in bodies)
            ]

        action = self.actions.deal(ways)
        possible = ways(action)
        offered = {stances()[stance].aid for stance, _ in possible}
        wanted = self.aids.deal(lambda card: card in offered) if len(offered) > 1 else offered.pop()
        possible = [way for way in possible if stances()[way[0]].aid == wanted]
        weights = [LEFT_HANDED_WEIGHT if left_handed else 1 for _, left_handed in possible]
        [(stance, left_handed)] = self.rng.choices(possible, weights)
        return Character(
            seed=self.rng.getrandbits(64),
            body=self.bodies.deal(),
            skin_tone=self.skin_tones.deal(),
            view=self.views.deal(),
            differences=differences,
            action=action,
            stance=stance,
            left_handed=left_handed,
            twin_differences=twin or (),
        )

    def opening(self) -> list[Character]:
        """A bare limb, a prosthesis and an aid, so that even a handful of images can feed every task."""
        bare = self.difference(self.sites.deal(), [BARE])
        fitted = self.difference(self.sites.deal(), TIERS)
        leg = self.difference(self.sites.deal(lambda site: site.limb.endswith("leg")), [BARE])
        return [self.character((bare,)), self.character((fitted,)), self.character((leg,), aid="wheelchair")]

    def twins(self, seed: int, name: str) -> list[Plan]:
        change = self.twin_changes.deal()
        first = self.difference(self.sites.deal(), TIERS if change == "tier" else (BARE, *TIERS))
        changed: Differences = (first,)
        if change == "intact":
            changed = ()
        elif change == "side":
            changed = mirrored(changed)
        elif change == "tier":
            changed = (replace(first, fitting=self.rng.choice([tier for tier in TIERS if tier != first.fitting])),)
        one = self.character((first,), changed)
        other = replace(one, differences=changed, twin_differences=one.differences)
        shared = Plan(seed, (one,), twin=name, twin_change=change)
        if change == "mirror":
            return [shared, replace(shared, flipped=True)]
        pair = [replace(shared, other_cast=(other,)), replace(shared, cast=(other,), other_cast=(one,))]
        return self.rng.sample(pair, 2)


@lru_cache(maxsize=4)
def _plan_block(series: str, block: int) -> list[Plan]:
    dealer = Dealer(seeded(series, "block", block))
    plans: list[Plan] = []
    if block == 0:
        plans = [Plan(seed_of(series, n), (one,), in_full_view=True) for n, one in enumerate(dealer.opening())]
    while len(plans) < BLOCK:
        index = block * BLOCK + len(plans)
        if index % TWINS_EVERY == TWINS_EVERY - 2:
            plans += dealer.twins(seed_of(series, index), f"twin-{digest(series, index)}")
        else:
            cast = tuple(dealer.character(dealer.differences()) for _ in range(dealer.group_sizes.deal()))
            plans.append(Plan(seed_of(series, index), cast))
    return plans


def plan_scene(series: str, index: int) -> Plan:
    """
    >>> first, second = plan_scene("example", 6), plan_scene("example", 7)
    >>> first.twin is not None and first.twin == second.twin
    True
    """
    return _plan_block(series, index // BLOCK)[index % BLOCK]
