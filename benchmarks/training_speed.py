"""Training packed by image against the plain engine and TRL: the same model, LoRA, questions, resolution and dtype.

python -m benchmarks.training_speed [--peer PYTHON]                                  SmolVLM-256M
python -m benchmarks.training_speed --model qwen3-vl-8b --images 64 --images-per-step 8    random weights, for a GPU

PYTHON belongs to an environment with TRL and ivqa; benchmarks/README.md says how to make it.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.engine_speed import SMOLVLM
from benchmarks.eval_speed import IMAGE_SIZE, child
from benchmarks.optimisations import REPLACED
from benchmarks.random_vlm import ARCHITECTURES
from benchmarks.timing import spread
from ivqa.data.loading import open_split
from ivqa.data.store import Manifest, write_data_set
from ivqa.finetune.settings import parse_changes


def report(runs: dict[str, list[dict]]) -> None:
    rates = {side: [run["questions"] / run["seconds"] for run in found] for side, found in runs.items()}
    for side in (side for side in runs if side.startswith("shared")):
        rates[f"{side}, later epochs"] = [run["questions"] / run["later"] for run in runs[side]]
    for title, found in rates.items():
        others = [side for side in runs if not side.startswith("shared")] if title.startswith("shared") else []
        ratios = "".join(f", {median(found) / median(rates[side]):.1f} times {side}" for side in others)
        print(f"{title}: {spread(found)} questions a second{ratios}")
    for side, found in runs.items():
        print(f"{side}: peak {max(run['gigabytes'] for run in found):.2f} GB, first loss {found[0]['loss']:.4f}")
    print(runs["shared"][0].get("profile", ""), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default=SMOLVLM, help=f"a Hub id, a folder, or {' or '.join(ARCHITECTURES)}")
    parser.add_argument("--data", help="a data set with a training split; by default the built-in benchmark")
    parser.add_argument("--images", type=int, default=8)
    parser.add_argument("--images-per-step", type=int, default=1)
    parser.add_argument("--plain-batch", type=int, help="images in one of the plain engine's forward passes")
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--peer-batch", type=int, default=1, help="questions in one of TRL's forward passes")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting of `ivqa train`")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--no-plain", action="store_true", help="leave out the plain engine, which is as slow as TRL")
    parser.add_argument("--without", nargs="+", default=[], choices=REPLACED, help="also run ivqa without each")
    parser.add_argument("--more", type=int, default=10, help="last, run this many times the images; 1 for no such run")
    parser.add_argument("--profile", action="store_true", help="also list the busiest operations of a packed step")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as data:
        split = open_split(options.data, "train", options.images * options.more)
        write_data_set(Path(data), Manifest(tasks=split.tasks), {"train": split.examples()}, write_card=lambda *_: None)
        same = {"model": options.model, "data": data, "image_size": IMAGE_SIZE} | parse_changes(options.set)
        same |= {"images_per_step": options.images_per_step, "steps": options.images // options.images_per_step}
        sides = {"shared": (sys.executable, None)}
        if not options.no_plain:
            sides["plain"] = sys.executable, options.plain_batch
        if options.peer:
            sides["trl"] = str(Path(options.peer).absolute()), options.peer_batch
        print(f"{options.model}, {options.images} images at {same['image_size']} px, 8 questions each", flush=True)
        runs: dict[str, list[dict]] = defaultdict(list)
        for _ in range(options.repeats):
            for side, (python, batch_size) in sides.items():
                own = {"side": side, "batch_size": batch_size, "profile": options.profile}
                own["without"] = list(REPLACED) if side == "trl" else []  # it trains the model that ivqa loaded
                runs[side].append(child(python, "training_run", **own, **same))
            for name in options.without:
                run = child(sys.executable, "training_run", side="shared", without=[name], **same)
                runs[f"shared without {name}"].append(run)
        if options.repeats:
            report(runs)
        if options.more == 1:
            return
        many = child(sys.executable, "training_run", side="shared", **same | {"steps": same["steps"] * options.more})
        print(f"shared on {len(split)} images: {many['questions'] / many['seconds']:.3g} questions a second, ", end="")
        print(f"then {many['questions'] / many['later']:.3g}; peak {many['gigabytes']:.2f} GB")


if __name__ == "__main__":
    main()
