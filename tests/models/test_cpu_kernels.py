"""Each kernel against PyTorch's own, on any processor."""

import pytest
import torch
from torch.testing import assert_close
from transformers import AttentionInterface

from ivqa.models.engine import cpu_kernels
from ivqa.models.engine.features import FeatureCache
from ivqa.models.local import LocalModel
from ivqa.models.weights import load_vlm
from tests.models.asking import mixed_requests, replies, settings

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs oneDNN")]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    for name, value in {"FEWEST_QUERIES": 2, "MASKED_BLOCK": 7, "UNMASKED_BLOCK": 9, "KEY_STEP": 4}.items():
        monkeypatch.setattr(cpu_kernels, name, value)
    monkeypatch.setattr(cpu_kernels, "prefers_onednn", lambda: True)


def with_gradients(output, inputs):
    weights = torch.randn(output.shape, generator=torch.Generator().manual_seed(1))
    return [one.float() for one in (output, *torch.autograd.grad((output * weights).sum(), inputs))]


@pytest.mark.parametrize(
    ("dtype", "tolerance", "on_amd"),
    [(torch.float32, 1e-5, True), (torch.float32, 1e-5, False), (torch.bfloat16, 0.05, True)],
)
@pytest.mark.parametrize("mask", ["none", "causal", "boolean", "additive", "one for all rows"])
def test_attention_in_blocks_gives_the_output_and_gradients_of_sdpa(monkeypatch, dtype, tolerance, on_amd, mask):
    monkeypatch.setattr(cpu_kernels, "prefers_onednn", lambda: on_amd)
    torch.manual_seed(0)
    inputs = [torch.randn(2, 23, heads, 8, dtype=dtype).transpose(1, 2).requires_grad_() for heads in (6, 2, 2)]
    visible = (torch.rand(2, 1, 23, 23) < 0.1) | torch.eye(23, dtype=torch.bool)
    additive = torch.zeros(visible.shape, dtype=dtype).masked_fill(~visible, torch.finfo(dtype).min)
    given = {"boolean": visible, "additive": additive, "one for all rows": visible[:1]}.get(mask)
    module = torch.nn.Module()
    module.is_causal, module.num_key_value_groups = mask != "none", 3
    found, expected = (
        with_gradients(attend(module, *inputs, given, scaling=0.3)[0], inputs)
        for attend in (cpu_kernels.attention, AttentionInterface()["sdpa"])
    )
    assert_close(found, expected, atol=tolerance, rtol=tolerance)


def test_linear_layer_gives_the_same_output_and_gradients():
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(5, 7), torch.randn(3, 2, 5).transpose(0, 1).requires_grad_()
    expected = with_gradients(layer(inputs), [inputs, *layer.parameters()])
    layer.__class__ = cpu_kernels.Linear
    assert_close(with_gradients(layer(inputs), [inputs, *layer.parameters()]), expected)


@pytest.mark.parametrize("family", ["smolvlm", "qwen3_vl", "gemma3"])
def test_replies_and_the_names_of_cached_features_are_those_without_the_kernels(tiny, monkeypatch, family):
    fast = load_vlm(settings(tiny(family)))
    model = LocalModel(fast)
    found = replies(model, mixed_requests())
    assert (model.fallback_reason, type(fast.network.lm_head)) == (None, cpu_kernels.Linear)
    monkeypatch.setattr(cpu_kernels, "prefers_onednn", lambda: False)
    stock = load_vlm(settings(tiny(family)))
    assert found == replies(LocalModel(stock, "plain"), mixed_requests())
    assert FeatureCache(fast, 1)._files == FeatureCache(stock, 1)._files
