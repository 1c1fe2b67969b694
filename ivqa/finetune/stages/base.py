"""What all stages of fine-tuning share, and what those share that train on answers."""

import math
import random
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import cast

import torch
from peft import PeftModel
from peft.helpers import disable_input_dtype_casting
from PIL import Image, ImageOps

from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.seeds import seed_of, seeded
from ivqa.data.rows import Example
from ivqa.finetune.adapter import save_adapter, tuning_record
from ivqa.finetune.batches import Collator, Supervised
from ivqa.finetune.bsi.body_code import body_objects
from ivqa.finetune.bsi.code_readers import CodeHold
from ivqa.finetune.bsi.lessons import LISTING, lesson_task
from ivqa.finetune.full import save_model, train_whole
from ivqa.finetune.fused_lora import fuse_lora
from ivqa.finetune.lora import (
    Layout,
    add_lora,
    alignment_cut,
    continue_adapter,
    digit_head_attention,
    merge_vision_encoder,
    train_only,
)
from ivqa.finetune.samples import Sample, Turn, draw_lessons, evidence, mirrored
from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.training_data import TrainingData
from ivqa.models.engine.check import open_feature_cache, why_not_packed
from ivqa.models.engine.features import FeatureCache
from ivqa.models.weights import Vlm
from ivqa.questions.question import Question
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Scene
from ivqa.scoring.boxes import Size, convention_named
from ivqa.scoring.prompts import prompt_text, target_text
from ivqa.training.checkpoints import Weights, gathered
from ivqa.training.loop import Batch, Draw, Group, Stage
from ivqa.training.run import Run
from ivqa.training.sharding import on_first

GENERAL_TURNS = 4  # each time that an image is drawn for its general prompts


@dataclass(eq=False)
class TuningStage(Stage):
    """`choose_images` gives its images in `data` when they are needed. It writes its adapter to each of `results`.

    It starts from the first of the adapters in `earlier` that exists. `load_vlm` gives the base model, unchanged.
    In full fine-tuning these folders hold whole models, and `load_vlm` gives the one to start from.
    """

    settings: TrainSettings
    data: TrainingData
    load_vlm: Callable[[], Vlm]
    steps: int
    choose_images: Callable[[], Sequence[int]]
    earlier: Sequence[Path] = ()
    results: Sequence[Path] = ()

    def __post_init__(self) -> None:
        self.vlm: Vlm
        self.model: PeftModel  # in full fine-tuning, the network itself
        self.features: FeatureCache

    @cached_property
    def indices(self) -> Sequence[int]:
        return self.choose_images()

    @cached_property
    def images(self) -> int:
        return len(self.indices)

    def finish(self) -> None:
        if not self.settings.lora_rank:
            save_model(list(self.results), self.vlm, tuning_record(self.vlm, self.settings, self.data))
            return
        weights = self.adapter_weights()
        for folder in self.results if is_main_process() else ():
            save_adapter(folder, self.vlm, self.model, weights, self.settings, self.data, self.name)

    def adapter_weights(self) -> Weights:
        """Every process must call it."""
        return gathered({name: one for name, one in self.model.named_parameters() if ".default" in name})


@dataclass(eq=False)
class AnswerStage(TuningStage):
    """A stage whose loss is on the answers to the questions that it draws.

    `load_general` gives general prompts by image. Those follow its own images, and are `general_share` of all.
    """

    load_general: Callable[[], Mapping[int, Sequence[Turn]]] = dict

    @cached_property
    def general(self) -> Mapping[int, Sequence[Turn]]:
        return self.load_general()

    @cached_property
    def images(self) -> int:
        share = self.settings.general_share if self.general else 0
        return len(self.indices) + math.ceil(len(self.indices) * share / (1 - share))

    @abstractmethod
    def questions(self, example: Example, frame: Size | None, draws: random.Random) -> list[Question]: ...

    def build(self, run: Run) -> tuple[torch.nn.Module, Sequence[Group]]:
        self.load_general()  # the base model answers before this stage's model is in memory
        self.run, groups = run, self.prepare(run.is_sharded)
        # PEFT would widen each LoRA input to float32, only for autocast to narrow it again.
        self._for_good = ExitStack()
        self._for_good.enter_context(disable_input_dtype_casting(self.model, active=run.dtype != torch.float32))
        return self.model, list(groups.values())

    def prepare(self, sharded: bool = False) -> dict[str, Group]:
        """With `sharded` weights no features are cached: every process must run the same layers in the same order."""
        settings = self.settings
        vlm = self.vlm = self.load_vlm()
        reason = None
        if settings.engine == "shared":  # the other processes may have no weights yet
            reason = on_first(lambda: why_not_packed(vlm)) if sharded else why_not_packed(vlm)
        if reason:
            notice(f"{vlm.identity.model} cannot be packed by image ({reason}). Using the plain engine.")
        is_packed = settings.engine == "shared" and not reason
        can_cache = is_packed and not (settings.tower_lora or sharded)
        self.features = open_feature_cache(vlm) if can_cache else FeatureCache(vlm, 0)

        self.convention = convention_named(str(settings.boxes))
        self.collator = Collator(vlm, is_packed, settings.max_tokens, settings.attention_loss * settings.uses_bsi)
        self._frame: Callable[[Size], Size] = lru_cache(maxsize=1024)(self._measure_frame)
        if not settings.lora_rank:
            self.model = cast(PeftModel, vlm.network)
            return train_whole(vlm, settings)

        start = next((folder for folder in self.earlier if folder.is_dir()), None)
        self.model = continue_adapter(vlm, settings, start) if start else add_lora(vlm, settings, Layout())
        if not settings.tower_lora:
            merge_vision_encoder(vlm)
        if not sharded:
            fuse_lora(self.model)
        if attention := digit_head_attention(vlm, self.model):
            self.collator.digit_layer = vlm.network.get_submodule(attention).layer_idx
            if settings.hold_loss:
                self.collator.code_hold = CodeHold(vlm, self.collator.digit_layer, settings.hold_loss)
        if cut := alignment_cut(vlm, self.model):
            self.features.below = self.features.cut_at(cut)
        parts = ["language_model", "projector", *(["vision_encoder"] if settings.tower_lora else [])]
        return train_only(vlm, self.model, settings, parts)

    def load(self, draws: list[Draw]) -> Batch:
        return self.collator.batch([self.sample(draw) for draw in draws])

    def loss(self, model: torch.nn.Module, inputs: Supervised) -> torch.Tensor:
        if self.vlm.structure.vision_encoder and not self.settings.tower_lora:
            self.vlm.network.get_submodule(self.vlm.structure.vision_encoder).eval()  # frozen, so no dropout
        return self.collator.loss(model, self.features, inputs)

    def sample(self, draw: Draw) -> Sample:
        """It follows from the draw and the settings alone."""
        key = self.settings.seed, self.name, *draw
        if draw.image >= len(self.indices):
            index = (draws := seeded(*key)).choice(list(self.general))
            image = open_upright(self.data.example(index).scene.image)
            return Sample(image, draws.sample(self.general[index], GENERAL_TURNS))
        example = self.data.example(self.indices[draw.image])
        image = open_upright(example.scene.image)
        # Boxes in pixels refer to the size at which the model sees the image.
        frame = None if self.convention.scale else self._frame(image.size)
        questions = []
        if self.settings.mirror and seeded(*key, "mirror").random() < 0.5:
            flipped = mirrored(example, self.data.tasks, seed_of(*key))
            if questions := self.questions(flipped, frame, seeded(*key)):
                example, image = flipped, ImageOps.mirror(image)
        questions = questions or self.questions(example, frame, seeded(*key))

        lessons, boxes = lesson_task(), str(self.settings.boxes)
        rules, objects = {lessons.name: lessons.rules, **self.data.train.tasks}, body_objects(example.scene)
        turns = [
            Turn(
                question.id,
                prompt_text(question, rules[question.task], boxes),
                target_text(question, boxes, image.size, frame),
                evidence(question, objects),
                has_boxes=question.kind == "boxes" or question.form == LISTING,
            )
            for question in questions
        ]
        return Sample(image, turns)

    def lessons(self, scene: Scene, frame: Size | None, count: int, draws: random.Random) -> list[Question]:
        task, size = lesson_task(), (scene.width, scene.height)
        return draw_lessons(scene, task, lambda box: self.convention.write([box], size, frame), count, draws)

    def _measure_frame(self, size: Size) -> Size:
        blank = Image.new("RGB", size)
        return self.vlm.chat.frame(blank, self.vlm.chat.process([blank], ["?"]))
