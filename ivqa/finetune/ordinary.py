"""A user's photos of people with no limb difference, as examples that say so and say nothing else."""

from collections.abc import Mapping
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path
from ivqa.data.rows import Example
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import Task
from ivqa.scenes.consent import read_consent, report_refused
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.images import upright_size
from ivqa.scenes.scene import Person, Scene


def read_ordinary_photos(source: Path, tasks: Mapping[str, Task]) -> list[Example]:
    """Those whose consent is refused are left out."""
    folder = SourceFolder(user_path(source))
    if folder.only or not folder.images:
        raise IvqaError(f"{source}: is no folder of photos. Give ordinary_photos one, or leave it out.")
    consent, photos = read_consent(folder.root, folder.files), {folder.name_of(file): file for file in folder.images}
    refused = {name: refusal for name, file in photos.items() if (refusal := consent.refusal_of(name, file))}
    report_refused(source, refused, len(photos) - len(refused))
    scenes = (ordinary_scene(name, file) for name, file in photos.items() if name not in refused)
    return [Example(scene, scene_questions(scene, tasks)) for scene in scenes]


def ordinary_scene(name: str, photo: Path) -> Scene:
    """Whoever it shows is "the person". Nothing is known of their aids, their action or which limbs are in view."""
    width, height = upright_size(photo)
    person = Person("1", (0, 0, width, height), drawn=False)
    return Scene(name, photo, width, height, [person], coverage=frozenset({"limb_differences"}))
