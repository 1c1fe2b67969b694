"""Applying reviewers' decisions on questions. A decision goes stale when the labels behind it change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ivqa.body.parts import mirrored_label
from ivqa.core.errors import located
from ivqa.core.seeds import digest
from ivqa.data.ready_made import ready_made_question
from ivqa.questions.drafts import name_person
from ivqa.questions.generate import scene_questions
from ivqa.questions.question import Question, TaskRules
from ivqa.questions.tasks import Task
from ivqa.scenes.notes import QuestionDecision
from ivqa.scenes.people import person_at
from ivqa.scenes.scene import Scene

REVIEW_TAG = "review"
_ALL = 10**6

Key = tuple[str, str, str | None, str]  # task, form, person, subject


@dataclass(eq=False)
class Entry:
    """A question as today's labels give it, and its decision. `question` is None if they no longer give it."""

    question: Question | None
    decision: QuestionDecision | None = None
    is_stale: bool = False

    @property
    def is_written(self) -> bool:
        return bool(self.decision and self.decision.own_words == "written")

    @property
    def is_rejected(self) -> bool:
        return bool(self.decision and self.decision.verdict == "rejected")


def key_of(question: Question) -> Key:
    """What is asked, however it is worded."""
    return question.task, question.form, question.person, question.tags.get("subject", "")


def answer_basis(question: Question, scene: Scene) -> str:
    """A hash of the answer and of how the person is named, since "the person" is unclear once a second is drawn."""
    named = [name_person(person, scene) for person in scene.people if person.id == question.person]
    return digest(question.answer, sorted(question.options), question.facts, named)


def labels_basis(scene: Scene) -> str:
    """A hash of all labels, for a hand-written question. Outlines are left out, as it has its own boxes."""
    people = [(one.id, one.action, sorted(part.label for part in one.parts)) for one in scene.people]
    return digest(sorted(people), sorted(part.label for part in scene.loose_parts))


def drawn_for(scene: Scene) -> str:
    """The path that seeds the photo's questions: the one that it had when they were reviewed."""
    return next((one.image_id for one in scene.question_decisions if one.image_id), scene.image_id)


def review_entries(scene: Scene, tasks: Mapping[str, Task], rules: dict[str, TaskRules]) -> list[Entry]:
    """The questions of seed 0 with their decisions, and then the other decisions. A new task is added to `rules`.

    A decision on a question that is no longer drawn takes the place of another of its task, so that a change of labels
    brings no unreviewed stand-in for it.
    """
    decided = list(_decided(scene, tasks, rules))
    holding = [one for one in decided if not one.is_written and (one.question or one.is_rejected)]
    drawn = scene_questions(replace(scene, image_id=drawn_for(scene)), tasks)
    places = {key_of(question): Entry(question) for question in drawn}
    elsewhere = []
    for one in holding:
        if one.question and key_of(one.question) in places:
            places[key_of(one.question)] = one
        else:
            elsewhere.append(one)
    for one in elsewhere:
        task = one.decision and one.decision.task
        if free := next((key for key, other in places.items() if key[0] == task and not other.decision), None):
            places[free] = one
    for question in drawn:
        question.id = scene.image_id + question.id.removeprefix(drawn_for(scene))
    return list(dict.fromkeys([*places.values(), *decided]))


def _decided(scene: Scene, tasks: Mapping[str, Task], rules: dict[str, TaskRules]) -> Iterator[Entry]:
    @cache
    def askable(image_id: str, then: str | None, now: str | None) -> dict[Key, Question]:
        # A person's id seeds their options, so they are drawn under the id that they had.
        ids = {now: then, then: now}
        people = [replace(person, id=ids.get(person.id) or person.id) for person in scene.people]
        found = _all_askable(replace(scene, image_id=image_id, people=people), tasks)
        return {key: question.model_copy(update={"person": now}) for key, question in found.items() if key[2] == then}

    taken: set[Key] = set()
    for number, decision in enumerate(scene.question_decisions, 1):
        if decision.own_words == "written":
            entry = Entry(written_question(decision, scene, rules), decision, decision.basis != labels_basis(scene))
        else:
            entry = _followed(decision, scene, askable(decision.image_id, decision.person, _person(decision, scene)))
            if entry.question and key_of(entry.question) in taken:
                entry = Entry(None, decision, is_stale=True)
            taken |= {key_of(entry.question)} if entry.question else set()
        if question := entry.question:
            question.id = f"{scene.image_id}#{'stale' if entry.is_stale else decision.verdict}.{number}"
        if question and not entry.is_stale:
            question.tags = question.tags | {REVIEW_TAG: decision.verdict}
            # An accepted question is worded as any other, so the held-out wordings stay in test and out of train.
            if decision.own_words == "reworded":
                question.question, question.tags["wording"] = decision.question, "own"
        yield entry


def _person(decision: QuestionDecision, scene: Scene) -> str | None:
    """People are known by their place, since another pass or tool may number them differently."""
    found = decision.person_box and person_at(decision.person_box, scene.people)
    return found.id if found else decision.person


def _followed(decision: QuestionDecision, scene: Scene, askable: Mapping[Key, Question]) -> Entry:
    """Where sides have been swapped, the question with the same answer is now the one about the other side."""
    subjects = dict.fromkeys([decision.subject, mirrored_label(decision.subject)])
    found = [
        one for subject in subjects if (one := askable.get((decision.task, decision.form, decision.person, subject)))
    ]
    unchanged = [one for one in found if answer_basis(one, scene) == decision.basis]
    if not found:
        return Entry(None, decision, is_stale=True)
    question = (unchanged or found)[0].model_copy()
    return Entry(question, decision, is_stale=not unchanged or key_of(question)[3] != decision.subject)


def written_question(decision: QuestionDecision, scene: Scene, rules: dict[str, TaskRules]) -> Question:
    fields = decision.model_dump(include={"task", "kind", "question", "options", "answer"})
    with located(f"{scene.image_id}: the question {decision.question!r}"):
        return ready_made_question(fields, scene, 0, rules, "xyxy_pixels")


def _all_askable(scene: Scene, tasks: Mapping[str, Task]) -> dict[Key, Question]:
    """Every candidate question, without sampling, so that a decision survives a change of other labels."""
    unthinned = {}
    for name, task in tasks.items():
        forms = {key: form.model_copy(update={"keep_none": 1}) for key, form in task.forms.items()}
        unthinned[name] = task.model_copy(update={"per_image": _ALL, "forms": forms})
    return {key_of(question): question for question in scene_questions(scene, unthinned)}


def reviewed_questions(
    scene: Scene, generated: Sequence[Question], tasks: Mapping[str, Task], rules: dict[str, TaskRules]
) -> tuple[list[Question], list[QuestionDecision]]:
    """The questions to ask, and the stale decisions. A photo with decisions keeps the questions that were reviewed.

    A stale rejection still holds, a stale written question waits, and other stale ones are asked as generated.
    """
    if not scene.question_decisions:
        return list(generated), []
    entries = review_entries(scene, tasks, rules)
    asked = [one.question for one in entries if not one.is_rejected and not (one.is_stale and one.is_written)]
    return list(filter(None, asked)), [one.decision for one in entries if one.decision and one.is_stale]
