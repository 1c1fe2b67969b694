"""Qwen3-VL at its published sizes with random weights, for timing on a machine that can download nothing."""

import json
from collections.abc import Iterable

import torch
import transformers as hf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from ivqa.models.hardware import choose_device, choose_dtype
from ivqa.models.settings import ModelIdentity
from ivqa.models.weights import Vlm

VOCABULARY_SIZE = 151_936
ARCHITECTURES = {
    "qwen3-vl-2b": (
        {"hidden_size": 2048, "intermediate_size": 6144, "num_hidden_layers": 28, "num_attention_heads": 16},
        {"hidden_size": 1024, "intermediate_size": 4096, "depth": 24, "deepstack_visual_indexes": [5, 11, 17]},
    ),
    "qwen3-vl-8b": (
        {"hidden_size": 4096, "intermediate_size": 12288, "num_hidden_layers": 36, "num_attention_heads": 32},
        {"hidden_size": 1152, "intermediate_size": 4304, "depth": 27, "deepstack_visual_indexes": [8, 16, 24]},
    ),
}
MARKS = {
    "image_token": "<|image_pad|>",
    "video_token": "<|video_pad|>",
    "vision_start_token": "<|vision_start|>",
    "vision_end_token": "<|vision_end|>",
}
CHAT_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message['role'] + '\\n' }}{% for part in message['content'] %}"
    "{% if part['type'] == 'image' %}<|vision_start|><|image_pad|><|vision_end|>{% else %}{{ part['text'] }}{% endif %}"
    "{% endfor %}<|im_end|>{{ '\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant{{ '\\n' }}{% endif %}"
)


def random_vlm(name: str, texts: Iterable[str], image_size: int, dtype: str = "auto") -> Vlm:
    """A model on the best device. It all but never ends a reply, so each one runs to its token budget."""
    text, vision = ARCHITECTURES[name]
    tokenizer = _tokenizer(texts)
    processor = hf.Qwen3VLProcessor(
        image_processor=hf.Qwen2VLImageProcessor(patch_size=16, size={"shortest_edge": 2**12, "longest_edge": 2**24}),
        video_processor=hf.Qwen3VLVideoProcessor(),
        tokenizer=tokenizer,
        chat_template=CHAT_TEMPLATE,
    )
    rope = {"rope_type": "default", "rope_theta": 5e6, "mrope_section": [24, 20, 20], "mrope_interleaved": True}
    text = text | {"num_key_value_heads": 8, "head_dim": 128, "vocab_size": VOCABULARY_SIZE, "rope_parameters": rope}
    config = hf.Qwen3VLConfig(
        text_config=text | {"eos_token_id": tokenizer.eos_token_id},
        vision_config=vision | {"num_heads": 16, "out_hidden_size": text["hidden_size"]},
        **{f"{name}_id": tokenizer.convert_tokens_to_ids(mark) for name, mark in MARKS.items()},
    )
    device, dtype = choose_device(None), choose_dtype(dtype, None)
    torch.manual_seed(0)
    with device:
        network = hf.AutoModelForImageTextToText.from_config(config, dtype=getattr(torch, dtype))
    identity = ModelIdentity(model=f"random {name}", family="qwen3_vl", dtype=dtype, image_size=image_size)
    return Vlm.of(network, processor, identity)


def _tokenizer(texts: Iterable[str]) -> hf.PreTrainedTokenizerFast:
    """Each word of `texts` is one token, much as in the real tokenizer. Made-up words fill the vocabulary."""
    learner = Tokenizer(models.BPE())
    learner.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    learner.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), show_progress=False)
    learner.train_from_iterator([*texts, "user", "assistant"], trainer)
    special = ["<|endoftext|>", "<|im_start|>", "<|im_end|>", *MARKS.values()]
    learned = json.loads(learner.to_str())["model"]
    fillers = {f"#{index}": index for index in range(len(learned["vocab"]), VOCABULARY_SIZE - len(special))}
    learner.model = models.BPE(learned["vocab"] | fillers, [tuple(pair) for pair in learned["merges"]])
    learner.add_special_tokens(special)
    return hf.PreTrainedTokenizerFast(
        tokenizer_object=learner, pad_token="<|endoftext|>", eos_token="<|im_end|>", extra_special_tokens=MARKS
    )
