"""Replaying a decoding step as a CUDA graph, since a GPU runs its kernels faster than Python launches them.

It has not been run on a GPU. The tests put a trace in the graph's place, which fixes the same things.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import torch
from torch import Tensor

Work = Callable[..., Tensor]


def bucket(size: int) -> int:
    """The next of a few sizes, so that few graphs serve all steps.

    >>> [bucket(size) for size in (1, 3, 5, 7, 9, 13, 400)]
    [1, 3, 6, 8, 12, 16, 512]
    """
    power = 1 << (size - 1).bit_length()
    return power * 3 // 4 if size <= power * 3 // 4 else power


class Graphs:
    """A graph for each shape of the inputs. `clear` them when a tensor moves that the work reads or writes."""

    def __init__(self) -> None:
        self._recorded: dict[Hashable, tuple[list[Tensor], Callable[[], Tensor]]] = {}
        self._pool: Any = None

    def run(self, work: Work, inputs: Sequence[Tensor], device: torch.device) -> Tensor:
        """`work` may be run twice on the same inputs. Its result is overwritten by the next call."""
        shapes = tuple(tensor.shape for tensor in inputs)
        if shapes not in self._recorded:
            buffers = [tensor.to(device, copy=True) for tensor in inputs]
            work(*buffers)  # kernels are loaded and the cache grows here, as neither may while recording
            replay = self.record(work, buffers)
            self._recorded[shapes] = buffers, replay
        buffers, replay = self._recorded[shapes]
        for buffer, tensor in zip(buffers, inputs, strict=True):
            buffer.copy_(tensor)
        return replay()

    def clear(self) -> None:
        self._recorded, self._pool = {}, None

    def record(self, work: Work, buffers: list[Tensor]) -> Callable[[], Tensor]:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.device(buffers[0].device):
            with torch.cuda.graph(graph, pool=self._pool, capture_error_mode="thread_local"):
                result = work(*buffers)
            self._pool = graph.pool()

        def replay() -> Tensor:
            graph.replay()
            return result

        return replay
