"""A person's colouring, hair and clothes. They are drawn without regard to the action or the limbs."""

from dataclasses import dataclass

from ivqa.core.seeds import seeded
from ivqa.render.bodies import Body
from ivqa.render.character import Character
from ivqa.render.geometry import Array
from ivqa.render.paint import pick_paint

GREYING_AGE = 0.85

# Hems are reaches down the limb. Most are short, so that a short one says little about what it shows.
SLEEVES = [(0.26, 0.42)] * 6 + [(0.4, 0.6), (0.4, 0.6), (1.3, 1.5), (1.8, 1.9)]
TROUSERS = [(0.52, 0.62)] * 6 + [(0.62, 0.85), (0.62, 0.85), (1.75, 1.9), (1.75, 1.9)]
# How much of a limb is left uncovered above its end, and the lowest hem that shows the elbow or knee.
UNCOVERED = {"arm": 0.4, "leg": 0.24}
ABOVE_JOINT = 0.75


@dataclass(frozen=True)
class Looks:
    """Optional things are None when not worn."""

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


def draw_looks(character: Character, body: Body) -> Looks:
    rng = seeded(character.seed, "looks")

    def sometimes(chance: float, palette: str) -> Array | None:
        return pick_paint(palette, rng) if rng.random() < chance else None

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
    top = pick_paint("top", rng)
    shoes = sometimes(0.94, "shoes")
    return Looks(
        skin_tone=character.skin_tone,
        skin=pick_paint(f"{character.skin_tone} skin", rng),
        hair=pick_paint("grey hair" if body.age > GREYING_AGE and rng.random() < 0.6 else hair_palette, rng),
        hair_style=rng.choice(styles),
        beard=0 if body.is_female else rng.choice([0, 0, 0.35, 0.9]),
        top=top,
        top_label=top_label,
        trim=pick_paint("top", rng),
        top_pattern="open"
        if top_label == "coat"
        else rng.choice(["plain", "plain", "plain", "band", "yoke", "stripes"]),
        sleeve=hem("arm", SLEEVES),
        bottom=top if bottom_label == "dress" else pick_paint("bottom", rng),
        bottom_label=bottom_label,
        trouser=hem("leg", TROUSERS if bottom_label == "pants" else [(0.58, 0.8)]),
        shoes=shoes,
        socks=None if shoes is None else sometimes(0.35, "shoes"),
        hat=sometimes(0.15, "top"),
        glasses=sometimes(0.18, "frames"),
        scarf=sometimes(0.06, "top"),
    )
