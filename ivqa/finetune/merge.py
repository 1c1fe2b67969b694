"""Merging an adapter into its base model, to get a model that needs no PEFT."""

from pathlib import Path

from transformers import PreTrainedConfig

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json, user_path
from ivqa.core.records import parse_record
from ivqa.finetune.standalone import save_standalone
from ivqa.models.adapter_files import ADAPTER_FILES, adapter_folder
from ivqa.models.identity import describe_local_model
from ivqa.models.settings import ModelSettings, read_adapter_settings
from ivqa.models.weights import load_vlm
from ivqa.scenes.writing import check_new_folder, new_folder


def merge(
    adapter: Path | str,
    out: Path | str,
    model: str | None = None,
    dtype: str | None = None,
    trust_remote_code: bool = False,
) -> Path:
    """Write the merged model with its processor. By default `model` is the one that the adapter was trained on.

    It keeps the base's dtype unless `dtype` names another. The base is never quantised, even after QLoRA: rounding to
    4 bits would undo most of the adapter.
    """
    folder, out = adapter_folder(Path(adapter)), user_path(out)
    check_new_folder(out)
    tuned = read_adapter_settings(folder)
    base = model or tuned.base_model or read_json(folder / ADAPTER_FILES[0]).get("base_model_name_or_path")
    if not base:
        raise IvqaError(f"{folder}: does not say which model it was trained on. Give --model.")
    source = {"model": base, "revision": None if model else tuned.base_revision, "trust_remote_code": trust_remote_code}
    chosen = source | {"adapter": folder, "device": "cpu"}
    dtype = dtype or _stored_dtype(parse_record(ModelSettings, chosen | {"dtype": "float32"}, "merge"))
    vlm = load_vlm(parse_record(ModelSettings, chosen | {"dtype": dtype}, "merge"))
    if getattr(vlm.network, "is_quantized", False):
        raise IvqaError(f"{base}: is quantised, and merging would round the adapter away. Give --model the original.")
    with new_folder(out) as draft:
        save_standalone(draft, vlm, vlm.network.state_dict(), vlm.tuned)
    return out


def _stored_dtype(settings: ModelSettings) -> str:
    """Older configs call it `torch_dtype`, and some state it for the language model alone."""
    identity = describe_local_model(settings)
    config, _ = PreTrainedConfig.get_config_dict(identity.model, revision=identity.revision)
    stated = (part.get(name) for part in (config, config.get("text_config") or {}) for name in ("dtype", "torch_dtype"))
    return next(filter(None, stated), "float32")
