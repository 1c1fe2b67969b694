"""Drafting each new photo in the background. A draft is kept apart from the shapes, so nothing reads it as labels."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, attempt
from ivqa.labelling.folder import PhotoFolder
from ivqa.labelling.proposals import Propose
from ivqa.labelling.shapes import MODEL_MADE
from ivqa.labelling.worker import Worker
from ivqa.scenes.formats.labelme import labelme_record
from ivqa.scenes.images import open_upright
from ivqa.scenes.notes import Draft
from ivqa.scenes.people import gather_people
from ivqa.scenes.unread_consent import unread_faults


class Drafter(Worker):
    """Drafts photos in order from `at`, and waits while `is_held`. `host` is the server that gets them, if any."""

    def __init__(
        self,
        folder: PhotoFolder,
        model: str,
        load: Callable[[], Propose],
        host: str = "",
        is_held: Callable[[], bool] = bool,
        not_consent: Collection[str] = (),
    ) -> None:
        super().__init__(model)
        self.folder, self.host, self.at, self.is_paused = folder, host, "", False
        self._load, self._is_held, self._not_consent = load, is_held, not_consent
        self._told: set[str] = set()
        self._withheld: set[str] = set()

    def load(self) -> None:
        self._propose = self._load()

    def status(self) -> dict[str, Any]:
        waiting = len(self._waiting())
        return super().status() | {
            "host": self.host,
            "is_paused": self.is_paused,
            "waiting": waiting,
            "withheld": len(self._withheld),
        }

    def reconsider(self) -> None:
        """Check the withheld photos again, since consent may have been given."""
        self._withheld = set()

    def _waiting(self) -> list[str]:
        return [name for name, one in self.folder.known().items() if one.needs_draft and name not in self._withheld]

    def next_job(self) -> str | None:
        if self.is_paused or self._is_held():
            return None
        return min(self._waiting(), key=lambda name: (name < self.at, name), default=None)

    def _is_withheld(self, name: str) -> bool:
        if self.host:
            self.folder.list_again()  # a sheet may have been added since
        consent = self.folder.consent()
        faults = unread_faults(consent.tags_of(name), self._not_consent) if self.host else []
        for fault in set(faults) - self._told:
            notice(f"Photos are withheld from {self.host}. {fault}")
        self._told.update(faults)
        return bool(faults or consent.refusal_of(name, self.folder.root / name))

    def do(self, name: str) -> None:
        folder = self.folder
        if not folder.summary(name).needs_draft:
            return
        if self._is_withheld(name):
            self._withheld.add(name)
            return
        photo = attempt(lambda: open_upright(folder.photo(name)))
        if isinstance(photo, IvqaError):
            folder.note_damage(name, photo)
        else:
            parts = self._propose(photo)
            with folder.lock, suppress(IvqaError):  # the photo or its file has changed meanwhile
                file = folder.open(name)
                scene = gather_people(replace(file.empty_scene(), loose_parts=parts))
                shapes = [one | {MODEL_MADE: self.model} for one in labelme_record(scene, False)["shapes"]]
                file.notes.draft = Draft(model=self.model, shapes=shapes)
                file.write()
        folder.summary(name)
