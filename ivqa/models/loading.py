"""From what a user names to a model. Back ends are imported late, so that a server or a function needs no torch."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from PIL.Image import Image

from ivqa.core.errors import IvqaError
from ivqa.core.records import parse_record
from ivqa.models.function import FunctionModel, describe_code
from ivqa.models.protocol import Model
from ivqa.models.settings import (
    DEFAULT_IMAGE_SIZE,
    PARSER_PREFIX,
    AdapterSettings,
    Engine,
    ModelIdentity,
    ModelSettings,
    read_adapter_settings,
)

AnyModel = str | Path | ModelSettings | Model | Callable[[Image | None, str], str]
PARSER_BACK_END = "ivqa.parsing.parser.answerer:ParserAnswerer"  # by name, since parsers are built on this package


@dataclass(frozen=True)
class ResolvedModel:
    """All that is known of a model before its weights are loaded. `tuned` is what ivqa recorded as it tuned it.

    `engine` is that of a local model. One that the user has loaded already has no `settings` left to change.
    """

    identity: ModelIdentity
    open: Callable[[Any], Model]
    settings: ModelSettings | None = None
    engine: Engine | None = None
    tuned: AdapterSettings = field(default_factory=AdapterSettings)

    def with_defaults(self, image_size: int | None = DEFAULT_IMAGE_SIZE, dtype: str | None = None) -> "ResolvedModel":
        """Fill in what neither the user nor an adapter has chosen."""
        if not self.settings:
            return self
        update: dict[str, object] = {"image_size": self.identity.image_size or image_size}
        if dtype and self.identity.dtype and self.settings.dtype == "auto":
            update["dtype"] = dtype
        return replace(
            self, settings=self.settings.model_copy(update=update), identity=self.identity.model_copy(update=update)
        )

    def load(self) -> Model:
        return self.open(self.settings)


def resolve_model(model: AnyModel) -> ResolvedModel:
    """The one place where the kinds of model are told apart. It works offline once a Hub model is cached."""
    if isinstance(model, str | Path):
        model = ModelSettings(model=str(model))
    if not isinstance(model, ModelSettings):
        return _loaded(model)
    if model.endpoint:
        from ivqa.models.endpoint import EndpointModel, describe_endpoint

        # A served model's tuning is known if its name is its folder on this machine.
        return ResolvedModel(
            describe_endpoint(model), EndpointModel, model, tuned=read_adapter_settings(Path(model.model))
        )
    if model.model.startswith(PARSER_PREFIX):
        parser = resolve_name(PARSER_BACK_END)
        identity = parser.describe(model)
        return ResolvedModel(identity, parser, model, model.engine if identity.dtype else None)
    if model.thinking_tokens is not None:
        raise IvqaError("--thinking-tokens is for --endpoint. Give a local model room with --max-new-tokens.")

    from ivqa.models.identity import describe_local_model, read_tuning

    return ResolvedModel(describe_local_model(model), _load_local, model, model.engine, read_tuning(model))


def _loaded(given: object) -> ResolvedModel:
    """A function, a user's own object, or what `load_model` gave."""
    if isinstance(given, Model) and callable(given.answer):
        model = given
    elif callable(given):
        model = FunctionModel(given)
    else:
        raise IvqaError(
            f"A {type(given).__name__} is no model. Give a Hub id or folder, ModelSettings, a function of an image "
            "and a prompt, or an object with the `answer` method of ivqa.Model."
        )
    identity = getattr(model, "identity", None)
    if not isinstance(identity, ModelIdentity):
        return ResolvedModel(describe_code(model), lambda _: model)
    engine, tuned = getattr(model, "engine", None), getattr(model, "tuned", AdapterSettings())
    return ResolvedModel(identity, lambda _: model, None, engine if identity.dtype else None, tuned)


def _load_local(settings: ModelSettings) -> Model:
    from ivqa.models.local import LocalModel
    from ivqa.models.weights import load_vlm

    return LocalModel(load_vlm(settings), settings.engine, settings.batch_size)


def describe_model(model: AnyModel) -> ModelIdentity:
    return resolve_model(model).identity


def load_model(model: AnyModel, **settings: Any) -> Model:
    """A model that is ready to answer, and can serve many calls of `evaluate` and `ask`.

    `model` is what those take. With a Hub id or folder, `settings` are further fields of `ModelSettings`.
    """
    if settings:
        name = str(model) if isinstance(model, Path) else model
        model = parse_record(ModelSettings, {"model": name, **settings}, "load_model")
    return resolve_model(model).with_defaults().load()
