"""A dry run: what would train, on how many tokens, under which loss mask, and in how much memory."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import torch

from ivqa.core.distributed import world_size
from ivqa.finetune.samples import Sample
from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.stages.base import AnswerStage
from ivqa.finetune.train import plan_stages, resolve
from ivqa.training.loop import Batch, Draw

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
    """Load the model and look at a few images. Nothing is aligned, trained or written."""
    settings, _, data = resolve(settings)
    planned, previews, activations = plan_stages(settings, data, Path()), [], 0
    while planned:
        stage = planned.pop(0)
        if not isinstance(stage, AnswerStage):
            continue
        stage.earlier = [settings.start_from] if settings.start_from else []
        groups = {name: sum(map(torch.numel, group.weights)) for name, group in stage.prepare().items()}
        samples = [stage.sample(Draw(0, image)) for image in range(min(SAMPLED_IMAGES, stage.images))]
        batches = [stage.collator.batch([sample]) for sample in samples]
        questions, tokens = (fmean(batch.counts[name] for batch in batches) for name in ("questions", "tokens"))
        answer_tokens, example = fmean(batch.weight for batch in batches), _masked_text(stage, samples[0])
        previews.append(StagePreview(stage.name, stage.steps, stage.images, questions, tokens, answer_tokens, example))
        activations = max(activations, _saved_bytes(stage, max(batches, key=lambda batch: batch.counts["tokens"])))
        network, is_packed = stage.vlm.network, stage.collator.is_packed

    trained, share = sum(groups.values()), max(1, settings.images_per_step // world_size())
    memory = {
        "weights": network.get_memory_footprint(),
        "gradients and optimiser": trained * (4 + (2 if settings.optimizer.endswith("8bit") else 8)),
        "activations": activations * min(settings.batch_size or share, share),
    }
    return Preview(settings, is_packed, {"frozen": network.num_parameters() - trained, **groups}, previews, memory)


def _masked_text(stage: AnswerStage, sample: Sample) -> list[tuple[str, bool]]:
    """The first question as the model reads it, decoded from the tensors that training would use."""
    batch = replace(stage.collator, is_packed=False).batch([Sample(sample.image, sample.turns[:1])]).inputs
    prompt = batch.inputs["input_ids"][0, : batch.columns[0] + 1].tolist()
    decode = stage.vlm.chat.tokenizer.decode
    image_token = stage.vlm.chat.image_token
    text = decode(prompt)
    if image_token is not None:
        mark = decode([image_token])
        text = re.sub(f"(?:{re.escape(mark)}){{2,}}", lambda run: f"{mark}x{run[0].count(mark)}", text)
    return [(text, False), (decode(batch.targets), True)]


def _saved_bytes(stage: AnswerStage, batch: Batch) -> int:
    """What one forward pass keeps for the backward pass, apart from the weights themselves."""
    weights = {weight.untyped_storage().data_ptr() for weight in stage.model.parameters()}
    kept: dict[int, torch.UntypedStorage] = {}

    def keep(tensor: torch.Tensor) -> None:
        kept[tensor.untyped_storage().data_ptr()] = tensor.untyped_storage()

    dtype = getattr(torch, stage.settings.dtype)
    with (
        torch.autograd.graph.saved_tensors_hooks(keep, lambda _: torch.empty(0)),
        torch.autocast(stage.vlm.network.device.type, dtype, enabled=dtype != torch.float32),
    ):
        stage.loss(stage.model.train(), batch.inputs)
    return sum(storage.nbytes() for address, storage in kept.items() if address not in weights)
