"""What a real camera adds: shallow focus, exposure, a colour cast, softness and grain."""

import random

import cv2
import numpy as np

from ivqa.render.geometry import Array, ramp
from ivqa.render.paint import GAMMA

SHOULDER = 0.7  # brighter light is compressed, not cut off


def develop(linear: Array, beyond_focus: Array, rng: random.Random) -> Array:
    """8-bit RGB from linear colour. `beyond_focus` is how many metres behind the people each pixel is."""
    scale = max(linear.shape) / 512
    if rng.random() < 0.65:
        linear = _defocused(linear, ramp(beyond_focus, 0.2, 3).astype(np.float32), scale * rng.uniform(0.7, 2.6))
    gains = rng.uniform(0.94, 1.2) * np.array([rng.uniform(0.94, 1.06), 1, rng.uniform(0.92, 1.08)])
    linear = linear * gains.astype(np.float32)
    excess = np.maximum(linear - SHOULDER, 0)
    picture = 255 * cv2.pow(linear - excess + excess / (1 + excess / (1 - SHOULDER)), rng.uniform(0.95, 1.1) / GAMMA)
    if rng.random() < 0.25:
        picture = cv2.GaussianBlur(picture, (0, 0), scale * rng.uniform(0.4, 0.8))
    grain = np.random.default_rng(rng.getrandbits(64)).standard_normal((*picture.shape[:2], 1), np.float32)
    return np.clip(picture + rng.choice([0.5, 1, 2, 4]) * grain + 0.5, 0, 255).astype(np.uint8)


def _defocused(linear: Array, share: Array, radius: float) -> Array:
    """Only what is out of focus spreads, so the people get no halo."""
    spread = cv2.GaussianBlur(linear * share[..., None], (0, 0), radius)
    blurred = spread / np.maximum(cv2.GaussianBlur(share, (0, 0), radius), 1e-6)[..., None]
    return linear + (blurred - linear) * share[..., None]
