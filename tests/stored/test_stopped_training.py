"""The first release stopped `v1/stopped_training` in its lessons. Its unbroken run gave the weights beside it."""

import shutil
from pathlib import Path

import pytest
from safetensors.torch import load_file
from torch.testing import assert_close

import ivqa
from ivqa.finetune.settings import RECIPES, as_first_released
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
    settings = ivqa.read_recipe("cpu", model=str(folder / "smolvlm"), data=str(folder / "data"), **FLAGS | changes)
    return ivqa.train(settings, folder / "stopped_training")


def test_it_finishes_as_it_began_though_the_recipe_and_bsi_have_changed(stored):
    adapter = resume(stored)
    assert [line["stage"] for line in read_log(adapter.parent)] == ["bsi"] * 3 + ["tasks"] * 2
    expected = load_file(stored / "stopped_training_weights.safetensors")
    assert_close(load_file(adapter / "adapter_model.safetensors"), expected, rtol=0, atol=1e-5)


@pytest.mark.parametrize("recipe", sorted(path.stem for path in RECIPES.glob("*.yaml")))
def test_it_stays_on_version_1_of_the_benchmark_though_the_recipes_name_version_2(stored, recipe):
    settings, begun = ivqa.read_recipe(recipe), saved_record(stored / "stopped_training")
    assert (settings.data, as_first_released(settings, begun.settings).data) == ("built-in@2", "built-in@1")


def test_a_change_by_the_user_is_still_refused(stored):
    with pytest.raises(ivqa.IvqaError, match="steps was 2, is 9"):
        resume(stored, steps=9)
