"""In Chromium: slips, second tabs and second thoughts never leave in the folder what the annotator did not mean."""

import json

import pytest
from playwright.sync_api import expect

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.data.loading import open_split
from ivqa.labelling import quiz
from ivqa.scenes.review.decisions import read_trails
from tests.labelling.served import LEG, PERSON, PROSTHESIS, five_kinds, stored
from tests.labelling.users import Mouse, corners
from tests.scenes.fixtures import save_image

OTHER = (75, 5, 115, 85)
MIRRORED = PROSTHESIS.replace("left", "right")
DESCRIPTION = "Runs on a left below-knee prosthesis."


@pytest.fixture
def user(new_page):
    return Mouse(new_page())


def labels(app, name="a.jpg"):
    return app.get("labels", name=name)["labels"]


def owned(app):
    return sorted((one["person"], one["label"]) for one in labels(app)["shapes"] if one["label"] != "person")


def decisions(photos):
    return [(one["verdict"], one["question"]) for one in stored(photos)["ivqa"].get("questions", [])]


def built(photos):
    ivqa.build(photos, photos.parent / "data", split="test")
    return [case.question for case in open_split(photos.parent / "data").cases()]


def test_done_asks_about_its_doubts_and_only_for_the_moment(user, photos, serve):
    app = serve(detector="scripted")
    app.wait_for_drafts()
    user.visit(app, "label?name=a.jpg")
    user.twice("l")
    user.sees("Bring the draft back")
    user.keys("d")
    user.sees("Is nobody in it?")
    user.mark(*corners(OTHER))
    user.keys("s", "1", "n")
    user.sees("ends above the knee")
    assert labels(app)["state"] == "started"

    user.keys("d")
    user.sees("The draft has 1 person whom you have not marked")
    user.keys("l", "j", "p")
    user.mark((22, 5), (70, 83))
    user.keys("d")
    user.sees("may be person 2, marked twice")
    user.keys("z", "d")
    user.keys("j")
    user.twice("d")
    expect(user.page.locator("h1")).to_have_text("c.jpg")
    expect(user.page.locator(".doubt")).to_have_count(0)

    user.keys(",", "k", "Delete")
    assert app.states() == {"a.jpg": "done", "b.jpg": "started", "c.jpg": "drafted"}


def test_all_done_is_said_only_when_it_is_so(user, photos, serve):
    app = serve()
    app.label("a.jpg")
    app.label("b.jpg")
    app.label("c.jpg", state="flagged")
    save_image(photos / "new.jpg", seed=7)
    user.visit(app, "label")
    expect(user.page.locator("h1")).to_have_text("new.jpg")
    user.keys("d", "n")
    user.sees("1 flagged photo")
    app.label("c.jpg")
    user.page.reload()
    user.sees("All done")


def test_a_conflict_stops_the_work_and_loses_neither_text(user, serve):
    app, mine, theirs = serve(), "Ask before helping.", "Keep the crutches dry."
    app.label("a.jpg")
    user.visit(app, "label?name=a.jpg")
    app.label("a.jpg", people={"1": {"action": "running", "instruction": theirs}})
    user.keys("i")
    user.page.keyboard.type(mine)
    dialog = user.page.get_by_role("alertdialog")
    for text in (mine, theirs):
        expect(dialog).to_contain_text(f"instruction: {text}")
    user.keys("Escape", "Escape", " ", "Enter", "1", ".")
    user.page.evaluate("location.hash = '#label?name=b.jpg'")
    expect(user.page.locator("h1")).to_have_text("a.jpg")
    assert labels(app)["people"]["1"]["instruction"] == theirs

    user.press("Keep both")
    expect(user.page.locator("h1")).to_have_text("b.jpg")
    expect(user.page.locator("dialog, #alert *")).to_have_count(0)
    assert labels(app)["people"]["1"]["instruction"] == f"{theirs} {mine}"

    app.label("b.jpg", person="4")
    user.mark(*corners(OTHER))
    user.press("Discard mine")
    assert list(labels(app, "b.jpg")["people"]) == ["4"]
    user.keys("z")
    assert list(labels(app, "b.jpg")["people"]) == ["1"]


def test_limbs_and_texts_follow_a_shape_that_is_moved(user, serve):
    app = serve()
    drawn = [("1", "person", PERSON), ("1", PROSTHESIS, LEG), ("1", "left_hand", (22, 30, 30, 40))]
    drawn += [("2", "person", OTHER), ("2", "right_foot", (80, 70, 90, 85))]
    shapes = [{"person": person, "label": label, "box": box} for person, label, box in drawn]
    app.save("a.jpg", shapes=shapes, people={"1": {"description": DESCRIPTION}}, state="done")
    user.visit(app, "label?name=a.jpg")
    user.keys("e")
    user.page.keyboard.type("walki")
    user.keys("Tab")
    assert labels(app)["people"]["1"]["action"] == "walking"

    user.press("Hide names")
    expect(user.page.locator(".tags")).to_be_hidden()
    user.mark((55, 70))
    user.keys("Home", "d")
    assert owned(app) == [("1", "left_hand"), ("1", MIRRORED), ("2", "right_foot")]
    expect(user.page.locator(".doubt")).to_contain_text("the description contradicts the shapes")

    user.mark((55, 70))
    user.keys("End", "1")
    assert owned(app) == [("1", "left_hand"), ("2", MIRRORED)]
    assert (labels(app)["unanswered"], labels(app)["state"]) == ({"1": ["right_leg"]}, "started")


def test_a_double_click_dismisses_one_draft_which_can_come_back(user, serve):
    app = serve(detector="scripted")
    app.wait_for_drafts()
    user.visit(app, "drafts")
    box = user.find("Dismiss a.jpg").bounding_box()
    for _ in range(2):
        user.page.mouse.click(box["x"] + 9, box["y"] + 9)
        user.sees("Dismissed")
    user.sees("2 drafts to check")
    user.settle()
    assert list(app.states().values()) == ["new", "drafted", "drafted"]
    user.press("Bring back a.jpg")
    user.sees("3 drafts to check")


def test_typed_terms_outlive_the_selection_and_lift_no_refusal(user, photos, serve):
    (photos / "source.yaml").write_text("consent: no\n")
    user.visit(app := serve(), "photos")
    user.press("Select a.jpg", role="checkbox")
    user.press("Apply")
    user.sees("Nothing to change")
    user.type("Credit", "The lab")
    user.choose("Consent", "Yes")
    user.press("Select b.jpg", role="checkbox")
    app.set_terms(["b.jpg"], credit="Someone")
    user.press("Apply")
    user.sees("the form still has yours")
    expect(user.find("Credit", "textbox")).to_have_value("The lab")
    with user.page.expect_response("**/selection?*"):
        user.press("Select all")
    user.sees("3 photos selected")
    user.press("Apply")
    user.sees("Consent stays refused for 3 photos")
    assert {(one["consent"], one["credit"]) for one in app.get("selection").values()} == {("no", "The lab")}


def test_written_words_outlive_slips_conflicts_and_new_labels(user, photos, serve):
    app = serve()
    app.label("a.jpg")
    user.visit(app, "questions")
    user.keys("w")
    user.type("Question", "What is seen?")
    user.choose("Answered by", "Several options")
    user.find("Options", "textbox").fill("knee\nsocket\nliner")
    user.type("Answer", "knee, sockett", enter=True)
    user.sees("Not all of the answer")
    user.keys("Backspace")
    app.label("a.jpg", action="walking")
    user.keys("Enter")
    user.sees("changed in another tab")
    user.twice("Enter")
    assert decisions(photos) == [("written", "What is seen?")]

    user.keys("e")
    user.type("Answer", ", C", enter=True)
    user.keys("r", "c")
    assert decisions(photos) == []
    user.keys("z", "a")
    user.sees("knee; socket; liner")

    user.page.locator(".question", has_text="description").click()
    user.keys("e")
    user.find("Question", "textbox").fill("Say what you see.")
    user.keys("Enter")
    app.label("a.jpg", action="cycling")
    user.page.reload()
    user.page.locator(".question.stale", has_text="Say what you see.").click()
    user.keys("a")
    assert decisions(photos) == [("reworded", "Say what you see."), ("written", "What is seen?")]


def test_questions_have_an_end_and_a_rejection_outlives_swapped_sides(user, photos, serve):
    app = serve()
    app.label("a.jpg")
    app.label("b.jpg")
    user.visit(app, "questions")
    user.sees("0 of 2 photos reviewed")
    user.twice("r")
    total = len(app.get("questions", name="a.jpg")["entries"])
    user.sees(f"1 of {total} decided")
    user.keys(*"r" * (total - 1))
    user.twice("d")
    user.sees("1 of 2 photos reviewed")
    user.keys("d")
    user.sees("All reviewed")

    app.label("a.jpg", MIRRORED, person="5")
    assert {one.id.partition("#")[0] for one in built(photos)} == {"b.jpg"}


def test_a_settled_review_shows_texts_settles_once_and_can_be_reopened(user, photos, serve):
    app = serve()
    for name in ("a.jpg", "b.jpg"):
        app.label(name, people={"1": {"action": "running", "description": DESCRIPTION}})
    first, app = labels(app), serve(annotator="second")
    for name in ("a.jpg", "b.jpg"):
        app.label(name, MIRRORED, person="7", blind=True)
    user.visit(app, "second?name=a.jpg")
    user.sees(DESCRIPTION)
    user.sees("leaves out the first’s description")
    widths = "all => all.map(one => one.offsetWidth)"
    before = user.page.locator(".canvas").evaluate_all(widths)
    user.keys("=")
    assert user.page.locator(".canvas").evaluate_all(widths) == pytest.approx([1.6 * one for one in before], abs=2)
    user.twice("2")
    assert not any("left below-knee prosthesis" in one.answer for one in built(photos) if one.id.startswith("a.jpg"))

    user.keys("z")
    assert labels(app) == first
    user.keys("3")
    trail = [(one.image, one.decision) for one in read_trails([photos / "audit.jsonl"])]
    assert trail == [("a.jpg", "keep second"), ("a.jpg", "reopen"), ("a.jpg", "send back")]

    serve().save("a.jpg", state="done")
    user.visit(serve(annotator="second"), "second")
    user.keys("l")
    expect(user.page.locator("h1")).to_have_text("a.jpg")
    expect(user.page.locator(".chip")).to_have_count(0)


def test_the_quiz_keeps_answers_through_going_back_and_a_failed_scoring(user, serve, tmp_path, monkeypatch):
    run, shown = tmp_path / "human", []
    user.visit(serve(data=five_kinds(tmp_path), out=run), "answer?number=0")
    user.twice("2")
    expect(user.page.locator("[aria-pressed=true]")).to_have_count(0)
    user.keys("1", "2", "n", "2")
    user.mark((20, 15), (100, 75))
    user.keys("n", "Escape", ",", ",", ",", ",")
    expect(user.page.locator("form [aria-current]")).to_contain_text("wheelchair")
    user.keys(".", "n")
    user.press("Answer")
    user.press("Answer with 1 box")

    def fail(*_):
        raise IvqaError("The encoder is out of reach.")

    with monkeypatch.context() as patch:
        patch.setattr(quiz, "summarise", fail)
        notice = user.page.get_by_text("Scoring your answers")
        user.page.route("**/quiz?*is_first*", lambda route: (shown.append(notice.is_visible()), route.continue_()))
        user.type("Your answer", "archery", enter=True)
        user.sees("All 5 answers are saved, but they could not be scored. The encoder is out of reach.")
    user.press("Score again")
    user.sees("Your scores")
    assert shown == [True]
    assert [task["value"] for task in json.loads((run / "results.json").read_text())["tasks"].values()] == [1] * 5


def test_a_finished_run_opens_as_it_is_without_its_limit(user, serve, tmp_path):
    for seed, name in enumerate("abc"):
        save_image(tmp_path / f"quiz/{name}.jpg", seed=seed)
    rows = (json.dumps({"image": f"{name}.jpg", "question": "How many?", "answer": 2}) for name in "abc")
    (tmp_path / "quiz/questions.jsonl").write_text("\n".join(rows))
    ivqa.build(tmp_path / "quiz/questions.jsonl", tmp_path / "data", split="test")
    run = tmp_path / "human"
    app = serve(data=tmp_path / "data", out=run, limit=2)
    for number in range(2):
        app.post("quiz", {"text": "2"}, number=number)
    files = {path: path.read_bytes() for path in run.glob("*.*")}

    user.visit(serve(out=run), "answer")
    user.keys("s")
    user.sees("Your scores")
    assert serve(out=run, limit=3).get("quiz")["number"] == 2
    assert "holds a run of 2 images" in serve(out=run, limit=1).get("quiz", 400)["error"]
    assert files == {path: path.read_bytes() for path in run.glob("*.*")}
