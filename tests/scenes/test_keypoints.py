import json
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ivqa
from ivqa.body.parts import LIMBS
from ivqa.data.loading import open_split
from ivqa.data.reviewed import _all_askable, key_of
from ivqa.data.split import cases_of
from ivqa.extraction.facts import limb_facts
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.formats import keypoints
from ivqa.scenes.scene import Part, Scene
from ivqa.scoring.verdicts import Answer, score_reply
from tests.scenes import poses
from tests.scenes.fixtures import only_scene, refusal, save_image
from tests.scenes.poses import ABSENT, BIOLOGICAL, PROSTHETIC, as_ldpose, save_poses, small_propose, stick_figure


def source_of(folder, *people, **options):
    save_image(folder / "a.jpg", poses.SIZE)
    save_poses(folder / "poses.json", {"a.jpg": people}, **options)
    return folder


def asked(scene):
    return {key[1:]: question for key, question in _all_askable(scene, load_tasks()).items()}


def changed(person, kinds=None, visibility=None):
    for index, kind in (kinds or {}).items():
        person["keypoint_types"][index] = kind
    for index, seen in (visibility or {}).items():
        person["keypoints"][3 * index + 2] = seen
    return person


def differences(scene):
    return [part.label + "?" * part.difficult for part in scene.parts() if part.meaning.is_difference]


@pytest.mark.parametrize(
    ("person", "expected"),
    [
        (stick_figure(), []),
        (stick_figure(left_leg=(1, True)), ["left_calf_prosthesis"]),
        (stick_figure(right_leg=(0, True)), ["right_thigh_prosthesis"]),
        (stick_figure(right_arm=(0, False)), ["right_upper_arm_residual"]),
        (stick_figure(left_arm=(1, False)), ["left_forearm_residual"]),
        (changed(stick_figure(left_leg=(1, True)), {15: ABSENT, 19: ABSENT}), ["left_calf_prosthesis"]),  # a blade
        (changed(stick_figure(left_leg=(0, True)), {13: ABSENT}), ["left_thigh_prosthesis"]),  # a pylon with no knee
        (changed(stick_figure(left_leg=(1, True)), visibility={13: 0}), ["prosthesis?"]),
        (changed(stick_figure(left_leg=(0, True)), {11: PROSTHETIC}), ["prosthesis?"]),
        (changed(stick_figure(), {17: ABSENT}), ["residual_limb?"]),  # a partial hand
        (changed(stick_figure(left_arm=(1, False)), visibility={25: 1}), ["left_forearm_residual?"]),
        (changed(stick_figure(left_arm=(1, False)), {7: ABSENT}), ["left_forearm_residual?"]),
        (changed(stick_figure(left_arm=(1, True)), visibility={9: 0, 17: 0}), ["left_forearm_prosthesis?"]),
        (changed(stick_figure(), visibility={27: 2}), []),  # an absent end may be marked visible
    ],
)
def test_a_limb_is_read_from_its_end_or_its_highest_prosthetic_joint(person, expected, tmp_path):
    assert differences(only_scene(source_of(tmp_path, person, category="person_merged"))) == expected


def test_propose_is_asked_what_it_answers(tmp_path):
    questions = asked(only_scene(source_of(tmp_path, stick_figure(left_leg=(1, True), right_arm=(0, False)))))
    counts = {form: one.answer_count for (form, *_), one in questions.items() if one.kind == "count"}
    assert counts == {"limb_differences": 2, "prostheses": 1, "people": 1, "hands": 1, "feet": 1}
    assert questions["description", "1", ""].facts == ["right_upper_arm_residual", "left_calf_prosthesis"]
    assert questions["all_residual_limbs", None, ""].answer_points == [(20, 58)]
    assert not {"action", "instruction"} & {one.task for one in questions.values()}


@pytest.mark.parametrize("declared", ["", "coverage: [people, limb_differences, intact_parts]"])
def test_ldpose_is_not_asked_whether_a_limb_is_bare(declared, tmp_path):
    (source_of(tmp_path, as_ldpose(stick_figure(left_leg=(1, False)))) / "source.yaml").write_text(declared)
    assert {form for form, *_ in asked(only_scene(tmp_path))} == {"limb_differences", "people", "sites", "structure"}


def test_someone_without_points_stops_questions_on_limbs(tmp_path):
    source_of(tmp_path, stick_figure(), stick_figure(100) | {"keypoints": [0] * 93})
    assert {form: one.answer for (form, *_), one in asked(only_scene(tmp_path)).items()} == {"people": "2"}


def test_a_hidden_hand_stops_the_count_of_hands(tmp_path):
    questions = asked(only_scene(source_of(tmp_path, changed(stick_figure(), visibility={17: 1}))))
    assert ("prostheses", None, "") in questions and ("hands", None, "") not in questions


def test_plain_coco_says_nothing_of_limbs_until_that_is_declared(shared, tmp_path):
    folder = shutil.copytree(shared / "real/coco_keypoints", tmp_path / "coco")
    source = ivqa.read_source(folder)
    assert (len(source.scenes), {form for scene in source.scenes for form, *_ in asked(scene)}) == (14, {"people"})
    (folder / "source.yaml").write_text("coverage: [people, limb_differences, intact_parts]")
    questions = [one for scene in ivqa.read_source(folder).scenes for one in asked(scene).values()]
    assert {one.answer for one in questions if one.form in ("prostheses", "limb_differences")} == {"0"}
    assert "sites" in {one.form for one in questions} and "hands" not in {one.form for one in questions}


def test_other_sets_of_25_points_are_not_ldpose(tmp_path):
    names = [*["point"] * 19, "LBigToe", "LSmallToe", "LHeel", "RBigToe", "RSmallToe", "RHeel"]
    scene = only_scene(source_of(tmp_path, {"bbox": [5, 5, 50, 90], "keypoints": [9, 9, 2] * 25}, names=names))
    assert (list(scene.parts()), scene.coverage) == ([], {"people"})


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"keypoint_types": None}, "needs 31 `keypoint_types`"),
        ({"keypoints": [1, 1, 2] * 30}, "has 90 numbers"),
        ({"keypoints": [1, 1, 0.7] * 31}, "not 0, 1 or 2"),
    ],
)
def test_a_faulty_person_is_named(fault, message, tmp_path):
    said = refusal(source_of(tmp_path, stick_figure(), stick_figure(), stick_figure() | fault | {"id": 7}))
    assert "annotation 7 of a.jpg" in said and message in said


@given(
    st.lists(st.tuples(st.integers(-50, 300), st.integers(-50, 300), st.integers(0, 2)), min_size=31, max_size=31),
    st.lists(st.integers(0, 2), min_size=31, max_size=31),
)
def test_no_prosthesis_is_lost_and_a_clear_part_holds_its_point(points, kinds):
    scene, person = Scene("a.jpg", b"", *poses.SIZE), Part("person", (10, 10, 90, 200), person_id="1")
    keypoints.add_parts(scene, person, keypoints.PROPOSE, [number for point in points for number in point], kinds)
    if PROSTHETIC in kinds[5:23] and not scene.unanswered:
        assert any(part.meaning.kind == "prosthesis" for part in scene.loose_parts)
    for part in (one for one in scene.loose_parts if not one.difficult):
        (x, y), (left, top, right, bottom) = part.points[0], part.box
        assert left <= x <= right and top <= y <= bottom


def test_a_folder_a_zip_and_a_download_give_one_data_set(tmp_path):
    small_propose(tmp_path / "ProPose")
    archive = shutil.make_archive(tmp_path / "download/ProPose", "zip", tmp_path, "ProPose")
    sources = [tmp_path / "ProPose", archive, tmp_path / "download"]
    first, *others = (ivqa.build(one, tmp_path / f"data{number}").manifest.splits for number, one in enumerate(sources))
    assert {name: one.images for name, one in first.items()} == {"train": 4, "validation": 4, "test": 4}
    assert others == [first, first]
    stored = {one.scene.image_id: one.scene.people for one in open_split(tmp_path / "data0").examples()}
    assert all(stored[one.image_id] == one.people for one in ivqa.read_source(archive).scenes if one.split == "test")


def test_ldposes_splits_may_use_the_same_names(tmp_path):
    for seed, split in enumerate(("train", "val")):
        save_image(tmp_path / f"ldpose_{split}/1.jpg", poses.SIZE, seed)
        save_poses(tmp_path / f"annotations/ldpose_{split}.json", {"1.jpg": [as_ldpose(stick_figure())]})
    splits = {scene.image_id: scene.split for scene in ivqa.read_source(tmp_path).scenes}
    assert splits == {"ldpose_train/1.jpg": "train", "ldpose_val/1.jpg": "validation"}


@pytest.mark.parametrize("to", ["xanylabeling", "coco", "yolo"])
@pytest.mark.parametrize("layout", [dict, as_ldpose])
def test_a_converted_copy_gives_no_other_answer(to, layout, tmp_path):
    person = changed(stick_figure(left_leg=(1, False)), visibility={17: 1})
    ivqa.convert(source_of(tmp_path / "poses", layout(person)), tmp_path / "copy", to)
    before, after = (
        {key: (one.answer_points, sorted(one.answer)) for key, one in asked(only_scene(tmp_path / name)).items()}
        for name in ("poses", "copy")
    )
    assert after == ({key: before[key] for key in before if key[0] == "people"} if to == "yolo" else before)


@pytest.mark.parametrize(
    ("box", "earned"), [([12, 38, 28, 58], 2), ([18, 56, 22, 60], 2), ([12, 30, 28, 52], 0), ([0, 0, 200, 240], 0)]
)
def test_a_box_must_hold_the_point_and_not_the_whole_person(box, earned, tmp_path):
    ivqa.build(source_of(tmp_path / "poses", stick_figure(right_arm=(0, False))), tmp_path / "data", split="test")
    (case,) = (one for one in open_split(tmp_path / "data").cases() if one.question.task == "limb_grounding")
    assert score_reply(case, Answer(id="", reply=json.dumps(box)), "xyxy_pixels").earned == earned


@pytest.mark.slow
@pytest.mark.parametrize("images", [6, pytest.param(200, marks=pytest.mark.exhaustive)])
def test_rendered_keypoints_give_the_answers_of_their_masks(images, tmp_path):
    rendered = {scene.image_id: (scene, people) for scene, people in map(poses.rendered_poses, range(images))}
    layouts = {"ProPose": dict, "ProPose without ends in sockets": poses.without_socket_ends, "LDPose": as_ldpose}
    for name, layout in layouts.items():
        folder, tally = tmp_path / name, Counter()
        written = {key: one for key, one in rendered.items() if name != "LDPose" or not has_partial_limb(one[1])}
        save_poses(folder / "test.json", {key: [*map(layout, one[1])] for key, one in written.items()}, size=None)
        for scene, _ in rendered.values():
            (folder / scene.image_id).write_bytes(scene.image)
        ivqa.build(folder, tmp_path / f"{name} data")
        split = open_split(tmp_path / f"{name} data")
        for example in split.examples():
            example.questions += _all_askable(example.scene, load_tasks()).values()
            truth = _all_askable(plainly_seen(rendered[example.scene.image_id][0]), load_tasks())
            for case in cases_of(example, split.tasks):
                assert agrees(case, truth[key_of(case.question)]), (name, case.question)
                tally[case.question.task] += 1
        print(name, len(written), dict(tally))
        assert tally["limb_classification"] > images / 2
        assert ("description" in tally) == (name != "LDPose")


def has_partial_limb(people):
    """LDPose has no point for a limb that ends in a partial hand or foot."""
    kinds = [person["keypoint_types"] for person in people]
    limbs = [*map(poses.limb_indices, LIMBS)]
    return any(one[tips[0]] == ABSENT and one[joints[2]] == BIOLOGICAL for one in kinds for joints, tips, _ in limbs)


def plainly_seen(scene):
    """The renderer marks a part as difficult by its size and angle too, which keypoints do not record."""
    people = [
        replace(one, id=str(number), difficult=False, parts=[replace(part, difficult=False) for part in one.parts])
        for number, one in enumerate(scene.people, 1)
    ]
    return replace(scene, people=people)


def agrees(case, true):
    question = case.question
    if question.kind == "boxes":
        reply = Answer(id="", reply=json.dumps(np.round(true.answer_boxes).tolist()) if true.answer_boxes else "none")
        return score_reply(case, reply, "xyxy_pixels").outcome == "correct"
    if question.kind == "text":
        return limb_facts(question.facts) == limb_facts(true.facts)
    right = ({one.option_labels[index] for index in one.answer_indices} for one in (question, true))
    return next(right) == next(right) and question.answer_count == true.answer_count
