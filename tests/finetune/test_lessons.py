from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from ivqa.core.seeds import seeded
from ivqa.data.benchmark import benchmark_tasks
from ivqa.data.rows import Example
from ivqa.finetune.bsi.lessons import lesson_task, scene_lessons
from ivqa.finetune.samples import mirrored
from ivqa.finetune.stages.lessons import LessonStage
from ivqa.finetune.train import plan_stages, resolve
from ivqa.finetune.training_data import MOST_DRAWS
from ivqa.questions.generate import scene_questions
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Part
from ivqa.scoring.prompts import prompt_text
from ivqa.training.loop import Draw
from tests.finetune.people import BOXES, TASKS, data_set, example_of, scene_of

BLADE = {"left_leg": "left_calf_prosthesis_functional"}


def lessons(scene, form, version=1):
    """By subject or, where a lesson has none, by the box in its prompt."""
    made = [
        one for one in scene_lessons(scene, lesson_task(version), lambda box: f"|{box}|", seeded()) if one.form == form
    ]
    return {(one.question.split("|")[1:] or [one.tags["subject"]])[0]: one.answer_boxes or one.answer for one in made}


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
    flipped = mirrored(example_of(0), TASKS, seed=3)
    expected = scene_of(right_leg="right_calf_prosthesis_functional", left_leg="left_shoe")
    assert flipped.questions == scene_questions(expected, TASKS, 3)
    assert any("right below-knee prosthesis" in question.answer for question in flipped.questions)


def test_written_texts_are_not_asked_of_a_mirrored_image():
    scene = scene_of(**BLADE)
    scene.people[0].description = "Sie trägt links eine Prothese."
    asked = mirrored(Example(scene, scene_questions(scene, TASKS)), TASKS, 0).questions
    assert asked
    assert "description" not in {question.task for question in asked}


def test_pixels_are_mirrored_exactly_when_the_labels_are(stage):
    tasks = stage(boxes="xyxy_100", mirror=True, questions_per_image=20)
    original = np.asarray(open_upright(example_of(0).scene.image))
    sides = set()
    for epoch in range(8):
        image, turns = tasks.sample(Draw(epoch, 0))
        [text] = [one.answer for one in turns if "description" in one.id]
        sides.add(side := "left" if "left" in text else "right")
        assert np.array_equal(image, original if side == "left" else original[:, ::-1])
    assert sides == {"left", "right"}


def test_task_mix_sets_what_is_asked_in_the_words_of_evaluation(stage):
    tasks = stage(boxes="xyxy_100", questions_per_image=1, task_mix={"action": 50, "counting": 0})
    asked = [tasks.sample(Draw(epoch, 0)).turns[0] for epoch in range(30)]
    assert sum("#action" in one.id for one in asked) > 20
    assert not any("#counting" in one.id for one in asked)
    questions = {question.id: question for question in example_of(0).questions}
    for one in asked:
        assert one.prompt == prompt_text(questions[one.id], TASKS[questions[one.id].task].rules, "xyxy_100")


def test_pixel_boxes_follow_the_resize_that_the_processor_makes(stage):
    # 100 x 80 is shrunk to 64 x 51, which Qwen rounds to 56 x 56. So x is scaled by 0.56 and y by 0.7.
    turns = stage("qwen2_5_vl", LessonStage, lessons_per_image=99, lesson_version=1).sample(Draw(0, 0)).turns
    box = '{"bbox_2d": [31, 34, 42, 50]}'
    assert [one.answer for one in turns if "find_prostheses" in one.id] == [box]
    assert [box in one.prompt for one in turns if "name_difference" in one.id] == [True]


def test_lessons_are_answered_in_the_words_of_the_tasks():
    scene = scene_of(right_arm="right_forearm_residual", **BLADE)
    assert lessons(scene, "sites", 2) == {"": "right below-elbow; left below-knee"}
    assert lessons(scene, "differences", 2) == {
        "": "a right below-elbow residual limb and a left below-knee prosthesis"
    }
    assert lessons(scene, "tier", 2) == {"left_leg": "functional"}
    assert [lessons(scene, f"count_{things}", 2)[""] for things in ("differences", "prostheses", "hands")] == [
        "2",
        "1",
        "1",
    ]
    assert [lessons(scene_of(), form, 2)[""] for form in ("sites", "count_differences")] == ["none", "0"]


def test_each_answer_looks_at_what_it_rests_on(stage):
    turns = stage(kind=LessonStage, lessons_per_image=99).sample(Draw(0, 2)).turns
    looks = {turn.id.split("#")[1]: [one.pieces[0].label for one in turn.looks_at] for turn in turns}
    assert looks["sites.1"] == ["left_upper_arm_residual", "right_thigh_prosthesis_articulated"]
    assert looks["find_prostheses.1"] == looks["tier.1"] == ["right_thigh_prosthesis_articulated"]
    assert (looks["count_hands.1"], looks["find_absent_prosthesis.1"]) == (["right_hand"], [])


def test_an_action_is_taught_only_where_it_is_labelled():
    scene = scene_of(**BLADE)
    assert lessons(scene, "name_action", 2) == {"": "running"}
    scene.people[0].action = None
    assert lessons(scene, "name_action", 2) == {}


def test_no_lesson_opens_as_only_a_held_out_wording_does():
    def openings(tasks, kind):
        forms = [form for task in tasks for form in task.forms.values()]
        return {tuple(wording.split()[:2]) for form in forms for wording in getattr(form, kind)}

    tasks = [*TASKS.values(), *benchmark_tasks(2).values()]
    held_out = openings(tasks, "held_out") - openings(tasks, "wordings")
    assert ("Count", "the") in held_out
    assert not held_out & openings([lesson_task(2)], "wordings")


@pytest.mark.parametrize("count", [0, 2])
def test_questions_of_the_tasks_go_with_the_lessons(stage, count):
    turns = stage(kind=LessonStage, questions_with_lessons=count).sample(Draw(0, 0)).turns
    of_tasks = {question.id for question in example_of(0).questions}
    assert [turn.id in of_tasks for turn in turns] == [False] * 3 + [True] * count


@pytest.mark.parametrize(
    ("changes", "draws"),
    [
        ({}, 1),
        ({"intact_share": 0.1}, 1),
        ({"intact_share": 0.25}, 2),
        ({"intact_share": 0.5}, MOST_DRAWS),
        ({"intact_share": 0.25, "bsi_steps": 0}, 1),
    ],
)
def test_bsi_draws_intact_people_more_often_up_to_their_share(settings, tmp_path, changes, draws):
    intact, unlabelled = scene_of(7), replace(scene_of(8), coverage=frozenset({"people"}))
    made = [Example(scene, scene_questions(scene, TASKS)) for scene in (intact, unlabelled)]
    chosen, _, data = resolve(settings(data=data_set(tmp_path / "data", train=[*made, *range(5)]), **changes))
    for planned in plan_stages(chosen, data, tmp_path):
        counts = Counter(data.train.example(index).scene.image_id for index in planned.indices)
        assert counts.pop("7.png") == (1 if planned.name == "align" else draws)
        assert list(counts.values()) == [1] * 6
