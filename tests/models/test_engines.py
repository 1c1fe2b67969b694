import json
import shutil
from dataclasses import replace
from itertools import count

import pytest
import torch

from ivqa.core.errors import IvqaError
from ivqa.models.engine.kv_cache import KvCache
from ivqa.models.engine.packing import Packed
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Prompt, Request
from ivqa.models.weights import load_vlm, vision_encoder_blocks
from tests.models.asking import TEXTS, loaded, mixed_requests, replies, settings
from tests.models.tiny import FAMILIES, drawn_image, four_first

pytestmark = pytest.mark.slow

ENGINES = ["shared", "plain"]
RECURRENT = ["qwen3_5", "lfm2_vl"]


@pytest.mark.parametrize("family", four_first([*FAMILIES, *RECURRENT]))
def test_shared_engine_gives_the_plain_replies_at_any_batch_size(tiny, family):
    vlm, requests = load_vlm(settings(tiny(family))), mixed_requests()
    expected = replies(LocalModel(vlm, "plain", batch_size=1), requests)
    two_images = [(expected[f"0.{n}"].text, expected[f"4.{n}"].text) for n in range(4)]
    assert any(a != b for texts in two_images for a, b in zip(*texts, strict=False)), "the image must matter"
    assert replies(LocalModel(vlm, "plain", batch_size=4), requests) == expected

    model = LocalModel(vlm)
    assert (model.engine, model.fallback_reason) == ("shared", None)
    for batch_size in [64, 6, 1]:
        model.runner.batch_size = batch_size
        assert replies(model, requests) == expected
    assert model.runner.features.hits > 0


@pytest.mark.parametrize("family", ["qwen3_vl", "gemma3", "qwen3_5"])
def test_forgetting_finished_questions_changes_no_reply(tiny, family, monkeypatch):
    model, lengths, keep_only = loaded(tiny(family)), [], Packed.keep_only
    requests = [Request(drawn_image(0), [Prompt(str(n), text, 2 + 4 * n) for n, text in enumerate(TEXTS)])]
    monkeypatch.setattr(Packed, "keep_only", lambda pack, kept: (lengths.append(len(kept)), keep_only(pack, kept)))
    assert replies(model, requests) == replies(LocalModel(model.vlm, "plain"), requests)
    assert lengths


@pytest.mark.parametrize("engine", ENGINES)
def test_replies_are_those_of_transformers_own_greedy_generate(tiny, engine):
    model, image = loaded(tiny("qwen2_5_vl"), engine=engine, system="Be brief."), drawn_image(1)
    messages = [
        {"role": "system", "content": [{"type": "text", "text": "Be brief."}]},
        {"role": "user", "content": [{"type": "image", "image": image}, {"type": "text", "text": TEXTS[1]}]},
    ]
    processor = model.vlm.processor
    inputs = processor.apply_chat_template(
        messages, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
    )
    tokens = model.vlm.network.generate(**inputs, do_sample=False, max_new_tokens=12)[0, inputs["input_ids"].shape[1] :]
    (reply,) = model.answer([Request(image, [Prompt("q", TEXTS[1], 12)])])
    assert reply.text == processor.decode(tokens, skip_special_tokens=True).strip() != ""


def test_a_checkpoints_sampling_and_penalties_are_ignored(tiny, tmp_path):
    folder = shutil.copytree(tiny("llava"), tmp_path / "sampling")
    path = folder / "generation_config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"do_sample": True, "repetition_penalty": 5.0}))
    requests = mixed_requests()
    assert replies(loaded(folder, engine="plain"), requests) == replies(loaded(tiny("llava")), requests)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_reply_ends_at_a_stop_token_or_is_marked_as_cut_off(tiny, engine):
    vlm = load_vlm(settings(tiny("llava")))
    model, steps = LocalModel(vlm, engine), count()
    script = [*vlm.chat.tokenizer.convert_tokens_to_ids(["n", "o"]), vlm.chat.end_token]

    def follow_script(module, inputs, logits):
        logits[..., script[next(steps)]] = 1e4

    vlm.network.lm_head.register_forward_hook(follow_script)
    answered = replies(model, [Request(drawn_image(0), [Prompt(str(budget), "?", budget) for budget in [1, 2, 3, 9]])])
    ends = [(answered[budget].text, answered[budget].finish_reason) for budget in "1239"]
    assert ends == [("n", "length"), ("no", "length"), ("no", "stop"), ("no", "stop")]
    asked = vlm.chat.process([drawn_image(0)], ["?"])["input_ids"].numel()
    used = [answered[budget].served["usage"] for budget in "1239"]
    assert used == [{"prompt_tokens": asked, "completion_tokens": tokens} for tokens in [1, 2, 3, 3]]


@pytest.mark.parametrize(
    ("family", "reason"),
    [("paligemma", "masks then differ"), ("florence2", "encoder-decoder")],
)
def test_a_model_that_cannot_share_falls_back_and_says_so(tiny, capsys, family, reason):
    model, requests = loaded(tiny(family)), mixed_requests()
    assert model.engine == "plain"
    assert reason in model.fallback_reason
    assert "Using the plain engine" in capsys.readouterr().err
    assert replies(model, requests) == replies(loaded(tiny(family), engine="plain", batch_size=1), requests)


@pytest.mark.parametrize("family", ["paligemma", "qwen3_5"])
def test_a_model_that_falls_back_still_takes_one_vision_pass_for_an_image(tiny, monkeypatch, family):
    monkeypatch.setattr(
        "ivqa.models.engine.recurrent._is_mixer", lambda module: False
    )  # as for a layer that we do not know
    model, passes = loaded(tiny(family), batch_size=3), []
    prompts = [Prompt(str(n), text, 4) for n, text in enumerate(TEXTS)] + [Prompt("c", "Which?", 4, tuple("123"))]
    requests = [Request(drawn_image(i), [replace(one, id=f"{i}.{one.id}") for one in prompts]) for i in range(2)]
    expected = replies(LocalModel(model.vlm, "plain"), requests)
    vision_encoder_blocks(model.vlm.network, model.vlm.structure)[0].mlp.register_forward_hook(
        lambda *_: passes.append(1)
    )
    assert replies(model, requests) == expected
    assert (model.engine, len(passes)) == ("plain", 2)


def test_a_template_that_puts_the_image_last_falls_back(tiny):
    vlm = load_vlm(settings(tiny("llava")))
    vlm.chat.processor.chat_template = vlm.processor.chat_template.replace("['content']", "['content'] | reverse")
    model = LocalModel(vlm)
    assert (model.engine, model.fallback_reason) == ("plain", "its chat template puts the question before the image")
    replies(model, mixed_requests(2))


@pytest.mark.parametrize("family", ["llava", "qwen3_5"])
def test_each_image_is_encoded_once_and_each_step_runs_only_unfinished_replies(tiny, family):
    model = loaded(tiny(family))
    network, images, lengths = model.vlm.network, [], []
    vision_encoder_blocks(network, model.vlm.structure)[0].mlp.register_forward_hook(lambda *_: images.append(1))
    network.model.language_model.norm.register_forward_hook(lambda _, i, out: lengths.append(out.shape[1]))
    requests = [Request(drawn_image(i), [Prompt(f"{i}.{n}", TEXTS[n], 2 + n) for n in range(3)]) for i in range(3)]
    assert {reply.finish_reason for reply in replies(model, requests).values()} == {"length"}
    assert len(images) == 3
    # The first image goes alone. Three tokens are the most that one adds in a step, so longer passes are prefills.
    assert [length for length in lengths if length <= 6] == [3, 2, 1, 6, 4, 2]


def test_a_recurrent_layer_runs_the_prefix_once_and_keeps_no_state_afterwards(tiny):
    vlm, tokens = load_vlm(settings(tiny("qwen3_5"))), []
    mixer = vlm.network.model.language_model.layers[0].linear_attn
    mixer.out_proj.register_forward_hook(lambda _, i, out: tokens.append(out.shape[:2].numel()))
    prefix, questions = vlm.chat.encode(drawn_image(0), TEXTS)
    pack, cache = Packed(vlm, prefix, questions), KvCache(vlm)
    cache.run({pack: [len(pack) - 1]})
    assert sum(tokens) == len(prefix.tokens) + sum(map(len, questions))
    cache.release(pack)
    assert not cache.recurrent.rows


@pytest.mark.parametrize("candidates", [(), ("yes", "no")])
def test_the_first_reply_waits_for_no_other_image_and_the_batch_still_fills(tiny, candidates):
    model, prefilled = loaded(tiny("llava")), []
    model.vlm.network.model.multi_modal_projector.register_forward_hook(lambda _, i, out: prefilled.append(len(out)))
    model.runner.features.limit_bytes = 0
    answers = model.answer(Request(drawn_image(i), [Prompt(str(i), "?", 3, candidates)]) for i in range(50))
    next(answers)
    assert prefilled == [1]
    assert len(list(answers)) == 49
    assert max(prefilled) >= 8


def test_a_long_reply_does_not_hold_up_later_images(tiny):
    requests = [Request(drawn_image(i), [Prompt(str(i), "Where?", 40 if i == 0 else 2)]) for i in range(12)]
    order = [reply.id for reply in loaded(tiny("llava"), batch_size=4).answer(requests)]
    assert order[-1] == "0"


@pytest.mark.parametrize("engine", ENGINES)
def test_requests_are_read_as_needed(tiny, engine):
    numbers = count()
    endless = (Request(drawn_image(0), [Prompt(str(number), "?", 2)]) for number in numbers)
    answers = loaded(tiny("llava"), engine=engine, batch_size=2).answer(endless)
    next(answers)
    answers.close()
    assert next(numbers) < 40


@pytest.mark.parametrize("engine", ENGINES)
def test_an_error_in_the_requests_reaches_the_caller(tiny, engine):
    def broken():
        yield from mixed_requests(1)
        raise IvqaError("photo.jpg: cannot be read")

    with pytest.raises(IvqaError, match="cannot be read"):
        list(loaded(tiny("llava"), engine=engine).answer(broken()))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("passes_before", [0, 3])
def test_batch_halves_when_memory_runs_out(tiny, engine, passes_before, capsys):
    model, requests = loaded(tiny("qwen3_vl"), engine=engine, batch_size=8), mixed_requests(9)
    expected, passes = replies(model, requests), count()

    def run_out(module, inputs, logits):
        if next(passes) >= passes_before and logits.shape[:2].numel() > 2:
            raise torch.OutOfMemoryError("CUDA out of memory")

    model.vlm.network.lm_head.register_forward_hook(run_out)
    assert replies(model, requests) == expected
    assert model.runner.batch_size <= 2
    assert "Out of memory" in capsys.readouterr().err


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("raised", "seen", "message"),
    [(MemoryError(), IvqaError, "--image-size"), (RuntimeError("a bug"), RuntimeError, "a bug")],
)
def test_a_failure_that_halving_cannot_mend_is_raised(tiny, engine, raised, seen, message):
    model = loaded(tiny("llava"), engine=engine)

    def fail(*_):
        raise raised

    model.vlm.network.lm_head.register_forward_hook(fail)
    with pytest.raises(seen, match=message):
        list(model.answer(mixed_requests()))


@pytest.mark.parametrize("family", ["smolvlm", "qwen3_vl", "gemma3", "qwen3_5"])
def test_both_engines_choose_the_same_candidates(tiny, family):
    vlm = load_vlm(settings(tiny(family)))
    requests = [
        Request(request.image, [*request.prompts, *(Prompt(f"{i}c{text}", text, 4, tuple("1234")) for text in "abc")])
        for i, request in enumerate(mixed_requests(4))
    ]
    answered = replies(LocalModel(vlm), requests)
    assert answered == replies(LocalModel(vlm, "plain"), requests)
    assert {reply.text for name, reply in answered.items() if "c" in name} <= set("1234")


@pytest.mark.parametrize("family", ["qwen3_vl", "gemma3"])
def test_padded_attention_gives_the_plain_replies(tiny, monkeypatch, family):
    monkeypatch.setattr("ivqa.models.engine.attention._attend_in_turn", None)
    monkeypatch.setattr("ivqa.models.engine.attention.UNPADDED_DEVICES", ())
    model, requests = loaded(tiny(family), batch_size=6), mixed_requests()
    assert model.fallback_reason is None
    assert replies(model, requests) == replies(LocalModel(model.vlm, "plain"), requests)
