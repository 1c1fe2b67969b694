"""Choosing the device, the dtype and the number of threads, and living within the device's memory."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.core.workers import core_count

ALL_GPUS = "all"


def choose_device(name: str | None) -> torch.device:
    """The named device, else the best one. Each process of `accelerate launch` gets a GPU of its own."""
    if name is None:
        if os.environ.get("ACCELERATE_USE_CPU", "").lower() in {"1", "true"}:
            return torch.device("cpu")
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        device = torch.device("cuda" if name == ALL_GPUS else name)
        if device.type == "cuda" and device.index is None:
            device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)) % max(torch.cuda.device_count(), 1))
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError):
        raise IvqaError(f"This machine has no device {name!r}. Choose cpu, cuda, cuda:N, mps or all.") from None
    return device


def fastest_dtype(device: torch.device) -> str:
    """bfloat16 where the hardware computes in it. Where it is emulated, it is slower than float32."""
    if device.type == "cuda":
        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"
    if device.type == "mps":
        return "bfloat16" if torch.backends.mps.is_macos_or_newer(14, 0) else "float16"
    return "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "float32"


def reclaim_threads() -> None:
    """`accelerate launch` leaves each process one thread. Give it its share of the cores instead."""
    launched = "ACCELERATE_MIXED_PRECISION" in os.environ  # the launcher always sets it
    if launched and os.environ.get("OMP_NUM_THREADS") == "1":
        torch.set_num_threads(max(1, core_count() // int(os.environ.get("LOCAL_WORLD_SIZE", 1))))


@contextmanager
def inference() -> Iterator[None]:
    """No gradients, and no cuDNN attention: it plans anew for each shape, and shapes change at every step."""
    with torch.no_grad(), sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
        yield


def is_out_of_memory(error: BaseException) -> bool:
    # Only CUDA has an exception type for it.
    said = isinstance(error, RuntimeError) and any(words in str(error) for words in ["out of memory", "t allocate"])
    return said or isinstance(error, torch.OutOfMemoryError | MemoryError)


def halved(batch_size: int) -> int:
    """The batch size to go on with after `batch_size` ran out of memory."""
    if batch_size <= 1:
        raise IvqaError("Out of memory on a single question. Try a smaller --image-size, or --quantize 4bit.")
    gc.collect()
    torch.cuda.empty_cache()
    notice(f"Out of memory: going on with {batch_size // 2} questions at a time.")
    return batch_size // 2
