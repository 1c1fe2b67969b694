"""The shared engine against the plain one at its best batch size and against the floor, with no cached vision features.

python -m benchmarks.engine_speed                                    SmolVLM-256M
python -m benchmarks.engine_speed --model qwen3-vl-8b --images 128   random weights, for a GPU
"""

import argparse
import os
from dataclasses import dataclass
from statistics import median

import torch

from benchmarks.floor import floor_seconds, reply_lengths
from benchmarks.random_vlm import ARCHITECTURES, random_vlm
from benchmarks.timing import clock, peak_gigabytes, profile_table, spread
from benchmarks.workload import LONG, SHORT, WORKLOADS, requests
from ivqa.models.engine.features import LIMIT_VARIABLE
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Request
from ivqa.models.settings import ModelSettings
from ivqa.models.weights import load_vlm

SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"


@dataclass
class Trial:
    seconds: float  # for each image
    replies: dict[str, str]
    gigabytes: float


def timed(model: LocalModel, asked: list[Request]) -> Trial:
    if torch.cuda.is_available():
        torch.cuda.reset_peak_memory_stats()
    start = clock()
    replies = {reply.id: reply.text for reply in model.answer(asked)}
    return Trial((clock() - start) / len(asked), replies, peak_gigabytes())


def summary(trials: list[Trial]) -> str:
    # Only a GPU's peak can be set back between trials.
    memory = f", peak {trials[0].gigabytes:.1f} GB" if torch.cuda.is_available() else ""
    return f"{spread(trial.seconds for trial in trials)} s an image{memory}"


def compare(shared: LocalModel, plain: LocalModel, asked: list[Request], batch_sizes: list[int], repeats: int) -> None:
    search = {}
    for size in batch_sizes:
        plain.runner.batch_size = size
        search[size] = timed(plain, asked)
        print(f"  plain, batch {size}: {search[size].seconds:.3g} s an image", flush=True)
    best = plain.runner.batch_size = min(search, key=lambda size: search[size].seconds)

    ours, theirs, floors = [], [search[best]], []
    for repeat in range(repeats):
        if repeat:
            theirs.append(timed(plain, asked))
        with reply_lengths(shared.vlm) as lengths:
            ours.append(timed(shared, asked))
        floors.append(floor_seconds(shared.vlm, asked, lengths))
    our_time, their_time = (median(trial.seconds for trial in trials) for trials in (ours, theirs))
    totals = [sum(floor.values()) / len(asked) for floor in floors]
    parts = ", ".join(f"{name} {median(floor[name] for floor in floors) / len(asked):.3g}" for name in floors[0])
    same = sum(text == theirs[0].replies[name] for name, text in ours[0].replies.items())
    print(f"  plain at its best, batch {best}: {summary(theirs)}")
    print(f"  shared, batch {shared.runner.batch_size}: {summary(ours)}")
    print(f"  floor: {spread(totals)} s an image: {parts}; shared takes {our_time / median(totals):.2f} times that")
    print(f"  {their_time / our_time:.2f} times as fast; {same} of {len(lengths)} replies are the same", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default=SMOLVLM, help=f"a Hub id, a folder, or {' or '.join(ARCHITECTURES)}")
    parser.add_argument("--workloads", nargs="+", choices=WORKLOADS, default=["short"])
    parser.add_argument("--images", type=int, default=2)
    parser.add_argument("--image-size", type=int, default=512)
    parser.add_argument("--dtype", default="auto")
    parser.add_argument("--plain-batches", nargs="+", type=int, default=[4, 8, 16])
    parser.add_argument("--shared-batch", type=int)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--profile", action="store_true", help="also list the shared engine's busiest operations")
    options = parser.parse_args()

    os.environ[LIMIT_VARIABLE] = "0"
    if options.model in ARCHITECTURES:
        vlm = random_vlm(options.model, SHORT + LONG, options.image_size, options.dtype)
    else:
        vlm = load_vlm(ModelSettings(model=options.model, image_size=options.image_size, dtype=options.dtype))
    shared, plain = LocalModel(vlm, batch_size=options.shared_batch), LocalModel(vlm, "plain")
    if shared.fallback_reason:
        raise SystemExit("There is nothing to compare.")

    on_gpu = vlm.network.device.type == "cuda"
    hardware = torch.cuda.get_device_name() if on_gpu else f"{vlm.network.device}, {torch.get_num_threads()} threads"
    print(f"{vlm.identity.model}, {vlm.network.num_parameters() / 1e9:.2f}B parameters, {vlm.identity.dtype}")
    print(f"{hardware}, torch {torch.__version__}")
    if on_gpu:  # kernels are loaded on first use
        for model in shared, plain:
            timed(model, requests("short", 8, options.image_size))
    for workload in options.workloads:
        print(f"{workload}: {options.images} images at {options.image_size} px, 8 questions each")
        asked = requests(workload, options.images, options.image_size)
        compare(shared, plain, asked, options.plain_batches, options.repeats)
    if options.profile:  # summing up a step's events takes far longer than the step, so there are few
        few = requests("short", min(8, options.images), options.image_size)
        print(profile_table(lambda: list(shared.answer(few))))


if __name__ == "__main__":
    main()
