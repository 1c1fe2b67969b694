"""Self-checks: each shortcut is tried on the loaded model, and is used only if it computes what the plain path does.

Half precision rounds the logits by more than a slightly wrong mask moves them. So masks and positions are compared
exactly with those that the network makes for itself, and the logits are left to show any other difference.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import numpy as np
import torch
from PIL import Image

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.models.chat import CannotShare
from ivqa.models.engine.features import FeatureCache, cache_limit, recorded, replayed, vision_encoder_skipped
from ivqa.models.engine.kv_cache import KvCache
from ivqa.models.engine.packing import (
    Packed,
    image_batch,
    logits_only_at,
    padded_batch,
    plain_logits,
    text_layers,
)
from ivqa.models.families import FAMILIES
from ivqa.models.hardware import inference
from ivqa.models.weights import Vlm, vision_encoder_blocks

# Two images of different shapes. They are narrow so that processors that cut tiles cut few.
QUESTIONS = {(256, 64): ["What colour is it?", "What is in the left half of this image?"], (64, 192): ["Is it day?"]}

# The root-mean-square difference of the logits, over their spread, that rounding alone may cause. On SmolVLM,
# bfloat16 rounding gives 0.06, and a wrong mask or wrong positions 0.8 or more.
TOLERANCE = {"float32": 1e-3, "float16": 0.05, "bfloat16": 0.25}
QUANTIZED_TOLERANCE = 0.35  # kernels and scales depend on the batch

# Gives the logits at each branch's last prompt token, and at `token` appended to it: [branch x 2, vocabulary].
Shortcut = Callable[[Vlm, list[Packed], int], torch.Tensor]


def why_not_shared(vlm: Vlm) -> str | None:
    """Why the shared engine cannot run this model, or None if it can."""
    return _fault(vlm, lambda: _try_shortcut(vlm, _decoded))


def why_not_packed(vlm: Vlm) -> str | None:
    """Why this model cannot be trained on `padded_batch`, or None if it can. Call it with dropout off."""
    return _fault(vlm, lambda: _try_shortcut(vlm, _packed))


def open_feature_cache(vlm: Vlm) -> FeatureCache:
    """The cache for this model's vision encoder, which must stay frozen. It is off if the model cannot use it."""
    limit = cache_limit(vlm.network.device) if _has_plain_vision_encoder(vlm) else 0
    if limit and (reason := _fault(vlm, lambda: _try_replay(vlm))):
        notice(f"{vlm.identity.model} cannot use the feature cache ({reason}). Its vision encoder runs every time.")
        limit = 0
    return FeatureCache(vlm, limit)


def can_replay(vlm: Vlm) -> bool:
    """Whether the vision encoder's recorded output may stand in for it."""
    return _has_plain_vision_encoder(vlm) and not _fault(vlm, lambda: _try_replay(vlm))


def _fault(vlm: Vlm, trial: Callable[[], None]) -> str | None:
    try:
        trial()
    except CannotShare as reason:
        return str(reason)
    # How a network refuses inputs that it was not written for. The reason is shown, and the plain path runs instead.
    except (RuntimeError, ValueError, TypeError, LookupError, AttributeError, AssertionError) as error:
        if isinstance(error, TypeError | AttributeError) and vlm.network.config.model_type in FAMILIES:
            raise  # ivqa is written for this family, so this is a bug, or a change in transformers
        return f"a trial raised {type(error).__name__}: {str(error).partition(chr(10))[0][:160]}"
    return None


def _try_shortcut(vlm: Vlm, shortcut: Shortcut) -> None:
    """The vision encoder is most of the cost and is the same on both paths, so a first trial skips it where it can.

    That trial cannot condemn a model: its image tokens are unlike any real ones, and may magnify rounding.
    """
    if can_replay(vlm):
        with suppress(CannotShare), vision_encoder_skipped(vlm):
            return _compare_logits(vlm, shortcut)
    return _compare_logits(vlm, shortcut)


def _compare_logits(vlm: Vlm, shortcut: Shortcut) -> None:
    token = vlm.chat.answer_tokens("Red")[0]
    asked = list(zip(_images(), QUESTIONS.values(), strict=True))
    packs = [Packed(vlm, *vlm.chat.encode(image, texts)) for image, texts in asked]
    found, plain = shortcut(vlm, packs, token).float(), []
    for pack, (image, texts) in zip(packs, asked, strict=True):
        for branch, text in enumerate(texts):
            with _compared_with_own_layout(vlm, pack, branch):
                plain += plain_logits(vlm, image, text, [[token] * 2])
    expected = torch.cat(plain).float()
    if vlm.identity.dtype == "float16" and not expected.isfinite().all():
        raise IvqaError(f"{vlm.identity.model}: overflows in float16. Use --dtype bfloat16 or float32.")
    difference = float(((found - expected).square().mean(dim=1).sqrt() / expected.std(dim=1)).max())
    quantized = vlm.identity.quantize or getattr(vlm.network, "is_quantized", False)
    if not difference <= (QUANTIZED_TOLERANCE if quantized else TOLERANCE[str(vlm.identity.dtype)]):
        raise CannotShare(f"its logits then differ by {difference:.1%} of their spread")


@contextmanager
def _compared_with_own_layout(vlm: Vlm, pack: Packed, branch: int) -> Iterator[None]:
    """Within the block, a plain pass over the branch raises unless its positions and masks are the pack's."""
    path, layers = pack.path(branch), text_layers(vlm)
    packed_masks = {layer: pack.visible(layer)[path] for layer in set(layers)}

    def compare_positions(_: torch.nn.Module, __: tuple, inputs: dict[str, Any]) -> None:
        ours, own = pack.positions()[:, path], inputs.get("position_ids")
        own = np.arange(len(path))[None] if own is None else own.flatten(0, -2)[-len(ours) :].cpu().numpy()
        if own.shape[1] != len(path) or (own - own[:, :1] != ours).any():
            raise CannotShare("its positions then differ")

    def compare_masks(attention: Any, _: tuple, inputs: dict[str, Any]) -> None:
        mask, own = inputs.get("attention_mask"), np.zeros((len(path), len(pack)), dtype=bool)
        if mask is None:
            own[:, path] = np.tri(len(path), dtype=bool)
        else:
            own[:, path] = (mask[0, 0] if mask.dtype == torch.bool else mask[0, 0] == 0).cpu().numpy()
        if (own != packed_masks[layers[attention.layer_idx]]).any():
            raise CannotShare("its attention masks then differ")

    language_model = vlm.network.get_submodule(vlm.structure.language_model)
    with ExitStack() as hooks:
        hooks.enter_context(language_model.register_forward_pre_hook(compare_positions, with_kwargs=True))
        for module in language_model.modules():
            if type(module).__name__.endswith("Attention") and hasattr(module, "layer_idx"):
                hooks.enter_context(module.register_forward_pre_hook(compare_masks, with_kwargs=True))
        yield


def _decoded(vlm: Vlm, packs: list[Packed], token: int) -> torch.Tensor:
    cache = KvCache(vlm)

    def last_logits() -> torch.Tensor:
        return cache.run({pack: [pack.path(branch)[-1] for branch in pack.branches] for pack in packs})

    first = last_logits()
    _extend(packs, token)
    return torch.stack([first, last_logits()], dim=1).flatten(0, 1)


def _packed(vlm: Vlm, packs: list[Packed], token: int) -> torch.Tensor:
    _extend(packs, token)
    rows, columns = [], []
    for row, pack in enumerate(packs):
        rows += [row] * 2 * len(pack.branches)
        columns += [index for branch in pack.branches for index in pack.path(branch)[-2:]]
    with inference(), logits_only_at(vlm.network, rows, columns):
        return vlm.network(**padded_batch(vlm, packs)).logits[0]


def _extend(packs: list[Packed], token: int) -> None:
    for pack in packs:
        for branch in pack.branches:
            pack.append(branch, token)


def _has_plain_vision_encoder(vlm: Vlm) -> bool:
    """Whether there are blocks to skip, a projector after them, and no offloaded weights, which cannot be digested."""
    is_offloaded = any(weight.is_meta for weight in vlm.network.parameters())
    return bool(vlm.structure.projectors and vision_encoder_blocks(vlm.network, vlm.structure)) and not is_offloaded


def _try_replay(vlm: Vlm) -> None:
    """Recorded features must decide the image tokens alone: replayed over other pixels, they give the same."""

    def image_tokens(inputs: dict[str, torch.Tensor]) -> torch.Tensor:
        output = vlm.network.base_model.get_image_features(**vlm.on_device(inputs), return_dict=True)
        return torch.cat(_flattened([output.pooler_output, output.get("deepstack_features", [])]))

    prefixes = [vlm.chat.encode(image, ["?"])[0] for image in _images()]
    inputs = image_batch(prefixes)
    with inference(), vision_encoder_skipped(vlm):
        expected = image_tokens(inputs)
        with replayed(vlm, [recorded(vlm, prefix.image_inputs) for prefix in prefixes]):
            found = image_tokens(inputs | {"pixel_values": -inputs["pixel_values"]})
    if not (found - expected).norm() <= TOLERANCE[str(vlm.identity.dtype)] * expected.norm():
        raise CannotShare("its image tokens then differ")


def _flattened(nested: torch.Tensor | list) -> list[torch.Tensor]:
    if isinstance(nested, torch.Tensor):
        return [nested.flatten().float().cpu()]
    return [tensor for part in nested for tensor in _flattened(part)]


def _images() -> list[Image.Image]:
    random = np.random.default_rng(0)
    return [Image.fromarray(random.integers(256, size=(4, 4, 3), dtype=np.uint8)).resize(size) for size in QUESTIONS]
