"""The first release stopped `v1/stopped_training` in its lessons."""

import shutil
from pathlib import Path

import pytest

import ivqa
from ivqa.data.benchmark import split_fingerprint
from ivqa.finetune.resuming import as_begun
from ivqa.training.recipes import RECIPES
from ivqa.training.run import read_log, saved_record
from tests.stored.make import PLACE, SMALL, replace_in_records

pytestmark = pytest.mark.slow

FLAGS = {"bsi_steps": 3, "steps": 2, "lora_rank": 2, "checkpoint_every": 1, "mirror": True, **SMALL}


@pytest.fixture
def stored(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("v1"), tmp_path.resolve() / "stored")
    replace_in_records(folder, PLACE, str(folder))
    return folder


def resume(folder, **changes):
    settings = ivqa.read_recipe(
        "cpu", model=str(folder / "smolvlm"), **{"data": str(folder / "data")} | FLAGS | changes
    )
    return ivqa.train(settings, folder / "stopped_training")


def test_it_goes_on_from_its_own_settings_and_weights_and_says_what_differs(stored, capsys):
    before = read_log(stored / "stopped_training")
    log = read_log(resume(stored, steps=9).parent)
    assert [line["stage"] for line in log] == ["bsi"] * 3 + ["tasks"] * 2
    assert log[0] == before[0]
    said = " ".join(capsys.readouterr().err.split())
    assert all(words in said for words in ["steps is 2, not 9", "today's lessons", "has 1 of 5 steps done"])


@pytest.mark.parametrize("recipe", sorted(path.stem for path in RECIPES.glob("*.yaml")))
def test_it_stays_on_version_1_of_the_benchmark_though_the_recipes_name_version_2(stored, recipe):
    settings, folder = ivqa.read_recipe(recipe), stored / "stopped_training"
    begun = saved_record(folder)
    begun.settings["data"] = split_fingerprint(1, "train")
    assert (settings.data, as_begun(settings, folder, begun).data) == ("built-in@2", "built-in@1")


def test_other_data_is_refused(stored):
    with pytest.raises(ivqa.IvqaError, match="data was"):
        resume(stored, data=str(Path(__file__).with_name("data-v2")))
