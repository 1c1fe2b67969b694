from collections import Counter
from dataclasses import replace
from itertools import groupby
from unittest.mock import Mock

import numpy as np
import pytest

from ivqa.data.benchmark import benchmark_tasks
from ivqa.data.rows import Example
from ivqa.finetune.bsi.lessons import lesson_task, scene_lessons
from ivqa.finetune.samples import Sample, mirrored
from ivqa.finetune.stages.lessons import LessonStage
from ivqa.finetune.train import plan_stages, resolve
from ivqa.finetune.training_data import MOST_DRAWS
from ivqa.questions.generate import scene_questions
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Part
from ivqa.scoring.prompts import prompt_text
from ivqa.training.loop import Draw
from tests.finetune.people import BOXES, TASKS, data_set, example_of, scene_of

KEEPS_ALL = Mock(random=lambda: 0, choice=min)
BLADE = {"left_leg": "left_calf_prosthesis_functional"}


def answer_of(lesson):
    return lesson.answer_boxes if lesson.kind == "boxes" and lesson.answer_boxes else lesson.answer


def lessons(scene, form):
    """By subject or, where a lesson has none, by the box in its prompt."""
    made = [one for one in scene_lessons(scene, lesson_task(), lambda box: f"|{box}|", KEEPS_ALL) if one.form == form]
    return {(one.question.split("|")[1:] or [one.tags["subject"]])[0]: answer_of(one) for one in made}


def test_difference_is_found_at_its_site_and_nowhere_else():
    scene = scene_of(**BLADE)
    assert lessons(scene, "find_prosthesis") == {"left_calf": [BOXES["left_leg"]], "right_calf": "none"}
    assert lessons(scene, "find_absent_residual_limb")["left_calf"] == "none"
    assert "left_calf" not in lessons(scene, "find_absent_prosthesis")


def test_a_body_is_listed_with_its_boxes_and_each_box_is_named():
    scene = scene_of(right_arm=None, **BLADE)
    scene.people[0].parts.append(Part("left_shoe", (55, 70, 75, 78)))  # on the prosthesis, so no foot
    names = {"left_leg": "left below-knee prosthesis", "left_arm": "hand", "right_leg": "foot"}
    assert lessons(scene, "list_parts") == {"": "; ".join(f"{name} |{BOXES[limb]}|" for limb, name in names.items())}
    assert lessons(scene, "name_part") == {str(BOXES[limb]): name for limb, name in names.items()}
    assert lessons(replace(scene, coverage=frozenset({"limb_differences"})), "list_parts") == {}


def test_each_box_of_a_list_looks_at_its_own_part(stage):
    made = stage(kind=LessonStage, boxes="xyxy_100", lessons_per_image=99)
    image, turns = made.sample(Draw(0, 0))
    batch = made.collator.batch([Sample(image, [one for one in turns if "list_parts" in one.id])]).inputs
    # Of four tokens: the prosthesis is in the last, the hands in the upper two, and the foot in the third.
    assert [token for token, _ in groupby(int(due.argmax()) for due in batch.attention.values())] == [3, 0, 1, 2]


def test_no_lesson_rests_on_a_difficult_part_or_on_what_the_source_does_not_label():
    scene = scene_of(**BLADE)
    assert lessons(replace(scene, coverage=frozenset()), "find_absent_prosthesis") == {}
    scene.people[0].parts[2].difficult = True
    for form in ["find_prosthesis", "find_prostheses", "sites", "list_parts"]:
        assert lessons(scene, form) == {}
    assert str(BOXES["left_leg"]) not in lessons(scene, "name_part")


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
    turns = stage("qwen2_5_vl", LessonStage, lessons_per_image=99).sample(Draw(0, 0)).turns
    box = '{"bbox_2d": [31, 34, 42, 50]}'
    assert [one.answer for one in turns if "find_prostheses" in one.id] == [box]
    assert [one.answer for one in turns if box in one.prompt] == ["left below-knee prosthesis"]


def test_lessons_are_answered_in_the_words_of_the_tasks():
    scene = scene_of(right_arm="right_forearm_residual", **BLADE)
    assert lessons(scene, "sites") == {"": "right below-elbow; left below-knee"}
    assert lessons(scene, "differences") == {"": "a right below-elbow residual limb and a left below-knee prosthesis"}
    assert lessons(scene, "tier") == {"left_leg": "functional"}
    assert [lessons(scene, f"count_{things}")[""] for things in ("differences", "prostheses", "hands")] == [
        "2",
        "1",
        "1",
    ]
    assert [lessons(scene_of(), form)[""] for form in ("sites", "count_differences")] == ["none", "0"]


def test_each_answer_looks_at_what_it_rests_on(stage):
    turns = stage(kind=LessonStage, lessons_per_image=99).sample(Draw(0, 2)).turns
    looks = {turn.id.split("#")[1]: [one.pieces[0].label for one in turn.looks_at] for turn in turns}
    assert looks["sites.1"] == ["left_upper_arm_residual", "right_thigh_prosthesis_articulated"]
    assert looks["find_prostheses.1"] == looks["tier.1"] == ["right_thigh_prosthesis_articulated"]
    assert (looks["count_hands.1"], looks["find_absent_prosthesis.1"]) == (["right_hand"], [])


def test_an_action_is_taught_only_where_it_is_labelled():
    scene = scene_of(**BLADE)
    assert lessons(scene, "name_action") == {"": "running"}
    scene.people[0].action = None
    assert lessons(scene, "name_action") == {}


def test_no_lesson_opens_as_only_a_held_out_wording_does():
    def openings(tasks, kind):
        forms = [form for task in tasks for form in task.forms.values()]
        return {tuple(wording.split()[:2]) for form in forms for wording in getattr(form, kind)}

    tasks = [*TASKS.values(), *benchmark_tasks(2).values()]
    held_out = openings(tasks, "held_out") - openings(tasks, "wordings")
    assert ("Count", "the") in held_out
    assert not held_out & openings([lesson_task()], "wordings")


@pytest.mark.parametrize("count", [0, 2])
def test_questions_of_the_tasks_go_with_the_lessons(stage, count):
    turns = stage(kind=LessonStage, questions_with_lessons=count).sample(Draw(0, 0)).turns
    of_tasks = {question.id for question in example_of(0).questions}
    assert [turn.id in of_tasks for turn in turns] == [False] * 3 + [True] * count


@pytest.mark.parametrize(
    ("changes", "draws"),
    [
        ({}, 3),
        ({"intact_share": 0.1}, 1),
        ({"intact_share": 0.25}, 2),
        ({"intact_share": 0.5}, MOST_DRAWS),
        ({"intact_share": 0.25, "bsi_steps": 0}, 2),
    ],
)
def test_intact_people_are_drawn_more_often_up_to_their_share(settings, tmp_path, changes, draws):
    intact, unlabelled = scene_of(7), replace(scene_of(8), coverage=frozenset({"people"}))
    made = [Example(scene, scene_questions(scene, TASKS)) for scene in (intact, unlabelled)]
    chosen, _, data = resolve(settings(data=data_set(tmp_path / "data", train=[*made, *range(5)]), **changes))
    for planned in plan_stages(chosen, data, tmp_path):
        counts = Counter(data.train.example(index).scene.image_id for index in planned.indices)
        assert counts.pop("7.png") == (1 if planned.name == "align" else draws)
        assert list(counts.values()) == [1] * 6
