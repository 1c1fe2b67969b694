"""The parsing scorer against a direct class-by-class implementation, and its memory as the images grow.

    python -m benchmarks.parsing_speed

The maps are the labels of rendered scenes, enlarged to 1280 x 960. The predictions are shifted, ragged copies with some
classes confused. Times are CPU seconds of one thread, with the maps already in memory.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from ivqa.data.benchmark import benchmark_scene
from ivqa.parsing.classes import OUR_CLASSES
from ivqa.scenes import masks
from tests.parsing.cases import flat, scorer_of, write_cases
from tests.parsing.reference import MapPair, reference_scores

SIZE = 1280, 960


def make_case(index):
    rng = np.random.default_rng(index)
    painting = masks.paint(benchmark_scene("test", index, draft=True, version=1))[:2]
    true, persons = (cv2.resize(ids, SIZE, interpolation=cv2.INTER_NEAREST) for ids in painting)
    wobble = cv2.resize(rng.normal(0, 4, (60, 80, 2)).astype(np.float32), SIZE)
    places = np.dstack(np.meshgrid(*map(np.arange, SIZE))).astype(np.float32) + wobble
    said, said_persons = (cv2.remap(ids, places, None, cv2.INTER_NEAREST) for ids in (true % 255, persons))
    confused = np.where(rng.random(62) < 0.15, rng.integers(0, 62, 62), np.arange(62)).astype(np.uint8)
    confused[0] = 0
    return MapPair(
        f"{index:06}", true, confused[said], persons, said_persons, {one: rng.random() for one in range(1, 9)}
    )


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def compare_speed(cases):
    cv2.setNumThreads(1)
    ours, our_seconds = timed(lambda: scorer_of(cases, OUR_CLASSES).compute().values())
    direct, direct_seconds = timed(lambda: reference_scores(cases, dict(OUR_CLASSES.groups)))
    gap = max(abs(flat(ours)[key] - value) for key, value in flat(direct).items())
    people = sum(int(case.true_persons.max()) for case in cases) / len(cases)
    print(f"{len(cases)} images with {people:.1f} people each, mIoU {ours['miou']['all']:.3f}, equal to {gap:.0e}")
    print(f"direct {1000 * direct_seconds / len(cases):.0f} ms an image, ivqa {1000 * our_seconds / len(cases):.1f} ms")
    print(f"{direct_seconds / our_seconds:.1f} times as fast")


def measure_memory(cases, count):
    """The whole command in one process, on `count` images whose files are links to those of `cases`."""
    with tempfile.TemporaryDirectory() as scratch:
        truth, prediction = write_cases(Path(scratch), cases, OUR_CLASSES)
        for index in range(len(cases), count):
            for folder in Path(scratch).glob("*/*/"):
                (folder / f"{index:06}.png").hardlink_to(folder / f"{index % len(cases):06}.png")
        scores = {f"{index:06}": cases[index % len(cases)].scores for index in range(count)}
        (prediction / "scores.json").write_text(json.dumps(scores))
        # A child's ru_maxrss starts from its parent's, so the command reports its own peak.
        program = (
            "import sys; from ivqa.parsing.score import score_parsing; score_parsing(*sys.argv[1:], workers=1); "
            "print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0])"
        )
        before = os.times().children_user + os.times().children_system
        peak_kb = int(subprocess.check_output([sys.executable, "-c", program, truth, prediction]))
        seconds = os.times().children_user + os.times().children_system - before
    print(f"{count} images from PNG files: peak {peak_kb / 1024:.0f} MB, {seconds:.0f} CPU seconds")


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    flags.add_argument("--images", type=int, default=32)
    flags.add_argument("--memory", type=int, nargs="*", default=[132, 2112], help="numbers of images (Linux only)")
    given = flags.parse_args()
    made = [make_case(index) for index in range(given.images)]
    compare_speed(made)
    for number in given.memory:
        measure_memory(made, number)
