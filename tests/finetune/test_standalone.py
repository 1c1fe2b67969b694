"""A merged or fully tuned model, as a program that knows nothing of ivqa asks it."""

import shutil

import pytest
from transformers import AutoModelForImageTextToText, AutoProcessor, GenerationConfig

import ivqa
from ivqa.finetune.standalone import save_standalone
from ivqa.models.settings import AdapterSettings
from ivqa.models.weights import load_vlm
from tests.models.asking import settings as model_settings
from tests.models.tiny import BUILDERS, drawn_image

SYSTEM, QUESTION = 'Say "left" as {{ they }} would.\nÉ 🦿', "How many?"
PHOTO = drawn_image(0, (400, 300))


def plain_inputs(folder, image):
    turn = {"role": "user", "content": [{"type": "image", "image": image}, {"type": "text", "text": QUESTION}]}
    options = {"add_generation_prompt": True, "tokenize": True, "return_dict": True, "return_tensors": "pt"}
    return AutoProcessor.from_pretrained(folder).apply_chat_template([turn], **options)


@pytest.mark.parametrize("family", sorted(BUILDERS.keys() - {"paligemma", "florence2"}))  # these have no template
def test_the_saved_processor_gives_the_tuned_prompt_and_ivqa_can_still_override_it(tiny, tmp_path, family):
    size = {"smolvlm": 32, "llava_onevision": 56, "lfm2_vl": 128}.get(family, 72)
    vlm = load_vlm(model_settings(tiny(family), image_size=size, system=SYSTEM))
    tuned = AdapterSettings(image_size=size, system=SYSTEM, image_shape=(size, size * 3 // 4))
    save_standalone(tmp_path, vlm, vlm.network.state_dict(), tuned)
    expected, found = vlm.chat.process([PHOTO], [QUESTION]), plain_inputs(tmp_path, PHOTO)
    assert found["input_ids"].tolist() == expected["input_ids"].tolist()
    pixels = found["pixel_values"].flatten()  # resized once and not twice, and LFM2-VL pads them less
    assert (pixels - expected["pixel_values"].flatten()[: len(pixels)]).abs().mean() < 0.1
    AutoModelForImageTextToText.from_pretrained(tmp_path)(**found)

    base, saved = (load_vlm(model_settings(one, image_size=200, system="")).chat for one in (tiny(family), tmp_path))
    expected, found = (chat.process([PHOTO], [QUESTION]) for chat in (base, saved))
    assert all(found[name].equal(expected[name]) for name in ("input_ids", "pixel_values"))


def test_a_model_that_writes_pixels_is_served_any_shape_at_the_size_that_was_sent(tiny, tmp_path):
    vlm = load_vlm(model_settings(tiny("qwen2_5_vl"), image_size=112))
    tuned = AdapterSettings(boxes="xyxy_pixels", image_size=112, image_shape=(112, 56))
    save_standalone(tmp_path, vlm, vlm.network.state_dict(), tuned)
    assert plain_inputs(tmp_path, drawn_image(0, (112, 112)))["image_grid_thw"].tolist() == [[1, 8, 8]]


@pytest.mark.parametrize("rank", [4, 0], ids=["merged", "fully tuned"])
def test_plain_transformers_gives_the_tuned_reply(tiny, settings, tmp_path, rank):
    base = shutil.copytree(tiny("smolvlm"), tmp_path / "base")
    GenerationConfig.from_pretrained(base, do_sample=True, repetition_penalty=2.0).save_pretrained(base)
    chosen = settings(model=str(base), lora_rank=rank, bsi_steps=0, steps=1, system="Be brief.")
    result = ivqa.train(chosen, tmp_path / "run")
    folder = ivqa.merge(result, tmp_path / "merged") if rank else result
    tuned = model_settings(base, adapter=result, engine="plain") if rank else model_settings(result, engine="plain")
    inputs = plain_inputs(folder, PHOTO)
    tokens = AutoModelForImageTextToText.from_pretrained(folder).generate(**inputs, max_new_tokens=8)
    reply = AutoProcessor.from_pretrained(folder).decode(
        tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True
    )
    assert reply.strip() == ivqa.ask(tuned, PHOTO, QUESTION, max_new_tokens=8).reply
