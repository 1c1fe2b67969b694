"""From settings to a model. Back ends are imported late, so that an endpoint needs no torch."""

from ivqa.models.protocol import Model
from ivqa.models.settings import ModelIdentity, ModelSettings


def describe_model(settings: ModelSettings) -> ModelIdentity:
    """Resolve everything that can move a score. Loads no weights, and works offline once the model is cached."""
    if settings.endpoint:
        from ivqa.models.endpoint import describe_endpoint

        return describe_endpoint(settings)

    from ivqa.models.identity import describe_local_model

    return describe_local_model(settings)


def load_model(settings: ModelSettings) -> Model:
    """A model that is ready to answer. Raises IvqaError for an unknown model or an adapter that does not fit."""
    if settings.endpoint:
        from ivqa.models.endpoint import EndpointModel

        return EndpointModel(settings)

    from ivqa.models.local import LocalModel
    from ivqa.models.weights import load_vlm

    return LocalModel(load_vlm(settings), settings.engine, settings.batch_size)
