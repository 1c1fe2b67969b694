import csv
import json
import shutil

import pytest

from ivqa.core.seeds import seeded
from ivqa.evaluation.compare import compare
from ivqa.evaluation.rescore import score_answers
from tests.studio import reference, save_replies


@pytest.fixture(scope="module")
def runs(studio_data, tmp_path_factory):
    """Each run is right on all that a worse one is, so paired intervals are narrow."""
    folder = tmp_path_factory.mktemp("runs")
    for name, skill, limit in [("base", 0.5, None), ("tuned_1", 0.6, None), ("tuned_2", 0.7, None), ("short", 1, 10)]:

        def reply(case, skill=skill):
            return reference(case) if seeded(case.question.id).random() < skill else ""

        answers = save_replies(folder / f"{name}.jsonl", studio_data, reply, limit=limit)
        score_answers(answers, folder / name, data=studio_data, limit=limit)
    return folder


def test_pairing_finds_a_gain_that_the_separate_intervals_hide(runs):
    base, tuned = compare([runs / "base", runs / "tuned_1"]).arms.values()
    gain = tuned.differences["counting"]
    assert gain.value == pytest.approx(tuned.scores["counting"].value - base.scores["counting"].value)
    assert gain.ci[0] > 0 and tuned.scores["counting"].ci[0] < base.scores["counting"].ci[1]


def test_overall_is_the_mean_of_the_tasks_and_seeds_are_averaged(runs):
    arms = compare({"one": [runs / "tuned_1"], "two": [runs / "tuned_2"]}).arms
    *tasks, overall = arms["one"].scores.values()
    assert overall.value == pytest.approx(sum(task.value for task in tasks) / 8)
    mean = compare({"base": [runs / "base"], "tuned": [runs / "tuned_1", runs / "tuned_2"]}).arms["tuned"]
    first, second = (arm.scores["action"].value for arm in arms.values())
    assert mean.scores["action"].value == pytest.approx((first + second) / 2)
    assert mean.spread["action"] == pytest.approx(abs(first - second) / 2**0.5)


def test_different_questions_are_refused_or_reduced_to_those_shared(runs, cli):
    refused = cli("compare", runs / "base", runs / "short")
    assert (refused.status, "--intersect" in refused.err) == (2, True)
    assert "not all runs share are left out" in cli("compare", runs / "base", runs / "short", "--intersect").out
    assert compare([runs / "base", runs / "short"], intersect=True).arms["base"].scores["action"].n == 10


def test_every_differing_setting_is_flagged(runs, tmp_path):
    other = shutil.copytree(runs / "base", tmp_path / "other")
    record, results = (json.loads((other / name).read_text()) for name in ("run.json", "results.json"))
    record["model"] |= {"image_size": 256, "quantize": "4bit"}
    record["tasks"]["action"]["max_new_tokens"] = 1
    (other / "run.json").write_text(json.dumps(record))
    (other / "results.json").write_text(json.dumps(results | {"scorer_version": 0}))
    flagged = set(compare([runs / "base", other]).settings)
    assert flagged == {"image_size", "quantize", "action max_new_tokens", "saved results' scorer_version"}


def test_names_stay_text_in_every_table_format(runs, tmp_path, cli):
    tables = [tmp_path / f"table{suffix}" for suffix in (".md", ".csv", ".tex")]
    seeds = f"+a|b_100%<i>={runs / 'tuned_1'},{runs / 'tuned_2'}"
    assert cli("compare", runs / "base", seeds, *(f"--out={table}" for table in tables)).status == 0
    markdown, sheet, latex = (table.read_text(encoding="utf-8-sig") for table in tables)
    assert r"+a\|b_100%\<i\>" in markdown
    assert r"+a$|$b\_100\%$<$i$>$" in latex
    assert next(csv.reader(sheet.splitlines()))[2] == "'+a|b_100%<i>"
    assert all("follow from a template" in text for text in (markdown, sheet, latex))
