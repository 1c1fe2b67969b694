"""How fast a rate-limited server is asked: one pause for all threads, and fewer requests at once."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Stopped(Exception):
    """The run is ending, so the request was not sent."""


class Pace:
    """A rate limit halves the requests at once and doubles the next pause. Answers undo both, step by step."""

    def __init__(self, most: int, shortest_s: float, longest_s: float) -> None:
        self.allowed: float = most
        self.pauses = 0
        self.waited_s = 0.0  # since the last answer
        self.stopped = threading.Event()
        self._most, self._shortest_s, self._longest_s = most, shortest_s, longest_s
        self._next_s, self._resume_at, self._active = shortest_s, 0.0, 0
        self._changed = threading.Condition()

    @property
    def left_s(self) -> float:
        return max(self._resume_at - time.monotonic(), 0)

    @contextmanager
    def turn(self) -> Iterator[int]:
        """Wait until a request may be sent. Gives the number of pauses so far, for `pause`."""
        with self._changed:
            while not self.stopped.is_set() and ((left_s := self.left_s) or self._active >= int(self.allowed)):
                self._changed.wait(left_s or None)
            if self.stopped.is_set():
                raise Stopped
            self._active += 1
            pauses = self.pauses
        try:
            yield pauses
        finally:
            with self._changed:
                self._active -= 1
                self._changed.notify_all()

    def pause(self, turn: int, asked_s: float) -> bool:
        """Whether this began a pause. Requests that were sent together meet one limit, and count as one."""
        with self._changed:
            if is_new := turn == self.pauses:
                asked_s = max(asked_s, self._next_s)
                self.pauses, self.waited_s = turn + 1, self.waited_s + asked_s
                self.allowed, self._next_s = max(self.allowed / 2, 1), min(2 * self._next_s, self._longest_s)
            self._resume_at = max(self._resume_at, time.monotonic() + asked_s)
            return is_new

    def answered(self) -> None:
        with self._changed:
            self.allowed = min(self.allowed + 1 / self.allowed, self._most)
            self.waited_s, self._next_s = 0.0, max(self._next_s / 2, self._shortest_s)

    def stop(self) -> None:
        with self._changed:
            self.stopped.set()
            self._changed.notify_all()
