"""Checking a person's description and instruction against their shapes."""

from collections.abc import Iterator

from ivqa.body.actions import action_named
from ivqa.body.parts import AIDS
from ivqa.body.profile import limb_profile
from ivqa.extraction.facts import ANY_ACTION, ANY_LIMB, check_text
from ivqa.scenes.review.findings import Finding
from ivqa.scenes.scene import Person, Scene
from ivqa.scenes.settings import kind_covering

TEXT_COLUMNS = ("description", "instruction")
_ABOUT_SHAPES = ("prosthesis", "residual", "no_difference", "aid")


def contradicted_texts(person: Person, scene: Scene) -> list[str]:
    """The columns whose text says what the shapes rule out. Advice may speak of any device, so only its sides count."""
    texts = {column: text for column in TEXT_COLUMNS if (text := getattr(person, column))}
    if not texts:
        return []
    profile = limb_profile(person.parts)
    facts = [f"{limb.site.name}_{limb.state}" for limb in profile.differences if limb.site]
    shown = {part.label for part in scene.parts()} | {action_named(person.action or "").aid}
    neutral = [ANY_ACTION, *(aid for aid in AIDS if aid in shown or kind_covering(aid) not in scene.coverage)]
    if "limb_differences" not in scene.coverage or not profile.is_clear:
        neutral.append(ANY_LIMB)

    def is_contradicted(text: str, advice: bool) -> bool:
        claims = check_text(text, facts, neutral, advice).false
        return any(claim.side or (not advice and claim.kind in _ABOUT_SHAPES) for claim in claims)

    return [column for column, text in texts.items() if is_contradicted(text, column == "instruction")]


def text_findings(person: Person, scene: Scene) -> Iterator[Finding]:
    for column in contradicted_texts(person, scene):
        parts = [part for part in person.parts if part.meaning.is_difference or part.meaning.kind == "aid"]
        shown = " and ".join(part.label for part in parts) or "no limb difference or aid"
        yield Finding("wrong_text", f"the {column} contradicts the shapes, which show {shown}.", person.id)


def drop_contradicted_texts(scene: Scene) -> list[str]:
    """Remove them from the scene, so that none becomes a right answer. Returns a line on each."""
    dropped = [(person, column) for person in scene.people for column in contradicted_texts(person, scene)]
    for person, column in dropped:
        setattr(person, column, None)
    return [f"{scene.image_id}: the {column} of person {person.id}" for person, column in dropped]
