"""Preparing inputs in background threads while the model works."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_END: Any = object()


def prepared_ahead(
    prepare: Callable[[Item], Result], items: Iterable[Item], depth: int, threads: int = 1
) -> Iterator[Result]:
    """Like `map`, in order, with up to `depth` results made in advance. `items` is read in the background too.

    >>> list(prepared_ahead(str.upper, "abc", depth=2))
    ['A', 'B', 'C']
    """
    source = iter(items)
    reader, workers = ThreadPoolExecutor(1), ThreadPoolExecutor(threads)

    def work(read: Future[Item]) -> Any:
        item = read.result()
        return _END if item is _END else prepare(item)

    def submit() -> Future[Result]:
        return workers.submit(work, reader.submit(next, source, _END))

    try:
        pending = deque(submit() for _ in range(depth))
        while (result := pending.popleft().result()) is not _END:
            pending.append(submit())
            yield result
    finally:
        workers.shutdown(wait=False, cancel_futures=True)
        reader.shutdown(wait=False, cancel_futures=True)
