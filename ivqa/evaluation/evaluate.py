"""Asking a model a data set's questions, into a run folder that the same call resumes."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import metadata
from itertools import chain
from pathlib import Path
from string import ascii_uppercase

import ivqa
from ivqa.core.console import notice, tracked
from ivqa.core.distributed import is_main_process, rank, wait_for_everyone, world_size
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.records import read_record
from ivqa.data.benchmark import recipe
from ivqa.data.build import PRIOR_IMAGES
from ivqa.data.loading import built_in_version, is_built_in, open_split
from ivqa.data.mix import is_mix
from ivqa.data.rows import Example
from ivqa.data.split import Split
from ivqa.evaluation.first_replies import check_trial, trial_questions, warn_of_faults
from ivqa.evaluation.options import checking_options
from ivqa.evaluation.report import save_thumbnails, write_results
from ivqa.evaluation.results import Results, Timing, saved_results, summarise
from ivqa.evaluation.run_folder import DataIdentity, RunFolder, RunRecord
from ivqa.models.loading import AnyModel, ResolvedModel, resolve_model
from ivqa.models.protocol import Model, Prompt, QuestionSpec, Reply, Request
from ivqa.models.settings import DEFAULT_IMAGE_SIZE, AdapterSettings, ModelIdentity
from ivqa.models.training_images import pixel_digest
from ivqa.questions.question import Question, TaskRules
from ivqa.questions.tasks import TASK_NAMES
from ivqa.scenes.images import open_upright
from ivqa.scenes.unread_consent import check_may_leave
from ivqa.scoring.baselines import ConstantReplies, constant_replies
from ivqa.scoring.boxes import DEFAULT_CONVENTION, resolve_convention
from ivqa.scoring.intervals import Estimate, score_of
from ivqa.scoring.prompts import prompt_text
from ivqa.scoring.summary import by_task
from ivqa.scoring.verdicts import Answer, Case, rotations, score_cases


@dataclass(frozen=True)
class PromptOptions:
    """Which tasks are asked, and how."""

    tasks: Mapping[str, TaskRules]
    boxes: str = DEFAULT_CONVENTION
    blind: bool = False
    circular: bool = False
    likelihood: bool = False

    def questions(self, questions: Iterable[Question]) -> list[Question]:
        asked = (question for question in questions if question.task in self.tasks)
        return [one for question in asked for one in (rotations(question) if self.circular else [question])]

    def prompt(self, question: Question) -> Prompt:
        rules = self.tasks[question.task]
        # Base models tend to answer by letter, and tuned ones in words.
        candidates = (*ascii_uppercase[: len(question.listed_options)], *question.options)
        is_ranked = self.likelihood and question.kind == "choice"
        text = prompt_text(question, rules, self.boxes)
        subject, labels = question.tags.get("subject", ""), tuple(question.option_labels)
        spec = QuestionSpec(question.task, question.form, question.question, subject, labels, self.boxes)
        return Prompt(question.id, text, rules.max_new_tokens, candidates if is_ranked else (), spec)


@checking_options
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
    trial: bool = True,
    not_consent: Collection[str] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Results:
    """Ask a model the questions of the first `limit` images, and write replies, results and a report to `out`.

    `model` is a Hub id or folder, `ModelSettings`, a `Model` such as `load_model` gives, or a function from an image
    and a prompt to a reply. `data` is a folder or Hub id, and by default the built-in benchmark. `boxes` is by default
    the model's own convention. With `trial`, a long run on a server stops if none of its first replies can be read.
    `progress(done, total)` is called after each reply. Calling again asks only what has no reply yet or has failed, so
    check `failed` in the results. `not_consent` is as for `push`, where the model is at an endpoint.
    """
    # Settle what is asked of which model. A mistake stops here, before any image is rendered or weight is loaded.
    folder, resolved = RunFolder(out), resolve_model(model)
    saved = folder.record() if folder.record_file.is_file() else None
    boxes = resolve_convention(boxes, resolved.identity.boxes)
    data = folder.data_to_use(data)
    dataset = open_split(data, split, limit, stream)
    if resolved.identity.endpoint and not blind:
        check_may_leave(dataset.source, dataset.tags(), not_consent)
    resolved = _with_defaults(resolved, dataset, saved)
    rules, cases = select_questions(dataset, tasks, max_new_tokens)
    options = PromptOptions(rules, boxes, blind, circular, likelihood)
    record = _run_record(resolved, dataset, options, cases)
    cases = _without_training_images(cases, record)

    with folder.resuming(record):
        # Load the model, if any question lacks a reply.
        earlier, done = saved_results(folder), folder.answers.done()
        asked = {one.id: case for case in cases for one in options.questions([case.question])}
        todo = {name: case for name, case in asked.items() if name not in done}
        kept, started = len(asked) - len(todo), time.perf_counter()
        loaded = resolved.load() if todo else None
        timing = Timing(load_s=time.perf_counter() - started, questions=len(todo))
        wait_for_everyone()
        if is_main_process():
            if saved and kept:
                _notice_resuming(folder, record.model, kept, len(todo))
            begun = folder.record()
            record.engine_used = record.engine and getattr(loaded, "engine", begun.engine_used)
            record.constant_replies = begun.constant_replies or fit_prior(data, dataset, circular)
            folder.begin(record, cases)
        wait_for_everyone()

        # Ask, and save each reply as it arrives.
        started = time.perf_counter()
        if loaded:
            share, has_trial = _own_share(todo), trial and bool(record.model.endpoint) and not done
            with folder.answers.appending() as save:
                for count, answer in enumerate(_watched_answers(loaded, dataset, options, share, record, has_trial), 1):
                    save(answer)
                    if progress and is_main_process():
                        progress(kept + count, kept + len(share))
        wait_for_everyone()
        timing.answer_s = time.perf_counter() - started

        # Score the saved replies, as `ivqa score` would.
        if is_main_process():
            folder.answers.compact()
            verdicts = folder.verdicts()
            if all(verdict.outcome == "failed" for verdict in verdicts):
                reason = verdicts[0].answer.finish_reason
                raise IvqaError(f"Every request failed ({reason}). Check the server, then run the same command again.")
            results = summarise(verdicts, record, earlier.timing if earlier and not todo else timing)
            if earlier and not todo and earlier.images == results.images:
                results.judge = earlier.judge
            save_thumbnails(folder, dataset, cases)
            write_results(folder, results, verdicts)
        wait_for_everyone()
    return results if is_main_process() else read_record(Results, folder.results_file)


def select_questions(
    split: Split, names: Sequence[str] | None, max_new_tokens: int | None = None
) -> tuple[dict[str, TaskRules], list[Case]]:
    """The rules and the questions of the named tasks, by default all."""
    for name in names or []:
        if name in TASK_NAMES and name not in split.tasks:
            raise IvqaError(f"{split.source}: has no {name} question in {split.name}. It has {', '.join(split.tasks)}.")
        if name not in split.tasks:
            raise unknown_name("task", name, split.tasks)
    budget = {"max_new_tokens": max_new_tokens} if max_new_tokens else {}
    tasks = {name: rules.model_copy(update=budget) for name, rules in split.tasks.items() if not names or name in names}
    cases = [case for case in split.cases() if case.question.task in tasks]
    if not cases:
        raise IvqaError(f"{split.source}: has no question to ask in {len(split)} images. Check --split and --limit.")
    return tasks, cases


def fit_prior(data: Path | str | None, scored: Split, circular: bool = False) -> ConstantReplies | None:
    """The constant replies that score best on the training split. Without them, the prior is cross-validated."""
    if scored.name == "train" or "train" not in scored.split_names or is_mix(data):
        return None
    if is_built_in(data):  # they come with it, so that no training image is rendered
        return None if circular else recipe(built_in_version(data)).constant_replies
    try:
        return constant_replies(open_split(data, "train", PRIOR_IMAGES, stream=True).cases(), circular)
    except IvqaError as error:
        notice(f"The prior is cross-validated, since the training split cannot be read: {error}")
        return None


def _with_defaults(model: ResolvedModel, split: Split, saved: RunRecord | None) -> ResolvedModel:
    """Fill in the image size and the dtype. A resumed run keeps those that it began with."""
    size, dtype = (saved.model.image_size, saved.model.dtype) if saved else (DEFAULT_IMAGE_SIZE, None)
    if model.settings or model.identity.image_size != DEFAULT_IMAGE_SIZE:
        return model.with_defaults(split.image_size or size, dtype)
    # The user has loaded it at the default size, which cannot be changed now.
    if split.image_size and model.engine:
        notice(f"{split.source} is meant for models at {split.image_size} px. Pass load_model that image_size.")
    if not size and all(max(case.size) <= DEFAULT_IMAGE_SIZE for case in split.cases()):  # so no image is shrunk
        return replace(model, identity=model.identity.model_copy(update={"image_size": None}))
    return model


def _training_images(tuned: AdapterSettings, split: Split, cases: Iterable[Case]) -> list[str] | None:
    """The ids of the images in `cases` that the model was trained on."""
    if not tuned.training_images:
        if tuned.boxes and not split.is_rendered and is_main_process():  # ivqa tuned it
            notice("Warning: the model records no training images, so none can be left out of its score.")
        return None
    digests, asked = set(tuned.training_images), {case.image_id for case in cases}
    scenes = (one.scene for one in tracked(split.examples(), "Looking for training images", len(split)))
    return [scene.image_id for scene in scenes if scene.image_id in asked and pixel_digest(scene.image) in digests]


def _without_training_images(cases: list[Case], record: RunRecord) -> list[Case]:
    left_out = record.left_out
    if not (cases := [case for case in cases if case.image_id not in left_out]):
        raise IvqaError(
            f"{record.data.source}: the model was trained on all {len(left_out)} images that would be scored. "
            "Give --data other images, or score the data set that it was trained on with --split train."
        )
    return cases


def _notice_resuming(folder: RunFolder, model: ModelIdentity, kept: int, left: int) -> None:
    if left:
        notice(f"Going on with the run in {folder.path}: {left} questions are left.")
    if model.is_users_code:
        notice(
            f"Warning: {kept} replies are those that {model.model} gave before. If it has changed, use a new folder."
        )


def _run_record(model: ResolvedModel, split: Split, options: PromptOptions, cases: Iterable[Case]) -> RunRecord:
    libraries = ["torch", "transformers", "peft"] if model.engine else []
    return RunRecord(
        model=model.identity,
        engine=model.engine,
        data=DataIdentity.of(split),
        libraries={"ivqa": ivqa.__version__} | {name: metadata.version(name) for name in libraries},
        training_images=_training_images(model.tuned, split, cases),
        **vars(options),
    )


def _own_share(todo: Mapping[str, Case]) -> dict[str, Case]:
    """The questions of this process. An image's questions stay together, since they share its cost."""
    images = list(dict.fromkeys(case.image_id for case in todo.values()))
    if is_main_process() and world_size() > 1:
        notice(f"Sharing {len(images)} images among {world_size()} processes. The bar follows the first.")
    own = set(images[rank() :: world_size()])
    return {name: case for name, case in todo.items() if case.image_id in own}


def _watched_answers(
    model: Model, split: Split, options: PromptOptions, cases: Mapping[str, Case], record: RunRecord, has_trial: bool
) -> Iterator[Answer]:
    """First the trial's, then the rest, with a progress bar and a warning if the first ones are faulty."""
    first = trial_questions(cases) if has_trial else {}
    answers = chain(
        check_trial(generate_answers(model, split.examples(), options, first), first, record),
        generate_answers(model, split.examples(), options, cases.keys() - first.keys()),
    )
    return warn_of_faults(tracked(answers, "Answering", len(cases)), cases, record) if is_main_process() else answers


def generate_answers(
    model: Model, examples: Iterable[Example], options: PromptOptions, wanted: Collection[str] | None = None
) -> Iterator[Answer]:
    """The answers to the `wanted` question ids (default: all), as they arrive."""
    if wanted is not None and not wanted:
        return
    task_of: dict[str, str] = {}  # of the questions that await their reply

    def requests() -> Iterator[Request]:
        sent = 0
        for example in examples:
            questions = [one for one in options.questions(example.questions) if wanted is None or one.id in wanted]
            if questions:
                task_of.update((question.id, question.task) for question in questions)
                image = None if options.blind else open_upright(example.scene.image)
                yield Request(image, [options.prompt(question) for question in questions])
            sent += len(questions)
            if wanted is not None and sent == len(wanted):
                return

    pending = requests()
    for reply in model.answer(pending):
        if not (isinstance(reply, Reply) and isinstance(reply.text, str) and reply.id in task_of):
            raise IvqaError(f"{type(model).__name__} gave {reply!r:.80}. Yield one Reply(id, text) for each prompt.")
        yield Answer(task=task_of.pop(reply.id), reply=reply.text, **vars(reply))
    next(pending, None)  # a request that the model never read
    if task_of:
        raise IvqaError(f"{type(model).__name__} gave no reply to {min(task_of)}. Yield one Reply for each prompt.")


def task_scores(answers: Iterable[Answer], split: Split, convention: str) -> dict[str, Estimate]:
    """Each task's score, with nothing saved."""
    verdicts = by_task(score_cases(split.cases(), {one.id: one for one in answers}, convention))
    return {task: score_of(verdicts[task]) for task in split.tasks if task in verdicts}
