"""The folder is the only store: what is saved, what is kept, and what is never overwritten."""

import io
import json
import shutil

import pytest
from PIL import Image

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.labelling import folder as folder_module
from ivqa.labelling import sheet as sheet_module
from ivqa.scenes.unread_consent import UNREAD_TAG
from tests.labelling.served import LEG, PERSON, PROSTHESIS, stored
from tests.scenes.fixtures import figure, save_image, save_labelme, shape


def scenes(photos):
    return {scene.image_id: scene for scene in ivqa.read_source(photos).scenes}


def test_only_photos_that_are_done_become_scenes_and_no_photo_changes(photos, serve):
    before = {path: path.read_bytes() for path in photos.iterdir()}
    app = serve()
    app.label("b.jpg", state="new")
    with pytest.raises(IvqaError, match="no photo is marked done"):
        ivqa.read_source(photos)
    app.label("a.jpg")
    app.label("c.jpg", state="flagged", note="Which side?")
    assert serve().states() == {"a.jpg": "done", "b.jpg": "started", "c.jpg": "flagged"}
    source = ivqa.read_source(photos)
    [[person]] = [scene.people for scene in source.scenes]
    assert (person.box, person.action, [(one.label, one.box) for one in person.parts]) == (
        PERSON,
        "running",
        [(PROSTHESIS, LEG)],
    )
    assert source.notices == ["2 images are not marked done in `ivqa label`, and are left out. See b.json."]
    assert all(path.read_bytes() == content for path, content in before.items())


def test_a_limb_that_was_passed_over_stops_the_counting_of_hands(photos, serve, tmp_path):
    save_labelme(photos, "b.jpg", figure())
    serve().label("a.jpg", unanswered={"1": ["left_arm"]})
    ivqa.convert(photos, tmp_path / "copy")
    for folder in (photos, tmp_path / "copy"):
        assert [name for name, one in scenes(folder).items() if "intact_parts" in one.coverage] == ["b.jpg"]


def test_another_tools_file_keeps_all_that_was_not_changed(photos, serve):
    shapes = [
        shape("Person", PERSON, kind="rectangle", score=0.5, kie_linking=[], track=2**60 + 1),
        shape("L below-knee prosthesis", LEG, attributes={"make": "x", "difficult": True}, description="note"),
        {"label": "nose", "points": [[3, 4]], "shape_type": "point", "group_id": None},
        shape("ball", (0, 0, 9, 9), kind="circle", points=[[100, 50], [104, 50]]),
    ]
    save_labelme(
        photos, "a.jpg", shapes, flags={"indoor": True}, chat_history=["hello"], ivqa={"state": "done", "later": 1}
    )
    app = serve()
    opened = app.get("labels", name="a.jpg")["labels"]["shapes"]
    assert [(one["label"], one["person"], one["difficult"]) for one in opened[:2]] == [
        ("person", "1", False),
        ("left_calf_prosthesis", "1", True),
    ]
    opened[1]["difficult"] = False
    app.save("a.jpg", shapes=opened)
    saved, owned = stored(photos), {"group_id": 1, "flags": {}}
    assert saved["shapes"] == [
        shapes[0] | owned,
        shapes[1] | owned | {"attributes": {"make": "x"}, "difficult": False},
        *shapes[2:],
    ]
    assert (saved["flags"], saved["chat_history"], saved["ivqa"]["later"]) == ({"indoor": True}, ["hello"], 1)


@pytest.mark.parametrize(
    "source", ["xanylabeling/v2_examples", "labelme/instances", "labelme/v3_suffixes", "prosthesis"]
)
def test_real_files_read_the_same_after_being_saved(source, shared, photos, serve):
    shutil.rmtree(photos)
    shutil.copytree(shared / "real" / source, photos, copy_function=shutil.copyfile).chmod(0o755)
    before, app = scenes(photos), serve()
    for name in list(before)[:5]:
        app.save(name)
    after = scenes(photos)
    assert {name: one.people for name, one in after.items()} == {name: one.people for name, one in before.items()}


def test_the_sheet_keeps_its_title_delimiter_columns_and_cells(photos, serve):
    (photos / "labels.csv").write_text("Our study\nFile name;Action;Height;\nA;cooking;1.0;margin\nother.jpg;;-5;\n")
    app = serve()
    app.label("a.jpg", people={"1": {"action": "running", "description": "=SUM(1)"}})
    assert (photos / "labels.csv").read_text("utf-8-sig").splitlines() == [
        "Our study",
        "File name;Action;Height;;description;person",
        "A;running;1.0;margin;'=SUM(1);1",
        "other.jpg;;-5;",
    ]
    assert app.get("labels", name="a.jpg")["labels"]["people"] == {"1": {"action": "running", "description": "=SUM(1)"}}


def test_a_stale_tab_and_another_programs_edit_are_refused(photos, serve):
    app = serve()
    edits = [
        lambda: app.label("a.jpg"),
        lambda: save_labelme(photos, "a.jpg", figure()),
        lambda: (photos / "labels.csv").write_text("image,person,action\na.jpg,1,cooking\n"),
    ]
    for edit in edits:
        tab = app.get("labels", name="a.jpg")
        edit()
        files = {path: path.read_bytes() for path in photos.iterdir()}
        assert "another tab or program" in app.post("labels", tab, 409, name="a.jpg")["error"]
        assert files == {path: path.read_bytes() for path in photos.iterdir()}
    seen = app.get("selection")
    app.set_terms(["b.jpg"], consent="no")
    app.post("terms", {"seen": seen, "terms": {"consent": "yes"}}, 409)


@pytest.mark.parametrize("writes_left", [0, 1, 2])
def test_a_save_that_stops_between_its_files_leaves_a_folder_that_reads(writes_left, photos, serve, monkeypatch):
    app, left = serve(), iter(range(writes_left))
    app.label("a.jpg")

    def failing(write):
        def write_or_fail(*arguments):
            if next(left, None) is None:
                raise OSError(28, "No space left on device")
            write(*arguments)

        return write_or_fail

    with monkeypatch.context() as patch:
        patch.setattr(folder_module, "write_file", failing(folder_module.write_file))
        patch.setattr(sheet_module, "write_cells", failing(sheet_module.write_cells))
        with pytest.raises(AssertionError, match="No space left"):
            app.label("a.jpg", person="2")
    [person] = scenes(photos)["a.jpg"].people
    assert app.get("labels", name="a.jpg")["labels"]["people"] == {
        person.id: {"action": person.action} if person.action else {}
    }


def test_a_refusal_outlives_a_selection_and_its_person(photos, serve):
    app = serve()
    app.label("a.jpg")
    app.label("b.jpg")
    app.set_terms(["a.jpg", "c.jpg"], consent="no")
    assert app.set_terms(["a.jpg", "b.jpg"], consent="yes", licence="CC0-1.0")["kept"] == ["a.jpg"]
    app.label("a.jpg", person="2")
    read = scenes(photos)
    assert {name: (one.consent, one.licence) for name, one in read.items()} == {"b.jpg": ("yes", "CC0-1.0")}
    assert UNREAD_TAG not in read["b.jpg"].tags  # c.jpg waits for its labels, and holds nobody else up
    app.set_terms(["a.jpg"], consent="yes")
    assert scenes(photos)["a.jpg"].consent == "yes"


def test_a_refusal_in_another_file_is_shown_and_outlives_a_selection(photos, serve):
    save_image(photos / "ward/d.jpg", seed=9)
    (photos / "ward/source.yaml").write_text("consent: no\n")
    shutil.copy(photos / "ward/d.jpg", photos / "copy.jpg")
    app = serve()
    assert app.set_terms(["a.jpg", "copy.jpg", "ward/d.jpg"], consent="yes")["kept"] == ["copy.jpg", "ward/d.jpg"]
    assert app.set_terms(["copy.jpg"], consent="yes")["now"]["copy.jpg"]["consent"] == "no"


def test_a_photo_is_not_opened_with_the_labels_of_a_renamed_one(photos, serve):
    serve().label("a.jpg")
    (photos / "a.jpg").rename(photos / "renamed.jpg")
    save_image(photos / "a.png", seed=9)
    assert "may be another photo" in serve().get("labels", 400, name="a.png")["error"]


def test_rows_with_bare_names_keep_their_photos_as_the_app_adds_rows(photos, serve):
    for seed, name in enumerate("def", 5):
        save_image(photos / f"ward/{name}.jpg", seed=seed)
    (photos / "labels.csv").write_text("image,licence\nd.jpg,CC0-1.0\n")
    app = serve()
    app.set_terms(["a.jpg", "ward/e.jpg", "ward/f.jpg"], credit="us")
    assert serve().get("selection")["ward/d.jpg"]["licence"] == "CC0-1.0"


def test_a_waiting_photo_lends_no_consent_to_its_namesake(photos, serve):
    save_image(photos / "visit 2/a.jpg", seed=9)
    app = serve()
    app.label("visit 2/a.jpg")
    app.set_terms(["a.jpg"], consent="yes")
    assert scenes(photos)["visit 2/a.jpg"].consent is None


def test_broken_photos_are_shown_as_broken_and_the_rest_go_on(photos, serve):
    (photos / "b.jpg").write_bytes((photos / "b.jpg").read_bytes()[:700])
    (photos / "c.json").write_text('{"shapes": [')
    for name in ("d.jpg", "d.png"):
        save_image(photos / name)
    save_labelme(photos, "e.jpg", [], imageWidth=7)
    save_labelme(photos, "f.jpg", [], ivqa={"format_version": 2})
    app = serve(detector="scripted")
    app.wait_for_drafts()
    listed = app.get("photos")["photos"]
    assert [one["state"] for one in listed] == ["drafted", *["broken"] * 6]
    reasons = ["cannot be read as an image", "broken JSON", "share d.json", "share d.json", "7 x 90", "Upgrade ivqa"]
    assert all(reason in one["note"] for reason, one in zip(reasons, listed[1:], strict=True))
    assert app.get("following", name="a.jpg", show="unfinished") is None
    assert (photos / "c.json").read_text() == '{"shapes": ['


def test_a_turned_photo_is_shown_and_labelled_upright(photos, serve):
    exif = Image.Exif()
    exif[274] = 6
    save_image(photos / "a.jpg", exif=exif)
    app = serve()
    app.label("a.jpg")
    shown = Image.open(io.BytesIO(app.http.get("api/picture?name=a.jpg").content))
    assert shown.size == (90, 120) and not shown.getexif()
    assert app.get("labels", name="a.jpg")["size"] == [scenes(photos)["a.jpg"].width, 120] == [90, 120]


def test_a_folder_that_our_files_would_spoil_is_refused(photos, cli, serve, tmp_path):
    serve().label("a.jpg")
    assert "has it open" in cli("label", photos, "--port", 0).err
    ivqa.convert(photos, tmp_path / "coco", "coco")
    assert "Run `ivqa convert`" in cli("label", tmp_path / "coco").err
    (photos / "labels.xlsx").touch()
    refused = cli("label", photos)
    assert refused.status == 2 and "keeps its sheet in labels.csv" in refused.err


def test_checks_come_with_each_save(photos, serve):
    app = serve()
    parts = [{"label": label, "person": "1", "box": LEG} for label in ("person", "left_thigh_residual", "left_foot")]
    saved = app.save("a.jpg", shapes=parts, people={"1": {"description": "Lost in an accident."}})
    assert [one["message"] for one in saved["findings"]] == [
        "Person 1: the left leg ends at left_thigh_residual, yet has left_foot.",
        "Person 1: 'lost in' gives a cause, which a photo cannot show.",
    ]
    assert json.dumps(app.get("labels", name="a.jpg")["findings"]) == json.dumps(saved["findings"])
