"""Score each model of a list, and compare them with the first. `accelerate launch` can start this too."""

import argparse
import os
from pathlib import Path

import yaml

import ivqa

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", type=Path, help="a file like eval/models.yaml")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the runs; the same command resumes")
    flags = parser.parse_args()
    recipe = yaml.safe_load(flags.recipe.read_text())

    for name, settings in recipe["models"].items():
        ivqa.evaluate(ivqa.ModelSettings(**settings), flags.out / name, **recipe.get("shared", {}))
    if os.environ.get("RANK", "0") == "0":
        table = ivqa.compare([flags.out / name for name in recipe["models"]]).table()
        table.save(flags.out / "comparison.md")
        print(table.markdown())
