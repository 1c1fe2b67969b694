"""`ivqa` under FSDP on CPU processes. torch can shard there, but accelerate offers it on accelerators alone.

Each process ends by printing what its weights were, and by how many bytes its peak memory rose after the imports.
"""

import resource

from accelerate import Accelerator, DistributedType, FullyShardedDataParallelPlugin

import ivqa.finetune.train  # noqa: F401
from ivqa.cli.app import main
from ivqa.core.distributed import rank
from ivqa.training import run

kinds = set()


class Sharding(Accelerator):
    def __init__(self, **options):
        super().__init__(**options)
        Sharding.distributed_type, Sharding.is_fsdp2 = DistributedType.FSDP, True
        self.state.fsdp_plugin = FullyShardedDataParallelPlugin()

    def prepare(self, model, optimizer):
        prepared = super().prepare(model, optimizer)
        kinds.update(type(weight).__name__ for weight in model.parameters())
        return prepared


def peak_bytes():
    return 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    run.Accelerator, before = Sharding, peak_bytes()
    try:
        main()
    finally:
        print(f"Rank {rank()} had {sorted(kinds)} and grew by {peak_bytes() - before} bytes\n", end="")
