"""Decisions on questions, the second review, and a person's own run."""

import json

import pytest

import ivqa
from ivqa.data.loading import open_split
from ivqa.scenes.review.decisions import read_trails
from tests.labelling.served import PROSTHESIS, five_kinds, stored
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
    seen = {one["question"]["task"]: one["question"] for one in reviewed.get("questions", name="a.jpg")["entries"]}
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
        assert seen["device_grounding"]["form"] not in [one.form for one in questions]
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
