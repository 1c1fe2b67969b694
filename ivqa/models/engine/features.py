"""An on-disk cache of frozen vision encoders' outputs, shared by evaluation, training and parsing.

`FeatureFiles` stores any encoder's output. For a VLM, `FeatureCache` stores the projector's input. On a hit the network
runs as usual, but with the vision encoder's blocks skipped and the stored tensor given to the projector, so the
projector still gets gradients and may differ between adapters. A *cut* cache stores the output of the first few blocks
instead, so that the later blocks still run and can be trained.
"""

import hashlib
import math
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
import transformers

from ivqa.core.distributed import local_world_size
from ivqa.core.errors import IvqaError
from ivqa.core.files import cache_folder, write_file
from ivqa.models.chat import Prefix
from ivqa.models.hardware import inference
from ivqa.models.weights import Vlm, vision_encoder_blocks

FORMAT_VERSION = 1
LIMIT_VARIABLE = "IVQA_FEATURE_CACHE_GB"
DEFAULT_LIMIT_GB = 20
SHARE_OF_FREE_DISK = 0.5
CHECKSUM_BYTES = 32

CUT = "cut"

Tensors = dict[str, torch.Tensor]
Features = Tensors  # by name; for a VLM, each projector's input, or under CUT a block's output


def cache_limit(device: torch.device) -> int:
    """The cache's size in bytes. On CUDA the default is 0, since a GPU encodes about as fast as a disk is read."""
    text = os.environ.get(LIMIT_VARIABLE) or str(0 if device.type == "cuda" else DEFAULT_LIMIT_GB)
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return int(float(text) * 1e9)
    raise IvqaError(f"{LIMIT_VARIABLE} is {text!r}. Set it to a number of gigabytes, or to 0 for no cache.")


@dataclass
class FeatureFiles:
    """One encoder's folder in the cache, with a file for each input. `limit_bytes` is for all the folders together."""

    name: str
    limit_bytes: int

    def get_or_compute(self, inputs: Tensors, compute: Callable[[], Features]) -> Features:
        """The stored features of `inputs`, or else the result of `compute`, which is stored if there is room."""
        if not self.limit_bytes:
            return compute()
        path = self._path_of(inputs)
        if not (features := self._read(path)):
            self._write(path, features := compute())
        return features

    def get(self, inputs: Tensors) -> Features | None:
        return self._read(self._path_of(inputs))

    def _path_of(self, inputs: Tensors) -> Path:
        return cache_folder() / "features" / self.name / f"{tensor_digest(inputs.items())}.features"

    def _read(self, path: Path) -> Features | None:
        with suppress(OSError):
            data = path.read_bytes()
            if hashlib.sha256(data[CHECKSUM_BYTES:]).digest() == data[:CHECKSUM_BYTES]:
                return safetensors.torch.load(data[CHECKSUM_BYTES:])
            path.unlink()
        return None

    def _write(self, path: Path, features: Features) -> None:
        with suppress(OSError):  # a full or read-only disk costs time, never a result
            if sum(tensor.nbytes for tensor in features.values()) <= self._room:
                data = safetensors.torch.save(features)
                write_file(path, hashlib.sha256(data).digest() + data)
                self._room -= CHECKSUM_BYTES + len(data)

    @cached_property
    def _room(self) -> float:
        """The bytes that this process may still add."""
        root = cache_folder() / "features"
        root.mkdir(parents=True, exist_ok=True)
        used = sum(path.stat().st_size for path in root.glob("*/*.features"))
        return min(self.limit_bytes - used, SHARE_OF_FREE_DISK * shutil.disk_usage(root).free) / local_world_size()


@dataclass
class FeatureCache:
    """A VLM's feature cache. Get one from `open_feature_cache`, which checks that the model can use it.

    A limit of 0 turns it off. When it is full, nothing more is added: evicting would leave no hits when each epoch is
    shuffled. `cut` is the number of blocks that it replaces, or None for all. A miss is computed through the cut cache
    `below`, if there is one.
    """

    vlm: Vlm
    limit_bytes: int
    cut: int | None = None
    below: "FeatureCache | None" = None
    lookups: int = 0
    misses: int = 0

    @property
    def hits(self) -> int:
        return self.lookups - self.misses

    def cut_at(self, blocks: int) -> "FeatureCache":
        return FeatureCache(self.vlm, self.limit_bytes if blocks else 0, blocks)

    @contextmanager
    def replaying(self, prefixes: Sequence[Prefix]) -> Iterator[None]:
        """Within the block, a forward pass over these images, in this order, takes their features from the cache."""
        images = [prefix.image_inputs for prefix in prefixes if prefix.image_inputs]
        if not (images and self.limit_bytes):
            yield
            return
        with replayed(self.vlm, [self.features_of(image) for image in images], self.cut):
            yield

    def features_of(self, image_inputs: Tensors) -> Features:
        self.lookups += 1
        return self._files.get_or_compute(image_inputs, partial(self._compute, image_inputs))

    def _compute(self, image_inputs: Tensors) -> Features:
        self.misses += 1
        lower = self.below.features_of(image_inputs) if self.below and self.below.limit_bytes else None
        with replayed(self.vlm, [lower], self.below.cut) if self.below and lower else nullcontext():
            return recorded(self.vlm, image_inputs, self.cut)

    @cached_property
    def _files(self) -> FeatureFiles:
        """Named after the vision encoder's weights, so models share features exactly when they share an encoder."""
        network, structure = self.vlm.network, self.vlm.structure
        blocks = vision_encoder_blocks(network, structure)[self.cut :] if self.cut else []
        above = {weight for block in blocks for weight in block.parameters()}
        weights = [
            (name, weight)
            for name, weight in network.named_parameters()
            if structure.part_of(name) == "vision_encoder" and weight not in above
        ]
        config = network.config.to_dict()
        seen = {name: value for name, value in config.items() if "vision" in name or "downsample" in name}
        seen["vision_config"] = {name: value for name, value in seen["vision_config"].items() if name[0] != "_"}
        setting = FORMAT_VERSION, transformers.__version__, network.device.type, network.config.model_type, seen
        return FeatureFiles(tensor_digest(weights, repr(setting)), self.limit_bytes)


class EnoughSeen(Exception):
    """Raised by a hook to end a forward pass early."""


@contextmanager
def inputs_of(modules: Iterable[torch.nn.Module]) -> Iterator[dict[torch.nn.Module, list[torch.Tensor]]]:
    """Collect the first argument of each call to these modules within the block."""
    seen: dict[torch.nn.Module, list[torch.Tensor]] = {module: [] for module in modules}
    with ExitStack() as hooks:
        for module in seen:
            hooks.enter_context(module.register_forward_pre_hook(lambda one, args: seen[one].append(args[0])))
        yield seen


def recorded(vlm: Vlm, image_inputs: Tensors, cut: int | None = None) -> Features:
    """Run the vision encoder on one image. Return each projector's input, or the output of the first `cut` blocks."""
    features: Features = {}

    def record(name: str, _: torch.nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        features[name] = [*args, *kwargs.values()][0].to("cpu", copy=True).contiguous()

    def stop(block: torch.nn.Module, _: Any, output: torch.Tensor) -> None:
        record(CUT, block, (output,), {})
        raise EnoughSeen

    # Autocast is off so that training stores the same features as evaluation.
    with ExitStack() as hooks, inference(), torch.autocast(vlm.network.device.type, enabled=False):
        for name in vlm.structure.projectors:
            projector = vlm.network.get_submodule(name)
            hooks.enter_context(projector.register_forward_pre_hook(partial(record, name), with_kwargs=True))
        if cut:
            hooks.enter_context(vision_encoder_blocks(vlm.network, vlm.structure)[cut - 1].register_forward_hook(stop))
        with suppress(EnoughSeen):
            vlm.network.base_model.get_image_features(**vlm.on_device(image_inputs))
    return features


@contextmanager
def replayed(vlm: Vlm, images: Sequence[Features], cut: int | None = None) -> Iterator[None]:
    """Within the block, a forward pass uses these recorded features and skips the blocks that computed them."""

    def stored(name: str, like: torch.Tensor) -> torch.Tensor:
        return torch.cat([features[name] for features in images]).to(like)

    def replay(name: str, _: torch.nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, Any]:
        if args:
            return (stored(name, args[0]), *args[1:]), kwargs
        first = next(iter(kwargs))  # Gemma 4 passes the projector's input by keyword
        return args, kwargs | {first: stored(name, kwargs[first])}

    blocks = vision_encoder_blocks(vlm.network, vlm.structure)[:cut]
    with ExitStack() as hooks, blocks_skipped(blocks):
        for name in images[0].keys() - {CUT}:
            projector = vlm.network.get_submodule(name)
            hooks.enter_context(projector.register_forward_pre_hook(partial(replay, name), with_kwargs=True))
        if cut:  # a hook on the next block would be gone when gradient checkpointing reruns that block
            blocks[-1].forward = lambda hidden_states, *_, **__: stored(CUT, hidden_states)
        yield


def vision_encoder_skipped(vlm: Vlm) -> AbstractContextManager[None]:
    return blocks_skipped(vision_encoder_blocks(vlm.network, vlm.structure))


@contextmanager
def blocks_skipped(blocks: Iterable[torch.nn.Module]) -> Iterator[None]:
    """Within the block, these transformer blocks pass their input on unchanged."""

    def unchanged(hidden_states: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
        return hidden_states

    forwards = {block: block.forward for block in blocks}
    try:
        for block in forwards:
            block.forward = unchanged
        yield
    finally:
        for block, forward in forwards.items():
            block.forward = forward


def tensor_digest(tensors: Iterable[tuple[str, torch.Tensor]], setting: str = "") -> str:
    digest = hashlib.sha256(setting.encode())
    for name, tensor in tensors:
        digest.update(f"{name} {tensor.dtype} {tuple(tensor.shape)}".encode())
        digest.update(tensor.detach().cpu().contiguous().flatten().view(torch.uint8).numpy().data)
    return digest.hexdigest()[:32]
