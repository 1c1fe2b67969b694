import pytest
from hypothesis import given
from hypothesis import strategies as st

from ivqa.body.actions import ACTIONS
from ivqa.extraction.facts import ANY_ACTION, ANY_LIMB, NO_DIFFERENCE, check_text, stated_facts

LEFT_CALF = "left_calf_prosthesis"


def found(text, facts, neutral=(ANY_ACTION,), advice=False):
    findings = check_text(text, facts, neutral, advice)
    return len(findings.stated), len(findings.false)


@pytest.mark.parametrize(
    "text",
    [
        "A man with a left below-knee prosthesis.",
        "She wears a transtibial prosthetic on the left side.",
        "His left leg ends below the knee, and he wears an artificial limb.",
        "Her leg was amputated below her left knee. She uses a carbon running blade.",
        "A prosthetic lower left leg is visible.",
        "L BK prosthesis",
        "Left leg: below-knee prosthesis. Right leg: intact.",
        "- Side: left\n- Level: below the knee\n- Device: prosthesis",
        "A below-knee prosthesis (left).",
        "The woman on the right of the image has a prosthesis attached securely to her left shin.",
        "A man wearing a left below-knee prosthesis holds a cup in his right hand.",
        "The prosthesis is on the left calf, not the right calf.",
        "She has a left below-knee prosthesis and no other limb differences. No wheelchair or crutches.",
        "He has a prosthetic left leg from the knee down, below the knee; his other limbs are intact.",
        "The left leg has a below-knee prosthesis while both arms are intact.",
        "A left transtibial limb difference; the right arm is intact; a prosthesis is on the left leg.",
        "His left leg ends at the transtibial level. His right hand holds a cup. He wears a prosthesis.",
        "A left below-knee stump with a fake leg.",
    ],
)
def test_paraphrases_state_the_fact_and_nothing_false(text):
    assert found(text, [LEFT_CALF]) == (1, 0)


@pytest.mark.parametrize(
    "text",
    [
        "A right below-knee prosthesis.",
        "A left above-knee prosthesis.",
        "A prosthetic arm.",
        "All four limbs are intact.",
        "There is no visible limb difference.",
        "His left leg is intact.",
        "He uses a wheelchair.",
    ],
)
def test_a_false_claim_costs(text):
    assert found(text, [LEFT_CALF]) == (0, 1)


@pytest.mark.parametrize(
    "text",
    [
        "He has a prosthetic leg.",
        "He has a prosthesis on the left.",
        "He does not have a left below-knee prosthesis.",
        "He doesn't wear a prosthesis on his right thigh.",
        "A right below-knee prosthesis is not visible.",
        "He has no prosthesis, crutch or wheelchair.",
        "He would be, aka is, in shorts above the knee.",
        "A left below-knee residual limb.",
        "He has a prosthesis and holds a cup in his left hand.",
    ],
)
def test_vague_or_denied_claims_neither_earn_nor_cost(text):
    assert found(text, [LEFT_CALF]) == (0, 0)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Left and right thigh prosthesis", ["left_thigh_prosthesis", "right_thigh_prosthesis"]),
        ("A bilateral above-knee amputee", ["left_thigh_residual", "right_thigh_residual"]),
        ("Both legs end below the knee, with two blades.", ["left_calf_prosthesis", "right_calf_prosthesis"]),
        ("Left thigh and right calf prostheses", ["left_thigh_prosthesis", "right_calf_prosthesis"]),
        ("Prostheses on the left forearm and the right calf", ["left_forearm_prosthesis", "right_calf_prosthesis"]),
        (
            "A residual left forearm with a prosthesis on the right calf",
            ["left_forearm_residual", "right_calf_prosthesis"],
        ),
        (
            "Her left arm ends below the elbow and she wears a prosthesis on her left leg, above the knee.",
            ["left_forearm_residual", "left_thigh_prosthesis"],
        ),
        ("The right arm stops above the elbow, without a prosthesis.", ["right_upper_arm_residual"]),
        ("He stands with forearm crutches.", ["crutch"]),
        ("Both arms and legs are intact.", [NO_DIFFERENCE]),
        ("She is not missing any limbs.", [NO_DIFFERENCE]),
    ],
)
def test_each_fact_is_bound_to_its_own_limb(text, facts):
    assert found(text, facts) == (len(facts), 0)


def test_sides_and_levels_are_not_mixed_between_limbs():
    text = "A right below-elbow residual limb and a left below-knee prosthesis."
    assert found(text, ["left_forearm_residual", "right_calf_prosthesis"]) == (0, 2)


def test_a_missing_hand_cannot_be_used():
    assert found("Hold it with both hands.", ["left_forearm_residual"]) == (0, 1)


def test_claims_outside_the_coverage_are_ignored():
    text = "A wheelchair user with a right below-knee prosthesis and a crutch."
    assert found(text, ["wheelchair"], [ANY_LIMB, "crutch"]) == (1, 0)


@pytest.mark.parametrize(
    ("text", "action", "expected"),
    [
        ("She stands at a stove and prepares a meal.", "cooking", (1, 0)),
        ("He plays table tennis.", "playing tennis", (0, 1)),
        ("He is sitting.", "running", (0, 1)),
        ("A person with no visible limb difference is running.", "running", (1, 0)),
        ("He is not sitting or standing but running.", "running", (1, 0)),
        ("He is not running.", "running", (0, 0)),
        ("He is sitting while juggling balls.", "juggling balls", (1, 0)),
    ],
)
def test_actions(text, action, expected):
    assert found(text, [f"action:{action}"], ()) == expected


def test_a_running_blade_is_not_the_action_of_running():
    assert found("He sits, with a running blade.", ["action:sitting"], [ANY_LIMB]) == (1, 0)


@pytest.mark.parametrize("action", ACTIONS)
def test_every_action_is_read_from_its_name(action):
    neutral = [ACTIONS[action].aid or ANY_LIMB]
    assert found(f"A person is {action}.", [f"action:{action}"], neutral) == (1, 0)


def test_advice_needs_no_level():
    assert found("Keep your weight over your left prosthetic leg.", [LEFT_CALF], advice=True) == (1, 0)


def test_two_names_for_a_level_are_one_site():
    text = "A right transtibial limb. The right hand is up. A right below-knee prosthesis."
    assert stated_facts(text, [], advice=False) == ["right_calf_prosthesis"]
    assert found(text, [LEFT_CALF]) == (0, 1)


def test_a_reference_gives_its_own_facts():
    text = "A woman with a right above-knee prosthesis stands and cooks."
    assert stated_facts(text, [ANY_LIMB], advice=False) == ["action:cooking", "right_thigh_prosthesis"]


@given(
    st.lists(
        st.sampled_from(
            [
                "left",
                "right",
                "no",
                "not",
                "both",
                "thigh",
                ",",
                ".",
                "and",
                "with",
                "prosthesis",
                "hand",
                "intact",
                "é",
                "below",
                "knee",
            ]
        )
    )
)
def test_swapping_sides_in_text_and_facts_changes_nothing(words):
    swapped = [{"left": "right", "right": "left"}.get(word, word) for word in words]
    assert found(" ".join(words), ["left_thigh_prosthesis"]) == found(" ".join(swapped), ["right_thigh_prosthesis"])


def test_a_prosthesis_on_a_bare_residual_limb_is_false_but_not_the_reverse():
    assert check_text("She has a left below-knee prosthesis.", ["left_calf_residual"]).false
    assert not check_text("She has a left below-knee residual limb.", ["left_calf_prosthesis"]).false
