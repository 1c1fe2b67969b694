"""Roboflow's exports: several augmented copies of each photo, of which some may be mirrored."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace

from ivqa.core.iterables import grouped
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.formats.shapes import text_of
from ivqa.scenes.scene import Part, Scene

_COPY = re.compile(r"(.+)\.rf\.\w+\.\w+")
_FLIP = re.compile(r"^\W*\d+% probability of (?:horizontal|vertical) flip", re.IGNORECASE | re.MULTILINE)


def copies_among(image_ids: Iterable[str]) -> list[list[str]]:
    """
    >>> copies_among(["train/a_jpg.rf.01.jpg", "test/a_jpg.rf.f3.jpg", "train/b_jpg.rf.77.jpg", "a.jpg"])
    [['train/a_jpg.rf.01.jpg', 'test/a_jpg.rf.f3.jpg']]
    """
    matches = ((_COPY.fullmatch(posixpath.basename(name)), name) for name in image_ids)
    return [names for names in grouped((one[1], name) for one, name in matches if one).values() if len(names) > 1]


class Flips:
    """Roboflow keeps a mirrored copy's labels, so left is right in it, and nothing says which copies those are."""

    def __init__(self, folder: SourceFolder) -> None:
        nearby = [*folder.named("readme.roboflow.txt"), folder.root.parent / "README.roboflow.txt"]
        self.readme = next((file for file in nearby if _FLIP.search(text_of(file))), None)
        self.images = 0

    def without_sides(self, scene: Scene) -> Scene:
        """Limb differences lose their site, and other sided parts are ignored. Only training images are augmented."""
        may_be_flipped = self.readme and scene.split in (None, "train") and ".rf." in scene.image_id
        if not (may_be_flipped and any(part.meaning.side for part in scene.parts())):
            return scene
        self.images += 1
        ignored = [part for part in scene.parts() if part.meaning.side and not part.meaning.is_difference]
        people = [replace(person, parts=_unsided(person.parts)) for person in scene.people]
        return replace(scene, people=people, loose_parts=_unsided(scene.loose_parts), ignored=scene.ignored + ignored)

    def notices(self) -> list[str]:
        message = (
            f"Warning: {self.readme} says that copies were flipped, which swaps left and right, so {self.images} "
            "images are read without their sides. Export them again without the flip."
        )
        return [message] if self.images else []


def _unsided(parts: list[Part]) -> list[Part]:
    """Skin above a socket goes, since without its site it would count as a second limb."""
    worn = {part.meaning.site for part in parts if part.meaning.kind == "prosthesis"}
    kept = []
    for part in parts:
        if not part.meaning.side:
            kept.append(part)
        elif part.meaning.kind == "prosthesis":
            kept.append(replace(part, label="prosthesis"))
        elif part.meaning.kind == "residual" and part.meaning.site not in worn:
            kept.append(replace(part, label="residual_limb"))
    return kept
