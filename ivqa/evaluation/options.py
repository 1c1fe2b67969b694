"""The keywords that say what a run asks, checked alike whether they come from a file or from a program."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from pydantic import BaseModel, PositiveInt, field_validator

from ivqa.core.records import named_settings, parse_record

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class RunOptions(BaseModel, extra="forbid"):
    """`evaluate` explains each. Only those that were stated are passed on, so its own defaults hold."""

    data: str | Path | None = None
    split: str = "test"
    tasks: list[str] | None = None
    limit: PositiveInt | None = None
    boxes: str | None = None
    max_new_tokens: PositiveInt | None = None
    blind: bool = False
    circular: bool = False
    likelihood: bool = False
    stream: bool = False
    trial: bool = True
    not_consent: tuple[str, ...] = ()

    @field_validator("tasks", "not_consent", mode="before")
    @classmethod
    def _as_in_the_flag(cls, names: object) -> object:
        return names.replace(",", " ").split() if isinstance(names, str) else names


def checking_options(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Read a function's keywords that are `RunOptions` as a model list's are."""

    @wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Result:
        stated = [(name, value) for name, value in keywords.items() if name in RunOptions.model_fields]
        options = parse_record(RunOptions, named_settings(RunOptions, stated, function.__name__), function.__name__)
        return function(*arguments, **keywords | options.model_dump(exclude_unset=True))

    return checked
