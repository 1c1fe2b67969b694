"""Builders of questions that are answered in free text, with the facts that a reply must state."""

from ivqa.body.actions import action_named
from ivqa.body.facts import ANY_ACTION, ANY_LIMB, NO_DIFFERENCE, action_fact, stated_facts
from ivqa.body.parts import AIDS, mirrored_label
from ivqa.body.profile import Limb, LimbProfile, limb_profile
from ivqa.questions.drafts import Ask, Draft, Unanswerable
from ivqa.questions.things import COVERAGE_OF_THING
from ivqa.scenes.scene import Person


def description(ask: Ask, person: Person) -> list[Draft]:
    if person.description:
        return [annotated_text(person.description, _known_facts(ask, person), advice=False)]
    profile, term = ask.clear_profile(person), ask.task.term
    limbs = [term(limb.state, site=term(limb.site.name)) for limb in profile.differences if limb.site]
    slots = {"limbs": term("and").join(limbs) or term("no_difference"), "action": term(person.action or "")}
    sentences = [term("with_action" if person.action else "without_action", **slots)]
    sentences += [term(aid) for aid in _aids_of(person)]

    facts = [*(_limb_facts(profile) or [NO_DIFFERENCE]), *_aids_of(person)]
    facts += [action_fact(person.action)] if person.action else []
    return [_templated(ask, person, sentences, facts)]


def own_instruction(ask: Ask, person: Person) -> list[Draft]:
    if person.instruction:
        return [annotated_text(person.instruction, _known_facts(ask, person), advice=True)]
    if not person.action:
        raise Unanswerable("the label sheet gives no action")
    draft = _instruction(ask, person, person.action)
    draft.facts.append(action_fact(person.action))
    draft.neutral_facts.remove(action_fact(person.action))
    return [draft]


def other_instruction(ask: Ask, person: Person) -> list[Draft]:
    """An everyday action that the question names, so naming it again earns nothing."""
    others = [name for name in ask.form.actions if name != person.action]
    if not others:
        raise Unanswerable("the form lists no other action")
    subject = ask.random.choice(others)
    draft = _instruction(ask, person, subject)
    draft.subject = subject
    draft.neutral_facts = sorted({*draft.neutral_facts, ANY_ACTION})
    return [draft]


def annotated_text(text: str, known: list[str], advice: bool) -> Draft:
    """Someone's own reference. A reply must state what it states, and may add what else is `known`."""
    facts = stated_facts(text, known, advice)
    return Draft(text=text, facts=facts, neutral_facts=[fact for fact in known if fact not in facts])


def _instruction(ask: Ask, person: Person, action: str) -> Draft:
    profile, aids = ask.clear_profile(person), _aids_of(person)
    if not profile.differences and not aids:
        raise Unanswerable("no limb difference or aid to adapt to")
    needs = action_named(action).needs
    steps = [step for limb in profile.differences for step in _steps(ask, profile, limb, needs, "wheelchair" in aids)]
    first, *rest = [*steps, *map(ask.task.term, aids)]
    opening = ask.task.term("opening", action=ask.task.term(action), step=first[0].lower() + first[1:])
    return _templated(ask, person, [opening, *rest], [*_limb_facts(profile), *aids])


def _steps(ask: Ask, profile: LimbProfile, limb: Limb, needs: str, has_wheelchair: bool) -> list[str]:
    """What to do with one limb, and with its intact counterpart where that takes over some work."""
    term, kind, other = ask.task.term, limb.name.split("_")[1], profile[mirrored_label(limb.name)]
    is_working = needs in (f"{kind}s", "both") and not (kind == "leg" and has_wheelchair)
    site = term(limb.site.name) if limb.site else ""
    steps = [term(f"{kind}_{limb.state}_{'working' if is_working else 'resting'}", site=site)]
    if is_working and limb.state == "residual" and other.state == "intact":
        steps.append(term(f"other_{kind}", side=term(other.name.split("_")[0])))
    return steps


def _templated(ask: Ask, person: Person, sentences: list[str], facts: list[str]) -> Draft:
    neutral = [fact for fact in _known_facts(ask, person) if fact not in facts]
    return Draft(text=" ".join(sentences), facts=facts, neutral_facts=neutral, origin="template")


def _known_facts(ask: Ask, person: Person) -> list[str]:
    """All that the labels make true of a person, or leave open."""
    profile, coverage = limb_profile(person.parts), ask.scene.coverage
    facts = _limb_facts(profile)
    if "limb_differences" not in coverage or not profile.is_clear:
        facts.append(ANY_LIMB)
    elif not facts:
        facts.append(NO_DIFFERENCE)
    in_picture = {part.label for part in ask.scene.parts()} | {action_named(person.action or "").aid}
    facts += [aid for aid in AIDS if aid in in_picture or COVERAGE_OF_THING[aid] not in coverage]
    return [*facts, action_fact(person.action) if person.action else ANY_ACTION]


def _limb_facts(profile: LimbProfile) -> list[str]:
    return [f"{limb.site.name}_{limb.state}" for limb in profile.differences if limb.site]


def _aids_of(person: Person) -> list[str]:
    return [aid for aid in AIDS if any(part.label == aid and not part.difficult for part in person.parts)]
