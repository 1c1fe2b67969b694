"""Each family end to end, as a tiny random model. `python -m tests.models.test_families` prints the manual's table."""

import json
import math
from pathlib import Path
from typing import NamedTuple

import pytest
import torch
from peft import PeftModel
from PIL import ImageOps
from safetensors.torch import load_file
from transformers import AutoModelForImageTextToText, AutoProcessor

import ivqa
from ivqa.models.families import FAMILIES as LISTED
from ivqa.models.weights import load_vlm
from tests.models.asking import settings
from tests.models.tiny import BUILDERS, drawn_image
from tests.studio import make_studio

pytestmark = pytest.mark.slow


class Expected(NamedTuple):
    name: str
    boxes: str | None = None
    evaluation: str = "shared"
    training: str = "shared"
    real_weights: str = "no"


FAMILIES = {
    "smolvlm": Expected("SmolVLM", real_weights="256M, 500M"),
    "qwen2_5_vl": Expected("Qwen2.5-VL", "xyxy_pixels"),
    "qwen3_vl": Expected("Qwen3-VL", "xyxy_1000"),
    "qwen3_vl_moe": Expected("Qwen3-VL, mixture of experts", "xyxy_1000"),
    "qwen3_5": Expected("Qwen3.5", training="plain"),
    "internvl": Expected("InternVL", "xyxy_1000"),
    "gemma3": Expected("Gemma 3"),
    "gemma4": Expected("Gemma 4", "yxyx_1000"),
    "gemma4_unified": Expected("Gemma 4, unified", "yxyx_1000"),
    "glm4v": Expected("GLM-4V", "xyxy_1000"),
    "molmo2": Expected("Molmo2"),
    "lfm2_vl": Expected("LFM2-VL", training="plain"),
    "llava": Expected("LLaVA 1.5", "xyxy_unit_padded"),
    "llava_onevision": Expected("LLaVA-OneVision"),
    "paligemma": Expected("PaliGemma", "paligemma", evaluation="plain", training="plain"),
}
NEW_TOKENS = 5


def manual_table():
    rows = [["Family", "Own boxes", "Engine in evaluation", "In training", "Run with real weights"], ["---"] * 5]
    rows += [[name, f"`{boxes}`" if boxes else "none", *rest] for name, boxes, *rest in FAMILIES.values()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("families")
    ivqa.build(make_studio(folder / "photos", images=9), folder / "data", split="3:1:1")
    return folder / "data"


def inputs_of(processor, family, image, prompt):
    """As the family's own documentation makes them, with nothing of ivqa's."""
    if family == "paligemma":
        inputs = processor(images=image, text=f"<image>{prompt}", return_tensors="pt")
        return {name: value for name, value in inputs.items() if name != "labels"}
    if family == "llava":
        grey = tuple(int(255 * mean) for mean in processor.image_processor.image_mean)
        image = ImageOps.pad(image, (max(image.size),) * 2, color=grey)
    messages = [{"role": "user", "content": [{"type": "image", "image": image}, {"type": "text", "text": prompt}]}]
    return processor.apply_chat_template(
        messages, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
    )


def evaluated(model, run, data, **options):
    ivqa.evaluate(model, run, data=data, split="train", limit=2, max_new_tokens=NEW_TOKENS, **options)
    answers = map(json.loads, (run / "answers.jsonl").read_bytes().splitlines())
    return {answer["id"]: answer["reply"] for answer in answers}, json.loads((run / "run.json").read_text())


@pytest.mark.parametrize(
    "family",
    [one if one in ("smolvlm", "qwen3_vl") else pytest.param(one, marks=pytest.mark.exhaustive) for one in FAMILIES],
)
def test_a_family_is_evaluated_trained_merged_and_reloaded(tiny, data, tmp_path, capsys, family):
    base, expected = tiny(family), FAMILIES[family]
    network, processor = AutoModelForImageTextToText.from_pretrained(base), AutoProcessor.from_pretrained(base)

    def generate(image, prompt):
        inputs = inputs_of(processor, family, image, prompt)
        tokens = network.generate(**inputs, do_sample=False, max_new_tokens=NEW_TOKENS)
        return processor.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True).strip()

    replies, record = evaluated(settings(base), tmp_path / "run", data)
    assert (record["model"]["boxes"], record["engine_used"]) == (expected.boxes, expected.evaluation)
    assert record["model"]["family"] in LISTED
    assert replies == evaluated(generate, tmp_path / "generated", data, boxes=expected.boxes)[0]
    assert len(set(replies.values())) > 1
    assert "feature cache" not in capsys.readouterr().err

    steps = {"bsi_steps": 1, "steps": 2, "images_per_step": 2, "lessons_per_image": 3, "questions_per_image": 3}
    steps |= {"lora_rank": 2, "learning_rate": 1e-2, "connector_rate": 1e-2, "validate_every": 0}
    training = tmp_path / "training"
    ivqa.train(ivqa.read_recipe(model=str(base), data=str(data), dtype="bfloat16", device="cpu", **steps), training)
    assert ("plain" if "plain engine" in capsys.readouterr().err else "shared") == expected.training
    log = [line for line in map(json.loads, (training / "log.jsonl").read_text().splitlines()) if "loss" in line]
    assert [line["stage"] for line in log][-3:] == ["bsi", "tasks", "tasks"]
    assert all(0 < line["loss"] < math.inf for line in log)
    saved = load_file(training / "adapter/adapter_model.safetensors")
    assert all(weight.any() for name, weight in saved.items() if "lora_B" in name), "each layer gets a gradient"

    merged = load_vlm(settings(ivqa.merge(training, tmp_path / "merged")))
    before, after = (one.get_submodule(merged.structure.projectors[0]) for one in [network, merged.network])
    assert any((new - old).abs().max() > 5e-3 for old, new in zip(before.parameters(), after.parameters(), strict=True))
    inputs = inputs_of(processor, family, drawn_image(0), "Where?")
    with torch.no_grad():
        untuned = network(**inputs).logits
        tuned = PeftModel.from_pretrained(network, training / "adapter")(**inputs).logits
        torch.testing.assert_close(merged.network(**inputs).logits, tuned, atol=1e-3, rtol=1e-3)
    assert (tuned - untuned).abs().max() > 0.1


def test_the_manual_lists_these_families():
    assert manual_table() in (Path(__file__).parents[2] / "docs/engine.md").read_text()
    assert set(BUILDERS) - set(FAMILIES) == {"florence2"}, "which is evaluated, but cannot be trained"


if __name__ == "__main__":
    print(manual_table())
