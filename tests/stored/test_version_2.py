"""Training folders and a parser of format 2, and a label folder, as the second release wrote them.

To keep the archives small, the parser's weights are 0 and the large tensors of the fitted alignment repeat their
first values. Never make the archives anew to get a test to pass.
"""

import shutil
from pathlib import Path

import pytest
import torch
from peft import PeftModel
from torch.testing import assert_close
from transformers import AutoModelForImageTextToText

import ivqa
from ivqa.data.loading import open_split
from ivqa.training.run import read_log
from tests.labelling.served import PROSTHESIS, start
from tests.stored.make import PLACE, SMALL, replace_in_records

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
DATA = HERE / "data-v2"
STEPS = {"align_steps": 2, "bsi_steps": 2, "steps": 2, "images_per_step": 1, "checkpoint_every": 1, "validate_every": 0}


def unpacked(name, tmp_path):
    folder = tmp_path.resolve() / name
    shutil.unpack_archive(HERE / f"{name}.tar.xz", folder, filter="data")
    replace_in_records(folder, PLACE, str(folder), "**/*.json")
    return folder


@pytest.mark.parametrize(
    "name", ["finished", *(f"stopped_in_{one}" for one in ("align", "bsi", "tasks", "fitted_align"))]
)
def test_a_training_folder_goes_on_to_its_end(name, tmp_path, capsys):
    folder = unpacked("training-v2", tmp_path)
    model = {"model": str(folder / "smolvlm")}
    if "fitted" in name:
        model = {"model": str(folder / "wide_smolvlm"), "boxes": "cxcy_80_log_wh"}
    before = read_log(folder / name)
    adapter = ivqa.train(ivqa.read_recipe(**model, data=str(DATA), lora_rank=2, **STEPS, **SMALL), folder / name)
    assert (adapter / "adapter_model.safetensors").is_file()
    log = read_log(folder / name)
    assert [line["stage"] for line in log] == ["align"] * 2 + ["bsi"] * 2 + ["tasks"] * 2
    assert "align" in name or log[: len(before) - 1] == before[:-1]
    assert ("its alignment starts again" in " ".join(capsys.readouterr().err.split())) == (name == "stopped_in_align")


@pytest.mark.parametrize(("name", "base"), [("finished", "smolvlm"), ("fitted", "wide_smolvlm")])
def test_an_adapter_is_scored_and_merged(name, base, tmp_path):
    folder = unpacked("training-v2", tmp_path)
    model = ivqa.ModelSettings(model=str(folder / base), adapter=folder / name, **SMALL)
    results = ivqa.evaluate(model, tmp_path / "run", data=DATA, tasks=["counting"], max_new_tokens=2)
    assert (results.failed, results.images) == (0, len(open_split(DATA)))
    merged = AutoModelForImageTextToText.from_pretrained(ivqa.merge(folder / name, tmp_path / "merged"))
    tuned = PeftModel.from_pretrained(
        AutoModelForImageTextToText.from_pretrained(folder / base), folder / name / "adapter"
    )
    with torch.no_grad():
        assert_close(*(one(input_ids=torch.arange(8)[None]).logits for one in (merged, tuned)), rtol=1e-3, atol=1e-4)


def test_a_parser_predicts(tmp_path):
    assert ivqa.predict_parsing(unpacked("parser-v2", tmp_path), DATA, tmp_path / "out", split="train", limit=2) == 2


def test_a_label_folder_opens_in_the_app_and_builds(tmp_path):
    folder = unpacked("labels-v1", tmp_path)
    with start(folder) as app:
        assert app.states() == {"a.jpg": "done", "b.jpg": "flagged", "c.jpg": "new", "visit2/a.jpg": "done"}
        assert [one["consent"] for one in app.get("selection").values()] == ["yes", "", "no", "yes"]
        assert app.get("labels", name="b.jpg")["labels"]["note"] == "Which side?"
    ivqa.build(folder, tmp_path / "data", split="test")
    examples = {one.scene.image_id: one for one in open_split(tmp_path / "data").examples()}
    people = {name: (one.scene.people[0].parts[0].label, one.scene.people[0].action) for name, one in examples.items()}
    assert people == {"a.jpg": (PROSTHESIS, "running"), "visit2/a.jpg": ("right_thigh_residual", "walking")}
    assert {"What is going on?", "Indoors?"} <= {one.question for one in examples["a.jpg"].questions}
