from ivqa.body.profile import limb_profile
from ivqa.scenes.scene import Part


def test_a_limb_that_is_labelled_as_ending_twice_is_unclear():
    profile = limb_profile(Part(label, (0, 0, 9, 9)) for label in ("left_thigh_residual", "left_calf_residual"))
    assert (profile["left_leg"].state, profile.sites, profile.is_clear) == ("unclear", [], False)
