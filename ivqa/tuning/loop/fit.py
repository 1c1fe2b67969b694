"""The training loop.

The order of the images, the learning rate and dropout's seed all follow from the step's number. So a checkpoint needs
only weights and optimiser state for a resumed run to equal an unbroken one.
"""

import math
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

import torch
from accelerate.utils import broadcast_object_list, gather_object

from ivqa.core.console import notice, tracked
from ivqa.core.errors import IvqaError
from ivqa.core.seeds import seed_of
from ivqa.models.ahead import prepared_ahead
from ivqa.models.hardware import is_out_of_memory
from ivqa.tuning.loop.checkpoints import Progress, load_weights, restore_checkpoint, save_checkpoint, trained_weights
from ivqa.tuning.loop.log import cut_log, log_step, plot_log
from ivqa.tuning.loop.run import Run
from ivqa.tuning.loop.settings import LoopSettings
from ivqa.tuning.loop.stage import Batch, Stage, draws_of_step, rate_share

LOADING_THREADS = 4

Groups = Mapping[str, Sequence[torch.nn.Parameter]]


def fit(run: Run, model: torch.nn.Module, groups: Groups, stages: Sequence[Stage]) -> None:
    """Train the named groups of `model`'s weights through each stage in turn, from the run's last checkpoint."""
    accelerator, settings = run.accelerator, run.settings
    wrapped, optimizer = accelerator.prepare(model, _optimizer(groups, settings))
    progress = restore_checkpoint(run, model, optimizer)
    run.begin()
    cut_log(run, progress.done)
    if progress.done and accelerator.is_main_process:
        notice(f"{run.folder} has {progress.done} of {sum(stage.steps for stage in stages)} steps done.")

    end = 0
    for stage in stages:
        start, end = end, end + stage.steps
        if progress.done > end or not stage.steps:
            continue
        steps = range(progress.done - start + 1, stage.steps + 1)
        threads = 1 if accelerator.device.type == "cpu" else LOADING_THREADS
        loaded = prepared_ahead(partial(_load, run, stage), steps, depth=threads + 1, threads=threads)
        for step in tracked(steps, f"Training ({stage.name})", len(steps)) if accelerator.is_main_process else steps:
            began = time.perf_counter()
            torch.manual_seed(seed_of(settings.seed, stage.name, step, accelerator.process_index))
            for group in optimizer.param_groups:
                group["lr"] = stage.rates[group["name"]] * rate_share(step, stage.steps, settings)
            line = _step(run, stage, step, wrapped, optimizer, next(loaded))
            line["seconds"] = round(time.perf_counter() - began, 4)
            progress.done += 1

            last = step == stage.steps
            if stage.validate and settings.validate_every and (last or step % settings.validate_every == 0):
                model.eval()
                with torch.no_grad(), accelerator.autocast():
                    line["validation"] = scores = broadcast_object_list([stage.validate()])[0]
                if progress.best_score is None or scores["score"] >= progress.best_score:
                    progress.best_score, progress.best_weights = scores["score"], trained_weights(model)
            log_step(run, progress.done, line)
            if last or "validation" in line or step % settings.checkpoint_every == 0:
                save_checkpoint(run, model, optimizer, progress)

        weights = progress.best_weights or trained_weights(model)
        load_weights(model, weights)
        optimizer.state.clear()
        progress = Progress(done=end)
        if accelerator.is_main_process:
            plot_log(run.folder)
            if stage.finish:
                stage.finish(weights)
    model.eval()


def _step(
    run: Run, stage: Stage, step: int, model: torch.nn.Module, optimizer: torch.optim.Optimizer, batches: list[Batch]
) -> dict[str, Any]:
    """One optimiser step, whose loss is the mean over every term of every batch on every process."""
    accelerator, processes = run.accelerator, run.accelerator.num_processes
    totals: Counter[str] = Counter()
    for counts in gather_object([{"weight": batch.weight, **batch.counts} for batch in batches]):
        totals.update(counts)
    weight = totals.pop("weight")
    if not weight:
        raise IvqaError(f"Step {step} of {stage.name} has nothing to learn from. Check the data's labels.")
    # DDP averages gradients over the processes, and `backward` divides by the launcher's accumulation setting.
    undo_averaging = processes * accelerator.gradient_accumulation_steps

    model.train()
    loss = torch.zeros((), device=accelerator.device)
    try:
        for batch in batches:
            with nullcontext() if batch is batches[-1] else accelerator.no_sync(model):
                share = stage.loss(model, batch.inputs) / weight
                accelerator.backward(share * undo_averaging)
            loss += share.detach()
    except (RuntimeError, MemoryError) as error:
        if is_out_of_memory(error):
            raise IvqaError("Out of memory. Lower --batch-size, and the run resumes with the same result.") from None
        raise
    mean = accelerator.reduce(loss, "sum").item()
    norm = accelerator.clip_grad_norm_(model.parameters(), run.settings.max_grad_norm).item()
    # In float16, gradients overflow now and then by design, and the scaler skips that step.
    if not math.isfinite(mean) or not (math.isfinite(norm) or accelerator.scaler):
        raise IvqaError(
            f"Step {step} of {stage.name} has loss {mean:.4g} and gradient norm {norm:.4g}, so the run stopped. "
            f"{run.folder} keeps its last good checkpoint. Try a lower learning rate, or another --dtype than float16."
        )
    optimizer.step()
    optimizer.zero_grad()
    figures = {"learning_rate": optimizer.param_groups[0]["lr"], "grad_norm": norm if math.isfinite(norm) else None}
    return {"stage": stage.name, "step": step, "loss": mean, **totals, **figures, "processes": processes}


def _load(run: Run, stage: Stage, step: int) -> list[Batch]:
    """This process's share of a step's images, in batches."""
    draws = draws_of_step(stage, step, run.settings)[run.accelerator.process_index :: run.accelerator.num_processes]
    size = run.settings.batch_size or len(draws)
    return [stage.load(draws[first : first + size]) for first in range(0, len(draws), size)]


def _optimizer(groups: Groups, settings: LoopSettings) -> torch.optim.Optimizer:
    named = [{"name": name, "params": list(weights)} for name, weights in groups.items() if weights]
    if settings.optimizer == "adamw":
        return torch.optim.AdamW(named, weight_decay=settings.weight_decay, fused=True)
    from bitsandbytes.optim import AdamW8bit, PagedAdamW8bit

    kind = AdamW8bit if settings.optimizer == "adamw_8bit" else PagedAdamW8bit
    return kind(named, weight_decay=settings.weight_decay)
