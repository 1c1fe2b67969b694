import csv
import json
import shutil

import pytest

from ivqa.core.errors import IvqaError
from ivqa.scenes.review.decisions import apply_decisions
from ivqa.scenes.review.report import review
from ivqa.scenes.source import read_source
from ivqa.scenes.spreadsheet import read_rows, write_rows
from tests.scenes.fixtures import figure, save_labelme, shape

BLADE = {"left_calf": "left_calf_prosthesis_functional"}
MARKUP = "=<img src=x onerror=alert(1)>"


@pytest.fixture
def passes(tmp_path):
    """The annotators number people differently, and the second has another folder layout and no actions."""
    first, second = tmp_path / "first", tmp_path / "second"
    versions = {
        "same": (figure() + figure(group=2, shift=60), figure(group=2) + figure(group=1, shift=60)),
        "tier": (figure(BLADE), figure({"left_calf": "left_calf_prosthesis_cosmetic"}, group=5)),
        "hat": (figure(), [*figure(), shape("hat", (28, 2, 40, 4), 1)]),
        "outline": (figure(), [*figure({"face": None}), shape("face", (28, 7, 40, 14), 1)]),
        "once": (figure(), None),
    }
    for seed, (name, (ours, theirs)) in enumerate(versions.items()):
        save_labelme(first, f"{name}.png", ours, seed)
        if theirs:
            save_labelme(second / "batch", f"{name}.png", theirs, seed)
    (first / "labels.csv").write_text(f"image,person,action,consent\ntier.png,1,running,yes\nhat.png,1,{MARKUP},\n")
    return first, second


def decide(sheet, **decisions):
    rows = [row.cells for row in read_rows(sheet, ["image"])]
    filled = [[row["image"], decisions.get(row["image"][:-4], ""), row["version"], "look again"] for row in rows]
    write_rows(sheet, ["Image", "Decision", "Version", "Note"], filled)
    return sheet


@pytest.fixture
def sheet(passes, tmp_path):
    review(*passes, out=tmp_path / "review")
    return tmp_path / "review" / "decisions.csv"


def test_disagreements_come_worst_first_with_agreement_by_class(passes):
    summary = review(*passes).summary()
    assert list(summary["flagged"].items()) == [
        (
            "tier.png",
            ["The first has left_calf_prosthesis_functional where the second has left_calf_prosthesis_cosmetic."],
        ),
        ("hat.png", ["Only the second has hat."]),
        ("outline.png", ["The outlines of face differ (IoU 0.64)."]),  # 7 of its 11 rows
    ]
    rows = {
        row["label"]: (row["first"], row["second"], row["agreement"], row["mean_iou"]) for row in summary["agreement"]
    }
    assert (rows["hat"], rows["face"]) == ((0, 1, 0, None), (5, 5, 1, pytest.approx((4 + 7 / 11) / 5)))
    assert (summary["compared"], summary["disagreed"], sorted(summary["sample"])) == (4, 3, ["once.png", "same.png"])


def test_a_part_given_to_another_person_and_another_action_are_disagreements(tmp_path):
    for name, owner, action in (("first", 1, "walking"), ("second", 2, "running")):
        save_labelme(
            tmp_path / name, "a.png", [*figure(), *figure(group=2, shift=60), shape("crutch", (54, 20, 57, 85), owner)]
        )
        (tmp_path / name / "labels.csv").write_text(f"image,person,action\na.png,1,{action}\n")
    summary = review(tmp_path / "first", tmp_path / "second").summary()
    assert summary["flagged"]["a.png"] == [
        "They give crutch to different people.",
        "The action of person 1: walking in the first, running in the second.",
    ]
    assert summary["action_agreement"] == 0


def test_the_sample_follows_from_the_seed(passes):
    samples = [review(passes[0], sample=2, seed=seed).summary()["sample"] for seed in (0, 0, 1, 2)]
    assert samples[0] == samples[1]
    assert len({tuple(sample) for sample in samples}) > 1


def test_decisions_are_applied_into_a_new_folder(passes, sheet, tmp_path, cli):
    decide(sheet, tier="Keep Second", hat="send-back", outline="first", once="drop")
    done = cli("review", *passes, "--decisions", sheet, "--reviewer", "lead", "--out", tmp_path / "out")
    assert done.status == 0
    kept = {scene.image_id: scene for scene in read_source(tmp_path / "out").scenes}
    assert sorted(kept) == ["outline.png", "same.png", "tier.png"]
    (person,) = kept["tier.png"].people
    assert "left_calf_prosthesis_cosmetic" in [part.label for part in person.parts]
    assert (person.action, kept["tier.png"].consent) == ("running", "yes")
    assert [scene.image_id for scene in read_source(tmp_path / "out" / "sent_back.zip").scenes] == ["hat.png"]
    trail = [json.loads(line) for line in (tmp_path / "out" / "audit.jsonl").read_text().splitlines()]
    assert [(one["image"], one["decision"], one["reviewer"]) for one in trail] == [
        ("tier.png", "keep second", "lead"),
        ("hat.png", "send back", "lead"),
        ("outline.png", "keep first", "lead"),
        ("once.png", "drop", "lead"),
    ]


def test_the_trail_only_grows_and_a_changed_line_is_refused(passes, sheet, tmp_path):
    apply_decisions(*passes, decisions=sheet, out=tmp_path / "one", reviewer="a", undecided="keep first")
    write_rows(sheet, ["image", "decision", "reviewer"], [["same.png", "drop", "b"]])
    apply_decisions(tmp_path / "one", decisions=sheet, out=tmp_path / "two")
    before, after = ((tmp_path / name / "audit.jsonl").read_text() for name in ("one", "two"))
    assert after.startswith(before)
    assert [json.loads(line)["by_default"] for line in after.splitlines()] == [True, True, True, False]
    for changed in (before.replace("keep first", "drop", 1), before.partition("\n")[2]):
        (tmp_path / "one" / "audit.jsonl").write_text(changed)
        with pytest.raises(IvqaError, match=r"audit\.jsonl:1: this line was changed"):
            apply_decisions(tmp_path / "one", decisions=sheet, out=tmp_path / "three")


@pytest.mark.parametrize(
    ("decisions", "reviewer", "words"),
    [
        ({"tier": "drop"}, "a", "2 flagged images have no decision"),
        ({"tier": "kep second"}, "a", "decisions.csv:2: Unknown decision 'kep second'. Did you mean 'keep second'"),
        ({"once": "keep second"}, "a", "once.png has no second annotation"),
        ({"tier": "drop"}, None, "needs a reviewer's name"),
    ],
)
def test_a_bad_sheet_writes_nothing(passes, sheet, tmp_path, decisions, reviewer, words):
    with pytest.raises(IvqaError, match=words):
        apply_decisions(*passes, decisions=decide(sheet, **decisions), out=tmp_path / "out", reviewer=reviewer)
    assert not (tmp_path / "out").exists()


def test_a_decision_is_not_applied_to_annotations_that_changed_since(passes, sheet, tmp_path):
    save_labelme(passes[0], "tier.png", figure(), seed=1)
    with pytest.raises(IvqaError, match="not those that were reviewed"):
        apply_decisions(*passes, decisions=decide(sheet, tier="first"), out=tmp_path / "out", reviewer="a")


def test_a_review_does_not_overwrite_decisions(passes, sheet, cli):
    assert cli("review", *passes, "--out", sheet.parent).status == 2


def test_text_stays_text_on_the_page(sheet):
    page = (sheet.parent / "review.html").read_text()
    assert "=&lt;img src=x" in page
    assert MARKUP not in page


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.slow
def test_the_page_saves_a_sheet_that_can_be_applied(passes, sheet, tmp_path):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-sandbox"]).new_page()
        page.goto((sheet.parent / "review.html").as_uri())
        page.get_by_label("Reviewer").fill("lead")
        page.locator(".case").first.get_by_label("keep second").check()
        page.locator(".case").first.get_by_label("Note").fill('=1+1, "é"')
        page.reload()
        with page.expect_download() as download:
            page.get_by_role("button").click()
        download.value.save_as(saved := tmp_path / "saved.csv")
    assert list(csv.reader(saved.read_text().splitlines()))[1][3] == '\'=1+1, "é"'
    applied = apply_decisions(*passes, decisions=saved, out=tmp_path / "out", reviewer="lead", undecided="drop")
    assert applied.decisions == {"keep second": 1, "drop": 2}
    assert json.loads((tmp_path / "out" / "audit.jsonl").read_text().splitlines()[0])["note"] == '=1+1, "é"'
