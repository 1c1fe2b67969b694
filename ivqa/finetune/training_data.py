"""Reading the training data: what each stage can use, and whether test images leak in."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain

from ivqa.core.console import notice, tracked
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import read_bytes
from ivqa.core.iterables import grouped
from ivqa.data.benchmark import BenchmarkSplit, benchmark_tasks
from ivqa.data.loading import built_in_version, is_built_in, open_split, sources_of
from ivqa.data.mix import MixedSplit, interleaved
from ivqa.data.rows import Example
from ivqa.data.split import Split
from ivqa.finetune.ordinary import read_ordinary_photos
from ivqa.finetune.samples import has_lessons, has_questions
from ivqa.finetune.settings import TrainSettings
from ivqa.models.training_images import pixel_digest
from ivqa.questions.tasks import Task, load_tasks
from ivqa.scenes.duplicates import image_hash, near_duplicates
from ivqa.scenes.scene import Scene

MOST_DRAWS = 4  # of an image in an epoch, beyond which the model would learn it by heart
HELD_OUT_EVERY, MOST_HELD_OUT = 5, 24  # of the ordinary photos, for the report of harm


@dataclass
class Survey:
    """`with_lessons` and `with_questions` are the training images that BSI and the tasks can use.

    `intact` are those that surely show no limb difference. `digests`, `sizes` and `licences` are of all of them.
    """

    with_lessons: list[int] = field(default_factory=list)
    with_questions: list[int] = field(default_factory=list)
    intact: set[int] = field(default_factory=set)
    digests: set[str] = field(default_factory=set)
    sizes: set[tuple[int, int]] = field(default_factory=set)
    licences: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class TrainingData:
    """The ordinary `photos` are numbered after the training split's images. Those `held_out` are never trained on.

    `survey` reads every image at its first call, so it waits for any that are still being rendered.
    """

    train: Split
    survey: Callable[[], Survey]
    validation: Split | None
    tasks: dict[str, Task]  # in whose words a mirrored image is asked
    photos: Sequence[Example] = ()
    held_out: Sequence[Example] = ()

    def __len__(self) -> int:
        return len(self.train) + len(self.photos)

    def example(self, index: int) -> Example:
        return self.train.example(index) if index < len(self.train) else self.photos[index - len(self.train)]

    def for_alignment(self) -> list[int]:
        """The images with labelled parts. Every rendered scene has them, so alignment need not wait for the survey."""
        if isinstance(self.train, BenchmarkSplit):
            return list(range(min(len(self), 2 * len(self.train))))
        return self.with_source_shares(self.survey().with_lessons)

    def with_intact_share(self, images: list[int], share: float) -> list[int]:
        """The images, with the intact ones repeated until they are this share, or each is there MOST_DRAWS times."""
        intact = [index for index in images if index in self.survey().intact]
        wanted = round((len(images) - len(intact)) * share / (1 - share))
        return images + (intact * MOST_DRAWS)[len(intact) : wanted]

    def with_source_shares(self, images: list[int]) -> list[int]:
        """The images, with those of a mix repeated until each source has its share. Ordinary photos come on top."""
        if not (isinstance(self.train, MixedSplit) and (shares := self.train.shares)):
            return images
        by_source = grouped((self.train.order[index][0], index) for index in images if index < len(self.train))
        lists, shares = list(by_source.values()), [shares[source] for source in by_source]
        total = max((len(own) / share for own, share in zip(lists, shares, strict=True)), default=0)
        order = interleaved([round(total * share) for share in shares], shares, keeps_all=True) if total else []
        mixed = [lists[source][place % len(lists[source])] for source, place in order]
        return mixed + [index for index in images if index >= len(self.train)]


def read_training_data(settings: TrainSettings) -> TrainingData:
    built_in, sources = is_built_in(settings.data), sources_of(settings.data)
    stored = [str(one) for one in sources if not is_built_in(one)]
    # The built-in benchmark is rendered on demand, so a short run renders no more than it can see.
    seen = (settings.bsi_steps + settings.steps) * settings.images_per_step
    limit = settings.train_images or (seen if len(stored) < len(sources) else None)
    if built_in:
        train: Split = BenchmarkSplit("train", limit, built_in_version(settings.data), in_background=True)
    else:
        train = open_split(settings.data, "train", limit)
    for task in settings.task_mix:
        if task not in train.tasks:
            raise IvqaError(f"task_mix: {unknown_name('task', task, train.tasks)}")
    if stored:  # the benchmark's splits are separate series of scenes
        own = open_split(",".join(stored), "train") if len(sources) > 1 else train
        if "test" in own.split_names:
            _refuse_leaks(own, open_split(",".join(stored), "test"))

    tasks = benchmark_tasks(built_in_version(settings.data)) if built_in else load_tasks()
    asked = {name: task for name, task in tasks.items() if name in train.tasks}
    photos = read_ordinary_photos(settings.ordinary_photos, asked) if settings.ordinary_photos else []
    held = slice(HELD_OUT_EVERY - 1, HELD_OUT_EVERY * MOST_HELD_OUT, HELD_OUT_EVERY)
    held_out = photos[held]
    del photos[held]

    survey = cache(partial(_survey, settings, train, photos))
    if not (built_in and settings.bsi_steps and any(settings.task_mix.get(name, 1) for name in train.tasks)):
        survey()  # its refusals come before any weights load
    return TrainingData(train, survey, _validation(settings, train), tasks, photos, held_out)


def _survey(settings: TrainSettings, train: Split, photos: Sequence[Example]) -> Survey:
    found, has_differences = Survey(digests={pixel_digest(one.scene.image) for one in photos}), False
    # More photos than that would teach that nobody has a limb difference. The others still get general prompts.
    for index, example in enumerate(chain(_read(train), photos[: len(train)])):
        if index < len(train):
            found.digests.add(pixel_digest(example.scene.image))
            found.sizes.add((example.scene.width, example.scene.height))
            is_rendered = example.scene.tags.get("source") == "rendered"
            found.licences[example.scene.licence or ("rendered by ivqa" if is_rendered else "not stated")] += 1
        has_differences |= has_difference(example.scene)
        if is_intact(example.scene):
            found.intact.add(index)
        if settings.bsi_steps and has_lessons(example):
            found.with_lessons.append(index)
        if settings.steps and has_questions(example, settings.task_mix):
            found.with_questions.append(index)
    if settings.bsi_steps and not (found.with_lessons and has_differences):
        raise IvqaError(
            f"{train.source}: its training split has no labelled parts that show a residual limb or a prosthesis, "
            "and BSI's lessons are made from those. Give --bsi-steps 0 to fine-tune on its questions alone."
        )
    if settings.steps and not found.with_questions:
        raise IvqaError(f"{train.source}: no training question is in a task that task_mix keeps. Raise a weight.")
    return found


def has_difference(scene: Scene) -> bool:
    return any(part.meaning.is_difference for part in scene.parts())


def is_intact(scene: Scene) -> bool:
    return bool(scene.people and scene.coverage & {"limb_differences", "limb_sites"}) and not has_difference(scene)


def _validation(settings: TrainSettings, train: Split) -> Split | None:
    if not 0 < settings.validate_every <= settings.steps:
        return None
    if "validation" not in train.split_names:
        notice(f"{train.source} has no validation split, so the adapter is that of the last step.")
        return None
    return open_split(settings.data, "validation", settings.validation_images)


def _refuse_leaks(train: Split, test: Split) -> None:
    """The same file or group is refused. Images that merely look alike may be two shots, so they get a warning."""
    tested: dict[str, str] = {}
    looks: dict[str, int] = {}
    leaks = []
    for split in (test, train):
        for scene in (example.scene for example in _read(split)):
            looks[f"{split.name}: {scene.image_id}"] = image_hash(scene.image)
            if split is test:
                tested |= dict.fromkeys(_marks(scene), scene.image_id)
            else:
                leaks += [(scene.image_id, tested[mark]) for mark in _marks(scene) if mark in tested][:1]
    if leaks:
        raise IvqaError(
            f"{train.source}: {len(leaks)} training images are in the test split too, or in a group with one that is, "
            f"such as {leaks[0][0]} and {leaks[0][1]}. Remove them from one split, or build again with --split 7:1:2."
        )
    if alike := [names for names in near_duplicates(looks) if len({name.partition(":")[0] for name in names}) > 1]:
        notice(f"Warning: {len(alike)} test images look like training images ({alike[0][0]}, {alike[0][-1]}).")


def _marks(scene: Scene) -> list[str]:
    content = scene.image if isinstance(scene.image, bytes) else read_bytes(scene.image)
    return [hashlib.sha256(content).hexdigest(), f"group {scene.group or scene.image_id}"]


def _read(split: Split) -> Iterator[Example]:
    return tracked(split.examples(), f"Reading {split.name} images", len(split))
