"""What a release stored must open in every later one. Never make these folders anew to get a test to pass."""

import json
import shutil
from pathlib import Path

import datasets
import pytest
import torch
from safetensors.torch import load_file
from torch.testing import assert_close

import ivqa
from ivqa.data.loading import open_split
from ivqa.training.run import read_log
from tests.stored.make import PLACE, evaluate, replace_in_records, train

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("v[0-9]*")), ids=lambda path: path.name)
def stored(request, tmp_path):
    folder = shutil.copytree(request.param, tmp_path.resolve() / "stored")
    replace_in_records(folder, PLACE, str(folder))
    shutil.unpack_archive(folder / "parser.tar.gz", folder / "parser", filter="data")
    return folder


def predict(folder):
    return ivqa.predict_parsing(folder / "parser", folder / "data", folder / "predicted", split="train", limit=2)


@pytest.mark.parametrize(
    "data",
    sorted([*HERE.glob("v[0-9]*/data"), *HERE.glob("data-v[0-9]*")]),
    ids=lambda path: str(path.relative_to(HERE)),
)
def test_a_data_set_gives_every_image_part_and_question(data):
    for name, rows in datasets.load_dataset(str(data)).items():
        rows = rows.cast_column("image", datasets.Image(decode=False))
        for row, example in zip(rows, open_split(data, name).examples(), strict=True):
            assert example.scene.image == row["image"]["bytes"]
            assert [len(one.parts) for one in example.scene.people] == [len(one["parts"]) for one in row["people"]]
            assert [(one.id, one.answer) for one in example.questions] == [
                (one["id"], one["answer"]) for one in row["questions"]
            ]


def test_a_run_is_scored_again_and_goes_on(stored):
    saved, replies = json.loads((stored / "run/results.json").read_text()), (stored / "run/answers.jsonl").read_text()
    scores = {name: (task.n, task.value) for name, task in ivqa.score_run(stored / "run").tasks.items()}
    assert scores == {name: (task["n"], task["value"]) for name, task in saved["tasks"].items()}
    assert evaluate(stored, limit=2).images == 2
    assert (stored / "run/answers.jsonl").read_text().startswith(replies)


def test_a_run_that_used_w8a8_is_scored_again(stored):
    record = json.loads((stored / "run/run.json").read_text())
    record["model"]["quantize"] = "w8a8"
    (stored / "run/run.json").write_text(json.dumps(record))
    assert ivqa.score_run(stored / "run").model.quantize == "w8a8"


def test_a_stopped_run_ends_with_the_replies_that_its_release_gave(stored):
    log = stored / "stopped_run/answers.jsonl"
    kept, expected = log.read_text().splitlines()[:-1], (stored / "stopped_run_answers.jsonl").read_text().splitlines()
    results = evaluate(stored, "stopped_run", limit=2)
    assert results.timing.questions == len(expected) - len(kept) > 0
    answers = {answer["id"]: answer for answer in map(json.loads, log.read_text().splitlines())}
    assert len(answers) == len(expected)
    assert all(old.items() <= answers[old["id"]].items() for old in map(json.loads, expected))


def test_a_training_folder_resumes_to_the_adapter_of_its_last_checkpoint(stored):
    weights, log = stored / "training/adapter/adapter_model.safetensors", read_log(stored / "training")
    expected = load_file(weights)
    shutil.rmtree(weights.parent)
    train(stored)
    assert read_log(stored / "training") == log
    assert_close(load_file(weights), expected, rtol=0, atol=1e-6)


def test_a_parser_predicts(stored):
    assert predict(stored) == 2


@pytest.mark.parametrize(
    ("record", "use"),
    [
        ("data/ivqa.json", train),
        ("run/run.json", evaluate),
        ("run/results.json", lambda folder: ivqa.score_run(folder / "run")),
        ("training/training.json", train),
        ("training/adapter/ivqa_adapter.json", evaluate),
        ("training/checkpoints/step-0000003.pt", train),
        ("parser/ivqa_parser.json", predict),
    ],
)
def test_a_newer_format_asks_for_an_upgrade(stored, record, use):
    path, newer = stored / record, {"format_version": 99}
    if path.suffix == ".pt":
        torch.save(newer, path)
    else:
        path.write_text(json.dumps(newer))
    with pytest.raises(ivqa.IvqaError, match=f"{path.name}: has format version 99.*Upgrade ivqa"):
        use(stored)
