"""Saving a merged or fully tuned model, so that plain transformers and servers ask it as it was tuned."""

import copy
from pathlib import Path

import torch
from safetensors import safe_open
from transformers.conversion_mapping import get_model_conversion_mapping
from transformers.core_model_loading import WeightConverter, WeightRenaming, rename_source_key

from ivqa.core.console import notice
from ivqa.core.files import read_json, write_json
from ivqa.models.baked import baked_processor, makers_settings, share_grids
from ivqa.models.engine.plain import greedy_config
from ivqa.models.settings import ADAPTER_SETTINGS_FILE, AdapterSettings
from ivqa.models.weights import Vlm


def save_standalone(folder: Path, vlm: Vlm, weights: dict[str, torch.Tensor], tuned: AdapterSettings) -> None:
    processor = baked_processor(vlm.chat, tuned)
    if tuned.system and not processor.chat_template:
        notice(f"{vlm.identity.model} has no chat template, so other programs must put its system text in the prompt.")
    vlm.network.save_pretrained(folder, state_dict=weights | _unloaded_weights(vlm))
    config = copy.deepcopy(vlm.network.config)
    share_grids(processor, config)
    for part in (config, greedy_config(vlm), processor):
        part.save_pretrained(folder)
    tuned = tuned.model_copy(update={"makers_processor": makers_settings(vlm.processor)})
    write_json(folder / ADAPTER_SETTINGS_FILE, tuned.model_dump())


def _unloaded_weights(vlm: Vlm) -> dict[str, torch.Tensor]:
    """The base's weights that transformers has no use for, such as `mtp.*`, with which servers decode faster."""
    if not vlm.folder:
        return {}
    index, network = vlm.folder / "model.safetensors.index.json", vlm.network
    single = vlm.folder / "model.safetensors"
    files = [single] if single.is_file() else {vlm.folder / name for name in read_json(index)["weight_map"].values()}
    own, rules = network.state_dict(), get_model_conversion_mapping(network)
    renamings, converters = (
        [one for one in rules if isinstance(one, kind)] for kind in (WeightRenaming, WeightConverter)
    )
    unloaded = {}
    for file in files:
        with safe_open(file, "pt") as stored:
            for name in set(stored.keys()) - own.keys():
                if rename_source_key(name, renamings, converters, network.base_model_prefix, own)[0] not in own:
                    unloaded[name] = stored.get_tensor(name)
    return unloaded
