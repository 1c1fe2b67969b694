"""`ivqa` with no dropout in the fitted head, since each process draws its own. It prints who encodes which image."""

from ivqa.cli.app import main
from ivqa.core.distributed import rank
from ivqa.finetune.bsi import fold
from ivqa.finetune.stages.align_fitted import FittedAlignStage


def patches_of(stage, number, patches_of=FittedAlignStage.patches_of):
    print(f"Rank {rank()} encodes {number}\n", end="", flush=True)
    return patches_of(stage, number)


if __name__ == "__main__":
    fold.HEAD_DROPOUT, FittedAlignStage.patches_of = 0, patches_of
    main()
