"""Applying an adapter as it was trained: with its extra weights, added tokens, processor and older module names."""

import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from peft import PeftConfig, PeftModel
from peft.utils.other import get_pattern_key
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoTokenizer, PreTrainedModel, ProcessorMixin
from transformers.conversion_mapping import get_model_conversion_mapping
from transformers.core_model_loading import WeightRenaming, rename_source_key

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json, read_text
from ivqa.core.scratch import scratch
from ivqa.models.adapter_files import ADAPTER_FILES, VOCABULARY_FILES, side_weights

PEFT_PREFIX = "base_model.model."
PEFT_WRAPPERS = re.compile(r"\.(base_layer|modules_to_save\.\w+)(?=\.)")

Weights = dict[str, torch.Tensor]


def apply_adapter(network: PreTrainedModel, processor: ProcessorMixin, folder: Path) -> PreTrainedModel:
    """Return the network with the adapter applied. `processor` is updated from any processor files in `folder`."""
    config = PeftConfig.from_pretrained(folder)
    if config.is_prompt_learning:
        raise IvqaError(f"{folder}: is a prompt-tuning adapter. ivqa runs those that change weights, such as LoRA.")
    rename = _renamer(network)
    saved = _unprefixed_weights(folder / ADAPTER_FILES[1])
    weights = {rename(name): weight for name, weight in saved.items()}
    if weights.keys() != saved.keys():
        _rename_targets(config, saved, rename)
    beside = {
        file: {
            _unwrapped(rename(name)): one for name, one in _unprefixed_weights(file).items() if ".original_" not in name
        }
        for file in side_weights(folder)
    }

    base_tokens = len(processor.tokenizer)
    _take_processor(processor, folder)
    whole = {_unwrapped(name): one for some in [weights, *beside.values()] for name, one in some.items()}
    _fit_embeddings(network, whole, folder, len(processor.tokenizer), base_tokens)
    for file, some in beside.items():
        _load_side_weights(network, some, file)

    embeddings, head = network.get_input_embeddings(), network.get_output_embeddings()
    # PEFT checks the keys only when it loads from a folder. Its warning about tied weights is handled below.
    with scratch() as renamed, warnings.catch_warnings(action="ignore"):
        source = folder
        if weights.keys() != saved.keys():
            source = renamed
            save_file({PEFT_PREFIX + name: one for name, one in weights.items()}, source / ADAPTER_FILES[1])
        adapted = PeftModel.from_pretrained(
            network, source, config=config, torch_device="cpu", strict_adapter_check="error"
        )
    if (network.get_input_embeddings(), network.get_output_embeddings()) != (embeddings, head):
        _untie(network, embeddings, head)  # merging the adapter of one would change the other too
    # Merging into quantised weights would round the adapter away.
    return adapted.get_base_model() if getattr(network, "is_quantized", False) else adapted.merge_and_unload()


def read_weights(file: Path) -> Weights:
    try:
        return load_file(file)
    except SafetensorError:
        raise IvqaError(f"{file}: is damaged. Copy or train it again.") from None


def _unprefixed_weights(file: Path) -> Weights:
    return {name.removeprefix(PEFT_PREFIX): weight for name, weight in read_weights(file).items()}


def _unwrapped(name: str) -> str:
    return PEFT_WRAPPERS.sub("", name)


def _renamer(network: PreTrainedModel) -> Callable[[str], str]:
    """A function from a weight's name in an older transformers to its current one, by transformers' own rules."""
    rules = [rule for rule in get_model_conversion_mapping(network) if isinstance(rule, WeightRenaming)]
    modules = dict(network.named_modules(remove_duplicate=False))

    def unknown_parts(name: str) -> int:
        return unknown_parts(name.rpartition(".")[0]) + 1 if name not in modules else 0

    return lambda name: min(name, rename_source_key(name, rules, [])[0], key=unknown_parts)


def _rename_targets(config: Any, saved: Weights, rename: Callable[[str], str]) -> None:
    """Give the config's modules their current names. A regex cannot be renamed, so each target is listed in full."""

    def today(module: str) -> str:
        return rename(f"{module}.weight").removesuffix(".weight")

    mark = re.compile(rf"\.{config.peft_type.value.lower()}_")
    targets = {mark.split(name)[0] for name in saved if mark.search(name)}
    if targets:
        config.target_modules = set(map(today, targets))
        config.exclude_modules = config.layers_to_transform = config.layers_pattern = None
    config.modules_to_save = config.modules_to_save and list(map(today, config.modules_to_save))
    for field in ("rank_pattern", "alpha_pattern"):
        if old := getattr(config, field, None):
            keys = {today(module): get_pattern_key(old, module) for module in targets}
            setattr(config, field, {module: old[key] for module, key in keys.items() if key in old})


def _take_processor(processor: Any, folder: Path) -> None:
    def stated(name: str) -> dict[str, Any]:
        return dict(read_json(folder / name)) if (folder / name).is_file() else {}

    settings, jinja = stated("processor_config.json"), folder / "chat_template.jinja"
    templates = [read_text(jinja) if jinja.is_file() else None]
    templates += [stated(name).get("chat_template") for name in ("chat_template.json", "tokenizer_config.json")]
    # A saved tokenizer carries the base model's text template, which may not handle images.
    usual = (None, processor.chat_template, processor.tokenizer.chat_template)
    processor.chat_template = next((one for one in templates if one not in usual), processor.chat_template)
    if any((folder / name).is_file() for name in VOCABULARY_FILES):
        processor.tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    if "image_processor" in settings or stated("preprocessor_config.json"):
        processor.image_processor = type(processor.image_processor).from_pretrained(folder)
    vars(processor).update({name: value for name, value in settings.items() if isinstance(value, int)})


def _fit_embeddings(network: PreTrainedModel, whole: Weights, folder: Path, tokens: int, base_tokens: int) -> None:
    """Resize the embeddings and the LM head to their trained size. Refuse if a new row would stay random."""
    layers = network.get_input_embeddings(), network.get_output_embeddings()
    trained = [whole.get(f"{name}.weight") for name, module in network.named_modules() if module in layers]
    rows, sizes = len(layers[0].weight), [len(weight) for weight in trained if weight is not None]
    wanted = max(sizes, default=rows)
    is_covered = len(sizes) == len(trained) or (sizes and layers[0].weight is layers[1].weight)
    if tokens > max(base_tokens, wanted) or (wanted > rows and not is_covered):
        raise IvqaError(
            f"{folder}: has added tokens, but lacks their embeddings or their rows of the head. "
            "Save the adapter again with save_embedding_layers=True."
        )
    if wanted > rows and tokens <= base_tokens:
        raise IvqaError(
            f"{folder}: has embeddings for {wanted - rows} added tokens, but no tokenizer that knows them. "
            "Save the tokenizer that it was trained with in this folder."
        )
    if wanted != rows:
        network.resize_token_embeddings(wanted, mean_resizing=False)
        with torch.no_grad():  # a tied layer that was not saved keeps these
            network.get_input_embeddings().weight[rows:] = 0


def _load_side_weights(network: PreTrainedModel, weights: Weights, file: Path) -> None:
    own, layers = network.state_dict(), (network.get_input_embeddings(), network.get_output_embeddings())
    for name, weight in weights.items():
        found = own.get(name)
        is_like = found is not None and found.shape == weight.shape and not found.is_meta
        if not is_like or own[name].is_floating_point() != weight.is_floating_point():
            raise IvqaError(
                f"{file}: lies beside the adapter, but the model has no unquantised {name} of that shape. "
                "Check --model and --quantize, or move the file away if it is no part of the adapter."
            )
    pair = [weights.get(f"{name}.weight") for name, module in network.named_modules() if module in layers]
    if pair[0] is not None and pair[-1] is not None and not pair[0].equal(pair[-1]):
        _untie(network, *layers)
    network.load_state_dict(weights, strict=False)


def _untie(network: PreTrainedModel, embeddings: Any, head: Any) -> None:
    if head.weight is embeddings.weight:
        head.weight = nn.Parameter(head.weight.detach().clone())
        network.config.tie_word_embeddings = network.config.get_text_config().tie_word_embeddings = False
