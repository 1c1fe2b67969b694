"""ivqa against its peers and the floor: the same model, images, prompts, resolution, dtype and token budgets.

python -m benchmarks.eval_speed --peer PYTHON short    eight short answers an image
python -m benchmarks.eval_speed --peer PYTHON all      all eight tasks, a second adapter, and ten times the images

PYTHON belongs to an environment with lmms-eval 0.7.3 and ivqa. --llama-cpp adds that server as a peer.
benchmarks/README.md says how to set both up.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.engine_speed import SMOLVLM
from benchmarks.optimisations import REPLACED
from benchmarks.random_vlm import ARCHITECTURES, random_vlm
from benchmarks.timing import spread
from ivqa.data.export import export
from ivqa.data.loading import open_split
from ivqa.data.rows import Example
from ivqa.data.split import Split
from ivqa.data.store import Manifest, write_data_set
from ivqa.models.loading import describe_model
from ivqa.models.settings import ModelSettings
from ivqa.scoring.prompts import prompt_text

IMAGE_SIZE = 512
SHORT_QUESTIONS = 8


def with_short_answers(split: Split, images: int) -> Iterator[Example]:
    """An image has fewer than eight such questions of its own, so it is also asked some of the next images'."""
    examples = list(split.examples())
    for index, example in enumerate(examples[:images]):
        asked = (one for later in examples[index:] for one in later.questions if one.kind not in {"boxes", "text"})
        distinct = islice({one.question: one for one in asked}.values(), SHORT_QUESTIONS)
        name = example.scene.image_id
        yield Example(example.scene, [one.model_copy(update={"id": f"{name}#{n}"}) for n, one in enumerate(distinct)])


def write_data(folder: Path, work: str, images: int, more: int) -> None:
    split = open_split(None, limit=images + 3 if work == "short" else images * more)
    examples = with_short_answers(split, images) if work == "short" else split.examples()
    folder.mkdir()
    write_data_set(folder, Manifest(tasks=split.tasks), {"test": examples}, write_card=lambda *_: None)


def saved_random_model(name: str, data: Path, folder: Path) -> str:
    split = open_split(data)
    texts = [prompt_text(case.question, split.tasks[case.question.task]) for case in split.cases()]
    vlm = random_vlm(name, texts, IMAGE_SIZE)
    vlm.network.save_pretrained(folder)
    vlm.processor.save_pretrained(folder)
    return str(folder)


def child(python: str, module: str, **arguments: object) -> dict:
    """Run one side in a new process with an empty feature cache."""
    with tempfile.TemporaryDirectory() as cache:
        variables = os.environ | {"IVQA_CACHE": cache, "HF_DATASETS_CACHE": cache}
        command = [python, "-m", f"benchmarks.{module}", json.dumps(arguments, default=str)]
        done = subprocess.run(command, env=variables, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{done.stderr[-3000:]}\n{module} failed.")
    run = json.loads(done.stdout.splitlines()[-1])
    print(f"  {module}: {run['seconds']:.1f} s, {run['gigabytes']:.2f} GB", flush=True)
    return run


def report(ours: list[dict], variants: dict[str, list[dict]], peers: dict[str, list[dict]], images: int) -> None:
    for name, runs in peers.items():
        same = sum(text == runs[0]["replies"][key] for key, text in ours[0]["replies"].items())
        print(f"{name}: {spread(run['seconds'] / images for run in runs)} s an image, ", end="")
        print(f"peak {max(run['gigabytes'] for run in runs):.2f} GB, {same} replies the same as ivqa's")
    for title, found in [("ivqa", ours), *variants.items()]:
        for key, state in [("seconds", ""), ("cached", ", features cached")]:
            seconds = median(run[key] for run in found)
            ratios = [
                f"{median(run['seconds'] for run in runs) / seconds:.1f} times {name}" for name, runs in peers.items()
            ]
            print(f"{title}{state}: {spread(run[key] / images for run in found)} s an image", *ratios, sep=", ")
    parts = [f"{name} {median(run['floor'][name] for run in ours) / images:.3g}" for name in ours[0]["floor"]]
    print(f"floor: {', '.join(parts)} s an image")
    print(f"ivqa over the floor: {spread(run['seconds'] / sum(run['floor'].values()) for run in ours)}")
    print(f"ivqa's peak: {max(run['gigabytes'] for run in ours):.2f} GB")
    print(f"{len(ours[0]['replies'])} replies with {ours[0]['tokens']} tokens", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", choices=["short", "all"])
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--llama-cpp", metavar="COMMAND", help="llama-server with its --model and --mmproj")
    parser.add_argument("--peer-batch", type=int, default=8)
    parser.add_argument("--model", default=SMOLVLM, help=f"a Hub id, a folder, or {' or '.join(ARCHITECTURES)}")
    parser.add_argument("--dtype", default="auto")
    parser.add_argument("--images", type=int, default=8)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--without", nargs="+", default=[], choices=REPLACED, help="also run ivqa without each")
    parser.add_argument("--more", type=int, default=10, help="last, run this many times the images; 1 for no such run")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        data, tasks, model, images = Path(scratch, "data"), Path(scratch, "tasks"), options.model, options.images
        write_data(data, options.work, images, options.more)
        if options.peer:
            export(data, tasks, "lmms-eval", limit=images)
        if model in ARCHITECTURES:
            model = saved_random_model(model, data, Path(scratch, "model"))
        identity = describe_model(ModelSettings(model=model, dtype=options.dtype))
        both = {"model": identity.model, "dtype": identity.dtype, "image_size": IMAGE_SIZE}
        print(f"{options.model}, {identity.dtype}, {options.work}, {images} images", flush=True)

        ours, variants, peers, own = [], defaultdict(list), defaultdict(list), {"data": data, "images": images}
        for _ in range(options.repeats):
            if options.peer:
                python, batch = str(Path(options.peer).absolute()), options.peer_batch
                peers["lmms-eval"].append(child(python, "lmms_eval_run", tasks=tasks, batch_size=batch, **both))
            if options.llama_cpp:
                served = {"command": options.llama_cpp, "slots": options.peer_batch, "image_size": IMAGE_SIZE}
                peers["llama.cpp"].append(child(sys.executable, "llama_cpp_run", **served, **own))
            ours.append(child(sys.executable, "ivqa_run", also=["cached", "floor"], **own, **both))
            for name in options.without:
                run = child(sys.executable, "ivqa_run", also=["cached"], without=[name], **own, **both)
                variants[f"without {name}"].append(run)
        report(ours, variants, peers, images)
        if options.work == "all" and options.more > 1:
            many = images * options.more
            run = child(sys.executable, "ivqa_run", data=data, images=many, also=[], **both)
            print(f"ivqa on {many} images: {run['seconds'] / many:.3g} s an image, peak {run['gigabytes']:.2f} GB")
            print(f"{len(run['replies'])} replies with {run['tokens']} tokens")


if __name__ == "__main__":
    main()
