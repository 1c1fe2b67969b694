"""LabelledImage: an image of any source, whose maps and pixels are read only when and where they are needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from statistics import fmean

from PIL.Image import Image

from ivqa.body.labels import recognise_label
from ivqa.body.parts import IGNORE_ID, VAGUE_LABELS
from ivqa.core.errors import IvqaError
from ivqa.parsing.classes import ClassList
from ivqa.parsing.maps import Maps
from ivqa.scenes import masks
from ivqa.scenes.images import IMAGE_SUFFIXES, open_upright
from ivqa.scenes.label_map import DROPPED, label_key
from ivqa.scenes.people import gather_people
from ivqa.scenes.scene import BACKGROUND_LABEL, IGNORE_LABEL, Person, Scene
from ivqa.scenes.unread_consent import doubtful_tags


@dataclass(frozen=True, slots=True)
class LabelledImage:
    """`image_id` is its path in the source. `photo` returns the file or its bytes, or b"" if there is none."""

    image_id: str
    maps: Callable[[], Maps]
    photo: Callable[[], Path | bytes] = bytes
    split: str | None = None
    group: str | None = None
    tags: tuple[tuple[str, str], ...] = ()  # only those that may hold a refusal of consent

    @property
    def name(self) -> str:
        """The id without its suffix or any `images/` folder, so that it matches the names of masks."""
        path = PurePosixPath(self.image_id)
        stem = path.stem if path.suffix.lower() in (*IMAGE_SUFFIXES, ".json") else path.name
        return "/".join([*(folder for folder in path.parent.parts if folder.lower() not in ("images", "/")), stem])

    def needed_photo(self) -> Path | bytes:
        if not (photo := self.photo()):
            raise IvqaError(f"{self.image_id}: its picture is not in the source. Put it beside the annotations.")
        return photo

    def picture_for(self, maps: Maps) -> Image:
        picture = open_upright(self.needed_photo())
        if picture.size != maps.classes.shape[::-1]:
            raise IvqaError(f"{maps.place}: is {maps.size}, and its picture is not. Export both at one size.")
        return picture


@dataclass(frozen=True)
class LabelEncoder:
    """How labels become class ids. `label_map` is as `read_label_map` gives it."""

    classes: ClassList
    label_map: Mapping[str, str] = field(default_factory=dict)
    is_prediction: bool = False

    def id_of(self, label: str, place: str) -> int:
        """A label that is too vague for a class, such as a prosthesis of unknown tier, is ignored in the truth."""
        label = self.label_map.get(label_key(label), label)
        if label in (DROPPED, BACKGROUND_LABEL):
            return 0
        if (number := self.classes.id_of(label)) is not None:
            return number
        if label == IGNORE_LABEL or recognise_label(label) in VAGUE_LABELS:
            return 0 if self.is_prediction else IGNORE_ID
        raise IvqaError(f"{place}: {label!r} is not a class. Give your list with --classes, or rename it with --map.")

    def group_shapes(self, scene: Scene) -> Scene:
        """Group a reader's shapes into people. The class list may be the user's, so its names come before ours."""
        shapes = [
            replace(shape, label=self._class_name(shape.label)) for shape in scene.loose_parts if not shape.is_landmark
        ]
        return gather_people(replace(scene, loose_parts=[shape for shape in shapes if shape.label != DROPPED]))

    def _class_name(self, typed: str) -> str:
        label = self.label_map.get(label_key(typed), typed)
        if (number := self.classes.id_of(label)) and recognise_label(label) != "person":
            return self.classes.names[number]
        return recognise_label(label) or label

    def encode(self, scene: Scene, place: str) -> Maps:
        people = sorted(scene.people, key=lambda person: (len(person.id), person.id))  # 9 before 10
        scene = replace(scene, people=people, ignored=[] if self.is_prediction else scene.ignored)
        if self.is_prediction and (boxed := next((part for part in scene.parts() if part.mask is None), None)):
            raise IvqaError(f"{place}: {boxed.label!r} is only a box. Trace the boxes with `ivqa parsing trace` first.")
        painting = masks.paint(scene, {part.label: self.id_of(part.label, place) for part in scene.parts()})
        scores = {number: score for number, one in enumerate(people, 1) if (score := _score_of(one)) is not None}
        return Maps(painting.classes, painting.persons if people else None, scores, painting.parts, place)


def _score_of(person: Person) -> float | None:
    of_parts = [part.score for part in person.parts if part.score is not None]
    return fmean(of_parts) if person.score is None and of_parts else person.score


def from_scene(scene: Scene, encoder: LabelEncoder, place: str | None = None) -> LabelledImage:
    """Wrap a scene that is in memory and whose shapes are already grouped into people."""
    maps = partial(encoder.encode, scene, place or scene.image_id)
    tags = doubtful_tags(tag for one in (scene.tags, *(one.tags for one in scene.people)) for tag in one.items())
    return LabelledImage(scene.image_id, maps, partial(getattr, scene, "image"), scene.split, scene.group, tags)
