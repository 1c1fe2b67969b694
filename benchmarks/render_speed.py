"""The renderer's CPU time for an image, and its peak memory on a short and a long run.

python -m benchmarks.render_speed
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean

from ivqa.render.folder import synthesize
from ivqa.render.synth import render_scene

SERIES = "speed"


def cpu_seconds(images: int, size: int, draft: bool) -> list[float]:
    """For each image, with each body's first use included."""
    seconds = []
    for index in range(images):
        start = time.process_time()
        render_scene(SERIES, index, size, draft=draft)
        seconds.append(time.process_time() - start)
    return seconds


def peak_megabytes(images: int, size: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        synthesize(Path(folder) / "scenes", images, size=size, workers=1)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=512)
    parser.add_argument("--timed", type=int, default=100, help="images to time")
    parser.add_argument("--runs", type=int, nargs="*", default=[100, 1000], help="images in each memory run")
    options = parser.parse_args()

    # Each measurement has a fresh process, so that it inherits no caches and no earlier peak.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as fresh:
        for draft in (False, True):
            seconds = fresh.submit(cpu_seconds, options.timed, options.size, draft).result()
            kind = "draft" if draft else "shaded"
            print(f"{kind}: mean {fmean(seconds):.2f} s, most {max(seconds):.2f} s", flush=True)
        peaks: list[float] = []
        for images in options.runs:
            peaks.append(fresh.submit(peak_megabytes, images, options.size).result())
            print(f"{images} images: peak {peaks[-1]:.0f} MB, {peaks[-1] / peaks[0]:.2f} times the first", flush=True)


if __name__ == "__main__":
    main()
