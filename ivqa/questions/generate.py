"""From one scene to its questions: draft each form, subsample "none" answers, pick a few and word them."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ivqa.body.functional import FUNCTIONAL_CLASSES
from ivqa.body.parts import part_class
from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.seeds import seeded
from ivqa.questions import choices, texts, things
from ivqa.questions.drafts import NONE, Context, Draft, Unanswerable, person_words
from ivqa.questions.question import KINDS_OF_METRIC, Kind, Question
from ivqa.questions.tasks import SLOT, Task, fill
from ivqa.scenes.scene import Person, Scene


@dataclass(frozen=True)
class Builder:
    """`slots` are those that a wording must have. One with {person} is run for each person, the others once."""

    build: Callable[..., list[Draft]]
    kind: Kind
    slots: tuple[str, ...] = ()


BUILDERS = {
    "locate_all": Builder(things.locate_all, "boxes"),
    "locate_by_site": Builder(things.locate_by_site, "boxes", ("subject",)),
    "locate_by_tier": Builder(things.locate_by_tier, "boxes", ("subject",)),
    "count": Builder(things.count, "count"),
    "limb_sites": Builder(choices.limb_sites, "multi_choice", ("person",)),
    "prosthesis_tier": Builder(choices.prosthesis_tier, "choice", ("person", "subject")),
    "prosthesis_side": Builder(choices.prosthesis_side, "choice", ("person",)),
    "action": Builder(choices.action, "choice", ("person",)),
    "icf_structure": Builder(choices.icf_structure, "multi_choice", ("person",)),
    "icf_structures_among": Builder(choices.icf_structures_among, "multi_choice", ("person",)),
    "icf_among": Builder(choices.icf_among, "choice", ("person",)),
    "icf_activity": Builder(choices.icf_activity, "choice", ("person",)),
    "icf_product": Builder(choices.icf_product, "choice", ("person",)),
    "sport_class": Builder(choices.sport_class, "choice", ("person",)),
    "description": Builder(texts.description, "text", ("person",)),
    "own_instruction": Builder(texts.own_instruction, "text", ("person",)),
    "other_instruction": Builder(texts.other_instruction, "text", ("person", "subject")),
}


def check_task(task: Task) -> None:
    for name, form in task.forms.items():
        place = f"{task.place}: form {name}"
        if form.builder not in BUILDERS:
            raise IvqaError(f"{place}: {unknown_name('builder', form.builder, BUILDERS)}")
        builder = BUILDERS[form.builder]
        if builder.kind not in KINDS_OF_METRIC[task.metric]:
            raise IvqaError(f"{place}: {task.metric} cannot score {builder.kind} answers. Move it to another task.")
        if "person" not in builder.slots and form.thing not in things.COVERAGE_OF_THING:
            raise IvqaError(f"{place}: {unknown_name('thing', str(form.thing), things.COVERAGE_OF_THING)}")
        if form.builder.endswith("_among") and len(form.classes) < 2:
            raise IvqaError(f"{place}: {form.builder} needs two or more ICF codes. List them under `classes`.")
        for code in sorted(set(form.classes) - set(FUNCTIONAL_CLASSES)):
            raise IvqaError(f"{place}: {unknown_name('ICF code', code, FUNCTIONAL_CLASSES)}")
        for wording in (*form.wordings, *form.more_wordings, *form.held_out):
            if set(SLOT.findall(wording)) != set(builder.slots):
                wanted = " and ".join(f"{{{slot}}}" for slot in builder.slots) or "no slot"
                raise IvqaError(f"{place}: the wording {wording!r} must have {wanted}. Correct its braces.")


Skipped = Counter[tuple[str, str]]  # images, by task and reason


@dataclass(frozen=True)
class _Candidate:
    form: str
    person: Person | None
    person_words: str
    draft: Draft
    random: random.Random


def scene_questions(
    scene: Scene, tasks: Mapping[str, Task], seed: int = 0, skipped: Skipped | None = None
) -> list[Question]:
    """Deterministic in the scene's labels, id and split and the seed. `skipped` counts why a task got none."""
    questions = []
    for task in tasks.values():
        reasons: set[str] = set()
        chosen = _choose(task, list(_candidates(scene, task, seed, reasons)))
        questions += [_worded(scene, task, candidate, number) for number, candidate in enumerate(chosen, 1)]
        if skipped is not None and not chosen:
            skipped.update((task.name, reason) for reason in reasons)
    return questions


def _candidates(scene: Scene, task: Task, seed: int, reasons: set[str]) -> Iterator[_Candidate]:
    # Twins share their random draws, so that both get the same wordings and the same order of options.
    key = (seed, scene.tags.get("twin") or scene.image_id, task.name)
    for name, form in task.forms.items():
        builder = BUILDERS[form.builder]
        if not form.only_in.items() <= scene.tags.items() or any(one.action in form.not_during for one in scene.people):
            reasons.add("the form is not for this kind of image")
            continue
        people: list[Person | None] = list(scene.people) if "person" in builder.slots else [None]
        if not people:
            reasons.add("no person is labelled")
        for person in people:
            form_key = (*key, name, person and person.id)
            context = Context(task, form, scene, seeded(*form_key))
            try:
                if person and _is_guesswork(form.builder, person):
                    raise Unanswerable("keypoints show neither aids nor the other limbs well enough for advice")
                drafts = builder.build(context, person) if person else builder.build(context)
                named = person_words(context, person) if person else ""
            except Unanswerable as reason:
                reasons.add(str(reason))
                continue
            for draft in drafts:
                draws = seeded(*form_key, draft.subject)
                if draws.random() < form.keep_none or not draft.is_none or _keeps_none_for_twin(scene, builder.kind):
                    yield _Candidate(name, person, named, draft, draws)
                else:
                    reasons.add('answers of "none" are thinned')


def _is_guesswork(builder: str, person: Person) -> bool:
    is_written = builder == "own_instruction" and person.instruction
    return builder.endswith("_instruction") and not is_written and any(part.points for part in person.parts)


def _keeps_none_for_twin(scene: Scene, kind: str) -> bool:
    """The intact twin of a pair must keep its question on limb differences, whose answer is "none"."""
    return scene.tags.get("twin_change") == "intact" and kind == "multi_choice"


def _choose(task: Task, candidates: list[_Candidate]) -> list[_Candidate]:
    """A weighted sample without replacement (Efraimidis and Spirakis), in the order of the task's forms."""
    ranks = {}
    for index, candidate in enumerate(candidates):
        form, draft = task.forms[candidate.form], candidate.draft
        answer = draft.count if draft.count is not None else next(iter(draft.right), "")
        if weight := form.weight * form.answer_weights.get(answer, 1):
            ranks[index] = candidate.random.expovariate(1) / weight
    return [candidates[index] for index in sorted(sorted(ranks, key=ranks.__getitem__)[: task.per_image])]


def _worded(scene: Scene, task: Task, candidate: _Candidate, number: int) -> Question:
    form, draft, draws = task.forms[candidate.form], candidate.draft, candidate.random
    held_out = [] if scene.split == "train" else form.held_out
    wording = draws.choice([*form.wordings, *form.more_wordings, *held_out])
    labels = sorted(draft.right + draft.wrong)
    draws.shuffle(labels)
    options = [_option(task, label) for label in labels]
    indices = sorted(labels.index(label) for label in draft.right)
    boxes = [(round(x1, 1), round(y1, 1), round(x2, 1), round(y2, 1)) for x1, y1, x2, y2 in draft.boxes or []]
    if draft.boxes is not None:
        answer = json.dumps(boxes) if boxes else NONE
    elif draft.count is not None:
        answer = str(draft.count)
    else:
        answer = draft.text or "; ".join(_option(task, label) for label in draft.right)
    tags = question_tags(scene, candidate.person, draft) | {"wording": "held_out" if wording in held_out else "seen"}
    return Question(
        id=f"{scene.image_id}#{task.name}.{number}",
        task=task.name,
        kind=BUILDERS[form.builder].kind,
        form=candidate.form,
        person=candidate.person.id if candidate.person else None,
        question=fill(wording, {"person": candidate.person_words, "subject": task.term(draft.subject)}),
        options=options,
        option_labels=labels,
        answer=answer,
        answer_indices=indices,
        answer_count=draft.count,
        answer_boxes=boxes,
        answer_points=draft.points,
        facts=draft.facts,
        neutral_facts=draft.neutral_facts,
        origin=draft.origin,
        tags=tags | ({"thing": form.thing} if form.thing else {}),
    )


def _option(task: Task, label: str) -> str:
    if label in FUNCTIONAL_CLASSES and label not in task.terms:
        return f"{FUNCTIONAL_CLASSES[label].title} ({label})"
    return task.term(label)


# The largest box of an answer, as a share of the image: COCO's limits of 32 and 96 pixels on a 512-pixel picture.
PART_SIZES = (("small", (32 / 512) ** 2), ("medium", (96 / 512) ** 2), ("large", float("inf")))


def question_tags(scene: Scene, person: Person | None, draft: Draft) -> dict[str, str]:
    """The label sheet's tags, and ours. Several values of one tag are joined by commas."""
    alone = scene.people[0] if len(scene.people) == 1 else None
    focus = person or alone
    parts = person.parts if person else scene.parts()
    labels = [part.label for part in parts] if draft.about is None else draft.about
    meanings = [part_class(label) for label in labels]
    devices = [label if m.kind == "aid" else m.kind for label, m in zip(labels, meanings, strict=True)]
    ours = {
        "subgroup": "disability" if any(m.is_difference or m.kind == "aid" for m in meanings) else "common",
        "site": _joined(meaning.site.name for meaning in meanings if meaning.site),
        "tier": _joined(meaning.tier for meaning in meanings if meaning.tier),
        "device": _joined(device for device in devices if device in ("prosthesis", "wheelchair", "crutch")),
        "action": (focus and focus.action) or "",
        "people": str(len(scene.people) or ""),
        "part_size": _part_size(scene, draft),
        "subject": draft.subject,
    }
    return scene.tags | (focus.tags if focus else {}) | {name: value for name, value in ours.items() if value}


def _joined(values: Iterable[str]) -> str:
    return ",".join(sorted(set(values)))


def _part_size(scene: Scene, draft: Draft) -> str:
    if not draft.boxes or draft.points:
        return ""
    share = max((x2 - x1) * (y2 - y1) for x1, y1, x2, y2 in draft.boxes) / (scene.width * scene.height)
    return next(name for name, limit in PART_SIZES if share < limit)
