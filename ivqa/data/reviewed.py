"""Applying reviewers' decisions on questions. A decision goes stale when the labels behind it change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ivqa.core.errors import located
from ivqa.core.seeds import digest
from ivqa.data.ready_made import ready_made_question
from ivqa.questions.drafts import name_person
from ivqa.questions.generate import scene_questions
from ivqa.questions.question import Question, TaskRules
from ivqa.questions.tasks import Task
from ivqa.scenes.notes import QuestionDecision
from ivqa.scenes.scene import Scene

REVIEW_TAG = "review"
_ALL = 10**6

Key = tuple[str, str, str | None, str]  # task, form, person, subject


def key_of(one: Question | QuestionDecision) -> Key:
    """What is asked, however it is worded."""
    subject = one.tags.get("subject", "") if isinstance(one, Question) else one.subject
    return one.task, one.form, one.person, subject


def questions_to_review(scene: Scene, tasks: Mapping[str, Task]) -> list[Question]:
    """Those of a build with seed 0. Their split is not known yet, so none has a held-out wording."""
    return scene_questions(replace(scene, split="train"), tasks)


def answer_basis(question: Question, scene: Scene) -> str:
    """A hash of the answer and of how the person is named, since "the person" is unclear once a second is drawn."""
    named = [name_person(person, scene) for person in scene.people if person.id == question.person]
    return digest(question.answer, sorted(question.options), question.facts, named)


def labels_basis(scene: Scene) -> str:
    """A hash of all labels, for a hand-written question. Outlines are left out, as it has its own boxes."""
    people = [(one.id, one.action, sorted(part.label for part in one.parts)) for one in scene.people]
    return digest(sorted(people), sorted(part.label for part in scene.loose_parts))


def decided_questions(scene: Scene, tasks: Mapping[str, Task], rules: dict[str, TaskRules]) -> list[Question | None]:
    """The question of each of the scene's decisions, or None if that is stale. A new task is added to `rules`."""
    drawn_for = {one.image_id for one in scene.question_decisions if one.verdict != "written"}
    askable = {name: _all_askable(replace(scene, image_id=name), tasks) for name in drawn_for}
    questions: list[Question | None] = []
    for number, decision in enumerate(scene.question_decisions, 1):
        if decision.verdict == "written":
            found = written_question(decision, scene, rules) if decision.basis == labels_basis(scene) else None
        else:
            found = askable[decision.image_id].get(key_of(decision))
            found = found if found and decision.basis == answer_basis(found, scene) else None
        if found:
            found.id, found.question = f"{scene.image_id}#{decision.verdict}.{number}", decision.question
            found.tags |= {REVIEW_TAG: decision.verdict} | (
                {"wording": "own"} if decision.verdict == "reworded" else {}
            )
        questions.append(found)
    return questions


def written_question(decision: QuestionDecision, scene: Scene, rules: dict[str, TaskRules]) -> Question:
    fields = decision.model_dump(include={"task", "kind", "question", "options", "answer"})
    with located(f"{scene.image_id}: the question {decision.question!r}"):
        return ready_made_question(fields, scene, 0, rules, "xyxy_pixels")


def _all_askable(scene: Scene, tasks: Mapping[str, Task]) -> dict[Key, Question]:
    """Every candidate question, without sampling, so that a decision survives a change of seed or of other labels."""
    unthinned = {}
    for name, task in tasks.items():
        forms = {key: form.model_copy(update={"keep_none": 1}) for key, form in task.forms.items()}
        unthinned[name] = task.model_copy(update={"per_image": _ALL, "forms": forms})
    return {key_of(question): question for question in questions_to_review(scene, unthinned)}


def reviewed_questions(
    scene: Scene, generated: Sequence[Question], tasks: Mapping[str, Task], rules: dict[str, TaskRules]
) -> tuple[list[Question], list[QuestionDecision]]:
    """The questions to ask, and the stale decisions. A stale rejection still holds; other stale ones do not."""
    decided = list(zip(scene.question_decisions, decided_questions(scene, tasks, rules), strict=True))
    settled = {key_of(decision) for decision, question in decided if question or decision.verdict == "rejected"}
    kept = [question for decision, question in decided if question and decision.verdict != "rejected"]
    undecided = [question for question in generated if key_of(question) not in settled]
    return [*undecided, *kept], [decision for decision, question in decided if not question]
