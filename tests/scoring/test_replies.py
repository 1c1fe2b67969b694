import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ivqa.core.errors import IvqaError
from ivqa.scoring.boxes import CONVENTIONS, box_faults
from ivqa.scoring.replies import open_thinking, read_reply
from tests.scoring.cases import case_of, scored

ACTIONS = ["cycling", "playing tennis", "playing table tennis", "rowing"]
SITES = ["left below-knee", "none", "right below-knee", "left above-elbow", *(f"site {n}" for n in "pqrst")]
STRUCTURES = ["Structure of thigh (s7500)", "Structure of lower leg (s7501)", "none"]
TIERS = ["cosmetic (lifelike, no working joint)", "functional (rigid blade)", "articulated (mechanical joint)"]


@pytest.mark.parametrize("folder", ["vlm", "cases", "cases-2/replies-*"])
def test_the_reference_cases(shared, folder):
    cases = [
        json.loads(line) for file in shared.glob(f"{folder}/replies.jsonl") for line in file.read_text().splitlines()
    ]
    assert len(cases) > 10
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
        ("正确答案为B，因为A需要自行车。", ACTIONS, 1),
        ("不是A，是D。", ACTIONS, 3),
        ("可能是A或B", ACTIONS, None),
        ("答えはＣです。", ACTIONS, 2),
        ("정답은 D입니다.", ACTIONS, 3),
        ("D because A and B need no boat.", ACTIONS, 3),
        ("The answer is B (C would need a table).", ACTIONS, 1),
        ("I pick rowing, as cycling has wheels.", ACTIONS, 3),
        ("Since there are oars, D.", ACTIONS, 3),
        ("$\\boxed{\\text{B}}$, and C is close.", ACTIONS, 1),
        ("<answer>A</answer> B came second.", ACTIONS, 0),
        ('{"explanation": "The answer is not obvious; A is close.", "choice": "D"}', ACTIONS, 3),
        ("{'answer': 'rowing', 'why': 'cycling has wheels'}", ACTIONS, 3),
        ('{"answer": "C", "reason": "B would be played on a', ACTIONS, 2),
        ('{"reason": "B would be played on a court", "answer": "', ACTIONS, None),
        ("No, although yes would fit the other person.", ["Yes", "No"], 1),
        ("Yes. It has no cover.", ["Yes", "No"], 0),
        ("Answer: yes, with no doubt", ["Yes", "No"], 0),
        ("She wears a blade, and it has no cover.", ["Yes", "No"], None),
        ("There is no wheelchair.", ["Yes", "No"], 1),
        ("Yes and no.", ["Yes", "No"], None),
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
        ("The right and left below-knee levels", [0, 2]),
        ("Left below-knee and above-elbow.", [0, 3]),
        ("A and D, because C is only a sock.", [0, 3]),
        ("A because of the blade, and D because the sleeve is empty.", [0, 3]),
        ("Answer: A, D; C is only a sock.", [0, 3]),
        ("A (there is a blade) and D (the sleeve is empty)", [0, 3]),
        ("<|begin_of_box|>A<|end_of_box|> and <|begin_of_box|>D<|end_of_box|>, unlike C", [0, 3]),
        ('{"why": "x", "answers": ["left below-knee", "left above-elbow"], "note": "C is a sock"}', [0, 3]),
        ("A: yes, C: no, D: yes", [0, 3]),
        ("| left below-knee | No |\n| right below-knee | **Yes** |", [2]),
        ("- [x] left below-knee\n- [ ] right below-knee", [0]),
        ("1. left below-knee ✗\n2. left above-elbow ✓", [3]),
        ('{"left below-knee": false, "right below-knee": true}', [2]),
        ("left below-knee: intact\nright below-knee: a prosthesis", [2]),
        ("left below-knee: no\nright below-knee: perhaps", None),
        ("left below-knee: no\nright below-knee: no", None),
        ("A: yes\nC: no\nFinal answer: C", [2]),
        ("选A、C", [0, 2]),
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
        ("2 + 2 = 4", 4),
        ("4 - 1 = 3 hands", 3),
        ("Two on the bench and one on the floor, which makes three.", 3),
        ("1 + 1", None),
        ("There is one on the left and one on the right.", None),
        ("There are two, one on the left and one on the right.", 2),
        ("Two crutches, one under each arm.", 2),
        ("3, because 1 of the 4 is a reflection.", 3),
        ("I apologize, but I don't see any wheelchairs.", 0),
        ("Sorry, no prostheses are visible.", 0),
        ("Sorry, there is no image attached.", None),
        ("Sorry, I have no opinion.", None),
        ('{"people": 4, "count": 2}', 2),
        ('{"wheelchairs": 2, "confidence": 1}', 2),
        ('{"thought": "4 wheels", "count": 1', None),
        ('<points x1="10" y1="20" x2="30" y2="40" alt="canes">canes</points> shows a total of 2.', 2),
        ('<point x="12" y="40" alt="cane">cane</point>', None),
        ("One wheelchair, at [10, 20, 30, 40].", 1),
        ("一共有3根拐杖", 3),
        ("有两个假肢。", 2),
        ("图中没有轮椅。", 0),
        ("2到3个", None),
        ("義足は２本です", 2),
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
        ("<bbox>10 20 30 40</bbox><bbox>50, 60, 70, 80</bbox>", [(10, 20, 30, 40), (50, 60, 70, 80)]),
        ('{"box": "10,20,30,40"}', [(10, 20, 30, 40)]),
        ('{"reasoning": "not [1, 2, 3, 4]", "bbox": [10, 20, 30, 40]}', [(10, 20, 30, 40)]),
        ("Lower right: (30, 40). Upper left: (10, 20).", [(10, 20, 30, 40)]),
        ("From (10, 20) at the top left to (30, 40) at the bottom right.", [(10, 20, 30, 40)]),
        ("y runs from 20 to 40, and x from 10 to 30", [(10, 20, 30, 40)]),
        ("x: 10-30, y: 20-40", [(10, 20, 30, 40)]),
        ("left=10, top=20, right=30, bottom=40", [(10, 20, 30, 40)]),
        ('{"x": 10, "y": 20, "width": 20, "height": 20}', [(10, 20, 30, 40)]),
        ('It is at [10, 20, 30, 40].\n```json\n[{"bbox_2d": [10, 20, 30, 40]}]\n```', [(10, 20, 30, 40)]),
        ("[10, 20, 30, 40], [10, 20, 30, 40]", [(10, 20, 30, 40)] * 2),
        ("Maybe [1, 2, 3, 4]. Final answer: none", []),
        ('{"points": [[10, 20], [30, 40]]}', None),
        ('<point x="10" y="20" alt="limb with no socket">limb with no socket</point>', None),
        ('[{"label": "leg with no socket", "bb', None),
        ('[{"label": "leg with no socket"}]', None),
        ("The limb with no socket is at [10, 20, 3", None),
        ('{"bbox_2d": null}', []),
        ("Sorry, I can't find any crutches.", []),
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


def test_two_digit_cells_are_read_at_their_centres():
    reply, boxes = "[07,41,03,09] [00,08,00,01]", [(57.5, 367.5, 92.5, 462.5), (2.5, 77.5, 7.5, 92.5)]
    assert read_reply("boxes", reply, convention="cxcywh_80", image_size=(800, 800)) == boxes
    assert CONVENTIONS["cxcywh_80"].write(boxes, (800, 800)) == reply


def test_a_log_size_doubles_with_every_two_steps():
    reply, boxes = "[07,41,0,2] [40,40,4,8]", [(62.5, 390, 87.5, 440), (355, 205, 455, 605)]
    assert read_reply("boxes", reply, convention="cxcy_80_log_wh", image_size=(800, 800)) == boxes
    assert CONVENTIONS["cxcy_80_log_wh"].write(boxes, (800, 800)) == reply
    huge = CONVENTIONS["cxcy_80_log_wh"].to_pixels((40, 40, 1e6, 11), (800, 800))
    assert box_faults([huge], (800, 800)) == {"out_of_range"}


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


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        *((f"<{name}>", f"</{name}>") for name in ("think", "Thinking", "reasoning", "seed:think", "inner_monologue")),
        ("◁think▷", "◁/think▷"),
        ("[THINK]", "[/THINK]"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
        ("<|START_THINKING|>", "<|END_THINKING|>"),
        ("<|think_start|>", "<|think_end|>"),
        ("<|channel>thought", "<channel|>"),
        ("<|channel|>analysis", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("<unused94>", "<unused95>"),
    ],
)
def test_thinking_is_never_the_answer(opening, closing):
    thought = "\nThe answer is 5."
    assert read_reply("count", f"{opening}{thought}{closing}2") == read_reply("count", f"{thought}{closing}2") == 2
    assert read_reply("text", f"{opening}{thought}{closing}A blade.") == "A blade."
    assert read_reply("count", f"2 {opening}{thought}{closing}") == 2
    assert read_reply("count", opening + thought) is read_reply("text", opening + thought + closing) is None
    assert (open_thinking(f"assistant\n{opening}\n"), open_thinking(opening + closing)) == (opening, "")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Alright, let's count. There are 3 athletes, and the nearest of them has a", None),
        ("The user is asking about canes. I see 3 people. Let me check each of them.", None),
        ("I see 3 poles. Hmm, but are they", None),
        ("Let me check the picture. I count 3", 3),
        ("Okay, let me count. The answer is three", 3),
        ("There are 3 canes, which lean on the", 3),
    ],
)
def test_thinking_with_no_mark_is_known_by_how_it_talks_and_breaks_off(reply, expected):
    assert read_reply("count", reply) == expected


def test_thinking_that_the_budget_ends_at_a_full_stop_is_no_answer():
    case, reply = case_of("count", answer_count=3), "Okay, so I see 3 people."
    assert [scored(case, reply, finish_reason=why).outcome for why in ("stop", "length")] == ["correct", "unparsed"]


@pytest.mark.parametrize(("characters", "expected"), [(999_000, 2), (1_030_000, None)])
def test_thinking_past_a_million_characters_counts_as_never_ended(characters, expected):
    assert read_reply("count", f"<think>{'x' * characters}</think>2") == expected


@pytest.mark.parametrize(
    ("kind", "reply", "expected"),
    [
        ("count", "People normally have two feet; this one has 1.", 1),
        ("count", "Two legs, but just one foot.", 1),
        ("count", "I count 2. On closer inspection, there are 3.", 3),
        ("count", "2. Actually, there is no doubt about it.", 2),
        ("count", "Crutch on the left: 1\nCrutch on the right: 1\n\n**2**", 2),
        ("choice", "A\n\nWait, that is a paddle. It is C.", 2),
        ("choice", "Answer: D. The answer would be A if there were a bicycle.", 3),
        ("choice", "A shows wheels, and B a racket.\nD", 3),
        (
            "multi_choice",
            "These apply:\n- A: there are wheels\n- D: there are oars\nIncorrect:\n- B: no racket",
            [0, 3],
        ),
        ("multi_choice", "$\\boxed{\\textbf{B},\\ \\textbf{D}}$", [1, 3]),
        ("boxes", "| **left** | **top** | **right** | **bottom** |\n|-|-|-|-|\n| 1 | 2 | 30 | 40 |", [(1, 2, 30, 40)]),
        ("boxes", "The man is at [0, 0, 90, 90]. His crutch is at [1, 2, 30, 40].", [(1, 2, 30, 40)]),
        ("boxes", '{"polygon": [[1, 2], [9, 2], [9, 9], [1, 9]], "bbox": [1, 2, 30, 40]}', [(1, 2, 30, 40)]),
    ],
)
def test_the_last_word_counts_and_asides_do_not(kind, reply, expected):
    assert read_reply(kind, reply, ACTIONS, "xyxy_1000", (1000, 1000)) == expected
