"""Which pixels each image token covers, and how much the language model looks at it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from PIL import Image
from transformers import AttentionInterface, AttentionMaskInterface

from ivqa.models.chat import Chat
from ivqa.models.engine.cpu_kernels import attention
from ivqa.models.engine.packing import logits_only_at
from ivqa.models.hardware import inference
from ivqa.models.weights import Vlm

ATTENTION_NAME = "ivqa_probed"
PROBED_DEPTHS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
PROBED_HEADS = slice(None, None, 3)


def token_boxes(chat: Chat, size: tuple[int, int]) -> np.ndarray | None:
    """For an image of this size, each image token's box in shares of its sides: [tokens, 4]. None if it is unknown.

    It is measured, so it holds however a processor resizes, pads and tiles: an image whose colours are its coordinates
    goes through the processor. A token that shows only padding has an empty box.
    """
    x, y = np.meshgrid(*((np.arange(side) + 0.5) / side for side in size))
    inputs = chat.process([Image.fromarray(np.rint(255 * np.dstack([x, y, np.ones_like(x)])).astype(np.uint8))], ["?"])
    count = inputs["input_ids"][0].tolist().count(chat.image_token)
    colours = _colours_by_token(inputs, count) if count else None
    if colours is None:
        return None
    images = chat.processor.image_processor
    if getattr(images, "do_normalize", False):
        colours = colours * torch.tensor(images.image_std).view(-1, 1) + torch.tensor(images.image_mean).view(-1, 1)
    inside = colours[:, 2:] > 0.98
    shares = inside / inside.sum(dim=2, keepdim=True).clamp(min=1)
    centres = (colours[:, :2] * shares).sum(dim=2)
    half_sides = (3 * ((colours[:, :2] - centres[..., None]).square() * shares).sum(dim=2)).sqrt()  # of an even spread
    boxes = torch.cat([centres - half_sides, centres + half_sides], dim=1).clamp(0, 1).numpy()
    return np.pad(boxes, [(0, count - len(boxes)), (0, 0)])


def _colours_by_token(inputs: dict[str, Any], count: int) -> torch.Tensor | None:
    """The processed pixels of the first image tokens: [tokens, channel, pixels]."""
    pixels = inputs["pixel_values"].float()
    if "image_grid_thw" in inputs:  # Qwen-VL and GLM-4V: a row for each patch, those of a token together
        return pixels.view(count, len(pixels) // count, 3, -1).transpose(1, 2).flatten(2)
    if pixels.ndim < 4 or pixels.shape[-3] != 3 or pixels.shape[-2] != pixels.shape[-1]:
        return None
    tiles = pixels.flatten(0, -4)
    across = math.isqrt(count // len(tiles))
    if len(tiles) * across**2 != count or "image_sizes" in inputs:  # LLaVA-NeXT's tiles are stitched and cropped
        return None
    side = tiles.shape[-1] // across
    return tiles.unfold(2, side, side).unfold(3, side, side).permute(0, 2, 3, 1, 4, 5).reshape(count, 3, -1)


class AttentionProbe:  # no dataclass, of which FSDP would hand each layer a copy
    """Collects where some heads of the language model look. Give it to a forward pass in `attention_probes`.

    `columns` has the looking tokens of each row. `log_weights` gets, for each probed layer, [heads, those, tokens].
    """

    def __init__(
        self, vlm: Vlm, columns: Sequence[Sequence[int]], layer: int | None = None, heads: slice = PROBED_HEADS
    ) -> None:
        """By default a third of the heads in six layers: the others stay free for the rest of the model's work."""
        language_model = vlm.network.get_submodule(vlm.structure.language_model)
        language_model.set_attn_implementation(ATTENTION_NAME)
        kinds = getattr(language_model.config, "layer_types", None) or [""] * language_model.config.num_hidden_layers
        layers = [number for number, kind in enumerate(kinds) if kind == "full_attention"] or list(range(len(kinds)))
        self.layers = {layers[int(depth * len(layers))] for depth in PROBED_DEPTHS} if layer is None else {layer}
        self.columns, self.heads = columns, heads
        self.log_weights: list[torch.Tensor] = []

    def record(self, query: torch.Tensor, key: torch.Tensor, mask: torch.Tensor | None, scaling: float) -> None:
        """`query` and `key` are [rows, heads, tokens, channels]."""
        key_heads = torch.arange(query.shape[1], device=key.device)[self.heads] * key.shape[1] // query.shape[1]
        rows = []
        for row, listed in enumerate(self.columns):
            columns = torch.tensor(listed, dtype=torch.long, device=query.device)
            scores = (query[row, self.heads][:, columns] @ key[row, key_heads].mT).float() * scaling
            if mask is None:
                visible = torch.arange(key.shape[2], device=key.device) <= columns[:, None]
            else:
                visible = mask[row, 0, columns] if mask.dtype == torch.bool else mask[row, 0, columns] == 0
            rows.append(torch.where(visible, scores, -1e4).log_softmax(dim=-1))
        self.log_weights.append(torch.cat(rows, dim=1))


def attention_map(vlm: Vlm, image: Image.Image, prompt: str, reply: str) -> np.ndarray | None:
    """Where the probed heads looked while the model gave its reply: [height, width], with 1 at the peak."""
    boxes = token_boxes(vlm.chat, image.size)
    if boxes is None:
        return None
    inputs, [span] = vlm.chat.process_answered([image], [prompt], [vlm.chat.answer_tokens(reply)])
    probe = AttentionProbe(vlm, [span[:-1] or span])
    with inference(), logits_only_at(vlm.network, [0], [0]):
        vlm.network(**vlm.on_device(inputs), use_cache=False, attention_probes=[probe])
    weights = (
        torch.stack(probe.log_weights).exp().mean(dim=(0, 1, 2)).cpu()[inputs["input_ids"][0] == vlm.chat.image_token]
    )
    heat = np.zeros(image.size[::-1], np.float32)
    for (left, top, right, bottom), weight in zip(
        np.rint(boxes * (image.size * 2)).astype(int), weights.tolist(), strict=True
    ):
        heat[top:bottom, left:right] += weight
    return heat / max(heat.max(), 1e-12)


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    attention_probes: Sequence[AttentionProbe] = (),
    **options: Any,
) -> tuple[torch.Tensor, None]:
    for probe in attention_probes:
        if module.layer_idx in probe.layers:
            probe.record(query, key, attention_mask, options.get("scaling") or query.shape[-1] ** -0.5)
    return attention(module, query, key, value, attention_mask, **options)


AttentionInterface.register(ATTENTION_NAME, _attend)
AttentionMaskInterface.register(ATTENTION_NAME, AttentionMaskInterface()["sdpa"])
