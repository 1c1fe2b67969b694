"""Train the FCN on rendered scenes with and without the boundary loss and the sampling, and score it on unseen ones.

    python -m benchmarks.parsing_ablation --out runs/ablation --seconds-per-arm 300

Scenes are the built-in benchmark's first train and test images. All arms have one seed and take the same number of
steps. With --shared-steps they go on from one plain parser, trained on the first images while the rest render.
"""

import argparse
import importlib
import math
import os
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import cv2
import torch

from ivqa.core.files import write_json
from ivqa.core.workers import core_count, parallel_map
from ivqa.data.benchmark import benchmark_scene
from ivqa.parsing.classes import OUR_CLASSES
from ivqa.parsing.labelled import LabelEncoder, from_scene
from ivqa.parsing.load import LabelledSet
from ivqa.parsing.parser.inference import parse
from ivqa.parsing.parser.networks import load_parser
from ivqa.parsing.parser.samples import Samples
from ivqa.parsing.parser.settings import ParserSettings
from ivqa.parsing.parser.train import fit_parser, score_parser
from ivqa.parsing.results import paper_table, percent
from ivqa.parsing.saving import save_masks
from ivqa.scenes.images import open_upright
from ivqa.training.run import read_log

PLAIN = {"boundary_loss": 0, "rare_sampling": False}
ARMS = {"neither": PLAIN, "boundary": {"rare_sampling": False}, "sampling": {"boundary_loss": 0}, "both": {}}
BENCHMARK_VERSION = 1  # the table in docs/parsing.md was measured on it
TRIAL_STEPS = 60
SHOWN_IMAGES = 24  # whose predictions are kept, to be looked at
STARTED = time.monotonic()

# The processes that train inherit these by forking, so gigabytes of images are neither copied nor sent.
shared = {}


def report(text):
    print(f"[{time.monotonic() - STARTED:4.0f} s] {text}", flush=True)


def render(scenes):
    return [benchmark_scene(*scene, version=BENCHMARK_VERSION) for scene in scenes]


def rendered(workers, **indices):
    wanted = [(split, index) for split, own in indices.items() for index in own]
    pairs = [wanted[first : first + 2] for first in range(0, len(wanted), 2)]  # twins are cheaper together
    images = [
        from_scene(one, LabelEncoder(OUR_CLASSES)) for pair in parallel_map(render, pairs, workers) for one in pair
    ]
    report(f"rendered {len(images)} images")
    return images


def hold(images, side):
    shared["samples"] = Samples.read(LabelledSet("rendered scenes", OUR_CLASSES, images), side, memory_gb=64)


def train(settings, folder):
    """Gives the median seconds of a step, without the last ones: by then, arms beside it may have finished."""
    fit_parser(shared["samples"], folder, settings)
    log = read_log(folder)
    seconds = statistics.median_high(line["seconds"] for line in log[: len(log) * 2 // 3 + 1])
    report(f"{folder.name}: {len(log)} steps of {seconds:.3f} s, loss {log[0]['loss']:.2f} to {log[-1]['loss']:.2f}")
    return seconds


def train_and_score(settings, folder):
    train(settings, folder)
    parser = load_parser(folder, device=None)
    results = score_parser(parser, shared["test"])
    report(f"{folder.name}: Disability mIoU {percent(results.metrics['miou']['disability'])}")
    out = shared["out"] / folder.name
    write_json(out / "results.json", results.model_dump())
    write_json(out / "losses.json", [line["loss"] for line in read_log(folder)])
    shown = shared["test"][:SHOWN_IMAGES]
    save_masks(((one, parse(parser, open_upright(one.photo()))) for one in shown), out / "masks", OUR_CLASSES)
    return results


def processes(count):
    return ProcessPoolExecutor(count, get_context("fork"), initializer=use_one_thread)


def use_one_thread():
    torch.set_num_threads(1)
    cv2.setNumThreads(0)


def parse_flags():
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    flags.add_argument("--out", type=Path, required=True, help="for each arm's results")
    flags.add_argument("--work", type=Path, help="keep the training folders here")
    flags.add_argument("--train-images", type=int, default=3000)
    flags.add_argument("--test-images", type=int, default=400)
    flags.add_argument("--seconds-per-arm", type=float, default=300, help="a short trial turns this into steps")
    flags.add_argument("--stop-by", type=float, default=math.inf, help="cut that so that training ends at this second")
    flags.add_argument("--steps", type=int, help="in place of --seconds-per-arm")
    flags.add_argument("--shared-steps", type=int, default=0)
    flags.add_argument("--shared-images", type=int, default=1000)
    flags.add_argument("--arms", nargs="+", choices=ARMS, default=list(ARMS))
    flags.add_argument("--at-once", type=int, default=1, help="arms that train side by side")
    flags.add_argument("--backbone", default="resnet18.a1_in1k")
    flags.add_argument("--backbone-weights", type=Path)
    flags.add_argument("--image-size", type=int, default=384)
    flags.add_argument("--images-per-step", type=int, default=32)
    flags.add_argument("--learning-rate", type=float)
    return flags.parse_args()


def main(flags, work):
    os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"] = "1"  # or looking for a GPU spoils it for forked processes
    for module in ("timm", "matplotlib.figure", "ivqa.render.synth"):  # once, and not in each process
        importlib.import_module(module)

    chosen = ("backbone", "backbone_weights", "image_size", "images_per_step", "learning_rate")
    base = {name: getattr(flags, name) for name in chosen} | {"checkpoint_every": 10**6}
    images, workers = [], core_count()
    with processes(1) as background:
        if flags.shared_steps:
            images = rendered(workers, train=range(flags.shared_images))
            hold(images, flags.image_size)
            start = background.submit(train, ParserSettings(**base, **PLAIN, steps=flags.shared_steps), work / "shared")
            base, workers = base | {"model": str(work / "shared"), "seed": 1}, max(workers - 2, 1)
        images += rendered(workers, train=range(len(images), flags.train_images), test=range(flags.test_images))
        shared["test"], shared["out"] = images[flags.train_images :], flags.out
        hold(images[: flags.train_images], flags.image_size)
        if flags.shared_steps:
            start.result()

    def arms(steps):
        return [ParserSettings(**base, **ARMS[arm], steps=steps) for arm in flags.arms]

    with processes(flags.at_once) as pool:
        steps = flags.steps
        if not steps:
            slowest = max(pool.map(train, arms(TRIAL_STEPS), [work / f"trial-{arm}" for arm in flags.arms]))
            steps = max(int(min(flags.seconds_per_arm, flags.stop_by - (time.monotonic() - STARTED)) / slowest), 1)
        results = pool.map(train_and_score, arms(steps), map(work.joinpath, flags.arms))
        runs = list(zip(flags.arms, results, strict=True))

    device = torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU"
    print(f"\n{flags.backbone} at {flags.image_size} px on {device}: {flags.train_images} train images, ", end="")
    print(f"{flags.shared_steps} shared and {steps} own steps of {flags.images_per_step}.\n")
    print(paper_table(runs).markdown(), runs[-1][0], runs[-1][1].error_table().markdown(), sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        given = parse_flags()
        main(given, given.work or Path(scratch))
