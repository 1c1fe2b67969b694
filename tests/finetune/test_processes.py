"""Training on two CPU processes, through `accelerate launch` and the shipped configs."""

import math
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from torch.testing import assert_close
from transformers import AutoConfig, AutoModelForImageTextToText

from ivqa.finetune.bsi.digit_heads import CONVENTION
from ivqa.finetune.settings import read_recipe
from ivqa.finetune.stages.align import SPARE_FILE
from ivqa.finetune.train import train
from ivqa.questions.tasks import TASK_NAMES
from ivqa.training.recipes import RECIPES
from ivqa.training.run import read_log, saved_record
from tests.finetune.people import data_set
from tests.finetune.test_train import column, recipe, weights

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
LAUNCHES = {
    "cpu": ("smolvlm", "ddp", 2),
    "cpu_long": ("smolvlm", "ddp", 2),
    "qlora": ("qwen3_vl", "one_gpu", 1),
    "ddp": ("qwen3_vl", "ddp", 2),
    "fsdp": ("qwen3_vl", "fsdp", 2),
}


def launch(config, *flags, processes=2, module=None, **variables):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launcher = ["--config_file", f"train/accelerate/{config}.yaml", "--num_processes", processes]
    launcher += ["--main_process_port", port, "--gradient_accumulation_steps", 3]  # which must be ignored
    module = "sharded_on_cpu" if config == "fsdp" else module
    program = ["-m", f"tests.finetune.{module}", "train"] if module else ["train/bsi_lora.py"]
    command = map(str, [sys.executable, "-m", "accelerate.commands.launch", *launcher, *program, *flags])
    environment = os.environ | {"ACCELERATE_USE_CPU": "true", "PYTHONPATH": str(ROOT)} | variables
    done = subprocess.run(list(command), env=environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-9000:]
    assert config != "fsdp" or done.stdout.count("had ['DTensor']") == processes
    return done


def validations(folder):
    return [line["validation"] for line in read_log(folder) if "validation" in line]


def last_checkpoint(folder):
    return max((folder / "checkpoints").glob("*.pt"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", sorted(path.stem for path in RECIPES.glob("*.yaml")))
def test_shipped_recipe_runs_with_another_model_data_and_number_of_steps(tiny, data, tmp_path, name):
    (family, config, processes), run = LAUNCHES[name], tmp_path / "run"
    changes = ["--model", tiny(family), "--data", data, "--bsi-steps", 1, "--set", "align_steps=1", "--steps", 1]
    launch(config, "--config", name, *changes, "--out", run, processes=processes)
    assert column(run, "stage") == ["align", "bsi", "tasks"]
    assert set(column(run, "processes")) == {processes}
    assert all(0 < norm < math.inf for norm in column(run, "grad_norm"))
    assert read_recipe(name).dtype in ("auto", saved_record(run).settings["dtype"])
    assert all(weight.isfinite().all() for weight in weights(run).values())


@pytest.fixture(scope="module")
def uneven(tmp_path_factory):
    """One process validates on two images, and the other on one."""
    return data_set(tmp_path_factory.mktemp("uneven"), train=range(4), validation=[10, 11, 12])


@pytest.fixture(scope="module")
def alone(settings, uneven, tmp_path_factory):
    longer = {"steps": 3, "mirror": True, "validate_every": 2, "checkpoint_every": 1}
    chosen = settings("qwen3_vl", data=uneven, general_share=0.3, report_harm=True, **longer)
    return chosen, train(chosen, tmp_path_factory.mktemp("alone")).parent


@pytest.mark.parametrize("config", ["ddp", pytest.param("fsdp", marks=pytest.mark.exhaustive)])
def test_two_processes_train_and_validate_as_one(alone, tmp_path, monkeypatch, config):
    (chosen, expected), run = alone, tmp_path / "run"
    if config == "fsdp":  # which leaves the code readers unfitted
        monkeypatch.setattr("ivqa.finetune.stages.align.fitted_readers", lambda *_: {})
        expected = train(chosen, tmp_path / "unfitted").parent
    launch(config, "--config", recipe(tmp_path, chosen), "--out", run)
    for name in ["loss", "grad_norm", "questions"]:
        assert column(run, name) == pytest.approx(column(expected, name), rel=1e-3)
    assert validations(run) == validations(expected)
    assert "## Harm" in (run / "adapter" / "README.md").read_text()
    # AdamW takes a whole step even for a gradient that is only rounding, so a stray weight may differ.
    ours, theirs = weights(run), weights(expected)
    is_close = torch.cat([ours[name].isclose(theirs[name], rtol=1e-3, atol=1e-4).flatten() for name in theirs])
    assert is_close.float().mean() > 0.999
    assert_close(ours, theirs, rtol=1e-3, atol=1e-3 if config == "fsdp" else 1e-4)


@pytest.mark.exhaustive
def test_two_processes_fit_the_head_of_one(settings, foldable, tmp_path, monkeypatch):
    monkeypatch.setattr("ivqa.finetune.bsi.fold.HEAD_DROPOUT", 0)
    chosen = settings(model=foldable, boxes=CONVENTION, train_images=3, align_steps=4)
    one, two = train(chosen, tmp_path / "one").parent, tmp_path / "two"
    (two / "checkpoints").mkdir(parents=True)
    for name in ["training.json", f"checkpoints/{SPARE_FILE}"]:  # eigenvectors depend on the number of threads
        shutil.copy(one / name, two / name)
    launch("ddp", "--config", recipe(tmp_path, chosen), "--out", two, module="fitted_in_processes")
    assert column(two, "loss") == pytest.approx(column(one, "loss"), rel=1e-3)


@pytest.mark.exhaustive
def test_sharded_processes_resume_the_checkpoint_of_one(alone, tmp_path):
    chosen, expected = alone
    run = shutil.copytree(expected, tmp_path / "run", ignore=shutil.ignore_patterns("adapter"))
    last_checkpoint(run).unlink()
    launch("fsdp", "--config", recipe(tmp_path, chosen), "--out", run)
    assert column(run, "processes")[-2:] == [1, 2]
    assert column(run, "grad_norm") == pytest.approx(column(expected, "grad_norm"), rel=1e-4)
    assert_close(weights(run), weights(expected), rtol=1e-3, atol=1e-4)
    ours, theirs = (torch.load(last_checkpoint(folder))["weights"] for folder in (run, expected))
    assert_close(ours, theirs, rtol=1e-3, atol=1e-4)


@pytest.mark.exhaustive
def test_sharded_muon_moves_the_weights_as_one_process_does(settings, uneven, tmp_path):
    chosen = settings("qwen3_vl", data=uneven, bsi_steps=0, steps=3, validate_every=0, optimizer="muon")
    launch("fsdp", "--config", recipe(tmp_path, chosen), "--out", tmp_path / "two")
    train(chosen, tmp_path / "one")
    assert_close(weights(tmp_path / "two"), weights(tmp_path / "one"), rtol=1e-3, atol=1e-5)


@pytest.mark.exhaustive
def test_sharded_full_fine_tuning_gives_the_model_of_one_process(settings, tied, uneven, tmp_path):
    full = {"lora_rank": 0, "bsi_steps": 1, "learning_rate": 1e-4, "validate_every": 1, "batch_size": 1}
    chosen = settings(model=str(tied), data=uneven, images_per_step=4, engine="plain", **full)
    launch("fsdp", "--config", recipe(tmp_path, chosen), "--out", tmp_path / "two")
    train(chosen, tmp_path / "one")
    assert column(tmp_path / "two", "grad_norm") == pytest.approx(column(tmp_path / "one", "grad_norm"), rel=1e-3)
    ours, theirs = (tmp_path / name / "model" for name in ("two", "one"))
    assert_close(load_file(ours / "model.safetensors"), load_file(theirs / "model.safetensors"), rtol=0, atol=5e-5)
    assert (ours / "config.json").read_text() == (theirs / "config.json").read_text()


@pytest.mark.exhaustive
def test_only_the_first_sharded_process_ever_holds_the_whole_model(tiny, settings, tmp_path):
    """The weights are nearly all in 32 layers, and outweigh whatever else a process keeps."""
    model = shutil.copytree(tiny("qwen3_vl"), tmp_path / "model")
    config = AutoConfig.from_pretrained(model)
    config.text_config.update({"num_hidden_layers": 32, "hidden_size": 1024, "intermediate_size": 2048})
    config.vision_config.out_hidden_size = 1024
    AutoModelForImageTextToText.from_config(config).save_pretrained(model)
    size = (model / "model.safetensors").stat().st_size

    short = {
        "bsi_steps": 0,
        "steps": 1,
        "questions_per_image": 1,
        "task_mix": dict.fromkeys(set(TASK_NAMES) - {"counting"}, 0),
        "engine": "plain",
    }
    chosen = settings(model=str(model), gradient_checkpointing=True, **short)
    flags = ["--config", recipe(tmp_path, chosen), "--out", tmp_path / "run"]
    # Otherwise glibc keeps the room of each gathered layer that is freed.
    printed = launch("fsdp", *flags, MALLOC_MMAP_THRESHOLD_="65536").stdout
    grown = {int(rank): int(count) / size for rank, count in re.findall(r"Rank (\d) .* by (\d+) bytes", printed)}
    assert grown[0] > 1 > grown[1]
