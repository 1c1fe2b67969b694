"""`log.jsonl`, a line for each optimiser step, and the plot drawn from it."""

import json
from itertools import groupby
from pathlib import Path
from typing import Any

from ivqa.core.files import read_json_lines, staged, write_file
from ivqa.tuning.loop.run import Run

LOG_FILE = "log.jsonl"
PLOT_FILE = "loss.png"
FORMAT_VERSION = 1


def read_log(folder: Path) -> list[dict[str, Any]]:
    return [line for _, line in read_json_lines(folder / LOG_FILE)]


def cut_log(run: Run, steps: int) -> None:
    """Keep the lines of the first `steps` steps: the later ones are about to be run again."""
    path = run.folder / LOG_FILE
    if run.accelerator.is_main_process:
        write_file(path, b"".join(path.read_bytes().splitlines(keepends=True)[:steps]) if path.exists() else b"")


def log_step(run: Run, done: int, line: dict[str, Any]) -> None:
    if not run.accelerator.is_main_process:
        return
    with (run.folder / LOG_FILE).open("a", encoding="utf-8") as file:
        file.write(json.dumps(line | {"format_version": FORMAT_VERSION}) + "\n")
    figures = {f"{line['stage']}/{name}": value for name, value in line.items() if isinstance(value, int | float)}
    scores = {f"validation/{name}": value for name, value in line.get("validation", {}).items()}
    run.accelerator.log(figures | scores, step=done)


def plot_log(folder: Path) -> None:
    """Each stage's loss, with the validation score where there is one."""
    from matplotlib.figure import Figure

    lines = list(enumerate(read_log(folder), 1))
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    for stage, group in groupby(lines, lambda item: item[1]["stage"]):
        axes.plot(*zip(*[(done, line["loss"]) for done, line in group], strict=True), label=stage, linewidth=0.8)
    axes.set(xlabel="optimiser step", ylabel="loss", ylim=(0, None))
    if scored := [(done, line["validation"]["score"]) for done, line in lines if "validation" in line]:
        scores = axes.twinx()
        scores.plot(*zip(*scored, strict=True), "ko--", label="validation", linewidth=0.8)
        scores.set(ylabel="validation score", ylim=(0, 1))
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    with staged(folder / PLOT_FILE) as draft:
        figure.savefig(draft, format="png", dpi=120)
