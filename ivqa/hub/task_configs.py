"""The config of one task: a row for each question, with all that is needed to ask it without ivqa."""

from collections.abc import Iterator
from pathlib import Path
from typing import cast

from ivqa.data.rows import FEATURES, TEXT, Example, Row, to_row
from ivqa.data.store import Config, Manifest, splits_in, write_config
from ivqa.questions.question import TaskRules
from ivqa.scoring.boxes import DEFAULT_CONVENTION
from ivqa.scoring.prompts import prompt_text, target_text

FLAT_FEATURES = {name: FEATURES[name] for name in ("image", "image_id", "group", "width", "height")}
FLAT_FEATURES |= dict.fromkeys(("prompt", "target", "boxes", "metric"), TEXT) | {"max_new_tokens": FEATURES["width"]}
FLAT_FEATURES |= cast(dict, FEATURES["questions"]["feature"])
FLAT_FEATURES["tags"] = TEXT  # JSON as text, which every tool can read


def write_task_config(folder: Path, manifest: Manifest, task: str) -> Config:
    splits = {
        name: (row for example in split.examples() for row in _flat_rows(example, task, manifest.tasks[task]))
        for name, split in splits_in(folder, manifest).items()
    }
    return write_config(folder, task, FLAT_FEATURES, splits)


def _flat_rows(example: Example, task: str, rules: TaskRules) -> Iterator[Row]:
    """The image is repeated, as other tools and the Hub's viewer want it."""
    row, size = to_row(example), (example.scene.width, example.scene.height)
    for question, cells in zip(example.questions, row["questions"], strict=True):
        if question.task == task:
            asked = {"prompt": prompt_text(question, rules), "target": target_text(question, DEFAULT_CONVENTION, size)}
            whole = row | cells | asked | rules.model_dump() | {"boxes": DEFAULT_CONVENTION}
            yield {name: whole[name] for name in FLAT_FEATURES}
