from dataclasses import replace

import numpy as np
import pytest

from ivqa.core.seeds import seeded
from ivqa.data.opening import open_split
from ivqa.data.rows import Example
from ivqa.questions.generate import scene_questions
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Part
from ivqa.scoring.prompts import prompt_text
from ivqa.tuning.lessons import scene_lessons
from ivqa.tuning.loop.stage import Draw
from ivqa.tuning.mirror import mirrored
from ivqa.tuning.samples import Course
from tests.tuning.people import BOXES, TASKS, example_of, scene_of

BLADE = {"left_leg": "left_calf_prosthesis_functional"}


def lessons(scene, form):
    """By subject or, where a lesson has none, by the box in its prompt."""
    made = [one for one in scene_lessons(scene, lambda box: f"|{box}|", seeded()) if one.form == form]
    return {(one.question.split("|")[1:] or [one.tags["subject"]])[0]: one.answer_boxes or one.answer for one in made}


@pytest.fixture
def course(tunable, data):
    def make(stage, family="smolvlm", convention="xyxy_100", **changes):
        model = tunable(family, **changes)
        return Course(stage, open_split(data, "train"), [0], model.settings, model.vlm.chat, convention)

    return make


def test_difference_is_found_at_its_site_and_nowhere_else():
    scene = scene_of(**BLADE)
    assert lessons(scene, "find_prosthesis") == {"left_calf": [BOXES["left_leg"]], "right_calf": "none"}
    assert lessons(scene, "find_absent_residual_limb")["left_calf"] == "none"
    assert "left_calf" not in lessons(scene, "find_absent_prosthesis")


def test_parts_are_named_and_limbs_walked():
    scene = scene_of(**BLADE)
    assert lessons(scene, "name_difference") == {str(BOXES["left_leg"]): "left below-knee prosthesis, functional"}
    assert lessons(scene, "name_intact_part")[str(BOXES["right_arm"])] == "right hand"
    assert lessons(scene, "walk_different_limb") == {
        "left_leg": "Hip, thigh, knee, calf, then it ends: left below-knee prosthesis, functional."
    }
    assert set(lessons(scene, "walk_intact_limb")) == {"left_arm", "right_arm", "right_leg"}


def test_hidden_limb_is_neither_intact_nor_absent():
    scene = scene_of(right_arm=None, **BLADE)
    assert lessons(scene, "four_limbs") == {
        "": "left arm: intact; right arm: not seen to its end; left leg: left below-knee prosthesis; right leg: intact"
    }
    assert lessons(replace(scene, coverage=frozenset({"limb_differences"})), "four_limbs") == {}


def test_own_left_is_on_the_right_of_the_image_for_someone_facing_the_camera():
    expected = {"left_arm": "right", "right_arm": "left", "left_leg": "right", "right_leg": "left"}
    assert lessons(scene_of(), "own_side") == expected


def test_shoe_on_a_prosthesis_is_not_taught_as_an_intact_part():
    scene = scene_of(**BLADE)
    scene.people[0].parts.append(Part("left_shoe", (55, 70, 75, 78)))
    assert set(lessons(scene, "find_intact_part")) == {"left_hand", "right_hand", "right_shoe"}


def test_no_lesson_rests_on_a_difficult_part_or_on_what_the_source_does_not_label():
    scene = scene_of(**BLADE)
    assert lessons(replace(scene, coverage=frozenset()), "find_absent_prosthesis") == {}
    scene.people[0].parts[2].difficult = True
    for form in ["find_prosthesis", "find_prostheses", "name_difference", "walk_different_limb", "four_limbs"]:
        assert lessons(scene, form) == {}


def test_mirroring_swaps_sides_in_every_answer():
    flipped = mirrored(example_of(0), seed=3)
    expected = scene_of(right_leg="right_calf_prosthesis_functional", left_leg="left_shoe")
    assert flipped.questions == scene_questions(expected, TASKS, 3)
    assert any("right below-knee prosthesis" in question.answer for question in flipped.questions)


def test_written_texts_are_not_asked_of_a_mirrored_image():
    scene = scene_of(**BLADE)
    scene.people[0].description = "Sie trägt links eine Prothese."
    asked = mirrored(Example(scene, scene_questions(scene, TASKS)), 0).questions
    assert asked
    assert "description" not in {question.task for question in asked}


def test_pixels_are_mirrored_exactly_when_the_labels_are(course):
    tasks = course("tasks", mirror=True, questions_per_image=20)
    original = np.asarray(open_upright(example_of(0).scene.image))
    sides = set()
    for epoch in range(8):
        image, exchanges = tasks.sample(Draw(epoch, 0))
        [text] = [one.answer for one in exchanges if "description" in one.id]
        sides.add(side := "left" if "left" in text else "right")
        assert np.array_equal(image, original if side == "left" else original[:, ::-1])
    assert sides == {"left", "right"}


def test_task_mix_sets_what_is_asked_in_the_words_of_evaluation(course):
    tasks = course("tasks", questions_per_image=1, task_mix={"action": 50, "counting": 0})
    asked = [tasks.sample(Draw(epoch, 0)).exchanges[0] for epoch in range(30)]
    assert sum("#action" in one.id for one in asked) > 20
    assert not any("#counting" in one.id for one in asked)
    questions = {question.id: question for question in example_of(0).questions}
    for one in asked:
        assert one.prompt == prompt_text(questions[one.id], TASKS[questions[one.id].task].rules, "xyxy_100")


def test_pixel_boxes_follow_the_resize_that_the_processor_makes(course):
    # 100 x 80 is shrunk to 64 x 51, which Qwen rounds to 56 x 56. So x is scaled by 0.56 and y by 0.7.
    exchanges = course("bsi", "qwen2_5_vl", "xyxy_pixels", lessons_per_image=99).sample(Draw(0, 0)).exchanges
    box = '{"bbox_2d": [31, 34, 42, 50]}'
    assert [one.answer for one in exchanges if "find_prostheses" in one.id] == [box]
    assert [box in one.prompt for one in exchanges if "name_difference" in one.id] == [True]
