"""Full fine-tuning."""

import pytest
import torch
from safetensors.torch import load_file
from torch.testing import assert_close

from ivqa.finetune.train import train
from ivqa.models.identity import describe_local_model
from ivqa.models.settings import ModelSettings
from tests.finetune.test_train import column, recipe

pytestmark = pytest.mark.slow


def weights(folder):
    return load_file(folder / "model.safetensors")


@pytest.mark.parametrize("vision_encoder", [False, True])
def test_own_weights_train_in_float32_and_ivqa_eval_takes_the_result(
    settings, tiny, data, tmp_path, cli, vision_encoder
):
    # Most steps of this size would be rounded away in bfloat16.
    slow = {"learning_rate": 1e-5, "connector_rate": 1e-5, "dtype": "bfloat16", "validate_every": 2}
    chosen = settings(
        lora_rank=0, tower_lora=vision_encoder, gradient_checkpointing=vision_encoder, boxes="xyxy_100", **slow
    )
    done = cli("train", "--config", recipe(tmp_path, chosen), "--out", tmp_path / "run")
    model = tmp_path / "run" / "model"
    assert "leaves out BSI's alignment" in done.err
    assert "plain engine" not in done.err
    assert f"ivqa eval --model {model}" in done.out
    assert column(tmp_path / "run", "stage") == ["bsi", "bsi", "tasks", "tasks"]

    before, after = weights(tiny("smolvlm")), weights(model)
    assert before.keys() == after.keys()
    for name in (name for name in before if name.endswith("weight")):
        assert torch.equal(before[name], after[name]) == ("vision_model" in name and not vision_encoder), name
    assert_close(after, before, rtol=0, atol=1e-4)
    assert describe_local_model(ModelSettings(model=str(model), dtype="float32")).boxes == "xyxy_100"
    assert cli("eval", "--model", model, "--data", data, "--max-new-tokens", 2, "--out", tmp_path / "eval").status == 0


@pytest.mark.exhaustive
def test_resumed_run_equals_an_unbroken_one_and_keeps_its_head_tied(settings, tied, tmp_path):
    chosen = settings(model=str(tied), lora_rank=0, steps=3, checkpoint_every=1, learning_rate=1e-3)

    def interrupt(done, _):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(chosen, tmp_path / "broken", interrupt)
    whole = weights(train(chosen, tmp_path / "whole"))
    assert_close(weights(train(chosen, tmp_path / "broken")), whole, rtol=0, atol=0)
    assert whole.keys() == weights(tied).keys()


def test_tasks_start_from_the_weights_that_the_lessons_ended_with(settings, tmp_path):
    chosen = settings(lora_rank=0, bsi_steps=6, steps=1, learning_rate=1e-3)
    model = weights(train(chosen, tmp_path / "run"))
    assert_close(model, weights(tmp_path / "run/bsi_model"), rtol=0, atol=1.1e-3)  # Adam's first step is the rate


@pytest.mark.parametrize("flags", [["--quantize", "4bit"], ["--start-from", "earlier"]])
def test_what_needs_an_adapter_is_refused(settings, tmp_path, cli, flags):
    done = cli("train", "--config", recipe(tmp_path, settings(lora_rank=0)), "--out", tmp_path / "run", *flags)
    assert (done.status, "lora_rank 0" in done.err, (tmp_path / "run").exists()) == (2, True, False)


def test_dry_run_counts_the_whole_language_model(settings, tiny, tmp_path, cli):
    done = cli("train", "--config", recipe(tmp_path, settings(lora_rank=0)), "--dry-run")
    text = [weight for name, weight in weights(tiny("smolvlm")).items() if "text_model" in name or "lm_head" in name]
    assert f"{sum(map(torch.numel, text)):,}" in done.out
