"""`ivqa parsing prompt`: the zero-shot protocols of InclusiveHuman-10K, into a folder that the same call resumes."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ivqa.body.parts import IGNORE_ID
from ivqa.core.console import tracked
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import locked_folder, staged, write_json
from ivqa.core.records import check_same_run, read_record
from ivqa.core.seeds import digest
from ivqa.models.loading import describe_model, load_model
from ivqa.models.settings import ModelSettings
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.maps import Maps, checked_classes
from ivqa.parsing.opening import LabelledSet, Selection, Source, open_labelled
from ivqa.parsing.prompted.cues import Job, VlmFinder, targets_of, true_cues
from ivqa.parsing.prompted.grading import ObjectGrader, PromptResults, painted
from ivqa.parsing.prompted.sam import Sam
from ivqa.parsing.prompted.settings import TEXT_MODELS, THRESHOLDS, Found, ImageRecord, PromptRecord, PromptSettings
from ivqa.parsing.prompted.text_models import ClipSeg, Detector
from ivqa.parsing.saving import check_names, save_masks
from ivqa.parsing.score import RESULTS_FILE
from ivqa.parsing.scorer import ParsingScorer
from ivqa.scenes import masks
from ivqa.scoring.boxes import DEFAULT_CONVENTION, convention_named

RUN_FILE, FOUND_FOLDER, MASK_FOLDER = "run.json", "found", "masks"


def prompt_parsing(
    truth: Source, out: Path | str, settings: PromptSettings, selection: Selection | None = None
) -> PromptResults:
    """Prompt for each image's classes and score the masks. `out/masks` can be given to `score_parsing` for more."""
    out, source = Path(out), open_labelled(truth, selection)
    groups = dict(source.classes.groups)
    if settings.group.lower() not in groups:
        raise unknown_name("group", settings.group, groups)
    class_ids = groups[settings.group.lower()]
    check_names(source.images)
    settings = _resolved(settings, source)
    record = _record_of(settings, source)

    with locked_folder(out):
        check_same_run(out / RUN_FILE, record.settings, lambda: read_record(PromptRecord, out / RUN_FILE).settings)
        if left := [image for image in source.images if not _record_file(out, image.name).is_file()]:
            jobs = (_job(image, source, class_ids, settings) for image in left)
            for done in tracked(_segmented(jobs, source, settings), "Prompting", len(left)):
                if not (out / RUN_FILE).is_file():
                    write_json(out / RUN_FILE, record.model_dump())
                write_json(_record_file(out, done.name), done.model_dump())
        results = _graded(out, source, class_ids, record)
        write_json(out / RESULTS_FILE, results.model_dump())
    return results


def _resolved(settings: PromptSettings, source: LabelledSet) -> PromptSettings:
    """With the defaults that depend on the method, the model or the data filled in."""
    if settings.is_from_truth:
        return settings
    model = settings.model or ModelSettings(model=TEXT_MODELS[settings.method], device=settings.device)
    if settings.method != "vlm":
        threshold = THRESHOLDS[settings.method] if settings.threshold is None else settings.threshold
        return settings.model_copy(update={"model": model, "threshold": threshold})
    identity = describe_model(model)
    boxes = settings.boxes or identity.boxes or DEFAULT_CONVENTION
    convention_named(boxes)
    model = model.model_copy(update={"image_size": identity.image_size or source.image_size})
    return settings.model_copy(update={"model": model, "boxes": boxes})


def _record_of(settings: PromptSettings, source: LabelledSet) -> PromptRecord:
    stated = settings.model_dump(exclude={"model", "segmenter", "device"})
    stated["model"] = settings.model and describe_model(settings.model).model_dump(exclude_none=True)
    if settings.method != "clipseg":
        stated["segmenter"] = describe_model(ModelSettings(model=settings.segmenter)).model_dump(
            include={"model", "revision"}
        )
    return PromptRecord(settings=stated | {"classes": digest(source.classes.as_record())})


def _record_file(out: Path, name: str) -> Path:
    return out / FOUND_FOLDER / f"{name}.json"


def _truth_of(image: LabelledImage, source: LabelledSet) -> Maps:
    maps = image.maps()
    return replace(maps, classes=checked_classes(maps, len(source.classes), may_ignore=True))


def _job(image: LabelledImage, source: LabelledSet, class_ids: Sequence[int], settings: PromptSettings) -> Job:
    truth = _truth_of(image, source)
    targets = targets_of(truth, class_ids)
    asked = class_ids if settings.ask == "all" else sorted({target.class_id for target in targets})
    return Job(image.name, image.picture_for(truth), targets, list(asked))


def _segmented(jobs: Iterable[Job], source: LabelledSet, settings: PromptSettings) -> Iterator[ImageRecord]:
    model, threshold = settings.model, settings.threshold or 0
    if model and settings.method == "clipseg":
        clipseg = ClipSeg(model, source.classes, threshold)
        yield from (_image_record(job, list(clipseg.segment(job))) for job in jobs)
        return
    sam = Sam(settings.segmenter, settings.device)
    if model is None:
        jobs = (replace(job, cues=true_cues(job, settings.method == "point")) for job in jobs)
    elif settings.method == "detector":
        jobs = map(Detector(model, source.classes, threshold).with_cues, jobs)
    else:
        jobs = VlmFinder(load_model(model), source.classes, settings, settings.boxes or DEFAULT_CONVENTION).with_cues(
            jobs
        )
    for job in jobs:
        segments = zip(job.cues, sam.segment(job.photo, [cue.place for cue in job.cues]), strict=True)
        found = [
            Found(class_id=cue.class_id, score=cue.score * score, counts=mask["counts"], prompt=cue.place)
            for cue, (mask, score) in segments
            if masks.area(mask)
        ]
        yield _image_record(job, found)


def _image_record(job: Job, found: list[Found]) -> ImageRecord:
    return ImageRecord(
        name=job.name,
        size=job.photo.size,
        truth=digest(job.targets),
        found=found,
        replies=job.replies,
        unparsed=job.unparsed,
    )


def _graded(out: Path, source: LabelledSet, class_ids: Sequence[int], run: PromptRecord) -> PromptResults:
    scorer, objects, replies = ParsingScorer(source.classes), ObjectGrader(), []

    def predictions() -> Iterator[tuple[LabelledImage, Maps]]:
        for image in tracked(source.images, "Scoring", len(source.images)):
            truth, path = _truth_of(image, source), _record_file(out, image.name)
            record, targets = read_record(ImageRecord, path), targets_of(truth, class_ids)
            if record.truth != digest(targets) or record.size[::-1] != truth.classes.shape:
                raise IvqaError(
                    f"{path}: was made for other labels than {truth.place} has. Delete it, or use another --out."
                )
            classes = painted(record)
            scorer.update(truth.classes, classes, name=image.name, group=image.group)
            objects.add(targets, record, truth.classes == IGNORE_ID)
            replies.append((len(record.replies), record.unparsed))
            yield image, Maps(classes)

    with staged(out / MASK_FOLDER) as draft:
        save_masks(predictions(), draft, source.classes)
        shutil.rmtree(out / MASK_FOLDER, ignore_errors=True)
    pixels, (asked, unparsed) = scorer.compute(), np.sum(replies, axis=0)
    prompted = {name: ids for name, ids in source.classes.groups if {*ids} <= {*class_ids}}
    return PromptResults(
        truth=source.title,
        settings=run.settings,
        images=pixels.images,
        replies=asked,
        unparsed=unparsed,
        groups={name: objects.result(ids, pixels.metrics["miou"][name]) for name, ids in prompted.items()},
        classes=[pixels.classes[number - 1] for number in class_ids],
    )
