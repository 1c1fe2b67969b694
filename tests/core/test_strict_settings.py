"""A setting is read as it was meant, or refused by its name. None is dropped."""

import inspect
import runpy
import sys
from pathlib import Path

import pytest
import typer

import ivqa
from ivqa.cli.app import app
from ivqa.core.errors import IvqaError
from ivqa.evaluation.model_list import read_model_list
from ivqa.evaluation.options import RunOptions, checking_options
from ivqa.finetune.settings import changed_recipe, parse_changes
from tests.models.server import completion, mock_server


def commands(command, words=()):
    inner = getattr(command, "commands", None)
    return [one for name in inner for one in commands(inner[name], (*words, name))] if inner else [(words, command)]


def test_every_command_refuses_a_repeated_flag_that_takes_one_value(cli):
    for words, command in commands(typer.main.get_command(app)):
        flags = [one for one in command.params if one.param_type_name == "option" and not (one.multiple or one.is_flag)]
        for flag, spelled in ((one.opts[0], "/".join(one.opts)) for one in flags[:1]):
            done = cli(*words, flag, "1", f"{flag}=2")
            assert (done.status, f"{spelled} is given 2 times" in done.err) == (2, True), words
    assert "--trial/--no-trial is given 2 times" in cli("eval", "--trial", "--no-trial").err


def test_what_only_looks_like_a_repeated_flag_passes(cli):
    for words in (["--system", "--system"], ["--set", "seed=1", "--set", "steps=1"], ["--dry-run", "--dry-run"]):
        assert "No model is named" in cli("train", *words).err


@pytest.mark.parametrize("script", ["train/bsi_lora.py", "eval/run.py"])
def test_the_launch_scripts_refuse_one_too(script, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [script, "--data", "a", "--data", "b"])
    with pytest.raises(SystemExit, match="2"):
        runpy.run_path(str(Path(__file__).parents[2] / script), run_name="__main__")
    assert "--data is given 2 times" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("recipe", "flags", "message"),
    [
        ("batch-size: 2\nbatch_size: 4", [], "recipe.yaml: batch_size is given twice"),
        ("steps: yes", [], "recipe.yaml: steps takes no yes or no"),
        ("", ["--set", "lora-rank=2", "--set", "lora_rank=4"], "--set: lora_rank is given twice"),
        ("", ["--set", "steps=2", "--steps=4"], "steps is given twice, by its flag and by --set"),
        ("", ["--set", "learning_rate=on"], "--set: learning_rate takes no yes or no"),
        ("", ["--set", "task_mix={action: 1, action: 2}"], "'action' is given twice"),
        ("", ["--set", "mirror="], "NAME=VALUE"),
        ("", ["--set", "mirror=perhaps"], "mirror: Input should be a valid boolean"),
    ],
)
def test_a_training_setting_that_would_be_lost_or_misread_is_refused(tmp_path, cli, recipe, flags, message):
    (tmp_path / "recipe.yaml").write_text(f"model: m\n{recipe}")
    done = cli("train", "--config", tmp_path / "recipe.yaml", *flags)
    assert (done.status, message in done.err) == (2, True)


def test_set_is_read_as_it_was_meant():
    settings = changed_recipe("qlora", parse_changes(["quantize=null", "mirror='false'", "learning_rate=2e-5"]))
    assert (settings.quantize, settings.mirror, settings.learning_rate) == (None, False, 2e-5)


@pytest.mark.parametrize("optimizer", ["adamw_8bit", "paged_adamw_8bit"])
def test_fsdp_refuses_an_8_bit_optimiser_before_it_looks_for_model_or_data(tmp_path, cli, monkeypatch, optimizer):
    assert ivqa.read_recipe("fsdp", optimizer=optimizer)
    monkeypatch.setenv("ACCELERATE_USE_FSDP", "true")
    done = cli("train", "--model=./none", "--data=./none", "--set", f"optimizer={optimizer}", "--out", tmp_path / "run")
    assert (done.status, "FSDP shards" in done.err, (tmp_path / "run").exists()) == (2, True, False)


def test_a_model_list_is_read_as_it_was_meant(studio_data, tmp_path, cli, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with mock_server(lambda call: completion("A")) as server:
        (tmp_path / "list.yaml").write_text(
            f"shared: {{data: {studio_data}, limit: '3', tasks: action, blind: 'no', circular: 'false'}}\n"
            f"models: {{a: {{model: a, endpoint: '{server.url}', max-new-tokens: '7', timeout: 90}}}}"
        )
        assert cli("eval-models", tmp_path / "list.yaml", "--out", tmp_path / "runs").status == 0
    sent = [(call.body["messages"][0]["content"][0]["type"], call.body["max_tokens"]) for call in server.calls]
    assert sent == [("image_url", 7)] * 3


@pytest.mark.parametrize(
    ("shared", "entry", "message"),
    [
        ("blind: perhaps", "", "shared.blind"),
        ("limit: 0", "", "shared.limit"),
        ("limit: true", "", "shared.limit"),
        ("tasks: {action: 1}", "", "shared.tasks"),
        ("progress: 1", "", "shared.progress"),
        ("max-new-tokens: 1, max_new_tokens: 2", "", "max_new_tokens is given twice"),
        ("", "batch-size: 1, batch_size: 2", "batch_size is given twice"),
        ("", "timeout: off", "models.a.timeout"),
    ],
)
def test_a_model_list_is_refused_by_the_name_of_its_key(tmp_path, shared, entry, message):
    (tmp_path / "list.yaml").write_text(f"shared: {{{shared}}}\nmodels: {{a: {{model: a, {entry}}}}}")
    with pytest.raises(IvqaError, match=f"list.yaml: .*{message}"):
        read_model_list(tmp_path / "list.yaml")


def test_a_model_list_takes_the_keywords_of_evaluate():
    defaults = inspect.unwrap(ivqa.evaluate).__kwdefaults__
    assert RunOptions().model_dump() == {name: value for name, value in defaults.items() if name != "progress"}


def test_a_functions_keywords_are_read_in_the_same_way():
    run = checking_options(lambda **keywords: keywords)
    assert run(tasks="action, counting", blind="false", own=1) == {
        "tasks": ["action", "counting"],
        "blind": False,
        "own": 1,
    }
    with pytest.raises(IvqaError, match="limit"):
        run(limit=-1)


def test_a_run_has_one_price(cli):
    assert "twice for a" in cli("leaderboard", "a", "--price=a=1,2", "--price=a=3,4").err
