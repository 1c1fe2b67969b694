"""Builders of choices about one person: limbs, action and functional class."""

from collections.abc import Iterable

from ivqa.body.actions import ACTIONS, action_named, are_alike
from ivqa.body.functional import (
    ATHLETICS_CLASSES,
    FUNCTIONAL_CLASSES,
    SEATED_CLASSES,
    activity_of,
    are_related,
    athletics_class,
    recognise_functional_class,
    seated_class,
)
from ivqa.body.parts import AIDS, SIDES, SITES, TIERS
from ivqa.body.profile import limb_profile
from ivqa.questions.drafts import NONE, Context, Draft, Unanswerable
from ivqa.questions.question import Origin
from ivqa.scenes.scene import Person

WRONG_OPTIONS = 3


def limb_sites(context: Context, person: Person) -> list[Draft]:
    sites = [site.name for site in context.clear_sites(person).sites]
    return [_among(sites or [NONE], [*(site.name for site in SITES), NONE])]


def prosthesis_tier(context: Context, person: Person) -> list[Draft]:
    drafts = []
    for limb in limb_profile(person.parts).differences:
        if limb.tier and limb.site:
            about = [f"{limb.site.name}_prosthesis_{limb.tier}"]
            drafts.append(Draft(limb.name, [limb.tier], [tier for tier in TIERS if tier != limb.tier], about=about))
    if not drafts:
        raise Unanswerable("no prosthesis with a site and a tier")
    return drafts


def prosthesis_side(context: Context, person: Person) -> list[Draft]:
    limbs = context.clear_profile(person).differences
    sides = {limb.site.side for limb in limbs if limb.site and limb.state == "prosthesis"}
    if not sides:
        raise Unanswerable("no prosthesis with a site")
    return [_among([sides.pop() if len(sides) == 1 else "both_sides"], [*SIDES, "both_sides"])]


def action(context: Context, person: Person) -> list[Draft]:
    return [Draft(right=[_action_of(person)], wrong=_sample(context, _other_actions(person)))]


def icf_structure(context: Context, person: Person) -> list[Draft]:
    offered = _offered("s")
    if stated := _stated(person, "s"):
        unrelated = [code for code in offered if not any(are_related(code, right) for right in stated)]
        return [Draft(right=stated, wrong=[*unrelated, NONE])]
    profile = context.clear_sites(person)
    right = [code for code in offered if FUNCTIONAL_CLASSES[code].holds(profile, None)]
    return [_among(right or [NONE], [*offered, NONE], "derived")]


def icf_structures_among(context: Context, person: Person) -> list[Draft]:
    profile, offered = context.clear_sites(person), context.form.classes
    right = [code for code in offered if FUNCTIONAL_CLASSES[code].holds(profile, None)]
    return [_among(right or [NONE], [*offered, NONE], "derived")]


def icf_among(context: Context, person: Person) -> list[Draft]:
    """Asked where the action shows just one of the form's classes, and no other may be true of it."""
    doing, rows = _action_of(person), [FUNCTIONAL_CLASSES[code] for code in context.form.classes]
    right = [row.code for row in rows if row.holds(limb_profile(person.parts), doing)]
    if len(right) != 1 or any(doing in row.also for row in rows):
        raise Unanswerable("the action does not show exactly one of the form's classes")
    return [_among(right, context.form.classes, "derived")]


def icf_activity(context: Context, person: Person) -> list[Draft]:
    """The wrong options are the activities of the action's own wrong options, so that they are as common."""
    stated = _stated(person, "d")
    right = stated[0] if stated else activity_of(_action_of(person))
    if right is None:
        raise Unanswerable("the action has no ICF activity of its own")
    shown = person.action or next(iter(FUNCTIONAL_CLASSES[right].actions), "")
    wrong = {
        code
        for other in _other_actions(person, shown)
        if (code := activity_of(other))
        and shown not in (*FUNCTIONAL_CLASSES[code].actions, *FUNCTIONAL_CLASSES[code].also)
        and not any(are_related(code, true) for true in (right, *stated))
    }
    return [Draft(right=[right], wrong=_sample(context, sorted(wrong)), origin="annotated" if stated else "derived")]


def icf_product(context: Context, person: Person) -> list[Draft]:
    offered = _offered("e")
    if stated := _stated(person, "e"):
        return [Draft(right=stated[:1], wrong=[code for code in (*offered, NONE) if code not in stated])]
    context.need("wheelchairs", "crutches")
    profile, doing = context.clear_profile(person), action_named(_action_of(person))
    if doing.name not in ACTIONS or any(
        part.label in AIDS and part.label != doing.aid for part in context.scene.parts()
    ):
        raise Unanswerable("the action does not show which product is in use")
    right = [code for code in offered if FUNCTIONAL_CLASSES[code].holds(profile, doing.name)]
    if len(right) > 1:
        raise Unanswerable("several products are in use")
    return [_among(right or [NONE], [*offered, NONE], "derived")]


def sport_class(context: Context, person: Person) -> list[Draft]:
    stated = _stated(person, "T") or _stated(person, "F")
    right: str | None = None
    if stated:
        right = stated[0]
    elif person.tags.get("posture") != "seated" and not any(part.label == "wheelchair" for part in person.parts):
        right = athletics_class(context.clear_profile(person), person.action)
    elif context.form.seated:
        right = seated_class(context.clear_profile(person), person.action)
    if not right:
        raise Unanswerable("no athletics class follows from the limbs and the action")
    classes = [*ATHLETICS_CLASSES, *(SEATED_CLASSES if context.form.seated else ())]
    offered = [name for name in classes if name[0] == right[0]]
    return [_among([right], offered, "annotated" if stated else "derived")]


def _among(right: list[str], offered: Iterable[str], origin: Origin = "annotated") -> Draft:
    return Draft(right=right, wrong=[option for option in offered if option not in right], origin=origin)


def _sample(context: Context, candidates: list[str]) -> list[str]:
    if len(candidates) < WRONG_OPTIONS:
        raise Unanswerable("too few options are surely wrong")
    return context.random.sample(candidates, WRONG_OPTIONS)


def _action_of(person: Person) -> str:
    if not person.action:
        raise Unanswerable("the label sheet gives no action")
    return person.action


def _other_actions(person: Person, shown: str | None = None) -> list[str]:
    """The actions of the same group that are surely not what this person is doing."""
    doing = action_named(_action_of(person) if shown is None else shown)
    aids = {part.label for part in person.parts}
    return [
        other.name
        for other in ACTIONS.values()
        if other.group == doing.group
        and not are_alike(other.name, doing.name)
        and other.aid not in aids
        and (doing.general or not other.general or other.kind != doing.kind)
    ]


def _offered(component: str) -> list[str]:
    return [code for code, row in FUNCTIONAL_CLASSES.items() if code[0] == component and row.asked]


def _stated(person: Person, component: str) -> list[str]:
    """The label sheet's codes that start with this letter. They override the rules."""
    codes = (recognise_functional_class(text) for text in person.functional_classes)
    return list(dict.fromkeys(code for code in codes if code and code[0] == component))
