import json
from types import SimpleNamespace

import pytest

from benchmarks import bsi_ablation
from benchmarks.bsi_ablation import INGREDIENTS, against_plain, bias_cells, plain_steps, without_ingredients
from ivqa.finetune.settings import read_recipe
from ivqa.training.run import read_log


def test_plain_tuning_gets_the_time_that_bsi_took(settings, tmp_path):
    seconds = {"align": [10], "bsi": [20, 20], "tasks": [5, 5]}  # a step with no lessons would take 3 of those 5
    lines = [json.dumps({"stage": stage, "seconds": one}) for stage, steps in seconds.items() for one in steps]
    (tmp_path / "log.jsonl").write_text("\n".join(lines))
    assert plain_steps(tmp_path, settings(questions_per_image=3, lessons_with_tasks=2)) == 20


@pytest.mark.exhaustive
def test_arms_get_one_image_size_and_a_rerun_repeats_nothing(settings, tmp_path):
    chosen, out = settings(bsi_steps=1, steps=1), tmp_path / "ablation"
    tables = against_plain(chosen, out, seeds=[1], limit=1)
    assert "bsi - plain" in tables
    stages = {arm: {line["stage"] for line in read_log(out / f"{arm}-1" / "training")} for arm in ["plain", "bsi"]}
    assert stages == {"plain": {"tasks"}, "bsi": {"align", "bsi", "tasks"}}
    runs = [json.loads(path.read_text()) for path in out.glob("*/*/run.json")]
    assert (len(runs), sum(run["blind"] for run in runs)) == (6, 3)
    assert {run["model"]["image_size"] for run in runs} == {64}
    assert len({run["model"]["adapter"] for run in runs}) == 3

    written = {path: path.read_bytes() for path in out.glob("*/*/*.jsonl")}
    assert against_plain(chosen, out, seeds=[1], limit=1) == tables
    assert written == {path: path.read_bytes() for path in written}


@pytest.mark.parametrize("name", ["cpu", "cpu_long"])
def test_the_cpu_recipes_have_every_ingredient(name):
    recipe = read_recipe(name)
    assert [one for one, changes in INGREDIENTS.items() if read_recipe(name, **changes) == recipe] == []


def test_each_bias_is_a_mean_over_the_seeds_that_have_it():
    rates = [{"invented": 0.5, "called_intact": 0.1}, {"invented": 0.2}]
    seeds = [{name: SimpleNamespace(value=rate) for name, rate in one.items()} for one in rates]
    assert bias_cells(seeds) == {"intact people given a difference": "35%", "limb differences called intact": "10%"}
    assert bias_cells(seeds[1:])["limb differences called intact"] == ""


@pytest.mark.exhaustive
def test_an_arm_that_takes_over_the_alignment_ends_as_if_it_had_aligned_itself(settings, tmp_path, monkeypatch):
    # This model has no digit heads, so its hold loss changes nothing. The last is off already, and gets no arm.
    arms = {"change": {"hold_loss": 0}, "alignment": {"align_steps": 0}, "more intact people": {"intact_share": 0}}
    monkeypatch.setattr(bsi_ablation, "INGREDIENTS", arms)
    table = without_ingredients(
        settings(bsi_steps=1, steps=1, intact_share=0), tmp_path, seeds=[1], limit=1, split="validation"
    )
    assert [line.split("|")[1].strip() for line in table.splitlines()[2:]] == ["whole", "no change", "no alignment"]

    whole, same, unaligned = (tmp_path / f"{arm}-1" / "training" for arm in ["whole", "no-change", "no-alignment"])
    assert [line["stage"] for line in read_log(same)] == ["bsi", "tasks"]
    weights = [(run / "adapter" / "adapter_model.safetensors").read_bytes() for run in (whole, same, unaligned)]
    assert weights[0] == weights[1] != weights[2]
