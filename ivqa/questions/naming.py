"""Naming one person among several, by where they are in the picture."""

from ivqa.questions.drafts import Unanswerable
from ivqa.scenes.scene import Person, Scene

MARGIN = 0.05  # of the image's width


def name_person(person: Person, scene: Scene) -> str:
    """The term for this person that nobody could take for another."""
    if person.difficult:
        raise Unanswerable("the person is marked difficult")
    others = [other for other in scene.people if other is not person]
    to_the_left = sum(_is_left_of(other, person, scene.width) for other in others)
    to_the_right = sum(_is_left_of(person, other, scene.width) for other in others)
    if not others:
        return "only_person"
    if to_the_right == len(others):
        return "left_person" if len(others) == 1 else "leftmost_person"
    if to_the_left == len(others):
        return "right_person" if len(others) == 1 else "rightmost_person"
    if len(others) == 2 and to_the_left == to_the_right == 1:
        return "middle_person"
    raise Unanswerable("the person cannot be named by position")


def _is_left_of(first: Person, second: Person, width: int) -> bool:
    """Both edges agree, and so the centres do too."""
    return min(second.box[0] - first.box[0], second.box[2] - first.box[2]) >= MARGIN * width
