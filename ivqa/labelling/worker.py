"""A model that loads and works in the background, and whose failure leaves the rest of the app working."""

import threading
from abc import ABC, abstractmethod
from typing import Any

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError

# transformers imports lazily, and patches torch while it loads: two loads at once can break each other.
_LOADING = threading.Lock()


class Worker(ABC):
    """`changed` is the lock on what `next_job` reads. It is notified when that, or a result, may have changed."""

    def __init__(self, model: str) -> None:
        self.model, self.error, self.is_loaded = model, "", False
        self.changed = threading.Condition()
        self._is_stopped = False

    @abstractmethod
    def load(self) -> None: ...

    @abstractmethod
    def next_job(self) -> Any: ...

    @abstractmethod
    def do(self, job: Any) -> None: ...

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._is_stopped = True
        self.wake()

    def wake(self) -> None:
        with self.changed:
            self.changed.notify_all()

    def status(self) -> dict[str, Any]:
        return {"model": self.model, "error": self.error, "is_loaded": self.is_loaded}

    def _run(self) -> None:
        try:
            while job := self._wait_for_job():
                if not self.is_loaded:
                    with _LOADING:
                        self.load()
                    self.is_loaded = True
                    continue  # what is wanted may have changed meanwhile
                self.do(job)
                self.wake()
        except Exception as error:
            self.error = str(error) or type(error).__name__
            if not isinstance(error, IvqaError | OSError):
                raise
            notice(f"Going on without {self.model}. {error}")
        finally:
            self.wake()

    def _wait_for_job(self) -> Any:
        with self.changed:
            while not self._is_stopped:
                if job := self.next_job():
                    return job
                self.changed.wait(1)
        return None
