"""From what a user names to a model. Back ends are imported late, so that a server or a function needs no torch."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from PIL.Image import Image

from ivqa.core.errors import IvqaError
from ivqa.core.records import parse_record
from ivqa.models.function import FunctionModel, describe_code
from ivqa.models.protocol import Model
from ivqa.models.settings import DEFAULT_IMAGE_SIZE, PARSER_PREFIX, ModelIdentity, ModelSettings

AnyModel = str | Path | ModelSettings | Model | Callable[[Image | None, str], str]
PARSER_BACK_END = "ivqa.parsing.parser.answerer:ParserAnswerer"  # by name, since parsers are built on this package


def as_model(model: AnyModel) -> ModelSettings | Model:
    if isinstance(model, str | Path):
        return ModelSettings(model=str(model))
    if isinstance(model, ModelSettings) or (isinstance(model, Model) and callable(model.answer)):
        return model
    if not callable(model):
        raise IvqaError(
            f"A {type(model).__name__} is no model. Give a Hub id or folder, ModelSettings, a function of an image "
            "and a prompt, or an object with the `answer` method of ivqa.Model."
        )
    return FunctionModel(model)


def describe_model(model: AnyModel) -> ModelIdentity:
    """Resolve everything that can move a score. Loads no weights, and works offline once the model is cached."""
    model = as_model(model)
    if not isinstance(model, ModelSettings):
        identity = getattr(model, "identity", None)
        return identity if isinstance(identity, ModelIdentity) else describe_code(model)
    if model.endpoint:
        from ivqa.models.endpoint import describe_endpoint

        return describe_endpoint(model)
    if model.model.startswith(PARSER_PREFIX):
        return resolve_name(PARSER_BACK_END).describe(model)
    if model.thinking_tokens is not None:
        raise IvqaError("--thinking-tokens is for --endpoint. Give a local model room with --max-new-tokens.")

    from ivqa.models.identity import describe_local_model

    return describe_local_model(model)


def load_model(model: AnyModel, **settings: Any) -> Model:
    """A model that is ready to answer, and can serve many calls of `evaluate` and `ask`.

    `model` is what those take. With a Hub id or folder, `settings` are further fields of `ModelSettings`.
    """
    if settings:
        name = str(model) if isinstance(model, Path) else model
        model = parse_record(ModelSettings, {"model": name, **settings}, "load_model")
    model = as_model(model)
    if isinstance(model, ModelSettings) and not describe_model(model).image_size:
        model = model.model_copy(update={"image_size": DEFAULT_IMAGE_SIZE})
    return load_as_set(model)


def load_as_set(model: ModelSettings | Model) -> Model:
    """With no default image size, since a resumed run may have begun without one."""
    if not isinstance(model, ModelSettings):
        return model
    if model.endpoint:
        from ivqa.models.endpoint import EndpointModel

        return EndpointModel(model)
    if model.model.startswith(PARSER_PREFIX):
        return resolve_name(PARSER_BACK_END)(model)

    from ivqa.models.local import LocalModel
    from ivqa.models.weights import load_vlm

    return LocalModel(load_vlm(model), model.engine, model.batch_size)
