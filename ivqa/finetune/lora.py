"""A model made ready to train: LoRA added where its structure says, and each shortcut checked before it is used."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from peft.tuners.lora import LoraLayer
from peft.utils import ModulesToSaveWrapper
from torch import nn

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json
from ivqa.finetune.settings import TrainSettings
from ivqa.models.adapter_files import ADAPTER_FILES
from ivqa.models.adapters import read_weights
from ivqa.models.hardware import choose_device
from ivqa.models.weights import Vlm, import_bitsandbytes, vision_encoder_blocks
from ivqa.training.loop import Group

READER_RATE = 3  # times the learning rate
MUON_GROUPS = ("language_model", "code_readers")  # the others may hold whole modules, and not only LoRA's matrices


@dataclass(frozen=True)
class Layout:
    """What alignment adds to the adapter, by module name: LoRA of its own ranks, and modules that are kept whole."""

    ranks: dict[str, int] = field(default_factory=dict)
    whole: Sequence[str] = ()


def check_tunable(vlm: Vlm, settings: TrainSettings) -> None:
    if vlm.network.config.is_encoder_decoder:
        raise IvqaError(f"{vlm.identity.model}: is an encoder-decoder model. ivqa tunes decoder-only models.")
    if settings.bsi_steps and not vlm.structure.projectors:
        raise IvqaError(f"{vlm.identity.model}: has no projector for BSI to train. Give --bsi-steps 0.")
    if settings.tower_lora and not used_vision_encoder_blocks(vlm):
        raise IvqaError(f"{vlm.identity.model}: has no separate vision encoder. Turn tower_lora off.")


def checkpoint_activations(vlm: Vlm) -> None:
    vlm.network.activation_checkpointing_enable({"use_reentrant": False})
    vlm.network.disable_input_require_grads()  # it would send gradients back through a frozen vision encoder


def add_lora(vlm: Vlm, settings: TrainSettings, layout: Layout) -> PeftModel:
    """Add LoRA to `vlm.network` in place: to the language model and maybe the vision encoder. Copy the projector."""
    network, structure = vlm.network, vlm.structure
    check_tunable(vlm, settings)
    roots = [
        network.get_submodule(structure.language_model),
        *(used_vision_encoder_blocks(vlm) if settings.tower_lora else []),
    ]
    targets = [name for name in linear_names(vlm, roots) if name.rpartition(".")[0] not in layout.whole]
    if not targets:
        raise IvqaError(f"{vlm.identity.model}: has no linear layers for LoRA. Choose another --model.")
    config = LoraConfig(
        r=settings.lora_rank,
        lora_alpha=settings.lora_alpha,
        lora_dropout=settings.lora_dropout,
        target_modules=[*targets, *layout.ranks],
        rank_pattern=layout.ranks,
        alpha_pattern={name: rank * settings.lora_alpha / settings.lora_rank for name, rank in layout.ranks.items()},
        modules_to_save=[*structure.projectors, *layout.whole] or None,
        revision=None if Path(vlm.identity.model).is_dir() else vlm.identity.revision,
    )
    import_bitsandbytes()
    model = get_peft_model(network, config)
    dtype = network.get_input_embeddings().weight.dtype
    for name in structure.projectors if dtype != torch.float32 else ():
        # Small updates would be rounded away in 16 bits. With an autocast of its own it can run anywhere.
        projector = adapter_copy(network.get_submodule(name)).float()
        for device in {network.device.type, choose_device(settings.device).type}:  # they differ before sharding
            projector.forward = torch.autocast(device, dtype)(projector.forward)
    if settings.gradient_checkpointing:
        checkpoint_activations(vlm)
    return model


def continue_adapter(vlm: Vlm, settings: TrainSettings, folder: Path) -> PeftModel:
    """`add_lora` with the layout and weights of an earlier adapter. LoRA may be added in the vision encoder."""
    remedy = "Use the model, lora_rank, lora_alpha and tower_lora that it was trained with."
    config, structure = read_json(folder / ADAPTER_FILES[0]), vlm.structure
    if config.get("lora_alpha") != settings.lora_alpha:
        raise IvqaError(f"{folder}: has lora_alpha {config.get('lora_alpha')}. {remedy}")
    saved = read_weights(folder / ADAPTER_FILES[1])
    whole = [name for name in config.get("modules_to_save") or [] if structure.part_of(name) == "vision_encoder"]
    model = add_lora(vlm, settings, Layout(config.get("rank_pattern") or {}, whole))
    wanted = get_peft_model_state_dict(model, save_embedding_layers=False)
    saved = {
        name: weight for name, weight in wanted.items() if f".{structure.vision_encoder}." in name and "lora_" in name
    } | saved
    found, needed = ({(name, weight.shape) for name, weight in weights.items()} for weights in (saved, wanted))
    if odd := sorted(found ^ needed):
        raise IvqaError(f"{folder}: its weights are not this run's, starting with {odd[0][0]}. {remedy}")
    set_peft_model_state_dict(model, saved)
    return model


def train_only(vlm: Vlm, model: PeftModel, settings: TrainSettings, parts: Sequence[str]) -> dict[str, Group]:
    """Freeze the adapter outside these parts of the model, and give the rest by learning rate."""
    rates = {"language_model": settings.learning_rate, "projector": settings.connector_rate}
    rates |= {"vision_encoder": settings.learning_rate, "code_readers": READER_RATE * settings.learning_rate}
    groups: dict[str, list[nn.Parameter]] = {name: [] for name in rates}
    aligned, attention = model.active_peft_config.rank_pattern, digit_head_attention(vlm, model)
    digit_heads = [f"{attention}.o_proj", f"{attention}.v_proj"] if attention else []
    for name, weight in vlm.network.named_parameters():
        part, (module, _, factor) = vlm.structure.part_of(name), name.partition(".lora_")
        is_reader = part == "language_model" and module in aligned
        # A reader's input matrix holds the code's directions, which its updates would only blur.
        if part not in parts or module in digit_heads or (is_reader and factor.startswith("A")):
            weight.requires_grad_(False)
        if weight.requires_grad:
            groups["code_readers" if is_reader else part].append(weight)
    return {name: Group(weights, rates[name], name in MUON_GROUPS) for name, weights in groups.items() if weights}


def alignment_cut(vlm: Vlm, model: PeftModel) -> int:
    """How many blocks of the vision encoder lie below those that alignment trains or rebuilds."""
    config, blocks = model.active_peft_config, vision_encoder_blocks(vlm.network, vlm.structure)
    names = [name for name in config.modules_to_save or [] if vlm.structure.part_of(name) == "vision_encoder"]
    changed = {vlm.network.get_submodule(name) for name in names or config.rank_pattern}
    return next((number for number, block in enumerate(blocks) if not changed.isdisjoint(block.modules())), 0)


def first_aligned_block(vlm: Vlm) -> int:
    """The vision encoder's lower blocks still know place and part, so its top third is what has to learn."""
    return len(used_vision_encoder_blocks(vlm)) * 2 // 3


def merge_vision_encoder(vlm: Vlm) -> None:
    """A frozen encoder then runs at full speed, with exactly the weights that it will be evaluated with."""
    for name, module in vlm.network.named_modules():
        if isinstance(module, LoraLayer) and vlm.structure.part_of(name) == "vision_encoder":
            module.merge()


@contextmanager
def adapter_off(model: PeftModel) -> Iterator[None]:
    """PEFT's own switch also changes which weights need gradients, and FSDP reads that in its first pass."""
    layers = [module for module in model.modules() if isinstance(module, LoraLayer | ModulesToSaveWrapper)]
    try:
        for layer in layers:
            layer._disable_adapters = True
        yield
    finally:
        for layer in layers:
            layer._disable_adapters = False


def adapter_copy(module: Any) -> Any:
    """The copy that PEFT trains and saves of a module that is kept whole."""
    return module.modules_to_save["default"]


def add_product(linear: Any, left: torch.Tensor, right: torch.Tensor) -> None:
    """Change a layer's matrix by this product: as its LoRA, which must have that rank, or else in place."""
    if isinstance(linear, LoraLayer):
        linear.lora_B["default"].weight.copy_(left / linear.scaling["default"])
        linear.lora_A["default"].weight.copy_(right)
    else:
        linear.weight += left @ right


def digit_head_attention(vlm: Vlm, model: PeftModel) -> str | None:
    """The name of the attention that has the digit heads. No other one's outputs get a rank of their own."""
    ranked = [name for name in model.active_peft_config.rank_pattern if vlm.structure.part_of(name) == "language_model"]
    return next((name.removesuffix(".o_proj") for name in ranked if name.endswith(".o_proj")), None)


def linear_names(vlm: Vlm, roots: Sequence[nn.Module]) -> list[str]:
    """Whole names, since `q_proj` and its like are in both the vision encoder and the language model."""
    linear = {module for root in roots for module in root.modules() if isinstance(module, nn.Linear)}
    return [
        name for name, module in vlm.network.named_modules() if module in linear - {vlm.network.get_output_embeddings()}
    ]


def used_vision_encoder_blocks(vlm: Vlm) -> list[nn.Module]:
    """LLaVA reads the vision encoder before its last block, where LoRA would never get a gradient."""
    blocks = vision_encoder_blocks(vlm.network, vlm.structure)
    read = getattr(vlm.network.config, "vision_feature_layer", -1)
    return blocks[: max(layer % (len(blocks) + 1) for layer in (read if isinstance(read, list) else [read]))]
