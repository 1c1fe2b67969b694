"""A model made ready to train: LoRA added, and each shortcut checked before it is used."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from peft import PeftModel

from ivqa.core.console import notice
from ivqa.models.check import open_feature_cache, why_not_packed
from ivqa.models.features import FeatureCache
from ivqa.models.weights import Vlm
from ivqa.tuning.batches import Supervised, answer_loss, packed_batch, plain_batch
from ivqa.tuning.loop.stage import Batch
from ivqa.tuning.lora import add_lora, start_from
from ivqa.tuning.samples import Sample
from ivqa.tuning.settings import TrainSettings


@dataclass(frozen=True)
class Tunable:
    """`model` is `vlm.network` inside PEFT's wrapper."""

    vlm: Vlm
    model: PeftModel
    settings: TrainSettings
    is_packed: bool
    features: FeatureCache

    def batch(self, samples: Sequence[Sample]) -> Batch:
        return (packed_batch if self.is_packed else plain_batch)(self.vlm, samples, self.settings.max_tokens)

    def loss(self, model: torch.nn.Module, batch: Supervised) -> torch.Tensor:
        if self.vlm.structure.tower and not self.settings.tower_lora:
            self.vlm.network.get_submodule(self.vlm.structure.tower).eval()  # frozen, so no dropout
        return answer_loss(self.vlm, self.features, model, batch)


def make_tunable(vlm: Vlm, settings: TrainSettings, sharded: bool = False) -> Tunable:
    """With `sharded` weights no features are cached: every process must run the same layers in the same order."""
    reason = why_not_packed(vlm) if settings.engine == "shared" else None
    if reason:
        notice(f"{vlm.identity.model} cannot be packed by image ({reason}). Using the plain engine.")
    is_packed = settings.engine == "shared" and not reason
    can_cache = is_packed and not (settings.tower_lora or sharded)
    features = open_feature_cache(vlm) if can_cache else FeatureCache(vlm, 0)
    model = add_lora(vlm, settings)
    if settings.start_from:
        start_from(model, settings.start_from, vlm.structure)
    return Tunable(vlm, model, settings, is_packed, features)
