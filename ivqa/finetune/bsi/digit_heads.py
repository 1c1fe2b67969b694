"""Digit heads: six attention heads of the language model, rebuilt so that they spell a box from the body code.

A language model soon learns where to look, but takes thousands of steps to turn what it sees there into digits. So
that part is constructed. Each head answers for one digit of a box in `CONVENTION`. Its values are the code, and its
output is that digit's logits, written along the directions that the model's last layer reads digits from. Training is
left to teach each head to look at the object when its digit is next, and away from the image at all other times.
"""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ivqa.finetune.bsi.body_code import CHANNELS, CODE_SIZE, GAINS, GRID, PLACE, SIZE, SIZES, place_channels
from ivqa.finetune.bsi.code_readers import reader_scale
from ivqa.finetune.lora import add_product
from ivqa.models.weights import Vlm
from ivqa.scoring.boxes import LOG_SIZES

CONVENTION = "cxcy_80_log_wh"
BOX_DIGITS = 6  # tens and units of x, tens and units of y, width, height
DEPTH = 0.25  # later layers have worn the code down, and earlier ones do not know the question
OUTPUT_SIZE = 0.25  # of a logit in the stream, as a share of an image token's length
TENS_GAIN, UNITS_GAIN, SIZE_GAIN = 0.75, 0.6, 13  # so that a small part's digits differ by a few logits
SIZE_SPREAD = 0.8  # in octaves


def why_no_digit_heads(vlm: Vlm) -> str | None:
    config = vlm.network.config.text_config
    if vlm.identity.quantize:
        return "its weights are quantised"
    if config.model_type != "llama" or vlm.chat.tokenizer.tokenize("42") != ["4", "2"]:
        return "that needs a Llama which writes numbers digit by digit"
    if config.head_dim < CODE_SIZE or _rebuilt_heads(vlm)[0] >= config.num_attention_heads:
        return "its attention is too small"
    return None


def digit_head_ranks(vlm: Vlm) -> dict[str, int]:
    """LoRA of these ranks can replace the heads' values and outputs."""
    (heads, value_heads), config = _rebuilt_heads(vlm), vlm.network.config.text_config
    attention = f"{vlm.structure.language_model}.layers.{int(DEPTH * config.num_hidden_layers)}.self_attn"
    return {f"{attention}.v_proj": value_heads * config.head_dim, f"{attention}.o_proj": heads * config.head_dim}


@torch.no_grad()
def write_digit_heads(vlm: Vlm, reader: Tensor, token_length: float) -> None:
    """`reader` is the code reader of their layer. It must find nothing in text, or they would spell all the time."""
    network, width = vlm.network, vlm.network.config.text_config.head_dim
    (value_name, rows), (output_name, columns) = digit_head_ranks(vlm).items()
    values, outputs = (network.get_submodule(name) for name in (value_name, output_name))

    reader = reader.to(network.device) / reader_scale(reader.shape[1])
    reader = torch.nn.functional.pad(reader, (0, 0, 0, width - CODE_SIZE)).repeat(rows // width, 1)
    add_product(values, torch.eye(len(values.weight), rows).to(reader), reader - values.weight[:rows])

    digits = vlm.chat.tokenizer.convert_tokens_to_ids(list("0123456789"))
    last_norm: Any = network.get_submodule(vlm.structure.language_model).norm
    reads = (network.get_output_embeddings().weight[digits] * last_norm.weight).float().cpu()
    writes = torch.linalg.pinv(reads - reads.mean(dim=0), rtol=1e-3)
    writes *= OUTPUT_SIZE * token_length / writes.norm(dim=0).mean()
    spelled = torch.zeros(len(writes), columns // width, width)
    spelled[:, :BOX_DIGITS, :CODE_SIZE] = (writes @ torch.from_numpy(digit_logits()).float()).transpose(0, 1)
    change = spelled.flatten(1).to(reader) - outputs.weight[:, :columns]
    add_product(outputs, change, torch.eye(columns, outputs.weight.shape[1]).to(reader))


def digit_logits() -> np.ndarray:
    """[BOX_DIGITS, 10, CODE_SIZE]: each digit's logits are linear in the code of the tokens that show the object."""
    logits = np.zeros((BOX_DIGITS, 10, CODE_SIZE))
    eighths = place_channels(np.tile((np.arange(GRID)[:, None] + 0.5) / GRID, 2)) / GAINS[: len(PLACE)]
    phases = 2 * np.pi * (np.arange(10) + 0.5) / 10
    nearness = np.exp(-0.5 * np.square((np.log2(LOG_SIZES)[:, None] - SIZES) / SIZE_SPREAD))
    for number, axis in enumerate("xy"):
        place, size = ([CHANNELS.index(name) for name in names if name.startswith(axis)] for names in (PLACE, SIZE))
        logits[2 * number][:GRID, place] = TENS_GAIN * eighths[:, place]
        logits[2 * number + 1][:, [number - 4, number - 2]] = UNITS_GAIN * np.column_stack(
            [np.cos(phases), np.sin(phases)]
        )
        logits[4 + number][:, size] = SIZE_GAIN * nearness / GAINS[size]
    return logits


def _rebuilt_heads(vlm: Vlm) -> tuple[int, int]:
    """How many heads are given up, and how many heads of values, which several of them may share."""
    config = vlm.network.config.text_config
    sharing = config.num_attention_heads // config.num_key_value_heads
    return sharing * math.ceil(BOX_DIGITS / sharing), math.ceil(BOX_DIGITS / sharing)
