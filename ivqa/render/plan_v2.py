"""Who appears in version 2: every action, real devices, decoys, and one hard image in four."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ivqa.body.parts import LIMBS, TIERS, Site
from ivqa.render.actions import actions, stances
from ivqa.render.character import BARE, DECOYS, NO_SITE, OWN_LENGTHS, Character, Decoy, Difference, designs_for
from ivqa.render.plan import TWINS_EVERY, Differences, Plan, SceneSampler, ShuffleBag

HARD_PLACES = (3, 5)  # among each eight images
CHALLENGES = ["small", "hidden", "crowd", "back view", "decoys"]
GROUP_SIZES = [1] * 3 + [2]
HARD_GROUP_SIZES = {"small": [2, 2, 3], "crowd": [4, 4, 5], "hidden": [1, 2], "back view": [1, 2], "decoys": [1, 2, 2]}
VIEWS = ["front", "front", "side"]
# A whole group of actions, so that a crowd's wrong options are as likely as its right ones.
CROWD_ACTIONS = ["standing", "sitting", "walking", "running"]
DECOY_CHANCE = 0.22
CRUTCHES = ["forearm crutch", "forearm crutch", "underarm crutch"]
PLAIN_DESIGNS = ("bare", "liner")  # which leave a twin's clothes as they are


class SamplerV2(SceneSampler):
    version = 2

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.group_sizes, self.views = ShuffleBag(GROUP_SIZES, rng), ShuffleBag(VIEWS, rng)
        self.challenges, self.crowd_actions = ShuffleBag(CHALLENGES, rng), ShuffleBag(CROWD_ACTIONS, rng)
        self.decoys = {kind: ShuffleBag(names, rng) for kind, names in DECOYS.items()}
        self.designs: dict[tuple[str, str], ShuffleBag[str]] = {}
        self.challenge: str | None = None
        self.may_pair = False

    def difference(self, site: Site, fittings: Iterable[str] = (BARE, *TIERS)) -> Difference:
        if self.challenge in ("small", "crowd"):  # nobody could make out a cover there
            fittings = [fitting for fitting in fittings if fitting != "cosmetic"] or fittings
        return self.designed(super().difference(site, fittings))

    def designed(self, difference: Difference) -> Difference:
        key = difference.site.segment, difference.fitting
        if key not in self.designs:
            self.designs[key] = ShuffleBag(designs_for(*key), self.rng)

        def fits(design: str) -> bool:
            if design == "silicone cover":
                return self.challenge == "decoys"
            return not self.is_plain or difference.fitting != BARE or design in PLAIN_DESIGNS

        design = self.designs[key].draw(fits)
        return replace(difference, design=design, length=OWN_LENGTHS.get(design, difference.length))

    def differences(self) -> Differences:
        """A pair of prostheses matches. A difference with no site comes alone, since two would share a label."""
        drawn = super().differences()
        if len(drawn) == 2 and drawn[0].mirrored().label == drawn[1].label and drawn[0].fitting != BARE:
            return drawn[0], replace(drawn[1], design=drawn[0].design)
        return next(((one,) for one in drawn if one.design in NO_SITE), drawn)

    def draw_action(self, is_possible: Callable[[str], object]) -> str:
        if self.challenge == "crowd":
            return self.crowd_actions.draw(is_possible)
        return self.actions.draw(lambda name: (self.may_pair or not actions(2)[name].partner) and is_possible(name))

    def character(self, differences: Differences, twin: Differences | None = None, aid: str | None = None) -> Character:
        return self.equipped(super().character(differences, twin, aid))

    def equipped(self, one: Character) -> Character:
        aid = stances()[one.stance].aid
        designs: Sequence[str | None] = {"wheelchair": one.spec.wheelchairs, "crutch": CRUTCHES}[aid] if aid else [None]
        whole = [limb for limb in LIMBS if limb not in {d.site.limb for d in one.differences + one.twin_differences}]
        count = 2 if self.challenge == "decoys" else int(self.rng.random() < DECOY_CHANCE and not one.spec.outfit)
        limbs = self.rng.sample(whole, len(whole))
        bent = [limb for limb in limbs if self.challenge == "decoys" and one.can_bend_away(limb)][:1]
        worn = [limb for limb in limbs if limb not in bent][: count - len(bent)]
        decoys = (
            *(Decoy(limb, "bent away") for limb in bent),
            *(Decoy(limb, self.decoys[limb.split("_")[1]].draw()) for limb in worn),
        )
        view = "back" if self.challenge == "back view" else one.view
        return replace(one, aid_design=self.rng.choice(designs), decoys=decoys, view=view)

    def partner(self, first: Character) -> Character:
        """Someone who can do the same, with the same hand."""
        ways: list[tuple[str, bool]] = []
        while not ways:
            differences = self.differences()
            ways = [way for way in self.ways(first.action, differences) if way[1] == first.left_handed]
        self.actions.draw(lambda name: name == first.action)  # or the action would be twice as common as the others
        other = replace(first, seed=self.rng.getrandbits(64), body=self.bodies.draw(), skin_tone=self.skin_tones.draw())
        return self.equipped(replace(other, differences=differences, stance=self.rng.choice(ways)[0]))

    def scene(self, seed: int, index: int) -> Plan:
        self.challenge = self.challenges.draw() if index % TWINS_EVERY in HARD_PLACES else None
        size = self.rng.choice(HARD_GROUP_SIZES[self.challenge]) if self.challenge else self.group_sizes.draw()
        self.may_pair = size == 2
        people = [self.character(self.differences())]
        self.may_pair = False
        if people[0].spec.partner:
            people.append(self.partner(people[0]))
        people += [self.character(self.differences()) for _ in range(size - len(people))]
        challenge, self.challenge = self.challenge, None
        return Plan(seed, tuple(people), version=2, challenge=challenge)

    def retiered(self, difference: Difference) -> Difference:
        return self.designed(super().retiered(difference))
