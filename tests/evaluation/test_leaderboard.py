import csv
import itertools
import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ivqa
from ivqa.core.seeds import seeded
from ivqa.data.loading import open_split
from ivqa.evaluation.leaderboard import _ranks
from ivqa.scoring.intervals import ratio_estimate
from tests.studio import reference

TASKS = ["device_grounding", "counting", "action"]
SCRIPT = "=<img src=x onerror=window.broken=true>_&"
USAGE = {"prompt_tokens": 1000, "completion_tokens": 10, "total_tokens": 1100}


@pytest.fixture(scope="module")
def runs(studio_data, tmp_path_factory):
    """`good` and `rival` are as skilled, on different questions. `lesser` is right on a part of those of `good`."""
    folder = tmp_path_factory.mktemp("runs")
    made = [("good", 0.8, 0, None), ("rival", 0.8, 1, None), ("lesser", 0.6, 0, None), (SCRIPT, 0.2, 0, None)]
    for name, skill, seed, limit in [*made, ("short", 1, 0, 10)]:
        lines = [
            {
                "id": case.question.id,
                "reply": reference(case) if seeded(case.question.id, seed).random() < skill else "",
            }
            | ({"served": {"usage": USAGE}} if name == "good" else {})
            for case in open_split(studio_data, limit=limit).cases()
        ]
        (folder / f"{name}.json").write_text(json.dumps(lines))
        ivqa.score_answers(folder / f"{name}.json", folder / name, data=studio_data, tasks=TASKS, limit=limit)
    return folder


def test_ranks_tie_where_the_paired_difference_is_not_clear(runs):
    (group,) = ivqa.leaderboard([runs / name for name in (SCRIPT, "lesser", "rival", "good")]).groups
    assert {row.name: group.rank_text(row) for row in group.rows} == {
        "good": "1=",
        "rival": "1=",
        "lesser": "3",
        SCRIPT: "4",
    }
    assert [row.overall.value for row in group.rows] == sorted((row.overall.value for row in group.rows), reverse=True)
    for row in group.rows:
        results = ivqa.score_run(runs / row.name)
        assert (row.overall, row.tasks) == (results.overall, results.tasks)


@given(st.lists(st.lists(st.booleans(), min_size=12, max_size=12), min_size=1, max_size=6))
def test_ranks_follow_the_scores_and_a_clear_loser_is_not_first(runs):
    scores = {name: ratio_estimate((image, hit, 1) for image, hit in enumerate(hits)) for name, hits in enumerate(runs)}
    ranks = _ranks(scores)
    assert min(ranks.values()) == 1
    for one, other in itertools.permutations(scores, 2):
        if scores[one].value >= scores[other].value:
            assert ranks[one] <= ranks[other]
        if (scores[one] - scores[other]).difference_interval()[0] > 0:
            assert ranks[other] > 1


def test_pairing_parts_runs_whose_own_intervals_overlap(runs):
    good, lesser = ivqa.leaderboard([runs / "good", runs / "lesser"]).groups[0].rows
    assert good.tasks["action"].ci[0] < lesser.tasks["action"].ci[1]
    assert (good.ranks["action"], lesser.ranks["action"]) == (1, 2)
    assert ivqa.compare([runs / "lesser", runs / "good"]).arms["good"].scores["overall"].ci == good.overall.ci


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"blind": True}, "controls"), ({"prompt_version": 0}, "prompts"), ({"data": {"fingerprint": "x"}}, "data")],
)
def test_runs_on_other_questions_or_settings_are_set_apart(runs, tmp_path, change, reason):
    other = shutil.copytree(runs / "rival", tmp_path / "other")
    record = json.loads((other / "run.json").read_text())
    (other / "run.json").write_text(json.dumps(record | change | {"data": record["data"] | change.get("data", {})}))
    groups = ivqa.leaderboard([other, runs / "short", runs / "good", runs / "lesser"]).groups
    assert [[row.name for row in group.rows] for group in groups] == [["good", "lesser"], ["other"], ["short"]]
    assert groups[1].title.startswith(f"Set apart, for other {reason}:")
    assert groups[2].title.startswith("Set apart, for other questions:")


def test_every_format_has_the_figures_and_keeps_names_as_text(runs, tmp_path, cli):
    files = [tmp_path / f"board{suffix}" for suffix in (".html", ".md", ".csv", ".tex")]
    done = cli("leaderboard", runs / "good", runs / SCRIPT, "--price=good=2,50", *(f"--out={file}" for file in files))
    page, markdown, sheet, latex = (file.read_text(encoding="utf-8-sig") for file in files)
    results = ivqa.score_run(runs / "good")
    cost = results.overall.n * (1000 * 2 + 100 * 50) / 1e6  # tokens that are in the total alone are output
    for text in (done.out, page, markdown, latex):
        assert all(figure in text for figure in (f"{results.overall.value:.2f}", f"{cost:.2f}", "unparsed", "prior"))
    assert "<img" not in page and r"=\<img" in markdown and r"true$>$\_\&" in latex
    good, other = csv.DictReader(sheet.splitlines())
    assert (float(good["cost"]), int(good["tokens_in"])) == (pytest.approx(cost), 1000 * results.overall.n)
    assert (float(good["action_ci_low"]), other["run"], other["cost"]) == (
        results.tasks["action"].ci[0],
        f"'{SCRIPT}",
        "",
    )


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--price=god=1,2", "Did you mean 'good'?"),
        ("--price=1,2", "NAME=IN,OUT"),
        ("--price=good=1", "two numbers"),
        ("--price=good=-1,nan", "two numbers"),
        ("--out=board.docx", ".html"),
        ("no/such/run", "is no run"),
    ],
)
def test_a_mistake_gets_a_message_and_no_file(runs, tmp_path, cli, flag, message):
    done = cli("leaderboard", runs / "good", "--out", tmp_path / "board.html", flag)
    assert (done.status, message in done.err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.exhaustive)])
def test_the_page_is_accessible_and_clips_nothing(open_page, runs, tmp_path, scheme):
    from axe_playwright_python.sync_playwright import Axe

    folders = [runs / name for name in ("good", "rival", SCRIPT, "short")]
    ivqa.leaderboard(folders, prices={"good": (1, 2)}).save(tmp_path / "board.html")
    page = open_page(tmp_path / "board.html", color_scheme=scheme, viewport={"width": 1024, "height": 800})
    found = Axe().run(page).response
    assert found["passes"] and [one["id"] for one in found["violations"]] == []
    assert page.evaluate("window.broken") is None
    assert page.locator(".scroll").evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")


@pytest.mark.parametrize(("suffix", "start"), [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<?xml")])
def test_figures(runs, tmp_path, suffix, start):
    both = [runs / "good", runs / SCRIPT]
    for number, made in enumerate((ivqa.compare(both), ivqa.leaderboard(both))):
        made.save(path := tmp_path / f"{number}.{suffix}")
        assert path.read_bytes().startswith(start)
        assert suffix != "svg" or ("=&lt;img" in path.read_text() and "<img" not in path.read_text())


def test_subgroups_and_diagnoses_across_runs_are_those_of_each_run(runs):
    breakdown = ivqa.compare([runs / "good", runs / "lesser"], by=["subgroup"]).breakdown
    for name in ("good", "lesser"):
        results = ivqa.score_run(runs / name)
        own = results.subgroups["subgroup"]["disability"]["counting"]
        assert breakdown.subgroups["subgroup", "disability", "counting"][name].value == pytest.approx(own.value)
        assert breakdown.diagnoses["first_option",][name].n == results.diagnoses["first_option"].n
    with pytest.raises(ivqa.IvqaError, match="subgroup"):
        ivqa.compare([runs / "good"], by=["subgrop"])


def test_rows_link_to_their_reports(runs, tmp_path, open_page):
    ivqa.leaderboard([runs / "good", runs / SCRIPT]).save(tmp_path / "board.html")
    page = open_page(tmp_path / "board.html")
    page.get_by_role("link", name=SCRIPT).click()
    assert page.url.endswith("/report.html") and SCRIPT in page.inner_text("body")
