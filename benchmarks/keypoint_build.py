"""Time and peak memory of `ivqa build` on a file in ProPose's layout. Its images are tiny, so they cost little.

python -m benchmarks.keypoint_build --people 60000
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from ivqa.body.parts import LIMBS
from tests.scenes.poses import SIZE, save_poses, stick_figure


def write_source(folder: Path, people: int) -> None:
    """Five people in three images, as in ProPose."""
    draws, pixels, people_of = random.Random(0), np.random.default_rng(0), {}
    (folder / "images").mkdir(parents=True)
    for number in range(people * 3 // 5):
        bodies = [
            {limb: (draws.randrange(2), draws.random() < 0.6) for limb in draws.sample(LIMBS, draws.randrange(3))}
            for _ in range(1 + bool(number % 3))
        ]
        figures = [stick_figure(100 * place + 9 * draws.random(), **body) for place, body in enumerate(bodies)]
        people_of[f"{number}.jpg"] = figures
        picture = Image.fromarray(pixels.integers(0, 256, (16, 16), np.uint8)).resize(SIZE, Image.Resampling.NEAREST)
        picture.save(folder / f"images/{number}.jpg", quality=20)
    save_poses(folder / "propose.json", people_of)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=60_000)
    with tempfile.TemporaryDirectory() as work:
        write_source(source := Path(work, "source"), parser.parse_args().people)
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "ivqa", "build", source, "--out", Path(work, "data")], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu, wall = used.ru_utime + used.ru_stime, time.perf_counter() - started
    print(f"{wall:.0f} s, of which {cpu:.0f} s of CPU time; at most {used.ru_maxrss / 1024**2:.2f} GB")


if __name__ == "__main__":
    main()
