"""The shared engine against the plain one at its best batch size, with no cached vision features.

python -m benchmarks.engine_speed                                    SmolVLM-256M
python -m benchmarks.engine_speed --model qwen3-vl-8b --images 128   random weights, for a GPU
"""

import argparse
import os
import time
from dataclasses import dataclass
from statistics import median

import torch

from benchmarks.random_vlm import ARCHITECTURES, random_vlm
from benchmarks.workload import LONG, SHORT, WORKLOADS, requests
from ivqa.models.features import LIMIT_VARIABLE
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Request
from ivqa.models.settings import ModelSettings
from ivqa.models.weights import load_vlm

SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"


@dataclass
class Trial:
    seconds: float
    replies: dict[str, str]
    gpu_gigabytes: float


def timed(model: LocalModel, asked: list[Request]) -> Trial:
    """A process with one CPU thread is timed by its CPU time, which other work on the machine hardly disturbs."""
    device = model.vlm.network.device.type
    clock = time.process_time if device == "cpu" and torch.get_num_threads() == 1 else time.perf_counter
    if device == "cuda":
        torch.cuda.reset_peak_memory_stats()
    start = clock()
    replies = {reply.id: reply.text for reply in model.answer(asked)}
    return Trial(clock() - start, replies, torch.cuda.max_memory_allocated() / 1e9 if device == "cuda" else 0)


def compare(shared: LocalModel, plain: LocalModel, asked: list[Request], batch_sizes: list[int], repeats: int) -> None:
    def summary(trials: list[Trial]) -> str:
        each = sorted(trial.seconds / len(asked) for trial in trials)
        memory = f", peak {trials[0].gpu_gigabytes:.1f} GB" if trials[0].gpu_gigabytes else ""
        return f"{median(each):.4g} s an image ({each[0]:.4g} to {each[-1]:.4g} in {len(each)} runs){memory}"

    search = {}
    for size in batch_sizes:
        plain.runner.batch_size = size
        search[size] = timed(plain, asked)
        print(f"  plain, batch {size}: {search[size].seconds / len(asked):.4g} s an image", flush=True)
    best = plain.runner.batch_size = min(search, key=lambda size: search[size].seconds)

    ours, theirs = [timed(shared, asked)], [search[best]]
    for _ in range(repeats - 1):
        theirs.append(timed(plain, asked))
        ours.append(timed(shared, asked))
    ratio = median(trial.seconds for trial in theirs) / median(trial.seconds for trial in ours)
    same = sum(text == theirs[0].replies[name] for name, text in ours[0].replies.items())
    print(f"  plain at its best, batch {best}: {summary(theirs)}")
    print(f"  shared, batch {shared.runner.batch_size}: {summary(ours)}")
    print(f"  {ratio:.2f} times as fast; {same} of {len(ours[0].replies)} replies are the same", flush=True)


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


if __name__ == "__main__":
    main()
