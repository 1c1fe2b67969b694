"""`ivqa parsing train`: a parser on the one training loop."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ivqa.body.parts import IGNORE_ID
from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.files import staged
from ivqa.core.seeds import digest, seeded
from ivqa.models.hardware import choose_device, fastest_dtype
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.opening import Selection, Source, open_labelled
from ivqa.parsing.parser import losses
from ivqa.parsing.parser.augment import Targets, as_inputs, augmented, side_swap
from ivqa.parsing.parser.inference import parse
from ivqa.parsing.parser.networks import Outputs, Parser, new_parser, resized
from ivqa.parsing.parser.samples import Samples
from ivqa.parsing.parser.settings import PARSER_FOLDER, ParserSettings
from ivqa.parsing.results import ParsingResults
from ivqa.parsing.scorer import ParsingScorer
from ivqa.scenes.images import open_upright
from ivqa.tuning.loop.fit import fit
from ivqa.tuning.loop.run import open_run
from ivqa.tuning.loop.settings import FREE_SETTINGS
from ivqa.tuning.loop.stage import Batch, Draw, Stage

FCN_RATE, TRANSFORMER_RATE = 2e-3, 1e-4


def train_parser(
    data: Source, out: Path | str, settings: ParserSettings | None = None, selection: Selection | None = None
) -> Path:
    """Train on the train split of `data`, or on all of it if it has no splits. Returns the parser's folder.

    Where there is a validation split, the weights with the best mIoU on it are kept. The same call resumes a run.
    """
    settings, selection = settings or ParserSettings(), selection or Selection()
    source = open_labelled(data, selection, usual_split="train")
    validation: list[LabelledImage] = []
    if settings.validate_every and all(image.split == "train" for image in source.images):
        limit = min(settings.validation_images, selection.limit or settings.validation_images)
        try:
            validation = open_labelled(data, replace(selection, split="validation", limit=limit)).images
        except IvqaError as error:
            notice(f"Training without validation. {error}")
    return fit_parser(Samples.read(source, settings.image_size, settings.memory_gb), Path(out), settings, validation)


def fit_parser(samples: Samples, out: Path, settings: ParserSettings, validation: Sequence[LabelledImage] = ()) -> Path:
    """For several runs on images that were read once."""
    classes = samples.source.classes
    record = settings.model_dump(exclude={*FREE_SETTINGS, "memory_gb", "device", "dtype"})
    record |= {"data": digest([one.fingerprint for one in samples.samples]), "classes": digest(classes.as_record())}
    dtype = fastest_dtype(choose_device(settings.device)) if settings.dtype == "auto" else settings.dtype
    with open_run(out, settings, record, dtype, settings.device, unused_weights=True) as run:
        device = run.accelerator.device
        parser = new_parser(settings, classes, any(sample.has_people for sample in samples.samples))
        if parser.record.backbone:
            parser.to(memory_format=torch.channels_last)
        rate = settings.learning_rate or (FCN_RATE if parser.record.backbone else TRANSFORMER_RATE)
        epoch, swap, roles = (
            samples.epoch(settings.rare_sampling),
            side_swap(classes).to(device),
            losses.roles(classes).to(device),
        )

        def load(draws: list[Draw]) -> Batch:
            rngs = [seeded(settings.seed, *draw) for draw in draws]
            chosen = [epoch[draw.image] for draw in draws]
            views = [samples.view(*pair, settings.rare_sampling) for pair in zip(chosen, rngs, strict=True)]
            planes = torch.empty(
                (len(draws), 5, samples.side, samples.side), dtype=torch.uint8, pin_memory=device.type == "cuda"
            )
            np.stack([samples.planes(index) for index in chosen], out=planes.numpy())
            return Batch(as_inputs(planes, views, rngs), len(draws), {"images": len(draws)})

        def loss(model: torch.nn.Module, inputs: Sequence[Tensor]) -> Tensor:
            planes, views, colours = (one.to(device, non_blocking=True) for one in inputs)
            pixels, targets = augmented(planes, views, colours, swap)
            return parser_loss(model(pixels, targets), targets, roles, settings) * len(pixels)

        stage = Stage(
            "parsing",
            settings.steps,
            len(epoch),
            {"head": rate, "backbone": rate * settings.backbone_rate_share},
            load,
            loss,
            validate=partial(_validate, parser, validation) if validation else None,
            finish=lambda _: _save(parser, out / PARSER_FOLDER),
        )
        with torch.backends.cudnn.flags(enabled=True, benchmark=True):  # every step has the same shapes
            fit(run, parser, parser.weight_groups(), [stage])
    return out / PARSER_FOLDER


def parser_loss(outputs: Outputs, targets: Targets, roles: Tensor, settings: ParserSettings) -> Tensor:
    size = targets.classes.shape[1:]
    log_probs = resized(outputs.logits.contiguous(), size).log_softmax(dim=1)
    of_pixels = losses.pixel_losses(log_probs, targets.classes)
    total = outputs.own_loss
    if total is None:
        total = losses.weighted_mean(of_pixels, targets.classes != IGNORE_ID)
        total = total + settings.dice_loss * losses.dice_loss(log_probs, targets.classes, of_pixels)
    if settings.boundary_loss:
        edges = losses.edge_weights(roles[targets.classes])
        total = total + settings.boundary_loss * losses.weighted_mean(of_pixels, edges)
    if outputs.offsets is not None:
        offsets = resized(outputs.offsets.contiguous(), size)
        total = total + settings.people_loss * losses.centre_loss(offsets, targets.persons)
    return total.squeeze()


def score_parser(parser: Parser, images: Sequence[LabelledImage], flip: bool = True) -> ParsingResults:
    """Predict and score, with nothing written."""
    scorer = ParsingScorer(parser.classes)
    for image in images:
        truth, said = image.maps(), parse(parser, open_upright(image.needed_photo()), flip)
        scorer.update(
            truth.classes, said.classes, truth.persons, said.persons, said.scores, name=image.name, group=image.group
        )
    return scorer.compute()


def _validate(parser: Parser, images: Sequence[LabelledImage]) -> dict[str, float]:
    miou = score_parser(parser, images, flip=False).values()["miou"]
    return {"score": miou["all"] or 0.0} | {f"miou_{group}": one for group, one in miou.items() if one is not None}


def _save(parser: Parser, folder: Path) -> None:
    with staged(folder) as draft:
        parser.save(draft)
        shutil.rmtree(folder, ignore_errors=True)  # from this same run, which has been started again
