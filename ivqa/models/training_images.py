"""Recognising the images that a model was trained on, whatever they are called now."""

import hashlib
from pathlib import Path

from ivqa.models.protocol import Model
from ivqa.models.settings import PARSER_PREFIX, AdapterSettings, ModelIdentity, ModelSettings, read_adapter_settings
from ivqa.scenes.images import open_upright


def pixel_digest(image: Path | bytes) -> str:
    """Of the pixels, so names, metadata and lossless formats do not count. A perceptual hash would outline them."""
    picture = open_upright(image)
    return hashlib.sha256(f"{picture.size}".encode() + picture.tobytes()).hexdigest()[:16]


def tuning_of(model: ModelSettings | Model, identity: ModelIdentity) -> AdapterSettings:
    """What ivqa recorded as it tuned the model. A served one is known if its name is its folder on this machine."""
    if identity.endpoint:
        return read_adapter_settings(Path(identity.model))
    if isinstance(model, ModelSettings) and not model.model.startswith(PARSER_PREFIX):
        from ivqa.models.identity import read_tuning

        return read_tuning(model)
    tuned = getattr(getattr(model, "vlm", None), "tuned", None)
    return tuned if isinstance(tuned, AdapterSettings) else AdapterSettings()
