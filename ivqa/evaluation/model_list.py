"""Evaluating each model of a list, with no key sent to a server that it was not meant for."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from ivqa.core.distributed import is_main_process
from ivqa.core.errors import located
from ivqa.core.files import user_path
from ivqa.core.records import named_settings, parse_record, read_settings
from ivqa.evaluation.compare import compare
from ivqa.evaluation.evaluate import evaluate
from ivqa.evaluation.leaderboard import Price, leaderboard
from ivqa.evaluation.options import RunOptions
from ivqa.evaluation.results import Results
from ivqa.models.client import chat_url, read_api_key
from ivqa.models.loading import describe_model
from ivqa.models.settings import ModelSettings
from ivqa.scoring.boxes import resolve_convention

OWN_OPTIONS = {"max_new_tokens", "boxes"}


class Entry(ModelSettings):
    """A model, with the keywords of `evaluate` that may differ from the other models', and its price."""

    max_new_tokens: int | None = Field(default=None, ge=1)
    boxes: str | None = None
    price: Price | None = None


class ModelList(BaseModel, extra="forbid"):
    shared: RunOptions | None = None
    models: dict[str, Entry] = Field(min_length=1)


def read_model_list(path: Path | str) -> ModelList:
    def named(kind: type[BaseModel], value: Any, within: str) -> Any:
        return named_settings(kind, value.items(), path, within) if isinstance(value, dict) else value

    stated = read_settings(ModelList, path)
    stated["shared"] = named(RunOptions, stated.get("shared"), "shared")
    if isinstance(stated.get("models"), dict):
        stated["models"] = {name: named(Entry, entry, f"models.{name}") for name, entry in stated["models"].items()}
    return parse_record(ModelList, stated, path)


def evaluate_models(model_list: Path | str, out: Path | str, *, timeout: float | None = None) -> dict[str, Results]:
    """Evaluate each model of a file like eval/models.yaml, into the folder of its name under `out`, and rank them.

    An entry's key is in the variable that its `api_key_env` names. One that names none gets OPENAI_API_KEY only if all
    the list's endpoints are one host and port. `timeout` takes the place of each entry's own.
    """
    listed = read_model_list(model_list)
    shared = listed.shared.model_dump(exclude_unset=True) if listed.shared else {}
    urls = [chat_url(entry.endpoint) for entry in listed.models.values() if entry.endpoint]
    is_one_server = len({(url.scheme, url.host, url.port) for url in urls}) <= 1

    runs = {}
    for name, entry in listed.models.items():  # so that a mistake in the last entry does not wait for hours
        settings = entry.model_dump(exclude={*OWN_OPTIONS, "price"}, exclude_unset=True)
        settings |= {} if timeout is None else {"timeout": timeout}
        model = parse_record(ModelSettings, settings if is_one_server else {"api_key_env": None} | settings, name)
        options = shared | entry.model_dump(include=OWN_OPTIONS, exclude_none=True)
        with located(f"{model_list}: {name}"):
            resolve_convention(options.get("boxes"), describe_model(model).boxes)
            read_api_key(model.api_key_env if model.endpoint else None)
        runs[name] = model, options
    out = user_path(out)
    results = {name: evaluate(model, out / name, **options) for name, (model, options) in runs.items()}
    if is_main_process():
        compare({name: [out / name] for name in runs}).save(out / "comparison.md")
        prices = {name: entry.price for name, entry in listed.models.items() if entry.price}
        leaderboard({name: out / name for name in runs}, prices=prices).save(out / "leaderboard.html")
    return results
