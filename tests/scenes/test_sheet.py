import csv

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ivqa.scenes.source import read_source
from ivqa.scenes.spreadsheet import read_rows, write_rows
from tests.scenes.fixtures import only_scene, refusal, save_labelme, shape

CLEAN = "image,person,action,description,skin tone\na.png,0,walking,Café,4\na.png,2,running,,5\n"


@pytest.fixture
def folder(tmp_path):
    save_labelme(tmp_path, "a.png", [shape("person", (0, 0, 40, 80), 0), shape("person", (60, 0, 99, 80), 2)])
    return tmp_path


def with_sheet(folder, text, encoding="utf-8"):
    (folder / "labels.csv").write_bytes(text.encode(encoding))
    return folder


def check_clean(scene):
    assert [(person.action, person.description, person.tags) for person in scene.people] == [
        ("walking", "Café", {"skin_tone": "4"}),
        ("running", None, {"skin_tone": "5"}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n\n,,,,,,\n"),
        "Labels, round 2, checked\n\n" + CLEAN.replace(",", ";"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("image,person,action", "File Name,PERSON,Action").replace("walking", "Walking"),
        CLEAN.replace("a.png", "D:\\photos\\A.PNG"),
        CLEAN.replace("a.png", "a").replace(",2,", ",2.0,"),
        CLEAN + CLEAN,
        CLEAN.replace(",0,", ",0e+00,"),
        CLEAN.replace(",4", ",4.0").replace(",2,", ",2.00E+00,"),
        CLEAN.replace("Café", "Cafe\u0301\0").replace("skin tone", "skin\xa0tone").replace("walking", "\u200bwalking"),
    ],
)
def test_a_sheet_reads_the_same_however_it_is_saved(folder, text):
    check_clean(only_scene(with_sheet(folder, text)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings(folder, encoding):
    check_clean(only_scene(with_sheet(folder, CLEAN, encoding)))


def test_a_workbook_with_a_cover_sheet_a_title_and_numbers(folder):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet()
    for row in [["Round 2"], [], *csv.reader(CLEAN.splitlines())]:
        sheet.append([None, *(int(cell) if cell.isdigit() else cell for cell in row)])
    workbook.save(folder / "labels.xlsx")
    check_clean(only_scene(folder))


def test_image_columns(folder):
    text = (
        "image,person,split,group,consent,license,functional classes\na.png,0,Val,g,yes,CC0,s7501 T64\na.png,2,,,,,\n"
    )
    scene = only_scene(with_sheet(folder, text))
    assert (scene.split, scene.group, scene.consent, scene.licence) == ("validation", "g", "yes", "CC0")
    assert scene.people[0].functional_classes == ["s7501", "T64"]


def test_stray_rows_and_new_actions_are_told(folder):
    source = read_source(with_sheet(folder, "image,person,action\na.png,0,yodelling\nb.png,1,walking\n"))
    assert source.scenes[0].people[0].action == "yodelling"
    assert "labels.csv:3: 'b.png'" in source.notices[0]
    assert "'yodelling' (1)" in source.notices[1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("picture,action\na.png,walking\n", "no header row"),
        ("image,person\na.png,1\n", "labels.csv:2: a.png has no person '1'; its people are: 0, 2"),
        ("image,person,action\na.png,0,walking\na.png,0,running\n", "labels.csv:3: the action 'running' contradicts"),
        ("image,split\na.png,later\n", "labels.csv:2: 'later' is not a split"),
        ("image,person,description\na.png,0,one, two\n", "labels.csv:2: has more cells"),
        ('image,person,description\na.png,0,"open\na.png,2,x\n', "labels.csv:2: a quote is opened"),
        ("image,action,Action\na.png,x,y\n", "two columns are called 'action'"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_line(folder, text, words):
    assert words in refusal(with_sheet(folder, text))


@given(st.lists(st.text("=+-@'\", ;\t\nab1", min_size=1).filter(lambda text: text == text.strip()), max_size=5))
def test_written_cells_are_never_formulas_and_read_back(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    write_rows(path, ["number", "text"], enumerate(cells))
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in csv.reader(file) for cell in row)
    assert [row.cells["text"] for row in read_rows(path, ["number", "text"])] == cells


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("map.yaml", "Running Blade: prosthesis\ndog:\n"),
        ("map.json", '{"running-blade": "Prosthesis", "dog": "ignore"}'),
        ("map.csv", "New label,Old label\nprosthesis,ｒｕｎｎｉｎｇ blade\nignore,dog\n"),
        ("map.csv", "running blade,prosthesis\ndog,ignore\n"),
        ("map.csv", "Our labels\nFrom;To\nrunning blade;prosthesis\n\ndog;\n"),
    ],
)
def test_a_label_map_renames_and_ignores(tmp_path, name, text):
    save_labelme(tmp_path / "s", "a.png", [shape(label, (1, 1, 9, 9)) for label in ("running_blade", "dog", "cat")])
    (tmp_path / name).write_text(text)
    source = read_source(tmp_path / "s", label_map=tmp_path / name)
    assert (source.part_counts(), source.unknown) == ({"prosthesis": 1}, {"cat": 1})
    assert source.notices == ["The label map ignores: dog (1)."]


def test_a_label_map_to_an_unknown_label_is_refused(folder):
    (folder / "map.csv").write_text("chair,wheelchair\nstick,cruch\n")
    assert "map.csv:2: 'stick' is mapped to 'cruch'" in refusal(folder, label_map=folder / "map.csv")


def test_tag_values_that_differ_by_case_are_one(folder):
    scene = only_scene(with_sheet(folder, "image,person,setting,aided\na.png,0,Clinic,TRUE\na.png,2,clinic,Yes\n"))
    assert scene.tags == scene.people[0].tags == {"setting": "clinic", "aided": "yes"}
