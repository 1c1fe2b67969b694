"""Stop each long command at random moments, and check what it leaves and what the same command then makes of it.

    python -m tests.trials.bad_days --rounds 20 [--faults kill ctrl_c full_disk --disk FOLDER]

FOLDER lies on a small file system of its own, which is filled: `mount -t tmpfs -o size=200m tmpfs FOLDER`.
"""

import argparse
import hashlib
import importlib
import json
import multiprocessing
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ivqa.cli.app import INTERRUPTED, main
from ivqa.core.scratch import PREFIX as SCRATCH_PREFIX
from ivqa.data.loading import open_split
from ivqa.data.store import read_manifest
from tests.models.tiny import tiny_model
from tests.studio import make_studio

FAULTS = ["kill", "ctrl_c", "full_disk"]
LARGEST_DISK = 1024**3
# Commands are forked from a process that has imported these, so that the moments fall in their work.
IMPORTED = ["timm", "peft", "matplotlib.figure", "ivqa.render.folder", "ivqa.data.build", "ivqa.evaluation.evaluate"]
IMPORTED += ["ivqa.finetune.train", "ivqa.parsing.parser.train", "ivqa.models.local"]


@dataclass
class Job:
    """Once `sign` exists the output passes for whole. `kept` is finished work that resuming must not do again."""

    arguments: str
    sign: str
    result: Callable[[Path], object]
    kept: Callable[[Path], set]


def file_digests(folder):
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.glob("[!.]*")}


def rendered_images(out):
    receipts = out.parent.glob(f".{out.name}.rendering/*/receipts/*.json")
    images = [path.parents[1] / "scenes" / f"{int(path.stem):06}.jpg" for path in receipts]
    return {(path.name, path.stat().st_mtime_ns) for path in [*images, *out.glob("*.jpg")] if path.exists()}


def stored_rows(out):
    examples = (one for name in read_manifest(out).splits for one in open_split(out, name).examples())
    return (out / "README.md").read_text(), [(one.scene.image, one.questions) for one in examples]


def whole_lines(path):
    return path.read_bytes().split(b"\n")[:-1] if path.exists() else []


def scores(out):
    return json.loads((out / "results.json").read_text())["tasks"], sorted(whole_lines(out / "answers.jsonl"))


def saved_steps(out):
    """A step that was run again would have other seconds."""
    lines = whole_lines(out / "log.jsonl")
    saved = [(out / "checkpoints" / "{stage}-{step:07}.pt".format(**json.loads(line))).exists() for line in lines]
    return set(lines[: max((number for number, is_saved in enumerate(saved, 1) if is_saved), default=0)])


def weights_in(name):
    def result(out):
        losses = [json.loads(line)["loss"] for line in whole_lines(out / "log.jsonl")]
        return losses, [path.read_bytes() for path in (out / name).glob("*.safetensors")]

    return result


SMALL = "--image-size 64 --dtype float32 --device cpu"
JOBS = {
    "synth": Job("synth --images 4 --size 64", "labels.csv", file_digests, rendered_images),
    "build": Job("build studio", "ivqa.json", stored_rows, lambda out: set()),
    "eval": Job(
        f"eval --model smolvlm --data data --split train --limit 8 --max-new-tokens 6 --batch-size 8 {SMALL}",
        "results.json",
        scores,
        lambda out: set(whole_lines(out / "answers.jsonl")),
    ),
    "train": Job(
        f"train --model smolvlm --data data --config vlm.yaml {SMALL}", "adapter", weights_in("adapter"), saved_steps
    ),
    "parsing train": Job(
        f"parsing train studio --config parser.yaml {SMALL}", "parser", weights_in("parser"), saved_steps
    ),
}
LOOP = {"steps": 6, "images_per_step": 2, "checkpoint_every": 2, "validate_every": 0}
RECIPES = {
    "vlm.yaml": LOOP | {"bsi_steps": 4, "train_images": 8, "lessons_per_image": 2, "questions_per_image": 2},
    "parser.yaml": LOOP | {"backbone": "test_resnet", "pretrained": False},
}


def prepare():
    make_studio(Path("studio"), images=30)
    tiny_model("smolvlm", Path())
    for name, recipe in RECIPES.items():
        Path(name).write_text(json.dumps(recipe))
    main(["build", "studio", "--out", "data"])


def forked(function, *arguments, stop=None, after=None):
    """Its exit status and output. Ctrl-C reaches all of its processes, as from a terminal; a kill only the first."""
    with tempfile.TemporaryFile("w+") as output:

        def run():
            os.setpgrp()
            signal.signal(signal.SIGINT, signal.default_int_handler)
            for stream in (sys.stdout, sys.stderr):
                os.dup2(output.fileno(), stream.fileno())
            function(*arguments)

        process = multiprocessing.get_context("fork").Process(target=run)
        process.start()
        process.join(after)
        if process.is_alive():
            (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
            process.join()
            time.sleep(0.2)  # for its workers to follow it
        output.seek(0)
        return process.exitcode, output.read()


def command(job, out, **stopping):
    return forked(main, [*job.arguments.split(), "--out", str(out)], **stopping)


def stopped(job, out, fault, share, seconds, size):
    """Run a job until `share` of its time or of its bytes, and check how it ends. False if it finished first."""
    if fault == "full_disk":
        ballast = out.with_name("ballast")
        with ballast.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(out.parent).free - int(share * size))
        status, said = command(job, out)
        ballast.unlink()
        assert status == 0 or (status == 2 and "space" in said), said
    else:
        stop = signal.SIGKILL if fault == "kill" else signal.SIGINT
        status, said = command(job, out, stop=stop, after=0.05 + share * seconds)
        assert status in (0, -signal.SIGKILL) or (status == INTERRUPTED and "same command" in said), (status, said)
    assert "Traceback" not in said, said
    return status != 0


def trial(job, out, expected, *stopping):
    was_stopped = stopped(job, out, *stopping)
    looks_whole, kept = (out / job.sign).exists(), job.kept(out)
    assert not looks_whole or job.result(out) == expected, "a partial output passes for a whole one"
    if not (looks_whole and job is JOBS["synth"]):  # which never writes into a finished folder
        status, said = command(job, out)
        assert status == 0, said
    assert job.result(out) == expected, "the resumed output differs from an unbroken one"
    assert kept <= job.kept(out), "finished work was done again"
    assert not [*out.rglob(".*.partial"), *out.parent.glob(f"{SCRATCH_PREFIX}*")], "a draft is left"
    return {"stopped": was_stopped, "with work kept": was_stopped and bool(kept)}


def run_trials(name, faults, rounds, disk):
    job, unbroken, failures = JOBS[name], Path(name), 0
    started = time.monotonic()
    status, said = command(job, unbroken)
    assert status == 0, said
    assert job.kept(unbroken) or name == "build", "finished work is not found, so repeating it would go unnoticed"
    seconds, size = time.monotonic() - started, sum(path.stat().st_size for path in unbroken.rglob("*"))
    for fault in faults:
        counts, draws = Counter(), random.Random(f"{name} {fault}")
        while counts["stopped"] + counts["FAILED"] < rounds:
            share = draws.random()
            with tempfile.TemporaryDirectory(dir=disk if fault == "full_disk" else None) as scratch:
                try:
                    counts.update(trial(job, Path(scratch, "out"), job.result(unbroken), fault, share, seconds, size))
                except AssertionError as error:
                    counts["FAILED"] += 1
                    print(f"{name}, {fault} at {share:.0%}: {str(error)[-1500:]}", flush=True)
        print(f"{name}, {fault}:", ", ".join(f"{count:d} {what}" for what, count in counts.items()), flush=True)
        failures += counts["FAILED"]
    return failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=20, help="stops of each command by each fault")
    parser.add_argument("--commands", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--faults", nargs="+", choices=FAULTS, default=FAULTS[:2])
    parser.add_argument("--disk", type=lambda text: Path(text).absolute(), metavar="FOLDER")
    options = parser.parse_args()
    if "full_disk" in options.faults and not (options.disk and shutil.disk_usage(options.disk).total <= LARGEST_DISK):
        parser.error("full_disk needs --disk on a file system of at most 1 GB.")
    with tempfile.TemporaryDirectory() as work:
        os.environ["IVQA_CACHE"] = f"{work}/cache"
        for module in IMPORTED:
            importlib.import_module(module)
        os.chdir(work)
        status, said = forked(prepare)
        assert status == 0, said
        failed = sum(run_trials(name, options.faults, options.rounds, options.disk) for name in options.commands)
    sys.exit(bool(failed))
