import pytest

from ivqa.scenes import masks
from tests.scenes.fixtures import HEIGHT, WIDTH, areas, only_scene, refusal, save_image


def save_cvat(folder, elements, prologue=""):
    save_image(folder / "images" / "Train" / "a.jpg")
    (folder / "annotations.xml").write_text(
        f'<?xml version="1.0" encoding="utf-8"?>{prologue}<annotations><version>1.1</version><meta/>'
        f'<image id="0" name="a.jpg" subset="Train" width="{WIDTH}" height="{HEIGHT}">{elements}</image></annotations>'
    )
    return folder


def test_boxes_polygons_groups_and_attributes(tmp_path):
    scene = only_scene(
        save_cvat(
            tmp_path,
            '<box label="person" xtl="1.5" ytl="2" xbr="50" ybr="80" group_id="3"/>'
            '<polygon label="Left hand" points="60,20;64,20;64,60;60,60" group_id="3">'
            '<attribute name="difficult">true</attribute></polygon>'
            '<box label="wheelchair" xtl="70" ytl="2" xbr="90" ybr="80" group_id="0"/><tag label="indoors"/>',
        )
    )
    (person,) = scene.people
    assert (scene.split, person.id, person.box, person.parts[0].difficult) == ("train", "3", (1.5, 2, 50, 80), True)
    assert areas(scene) == [("left_hand", 160), ("wheelchair", None)]


def test_mask_runs_go_along_the_rows_of_their_box(tmp_path):
    scene = only_scene(save_cvat(tmp_path, '<mask label="face" rle="1, 3, 2" left="5" top="7" width="3" height="2"/>'))
    assert masks.decode(scene.loose_parts[0].mask)[7:9, 5:8].tolist() == [[0, 1, 1], [1, 0, 0]]


def test_rotation_and_z_order(tmp_path):
    turned = '<box label="crutch" xtl="30" ytl="40" xbr="70" ybr="44" rotation="90" z_order="1"/>'
    scene = only_scene(save_cvat(tmp_path, turned + '<ellipse label="face" cx="20" cy="20" rx="10" ry="5"/>'))
    assert [part.box for part in scene.parts()] == [pytest.approx((10, 15, 30, 25)), pytest.approx((48, 22, 52, 62))]


@pytest.mark.parametrize(
    ("elements", "words"),
    [
        ("<box", "broken XML"),
        ('<polygon label="face" points="1,2;3,4;5"/>', "odd number"),
        ('<box label="face" xtl="1,5" ytl="2" xbr="9" ybr="9"/>', "decimal point"),
        ('<mask label="face" rle="1, 99" left="5" top="7" width="3" height="2"/>', "do not fit"),
        ("<a>" * 100_000 + "</a>" * 100_000, "nests more than"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml_is_named(tmp_path, elements, words):
    assert words in refusal(save_cvat(tmp_path, elements))


def test_entities_are_not_expanded(tmp_path):
    assert "broken XML" in refusal(save_cvat(tmp_path, "&a;", '<!DOCTYPE annotations [<!ENTITY a "aaaa">]>'))
