"""A question as a model is asked it, and the reply that it is trained to give. They change with the reply reader."""

from string import ascii_uppercase

from ivqa.questions.question import YES_OR_NO_FORM, Kind, Question, TaskRules
from ivqa.scoring.boxes import DEFAULT_CONVENTION, Size, convention_named

PROMPT_VERSION = 1

HINTS: dict[Kind, str] = {
    "choice": "Answer with the option's words or its letter.",
    "multi_choice": "Answer with the words or the letter of each option that applies.",
    "count": "Answer with a number.",
    "text": "Answer in at most three sentences.",
}
SHORT_HINT = "Answer with a word or a short phrase."
YES_OR_NO_HINT = "Answer yes or no."
# These families know no chat: they locate what follows a fixed prefix.
DETECTION_PREFIXES = {"paligemma": "detect ", "florence": "<OPEN_VOCABULARY_DETECTION>"}


def prompt_text(question: Question, rules: TaskRules, convention: str = DEFAULT_CONVENTION) -> str:
    if question.kind == "boxes" and convention in DETECTION_PREFIXES:
        return DETECTION_PREFIXES[convention] + _thing_to_detect(question)
    options = [f"{letter}. {option}" for letter, option in zip(ascii_uppercase, question.listed_options, strict=False)]
    default_hint = convention_named(convention).hint if question.kind == "boxes" else HINTS[question.kind]
    if question.vocabulary:
        default_hint = SHORT_HINT
    if question.form == YES_OR_NO_FORM:
        default_hint = "" if "yes or no" in question.question.lower() else YES_OR_NO_HINT
    return "\n".join([question.question, *options, rules.hints.get(question.kind, default_hint)]).strip()


def target_text(question: Question, convention: str, size: Size, frame: Size | None = None) -> str:
    """The reference reply. Choices are given in words, because small models do not learn letters."""
    if question.kind == "boxes":
        return convention_named(convention).write(question.answer_boxes, size, frame)
    return question.answer


def _thing_to_detect(question: Question) -> str:
    if not question.tags.get("thing"):
        return question.question
    thing = question.tags["thing"].replace("residual", "residual limb")
    return f"{question.tags.get('subject', '')} {thing}".replace("_", " ").strip()
