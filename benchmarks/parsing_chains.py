"""What a trained parser loses to stray classes, what its limb chains add, and how many prostheses it finds on photos.

    python -m benchmarks.parsing_chains runs/parser --images 200 --photos FOLDER

"Strays erased" is no method, since it looks at the truth: from each predicted person it takes the disability classes
that the person under them does not have. FOLDER is annotations in any format, with a box or mask for each prosthesis.
"""

import argparse
from dataclasses import replace

import numpy as np

from ivqa.evaluation.tables import Table
from ivqa.parsing.classes import DISABILITY
from ivqa.parsing.load import Selection, load_labelled
from ivqa.parsing.parser.answerer import seen_scene
from ivqa.parsing.parser.inference import parse
from ivqa.parsing.parser.networks import load_parser
from ivqa.parsing.results import percent
from ivqa.parsing.scorer import ParsingScorer
from ivqa.scenes.images import open_upright
from ivqa.scenes.source import read_source
from ivqa.scoring.boxes import count_matches
from ivqa.scoring.intervals import ratio_estimate

SHOWN = [
    ("miou", "common"),
    ("miou", "disability"),
    ("app50", "all"),
    *((one, "disability") for one in ("app50", "appvol", "pcp50")),
]


def without_strays(said, truth, rare):
    classes = said.classes.copy()
    for person in said.scores:
        own = said.persons == person
        under = np.bincount(truth.persons[own], minlength=2)[1:].argmax() + 1
        classes[own & np.isin(classes, np.setdiff1d(rare, truth.classes[truth.persons == under]))] = 0
    return replace(said, classes=classes)


def on_renders(parser, images):
    rare, scorers = dict(parser.classes.groups)[DISABILITY], {}
    for image in images:
        truth, photo = image.maps(), open_upright(image.needed_photo())
        alone = parse(parser, photo, chains=False)
        ways = {"Each pixel by itself": alone, "The same, strays erased": without_strays(alone, truth, rare)}
        for way, said in (
            ways | ({"With limb chains": parse(parser, photo)} if parser.record.has_chains else {})
        ).items():
            scorers.setdefault(way, ParsingScorer(parser.classes)).update(
                truth.classes,
                said.classes,
                truth.persons,
                said.persons,
                said.scores,
                name=image.name,
                group=image.group,
            )
    results = {way: scorer.compute() for way, scorer in scorers.items()}
    rows = [[way, *(percent(one.metrics[metric][group]) for metric, group in SHOWN)] for way, one in results.items()]
    print(Table(["", *map(" ".join, SHOWN)], rows).markdown())
    print(list(results.values())[-1].error_table().markdown())


def on_photos(parser, folder):
    counts = []
    for scene in read_source(folder).scenes:
        seen = seen_scene(parse(parser, open_upright(scene.image)), parser.classes, frozenset())
        found, true = ([part.box for part in one.parts() if part.meaning.kind == "prosthesis"] for one in (seen, scene))
        counts.append((scene.group or scene.image_id, count_matches(found, true), len(found), len(true)))
    f1 = ratio_estimate([(image, 2 * matched, found + true) for image, matched, found, true in counts])
    matched, found, true = map(sum, list(zip(*counts, strict=True))[1:])
    low, high = f1.interval()
    print(f"{len(counts)} photos: {matched} of {true} in {found} boxes, F1 {f1.value:.2f} ({low:.2f}-{high:.2f})")


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    flags.add_argument("parser")
    flags.add_argument("--data", default="built-in@2")
    flags.add_argument("--split", default="test")
    flags.add_argument("--images", type=int, default=200, help="0 for the photos alone")
    flags.add_argument("--photos")
    given = flags.parse_args()
    model = load_parser(given.parser, device=None, cache_tokens=True)
    if given.images:
        on_renders(model, load_labelled(given.data, Selection(split=given.split, limit=given.images)).images)
    if given.photos:
        on_photos(model, given.photos)
