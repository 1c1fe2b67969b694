"""From annotated photos and question files to a data set."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ivqa.core.console import notice, tracked
from ivqa.core.errors import IvqaError, attempt, check_faults
from ivqa.core.files import locked_folder, user_path
from ivqa.core.iterables import grouped
from ivqa.core.seeds import digest
from ivqa.core.workers import map_images
from ivqa.data.assign_splits import DEFAULT_RATIO, assign_splits, groups_by, read_ratio
from ivqa.data.card import write_card
from ivqa.data.inputs import Inputs, ReadOptions, read_inputs
from ivqa.data.publishing_key import WITHDRAWN, bytes_digest
from ivqa.data.ready_made import FORM
from ivqa.data.refused_rows import WITHDRAWN_NAME, Withdrawn, read_withdrawn
from ivqa.data.reviewed import reviewed_questions
from ivqa.data.rows import Example
from ivqa.data.sources import LocalSource
from ivqa.data.split import SPLIT_NAMES, cases_of
from ivqa.data.store import MANIFEST_NAME, Manifest, check_writable, read_manifest, splits_in, write_data_set
from ivqa.questions.generate import Skipped, check_task, scene_questions
from ivqa.questions.question import TaskRules
from ivqa.questions.tasks import Task, load_tasks
from ivqa.scenes.consent import Statement, report_refused
from ivqa.scenes.duplicates import image_hash, near_duplicates
from ivqa.scenes.images import stored_bytes
from ivqa.scenes.review.texts import drop_contradicted_texts
from ivqa.scenes.roboflow import copies_among
from ivqa.scenes.scene import Covered
from ivqa.scoring.baselines import chance, constant_replies, prior_estimate
from ivqa.scoring.boxes import resolve_convention
from ivqa.scoring.text.short_answers import set_vocabularies

PRIOR_IMAGES = 2000
STALE_LISTED = 20


@dataclass
class Built:
    """`baselines` has each task's chance and prior on `measured_split`. `skipped` counts images by task and reason."""

    manifest: Manifest
    coverage: dict[str, frozenset[Covered]]
    measured_split: str
    baselines: dict[str, tuple[float, float]] = field(default_factory=dict)
    skipped: Skipped = field(default_factory=Counter)
    refused: list[str] = field(default_factory=list)  # the photos that were left out for their consent


def build(
    sources: Path | str | Sequence[Path | str | LocalSource],
    out: Path | str,
    *,
    labels: Path | None = None,
    label_map: Path | None = None,
    split: str | None = None,
    seed: int = 0,
    group_by: str | None = None,
    task_files: Sequence[Path] = (),
    columns: Mapping[str, str] | None = None,
    images: Path | None = None,
    boxes: str | None = None,
    skip_bad: bool = False,
    default_split: str = DEFAULT_RATIO,
) -> Built:
    """Make questions from annotation folders, add those of question files, and write the data set to `out`.

    A source is a path or a Hub id. `split` is a ratio such as "7:1:2" or a split's name; without it the sources' own
    splits are kept, and other images get `default_split`. Building again into the same folder replaces the data set,
    and keeps each old image in its split. `columns`, `images` and `boxes` are about question files: their column
    names, their images' folder and their boxes' convention.
    """
    named = [sources] if isinstance(sources, Path | str) else sources
    out = user_path(out)
    labels, label_map, images = (user_path(path) if path else None for path in (labels, label_map, images))
    tasks = load_tasks([user_path(file) for file in task_files])
    for task in tasks.values():
        check_task(task)
    resolve_convention(boxes)
    read_ratio(split or DEFAULT_RATIO)
    with locked_folder(out):
        check_writable(out)
        rules = {name: task.rules for name, task in tasks.items()}
        inputs = read_inputs(named, ReadOptions(labels, label_map, columns or {}, images, boxes, skip_bad), rules)
        for message in inputs.notices:
            notice(message)
        withdrawn = read_withdrawn(out)
        examples = _split(
            _without_withdrawn(inputs, withdrawn, out), out, split, default_split, seed, group_by, skip_bad
        )
        skipped = _add_questions(examples, tasks, seed, rules)
        by_split = {name: [one for one in examples if one.scene.split == name] for name in SPLIT_NAMES}
        asked = {question.task for example in examples for question in example.questions}
        manifest = Manifest(
            tasks={name: rules[name] for name in rules if name in asked},
            seed=seed,
            split_ratio=split,
            is_rendered=all(example.scene.tags.get("source") == "rendered" for example in examples),
        )
        stored = {name: _with_pixels(name, chosen) for name, chosen in by_split.items()}
        manifest = write_data_set(out, manifest, stored, write_card)
        if withdrawn.digests:
            withdrawn.save(out)
    if "test" not in manifest.splits:
        notice("Warning: no image is in the test split, which `ivqa eval` scores. --split test puts them all there.")
    measured = list(manifest.splits)[-1]
    coverage = {path: source.coverage for path, source in inputs.sources.items()}
    return Built(
        manifest, coverage, measured, _baselines(by_split, measured, manifest.tasks), skipped, [*inputs.refused]
    )


def _without_withdrawn(inputs: Inputs, withdrawn: Withdrawn, out: Path) -> list[Example]:
    if not (withdrawn.digests or withdrawn.images):
        return inputs.examples
    scenes, refusal = [one.scene for one in inputs.examples], Statement(WITHDRAWN, str(out / WITHDRAWN_NAME))
    stored = map_images(partial(attempt, stored_bytes), [one.image for one in scenes], "Looking for withdrawn photos")
    gone = {
        scene.image_id: refusal
        for image, scene in zip(stored, scenes, strict=True)
        if scene.image_id in withdrawn.images or (isinstance(image, bytes) and bytes_digest(image) in withdrawn.digests)
    }
    report_refused(out, gone, len(scenes) - len(gone))
    inputs.refused |= gone
    return [one for one in inputs.examples if one.scene.image_id not in gone]


def _split(
    examples: list[Example], out: Path, ratio: str | None, default: str, seed: int, group_by: str | None, skip_bad: bool
) -> list[Example]:
    """The examples that can be used, with their splits and groups set. They are shuffled, so that a limit samples."""
    hashes = _image_hashes(examples, skip_bad)
    scenes = [example.scene for example in examples if example.scene.image_id in hashes]
    groups = groups_by(group_by, hashes) if group_by else {}
    for scene in scenes:
        scene.group = scene.group or groups.get(scene.image_id)
    stated = {} if ratio else {scene.image_id: scene.split for scene in scenes if scene.split}
    shares, copies = read_ratio(ratio or default), copies_among(hashes)
    for names in copies:  # a copy that is trained on takes the others with it
        if splits := {stated[name] for name in names if name in stated}:
            stated |= dict.fromkeys(names, min(splits, key=SPLIT_NAMES.index))
    if len(stated) < len(scenes) and max(shares) < 1 and not any(scene.group for scene in scenes):
        notice(
            "Warning: the images have no groups, so one person may be in both train and test. "
            "Fill in `group` in the label sheet, or give --group-by."
        )
    related = [*near_duplicates(hashes), *copies]
    result = assign_splits(scenes, related, _earlier_splits(out, ratio, seed) | stated, shares, seed)
    for name in result.bridges:
        notice(f"Left out {name}: by its group or its likeness to other images, it would join two splits.")
    for names in result.leaks:
        notice(f"Warning: these images are alike or share a group, and lie in different splits: {', '.join(names)}.")
    for scene in scenes:
        scene.split, scene.group = result.splits.get(scene.image_id), result.groups.get(scene.image_id)
    kept = [example for example in examples if example.scene.image_id in result.splits]
    return sorted(
        kept, key=lambda one: (digest(seed, one.scene.tags.get("twin") or one.scene.image_id), one.scene.image_id)
    )


def _image_hashes(examples: list[Example], skip_bad: bool) -> dict[str, int]:
    """Perceptual hashes. Hashing decodes each image, so every damaged one is found before anything is written."""
    work = map_images(partial(attempt, image_hash), [one.scene.image for one in examples], "Comparing images")
    results = dict(zip((one.scene.image_id for one in examples), work, strict=True))
    hashes = {name: result for name, result in results.items() if isinstance(result, int)}
    faults = [str(result) for result in results.values() if isinstance(result, IvqaError)]
    check_faults("The source", faults, bool(hashes), skip_bad)
    for fault in faults:
        notice(f"Skipped: {fault}")
    return hashes


def _earlier_splits(out: Path, ratio: str | None, seed: int) -> dict[str, str]:
    if not (out / MANIFEST_NAME).exists():
        return {}
    earlier = read_manifest(out)
    if (earlier.split_ratio or DEFAULT_RATIO, earlier.seed) != (ratio or DEFAULT_RATIO, seed):
        notice(f"{out} was split with another --split or --seed, so its images are split anew.")
        return {}
    try:
        splits = splits_in(out, earlier).items()
        return {row["image_id"]: name for name, split in splits for row in split.columns("image_id")}
    except IvqaError:
        notice(f"{out} is damaged, so its images are split anew.")
        return {}


def _add_questions(
    examples: list[Example], tasks: Mapping[str, Task], seed: int, rules: dict[str, TaskRules]
) -> Skipped:
    skipped: Skipped = Counter()
    stale = []
    if dropped := [f"\n  {line}" for example in examples for line in drop_contradicted_texts(example.scene)]:
        notice(
            f"Warning: {len(dropped)} texts contradict their shapes, and are left out. "
            f"Correct the texts or the shapes:{''.join(dropped[:STALE_LISTED])}"
        )
    for example in tracked(examples, "Making questions", len(examples)):
        generated = scene_questions(example.scene, tasks, seed, skipped)
        reviewed, outdated = reviewed_questions(example.scene, generated, tasks, rules)
        example.questions[:0] = reviewed
        stale += [f"\n  {example.scene.image_id}: {one.question!r} ({one.verdict})" for one in outdated]
    if stale:
        notice(
            f"Warning: changed labels have made {len(stale)} decisions on questions stale. "
            f"Look at them again in `ivqa label`:{''.join(stale[:STALE_LISTED])}"
        )
    set_vocabularies(one for example in examples for one in example.questions if one.form.startswith(FORM))

    # A right "none" earns nothing, so boxes cannot be scored where there is never one to find.
    questions = [question for example in examples for question in example.questions]
    unscorable = {one.task for one in questions} - {
        one.task for one in questions if one.kind != "boxes" or one.answer_boxes
    }
    for example in examples if unscorable else []:
        skipped.update(
            (task, "no image has one to find") for task in unscorable & {one.task for one in example.questions}
        )
        example.questions = [question for question in example.questions if question.task not in unscorable]
    if not any(example.questions for example in examples):
        notice("Warning: the labels answer no question, so this data set serves the parsing commands alone.")
    return skipped


def _with_pixels(split: str, examples: list[Example]) -> Iterator[Example]:
    images = map_images(stored_bytes, [example.scene.image for example in examples], f"Writing {split}")
    for image, example in zip(images, examples, strict=True):
        yield Example(replace(example.scene, image=image), example.questions)


def _baselines(
    splits: Mapping[str, list[Example]], name: str, rules: dict[str, TaskRules]
) -> dict[str, tuple[float, float]]:
    training = splits["train"][:PRIOR_IMAGES] if name != "train" else []
    fitted = constant_replies(case for example in training for case in cases_of(example, rules))
    by_task = grouped((case.question.task, case) for example in splits[name] for case in cases_of(example, rules))
    return {task: (chance(cases), prior_estimate(cases, fitted).value) for task, cases in by_task.items()}
