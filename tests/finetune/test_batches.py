import pytest
import torch
from torch.testing import assert_close

from ivqa.core.errors import IvqaError
from ivqa.finetune.samples import Sample, Turn
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Prompt, Request
from tests.finetune.learning import SAMPLES, loss_and_gradients, mostly_exhaustive, with_random_lora
from tests.models.tiny import FAMILIES, drawn_image

ENGINES = ["shared", "plain"]


@pytest.mark.parametrize("family", mostly_exhaustive(FAMILIES))
def test_packed_and_cached_training_give_the_plain_loss_and_gradients(stage, family):
    packed, plain = (with_random_lora(stage(family, engine=engine)) for engine in ENGINES)
    expected = loss_and_gradients(plain)
    assert (packed.collator.is_packed, plain.collator.is_packed) == (True, False)
    for hits in (0, 2):
        assert_close(loss_and_gradients(packed), expected, rtol=1e-4, atol=1e-5)
        assert (packed.features.hits, packed.features.misses) == (hits, 2)


def test_fused_lora_gives_pefts_gradients_and_rounds_no_worse(stage, monkeypatch):
    def gradients(dtype):
        found = loss_and_gradients(with_random_lora(stage("qwen2_5_vl", dtype=dtype, tower_lora=True)))
        return torch.cat([value.flatten() for value in found.values()])

    fused, fused_half = gradients("float32"), gradients("bfloat16")
    monkeypatch.setattr("ivqa.finetune.stages.base.fuse_lora", lambda model: None)
    own, own_half = gradients("float32"), gradients("bfloat16")
    assert (fused - own).norm() < 1e-4 * own.norm()
    assert not torch.equal(fused_half, own_half)
    assert (fused_half - own).norm() < 1.5 * (own_half - own).norm()


def test_qlora_gives_the_loss_and_gradients_of_its_rounded_weights(stage, monkeypatch):
    from bitsandbytes.functional import dequantize_4bit

    # So that every machine is one on which bitsandbytes would repack the weights for inference.
    monkeypatch.setattr("bitsandbytes.nn.modules.has_avx512bf16", lambda: True)
    quantised, rounded = with_random_lora(stage(quantize="4bit")), with_random_lora(stage())
    for name, weight in quantised.model.named_parameters():
        if hasattr(weight, "quant_state"):
            rounded.model.get_parameter(name).data.copy_(dequantize_4bit(weight.data, weight.quant_state))
    assert quantised.collator.is_packed
    assert_close(loss_and_gradients(quantised), loss_and_gradients(rounded), rtol=1e-4, atol=1e-5)


def test_8bit_weights_pass_the_gradients_back(stage):
    found, expected = (loss_and_gradients(with_random_lora(stage(quantize=bits))) for bits in ("8bit", None))
    assert max((found[name] - value).norm() / value.norm() for name, value in expected.items()) < 0.2


def test_loss_is_that_of_transformers_given_labels(stage):
    model, (image, turns) = with_random_lora(stage()), SAMPLES[0]
    chat = model.vlm.chat
    inputs, answer = chat.process([image], [turns[2].prompt]), chat.answer_tokens(turns[2].answer)
    labels = torch.tensor([[-100] * inputs["input_ids"].shape[1] + answer])
    inputs |= {"input_ids": torch.cat([inputs["input_ids"], torch.tensor([answer])], 1), "attention_mask": None}
    expected = model.model(**inputs, labels=labels).loss
    assert_close(loss_and_gradients(model, [Sample(image, turns[2:])])["loss"], expected)


def test_model_that_cannot_be_packed_says_so_and_trains_plainly(stage, capsys):
    model = stage("paligemma")
    assert not model.collator.is_packed
    assert "Using the plain engine" in capsys.readouterr().err
    assert loss_and_gradients(model)["loss"].isfinite()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("family", ["smolvlm", "qwen2_5_vl", "gemma3"])
def test_every_processor_output_reaches_forward(stage, family, engine):
    model, given = stage(family, engine=engine), {}
    outputs = model.vlm.chat.process([SAMPLES[0].image], ["?"])
    model.model.register_forward_pre_hook(lambda _, __, kwargs: given.update(kwargs), with_kwargs=True)
    loss_and_gradients(model)
    assert set(outputs) <= set(given)
    for name in {"token_type_ids", "mm_token_type_ids"} & set(outputs):
        assert given[name].shape == given["input_ids"].shape


@pytest.mark.parametrize("engine", ENGINES)
def test_only_answers_and_their_end_are_supervised_even_when_padding_is_the_end_token(stage, engine):
    model = stage(engine=engine)
    tokenizer = model.vlm.chat.tokenizer
    tokenizer.pad_token = tokenizer.eos_token
    batch = model.collator.batch(SAMPLES)
    answers = [f" {turn.answer}<end_of_utterance>" for sample in SAMPLES for turn in sample.turns]
    assert tokenizer.decode(batch.inputs.targets) == "".join(answers)
    assert batch.weight == len(batch.inputs.targets) == len(batch.inputs.columns)


def test_tokens_before_the_answer_are_the_evaluation_prompt(stage):
    plain, (image, turns) = stage(engine="plain"), SAMPLES[1]
    vlm, batch = plain.vlm, plain.collator.batch(SAMPLES[1:]).inputs
    asked = vlm.chat.process([image], [turns[0].prompt])["input_ids"]
    assert torch.equal(batch.inputs["input_ids"][:, : batch.columns[0] + 1], asked)


def test_overfitted_model_gives_its_four_answers_and_stops(stage):
    torch.manual_seed(0)
    model = stage(lora_rank=16)
    answers = {"0.Side?": "left", "0.Count?": "2", "1.Side?": "right", "1.Count?": "0"}
    images = [drawn_image(seed) for seed in (0, 1)]
    asked = [[Turn(key, key[2:], text) for key, text in answers.items() if key[0] == n] for n in "01"]
    batch = model.collator.batch([Sample(*pair) for pair in zip(images, asked, strict=True)])
    optimizer = torch.optim.Adam([weight for group in model.groups.values() for weight in group.weights], 5e-3)
    for _ in range(100):
        optimizer.zero_grad()
        model.loss(model.model, batch.inputs).backward()
        optimizer.step()
    requests = [Request(images[n], [Prompt(one.id, one.prompt, 20) for one in asked[n]]) for n in (0, 1)]
    replies = list(LocalModel(model.vlm).answer(requests))
    assert {reply.id: reply.text for reply in replies} == answers
    assert {reply.finish_reason for reply in replies} == {"stop"}


@pytest.mark.parametrize("engine", ENGINES)
def test_over_long_example_is_refused_by_id(stage, engine):
    with pytest.raises(IvqaError, match=r"^c: takes \d+ tokens"):
        stage(engine=engine, max_tokens=60).collator.batch(SAMPLES)


@pytest.mark.parametrize(("checkpointing", "tower_lora"), [(False, False), (True, False), (True, True), (False, True)])
@pytest.mark.parametrize("family", ["smolvlm", "llava", "qwen2_5_vl"])
def test_two_steps_change_every_chosen_weight_and_no_other(stage, family, checkpointing, tower_lora):
    model = stage(family, gradient_checkpointing=checkpointing, tower_lora=tower_lora)
    before = {name: weight.detach().clone() for name, weight in model.model.named_parameters()}
    optimizer = torch.optim.SGD(model.model.parameters(), lr=0.1)
    for _ in range(2):
        loss_and_gradients(model)
        optimizer.step()
    changed = {name for name, weight in model.model.named_parameters() if not torch.equal(weight, before[name])}
    assert changed == {name for name in before if "lora_" in name or "modules_to_save" in name}
    assert set(model.groups) == {"language_model", "projector", *(["vision_encoder"] if tower_lora else [])}
    assert (model.features.misses == 0) == tower_lora


@pytest.mark.parametrize("engine", ENGINES)
def test_attention_loss_is_that_of_the_weights_that_transformers_reports(stage, engine):
    with_it, without = (with_random_lora(stage(engine=engine, attention_loss=weight)) for weight in (1, 0))
    sample = [Sample(SAMPLES[0].image, SAMPLES[0].turns[:1])]
    batch = without.collator.batch(sample)
    without.vlm.network.set_attn_implementation("eager")
    layers = torch.cat(without.model(**batch.inputs.inputs, output_attentions=True).attentions)
    # The hand is in the left half of both rows of tokens: 30 of its 38 rows of pixels are in the upper one.
    first = batch.inputs.inputs["input_ids"][0].tolist().index(without.vlm.chat.image_token)
    looked = layers[:, ::3, batch.inputs.columns[:-1]][..., [first, first + 2]].log().mean(dim=(0, 1))
    added = loss_and_gradients(with_it, sample)["loss"] - loss_and_gradients(without, sample)["loss"]
    assert_close(added * batch.weight, -(looked @ torch.tensor([30 / 38, 8 / 38])).sum(), rtol=0.01, atol=0)


def test_plain_tuning_has_none_of_bsis_losses(stage):
    batch = stage(bsi_steps=0).collator.batch(SAMPLES).inputs
    assert batch.attention == {}
