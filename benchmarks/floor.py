"""The least that a run could cost with transformers' own layers: its three kinds of work, each timed alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from statistics import fmean
from unittest.mock import patch

import torch

from benchmarks.timing import clock
from ivqa.models.engine.packing import Packed, image_batch
from ivqa.models.hardware import inference
from ivqa.models.protocol import Request
from ivqa.models.weights import Vlm

IMAGES_AT_ONCE = {"cpu": 1, "cuda": 32}  # as few as keep the device busy


@contextmanager
def reply_lengths(vlm: Vlm) -> Iterator[list[int]]:
    """After the block, the list has the number of tokens in each reply that the shared engine gave within it."""
    lengths: list[int] = []
    with patch.object(vlm.chat, "reply", wraps=vlm.chat.reply) as reply:
        yield lengths
    lengths += [len(call.args[2]) for call in reply.call_args_list]


def floor_seconds(vlm: Vlm, asked: Sequence[Request], lengths: Sequence[int]) -> dict[str, float]:
    """One vision pass for each image, one prefill of each distinct token, and decoding with all replies in one batch.

    Preparing images and prompts is free here, and so is attending to earlier tokens while decoding.
    """
    network, text_model = vlm.network, vlm.network.get_submodule(vlm.structure.language_model)
    packs = [Packed(vlm, *vlm.chat.encode(one.image, [prompt.text for prompt in one.prompts])) for one in asked]
    size = IMAGES_AT_ONCE.get(network.device.type, 1)
    groups = [packs[start : start + size] for start in range(0, len(packs), size)]
    pixels = [vlm.on_device(image_batch([pack.prefix for pack in group])) for group in groups]

    def hidden_states(rows: int, tokens: int) -> torch.Tensor:
        return text_model(torch.randint(100, (rows, tokens), device=network.device), use_cache=False)[0]

    with inference():
        start = clock()
        for inputs in pixels:
            network.base_model.get_image_features(**inputs)
        seen = clock()
        for group in groups:
            hidden_states(len(group), round(fmean(map(len, group))))
        prefilled = clock()
        for step in range(1, max(lengths)):  # the first token of a reply comes from the prefill
            network.get_output_embeddings()(hidden_states(sum(length > step for length in lengths), 1)).argmax(dim=-1)
        return {"vision": seen - start, "prefill": prefilled - seen, "decode": clock() - prefilled}
