import copy
import platform

import pytest
import torch
from torch import nn

from ivqa.core.errors import IvqaError
from ivqa.models.engine.int8 import Int8Linear, use_int8
from ivqa.models.engine.packing import plain_logits
from ivqa.models.protocol import Request
from ivqa.models.weights import load_vlm
from tests.models.asking import loaded, mixed_requests, replies, saved_adapter, settings
from tests.models.tiny import drawn_image

pytestmark = pytest.mark.skipif(platform.machine().lower() not in {"x86_64", "amd64"}, reason="needs an x86 processor")


def error(found, expected):
    """The mean over tokens, since without VNNI a sum overflows now and then."""
    return float(((found.float() - expected).norm(dim=-1) / expected.norm(dim=-1)).mean())


def quantised(layers, example):
    copies = copy.deepcopy(layers)
    use_int8(copies, lambda: [layer(example) for layer in copies])
    return copies


@pytest.fixture(autouse=True)
def seeded_without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


@pytest.mark.parametrize("width", [192, 72, 35])
@pytest.mark.parametrize("bias", [True, False])
def test_a_layer_is_right_for_tokens_of_any_size(width, bias):
    layer = nn.Linear(width, 50, bias=bias)
    [rounded] = quantised([layer], torch.randn(20, width))
    inputs = torch.randn(3, 400, width) * torch.logspace(-3, 3, 400)[:, None]
    assert 0 < error(rounded(inputs), layer(inputs)) < 0.05
    assert torch.equal(rounded(torch.zeros(1, width)), layer(torch.zeros(1, width)))
    assert rounded(torch.zeros(0, width)).shape == (0, 50)


@pytest.mark.parametrize("remedy", ["calibration", "rotation"])
def test_each_remedy_halves_the_error_from_a_channel_that_stands_out(monkeypatch, remedy):
    layer, loud = nn.Linear(192, 50), torch.ones(192)
    loud[3] = 200
    layer.weight[:, 3] /= 200
    example, inputs = torch.randn(20, 192), torch.randn(500, 192) * loud
    [whole] = quantised([layer], example * loud)
    if remedy == "rotation":
        monkeypatch.setattr("ivqa.models.engine.int8.ROTATED_TOGETHER", 1)
    [without] = quantised([layer], example * (loud if remedy == "rotation" else 1))
    assert error(whole(inputs), layer(inputs)) < 0.5 * error(without(inputs), layer(inputs))


def test_a_token_comes_out_the_same_in_any_batch():
    inputs = torch.randn(700, 128) * torch.rand(700, 1)
    [rounded] = quantised([nn.Linear(128, 64)], inputs[:9])
    assert error(torch.cat([rounded(part) for part in inputs.split(37)]), rounded(inputs)) < 2e-3


def test_layers_that_shared_an_input_may_be_given_different_ones():
    layers, first, second = [nn.Linear(64, 32) for _ in range(3)], torch.randn(5, 64), torch.randn(5, 64)
    rounded = quantised(layers, first)
    assert len({id(layer.quantiser) for layer in rounded}) == 1
    for number, inputs in [(0, first), (1, second), (2, second), (0, first), (1, first), (2, first), (2, second)]:
        assert error(rounded[number](inputs), layers[number](inputs)) < 0.05


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "dtype"), [("smolvlm", "float32"), ("qwen3_vl_moe", "float32"), ("qwen3_5", "bfloat16")]
)
def test_a_model_keeps_its_engine_and_nearly_its_logits(tiny, family, dtype):
    model, exact = loaded(tiny(family), quantize="w8a8", dtype=dtype), load_vlm(settings(tiny(family)))
    layers = [name for name, module in model.vlm.network.named_modules() if isinstance(module, Int8Linear)]
    assert {model.vlm.structure.part_of(name) for name in layers} == {"vision_encoder", "language_model", "other"}
    assert (model.fallback_reason, model.identity.quantize) == (None, "w8a8")
    found, expected = (plain_logits(vlm, drawn_image(1), "Where?", [[70, 71]])[0] for vlm in (model.vlm, exact))
    assert 0 < error(found, expected) < 0.2
    replies(model, mixed_requests())


def test_an_adapter_is_merged_first_and_exact_features_are_not_mixed_with_rounded_ones(tiny, tmp_path):
    adapted = saved_adapter(tiny("smolvlm"), tmp_path / "adapter")
    requests = [Request(drawn_image(1), mixed_requests()[0].prompts)]
    replies(loaded(tiny("smolvlm")), requests)
    model = loaded(tiny("smolvlm"), quantize="w8a8", adapter=tmp_path / "adapter")
    assert replies(model, requests) == replies(model, requests)
    assert (model.runner.features.misses, model.runner.features.hits) == (1, 1)
    found, expected = (plain_logits(vlm, drawn_image(1), "Where?", [[70]])[0] for vlm in (model.vlm, adapted))
    assert error(found, expected) < 0.2


def test_another_processor_is_refused_with_a_remedy(tiny, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    with pytest.raises(IvqaError, match=r"x86 processors alone.*--quantize 8bit"):
        loaded(tiny("smolvlm"), quantize="w8a8")
