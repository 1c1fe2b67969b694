"""Recognising the images that a model was trained on, whatever they are called now."""

import hashlib
from pathlib import Path

from ivqa.scenes.images import open_upright


def pixel_digest(image: Path | bytes) -> str:
    """Of the pixels, so names, metadata and lossless formats do not count. A perceptual hash would outline them."""
    picture = open_upright(image)
    return hashlib.sha256(f"{picture.size}".encode() + picture.tobytes()).hexdigest()[:16]
