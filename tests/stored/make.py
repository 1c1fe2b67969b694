"""`python -m tests.stored.make v2` stores what today's ivqa writes. Do so once for each new format version.

Where only the data sets' format is new, `python -m tests.stored.make data-v2` stores a data set alone.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from safetensors.torch import load_file, save_file

import ivqa
from tests.models.tiny import tiny_model
from tests.scenes.poses import small_propose
from tests.studio import make_studio

PLACE = "/stored"  # stands for the folder in the records that name their model or data by path
TRAINING = {
    "bsi_steps": 1,
    "steps": 2,
    "images_per_step": 1,
    "lora_rank": 2,
    "checkpoint_every": 1,
    "validate_every": 0,
}
SMALL = {"image_size": 64, "dtype": "float32", "device": "cpu"}


def replace_in_records(folder, old, new, pattern="*/*.json"):
    for path in folder.glob(pattern):
        path.write_text(path.read_text().replace(old, new))


def evaluate(folder, run="run", **more):
    model = ivqa.ModelSettings(model=str(folder / "smolvlm"), adapter=folder / "training", **SMALL)
    return ivqa.evaluate(model, folder / run, data=folder / "data", split="train", max_new_tokens=4, **more)


def store_stopped_run(folder):
    """A run as a kill leaves it, in the middle of a line, and beside it the replies that it would have ended with."""
    run = folder / "stopped_run"
    evaluate(folder, run.name, limit=2)
    lines = shutil.copy(run / "answers.jsonl", folder / "stopped_run_answers.jsonl").read_text().splitlines(True)
    (run / "answers.jsonl").write_text("".join(lines[:5]) + lines[5][:30])
    shutil.rmtree(run / "thumbnails")
    for name in ("results.json", "report.html"):
        (run / name).unlink()


def train(folder):
    settings = ivqa.read_recipe(model=str(folder / "smolvlm"), data=str(folder / "data"), **TRAINING, **SMALL)
    return ivqa.train(settings, folder / "training")


def store_parser(folder):
    """Its weights are set to 0, which lets megabytes of them shrink in an archive."""
    settings = ivqa.ParserSettings(backbone="test_resnet", pretrained=False, steps=1, images_per_step=2, **SMALL)
    parser = ivqa.train_parser(folder / "photos", folder / "parsing", settings)
    (weights,) = parser.glob("*.safetensors")
    save_file({name: weight * 0 for name, weight in load_file(weights).items()}, weights)
    shutil.make_archive(folder / "parser", "gztar", parser)
    shutil.rmtree(folder / "parsing")


if __name__ == "__main__":
    folder = Path(__file__).with_name(sys.argv[1]).resolve()
    if folder.name.startswith("data-"):
        with tempfile.TemporaryDirectory() as photos:
            sources = [make_studio(Path(photos) / "photos", images=3), small_propose(Path(photos) / "poses", images=2)]
            ivqa.build(sources, folder, split="3:1:1")
        (folder / ".ivqa.lock").unlink()
        sys.exit()
    folder.mkdir()
    tiny_model("smolvlm", folder)
    ivqa.build(make_studio(folder / "photos", images=9), folder / "data", split="3:1:1")
    train(folder)
    replace_in_records(folder, str(folder), PLACE, "training/*/*.json")  # before the run records their digest
    evaluate(folder, limit=1)
    store_stopped_run(folder)
    store_parser(folder)
    shutil.rmtree(folder / "photos")
    for unwanted in [folder / "run/report.html", *folder.rglob(".ivqa.lock")]:
        unwanted.unlink()
    replace_in_records(folder, str(folder), PLACE)
