"""Loading a model's processor, weights and adapter, and finding its parts, for evaluation and for training."""

import importlib
import logging
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import nn
from transformers import AutoConfig, AutoModelForImageTextToText, AutoProcessor, BitsAndBytesConfig, PreTrainedModel

from ivqa.core.console import notice
from ivqa.core.distributed import world_size
from ivqa.core.errors import IvqaError
from ivqa.models.adapter_files import adapter_folder
from ivqa.models.baked import unbake
from ivqa.models.chat import Chat
from ivqa.models.engine.cpu_kernels import use_cpu_kernels
from ivqa.models.hardware import ALL_GPUS, choose_device, reclaim_threads
from ivqa.models.identity import describe_local_model, model_folder, read_tuning
from ivqa.models.pretrained import load_complete, loading, quietly
from ivqa.models.settings import AdapterSettings, ModelIdentity, ModelSettings, read_adapter_settings

# Weights that need more than this share of a GPU's free memory are spread over all GPUs, to leave room for the batch.
SHARE_FOR_WEIGHTS = 0.8
QUANTIZED_BYTES: dict[str | None, float] = {"4bit": 0.6, "8bit": 1.1}  # for each weight, with its scales
LOAD_REMEDY = (
    "ivqa needs a complete image-text-to-text model with safetensors weights; "
    "any other can be served and scored with --endpoint."
)


@dataclass(frozen=True)
class Structure:
    """The names of a VLM's parts, as `get_submodule` takes them.

    The projectors turn the vision encoder's output into tokens for the language model. Some families keep them inside
    the vision encoder (Qwen's mergers). A model whose projector takes the pixels directly has no vision encoder.
    """

    language_model: str
    vision_encoder: str | None
    projectors: tuple[str, ...]

    def part_of(self, name: str) -> str:
        """Which part a module or a parameter belongs to: `projector`, `vision_encoder`, `language_model` or `other`.

        >>> Structure("model.text", "model.visual", ("model.visual.merger",)).part_of("model.visual.merger.weight")
        'projector'
        """
        parts = [("projector", root) for root in self.projectors]
        parts += [("vision_encoder", self.vision_encoder or ""), ("language_model", self.language_model)]
        return next((part for part, root in parts if f"{name}.".startswith(f"{root}.")), "other")


@dataclass(frozen=True)
class Vlm:
    """A loaded model. `processor` is as it was published; `chat` applies the settings in `identity` to it.

    `folder` has the files that it was loaded from, and `tuned` is what ivqa recorded about its fine-tuning.
    """

    network: PreTrainedModel
    processor: transformers.ProcessorMixin
    chat: Chat
    structure: Structure
    identity: ModelIdentity
    folder: Path | None = None
    tuned: AdapterSettings = field(default_factory=AdapterSettings)

    @classmethod
    def of(cls, network: PreTrainedModel, processor: transformers.ProcessorMixin, identity: ModelIdentity) -> "Vlm":
        return cls(network.eval(), processor, Chat(processor, network, identity), find_structure(network), identity)

    def on_device(self, inputs: dict[str, Any]) -> dict[str, Any]:
        """Move a batch to the network's input device, and cast its floating-point tensors to the network's dtype."""
        device, dtype = self.network.device, self.network.get_input_embeddings().weight.dtype

        def moved(value: Any) -> Any:
            if isinstance(value, dict):
                return {name: moved(inner) for name, inner in value.items()}
            if not isinstance(value, torch.Tensor):
                return value
            return value.to(device).to(dtype) if value.is_floating_point() else value.to(device)

        return moved(inputs)


def load_vlm(settings: ModelSettings) -> Vlm:
    """Load a local model in evaluation mode. An adapter is merged, unless bitsandbytes has quantised the weights."""
    identity = describe_local_model(settings)
    reclaim_threads()
    if settings.quantize or settings.adapter:
        import_bitsandbytes()
    source: dict[str, Any] = {"trust_remote_code": settings.trust_remote_code}
    if not Path(identity.model).is_dir():
        source["revision"] = identity.revision
    with quietly(), loading(identity.model, LOAD_REMEDY, is_vlm=True):
        config = AutoConfig.from_pretrained(identity.model, **source)
        processor = AutoProcessor.from_pretrained(identity.model, **source)
        if not hasattr(processor, "image_processor"):
            raise IvqaError(f"{identity.model}: takes no images. Give --model a vision-language model.")
        network = load_complete(
            AutoModelForImageTextToText,
            identity.model,
            dtype=getattr(torch, str(identity.dtype)),
            use_kernels=False,  # on a GPU, transformers would download and run unpinned code
            attn_implementation=None,  # PyTorch's own, even if config.json names a kernel on the Hub
            **_placement(config, settings, identity),
            **source,
        )
    _keep_4bit_layout(network)
    folder = model_folder(settings.model_copy(update={"revision": identity.revision}))
    unbake(processor, network.config, read_adapter_settings(folder))
    if settings.adapter:
        network = _with_adapter(network, processor, adapter_folder(settings.adapter), identity)
    if network.device.type == "cpu":
        use_cpu_kernels(network)
    vlm = replace(Vlm.of(network, processor, identity), folder=folder, tuned=read_tuning(settings, folder))
    if identity.dtype == "float16" and not vlm.chat.family.fits_float16:
        notice(f"{identity.model} overflows in float16, and its replies may be empty. Use --dtype bfloat16 or float32.")
    if settings.thinking is not None and "enable_thinking" not in str(getattr(processor, "chat_template", "")):
        notice(f"{identity.model} has no thinking switch in its chat template, so --thinking changes nothing.")
    return vlm


def find_structure(network: PreTrainedModel) -> Structure:
    names = {module: name for name, module in network.named_modules()}
    language_model = network.get_decoder()
    vision_config = getattr(network.config, "vision_config", None)
    vision_encoders = (module for module in names if type(getattr(module, "config", None)) is type(vision_config))
    vision_encoder = next(vision_encoders, None) if vision_config else None
    siblings = network.get_submodule(names[vision_encoder or language_model].rpartition(".")[0]).children()
    taken = {vision_encoder, language_model, network.get_output_embeddings()}
    found = [module for module in siblings if taken.isdisjoint(module.modules()) and "audio" not in names[module]]
    found += [module for name, module in vision_encoder.named_children() if "merger" in name] if vision_encoder else []
    projectors = [one for module in found for one in (module if isinstance(module, nn.ModuleList) else [module])]
    return Structure(
        names[language_model], names.get(vision_encoder), tuple(names[one] for one in projectors if _size(one))
    )


def vision_encoder_blocks(network: PreTrainedModel, structure: Structure) -> list[nn.Module]:
    """The vision encoder's transformer blocks, where nearly all of its work is done."""
    in_vision_encoder = (
        module for name, module in network.named_modules() if structure.part_of(f"{name}.0") == "vision_encoder"
    )
    stacks: list[nn.ModuleList] = [module for module in in_vision_encoder if isinstance(module, nn.ModuleList)]
    largest = max(stacks, key=_size, default=nn.ModuleList())
    return list(largest)


def _size(module: nn.Module) -> int:
    return sum(parameter.numel() for parameter in module.parameters())


def _placement(config: Any, settings: ModelSettings, identity: ModelIdentity) -> dict[str, Any]:
    """The `device_map` and `quantization_config` arguments of `from_pretrained`."""
    device = choose_device(settings.device)
    placement: dict[str, Any] = {"device_map": "auto" if settings.device == ALL_GPUS else {"": device}}
    has_spare_gpus = device.type == "cuda" and world_size() == 1 and torch.cuda.device_count() > 1
    may_spread = has_spare_gpus and settings.device is None
    if not (may_spread or settings.quantize):
        return placement

    with torch.device("meta"):
        outline = AutoModelForImageTextToText.from_config(config, trust_remote_code=settings.trust_remote_code)
    dtype = getattr(torch, str(identity.dtype))
    # bitsandbytes replaces linear layers alone, and a mixture of experts keeps its experts in tensors of their own.
    experts = sum(
        weight.numel() for name, weight in outline.named_parameters() if ".experts." in name and weight.ndim == 3
    )
    size = outline.num_parameters()
    weight_bytes = experts * dtype.itemsize + (size - experts) * QUANTIZED_BYTES.get(settings.quantize, dtype.itemsize)
    if settings.quantize and experts:
        notice(
            f"--quantize leaves the experts of {identity.model} in {identity.dtype}. They are {experts / size:.0%} "
            f"of its weights, which will take about {weight_bytes / 1e9:.1f} GB in all."
        )
    if may_spread and weight_bytes > SHARE_FOR_WEIGHTS * torch.cuda.mem_get_info(device)[0]:
        notice(f"{identity.model} is too large for one GPU, so it is spread over {torch.cuda.device_count()}.")
        placement["device_map"] = "auto"
    if settings.quantize:
        # The vision encoder is small and suffers most from rounding, and the projector must stay trainable.
        structure = find_structure(outline)
        placement["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=settings.quantize == "4bit",
            load_in_8bit=settings.quantize == "8bit",
            bnb_4bit_quant_type="nf4",
            bnb_4bit_compute_dtype=dtype,
            llm_int8_skip_modules=[
                name for name in [structure.vision_encoder, *structure.projectors, "lm_head"] if name
            ],
        )
    return placement


def import_bitsandbytes() -> None:
    """Import bitsandbytes with the `kernels` package hidden. Call this before PEFT adds an adapter and imports it.

    On a CPU with bfloat16, the import would use `kernels` to fetch unpinned code from the Hub, or warn that it cannot.
    """
    logging.getLogger("bitsandbytes.backends.cpu.ops").setLevel(logging.ERROR)
    modules: dict[str, Any] = sys.modules
    kernels, modules["kernels"] = modules.get("kernels"), None  # None makes `import kernels` fail
    try:
        importlib.import_module("bitsandbytes")
    finally:
        del modules["kernels"]
        if kernels:
            modules["kernels"] = kernels


def _keep_4bit_layout(network: PreTrainedModel) -> None:
    """On a CPU with bfloat16, bitsandbytes would repack 4-bit weights at the first pass in evaluation mode.

    The kernel for that layout passes no gradients back, and fails on some widths.
    """
    for module in network.modules():
        if hasattr(module, "support_avx512bf16_for_cpu"):
            module.support_avx512bf16_for_cpu = False


def _with_adapter(network: PreTrainedModel, processor: Any, folder: Path, identity: ModelIdentity) -> PreTrainedModel:
    from ivqa.models.adapters import apply_adapter

    tuned = read_adapter_settings(folder)
    base = f" ({tuned.base_model})" if tuned.base_model else ""
    remedy = f"Give --model the model that it was trained on{base}."
    with quietly(), loading(folder, remedy, failure=f"does not fit {identity.model}"):
        network = apply_adapter(network, processor, folder)
    if tuned.base_revision not in (None, identity.revision):
        notice(f"{folder} was trained on {tuned.base_model} at {tuned.base_revision}, not at {identity.revision}.")
    return network
