import pytest
import torch
from torch.testing import assert_close

from ivqa.core.errors import IvqaError
from ivqa.models.local import LocalModel
from ivqa.models.protocol import Prompt, Request
from ivqa.tuning.batches import plain_batch
from ivqa.tuning.lora import trainable_groups
from ivqa.tuning.samples import Exchange, Sample
from tests.models.tiny import FAMILIES, drawn_image
from tests.tuning.learning import SAMPLES, loss_and_gradients, stirred

ENGINES = ["shared", "plain"]


@pytest.mark.parametrize("family", FAMILIES)
def test_packed_and_cached_training_give_the_plain_loss_and_gradients(tunable, family):
    packed, plain = (stirred(tunable(family, engine=engine)) for engine in ENGINES)
    expected = loss_and_gradients(plain)
    assert (packed.is_packed, plain.is_packed) == (True, False)
    for hits in (0, 2):
        assert_close(loss_and_gradients(packed), expected, rtol=1e-4, atol=1e-5)
        assert (packed.features.hits, packed.features.misses) == (hits, 2)


def test_qlora_gives_the_loss_and_gradients_of_its_rounded_weights(tunable, monkeypatch):
    from bitsandbytes.functional import dequantize_4bit

    # So that every machine is one on which bitsandbytes would repack the weights for inference.
    monkeypatch.setattr("bitsandbytes.nn.modules.has_avx512bf16", lambda: True)
    quantised, rounded = stirred(tunable(quantize="4bit")), stirred(tunable())
    for name, weight in quantised.model.named_parameters():
        if hasattr(weight, "quant_state"):
            rounded.model.get_parameter(name).data.copy_(dequantize_4bit(weight.data, weight.quant_state))
    assert quantised.is_packed
    assert_close(loss_and_gradients(quantised), loss_and_gradients(rounded), rtol=1e-4, atol=1e-5)


def test_8bit_weights_pass_the_gradients_back(tunable):
    found, expected = (loss_and_gradients(stirred(tunable(quantize=bits))) for bits in ("8bit", None))
    assert max((found[name] - value).norm() / value.norm() for name, value in expected.items()) < 0.2


def test_loss_is_that_of_transformers_given_labels(tunable):
    model, (image, exchanges) = stirred(tunable()), SAMPLES[0]
    chat = model.vlm.chat
    inputs, answer = chat.process([image], [exchanges[2].prompt]), chat.answer_tokens(exchanges[2].answer)
    labels = torch.tensor([[-100] * inputs["input_ids"].shape[1] + answer])
    inputs |= {"input_ids": torch.cat([inputs["input_ids"], torch.tensor([answer])], 1), "attention_mask": None}
    expected = model.model(**inputs, labels=labels).loss
    assert_close(loss_and_gradients(model, [Sample(image, exchanges[2:])])["loss"], expected)


def test_model_that_cannot_be_packed_says_so_and_trains_plainly(tunable, capsys):
    model = tunable("paligemma")
    assert not model.is_packed
    assert "Using the plain engine" in capsys.readouterr().err
    assert loss_and_gradients(model)["loss"].isfinite()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("family", ["smolvlm", "qwen2_5_vl", "gemma3"])
def test_every_processor_output_reaches_forward(tunable, family, engine):
    model, given = tunable(family, engine=engine), {}
    outputs = model.vlm.chat.process([SAMPLES[0].image], ["?"])
    model.model.register_forward_pre_hook(lambda _, __, kwargs: given.update(kwargs), with_kwargs=True)
    loss_and_gradients(model)
    assert set(outputs) <= set(given)
    for name in {"token_type_ids", "mm_token_type_ids"} & set(outputs):
        assert given[name].shape == given["input_ids"].shape


@pytest.mark.parametrize("engine", ENGINES)
def test_only_answers_and_their_end_are_supervised_even_when_padding_is_the_end_token(tunable, engine):
    model = tunable(engine=engine)
    tokenizer = model.vlm.chat.tokenizer
    tokenizer.pad_token = tokenizer.eos_token
    batch = model.batch(SAMPLES)
    answers = [f" {exchange.answer}<end_of_utterance>" for sample in SAMPLES for exchange in sample.exchanges]
    assert tokenizer.decode(batch.inputs.targets) == "".join(answers)
    assert batch.weight == len(batch.inputs.targets) == len(batch.inputs.columns)


def test_tokens_before_the_answer_are_the_evaluation_prompt(tunable):
    vlm, (image, exchanges) = tunable().vlm, SAMPLES[1]
    batch = plain_batch(vlm, SAMPLES[1:], 1000).inputs
    asked = vlm.chat.process([image], [exchanges[0].prompt])["input_ids"]
    assert torch.equal(batch.inputs["input_ids"][:, : batch.columns[0] + 1], asked)


def test_overfitted_model_gives_its_four_answers_and_stops(tunable):
    torch.manual_seed(0)
    model = tunable(lora_rank=16)
    answers = {"0.Side?": "left", "0.Count?": "2", "1.Side?": "right", "1.Count?": "0"}
    images = [drawn_image(seed) for seed in (0, 1)]
    asked = [[Exchange(key, key[2:], text) for key, text in answers.items() if key[0] == n] for n in "01"]
    batch = model.batch([Sample(*pair) for pair in zip(images, asked, strict=True)])
    optimizer = torch.optim.Adam([weight for group in trainable_groups(model.vlm).values() for weight in group], 5e-3)
    for _ in range(100):
        optimizer.zero_grad()
        model.loss(model.model, batch.inputs).backward()
        optimizer.step()
    requests = [Request(images[n], [Prompt(one.id, one.prompt, 20) for one in asked[n]]) for n in (0, 1)]
    replies = list(LocalModel(model.vlm).answer(requests))
    assert {reply.id: reply.text for reply in replies} == answers
    assert {reply.finish_reason for reply in replies} == {"stop"}


@pytest.mark.parametrize("engine", ENGINES)
def test_over_long_example_is_refused_by_id(tunable, engine):
    with pytest.raises(IvqaError, match=r"^c: takes \d+ tokens"):
        tunable(engine=engine, max_tokens=60).batch(SAMPLES)


@pytest.mark.parametrize(("checkpointing", "tower_lora"), [(False, False), (True, False), (True, True), (False, True)])
@pytest.mark.parametrize("family", ["smolvlm", "llava", "qwen2_5_vl"])
def test_two_steps_change_every_chosen_weight_and_no_other(tunable, family, checkpointing, tower_lora):
    model = tunable(family, gradient_checkpointing=checkpointing, tower_lora=tower_lora)
    before = {name: weight.detach().clone() for name, weight in model.model.named_parameters()}
    optimizer = torch.optim.SGD(model.model.parameters(), lr=0.1)
    for _ in range(2):
        loss_and_gradients(model)
        optimizer.step()
    changed = {name for name, weight in model.model.named_parameters() if not torch.equal(weight, before[name])}
    assert changed == {name for name in before if "lora_" in name or "modules_to_save" in name}
    parts = {name for name, weights in trainable_groups(model.vlm).items() if weights}
    assert parts == {"language_model", "connector", *(["tower"] if tower_lora else [])}
    assert (model.features.misses == 0) == tower_lora
