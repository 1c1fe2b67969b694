"""What may be published: stated consent and licences, opaque ids, and no local paths."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ivqa.core.errors import IvqaError
from ivqa.data.publishing_key import WITHDRAWN, Key, bytes_digest
from ivqa.data.rows import Example
from ivqa.scenes.consent import consent_given
from ivqa.scenes.images import IMAGE_SUFFIXES, stored_bytes
from ivqa.scenes.scene import Scene
from ivqa.scenes.sheet import ID_TAGS
from ivqa.scenes.unread_consent import UNREAD_TAG, unread_faults

_WEB_ADDRESS = re.compile(r"https?://\S+")
_LOCAL_PATH = re.compile(
    rf"""(?<![\w/<.])~?/[^\s/]+/\w     # /home/lab
       | \b[A-Za-z]:[\\/]\w | \\\\\w   # C:\photos and \\server
       | \bfile:/ | (?<!\w)(~|\.\.)[\\/]\w
       | \w({"|".join(map(re.escape, IMAGE_SUFFIXES))})\b""",
    re.VERBOSE | re.IGNORECASE,
)


def holds_path(text: str) -> bool:
    """
    >>> holds_path("see /home/lab/a"), holds_path("smith_01.JPG"), holds_path("left/right, https://huggingface.co/a/b.png")
    (True, True, False)
    """
    return bool(_LOCAL_PATH.search(_WEB_ADDRESS.sub("", text)))


@dataclass
class Screening:
    """`licence`, `consent` and `credit` are what the user states for the images whose sheet says nothing.

    `drop_tags` are kept back, and so are `not_consent`: tags that look as if they hold consent, and that the user has
    checked. `left_out` counts images by reason. `texts` counts every free text that passed, by where it stands.
    """

    key: Key
    licence: str | None
    consent: str | None
    credit: str | None
    drop_tags: Collection[str]
    not_consent: Collection[str]
    left_out: Counter[str] = field(default_factory=Counter)
    texts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    _unstated: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _paths: dict[str, str] = field(default_factory=dict)
    _tags_seen: set[tuple[str, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        if self.consent and not consent_given(self.consent):
            raise IvqaError(
                f"--consent {self.consent}: write `yes` if everyone shown agreed to publication, "
                "or `not needed` if you have another basis for it."
            )

    def passed(self, examples: Iterable[Example]) -> Iterator[Example]:
        withdrawn_bytes = self.key.withdrawn_digests()
        for example in examples:
            scene = example.scene
            is_rendered = scene.tags.get("source") == "rendered"
            consent = scene.consent or ("not needed" if is_rendered else self.consent)
            image_id, image = self.key.opaque("image", scene.image_id), stored_bytes(scene.image)
            image_digest = bytes_digest(image)
            if image_id in self.key.withdrawn or image_digest in withdrawn_bytes:
                self.left_out[WITHDRAWN] += 1
            else:
                terms: dict[str, Any] = {
                    "licence": scene.licence or self.licence,
                    "consent": consent and consent_given(consent),
                }
                for name in (name for name, value in terms.items() if not value):
                    self._unstated[name].append(scene.image_id)
                self.key.images[image_id], self.key.digests[image_id] = scene.image_id, image_digest
                stated = replace(scene, image=image, credit=scene.credit or self.credit, **terms)
                opaque = self._opaque(Example(stated, example.questions), image_id)
                for place, text in _free_texts(opaque):
                    self.note(place, text, scene.image_id)
                yield opaque

    def note(self, place: str, text: str | None, where: str) -> None:
        if text:
            if text not in self.texts[place] and holds_path(text):
                self._paths.setdefault(place, f"{text[:100]!r} ({where})")
            self.texts[place][text] += 1

    def check(self) -> None:
        """Call this after the last example. It raises one error that lists everything that blocks publishing."""
        faults = [
            f"{len(names)} images state no {name}, such as {names[0]}. Fill in the label sheet, or give --{name}."
            for name, names in self._unstated.items()
        ]
        for place, example in self._paths.items():
            remedy = f"Give --drop-tags {place[4:]}." if place.startswith("tag ") else "Take it out, and build again."
            faults.append(f"The {place} holds a path or file name: {example}. {remedy}")
        faults += unread_faults(sorted(self._tags_seen), self.not_consent)
        unknown = {*self.drop_tags} - {name for name, _ in self._tags_seen}
        faults += [f"--drop-tags: no image has the tag {name!r}." for name in unknown]
        if faults:
            raise IvqaError("\n  ".join(["Nothing was sent:", *faults]))

    def _opaque(self, example: Example, image_id: str) -> Example:
        scene = example.scene
        numbers = {person.id: str(number) for number, person in enumerate(scene.people, 1)}  # an id may be a name
        people = [replace(one, id=numbers[one.id], tags=self._tags(one.tags)) for one in scene.people]
        questions = [
            one.model_copy(
                update={
                    "id": f"{image_id}#{one.id.rpartition('#')[2]}",
                    "person": numbers.get(one.person or ""),
                    "tags": self._tags(one.tags),
                }
            )
            for one in example.questions
        ]
        group = self.key.opaque("group", scene.group or scene.image_id)
        return Example(
            replace(scene, image_id=image_id, group=group, people=people, tags=self._tags(scene.tags)), questions
        )

    def _tags(self, tags: dict[str, str]) -> dict[str, str]:
        self._tags_seen.update(tags.items())
        kept = {name: tags[name] for name in tags.keys() - {*self.drop_tags, *self.not_consent, UNREAD_TAG}}
        return {name: self.key.opaque(name, value) if name in ID_TAGS else value for name, value in kept.items()}


def _free_texts(example: Example) -> Iterator[tuple[str, str | None]]:
    scene: Scene = example.scene
    yield from (("licence", scene.licence), ("credit", scene.credit))
    for person in scene.people:
        yield from ((name, getattr(person, name)) for name in ("action", "description", "instruction"))
        yield from (("functional class", code) for code in person.functional_classes)
    all_tags = (scene.tags, *(one.tags for one in scene.people), *(one.tags for one in example.questions))
    tags = {(name, value) for one in all_tags for name, value in one.items() if name not in ID_TAGS}
    yield from ((f"tag {name}", value) for name, value in sorted(tags))
    for question in example.questions:
        yield from (("task", question.task), ("question", question.question))
        yield from (("option", option) for option in question.options)
        if question.kind == "text":
            yield from ((f"{question.origin} answer", one) for one in {*question.references, *question.vocabulary})
