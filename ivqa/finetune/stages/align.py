"""Alignment: the vision encoder learns to see limbs, and the projector to pass that on as each token's body code.

The code goes into the directions that the tokens use least, and the rest of each token is held where it was: tokens
that are rewritten whole make the model forget what it knew.
"""

import math
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
import safetensors.torch
import torch
from PIL import Image, ImageOps
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, layer_norm

from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process, rank, world_size
from ivqa.core.errors import IvqaError
from ivqa.core.files import write_file
from ivqa.core.seeds import seed_of, seeded
from ivqa.finetune.bsi.align_heads import CodeWriter, Head, last_layer, whitening
from ivqa.finetune.bsi.body_code import CHANNELS, CODE_SHARE, VOTES, cell_channels, cells_of, pool
from ivqa.finetune.bsi.code_readers import fitted_readers, plain_reader
from ivqa.finetune.bsi.dense_targets import dense_targets
from ivqa.finetune.bsi.lessons import lesson_task
from ivqa.finetune.bsi.patches import only_patches, patches_of_tokens
from ivqa.finetune.fused_lora import fuse_lora
from ivqa.finetune.lora import (
    Layout,
    adapter_off,
    add_lora,
    first_aligned_block,
    linear_names,
    train_only,
    used_vision_encoder_blocks,
)
from ivqa.finetune.samples import mirrored_scene
from ivqa.finetune.stages.base import TuningStage
from ivqa.models.chat import Prefix
from ivqa.models.engine.check import open_feature_cache
from ivqa.models.engine.features import FeatureCache, inputs_of
from ivqa.models.image_tokens import token_boxes
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Scene
from ivqa.training.checkpoints import Weights, gathered
from ivqa.training.loop import Batch, Draw, Group, draws_of_step
from ivqa.training.run import Run

SPARE_FILE = "spare.safetensors"
SURVEYED_IMAGES, READER_IMAGES = 24, 64
READERS = ("self_attn.k_proj", "self_attn.v_proj")
RANK_MULTIPLE = 4  # of `lora_rank`, in the vision encoder
RATE_SHARE = 1 / 3  # of `learning_rate`: the tokens drift with the size of the steps, however hard they are held
HEAD_RATE = 3e-3
CODE_WEIGHT, HOLD_WEIGHT = 0.4, 20  # beside the head's loss on a patch
LARGEST_CODE = 2.5  # or a wheelchair, which fills its tokens, would outweigh all else
# On a CPU most views take only this share of the tokens through the trained blocks, people first.
SAMPLED_SHARE, WHOLE_VIEWS = 5 / 16, 1 / 8


class View(NamedTuple):
    """An image, the tokens of it that count, and their targets: `code` has NaN for what is unknown."""

    prefix: Prefix
    tokens: Tensor
    code: Tensor
    values: Tensor  # [tokens, patches, TARGETS]
    weights: Tensor


class Encoded(NamedTuple):
    """`streams` has the image tokens, then any that deeper layers are given. `states` is the last block's output."""

    streams: Tensor  # [streams, tokens, width]
    states: Tensor


class AlignStage(TuningStage):
    name = "align"
    spare_version = "3"

    def build(self, run: Run) -> tuple[torch.nn.Module, Sequence[Group]]:
        vlm, settings = self.load_vlm(), self.settings
        self.vlm, self.is_sharded, on_cpu = vlm, run.is_sharded, run.device.type == "cpu"
        cut = first_aligned_block(vlm)
        self.blocks = used_vision_encoder_blocks(vlm)[cut:]
        self.features = FeatureCache(vlm, 0) if run.is_sharded or settings.tower_lora else open_feature_cache(vlm)
        self.features = self.features.cut_at(cut)
        ranks = dict.fromkeys(linear_names(vlm, self.blocks), RANK_MULTIPLE * settings.lora_rank)
        self.reader_names = list(readers := self.reader_ranks())
        if on_cpu:  # a block that is run again would not be given the same sample
            settings = settings.model_copy(update={"gradient_checkpointing": False})
        self.model = add_lora(vlm, settings, Layout(ranks | readers))
        if not run.is_sharded:
            fuse_lora(self.model)

        self.last_layer = last_layer(vlm)
        found = {name: one.to(vlm.network.device) for name, one in self.kept(run, self.survey).items()}
        self.code, self.across = found["code"].to(run.device), int(found["across"])
        self.patches = found.get("patches") if on_cpu else None
        self.write_readers({name: plain_reader(vlm, name, self.code) for name in readers})
        self.token_boxes = lru_cache(maxsize=1024)(lambda size: token_boxes(vlm.chat, size))
        # A projector that does not end in a linear layer has no place for a writer, and trains whole.
        groups = train_only(vlm, self.model, settings, ["vision_encoder", *([] if self.last_layer else ["projector"])])
        self.heads = self.model.alignment = torch.nn.ModuleDict({"head": Head(found["head"])})
        if self.last_layer:
            self.heads["writer"] = self.writer = CodeWriter(found["writer"], found["code"])
            self.last_layer[0].register_forward_hook(self.writer.add)
        self.model.forward = self.summed_loss  # the language model neither runs nor is gathered
        trained = [
            Group(group.weights, RATE_SHARE * settings.learning_rate, name == "vision_encoder")
            for name, group in groups.items()
        ]
        self.announce_images()
        return self.model, [*trained, Group(list(self.heads.parameters()), HEAD_RATE)]

    def announce_images(self) -> None:
        """So that scenes are rendered in the order in which this process will draw them."""
        steps = (draws_of_step(self, step, self.settings) for step in range(1, self.steps + 1))
        indices = (self.indices[draw.image] for draws in steps for draw in draws[rank() :: world_size()])
        self.data.train.expect([index for index in dict.fromkeys(indices) if index < len(self.data.train)])

    def load(self, draws: list[Draw]) -> Batch:
        views = [self.view_of(draw) for draw in draws]
        return Batch(views, sum(len(view.tokens) for view in views), {"questions": 0, "images": len(draws)})

    def loss(self, model: torch.nn.Module, inputs: list[View]) -> Tensor:
        return model(inputs)

    def summed_loss(self, views: list[View]) -> Tensor:
        return torch.stack([self.loss_of(view) for view in views]).sum()

    def loss_of(self, view: View) -> Tensor:
        chosen, code, values, weights = (one.to(self.code.device) for one in view[1:])
        sample: AbstractContextManager[None] = nullcontext()
        if self.patches is not None and len(chosen) < len(self.patches):
            sample = only_patches(self.blocks, self.patches[chosen].flatten())
        with self.features.replaying([view.prefix]), sample:
            with torch.no_grad(), adapter_off(self.model):
                before = self.encoded(view.prefix).streams[:, chosen]
            encoded = self.encoded(view.prefix)
        after = encoded.streams[:, chosen]

        logits = self.heads["head"](self.head_inputs(encoded)[chosen])
        seen = binary_cross_entropy_with_logits(logits, values, weights, reduction="sum") / values.shape[1]
        with torch.autocast(after.device.type, enabled=False):
            unit = self.code[:, 0].norm()
            directions, moved = self.code / unit, after - before
            missed = torch.where(code.isnan(), 0, after[0] @ directions / unit - code.nan_to_num())
            moved = torch.cat([moved[:1] - moved[:1] @ directions @ directions.T, moved[1:]])
            drift = moved.square().sum(dim=-1) / before.square().sum(dim=-1).clamp(min=1e-12)
        return seen + CODE_WEIGHT * missed.square().sum() + HOLD_WEIGHT * drift.sum()

    def finish(self) -> None:
        """Fitting the code readers runs the language model, so under sharding they stay as they began."""
        self.data.survey()  # every process waits for the last scenes here, where no barrier can time out
        if not self.is_sharded and is_main_process() and not all(folder.exists() for folder in self.results):
            self.write_readers(fitted_readers(self.vlm, self.reader_names, self.code, self.prompts()))
        super().finish()

    def adapter_weights(self) -> Weights:
        weights = super().adapter_weights()
        if self.last_layer:
            written = gathered(self.writer.weight)
            name = next(name for name, module in self.model.named_modules() if module is self.last_layer[0])
            if is_main_process():
                weights[f"{name}.weight"] = self.writer.added_to(weights[f"{name}.weight"], written)
        return weights

    def view(self, number: int, flip: bool = False) -> tuple[Image.Image, Scene]:
        scene = self.data.example(self.indices[number]).scene
        image = open_upright(scene.image)
        return (ImageOps.mirror(image), mirrored_scene(scene)) if flip else (image, scene)

    def view_of(self, draw: Draw) -> View:
        key = self.settings.seed, self.name, *draw
        image, scene = self.view(draw.image, self.settings.mirror and seeded(*key).random() < 0.5)
        boxes = self.token_boxes(image.size)
        if boxes is None:
            raise IvqaError(f"{scene.image_id}: its image tokens cannot be placed. Give --set align_steps=0.")
        cells = cells_of(boxes, self.across)
        channels = cell_channels(scene, cells.reshape(-1, 4))
        dense = dense_targets(scene, cells.reshape(-1, 4), channels)
        values, weights, interest = (one.reshape(*cells.shape[:2], -1) for one in dense)
        is_shown = boxes[:, 2:3] > boxes[:, :1]  # padding has no targets
        code = pool(channels.reshape(*cells.shape[:2], -1), cells)[:, : self.code_size]
        code = np.where(is_shown, np.minimum(code, LARGEST_CODE), np.nan)

        tokens, draws = np.arange(len(boxes)), np.random.default_rng(seed_of(*key))
        if self.patches is not None and len(boxes) == len(self.patches) and draws.random() >= WHOLE_VIEWS:
            priority = interest.max(axis=(1, 2)) + interest.mean(axis=(1, 2)) + 1.5 * draws.random(len(boxes))
            tokens = np.sort(np.argsort(-priority)[: math.ceil(SAMPLED_SHARE * len(boxes))])
        targets = (torch.from_numpy(one[tokens]).float() for one in (code, values, weights * is_shown[..., None]))
        return View(self.vlm.chat.encode(image, ["?"])[0], torch.from_numpy(tokens), *targets)

    def prefix(self, number: int) -> Prefix:
        return self.vlm.chat.encode(self.view(number)[0], ["?"])[0]

    def encoded(self, prefix: Prefix) -> Encoded:
        states, network = [], self.vlm.network
        with self.blocks[-1].register_forward_hook(lambda _, __, output: states.append(output)):
            output = network.base_model.get_image_features(**self.vlm.on_device(prefix.image_inputs), return_dict=True)
        width = network.get_input_embeddings().embedding_dim
        streams = [output.pooler_output, *output.get("deepstack_features", [])]  # each a tensor, or one for each image
        return Encoded(torch.stack([torch.cat(list(one)).reshape(-1, width).float() for one in streams]), states[0])

    def head_inputs(self, encoded: Encoded) -> Tensor:
        """[tokens, patches, width], normalised. Where the patches' layout is unknown, each token is its one patch."""
        patches = patches_of_tokens(self.vlm, encoded.states, encoded.streams.shape[1])
        states = encoded.streams[0, :, None] if patches is None else encoded.states.flatten(0, -2)[patches]
        return layer_norm(states, states.shape[-1:])

    @torch.no_grad()
    def survey(self) -> dict[str, Tensor]:
        """From a few images: the code's directions, the heads' whitening, and the patches `across` a token.

        It has the tokens' `patches` if those can be sampled: the image is one tile, and blocks get no positions.
        """
        seen, given = defaultdict(list), []
        for prefix in map(self.prefix, range(min(SURVEYED_IMAGES, self.images))):
            with (
                self.features.replaying([prefix]),
                inputs_of([self.last_layer[0]] if self.last_layer else []) as read,
                self.blocks[0].register_forward_pre_hook(lambda _, *inputs: given.append(inputs), with_kwargs=True),
            ):
                encoded = self.encoded(prefix)
            seen["code"].append(encoded.streams[0].cpu())
            seen["head"].append((states := self.head_inputs(encoded)).flatten(0, 1).cpu())
            if self.last_layer:
                seen["writer"].append(read[self.last_layer[0]][0].reshape(-1, self.last_layer[1]).cpu())
        found = {"code": code_directions(torch.cat(seen.pop("code")), self.code_size)}
        found |= {name: whitening(torch.cat(samples)) for name, samples in seen.items()}
        found["across"] = torch.tensor(math.isqrt(states.shape[1]))
        patches = patches_of_tokens(self.vlm, encoded.states, len(states))
        if patches is not None and encoded.states.shape[:-2] == (1,) and all(_is_states_alone(*one) for one in given):
            found["patches"] = patches.cpu()
        return found

    @property
    def code_size(self) -> int:
        """A very narrow model has room for the start of the code alone."""
        return min(len(CHANNELS) - len(VOTES), self.vlm.network.get_input_embeddings().embedding_dim // 2)

    def reader_ranks(self) -> dict[str, int]:
        """The *code readers*: LoRA on the language model's keys and values, with a rank for each part of the code."""
        names = linear_names(self.vlm, [self.vlm.network.get_submodule(self.vlm.structure.language_model)])
        return {name: self.code_size for name in names if name.endswith(READERS)}

    def prompts(self) -> Iterator[dict[str, Any]]:
        """A few images, each with a lesson's words. A pass over one takes its patches from the cache."""
        forms = lesson_task().forms.values()
        wordings = cycle(one for form in forms for one in form.wordings)
        for number, wording in enumerate(islice(wordings, min(READER_IMAGES, self.images))):
            inputs = self.vlm.chat.process([self.view(number)[0]], [wording])
            with self.features.replaying([self.prefix(number)]):
                yield self.vlm.on_device(inputs)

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
        return safetensors.torch.load_file(path)

    def drop_if_foreign(self, run: Run) -> None:
        """An unfinished alignment of another kind has weights that this one cannot go on from."""
        folder = run.folder / "checkpoints"
        if is_main_process() and (folder / SPARE_FILE).is_file():
            with safetensors.safe_open(folder / SPARE_FILE, "pt") as stored:
                is_foreign = stored.metadata()["format_version"] != self.spare_version
            if is_foreign and set(folder.glob("*.pt")) == set(own := list(folder.glob(f"{self.name}-*.pt"))):
                notice(f"{run.folder} was stopped in an alignment of another kind, so its alignment starts again.")
                for result in self.results:
                    shutil.rmtree(result, ignore_errors=True)
                for path in [*own, folder / SPARE_FILE]:
                    path.unlink()
        run.accelerator.wait_for_everyone()


def code_directions(tokens: Tensor, size: int) -> Tensor:
    """[width, size]: the directions that these image tokens use least, each as long as a 1 in the code."""
    spare = torch.linalg.eigh(tokens.T.double() @ tokens.double()).eigenvectors[:, :size].float()
    return CODE_SHARE * tokens.norm(dim=1).mean() * spare


def _is_states_alone(args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    return bool(args) and not any(isinstance(one, Tensor | tuple) for one in [*args[1:], *kwargs.values()])
