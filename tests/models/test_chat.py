from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ivqa.models.chat import Chat
from ivqa.models.protocol import Prompt
from ivqa.models.weights import load_vlm
from ivqa.scoring.replies import read_reply
from tests.models.asking import TEXTS, settings
from tests.models.tiny import FAMILIES, drawn_image, template

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def chat_of(tiny):
    return cache(lambda family, **changes: load_vlm(settings(tiny(family), **changes)).chat)


@pytest.mark.parametrize("family", FAMILIES)
def test_prefix_and_question_are_the_processors_own_tokens(chat_of, family):
    chat, image = chat_of(family), drawn_image(0)
    pieces = st.sampled_from(["How", " ", "\n", "ü", "左", "<image>", "<|image_pad|>", "<start_of_image>", "</s>"])

    @given(st.lists(st.lists(pieces, max_size=4).map("".join), min_size=2, max_size=2))
    def holds(texts):
        prefix, questions = chat.encode(image, texts)
        assert prefix.tokens + questions[1] == chat.process([image], texts[1:])["input_ids"][0].tolist()
        assert prefix.tokens[-1] == chat.image_token
        assert chat.image_token not in questions[0] + questions[1]

    holds()


def test_the_image_is_processed_once_for_all_its_prompts(chat_of, monkeypatch):
    chat, calls = chat_of("gemma3"), []
    process = chat.process
    monkeypatch.setattr(chat, "process", lambda images, texts: calls.append(texts) or process(images, texts))
    chat.encode(drawn_image(0), TEXTS)
    assert calls == [TEXTS[:1]]


@pytest.mark.parametrize(
    ("family", "expected"),
    [("smolvlm", " two<end_of_utterance>"), ("llava", " two</s>"), ("qwen3_vl", "two<|im_end|>")],
)
def test_an_answer_is_written_as_the_template_writes_it_and_ends_the_turn(chat_of, family, expected):
    chat = chat_of(family)
    assert chat.tokenizer.decode(chat.answer_tokens("two")) == expected


def test_system_text_and_thinking_switch_reach_the_template(chat_of):
    image = "<|vision_start|><|image_pad|><|vision_end|>"
    assert chat_of("qwen3_vl", system="Be kind.", thinking=False).render("Who?") == (
        f"<|im_start|>system: Be kind.<|im_end|>\n<|im_start|>user: {image}Who?<|im_end|>\n"
        "<|im_start|>assistant:<think></think>"
    )
    assert chat_of("qwen3_vl", thinking=True).render("Who?").endswith("assistant:")


def reply_to(chat, generated):
    tokens = chat.tokenizer(generated, add_special_tokens=False)["input_ids"]
    return chat.reply(Prompt("q", "How many?", 99), 0, tokens, None).text


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("<think>", "</think>"),
        ("<|channel>", "<channel|>"),
        ("[THINK]", "[/THINK]"),
        ("◁think▷", "◁/think▷"),
        ("<unused94>", "<unused95>"),
        ("<|START_THINKING|>", "<|END_THINKING|>"),
    ],
)
def test_thinking_marks_that_are_special_tokens_reach_the_reader(tiny, opening, closing):
    vlm = load_vlm(settings(tiny("qwen3_vl")))
    vlm.processor.tokenizer.add_tokens([opening, closing], special_tokens=True)
    chat, thought = Chat(vlm.processor, vlm.network, vlm.identity), f"{opening}thought\nThere are 3"
    finished = reply_to(chat, f"<|im_start|>{thought}{closing}2<pad><|im_end|>")
    assert (finished, read_reply("count", finished)) == (f"{thought}{closing}2", 2)
    assert read_reply("count", reply_to(chat, thought)) is None


@pytest.mark.parametrize(
    ("before_answers", "generated", "count"),
    [
        ("<think></think>", "There are 3", None),
        ("<think></think>", "There are 3<|im_end|>", None),
        ("<think></think>", "There are 3</think>2<|im_end|>", 2),
        ("", "There are 3", None),
        ("", "There are 3</think>2<|im_end|>", 2),
        ("", "2<|im_end|>", 2),  # as a model answers that was tuned with this template
    ],
)
def test_thinking_that_the_template_opened_is_no_answer(tiny, before_answers, generated, count):
    vlm = load_vlm(settings(tiny("qwen3_vl")))
    vlm.processor.chat_template = template("", "", "<|im_end|>", lead=before_answers).replace(
        "{% if enable_thinking is false %}<think></think>{% endif %}", "<think>"
    )
    chat = Chat(vlm.processor, vlm.network, vlm.identity)
    assert read_reply("count", reply_to(chat, generated)) == count
    assert read_reply("count", reply_to(chat, chat.tokenizer.decode(chat.answer_tokens("2")))) == 2


@pytest.mark.parametrize(
    ("family", "image_size", "tokens"),
    [
        ("smolvlm", None, 5 * 4),  # four tiles and the whole
        ("smolvlm", 64, 4),
        ("smolvlm", 32, 1),
        ("internvl", None, 3 * 4),
        ("internvl", 56, 4),
        ("llava_onevision", None, 4 + 4 * (6 + 1)),  # the whole, then rows that each end in a line break
        ("llava_onevision", 40, 4 + 2 * (2 + 1)),  # one tile, though 40 pixels would reach into a second
        ("molmo2", None, 4 + 2 * 3),
        ("molmo2", 70, 4 + 4),
        ("qwen2_5_vl", 84, 3 * 2),
    ],
)
def test_image_size_sets_the_number_of_image_tokens(chat_of, family, image_size, tokens):
    chat = chat_of(family, image_size=image_size)
    prefix, _ = chat.encode(drawn_image(0, (600, 360)), ["?"])
    assert prefix.tokens.count(chat.image_token) == tokens


@pytest.mark.parametrize(("image_size", "most", "said"), [(None, 19, 1), (None, 20, 0), (64, 1, 0)])
def test_a_cpu_is_told_once_of_a_smaller_image_size_if_none_is_set(tiny, monkeypatch, capsys, image_size, most, said):
    monkeypatch.setattr("ivqa.models.chat.MANY_IMAGE_TOKENS", most)
    chat = load_vlm(settings(tiny("smolvlm"), image_size=image_size, device="cpu")).chat
    for seed in range(2):
        chat.encode(drawn_image(seed, (600, 360)), ["?"])
    assert capsys.readouterr().err.count("tokens, which is slow on a CPU. Try --image-size") == said


def test_image_size_leaves_the_processor_fit_to_be_saved(tiny):
    processor = load_vlm(settings(tiny("smolvlm"), image_size=32)).processor
    assert (processor.image_seq_len, processor.image_processor.size["longest_edge"]) == (4, 128)


def test_frame_is_the_size_that_qwen_really_saw(chat_of):
    # 100 x 50 after shrinking, then each side goes to the nearest multiple of 28.
    assert chat_of("qwen2_5_vl", image_size=100).encode(drawn_image(0, (800, 400)), ["?"])[0].frame == (112, 56)


def test_llava_sees_the_edges_of_a_wide_image(chat_of):
    plain, marked = Image.new("RGB", (300, 100)), Image.new("RGB", (300, 100))
    marked.paste("white", (0, 0, 40, 100))
    pixels = chat_of("llava").process([plain, marked], ["?", "?"])["pixel_values"]
    assert not pixels[0].equal(pixels[1])
