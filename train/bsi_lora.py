"""`accelerate launch train/bsi_lora.py --model M --data DATA --out DIR`, with the flags of `ivqa train`."""

import sys

from ivqa.cli.app import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
