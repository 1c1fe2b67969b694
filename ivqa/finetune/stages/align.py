"""Alignment by gradient steps, for any family: each image token learns to carry its body code.

The code goes into the directions that the tokens use least, and the rest of each token is held where it was: tokens
that are rewritten whole make the model forget what it knew.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import safetensors.torch
import torch
from PIL import Image, ImageOps
from torch import Tensor

from ivqa.core.errors import IvqaError
from ivqa.core.files import write_file
from ivqa.core.seeds import seeded
from ivqa.finetune.bsi.body_code import CODE_SHARE, CODE_SIZE, cell_signs, cells_of, pool
from ivqa.finetune.bsi.code_readers import plain_reader
from ivqa.finetune.lora import (
    Layout,
    adapter_off,
    add_lora,
    alignment_cut,
    linear_names,
    train_only,
    used_vision_encoder_blocks,
)
from ivqa.finetune.samples import mirrored_scene
from ivqa.finetune.stages.base import TuningStage
from ivqa.models.chat import Prefix
from ivqa.models.engine.check import open_feature_cache
from ivqa.models.engine.features import FeatureCache, blocks_skipped
from ivqa.models.engine.packing import logits_only_at
from ivqa.models.image_tokens import token_boxes
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Scene
from ivqa.training.loop import Batch, Draw, Group
from ivqa.training.run import Run

SPARE_FILE = "spare.safetensors"
SURVEYED_IMAGES = 24
READERS = ("self_attn.k_proj", "self_attn.v_proj")
REST_WEIGHT = 30  # so that a token's rest moving by a tenth of its length costs a third of a missed sign


@dataclass
class Images:
    """A batch of prompts, and for each of their image tokens its code, with NaN for what is unknown."""

    inputs: dict[str, Any]
    prefixes: list[Prefix]
    code: Tensor | None = None


class AlignStage(TuningStage):
    name = "align"
    spare_version = "1"

    def build(self, run: Run) -> tuple[torch.nn.Module, Sequence[Group]]:
        vlm, settings = self.load_vlm(), self.settings
        self.vlm = vlm
        self.features = FeatureCache(vlm, 0) if run.is_sharded or settings.tower_lora else open_feature_cache(vlm)
        # The lower half of a vision encoder still knows place and part, so the upper half is what has to learn.
        blocks = used_vision_encoder_blocks(vlm)
        vision_encoder = dict.fromkeys(linear_names(vlm, blocks[len(blocks) // 2 :]), settings.lora_rank)
        readers = self.reader_ranks()
        self.model = add_lora(vlm, settings, Layout(vision_encoder | readers))
        self.features = self.features.cut_at(alignment_cut(vlm, self.model))
        self.code = self.kept(run, lambda: {"code": self.code_directions()})["code"].to(run.device)
        self.write_readers({name: plain_reader(vlm, name, self.code) for name in readers})
        self.token_boxes = lru_cache(maxsize=1024)(lambda size: token_boxes(vlm.chat, size))
        self.trained = train_only(vlm, self.model, settings, ["vision_encoder", "projector"])
        # Writing a new code takes the projector further than tuning on answers does.
        return self.model, [Group(group.weights, settings.learning_rate) for group in self.trained.values()]

    def load(self, draws: list[Draw]) -> Batch:
        images, codes = [], []
        for draw in draws:
            flip = self.settings.mirror and seeded(self.settings.seed, self.name, *draw).random() < 0.5
            image, scene = self.view(draw.image, flip)
            boxes = self.token_boxes(image.size)
            if boxes is None:
                raise IvqaError(f"{scene.image_id}: its image tokens cannot be placed. Give --set align_steps=0.")
            cells = cells_of(boxes)
            code = pool(cell_signs(scene, cells.reshape(-1, 4)).reshape(*cells.shape[:2], -1), cells)
            codes.append(np.where((boxes[:, 2:3] > boxes[:, :1]), code, np.nan))  # padding has no code
            images.append(image)
        batch = self.images_of(images)
        batch.code = torch.from_numpy(np.concatenate(codes)[:, : self.code.shape[1]]).float().to(self.code.device)
        return Batch(batch, len(batch.code), {"questions": 0, "images": len(draws)})

    def loss(self, model: torch.nn.Module, inputs: Images) -> Tensor:
        with torch.no_grad(), adapter_off(self.model):
            before = self.image_tokens(model, inputs)
        tokens = self.image_tokens(model, inputs)

        assert inputs.code is not None
        unit = self.code[:, 0].norm()
        directions = self.code / unit
        missed = torch.where(inputs.code.isnan(), 0, tokens @ directions / unit - inputs.code.nan_to_num())
        moved = (tokens - before) - (tokens - before) @ directions @ directions.T
        return missed.square().sum() + REST_WEIGHT * (moved * CODE_SHARE / unit).square().sum()

    def view(self, number: int, flip: bool = False) -> tuple[Image.Image, Scene]:
        scene = self.data.train.example(self.indices[number]).scene
        image = open_upright(scene.image)
        return (ImageOps.mirror(image), mirrored_scene(scene)) if flip else (image, scene)

    def images_of(self, images: Sequence[Image.Image]) -> Images:
        chat = self.vlm.chat
        prefixes = [chat.encode(image, ["?"])[0] for image in images if self.features.limit_bytes]
        return Images(self.vlm.on_device(chat.process(images, ["?"] * len(images)) | {"use_cache": False}), prefixes)

    def image_tokens(self, model: torch.nn.Module, images: Images) -> Tensor:
        """What the language model is given for the images: [tokens, width]. Its own layers do not run."""
        network, given = self.vlm.network, {}
        language_model = network.get_submodule(self.vlm.structure.language_model)
        is_image = images.inputs["input_ids"] == self.vlm.chat.image_token

        def take(_: torch.nn.Module, __: Any, kwargs: dict[str, Any]) -> None:
            given["tokens"] = kwargs["inputs_embeds"][is_image].float()

        with (
            self.features.replaying(images.prefixes),
            language_model.register_forward_pre_hook(take, with_kwargs=True),
            blocks_skipped(language_model.layers),
            logits_only_at(network, [0], [0]),
        ):
            logits = model(**images.inputs).logits
        return given["tokens"] + 0 * logits.sum()  # several processes expect a gradient through the model's output

    @torch.no_grad()
    def code_directions(self) -> Tensor:
        """[width, code]: the directions that image tokens use least, each as long as a 1 in the code."""
        surveyed = (self.images_of([self.view(number)[0]]) for number in range(min(SURVEYED_IMAGES, self.images)))
        tokens = torch.cat([self.image_tokens(self.model, images) for images in surveyed]).cpu()
        spare = torch.linalg.eigh(tokens.T.double() @ tokens.double()).eigenvectors[:, : self.code_size].float()
        return CODE_SHARE * tokens.norm(dim=1).mean() * spare

    @property
    def code_size(self) -> int:
        """A very narrow model has room for the start of the code alone."""
        return min(CODE_SIZE, self.vlm.network.get_input_embeddings().embedding_dim // 2)

    def reader_ranks(self) -> dict[str, int]:
        """The *code readers*: LoRA on the language model's keys and values, with a rank for each part of the code."""
        names = linear_names(self.vlm, [self.vlm.network.get_submodule(self.vlm.structure.language_model)])
        return {name: self.code_size for name in names if name.endswith(READERS)}

    @torch.no_grad()
    def write_readers(self, readers: Mapping[str, Tensor]) -> None:
        for name, reader in readers.items():
            self.vlm.network.get_submodule(name).lora_A["default"].weight.copy_(reader)

    def kept(self, run: Run, find: Callable[[], dict[str, Tensor]]) -> dict[str, Tensor]:
        """What `find` gave when the run began. Eigenvectors may come out otherwise on another machine."""
        path = run.folder / "checkpoints" / SPARE_FILE
        if run.accelerator.is_main_process and not path.is_file():
            found = {name: tensor.contiguous() for name, tensor in find().items()}
            write_file(path, safetensors.torch.save(found, {"format_version": self.spare_version}))
        run.accelerator.wait_for_everyone()
        with safetensors.safe_open(path, "pt") as stored:
            if stored.metadata()["format_version"] != self.spare_version:
                raise IvqaError(f"{path}: another version of ivqa began this alignment. Train into a new --out.")
        return safetensors.torch.load_file(path)
