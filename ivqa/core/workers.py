"""Spreading independent work over the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

from ivqa.core.console import tracked

Item = TypeVar("Item")
Result = TypeVar("Result")

BACKGROUND_NICENESS = 15
IMAGES_WORTH_A_PROCESS = 32  # for fewer, starting one costs more than it saves


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_images(
    function: Callable[[Item], Result], images: Sequence[Item], title: str, workers: int | None = None
) -> Iterator[Result]:
    """`parallel_map` for light work on each image, with a progress bar and by default no more workers than pay off."""
    workers = workers or min(core_count(), max(len(images) // IMAGES_WORTH_A_PROCESS, 1))
    return tracked(parallel_map(function, images, workers), title, len(images))


def parallel_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int | None = None
) -> Iterator[Result]:
    """Like `map`, in order, on `workers` processes (default: all cores). Few items are in flight, so memory is flat."""
    workers = workers or core_count()
    if workers == 1:
        yield from map(function, items)
        return
    pending: deque[Future[Result]] = deque()
    with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class WorkAhead(Generic[Item]):
    """Calls `function` on each item in background processes of low priority, which take only idle cores.

    The processes start at once, so make it before loading anything that must not be forked.
    """

    def __init__(self, function: Callable[[Item], object], items: Iterable[Item], workers: int) -> None:
        self._function, self._queue, self._slots = function, deque(items), workers + 1
        self._futures: dict[Item, Future[object]] = {}
        self._running, self._lock = 0, threading.RLock()
        self._pool = ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(BACKGROUND_NICENESS,))
        self._fill(0)

    def prefer(self, items: Sequence[Item]) -> None:
        """Do these next, in this order."""
        with self._lock:
            self._queue.extendleft(reversed(items))
            self._fill(0)

    def wait_for(self, item: Item) -> None:
        """It jumps the queue, and its error is raised here."""
        with self._lock:
            future = self._submit(item)
        future.result()

    def stop(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _submit(self, item: Item) -> Future[object]:
        if item not in self._futures:
            self._futures[item] = self._pool.submit(self._function, item)
            self._running += 1
            self._futures[item].add_done_callback(lambda _: self._fill(1))
        return self._futures[item]

    def _fill(self, finished: int) -> None:
        with self._lock, suppress(RuntimeError):  # the pool has stopped
            self._running -= finished
            while self._queue and self._running < self._slots:
                self._submit(self._queue.popleft())


def _follow_parent(niceness: int = 0) -> None:
    """Leave Ctrl-C to the parent, and end when it does: an orphan would keep holding its folder lock."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
