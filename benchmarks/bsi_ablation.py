"""Does BSI help? The base model, BSI, and plain fine-tuning that is given as much time.

python -m benchmarks.bsi_ablation --out runs/bsi-ablation [--config cpu] [--photos DATA]
python -m benchmarks.bsi_ablation --out runs/ingredients --ingredients --seeds 0 --split validation

Every arm is scored at one image size. The same command resumes where it stopped.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

import ivqa
from ivqa.core.files import write_file
from ivqa.core.pages import markdown_table
from ivqa.evaluation.results import score_text
from ivqa.finetune.adapter import ALIGN_ADAPTER
from ivqa.finetune.settings import TrainSettings, parse_changes
from ivqa.finetune.train import resolve
from ivqa.scoring.diagnoses import Diagnosis
from ivqa.training.run import read_log

INGREDIENTS = {  # the digit heads also go with alignment and with the attention loss, and the hold loss with them
    "hold loss": {"hold_loss": 0},
    "general prompts": {"general_share": 0},
    "digit heads": {"boxes": "cxcywh_80"},
    "attention loss": {"attention_loss": 0},
    "alignment": {"align_steps": 0},
    "more intact people": {"intact_share": 0},
    "questions with lessons": {"questions_with_lessons": 0},
}
# An arm that changes only these takes over the whole's alignment. Any other aligns for itself.
AFTER_ALIGNMENT = {"hold_loss", "general_share", "intact_share", "questions_with_lessons"}
# Both, since a model can lower either by raising the other.
BIASES = {"invented": "intact people given a difference", "called_intact": "limb differences called intact"}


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


def against_plain(
    settings: TrainSettings, out: Path, seeds: Sequence[int], limit: int, split: str = "test", photos: str | None = None
) -> str:
    """Train and score whatever `out` lacks, with and without the image, and give the tables in Markdown."""
    settings = _resolved(settings)
    views = {f"The {split} split": {"data": settings.data, "split": split, "limit": limit}}
    views["Without the image"] = views[f"The {split} split"] | {"blind": True}
    views |= {"Photos": {"data": photos}} if photos else {}
    runs: dict[str, dict[str, list[Path]]] = {view: defaultdict(list) for view in views}
    minutes = []

    def run(arm: str, seed: int | None = None, **changes: object) -> Path:
        folder, adapter = out / f"{arm}{'' if seed is None else f'-{seed}'}", None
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

    parts = [markdown_table(["arm", "seed", "steps", "minutes in steps"], minutes)]
    for view, arms in runs.items():
        table = ivqa.compare({"plain": arms["plain"], **arms}).table()
        parts += [f"### {view}", markdown_table(table.header, table.rows), *table.notes]
    return "\n\n".join(parts) + "\n"


def without_ingredients(settings: TrainSettings, out: Path, seeds: Sequence[int], limit: int, split: str) -> str:
    """BSI's scores, and the paired change in each when one of the ingredients that `settings` has is left out."""
    settings = _resolved(settings)
    had = {name: changes for name, changes in INGREDIENTS.items() if settings.model_copy(update=changes) != settings}
    arms = {"whole": {}} | {f"no {name}": changes for name, changes in had.items()}
    runs, diagnoses = defaultdict(list), defaultdict(list)
    for seed in seeds:
        aligned = out / f"whole-{seed}" / "training" / ALIGN_ADAPTER
        for arm, changes in arms.items():
            folder, chosen = out / f"{arm} {seed}".replace(" ", "-"), changes | {"seed": seed}
            if changes and changes.keys() <= AFTER_ALIGNMENT and aligned.is_dir():
                chosen["start_from"] = aligned
            adapter = ivqa.train(settings.model_copy(update=chosen), folder / "training")
            model = settings.model_settings.model_copy(update={"adapter": adapter})
            results = ivqa.evaluate(model, folder / split, data=settings.data, split=split, limit=limit)
            runs[arm].append(folder / split)
            diagnoses[arm].append(results.diagnoses)

    rows, compared = [], ivqa.compare(runs).arms
    for name, arm in compared.items():
        scores = arm.differences if arms[name] else arm.scores
        cells = [score_text(score, signed=bool(arms[name])) for score in scores.values()]
        rows.append([name, *cells, *bias_cells(diagnoses[name]).values()])
    return markdown_table(["BSI", *compared["whole"].scores, *BIASES.values()], rows) + "\n"


def bias_cells(seeds: Sequence[Mapping[str, Diagnosis]]) -> dict[str, str]:
    """By heading, the mean over the seeds whose replies allow the diagnosis."""
    shares = {heading: [one[bias].value for one in seeds if bias in one] for bias, heading in BIASES.items()}
    return {heading: f"{fmean(share):.0%}" if share else "" for heading, share in shares.items()}


def _resolved(settings: TrainSettings) -> TrainSettings:
    if not (settings.bsi_steps and settings.steps):
        raise ivqa.IvqaError("There is nothing to compare unless bsi_steps and steps are both above 0.")
    return resolve(settings)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--config", default="cpu", help="a recipe of `ivqa train`")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a change to the recipe")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1])
    parser.add_argument("--split", default="test", help="validation, while settings are being chosen")
    parser.add_argument("--limit", type=int, default=200, help="images")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--photos", metavar="DATA", help="a second data set, whose test split every arm is scored on")
    either.add_argument("--ingredients", action="store_true", help="compare BSI with itself, less each of its parts")
    flags = parser.parse_args()
    try:
        shared = ivqa.read_recipe(flags.config, **parse_changes(flags.set)), flags.out, flags.seeds, flags.limit
        if flags.ingredients:
            tables = without_ingredients(*shared, flags.split)
        else:
            tables = against_plain(*shared, flags.split, flags.photos)
    except ivqa.IvqaError as error:
        parser.exit(2, f"Error: {error}\n")
    write_file(flags.out / "tables.md", tables)
    print(tables)


if __name__ == "__main__":
    main()
