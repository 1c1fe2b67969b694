"""Choosing what trains, from the model's structure: LoRA in the language model, the connector, and maybe the tower."""

from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import nn

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json
from ivqa.models.identity import ADAPTER_FILES
from ivqa.models.structure import Structure, tower_blocks
from ivqa.models.weights import Vlm
from ivqa.tuning.settings import TrainSettings


def add_lora(vlm: Vlm, settings: TrainSettings) -> PeftModel:
    """Changes `vlm.network` in place. What trains is kept in float32, whatever the dtype of the frozen weights."""
    network, structure = vlm.network, vlm.structure
    if network.config.is_encoder_decoder:
        raise IvqaError(f"{vlm.identity.model}: is an encoder-decoder model. ivqa tunes decoder-only models.")
    if settings.bsi_steps and not structure.connectors:
        raise IvqaError(f"{vlm.identity.model}: has no connector for BSI to train. Give --bsi-steps 0.")
    roots = [network.get_submodule(structure.language_model), *(_used_tower_blocks(vlm) if settings.tower_lora else [])]
    linear = {module for root in roots for module in root.modules() if isinstance(module, nn.Linear)}
    # Whole names, since `q_proj` and its like are in the tower too.
    targets = [name for name, module in network.named_modules() if module in linear - {network.get_output_embeddings()}]
    if not targets:
        raise IvqaError(f"{vlm.identity.model}: has no linear layers for LoRA. Choose another --model.")
    config = LoraConfig(
        r=settings.lora_rank,
        lora_alpha=settings.lora_alpha,
        lora_dropout=settings.lora_dropout,
        target_modules=targets,
        modules_to_save=list(structure.connectors) or None,
        revision=None if Path(vlm.identity.model).is_dir() else vlm.identity.revision,
    )
    model = get_peft_model(network, config)
    dtype = network.get_input_embeddings().weight.dtype
    for name in structure.connectors if dtype != torch.float32 else ():
        _compute_in_float32(network.get_submodule(name).modules_to_save[model.active_adapter], dtype)
    if settings.gradient_checkpointing:
        network.activation_checkpointing_enable({"use_reentrant": False})
        network.disable_input_require_grads()  # it would send gradients back through a frozen tower
    return model


def trainable_groups(vlm: Vlm) -> dict[str, list[nn.Parameter]]:
    groups: dict[str, list[nn.Parameter]] = {"language_model": [], "connector": [], "tower": []}
    for name, weight in vlm.network.named_parameters():
        if weight.requires_grad:
            groups[vlm.structure.part_of(name)].append(weight)
    return groups


def start_from(model: PeftModel, folder: Path, structure: Structure) -> None:
    """Take the weights of an earlier adapter, which must have the very same ones.

    It may lack LoRA in the tower, which then starts from no change.
    """
    remedy = "Use the model, lora_rank, lora_alpha and tower_lora that it was trained with."
    try:
        saved = load_file(folder / ADAPTER_FILES[1])
    except SafetensorError:
        raise IvqaError(f"{folder / ADAPTER_FILES[1]}: is damaged. Copy or train it again.") from None
    wanted = get_peft_model_state_dict(model, save_embedding_layers=False)
    in_tower = {name for name in wanted if structure.part_of(name.removeprefix("base_model.model.")) == "tower"}
    if in_tower.isdisjoint(saved):
        saved |= {name: wanted[name] for name in in_tower}
    found, needed = ({(name, weight.shape) for name, weight in weights.items()} for weights in (saved, wanted))
    if odd := sorted(found ^ needed):
        raise IvqaError(f"{folder}: its weights are not this run's, starting with {odd[0][0]}. {remedy}")
    if (alpha := read_json(folder / ADAPTER_FILES[0]).get("lora_alpha")) != model.active_peft_config.lora_alpha:
        raise IvqaError(f"{folder}: has lora_alpha {alpha}. {remedy}")
    set_peft_model_state_dict(model, saved)


def _used_tower_blocks(vlm: Vlm) -> list[nn.Module]:
    """LLaVA reads the tower before its last block, where LoRA would never get a gradient."""
    blocks = tower_blocks(vlm.network, vlm.structure)
    if not blocks:
        raise IvqaError(f"{vlm.identity.model}: has no separate vision tower. Turn tower_lora off.")
    read = getattr(vlm.network.config, "vision_feature_layer", -1)
    return blocks[: max(layer % (len(blocks) + 1) for layer in (read if isinstance(read, list) else [read]))]


def _compute_in_float32(connector: nn.Module, dtype: torch.dtype) -> None:
    """Small updates would be rounded away in 16 bits. The casts let it run outside autocast too."""

    def widened(_: nn.Module, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        return inputs[0].float(), *inputs[1:]

    connector.float()
    connector.register_forward_pre_hook(widened)
    connector.register_forward_hook(lambda _, __, output: output.to(dtype))
