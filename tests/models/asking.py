"""Requests and shorthands that the model tests share."""

import torch
from peft import LoraConfig, get_peft_model

from ivqa.models.loading import load_model
from ivqa.models.protocol import Prompt, Request
from ivqa.models.settings import ModelSettings
from ivqa.models.weights import load_vlm
from tests.models.tiny import drawn_image

SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"
TEXTS = ["How many hands?", "How many feet are visible on the person at the left?", "Where?", "How many hands?"]
SIZES = [(96, 64), (60, 150), (80, 80)]


def settings(folder, **changes):
    return ModelSettings(**{"model": str(folder), "dtype": "float32", "device": "cpu"} | changes)


def loaded(folder, **changes):
    return load_model(settings(folder, **changes))


def mixed_requests(count=5):
    """Images of several shapes, one of them absent, with one to four prompts of unequal lengths and budgets."""
    return [
        Request(
            None if index == 3 else drawn_image(index, SIZES[index % 3]),
            [Prompt(f"{index}.{n}", text, 1 + (5 * n + index) % 12) for n, text in enumerate(TEXTS[index % 4 :])],
        )
        for index in range(count)
    ]


def replies(model, requests):
    """By id, after checking that each prompt was answered exactly once."""
    answered = list(model.answer(iter(requests)))
    assert sorted(reply.id for reply in answered) == sorted(p.id for request in requests for p in request.prompts)
    return {reply.id: reply for reply in answered}


def saved_adapter(model_folder, folder, seed=0):
    """Save a random LoRA adapter with a changed projector. Gives the model with the adapter in place, unmerged."""
    vlm = load_vlm(settings(model_folder))
    targets = rf"{vlm.structure.language_model}\..*\.(q|v|down)_proj"
    torch.manual_seed(seed)
    config = LoraConfig(r=4, target_modules=targets, modules_to_save=list(vlm.structure.projectors))
    adapted = get_peft_model(vlm.network, config)
    with torch.no_grad():
        for weight in adapted.parameters():
            if weight.requires_grad:
                weight += 0.1 * torch.randn_like(weight)
    adapted.save_pretrained(folder)
    return vlm
