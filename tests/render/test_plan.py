from collections import Counter

import pytest

from ivqa.body.parts import DISABILITY_CLASSES, SITES, TIERS
from ivqa.render.actions import actions, stances
from ivqa.render.plan import SceneSampler, plan_scene

# What a body can do, stated apart from the planner's rule and from the data files that it reads.
ON_A_SEAT = {"chair", "bench", "stool", "wheelchair", "racing wheelchair"}
SEATED = ON_A_SEAT | {"kayak", "rowing boat"}
ON_ONE_LEG = {"crutches", "one crutch", "kick on crutches", "bicycle", "skis"}
KNEES_BENT = ON_A_SEAT | {"stairs", "bicycle", "skis", "skateboard", "snowboard"}
HANDS_FREE = {"standing", "sitting", "walking", "waving", "using a laptop", "climbing stairs", "running", "stretching"}
HANDS_FREE |= {"playing football", "playing volleyball", "skateboarding", "snowboarding", "skiing", "long jumping"}
HANDS_FREE |= {"doing yoga"}


def plans(series, images):
    return [plan_scene(series, index, SceneSampler) for index in range(images)]


def people_in(plans):
    return [one.mirrored() if plan.flipped else one for plan in plans for one in plan.people]


@pytest.mark.parametrize("images", [100, 300, 2000])
@pytest.mark.parametrize("series", ["one", "two", "three"])
def test_any_first_images_are_balanced(series, images):
    people = people_in(plans(series, images))
    differences = [difference for one in people for difference in one.differences]
    sites, fittings = Counter(one.site for one in differences), Counter(one.fitting for one in differences)
    assert all(0.09 <= sites[site] / len(differences) <= 0.16 for site in SITES)
    assert all(0.15 <= fittings[tier] / len(differences) <= 0.25 for tier in TIERS)
    assert 0.15 <= sum(not one.differences for one in people) / len(people) <= 0.2
    doing = Counter(one.action for one in people)
    assert set(doing) == set(actions(1))
    assert max(doing.values()) <= 1.25 * len(people) / len(doing) + 3


def test_a_short_series_plans_every_disability_class():
    people = people_in(plans("one", 100))
    planned = {difference.label for one in people for difference in one.differences}
    assert planned | {stances()[one.stance].aid for one in people} >= set(DISABILITY_CLASSES)


def test_aids_are_also_used_by_people_with_no_limb_difference():
    aids = {stances()[one.stance].aid for one in people_in(plans("one", 300)) if not one.differences}
    assert aids == {None, "wheelchair", "crutch"}


def limbs_with(person, *fittings):
    return {one.site.limb for one in person.differences if one.fitting in fittings}


def test_nobody_stands_on_a_leg_that_is_not_there():
    tried = Counter()
    for one in people_in(plans("one", 2000)):
        bare_legs = len(limbs_with(one, "bare") & {"left_leg", "right_leg"})
        tried[bare_legs] += 1
        assert bare_legs == 0 or one.stance in SEATED | (ON_ONE_LEG if bare_legs == 1 else set()), one
    assert min(tried[1], tried[2]) > 20


def test_a_leg_without_a_knee_is_never_bent():
    people = people_in(plans("one", 2000))
    stiff = [one for one in people if any("thigh_prosthesis_functional" in limb.label for limb in one.differences)]
    assert len(stiff) > 50
    assert not {one.stance for one in stiff} & KNEES_BENT


def test_things_are_held_in_a_hand_or_a_working_prosthesis():
    tried = Counter()
    for one in people_in(plans("one", 2000)):
        hands = {"left_arm", "right_arm"} - limbs_with(one, "bare", "cosmetic")
        for_crutches = 2 if "crutches" in one.stance else int("crutch" in one.stance)
        for_action = 0 if one.action in HANDS_FREE else 2 if one.action == "doing archery" else 1
        tried[len(hands)] += 1
        assert len(hands) >= for_crutches + for_action, one
        if one.action in ("playing tennis", "drinking", "fencing"):
            assert ("left_arm" if one.left_handed else "right_arm") in hands, one
    assert min(tried[0], tried[1]) > 20


def test_a_quarter_of_the_images_are_consecutive_twins():
    places = {}
    for index, plan in enumerate(plans("one", 512)):
        places.setdefault(plan.twin, []).append(index)
    assert len(places.pop(None)) == 384
    assert all(second == first + 1 and first % 2 == 0 for first, second in places.values())


def test_series_share_no_people():
    first, second = ({one.seed for one in people_in(plans(series, 300))} for series in ("one", "two"))
    assert not first & second
