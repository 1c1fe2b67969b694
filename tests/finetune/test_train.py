import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace

import pytest
import torch
import yaml
from peft import PeftModel
from safetensors.torch import load_file, save_file
from torch.testing import assert_close
from transformers import AutoModelForImageTextToText, AutoProcessor

from ivqa.core.errors import IvqaError
from ivqa.finetune.merge import merge
from ivqa.finetune.train import train
from ivqa.models.settings import ModelSettings, read_adapter_settings
from ivqa.models.weights import load_vlm
from ivqa.training.run import read_log
from tests.finetune.people import data_set, example_of
from tests.models.tiny import drawn_image

# Four images at two a step: the tasks run for three epochs, and are validated in each.
LONGER = {"steps": 6, "mirror": True, "validate_every": 2, "checkpoint_every": 1}


def weights(folder, name="adapter"):
    return load_file(folder / name / "adapter_model.safetensors")


def column(folder, name):
    return [line[name] for line in read_log(folder)]


def recipe(folder, settings):
    path = folder / "recipe.yaml"
    path.write_text(yaml.safe_dump(settings.model_dump(mode="json", exclude_defaults=True)))
    return path


def logits(network, vlm):
    with torch.no_grad():
        return network(**vlm.chat.process([drawn_image(5)], ["What is it?"])).logits


@pytest.fixture(scope="module")
def trained(settings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    train(settings(**LONGER, boxes="xyxy_100"), folder)
    return folder


def test_training_folder_has_its_log_plot_card_and_settings(trained):
    assert column(trained, "stage") == ["align"] * 2 + ["bsi"] * 2 + ["tasks"] * 6
    assert column(trained, "step") == [1, 2, 1, 2, 1, 2, 3, 4, 5, 6]
    assert column(trained, "questions") == [0] * 2 + [8] * 2 + [10] * 6  # with one question, and two lessons, more
    assert [line["step"] for line in read_log(trained) if "validation" in line] == [2, 4, 6]
    assert (trained / "loss.png").is_file()
    saved = read_adapter_settings(trained / "adapter")
    assert (saved.boxes, saved.image_size) == ("xyxy_100", 64)
    card = (trained / "adapter" / "README.md").read_text()
    assert "| counting |" in card
    assert str(trained.parent) not in card


def test_plain_peft_ivqa_and_the_merged_model_agree_and_differ_from_the_base(trained, settings, tmp_path):
    chosen = settings().model_settings
    vlm = load_vlm(chosen.model_copy(update={"adapter": trained}))
    expected = logits(vlm.network, vlm)
    base = AutoModelForImageTextToText.from_pretrained(chosen.model)
    assert (logits(base, vlm) - expected).abs().max() > 0.1
    assert_close(logits(PeftModel.from_pretrained(base, trained / "adapter"), vlm), expected, rtol=1e-4, atol=1e-4)

    merged = merge(trained, tmp_path / "merged")
    assert_close(logits(AutoModelForImageTextToText.from_pretrained(merged), vlm), expected)
    assert AutoProcessor.from_pretrained(merged).image_processor.size.longest_edge == 64
    assert load_vlm(ModelSettings(model=str(merged))).identity.boxes == "xyxy_100"
    with pytest.raises(IvqaError, match="already there"):
        merge(trained, merged)


@pytest.mark.parametrize(("family", "tower_lora"), [("qwen3_vl", False), ("llava", True), ("gemma3", False)])
def test_saved_adapter_is_the_trained_model(settings, stage, tmp_path, family, tower_lora):
    chosen = settings(family, bsi_steps=0, tower_lora=tower_lora, connector_rate=1e-2)
    adapter = train(chosen, tmp_path / "run")
    [checkpoint] = (tmp_path / "run" / "checkpoints").iterdir()
    model = stage(family, tower_lora=tower_lora)
    assert not model.model.load_state_dict(torch.load(checkpoint)["weights"], strict=False).unexpected_keys
    vlm = load_vlm(chosen.model_settings.model_copy(update={"adapter": adapter}))
    assert_close(logits(vlm.network, vlm), logits(model.model, vlm), rtol=1e-4, atol=1e-4)


KILLED_IN_EPOCH_2 = """
import os, signal, sys
from ivqa.cli.app import main
from ivqa.training.run import Run

def log_then_die(run, done, line, log=Run.log):
    log(run, done, line)
    if (line["stage"], line["step"]) == ("tasks", 4):
        os.kill(os.getpid(), signal.SIGKILL)

Run.log = log_then_die
main(sys.argv[1:])
"""


@pytest.mark.exhaustive
def test_run_killed_in_its_second_epoch_ends_with_the_weights_of_an_unbroken_one(settings, tmp_path, cli):
    chosen = settings(**LONGER, lora_dropout=0.2)
    arguments = ["train", "--config", recipe(tmp_path, chosen), "--out", tmp_path / "killed"]
    threads = {"OMP_NUM_THREADS": str(torch.get_num_threads())}
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_EPOCH_2, *arguments], env=os.environ | threads)
    assert killed.returncode == -signal.SIGKILL
    assert "has 7 of 10 steps done" in cli(*arguments).err
    train(chosen, tmp_path / "whole")
    assert_close(weights(tmp_path / "killed"), weights(tmp_path / "whole"), rtol=0, atol=0)
    for name in ["step", "loss", "learning_rate", "questions"]:
        assert column(tmp_path / "killed", name) == column(tmp_path / "whole", name)


def test_stage_1_is_reused_with_its_box_convention(trained, settings, tmp_path):
    train(settings(**LONGER, bsi_steps=0, start_from=trained), tmp_path / "again")
    assert_close(weights(tmp_path / "again"), weights(trained), rtol=0, atol=0)
    for change in [{"lora_rank": 8}, {"lora_alpha": 8}]:
        with pytest.raises(IvqaError, match="that it was trained with"):
            train(settings(bsi_steps=0, start_from=trained, **change), tmp_path / "other")
        assert not (tmp_path / "other").exists()


def test_tower_lora_can_be_added_to_an_adapter_but_not_dropped(trained, settings, tmp_path):
    later = {"bsi_steps": 0, "steps": 1, "start_from": trained}
    train(settings(**later), tmp_path / "frozen")
    added = train(settings(**later, tower_lora=True), tmp_path / "vision_encoder")
    assert column(tmp_path / "vision_encoder", "loss") == pytest.approx(column(tmp_path / "frozen", "loss"), rel=1e-5)
    new = weights(tmp_path / "vision_encoder").keys() - weights(trained).keys()
    assert all(weights(tmp_path / "vision_encoder")[name].any() for name in new if "v_proj" in name) and new
    with pytest.raises(IvqaError, match="that it was trained with"):
        train(settings(**later | {"start_from": added}), tmp_path / "dropped")


def test_adapter_with_renamed_weights_is_refused(trained, tmp_path):
    folder = shutil.copytree(trained / "adapter", tmp_path / "adapter")
    renamed = {name.replace("q_proj", "query"): weight for name, weight in weights(trained).items()}
    save_file(renamed, folder / "adapter_model.safetensors")
    with pytest.raises(IvqaError, match="does not fit"):
        merge(folder, tmp_path / "merged")
    assert not (tmp_path / "merged").exists()


def test_qlora_learns_and_merges_only_into_an_unquantised_base(settings, tmp_path):
    one_image = {"train_images": 1, "images_per_step": 1, "questions_per_image": 20, "bsi_steps": 0, "steps": 5}
    chosen = settings(**one_image, quantize="4bit", optimizer="adamw_8bit", gradient_checkpointing=True)
    adapter = train(chosen, tmp_path / "run")
    losses = column(tmp_path / "run", "loss")
    assert losses[-1] < 0.95 * losses[0]
    assert "quantization_config" not in json.loads((merge(adapter, tmp_path / "merged") / "config.json").read_text())
    quantised = load_vlm(chosen.model_settings)
    quantised.network.save_pretrained(tmp_path / "4bit")
    quantised.processor.save_pretrained(tmp_path / "4bit")
    with pytest.raises(IvqaError, match="is quantised"):
        merge(adapter, tmp_path / "rounded", model=str(tmp_path / "4bit"))


def test_bfloat16_keeps_what_trains_in_float32(settings, tmp_path):
    train(settings(bsi_steps=1, steps=1, dtype="bfloat16", validate_every=1), tmp_path / "run")
    assert {weight.dtype for weight in weights(tmp_path / "run").values()} == {torch.float32}


@pytest.mark.parametrize(
    "changes",
    [{}, {"tower_lora": True, "gradient_checkpointing": True}, {"quantize": "4bit"}, {"dtype": "float16"}],
    ids=["bfloat16", "vision_encoder", "qlora", "float16"],
)
def test_skipping_pefts_casts_changes_no_weight(settings, tmp_path, monkeypatch, changes):
    chosen = settings(**{"bsi_steps": 0, "dtype": "bfloat16", "validate_every": 2} | changes)
    train(chosen, tmp_path / "skipped")
    monkeypatch.setattr("ivqa.finetune.stages.base.disable_input_dtype_casting", lambda *_, **__: nullcontext())
    train(chosen, tmp_path / "cast")
    assert_close(weights(tmp_path / "skipped"), weights(tmp_path / "cast"), rtol=0, atol=0)


def test_dry_run_shows_the_plan_and_writes_nothing(settings, tmp_path, cli):
    done = cli("train", "--config", recipe(tmp_path, settings()), "--out", tmp_path / "run", "--dry-run")
    assert done.status == 0
    # Rank 4 on two layers whose seven projections have 512 inputs and outputs in all.
    assert "4,096" in done.out
    assert done.out.count("<end_of_utterance>⟧") == 2
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("leak", ["file", "group"])
def test_test_images_are_not_trained_on(settings, tmp_path, leak):
    seen, tested = example_of(0), example_of(9, "test")
    tested.scene = replace(tested.scene, **{"image": seen.scene.image} if leak == "file" else {"group": "0.png"})
    with pytest.raises(IvqaError, match=r"in the test split too.*0\.png and 9\.png"):
        train(settings(data=data_set(tmp_path / "data", train=[seen, 1], test=[tested])), tmp_path / "run")


def test_a_folder_named_like_the_benchmark_is_checked_for_leaks(settings, tmp_path, monkeypatch):
    seen, tested = example_of(0), example_of(9, "test")
    tested.scene = replace(tested.scene, image=seen.scene.image)
    data_set(tmp_path / "built-in", train=[seen, 1], test=[tested])
    monkeypatch.chdir(tmp_path)
    with pytest.raises(IvqaError, match="in the test split too"):
        train(settings(data="built-in"), tmp_path / "run")


def test_bsi_without_parts_is_refused_and_plain_tuning_is_not(settings, tmp_path):
    example = example_of(0)
    example.scene.people = []
    data = data_set(tmp_path / "data", train=[example])
    with pytest.raises(IvqaError, match="--bsi-steps 0"):
        train(settings(data=data), tmp_path / "run")
    train(settings(data=data, bsi_steps=0), tmp_path / "run")
    assert column(tmp_path / "run", "stage") == ["tasks"] * 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--steps", 0, "--bsi-steps", 0], "nothing to train"),
        (["--steps", -1], "steps"),
        (["--engine", "fast"], "'shared' or 'plain'"),
        (["--boxes", "xyxy"], "Unknown box convention"),
        (["--set", "lora_rnk=8"], "Did you mean 'lora_rank'"),
        (["--set", "mirror"], "NAME=VALUE"),
        (["--set", "task_mix={countin: 2}"], "Did you mean 'counting'"),
        (["--config", "gpu"], "one of: cpu, cpu_long"),
        (["--start-from", "nowhere"], "has no adapter_config.json"),
    ],
)
def test_mistakes_get_a_message_and_leave_nothing(settings, tmp_path, cli, flags, message):
    config = [] if "--config" in flags else ["--config", recipe(tmp_path, settings())]
    done = cli("train", *config, "--out", tmp_path / "run", *flags)
    assert (done.status, (tmp_path / "run").exists()) == (2, False)
    assert message in done.err
