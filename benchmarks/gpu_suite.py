"""Every GPU figure and profile in under ten minutes, on random weights, so that no network is needed.

    python -m benchmarks.gpu_suite --out runs/gpu

Each job is a process of its own, so one that fails costs no other figure. Jobs run in the order of their worth, and
those that the time does not reach are named. The same command goes on with those.
"""

import argparse
import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def jobs(model: str, images: int) -> dict[str, str]:
    same = f"--model {model} --repeats 1"
    evaluation = f"engine_speed {same} --images {images} --workloads short mixed --plain-batches 256"
    training = f"training_speed {same} --images {max(4, images // 4)} --images-per-step 4 --more 1"
    return {"evaluation": f"{evaluation} --profile", "training": f"{training} --profile"}


def run(command: str, log: Path, seconds: float) -> str:
    if seconds <= 0:
        return "not begun"
    with log.open("w") as file:
        process = subprocess.Popen(
            [sys.executable, "-m", *f"benchmarks.{command}".split()],
            stdout=file,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    try:
        return f"failed; see {log}" if process.wait(seconds) else "done"
    except subprocess.TimeoutExpired:
        return "out of time"
    finally:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)  # with its own children, which hold the GPU


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--model", default="qwen3-vl-2b")
    parser.add_argument("--images", type=int, default=64, help="in evaluation; training takes a quarter")
    parser.add_argument("--minutes", type=float, default=9.5)
    options = parser.parse_args()

    options.out.mkdir(parents=True, exist_ok=True)
    end, undone = time.monotonic() + 60 * options.minutes, []
    for name, command in jobs(options.model, options.images).items():
        done, log = options.out / f"{name}.txt", options.out / f"{name}.unfinished.txt"
        outcome = "done" if done.is_file() else run(command, log, end - time.monotonic())
        if outcome != "done":
            undone.append(f"{name} ({outcome})")
            continue
        if log.is_file():
            log.replace(done)
        print(
            f"## {name}", *(line for line in done.read_text().splitlines() if " times " in line), sep="\n", flush=True
        )
    if undone:
        raise SystemExit(f"Not measured: {', '.join(undone)}")


if __name__ == "__main__":
    main()
