"""Bringing an image down to the size that a model is to get."""

from PIL import Image


def shrunk_size(size: tuple[int, int], longest_side: int | None) -> tuple[int, int]:
    """The size, with its shape kept, within `longest_side`. Small images are not enlarged.

    >>> shrunk_size((1920, 1080), 512), shrunk_size((300, 200), 512)
    ((512, 288), (300, 200))
    """
    scale = min(1.0, longest_side / max(size)) if longest_side else 1.0
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def shrunk(image: Image.Image, longest_side: int | None) -> Image.Image:
    """A new RGB image of the pixels alone. EXIF is dropped, so that no one downstream turns it a second time."""
    smaller = image.convert("RGB").resize(shrunk_size(image.size, longest_side), Image.Resampling.BICUBIC)
    smaller.info = {}
    return smaller
