"""Writing questions as TRL, lmms-eval and Inspect read them, and our scorers as `evaluate` modules."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

import yaml
from PIL import Image

from ivqa.core.console import tracked
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import read_text, user_path, write_file
from ivqa.data.loading import open_split
from ivqa.data.outside_scoring import Reference
from ivqa.data.publishing_key import bytes_digest
from ivqa.data.rows import FEATURES, TEXT, Row
from ivqa.data.split import Split
from ivqa.data.store import Config, write_config
from ivqa.questions.question import KINDS_OF_METRIC, TaskRules
from ivqa.scenes.images import JPEG_QUALITY, jpeg_bytes, open_upright, suffix_of
from ivqa.scenes.scene import Scene
from ivqa.scenes.unread_consent import check_may_leave
from ivqa.scenes.writing import check_new_folder, new_folder
from ivqa.scoring.boxes import Size, resolve_convention
from ivqa.scoring.prompts import prompt_text, target_text

TARGETS = ("trl", "lmms-eval", "inspect", "evaluate")

_TEMPLATES = Path(__file__).with_name("templates")
_MESSAGES = {"_type": "List", "feature": {"role": TEXT, "content": TEXT}}
_SHARED_FEATURES = dict.fromkeys(("id", "task", "metric", "reference"), TEXT)
_TRL_FEATURES = {
    "images": {"_type": "List", "feature": FEATURES["image"]},
    "prompt": _MESSAGES,
    "completion": _MESSAGES,
}
_LMMS_FEATURES = {"image": FEATURES["image"], "prompt": TEXT, "answer": TEXT}
_LMMS_HOOKS = ("doc_to_visual", "doc_to_text", "doc_to_messages", "process_results")


@dataclass
class Exported:
    """`questions` counts them by split. `names` are the tasks of lmms-eval or Inspect, or the `evaluate` modules."""

    questions: dict[str, int] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Options:
    tasks: dict[str, TaskRules]
    boxes: str
    image_size: int | None


def export(
    data: Path | str | None,
    out: Path | str,
    to: str,
    *,
    splits: Sequence[str] = (),
    tasks: Sequence[str] = (),
    limit: int | None = None,
    boxes: str | None = None,
    image_size: int | None = None,
    not_consent: Collection[str] = (),
) -> Exported:
    """Write a data set, or with None the built-in benchmark, into the new folder `out` for another tool.

    Prompts and targets are those of `ivqa eval` and `ivqa train`. TRL gets the train split and the others the test
    split, unless `splits` says otherwise. `limit` counts images, and `image_size` is their longest side. Boxes
    are by default in the convention that a model without one of its own is asked for. `not_consent` is as for `push`.
    """
    target = to.lower().replace("_", "-")
    if target not in TARGETS:
        raise unknown_name("export target", to, TARGETS)
    out, boxes = user_path(out), resolve_convention(boxes)
    check_new_folder(out)
    if target == "evaluate":
        with new_folder(out) as folder:
            return Exported(names=_write_modules(folder))
    if target != "trl" and len(splits) > 1:
        raise IvqaError(f"An {target} task has one split. Export each to a folder of its own.")

    opened = [open_split(data, name, limit) for name in splits or ["train" if target == "trl" else "test"]]
    for split in opened:
        check_may_leave(split.source, split.tags(), not_consent)
    known = {name: rules for split in opened for name, rules in split.tasks.items()}
    for name in tasks:
        if name not in known:
            raise unknown_name("task", name, known)
    options, done = _Options({name: known[name] for name in tasks or known}, boxes, image_size), Exported()
    with new_folder(out) as folder:
        write = {"trl": _write_trl, "lmms-eval": _write_lmms_eval, "inspect": _write_inspect}[target]
        configs = write(folder, opened, options, done)
        if not done.questions:
            raise IvqaError(f"{opened[0].source}: these images have no such questions. Widen --limit or --tasks.")
        origins = "".join(f"- {split.name}, {split.kind}images, fingerprint {split.fingerprint}\n" for split in opened)
        header = yaml.safe_dump({"configs": configs}, sort_keys=False)
        write_file(
            folder / "README.md", f"---\n{header}---\n\nExported by ivqa for {target}, boxes as {boxes}:\n{origins}"
        )
    return done


def _rows(split: Split, options: _Options, done: Exported) -> Iterator[Row]:
    for example in tracked(split.examples(), f"Exporting {split.name}", len(split)):
        scene, questions = example.scene, [one for one in example.questions if one.task in options.tasks]
        if not questions:
            continue
        (image, frame), size = _shown(scene, options.image_size), (scene.width, scene.height)
        done.questions[split.name] = done.questions.get(split.name, 0) + len(questions)
        for question in questions:
            rules = options.tasks[question.task]
            about_image = {"width": size[0], "height": size[1], "frame": frame, "group": scene.group or ""}
            reference = Reference.model_validate(question.model_dump() | about_image | {"boxes": options.boxes})
            yield {
                "image": {"bytes": image, "path": None},
                "prompt": prompt_text(question, rules, options.boxes),
                "answer": target_text(question, options.boxes, size, frame),
                "id": question.id,
                "task": question.task,
                "metric": rules.metric,
                "reference": reference.model_dump_json(),
            }


def _shown(scene: Scene, longest_side: int | None) -> tuple[Path | bytes, Size]:
    if not longest_side or max(scene.width, scene.height) <= longest_side:
        return scene.image, (scene.width, scene.height)
    picture = open_upright(scene.image)
    picture.thumbnail((longest_side, longest_side), Image.Resampling.BICUBIC)
    return jpeg_bytes(picture, JPEG_QUALITY, full_colour=True), picture.size


def _write_trl(folder: Path, splits: list[Split], options: _Options, done: Exported) -> list[Config]:
    """The conversational prompt-completion form, in which TRL takes its loss on the answer alone."""

    def conversation(row: Row) -> Row:
        prompt, answer = {"role": "user", "content": row["prompt"]}, {"role": "assistant", "content": row["answer"]}
        return row | {"images": [row["image"]], "prompt": [prompt], "completion": [answer]}

    rows = {split.name: map(conversation, _rows(split, options, done)) for split in splits}
    return [write_config(folder, "default", _TRL_FEATURES | _SHARED_FEATURES, rows)]


class _Hook(str):
    """A name in utils.py, as lmms-eval's task files refer to one."""


class _TaskDumper(yaml.SafeDumper):
    pass


_TaskDumper.add_representer(_Hook, lambda dumper, name: dumper.represent_scalar("!function", f"utils.{name}"))


def _write_lmms_eval(folder: Path, splits: list[Split], options: _Options, done: Exported) -> list[Config]:
    """A task for each of ours, since each has its own metric and token budget, and the group `ivqa_all`."""
    (split,), configs = splits, []
    for name, rules in options.tasks.items():
        rows = _rows(split, _Options({name: rules}, options.boxes, options.image_size), done)
        config = write_config(folder, name, _LMMS_FEATURES | _SHARED_FEATURES, {split.name: rows})
        if not config["data_files"]:
            continue
        task = {
            "task": f"ivqa_{name}",
            "dataset_path": _Hook("FOLDER"),  # not a stated path, so that the folder can be moved
            "dataset_name": name,
            "test_split": split.name,
            "output_type": "generate_until",
            **{hook: _Hook(hook) for hook in _LMMS_HOOKS},
            "doc_to_target": "answer",
            "generation_kwargs": {"max_new_tokens": rules.max_new_tokens, "temperature": 0, "do_sample": False},
            "metric_list": [{"metric": rules.metric, "aggregation": _Hook("aggregate"), "higher_is_better": True}],
            "metadata": {"version": split.fingerprint},
        }
        write_file(folder / f"ivqa_{name}.yaml", yaml.dump(task, Dumper=_TaskDumper, sort_keys=False))
        configs.append(config)
        done.names.append(f"ivqa_{name}")
    write_file(folder / "all.yaml", yaml.safe_dump({"group": "ivqa_all", "task": done.names}))
    write_file(folder / "utils.py", read_text(_TEMPLATES / "lmms_utils.py.txt"))
    return configs


def _write_inspect(folder: Path, splits: list[Split], options: _Options, done: Exported) -> list[Config]:
    """The images as files, a file of JSON lines for each task, and tasks.py with a function for each."""
    (split,), lines = splits, defaultdict(list)
    for row in _rows(split, options, done):
        content = row["image"]["bytes"]
        name = f"images/{bytes_digest(content)[:16]}{suffix_of(content)}"
        if not (folder / name).exists():
            write_file(folder / name, content)
        lines[row["task"]].append(json.dumps(row | {"image": name}) + "\n")
    code = read_text(_TEMPLATES / "inspect_tasks.py.txt")
    for number, task in enumerate(name for name in options.tasks if name in lines):
        name = f"ivqa_{task}" if f"ivqa_{task}".isidentifier() else f"ivqa_task_{number}"
        write_file(folder / f"{name}.jsonl", "".join(lines[task]))
        arguments = name, options.tasks[task].max_new_tokens, split.fingerprint
        code += f"\n\n@task\ndef {name}():\n    return questions_task{arguments!r}\n"
        done.names.append(name)
    write_file(folder / "tasks.py", code)
    return []


def _write_modules(folder: Path) -> list[str]:
    template = Template(read_text(_TEMPLATES / "evaluate_module.py.txt"))
    for metric in KINDS_OF_METRIC:
        write_file(folder / f"ivqa_{metric}" / f"ivqa_{metric}.py", template.substitute(metric=metric))
    return [f"ivqa_{metric}" for metric in KINDS_OF_METRIC]
