import numpy as np
import pytest

from ivqa.body.actions import ACTIONS
from ivqa.body.parts import DISABILITY_CLASSES, SEGMENTS, TIERS
from ivqa.body.profile import limb_profile
from ivqa.render import bodies
from ivqa.render.actions import actions, stances
from ivqa.render.character import BARE, is_possible
from ivqa.render.figure import build_figure
from ivqa.render.props import props
from ivqa.scenes import masks
from tests.render.posing import character, difference, parts_by_label, portrait
from tests.sampling import one_in

EIGHTEEN_YEARS = 0.77  # on anny's age scale


@pytest.mark.parametrize("index", range(bodies.body_count(2)))
def test_every_body_is_an_adults(index):
    body = bodies.load_body(index)
    assert body.age > EIGHTEEN_YEARS
    # The stored age could be wrong, so the shape gets a coarse check too: a child is short, with a large head.
    assert body.scale * bodies.STANDARD_STATURE > 1.5
    on_head = bodies.weight_on(body.skin, bodies.rig().bones_named("head")) > 0.5
    assert bodies.STANDARD_STATURE / np.ptp(body.skin.vertices[on_head, 2]) > 6.5  # with the top of the neck


def test_a_body_under_age_is_refused(monkeypatch):
    arrays = bodies.baked(1) | {"age": np.full(bodies.body_count(1), 0.5)}
    monkeypatch.setattr(bodies, "baked", lambda version: arrays)
    with pytest.raises(ValueError, match="only adults"):
        bodies.load_body.__wrapped__(0)


def centre(box):
    return (box[0] + box[2]) / 2


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("view", ["front", "back"])
def test_a_persons_left_is_the_images_right_only_from_the_front(view, flipped, left_handed):
    one = character(difference("left_forearm"), view=view, left_handed=left_handed, stance="feet apart")
    scene = portrait(one, flipped)
    parts, [person] = parts_by_label(scene), scene.people
    assert person.tags["view"] == view
    # The tag might itself be turned round, so the pixels must agree: from behind there is more hair than face.
    assert (masks.area(parts["face"].mask) > masks.area(parts["hair"].mask)) == (view == "front")

    side, other = ("right", "left") if flipped else ("left", "right")
    assert [site.name for site in limb_profile(person.parts).sites] == [f"{side}_forearm"]
    is_on_images_right = centre(parts[f"{side}_forearm_residual"].box) > centre(parts[f"{other}_hand"].box)
    assert is_on_images_right == ((side == "left") == (view == "front"))
    assert (centre(parts["left_calf"].box) > centre(parts["right_calf"].box)) == (view == "front")


@pytest.mark.exhaustive
def test_all_34_disability_classes_are_drawn_and_can_be_judged():
    drawn = set()
    for fitting in (BARE, *TIERS):
        for arm, leg in (SEGMENTS[0::2], SEGMENTS[1::2]):
            for arm_side, leg_side in (("left", "right"), ("right", "left")):
                limbs = difference(f"{arm_side}_{arm}", fitting), difference(f"{leg_side}_{leg}", fitting)
                stance = "one crutch" if fitting == BARE else "feet apart"
                one = character(*limbs, stance=stance, left_handed=fitting == BARE and arm_side == "left")
                scene = portrait(one, size=512)
                labels = {part.label for part in scene.parts() if not part.difficult}
                assert {limb.label for limb in limbs} <= labels
                drawn |= labels
    drawn |= set(parts_by_label(portrait(character(action="waving", stance="wheelchair"))))
    assert len(DISABILITY_CLASSES) == 34
    assert set(DISABILITY_CLASSES) <= drawn


def test_nothing_is_labelled_beyond_the_end_of_a_limb():
    one = character(difference("right_upper_arm"), difference("left_thigh", "articulated"))
    labels = set(parts_by_label(portrait(one)))
    assert not labels & {"right_upper_arm", "right_forearm", "right_hand", "left_thigh", "left_calf", "left_shoe"}
    assert {"left_forearm", "left_hand", "right_calf"} <= labels


def test_a_distant_prosthesis_loses_its_tier_and_then_its_level():
    one = character(difference("left_calf", "functional"))
    near, far, farther = (parts_by_label(portrait(one, size=size)) for size in (384, 220, 80))
    assert not near["left_calf_prosthesis_functional"].difficult
    assert not far["left_calf_prosthesis"].difficult
    assert farther["left_calf_prosthesis"].difficult


@pytest.mark.parametrize(
    ("limbs", "action", "stance", "possible"),
    [
        ([("left_calf", BARE)], "walking", "stride", False),
        ([("left_calf", "functional")], "running", "sprint", True),
        ([("left_calf", BARE)], "standing", "crutches", True),
        ([("left_calf", BARE), ("right_thigh", BARE)], "standing", "crutches", False),
        ([("left_thigh", "functional")], "sitting", "chair", False),
        ([("right_forearm", "cosmetic")], "drinking", "standing", False),
        ([("right_forearm", "articulated")], "drinking", "standing", True),
    ],
)
def test_a_body_does_only_what_it_can(limbs, action, stance, possible):
    assert is_possible(tuple(difference(*limb) for limb in limbs), action, stance, left_handed=False) == possible


def test_whole_groups_of_actions_are_rendered():
    """Wrong options come from the action's group. One that is never rendered could be ruled out without looking."""
    groups = {ACTIONS[name].group for name in actions()}
    assert set(actions()) == {name for name, action in ACTIONS.items() if action.group in groups}
    assert min(sum(ACTIONS[name].kind == kind for name in actions()) for kind in ("daily", "sport")) >= 12


def test_every_stance_and_prop_that_an_action_names_exists():
    assert {stance for action in actions(2).values() for stance in action.stances} == set(stances())
    assert {placement.prop for user in (*actions(2).values(), *stances().values()) for placement in user.props} <= set(
        props()
    )


@pytest.mark.parametrize("action", one_in(12, actions()))
def test_every_action_is_posed_above_the_ground(action):
    for stance in actions()[action].stances:
        vertices = build_figure(character(action=action, stance=stance)).mesh.vertices
        assert np.isfinite(vertices).all()
        # Shoes are rigid, so the toe of a lifted heel dips in.
        assert vertices[:, 2].min() > (-0.25 if action == "swimming" else -0.1), stance
