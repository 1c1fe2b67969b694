"""A training folder and the processes that work on it."""

import importlib.util
import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.state import AcceleratorState
from pydantic import BaseModel

from ivqa.core.errors import IvqaError
from ivqa.core.files import locked_folder, write_json
from ivqa.core.records import check_same_run, read_record
from ivqa.core.seeds import seed_of
from ivqa.models.hardware import choose_device, reclaim_threads
from ivqa.tuning.loop.settings import FREE_SETTINGS, LoopSettings

RECORD_FILE = "training.json"
MIXED_PRECISION = {"float32": "no", "bfloat16": "bf16", "float16": "fp16"}


class TrainingRecord(BaseModel):
    """Everything that decides the trained weights."""

    format_version: int = 1
    settings: dict[str, Any]


@dataclass(frozen=True)
class Run:
    folder: Path
    settings: LoopSettings
    accelerator: Accelerator
    record: TrainingRecord

    def begin(self) -> None:
        """Claim the folder. Until now nothing was written, so a run that could not start leaves nothing behind."""
        if self.accelerator.is_main_process:
            write_json(self.folder / RECORD_FILE, self.record.model_dump())
        if self.settings.trackers:
            shown = {name: str(value) for name, value in self.record.settings.items()}
            self.accelerator.init_trackers("ivqa", shown)


@contextmanager
def open_run(
    folder: Path,
    settings: LoopSettings,
    record: Mapping[str, Any],
    dtype: str = "float32",
    device: str | None = None,
    unused_weights: bool = False,
) -> Iterator[Run]:
    """Lock `folder` for a new run, or for the one that it holds. Build the model inside the block: torch is seeded.

    `record` is whatever else decides the weights, such as the model and the data's fingerprint; resuming with another
    value is refused. Unless `dtype` is float32, forward passes are autocast to it. Set `unused_weights` if a forward
    pass may leave a trainable weight out.
    """
    for tracker in settings.trackers:
        if not importlib.util.find_spec(tracker):
            raise IvqaError(f"The tracker {tracker} is not installed. Run `pip install {tracker}`.")
    reclaim_threads()
    # accelerate keeps its first precision and device for the life of the process, unless it is told to forget.
    AcceleratorState._reset_state(reset_partial_state=not torch.distributed.is_initialized())
    chosen = choose_device(device)
    if chosen.type == "cuda":
        torch.cuda.set_device(chosen)  # a lone process trains on the current GPU
    accelerator = Accelerator(
        cpu=chosen.type == "cpu",
        mixed_precision=MIXED_PRECISION[dtype],
        log_with=list(settings.trackers) or None,
        project_dir=folder,
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=unused_weights)],
    )
    if settings.images_per_step % accelerator.num_processes:
        raise IvqaError(
            f"{accelerator.num_processes} processes cannot share {settings.images_per_step} images a step evenly. "
            f"Set images_per_step to a multiple of {accelerator.num_processes}."
        )
    fixed = settings.model_dump(include=set(LoopSettings.model_fields) - FREE_SETTINGS)
    wanted = TrainingRecord(settings=json.loads(json.dumps({**fixed, "dtype": dtype, **record}, default=str)))
    with ExitStack() as stack:
        if accelerator.is_main_process:
            stack.enter_context(locked_folder(folder))
            saved = folder / RECORD_FILE
            check_same_run(saved, wanted.settings, lambda: read_record(TrainingRecord, saved).settings)
        accelerator.wait_for_everyone()
        torch.manual_seed(seed_of(settings.seed, "initial weights"))
        yield Run(folder, settings, accelerator, wanted)
        for tracker in accelerator.trackers:
            tracker.finish()
        accelerator.wait_for_everyone()
