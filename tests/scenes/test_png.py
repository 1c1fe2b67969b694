import numpy as np
import pytest
from PIL import Image

from ivqa.body.parts import CLASS_IDS
from ivqa.scenes.source import read_source
from tests.scenes.fixtures import HEIGHT, WIDTH, areas, only_scene, refusal, save_image


def save_ids(path, columns, mode="L", size=(HEIGHT, WIDTH)):
    """A map whose first columns hold these ids."""
    ids = np.zeros(size, np.uint8)
    ids[:, : len(columns)] = columns
    picture = Image.fromarray(np.dstack([ids, ids * 0, ids * 0]) if mode == "RGB" else ids)
    if mode == "P":
        picture.putpalette([value * 37 % 256 for value in range(768)])
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path)


def labels_by_person(scene):
    return {person.id: [part.label for part in person.parts] for person in scene.people}


@pytest.mark.parametrize("mode", ["L", "P"])
def test_cihp_is_read_by_index_with_its_people_and_without_its_previews(tmp_path, mode):
    save_image(tmp_path / "Images" / "1.jpg")
    save_ids(tmp_path / "Category_ids" / "1.png", [10, 18, 19, 14], mode)
    save_ids(tmp_path / "Human_ids" / "1.png", [1, 1, 2, 2], mode)
    save_ids(tmp_path / "Category_rev_ids" / "1.png", [19])
    save_image(tmp_path / "Categories" / "1.png")
    source = read_source(tmp_path)
    assert (source.format, source.scenes[0].image_id) == ("cihp", "Images/1.jpg")
    assert labels_by_person(source.scenes[0]) == {"1": ["torso_skin", "left_shoe"], "2": ["right_shoe"]}
    assert source.notices == ["The label map ignores: left-arm (1)."]


def test_in_lip_ten_is_a_jumpsuit(tmp_path):
    save_image(tmp_path / "train_images" / "1.jpg")
    save_ids(tmp_path / "train_segmentations" / "1.png", [10, 13])
    source = read_source(tmp_path)
    assert (source.format, source.scenes[0].split, labels_by_person(source.scenes[0])) == (
        "lip",
        "train",
        {"1": ["face"]},
    )
    assert "jumpsuits" in source.notices[0]


@pytest.mark.parametrize(
    ("folder", "mode", "ids", "name"),
    [("parsing_annos", "RGB", (3, 24), "mhp_v2"), ("annotations", "L", (11, 9), "mhp_v1")],
)
def test_mhp_has_a_file_for_each_person(tmp_path, folder, mode, ids, name):
    save_image(tmp_path / "images" / "7.jpg")
    save_ids(tmp_path / folder / "7_02_01.png", [ids[0]], mode)
    assert "one of 2 people" in refusal(tmp_path)
    save_ids(tmp_path / folder / "7_02_02.png", [0, ids[1]], mode)
    source = read_source(tmp_path)
    assert (source.format, labels_by_person(source.scenes[0])) == (name, {"1": ["face"], "2": ["left_shoe"]})


def test_without_a_class_list_ids_are_ours_and_regions_apart_are_two_crutches(tmp_path):
    save_image(tmp_path / "images" / "a.png")
    save_ids(tmp_path / "masks" / "a.png", [CLASS_IDS["crutch"], *[0] * 20, CLASS_IDS["crutch"], 255])
    scene = only_scene(tmp_path)
    assert (areas(scene), len(scene.ignored)) == ([("crutch", HEIGHT)] * 2, 1)


@pytest.mark.parametrize("names", ["_background_\nwheelchair\n", "wheelchair\n"])
def test_a_class_list_may_leave_the_background_out(tmp_path, names):
    save_image(tmp_path / "JPEGImages" / "a.jpg")
    save_ids(tmp_path / "SegmentationClass" / "a.png", [1], "P")
    (tmp_path / "class_names.txt").write_text(names)
    assert areas(only_scene(tmp_path)) == [("wheelchair", HEIGHT)]


def test_a_mask_of_the_wrong_size_or_with_colours_is_refused(tmp_path):
    for name in "ab":
        save_image(tmp_path / "images" / f"{name}.jpg")
    save_ids(tmp_path / "masks" / "a.png", [1], size=(45, 60))
    save_ids(tmp_path / "masks" / "b.png", [128])
    message = refusal(tmp_path)
    assert "a.png: is for an image of 60 x 45" in message
    assert "b.png: has the value 128" in message
