"""SAM2 from a point, a true box, a VLM's boxes and a tuned VLM's boxes, on the same rendered test images.

    python -m benchmarks.parsing_prompts --out runs/prompts --images 48 --adapter bsi=runs/bsi/adapter

Only Disability classes are prompted. Every run resumes, so more images or adapters can be added later.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.stats import bootstrap

from ivqa.evaluation.tables import Table
from ivqa.models.settings import ModelSettings
from ivqa.parsing.classes import DISABILITY
from ivqa.parsing.load import Selection, load_labelled
from ivqa.parsing.prompted.objects import GROUP_COLUMNS
from ivqa.parsing.prompted.prompt import MASK_FOLDER, prompt_parsing
from ivqa.parsing.prompted.settings import LESSON_WORDING, PromptSettings
from ivqa.parsing.scorer import ParsingScorer, mean_iou
from ivqa.scenes.images import read_id_map


def pixel_counts(run, images):
    """[images, 3, Disability classes]."""
    scorer = ParsingScorer()
    for image in images:
        scorer.update(image.maps().classes, read_id_map(run / MASK_FOLDER / "semantic" / f"{image.name}.png"))
    return np.stack([one.counts.regions[:, scorer.groups[DISABILITY]] for one in scorer.images])


def gap_closed(images, *runs):
    """The share of the way from the first run's mIoU to the last's that the middle one goes, with a 95% interval."""
    counts = [pixel_counts(run, images) for run in runs]
    groups = np.unique([image.group for image in images], return_inverse=True)[1]

    def share(drawn):
        kept = np.concatenate([np.flatnonzero(groups == group) for group in drawn])
        start, reached, end = (mean_iou(one, kept)[0] for one in counts)
        return (reached - start) / (end - start)

    every = np.unique(groups)
    return share(every), *bootstrap([every], share, n_resamples=2000, method="percentile", rng=0).confidence_interval


def main(flags):
    selection = Selection(limit=flags.images)
    base = ModelSettings(model=flags.model)
    methods = {"point": {"method": "point"}, "box": {"method": "box"}, "vlm": {"method": "vlm", "model": base}}
    adapters = dict(pair.split("=", 1) for pair in flags.adapter)
    for name, folder in adapters.items():
        tuned = ModelSettings(model=flags.model, adapter=folder)
        # The lessons have no line on how to write boxes.
        methods[name] = {"method": "vlm", "model": tuned, "hint": False, "wording": LESSON_WORDING}
    rows = []
    for name, chosen in methods.items():
        results = prompt_parsing(flags.data, flags.out / name, PromptSettings(**chosen, group=DISABILITY), selection)
        print(f"{name}: {results.conditions()}", flush=True)
        rows.append([name, *results.groups[DISABILITY].cells()])
    print("\n" + Table(["Prompt", *GROUP_COLUMNS], rows).markdown())
    images = load_labelled(flags.data, selection).images
    for name in adapters:
        share, low, high = gap_closed(images, *(flags.out / run for run in ("vlm", name, "box")))
        print(f"\n{name} closes {share:.1%} of the gap to the true box (95% interval {low:.1%} to {high:.1%}).")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--data", default="built-in@2")
    parser.add_argument("--images", type=int, default=48)
    parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
    parser.add_argument("--adapter", action="append", default=[], metavar="NAME=FOLDER")
    main(parser.parse_args())
