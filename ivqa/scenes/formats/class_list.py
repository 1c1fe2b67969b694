"""Files that name the classes of YOLO rows or of PNG masks."""

from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json, read_text, read_yaml
from ivqa.scenes.scene import IGNORE_LABEL


def read_mask_classes(path: Path) -> dict[int, str]:
    """Names by pixel value. LabelMe's list starts with `__ignore__`, which is -1."""
    names = read_class_list(path)
    return {number - 1: name for number, name in names.items() if number} if names.get(0) == IGNORE_LABEL else names


def read_class_list(path: Path) -> dict[int, str]:
    """Names by id, from 0: a name on each line, or a YAML or JSON list or map, also under `names` or `classes`."""
    suffix = path.suffix.lower()
    if suffix not in (".json", ".yaml", ".yml"):
        return dict(enumerate(line.strip() for line in read_text(path).splitlines() if line.strip()))
    content = read_json(path) if suffix == ".json" else read_yaml(path)
    if isinstance(content, dict):
        content = content.get("names", content.get("classes", content))
    if isinstance(content, list):
        content = dict(enumerate(content))
    if not isinstance(content, dict) or not all(
        str(number).isdecimal() and isinstance(name, str | int | float) for number, name in content.items()
    ):
        raise IvqaError(f"{path}: is not a list of class names. Write a list, or a map from each id to its name.")
    return {int(number): str(name) for number, name in content.items()}


def nearest(candidates: list[Path], file: Path) -> Path | None:
    """The candidate that shares the most folders with `file`; among equals, the first."""
    return max(
        candidates,
        key=lambda one: (len(set(one.parents) & set(file.parents)), one.parent in file.parents),
        default=None,
    )
