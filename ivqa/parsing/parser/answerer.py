"""`ivqa eval --model parser:DIR`: a parser answers the questions that masks can decide, and attempts no others.

Its predicted people and parts become a scene, and the builder that made the question is run on that scene. The
question's text is read only to find which person is meant, so the remaining errors are errors of perception.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import torch

from ivqa.body.labels import recognise_label
from ivqa.body.parts import LIMBS
from ivqa.body.profile import EXTREMITIES, limb_profile
from ivqa.core.errors import IvqaError
from ivqa.models.hardware import choose_dtype
from ivqa.models.identity import digest_of_files
from ivqa.models.protocol import QuestionSpec, Reply, Request
from ivqa.models.settings import PARSER_PREFIX, ModelIdentity, ModelSettings
from ivqa.parsing.classes import ClassList, meaning_of
from ivqa.parsing.maps import Maps
from ivqa.parsing.parser.folder import WEIGHTS_FILE, open_parser, parser_folder
from ivqa.parsing.parser.inference import parse
from ivqa.parsing.parser.networks import load_parser
from ivqa.parsing.parser.settings import PARSER_FILE
from ivqa.parsing.saving import shapes_of_maps
from ivqa.questions.drafts import Context, Unanswerable
from ivqa.questions.generate import BUILDERS
from ivqa.questions.tasks import Task, load_tasks
from ivqa.scenes import masks
from ivqa.scenes.people import gather_people
from ivqa.scenes.scene import Covered, Part, Person, Scene
from ivqa.scoring.boxes import convention_named

DECIDED_BY_MASKS = (
    "locate_all",
    "locate_by_site",
    "locate_by_tier",
    "count",
    "limb_sites",
    "prosthesis_tier",
    "icf_structure",
)
# For each term: how many of the largest people it chooses among, and its index among them from the left.
POSITIONS = {
    "left_person": (2, 0),
    "right_person": (2, -1),
    "leftmost_person": (None, 0),
    "rightmost_person": (None, -1),
    "middle_person": (3, 1),
}
SETTINGS_OF_A_PARSER = {"model", "device", "dtype", "batch_size", "engine", "api_key_env"}


class ParserAnswerer:
    def __init__(self, settings: ModelSettings) -> None:
        self.identity = self.describe(settings)
        self.parser = load_parser(settings.model.removeprefix(PARSER_PREFIX), settings.device, cache_tokens=True)
        if encoder := self.parser.encoder:
            encoder.precision = getattr(torch, str(self.identity.dtype))
        self.tasks, self.coverage = load_tasks(), _coverage(self.parser.classes, self.parser.record.separates_people)

    @staticmethod
    def describe(settings: ModelSettings) -> ModelIdentity:
        name = settings.model.removeprefix(PARSER_PREFIX)
        if not name:
            raise IvqaError(f"Name the parser's folder or Hub id, as in --model {PARSER_PREFIX}runs/parser.")
        folder, record = open_parser(name)
        stated = settings.model_dump(exclude_defaults=True, exclude=SETTINGS_OF_A_PARSER)
        if unused := [one for one, value in stated.items() if (one, value) != ("image_size", record.image_size)]:
            raise IvqaError(
                f"--{unused[0].replace('_', '-')} is for a vision-language model. Leave it out for a parser."
            )
        return ModelIdentity(
            model=PARSER_PREFIX + (str(folder.resolve()) if parser_folder(name) else name),
            revision=digest_of_files([folder / PARSER_FILE, folder / WEIGHTS_FILE]),
            family="parser",
            dtype=choose_dtype(settings.dtype, settings.device),
            image_size=record.image_size,
        )

    def answer(self, requests: Iterable[Request]) -> Iterator[Reply]:
        for request in requests:
            if request.image is None:
                raise IvqaError("A parser cannot answer without the image. Leave --blind out.")
            scene = None
            for prompt in request.prompts:
                if prompt.spec is None:
                    raise IvqaError("A parser reads no free text. Give it a data set's questions with `ivqa eval`.")
                text = None
                if is_decided_by_masks(prompt.spec, self.tasks):
                    scene = scene or seen_scene(parse(self.parser, request.image), self.parser.classes, self.coverage)
                    text = reply_from(scene, prompt.spec, self.tasks[prompt.spec.task])
                yield Reply(prompt.id, text or "", "ok" if text else "not_attempted", frame=request.image.size)


def _coverage(classes: ClassList, separates_people: bool) -> frozenset[Covered]:
    """A parser can answer only about the things that it has classes for."""
    labels, meanings = set(map(recognise_label, classes.names)), list(map(meaning_of, classes.names))
    has: dict[Covered, bool] = {
        "people": separates_people,
        "limb_differences": any(meaning.site for meaning in meanings),
        "wheelchairs": "wheelchair" in labels,
        "crutches": "crutch" in labels,
        "intact_parts": any(meaning.segment in EXTREMITIES for meaning in meanings),
    }
    return frozenset(kind for kind in has if has[kind])


def is_decided_by_masks(spec: QuestionSpec, tasks: Mapping[str, Task]) -> bool:
    form = tasks[spec.task].forms.get(spec.form) if spec.task in tasks else None
    return form is not None and form.builder in DECIDED_BY_MASKS


def seen_scene(maps: Maps, classes: ClassList, coverage: frozenset[Covered]) -> Scene:
    """A scene from predicted maps. If the parser does not separate people, all parts go to one person."""
    maps = replace(maps, persons=(maps.classes > 0).astype(np.uint8)) if maps.persons is None else maps
    shapes = [replace(one, label=recognise_label(one.label) or one.label) for one in shapes_of_maps(maps, classes)]
    # A builder gives no count of hands for someone in gloves, but the parser has to answer.
    shapes = [shape for shape in shapes if shape.label not in ("glove", "socks")]
    height, width = maps.classes.shape
    scene = gather_people(Scene("", b"", width, height, loose_parts=shapes, coverage=coverage))
    people = [replace(person, parts=_one_ending_a_limb(person.parts)) for person in scene.people]
    return replace(scene, people=people, loose_parts=[part for part in scene.loose_parts if part.meaning.kind == "aid"])


def _one_ending_a_limb(parts: list[Part]) -> list[Part]:
    """A parser without chains may give a limb several sites or tiers. The largest of each kind decides."""
    kept = [part for part in parts if not part.meaning.is_difference]
    for limb in LIMBS:
        own = [part for part in parts if part.meaning.is_difference and part.meaning.limb == limb]
        areas = Counter({part.label: masks.area(part.mask) for part in own if part.mask})
        own.sort(key=lambda part: -areas[part.label])
        own = [part for part in own if part.meaning.site == own[0].meaning.site]
        kept += {part.meaning.kind: part for part in reversed(own)}.values()
    return kept


def reply_from(scene: Scene, spec: QuestionSpec, task: Task) -> str | None:
    """The reply that the question's builder gives on this scene. None if the parser lacks the classes for it."""
    form = task.forms[spec.form]
    builder, context = BUILDERS[form.builder], Context(task, form, scene, random.Random(0))
    about = [_person_meant(scene, spec.question, task)] if "person" in builder.slots else []
    try:
        if form.builder in ("locate_by_tier", "prosthesis_tier"):  # they ask nothing where there is no prosthesis
            context.need("limb_differences")
            if about:
                return _letters([_tier(about[0], spec.subject)], spec)
            drafts = builder.build(context) if any(part.meaning.tier for part in scene.parts()) else []
        else:
            drafts = builder.build(context, *about)
    except Unanswerable:
        return None
    if builder.kind == "boxes":
        boxes = next((draft.boxes for draft in drafts if draft.subject == spec.subject), None)
        return convention_named(spec.boxes).write(boxes or [], (scene.width, scene.height))
    return str(drafts[0].count) if builder.kind == "count" else _letters(drafts[0].right, spec)


def _person_meant(scene: Scene, question: str, task: Task) -> Person:
    """Choose by the position that the question names, never by the true boxes. By default, the largest person."""
    named = (position for term, position in POSITIONS.items() if task.term(term).lower() in question.lower())
    count, place = next(named, (1, 0))
    people = sorted(scene.people, key=lambda person: -masks.box_area(person.box))[:count]
    people.sort(key=lambda person: person.box[0] + person.box[2])
    return people[min(place, len(people) - 1)] if people else Person("", (0, 0, 0, 0))


def _tier(person: Person, limb: str) -> str:
    """The tier of the prosthesis on `limb`. If none was found there, that of the other side, or else cosmetic."""
    limbs = sorted(limb_profile(person.parts).limbs, key=lambda one: one.name != limb)
    return next((one.tier for one in limbs if one.tier and one.name.split("_")[-1] == limb.split("_")[-1]), "cosmetic")


def _letters(labels: Iterable[str], spec: QuestionSpec) -> str | None:
    return (
        ", ".join(letter for letter, one in zip(ascii_uppercase, spec.option_labels, strict=False) if one in labels)
        or None
    )
