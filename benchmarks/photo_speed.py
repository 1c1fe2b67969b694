"""Commands on 12-megapixel photos, against decoding those photos once.

    python -m benchmarks.photo_speed --images 16 [--profile review]

The photos are rendered scenes, enlarged and given a camera's grain, with their masks as X-AnyLabeling's polygons.
Times are CPU time on one core, without imports.
"""

import argparse
import cProfile
import json
import os
import pstats
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from ivqa.data.build import build
from ivqa.data.loading import open_split
from ivqa.parsing.score import score_parsing
from ivqa.scenes.convert import convert
from ivqa.scenes.drawing import save_contact_sheet
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.images import open_upright
from ivqa.scenes.review.report import review
from ivqa.scenes.source import read_source

PIXELS = 12e6


def make_photos(folder, images):
    folder.mkdir()
    for number, example in enumerate(open_split(None, limit=images).examples()):
        scene, photo = example.scene, folder / f"{number}.jpg"
        scale = (PIXELS / scene.width / scene.height) ** 0.5
        width, height = round(scene.width * scale), round(scene.height * scale)
        grain = np.random.default_rng(number).integers(0, 12, (height, width, 1), np.uint8)
        pixels = np.minimum(np.asarray(open_upright(scene.image).resize((width, height))), 243) + grain
        Image.fromarray(pixels).save(photo, quality=90)
        record = json.loads(write_labelme(scene, folder.parent / "small", mask_shapes=False).read_text())
        for shape in record["shapes"]:
            shape["points"] = (np.array(shape["points"]) * scale).tolist()
        record |= {"imagePath": photo.name, "imageWidth": width, "imageHeight": height}
        photo.with_suffix(".json").write_text(json.dumps(record))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=16)
    parser.add_argument("--profile", nargs="*", default=[], metavar="COMMAND")
    flags = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as scratch:
        out, photos, seconds = Path(scratch), Path(scratch, "photos"), {}
        make_photos(photos, flags.images)
        convert(photos, out / "predicted", "masks")
        for path in out.glob("predicted/semantic/*.png"):  # only the truth may ignore pixels
            Image.open(path).point(lambda value: value % 255).save(path)
        print(f"{sum(one.stat().st_size for one in photos.glob('*.jpg')) / flags.images / 1e6:.1f} MB a photo")
        commands = {
            "decoding": lambda: [Image.open(photo).load() for photo in photos.glob("*.jpg")],
            "review": lambda: review(photos, out=out / "review"),
            "inspect": lambda: save_contact_sheet(read_source(photos).scenes, out / "sheet.png"),
            "convert": lambda: convert(photos, out / "masks", "masks"),
            "parsing-score": lambda: score_parsing(photos, out / "predicted", default_score=1, out=out / "scores"),
            "build": lambda: build([photos], out / "data", split="test"),
        }
        for name, command in commands.items():
            profile, start = cProfile.Profile(), time.process_time()
            profile.runcall(command) if name in flags.profile else command()
            seconds[name] = (time.process_time() - start) / flags.images
            print(f"{name}: {1000 * seconds[name]:.0f} ms a photo, {seconds[name] / seconds['decoding']:.1f} decodings")
            if name in flags.profile:
                pstats.Stats(profile).sort_stats("cumulative").print_stats(32)


if __name__ == "__main__":
    main()
