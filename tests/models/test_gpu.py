"""The engine on a CUDA device. Nothing is downloaded."""

import pytest
import torch
from accelerate import dispatch_model

from ivqa.models.engine.check import why_not_packed
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Prompt, Request
from ivqa.models.weights import load_vlm
from tests.models.asking import loaded, mixed_requests, replies, saved_adapter, settings
from tests.models.tiny import FAMILIES, drawn_image

pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")]


@pytest.fixture(autouse=True)
def true_float32(monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)


@pytest.mark.parametrize("family", [*FAMILIES, "qwen3_5", "qwen3_vl_moe", "molmo2", "gemma4"])
def test_float32_replies_are_the_plain_ones(tiny, family):
    vlm, requests = load_vlm(settings(tiny(family), device="cuda")), mixed_requests(9)
    model = LocalModel(vlm, batch_size=12)
    assert (model.engine, model.fallback_reason) == ("shared", None)
    assert replies(model, requests) == replies(LocalModel(vlm, "plain"), requests)


@pytest.mark.parametrize("dtype", ["auto", "float16"])
@pytest.mark.parametrize("family", FAMILIES)
def test_half_precision_shares_and_mostly_agrees_with_plain(tiny, family, dtype):
    vlm = load_vlm(settings(tiny(family), device=None, dtype=dtype))
    assert (vlm.network.device.type, vlm.network.dtype.itemsize) == ("cuda", 2)
    model = LocalModel(vlm)
    assert (model.fallback_reason, why_not_packed(vlm)) == (None, None)
    requests = [Request(drawn_image(i), [Prompt(f"{i}{text}", text, 2) for text in "abcd"]) for i in range(10)]
    shared, plain = replies(model, requests), replies(LocalModel(vlm, "plain"), requests)
    assert sum(shared[name] == plain[name] for name in plain) >= 0.75 * len(plain)


@pytest.mark.parametrize("quantize", ["4bit", "8bit"])
def test_a_quantised_model_shares_and_uses_its_adapter(tiny, tmp_path, quantize):
    pytest.importorskip("bitsandbytes")
    saved_adapter(tiny("qwen3_vl"), tmp_path)
    options, requests = {"device": "cuda", "dtype": "auto", "quantize": quantize}, mixed_requests()
    model = loaded(tiny("qwen3_vl"), adapter=tmp_path, **options)
    assert model.fallback_reason is None
    assert replies(model, requests) != replies(loaded(tiny("qwen3_vl"), **options), requests)


def test_the_feature_cache_is_off_unless_asked_for_and_changes_no_reply(tiny, monkeypatch):
    model, requests = loaded(tiny("qwen3_vl"), device="cuda"), mixed_requests(3)
    expected = replies(model, requests)
    assert model.runner.features.misses == 0
    monkeypatch.setenv("IVQA_FEATURE_CACHE_GB", "1")
    model = loaded(tiny("qwen3_vl"), device="cuda")
    assert replies(model, requests) == replies(model, requests) == expected
    assert model.runner.features.hits == 3


def test_layers_may_lie_on_different_devices(tiny):
    vlm, requests = load_vlm(settings(tiny("llava"))), mixed_requests()
    expected = replies(LocalModel(vlm), requests)
    # With one GPU, the CPU stands in for a second. It is the main device, or its layers would merely be offloaded.
    other = 1 if torch.cuda.device_count() > 1 else "cpu"
    places = dict.fromkeys(["model.vision_tower", "model.multi_modal_projector"], other)
    places |= {f"model.language_model.{name}": other for name in ["embed_tokens", "rotary_emb", "layers.0"]}
    places |= {"model.language_model.layers.1": 0, "model.language_model.norm": 0, "lm_head": 0}
    dispatch_model(vlm.network, places, main_device=other)
    model = LocalModel(vlm)
    assert model.fallback_reason is None
    assert replies(model, requests) == expected


@pytest.mark.parametrize("engine", ["shared", "plain"])
def test_batch_halves_when_the_device_really_runs_out(tiny, engine):
    model, requests = loaded(tiny("llava"), device="cuda", engine=engine, batch_size=8), mixed_requests()
    expected = replies(model, requests)

    def ask_too_much(module, inputs, logits):
        if logits.shape[:2].numel() > 2:
            torch.empty(2**42, device="cuda")

    model.vlm.network.lm_head.register_forward_hook(ask_too_much)
    assert replies(model, requests) == expected
    assert model.runner.batch_size <= 2
