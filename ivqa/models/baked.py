"""Writing a tuned model's image size and system prompt into its processor for other programs, and undoing that."""

import copy
import json
import math
from collections.abc import Sequence
from itertools import product
from typing import Any

from PIL import Image
from transformers import LlavaImageProcessor, PreTrainedConfig, ProcessorMixin
from transformers.image_processing_utils import select_best_resolution

from ivqa.models.chat import Chat
from ivqa.models.settings import AdapterSettings
from ivqa.scoring.boxes import convention_named


def baked_processor(chat: Chat, tuned: AdapterSettings) -> ProcessorMixin:
    """A copy of the processor that preprocesses as `chat` does, with no help from ivqa.

    `chat` has already limited the tiles. This adds the resizing that `chat` does before it calls the processor.
    """
    processor = copy.copy(chat.processor)
    images = processor.image_processor = copy.deepcopy(processor.image_processor)
    if processor.chat_template:
        processor.chat_template = _system_prefix(chat.identity.system) + processor.chat_template
    if chat.pads_to_square:
        stated = {name: value for name, value in images.to_dict().items() if name != "image_processor_type"}
        processor.image_processor = LlavaImageProcessor(**stated | {"do_pad": True})
    elif side := chat.longest_side:
        # Boxes in pixels refer to the size that was sent, so a server must leave every shape within `side` alone.
        shape, in_pixels = tuned.image_shape, tuned.boxes and not convention_named(tuned.boxes).scale
        shape = shape if shape and max(shape) == side and not in_pixels else (side, side)
        if grids := getattr(images, "image_grid_pinpoints", None):
            sides = [*range(1, side, min(map(min, grids))), side]
            used = {tuple(select_best_resolution(size, grids)) for size in product(sides, sides)}
            images.image_grid_pinpoints = [grid for grid in grids if tuple(grid) in used]
        elif hasattr(images, "max_image_tokens"):
            _limit_tokens(images, shape)
        elif hasattr(images, "merge_size") and images.size.longest_edge:
            _limit_area(images, shape)
    return processor


def makers_settings(processor: Any) -> dict[str, Any]:
    """The processor's original settings, from which `unbake` restores it."""
    images = json.loads(processor.image_processor.to_json_string())
    return {"image_processor": images, "image_seq_len": getattr(processor, "image_seq_len", None)}


def unbake(processor: Any, config: PreTrainedConfig, tuned: AdapterSettings) -> None:
    """Restore the original processor, so that a merged model is prompted like its adapter and flags still apply."""
    if not (makers := tuned.makers_processor):
        return
    processor.image_processor = type(processor.image_processor).from_dict(makers["image_processor"])
    if makers.get("image_seq_len"):
        processor.image_seq_len = makers["image_seq_len"]
    if processor.chat_template:
        processor.chat_template = processor.chat_template.removeprefix(_system_prefix(tuned.system))
    share_grids(processor, config)


def share_grids(processor: Any, config: PreTrainedConfig) -> None:
    """Copy the processor's grids to the config, from which LLaVA-NeXT computes an image's grid again."""
    if grids := getattr(processor.image_processor, "image_grid_pinpoints", None):
        config.image_grid_pinpoints = grids


def _system_prefix(system: str | None) -> str:
    """Jinja that adds this system prompt to a conversation that has none."""
    if not system:
        return ""
    message = json.dumps({"role": "system", "content": [{"type": "text", "text": system.strip()}]}, ensure_ascii=False)
    return f"{{%- if messages[0]['role'] != 'system' %}}{{%- set messages = [{message}] + messages %}}{{%- endif %}}"


def _area(shape: tuple[int, int], frame: Sequence[int]) -> float:
    """The area at which an image of this shape covers `frame`, with a pixel to spare, since processors round down."""
    return math.prod(shape) * max(wanted / (side - 1 or 1) for wanted, side in zip(frame, shape, strict=True)) ** 2


def _limit_tokens(images: Any, shape: tuple[int, int]) -> None:
    """LFM2-VL limits an image's tokens, and tiles one that is far above that limit."""
    fewest, most, patch = images.min_image_tokens, images.max_image_tokens, images.encoder_patch_size
    token_area = (patch * images.downsample_factor) ** 2
    if not images.do_image_splitting or math.prod(shape) <= most * token_area * images.max_pixels_tolerance:
        frame = images.smart_resize(shape[1], shape[0], images.downsample_factor, fewest, most, patch)
        images.do_image_splitting = False
        images.max_image_tokens = min(most, max(fewest, math.ceil(_area(shape, frame) / token_area)))


def _limit_area(images: Any, shape: tuple[int, int]) -> None:
    """Qwen-VL and GLM-4V limit the area, not a side. Set it so that large photos get as many tokens as `shape`."""

    def frame(size: tuple[int, int]) -> list[int]:
        _, rows, columns = images([Image.new("RGB", size)], return_tensors="pt")["image_grid_thw"][0].tolist()
        return [columns * images.patch_size, rows * images.patch_size]

    own, tuned, large = images.size, frame(shape), (2 * shape[0], 2 * shape[1])
    for frames in (1, images.temporal_patch_size):  # GLM-4V counts an image as that many frames of a video
        most = min(own.longest_edge, max(own.shortest_edge, math.ceil(frames * _area(shape, tuned))))
        images.size = type(own)(shortest_edge=own.shortest_edge, longest_edge=most)
        if math.prod(frame(large)) >= math.prod(tuned):
            return
