"""Training on the built-in benchmark starts before its scenes are all rendered."""

from functools import partial

import pytest

from ivqa.data import benchmark
from ivqa.finetune import training_data
from ivqa.finetune.train import train

pytestmark = pytest.mark.slow


def test_alignment_starts_before_the_survey_and_learns_what_it_would_from_a_full_cache(settings, tmp_path, monkeypatch):
    events, survey = [], training_data._survey
    monkeypatch.setenv("IVQA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(benchmark, "FEWEST_IN_BACKGROUND", 0)
    monkeypatch.setattr(benchmark, "benchmark_scene", partial(benchmark.benchmark_scene, draft=True))
    monkeypatch.setattr(training_data, "_survey", lambda *given: events.append("survey") or survey(*given))
    monkeypatch.setattr("ivqa.finetune.stages.align.SURVEYED_IMAGES", 2)
    chosen = settings(data=None, train_images=6, bsi_steps=1, align_steps=2, steps=0)

    first = train(chosen, tmp_path / "empty", lambda done, _: events.append(done))
    assert events == [1, 2, "survey", 3]
    second = train(chosen, tmp_path / "full")
    assert (first / "adapter_model.safetensors").read_bytes() == (second / "adapter_model.safetensors").read_bytes()
