"""The state of a running `ivqa label`: the folder, the annotator and the background models."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ivqa.core.errors import IvqaError
from ivqa.labelling.drafts import Drafter
from ivqa.labelling.folder import PhotoFolder
from ivqa.labelling.photos import following
from ivqa.labelling.tracing import Tracer

if TYPE_CHECKING:
    from ivqa.labelling.quiz import Quiz

PHOTOS_AHEAD = 2
HEAD_START_S = 3  # background work waits this long, so that the first screen loads quickly


@dataclass
class Workspace:
    """`open_quiz` is called when the quiz screen is first used, and `data` describes its data set."""

    folder: PhotoFolder
    annotator: str
    tracer: Tracer | None
    drafter: Drafter | None
    open_quiz: Callable[[], "Quiz"]
    data: str
    _reader: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    _reading: Future[None] | None = None
    _is_stopped: bool = False

    def start(self) -> None:
        if self.tracer:
            self.tracer.start()
        self._timer = threading.Timer(HEAD_START_S, self._start_background_work)
        self._timer.start()

    def _start_background_work(self) -> None:
        self.read_folder()
        if not self.drafter or not self.drafter.at:
            self.look_at(following(self.folder, self.annotator, "", "unfinished") or "", "unfinished")
        if self.drafter:
            self.drafter.start()

    def stop(self) -> None:
        self._is_stopped = True
        self._timer.cancel()
        for worker in filter(None, (self.tracer, self.drafter)):
            worker.stop()

    def read_folder(self, wait: bool = False) -> None:
        """Bring every photo's summary up to date, by default in the background."""
        if wait:
            self._read_summaries()
        elif self._reading is None or self._reading.done():
            self._reading = self._reader.submit(self._read_summaries)

    def _read_summaries(self) -> None:
        for name in self.folder.names:
            if self._is_stopped:
                return
            self.folder.summary(name)

    def look_at(self, name: str, show: str) -> None:
        """Have the models work on this photo, and on those that follow it in the filter `show`."""
        names = [name]
        while len(names) <= PHOTOS_AHEAD and (after := following(self.folder, self.annotator, names[-1], show)):
            names.append(after)
        if self.tracer:
            with suppress(IvqaError):
                self.tracer.want([self.folder.photo(one) for one in names])
        if self.drafter:
            self.drafter.at = name
