"""A user's photos of people with no limb difference, as examples that say so and say nothing else."""

from collections.abc import Mapping
from pathlib import Path

from ivqa.core.files import user_path
from ivqa.data.rows import Example
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import Task
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.images import upright_size
from ivqa.scenes.photos import usable_photos
from ivqa.scenes.scene import Person, Scene


def read_ordinary_photos(source: Path, tasks: Mapping[str, Task]) -> list[Example]:
    """Those whose consent is refused are left out."""
    photos, _ = usable_photos(SourceFolder(user_path(source)))
    scenes = (ordinary_scene(name, file) for name, file in photos.items())
    return [Example(scene, scene_questions(scene, tasks)) for scene in scenes]


def ordinary_scene(name: str, photo: Path) -> Scene:
    """Whoever it shows is "the person". Nothing is known of their aids, their action or which limbs are in view."""
    width, height = upright_size(photo)
    person = Person("1", (0, 0, width, height), drawn=False)
    return Scene(name, photo, width, height, [person], coverage=frozenset({"limb_differences"}))
