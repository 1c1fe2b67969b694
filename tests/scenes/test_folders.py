import json
import shutil
import unicodedata
import zipfile

import openpyxl
import pytest
from PIL import Image

from ivqa.scenes.formats.shapes import MAX_POLYGON_POINTS, MAX_SHAPES_PER_IMAGE
from ivqa.scenes.source import read_source
from tests.scenes.fixtures import only_scene, refusal, save_image, save_labelme, shape

FACE = shape("face", (10, 10, 30, 30), 1)


def test_nested_split_folders_and_non_latin_names_read_the_same_from_a_zip(tmp_path):
    names = {"Train/day 1/写真.jpg": "train", "test/фото.webp": "test", "valid/café.png": "validation"}
    for name in names:
        save_labelme(tmp_path / "export", unicodedata.normalize("NFD", name), [FACE])
    (tmp_path / "export" / "Train" / "._写真.json").write_bytes(b"\0\5\26\7")
    archive = shutil.make_archive(tmp_path / "export", "zip", tmp_path, "export")
    for path in (tmp_path / "export", archive):
        assert {scene.image_id: scene.split for scene in read_source(path).scenes} == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_json_is_read_as_windows_saves_it(tmp_path, encoding):
    file = save_labelme(tmp_path, "é.png", [shape("béquille", (1, 1, 9, 9))])
    file.write_text(json.dumps(json.loads(file.read_text()), ensure_ascii=False), encoding=encoding)
    assert read_source(tmp_path).unknown == {"béquille": 1}


def test_a_fault_in_an_archive_names_the_archive(tmp_path):
    save_labelme(tmp_path / "export", "a.png", [], imageWidth=7)
    archive = shutil.make_archive(tmp_path / "export", "zip", tmp_path / "export")
    assert f"{archive}/a.json" in refusal(archive)


@pytest.mark.parametrize(
    "name", ["../escaped.json", "a\\..\\..\\escaped.json", "{folder}/escaped.json", "C:/escaped.json"]
)
def test_an_archive_cannot_write_outside_its_folder(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo(name.format(folder=tmp_path)), "{}")
    assert "points outside the archive" in refusal(tmp_path / "a.zip")
    assert [entry.name for entry in tmp_path.iterdir()] == ["a.zip"]


@pytest.mark.parametrize("stated", ["../private.png", "{folder}/private.png"])
def test_a_stated_path_cannot_bring_in_an_image_from_outside(tmp_path, stated):
    save_image(tmp_path / "private.png")
    file = save_labelme(tmp_path / "source", "a.png", [], imagePath=stated.format(folder=tmp_path))
    file.with_suffix(".png").unlink()
    assert "is not in" in refusal(tmp_path / "source")


def test_a_link_back_to_a_parent_is_not_walked_forever(tmp_path):
    save_labelme(tmp_path / "a", "a.png", [FACE])
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    assert only_scene(tmp_path).image_id == "a/a.png"


def test_a_missing_or_unrecognised_source_is_refused(tmp_path):
    assert "no such file" in refusal(tmp_path / "nothing")
    save_image(tmp_path / "a.png")
    assert "no annotations" in refusal(tmp_path)


def test_source_yaml_states_coverage_and_terms(tmp_path):
    save_labelme(tmp_path, "a.png", [shape("wheelchair", (1, 1, 9, 9))])
    assert only_scene(tmp_path).coverage == {"wheelchairs"}
    (tmp_path / "source.yaml").write_text("Coverage: People, aids\nlicense: CC0-1.0\nconsent: yes\n")
    scene = only_scene(tmp_path)
    assert (scene.coverage, scene.licence, scene.consent) == ({"people", "wheelchairs", "crutches"}, "CC0-1.0", "yes")
    (tmp_path / "source.yaml").write_text("format_version: 2\nsomething: new\n")
    assert "Upgrade ivqa" in refusal(tmp_path)


def test_an_image_of_too_many_pixels_is_refused_from_its_header(tmp_path):
    save_labelme(tmp_path, "a.png", [])
    Image.new("1", (13_000, 13_000)).save(tmp_path / "a.png")
    assert "has over 150,000,000 pixels" in refusal(tmp_path)


def test_an_oversized_annotation_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(3 * 1024**3)
    assert "is over 2 GB" in refusal(tmp_path)


def test_an_archive_that_would_swell_is_refused_before_unpacking(tmp_path, monkeypatch):
    monkeypatch.setattr("ivqa.scenes.folder.MAX_UNZIPPED_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.json", bytes(2 * 10**6))
    assert "would unpack to 2,000,000 bytes" in refusal(tmp_path / "a.zip")


def test_a_workbook_with_a_cell_in_its_far_corner_is_refused(tmp_path):
    save_labelme(tmp_path, "a.png", [FACE])
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD1048576"] = "image", "stray"
    workbook.save(tmp_path / "labels.xlsx")
    assert "reaches to row 1,048,576 and column 16,384" in refusal(tmp_path)


def test_deeply_nested_json_is_refused(tmp_path):
    save_labelme(tmp_path, "a.png", []).write_text('{"shapes": ' + "[" * 100_000 + "]" * 100_000 + "}")
    assert "nests too deeply" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("shapes", "words"),
    [
        ([FACE | {"points": [[1, 1]] * (MAX_POLYGON_POINTS + 1)}], "Simplify it"),
        ([FACE | {"points": [[-1e9, -1e9], [1e9, 1e9]] * 5000}], "Simplify it"),
        ([shape("face", (1, 1, 5, 5), kind="rectangle")] * (MAX_SHAPES_PER_IMAGE + 1), "has over 10,000 shapes"),
    ],
    ids=["points", "length", "shapes"],
)
def test_endless_outlines_are_refused(tmp_path, shapes, words):
    save_labelme(tmp_path, "a.png", shapes)
    assert words in refusal(tmp_path)
