import csv
import io
import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from benchmarks.text_scorer import TASKS, text_case, verdict
from ivqa import ModelSettings, compare, leaderboard
from ivqa.body.actions import ACTIONS
from ivqa.body.parts import SITES
from ivqa.data.build import build
from ivqa.data.loading import open_split
from ivqa.evaluation.evaluate import evaluate
from ivqa.evaluation.judge import Judgement
from ivqa.evaluation.rescore import score_answers, score_run
from ivqa.questions.tasks import TASK_NAMES
from ivqa.scoring.baselines import constant_replies
from ivqa.scoring.summary import overall_estimate
from tests.models.server import completion, mock_server
from tests.scenes.fixtures import save_labelme, shape
from tests.studio import reference, save_replies, with_sides_swapped

TEXT_TASKS = ["description", "instruction"]


@pytest.fixture
def scored(studio_data, tmp_path):
    def score(reply, name="run", **options):
        answers = save_replies(tmp_path / f"{name}.jsonl", studio_data, reply)
        return score_answers(answers, tmp_path / name, data=studio_data, **options)

    return score


def values(results):
    return {name: task.value for name, task in results.tasks.items()}


def test_references_score_one_with_no_network(scored, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    assert values(scored(reference)) == dict.fromkeys(TASK_NAMES, 1.0)


def test_empty_replies_score_zero_and_stay_in_n(scored):
    results = scored(lambda case: "")
    assert values(results) == dict.fromkeys(TASK_NAMES, 0.0)
    assert all(task.unparsed == task.n > 0 for task in results.tasks.values())


def test_swapped_sides_lose_much_fact_f1_and_little_word_overlap(scored):
    description = scored(lambda case: with_sides_swapped(reference(case))).tasks["description"]
    assert description.value <= 0.7
    assert description.other["rouge_l"] > 0.8


@pytest.mark.parametrize("task", TEXT_TASKS)
def test_listing_everything_does_not_pay(scored, task):
    limbs = [
        f"Use the {site.name.replace('_', ' ')} {state}." for site in SITES for state in ("prosthesis", "residual limb")
    ]
    everything = " ".join([*limbs, "Use the wheelchair and the crutch.", *(f"Keep {name}." for name in ACTIONS)])
    for name, reply in {"all": everything, "limbs": " ".join(limbs)}.items():
        assert scored(lambda case, reply=reply: reply, name, tasks=[task]).tasks[task].value < 0.35


@pytest.mark.parametrize("task", TEXT_TASKS)
def test_the_best_constant_reply_does_not_pay(scored, studio_data, task):
    replies = constant_replies([case for case in open_split(studio_data).cases() if case.question.task == task])[task]
    score = scored(lambda case: replies.get(case.question.form, ""), tasks=[task]).tasks[task]
    assert 0 < score.value < 0.35
    assert score.prior <= score.value + 1e-9  # these replies were fitted to each form of these very questions


@pytest.mark.parametrize("task", TEXT_TASKS)
def test_another_persons_reference_does_not_pay(scored, studio_data, task):
    questions = [case.question for case in open_split(studio_data).cases() if case.question.task == task]
    others = {one.id: other.answer for one, other in zip(questions, questions[1:] + questions[:1], strict=True)}
    assert scored(lambda case: others.get(case.question.id, ""), tasks=[task]).tasks[task].value < 0.35


def test_the_wrong_box_convention_scores_badly(scored):
    assert scored(reference, boxes="xyxy_pixels").tasks["device_grounding"].value < 0.1


@pytest.mark.parametrize("text", ["", "None", "NA", "007", "a\u2028b\r\n\ud800"])
def test_saved_replies_come_back_unchanged_and_score_alike(scored, tmp_path, text):
    first = scored(lambda case: text, tasks=["counting"])
    saved = [json.loads(line) for line in (tmp_path / "run/answers.jsonl").read_text().splitlines()]
    assert {line["reply"] for line in saved} == {text}
    assert score_run(tmp_path / "run") == first


def test_results_have_the_stated_layout(scored, tmp_path):
    scored(reference)
    results = json.loads((tmp_path / "run/results.json").read_text())
    fields = {"metric", "value", "ci", "n", "unparsed", "truncated", "failed", "chance", "prior"}
    assert all(fields <= set(task) for task in results["tasks"].values())
    assert results["format_version"] == 1
    assert {"load_s", "answer_s"} <= set(results["timing"])
    assert set(results["subgroups"]["view"]) == {"front", "back"}


def test_the_gap_is_common_minus_disability(scored):
    results = scored(lambda case: reference(case) if case.question.tags["subgroup"] == "common" else "")
    assert results.gaps["counting"].value == results.gaps["mean"].value == 1
    assert "limb_grounding" not in results.gaps  # no Common question has a box to find
    assert results.subgroups["subgroup"]["common"]["action"].small


def test_questions_without_a_reply_count_as_failed(studio_data, tmp_path, cli):
    answers = save_replies(tmp_path / "half.jsonl", studio_data, reference, limit=30)
    done = cli("score", "--data", studio_data, "--answers", answers, "--out", tmp_path / "run", "--json")
    action = json.loads(done.out)["tasks"]["action"]
    assert (action["n"], action["failed"], action["value"]) == (60, 30, 0.5)
    assert "have no reply" in done.err


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('{"id": "nobody", "reply": "A"}', "replies.jsonl:1: no question has the id 'nobody'"),
        ('{"id": "000.jpg#action.1"}', "replies.jsonl:1: reply"),
        ('\n{"id": ', "replies.jsonl:2:"),
        ('{"id": "000.jpg#action.1", "reply": "A"}\n{"id": "000.jpg#action.1", "reply": "B"}', "another reply"),
        ("", "holds no replies"),
    ],
)
def test_a_bad_answers_file_is_refused_and_nothing_is_written(studio_data, tmp_path, cli, lines, message):
    (tmp_path / "replies.jsonl").write_text(lines)
    done = cli("score", "--data", studio_data, "--answers", tmp_path / "replies.jsonl", "--out", tmp_path / "run")
    assert (done.status, message in done.err, (tmp_path / "run").exists()) == (2, True, False)


def as_object(case):
    question, (width, height) = case.question, case.size
    if question.kind == "boxes":
        edges = [(x1 / width, y1 / height, x2 / width, y2 / height) for x1, y1, x2, y2 in question.answer_boxes]
        return [dict(zip(("x1", "y1", "x2", "y2"), box, strict=True)) for box in edges]
    return question.answer_count if question.kind == "count" else question.answer


def as_sheet(records, **dialect):
    text = io.StringIO()
    rows = [[one["id"], one["reply"] if isinstance(one["reply"], str) else json.dumps(one["reply"])] for one in records]
    csv.writer(text, **dialect).writerows([["ID", "Reply"], *rows])
    return text.getvalue()


@pytest.mark.parametrize(
    ("name", "write", "encoding"),
    [
        ("lines.jsonl", lambda records: "\n".join(map(json.dumps, records)), "utf-8"),
        ("lines.json", lambda records: "\r\n".join(map(json.dumps, records)), "utf-16"),
        ("array.json", lambda records: json.dumps(records, indent=2), "utf-8-sig"),
        ("array.jsonl", json.dumps, "utf-8"),
        ("sheet.csv", as_sheet, "utf-8-sig"),
        ("european.CSV", lambda records: as_sheet(records, delimiter=";"), "cp1252"),
        ("sheet.tsv", lambda records: as_sheet(records, delimiter="\t"), "utf-8"),
    ],
)
def test_answers_score_alike_in_every_layout_with_replies_as_objects(studio_data, tmp_path, name, write, encoding):
    records = [{"id": case.question.id, "reply": as_object(case)} for case in open_split(studio_data, limit=6).cases()]
    (tmp_path / name).write_bytes(write(records).encode(encoding))
    results = score_answers(tmp_path / name, tmp_path / "run", data=studio_data, limit=6, boxes="xyxy_unit")
    assert values(results) == dict.fromkeys(TASK_NAMES, 1.0)


def test_the_shared_replies_score_alike_as_objects_and_as_text(shared, tmp_path):
    folder = shared / "cases/answers-as-objects"
    build(folder / "questions.jsonl", tmp_path / "data", split="test")
    for name in ("objects", "texts"):
        results = score_answers(folder / f"{name}.jsonl", tmp_path / name, data=tmp_path / "data", boxes="xyxy_unit")
        assert list(values(results).values()) == [1, 1, 1]


def test_a_training_split_that_misleads_does_not_lower_the_prior_which_needs_no_data_again(tmp_path):
    for index in range(12):  # the training images have one crutch each, and the test images two
        split, crutches = ("train", 1) if index < 6 else ("test", 2)
        shapes = [shape("crutch", (5 + 30 * number, 5, 20 + 30 * number, 60)) for number in range(crutches)]
        save_labelme(tmp_path / "source" / split, f"{index}.jpg", shapes)
    for name, split in {"split": None, "whole": "test"}.items():
        build(tmp_path / "source" / (split or ""), tmp_path / name, split=split)
        evaluate(lambda image, prompt: "2", tmp_path / f"{name}_run", data=tmp_path / name, tasks=["counting"])
        shutil.rmtree(tmp_path / name)
    assert [score_run(tmp_path / f"{name}_run").overall.prior for name in ("split", "whole")] == [1, 1]


def test_a_judge_grades_each_text_once(scored, tmp_path):
    scored(lambda case: reference(case) if case.question.task == "description" else "Wave.", tasks=TEXT_TASKS)
    asked = []

    def judge(image, prompt):
        asked.append(image)
        return "Grade: 2" if '"Wave."' in prompt else "5"

    grades = score_run(tmp_path / "run", judge=judge).judge
    assert {task: grade.value for task, grade in grades.tasks.items()} == {"description": 5, "instruction": 2}
    assert set(asked) == {None}
    asked.clear()
    assert score_run(tmp_path / "run", judge=judge).judge == score_run(tmp_path / "run").judge == grades
    assert not asked
    assert "Graded by a model" in (tmp_path / "run/report.html").read_text()


@pytest.mark.parametrize("knows_schemas", [True, pytest.param(False, marks=pytest.mark.exhaustive)])
def test_a_judge_reads_facts_and_flags_beside_the_built_in_reader(knows_schemas, scored, tmp_path):
    scored(lambda case: "The weather is fine.", tasks=TEXT_TASKS)
    said = {"limbs": [], "no_limb_difference": False, "aids": [], "action": "unstated", "flags": ["pity"], "grade": 1}

    def respond(call):
        if "response_format" in call.body and not knows_schemas:
            return 400, {"error": {"message": "response_format is not supported"}}
        return completion(f"```json\n{json.dumps(said)}\n```")

    with mock_server(respond) as server:
        grades = score_run(tmp_path / "run", judge=ModelSettings(model="judge", endpoint=server.url)).judge
    assert ("response_format" in server.calls[-1].body) == knows_schemas
    for grade in grades.tasks.values():
        assert (grade.value, grade.score.value, grade.score_agreement, grade.flag_agreement) == (1, 0, 1, 0)
        assert grade.flags["pity"] == grade.n
    assert f"pity {grade.n}" in compare([tmp_path / "run"]).tables()[-1].rows[-1]
    leaderboard([tmp_path / "run"]).save(tmp_path / "board.csv")
    assert "instruction_judge_grade" in (tmp_path / "board.csv").read_text()


def test_a_judges_facts_go_through_the_built_in_formula():
    own = verdict(text_case(TASKS["description"], ["left_calf_prosthesis"], "waving"), "Waving.")
    rest = {"no_limb_difference": False, "aids": [], "action": "right", "flags": [], "grade": 3}
    limbs = [{"side": side, "limb": "leg", "state": "prosthesis", "level": "calf"} for side in ("left", "right")]
    assert [Judgement(limbs=[limb], **rest).score(own) for limb in limbs] == pytest.approx([1, 0.2])


def test_overall_is_of_the_eight_tasks_alone():
    right = verdict(text_case(TASKS["description"], [], "waving"), "Waving, with no limb difference.")
    tasks = {"description": [right], "written": [verdict(right.case, "Nothing.")]}
    assert overall_estimate(tasks).value == 1
    assert overall_estimate({"written": [right], "other": tasks["written"]}).value == 0.5


@pytest.mark.slow
def test_accented_names_match_in_either_spelling_and_print_on_an_ascii_pipe(tmp_path):
    save_labelme(tmp_path / "source", "caf\u00e9.jpg", [shape("wheelchair", (5, 5, 50, 50))])
    build(tmp_path / "source", tmp_path / "data", split="test")
    answers = tmp_path / "r\u00e9ponses.jsonl"
    answers.write_text(json.dumps({"id": "cafe\u0301.jpg#counting.1", "reply": "1"}))
    assert score_answers(answers, tmp_path / "run", data=tmp_path / "data").tasks["counting"].value == 1
    command = [sys.executable, "-m", "ivqa", "score", tmp_path / "run"]
    printed = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True)
    assert printed.stdout.startswith(b"r?ponses.jsonl")
