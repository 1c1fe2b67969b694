"""An image as a data set stores it: upright, in 8-bit colour or grey, and with nothing but its pixels."""

import io
import re
from pathlib import Path

from PIL import Image

from ivqa.core.files import read_bytes
from ivqa.scenes.images import is_turned, jpeg_bytes, open_upright, png_bytes, suffix_of

JPEG_QUALITY = 95

_MARKER = re.compile(rb"\xff([^\x00\xff\xd0-\xd7])")  # the others are stuffing or restarts inside the scan
_END_OF_IMAGE, _ADOBE = 0xD9, 0xEE  # Adobe's segment says how to turn the samples into colours
_METADATA = {*range(0xE0, 0xF0), 0xFE} - {_ADOBE}


def stored_bytes(image: Path | bytes) -> bytes:
    """A JPEG that needs no turning or converting keeps its pixels exactly. Other lossy files become JPEGs."""
    suffix = suffix_of(image)
    if suffix == ".jpg" and not is_turned(image):
        bare = _without_metadata(read_bytes(image) if isinstance(image, Path) else image)
        open_upright(image, at_least=1)  # refuses a damaged file, at little cost
        if Image.open(io.BytesIO(bare)).mode in ("RGB", "L"):
            return bare
    picture = open_upright(image)
    if suffix not in (".jpg", ".webp", ".avif"):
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
