"""`ivqa parsing train`: a parser on the one training loop."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ivqa.body.parts import IGNORE_ID
from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.errors import IvqaError
from ivqa.core.files import staged, user_path, write_file
from ivqa.core.seeds import digest, seeded
from ivqa.models.hardware import choose_dtype
from ivqa.parsing.labelled import LabelledImage
from ivqa.parsing.load import ImageSource, Selection, load_labelled
from ivqa.parsing.parser import losses
from ivqa.parsing.parser.architectures.common import Outputs, ids_like
from ivqa.parsing.parser.augment import Targets, as_inputs, augmented, side_swap
from ivqa.parsing.parser.folder import CARD_FILE
from ivqa.parsing.parser.inference import parse
from ivqa.parsing.parser.networks import Parser, new_parser, resized, takes_close_ups
from ivqa.parsing.parser.publish import card_of
from ivqa.parsing.parser.samples import Samples
from ivqa.parsing.parser.settings import PARSER_FOLDER, ParserSettings
from ivqa.parsing.parser.tokens import Tokens
from ivqa.parsing.results import ParsingResults
from ivqa.parsing.scorer import ParsingScorer
from ivqa.scenes.images import open_upright
from ivqa.training.loop import Batch, Draw, Group, Progress, Stage, fit
from ivqa.training.run import Run, open_run, read_log, resumed_dtype
from ivqa.training.settings import FREE_SETTINGS

OWN_RATE, TRANSFORMER_RATE = 2e-3, 1e-4


def train_parser(
    data: ImageSource, out: Path | str, settings: ParserSettings | None = None, selection: Selection | None = None
) -> Path:
    """Train on the train split of `data`, or on all of it if it has no splits. Returns the parser's folder.

    Where there is a validation split, the weights with the best mIoU on it are kept. The same call resumes a run.
    """
    settings, selection = settings or ParserSettings(), selection or Selection()
    selection = replace(selection, limit=selection.limit or settings.train_images)
    source = load_labelled(data, selection, usual_split="train")
    validation: list[LabelledImage] = []
    if settings.validate_every and all(image.split == "train" for image in source.images):
        limit = min(settings.validation_images, selection.limit or settings.validation_images)
        try:
            validation = load_labelled(data, replace(selection, split="validation", limit=limit)).images
        except IvqaError as error:
            notice(f"Training without validation. {error}")
    samples = Samples.read(source, settings.image_size, settings.memory_gb, takes_close_ups(settings))
    return fit_parser(samples, user_path(out), settings, validation)


def fit_parser(
    samples: Samples,
    out: Path,
    settings: ParserSettings,
    validation: Sequence[LabelledImage] = (),
    progress: Progress | None = None,
) -> Path:
    """Train on samples that are already read, so that several runs can share them."""
    classes = samples.source.classes
    record = settings.model_dump(exclude={*FREE_SETTINGS, "memory_gb", "train_images", "device", "dtype"})
    record |= {"data": digest([one.fingerprint for one in samples.samples]), "classes": digest(classes.as_record())}
    dtype = choose_dtype(resumed_dtype(out, settings.dtype), settings.device)
    with (
        open_run(out, settings, record, dtype, settings.device, unused_weights=True) as run,
        torch.backends.cudnn.flags(enabled=True, benchmark=True),  # every step has the same shapes
    ):
        fit(run, [ParserStage(samples, settings, validation, out / PARSER_FOLDER)], progress)
    return out / PARSER_FOLDER


class ParserStage(Stage):
    name = "parsing"

    def __init__(
        self, samples: Samples, settings: ParserSettings, validation: Sequence[LabelledImage], folder: Path
    ) -> None:
        self.samples, self.settings, self.validation, self.folder = samples, settings, validation, folder
        self.epoch = samples.epoch(settings.rare_sampling)
        self.steps, self.can_validate = settings.steps, bool(validation)

    @property
    def images(self) -> int:
        return len(self.epoch)

    def build(self, run: Run) -> tuple[torch.nn.Module, Sequence[Group]]:
        classes, settings, self.device = self.samples.source.classes, self.settings, run.device
        parser = self.parser = new_parser(settings, classes, any(one.has_people for one in self.samples.samples))
        if parser.record.architecture:
            parser.to(memory_format=torch.channels_last)
        if parser.encoder:
            parser.encoder.precision, parser.encoder.is_cached = run.dtype, True
        self.swap, self.roles = side_swap(classes).to(run.device), losses.roles(classes).to(run.device)
        rate = settings.learning_rate or (OWN_RATE if parser.record.architecture else TRANSFORMER_RATE)
        rates = {"head": rate, "backbone": rate * settings.backbone_rate_share}
        return parser.to(run.device), [Group(weights, rates[name]) for name, weights in parser.weight_groups().items()]

    def load(self, draws: list[Draw]) -> Batch:
        samples, rngs = self.samples, [seeded(self.settings.seed, *draw) for draw in draws]
        chosen = [self.epoch[draw.image] for draw in draws]
        views = [samples.view(*pair, self.settings.rare_sampling) for pair in zip(chosen, rngs, strict=True)]
        shape = len(draws), 5, samples.side, samples.side
        planes = torch.empty(shape, dtype=torch.uint8, pin_memory=self.device.type == "cuda")
        np.stack([samples.planes(index) for index in chosen], out=planes.numpy())
        tokens = None
        if encoder := self.parser.encoder:
            extents, flips = [samples.samples[index].extent for index in chosen], [view.flipped for view in views]
            tokens = torch.stack(list(map(encoder.of_sample, planes[:, :3], extents, flips)))
        return Batch((as_inputs(planes, views, rngs), tokens), len(draws), {"images": len(draws)})

    def loss(self, model: torch.nn.Module, inputs: tuple[Sequence[Tensor], Tensor | None]) -> Tensor:
        planes, views, colours = (one.to(self.device, non_blocking=True) for one in inputs[0])
        pixels, targets = augmented(planes, views, colours, self.swap)
        outputs = model(pixels, targets, None if inputs[1] is None else Tokens(inputs[1], views))
        return parser_loss(outputs, targets, self.roles, self.settings) * len(pixels)

    def validate(self) -> dict[str, float]:
        miou = score_parser(self.parser, self.validation, flip=False).values()["miou"]
        return {"score": miou["all"] or 0.0} | {f"miou_{group}": one for group, one in miou.items() if one is not None}

    def finish(self) -> None:
        if not is_main_process():
            return
        validated = [line for line in read_log(self.folder.parent) if "validation" in line]
        training = {
            "settings": self.settings,
            "data": self.samples.source.title,
            "images": len(self.samples.source.images),
            "best": max(reversed(validated), key=lambda line: line["validation"]["score"], default=None),
        }
        with staged(self.folder) as draft:
            self.parser.save(draft)
            write_file(draft / CARD_FILE, card_of(self.parser.record, training))
            shutil.rmtree(self.folder, ignore_errors=True)  # from this same run, which has been started again


def parser_loss(outputs: Outputs, targets: Targets, roles: Tensor, settings: ParserSettings) -> Tensor:
    if outputs.own_loss is not None and not outputs.logits.numel():  # AIParsing, which has no whole-image logits
        return outputs.own_loss

    def at_points(values: Tensor) -> Tensor:
        return values if outputs.points is None else values.flatten(1).gather(1, outputs.points)[:, None]

    classes = at_points(targets.classes)
    log_probs = resized(outputs.logits.contiguous(), classes.shape[1:]).log_softmax(dim=1)
    of_pixels = losses.pixel_losses(log_probs, classes)
    total = outputs.own_loss
    if total is None:
        total = losses.weighted_mean(of_pixels, classes != IGNORE_ID)
        total = total + settings.dice_loss * losses.dice_loss(log_probs, classes, of_pixels)
    if settings.boundary_loss:
        edges = at_points(losses.edge_weights(roles[targets.classes]))
        total = total + settings.boundary_loss * losses.weighted_mean(of_pixels, edges)
    if outputs.offsets is not None:
        persons = targets.persons if outputs.points is None else ids_like(targets.persons, outputs.offsets)
        offsets = resized(outputs.offsets.contiguous(), persons.shape[1:])
        total = total + settings.people_loss * losses.centre_loss(offsets, persons)
    if outputs.added_loss is not None:
        total = total + outputs.added_loss
    if outputs.chain_loss is not None:
        total = total + settings.chain_loss * outputs.chain_loss
    return total.squeeze()


def score_parser(parser: Parser, images: Sequence[LabelledImage], flip: bool = True) -> ParsingResults:
    """Predict and score, with nothing written."""
    scorer = ParsingScorer(parser.classes)
    for image in images:
        truth, predicted = image.maps(), parse(parser, open_upright(image.needed_photo()), flip)
        scorer.update(
            truth.classes,
            predicted.classes,
            truth.persons,
            predicted.persons,
            predicted.scores,
            name=image.name,
            group=image.group,
        )
    return scorer.compute()
