"""One decision for each photo, whatever the layout. Terms and labels stay with their own file."""

import base64
import io
import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ivqa.core.errors import IvqaError
from ivqa.data.build import build
from ivqa.parsing.load import load_labelled
from ivqa.scenes.consent import check_photo
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.review.report import review
from ivqa.scenes.source import read_source
from ivqa.scenes.unread_consent import UNREAD_TAG
from tests.scenes.fixtures import figure, only_scene, refusal, save_image, save_labelme

NO, YES = "image,consent\n{},no\n", "image,consent\n{},yes\n"


def source(folder, files, names=("a.jpg", "ward/b.jpg"), first_seed=0):
    for seed, name in enumerate(names, first_seed):
        save_labelme(folder, name, figure(), seed)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize(
    "files",
    [
        {"labels.csv": NO.format("ward/b.jpg"), "ward/labels.csv": YES.format("b.jpg")},
        {"labels.csv": YES.format("ward/b.jpg"), "ward/labels.csv": NO.format("b.jpg")},
        {"labels.csv": "image,person,consent\nward/b.jpg,1,yes\nward/b.jpg,,No\n"},
        {"labels.csv": "image,consent\nward/b.jpg,pending\n", "source.yaml": "consent: yes\n"},
        {"labels.csv": YES.format("ward/b.jpg"), "forms.tsv": "Round 2\nFile name\tConsent\nb\tFALSE\n"},
        {"labels.csv": NO.format("elsewhere/b.png")},
        {"source.yaml": "consent: yes\n", "ward/source.yaml": "consent: no\n"},
        {"labels.csv": YES.format("ward/b.jpg"), "ward/source.yaml": "consent: no\n"},
        {"labels.csv": YES.format("a.jpg"), "source.yaml": "consent: no\n"},
        {"../labels.csv": NO.format("photos/ward/b.jpg"), "labels.csv": YES.format("ward/b.jpg")},
        {"../labels.csv": NO.format("b")},
        {"../Labels.CSV": NO.format("photos/ward/b.jpg")},
        {"../labels.csv": 'image,consent,notes\nphotos/ward/b.jpg,no,"phoned\n"\nz.jpg,yes,\n'},
    ],
)
def test_a_refusal_wins_wherever_it_stands(tmp_path, capsys, files):
    folder = source(tmp_path / "photos", files)
    read = read_source(folder)
    assert ([scene.image_id for scene in read.scenes], [*read.refused]) == (["a.jpg"], ["ward/b.jpg"])
    assert "Left out 1 of 2 photos" in capsys.readouterr().err
    for alone in (lambda: read_source(folder / "ward"), lambda: check_photo(folder / "ward/b.jpg")):
        if "forms.tsv" not in files:  # above the source, only label sheets are read
            with pytest.raises(IvqaError, match="consent is"):
                alone()


@pytest.mark.parametrize("name", ["photos.zip", "elsewhere/link"])
def test_the_sheet_above_an_archive_or_a_linked_folder_refuses(tmp_path, name):
    folder = source(tmp_path / "study/photos", {"../labels.csv": NO.format("photos/ward/b.jpg")})
    if name == "photos.zip":
        given = shutil.make_archive(folder, "zip", folder)
        shutil.rmtree(folder)
    else:
        (given := tmp_path / name).parent.mkdir()
        given.symlink_to(folder)
    assert [*read_source(given).refused] == ["ward/b.jpg"]


@pytest.mark.parametrize(
    ("text", "is_unread"),
    [
        ("image,Consent given\nphotos/a.jpg,no\n", True),
        ("image,notes\nphotos/a.jpg,withdrew in May\n", True),
        ('image,consent\nphotos/a.jpg,"no\n', True),
        ("image,consent,notes\nphotos/a.jpg,yes,blurred\nother/z.jpg,,withdrew in May\n", False),
        ('id,label\n1,"cat\n', False),
    ],
)
def test_what_may_be_a_refusal_in_the_sheet_above_is_noticed(tmp_path, text, is_unread):
    scene = only_scene(source(tmp_path / "photos", {"../labels.csv": text}, ["a.jpg"]))
    assert (UNREAD_TAG in scene.tags) == is_unread


def test_every_encoding_that_a_question_file_embeds_under_a_refused_name_is_left_out(tmp_path):
    rows = []
    for name, quality in (("a.jpg", 90), ("a.jpg", 50), ("b.jpg", 70)):
        Image.open(save_image(tmp_path / "raw.png", seed=ord(name[0]))).save(
            jpeg := io.BytesIO(), "JPEG", quality=quality
        )
        image = base64.b64encode(jpeg.getvalue()).decode()
        rows.append({"image": image, "image_path": name, "question": "How many?", "answer": 1})
    (tmp_path / "q.json").write_text(json.dumps(rows))
    (tmp_path / "labels.csv").write_text(NO.format("a.jpg"))
    assert build(tmp_path / "q.json", tmp_path / "data", split="test").manifest.splits["test"].images == 1


def test_a_row_that_gives_its_folder_is_not_compared_with_every_namesake():
    """In a folder for each participant, thousands of photos may be called front.jpg."""
    names = [f"p{number}/front.jpg" for number in range(50)]
    photos = PhotoNames(names)
    photos._by_stem["front"].append("a namesake that must not be looked at")
    assert photos.match(["p7/front.jpg", "P8\\front"]) == {"p7/front.jpg": [names[7]], "P8\\front": [names[8]]}


def test_another_photo_of_the_same_file_size_is_no_copy(tmp_path):
    folder = source(tmp_path, {"labels.csv": NO.format("a.bmp")}, ["a.bmp", "b.bmp"])
    assert (folder / "a.bmp").stat().st_size == (folder / "b.bmp").stat().st_size
    assert only_scene(folder).image_id == "b.bmp"


def test_a_source_refuses_the_image_of_that_name_which_a_question_file_elsewhere_embeds(tmp_path):
    folder = source(tmp_path / "photos", {"labels.csv": NO.format("a.jpg")})
    image = base64.b64encode(save_image(tmp_path / "encoded anew.png").read_bytes()).decode()
    (questions := tmp_path / "questions/q.json").parent.mkdir()
    questions.write_text(json.dumps([{"image": image, "image_path": "a.jpg", "question": "How many?", "answer": 1}]))
    assert build([folder, questions], tmp_path / "data", split="test").manifest.splits["test"].images == 1


def test_an_annotation_of_one_split_never_takes_the_photo_of_another(tmp_path):
    save_labelme(tmp_path / "labels/train", "a.jpg", figure())
    (tmp_path / "images/test").mkdir(parents=True)
    (tmp_path / "labels/train/a.jpg").rename(tmp_path / "images/test/a.jpg")
    assert "is not in" in refusal(tmp_path)
    (tmp_path / "images/test").rename(tmp_path / "images/train")
    assert only_scene(tmp_path).image_id == "images/train/a.jpg"


def test_the_sources_own_sheet_refuses_against_a_given_one(tmp_path):
    folder = source(tmp_path / "photos", {"labels.csv": NO.format("a.jpg"), "../new.csv": YES.format("a.jpg")})
    assert [*read_source(folder, labels=tmp_path / "new.csv").refused] == ["a.jpg"]


def test_a_copy_of_a_refused_photo_is_refused_though_that_has_no_annotation(tmp_path):
    folder = source(tmp_path, {"labels.csv": NO.format("raw.jpg") + "ward/b.jpg,yes\n"})
    shutil.copy(folder / "ward/b.jpg", folder / "raw.jpg")
    assert UNREAD_TAG not in only_scene(folder).tags


@pytest.mark.parametrize("order", [1, -1])
def test_a_refusal_holds_in_the_other_sources_and_changes_no_other_id(tmp_path, order):
    jan = source(tmp_path / "jan", {"labels.csv": NO.format("a.jpg")}, ["a.jpg"])
    feb = source(tmp_path / "feb", {}, ["a.jpg", "z.jpg"])
    built = build([jan, feb][::order], tmp_path / "data", split="test")
    assert sorted(built.refused) == ["a.jpg", "feb/a.jpg" if order == 1 else "jan/a.jpg"]
    assert built.manifest.splits["test"].images == 1


def test_a_question_file_refuses_an_annotated_photo_and_cannot_bring_one_back(tmp_path):
    folder = source(tmp_path / "photos", {"labels.csv": NO.format("a.jpg")}, ["a.jpg", "b.jpg", "c.jpg"])
    rows = [{"image": "a.jpg", "consent": "yes"}, {"image": "b.jpg", "consent": "no"}]
    (tmp_path / "q.json").write_text(json.dumps([row | {"question": "How many?", "answer": 1} for row in rows]))
    assert sorted(build([folder, tmp_path / "q.json"], tmp_path / "data", split="test").refused) == ["a.jpg", "b.jpg"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_refusal_in_either_pass_holds_for_both(tmp_path, order):
    first = source(tmp_path / "first", {"labels.csv": NO.format("ward/b.jpg")})
    second = source(tmp_path / "second", {}, ["a.jpg", "b.jpg"], first_seed=5)
    assert [image.image_id for image in review(*[first, second][::order]).images] == ["a.jpg"]


def test_a_subfolders_defaults_do_not_reach_other_photos(tmp_path):
    scenes = read_source(source(tmp_path, {"ward/source.yaml": "consent: yes\nlicence: CC0-1.0\n"})).scenes
    assert [(one.consent, one.licence) for one in scenes] == [(None, None), ("yes", "CC0-1.0")]


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        (["IMG_2.png"], ["IMG_2.jpg"]),
        (["IMG_2.jpg", "visit2/IMG_1.jpg"], ["IMG_1.jpg", "IMG_2.jpg"]),
        (["visit2/IMG_1.jpg", "visit2/IMG_5.jpg"], ["IMG_1.jpg", "visit2/IMG_5.jpg"]),
        (["IMG_1.jpg", "visit2/IMG_5.jpg"], ["visit2/IMG_1.jpg"]),
    ],
)
def test_the_row_of_a_photo_that_is_gone_goes_to_no_namesake(tmp_path, names, rows):
    sheet = f"image,action,consent\n{rows[0]},running,yes\n" + "".join(f"{row},,\n" for row in rows[1:])
    read = read_source(source(tmp_path, {"labels.csv": sheet}, names))
    assert {(scene.consent, scene.people[0].action) for scene in read.scenes} == {(None, None)}
    assert "If it means" in read.notices[0]


def test_the_row_of_a_skipped_photo_goes_to_no_namesake(tmp_path):
    files = {"labels.csv": "image,action,consent\nIMG_1.jpg,running,yes\n", "IMG_1.json": '{"shapes": ['}
    scene = only_scene(source(tmp_path, files, ["IMG_1.jpg", "visit2/IMG_1.jpg"]), skip_bad=True)
    assert (scene.consent, scene.people[0].action) == (None, None)


@pytest.mark.parametrize(("namesake", "words"), [("a.png", "may be another photo"), ("visit2/a.jpg", "is not in")])
def test_the_shapes_of_a_photo_that_is_gone_go_to_no_namesake(tmp_path, namesake, words):
    (source(tmp_path, {}, ["a.jpg", "b.jpg"]) / "a.jpg").unlink()
    save_image(tmp_path / namesake, seed=9)
    assert words in refusal(tmp_path)


PATHS = st.builds("{}{}{}".format, *map(st.sampled_from, (["", "x/", "y/", "x/y/"], "ab", [".jpg", ".png"])))


@given(st.sets(PATHS, min_size=1), st.sets(PATHS))
def test_a_whole_path_names_its_own_photo_and_no_row_names_another_kind_of_file(photos, others):
    found = PhotoNames(photos).match(photos | others)
    assert all(found[name] == [name] for name in photos)
    assert all(name[-5:] == typed[-5:] for typed in others for name in found[typed])


def test_the_parsing_commands_heed_a_sheet_beside_a_zip(tmp_path):
    archive = shutil.make_archive(tmp_path / "photos", "zip", source(tmp_path / "made" / "photos", {}))
    (tmp_path / "labels.csv").write_text(NO.format("a.jpg"))
    assert [image.name for image in load_labelled(archive).images] == ["ward/b"]
