"""Adapters as other trainers save them. Each must give the logits that it had there, or be refused."""

import json
import shutil

import pytest
import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file, save_file
from transformers import AutoModelForImageTextToText, AutoProcessor

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.models.loading import describe_model
from ivqa.models.weights import load_vlm
from tests.models.asking import settings
from tests.models.test_loading import WEIGHTS, text_logits

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:peft")


def network_of(folder):
    return AutoModelForImageTextToText.from_pretrained(folder)


def lora(network, folder, **options):
    config = LoraConfig(**{"r": 2, "target_modules": ["q_proj"], "init_lora_weights": False} | options)
    adapted = get_peft_model(network, config)
    adapted.save_pretrained(folder, save_embedding_layers=False)
    return adapted


def assert_evaluated_and_merged_like(adapted, base, adapter):
    merged = ivqa.merge(adapter, adapter.with_name("merged"), str(base))
    for network in (load_vlm(settings(base, adapter=adapter)).network, network_of(merged)):
        torch.testing.assert_close(text_logits(network), text_logits(adapted), atol=1e-4, rtol=0)
    return merged


def test_weights_beside_the_adapter_are_applied_and_count_in_its_digest(tiny, tmp_path):
    base, folder = tiny("qwen2_5_vl"), tmp_path / "adapter"
    adapted = lora(network_of(base), folder)
    before = describe_model(settings(base, adapter=folder))
    for name in ("optimizer.pt", "scheduler.pt", "rng_state_0.pth", "training_args.bin"):
        (folder / name).write_bytes(b"state")
    assert describe_model(settings(base, adapter=folder)) == before

    text = adapted.get_decoder()
    norm, bias = text.norm.weight.data.mul_(2), text.layers[0].self_attn.q_proj.base_layer.bias.data.add_(1)
    older = {"base_model.model.model.norm.weight": norm, "model.layers.0.self_attn.q_proj.base_layer.bias": bias}
    save_file(older, folder / "extra.safetensors")
    assert_evaluated_and_merged_like(adapted, base, folder)
    assert describe_model(settings(base, adapter=folder)).adapter != before.adapter
    assert "extra.safetensors" in ivqa.push_adapter(folder, "lab/adapter", dry_run=True)


@pytest.mark.parametrize("name", ["value_head.safetensors", "non_lora_trainables.bin"])
def test_weights_beside_it_that_cannot_be_applied_are_refused_by_name(tiny, tmp_path, name):
    lora(network_of(tiny("llava")), tmp_path)
    save_file({"v_head.weight": torch.zeros(1)}, tmp_path / name)
    with pytest.raises(IvqaError, match=name):
        load_vlm(settings(tiny("llava"), adapter=tmp_path))


def test_no_adapter_is_applied_twice(tiny, tmp_path):
    base, folder = tiny("llava"), tmp_path / "adapter"
    lora(network_of(base), folder)
    merged = ivqa.merge(folder, tmp_path / "merged", str(base))
    with pytest.raises(IvqaError, match="merged into it already"):
        ivqa.merge(folder, tmp_path / "twice", str(merged))
    shutil.copytree(folder, merged, dirs_exist_ok=True)
    for model in (settings(merged), settings(base, adapter=merged)):
        with pytest.raises(IvqaError, match="both a model and an adapter"):
            describe_model(model)


def test_its_own_template_tokens_and_image_processor_are_used(tiny, tmp_path):
    base, folder = tiny("qwen3_vl"), tmp_path / "adapter"
    network, processor = network_of(base), AutoProcessor.from_pretrained(base)
    processor.tokenizer.add_tokens(["<socket>"])
    processor.chat_template = "Look closely. " + processor.chat_template
    processor.image_processor.image_mean = (0.25, 0.25, 0.25)
    network.resize_token_embeddings(len(processor.tokenizer), mean_resizing=False)
    adapted = lora(network, folder, modules_to_save=["embed_tokens", "lm_head"])
    with pytest.raises(IvqaError, match="1 added tokens, but no tokenizer"):
        load_vlm(settings(base, adapter=folder))

    processor.save_pretrained(folder)
    merged = assert_evaluated_and_merged_like(adapted, base, folder)
    for used in (load_vlm(settings(base, adapter=folder)).chat.processor, AutoProcessor.from_pretrained(merged)):
        assert (used.chat_template, used.tokenizer.tokenize("<socket>")) == (processor.chat_template, ["<socket>"])
        assert used.image_processor.image_mean[0] == 0.25

    lora(network_of(base), folder)
    with pytest.raises(IvqaError, match="added tokens, but lacks their embeddings"):
        load_vlm(settings(base, adapter=folder))


@pytest.mark.parametrize(("family", "then"), [("qwen2_5_vl", "model"), ("gemma3", "language_model.model")])
def test_older_names_are_read_in_weights_patterns_and_whole_modules(tiny, tmp_path, family, then):
    today, folder = "model.language_model", tmp_path / "adapter"
    named = {"target_modules": rf"{today}.layers.*\.(q|v)_proj", "modules_to_save": [f"{today}.norm"]}
    adapted = lora(network_of(tiny(family)), folder, alpha_pattern={f"{today}.layers.1.self_attn.v_proj": 1}, **named)
    save_file({name.replace(today, then): one for name, one in load_file(folder / WEIGHTS).items()}, folder / WEIGHTS)
    config = folder / "adapter_config.json"
    config.write_text(config.read_text().replace(today, then))
    assert_evaluated_and_merged_like(adapted, tiny(family), folder)


def test_merge_keeps_the_weights_that_transformers_does_not_load(tiny, tmp_path):
    base = shutil.copytree(tiny("qwen3_5"), tmp_path / "base", ignore=shutil.ignore_patterns("*.safetensors"))
    shards = {"a.safetensors": load_file(tiny("qwen3_5") / "model.safetensors")}
    shards["b.safetensors"] = {"mtp.layers.0.mlp.up_proj.weight": torch.rand(3, 2)}
    for name, weights in shards.items():
        save_file(weights, base / name, {"format": "pt"})
    files = {key: name for name, weights in shards.items() for key in weights}
    (base / "model.safetensors.index.json").write_text(json.dumps({"metadata": {}, "weight_map": files}))
    adapted = lora(network_of(base), tmp_path / "adapter")
    merged = load_file(assert_evaluated_and_merged_like(adapted, base, tmp_path / "adapter") / "model.safetensors")
    assert merged.keys() == files.keys()
    assert all(merged[name].equal(weight) for name, weight in shards["b.safetensors"].items())
