"""Opening, shrinking and storing images. EXIF orientation is applied here, once, and nowhere else."""

import io
import os
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import ExifTags, Image

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_bytes

LOSSY_SUFFIXES = (".jpg", ".jpeg", ".jfif", ".webp", ".avif", ".heic", ".heif", ".hif")
IMAGE_SUFFIXES = (*LOSSY_SUFFIXES, ".png", ".bmp", ".tif", ".tiff", ".gif")
MAX_PIXELS = 150_000_000
EXIF_BACKUP = "x-anylabeling-exif-backup"  # beside a folder of photos: the originals of those that it saved upright

# An allow-list, because some of Pillow's other decoders start outside programs.
_DECODERS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF")
_FILE_ENDINGS = (b"\xff\xd9", b"IEND\xaeB`\x82")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

JPEG_QUALITY = 95

_MARKER = re.compile(rb"\xff([^\x00\xff\xd0-\xd7])")  # the others are stuffing or restarts inside the scan
_END_OF_IMAGE, _ADOBE = 0xD9, 0xEE  # Adobe's segment says how to turn the samples into colours
_METADATA = {*range(0xE0, 0xF0), 0xFE} - {_ADOBE}

pillow_heif.register_heif_opener()


@contextmanager
def _opened(image: Path | bytes) -> Iterator[Image.Image]:
    name = image if isinstance(image, Path) else "An embedded image"
    too_large = f"{name}: has over {MAX_PIXELS:,} pixels. Scale it down, with its annotations."
    try:
        with warnings.catch_warnings(action="ignore"):  # about size, which is checked below, and about damaged EXIF
            opened = Image.open(image if isinstance(image, Path) else io.BytesIO(image), formats=_DECODERS)
        with opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise IvqaError(too_large)
            yield opened
    except Image.DecompressionBombError:
        raise IvqaError(too_large) from None
    except (OSError, SyntaxError, ValueError, EOFError, MemoryError) as error:  # a damaged length may be gigabytes
        reason = getattr(error, "strerror", None) or "it is damaged, cut short or of another kind"
        raise IvqaError(f"{name}: cannot be read as an image ({reason}). Replace it with a JPEG or PNG.") from None


def _orientation(opened: Image.Image) -> int:
    if opened.format == "TIFF":  # Pillow turns these itself
        return 1
    try:
        # The base class's method reads the header alone; PNG's own would decode the whole picture.
        value = Image.Image.getexif(opened).get(ExifTags.Base.Orientation)
    except (SyntaxError, ValueError, struct.error):
        return 1
    return value if isinstance(value, int) and value in _TURNS else 1


def upright_size(image: Path | bytes) -> tuple[int, int]:
    """The width and height that `open_upright` gives, read from the header."""
    with _opened(image) as opened:
        return (opened.height, opened.width) if _orientation(opened) >= 5 else opened.size


def is_turned(image: Path | bytes) -> bool:
    """Whether its EXIF data asks for a rotation or a flip."""
    with _opened(image) as opened:
        return _orientation(opened) != 1


def open_upright(image: Path | bytes | Image.Image, at_least: int | None = None) -> Image.Image:
    """The picture as a viewer shows it: upright, 8-bit RGB, on white where it is transparent, with no metadata.

    With `at_least`, a JPEG may be decoded smaller and faster, down to sides of that many pixels.
    """
    if isinstance(image, Image.Image):
        turn, picture = _TURNS.get(_orientation(image)), _as_rgb(image)
    else:
        with _opened(image) as opened:
            turn = _TURNS.get(_orientation(opened))
            if at_least:
                opened.draft(None, (at_least, at_least))
            picture = _as_rgb(_deep_colour(opened, image) or opened)
    picture.info.clear()
    return picture if turn is None else picture.transpose(turn)


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):
        picture = Image.fromarray(_in_8_bits(np.asarray(picture)))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("RGB")


def _deep_colour(opened: Image.Image, image: Path | bytes) -> Image.Image | None:
    """Of 16-bit colour, Pillow keeps the high bytes, which are all but black where a camera filled only 12 bits."""
    if opened.mode not in ("RGB", "RGBA") or not any(";16" in str(tile.args) for tile in getattr(opened, "tile", [])):
        return None
    import cv2

    content = read_bytes(image) if isinstance(image, Path) else image
    values = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED)
    if values is None or values.dtype != np.uint16 or values.shape[1::-1] != opened.size:
        return None
    return Image.fromarray(np.dstack([_in_8_bits(values[..., 2::-1]), (values[..., 3:] // 256).astype(np.uint8)]))


def _in_8_bits(samples: np.ndarray) -> np.ndarray:
    """Files do not say how much of their range is used. White is the first usual limit that holds every value.

    >>> [_in_8_bits(np.array([0, half, top])).tolist() for half, top in ((0.5, 1), (2048, 4095), (2**15, 2**16 - 1))]
    [[0, 128, 255], [0, 128, 255], [0, 128, 255]]
    """
    values = np.nan_to_num(samples.astype(np.float32), posinf=0, neginf=0)
    values -= min(values.min(), 0)
    highest = float(values.max())
    white = next((limit for limit in (2**8, 2**10, 2**12, 2**14, 2**16) if highest < limit), highest)
    if highest < 2**5:  # fractions, or too dark to be anything else
        white = 1 if highest == 0 or 1 / 8 <= highest <= 1 else highest
    return np.minimum(values * (256 / white), 255).astype(np.uint8)


def check_complete(path: Path) -> None:
    """Refuse an image that was cut short. Only one that does not end as a JPEG or PNG should is decoded."""
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 8, 0))
        if not file.read().endswith(_FILE_ENDINGS):
            open_upright(path, at_least=1)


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


def read_id_map(image: Path | bytes, by_colour: bool = False) -> np.ndarray:
    """A PNG of ids as a [height, width] array: a palette's indices, or the first of several channels.

    A colour image is refused, unless `by_colour` allows each colour to be an id.
    """
    with _opened(image) as opened:
        ids = np.asarray(opened)
    if ids.ndim == 2:
        return ids.astype(np.uint8) if ids.dtype == bool else ids
    if ids.shape[2] < 3 or not ids[..., 1:3].any() or (ids[..., 1:3] == ids[..., :1]).all():
        return ids[..., 0]
    if by_colour:
        return packed_colours(ids)
    raise IvqaError(
        f"{image if isinstance(image, Path) else 'A mask'}: holds colours, not ids. Save it with a palette or in grey, "
        "or put it in SegmentationClass beside a labelmap.txt with lines such as `crutch:0,0,200::`."
    )


def packed_colours(pixels: np.ndarray) -> np.ndarray:
    """Each pixel's colour as the number 0xRRGGBB."""
    return pixels[..., :3] @ np.array([1 << 16, 1 << 8, 1], np.int32)


def png_bytes(picture: Image.Image | np.ndarray) -> bytes:
    buffer = io.BytesIO()
    (Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture).save(buffer, "PNG")
    return buffer.getvalue()


def jpeg_bytes(picture: Image.Image, quality: int, full_colour: bool = False) -> bytes:
    """`full_colour` turns chroma subsampling off."""
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=quality, subsampling=0 if full_colour else -1)
    return buffer.getvalue()


def suffix_of(image: Path | bytes) -> str:
    """The file suffix that suits the image's content."""
    with _opened(image) as opened:
        return ".jpg" if opened.format in ("JPEG", "MPO") else f".{opened.format}".lower()


def stored_bytes(image: Path | bytes) -> bytes:
    """The image as a data set stores it: upright, in 8 bits, with no metadata. Lossy files become JPEGs.

    A JPEG that needs no turning or converting keeps its pixels exactly.
    """
    suffix = suffix_of(image)
    if suffix == ".jpg" and not is_turned(image):
        bare = _without_metadata(read_bytes(image) if isinstance(image, Path) else image)
        open_upright(image, at_least=1)  # refuses a damaged file, at little cost
        if Image.open(io.BytesIO(bare)).mode in ("RGB", "L"):
            return bare
    picture = open_upright(image)
    if suffix not in LOSSY_SUFFIXES:
        return png_bytes(picture)
    return jpeg_bytes(picture, JPEG_QUALITY, full_colour=True)


def _without_metadata(jpeg: bytes) -> bytes:
    """Drops EXIF, XMP, comments and thumbnails, and what phones append after the image: depth maps, video."""
    pieces, kept_from, at = [], 0, 2
    while (marker := _MARKER.search(jpeg, at)) and marker[1][0] != _END_OF_IMAGE:
        at = marker.end() + int.from_bytes(jpeg[marker.end() : marker.end() + 2])
        if marker[1][0] in _METADATA:
            pieces.append(jpeg[kept_from : marker.start()])
            kept_from = at
    return b"".join([*pieces, jpeg[kept_from : marker.end() if marker else None]])
