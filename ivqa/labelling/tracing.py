"""From a box and clicks to outlines. The model is loaded, and photos are embedded ahead, in the background."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np

from ivqa.core.errors import IvqaError, attempt
from ivqa.labelling.shapes import Shape, may_be_in_pieces
from ivqa.labelling.sheet import Stamp, stamp_of
from ivqa.labelling.worker import Worker
from ivqa.scenes import masks
from ivqa.scenes.images import open_upright, shrunk_size, upright_size
from ivqa.scenes.outlines import trace
from ivqa.scenes.scene import Box

if TYPE_CHECKING:
    from ivqa.labelling.sam import Click, ClickSam

MASK_PX = 1024  # SAM2's input size
EMBEDDINGS_KEPT = 4  # of earlier photos. Each takes 16 MB, and none goes to disk.
SPECK_SHARE = 0.03  # of the largest piece
LONGEST_WAIT_S = 120

_Photo = tuple[Path, Stamp]


class Tracer(Worker):
    def __init__(self, segmenter: str, device: str | None = None) -> None:
        super().__init__(Path(segmenter).name)
        self.segmenter, self.device = segmenter, device
        self._sam: ClickSam
        self._wanted: list[_Photo] = []
        self._embeddings: dict[_Photo, Any] = {}  # or the error from computing one
        self._decoding = threading.Lock()

    def load(self) -> None:
        from ivqa.labelling.sam import ClickSam

        self._sam = ClickSam(self.segmenter, self.device)

    def want(self, photos: Sequence[Path]) -> None:
        """Queue photos for embedding: the one on the screen, then those that are likely to follow."""
        with self.changed:
            self._wanted = [(path, stamp_of(path)) for path in photos]
            self.changed.notify_all()

    def is_embedded(self, path: Path) -> bool:
        return (path, stamp_of(path)) in self._embeddings

    def is_awaited(self) -> bool:
        """Whether the photo on the screen still lacks its embedding."""
        return not self.error and any(photo not in self._embeddings for photo in self._wanted[:1])

    def next_job(self) -> _Photo | None:
        return next((photo for photo in self._wanted if photo not in self._embeddings), None)

    def do(self, photo: _Photo) -> None:
        embedding = attempt(lambda: self._sam.embed(open_upright(photo[0], at_least=MASK_PX)))
        with self.changed:
            self._embeddings[photo] = embedding
            for old in [one for one in self._embeddings if one not in self._wanted][:-EMBEDDINGS_KEPT]:
                del self._embeddings[old]

    def trace(self, path: Path, label: str, box: Box | None, clicks: Sequence["Click"]) -> list[Shape]:
        """Candidate outlines for a box and clicks, the likeliest first."""
        embedding, size = self._embedding_of((path, stamp_of(path))), upright_size(path)
        # Imported once the model has loaded, so that it cannot race with the worker thread's import.
        from ivqa.labelling.sam import other_models_paused

        inside = [(x, y, x, y) for x, y, belongs in clicks if belongs]
        grown = box and masks.box_around([box, *inside])
        with self._decoding, other_models_paused():
            maps = self._sam.logits(embedding, size, grown, clicks)
            # Someone drew the box around the whole object, so whatever spills over it is wrong.
            shapes = [_outlined(logits, size, label, box if grown == box else None) for logits in maps]
        return [shape.model_copy(update={"made_by": self.model}) for shape in shapes if shape]

    def _embedding_of(self, photo: _Photo) -> Any:
        with self.changed:
            self._wanted = [photo, *(other for other in self._wanted if other != photo)]
            self.changed.notify_all()
            self.changed.wait_for(lambda: photo in self._embeddings or self.error, LONGEST_WAIT_S)
            embedding = self._embeddings.get(photo)
        if embedding is None or isinstance(embedding, IvqaError):
            raise IvqaError(f"{embedding or self.error or 'SAM2 is still loading.'} Draw a box instead.")
        return embedding


def _outlined(logits: np.ndarray, size: tuple[int, int], label: str, within: Box | None) -> Shape | None:
    working = shrunk_size(size, MASK_PX)
    scale = np.divide(size, working)
    pixels = cv2.resize(logits, working, interpolation=cv2.INTER_LINEAR) > 0
    if within:
        left, top, right, bottom = np.round(within / np.tile(scale, 2)).clip(0).astype(int)
        pixels[:top], pixels[bottom:], pixels[:, :left], pixels[:, right:] = False, False, False, False
    if not pixels.any():
        return None
    # A stray speck would stretch the object's box, which is what questions are scored against.
    background = ~masks.large_pieces(pixels, SPECK_SHARE)
    pixels = ~masks.large_pieces(background, least_pixels=SPECK_SHARE / 10 * pixels.sum())  # which fills small holes
    outlines = [(one * scale).round(1) for one in trace(masks.encode(pixels), in_one_piece=not may_be_in_pieces(label))]
    points = np.concatenate(outlines)
    box = *points.min(axis=0).tolist(), *points.max(axis=0).tolist()
    return Shape(label=label, box=box, outlines=[outline.tolist() for outline in outlines])
