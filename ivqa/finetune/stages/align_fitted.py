"""Alignment for a vision encoder that `fold` can rebuild: a small head is fitted on cached patches and folded in."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, max_pool2d

from ivqa.body.parts import SIDES
from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.seeds import seed_of
from ivqa.finetune.bsi import digit_heads, fold
from ivqa.finetune.bsi.body_code import CHANNELS, CODE_SHARE, CODE_SIZE, PLACE, BodyObject, cell_channels, cells_of
from ivqa.finetune.bsi.code_readers import fitted_readers
from ivqa.finetune.lora import Layout, add_lora, alignment_cut, digit_head_attention, merge_vision_encoder
from ivqa.finetune.stages.align import AlignStage, code_directions
from ivqa.finetune.stages.base import TuningStage
from ivqa.models.engine.check import open_feature_cache
from ivqa.scenes.scene import Part
from ivqa.training.checkpoints import Weights
from ivqa.training.loop import Batch, Draw, Group
from ivqa.training.run import Run

HEAD_RATE = 3e-3
MOST_IMAGES = 2000  # their patches take 1 GB
SURVEYED_IMAGES, SCALING_IMAGES = 12, 32
READER_IMAGES = 64
SMALL_PARTS = [CHANNELS.index(name) - len(PLACE) for name in ("residual", "prosthesis", "crutch")]
# The share of patches that is kept near a small part, on a person or an aid, and elsewhere.
KEPT_SHARES = (1.0, 0.6, 0.12)
LEAST_TARGET = 5e-4  # keeps the logits small, since the vision encoder has to carry them
SIDE_WEIGHT = 5


class Patches(NamedTuple):
    """A sample of an image's patches: which are kept, what the head should give, and how much each of that counts."""

    kept: Tensor
    targets: Tensor
    weights: Tensor


class FittedAlignStage(AlignStage):
    batch_multiple = 4
    spare_version = "2"

    @cached_property
    def indices(self) -> Sequence[int]:
        seen = self.steps * self.settings.images_per_step * self.batch_multiple
        return self.choose_images()[: min(MOST_IMAGES, seen)]

    def build(self, run: Run) -> tuple[torch.nn.Module, Sequence[Group]]:
        vlm = self.vlm = self.load_vlm()
        features, self.vision_encoder = open_feature_cache(vlm), fold.VisionEncoder(vlm)
        spare = self.kept(
            run, lambda: self.vision_encoder.find_spare(map(self.prefix, range(min(SURVEYED_IMAGES, self.images))))
        )
        self.blocks = self.vision_encoder.blocks
        ranks, whole = self.vision_encoder.layout()
        reader_ranks = self.reader_ranks()
        self.reader_names = list(reader_ranks)
        ranks |= reader_ranks | (digit_heads.digit_head_ranks(vlm) if self.gets_digit_heads() else {})
        self.model = add_lora(vlm, self.settings, Layout(ranks, whole)).eval()
        self.vision_encoder.reserve(spare)
        merge_vision_encoder(vlm)
        self.features = features.cut_at(alignment_cut(vlm, self.model))

        self.patches_of, self.states_of = cache(self.sample_patches), cache(self.encode_patches)
        self.head = fold.Head(torch.cat([*map(self.states_of, range(min(SCALING_IMAGES, self.images)))]))
        self.announce_images()
        return self.head.to(run.device), [Group(list(self.head.parameters()), HEAD_RATE)]

    def load(self, draws: list[Draw]) -> Batch:
        numbers = [draw.image for draw in draws]
        count = sum(len(self.patches_of(number).targets) for number in numbers)
        return Batch(numbers, count, {"questions": 0, "images": len(draws)})

    def loss(self, model: torch.nn.Module, inputs: list[int]) -> Tensor:  # type: ignore[override]
        """An image is encoded at its first draw. That is done here, since loading has one core alone."""
        samples = [(self.states_of(number), *self.patches_of(number)[1:]) for number in inputs]
        device = self.vlm.network.device
        states, targets, weights = (torch.cat(one).to(device).float() for one in zip(*samples, strict=True))
        return binary_cross_entropy_with_logits(model(states), targets, weights, reduction="sum")

    def finish(self) -> None:
        self.data.survey()
        if not is_main_process() or all(folder.exists() for folder in self.results):
            return
        with self.vision_encoder.watching() as streams:
            code = self.code_directions()
        before_head, *around_gates = streams()
        self.vision_encoder.write_head(self.head, before_head)
        self.vision_encoder.write_gates(*around_gates)
        self.vision_encoder.write_projector(code)
        readers = fitted_readers(self.vlm, self.reader_names, code, self.prompts())
        if attention := digit_head_attention(self.vlm, self.model):
            token_length = code[:, 0].norm().item() / CODE_SHARE
            digit_heads.write_digit_heads(self.vlm, readers.pop(f"{attention}.v_proj"), token_length)
        self.write_readers(readers)
        TuningStage.finish(self)

    def gets_digit_heads(self) -> bool:
        """They spell one convention, and only the attention loss can aim them."""
        if self.settings.boxes != digit_heads.CONVENTION or not self.settings.attention_loss:
            return False
        if reason := digit_heads.why_no_digit_heads(self.vlm):
            notice(f"{self.vlm.identity.model} gets no digit heads ({reason}), so it will learn boxes slowly.")
        return not reason

    @property
    def code_size(self) -> int:
        return CODE_SIZE

    def adapter_weights(self) -> Weights:
        return TuningStage.adapter_weights(self)

    @torch.no_grad()
    def code_directions(self) -> Tensor:
        tokens = []
        for prefix in map(self.prefix, range(min(2 * SURVEYED_IMAGES, self.images))):
            with self.features.replaying([prefix]):
                tokens.append(self.encoded(prefix).streams[0].cpu())
        return code_directions(torch.cat(tokens), CODE_SIZE)

    def encode_patches(self, number: int) -> Tensor:
        prefix = self.prefix(number)
        with self.features.replaying([prefix]):
            return self.vision_encoder.head_inputs(prefix)[self.patches_of(number).kept].half()

    def sample_patches(self, number: int) -> Patches:
        scene, across = self.data.example(self.indices[number]).scene, self.vision_encoder.patches_across

        def covered(parts: list[Part]) -> Tensor:
            return torch.from_numpy(BodyObject("", parts).coverage(cells, (scene.width, scene.height)))

        cells = cells_of(np.array([[0.0, 0, 1, 1]]), across)[0]
        channels = torch.from_numpy(cell_channels(scene, cells))[:, len(PLACE) :]
        left, right = (covered([part for part in scene.parts() if part.meaning.side == side]) for side in SIDES)
        targets = torch.column_stack([channels.nan_to_num().clamp(min=LEAST_TARGET), left / (left + right + 1e-6)])
        weights = torch.column_stack([~channels.isnan(), SIDE_WEIGHT * (left + right)])

        near = max_pool2d(channels[:, SMALL_PARTS].nan_to_num().amax(dim=1).view(1, across, across), 3, 1, 1).flatten()
        on_body = (covered([Part("", one.box, one.mask) for one in scene.people]) > 0) | (channels > 0).any(dim=1)
        shares = torch.where(near > 0, KEPT_SHARES[0], torch.where(on_body, *KEPT_SHARES[1:]))
        draws = torch.Generator().manual_seed(seed_of(self.settings.seed, self.name, number))
        kept = torch.rand(len(shares), generator=draws) < shares
        # Half way back to their true shares: calibrated, the head would hardly ever claim a small part.
        return Patches(kept, targets[kept].half(), (weights / shares[:, None].sqrt())[kept].half())
