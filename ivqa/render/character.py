"""Who is in a picture: their limbs, what they do, and whether that body can do it so."""

from dataclasses import dataclass, replace

from ivqa.body.parts import OTHER_SIDE, SIDES, Site
from ivqa.render.actions import pose_of, stances

BARE = "bare"

# Where a limb may end, as a share of its last segment. Nearer a joint than this, the level is hard to tell.
LENGTHS = {"upper_arm": (0.68, 0.9), "forearm": (0.4, 0.72), "thigh": (0.76, 0.9), "calf": (0.38, 0.66)}


@dataclass(frozen=True)
class Difference:
    """A limb that ends at `site`. Its `fitting` is BARE or a prosthesis tier."""

    site: Site
    fitting: str
    length: float

    @property
    def level(self) -> int:
        """0 above the elbow or knee, 1 below it."""
        return int(self.site.segment in ("forearm", "calf"))

    @property
    def reach(self) -> float:
        return self.level + self.length

    @property
    def kind(self) -> str:
        return self.site.limb.split("_")[1]

    @property
    def label(self) -> str:
        return f"{self.site.name}_residual" if self.fitting == BARE else f"{self.site.name}_prosthesis_{self.fitting}"

    @property
    def has_no_knee(self) -> bool:
        return self.site.segment == "thigh" and self.fitting == "functional"

    def mirrored(self) -> "Difference":
        return replace(self, site=Site(OTHER_SIDE[self.site.side], self.site.segment))


@dataclass(frozen=True)
class Character:
    """One planned person. Looks and small changes of pose follow from `seed`."""

    seed: int
    body: int
    skin_tone: str
    view: str
    differences: tuple[Difference, ...]
    action: str
    stance: str
    left_handed: bool
    # Hems are short enough for these as well, so that twins wear the same clothes.
    twin_differences: tuple[Difference, ...] = ()

    def difference_of(self, limb: str) -> Difference | None:
        return next((difference for difference in self.differences if difference.site.limb == limb), None)

    def mirrored(self) -> "Character":
        return replace(
            self,
            differences=mirrored(self.differences),
            twin_differences=mirrored(self.twin_differences),
            left_handed=not self.left_handed,
        )


def mirrored(differences: tuple[Difference, ...]) -> tuple[Difference, ...]:
    return tuple(difference.mirrored() for difference in differences)


def is_possible(differences: tuple[Difference, ...], action: str, stance: str, left_handed: bool) -> bool:
    """Nobody stands on a leg that is not there, or grips without a hand or a working prosthesis."""
    differences = mirrored(differences) if left_handed else differences
    fittings = {difference.site.limb: difference.fitting for difference in differences}
    support, pose = stances()[stance], pose_of(action, stance)
    legs = {side for side in SIDES if fittings.get(f"{side}_leg") != BARE}
    if not set(support.stands_on) <= (legs | {"either"} if legs else legs):
        return False
    if support.bends_knees and any(difference.has_no_knee for difference in differences):
        return False
    gripping = [side for side in SIDES if (hand := pose.hand(side)) and hand.grips]
    return all(fittings.get(f"{side}_arm") not in (BARE, "cosmetic") for side in gripping)
