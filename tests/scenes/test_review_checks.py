import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ivqa.body.parts import mirrored_label
from ivqa.scenes import masks
from ivqa.scenes.outlines import trace
from ivqa.scenes.review.checks import check_scenes, rare_classes, scene_findings
from ivqa.scenes.scene import Part, Scene
from ivqa.scenes.source import read_source
from tests.scenes.fixtures import FACING, figure, only_scene, save_labelme, shape


def checks_of(folder, shapes):
    save_labelme(folder, "a.png", shapes)
    return {finding.check for finding in scene_findings(only_scene(folder))}


@pytest.mark.parametrize(
    ("changes", "checks"),
    [
        ({}, set()),
        ({"left_calf": "left_calf_residual", "left_shoe": None}, set()),
        ({"left_calf": "left_calf_prosthesis_cosmetic"}, set()),  # a prosthesis may wear a shoe
        ({"left_thigh": "left_thigh_residual", "left_calf": "left_thigh_prosthesis"}, set()),
        ({"left_thigh": "left_thigh_residual", "left_calf": "left_calf_prosthesis"}, {"two_ends"}),
        ({"left_calf": "left_calf_prosthesis_cosmetic", "left_shoe": "left_calf_prosthesis_functional"}, {"two_ends"}),
        ({"left_forearm": "left_forearm_residual"}, {"beyond_end"}),
        ({"left_forearm": "left_forearm_prosthesis"}, {"beyond_end"}),
        ({"left_calf": "left_calf_residual"}, {"beyond_end"}),
        (
            {"left_forearm": "left_forearm_residual", "left_hand": "right_forearm_prosthesis", "right_hand": None},
            {"prosthesis_side"},
        ),
        ({"right_calf": "left_calf_prosthesis", "right_thigh": None, "right_shoe": None}, {"prosthesis_side"}),
        ({"left_forearm": "right_forearm"}, {"side_swap"}),
        ({"left_hand": "right_hand", "left_forearm": None}, {"side_swap"}),
        ({label: mirrored_label(label) for label in FACING}, {"side_swap"}),
        ({label: mirrored_label(label) for label in FACING} | {"face": "hair"}, set()),  # seen from behind
        ({"face": "hair"}, {"side_swap"}),
    ],
)
def test_anatomy_and_sides(tmp_path, changes, checks):
    assert checks_of(tmp_path, figure(changes)) == checks


@pytest.mark.parametrize(("near_arm", "checks"), [("right", set()), ("left", {"side_swap"})])
def test_someone_who_faces_the_images_right_has_their_right_arm_in_front(tmp_path, near_arm, checks):
    boxes = {"person": (20, 2, 50, 86), "hair": (26, 2, 36, 18), "face": (36, 6, 41, 18)}
    boxes |= {"upper_clothes": (24, 18, 44, 50), f"{near_arm}_upper_arm": (31, 22, 37, 40)}
    assert checks_of(tmp_path, [shape(label, box, 1) for label, box in boxes.items()]) == checks


@pytest.mark.parametrize(
    ("extra", "checks"),
    [
        (shape("hat", (100, 5, 110, 15)), {"no_person"}),
        (shape("hat", (28, 0, 40, 4), 11), {"no_person"}),
        (shape("hat", (100, 5, 110, 15), 1), {"no_person"}),
        (shape("face", (100, 5, 110, 15), 1), {"no_person"}),  # a neighbour's, smaller than the person's own
        (shape("wheelchair", (90, 40, 115, 80)), set()),
        (shape("prosthesis", (100, 5, 110, 35), flags={"no_person": True}), set()),
    ],
)
def test_parts_with_no_person(tmp_path, extra, checks):
    assert checks_of(tmp_path, [*figure(), extra]) == checks


@pytest.mark.parametrize(
    ("points", "is_broken"),
    [
        ([[80, 10], [110, 10]], True),
        ([[80, 10], [110, 40], [110, 10], [80, 40]], True),
        ([[80, 10], [90, 10], [90, 20], [86, 20], [85, 85], [84, 20], [80, 20]], True),
        ([[80, 10], [110, 10], [95, 20], [110, 40], [80, 40]], False),
        ([[80, 10], [110, 10], [110, 41], [111, 40], [80, 40]], False),  # a harmless loop
        ([[80, 10], [90, 10], [90, 20], [100, 40], [100, 60], [115, 60], [100, 40], [90, 20], [80, 20]], False),
    ],
    ids=["two points", "bow tie", "stray point", "concave", "tiny loop", "island wound the other way"],
)
def test_broken_polygons(tmp_path, points, is_broken):
    drawn = shape("wheelchair", (0, 0, 1, 1), points=points)
    assert checks_of(tmp_path, [drawn]) == ({"broken_polygon"} if is_broken else set())


def test_near_duplicates_are_flagged_unless_they_share_a_group(rendered, tmp_path):
    for name in ("a", "b", "c"):
        shutil.copy(rendered / ("000002.jpg" if name == "c" else "000000.jpg"), tmp_path / f"{name}.jpg")
        (tmp_path / f"{name}.json").write_text(json.dumps({"shapes": []}))
    findings = check_scenes(read_source(tmp_path).scenes)
    assert {name: str(found[0]) for name, found in findings.items()} == {
        "a.jpg": "Looks like b.jpg.",
        "b.jpg": "Looks like a.jpg.",
    }
    (tmp_path / "labels.csv").write_text("image,group\na.jpg,1\nb.jpg,1\n")
    assert not check_scenes(read_source(tmp_path).scenes)


def test_a_class_with_no_object_is_rare_only_within_the_coverage(tmp_path):
    save_labelme(
        tmp_path, "a.png", [shape("wheelchair", (n, 0, n + 5, 9)) for n in range(10)] + [shape("hat", (0, 0, 5, 5))]
    )
    assert rare_classes(read_source(tmp_path)) == {"hat": 1}
    (tmp_path / "source.yaml").write_text("coverage: [aids]")
    assert rare_classes(read_source(tmp_path)) == {"crutch": 0, "hat": 1}


def test_real_annotations_raise_no_alarm(shared):
    for name in ("prosthesis", "wheelchair_coco", "coco/persons", "yolo/polygons", "labelme/instances"):
        assert not check_scenes(read_source(shared / "real" / name).scenes)


def test_a_residual_thigh_may_touch_the_other_thigh(tmp_path):
    shapes = figure({"left_thigh": None, "left_calf": None, "left_shoe": None, "right_calf": None})
    assert not checks_of(tmp_path, [*shapes, shape("left_thigh_residual", (30, 46, 38, 58), 1)])


@given(st.integers(0, 10**6))
def test_traced_outlines_with_holes_and_touching_corners_are_not_broken(seed):
    pixels = (np.random.default_rng(seed).random((18, 24)) < 0.55).repeat(5, 0).repeat(5, 1)
    mask = masks.encode(pixels)
    spokes = Part("wheelchair", masks.box(mask), mask, polygons=tuple(trace(mask, in_one_piece=True)))
    assert not scene_findings(Scene("a", b"", 120, 90, loose_parts=[spokes]))
