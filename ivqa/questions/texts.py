"""Builders of questions that are answered in free text, with the facts that a reply must state."""

from ivqa.body.actions import action_named
from ivqa.body.parts import AIDS, mirrored_label
from ivqa.body.profile import Limb, LimbProfile, limb_profile
from ivqa.body.techniques import aid_technique, limb_technique, techniques_for
from ivqa.extraction.facts import ANY_ACTION, ANY_LIMB, NO_DIFFERENCE, action_fact, stated_facts
from ivqa.questions.drafts import Context, Draft, Unanswerable
from ivqa.questions.tasks import fill
from ivqa.questions.things import COVERAGE_OF_THING
from ivqa.scenes.scene import Person


def description(context: Context, person: Person) -> list[Draft]:
    if person.description:
        return [annotated_text(person.description, _known_facts(context, person), advice=False)]
    profile, term = context.clear_profile(person), context.task.term
    limbs = [_limb_term(context, limb) for limb in profile.differences]
    slots = {"limbs": term("and").join(limbs) or term("no_difference"), "action": term(person.action or "")}
    sentences = [term("with_action" if person.action else "without_action", **slots)]
    crutches = {1: "crutch", 2: "two_crutches"}.get(_crutches_of(person), "crutches")
    sentences += [term(crutches if aid == "crutch" else aid) for aid in _aids_of(person)]

    facts = [*(_limb_facts(profile.differences) or [NO_DIFFERENCE]), *_aids_of(person)]
    facts += [action_fact(person.action)] if person.action else []
    return [_templated(context, person, sentences, facts)]


def own_instruction(context: Context, person: Person) -> list[Draft]:
    if person.instruction:
        return [annotated_text(person.instruction, _known_facts(context, person), advice=True)]
    if not person.action:
        raise Unanswerable("the label sheet gives no action")
    draft = _instruction(context, person, person.action)
    draft.facts.append(action_fact(person.action))
    draft.neutral_facts.remove(action_fact(person.action))
    return [draft]


def other_instruction(context: Context, person: Person) -> list[Draft]:
    """An everyday action that the question names, so naming it again earns nothing."""
    others = [name for name in context.form.actions if name != person.action]
    if not others:
        raise Unanswerable("the form lists no other action")
    subject = context.random.choice([name for name in others if _steps(context, person, name)[0]] or others)
    draft = _instruction(context, person, subject)
    draft.subject = subject
    draft.neutral_facts = sorted({*draft.neutral_facts, ANY_ACTION})
    return [draft]


def annotated_text(text: str, known: list[str], advice: bool) -> Draft:
    """Someone's own reference. A reply must state what it states, and may add what else is `known`."""
    facts = stated_facts(text, known, advice)
    return Draft(text=text, facts=facts, neutral_facts=[fact for fact in known if fact not in facts])


def _instruction(context: Context, person: Person, action: str) -> Draft:
    steps, limbs = _steps(context, person, action)
    if not steps:
        raise Unanswerable("the action calls on no limb difference or aid")
    first, *rest = steps
    opening = context.task.term("opening", action=context.task.term(action), step=first[0].lower() + first[1:])
    return _templated(context, person, [opening, *rest], [*_limb_facts(limbs), *_aids_of(person)])


def _steps(context: Context, person: Person, action: str) -> tuple[list[str], list[Limb]]:
    """The techniques for this body and action, and the limb differences that they name."""
    profile, aids, term = context.clear_profile(person), _aids_of(person), context.task.term
    if context.task.version == 1:
        return _steps_of_version_1(context, profile, action, aids), profile.differences
    steps, used = [], []
    for limb in profile.differences:
        kind, other = limb.name.split("_")[1], profile[mirrored_label(limb.name)]
        techniques, technique = techniques_for(action, kind), limb_technique(action, kind, limb.state, aids)
        if not technique:
            continue
        used.append(limb)
        if other in profile.differences and "both_residual" in techniques:
            pair = term("and").join(_limb_term(context, one) for one in profile.differences if one in (limb, other))
            steps.append(fill(techniques["both_residual"], {"limb": pair}))
            continue
        takes_over = techniques.get(f"other_than_{limb.state}")
        if takes_over and other.state == "intact" and technique != techniques.get("seated"):
            steps.append(fill(takes_over, {"limb": term(f"other_than_{kind}", side=term(other.name.split("_")[0]))}))
        steps.append(fill(technique, {"limb": _limb_term(context, limb)}))
    crutch = term("one_crutch" if _crutches_of(person) == 1 else "several_crutches")
    steps += [fill(aid_technique(action, aid), {"crutch": crutch}) for aid in aids]
    return list(dict.fromkeys(steps)), used


def _steps_of_version_1(context: Context, profile: LimbProfile, action: str, aids: list[str]) -> list[str]:
    """The built-in benchmark's references, which name every limb difference whatever the action."""
    term, steps = context.task.term, []
    for limb in profile.differences:
        kind, other = limb.name.split("_")[1], profile[mirrored_label(limb.name)]
        is_working = action_named(action).needs in (f"{kind}s", "both") and not (kind == "leg" and "wheelchair" in aids)
        site = term(limb.site.name) if limb.site else ""
        steps.append(term(f"{kind}_{limb.state}_{'working' if is_working else 'resting'}", site=site))
        if is_working and limb.state == "residual" and other.state == "intact":
            steps.append(term(f"other_{kind}", side=term(other.name.split("_")[0])))
    return [*steps, *map(term, aids)]


def _limb_term(context: Context, limb: Limb) -> str:
    return context.task.term(limb.state, site=context.task.term(limb.site.name if limb.site else ""))


def _templated(context: Context, person: Person, sentences: list[str], facts: list[str]) -> Draft:
    neutral = [fact for fact in _known_facts(context, person) if fact not in facts]
    return Draft(text=" ".join(sentences), facts=facts, neutral_facts=neutral, origin="template")


def _known_facts(context: Context, person: Person) -> list[str]:
    """All that the labels make true of a person, or leave open."""
    profile, coverage = limb_profile(person.parts), context.scene.coverage
    facts = _limb_facts(profile.differences)
    if "limb_differences" not in coverage or not profile.is_clear:
        facts.append(ANY_LIMB)
    elif not facts:
        facts.append(NO_DIFFERENCE)
    in_picture = {part.label for part in context.scene.parts()} | {action_named(person.action or "").aid}
    facts += [aid for aid in AIDS if aid in in_picture or COVERAGE_OF_THING[aid] not in coverage]
    return [*facts, action_fact(person.action) if person.action else ANY_ACTION]


def _limb_facts(limbs: list[Limb]) -> list[str]:
    return [f"{limb.site.name}_{limb.state}" for limb in limbs if limb.site]


def _aids_of(person: Person) -> list[str]:
    return [aid for aid in AIDS if any(part.label == aid and not part.difficult for part in person.parts)]


def _crutches_of(person: Person) -> int:
    return sum(part.label == "crutch" for part in person.parts)
