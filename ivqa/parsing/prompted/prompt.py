"""`ivqa parsing prompt`: the zero-shot protocols of InclusiveHuman-10K, into a folder that the same call resumes."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ivqa.body.parts import IGNORE_ID
from ivqa.core.console import tracked
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import staged, user_path, write_json
from ivqa.core.records import read_record, resumable_run
from ivqa.core.seeds import digest
from ivqa.models.loading import describe_model, load_model
from ivqa.models.settings import ModelSettings
from ivqa.parsing.classes import ClassList
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.load import ImageSource, LabelledSet, Selection, load_labelled
from ivqa.parsing.maps import Maps, checked_classes
from ivqa.parsing.prompted.grounding import ClipSeg, Detection, Detector, PromptedImage, VlmDetector
from ivqa.parsing.prompted.objects import (
    ImageRecord,
    ObjectScorer,
    PredictedMask,
    PromptResults,
    centre_of,
    class_map,
    targets_of,
)
from ivqa.parsing.prompted.sam import Sam
from ivqa.parsing.prompted.settings import TEXT_MODELS, THRESHOLDS, PromptRecord, PromptSettings
from ivqa.parsing.saving import check_names, save_masks
from ivqa.parsing.score import RESULTS_FILE
from ivqa.parsing.scorer import ParsingScorer
from ivqa.scenes import masks
from ivqa.scenes.unread_consent import check_may_leave
from ivqa.scoring.boxes import resolve_convention

RUN_FILE, FOUND_FOLDER, MASK_FOLDER = "run.json", "found", "masks"


def prompt_parsing(
    truth: ImageSource, out: Path | str, settings: PromptSettings, selection: Selection | None = None
) -> PromptResults:
    """Prompt for each image's classes and score the masks. `score_parsing` takes `out/masks` for more metrics."""
    out, source = user_path(out), load_labelled(truth, selection)
    groups = dict(source.classes.groups)
    if settings.group.lower() not in groups:
        raise unknown_name("group", settings.group, groups)
    class_ids = groups[settings.group.lower()]
    check_names(source.images)
    if settings.model and settings.model.endpoint:
        check_may_leave(source.title, (tag for image in source.images for tag in image.tags), settings.not_consent)
    settings = _resolved(settings, source)
    record = _record_of(settings, source)

    with resumable_run(out / RUN_FILE, record):
        if left := [image for image in source.images if not _record_file(out, image.name).is_file()]:
            images = (_load_image(image, source, class_ids, settings) for image in left)
            for image, found in tracked(_segment(images, source.classes, settings), "Prompting", len(left)):
                done = ImageRecord(
                    name=image.name,
                    size=image.photo.size,
                    truth=digest(image.targets),
                    found=found,
                    replies=image.replies,
                    unparsed=image.unparsed,
                )
                write_json(_record_file(out, image.name), done.model_dump())
        results = _score(out, source, class_ids, record)
        write_json(out / RESULTS_FILE, results.model_dump())
    return results


def _resolved(settings: PromptSettings, source: LabelledSet) -> PromptSettings:
    """Fill in the defaults that depend on the method, the model or the data."""
    if settings.is_from_truth:
        return settings
    model = settings.model or ModelSettings(model=TEXT_MODELS[settings.method], device=settings.device)
    if settings.method != "vlm":
        threshold = THRESHOLDS[settings.method] if settings.threshold is None else settings.threshold
        return settings.model_copy(update={"model": model, "threshold": threshold})
    identity = describe_model(model)
    model = model.model_copy(update={"image_size": identity.image_size or source.image_size})
    return settings.model_copy(update={"model": model, "boxes": resolve_convention(settings.boxes, identity.boxes)})


def _record_of(settings: PromptSettings, source: LabelledSet) -> PromptRecord:
    stated = settings.model_dump(exclude={"model", "segmenter", "device", "not_consent"})
    stated["model"] = settings.model and describe_model(settings.model).model_dump(exclude_none=True)
    if settings.method != "clipseg":
        segmenter = describe_model(ModelSettings(model=settings.segmenter))
        stated["segmenter"] = segmenter.model_dump(include={"model", "revision"})
    return PromptRecord(settings=stated | {"classes": digest(source.classes.as_record())})


def _record_file(out: Path, name: str) -> Path:
    return out / FOUND_FOLDER / f"{name}.json"


def _truth_of(image: LabelledImage, source: LabelledSet) -> Maps:
    maps = image.maps()
    return replace(maps, classes=checked_classes(maps, len(source.classes), may_ignore=True))


def _load_image(
    image: LabelledImage, source: LabelledSet, class_ids: Sequence[int], settings: PromptSettings
) -> PromptedImage:
    truth = _truth_of(image, source)
    targets = targets_of(truth, class_ids)
    asked = class_ids if settings.ask == "all" else sorted({target.class_id for target in targets})
    locate = {"point": centre_of, "box": masks.box}.get(settings.method)
    detections = [Detection(target.class_id, locate(target.mask)) for target in targets] if locate else []
    return PromptedImage(image.name, image.picture_for(truth), targets, list(asked), detections)


def _segment(
    images: Iterable[PromptedImage], classes: ClassList, settings: PromptSettings
) -> Iterator[tuple[PromptedImage, list[PredictedMask]]]:
    model, threshold = settings.model, settings.threshold or 0
    if model and settings.method == "clipseg":
        clipseg = ClipSeg(model, classes, threshold)
        yield from ((image, list(clipseg.segment(image))) for image in images)
        return
    sam = Sam(settings.segmenter, settings.device)
    if model and settings.method == "detector":
        images = map(Detector(model, classes, threshold).detect, images)
    elif model:
        images = VlmDetector(load_model(model), classes, settings, resolve_convention(settings.boxes)).detect(images)
    for image in images:
        segments = sam.segment(image.photo, [one.place for one in image.detections])
        found = [
            PredictedMask(class_id=one.class_id, score=one.score * score, counts=mask["counts"], prompt=one.place)
            for one, (mask, score) in zip(image.detections, segments, strict=True)
            if masks.area(mask)
        ]
        yield image, found


def _score(out: Path, source: LabelledSet, class_ids: Sequence[int], run: PromptRecord) -> PromptResults:
    scorer, objects, replies = ParsingScorer(source.classes), ObjectScorer(), []

    def predictions() -> Iterator[tuple[LabelledImage, Maps]]:
        for image in tracked(source.images, "Scoring", len(source.images)):
            truth, path = _truth_of(image, source), _record_file(out, image.name)
            record, targets = read_record(ImageRecord, path), targets_of(truth, class_ids)
            if record.truth != digest(targets) or record.size[::-1] != truth.classes.shape:
                raise IvqaError(
                    f"{path}: was made for other labels than {truth.place} has. Delete it, or use another --out."
                )
            classes = class_map(record)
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
