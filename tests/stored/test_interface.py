"""A program written against a release must keep working. `python -m tests.stored.test_interface` pins additions."""

import inspect
from pathlib import Path

import typer
from pydantic import BaseModel

import ivqa
from ivqa.cli.app import app

PINNED = Path(__file__).with_name("interface.txt")


def parameters(name, function):
    yield name
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"{name}({one.replace(annotation=one.empty)})"
        else:
            where = "" if one.kind == one.KEYWORD_ONLY else f" at {place}"
            yield f"{name}({one.name}){where}" + (" required" if one.default is one.empty else "")


def python_interface():
    for name in ivqa.__all__:
        value = getattr(ivqa, name)
        if not inspect.isclass(value):
            yield from parameters(name, value)
        elif issubclass(value, BaseModel):
            yield from (f"{name}({key})" + " required" * one.is_required() for key, one in value.model_fields.items())
        else:
            yield name
            for key, method in vars(value).items():
                if inspect.isfunction(method) and (key == "__init__" or key[0] != "_"):
                    yield from parameters(f"{name}.{key}", method)


def command_line(name, command):
    for key, inner in getattr(command, "commands", {}).items():
        yield from command_line(f"{name} {key}", inner)
    places = [one for one in command.params if one.param_type_name == "argument"]
    for one in command.params:
        spellings = [f"argument {places.index(one)}"] if one in places else [*one.opts, *one.secondary_opts]
        yield from (f"{name} {spelling}" + " required" * one.required for spelling in spellings)


def interface():
    return {*python_interface(), *command_line("ivqa", typer.main.get_command(app))}


def test_pinned_functions_and_flags_remain_and_need_nothing_new():
    pinned, present = set(PINNED.read_text().splitlines()), interface()
    names = {line.removesuffix(" required") for line in present}
    assert {line for line in pinned if line.removesuffix(" required") not in names} == set()
    assert present - pinned == set(), "Pin these. What is added to an earlier function or command may not be required."


if __name__ == "__main__":
    earlier = PINNED.read_text().splitlines() if PINNED.exists() else []
    PINNED.write_text("".join(f"{line}\n" for line in sorted({*earlier, *interface()})))
