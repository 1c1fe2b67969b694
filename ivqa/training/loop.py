"""The training loop.

The order of the images, the learning rate and dropout's seed all follow from the step's number. So a checkpoint needs
only weights and optimiser state for a resumed run to equal an unbroken one.
"""

import math
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

import torch
from accelerate.utils import broadcast_object_list, convert_outputs_to_fp32, gather_object

from ivqa.core.console import notice, tracked
from ivqa.core.errors import IvqaError
from ivqa.core.seeds import seed_of, seeded
from ivqa.models.hardware import is_out_of_memory, prefetch
from ivqa.training.checkpoints import (
    Checkpoints,
    TrainingState,
    load_weights,
    restore,
    snapshot,
    trained_weights,
)
from ivqa.training.muon import Muon
from ivqa.training.run import Run, plot_log
from ivqa.training.settings import LoopSettings
from ivqa.training.sharding import share_buffers

LOADING_THREADS = 4

Progress = Callable[[int, int], None]  # the steps that are done, and all steps


class Draw(NamedTuple):
    """One use of one image. Seed any augmentation from it, so that a resumed run sees what an unbroken one would."""

    epoch: int
    image: int


class Group(NamedTuple):
    """Weights, and their peak learning rate. Only matrices can suit Muon."""

    weights: Sequence[torch.nn.Parameter]
    rate: float
    suits_muon: bool = False


@dataclass(frozen=True)
class Batch:
    """`weight` is how many terms the loss of `inputs` sums, such as tokens or images. `counts` are logged."""

    inputs: Any
    weight: float
    counts: Mapping[str, int] = field(default_factory=dict)


class Stage(ABC):
    """`steps` optimiser steps on `images` images, with a model, optimiser and schedule of its own.

    Every process calls each method.
    """

    name: str
    steps: int
    batch_multiple = 1  # of the images in a step and in a batch, for a stage whose images cost next to nothing
    can_validate = False

    @property
    @abstractmethod
    def images(self) -> int:
        """How many an epoch has."""

    @abstractmethod
    def build(self, run: Run) -> tuple[torch.nn.Module, Sequence[Group]]:
        """The model, and what trains. It is called when the stage's turn comes, with torch seeded.

        The model is on `run.device`, or in main memory if `run.loads_once`.
        """

    @abstractmethod
    def load(self, draws: list[Draw]) -> Batch:
        """It runs in background threads."""

    @abstractmethod
    def loss(self, model: torch.nn.Module, inputs: Any) -> torch.Tensor:
        """A sum, not a mean. It must call `model`, which is the built one inside its wrappers."""

    def validate(self) -> dict[str, float]:
        """Scores, of which `score` is maximised: the stage ends with the weights that scored best."""
        raise NotImplementedError

    @abstractmethod
    def finish(self) -> None:
        """Save the trained model, on the main process. It may be called again on resuming."""


def fit(run: Run, stages: list[Stage], progress: Progress | None = None) -> None:
    """Train through each stage in turn, from the run's last checkpoint. `stages` is emptied, to free their models."""
    *starts, total = accumulate((stage.steps for stage in stages), initial=0)
    checkpoints = Checkpoints(run.folder / "checkpoints", {one.name: n for one, n in zip(stages, starts, strict=True)})
    saved = checkpoints.newest()
    done = saved["progress"]["done"] if saved else 0
    if done and run.accelerator.is_main_process:
        notice(f"{run.folder} has {done} of {total} steps done.")
    for start in starts:
        stage = stages.pop(0)
        if done <= start + stage.steps:
            _fit_stage(run, stage, checkpoints, saved, lambda done: progress(done, total) if progress else None)
            saved = None
            del stage
            run.accelerator.free_memory()
            run.accelerator.wait_for_everyone()  # the next stage reads what this one saved


def _fit_stage(
    run: Run, stage: Stage, checkpoints: Checkpoints, saved: dict[str, Any] | None, progress: Callable[[int], None]
) -> None:
    accelerator, settings, start = run.accelerator, run.settings, checkpoints.starts[stage.name]
    torch.manual_seed(seed_of(settings.seed, "initial weights"))
    model, groups = stage.build(run)
    groups = [group for group in groups if group.weights]
    if run.dtype != torch.float32:
        model.forward = convert_outputs_to_fp32(run.autocast()(model.forward))
    wrapped, optimizer = accelerator.prepare(model, _optimizer(groups, settings))
    if run.loads_once:
        share_buffers(model)
    scaler = torch.GradScaler(run.device.type, enabled=run.dtype == torch.float16)
    state = restore(saved, model, optimizer, scaler) if saved else TrainingState(done=start)
    run.cut_log(state.done)

    steps = range(state.done - start + 1, stage.steps + 1)
    threads = 1 if run.device.type == "cpu" else LOADING_THREADS
    loaded = prefetch(partial(_load, run, stage), steps, depth=threads + 1, threads=threads)
    for step in tracked(steps, f"Training ({stage.name})", len(steps)) if accelerator.is_main_process else steps:
        began = time.perf_counter()
        torch.manual_seed(seed_of(settings.seed, stage.name, step, accelerator.process_index))
        for options, group in zip(optimizer.param_groups, groups, strict=True):
            options["lr"] = group.rate * lr_schedule(step, stage.steps, settings)
        line = _step(run, stage, step, wrapped, optimizer, scaler, next(loaded))
        line["seconds"] = round(time.perf_counter() - began, 4)
        state.done += 1

        last = step == stage.steps
        if stage.can_validate and settings.validate_every and (last or step % settings.validate_every == 0):
            model.eval()
            with torch.no_grad(), run.autocast():
                line["validation"] = scores = broadcast_object_list([stage.validate()])[0]
            if state.best_score is None or scores["score"] >= state.best_score:
                state.best_score, state.best_weights = scores["score"], trained_weights(model)
        run.log(state.done, line)
        if last or "validation" in line or step % settings.checkpoint_every == 0:
            content = snapshot(model, optimizer, scaler, state)
            if accelerator.is_main_process:
                checkpoints.save(stage.name, step, content)
        if accelerator.is_main_process:
            progress(state.done)

    if state.best_weights:
        load_weights(model, state.best_weights)
    if accelerator.is_main_process:
        plot_log(run.folder)
    model.eval()
    stage.finish()


def _step(
    run: Run,
    stage: Stage,
    step: int,
    model: torch.nn.Module,
    optimizer: torch.optim.Optimizer,
    scaler: torch.GradScaler,
    batches: list[Batch],
) -> dict[str, Any]:
    """One optimiser step, whose loss is the mean over every term of every batch on every process."""
    accelerator, processes = run.accelerator, run.accelerator.num_processes
    totals: Counter[str] = Counter()
    for counts in gather_object([{"weight": batch.weight, **batch.counts} for batch in batches]):
        totals.update(counts)
    weight = totals.pop("weight")
    if not weight:
        raise IvqaError(f"Step {step} of {stage.name} has nothing to learn from. Check the data's labels.")

    model.train()
    loss = torch.zeros((), device=run.device)
    try:
        for batch in batches:
            # A sharded model would keep whole gradients until they are synchronised.
            with nullcontext() if batch is batches[-1] or run.is_sharded else accelerator.no_sync(model):
                share = stage.loss(model, batch.inputs) / weight
                scaler.scale(share * processes).backward()  # gradients are averaged over the processes
            loss += share.detach()
    except (RuntimeError, MemoryError) as error:
        if is_out_of_memory(error):
            raise IvqaError("Out of memory. Lower --batch-size, and the run resumes with the same result.") from None
        raise
    mean = accelerator.reduce(loss, "sum").item()
    scaler.unscale_(optimizer)
    norm = accelerator.clip_grad_norm_(model.parameters(), run.settings.max_grad_norm).item()
    # In float16, gradients overflow now and then by design, and the scaler skips that step.
    if not math.isfinite(mean) or not (math.isfinite(norm) or scaler.is_enabled()):
        raise IvqaError(
            f"Step {step} of {stage.name} has loss {mean:.4g} and gradient norm {norm:.4g}, so the run stopped. "
            f"{run.folder} keeps its last good checkpoint. Try a lower learning rate, or another --dtype than float16."
        )
    scaler.step(optimizer)
    scaler.update()
    optimizer.zero_grad()
    figures = {"learning_rate": optimizer.param_groups[0]["lr"], "grad_norm": norm if math.isfinite(norm) else None}
    return {"stage": stage.name, "step": step, "loss": mean, **totals, **figures, "processes": processes}


def _load(run: Run, stage: Stage, step: int) -> list[Batch]:
    """This process's share of a step's images, in batches."""
    draws = draws_of_step(stage, step, run.settings)[run.accelerator.process_index :: run.accelerator.num_processes]
    size = (run.settings.batch_size or len(draws)) * stage.batch_multiple
    return [stage.load(draws[first : first + size]) for first in range(0, len(draws), size)]


def draws_of_step(stage: Stage, step: int, settings: LoopSettings) -> list[Draw]:
    """The images of a step, counted from 1. Epochs follow each other without a gap, so no step is short."""
    count = settings.images_per_step * stage.batch_multiple
    return [
        Draw(epoch, _shuffled(stage.images, settings.seed, stage.name, epoch)[place])
        for epoch, place in (divmod(place, stage.images) for place in range((step - 1) * count, step * count))
    ]


def lr_schedule(step: int, steps: int, settings: LoopSettings) -> float:
    """The share of the peak learning rate that a step, counted from 1, takes.

    >>> [round(lr_schedule(step, 6, LoopSettings(warmup=1 / 3, final_rate=0)), 2) for step in range(1, 7)]
    [0.5, 1.0, 1.0, 0.85, 0.5, 0.15]
    """
    warm = round(settings.warmup * steps)
    if step <= warm:
        return step / warm
    cosine = (1 + math.cos(math.pi * (step - 1 - warm) / (steps - warm))) / 2
    return settings.final_rate + (1 - settings.final_rate) * cosine


@lru_cache(maxsize=4)
def _shuffled(count: int, *seed: object) -> list[int]:
    return seeded(*seed).sample(range(count), count)


def _optimizer(groups: Sequence[Group], settings: LoopSettings) -> torch.optim.Optimizer:
    options = [{"params": list(group.weights)} for group in groups]
    if settings.optimizer == "adamw":
        return torch.optim.AdamW(options, weight_decay=settings.weight_decay, fused=True)
    if settings.optimizer == "muon":
        marked = [{"params": list(group.weights), "suits_muon": group.suits_muon} for group in groups]
        return Muon(marked, weight_decay=settings.weight_decay, fused=True)
    from bitsandbytes.optim import AdamW8bit, PagedAdamW8bit

    kind = AdamW8bit if settings.optimizer == "adamw_8bit" else PagedAdamW8bit
    return kind(options, weight_decay=settings.weight_decay)
