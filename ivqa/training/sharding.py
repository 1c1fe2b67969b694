"""Working on a model that FSDP shards: what the first process alone does, and inference that the processes share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import torch
from accelerate.utils import broadcast_object_list
from torch import distributed, nn
from torch.distributed.fsdp import FSDPModule

from ivqa.core.distributed import is_main_process
from ivqa.training.run import Run

Result = TypeVar("Result")


def on_first(work: Callable[[], Result]) -> Result:
    """The first process does the work, and all get its result."""
    return broadcast_object_list([work() if is_main_process() else None])[0]


def leave_blank(model: nn.Module) -> None:
    """Move a model from the meta device to main memory that is not written, and so takes no room. Ties are kept."""
    for tensor in [*model.parameters(), *model.buffers()]:
        blank = torch.empty_like(tensor, device="cpu")
        is_weight = isinstance(tensor, nn.Parameter)
        torch.utils.swap_tensors(tensor, nn.Parameter(blank, tensor.requires_grad) if is_weight else blank)


def share_buffers(model: nn.Module) -> None:
    """accelerate sends the first process's weights to the others, but not the buffers that no checkpoint holds."""
    for buffer in model.buffers():
        distributed.broadcast(buffer, src=0)


@contextmanager
def uneven_passes(run: Run, model: nn.Module) -> Iterator[None]:
    """Within the block, each process may make its own number of forward passes, with no gradients.

    Running a layer takes every process's shard of it. So a process that has finished goes on gathering the layers, for
    as long as another makes passes. The rest of the model stays gathered, since not every pass runs its vision encoder.
    """
    if not run.is_sharded:
        yield
        return
    stacks = (module for module in model.modules() if isinstance(module, nn.ModuleList))
    largest = max(stacks, key=lambda stack: sum(map(torch.numel, stack.parameters())))
    units = [module for module in model.modules() if isinstance(module, FSDPModule)]
    layers = [layer for layer in largest if isinstance(layer, FSDPModule)]

    def is_anyone_running(is_running: bool) -> bool:
        return bool(run.accelerator.reduce(torch.tensor(int(is_running), device=run.device), "sum"))

    def announce(*_: object) -> None:
        is_anyone_running(True)

    for unit in units:
        unit.set_reshard_after_forward(unit in layers, recurse=False)
        if unit not in layers:
            unit.unshard()
    with largest[0].register_forward_pre_hook(announce, prepend=True):
        yield
    while is_anyone_running(False):
        for layer in layers:
            layer.unshard()
            layer.reshard()
    usual = run.accelerator.state.fsdp_plugin.reshard_after_forward
    for unit in units:
        unit.reshard()
        unit.set_reshard_after_forward(usual and unit is not model, recurse=False)
