"""The box convention that each model family was trained in. A family that is not listed is told one in the prompt."""

import re
from typing import Any

# By `model_type` in config.json.
BOXES = {
    "florence2": "florence",
    "glm4v": "xyxy_1000",
    "glm4v_moe": "xyxy_1000",
    "internvl": "xyxy_1000",
    "paligemma": "paligemma",
    "qwen2_vl": "xyxy_1000",
    "qwen2_5_vl": "xyxy_pixels",
    "qwen3_vl": "xyxy_1000",
    "qwen3_vl_moe": "xyxy_1000",
    "gemini": "yxyx_1000",
}


def boxes_of_config(config: dict[str, Any]) -> str | None:
    """The convention of the model that a config.json describes.

    >>> boxes_of_config({"model_type": "qwen2_5_vl"}), boxes_of_config({"model_type": "idefics3"})
    ('xyxy_pixels', None)
    """
    family = config.get("model_type", "")
    if family == "llava":
        # Pixtral and others share this type; only LLaVA 1.5 has the CLIP tower and the padded square.
        tower = (config.get("vision_config") or {}).get("model_type", "clip_vision_model")
        return "xyxy_unit_padded" if tower == "clip_vision_model" else None
    return BOXES.get(family)


def family_of_name(name: str) -> str | None:
    """The family that a served model's name spells out, since a server shows no config.

    >>> family_of_name("Qwen/Qwen2.5-VL-7B-Instruct"), family_of_name("my-model")
    ('qwen2_5_vl', None)
    """
    letters = re.sub("[^a-z0-9]", "", name.lower())
    return next((family for family in BOXES if family.replace("_", "") in letters), None)
