"""The lessons of Body-centric Structure-aware Initialization, made from a scene's labels alone.

The paper's own are not public, so these are a reconstruction. As with questions, a lesson is given only where the
labels leave no doubt about its answer.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ivqa.body.parts import LIMBS, SITES, mirrored_label
from ivqa.body.profile import Limb, limb_profile
from ivqa.core.files import read_yaml
from ivqa.questions import things
from ivqa.questions.drafts import MARGIN, NONE, Context, Draft, Unanswerable, name_person
from ivqa.questions.question import Question
from ivqa.questions.tasks import Task, fill, load_tasks
from ivqa.scenes.masks import box_around
from ivqa.scenes.scene import Box, Part, Person, Scene

# Clothes may cover a limb's other segments, which are then visible but not labelled as such.
UNCOVERED_SEGMENTS = ("hand", "foot", "shoe")


@dataclass
class Naming(Draft):
    """A lesson whose prompt holds a box."""

    shown: Box | None = None


@cache
def lesson_task(version: int) -> Task:
    content = read_yaml(Path(__file__).with_name("lessons_v1.yaml" if version == 1 else "lessons.yaml"))
    return Task(**content | {"terms": load_tasks()["counting"].terms | content["terms"]})


def scene_lessons(scene: Scene, task: Task, write_box: Callable[[Box], str], draws: random.Random) -> list[Question]:
    """Every lesson that a scene can give. `write_box` puts a box into a prompt, in the model's own convention."""
    lessons = []
    for name, form in task.forms.items():
        for number, (person, term, draft) in enumerate(_drafts(Context(task, form, scene, draws)), 1):
            if draft.is_none and draws.random() >= form.keep_none:
                continue
            slots = {"person": task.term(term), "subject": task.term(draft.subject)}
            if isinstance(draft, Naming) and draft.shown:
                slots["box"] = write_box(draft.shown)
            lesson = Question(
                id=f"{scene.image_id}#{name}.{number}",
                task=task.name,
                kind="text" if draft.boxes is None else "boxes",
                form=name,
                person=person,
                question=fill(draws.choice(form.wordings), slots),
                answer=draft.text or (NONE if draft.count is None else str(draft.count)),
                answer_boxes=draft.boxes or [],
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
    sites = [context.task.term(site.name) for site in context.clear_profile(person).sites]
    return [Draft(right=sites or [NONE], text="; ".join(sites))]


def list_differences(context: Context, person: Person) -> list[Draft]:
    """In the words of `description`."""
    limbs = [_difference(context, limb, with_tier=False) for limb in context.clear_profile(person).differences]
    return [Draft(right=limbs or [NONE], text=" and ".join(limbs))]


def name_tier(context: Context, person: Person) -> list[Draft]:
    return [Draft(limb.name, text=limb.tier) for limb in limb_profile(person.parts).differences if limb.tier]


def name_action(context: Context, person: Person) -> list[Draft]:
    return [Draft(text=context.task.term(person.action))] if person.action else []


def name_difference(context: Context) -> list[Draft]:
    drafts: list[Draft] = []
    for parts in [*(person.parts for person in context.scene.people), *([part] for part in context.scene.loose_parts)]:
        for limb in limb_profile(parts).differences:
            pieces = [part.box for part in parts if (part.meaning.limb, part.meaning.kind) == (limb.name, limb.state)]
            drafts.append(Naming(text=_difference(context, limb), shown=box_around(pieces)))
        vague = [part for part in parts if part.meaning.is_difference and not part.meaning.site and not part.difficult]
        drafts += [Naming(text=part.label.replace("_", " "), shown=part.box) for part in vague]
    return drafts


def name_intact_part(context: Context) -> list[Draft]:
    named = [item for person in context.scene.people for item in _intact_parts(person).items()]
    return [Naming(text=context.task.term(label), shown=box) for label, box in named]


def find_intact_part(context: Context, person: Person) -> list[Draft]:
    parts = _intact_parts(person).items()
    return [Draft(subject=label, boxes=[box]) for label, box in parts if label.endswith(UNCOVERED_SEGMENTS)]


def walk_different_limb(context: Context, person: Person) -> list[Draft]:
    term = context.task.term
    return [
        Draft(
            limb.name,
            text=term(
                "walk_to_difference", path=term(f"path_to_{limb.site.segment}"), difference=_difference(context, limb)
            ),
        )
        for limb in limb_profile(person.parts).differences
        if limb.site
    ]


def walk_intact_limb(context: Context, person: Person) -> list[Draft]:
    intact = [limb.name for limb in context.clear_profile(person).limbs if limb.state == "intact"]
    return [Draft(name, text=context.task.term(f"walk_whole_{name.split('_')[1]}")) for name in intact]


def four_limbs(context: Context, person: Person) -> list[Draft]:
    profile, term = context.clear_profile(person), context.task.term
    if not profile.is_complete:
        context.need("intact_parts")  # or a limb with no label might be in plain view
    states = [_difference(context, limb, with_tier=False) if limb.site else term(limb.state) for limb in profile.limbs]
    lines = [term("limb_state", limb=term(name), state=state) for name, state in zip(LIMBS, states, strict=True)]
    return [Draft(text="; ".join(lines))]


def own_side(context: Context, person: Person) -> list[Draft]:
    """Where a limb lies beside its counterpart, which is on the other side for someone who faces the camera."""
    boxes = {name: [part.box for part in person.parts if part.meaning.limb == name] for name in LIMBS}
    spans = {name: box_around(pieces)[::2] for name, pieces in boxes.items() if pieces}
    drafts = []
    for name, span in spans.items():
        shifts = [edge - other for edge, other in zip(span, spans.get(mirrored_label(name), span), strict=True)]
        if min(shifts) > MARGIN * context.scene.width or max(shifts) < -MARGIN * context.scene.width:
            drafts.append(Draft(name, text=context.task.term("right" if shifts[0] > 0 else "left")))
    return drafts


def _intact_parts(person: Person) -> dict[str, Box]:
    """The box of each clearly seen part of the limbs that have no difference."""
    profile = limb_profile(person.parts)
    pieces: dict[str, list[Part]] = {}
    for part in person.parts:
        if part.meaning.limb and profile[part.meaning.limb].state == "intact" and not profile.unplaced:
            pieces.setdefault(part.label, []).append(part)
    seen = {label: parts for label, parts in pieces.items() if not all(part.difficult for part in parts)}
    return {label: box_around(part.box for part in parts) for label, parts in seen.items()}


def _difference(context: Context, limb: Limb, with_tier: bool = True) -> str:
    words = context.task.term(limb.state, site=context.task.term(limb.site.name if limb.site else ""))
    return context.task.term("with_tier", prosthesis=words, tier=limb.tier) if with_tier and limb.tier else words


SCENE_BUILDERS: dict[str, Callable[[Context], list[Draft]]] = {
    "find_all": things.locate_all,
    "find_by_site": things.locate_by_site,
    "find_by_tier": things.locate_by_tier,
    "find_absent": find_absent,
    "count": things.count,
    "name_difference": name_difference,
    "name_intact_part": name_intact_part,
}
PERSON_BUILDERS: dict[str, Callable[[Context, Person], list[Draft]]] = {
    build.__name__: build
    for build in (
        *(list_sites, list_differences, name_tier, name_action),
        *(find_intact_part, walk_different_limb, walk_intact_limb, four_limbs, own_side),
    )
}
