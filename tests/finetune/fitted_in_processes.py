"""`ivqa` with no dropout in the fitted head, since each process draws its own."""

from ivqa.cli.app import main
from ivqa.finetune.bsi import fold

if __name__ == "__main__":
    fold.HEAD_DROPOUT = 0
    main()
