"""Training on a CUDA device. Nothing is downloaded."""

import pytest
import torch
from safetensors.torch import load_file
from torch.testing import assert_close

from ivqa.finetune.train import train
from ivqa.training.run import read_log
from tests.finetune.learning import loss_and_gradients, with_random_lora

pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")]

ONE_IMAGE = {"train_images": 1, "images_per_step": 2, "questions_per_image": 20, "bsi_steps": 1, "steps": 12}


@pytest.mark.parametrize("family", ["smolvlm", "llava", "qwen2_5_vl", "qwen3_vl"])
def test_packing_under_sdpa_gives_the_plain_loss_and_gradients(stage, monkeypatch, family):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    packed, plain = (with_random_lora(stage(family, engine=engine, device="cuda")) for engine in ["shared", "plain"])
    assert packed.collator.is_packed
    assert_close(loss_and_gradients(packed), loss_and_gradients(plain), rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize(
    "changes",
    [
        {"dtype": "bfloat16"},
        {"dtype": "bfloat16", "engine": "plain"},
        {"dtype": "bfloat16", "tower_lora": True, "gradient_checkpointing": True},
        {"dtype": "float16"},
        {"dtype": "bfloat16", "quantize": "4bit", "optimizer": "paged_adamw_8bit", "gradient_checkpointing": True},
        {"dtype": "bfloat16", "quantize": "8bit", "optimizer": "adamw_8bit"},
        {"dtype": "float16", "optimizer": "muon"},
    ],
    ids=lambda changes: "-".join(map(str, changes.values())),
)
def test_mixed_precision_and_qlora_learn_validate_and_resume(settings, tmp_path, changes):
    if "quantize" in changes:
        pytest.importorskip("bitsandbytes")
    chosen = settings("qwen3_vl", device="cuda", validate_every=12, checkpoint_every=10, **ONE_IMAGE, **changes)
    for _ in range(2):
        adapter = train(chosen, tmp_path / "run")
        max((tmp_path / "run" / "checkpoints").glob("*.pt")).unlink()
    _, _, first, *_, last = read_log(tmp_path / "run")
    assert last["loss"] < 0.95 * first["loss"]
    assert "validation" in last
    assert all(weight.isfinite().all() for weight in load_file(adapter / "adapter_model.safetensors").values())
