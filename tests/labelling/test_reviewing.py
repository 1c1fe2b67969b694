"""Decisions on questions, the second review, and a person's own run."""

import json

import pytest

import ivqa
from ivqa.data.loading import open_split
from ivqa.labelling.proposals import without_duplicates
from ivqa.scenes.review.decisions import read_trails
from ivqa.scenes.scene import Part
from tests.labelling.served import PROSTHESIS, five_kinds, stored
from tests.scenes.fixtures import figure, save_labelme
from tests.studio import reference, save_replies


def decide(app, task=None, status=200, **change):
    shown = app.get("questions", name="a.jpg")
    places = [
        place for place, one in enumerate(shown["entries"]) if (one["decision"] or one["question"])["task"] == task
    ]
    return app.post("questions", {"version": shown["version"], "places": places} | change, status, name="a.jpg")


def built(cli, photos, *flags):
    out = photos.parent / "data"
    done = cli("build", photos, "--out", out, "--split", "test", *flags)
    assert done.status == 0, done.err
    return [case.question for case in open_split(out).cases()], done.err


@pytest.fixture
def reviewed(serve):
    app = serve()
    app.label("a.jpg")
    decide(app, "device_grounding", verdict="rejected")
    decide(app, "description", verdict="accepted")
    decide(app, "action", verdict="reworded", wording="What is going on?")
    decide(app, written={"task": "", "kind": "choice", "question": "Indoors?", "options": ["yes", "no"], "answer": "B"})
    return app


def test_a_build_honours_decisions_through_another_seed_and_a_conversion(reviewed, photos, cli, tmp_path):
    entries = reviewed.get("questions", name="a.jpg")["entries"]
    seen = {one["question"]["task"]: one["question"] for one in entries}
    kept = [one["question"] for one in entries if one["question"]["task"] != "device_grounding"]
    ivqa.convert(photos, tmp_path / "all/copy")
    for source, seed in ((photos, 0), (tmp_path / "all", 3)):
        questions, said = built(cli, source, "--seed", seed)
        marked = [
            (one.tags["review"], one.question, one.answer, one.origin) for one in questions if "review" in one.tags
        ]
        assert marked == [
            ("reworded", "What is going on?", "running", "annotated"),
            ("accepted", seen["description"]["question"], seen["description"]["answer"], "template"),
            ("written", "Indoors?", "no", "annotated"),
        ]
        assert [one.task for one in questions].count("action") == 1 and "stale" not in said
        assert len({one.id for one in questions}) == len(questions)
        assert [(one.form, one.answer) for one in questions] == [(one["form"], one["answer"]) for one in kept]
    assert ivqa.convert(photos, tmp_path / "coco", "coco").losses["decisions on questions"] == 4


def test_changed_labels_make_stale_only_the_decisions_that_rest_on_them(reviewed, photos, cli):
    tab = reviewed.get("questions", name="a.jpg")
    reviewed.label("a.jpg", part=PROSTHESIS.replace("functional", "cosmetic").replace("left", "right"))
    reviewed.post("questions", {"version": tab["version"], "places": [0], "verdict": "accepted"}, 409, name="a.jpg")
    entries = reviewed.get("questions", name="a.jpg")["entries"]
    stale = {one["decision"]["verdict"] for one in entries if one["is_stale"]}
    assert stale - {"rejected"} == {"accepted", "written"}
    questions, said = built(cli, photos)
    assert "stale" in said and "'Indoors?' (written)" in said
    assert [one.tags["review"] for one in questions if "review" in one.tags] == ["reworded"]
    assert "right below-knee" in next(one.answer for one in questions if one.task == "description")

    decide(reviewed, "", verdict="accepted")
    assert "Indoors?" in [one.question for one in built(cli, photos)[0]]


def test_a_question_that_cannot_be_scored_is_not_saved(serve, photos):
    app = serve()
    app.label("a.jpg")
    written = {"task": "counting", "kind": "count", "question": "How many?", "answer": "several"}
    assert "is no count" in decide(app, status=400, written=written)["error"]
    assert "questions" not in stored(photos)["ivqa"]


@pytest.mark.parametrize(
    ("decision", "state", "kept"),
    [
        ("keep first", "done", (PROSTHESIS, "running")),
        ("keep second", "done", ("right_calf_residual", "running")),
        ("send back", "flagged", None),
        ("drop", "dropped", None),
    ],
)
def test_a_blind_second_pass_is_settled_on_the_audit_trail(decision, state, kept, photos, serve):
    (photos / "labels.csv").write_text("image,person,view,consent\na.jpg,,back,yes\n")
    app = serve()
    app.label("a.jpg")
    app.label("b.jpg")
    assert "labelled a.jpg already" in app.get("labels", 400, name="a.jpg", blind=True)["error"]

    app = serve(annotator="second")
    assert not any(word in json.dumps(app.get("labels", name="a.jpg", blind=True)) for word in ("calf", "running"))
    app.label("a.jpg", "right_calf_residual", action="", person="7", blind=True)
    compared = app.get("comparison", name="a.jpg")
    difference = f"The first has {PROSTHESIS} where the second has right_calf_residual."
    assert [one["message"] for one in compared["differences"]] == [difference]
    app.post("comparison", {"decision": decision, "note": "why", "version": "older"}, 409, name="a.jpg")
    app.post("comparison", {"decision": decision, "note": "why", "version": compared["version"]}, name="a.jpg")

    [entry] = read_trails([photos / "audit.jsonl"])
    assert (entry.decision, entry.reviewer, entry.note, entry.reasons) == (decision, "second", "why", [difference])
    assert app.states()["a.jpg"] == state and app.get("following", show="blind") == "b.jpg"
    found = [
        ((person.parts[0].label, person.action), person.tags, scene.consent)
        for scene in ivqa.read_source(photos).scenes
        for person in scene.people * (scene.image_id == "a.jpg")
    ]
    assert found == ([(kept, {"view": "back"}, "yes")] if kept else [])


def test_a_persons_answers_make_a_run_that_ranks_beside_a_models(serve, tmp_path):
    settings = {"data": five_kinds(tmp_path), "out": tmp_path / "human"}
    answers = [
        {"options": [0]},
        {"options": [0, 1]},
        {"text": "2"},
        {"boxes": [[22, 15, 100, 75]]},
        {"is_passed": True},
    ]
    for number, answer in enumerate(answers):
        app = serve(**settings)
        asked = app.get("quiz")
        assert asked["number"] == number and not any(word in json.dumps(asked) for word in ("secret", "archery"))
        if number == 1:
            app.post("quiz", {"options": [1]}, number=0)  # a slip is mended
        last = app.post("quiz", answer, number=number)
    assert [one["value"] for one in last["scores"].values()] == [1, 1, 1, 1, 0]
    app.post("quiz", {"text": "archery"}, 400, number=4)

    replies = save_replies(tmp_path / "replies.jsonl", settings["data"], reference)
    ivqa.score_answers(replies, tmp_path / "model", data=settings["data"])
    [group] = ivqa.leaderboard([tmp_path / "human", tmp_path / "model"]).groups
    assert [row.model for row in group.rows] == ["replies.jsonl", "human: first"]
    assert "holds another run" in serve(**settings, annotator="second").get("quiz", 400)["error"]


def accept_all(app, name):
    shown = app.get("questions", name=name)
    places = list(range(len(shown["entries"])))
    app.post("questions", {"version": shown["version"], "places": places, "verdict": "accepted"}, name=name)
    return [one["question"]["question"] for one in shown["entries"]]


def test_accepting_keeps_the_held_out_wordings_in_test_and_out_of_train(serve, photos, tmp_path):
    app = serve()
    for name in ("a.jpg", "b.jpg", "c.jpg"):
        app.label(name)
    seen = [question for name in ("a.jpg", "b.jpg", "c.jpg") for question in accept_all(app, name)]

    def asked(split, seed):
        ivqa.build(photos, tmp_path / split, split=split, seed=seed)
        return [case.question for case in open_split(tmp_path / split, split).cases()]

    test, train = asked("test", 5), asked("train", 0)
    assert sorted(one.question for one in test) == sorted(seen)
    assert {one.tags["review"] for one in (*test, *train)} == {"accepted"}
    assert [{one.tags["wording"] for one in split} for split in (test, train)] == [{"seen", "held_out"}, {"seen"}]


def test_decisions_follow_people_whom_another_tool_renumbers(serve, photos, cli):
    def draw(left, right):
        blade = {"left_calf": PROSTHESIS}
        save_labelme(photos, "a.jpg", figure(blade, left) + figure(group=right, shift=60), ivqa=notes)
        (photos / "labels.csv").write_text(f"image,person,action\na.jpg,{left},running\na.jpg,{right},reading\n")

    notes = {"state": "done"}
    draw(1, 2)
    app = serve()
    accept_all(app, "a.jpg")
    decide(app, "action", verdict="rejected")
    before, notes = built(cli, photos)[0], stored(photos)["ivqa"]
    draw(2, 1)
    after, said = built(cli, photos)
    assert sorted((one.question, one.answer) for one in after) == sorted((one.question, one.answer) for one in before)
    assert "action" not in {one.task for one in after} and "stale" not in said
    assert {one.person for one in after if "left below-knee" in one.answer} == {"2"}


def test_a_text_that_contradicts_the_shapes_is_flagged_and_never_built(serve, photos, cli):
    right, wrong = "Runs on a left below-knee prosthesis.", "Keep clear of the right leg prosthesis."
    serve().label("a.jpg", people={"1": {"action": "running", "description": right, "instruction": wrong}})
    assert ivqa.review(photos).summary()["flagged"] == {
        "a.jpg": [f"Person 1: the instruction contradicts the shapes, which show {PROSTHESIS}."]
    }
    questions, said = built(cli, photos)
    assert "a.jpg: the instruction of person 1" in said
    assert [one.answer for one in questions if one.answer in (right, wrong)] == [right]


def test_what_an_earlier_release_stored_follows_a_kept_second_pass_and_is_reopened(serve, photos, cli):
    def forget(*keys):
        file = stored(photos)
        for record in (*file["ivqa"]["questions"], file["ivqa"]["second"]):
            for key in keys:
                record.pop(key, None)
        (photos / "a.json").write_text(json.dumps(file))

    app = serve()
    app.label("a.jpg")
    decide(app, "action", verdict="reworded", wording="What is going on?")
    first, app = app.get("labels", name="a.jpg")["labels"], serve(annotator="second")
    app.label("a.jpg", action="", person="7", blind=True)
    forget("person_box")
    version = app.get("comparison", name="a.jpg")["version"]
    app.post("comparison", {"decision": "keep second", "note": "", "version": version}, name="a.jpg")
    assert [(one.question, one.person) for one in built(cli, photos)[0] if one.task == "action"] == [
        ("What is going on?", "7")
    ]
    forget("replaced_people", "replaced_unanswered", "settled_labels")
    app.post("reopen", name="a.jpg")
    assert app.get("labels", name="a.jpg")["labels"] == first


def test_a_person_is_drafted_once():
    whole, upper, beside = (20, 5, 70, 85), (21, 5, 69, 55), (45, 5, 95, 85)
    found = [Part("person", box, score=score) for box, score in ((beside, 0.95), (upper, 0.92), (whole, 0.99))]
    assert [one.box for one in without_duplicates(found)] == [whole, beside]


def test_a_decision_is_not_reopened_over_later_work(serve):
    serve().label("a.jpg")
    app = serve(annotator="second")
    app.label("a.jpg", "right_calf_residual", blind=True)
    version = app.get("comparison", name="a.jpg")["version"]
    app.post("comparison", {"decision": "keep second", "note": "", "version": version}, name="a.jpg")
    app.save("a.jpg", people={"1": {"action": "walking"}})
    assert "changed after it was settled" in app.post("reopen", status=400, name="a.jpg")["error"]
