from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from ivqa.body.actions import ACTIONS
from ivqa.body.parts import SEGMENTS, TIERS
from ivqa.body.profile import limb_profile
from ivqa.data.benchmark import benchmark_scene
from ivqa.render.actions import actions
from ivqa.render.character import BARE, DECOYS, NO_SITE, OWN_LENGTHS, Decoy, designs_for, is_possible
from ivqa.render.figure import build_figure
from ivqa.render.folder import synthesize
from ivqa.render.plan import Plan, plan_scene
from ivqa.render.plan_v2 import CHALLENGES, SamplerV2
from ivqa.render.props import props
from ivqa.render.scenery import locations
from ivqa.render.synth import render_plan, render_scene
from ivqa.scenes.source import read_source
from tests.render.posing import character, difference
from tests.sampling import one_in

PLANS = [plan_scene("tests", index, SamplerV2) for index in range(1024)]
PEOPLE = [one for plan in PLANS for one in plan.people]
EVERY_DESIGN = sorted(
    {(segment, fit, design) for segment in SEGMENTS for fit in (BARE, *TIERS) for design in designs_for(segment, fit)}
)
EVERY_DECOY = [(kind, name) for kind in DECOYS for name in (*DECOYS[kind], "bent away")]


def someone(*differences, decoys=(), **options):
    return replace(character(*differences, **options), version=2, decoys=decoys)


def drawn(one):
    return render_plan(Plan(1, (one,), in_full_view=True, version=2), "portrait.jpg", 512, draft=True).people[0]


def test_all_96_actions_are_about_equally_common_outside_crowds():
    counts = Counter(one.action for plan in PLANS if plan.challenge != "crowd" for one in plan.people)
    assert set(counts) == set(ACTIONS)
    assert max(counts.values()) <= 1.6 * min(counts.values())


def test_every_design_and_decoy_is_planned_and_everyone_can_do_what_they_do():
    assert {(one.site.segment, one.fitting, one.design) for p in PEOPLE for one in p.differences} == set(EVERY_DESIGN)
    assert {decoy.name for one in PEOPLE for decoy in one.decoys} == {*DECOYS["arm"], *DECOYS["leg"], "bent away"}
    for one in PEOPLE:
        assert is_possible(one.differences, one.action, one.stance, one.left_handed, 2)
        assert not any(one.difference_of(decoy.limb) for decoy in one.decoys)


def test_an_action_for_two_has_two():
    pairs = [plan.people for plan in PLANS if any(one.spec.partner for one in plan.people)]
    assert pairs
    assert all(len(pair) == 2 and len({(one.action, one.left_handed) for one in pair}) == 1 for pair in pairs)


def test_every_thing_that_is_named_exists():
    named = {thing for location in locations(2).values() for row in location.rows for thing in row.things}
    assert named | {chair for action in actions(2).values() for chair in action.wheelchairs} <= set(props())


@pytest.mark.parametrize(("segment", "fitting", "design"), one_in(5, EVERY_DESIGN))
def test_a_design_is_labelled_by_the_stated_rule(segment, fitting, design):
    limb = difference(f"left_{segment}", fitting)
    limb = replace(limb, design=design, length=OWN_LENGTHS.get(design, limb.length))
    person = drawn(someone(limb, stance="crutches" if fitting == BARE and limb.kind == "leg" else "feet apart"))
    profile = limb_profile(person.parts)
    if design in NO_SITE:
        assert (profile.sites, profile.unplaced, profile[limb.site.limb].state) == ([], 1, "unknown")
        assert not any(part.difficult for part in person.parts if part.label == "residual_limb")
    else:
        assert [(one.site, one.tier or BARE) for one in profile.differences] == [(limb.site, fitting)]


@pytest.mark.parametrize(("kind", "name"), one_in(5, EVERY_DECOY))
def test_a_decoy_is_drawn_and_is_no_limb_difference(kind, name):
    one = someone(decoys=(Decoy(f"right_{kind}", name),))
    assert not any(part.meaning.is_difference for part in drawn(one).parts)
    with_it, without = build_figure(one).mesh, build_figure(replace(one, decoys=())).mesh
    assert not (
        np.array_equal(with_it.vertices, without.vertices) and np.array_equal(with_it.materials, without.materials)
    )


@pytest.mark.parametrize("challenge", one_in(5, CHALLENGES))
def test_a_hard_scene_says_why(challenge):
    indices = [index for index, plan in enumerate(PLANS) if plan.challenge == challenge][:2]
    tags = [render_scene("tests", index, 128, draft=True, version=2).tags for index in indices]
    assert ("hard", challenge) in [(one["difficulty"], one.get("hard_because")) for one in tags]


def test_synth_writes_the_benchmarks_own_scenes_in_their_splits(tmp_path):
    assert synthesize(tmp_path / "scenes", images=1, workers=1, benchmark=2) == 3
    scenes = {scene.split: scene for scene in read_source(tmp_path / "scenes").scenes}
    own = benchmark_scene("test", 0, version=2)
    assert set(scenes) == {"train", "validation", "test"}
    assert (scenes["test"].image_id, scenes["test"].image.read_bytes()) == (own.image_id, own.image)
    assert scenes["test"].tags.items() >= own.tags.items()
