"""Who is in a picture: their limbs, what they do, whether that body can do it so, and how they look."""

from dataclasses import dataclass, field, replace

from ivqa.body.actions import ACTIONS
from ivqa.body.parts import OTHER_SIDE, SIDES, Site, mirrored_label
from ivqa.core.seeds import seeded
from ivqa.render.actions import ActionSpec, actions, pose_of, stances
from ivqa.render.assets import LATEST
from ivqa.render.bodies import Body
from ivqa.render.geometry import Array
from ivqa.render.materials import random_material

BARE = "bare"

# Where a limb may end, as a share of its last segment. Nearer a joint than this, the level is hard to tell.
LENGTHS = {"upper_arm": (0.68, 0.9), "forearm": (0.4, 0.72), "thigh": (0.76, 0.9), "calf": (0.38, 0.66)}
GREYING_AGE = 0.85
TOP_PATTERNS = ["plain", "plain", "plain", "band", "yoke", "stripes"]

# A hem's position is a reach: 0 at shoulder or hip, 1 at elbow or knee, 2 at wrist or ankle.
# Most are short, so that a short one says little about what it shows.
SLEEVES = [(0.26, 0.42)] * 6 + [(0.4, 0.6), (0.4, 0.6), (1.3, 1.5), (1.8, 1.9)]
TROUSERS = [(0.52, 0.62)] * 6 + [(0.62, 0.85), (0.62, 0.85), (1.75, 1.9), (1.75, 1.9)]
# How much of a limb is left uncovered above its end, and the lowest hem that shows the elbow or knee.
UNCOVERED = {"arm": 0.4, "leg": 0.24}
ABOVE_JOINT = 0.75

# Version 2's designs for each segment and fitting, the commoner ones more than once. A residual limb is bare, in a
# liner, or in clothes that are pinned up or hang empty; it may end at its `root`, or in a `partial` hand or foot.
_RESIDUAL = ["bare"] * 7 + ["liner"] * 2 + ["pinned"] * 2 + ["empty"]
DESIGNS = {
    "upper_arm": {
        BARE: [*_RESIDUAL, "root"],
        "functional": ["split hook", "sport adapter"],
        "articulated": ["myoelectric hand", "myoelectric hand", "elbow and split hook"],
    },
    "forearm": {
        BARE: [*_RESIDUAL, "partial"],
        "functional": ["split hook", "split hook", "sport adapter"],
        "articulated": ["myoelectric hand"],
    },
    "thigh": {
        BARE: [*_RESIDUAL, "root"],
        "functional": ["blade", "blade", "straight pylon"],
        "articulated": ["microprocessor knee", "microprocessor knee", "four-bar knee", "knee and blade"],
    },
    "calf": {
        BARE: [*_RESIDUAL, "partial"],
        "functional": ["pylon", "pylon", "blade"],
        "articulated": ["hydraulic ankle"],
    },
}
COVERS = ["foam cover", "foam cover", "silicone cover"]
COVERED = ("pinned", "empty", "root")
NO_SITE = ("empty", "partial")  # a picture cannot show the level, or it is none of the eight
OWN_LENGTHS = {"root": 0.2, "partial": 1.25}
DECOYS = {
    "arm": ["elbow brace", "cast", "compression sleeve", "glove", "tattoo"],
    "leg": ["knee brace", "cast", "compression sleeve", "boot", "tattoo"],
}


def designs_for(segment: str, fitting: str) -> list[str]:
    return COVERS if fitting == "cosmetic" else DESIGNS[segment][fitting]


@dataclass(frozen=True)
class Difference:
    """A limb that ends at `site`. Its `fitting` is BARE or a prosthesis tier."""

    site: Site
    fitting: str
    length: float
    design: str = ""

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
    def residual_label(self) -> str:
        return "residual_limb" if self.design in NO_SITE else f"{self.site.name}_residual"

    @property
    def label(self) -> str:
        return self.residual_label if self.fitting == BARE else f"{self.site.name}_prosthesis_{self.fitting}"

    @property
    def has_no_knee(self) -> bool:
        return self.site.segment == "thigh" and self.fitting == "functional"

    def mirrored(self) -> "Difference":
        return replace(self, site=Site(OTHER_SIDE[self.site.side], self.site.segment))


@dataclass(frozen=True)
class Decoy:
    """Something on a whole limb that a careless viewer could take for a limb difference."""

    limb: str
    name: str

    @property
    def is_worn(self) -> bool:
        return self.name != "bent away"


@dataclass(frozen=True)
class Character:
    """One planned person. Appearance and small changes of pose follow from `seed`."""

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
    version: int = LATEST
    aid_design: str | None = None
    decoys: tuple[Decoy, ...] = ()

    @property
    def spec(self) -> ActionSpec:
        return actions(self.version)[self.action]

    @property
    def is_athletic(self) -> bool:
        return self.action in ACTIONS and ACTIONS[self.action].kind == "sport"

    @property
    def posture(self) -> str:
        stance = stances()[self.stance]
        return stance.posture or ("upright" if stance.stands_on else "seated")

    def can_bend_away(self, limb: str) -> bool:
        """Whether the limb has nothing to do. One who is standing needs the other leg for it."""
        side, kind = (mirrored_label(limb) if self.left_handed else limb).split("_")
        if kind == "arm":
            return self.posture == "upright" and pose_of(self.action, self.stance, self.version).hand(side) is None
        is_free = self.stance in ("standing", "at ease") and side == "right" and "right_foot" not in self.spec.shows
        return is_free and not any(one.kind == "leg" for one in self.differences)

    def difference_of(self, limb: str) -> Difference | None:
        return next((difference for difference in self.differences if difference.site.limb == limb), None)

    def mirrored(self) -> "Character":
        return replace(
            self,
            differences=mirrored(self.differences),
            twin_differences=mirrored(self.twin_differences),
            left_handed=not self.left_handed,
            decoys=tuple(replace(decoy, limb=mirrored_label(decoy.limb)) for decoy in self.decoys),
        )


def mirrored(differences: tuple[Difference, ...]) -> tuple[Difference, ...]:
    return tuple(difference.mirrored() for difference in differences)


def is_possible(
    differences: tuple[Difference, ...], action: str, stance: str, left_handed: bool, version: int = LATEST
) -> bool:
    """Nobody stands on a leg that is not there, or grips without a hand or a working prosthesis."""
    differences = mirrored(differences) if left_handed else differences
    fittings = {difference.site.limb: difference.fitting for difference in differences}
    support, pose = stances()[stance], pose_of(action, stance, version)
    if (limb := actions(version)[action].needs_bare) and not any(
        one.site.limb == limb and one.design in ("bare", "liner") for one in differences
    ):
        return False
    legs = {side for side in SIDES if fittings.get(f"{side}_leg") != BARE}
    if not set(support.stands_on) <= (legs | {"either"} if legs else legs):
        return False
    if support.bends_knees and any(difference.has_no_knee for difference in differences):
        return False
    gripping = [side for side in SIDES if (hand := pose.hand(side)) and hand.grips]
    return all(fittings.get(f"{side}_arm") not in (BARE, "cosmetic") for side in gripping)


@dataclass(frozen=True)
class Appearance:
    """Colouring, hair and clothes, chosen without regard to the action. Optional things are None when not worn."""

    skin_tone: str
    skin: Array
    hair: Array
    hair_style: str
    beard: float
    top: Array
    top_label: str
    trim: Array
    top_pattern: str
    sleeve: float
    bottom: Array
    bottom_label: str
    trouser: float
    shoes: Array | None
    socks: Array | None
    hat: Array | None
    glasses: Array | None
    scarf: Array | None
    belt: Array | None = None
    hems: dict[str, float] = field(default_factory=dict)  # for each limb, where left and right may differ
    rolled: tuple[str, ...] = ()

    def hem(self, limb: str) -> float:
        return self.hems.get(limb, self.sleeve if limb.endswith("arm") else self.trouser)


def random_appearance(character: Character, body: Body) -> Appearance:
    rng = seeded(character.seed, "looks")

    def sometimes(chance: float, palette: str) -> Array | None:
        return random_material(palette, rng) if rng.random() < chance else None

    def hem(kind: str, choices: list[tuple[float, float]]) -> float:
        reach = rng.uniform(*rng.choice(choices))
        for difference in character.differences + character.twin_differences:
            if difference.kind == kind:
                reach = min(reach, difference.reach - UNCOVERED[kind], ABOVE_JOINT)
        return reach

    hair_palette = "hair" if character.skin_tone == "light" else "dark hair"
    styles = ["ponytail", "bun", "bob", "long", "curly"] if body.is_female else ["short", "short", "cropped", "curly"]
    outfits = [("upper_clothes", "pants")] * 7 + [("coat", "pants")]
    if body.is_female:
        outfits += [("upper_clothes", "skirt"), ("dress", "dress")]
    top_label, bottom_label = rng.choice(outfits)
    top = random_material("top", rng)
    shoes = sometimes(0.94, "shoes")
    return Appearance(
        skin_tone=character.skin_tone,
        skin=random_material(f"{character.skin_tone} skin", rng),
        hair=random_material("grey hair" if body.age > GREYING_AGE and rng.random() < 0.6 else hair_palette, rng),
        hair_style=rng.choice(styles),
        beard=0 if body.is_female else rng.choice([0, 0, 0.35, 0.9]),
        top=top,
        top_label=top_label,
        trim=random_material("top", rng),
        top_pattern="open" if top_label == "coat" else rng.choice(TOP_PATTERNS),
        sleeve=hem("arm", SLEEVES),
        bottom=top if bottom_label == "dress" else random_material("bottom", rng),
        bottom_label=bottom_label,
        trouser=hem("leg", TROUSERS if bottom_label == "pants" else [(0.58, 0.8)]),
        shoes=shoes,
        socks=None if shoes is None else sometimes(0.35, "shoes"),
        hat=sometimes(0.15, "top"),
        glasses=sometimes(0.18, "frames"),
        scarf=sometimes(0.06, "top"),
    )
