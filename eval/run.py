"""`accelerate launch eval/run.py FLAGS` is `ivqa eval FLAGS`, with the images shared out among the processes."""

import sys

from ivqa.cli.app import main

if __name__ == "__main__":
    main(["eval", *sys.argv[1:]])
