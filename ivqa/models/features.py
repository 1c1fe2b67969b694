"""An on-disk cache of the frozen vision tower's output, shared by evaluation and training.

What is stored is the connector's input. To replay it, the network runs as usual with the tower's blocks skipped and
the stored tensor put in front of the connector, which therefore still gets gradients and may differ between adapters.
"""

import hashlib
import math
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
import transformers

from ivqa.core.errors import IvqaError
from ivqa.core.files import cache_folder, write_file
from ivqa.models.chat import Prefix
from ivqa.models.hardware import inference
from ivqa.models.structure import tower_blocks
from ivqa.models.weights import Vlm

FORMAT_VERSION = 1
LIMIT_VARIABLE = "IVQA_FEATURE_CACHE_GB"
DEFAULT_LIMIT_GB = 20
SHARE_OF_FREE_DISK = 0.5
CHECKSUM_BYTES = 32

Features = dict[str, torch.Tensor]  # by connector


def cache_limit(device: torch.device) -> int:
    """In bytes. None is kept for a CUDA device unless asked: it runs a tower about as fast as a disk is read."""
    text = os.environ.get(LIMIT_VARIABLE) or str(0 if device.type == "cuda" else DEFAULT_LIMIT_GB)
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return int(float(text) * 1e9)
    raise IvqaError(f"{LIMIT_VARIABLE} is {text!r}. Set it to a number of gigabytes, or to 0 for no cache.")


def room_in_cache(root: Path, limit_bytes: int) -> float:
    """The bytes that this process may still add."""
    root.mkdir(parents=True, exist_ok=True)
    used = sum(path.stat().st_size for path in root.glob("*/*.features"))
    room = min(limit_bytes - used, SHARE_OF_FREE_DISK * shutil.disk_usage(root).free)
    return room / int(os.environ.get("LOCAL_WORLD_SIZE", 1))


class FeatureCache:
    """Get one from `check.open_feature_cache`, which makes sure that the model can use it. A limit of 0 turns it off.

    When it is full, nothing more is added: evicting would leave no hits when each epoch is shuffled.
    """

    def __init__(self, vlm: Vlm, limit_bytes: int) -> None:
        self.vlm = vlm
        self.limit_bytes = limit_bytes
        self.root = cache_folder() / "features"
        self.hits = self.misses = 0

    @contextmanager
    def replaying(self, prefixes: Sequence[Prefix]) -> Iterator[None]:
        """Within the block, a forward pass over these images, in this order, takes their features from the cache."""
        images = [prefix.image_inputs for prefix in prefixes if prefix.image_inputs]
        if not (images and self.limit_bytes):
            yield
            return
        with replayed(self.vlm, [self.features_of(image) for image in images]):
            yield

    def features_of(self, image_inputs: dict[str, torch.Tensor]) -> Features:
        path = self._folder / f"{_digest(image_inputs.items())}.features"
        with suppress(OSError):
            data = path.read_bytes()
            if hashlib.sha256(data[CHECKSUM_BYTES:]).digest() == data[:CHECKSUM_BYTES]:
                self.hits += 1
                return safetensors.torch.load(data[CHECKSUM_BYTES:])
            path.unlink()
        self.misses += 1
        features = recorded(self.vlm, image_inputs)
        with suppress(OSError):  # a full or read-only disk costs time, never a result
            size = sum(tensor.nbytes for tensor in features.values())
            if size <= self._room:
                data = safetensors.torch.save(features)
                write_file(path, hashlib.sha256(data).digest() + data)
                self._room -= CHECKSUM_BYTES + len(data)
        return features

    @cached_property
    def _room(self) -> float:
        return room_in_cache(self.root, self.limit_bytes)

    @cached_property
    def _folder(self) -> Path:
        """Named after the tower's weights, so models and adapters share features exactly when they share a tower."""
        network, structure = self.vlm.network, self.vlm.structure
        weights = [item for item in network.named_parameters() if structure.part_of(item[0]) == "tower"]
        config = network.config.to_dict()
        seen = {name: value for name, value in config.items() if "vision" in name or "downsample" in name}
        seen["vision_config"] = {name: value for name, value in seen["vision_config"].items() if name[0] != "_"}
        setting = FORMAT_VERSION, transformers.__version__, network.device.type, network.config.model_type, seen
        return self.root / _digest(weights, repr(setting))


def recorded(vlm: Vlm, image_inputs: dict[str, torch.Tensor]) -> Features:
    """Run the tower on one image, and give what each connector received."""
    features: Features = {}

    def record(name: str, _: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        features[name] = inputs[0].to("cpu", copy=True).contiguous()

    # Autocast is off so that training stores the very features that evaluation would.
    with ExitStack() as hooks, inference(), torch.autocast(vlm.network.device.type, enabled=False):
        for name in vlm.structure.connectors:
            hooks.enter_context(vlm.network.get_submodule(name).register_forward_pre_hook(partial(record, name)))
        vlm.network.base_model.get_image_features(**vlm.on_device(image_inputs))
    return features


@contextmanager
def replayed(vlm: Vlm, images: Sequence[Features]) -> Iterator[None]:
    def replay(name: str, _: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
        return torch.cat([features[name] for features in images]).to(inputs[0]), *inputs[1:]

    with ExitStack() as hooks, tower_skipped(vlm):
        for name in images[0]:
            hooks.enter_context(vlm.network.get_submodule(name).register_forward_pre_hook(partial(replay, name)))
        yield


@contextmanager
def tower_skipped(vlm: Vlm) -> Iterator[None]:
    """Within the block, the tower's blocks pass their input on unchanged."""

    def unchanged(hidden_states: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
        return hidden_states

    forwards = {block: block.forward for block in tower_blocks(vlm.network, vlm.structure)}
    try:
        for block in forwards:
            block.forward = unchanged
        yield
    finally:
        for block, forward in forwards.items():
            block.forward = forward


def _digest(tensors: Iterable[tuple[str, torch.Tensor]], setting: str = "") -> str:
    digest = hashlib.sha256(setting.encode())
    for name, tensor in tensors:
        digest.update(f"{name} {tensor.dtype} {tuple(tensor.shape)}".encode())
        digest.update(tensor.detach().cpu().contiguous().flatten().view(torch.uint8).numpy().data)
    return digest.hexdigest()[:32]
