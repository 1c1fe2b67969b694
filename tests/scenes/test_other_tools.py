"""What Roboflow, CVAT, LabelMe and X-AnyLabeling do to the files that pass through them."""

import json
import os

import numpy as np
import pytest
from PIL import ExifTags, Image

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.data.loading import open_split
from ivqa.labelling.folder import PhotoFolder
from ivqa.parsing.classes import read_classes
from tests.scenes.fixtures import HEIGHT, WIDTH, figure, only_scene, refusal, save_image, save_labelme, shape


@pytest.mark.parametrize("split", ["7:1:2", None])
def test_roboflows_copies_share_a_split(split, tmp_path):
    for photo in range(6):
        for copy, folder in enumerate(("train", "train", "test" if photo < 3 else "train")):
            save_labelme(tmp_path / "source" / folder, f"p{photo}_jpg.rf.{copy}.jpg", figure(), seed=3 * photo + copy)
    splits = ivqa.build(tmp_path / "source", tmp_path / "data", split=split).manifest.splits
    pairs = {(one.scene.group, name) for name in splits for one in open_split(tmp_path / "data", name).examples()}
    assert len(pairs) == 6


def test_a_copy_that_may_be_flipped_is_read_without_its_sides(tmp_path):
    limbs = {"left_calf": "left_calf_prosthesis", "left_thigh": "left_calf_residual"}
    for folder in ("train", "valid"):
        save_labelme(tmp_path / folder, f"{folder}_jpg.rf.1.jpg", figure(limbs))
    (tmp_path / "README.roboflow.txt").write_text("Augmentation:\n* 50% probability of horizontal flip\n")
    source = ivqa.read_source(tmp_path)
    train, valid = ({part.label for part in scene.parts()} for scene in source.scenes)
    assert train == {"prosthesis", "hair", "face", "upper_clothes"} and "left_calf_prosthesis" in valid
    assert "intact_parts" not in source.scenes[0].coverage and "flipped" in source.notices[0]


def test_cvats_rotation_turns_a_coco_box(tmp_path):
    save_image(tmp_path / "a.png")
    box = {"image_id": 1, "category_id": 1, "bbox": [55, 15, 10, 60], "attributes": {"rotation": 90}}
    named = {"images": [{"id": 1, "file_name": "a.png"}], "categories": [{"id": 1, "name": "crutch"}]}
    (tmp_path / "instances.json").write_text(json.dumps(named | {"annotations": [box]}))
    assert only_scene(tmp_path).loose_parts[0].box == pytest.approx((30, 40, 90, 50))


def save_masks(folder, classes, value):
    save_image(folder / "images/a.png")
    (folder / "masks").mkdir()
    Image.fromarray(np.pad(np.full((HEIGHT - 20, WIDTH - 20), value, np.uint8), 10)).save(folder / "masks/a.png")
    (folder / "classes.txt").write_text("\n".join(classes))
    return folder


def test_labelmes_class_list_starts_at_minus_one(tmp_path):
    save_masks(tmp_path, ["__ignore__", "_background_", "wheelchair", "crutch"], 2)
    assert [part.label for part in only_scene(tmp_path).parts()] == ["crutch"]
    assert read_classes(tmp_path / "classes.txt").id_of("crutch") == 2


def test_masks_of_0_and_255_are_explained(tmp_path):
    truth = save_masks(tmp_path / "truth", ["background", "crutch"], 255)
    assert "255" in ivqa.read_source(truth).notices[0]
    with pytest.raises(IvqaError, match="255 marks ignored pixels"):
        ivqa.score_parsing(truth, save_masks(tmp_path / "predicted", ["background", "crutch"], 1))


def upside_down(folder, **keys):
    record = save_labelme(folder, "a.jpg", [shape("crutch", (5, 5, 20, 60), **keys.pop("of_shape", {}))], **keys)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    save_image(folder / "a.jpg", exif=exif)
    return record


OURS = {"version": "2.4.0", "ivqa": {"state": "done"}}


@pytest.mark.parametrize("keys", [{"version": "3.2.2"}, {"version": "2.4.0"}, OURS | {"of_shape": {"kie_linking": []}}])
def test_what_xanylabeling_saved_on_a_turned_photo_is_refused(keys, tmp_path):
    upside_down(tmp_path, **keys)
    assert "without its EXIF rotation" in refusal(tmp_path)
    with pytest.raises(IvqaError, match="without its EXIF rotation"):
        PhotoFolder(tmp_path).open("a.jpg")


@pytest.mark.parametrize("keys", [{"version": "5.5.0"}, {"version": "3.16.7"}, OURS])
def test_shapes_that_were_drawn_upright_stay_when_xanylabeling_turns_the_photo(keys, tmp_path):
    upside_down(tmp_path / "photos", **keys)
    assert only_scene(tmp_path).loose_parts[0].box == (5, 5, 20, 60)
    turn_as_xanylabeling_does(tmp_path / "photos/a.jpg")
    source = ivqa.read_source(tmp_path)
    assert (source.scenes[0].loose_parts[0].box, source.notices) == ((5, 5, 20, 60), [])


def test_shapes_from_before_xanylabeling_turned_the_photo_are_refused_until_saved_again(tmp_path):
    record = upside_down(tmp_path / "photos", version="3.2.2")
    turn_as_xanylabeling_does(tmp_path / "photos/a.jpg")
    assert "was saved before X-AnyLabeling applied" in refusal(tmp_path / "photos")
    record.touch()
    assert only_scene(tmp_path / "photos").loose_parts


def turn_as_xanylabeling_does(photo):
    backup = photo.parents[1] / "x-anylabeling-exif-backup" / photo.name
    backup.parent.mkdir()
    photo.rename(backup)
    Image.open(backup).rotate(180).save(photo)
    for seconds, file in enumerate([backup, photo.with_suffix(".json")], 1):
        os.utime(file, (seconds * 10**8,) * 2)
