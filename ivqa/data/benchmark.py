"""The built-in benchmark: deterministic rendered scenes, made on first use and cached."""

import base64
import gzip
import json
import weakref
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from ivqa.body.tables import read_table, replaced_tables
from ivqa.core.console import notice, tracked
from ivqa.core.distributed import local_rank, local_world_size
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import cache_folder, read_yaml, write_file
from ivqa.core.seeds import digest
from ivqa.core.workers import WorkAhead, core_count, parallel_map
from ivqa.data.rows import Example, from_row, to_row
from ivqa.data.split import Split
from ivqa.questions.generate import scene_questions
from ivqa.questions.question import Question
from ivqa.questions.tasks import TASK_NAMES, Task, load_tasks
from ivqa.render.assets import LATEST, assets_digest, code_digest
from ivqa.render.series import IMAGE_SIZE, SPLIT_IMAGES, benchmark_series, benchmark_title
from ivqa.scenes.scene import Scene
from ivqa.scoring.baselines import ConstantReplies

RECIPE_FOLDER = Path(__file__).with_name("benchmarks")
FEWEST_IN_BACKGROUND = 16  # scenes; opening a split reads nearly as many anyway
CACHE_VERSION = 2  # raise it when a rendered scene's row changes


class Recipe(BaseModel):
    assets: str
    first_images: dict[str, list[str]]
    constant_replies: ConstantReplies


@cache
def recipe(version: int) -> Recipe:
    return Recipe(**read_yaml(RECIPE_FOLDER / f"v{version}.yaml"))


def benchmark_tasks(version: int = LATEST) -> dict[str, Task]:
    """The eight tasks with the forms and references that this version was released with."""
    tasks = load_tasks([RECIPE_FOLDER / f"v{version}_tasks.yaml"])
    return {name: tasks[name] for name in TASK_NAMES}


def benchmark_scene(split: str, index: int, draft: bool = False, version: int = LATEST) -> Scene:
    """A `draft` has the true labels and no shading, which is enough to study the questions."""
    from ivqa.render.rays import check_can_render
    from ivqa.render.synth import render_scene

    check_can_render()
    scene = render_scene(benchmark_series(version, split), index, IMAGE_SIZE, draft=draft, version=version)
    image_id = f"{split}/{scene.image_id}"
    return replace(scene, image_id=image_id, split=split, group=scene.group or image_id)


def scene_cache(version: int) -> Path:
    """Named by a hash of ivqa's own code and data alone, so that it can be copied to a machine that cannot render."""
    tables = read_table("parts.yaml"), read_table("actions.yaml")
    key = digest(assets_digest(version), code_digest(), tables, CACHE_VERSION)
    return cache_folder() / "benchmark" / f"{benchmark_title(version)}-{key[:8]}"


def split_fingerprint(version: int, split: str) -> str:
    """Covers a user's replaced tables and any edit to the renderer's data files."""
    edited_assets = {assets_digest(version)} - {recipe(version).assets}
    return digest(benchmark_title(version), split, replaced_tables(), *edited_assets)[:12]


def questions_fingerprint(example: Example) -> str:
    """Only the number of boxes is hashed, since another CPU's rounding may move an edge by a pixel."""
    asked = [(one.id, one.question, one.options, len(one.answer_boxes) or one.answer) for one in example.questions]
    return digest(asked)[:8]


class BenchmarkSplit(Split):
    """Scenes are cached on disk. An image's questions are made at its first reading, and kept in memory.

    Missing scenes are rendered before it opens, or with `in_background` while it is being read.
    """

    is_rendered = True
    split_names = tuple(SPLIT_IMAGES)

    def __init__(self, name: str, limit: int | None = None, version: int = LATEST, in_background: bool = False) -> None:
        if name not in SPLIT_IMAGES:
            raise unknown_name("split", name, SPLIT_IMAGES)
        self.version, self._tasks, self._folder = version, benchmark_tasks(version), scene_cache(version) / name
        self._length = min(SPLIT_IMAGES[name], limit or SPLIT_IMAGES[name])
        self.name, self.source, self.image_size = name, benchmark_title(version), IMAGE_SIZE
        self.tasks = {task.name: task.rules for task in self._tasks.values()}
        self._questions: dict[int, list[Question]] = {}
        self._renderers: WorkAhead[int] | None = None
        self._render_missing(in_background)
        self._warn_of_changes()
        self.fingerprint = split_fingerprint(version, name)

    def example(self, index: int) -> Example:
        if not 0 <= index < len(self):
            raise IndexError(index)
        if self._renderers and not _cache_file(self._folder, index).exists():
            self._renderers.wait_for(index)
        scene = _cached_scene(self._folder, self.version, index)
        if index not in self._questions:
            self._questions[index] = scene_questions(scene, self._tasks)
        return Example(scene, list(self._questions[index]))

    def expect(self, indices: Sequence[int]) -> None:
        if self._renderers:
            self._renderers.prefer(indices)

    def _render_missing(self, in_background: bool) -> None:
        folder, render = self._folder, partial(_render_if_missing, self._folder, self.version)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise IvqaError(f"{folder}: cannot be written ({error.strerror}). Set IVQA_CACHE to another.") from None
        if (missing := self._missing()) and in_background and len(missing) > FEWEST_IN_BACKGROUND:
            # The processes of one launch share the cores and the scenes.
            own, workers = missing[local_rank() :: local_world_size()], max(core_count() // local_world_size(), 1)
            self._renderers = WorkAhead(render, own, workers)
            weakref.finalize(self, self._renderers.stop)
        elif missing:
            with FileLock(folder / ".lock"):  # the processes of one launch all want the same images
                missing = self._missing()
                work = parallel_map(render, missing, 1 if len(missing) < 4 else None)
                for _ in tracked(work, f"Rendering {self.name} images", len(missing)):
                    pass

    def _missing(self) -> list[int]:
        return [index for index in range(len(self)) if not _cache_file(self._folder, index).exists()]

    def _warn_of_changes(self) -> None:
        shipped = recipe(self.version).first_images.get(self.name, [])[: len(self)]
        if wrong := [index for index, one in enumerate(shipped) if questions_fingerprint(self.example(index)) != one]:
            notice(
                f"Warning: the questions of {len(wrong)} of the first {len(shipped)} images are not those of "
                f"{self.source}, starting with image {wrong[0]}. This machine renders them otherwise, or a table was "
                "changed. Compare these scores only with others made here."
            )
        if assets_digest(self.version) != recipe(self.version).assets:
            notice(f"Warning: the renderer's data files are not those of {self.source}. Its scores do not compare.")


def _cache_file(folder: Path, index: int) -> Path:
    """`folder` has its split's name."""
    return folder / f"{index:06d}.json.gz"


def _render_if_missing(folder: Path, version: int, index: int) -> None:
    if not _cache_file(folder, index).exists():
        _render_into_cache(folder, version, index)


def _render_into_cache(folder: Path, version: int, index: int) -> None:
    row = to_row(Example(benchmark_scene(folder.name, index, version=version), []))
    row["image"] = base64.b64encode(row["image"]["bytes"]).decode()
    write_file(_cache_file(folder, index), gzip.compress(json.dumps(row).encode(), compresslevel=1, mtime=0))


def _cached_scene(folder: Path, version: int, index: int) -> Scene:
    path = _cache_file(folder, index)
    try:
        row = json.loads(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error):  # gzip's checksum gives away a damaged entry
        _render_into_cache(folder, version, index)
        row = json.loads(gzip.decompress(path.read_bytes()))
    return from_row(row | {"image": {"bytes": base64.b64decode(row["image"])}}, folder.name).scene
