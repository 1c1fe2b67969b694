"""Priming a model through the one loop, in three ever deeper stages."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ivqa.core.console import tracked
from ivqa.core.seeds import seeded
from ivqa.tuning.loop.fit import fit
from ivqa.tuning.loop.run import Run
from ivqa.tuning.loop.settings import LoopSettings
from ivqa.tuning.loop.stage import Batch, Draw, Stage
from ivqa.tuning.priming.primer import Depth, Primer
from ivqa.tuning.priming.views import Picture, Viewer
from ivqa.tuning.samples import BSI
from ivqa.tuning.survey import TrainingData
from ivqa.tuning.tunable import Tunable

FOLDER = "priming"
PRIMED_FAMILIES = ("idefics3", "smolvlm")  # their connector is one linear map of a square of patches
MOST_IMAGES = 2000  # their features are held in memory: 1.6 MB each for SmolVLM-256M
SCALE_IMAGES = 32
IMAGES_PER_STEP = 4
# A stage's steps for each of `priming_steps`, and its peak rates for LoRA and for the primer's own weights.
PLAN = {
    Depth.CONNECTOR: (4, {"lora": 0.0, "own": 2e-3}),
    Depth.PLACES: (0.25, {"lora": 3e-3, "own": 1e-3}),
    Depth.POINTING: (1, {"lora": 1.5e-3, "own": 5e-4}),
}


def prime(run: Run, tunable: Tunable, data: TrainingData) -> None:
    """Change the model in place. The steps are a run of their own in a subfolder, which resumes like any other."""
    settings = tunable.settings
    viewer = Viewer(tunable, data.train)
    indices = data.usable[BSI][:MOST_IMAGES]
    pictures = [viewer.picture(index) for index in tracked(indices, "Computing vision features", len(indices))]
    first = pictures[:SCALE_IMAGES]
    sample = viewer.views(first, [seeded()] * len(first), with_text=False)
    primer = Primer(tunable.vlm, sample.patches, sample.tokens)

    images_per_step = math.lcm(IMAGES_PER_STEP, settings.images_per_step)
    loop = LoopSettings(images_per_step=images_per_step, final_rate=0, checkpoint_every=250, seed=settings.seed)
    stages = [_stage(depth, settings.priming_steps, viewer, pictures, settings.seed) for depth in Depth]
    run.claim()
    fit(replace(run, folder=run.folder / FOLDER, settings=loop), primer, primer.trained_groups(), stages)
    run.accelerator.free_memory()
    primer.change_connector()


def _stage(depth: Depth, priming_steps: int, viewer: Viewer, pictures: Sequence[Picture], seed: int) -> Stage:
    def load(draws: list[Draw]) -> Batch:
        chosen, seeds = [pictures[draw.image] for draw in draws], [seeded(seed, depth.name, *draw) for draw in draws]
        return Batch(viewer.views(chosen, seeds, with_text=depth == Depth.POINTING), len(draws))

    share, rates = PLAN[depth]
    steps = math.ceil(share * priming_steps)
    return Stage(depth.name.lower(), steps, len(pictures), rates, load, lambda model, views: model(views, depth))
