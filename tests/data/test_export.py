"""The exports as their tools read them. docs/publishing.md says how they were run in TRL and lmms-eval themselves."""

import ast
import json
import runpy

import datasets
import pyarrow.parquet as pq
import pytest
import yaml

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.data.export import export
from ivqa.data.loading import open_split
from ivqa.scoring.intervals import score_of
from ivqa.scoring.prompts import prompt_text
from ivqa.scoring.verdicts import Answer, score_reply
from tests.studio import reference

IMAGES = 12


class TaskLoader(yaml.SafeLoader):
    pass


TaskLoader.add_constructor("!function", lambda loader, node: node.value.removeprefix("utils."))


def test_trl_gets_our_prompts_and_targets_as_conversations(studio_data, tmp_path, cli):
    assert (
        cli("export", studio_data, "--to", "trl", "--split", "test", "--limit", 2, "--out", tmp_path / "out").status
        == 0
    )
    split = open_split(studio_data, limit=2)
    rows = datasets.load_dataset(str(tmp_path / "out"), split="test")
    for row, case in zip(rows, split.cases(), strict=True):
        assert row["prompt"] == [{"role": "user", "content": prompt_text(case.question, split.tasks[row["task"]])}]
        assert row["completion"] == [{"role": "assistant", "content": reference(case)}]
        assert [image.size for image in row["images"]] == [case.size]


def test_lmms_eval_tasks_score_with_our_scorer_after_moving_and_shrinking(studio_data, tmp_path):
    tasks = ["device_grounding", "counting", "instruction"]
    export(studio_data, tmp_path / "out", "lmms-eval", tasks=tasks, limit=IMAGES, boxes="xyxy_pixels", image_size=200)
    folder = (tmp_path / "out").rename(tmp_path / "moved")
    hooks = runpy.run_path(str(folder / "utils.py"))
    assert yaml.safe_load((folder / "all.yaml").read_text())["task"] == [f"ivqa_{name}" for name in tasks]
    for name in tasks:
        task = yaml.load((folder / f"ivqa_{name}.yaml").read_text(), TaskLoader)
        docs = datasets.load_dataset(hooks[task["dataset_path"]], task["dataset_name"], split=task["test_split"])
        assert hooks[task["doc_to_visual"]](docs[0])[0].size == (200, 125)
        (metric,) = task["metric_list"]
        for replies, score in ((docs["answer"], 1), ([""] * len(docs), 0)):
            results = [hooks["process_results"](doc, [reply]) for doc, reply in zip(docs, replies, strict=True)]
            assert hooks[metric["aggregation"]]([one[metric["metric"]] for one in results]) == score


@pytest.fixture(scope="module")
def load_module(tmp_path_factory, load_metric):
    folder = tmp_path_factory.mktemp("evaluate")
    export(None, folder / "modules", "evaluate")
    return lambda metric: load_metric(folder / "modules" / f"ivqa_{metric}")


@pytest.mark.parametrize("task", ["action", "limb_classification", "limb_grounding", "description", "instruction"])
@pytest.mark.slow
def test_evaluate_modules_give_our_scores(studio_data, load_module, task):
    cases = [case for case in open_split(studio_data, limit=IMAGES).cases() if case.question.task == task]
    replies = [reference(case if index % 2 else cases[0]) for index, case in enumerate(cases)]
    references = [case.question.model_dump() | {"width": case.size[0], "height": case.size[1]} for case in cases]
    ours = score_of(
        score_reply(case, Answer(id="", reply=reply), "xyxy_1000") for case, reply in zip(cases, replies, strict=True)
    )
    module = load_module(metric := cases[0].metric)
    module.add(prediction=replies[0], reference=json.dumps(references[0]))
    scores = module.compute(predictions=replies[1:], references=references[1:])
    assert 0 < scores[metric] == ours.value < 1
    assert scores["ci"] == pytest.approx(ours.interval())
    assert ("rouge_l" in scores) == (cases[0].question.kind == "text")


def test_a_module_refuses_questions_of_another_kind(studio_data, load_module):
    question = next(case.question for case in open_split(studio_data, limit=2).cases() if case.question.kind == "count")
    with pytest.raises(IvqaError, match="box_f1 does not score `count`"):
        load_module("box_f1").compute(predictions=["1"], references=[question.model_dump() | {"width": 9, "height": 9}])


@pytest.mark.parametrize("flags", [["--to", "swift"], ["--to", "trl"], ["--to", "lmms-eval", "--tasks", "countin"]])
def test_an_unknown_target_split_or_task_writes_nothing(studio_data, tmp_path, cli, flags):
    done = cli("export", studio_data, *flags, "--out", tmp_path / "out")
    assert (done.status, "Unknown" in done.err, list(tmp_path.iterdir())) == (2, True, [])


def test_the_reward_is_the_score_of_each_reply(studio_data, tmp_path):
    ivqa.export(studio_data, tmp_path / "trl", "trl", splits=["test"], limit=3)
    rows = pq.read_table(next(tmp_path.glob("trl/data/*.parquet"))).to_pydict()
    assert ivqa.reward(rows["completion"], prompts=None, **rows) == [1] * len(rows["id"])
    rewards = ivqa.reward(
        [[{"role": "assistant", "content": [{"type": "text", "text": "1"}]}]] * len(rows["id"]), **rows
    )
    assert rewards == [float(reply["content"] == "1") for (reply,) in rows["completion"]] and any(rewards)


def test_inspect_gets_the_prompts_of_eval_and_each_image_once(studio_data, tmp_path):
    prompts = []
    ivqa.evaluate(lambda _, prompt: prompts.append(prompt) or "", tmp_path / "run", data=studio_data, limit=3)
    names = ivqa.export(studio_data, tmp_path / "out", "inspect", limit=3).names
    rows = [json.loads(line) for name in names for line in (tmp_path / f"out/{name}.jsonl").read_text().splitlines()]
    assert sorted(row["prompt"] for row in rows) == sorted(prompts)
    assert {tmp_path / "out" / row["image"] for row in rows} == set(tmp_path.glob("out/images/*"))
    functions = [one.name for one in ast.parse((tmp_path / "out/tasks.py").read_text()).body if hasattr(one, "name")]
    assert functions[-len(names) :] == names
