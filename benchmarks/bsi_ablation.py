"""Does BSI help? The base model, plain fine-tuning, and BSI then fine-tuning, at the same total number of steps.

python -m benchmarks.bsi_ablation --out runs/bsi-ablation [--config cpu] [--photos DATA]

Every arm is scored at one image size, with and without the image. The same command resumes where it stopped.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from ivqa.core.errors import IvqaError
from ivqa.core.files import write_file
from ivqa.core.pages import markdown_table
from ivqa.evaluation.evaluate import evaluate
from ivqa.evaluation.results import Results
from ivqa.tuning.settings import TrainSettings, parse_changes, read_recipe
from ivqa.tuning.train import resolve, train

Arms = dict[str, list[Results]]  # a result for each seed


def compare(settings: TrainSettings, out: Path, seeds: Sequence[int], limit: int, photos: str | None = None) -> str:
    """Train and score whatever `out` lacks, and give the tables in Markdown."""
    if not (settings.bsi_steps and settings.steps):
        raise IvqaError("There is nothing to compare unless bsi_steps and steps are both above 0.")
    settings = resolve(settings)[0]
    total = settings.bsi_steps + settings.steps
    arms = {"base": None, "plain": {"bsi_steps": 0, "steps": total}, "bsi": {}}
    views = {"Test split": {"data": settings.data, "limit": limit}}
    views["Without the image"] = views["Test split"] | {"blind": True}
    if photos:
        views["Photos"] = {"data": photos}

    scores: dict[str, Arms] = {view: {arm: [] for arm in arms} for view in views}
    for arm, seed in [("base", None), *((arm, seed) for seed in seeds for arm in ("plain", "bsi"))]:
        folder = out / (arm if seed is None else f"{arm}-{seed}")
        adapter = (
            None if seed is None else train(settings.model_copy(update=arms[arm] | {"seed": seed}), folder / "training")
        )
        model = settings.model_settings.model_copy(update={"adapter": adapter})
        for view, asked in views.items():
            scores[view][arm].append(evaluate(model, folder / view.lower().replace(" ", "-"), **asked))

    heading = (
        f"{settings.model} at image size {settings.image_size}. `plain` has {total} steps on the tasks; `bsi` has "
        f"{settings.bsi_steps} of lessons, then {settings.steps}. A cell is the mean over seeds {list(seeds)}, the "
        "lowest and the highest seed, and the share of replies that could not be read."
    )
    return "\n\n".join([heading, *(table(view, results) for view, results in scores.items())]) + "\n"


def table(title: str, arms: Arms) -> str:
    base = arms["base"][0]
    rows = []
    for task, score in base.tasks.items():
        cells = []
        for runs in arms.values():
            values = [run.tasks[task].value for run in runs]
            ends = f" ({min(values):.3f} to {max(values):.3f})" if len(values) > 1 else ""
            cells.append(f"{fmean(values):.3f}{ends}, {fmean(run.tasks[task].unparsed / score.n for run in runs):.0%}")
        pairs = zip(arms["bsi"], arms["plain"], strict=True)
        gains = ", ".join(f"{bsi.tasks[task].value - plain.tasks[task].value:+.3f}" for bsi, plain in pairs)
        rows.append([task, str(score.n), f"{score.prior:.3f}", *cells, gains])
    body = markdown_table(["task", "n", "prior", *arms, "bsi minus plain, by seed"], rows)
    return f"### {title}: {base.images} images, fingerprint {base.data.fingerprint}\n\n{body}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--config", default="cpu", help="a recipe of `ivqa train`")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a change to the recipe")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1])
    parser.add_argument("--limit", type=int, default=200, help="test images")
    parser.add_argument("--photos", metavar="DATA", help="a second data set, whose test split every arm is scored on")
    options = parser.parse_args()
    try:
        settings = read_recipe(options.config, **parse_changes(options.set))
        tables = compare(settings, options.out, options.seeds, options.limit, options.photos)
    except IvqaError as error:
        parser.exit(2, f"Error: {error}\n")
    write_file(options.out / "tables.md", tables)
    print(tables)


if __name__ == "__main__":
    main()
