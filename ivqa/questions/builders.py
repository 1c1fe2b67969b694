"""The builders that a task file can name, and the check that its forms fit them."""

from collections.abc import Callable
from dataclasses import dataclass

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.questions import choices, texts, things
from ivqa.questions.drafts import Draft
from ivqa.questions.question import Kind, Metric
from ivqa.questions.tasks import SLOT, Task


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
    "action": Builder(choices.action, "choice", ("person",)),
    "icf_structure": Builder(choices.icf_structure, "multi_choice", ("person",)),
    "icf_activity": Builder(choices.icf_activity, "choice", ("person",)),
    "icf_product": Builder(choices.icf_product, "choice", ("person",)),
    "sport_class": Builder(choices.sport_class, "choice", ("person",)),
    "description": Builder(texts.description, "text", ("person",)),
    "own_instruction": Builder(texts.own_instruction, "text", ("person",)),
    "other_instruction": Builder(texts.other_instruction, "text", ("person", "subject")),
}

KINDS_OF_METRIC: dict[Metric, tuple[Kind, ...]] = {
    "accuracy": ("choice", "multi_choice", "count"),
    "exact_accuracy": ("choice", "multi_choice", "count"),
    "box_f1": ("boxes",),
    "fact_f1": ("text",),
    "key_point_f1": ("text",),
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
        for wording in (*form.wordings, *form.more_wordings, *form.held_out):
            if set(SLOT.findall(wording)) != set(builder.slots):
                wanted = " and ".join(f"{{{slot}}}" for slot in builder.slots) or "no slot"
                raise IvqaError(f"{place}: the wording {wording!r} must have {wanted}. Correct its braces.")
