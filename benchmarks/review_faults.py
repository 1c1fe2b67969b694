"""How many planted faults `ivqa review` finds in rendered scenes, and how many clean scenes it flags.

    python -m benchmarks.review_faults

The scenes are saved as X-AnyLabeling files. A copy of that folder gets one fault in each file, of each kind in turn, on
a person and part drawn at random: nothing is chosen for being easy to see. A fault is found if its image is flagged
for a reason that the clean image was not. The checks were tuned on other series of scenes than the default.
"""

import argparse
import json
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from ivqa.body.parts import SEGMENTS, mirrored_label, part_class
from ivqa.core.seeds import seeded
from ivqa.render.synth import render_scene
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.review.checks import check_scenes
from ivqa.scenes.sheet import write_sheet
from ivqa.scenes.source import read_source

Shapes = list[dict]
Plant = Callable[[Shapes, random.Random], bool]  # changes one person's shapes, or says that it cannot

MIN_PART_PX = 8  # along its longer side: nobody draws a smaller one


def pick(shapes: Shapes, rng: random.Random, fits: Callable = lambda meaning: True) -> Shapes:
    """All the polygons of one part."""
    labels = sorted(
        {one["label"] for one in shapes if fits(part_class(one["label"])) and extent(one) >= MIN_PART_PX} - {"person"}
    )
    label = rng.choice(labels) if labels else None
    return [one for one in shapes if one["label"] == label]


def extent(shape: dict) -> float:
    return max(max(values) - min(values) for values in zip(*shape["points"], strict=True))


def relabel(part: Shapes, label_of: Callable[[str], str]) -> bool:
    for shape in part:
        shape["label"] = label_of(shape["label"])
    return bool(part)


def two_ends(shapes: Shapes, rng: random.Random) -> bool:
    """One of a residual limb and its prosthesis gets the wrong level."""
    worn = {part_class(one["label"]).site for one in shapes if part_class(one["label"]).kind == "prosthesis"}
    part = pick(shapes, rng, lambda meaning: meaning.kind == "residual" and meaning.site in worn)
    other_level = dict(zip(SEGMENTS, ("forearm", "upper_arm", "calf", "thigh"), strict=True))
    return relabel(part, lambda label: label.replace(level := part_class(label).segment, other_level[level]))


def beyond_end(shapes: Shapes, rng: random.Random) -> bool:
    """A hand or foot is drawn on a limb that ends before it."""
    for shape in pick(shapes, rng, lambda meaning: meaning.site)[:1]:
        meaning = part_class(shape["label"])
        shapes.append(shape | {"label": f"{meaning.side}_{'hand' if meaning.limb.endswith('arm') else 'foot'}"})
        return True
    return False


def prosthesis_side(shapes: Shapes, rng: random.Random) -> bool:
    return relabel(pick(shapes, rng, lambda meaning: meaning.kind == "prosthesis"), mirrored_label)


def one_part_swapped(shapes: Shapes, rng: random.Random) -> bool:
    return relabel(pick(shapes, rng, lambda meaning: meaning.side and meaning.kind != "prosthesis"), mirrored_label)


def whole_person_swapped(shapes: Shapes, rng: random.Random) -> bool:
    """The annotator took the image's left for the person's."""
    return relabel([one for one in shapes if part_class(one["label"]).side], mirrored_label)


def no_person(shapes: Shapes, rng: random.Random) -> bool:
    """A slip in the group id, which may also be another person's."""
    part, slip = pick(shapes, rng, lambda meaning: meaning.kind != "aid"), rng.choice([1, 10])
    for shape in part:
        shape["group_id"] += slip
    return bool(part)


def broken_polygon(shapes: Shapes, rng: random.Random) -> bool:
    """Two points are left, or the second half is clicked in the wrong order, or one point slips far away."""
    shape = max(pick(shapes, rng), key=extent, default=None)
    if shape is None:
        return False
    points, start = shape["points"], rng.randrange(len(shape["points"]))
    points, half = points[start:] + points[:start], len(points) // 2
    stray = [value + rng.choice([-2, 2]) * extent(shape) for value in points[0]]
    shape["points"] = rng.choice([points[:2], points[:half] + points[half:][::-1], [stray, *points[1:]]])
    return True


PLANTS = [two_ends, beyond_end, prosthesis_side, one_part_swapped, whole_person_swapped, no_person, broken_polygon]
KINDS = [plant.__name__ for plant in PLANTS] + ["near_duplicate"]


def plant_fault(kind: str, file: Path, rng: random.Random) -> bool:
    record = json.loads(file.read_text())
    if kind == "near_duplicate":
        copy = file.with_name(f"copy_{file.stem}.jpg")
        with Image.open(file.with_suffix(".jpg")) as picture:
            smaller = picture.resize([round(side * 0.6) for side in picture.size]).point(lambda value: value * 0.9)
        smaller.save(copy, quality=50)
        copy.with_suffix(".json").write_text(json.dumps({"shapes": []}))
        return True
    people = sorted({shape["group_id"] for shape in record["shapes"]})
    for person in rng.sample(people, len(people)):
        own = [shape for shape in record["shapes"] if shape["group_id"] == person]
        others = [shape for shape in record["shapes"] if shape["group_id"] != person]
        if PLANTS[KINDS.index(kind)](own, rng):
            file.write_text(json.dumps(record | {"shapes": others + own}))
            return True
    return False


def save_scenes(folder: Path, series: str, images: int) -> None:
    folder.mkdir()
    scenes = [render_scene(series, index, draft=True) for index in range(images)]
    for scene in scenes:
        (folder / scene.image_id).write_bytes(scene.image)
        write_labelme(scene, folder, mask_shapes=False)
    write_sheet(folder / "labels.csv", scenes)


def measure(clean: Path, faulty: Path, faults: int) -> None:
    shutil.copytree(clean, faulty)
    unused, planted = sorted(faulty.glob("*.json")), {}
    # The kinds that few scenes can take choose first.
    for kind in sorted((KINDS[number % len(KINDS)] for number in range(faults)), key=KINDS.index):
        file = next(file for file in unused if plant_fault(kind, file, seeded(kind, file.name)))
        unused.remove(file)
        planted[file.with_suffix(".jpg").name] = kind

    scenes = read_source(clean).scenes
    before, after = check_scenes(scenes), check_scenes(read_source(faulty).scenes)
    is_found = {name: {*map(str, after.get(name, []))} - {*map(str, before.get(name, []))} for name in planted}
    found = Counter(kind for name, kind in planted.items() if is_found[name])
    for kind, total in Counter(planted.values()).items():
        print(f"{kind:22} {found[kind]:3} of {total}")
    print(f"{'all faults':22} {found.total():3} of {faults} ({found.total() / faults:.1%})")
    print(f"{'clean scenes flagged':22} {len(before):3} of {len(scenes)} ({len(before) / len(scenes):.1%})")
    print("Missed:", *(f"{name} {kind}" for name, kind in planted.items() if not is_found[name]), sep="\n  ")
    print("False alarms:", *(f"{name} {findings[0]}" for name, findings in before.items()), sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--images", type=int, default=600)
    parser.add_argument("--series", default="review-held-out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        save_scenes(Path(scratch, "clean"), options.series, options.images)
        measure(Path(scratch, "clean"), Path(scratch, "faulty"), options.faults)


if __name__ == "__main__":
    main()
