"""Scoring a model on a data set, into a run folder that the same call resumes."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from importlib import metadata
from pathlib import Path

from PIL.Image import Image

from ivqa.core.console import notice, progress_bar
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import locked_folder
from ivqa.data.opening import open_split
from ivqa.data.split import Split
from ivqa.evaluation.early_warning import EarlyWarning
from ivqa.evaluation.loop import Asking, answer_examples
from ivqa.evaluation.processes import Processes, launched_processes
from ivqa.evaluation.report import write_results
from ivqa.evaluation.results import Results, Timing, judge_cases, saved_results, summarise
from ivqa.evaluation.run_folder import DataIdentity, RunFolder, RunRecord
from ivqa.evaluation.thumbnails import save_thumbnails
from ivqa.models.function import FunctionModel
from ivqa.models.loading import describe_model, load_model
from ivqa.models.protocol import Model
from ivqa.models.settings import ModelIdentity, ModelSettings
from ivqa.questions.question import TaskRules
from ivqa.questions.tasks import TASK_NAMES
from ivqa.scoring.boxes import DEFAULT_CONVENTION, convention_named
from ivqa.scoring.verdicts import Case, judge

AnyModel = str | Path | ModelSettings | FunctionModel | Callable[[Image | None, str], str]


def evaluate(
    model: AnyModel,
    out: Path | str,
    *,
    data: Path | str | None = None,
    split: str = "test",
    tasks: Sequence[str] | None = None,
    limit: int | None = None,
    boxes: str | None = None,
    max_new_tokens: int | None = None,
    blind: bool = False,
    circular: bool = False,
    likelihood: bool = False,
    stream: bool = False,
) -> Results:
    """Ask a model the questions of the first `limit` images, and write replies, results and a report to `out`.

    `model` is a Hub id or folder, `ModelSettings`, or a function from an image and a prompt to a reply. `data` is a
    folder or Hub id, and by default the built-in benchmark. `boxes` is by default the model's own convention. Calling
    again asks only what has no reply yet or has failed, so check `failed` in the results.
    """
    chosen = as_model(model)
    identity = identity_of(chosen)  # before any image is rendered for a model that does not exist
    boxes = boxes or identity.boxes or DEFAULT_CONVENTION
    convention_named(boxes)
    opened = open_split(data, split, limit, stream)
    if isinstance(chosen, ModelSettings) and opened.image_size and not identity.image_size:
        chosen = chosen.model_copy(update={"image_size": opened.image_size})
        identity = identity_of(chosen)
    asking = Asking(chosen_tasks(opened, tasks, max_new_tokens), boxes, blind, circular, likelihood)
    cases = chosen_cases(opened, asking.tasks)
    is_local = isinstance(chosen, ModelSettings) and not chosen.endpoint
    record = RunRecord(
        model=identity,
        engine=getattr(chosen, "engine", None) if is_local else None,
        data=DataIdentity.of(opened),
        libraries=_library_versions(["ivqa", *(["torch", "transformers", "peft"] if is_local else [])]),
        **vars(asking),
    )

    folder = RunFolder(out)
    with launched_processes() as processes, locked_folder(folder.path) if processes.is_main else nullcontext():
        folder.check_fits(record)
        earlier = saved_results(folder)
        wanted = _unanswered(folder, cases, asking)
        started = time.perf_counter()
        loaded = ready_model(chosen) if wanted else None
        timing = Timing(load_s=time.perf_counter() - started, questions=len(wanted))
        if loaded or folder.record_file.exists():
            record.engine_used = getattr(loaded, "engine", None) if loaded else folder.record().engine_used
        processes.wait()
        if processes.is_main:
            folder.begin(record, cases)
            folder.answers.tidy()
        processes.wait()

        started = time.perf_counter()
        if loaded:
            _ask(loaded, opened, asking, cases, wanted, folder, processes)
        processes.wait()
        timing.answer_s = time.perf_counter() - started

        answers = folder.answers.tidy() if processes.is_main else {}
        processes.wait()
        verdicts = judge_cases(cases, answers or folder.answers.read(), record)
        if all(verdict.outcome == "failed" for verdict in verdicts):
            reason = verdicts[0].answer.finish_reason
            raise IvqaError(f"Every request failed ({reason}). Check the server, then run the same command again.")
        results = summarise(verdicts, record, earlier.timing if earlier and not wanted else timing)
        if earlier and not wanted and earlier.images == results.images:
            results.judge = earlier.judge
        if processes.is_main:
            save_thumbnails(folder, opened, cases)
            write_results(folder, results, verdicts)
    return results


def as_model(model: AnyModel) -> ModelSettings | FunctionModel:
    if isinstance(model, str | Path):
        return ModelSettings(model=str(model))
    return model if isinstance(model, ModelSettings | FunctionModel) else FunctionModel(model)


def identity_of(model: ModelSettings | FunctionModel) -> ModelIdentity:
    return describe_model(model) if isinstance(model, ModelSettings) else model.identity


def ready_model(model: ModelSettings | FunctionModel) -> Model:
    return load_model(model) if isinstance(model, ModelSettings) else model


def chosen_tasks(split: Split, names: Sequence[str] | None, max_new_tokens: int | None = None) -> dict[str, TaskRules]:
    for name in names or []:
        if name in TASK_NAMES and name not in split.tasks:
            raise IvqaError(f"{split.source}: has no {name} question in {split.name}. It has {', '.join(split.tasks)}.")
        if name not in split.tasks:
            raise unknown_name("task", name, split.tasks)
    budget = {"max_new_tokens": max_new_tokens} if max_new_tokens else {}
    return {name: rules.model_copy(update=budget) for name, rules in split.tasks.items() if not names or name in names}


def chosen_cases(split: Split, tasks: Mapping[str, TaskRules]) -> list[Case]:
    cases = [case for case in split.cases() if case.question.task in tasks]
    if not cases:
        raise IvqaError(f"{split.source}: has no question to ask in {len(split)} images. Check --split and --limit.")
    return cases


def _library_versions(names: Sequence[str]) -> dict[str, str]:
    versions = {}
    for name in names:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions


def _unanswered(folder: RunFolder, cases: Sequence[Case], asking: Asking) -> dict[str, Case]:
    done = {answer.id for answer in folder.answers.read().values() if answer.status != "failed"}
    return {one.id: case for case in cases for one in asking.questions([case.question]) if one.id not in done}


def _ask(
    model: Model,
    split: Split,
    asking: Asking,
    cases: Sequence[Case],
    wanted: Mapping[str, Case],
    folder: RunFolder,
    processes: Processes,
) -> None:
    """This process's share of the images that still have a question to ask."""
    images = list(dict.fromkeys(case.image_id for case in wanted.values()))
    own_images = set(images[processes.rank :: processes.count])
    own = {name: case for name, case in wanted.items() if case.image_id in own_images}
    if processes.is_main and len(images) < len({case.image_id for case in cases}):
        notice(f"Going on with the run in {folder.path}: {len(wanted)} questions are left.")
    if processes.is_main and processes.count > 1:
        notice(f"Sharing {len(images)} images among {processes.count} processes. The bar follows the first.")
    warning = EarlyWarning()
    with (
        folder.answers.appending(processes.rank if processes.count > 1 else None) as save,
        progress_bar("Answering", len(own)) if processes.is_main else nullcontext(lambda: None) as advance,
    ):
        for answer in answer_examples(model, split.examples(), asking, own):
            save(answer)
            advance()
            case = own[answer.id]
            if processes.is_main and case.question.id == answer.id and warning.wants(case.question.kind):
                warning.add(judge(case, answer, asking.boxes))
    warning.finish()
