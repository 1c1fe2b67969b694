"""Tiny random models of several families, with processors and chat templates, built without the network."""

from pathlib import Path

import numpy as np
import pytest
import torch
import transformers as hf
from PIL import Image, ImageDraw
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

# Those that the engine's details are tested on. test_families.py takes all the BUILDERS from end to end.
FAMILIES = ["smolvlm", "llava", "internvl", "qwen2_5_vl", "qwen3_vl", "gemma3"]

TEXT = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
TEXT |= {"num_key_value_heads": 2, "head_dim": 8, "max_position_embeddings": 4096}
VISION = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}

# Every family's template is this one with its own marks. `enable_thinking=False` adds an empty thought.
TEMPLATE = (
    "BEGIN{% for message in messages %}OPEN{{ message['role'] }}:"
    "{% if message['role'] == 'assistant' %}LEAD{% else %} {% endif %}"
    "{% for part in message['content'] %}{% if part['type'] == 'image' %}IMAGE{% else %}{{ part['text'] }}{% endif %}"
    "{% endfor %}CLOSE{{ '\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}OPENassistant:{% if enable_thinking is false %}<think></think>{% endif %}{% endif %}"
)


def tiny_model(family: str, folder: Path, seed: int = 0) -> Path:
    """Save a model of one of the BUILDERS in `folder / family`."""
    processor, config = BUILDERS[family]()
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = hf.AutoModelForImageTextToText.from_config(config)
        # With the stock initialisation, replies hardly depend on the image or on positions, and faults would hide.
        for name, weight in model.named_parameters():
            if weight.ndim > 1:
                torch.nn.init.normal_(weight, std=0.3 if "embed_tokens" in name else 1.5 * weight[0].numel() ** -0.5)
    model.generation_config.eos_token_id = processor.tokenizer.eos_token_id
    model.generation_config.pad_token_id = processor.tokenizer.pad_token_id
    path = Path(folder) / family
    model.save_pretrained(path)
    processor.save_pretrained(path)
    return path


def drawn_image(seed: int, size: tuple[int, int] = (96, 64)) -> Image.Image:
    """A few coloured shapes, different for each seed."""
    random = np.random.default_rng(seed)
    image = Image.new("RGB", size, tuple(random.integers(256, size=3).tolist()))
    pen = ImageDraw.Draw(image)
    for shape in [pen.ellipse, pen.rectangle] * 3:
        corners = np.sort(random.random((2, 2)), axis=0) * size
        shape(corners.flatten().tolist(), fill=tuple(random.integers(256, size=3).tolist()))
    return image


def byte_tokenizer(end, others=(), **named):
    """One token for each byte, then the special ones."""
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    backend = Tokenizer(models.BPE({letter: index for index, letter in enumerate(alphabet)}, []))
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    backend.add_special_tokens(["<pad>", "<bos>", end, *others, *named.values()])
    return hf.PreTrainedTokenizerFast(
        tokenizer_object=backend, pad_token="<pad>", bos_token="<bos>", eos_token=end, extra_special_tokens=named
    )


def template(image, opening, closing, begin="", lead=""):
    marks = {"BEGIN": begin, "OPEN": opening, "CLOSE": closing, "LEAD": lead, "IMAGE": image}
    text = TEMPLATE
    for name, mark in marks.items():
        text = text.replace(name, mark)
    return text


def text_config(tokenizer, **changes):
    ids = {f"{name}_token_id": getattr(tokenizer, f"{name}_token_id") for name in ["pad", "bos", "eos"]}
    return TEXT | ids | {"vocab_size": len(tokenizer)} | changes


def smolvlm():
    tiles = [f"<row_{row}_col_{column}>" for row in range(1, 7) for column in range(1, 7)]
    tokenizer = byte_tokenizer("<end_of_utterance>", ["<fake_token_around_image>", "<image>", "<global-img>", *tiles])
    images = hf.Idefics3ImageProcessor(size={"longest_edge": 128}, max_image_size={"longest_edge": 64})
    chat = template("<image>", "", "<end_of_utterance>", begin="<bos>", lead=" ")
    config = hf.Idefics3Config(
        text_config=text_config(tokenizer, model_type="llama"),
        vision_config=VISION | {"image_size": 64, "patch_size": 16},
        scale_factor=2,
        image_token_id=tokenizer.convert_tokens_to_ids("<image>"),
        pad_token_id=tokenizer.pad_token_id,
    )
    return hf.Idefics3Processor(images, tokenizer, image_seq_len=4, chat_template=chat), config


def llava():
    tokenizer = byte_tokenizer("</s>", image_token="<image>")
    processor = hf.LlavaProcessor(
        hf.CLIPImageProcessor(size={"shortest_edge": 42}, crop_size={"height": 42, "width": 42}),
        tokenizer,
        patch_size=14,
        vision_feature_select_strategy="default",
        num_additional_image_tokens=1,
        chat_template=template("<image>\n", "", " ", lead=" "),
    )
    config = hf.LlavaConfig(
        text_config=text_config(tokenizer, model_type="llama"),
        vision_config=VISION | {"model_type": "clip_vision_model", "image_size": 42, "patch_size": 14},
        image_token_index=tokenizer.image_token_id,
    )
    return processor, config


def internvl():
    marks = {"start_image_token": "<img>", "end_image_token": "</img>", "context_image_token": "<IMG_CONTEXT>"}
    tokenizer = byte_tokenizer("<|im_end|>", ["<|im_start|>"], video_token="<video>", **marks)
    processor = hf.InternVLProcessor(
        hf.GotOcr2ImageProcessor(size={"height": 56, "width": 56}, max_patches=2),
        tokenizer,
        hf.InternVLVideoProcessor(),
        image_seq_length=4,
        chat_template=template("<IMG_CONTEXT>\n", "<|im_start|>", "<|im_end|>"),
    )
    config = hf.InternVLConfig(
        text_config=text_config(tokenizer, model_type="qwen2"),
        vision_config=VISION | {"image_size": [56, 56], "patch_size": [14, 14]},
        image_token_id=tokenizer.context_image_token_id,
        image_seq_length=4,
    )
    return processor, config


def qwen_parts(patch_size, max_pixels=128 * 128):
    """The processor's arguments and the config's token ids, which both Qwen families share."""
    marks = {"image_token": "<|image_pad|>", "video_token": "<|video_pad|>"}
    marks |= {"vision_start_token": "<|vision_start|>", "vision_end_token": "<|vision_end|>"}
    tokenizer = byte_tokenizer("<|im_end|>", ["<|im_start|>"], **marks)
    size = {"shortest_edge": 4 * patch_size**2, "longest_edge": max_pixels}
    parts = {
        "image_processor": hf.Qwen2VLImageProcessor(patch_size=patch_size, size=size),
        "tokenizer": tokenizer,
        "chat_template": template("<|vision_start|><|image_pad|><|vision_end|>", "<|im_start|>", "<|im_end|>"),
    }
    return parts, {f"{name}_id": tokenizer.convert_tokens_to_ids(mark) for name, mark in marks.items()}


QWEN_VISION = {"depth": 2, "hidden_size": 16, "intermediate_size": 32, "num_heads": 2, "out_hidden_size": 32}
QWEN_ROPE = {"rope_type": "default", "rope_theta": 100.0, "mrope_section": [2, 1, 1]}


def qwen2_5_vl():
    parts, ids = qwen_parts(patch_size=14)
    config = hf.Qwen2_5_VLConfig(
        text_config=text_config(parts["tokenizer"], rope_parameters=dict(QWEN_ROPE)),
        vision_config=QWEN_VISION | {"window_size": 56, "fullatt_block_indexes": [1]},
        **ids,
    )
    return hf.Qwen2_5_VLProcessor(video_processor=hf.Qwen2VLVideoProcessor(), **parts), config


def qwen3_vl():
    parts, ids = qwen_parts(patch_size=16)
    config = hf.Qwen3VLConfig(
        text_config=text_config(parts["tokenizer"], rope_parameters=dict(QWEN_ROPE)),
        vision_config=QWEN_VISION | {"deepstack_visual_indexes": [0, 1], "num_position_embeddings": 16},
        **ids,
    )
    return hf.Qwen3VLProcessor(video_processor=hf.Qwen3VLVideoProcessor(), **parts), config


def qwen3_vl_moe():
    parts, ids = qwen_parts(patch_size=16)
    experts = {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 32}
    config = hf.Qwen3VLMoeConfig(
        text_config=text_config(parts["tokenizer"], rope_parameters=dict(QWEN_ROPE), **experts),
        vision_config=QWEN_VISION | {"deepstack_visual_indexes": [0, 1], "num_position_embeddings": 16},
        **ids,
    )
    return hf.Qwen3VLProcessor(video_processor=hf.Qwen3VLVideoProcessor(), **parts), config


def qwen3_5():
    parts, ids = qwen_parts(patch_size=16)
    layers = {"layer_types": ["linear_attention", "full_attention"], "linear_key_head_dim": 8}
    layers |= {"linear_value_head_dim": 8, "linear_num_key_heads": 2, "linear_num_value_heads": 2}
    config = hf.Qwen3_5Config(
        text_config=text_config(parts["tokenizer"], rope_parameters=QWEN_ROPE | {"partial_rotary_factor": 1}, **layers),
        vision_config=QWEN_VISION | {"num_position_embeddings": 16},
        **ids,
    )
    return hf.Qwen3VLProcessor(video_processor=hf.Qwen3VLVideoProcessor(), **parts), config


def glm4v():
    marks = {"image_token": "<|image|>", "image_start_token": "<|begin_of_image|>"}
    marks |= {"video_token": "<|video|>", "video_start_token": "<|begin_of_video|>"}
    marks |= {"image_end_token": "<|end_of_image|>", "video_end_token": "<|end_of_video|>"}
    tokenizer = byte_tokenizer("<|endoftext|>", ["<|role|>"], **marks)
    processor = hf.Glm4vProcessor(
        hf.Glm4vImageProcessor(size={"shortest_edge": 56 * 56, "longest_edge": 2 * 128 * 128}),
        tokenizer,
        hf.Glm4vVideoProcessor(),
        chat_template=template("<|begin_of_image|><|image|><|end_of_image|>", "<|role|>", "<|endoftext|>"),
    )
    config = hf.Glm4vConfig(
        text_config=text_config(tokenizer, rope_parameters=QWEN_ROPE | {"partial_rotary_factor": 1.0}),
        vision_config=QWEN_VISION | {"image_size": 56},
        **{f"{name}_id": tokenizer.convert_tokens_to_ids(mark) for name, mark in marks.items()},
    )
    return processor, config


def molmo2():
    marks = ["<im_patch>", "<im_col>", "<im_start>", "<im_end>", "<im_low>", "<low_res_im_start>"]
    marks += ["<frame_start>", "<frame_end>", "<|im_start|>"]
    tokenizer = byte_tokenizer("<|im_end|>", marks, image_token="<|image|>", video_token="<|video|>")
    processor = hf.Molmo2Processor(
        hf.Molmo2ImageProcessor(size={"height": 56, "width": 56}, max_crops=2, overlap_margins=[1, 1]),
        hf.Molmo2VideoProcessor(),
        tokenizer,
        chat_template=template("<|image|>", "<|im_start|>", "<|im_end|>", begin="<bos>"),
    )
    heads = {"hidden_size": 16, "num_attention_heads": 2, "num_key_value_heads": 2, "head_dim": 8}
    config = hf.Molmo2Config(
        text_config=text_config(tokenizer, additional_vocab_size=0),
        vision_config=VISION | heads | {"image_size": [56, 56]},
        adapter_config=heads | {"vision_feature_layer": [1, 0], "intermediate_size": 32, "text_hidden_size": 32},
        image_patch_id=tokenizer.convert_tokens_to_ids("<im_patch>"),
    )
    return processor, config


def lfm2_vl():
    tokenizer = byte_tokenizer(
        "<|im_end|>", ["<|im_start|>", "<|image_start|>", "<|image_end|>"], image_token="<image>"
    )
    images = hf.Lfm2VlImageProcessor(do_image_splitting=False, min_image_tokens=16, max_image_tokens=24, tile_size=64)
    config = hf.Lfm2VlConfig(
        text_config=text_config(tokenizer, model_type="lfm2", layer_types=["full_attention", "conv"]),
        vision_config=VISION | {"model_type": "siglip2_vision_model", "num_patches": 16, "vision_use_head": False},
        image_token_id=tokenizer.image_token_id,
        projector_hidden_size=32,
        tie_word_embeddings=False,
    )
    return hf.Lfm2VlProcessor(images, tokenizer, template("<image>", "<|im_start|>", "<|im_end|>", "<bos>")), config


SIGLIP = VISION | {"image_size": 56, "patch_size": 14, "vision_use_head": False}


def gemma3():
    marks = {"boi_token": "<start_of_image>", "eoi_token": "<end_of_image>", "image_token": "<image_soft_token>"}
    tokenizer = byte_tokenizer("<end_of_turn>", ["<start_of_turn>"], **marks)
    processor = hf.Gemma3Processor(
        hf.Gemma3ImageProcessor(size={"height": 56, "width": 56}),
        tokenizer,
        chat_template=template("<start_of_image>", "<start_of_turn>", "<end_of_turn>", begin="<bos>"),
        image_seq_length=4,
    )
    # The window is shorter than a prompt, so that it matters.
    layers = {"layer_types": ["full_attention", "sliding_attention"], "sliding_window": 24, "query_pre_attn_scalar": 8}
    config = hf.Gemma3Config(
        text_config=text_config(tokenizer, tie_word_embeddings=False, **layers),
        vision_config=SIGLIP,
        mm_tokens_per_image=4,
        tie_word_embeddings=False,
        **{f"{name}_index": tokenizer.convert_tokens_to_ids(mark) for name, mark in marks.items()},
    )
    return processor, config


def gemma4_parts(window):
    """The processor's and the config's arguments, which both Gemma 4 families share."""
    marks = {"boi_token": "<|image>", "eoi_token": "<image|>", "image_token": "<|image|>"}
    marks |= {"boa_token": "<|audio>", "eoa_token": "<audio|>", "audio_token": "<|audio|>"}
    tokenizer = byte_tokenizer("<turn|>", ["<|turn>", "<|video|>"], **marks)
    parts = {"tokenizer": tokenizer, "chat_template": template("<|image|>", "<|turn>", "<turn|>", begin="<bos>")}
    layers = {"layer_types": ["sliding_attention", "full_attention"] * 2, "num_hidden_layers": 4, "global_head_dim": 16}
    layers |= {"sliding_window": window, "use_bidirectional_attention": "vision", "num_kv_shared_layers": 2}
    ids = {f"{name}_token_id": getattr(tokenizer, f"{name}_token_id") for name in ["boi", "eoi", "image"]}
    return parts, ids | {"text_config": text_config(tokenizer, **layers), "tie_word_embeddings": False}


GEMMA4_PATCHES = {"patch_size": 4, "pooling_kernel_size": 2}


def gemma4():
    parts, settings = gemma4_parts(window=48)
    processor = hf.Gemma4Processor(
        feature_extractor=hf.Gemma4AudioFeatureExtractor(),
        image_processor=hf.Gemma4ImageProcessor(max_soft_tokens=70, **GEMMA4_PATCHES),
        video_processor=hf.Gemma4VideoProcessor(),
        **parts,
    )
    settings["text_config"] |= {"vocab_size_per_layer_input": len(parts["tokenizer"]), "hidden_size_per_layer_input": 8}
    vision = VISION | GEMMA4_PATCHES | {"num_key_value_heads": 2, "head_dim": 8, "position_embedding_size": 160}
    return processor, hf.Gemma4Config(vision_config=vision, **settings)


def gemma4_unified():
    parts, settings = gemma4_parts(window=80)
    processor = hf.Gemma4UnifiedProcessor(
        feature_extractor=hf.Gemma4UnifiedAudioFeatureExtractor(),
        image_processor=hf.Gemma4UnifiedImageProcessor(max_soft_tokens=70, **GEMMA4_PATCHES),
        video_processor=hf.Gemma4UnifiedVideoProcessor(),
        **parts,
    )
    vision = GEMMA4_PATCHES | {"mm_embed_dim": 16, "output_proj_dims": 16, "mm_posemb_size": 80}
    return processor, hf.Gemma4UnifiedConfig(vision_config=vision, **settings)


def llava_onevision():
    tokenizer = byte_tokenizer("<|im_end|>", ["<|im_start|>"], image_token="<image>", video_token="<video>")
    grids = [[28 * rows, 28 * columns] for rows in (1, 2, 3) for columns in (1, 2, 3)]
    processor = hf.LlavaOnevisionProcessor(
        hf.LlavaOnevisionImageProcessor(size={"height": 28, "width": 28}, image_grid_pinpoints=grids),
        tokenizer,
        hf.LlavaOnevisionVideoProcessor(),
        num_image_tokens=4,
        vision_feature_select_strategy="full",
        chat_template=template("<image>\n", "<|im_start|>", "<|im_end|>"),
    )
    config = hf.LlavaOnevisionConfig(
        text_config=text_config(tokenizer, model_type="qwen2"),
        vision_config=SIGLIP | {"model_type": "siglip_vision_model", "image_size": 28},
        image_token_index=tokenizer.image_token_id,
        video_token_index=tokenizer.video_token_id,
        image_grid_pinpoints=grids,
    )
    return processor, config


def paligemma():
    images = hf.SiglipImageProcessor(size={"height": 56, "width": 56})
    images.image_seq_length = 16
    processor = hf.PaliGemmaProcessor(images, byte_tokenizer("<eos>", image_token="<image>"))
    config = hf.PaliGemmaConfig(
        text_config=text_config(processor.tokenizer, model_type="gemma", tie_word_embeddings=False),
        vision_config=SIGLIP | {"model_type": "siglip_vision_model"},
        image_token_index=processor.image_token_id,
        projection_dim=32,
        hidden_size=32,
        tie_word_embeddings=False,
    )
    return processor, config


def florence2():
    tokenizer = byte_tokenizer("</s>", image_token="<image>")
    images = hf.CLIPImageProcessor(size={"height": 64, "width": 64}, do_center_crop=False, image_seq_length=5)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    text = {f"{half}_{name}": size for half in ["encoder", "decoder"] for name, size in sizes.items()}
    text |= {"model_type": "bart", "d_model": 32, "decoder_start_token_id": tokenizer.eos_token_id}
    vision = {"depths": [1] * 4, "embed_dim": [8] * 4, "num_heads": [2] * 4, "num_groups": [2] * 4, "window_size": 2}
    config = hf.Florence2Config(
        text_config=text_config(tokenizer, forced_eos_token_id=None, **text),
        vision_config=vision | {"projection_dim": 32},
        image_token_id=tokenizer.image_token_id,
    )
    return hf.Florence2Processor(images, tokenizer), config


BUILDERS = {
    build.__name__: build
    for build in [
        *[smolvlm, llava, llava_onevision, internvl, qwen2_5_vl, qwen3_vl, qwen3_vl_moe, qwen3_5, glm4v, molmo2],
        *[lfm2_vl, gemma3, gemma4, gemma4_unified, paligemma, florence2],
    ]
}


def four_first(families):
    """`make test` takes four that differ most, in tiles, positions, masks and layers. `make test-all` takes all."""
    usual = ("smolvlm", "qwen3_vl", "gemma3", "qwen3_5")
    return [pytest.param(one, marks=[] if one in usual else pytest.mark.exhaustive) for one in families]
