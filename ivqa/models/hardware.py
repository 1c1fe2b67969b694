"""Choosing the device, the dtype and the thread count; prefetching; and recovering from running out of memory."""

import gc
import hashlib
import os
import platform
import threading
import timeit
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

import torch
from filelock import FileLock
from torch.nn.attention import SDPBackend, sdpa_kernel

from ivqa.core.console import notice
from ivqa.core.distributed import local_rank, local_world_size
from ivqa.core.errors import IvqaError
from ivqa.core.files import cache_folder, write_file
from ivqa.core.workers import core_count

Item = TypeVar("Item")
Result = TypeVar("Result")

ALL_GPUS = "all"
BFLOAT16_WORTH_IT = 0.8  # bfloat16 is less precise, so it must take under this share of float32's time


def choose_device(name: str | None) -> torch.device:
    """The named device, else the best one. Each process of `accelerate launch` gets a GPU of its own."""
    if name is None:
        if os.environ.get("ACCELERATE_USE_CPU", "").lower() in {"1", "true"}:
            return torch.device("cpu")
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        device = torch.device("cuda" if name == ALL_GPUS else name)
        if device.type == "cuda" and device.index is None:
            device = torch.device("cuda", local_rank() % max(torch.cuda.device_count(), 1))
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError):
        raise IvqaError(f"This machine has no device {name!r}. Choose cpu, cuda, cuda:N, mps or all.") from None
    return device


def choose_dtype(name: str, device: str | None) -> str:
    """The named dtype, or for `auto` the fastest on the device that `choose_device` gives."""
    return fastest_dtype(choose_device(device)) if name == "auto" else name


def fastest_dtype(device: torch.device) -> str:
    """bfloat16 where it is faster. A CPU's feature flags do not tell that, so a CPU is timed."""
    if device.type == "cuda":
        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"
    if device.type == "mps":
        return "bfloat16" if torch.backends.mps.is_macos_or_newer(14, 0) else "float16"
    return cached_on_disk(f"dtype {platform.node()} {torch.__version__}", _timed_cpu_dtype)


@cache
def _timed_cpu_dtype() -> str:
    def seconds(dtype: torch.dtype) -> float:
        tokens, weight = torch.ones(256, 768, dtype=dtype), torch.ones(768, 768, dtype=dtype)
        return min(timeit.repeat(lambda: torch.nn.functional.linear(tokens, weight), number=1, repeat=8))

    return "bfloat16" if seconds(torch.bfloat16) < BFLOAT16_WORTH_IT * seconds(torch.float32) else "float32"


def cached_on_disk(key: str, find_out: Callable[[], str]) -> str:
    """Cache a slow result on disk under `key`. Every process, now and later, gets the first one computed."""
    memo = cache_folder() / "memos" / hashlib.sha256(key.encode()).hexdigest()
    with suppress(OSError), FileLock(f"{memo}.lock"):
        if not memo.is_file():
            write_file(memo, find_out())
        return memo.read_text()
    return find_out()


def reclaim_threads() -> None:
    """`accelerate launch` leaves each process one thread. Give it its share of the cores instead."""
    launched = "ACCELERATE_MIXED_PRECISION" in os.environ  # the launcher always sets it
    if launched and os.environ.get("OMP_NUM_THREADS") == "1":
        torch.set_num_threads(max(1, core_count() // local_world_size()))


def prefetch(
    prepare: Callable[[Item], Result], items: Iterable[Item], depth: int, threads: int = 1
) -> Iterator[Result]:
    """Like `map`, in order, with up to `depth` results made in advance. `items` is read in the background too.

    >>> list(prefetch(str.upper, "abc", depth=2))
    ['A', 'B', 'C']
    """
    source, end = iter(items), object()
    reader, workers = _one_core_threads(1), _one_core_threads(threads)

    def work(read: Future[Any]) -> Any:
        item = read.result()
        return end if item is end else prepare(item)

    def submit() -> Future[Result]:
        return workers.submit(work, reader.submit(next, source, end))

    try:
        pending = deque(submit() for _ in range(depth))
        while (result := pending.popleft().result()) is not end:
            pending.append(submit())
            yield result
    finally:
        workers.shutdown(wait=False, cancel_futures=True)
        reader.shutdown(wait=False, cancel_futures=True)


def _one_core_threads(count: int) -> ThreadPoolExecutor:
    """A thread pool whose tensor operations start no OpenMP threads of their own.

    With more OpenMP threads than cores, even idle ones, the model's threads sleep after every operation.
    """
    pool, all_started, cores = ThreadPoolExecutor(count), threading.Barrier(count), torch.get_num_threads()

    def keep_to_one_core(_: int) -> None:
        torch.get_num_threads()  # initialises the thread now, which would otherwise reset the count later
        torch.set_num_threads(1)
        all_started.wait()

    list(pool.map(keep_to_one_core, range(count)))
    torch.set_num_threads(cores)  # new threads inherit the last count that any thread set
    return pool


@contextmanager
def inference() -> Iterator[None]:
    """Turn off gradients, and cuDNN attention, which plans again for each new shape and so at every step."""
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
