"""ivqa's own CPU optimisations, which `eval_speed` and `training_speed` leave out one at a time with --without."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

# What each one's absence replaces.
REPLACED: dict[str, dict[str, object]] = {
    "block-attention": {
        "ivqa.models.engine.cpu_kernels.suits_blocks": lambda *_: False,
        "ivqa.models.engine.attention.suits_blocks": lambda *_: False,
    },
    "onednn-layers": {"ivqa.models.engine.cpu_kernels.use_onednn": lambda _: None},
    "fused-lora": {"ivqa.finetune.stages.base.fuse_lora": lambda _: None},
}


@contextmanager
def left_out(*names: str) -> Iterator[None]:
    with ExitStack() as patches:
        for target, replacement in (pair for name in names for pair in REPLACED[name].items()):
            patches.enter_context(patch(target, replacement))
        yield
