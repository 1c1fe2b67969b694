"""Surface detail: small tiles of colour factors, made from noise and drawn shapes, and laid over the world."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from ivqa.render.geometry import Array, ramp

SIDE = 256
_DOWN, _ACROSS = np.indices((SIDE, SIDE))


def _noise(seed: int, roughness: float, stretch: float = 1.0, finest: float = 1.0) -> Array:
    """Fractal noise of standard deviation 1. A lower `roughness` gives larger patches, and `stretch` taller ones."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(SIDE), stretch * np.fft.fftfreq(SIDE)))
    white = np.fft.fft2(np.random.default_rng(seed).standard_normal((SIDE, SIDE)))
    tile = np.fft.ifft2(white * (frequency + 0.01) ** (roughness - 2) * np.exp(-((frequency / finest) ** 2))).real
    return (tile - tile.mean()) / tile.std()


def _tinted(tile: Array, rgb: tuple[float, float, float]) -> Array:
    return np.exp(tile[..., None] * np.array(rgb))


def _grey(tile: Array) -> Array:
    return _tinted(tile, (1, 1, 1))


def _cloth() -> Array:
    folds = np.abs(_noise(3, 0, stretch=3.5, finest=0.07))
    return _grey(0.12 - 0.3 * np.exp(-3 * folds) + 0.07 * _noise(4, 0.3) + 0.03 * _noise(5, 2))


def _shapes(seed: int, count: int, sizes: tuple[float, float], colour: float, round_share: float) -> Array:
    """Overlapping boxes and discs, small ones commoner than large, which is how a busy place looks out of focus."""
    rng, tile = np.random.default_rng(seed), np.zeros((SIDE, SIDE, 3), np.float32)
    least, most = np.log(sizes)
    for size in np.sort(np.exp(rng.uniform(least, most, count) - rng.exponential(0.3, count)))[::-1]:
        x, y = rng.integers(SIDE, size=2).tolist()
        width, height = (size * np.exp(rng.normal(0, 0.5, 2))).astype(int).tolist()
        # Most things differ in warmth, and only a few in any other way.
        hue = rng.normal(0.2, 0.7) * np.array([1, 0, -1]) + rng.normal(0, 1, 3) * (rng.random() < 0.15)
        shade = (rng.normal(-0.5, 0.9) + colour * rng.random() * hue).tolist()
        if rng.random() < round_share:
            cv2.ellipse(tile, (x, y), (width // 2, height // 2), rng.uniform(0, 180), 0, 360, shade, -1)
        else:
            cv2.rectangle(tile, (x - width // 2, y - height // 2), (x + width // 2, y + height // 2), shade, -1)
    return np.exp(cv2.GaussianBlur(tile, (0, 0), 0.6))


def _cells(width: int, height: int, line: int, line_shade: float, spread: float, staggered: bool) -> Array:
    rows = _DOWN // height
    along = (_ACROSS + staggered * rows * width // 2) % SIDE
    tones = np.random.default_rng(width).normal(0, spread, (SIDE, SIDE))[rows, along // width]
    return np.where((along % width < line) | (_DOWN % height < line), line_shade, tones)


def _bands(places: Array, period: int) -> Array:
    return (places % period < period // 2) - 0.5


# For each texture: the metres that its tile spans, and how the tile is made.
_RECIPES: dict[str, tuple[float, Callable[[], Array]]] = {
    "none": (1, lambda: np.ones((SIDE, SIDE, 3))),
    "skin": (0.8, lambda: _tinted(_noise(1, 0.3), (0.025, 0.06, 0.07)) * _grey(0.025 * _noise(2, 1.6))),
    "tattoo": (0.5, lambda: _tinted(ramp(np.abs(_noise(6, 0.6, finest=0.08)), 0.6, 0.3), (-2.3, -1.8, -1.5))),
    "hair": (0.5, lambda: _grey(0.33 * _noise(7, 1.3, stretch=12))),
    "cloth": (0.9, _cloth),
    "heather": (0.9, lambda: _cloth() * _grey(0.13 * _noise(8, 1.8))),
    "plaid": (0.9, lambda: _cloth() * _grey(0.8 * (_bands(_DOWN, 16) + _bands(_ACROSS, 16)) - 0.2)),
    "print": (0.9, lambda: _cloth() * _shapes(9, 400, (5, 14), 0.8, 1) ** 0.8),
    "knit": (0.5, lambda: _grey(0.1 * _bands(_ACROSS, 4) + 0.08 * _noise(10, 0.8))),
    "wrap": (0.6, lambda: _grey(0.2 * ((_DOWN + _ACROSS // 2) % 16) / 16 - 0.15 + 0.05 * _noise(11, 2))),
    "carbon": (0.4, lambda: _grey(0.9 * _bands(_ACROSS // 4 + _DOWN // 4, 4))),
    "swirl": (0.8, lambda: np.exp(np.dstack([np.tanh(2 * _noise(n, 0, finest=0.08)) for n in (12, 13, 14)]) - 0.4)),
    "wood": (1.5, lambda: _tinted(_noise(15, 1.0, stretch=14).T, (0.1, 0.12, 0.15))),
    "grass": (2.2, lambda: _tinted(_noise(16, 0.5), (0.2, 0.12, 0.1)) * _grey(0.24 * _noise(17, 1.7, stretch=2))),
    "gravel": (2.0, lambda: _grey(0.16 * _noise(18, 1.8) + 0.07 * _noise(19, 0.4))),
    "concrete": (3.5, lambda: _grey(0.055 * _noise(20, 0.8))),
    "water": (2.5, lambda: _tinted(np.exp(-3 * np.abs(_noise(21, 0, 3, 0.1).T)) - 0.3, (1.6, 0.7, 0.45))),
    "foliage": (4.0, lambda: _grey(0.42 * _noise(22, 1.25)) * _tinted(_noise(23, 0.3), (0.22, 0.1, 0.05))),
    "brick": (2.0, lambda: _grey(_cells(32, 8, 1, 0.3, 0.2, True) + 0.1 * _noise(24, 0.9))),
    "panes": (6.0, lambda: _grey(_cells(32, 64, 3, -1.8, 0.25, False)) * _shapes(25, 120, (12, 60), 0.2, 0.2) ** 0.5),
    "clutter": (3.5, lambda: _shapes(26, 520, (5, 44), 0.7, 0.2)),
}
TEXTURES = {name: number for number, name in enumerate(_RECIPES)}
_TEXELS_PER_METRE = np.array([SIDE / metres for metres, _ in _RECIPES.values()], np.float32)


@cache
def _tiles() -> Array:
    return np.stack([make()[::-1] for _, make in _RECIPES.values()], dtype=np.float32).reshape(-1, 3)


def texture_factors(numbers: Array, points: Array) -> Array:
    """[point, 3] factors on linear colour. Tiles are projected along the usual view direction, to limit stretching."""
    (x, y, z), scale = points.T, _TEXELS_PER_METRE[numbers]
    across, up = (np.floor(place * scale).astype(np.int32) % SIDE for place in (x + 0.35 * y, z + 0.6 * y))
    return _tiles().take((numbers * SIDE + up) * SIDE + across, axis=0)
