"""The longest side that a model gets when nobody chooses one."""

import json
from dataclasses import replace

import pytest

import ivqa
from ivqa.models.settings import DEFAULT_IMAGE_SIZE, ModelSettings
from ivqa.scenes.images import png_bytes
from tests.finetune.people import data_set, example_of
from tests.models.server import completion, mock_server
from tests.models.tiny import drawn_image

LARGE, SHRUNK = (3136, 200), [1568, 100]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A large photo and a small one in each split."""

    def large(seed, split):
        one = example_of(seed, split)
        image = png_bytes(drawn_image(seed, LARGE))
        return replace(one, scene=replace(one.scene, image=image, width=LARGE[0], height=LARGE[1]))

    return data_set(tmp_path_factory.mktemp("data"), train=[large(0, "train"), 1], test=[large(2, "test"), 3])


@pytest.fixture
def served(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with mock_server(lambda call: completion("2")) as server:
        yield ModelSettings(model="mine", endpoint=server.url)


def frames(run):
    lines = map(json.loads, (run / "answers.jsonl").read_text().splitlines())
    return sorted(map(list, {tuple(line["frame"]) for line in lines}))


def as_released(record_file, part):
    record = json.loads(record_file.read_text())
    record[part]["image_size"] = None
    record_file.write_text(json.dumps(record))


def test_large_photos_are_shrunk_and_the_run_says_so(served, data, tmp_path):
    results = ivqa.evaluate(served, tmp_path, data=data, tasks=["counting"])
    assert (results.model.image_size, frames(tmp_path)) == (DEFAULT_IMAGE_SIZE, [[100, 80], SHRUNK])
    assert ivqa.load_model(served).identity == results.model


def test_a_run_that_began_with_no_limit_goes_on_with_none(served, data, tmp_path):
    ivqa.evaluate(served, tmp_path, data=data, tasks=["counting"])
    as_released(tmp_path / "run.json", "model")
    (tmp_path / "answers.jsonl").unlink()
    assert ivqa.evaluate(served, tmp_path, data=data, tasks=["counting"]).model.image_size is None
    assert frames(tmp_path) == [[100, 80], list(LARGE)]


def test_a_loaded_model_goes_on_with_such_a_run_if_no_photo_is_large(served, tmp_path):
    small, model = data_set(tmp_path / "data", test=[1]), ivqa.load_model(served)
    ivqa.evaluate(model, tmp_path / "run", data=small)
    as_released(tmp_path / "run/run.json", "model")
    assert ivqa.evaluate(model, tmp_path / "run", data=small).model.image_size is None


def test_the_limit_leaves_a_local_models_tiles_alone(tiny_smolvlm):
    vlm, image = ivqa.load_model(tiny_smolvlm, dtype="float32", engine="plain").vlm, drawn_image(0)
    own = vlm.processor.image_processor([[image]], return_tensors="pt")
    assert vlm.identity.image_size == DEFAULT_IMAGE_SIZE
    assert vlm.chat.process([image], ["?"])["pixel_values"].equal(own["pixel_values"])


def test_an_adapter_is_trained_and_asked_at_the_limit_unless_its_folder_began_without(tiny_smolvlm, data, tmp_path):
    short = {"bsi_steps": 0, "steps": 1, "images_per_step": 1, "questions_per_image": 1, "dtype": "float32"}
    settings = ivqa.read_recipe(model=str(tiny_smolvlm), data=data, **short)
    saved = ivqa.train(settings, tmp_path) / "ivqa_adapter.json"
    assert json.loads(saved.read_text())["image_size"] == DEFAULT_IMAGE_SIZE
    as_released(tmp_path / "training.json", "settings")
    saved.parent.rename(tmp_path / "earlier")
    ivqa.train(settings, tmp_path)
    assert json.loads(saved.read_text())["image_size"] is None
