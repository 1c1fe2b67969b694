import pytest
from hypothesis import given
from hypothesis import strategies as st

from ivqa.body.labels import nearest_label, recognise_label
from ivqa.body.parts import COMMON_CLASSES, DISABILITY_CLASSES, LABELS, mirrored_label


def test_there_are_27_common_and_34_disability_classes():
    assert (len(set(COMMON_CLASSES)), len(set(DISABILITY_CLASSES))) == (27, 34)
    assert {mirrored_label(label) for label in LABELS} == set(LABELS)


@pytest.mark.parametrize("label", LABELS)
def test_each_label_is_its_own_meaning(label):
    assert recognise_label(label) == label


@given(st.sampled_from(LABELS), st.sampled_from(" -_/."), st.sampled_from([str.upper, str.title, str.lower]), st.data())
def test_case_separators_and_word_order_do_not_matter(label, separator, case, data):
    words = data.draw(st.permutations(label.split("_")))
    assert recognise_label(case(separator.join(words))) == label


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Left below-knee prosthesis (articulated)", "left_calf_prosthesis_articulated"),
        ("R transfemoral residual limb", "right_thigh_residual"),
        ("L trans-radial stump", "left_forearm_residual"),
        ("left above the elbow prosthetic arm, passive", "left_upper_arm_prosthesis_cosmetic"),
        ("Right BK prosthesis, non-articulated", "right_calf_prosthesis_functional"),
        ("right lower leg prosthesis, functional non-articulated", "right_calf_prosthesis_functional"),
        ("left AKA residual", "left_thigh_residual"),
        ("left through-knee prosthesis", "left_thigh_prosthesis"),
        ("right shin hinged", "right_calf_prosthesis_articulated"),
        ("residual left upper arm", "left_upper_arm_residual"),
        ("LeftUpperArm", "left_upper_arm"),
        ("ｐｅｒｓｏｎ", "person"),
        ("RHand", "right_hand"),
        ("left lower arm", "left_forearm"),
        ("  Wheel chair ", "wheelchair"),
        ("forearm crutch", "crutch"),
        ("Upper-clothes", "upper_clothes"),
        ("prosthetic limb", "prosthesis"),
    ],
)
def test_labels_are_recognised_as_people_type_them(typed, label):
    assert recognise_label(typed) == label


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "hand",
        "left arm",  # no level
        "left upper limb residual",  # the whole arm, not the upper arm
        "left lower limb prosthesis",
        "left be residual",  # an abbreviation counts only in capitals
        "left right hand",
        "left thigh calf residual",
        "left calf prosthesis cosmetic articulated",
        "no wheelchair",
        "dog",
    ],
)
def test_nothing_is_guessed(typed):
    assert recognise_label(typed) is None


@given(st.text(max_size=30))
def test_any_text_has_a_nearest_label(text):
    assert recognise_label(text) in (None, *LABELS)
    assert nearest_label(text) in LABELS


def test_the_nearest_label_mends_a_typing_slip():
    assert nearest_label("Rigth thigh prosthesis articulated") == "right_thigh_prosthesis_articulated"
