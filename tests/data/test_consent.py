"""A refusal that was not read as one stops a push and an export. Dry runs alone, which contact nobody."""

import json
import shutil

import openpyxl
import pytest

from ivqa.core.errors import IvqaError
from ivqa.data.build import build
from ivqa.data.publishing_key import KEY_NAME, Key, write_key
from ivqa.hub.push import push
from ivqa.scenes.convert import convert
from tests.scenes.fixtures import save_labelme, shape

REFUSAL = "image,consent\na.jpg,yes\nb.jpg,no\n"
QUESTION = {"question": "How many?", "answer": 1}


@pytest.fixture
def photos(tmp_path, monkeypatch):
    monkeypatch.setattr("ivqa.data.card._plot", lambda *_: b"")
    for seed, name in enumerate("abc"):
        save_labelme(tmp_path / "photos", f"{name}.jpg", [shape("person", (5, 5, 50, 80), 1)], seed=seed)
    return tmp_path / "photos"


def dry_run(data, **options):
    return push(data, "lab/limbs", licence="CC0-1.0", consent="yes", dry_run=True, **options)


def built(photos, source=None, **options):
    build(source or photos, photos.parent / "data", split="test", **options)
    return photos.parent / "data"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("labels (1).csv", REFUSAL),
        ("labels - Sheet1.csv", REFUSAL.replace(",", ";")),
        ("labels.txt", REFUSAL.replace(",", "\t")),
        ("notes/people.TSV", "Round 2\n\nfile\tOK to publish?\nb\t0\n"),
        ("people.csv", "foto,akkoord\nb.jpg,nee\n"),
        ("people.csv", "participant,ok to publish\nP7,no\n"),
        ("do not use.csv", "b.jpg\n"),
        ("consent.json", '{"b.jpg": false}'),
        ("labels.numbers", "unreadable"),
        ("broken.xlsx", "unreadable"),
    ],
)
def test_an_unread_sheet_is_named_and_stops_the_push(photos, capsys, name, text):
    (photos / name).parent.mkdir(exist_ok=True)
    (photos / name).write_text(text)
    data = built(photos)
    assert name in capsys.readouterr().err
    with pytest.raises(IvqaError, match="may hold a refusal") as caught:
        dry_run(data)
    assert name in str(caught.value)
    assert name not in repr(dry_run(data, not_consent=["unread_consent"]).texts)


def test_a_sheet_about_something_else_is_named_and_stops_nothing(photos, capsys):
    (photos / "cameras.csv").write_text("camera,flash\nfront,no\n")
    (photos / "publications.csv").write_text("title,publisher,release date,in stock\nA book,Penguin,1999,no\n")
    (photos / "labels.csv").write_text("image,outdoors,content\na.jpg,no,a public park\n")
    data = built(photos)
    assert "cameras.csv was not read" in capsys.readouterr().err
    assert dry_run(data).manifest.splits["test"].images == 3


def test_a_sheet_that_is_given_is_read(photos, capsys):
    (photos / "labels (1).csv").write_text(REFUSAL)
    assert dry_run(built(photos, labels=photos / "labels (1).csv")).manifest.splits["test"].images == 2
    assert "not read" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("Consent given", "no"),
        ("Concent", "no"),
        ("Model release", "FALSE"),
        ("Einwilligung", "nein"),
        ("notes", "Withdrew in May"),
    ],
)
def test_a_column_that_may_hold_consent_stops_the_push_even_if_it_is_dropped(photos, title, cell):
    (photos / "labels.csv").write_text(f"image,{title}\nb.jpg,{cell}\n")
    data = built(photos)
    with pytest.raises(IvqaError, match=f"The column '{title.lower().replace(' ', '_')}'"):
        dry_run(data, drop_tags=[title])
    assert dry_run(data, not_consent=[title]).manifest.splits["test"].images == 3


def test_another_worksheet_stops_the_push(photos):
    workbook = openpyxl.Workbook()
    workbook.active.append(["image", "action"])
    forms = workbook.create_sheet("Forms")
    for line in REFUSAL.split():
        forms.append(line.split(","))
    workbook.save(photos / "labels.xlsx")
    with pytest.raises(IvqaError, match=r"labels.xlsx \[Forms\]"):
        dry_run(built(photos))
    assert dry_run(photos.parent / "data", not_consent=["unread_consent"]).manifest.splits["test"].images == 2


def test_a_refusal_under_a_mistyped_name_stops_the_push(photos):
    (photos / "labels.csv").write_text(REFUSAL.replace("b.jpg", "bb.jpg"))
    with pytest.raises(IvqaError, match=r"such as that of bb\.jpg"):
        dry_run(built(photos))


def test_a_note_in_the_margin_stops_the_push(photos):
    (photos / "labels.csv").write_text("image,action,\na.jpg,walking,blurred\nb.jpg,walking,withdrew in May\n")
    with pytest.raises(IvqaError, match=r"1 partly unused rows .* b\.jpg"):
        dry_run(built(photos))


@pytest.mark.parametrize("sheet", ["labels (1).csv", "labels.csv"])
def test_export_stops_as_push_does(photos, cli, sheet):
    (photos / sheet).write_text("image,notes\nb.jpg,withdrew in May\n")
    command = "export", built(photos), "--to", "lmms-eval", "--out", photos.parent / "export"
    done = cli(*command)
    assert (done.status, "may hold a refusal" in done.err, command[-1].exists()) == (2, True, False)
    assert cli(*command, "--not-consent", "unread_consent,Notes").status == 0


def test_converting_does_not_forget_an_unread_sheet(photos):
    (photos / "labels (1).csv").write_text(REFUSAL)
    convert(photos, photos.parent / "coco", "coco")
    with pytest.raises(IvqaError, match=r"labels \(1\).csv"):
        dry_run(built(photos, photos.parent / "coco"))


def save_questions(photos, *rows):
    (photos / "q.jsonl").write_text("\n".join(json.dumps(QUESTION | row) for row in rows))
    return photos / "q.jsonl"


def test_a_label_sheet_beside_a_question_file_stops_the_push(photos):
    (photos / "labels.csv").write_text(REFUSAL)
    with pytest.raises(IvqaError, match=r"labels\.csv"):
        dry_run(built(photos, save_questions(photos, {"image": "b.jpg"})))


def test_one_row_of_a_question_file_refuses_for_its_image_also_if_it_is_skipped(photos):
    rows = [{"image": "a.jpg"}, {"image": "b.jpg", "consent": True}, {"image": "b.jpg", "consent": False}]
    assert dry_run(built(photos, save_questions(photos, *rows))).manifest.splits["test"].images == 1
    rows[-1]["answer"] = ""
    with pytest.raises(IvqaError, match="skipped rows"):
        dry_run(built(photos, save_questions(photos, *rows), skip_bad=True))


def test_a_data_set_from_before_sheets_were_looked_for_gets_a_warning(photos, capsys):
    manifest = built(photos) / "ivqa.json"
    dry_run(manifest.parent)
    assert "build it again" not in capsys.readouterr().err
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 1}))
    dry_run(manifest.parent)
    assert "build it again" in capsys.readouterr().err


def test_a_build_leaves_out_a_withdrawn_photo_that_the_key_knows_by_name_alone(photos):
    write_key(built(photos) / KEY_NAME, Key(secret="0" * 32, images={"image-1": "b.jpg"}, withdrawn={"image-1": ""}))
    assert build(photos, photos.parent / "data", split="test").refused == ["b.jpg"]


def test_the_next_build_removes_the_shards_of_a_killed_one(photos):
    data = built(photos)
    (listed,) = (data / "data").iterdir()
    shutil.copy(listed, data / "data" / "train-00000-0123456789abcdef.parquet")
    shutil.copy(listed, data / "data" / "mine.parquet")
    assert sorted((built(photos) / "data").iterdir()) == [data / "data" / "mine.parquet", listed]
