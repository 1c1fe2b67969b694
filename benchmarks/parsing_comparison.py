"""Train every parser for the same time on the same rendered images, and score them on the same unseen ones.

    python -m benchmarks.parsing_comparison --out runs/parsers --minutes 60

The same command resumes. The budget is CPU time on a CPU and wall time on a GPU, and a short trial turns it into
steps. Ours pays for its frozen backbone's tokens out of it, cached or not, and so takes fewer images when it is short.
Each rate first gets a short run, outside the budget, and the best mIoU on the validation split chooses among them.
"""

import argparse
import math
import statistics
import tempfile
import time
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import torch

from ivqa.core.files import read_json, write_file, write_json
from ivqa.evaluation.tables import Table
from ivqa.models.hardware import choose_device
from ivqa.parsing.load import Selection, load_labelled
from ivqa.parsing.parser.networks import load_parser, new_parser
from ivqa.parsing.parser.samples import Samples
from ivqa.parsing.parser.settings import ParserSettings
from ivqa.parsing.parser.train import fit_parser, score_parser
from ivqa.parsing.results import ParsingResults, paper_table, percent

ARMS = {
    "segnext": {"model": "segnext"},
    "aiparsing": {"model": "aiparsing"},
    "uniparser": {"model": "uniparser"},
    "fcn": {"model": "fcn"},
    "no-chains": {"model": "chains", "chain_loss": 0},
    "chains": {"model": "chains"},
}
SHOWN = [("miou", "all"), ("miou", "disability"), ("app50", "all"), ("app50", "disability")]
DATA = "built-in@2"
TRIAL_IMAGES, TRIAL_STEPS = 8, 7
TOKEN_SHARE = 0.4  # of the budget, at most
DEVICE = choose_device(None)
clock = time.process_time if DEVICE.type == "cpu" else time.perf_counter


def kept(path, work):
    if not path.is_file():
        write_json(path, work())
    return read_json(path)


@lru_cache(maxsize=3)
def images_of(split, count):
    return load_labelled(DATA, Selection(split=split, limit=count))


@lru_cache(maxsize=1)
def samples_of(count, side, close_ups):
    return Samples.read(images_of("train", count), side, 8, close_ups)


def token_seconds(samples, settings, cached):
    """For each sample and its mirror image."""
    encoder = new_parser(settings, samples.source.classes, has_people=True).to(DEVICE).encoder
    encoder.is_cached, began = cached, clock()
    for index, sample in enumerate(samples.samples):
        for mirrored in (False, True):
            encoder.of_sample(torch.from_numpy(samples.planes(index)[:3]), sample.extent, mirrored).cpu()
    return clock() - began


def plan(settings, flags):
    """How many images and steps fit the budget."""
    is_ours, budget, images, for_tokens = settings.model == "chains", 60 * flags.minutes, flags.train_images, 0
    samples = samples_of(min(TRIAL_IMAGES, images), settings.image_size, is_ours)
    if is_ours and DEVICE.type == "cpu":  # a GPU keeps no tokens, so there they are part of each step
        of_a_sample = token_seconds(samples, settings, cached=False) / len(samples.samples)
        token_seconds(samples, settings, cached=True)
        images = max(min(images, int(TOKEN_SHARE * budget / of_a_sample * TRIAL_IMAGES / len(samples.samples))), 1)
        for_tokens = of_a_sample * len(samples_of(images, settings.image_size, True).samples)
    times = []
    with tempfile.TemporaryDirectory() as scratch:
        trial = settings.model_copy(update={"steps": TRIAL_STEPS + 2})
        fit_parser(samples, Path(scratch, "trial"), trial, progress=lambda *_: times.append(clock()))
    of_a_step = statistics.median(after - before for before, after in pairwise(times[1:-1]))
    return {"images": images, "steps": max(int((budget - for_tokens) / of_a_step), 1), "token_seconds": for_tokens}


def trained(settings, planned, folder):
    """The seconds that it took. Those of a run that was stopped and resumed are its last part's, scaled up."""
    samples, times = samples_of(planned["images"], settings.image_size, settings.model == "chains"), []
    if planned["token_seconds"]:
        token_seconds(samples, settings, cached=True)
    fit_parser(samples, folder, settings, progress=lambda *_: times.append(clock()))
    of_a_step = (times[-1] - times[0]) / (len(times) - 1) if len(times) > 1 else float("nan")
    return planned["token_seconds"] + of_a_step * settings.steps


def scored(folder, split, count):
    parser = load_parser(folder, device=None, cache_tokens=True)
    return score_parser(parser, images_of(split, count).images, flip=False)


def run_arm(name, flags):
    shared = {"image_size": flags.image_size, "images_per_step": flags.images_per_step}
    design = {} if ARMS[name]["model"] == "chains" else {"backbone": flags.backbone, "width": flags.width}
    settings = ParserSettings(**ARMS[name], **shared, **design, boundary_loss=flags.boundary_loss)
    planned = kept(flags.out / name / "plan.json", lambda: plan(settings, flags))

    def run(rate, share, folder):
        own = settings.model_copy(update={"steps": math.ceil(share * planned["steps"]), "learning_rate": rate})
        return kept(Path(f"{folder}.seconds.json"), lambda: trained(own, planned, folder))

    def on_validation(rate):
        run(rate, flags.trial_share, folder := flags.out / name / f"trial-{rate:g}")
        path = Path(f"{folder}.validation.json")
        return kept(path, lambda: scored(folder, "validation", flags.validation_images).values())["miou"]["all"]

    rate = max(flags.rates, key=on_validation) if len(flags.rates) > 1 else flags.rates[0]
    seconds = run(rate, 1, folder := flags.out / name / f"rate-{rate:g}")
    tested = kept(Path(f"{folder}.test.json"), lambda: scored(folder, "test", flags.test_images).model_dump())
    results = ParsingResults(**tested)
    views = planned["steps"] * flags.images_per_step
    cost = [f"{rate:g}", str(planned["images"]), str(views), f"{seconds / 60:.1f}"]
    return results, [name, *cost, *(percent(results.metrics[metric][group]) for metric, group in SHOWN)]


def parse_flags():
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    flags.add_argument("--out", type=Path, required=True)
    flags.add_argument("--minutes", type=float, default=60, help="of training, for each parser")
    flags.add_argument("--rates", type=float, nargs="+", default=[1e-3, 3e-3])
    flags.add_argument("--trial-share", type=float, default=0.03, help="of the steps, in which a rate is tried")
    flags.add_argument("--arms", nargs="+", choices=ARMS, default=list(ARMS))
    flags.add_argument("--train-images", type=int, default=800)
    flags.add_argument("--validation-images", type=int, default=30)
    flags.add_argument("--test-images", type=int, default=200)
    flags.add_argument("--backbone", default="resnet18.a1_in1k", help="of fcn, uniparser and aiparsing")
    flags.add_argument("--image-size", type=int, default=320)
    flags.add_argument("--images-per-step", type=int, default=4)
    flags.add_argument("--width", type=int, default=64, help="of the decoders of uniparser, aiparsing and segnext")
    flags.add_argument("--boundary-loss", type=float, default=0)
    return flags.parse_args()


def main(flags):
    fixed = {name: value for name, value in vars(flags).items() if name not in ("out", "arms", "rates")}
    if (earlier := kept(flags.out / "flags.json", lambda: fixed)) != fixed:
        raise SystemExit(f"{flags.out} was begun with {earlier}. Give those flags, or another --out.")
    runs = {name: run_arm(name, flags) for name in flags.arms}
    header = ["Parser", "Rate", "Images", "Views", "Minutes", *(" ".join(column) for column in SHOWN)]
    tables = (
        Table(header, [row for _, row in runs.values()]),
        paper_table([(name, run[0]) for name, run in runs.items()]),
    )
    write_file(flags.out / "table.md", text := "\n".join(table.markdown() for table in tables))
    print(text)


if __name__ == "__main__":
    main(parse_flags())
