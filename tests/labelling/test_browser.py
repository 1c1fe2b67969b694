"""Each screen in Chromium, by mouse and by keyboard alone, with a restart of the server on the way."""

import json

import numpy as np
import pytest

import ivqa
from ivqa.data.loading import open_split
from ivqa.scenes.review.decisions import read_trails
from tests.labelling.served import LEG, PERSON, PROSTHESIS, five_kinds, stored
from tests.labelling.users import Keyboard, Mouse, corners, mark_a_runner
from tests.scenes.fixtures import save_image

MARKUP = "<img src=x onerror=window.broken=1>"


@pytest.fixture(params=[pytest.param(Mouse, marks=pytest.mark.exhaustive), Keyboard])
def user(request, new_page):
    return request.param(new_page())


def test_photos_get_their_terms(user, photos, serve):
    save_image(photos / f"{MARKUP}.jpg")
    (photos / "torn.jpg").write_bytes(b"no picture")
    user.open(serve())
    user.sees("0 of 5 photos done")
    user.sees("Cannot be shown")
    user.press("Select b.jpg", role="checkbox")
    user.choose("Consent", "No")
    user.press("Apply")
    user.sees("consent: no")

    user.open(app := serve())
    assert app.get("selection")["b.jpg"]["consent"] == "no"
    user.press("Select all")
    user.sees("5 photos selected")
    user.choose("Consent", "Yes")
    user.type("Credit", MARKUP)
    user.press("Apply")
    user.sees("Consent stays refused for 1 photo")
    assert user.violations() == []
    terms = app.get("selection")
    assert [(terms[name]["consent"], terms[name]["credit"]) for name in ("a.jpg", "b.jpg")] == [
        ("yes", MARKUP),
        ("no", MARKUP),
    ]
    user.press("broken")
    user.page.wait_for_selector(".card:only-child")
    user.press("Cannot be shown", role="link")
    user.sees("torn.jpg cannot be opened")


@pytest.mark.parametrize("user", [Mouse, pytest.param(Keyboard, marks=pytest.mark.exhaustive)], indirect=True)
def test_a_photo_is_labelled(user, photos, serve):
    user.open(serve(), "Label")
    mark_a_runner(user)
    user.press("Swap sides", "Undo")

    user.open(serve(), "Label")
    user.sees("left below-knee functional prosthesis")
    user.press("Crutch")
    user.mark((75, 20), (90, 85))
    user.press("Difficult", "right arm", "Not visible", "Zoom in")
    user.type("Description", "A landmine survivor runs.")
    user.sees("gives a cause")
    assert user.violations() == []
    user.press("Keys")
    assert user.violations() == []
    user.press("Close", "Done")
    user.page.get_by_role("heading", name="b.jpg").wait_for()

    [scene] = ivqa.read_source(photos).scenes
    [person] = scene.people
    assert [(part.label, part.difficult) for part in person.parts] == [(PROSTHESIS, False), ("crutch", True)]
    assert (person.box, person.parts[0].box) == (pytest.approx(PERSON, abs=1), pytest.approx(LEG, abs=1))
    assert (person.action, person.description) == ("running", "A landmine survivor runs.")


def test_a_click_is_traced_and_mended(user, photos, serve, monkeypatch):
    class Squares:
        """In SAM2's place: a square around each click, added or taken away."""

        def __init__(self, *_):
            self.embed = lambda photo: "embedded"

        def logits(self, _, size, box, clicks):
            found = np.full(size[::-1], -1, np.float32)
            for x, y, belongs in clicks:
                found[round(y) - 10 : round(y) + 10, round(x) - 10 : round(x) + 10] = 1 if belongs else -1
            return [found]

    monkeypatch.setattr("ivqa.labelling.sam.ClickSam", Squares)
    user.open(serve(segmenter="squares"), "Label")
    user.mark((30, 30), (30, 45), (30, 60))
    user.press("Leave out")
    user.mark((30, 20))
    [person] = serve().get("labels", name="a.jpg")["labels"]["shapes"]
    assert person["box"] == pytest.approx([20, 30, 40, 70], abs=2)
    assert person["outlines"] and person["made_by"] == "squares"


def test_drafts_are_accepted_or_dismissed(user, photos, serve):
    app = serve(detector="scripted")
    app.wait_for_drafts()
    user.open(app, "Drafts")
    user.sees("3 drafts to check")
    assert user.violations() == []
    user.press("Dismiss c.jpg")

    user.open(serve(detector="scripted"), "Drafts")
    user.sees("2 drafts to check")
    user.press("Check the first")
    user.sees("Model-made draft")
    assert user.violations() == []
    user.press("Accept", "Done")
    user.page.get_by_role("heading", name="b.jpg").wait_for()
    [scene] = ivqa.read_source(photos).scenes
    assert (scene.image_id, scene.people[0].box, scene.tags) == ("a.jpg", PERSON, {"model_made": "scripted"})


def test_questions_are_decided(user, photos, serve, tmp_path):
    app = serve()
    app.label("a.jpg")
    first, second, third, *_ = (one["question"] for one in app.get("questions", name="a.jpg")["entries"])
    user.open(app, "Questions")
    user.press("Reject")
    user.page.get_by_role("button", name="Accept", exact=True).wait_for()
    user.activate(user.page.get_by_role("button", name="Accept", exact=True))
    user.settle()

    user.open(serve(), "Questions")
    user.press("Reword")
    user.type("Question", f" {MARKUP}", enter=True)
    user.press("Write one")
    user.type("Question", "Where is the blade?")
    user.choose("Answered by", "Boxes")
    user.mark(*corners(LEG))
    assert user.violations() == []
    user.press("Save")
    user.sees("Where is the blade?")
    assert user.violations() == []

    ivqa.build(photos, tmp_path / "data", split="test")
    questions = [case.question for case in open_split(tmp_path / "data").cases()]
    assert {one.tags["review"]: one.question for one in questions if "review" in one.tags} == {
        "accepted": second["question"],
        "reworded": f"{third['question']} {MARKUP}",
        "written": "Where is the blade?",
    }
    assert first["question"] not in [one.question for one in questions]


def test_a_second_annotator_labels_blind_and_settles(user, photos, serve):
    serve().label("a.jpg")
    user.open(serve(annotator="second"), "Second review")
    assert user.violations() == []
    user.press("Label the next")
    assert "prosthesis" not in user.page.locator("main").inner_text()
    mark_a_runner(user, "right leg")
    user.press("Done")
    user.sees("1 difference")

    user.open(serve(annotator="third"), "Second review")
    user.press("Settle the next")
    user.type("Note", "Seen from behind")
    assert user.violations() == []
    user.press("Keep the second")
    user.sees("To label blind")
    [entry] = read_trails([photos / "audit.jsonl"])
    assert (entry.decision, entry.reviewer, entry.note) == ("keep second", "third", "Seen from behind")
    assert [one["label"] for one in stored(photos)["shapes"]] == ["person", PROSTHESIS.replace("left", "right")]


def test_a_person_answers_every_kind_of_question(user, serve, tmp_path):
    settings = {"data": five_kinds(tmp_path), "out": tmp_path / "human"}
    user.open(serve(**settings), "Answer it yourself")
    user.press("Start")
    assert user.violations() == []
    user.press("wheelchair", "arm", "leg", "Answer")

    user.open(serve(**settings), "Answer it yourself")
    user.press("Start")
    user.sees("Question 3 of 5")
    assert user.violations() == []
    user.press("2")
    user.mark((20, 15), (100, 75))
    user.press("Answer with 1 box")
    user.type("Your answer", "archery", enter=True)
    user.sees("Your scores")
    assert user.violations() == []
    tasks = json.loads((tmp_path / "human/results.json").read_text())["tasks"]
    assert [task["value"] for task in tasks.values()] == [1] * 5


def test_a_dragged_box_is_saved_and_a_stale_tab_is_told(new_page, photos, serve):
    app, (first, stale) = serve(), (Mouse(new_page()) for _ in range(2))
    for user in (first, stale):
        user.open(app, "Label")
    box = first.page.locator(".canvas").bounding_box()
    for share, act in ((0.25, first.page.mouse.down), (0.75, first.page.mouse.up)):
        first.page.mouse.move(box["x"] + share * box["width"], box["y"] + share * box["height"])
        act()
    first.settle()
    stale.mark(*corners(PERSON))
    stale.sees("changed in another tab")
    assert stored(photos)["shapes"][0]["points"][0] == pytest.approx([30, 22.5], abs=1)
    stale.press("Replace it with mine")
    assert stored(photos)["shapes"][0]["points"][0] == pytest.approx(PERSON[:2], abs=1)


def test_a_change_that_no_server_got_is_offered_again(new_page, photos, serve):
    user, app = Mouse(new_page()), serve()
    user.open(app, "Label")
    port = int(app.address.split(":")[2].split("/")[0])
    app = serve(port=port)
    user.mark(*corners(PERSON))
    user.sees("Not saved. The server does not answer")
    user.open(app, "Label")
    user.press("Replace it with mine")
    assert [one["label"] for one in stored(photos)["shapes"]] == ["person"]
