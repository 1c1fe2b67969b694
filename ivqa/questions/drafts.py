"""What a builder is given, what it hands back, and how it names a person."""

import random
from dataclasses import dataclass, field

from ivqa.body.actions import action_named, are_alike
from ivqa.body.parts import AIDS
from ivqa.body.profile import LimbProfile, limb_profile
from ivqa.questions.question import Origin
from ivqa.questions.tasks import Form, Task
from ivqa.scenes.scene import Box, Covered, Person, Point, Scene

NONE = "none"


class Unanswerable(Exception):
    """The labels cannot answer this form here. The message is the reason that `build` prints."""


@dataclass(frozen=True)
class Context:
    """The scene that a builder is to ask about, in one form of one task."""

    task: Task
    form: Form
    scene: Scene
    random: random.Random

    def need(self, *kinds: Covered) -> None:
        for kind in kinds:
            if kind == "limb_differences" and kind not in self.scene.coverage and "limb_sites" in self.scene.coverage:
                raise Unanswerable("the source does not say whether a prosthesis is worn")
            if kind not in self.scene.coverage:
                raise Unanswerable(f"the source does not label {kind.replace('_', ' ')} throughout")

    def need_sites(self) -> None:
        """For a question whose answer is the same with or without a prosthesis."""
        if "limb_sites" not in self.scene.coverage:
            self.need("limb_differences")

    def clear_profile(self, person: Person) -> LimbProfile:
        """The profile of a person whose visible limb differences are all labelled with their sites."""
        self.need("limb_differences")
        return self.clear_sites(person)

    def clear_sites(self, person: Person) -> LimbProfile:
        """The same, where only the sites are used."""
        self.need_sites()
        profile = limb_profile(person.parts)
        if not profile.is_clear:
            raise Unanswerable("a limb difference is difficult or has no single site")
        return profile


@dataclass
class Draft:
    """A question before it is chosen and worded. One of `right`, `count`, `boxes` and `text` holds its answer.

    `subject` is the name that fills the wording's {subject}. `about` lists the labels that the question concerns,
    where these are not simply those of its person or image.
    """

    subject: str = ""
    right: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    count: int | None = None
    boxes: list[Box] | None = None
    text: str | None = None
    facts: list[str] = field(default_factory=list)
    neutral_facts: list[str] = field(default_factory=list)
    origin: Origin = "annotated"
    about: list[str] | None = None
    points: list[Point] = field(default_factory=list)

    @property
    def is_none(self) -> bool:
        return self.right == [NONE] or self.count == 0 or self.boxes == [] or "no_limb_difference" in self.facts


MARGIN = 0.05  # of the image's width


def name_person(person: Person, scene: Scene) -> str:
    """An unambiguous term for this person, by their position."""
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


def person_words(context: Context, person: Person) -> str:
    """How the form names this person. Naming them by look or limb makes it a two-step question."""
    if context.form.named_by == "position":
        return context.task.term(name_person(person, context.scene))
    others = [other for other in context.scene.people if other is not person]
    if not others or any(one.difficult for one in context.scene.people):
        raise Unanswerable("there is nobody to tell the person from, or someone is marked difficult")
    names = (_by_look if context.form.named_by == "look" else _by_limb)(context, person, others)
    if not names:
        raise Unanswerable("nothing but their position tells the person from the others")
    return context.random.choice(names)


def _by_look(context: Context, person: Person, others: list[Person]) -> list[str]:
    term, posture = context.task.term, person.tags.get("posture")
    names = [
        term(f"{aid}_person")
        for aid in AIDS
        if any(part.label == aid and not part.difficult for part in person.parts)
        and not any(part.label == aid for other in others for part in other.parts)
    ]
    opposite = {"seated": "upright", "upright": "seated"}.get(posture or "")
    if opposite and all(other.tags.get("posture") == opposite for other in others):
        names.append(term(f"{posture}_person"))
    # Someone who is cooking is standing too, so a general action names nobody.
    doing = person.action
    if doing and not action_named(doing).general and all(o.action and not are_alike(o.action, doing) for o in others):
        names.append(term("person_doing", action=term(doing)))
    return names


def _by_limb(context: Context, person: Person, others: list[Person]) -> list[str]:
    taken = {limb.site for other in others for limb in context.clear_profile(other).differences}
    return [
        context.task.term(f"person_with_{limb.state}", site=context.task.term(limb.site.name))
        for limb in context.clear_profile(person).differences
        if limb.site and limb.site not in taken
    ]


def _is_left_of(first: Person, second: Person, width: int) -> bool:
    """Both edges agree, and so the centres do too."""
    return min(second.box[0] - first.box[0], second.box[2] - first.box[2]) >= MARGIN * width
