"""Builders that locate or count every instance of one thing in an image."""

from collections.abc import Iterator, Sequence

from ivqa.body.parts import LIMBS, OTHER_SIDE, SITES, TIERS, Site
from ivqa.body.profile import limb_profile
from ivqa.questions.drafts import Context, Draft, Unanswerable
from ivqa.scenes.masks import box_around
from ivqa.scenes.scene import Covered, Part

COVERAGE_OF_THING: dict[str, Covered] = {
    "residual": "limb_differences",
    "prosthesis": "limb_differences",
    "limb_difference": "limb_differences",
    "wheelchair": "wheelchairs",
    "crutch": "crutches",
    "person": "people",
    "hand": "intact_parts",
    "foot": "intact_parts",
}
_DIFFERENCES = ("residual", "prosthesis")


def locate_all(context: Context) -> list[Draft]:
    return [_located(_instances(context))]


def locate_by_site(context: Context) -> list[Draft]:
    """Each site that is there, and the same level on the other side, where a box is the likeliest mistake."""
    found = _instances(context)
    sites = {instance.meaning.site for instance in found}
    if None in sites:
        raise Unanswerable("a limb difference has no site")
    return [
        _located([instance for instance in found if instance.meaning.site == site], site.name)
        for site in SITES
        if site in sites or Site(OTHER_SIDE[site.side], site.segment) in sites
    ]


def locate_by_tier(context: Context) -> list[Draft]:
    found = _instances(context)
    if not found or any(instance.meaning.tier is None for instance in found):
        raise Unanswerable("no prosthesis, or one whose tier is not labelled")
    return [_located([instance for instance in found if instance.meaning.tier == tier], tier) for tier in TIERS]


def count(context: Context) -> list[Draft]:
    found = _instances(context, is_count=True)
    # A count of hands or feet is about the limb differences that change it.
    about = None if context.form.thing in ("hand", "foot") else [instance.label for instance in found]
    return [Draft(count=len(found), about=about)]


def _located(found: Sequence[Part], subject: str = "") -> Draft:
    ordered = sorted(found, key=lambda instance: instance.box)
    draft = Draft(subject=subject, boxes=[one.box for one in ordered], about=[one.label for one in found])
    if any(one.points for one in found):
        centres = [((x1 + x2) / 2, (y1 + y2) / 2) for x1, y1, x2, y2 in draft.boxes or []]
        draft.points = [one.points[0] if one.points else centre for one, centre in zip(ordered, centres, strict=True)]
        draft.origin = "derived"
    return draft


def _instances(context: Context, is_count: bool = False) -> list[Part]:
    """Every visible instance of the form's thing, or Unanswerable if one is in doubt."""
    thing, scene = str(context.form.thing), context.scene
    if is_count and thing == "limb_difference":
        context.need_sites()
    else:
        context.need(COVERAGE_OF_THING[thing])
    if thing == "person":
        if any(person.difficult for person in scene.people):
            raise Unanswerable("a person is marked difficult")
        return [Part("person", person.box) for person in scene.people]
    if thing in ("wheelchair", "crutch"):
        return [_instance([part]) for part in scene.parts() if part.label == thing]
    if thing in ("hand", "foot"):
        context.need("limb_differences")
        if any(part.meaning.limb for part in scene.loose_parts):
            raise Unanswerable("a limb belongs to nobody")
        return [found for person in scene.people for found in _extremities(person.parts, thing)]

    if scene.people and any(part.meaning.is_difference for part in scene.loose_parts):
        raise Unanswerable("a prosthesis or residual limb belongs to nobody")
    bodies = [person.parts for person in scene.people] or _loose_bodies(scene.loose_parts)
    kinds = _DIFFERENCES if thing == "limb_difference" else (thing,)
    return [found for parts in bodies for found in _differences(parts, kinds)]


def _loose_bodies(parts: Sequence[Part]) -> list[list[Part]]:
    """Where no people are labelled, each part is a limb of its own, unless it may be the limb inside a socket."""
    residual, worn = ({part.meaning.site for part in parts if part.meaning.kind == kind} for kind in _DIFFERENCES)
    if residual and worn and (residual & worn or None in residual | worn):
        raise Unanswerable("a prosthesis or residual limb belongs to nobody")
    return [[part] for part in parts]


def _differences(parts: Sequence[Part], kinds: Sequence[str]) -> Iterator[Part]:
    """One body's bare residual limbs or worn prostheses. Skin above a socket is not a bare residual limb."""
    differences = [part for part in parts if part.meaning.is_difference]
    if any(not part.meaning.site for part in differences):
        if "residual" in kinds and len({part.meaning.kind for part in differences}) > 1:
            raise Unanswerable("a limb difference has no site")
        yield from (_instance([part]) for part in differences if not part.meaning.site and part.meaning.kind in kinds)
    for limb in limb_profile(parts).limbs:
        on_limb = [part for part in differences if part.meaning.limb == limb.name]
        if limb.state == "unclear" and any(part.meaning.kind in kinds for part in on_limb):
            raise Unanswerable("a limb difference is difficult or has no single site")
        if limb.state in kinds:
            yield _instance([part for part in on_limb if part.meaning.kind == limb.state])


def _extremities(parts: Sequence[Part], thing: str) -> Iterator[Part]:
    """One body's own hands or feet. A foot in a shoe counts once."""
    profile = limb_profile(parts)
    limbs, segments, cover = (
        (LIMBS[:2], ("hand",), "glove") if thing == "hand" else (LIMBS[2:], ("foot", "shoe"), "socks")
    )
    is_covered = any(part.label == cover for part in parts)
    for limb in (profile[name] for name in limbs):
        if profile.unplaced or limb.state == "unclear" or (limb.state == "unknown" and is_covered):
            raise Unanswerable(f"a {thing} may be hidden or prosthetic")
        if limb.state == "intact":
            yield _instance([p for p in parts if p.meaning.limb == limb.name and p.meaning.segment in segments])


def _instance(pieces: Sequence[Part]) -> Part:
    """One object, which something in front of it may have cut into several shapes."""
    if all(piece.difficult for piece in pieces):
        raise Unanswerable("a part is marked difficult")
    return Part(pieces[0].label, box_around(piece.box for piece in pieces), points=pieces[0].points)
