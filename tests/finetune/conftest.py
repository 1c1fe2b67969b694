import shutil

import pytest
import torch
from transformers import AutoConfig, AutoModelForImageTextToText

from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.stages.tasks import TaskStage
from ivqa.finetune.train import resolve
from ivqa.models.weights import load_vlm
from tests.finetune.people import data_set
from tests.models.conftest import empty_cache, tiny  # noqa: F401


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    return data_set(tmp_path_factory.mktemp("data"), train=range(4), validation=[10], test=[20])


@pytest.fixture(scope="session")
def tied(tiny, tmp_path_factory):  # noqa: F811
    """A tiny Gemma 3 whose head is its embeddings, as the real one's is."""
    folder = shutil.copytree(tiny("gemma3"), tmp_path_factory.mktemp("tied") / "gemma3")
    network = AutoModelForImageTextToText.from_pretrained(folder)
    network.config.tie_word_embeddings = network.config.text_config.tie_word_embeddings = True
    network.lm_head.weight = network.get_input_embeddings().weight
    network.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def foldable(tiny, tmp_path_factory):  # noqa: F811
    """The smallest SmolVLM whose vision encoder can be rebuilt. As in the real one, most units of its MLPs are idle."""
    folder = shutil.copytree(tiny("smolvlm"), tmp_path_factory.mktemp("foldable") / "model")
    config = AutoConfig.from_pretrained(folder)
    config.vision_config.update({"hidden_size": 192, "intermediate_size": 1700, "num_hidden_layers": 4})
    config.text_config.update({"hidden_size": 96, "num_attention_heads": 8, "num_key_value_heads": 4, "head_dim": 48})
    with torch.random.fork_rng(), torch.no_grad():
        torch.manual_seed(0)
        network = AutoModelForImageTextToText.from_config(config)
        for name, weight in network.model.vision_model.named_parameters():
            weight.normal_(float("norm" in name and "weight" in name), 0.1 if "norm" in name else 0.02)
    network.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def settings(tiny, data):  # noqa: F811
    """Those of a run of two steps in each stage."""

    def make(family="smolvlm", **changes):
        short = {"bsi_steps": 2, "steps": 2, "images_per_step": 2, "lessons_per_image": 3, "questions_per_image": 3}
        small = {"image_size": 64, "dtype": "float32", "device": "cpu", "lora_rank": 4, "learning_rate": 3e-3}
        quick = {"general_share": 0, "report_harm": False}  # each loads the model again, and has tests of its own
        return TrainSettings(**{"model": str(tiny(family)), "data": data} | short | small | quick | changes)

    return make


@pytest.fixture(scope="session")
def stage(settings):
    """A stage that trains on answers, with its model ready."""

    def make(family="smolvlm", kind=TaskStage, earlier=(), **changes):
        chosen, _, data = resolve(settings(family, **changes))
        made = kind(chosen, data, lambda: load_vlm(chosen.model_settings), 1, lambda: range(len(data.train)), earlier)
        made.groups = made.prepare()
        return made

    return make
