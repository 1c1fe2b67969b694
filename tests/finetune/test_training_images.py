"""Images that a model was trained on never pass for test images."""

import io
import json
from dataclasses import replace

import pytest
from PIL import Image

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.models.settings import ModelSettings, read_adapter_settings
from tests.data.stand_in_hub import stand_in_hub
from tests.finetune.people import data_set, example_of
from tests.models.server import completion, mock_server

QUICK = {"tasks": ["counting"], "max_new_tokens": 1}
NOTE = "Left out: 2 images that the model was trained on"


def copy_of(seed):
    """Under another name, and in other bytes."""
    example, buffer = example_of(seed, "test"), io.BytesIO()
    Image.open(io.BytesIO(example.scene.image)).save(buffer, "PNG", compress_level=0)
    return replace(example, scene=replace(example.scene, image_id=f"copy{seed}.png", image=buffer.getvalue()))


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return data_set(tmp_path_factory.mktemp("mixed"), test=[copy_of(0), 30, copy_of(3), 31, 32])


@pytest.fixture(scope="module")
def tuned(settings, tmp_path_factory):
    adapter = ivqa.train(settings(bsi_steps=0, steps=1), tmp_path_factory.mktemp("trained"))
    return ModelSettings(model=settings().model, adapter=adapter, dtype="float32", engine="plain")


def test_they_are_left_out_and_counted_wherever_the_score_is_shown(tuned, mixed, tmp_path):
    run, base = tmp_path / "tuned", tmp_path / "base"
    for results in (ivqa.evaluate(tuned, run, data=mixed, **QUICK), ivqa.score_run(run)):
        assert (results.images, results.training_images) == (3, 2)
        assert set(results.to_pandas("questions").image_id) == {"30.png", "31.png", "32.png"}
    card = ivqa.push_adapter(tuned.adapter, "lab/adapter", runs=[run], dry_run=True)
    assert all(NOTE in text for text in (str(results), (run / "report.html").read_text(), card))

    assert ivqa.evaluate(lambda *_: "2", base, data=mixed, **QUICK).training_images is None
    compared = ivqa.compare([base, run])
    assert compared.questions == results.overall.n
    for text in (compared.table().markdown(), ivqa.leaderboard([base, run]).markdown()):
        assert "2 images that the model of tuned was trained on" in text


def test_the_train_split_is_scored_and_labelled_and_a_copy_of_it_is_refused(tuned, data, tmp_path):
    results = ivqa.evaluate(tuned, tmp_path / "train", data=data, split="train", **QUICK)
    assert results.images == 4
    assert "No test score: the model was trained on 4 of these images" in str(results)
    with pytest.raises(IvqaError, match="trained on all 2 images"):
        ivqa.evaluate(tuned, tmp_path / "run", data=data_set(tmp_path / "copy", test=[0, 1]))
    assert not (tmp_path / "run").exists()


def test_a_merged_model_knows_them_loaded_or_served(tuned, mixed, tmp_path, monkeypatch):
    merged = ivqa.merge(tuned.adapter, tmp_path / "merged")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with mock_server(lambda call: completion("2")) as server:
        models = {"loaded": {"dtype": "float32", "engine": "plain"}, "served": {"endpoint": server.url}}
        for name, options in models.items():
            assert ivqa.evaluate(ivqa.load_model(merged, **options), tmp_path / name, data=mixed, **QUICK).images == 3


def test_further_training_inherits_them(tuned, settings, tmp_path):
    more = {"data": data_set(tmp_path / "more", train=[40]), "bsi_steps": 0, "steps": 1}
    whole = {"model": str(ivqa.merge(tuned.adapter, tmp_path / "merged")), "lora_rank": 0}
    for name, start in {"adapter": {"start_from": tuned.adapter}, "whole": whole}.items():
        assert len(read_adapter_settings(ivqa.train(settings(**more, **start), tmp_path / name)).training_images) == 5


@pytest.mark.parametrize("public", [False, True])
def test_only_a_private_repository_gets_their_digests(tuned, tmp_path, public):
    with stand_in_hub(tmp_path) as hub:
        ivqa.push_adapter(tuned.adapter, "lab/adapter", public)
    assert ("training_images" in json.loads(hub.repos["lab/adapter"].files["ivqa_adapter.json"])) != public
