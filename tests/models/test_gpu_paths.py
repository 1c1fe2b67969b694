"""What a GPU runs, run on a CPU. Its kernels themselves are tested in test_gpu.py, where there is one."""

import pytest
import torch
from torch.fx.experimental.proxy_tensor import make_fx

from ivqa.core.errors import IvqaError
from ivqa.models.engine.graphs import Graphs
from ivqa.models.engine.kv_cache import KvCache
from ivqa.models.hardware import GPU_PATHS_VARIABLE, uses_gpu_path
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Prompt, Request
from ivqa.models.weights import load_vlm
from tests.models.asking import TEXTS, loaded, mixed_requests, replies, settings
from tests.models.tiny import drawn_image


def test_a_path_is_off_unless_it_is_named_and_a_wrong_name_is_refused(monkeypatch):
    cuda = torch.device("cuda")
    assert not uses_gpu_path("graphs", cuda)
    monkeypatch.setenv(GPU_PATHS_VARIABLE, "guesses, graphs")
    assert uses_gpu_path("guesses", cuda)
    monkeypatch.setenv(GPU_PATHS_VARIABLE, "graphs")
    assert [uses_gpu_path(name, cuda) for name in ("graphs", "guesses")] == [True, False]
    assert not uses_gpu_path("graphs", torch.device("cpu"))
    monkeypatch.setenv(GPU_PATHS_VARIABLE, "graph")
    with pytest.raises(IvqaError, match=r"'graph'\. Choose among graphs"):
        uses_gpu_path("graphs", cuda)


@pytest.mark.parametrize("family", ["qwen3_vl", "gemma3"])
def test_padded_attention_gives_the_plain_replies(tiny, monkeypatch, family):
    monkeypatch.setattr("ivqa.models.engine.attention._attend_in_turn", None)
    monkeypatch.setattr("ivqa.models.engine.attention.UNPADDED_DEVICES", ())
    model, requests = loaded(tiny(family), batch_size=6), mixed_requests()
    assert model.fallback_reason is None
    assert replies(model, requests) == replies(LocalModel(model.vlm, "plain"), requests)


@pytest.mark.parametrize("family", ["qwen3_vl", "gemma3"])
def test_recorded_steps_give_the_plain_replies(tiny, monkeypatch, family):
    """Like a CUDA graph, a trace keeps the addresses and Python values that it met, and cannot read a tensor."""
    recorded, replayed = [], []

    def trace(_, work, buffers):
        recorded.append(graph := make_fx(work)(*buffers))
        assert not [node for node in graph.graph.nodes if "lift_fresh" in str(node.target)], "a copy from the host"
        return lambda: (replayed.append(1), graph(*buffers))[1]

    model = loaded(tiny(family))
    monkeypatch.setattr(Graphs, "record", trace)
    monkeypatch.setattr("ivqa.models.engine.kv_cache.uses_gpu_path", lambda *_: True)
    monkeypatch.setattr("ivqa.models.engine.attention.UNPADDED_DEVICES", ())
    monkeypatch.setattr("ivqa.models.engine.scheduler.LONGEST_DRAFT", 1)
    requests = [
        Request(drawn_image(i), [Prompt(f"{i}.{n}", TEXTS[n], 8) for n in range(5 * i % 3 + 1)]) for i in range(3)
    ]
    assert replies(model, requests) == replies(LocalModel(model.vlm, "plain"), requests)
    assert 1 < len(recorded) < len(replayed)


@pytest.mark.parametrize("family", ["qwen3_5", "qwen3_vl_moe"])
def test_steps_that_python_steers_are_not_recorded(tiny, monkeypatch, family):
    monkeypatch.setattr("ivqa.models.engine.kv_cache.uses_gpu_path", lambda *_: True)
    assert KvCache(load_vlm(settings(tiny(family)))).graphs is None
