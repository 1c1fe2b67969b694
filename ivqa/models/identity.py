"""Pinning down exactly which model the settings name, without loading its weights."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import errors as hub_errors
from huggingface_hub import hf_hub_download
from huggingface_hub.utils import httpx  # the Hub's own HTTP library, which is not the one that we use

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json, user_path, visible_entries
from ivqa.models.adapter_files import ADAPTER_FILES, adapter_files, adapter_folder, model_with_adapter
from ivqa.models.families import boxes_of_config, family_named
from ivqa.models.hardware import cached_on_disk, choose_dtype
from ivqa.models.settings import (
    ADAPTER_SETTINGS_FILE,
    AdapterSettings,
    ModelIdentity,
    ModelSettings,
    read_adapter_settings,
)

MODEL_FILE_SUFFIXES = {".safetensors", ".json", ".jinja", ".model", ".txt", ".py"}
LARGE_FILE_BYTES = 50_000_000


def describe_local_model(settings: ModelSettings) -> ModelIdentity:
    folder = model_folder(settings)
    if user_path(settings.model).is_dir():
        name, revision = str(folder.resolve()), _folder_revision(folder, settings)
    else:
        name, revision = settings.model, folder.name
    if (folder / ADAPTER_FILES[0]).is_file():  # transformers would apply it unasked
        raise model_with_adapter(name)
    config, tuned = _read_config(folder), read_tuning(settings, folder)
    return ModelIdentity(
        model=name,
        revision=revision,
        adapter=adapter_digest(adapter_folder(settings.adapter)) if settings.adapter else None,
        family=config["model_type"],
        dtype=_dtype(settings, config["model_type"]),
        quantize=settings.quantize,
        image_size=settings.image_size or tuned.image_size,
        thinking=settings.thinking,
        system=(tuned.system if settings.system is None else settings.system) or None,
        boxes=tuned.boxes or boxes_of_config(config),
    )


def model_folder(settings: ModelSettings) -> Path:
    folder = user_path(settings.model)
    return folder if folder.is_dir() else _hub_snapshot(settings)


def read_tuning(settings: ModelSettings, folder: Path | None = None) -> AdapterSettings:
    """How the model in `folder` is asked with its adapter, and all that went into the two."""
    base = read_adapter_settings(folder or model_folder(settings))
    if not settings.adapter:
        return base
    adapter = adapter_folder(settings.adapter)
    own, digest = read_adapter_settings(adapter), adapter_digest(adapter)
    # An adapter that was trained on the merged model names that as its base.
    if digest in base.merged_adapters or (own.base_revision and own.base_revision == base.base_revision):
        raise IvqaError(
            f"{settings.model}: has this adapter, or another of its base, merged into it already. "
            f"Leave --adapter out, or give --model the base{f' ({base.base_model})' if base.base_model else ''}."
        )
    images = sorted({*(base.training_images or ()), *(own.training_images or ())}) or None
    asked = own if (adapter / ADAPTER_SETTINGS_FILE).is_file() else base
    return asked.model_copy(update={"training_images": images, "merged_adapters": [*base.merged_adapters, digest]})


def adapter_digest(folder: Path) -> str:
    return digest_of_files(adapter_files(folder))


def _dtype(settings: ModelSettings, family: str) -> str:
    dtype = choose_dtype(settings.dtype, settings.device)
    overflows = dtype == "float16" and not family_named(family).fits_float16
    return "float32" if overflows and settings.dtype == "auto" else dtype


def _read_config(folder: Path) -> dict[str, Any]:
    config = read_json(folder / "config.json")
    if not isinstance(config, dict) or not isinstance(config.get("model_type"), str):
        raise IvqaError(f"{folder / 'config.json'}: names no model_type. Give --model a transformers model.")
    return config


def _folder_revision(folder: Path, settings: ModelSettings) -> str:
    if not (folder / "config.json").is_file():
        if (folder / ADAPTER_FILES[0]).is_file() or (folder / "adapter").is_dir():
            raise IvqaError(f"{folder}: holds an adapter. Give it to --adapter, and its base model to --model.")
        raise IvqaError(f"{folder}: has no config.json. Give --model a Hub id or a folder made by save_pretrained.")
    files = [path for path in visible_entries(folder) if path.is_file() and path.suffix in MODEL_FILE_SUFFIXES]
    revision = digest_of_files(files)
    if settings.revision not in (None, revision):
        raise IvqaError(f"{folder}: its files are revision {revision}, not {settings.revision}. Leave --revision out.")
    return revision


def _hub_snapshot(settings: ModelSettings) -> Path:
    """The cached folder, named after its commit, that holds the model's small files. Works offline once cached."""
    try:
        folder = Path(hf_hub_download(settings.model, "config.json", revision=settings.revision)).parent
    except hub_errors.GatedRepoError:
        raise IvqaError(f"{settings.model}: is gated. Accept its terms on the Hub and run `hf auth login`.") from None
    except hub_errors.RevisionNotFoundError:
        raise IvqaError(f"{settings.model}: has no revision {settings.revision!r}. Check --revision.") from None
    except (OSError, ValueError, httpx.HTTPError, hub_errors.EntryNotFoundError):
        wanted = f" at revision {settings.revision!r}" if settings.revision else ""
        raise IvqaError(
            f"Unknown model {settings.model!r}{wanted}: it is neither a folder nor a model that the Hub would give. "
            "Check the spelling and the connection; for a private model, run `hf auth login`."
        ) from None
    for name in (ADAPTER_SETTINGS_FILE, ADAPTER_FILES[0]):
        with suppress(hub_errors.EntryNotFoundError, hub_errors.HfHubHTTPError):  # most models have neither
            hf_hub_download(settings.model, name, revision=folder.name)
    return folder


def digest_of_files(files: list[Path]) -> str:
    listing = "".join(f"{path.name} {_file_digest(path)}\n" for path in files)
    return "sha256:" + hashlib.sha256(listing.encode()).hexdigest()[:16]


def _file_digest(path: Path) -> str:
    """A large file is read once; its digest is remembered for as long as its size and times stay the same."""

    def digest() -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    status = path.stat()
    stamp = f"{path.resolve()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return cached_on_disk(stamp, digest) if status.st_size > LARGE_FILE_BYTES else digest()
