"""What ivqa must be told about a model family. One that is not listed runs with the defaults, if it can."""

import re
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Family:
    boxes: str | None = None  # the convention that it was trained in; without one, the prompt states one
    two_way_layers: tuple[str, ...] = ()  # the layer types in which an image's tokens all attend to each other
    fits_float16: bool = True  # or its activations overflow
    answer_token_type: int = 0  # the `token_type_ids` of an answer


ATTENTION_LAYERS = ("full_attention", "sliding_attention")

# By `model_type` in config.json.
FAMILIES = {
    "florence2": Family("florence"),
    "gemini": Family("yxyx_1000"),
    "gemma3": Family(two_way_layers=ATTENTION_LAYERS, fits_float16=False),
    "gemma4": Family("yxyx_1000", two_way_layers=("sliding_attention",)),
    "gemma4_unified": Family("yxyx_1000", two_way_layers=ATTENTION_LAYERS),
    "glm4v": Family("xyxy_1000"),
    "glm4v_moe": Family("xyxy_1000"),
    "internvl": Family("xyxy_1000"),
    "idefics3": Family(),
    "lfm2_vl": Family(),
    "llava": Family(),
    "llava_onevision": Family(),
    "molmo2": Family(two_way_layers=ATTENTION_LAYERS),
    "paligemma": Family("paligemma", answer_token_type=1),
    "qwen2_vl": Family("xyxy_1000"),
    "qwen2_5_vl": Family("xyxy_pixels"),
    "qwen3_vl": Family("xyxy_1000"),
    "qwen3_vl_moe": Family("xyxy_1000"),
    "qwen3_5": Family(),
    "smolvlm": Family(),
}
BOXES = {name: family.boxes for name, family in FAMILIES.items() if family.boxes}


def family_named(model_type: str | None) -> Family:
    return FAMILIES.get(model_type or "", Family())


def boxes_of_config(config: dict[str, Any]) -> str | None:
    """The convention of the model that a config.json describes.

    >>> boxes_of_config({"model_type": "qwen2_5_vl"}), boxes_of_config({"model_type": "idefics3"})
    ('xyxy_pixels', None)
    """
    family = config.get("model_type", "")
    if family == "llava":
        # Pixtral and others share this type; only LLaVA 1.5 has the CLIP vision encoder and the padded square.
        vision_encoder = (config.get("vision_config") or {}).get("model_type", "clip_vision_model")
        return "xyxy_unit_padded" if vision_encoder == "clip_vision_model" else None
    return BOXES.get(family)


def family_of_name(name: str) -> str | None:
    """The family whose boxes a served model writes, if its name spells it out: a server shows no config.

    >>> [family_of_name(name) for name in ["Qwen/Qwen2.5-VL-7B-Instruct", "gemma4:31b", "medgemma-4b-it", "mine"]]
    ['qwen2_5_vl', 'gemma4', None, None]
    """
    unsized = re.sub(r"(?<![a-z0-9])\d+b\b", "", name.lower())  # 4b is a size, not a version
    letters = re.sub("[^a-z0-9]", "", unsized)
    return next((family for family in BOXES if family.replace("_", "") in letters), None)
