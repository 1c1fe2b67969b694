"""The lessons of Body-centric Structure-aware Initialization, made from a scene's labels alone.

We do not have the paper's own, so these are a reconstruction. As with questions, a lesson is given only where the
labels leave no doubt about its answer.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ivqa.body.parts import SITES
from ivqa.body.profile import Limb, limb_profile
from ivqa.core.files import read_yaml
from ivqa.finetune.bsi.body_code import KINDS, BodyObject, body_objects, may_hide_prosthesis
from ivqa.questions import things
from ivqa.questions.drafts import NONE, Context, Draft, Unanswerable, name_person
from ivqa.questions.question import Question
from ivqa.questions.tasks import Task, fill, load_tasks
from ivqa.scenes.scene import Box, Person, Scene

LISTING = "list_parts"  # the form whose answer is text with boxes in it


@dataclass
class Pointing(Draft):
    """A lesson with boxes among its words. Its `text` has a {} for each that it `lists`; a prompt `shows` one."""

    lists: Sequence[Box] = ()
    shows: Sequence[Box] = ()


@cache
def lesson_task() -> Task:
    content = read_yaml(Path(__file__).with_name("lessons.yaml"))
    return Task(**content | {"terms": load_tasks()["counting"].terms | content["terms"]})


def scene_lessons(scene: Scene, task: Task, write_box: Callable[[Box], str], draws: random.Random) -> list[Question]:
    """Every lesson that a scene can give. `write_box` puts a box into a prompt, in the model's own convention."""
    lessons = []
    for name, form in task.forms.items():
        for number, (person, term, draft) in enumerate(_drafts(Context(task, form, scene, draws)), 1):
            if draft.is_none and draws.random() >= form.keep_none:
                continue
            slots = {"person": task.term(term), "subject": task.term(draft.subject)}
            lists, shows = (draft.lists, draft.shows) if isinstance(draft, Pointing) else ((), ())
            slots["box"] = " ".join(map(write_box, shows))
            text = draft.text and draft.text.format(*map(write_box, lists))
            lesson = Question(
                id=f"{scene.image_id}#{name}.{number}",
                task=task.name,
                kind="text" if draft.boxes is None else "boxes",
                form=name,
                person=person,
                question=fill(draws.choice(form.wordings), slots),
                answer=text or (NONE if draft.count is None else str(draft.count)),
                answer_boxes=draft.boxes or [*lists, *shows],
                origin="derived",
                tags={"subject": draft.subject} | ({"thing": form.thing} if form.thing else {}),
            )
            lessons.append(lesson)
    return lessons


def _drafts(context: Context) -> Iterator[tuple[str | None, str, Draft]]:
    """A form's drafts, each with the id of the person whom it is about, and the term for them."""
    if context.form.builder in SCENE_BUILDERS:
        with suppress(Unanswerable):
            yield from ((None, "", draft) for draft in SCENE_BUILDERS[context.form.builder](context))
        return
    for person in context.scene.people:
        with suppress(Unanswerable):
            term = name_person(person, context.scene)
            yield from ((person.id, term, draft) for draft in PERSON_BUILDERS[context.form.builder](context, person))


def find_absent(context: Context) -> list[Draft]:
    present = {draft.subject for draft in things.locate_by_site(context)}
    return [Draft(subject=site.name, boxes=[]) for site in SITES if site.name not in present]


def list_sites(context: Context, person: Person) -> list[Draft]:
    """As `limb_classification` answers, without its nine options."""
    sites = [context.task.term(site.name) for site in context.clear_sites(person).sites]
    return [Draft(right=sites or [NONE], text="; ".join(sites))]


def list_differences(context: Context, person: Person) -> list[Draft]:
    """In the words of `description`."""
    limbs = [_difference(context, limb) for limb in context.clear_profile(person).differences]
    return [Draft(right=limbs or [NONE], text=" and ".join(limbs))]


def name_tier(context: Context, person: Person) -> list[Draft]:
    return [Draft(limb.name, text=limb.tier) for limb in limb_profile(person.parts).differences if limb.tier]


def name_action(context: Context, person: Person) -> list[Draft]:
    return [Draft(text=context.task.term(person.action))] if person.action else []


def list_parts(context: Context, person: Person) -> list[Draft]:
    """Many boxes to an answer, since few of any other lesson's tokens are digits."""
    context.need("intact_parts")
    context.clear_profile(person)
    found = [one for one in body_objects(context.scene) if one.person == person.id and _is_clear(one)]
    found.sort(key=lambda one: (KINDS.index(one.kind), one.box))
    text = "; ".join(f"{_name(context, one)} {{}}" for one in found)
    return [Pointing(text=text, lists=[one.box for one in found])] if found else []


def name_part(context: Context) -> list[Draft]:
    found = [
        one for one in body_objects(context.scene) if _is_clear(one) and not may_hide_prosthesis(one, context.scene)
    ]
    return [Pointing(text=_name(context, one), shows=[one.box]) for one in found]


def _is_clear(one: BodyObject) -> bool:
    return not any(piece.difficult for piece in one.pieces)


def _name(context: Context, one: BodyObject) -> str:
    site = one.pieces[0].meaning.site if one.is_difference else None
    kind = one.kind.replace("residual", "residual limb")
    return f"{context.task.term(site.name)} {kind}" if site else kind


def _difference(context: Context, limb: Limb) -> str:
    return context.task.term(limb.state, site=context.task.term(limb.site.name if limb.site else ""))


SCENE_BUILDERS: dict[str, Callable[[Context], list[Draft]]] = {
    "find_all": things.locate_all,
    "find_by_site": things.locate_by_site,
    "find_by_tier": things.locate_by_tier,
    "find_absent": find_absent,
    "count": things.count,
    "name_part": name_part,
}
PERSON_BUILDERS: dict[str, Callable[[Context, Person], list[Draft]]] = {
    build.__name__: build for build in (list_sites, list_differences, name_tier, name_action, list_parts)
}
