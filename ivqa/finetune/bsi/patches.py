"""The vision encoder's patches: which of them make up each image token, and running its blocks on a few of them."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from ivqa.models.weights import Vlm


def patches_of_tokens(vlm: Vlm, states: Tensor, tokens: int) -> Tensor | None:
    """[tokens, patches]: where in a block's flattened output each token's patches lie, row by row. None if unknown."""
    if hasattr(vlm.network.config.vision_config, "fullatt_block_indexes"):  # Qwen2.5-VL sorts them by window
        return None
    places = torch.arange(states.shape[:-1].numel(), device=states.device)
    if states.ndim == 2:  # those of a token lie together
        return places.view(tokens, -1) if tokens * math.isqrt(len(places) // tokens) ** 2 == len(places) else None
    tiles, side, across = len(states), math.isqrt(states.shape[1]), math.isqrt(tokens // len(states))
    if tiles * across**2 != tokens or side % across or states.shape[1] > side**2 + 1:
        return None
    grid = places.view(tiles, -1)[:, -(side**2) :]  # after any class token
    return grid.reshape(tiles, across, side // across, across, -1).transpose(2, 3).reshape(tokens, -1)


@contextmanager
def only_patches(blocks: Iterable[nn.Module], patches: Tensor) -> Iterator[None]:
    """Within the block, these blocks see these patches of one tile and any class token, and pass the others on."""
    whole: list[tuple[Tensor, Tensor]] = []

    def select(_: nn.Module, args: tuple[Any, ...]) -> tuple[Any, ...]:
        count = args[0].shape[1]
        kept = torch.cat([torch.arange(count - math.isqrt(count) ** 2).to(patches), patches])
        whole.append((args[0], kept))
        return args[0].index_select(1, kept), *args[1:]

    def spread(_: nn.Module, __: Any, output: Tensor) -> Tensor:
        states, kept = whole.pop()
        return states.index_copy(1, kept, output.to(states.dtype))

    with ExitStack() as hooks:
        for block in blocks:
            hooks.enter_context(block.register_forward_pre_hook(select))
            hooks.enter_context(block.register_forward_hook(spread, prepend=True))
        yield
