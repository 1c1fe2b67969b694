"""Checkpoints: one atomic file each, which holds whole tensors, so any number of processes can resume from it."""

import os
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch.distributed.tensor import DTensor, distribute_tensor

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.files import staged
from ivqa.tuning.loop.run import Run

FORMAT_VERSION = 1
KEPT = 2

Weights = dict[str, torch.Tensor]


@dataclass
class Progress:
    """How many steps are done over all stages, and the present stage's best validation."""

    done: int = 0
    best_score: float | None = None
    best_weights: Weights | None = None


def trained_weights(model: torch.nn.Module) -> Weights:
    """A copy of what training changes: trainable weights and running statistics. Every process must call it."""
    return _whole(_changing(model))


def load_weights(model: torch.nn.Module, weights: Weights) -> None:
    with torch.no_grad():
        for name, tensor in _changing(model).items():
            tensor.copy_(_sharded_like(weights[name], tensor))


def save_checkpoint(run: Run, model: torch.nn.Module, optimizer: torch.optim.Optimizer, progress: Progress) -> None:
    state = {
        "format_version": FORMAT_VERSION,
        "progress": vars(progress),
        "weights": trained_weights(model),
        "optimizer": _whole(optimizer.state_dict()),
        "scaler": run.accelerator.scaler.state_dict() if run.accelerator.scaler else None,
    }
    if not run.accelerator.is_main_process:
        return
    path = run.folder / "checkpoints" / f"step-{progress.done:07}.pt"
    try:
        with staged(path) as draft, draft.open("wb") as file:
            torch.save(state, file)
            file.flush()
            os.fsync(file.fileno())
    except (OSError, RuntimeError) as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # torch then fails to close its archive
            raise KeyboardInterrupt from None
        raise IvqaError(f"{path}: cannot be written ({error}). Free some space; the same command resumes.") from None
    earlier = [older for older in _checkpoints(run.folder) if older < path]
    for stale in [*earlier[KEPT - 1 :], *path.parent.glob(".*.partial")]:
        stale.unlink()


def restore_checkpoint(run: Run, model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> Progress:
    """Load the newest checkpoint that can be read, if there is any."""
    for path in _checkpoints(run.folder):
        try:
            state = torch.load(path, map_location="cpu", weights_only=True)
        except (OSError, RuntimeError, EOFError, KeyError, IndexError, ValueError, pickle.UnpicklingError):
            notice(f"{path} is damaged, so the run goes on from before it.")
            continue
        if state["format_version"] > FORMAT_VERSION:
            raise IvqaError(f"{path}: has format version {state['format_version']}, too new to read. Upgrade ivqa.")
        load_weights(model, state["weights"])
        weights = [weight for group in optimizer.param_groups for weight in group["params"]]
        for index, moments in state["optimizer"]["state"].items():
            moments.update({name: _sharded_like(value, weights[index]) for name, value in moments.items()})
        optimizer.load_state_dict(state["optimizer"])
        if state["scaler"]:
            run.accelerator.scaler.load_state_dict(state["scaler"])
        return Progress(**state["progress"])
    return Progress()


def _checkpoints(folder: Path) -> list[Path]:
    return sorted(folder.glob("checkpoints/step-*.pt"), reverse=True)


def _changing(model: torch.nn.Module) -> Weights:
    tensors: Weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    for name, module in model.named_modules():
        if getattr(module, "track_running_stats", False):
            tensors |= dict(module.named_buffers(name))
    return tensors


def _whole(value: Any) -> Any:
    """A copy on the CPU of nested tensors, gathered from all processes where FSDP has sharded them."""
    if isinstance(value, dict):
        return {name: _whole(inner) for name, inner in value.items()}
    if isinstance(value, DTensor):
        value = value.full_tensor()
    return value.detach().to("cpu", copy=True) if isinstance(value, torch.Tensor) else value


def _sharded_like(value: Any, weight: torch.Tensor) -> Any:
    if isinstance(weight, DTensor) and value.shape == weight.shape:
        return distribute_tensor(value.to(weight.device), weight.device_mesh, weight.placements)
    return value
