"""The processes that `accelerate launch` or torchrun started. They share nothing but the run's folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

LONGEST_WAIT = timedelta(days=7)  # one process may be hours behind another


@dataclass(frozen=True)
class Processes:
    rank: int = 0
    count: int = 1

    @property
    def is_main(self) -> bool:
        return self.rank == 0

    def wait(self) -> None:
        if self.count > 1:
            import torch.distributed

            torch.distributed.barrier()


@contextmanager
def launched_processes() -> Iterator[Processes]:
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield Processes()
        return
    import torch.distributed

    # No tensor passes between them, so the CPU back end serves on GPUs too.
    is_ours = not torch.distributed.is_initialized()
    if is_ours:
        torch.distributed.init_process_group("gloo", timeout=LONGEST_WAIT)
    try:
        yield Processes(torch.distributed.get_rank(), torch.distributed.get_world_size())
    finally:
        if is_ours:
            torch.distributed.destroy_process_group()
