import json
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pycocotools.coco import COCO

from ivqa.body.parts import CLASSES
from ivqa.scenes import masks
from ivqa.scenes.convert import convert
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.outlines import trace
from ivqa.scenes.settings import ALL_COVERED, SourceSettings, write_settings
from ivqa.scenes.sheet import write_sheet
from ivqa.scenes.source import read_source
from tests.scenes.fixtures import only_scene, save_labelme, shape, two_people


@pytest.fixture
def source(tmp_path):
    scene = two_people(tmp_path / "source")
    write_labelme(scene, tmp_path / "source", mask_shapes=False)
    write_sheet(tmp_path / "source" / "labels.csv", [scene])
    return tmp_path / "source"


def contents(scene):
    people = [
        (person.action, sorted((part.label, part.mask["counts"]) for part in person.parts)) for person in scene.people
    ]
    return people, [part.label for part in scene.loose_parts], scene.split, scene.group


def test_a_written_scene_reads_back_exactly(tmp_path):
    scene = replace(two_people(tmp_path), coverage=frozenset(ALL_COVERED), tags={"twin": "a"}, licence="CC0-1.0")
    for person in scene.people:
        person.tags["twin"] = "a"
    write_labelme(scene, tmp_path)
    write_sheet(tmp_path / "labels.csv", [scene])
    write_settings(tmp_path, SourceSettings(coverage=list(ALL_COVERED)))
    source = read_source(tmp_path)
    assert source.scenes == [scene]
    assert not source.notices


@pytest.mark.parametrize("to", ["xanylabeling", "labelme", "coco", "masks"])
def test_people_parts_and_the_sheet_survive(source, tmp_path, to):
    convert(source, tmp_path / "out", to)
    assert contents(only_scene(tmp_path / "out")) == contents(only_scene(source))


def test_rendered_scenes_survive_xanylabeling_coco_masks_and_back(rendered, tmp_path):
    place = rendered
    for to in ("coco", "masks", "xanylabeling"):
        convert(place, place := tmp_path / to, to)
    compared = 0
    for before, after in zip(read_source(rendered).scenes, read_source(place).scenes, strict=True):
        for one, other in zip(before.people, after.people, strict=True):
            assert one.action == other.action
            assert sorted(part.label for part in one.parts if part.label in CLASSES) == sorted(
                part.label for part in other.parts
            )
            for part in one.parts:
                if part.label in CLASSES and masks.area(part.mask) > 400:
                    assert max(masks.iou(part.mask, to.mask) for to in other.parts if to.label == part.label) >= 0.98
                    compared += 1
    assert compared > 20


@given(st.integers(0, 10**6), st.floats(0.2, 0.9), st.booleans())
def test_traced_outlines_fill_to_their_mask_with_holes_and_islands(seed, density, in_one_piece):
    pixels = (np.random.default_rng(seed).random((7, 9)) < density).repeat(3, 0).repeat(2, 1)
    pixels[0, 0] = True
    outlines = trace(masks.encode(pixels), in_one_piece)
    assert masks.iou(masks.encode(pixels), masks.from_polygons(outlines, 18, 21)) >= 0.99
    assert len(outlines) == 1 or not in_one_piece


def test_pycocotools_reads_our_coco(source, tmp_path):
    convert(source, tmp_path / "out", "coco")
    coco = COCO(tmp_path / "out" / "annotations.json")
    assert [coco.annToMask(one).sum() for one in coco.anns.values()] == [one["area"] for one in coco.anns.values()]


def test_convert_says_what_a_format_cannot_hold(source, tmp_path, cli):
    save_labelme(source, "b.png", [shape("left_calf_prosthesis", (1, 1, 9, 9), 1), shape("dog", (20, 1, 29, 9))])
    as_masks, as_yolo = (cli("convert", source, "--to", to, "--out", tmp_path / to).out for to in ("masks", "yolo"))
    assert "without a site or tier" in as_masks
    assert "`difficult` marks" in as_yolo
    assert np.asarray(Image.open(tmp_path / "masks" / "semantic" / "b.png"))[4, 4] == 255
    assert read_source(tmp_path / "masks").unknown == read_source(tmp_path / "yolo").unknown == {"dog": 1}


def test_convert_writes_a_class_list_and_never_overwrites(source, tmp_path, cli):
    assert cli("convert", source, "--out", tmp_path / "out").status == 0
    assert set(CLASSES) < set((tmp_path / "out" / "classes.txt").read_text().split())
    for out in (tmp_path / "out", source / "inside"):
        assert cli("convert", source, "--out", out).status == 2
    assert not (source / "inside").exists()


def test_inspect_prints_json_alone_and_draws(source, tmp_path, cli):
    save_labelme(source, "b.png", [shape("left calf residul", (1, 1, 9, 9))])
    done = cli("inspect", source, "--json", "--draw", tmp_path / "sheet.png")
    summary = json.loads(done.out)
    assert (done.status, summary["format"], summary["images"], summary["persons"]) == (0, "labelme", 2, 2)
    assert (summary["parts"]["crutch"], summary["unknown"]) == (2, {"left calf residul": 1})
    assert Image.open(tmp_path / "sheet.png").width == 2 * 640
    said = cli("inspect", source).out
    assert "nearest: left_calf_residual" in said
    assert [one["person"] for one in summary["owners"]] == [None, "0", "7"]
    assert re.search(r"nobody +wheelchair.* 7 +right_calf_prosthesis_functional", said, re.DOTALL)


def test_an_id_too_long_for_a_number_is_written_as_text(tmp_path):
    save_labelme(tmp_path / "source", "a.png", [shape("face", (1, 1, 9, 9), "9" * 5000)])
    convert(tmp_path / "source", tmp_path / "out")
    assert only_scene(tmp_path / "out").people[0].id == "9" * 5000
