"""Draw contact sheets of the renderer's actions, devices and decoys, to see that each can be recognised.

python scripts/contact_sheets.py actions sheet.png [NAME ...]
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace

from PIL import Image, ImageDraw

from ivqa.body.parts import SEGMENTS, TIERS, Site
from ivqa.core.seeds import seeded
from ivqa.render.actions import actions, stances
from ivqa.render.bodies import body_count
from ivqa.render.character import BARE, DECOYS, LENGTHS, OWN_LENGTHS, Character, Decoy, Difference, designs_for
from ivqa.render.plan import SKIN_TONES, Plan
from ivqa.render.synth import render_plan
from ivqa.scenes.images import open_upright

COLUMNS = 5
Entries = Iterator[tuple[str, Character]]


def someone(name: str, action: str = "standing", stance: str = "feet apart", **fields: object) -> Character:
    rng = seeded(name)
    looks = rng.getrandbits(64), rng.randrange(body_count()), rng.choice(SKIN_TONES)
    return replace(Character(*looks, "front", (), action, stance, False), **fields)


def difference(segment: str, fitting: str, design: str) -> Difference:
    return Difference(Site("right", segment), fitting, OWN_LENGTHS.get(design, sum(LENGTHS[segment]) / 2), design)


def every_action() -> Entries:
    """In its first stance, and in any other that no other action has."""
    uses = [stance for spec in actions().values() for stance in set(spec.stances)]
    for action, spec in actions().items():
        for stance in dict.fromkeys([spec.stances[0], *(one for one in spec.stances if uses.count(one) == 1)]):
            limbs = (difference("calf", BARE, "liner"),) if spec.needs_bare else ()
            chair = spec.wheelchairs[0] if stances()[stance].aid == "wheelchair" else None
            yield action, someone(action, action, stance, differences=limbs, aid_design=chair)


def every_device() -> Entries:
    for segment in SEGMENTS:
        for fitting in (BARE, *TIERS):
            for design in dict.fromkeys(designs_for(segment, fitting)):
                name, has_legs = f"{segment}: {design}", fitting != BARE or "arm" in segment
                stance = "feet apart" if has_legs else "crutches"
                yield name, someone(name, stance=stance, differences=(difference(segment, fitting, design),))
    for chair in ("wheelchair", "active wheelchair", "court wheelchair", "powered wheelchair"):
        yield chair, someone(chair, "sitting", "wheelchair", aid_design=chair)
    yield "underarm crutch", someone("underarm crutch", stance="crutches", aid_design="underarm crutch")
    for kind, names in DECOYS.items():
        for decoy in (Decoy(f"right_{kind}", name) for name in (*names, "bent away")):
            yield f"{kind}: {decoy.name}", someone(decoy.name + kind, stance="standing", decoys=(decoy,))


def main(sheet: str, out: str, names: list[str], size: int) -> None:
    entries = {"actions": every_action, "devices": every_device}[sheet]()
    chosen = [(name, one) for name, one in entries if not names or any(word in name for word in names)]
    page = Image.new("RGB", (COLUMNS * size, -(-len(chosen) // COLUMNS) * size), "white")
    for number, (name, one) in enumerate(chosen):
        people = (one, replace(one, seed=one.seed + 1)) if one.spec.partner else (one,)
        scene = render_plan(Plan(one.seed, people, in_full_view=True), name, size)
        corner = number % COLUMNS * size, number // COLUMNS * size
        page.paste(open_upright(scene.image), corner)
        ImageDraw.Draw(page).text(corner, name, "white", stroke_width=2, stroke_fill="black")
    page.save(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sheet", choices=["actions", "devices"])
    parser.add_argument("out")
    parser.add_argument("names", nargs="*", help="only those whose name has one of these words")
    parser.add_argument("--size", type=int, default=256)
    main(**vars(parser.parse_args()))
