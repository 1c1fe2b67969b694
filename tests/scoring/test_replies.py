import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ivqa.core.errors import IvqaError
from ivqa.scoring.replies import read_reply

ACTIONS = ["cycling", "playing tennis", "playing table tennis", "rowing"]
SITES = ["left below-knee", "none", "right below-knee", "left above-elbow", *(f"site {n}" for n in "pqrst")]
STRUCTURES = ["Structure of thigh (s7500)", "Structure of lower leg (s7501)", "none"]
TIERS = ["cosmetic (lifelike, no working joint)", "functional (rigid blade)", "articulated (mechanical joint)"]


def test_the_reference_cases(shared):
    cases = [json.loads(line) for line in (shared / "vlm/replies.jsonl").read_text().splitlines()]
    assert len(cases) > 50
    for case in cases:
        found = read_reply(*(case.get(key) for key in ("kind", "reply", "options", "convention", "image_size")))
        expected = case["expected"]
        if case["kind"] == "boxes" and expected:
            expected = [pytest.approx(box, abs=1) for box in expected]
        assert found == expected, case


@pytest.mark.parametrize(
    ("reply", "options", "expected"),
    [
        ("b", ACTIONS, 1),
        ("B) playing tennis", ACTIONS, 1),
        ("Option D.", ACTIONS, 3),
        ("D. The oars show it; cycling would need a bicycle.", ACTIONS, 3),
        ("Rowing. Cycling would need wheels.", ACTIONS, 3),
        ("She is playing table tennis.", ACTIONS, 2),
        ("A woman is riding a bike.", ACTIONS, 0),
        ("**Answer:** Rowing", ACTIONS, 3),
        ("The answer is:\n\nC", ACTIONS, 2),
        ("A is wrong, so it must be D", ACTIONS, 3),
        ("I would say B", ACTIONS, 1),
        ("A. rowing", ACTIONS, None),
        ("A. cycling\nB. playing tennis\nC. playing table tennis\nD. rowing", ACTIONS, None),
        ("A person is waving.", ACTIONS, None),
        ("B or C", ACTIONS, None),
        ("", ACTIONS, None),
        ("It is a functional, non-articulated one.", TIERS, 1),
        ("cosmetic (lifelike, no working joint)", TIERS, 0),
        ("s7501", STRUCTURES, 1),
        ("The thigh.", STRUCTURES, 0),
        ("007", ["7", "007", "None", "NA"], 1),
        ("NA", ["7", "007", "None", "NA"], 3),
        ("骑自行车", ["跑步", "骑自行车"], 1),
    ],
)
def test_choices(reply, options, expected):
    assert read_reply("choice", reply, options) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("left below-knee; left above-elbow", [0, 3]),
        ("a, c", [0, 2]),
        ("I", [8]),
        ("A and I", [0, 8]),
        ("I see a right below the knee prosthesis.", [2]),
        ("Bilateral transtibial prostheses", [0, 2]),
        ("There are no visible limb differences.", [1]),
        ("None.", [1]),
        ("A. left below-knee\nC. right below-knee\n\nThe rest, such as D, are not seen.", [0, 2]),
        ("left below-knee or right below-knee", None),
    ],
)
def test_several_choices(reply, expected):
    assert read_reply("multi_choice", reply, SITES) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("2.", 2),
        ("2. One is on the left.", 2),
        ("Zero", 0),
        ("No one is wearing a prosthesis.", 0),
        ("I don't see any crutches.", 0),
        ("I cannot see any crutches.", 0),
        ("There are no crutches beside the 2 people.", 0),
        ("There are three people, one of whom sits.", 3),
        ("Both hands are visible.", 2),
        ("There is a wheelchair.", 1),
        ("The number of visible hands is 4.", 4),
        ("Answer: 1\nWait. Final answer: 2", 2),
        ("2-3", None),
        ("2.5", None),
        ("-1", None),
        ("Several.", None),
        ("Yes", None),
    ],
)
def test_counts(reply, expected):
    assert read_reply("count", reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("[10,20,30,40] [50,60,70,80]", [(10, 20, 30, 40), (50, 60, 70, 80)]),
        ("10, 20, 30, 40", [(10, 20, 30, 40)]),
        ("[[10, 20], [30, 40]]", [(10, 20, 30, 40)]),
        ("[10, 20, 30, 40], [50, 60, 70, 8", [(10, 20, 30, 40)]),
        ("[10, 20, 30, 4", None),
        ("[x1,y1,x2,y2]", None),
        ("On the left leg.", None),
        ("None.", []),
    ],
)
def test_boxes(reply, expected):
    assert read_reply("boxes", reply, convention="xyxy_1000", image_size=(1000, 1000)) == expected


@pytest.mark.parametrize(("convention", "side"), [("yxyx_1000", 1000), ("cxcywh_100", 100)])
def test_named_edges_stay_those_edges_whatever_the_convention_lists(convention, side):
    reply = '{"ymin": 20, "xmin": 10, "ymax": 40, "xmax": 30}'
    assert read_reply("boxes", reply, convention=convention, image_size=(side, side)) == [(10, 20, 30, 40)]


def test_a_centre_and_a_size_are_read_as_the_box_around_that_centre():
    assert read_reply("boxes", "[50,25,20,10]", convention="cxcywh_100", image_size=(400, 200)) == [(160, 40, 240, 60)]


def test_boxes_are_never_read_without_a_declared_convention():
    with pytest.raises(IvqaError, match="convention"):
        read_reply("boxes", "[1, 2, 3, 4]", image_size=(10, 10))


@given(st.text() | st.lists(st.sampled_from([*"AbI[](),.\n *19ſK", "answer is", " or ", "not ", "ſix"])).map("".join))
def test_any_text_reads_as_a_valid_answer_or_none(reply):
    assert read_reply("choice", reply, ACTIONS) in (None, 0, 1, 2, 3)
    assert set(read_reply("multi_choice", reply, ACTIONS) or []) <= {0, 1, 2, 3}
    assert (read_reply("count", reply) or 0) >= 0
    assert all(len(box) == 4 for box in read_reply("boxes", reply, None, "xyxy_unit", (4, 3)) or [])


@given(st.permutations(SITES), st.sets(st.integers(0, 8), min_size=1, max_size=4))
def test_options_read_back_by_words_and_by_letters(options, chosen):
    for reply in ("; ".join(options[i] for i in chosen), ", ".join("ABCDEFGHI"[i] for i in chosen)):
        assert read_reply("multi_choice", reply, options) == sorted(chosen)
