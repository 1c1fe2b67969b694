import io
import itertools
import json

import numpy as np
import pytest
from PIL import Image

from ivqa.core.errors import IvqaError
from ivqa.data.build import build
from ivqa.data.loading import open_split
from ivqa.evaluation.compare import compare
from ivqa.evaluation.evaluate import evaluate
from ivqa.evaluation.rescore import score_answers
from tests.scenes.fixtures import save_labelme, shape
from tests.studio import reference, save_replies

pytestmark = pytest.mark.slow

SCRIPT = '</dd><script>window.broken = true</script><img src=x onerror="window.broken = true">'


@pytest.fixture(scope="module")
def report(studio_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    replies = save_replies(
        folder / "<b>.jsonl", studio_data, lambda one: SCRIPT if one.image_id < "02" else reference(one)
    )
    results = score_answers(replies, folder / "run", data=studio_data)
    return folder / "run/report.html", results


def test_filters_work_by_keyboard_and_replies_stay_text(open_page, report):
    path, results = report
    page = open_page(path)
    assert page.locator(".photo").count() == 10
    page.focus("select[name=task]")
    page.keyboard.type("action")
    page.keyboard.press("Tab")
    page.keyboard.type("unparsed")
    unparsed = results.tasks["action"].unparsed
    assert page.locator("#shown").inner_text() == f"Showing 10 of {unparsed} questions, on 10 of {unparsed} photos."
    assert set(page.locator(".card:visible .reply").all_inner_texts()) == {SCRIPT}
    assert page.evaluate("window.broken") is None

    page.select_option("select[name=outcome]", "")
    page.select_option("select[name=tag]", "view: back")
    while page.locator("#more").is_visible():
        page.press("#more", "Enter")
    assert page.locator(".card:visible").count() == results.subgroups["view"]["back"]["action"].n > 24


def test_any_photo_is_found_with_all_its_questions_and_its_picture(open_page, studio_data, tmp_path, monkeypatch):
    monkeypatch.setattr("ivqa.evaluation.gallery.EMBEDDED_PICTURES", 2)
    tasks = ["counting", "limb_grounding"]
    replies = save_replies(tmp_path / "replies.jsonl", studio_data, reference)
    score_answers(replies, tmp_path / "a run #1", data=studio_data, tasks=tasks)
    report = tmp_path / "a run #1/report.html"
    assert report.read_text().count("data:image/jpeg") == 2
    cases = [case for case in open_split(studio_data).cases() if case.question.task in tasks]
    last = max((case for case in cases if case.question.answer_boxes), key=lambda case: case.image_id)
    page = open_page(report)
    page.fill("[name=search]", last.image_id.upper())
    assert page.locator(".photo h3").all_inner_texts() == [last.image_id]
    assert page.locator(".card").count() == sum(case.image_id == last.image_id for case in cases) > 1
    assert page.locator(".photo img").evaluate("one => one.decode().then(() => one.naturalWidth)") == last.size[0]
    reply, read, truth = page.locator(".card:has(svg) dd").all_inner_texts()
    assert reply == reference(last) != read == truth


def test_two_runs_are_shown_side_by_side_where_they_differ(open_page, studio_data, tmp_path):
    def flawed(case):
        return SCRIPT if case.image_id == "007.jpg" else f"The answer is {reference(case)}"

    for name, reply in (("base", flawed), ("tuned", reference)):
        replies = save_replies(tmp_path / f"{name}.jsonl", studio_data, reply)
        score_answers(replies, tmp_path / name, data=studio_data, tasks=["counting"])
    comparison = compare([tmp_path / "base", tmp_path / "tuned"])
    comparison.save(tmp_path / "pages/both.html")
    page = open_page(tmp_path / "pages/both.html")
    assert page.locator(".photo h3").all_inner_texts() == ["007.jpg"]
    assert page.locator(".card h4").all_inner_texts() == ["counting: tuned is better"] * 2
    assert page.locator(".reply").first.inner_text() == SCRIPT and page.evaluate("window.broken") is None
    with pytest.raises(IvqaError, match="own report"):
        comparison.save(tmp_path / "base/report.html")
    with pytest.raises(IvqaError, match="two runs side by side, not 1"):
        compare([tmp_path / "base"]).save(tmp_path / "one.html")


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.exhaustive)])
def test_axe_finds_nothing_serious(open_page, report, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page = open_page(report[0], color_scheme=scheme)
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    found = Axe().run(page).response
    assert found["passes"]
    assert [one["id"] for one in found["violations"] if one["impact"] in ("serious", "critical")] == []


@pytest.mark.parametrize("width", [1024, pytest.param(1280, marks=pytest.mark.exhaustive)])
def test_no_column_is_clipped(open_page, studio_data, tmp_path, width):
    faults = [{"status": "failed"}, {"status": "refused"}, {"finish_reason": "length"}, {"reply": ""}, {}]
    cases = zip(open_split(studio_data).cases(), itertools.cycle(faults))
    lines = [{"id": case.question.id, "reply": reference(case)} | fault for case, fault in cases]
    (tmp_path / "replies.json").write_text(json.dumps(lines))
    score_answers(tmp_path / "replies.json", tmp_path / "run", data=studio_data)
    page = open_page(tmp_path / "run/report.html", viewport={"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    clipped = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.ariaLabel)"
    assert page.locator(".scroll").evaluate_all(clipped) == []


@pytest.mark.parametrize(("reply", "colour"), [("[500,500,900,900]", (0, 0, 255)), ("[83,222,417,444]", (255, 0, 0))])
def test_boxes_sit_on_the_right_pixels_and_neither_hides_the_other(open_page, tmp_path, reply, colour):
    save_labelme(tmp_path / "source", "a.png", [shape("wheelchair", (10, 20, 50, 40))])
    picture = Image.new("RGB", (120, 90), "white")
    picture.paste("red", (10, 20, 50, 40))
    picture.paste("blue", (60, 45, 108, 81))
    picture.save(tmp_path / "source/a.png")
    build(tmp_path / "source", tmp_path / "data", split="test")
    evaluate(lambda *_: reply, tmp_path / "run", data=tmp_path / "data", tasks=["device_grounding"])

    drawing = open_page(tmp_path / "run/report.html").locator(".card svg")
    pixels = np.asarray(Image.open(io.BytesIO(drawing.screenshot())).convert("RGB")).astype(int)

    def extent(colour):
        rows, columns = np.nonzero(abs(pixels - colour).max(axis=2) < 45)
        return columns.min(), rows.min(), columns.max(), rows.max()

    assert extent((0x4D, 0xFF, 0x88)) == pytest.approx(extent((255, 0, 0)), abs=8)
    assert extent((0xFF, 0x9E, 0xF0)) == pytest.approx(extent(colour), abs=8)
