"""Loading pretrained weights of any kind, and turning the libraries' load errors into messages for users."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import transformers
from safetensors import SafetensorError

from ivqa.core.console import stderr
from ivqa.core.errors import IvqaError
from ivqa.models.hardware import is_out_of_memory

# What transformers, PEFT, timm and torch raise for a model that is missing, damaged or of another kind.
LOAD_ERRORS = OSError, RuntimeError, ValueError, KeyError, TypeError, AssertionError, ImportError, SafetensorError


@contextmanager
def loading(
    name: object,
    remedy: str = "Check the name, the files and the network.",
    *,
    failure: str = "cannot be loaded",
    is_vlm: bool = False,
) -> Iterator[None]:
    """Turn a load error in the block into an `IvqaError`. With `is_vlm`, it may suggest flags that only a VLM takes."""
    try:
        yield
    except (*LOAD_ERRORS, MemoryError) as error:
        if is_out_of_memory(error):
            remedy = "Try --quantize 4bit, or more GPUs." if is_vlm else "Try a smaller model."
            raise IvqaError(f"{name}: does not fit in memory. {remedy}") from None
        if is_vlm and "trust_remote_code" in str(error):
            raise IvqaError(f"{name}: needs to run its own code. If you trust it, add --trust-remote-code.") from None
        reason = " ".join(str(error).split())[:240].rstrip(".")
        raise IvqaError(f"{name}: {failure} ({reason}). {remedy}") from None


def load_complete(model_class: Any, name: str, **options: Any) -> Any:
    """`from_pretrained` on safetensors, which fails where transformers would fill missing weights at random."""
    model, report = model_class.from_pretrained(name, use_safetensors=True, output_loading_info=True, **options)
    if missing := sorted(report["missing_keys"]):
        raise ValueError(f"it lacks {len(missing)} weights, such as {missing[0]}")
    return model


@contextmanager
def quietly() -> Iterator[None]:
    """Hide transformers' warnings, and its progress bars where there is no terminal."""
    logging = transformers.logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not stderr.is_terminal:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
