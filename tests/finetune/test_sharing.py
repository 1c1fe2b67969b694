"""From a training folder to a served model, and to the Hub."""

import json
import re
import shutil
from pathlib import Path

import pytest
import torch
import yaml
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file
from torch.testing import assert_close
from transformers import AutoModelForImageTextToText, AutoProcessor

import ivqa
from ivqa.models.settings import ModelSettings
from ivqa.scenes.images import open_upright
from tests.data.stand_in_hub import stand_in_hub
from tests.sampling import first_always
from tests.scenes.fixtures import save_image

pytestmark = pytest.mark.slow

TOKENS = torch.arange(40, 60)[None]


def config_of(folder):
    return json.loads((folder / "config.json").read_text())


@pytest.fixture(scope="module")
def trained(settings, tmp_path_factory):
    return ivqa.train(settings(bsi_steps=1, steps=1), tmp_path_factory.mktemp("trained")).parent


@pytest.fixture(scope="module")
def scored(trained, settings, data, tmp_path_factory):
    run = tmp_path_factory.mktemp("scored")
    model = ModelSettings(model=settings().model, adapter=trained, dtype="float32")
    return run, ivqa.evaluate(model, run, data=data, tasks=["counting"], max_new_tokens=2)


@pytest.mark.parametrize("family", ["smolvlm", "qwen3_vl", "gemma3"])
def test_merged_folder_has_the_layout_and_dtype_of_its_base(tiny, settings, tmp_path, cli, family):
    """vLLM picks its code by `architectures`, finds weights by name, and ties the head if the config says so."""
    base, merged = shutil.copytree(tiny(family), tmp_path / "base"), tmp_path / "merged"
    AutoModelForImageTextToText.from_pretrained(tiny(family), dtype=torch.bfloat16).save_pretrained(base)
    ivqa.train(settings(model=str(base), bsi_steps=1, steps=1), tmp_path / "run")
    assert cli("merge", tmp_path / "run", "--out", merged).status == 0

    before, after = (load_file(folder / "model.safetensors") for folder in (base, merged))
    assert {name: (one.shape, one.dtype) for name, one in after.items()} == {
        name: (one.shape, torch.bfloat16) for name, one in before.items()
    }
    assert not all(torch.equal(before[name], after[name]) for name in before)
    assert config_of(merged) == config_of(base)
    assert {path.name for path in merged.iterdir()} == {path.name for path in base.iterdir()} | {"ivqa_adapter.json"}
    assert AutoProcessor.from_pretrained(merged).chat_template == AutoProcessor.from_pretrained(base).chat_template


def test_merge_takes_another_dtype(trained, tmp_path, cli):
    assert cli("merge", trained, "--out", tmp_path / "merged", "--dtype", "float16").status == 0
    assert {one.dtype for one in load_file(tmp_path / "merged/model.safetensors").values()} == {torch.float16}


@pytest.mark.filterwarnings("ignore::UserWarning")  # PEFT's, on tied weights
@pytest.mark.parametrize("target", ["q_proj", "lm_head", "embed_tokens"])
def test_merge_is_right_for_tied_embeddings(tied, tmp_path, cli, target):
    network = AutoModelForImageTextToText.from_pretrained(tied)
    assert network.get_output_embeddings().weight is network.get_input_embeddings().weight
    adapted = get_peft_model(network, LoraConfig(target_modules=[target], init_lora_weights=False)).eval()
    adapted.save_pretrained(tmp_path / "adapter")
    assert cli("merge", tmp_path / "adapter", "--model", tied, "--out", tmp_path / "merged").status == 0
    merged = AutoModelForImageTextToText.from_pretrained(tmp_path / "merged")
    assert_close(merged(input_ids=TOKENS).logits, adapted(input_ids=TOKENS).logits, rtol=1e-4, atol=1e-4)
    config = config_of(tmp_path / "merged")
    assert config["tie_word_embeddings"] == config["text_config"]["tie_word_embeddings"] == (target == "q_proj")


def test_pushed_adapter_is_private_and_has_its_scores_but_no_local_path(trained, scored, tmp_path, cli):
    (run, results), saved_card = scored, (trained / "adapter/README.md").read_text()
    with stand_in_hub(tmp_path) as hub:
        shown = cli("push-adapter", trained, "lab/adapter", "--run", run, "--dry-run")
        assert (shown.status, hub.repos) == (0, {})
        assert cli("push-adapter", trained, "lab/adapter", "--run", run).status == 0
    repo = hub.repos["lab/adapter"]
    assert repo.private
    assert all(path.name in repo.files and path.name in shown.out for path in (trained / "adapter").iterdir())
    assert not any(str(trained.parent).encode() in content for content in repo.files.values())
    card, counting = repo.files["README.md"].decode(), results.tasks["counting"]
    assert f"| counting | {counting.value:.2f} | [{counting.ci[0]:.2f}, {counting.ci[1]:.2f}]" in card
    assert f"fingerprint `{results.data.fingerprint}`, scorer version {results.scorer_version}" in card
    assert card.split() == shown.out[shown.out.index("---") :].split()
    assert "These images are rendered" not in card
    assert (trained / "adapter/README.md").read_text() == saved_card


@pytest.mark.parametrize("family", first_always(["smolvlm", "qwen3_vl", "llava", "gemma3", "internvl"], 1))
def test_the_cards_snippet_gives_ivqas_reply_without_ivqa(family, settings, tmp_path, monkeypatch, capsys):
    chosen = settings(family, bsi_steps=0, steps=1, image_size=48, system="Be 'brief'.")
    adapter = ivqa.train(chosen, tmp_path / "run")
    code = re.search(r"```python\n(.*?)```", (adapter / "README.md").read_text(), re.DOTALL)[1]
    assert "ivqa" not in code
    monkeypatch.chdir(save_image(tmp_path / "photo.jpg").parent)
    (tmp_path / Path(chosen.model).name).symlink_to(chosen.model)
    (tmp_path / "THIS_FOLDER").symlink_to(adapter)
    exec(code.replace("max_new_tokens=96", "max_new_tokens=8"), names := {})
    model = ivqa.load_model(chosen.model, adapter=adapter, dtype="float32", engine="plain")
    inputs = model.vlm.chat.process([open_upright(tmp_path / "photo.jpg")], [names["prompt"]])
    assert all(torch.equal(inputs[name], names["inputs"][name]) for name in ("input_ids", "pixel_values"))
    reply = ivqa.ask(model, "photo.jpg", names["prompt"], max_new_tokens=8).reply
    assert reply and capsys.readouterr().out.strip().endswith(reply)


def test_a_card_has_a_licence_and_spells_out_its_boxes(trained):
    card = (trained / "adapter/README.md").read_text()
    assert "\nlicense: other\n" in card and "is `[250,250,375,750]`" in card and "not stated (4)" in card
    pushed = ivqa.push_adapter(trained, "lab/adapter", licence="CC BY-NC 4.0", dry_run=True)
    assert yaml.safe_load(pushed.split("---\n")[1])["license"] == "cc-by-nc-4.0"


def test_card_says_which_scores_are_on_rendered_images(trained, scored, tmp_path):
    run, results = shutil.copytree(scored[0], tmp_path / "run"), scored[1].model_copy(deep=True)
    results.data.is_rendered = True
    (run / "results.json").write_text(results.model_dump_json())
    card = ivqa.push_adapter(trained, "lab/adapter", runs=[scored[0], run], dry_run=True)
    assert (card.count("| counting |"), card.count("These images are rendered")) == (2, 1)


def test_scores_of_another_adapter_or_an_unfinished_run_are_refused(trained, scored, tmp_path, cli):
    unfinished = shutil.copytree(scored[0], tmp_path / "run", ignore=shutil.ignore_patterns("results.json"))
    cases = [(trained / "bsi_adapter", scored[0], "scored the adapter"), (trained, unfinished, "have no reply")]
    for adapter, run, message in [*cases, (trained, trained, "is no run")]:
        done = cli("push-adapter", adapter, "lab/adapter", "--run", run, "--dry-run")
        assert done.status == 2
        assert message in done.err
