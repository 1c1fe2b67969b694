"""Does BSI help? The base model, BSI, and plain fine-tuning that is given as much time.

python -m benchmarks.bsi_ablation --out runs/bsi-ablation [--config cpu] [--ingredients] [--photos DATA]

Every arm is scored at one image size, with and without the image. The same command resumes where it stopped.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import ivqa
from ivqa.core.files import write_file
from ivqa.core.pages import markdown_table
from ivqa.training.run import read_log
from ivqa.tuning.settings import TrainSettings, parse_changes
from ivqa.tuning.train import resolve

INGREDIENTS = {  # the digit heads also go with alignment, and with the attention loss
    "no alignment": {"align_steps": 0},
    "no digit heads": {"boxes": "cxcywh_80"},
    "no attention loss": {"attention_loss": 0},
    "no soft digits": {"soft_digits": False},
    "no questions with lessons": {"questions_with_lessons": 0},
    "no more intact people": {"intact_share": 0},
}


def plain_steps(bsi: Path, settings: TrainSettings) -> int:
    """As many as take the time of BSI's run. Both arms pay once for each image's features, which is not counted.

    A lesson among the tasks is taken to cost as much as a question. It costs less, so this errs on plain's side.
    """
    log, asked = read_log(bsi), settings.questions_per_image
    step = (
        fmean(line["seconds"] for line in log if line["stage"] == "tasks")
        * asked
        / (asked + settings.lessons_with_tasks)
    )
    return math.ceil(sum(line["seconds"] for line in log) / step)


def compare(
    settings: TrainSettings,
    out: Path,
    seeds: Sequence[int],
    limit: int,
    split: str = "test",
    photos: str | None = None,
    ingredients: bool = False,
) -> str:
    """Train and score whatever `out` lacks, and give the tables in Markdown."""
    if not (settings.bsi_steps and settings.steps):
        raise ivqa.IvqaError("There is nothing to compare unless bsi_steps and steps are both above 0.")
    settings = resolve(settings)[0]
    views = {f"The {split} split": {"data": settings.data, "split": split, "limit": limit}}
    views["Without the image"] = views[f"The {split} split"] | {"blind": True}
    views |= {"Photos": {"data": photos}} if photos else {}
    runs: dict[str, dict[str, list[Path]]] = {view: defaultdict(list) for view in views}
    minutes = []

    def run(arm: str, seed: int | None = None, **changes: object) -> Path:
        folder, adapter = out / f"{arm}{'' if seed is None else f' {seed}'}".replace(" ", "-"), None
        if seed is not None:
            adapter = ivqa.train(settings.model_copy(update=changes | {"seed": seed}), folder / "training")
            log = read_log(folder / "training")
            minutes.append([arm, str(seed), str(len(log)), f"{sum(line['seconds'] for line in log) / 60:.1f}"])
        model = settings.model_settings.model_copy(update={"adapter": adapter})
        for view, asked in views.items():
            runs[view][arm].append(folder / view.lower().replace(" ", "-"))
            ivqa.evaluate(model, runs[view][arm][-1], **asked)
        return folder / "training"

    for seed in seeds:
        run("plain", seed, bsi_steps=0, steps=plain_steps(run("bsi", seed), settings))
    run("base")
    for arm, changes in INGREDIENTS.items() if ingredients else ():
        run(arm, seeds[0], **changes)

    parts = [markdown_table(["arm", "seed", "steps", "minutes in steps"], minutes)]
    for view, arms in runs.items():
        table = ivqa.compare({"plain": arms["plain"], **arms}).table()
        parts += [f"### {view}", markdown_table(table.header, table.rows), *table.notes]
    return "\n\n".join(parts) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--config", default="cpu", help="a recipe of `ivqa train`")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a change to the recipe")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1])
    parser.add_argument("--split", default="test", help="validation, while settings are being chosen")
    parser.add_argument("--limit", type=int, default=200, help="images")
    parser.add_argument("--photos", metavar="DATA", help="a second data set, whose test split every arm is scored on")
    parser.add_argument("--ingredients", action="store_true", help="also BSI without each of its parts, for one seed")
    options = vars(parser.parse_args())
    try:
        tables = compare(ivqa.read_recipe(options.pop("config"), **parse_changes(options.pop("set"))), **options)
    except ivqa.IvqaError as error:
        parser.exit(2, f"Error: {error}\n")
    write_file(options["out"] / "tables.md", tables)
    print(tables)


if __name__ == "__main__":
    main()
