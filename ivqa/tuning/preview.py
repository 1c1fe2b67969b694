"""A dry run: what would train, on how many tokens, under which loss mask, and in how much memory."""

import os
import re
from dataclasses import dataclass
from statistics import fmean

import torch

from ivqa.models.weights import load_vlm
from ivqa.tuning.batches import plain_batch
from ivqa.tuning.loop.stage import Draw
from ivqa.tuning.lora import trainable_groups
from ivqa.tuning.samples import BSI, Course, Sample
from ivqa.tuning.settings import TrainSettings
from ivqa.tuning.train import courses, resolve
from ivqa.tuning.tunable import Tunable, make_tunable

SAMPLED_IMAGES = 16


@dataclass(frozen=True)
class StagePreview:
    """Counts are means for one image. `example` is one question's text in runs, each marked if it gets a loss."""

    name: str
    steps: int
    images: int
    questions: float
    tokens: float
    answer_tokens: float
    example: list[tuple[str, bool]]


@dataclass(frozen=True)
class Preview:
    """`weights` counts the frozen ones and each trained group. `memory` is in bytes, for one process."""

    settings: TrainSettings
    is_packed: bool
    weights: dict[str, int]
    stages: list[StagePreview]
    memory: dict[str, int]


def preview(settings: TrainSettings) -> Preview:
    """Load the model and look at a few images. Nothing is trained or written."""
    settings, _, data = resolve(settings)
    tunable = make_tunable(load_vlm(settings.model_settings), settings)
    stages, samples = [], []
    for course in courses(tunable, data):
        seen = [course.sample(Draw(0, image)) for image in range(min(SAMPLED_IMAGES, len(course.images)))]
        stages.append(_stage_preview(tunable, course, seen))
        samples += seen

    network = tunable.vlm.network
    groups = {name: sum(map(torch.numel, group)) for name, group in trainable_groups(tunable.vlm).items() if group}
    trained = sum(groups.values())
    share = max(1, settings.images_per_step // int(os.environ.get("WORLD_SIZE", 1)))
    longest = max(samples, key=lambda sample: tunable.batch([sample]).counts["tokens"])
    memory = {
        "weights": network.get_memory_footprint(),
        "gradients and optimiser": trained * (4 + (8 if settings.optimizer == "adamw" else 2)),
        "activations": _saved_bytes(tunable, longest) * min(settings.batch_size or share, share),
    }
    return Preview(
        settings, tunable.is_packed, {"frozen": network.num_parameters() - trained, **groups}, stages, memory
    )


def masked_text(tunable: Tunable, sample: Sample) -> list[tuple[str, bool]]:
    """The first question as the model reads it, decoded from the tensors that training would use."""
    batch = plain_batch(tunable.vlm, [Sample(sample.image, sample.exchanges[:1])], tunable.settings.max_tokens).inputs
    prompt = batch.inputs["input_ids"][0, : batch.columns[0] + 1].tolist()
    decode = tunable.vlm.chat.tokenizer.decode
    image_token = tunable.vlm.chat.image_token
    text = decode(prompt)
    if image_token is not None:
        mark = decode([image_token])
        text = re.sub(f"(?:{re.escape(mark)}){{2,}}", lambda run: f"{mark}x{run[0].count(mark)}", text)
    return [(text, False), (decode(batch.targets), True)]


def _stage_preview(tunable: Tunable, course: Course, samples: list[Sample]) -> StagePreview:
    batches = [tunable.batch([sample]) for sample in samples]
    return StagePreview(
        name=course.stage,
        steps=tunable.settings.bsi_steps if course.stage == BSI else tunable.settings.steps,
        images=len(course.images),
        questions=fmean(batch.counts["questions"] for batch in batches),
        tokens=fmean(batch.counts["tokens"] for batch in batches),
        answer_tokens=fmean(batch.weight for batch in batches),
        example=masked_text(tunable, samples[0]),
    )


def _saved_bytes(tunable: Tunable, sample: Sample) -> int:
    """What one forward pass keeps for the backward pass, apart from the weights themselves."""
    weights = {weight.untyped_storage().data_ptr() for weight in tunable.model.parameters()}
    kept: dict[int, torch.UntypedStorage] = {}

    def keep(tensor: torch.Tensor) -> None:
        kept[tensor.untyped_storage().data_ptr()] = tensor.untyped_storage()

    dtype = getattr(torch, tunable.settings.dtype)
    with (
        torch.autograd.graph.saved_tensors_hooks(keep, lambda _: torch.empty(0)),
        torch.autocast(tunable.vlm.network.device.type, dtype, enabled=dtype != torch.float32),
    ):
        tunable.loss(tunable.model.train(), tunable.batch([sample]).inputs)
    return sum(storage.nbytes() for address, storage in kept.items() if address not in weights)
