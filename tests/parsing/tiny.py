"""Tiny random models of the families that `parsing prompt` runs, saved with their processors."""

import string

import torch
import transformers as hf

TEXT = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
SAM_DECODER = {"hidden_size": 32, "mlp_dim": 16, "num_attention_heads": 2, "iou_head_hidden_dim": 16}
SAM_PROMPTS = {"hidden_size": 32, "image_size": 64, "patch_size": 16}


def sam():
    vision = TEXT | {"image_size": 64, "output_channels": 32, "num_pos_feats": 16, "global_attn_indexes": [0]}
    config = hf.SamConfig(vision_config=vision, prompt_encoder_config=SAM_PROMPTS, mask_decoder_config=SAM_DECODER)
    images = hf.SamImageProcessor(size={"longest_edge": 64}, pad_size={"height": 64, "width": 64})
    return hf.SamModel(config), hf.SamProcessor(images)


def sam2():
    backbone = hf.Sam2HieraDetConfig(
        hidden_size=8,
        image_size=[64, 64],
        blocks_per_stage=[1, 1, 1, 1],
        embed_dim_per_stage=[8, 16, 32, 64],
        num_attention_heads_per_stage=[1, 1, 1, 1],
        global_attention_blocks=[],
        window_size_per_stage=[8, 4, 4, 2],
    )
    vision = hf.Sam2VisionConfig(
        backbone_config=backbone,
        backbone_channel_list=[64, 32, 16, 8],
        backbone_feature_sizes=[[16, 16], [8, 8], [4, 4]],
        fpn_hidden_size=32,
    )
    config = hf.Sam2Config(vision_config=vision, prompt_encoder_config=SAM_PROMPTS, mask_decoder_config=SAM_DECODER)
    return hf.Sam2Model(config), hf.Sam2Processor(hf.Sam2ImageProcessor(size={"height": 64, "width": 64}))


def clipseg():
    letters = string.ascii_lowercase + "-"
    words = [*letters, *(f"{letter}</w>" for letter in letters), "<|startoftext|>", "<|endoftext|>"]
    tokenizer = hf.CLIPTokenizer(vocab={word: number for number, word in enumerate(words)}, merges=[])
    text = TEXT | {"vocab_size": len(words), "bos_token_id": len(words) - 2, "eos_token_id": len(words) - 1}
    decoder = {"reduce_dim": 8, "decoder_num_attention_heads": 2, "decoder_intermediate_size": 8, "extract_layers": [0]}
    vision = TEXT | {"image_size": 32, "patch_size": 8}
    config = hf.CLIPSegConfig(text_config=text, vision_config=vision, projection_dim=16, **decoder)
    images = hf.ViTImageProcessor(size={"height": 32, "width": 32})
    return hf.CLIPSegForImageSegmentation(config), hf.CLIPSegProcessor(images, tokenizer)


def grounding_dino():
    # The model knows BERT's special tokens by their ids.
    words = {0: "[PAD]", 100: "[UNK]", 101: "[CLS]", 102: "[SEP]", 103: "[MASK]", 1012: ".", 1: "left", 2: "right"}
    tokenizer = hf.BertTokenizer(vocab={words.get(number, f"w{number}"): number for number in range(1030)})
    backbone = hf.SwinConfig(embed_dim=8, depths=[1] * 4, num_heads=[1] * 4, window_size=2, out_indices=[2, 3, 4])
    config = hf.GroundingDinoConfig(
        backbone_config=backbone,
        text_config=TEXT | {"model_type": "bert", "vocab_size": 1030},
        d_model=32,
        num_queries=3,
        encoder_layers=1,
        decoder_layers=2,
        encoder_ffn_dim=16,
        decoder_ffn_dim=16,
    )
    images = hf.GroundingDinoImageProcessor(size={"shortest_edge": 96, "longest_edge": 192})
    return hf.GroundingDinoForObjectDetection(config), hf.GroundingDinoProcessor(images, tokenizer)


def saved(make, folder):
    torch.manual_seed(0)
    for part in make():
        part.save_pretrained(folder)
    return str(folder)
