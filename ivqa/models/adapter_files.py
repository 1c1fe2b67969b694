"""Which files make up an adapter. Besides PEFT's two, other trainers save extra weights and a processor."""

import re
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path, visible_entries

ADAPTER_FILES = ["adapter_config.json", "adapter_model.safetensors"]
VOCABULARY_FILES = ["tokenizer.json", "tokenizer.model", "vocab.json"]
TOKENIZER_FILES = ["tokenizer_config.json", "added_tokens.json", "special_tokens_map.json", "merges.txt"]
PROCESSOR_FILES = ["processor_config.json", "preprocessor_config.json", "chat_template.jinja", "chat_template.json"]
WEIGHT_SUFFIXES = {".safetensors", ".bin", ".pt", ".pth", ".ckpt"}
# Files that hold no model weights: a trainer's state, and other copies of the adapter itself.
NO_SIDE_WEIGHTS = re.compile(
    r"optim|schedul|rng|random_state|scaler|args|sampler|dl_state|dataloader|trainer|_fsdp|^adapter_model\."
)


def adapter_folder(path: Path) -> Path:
    """`path` itself, or the adapter inside it if it is a training folder."""
    path = user_path(path)
    folder = path / "adapter" if (path / "adapter").is_dir() else path
    for name in ADAPTER_FILES:
        if not (folder / name).is_file():
            raise IvqaError(
                f"{folder}: has no {name}. Give --adapter the folder of a finished `ivqa train`, "
                "or a PEFT adapter saved as safetensors."
            )
    for file in side_weights(folder):
        if re.match(r"(pytorch_)?model[.-]", file.name) and (folder / "config.json").is_file():
            raise model_with_adapter(folder)
        if file.suffix != ".safetensors":
            raise IvqaError(
                f"{file}: may hold weights that were trained with the adapter, and ivqa loads no pickles. Save them "
                f"beside it as {file.stem}.safetensors, with safetensors.torch.save_file, and move this file away."
            )
    return folder


def model_with_adapter(place: Path | str) -> IvqaError:
    return IvqaError(
        f"{place}: holds both a model and an adapter, which may be merged into it already. Move "
        f"{' and '.join(ADAPTER_FILES)} to another folder, and give that to --adapter only if the model lacks it."
    )


def side_weights(folder: Path) -> list[Path]:
    """Files of base-model weights that were trained along with the adapter, such as the projector's."""
    files = (path for path in visible_entries(folder) if path.is_file() and path.suffix in WEIGHT_SUFFIXES)
    return [path for path in files if not NO_SIDE_WEIGHTS.search(path.name)]


def adapter_files(folder: Path) -> list[Path]:
    """Every file in the folder that ivqa loads."""
    named = (folder / name for name in [*ADAPTER_FILES, *VOCABULARY_FILES, *TOKENIZER_FILES, *PROCESSOR_FILES])
    return [*filter(Path.is_file, named), *side_weights(folder)]
