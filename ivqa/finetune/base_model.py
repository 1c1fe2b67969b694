"""What a run asks of the base model: its replies to general prompts, and a comparison at the end.

The first process does both alone, while no model that trains is in memory.
"""

import gc
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import torch

from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.files import staged, write_json
from ivqa.core.records import read_record
from ivqa.data.loading import open_split
from ivqa.finetune.general import Picture, Respondent
from ivqa.finetune.harm import HARM_FILE, Harm, add_to_card, measure_harm
from ivqa.finetune.lora import check_tunable
from ivqa.finetune.samples import Taught, Turn
from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.training_data import TrainingData, has_difference, is_intact
from ivqa.models.hardware import ALL_GPUS
from ivqa.models.weights import load_vlm
from ivqa.training.run import Run

GENERAL_FILE = "general.pth"  # its format is that of the training folder
DRAWS_OF_AN_IMAGE, MOST_GENERAL_IMAGES = 2, 1000
PHOTO_SHARE = 0.75  # of the images with general prompts, if there are enough ordinary photos
REPORTED_IMAGES = 24  # of each set


def general_turns(run: Run, settings: TrainSettings, data: TrainingData) -> dict[int, list[Turn]]:
    """By the image's index in `data`. The training folder keeps them: another machine may reply otherwise."""
    path = run.folder / "checkpoints" / GENERAL_FILE
    if is_main_process() and not path.is_file():
        rows = list(_taught_rows(run, settings, data))
        _free_memory()
        path.parent.mkdir(exist_ok=True)
        with staged(path) as draft:
            torch.save(rows, draft)
    run.accelerator.wait_for_everyone()
    turns = defaultdict(list)
    for index, (name, prompt, reply), taught in torch.load(path, weights_only=True):
        turns[index].append(Turn(name, prompt, reply, taught=Taught(*taught)))
    return dict(turns)


def report_harm(run: Run, settings: TrainSettings, data: TrainingData, result: Path) -> None:
    """Say it, keep it in the training folder, and put it in the adapter's card."""
    path = run.folder / HARM_FILE
    if is_main_process():
        if not path.is_file():
            tuned = {"adapter": result} if settings.lora_rank else {"model": str(result), "revision": None}
            loaders = partial(_load, run, settings), partial(_load, run, settings, **tuned)
            write_json(path, measure_harm(*loaders, _reported_sets(settings, data)).model_dump())
        harm = read_record(Harm, path)
        if (result / "README.md").is_file():
            add_to_card(result / "README.md", harm)
        notice(f"What tuning has changed, as {path} has it:\n{harm.table()}")
    run.accelerator.wait_for_everyone()


def _taught_rows(run: Run, settings: TrainSettings, data: TrainingData) -> Iterator[tuple]:
    draws = settings.general_share * (settings.bsi_steps + settings.steps) * settings.images_per_step
    count = min(math.ceil(draws / DRAWS_OF_AN_IMAGE), MOST_GENERAL_IMAGES)
    photos = range(len(data.train), len(data))[: math.ceil(PHOTO_SHARE * count)]
    indices = [*photos, *range(len(data.train))][:count]
    base = _load(run, settings)
    taught = base.teach([data.example(index).scene.image for index in indices], settings.seed)
    for index, turns in zip(indices, taught, strict=True):
        yield from ((index, tuple(turn[:3]), tuple(turn.taught or ())) for turn in turns)


def _reported_sets(settings: TrainSettings, data: TrainingData) -> dict[str, list[Picture]]:
    """Without a validation split, training images stand in, and are named as such."""
    name = "validation" if "validation" in data.train.split_names else "train"
    split = open_split(settings.data, name, settings.validation_images)
    kind, sets = f"{split.kind}{name} images".capitalize(), defaultdict(list)
    for scene in (example.scene for example in split.examples()):
        if has_difference(scene):
            sets[f"{kind} with a limb difference"].append(scene.image)
        else:
            sets[f"{kind} of intact people" if is_intact(scene) else f"Other {kind.lower()}"].append(scene.image)
    if data.held_out:
        sets["Held-out ordinary photos"] = [example.scene.image for example in data.held_out]
    return {title: pictures[:REPORTED_IMAGES] for title, pictures in sorted(sets.items())}


def _load(run: Run, settings: TrainSettings, **changes: object) -> Respondent:
    """A model that is too large for one GPU is spread over those that will share it in training."""
    _free_memory()
    device = ALL_GPUS if run.is_sharded and run.device.type == "cuda" else settings.device
    vlm = load_vlm(settings.model_settings.model_copy(update={"device": device, **changes}))
    check_tunable(vlm, settings)
    return Respondent(vlm, settings.engine)


def _free_memory() -> None:
    gc.collect()
    torch.cuda.empty_cache()
