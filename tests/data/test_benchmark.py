import shutil
import subprocess
import sys

import pytest

from ivqa.core.errors import IvqaError
from ivqa.data import benchmark
from ivqa.data.benchmark import benchmark_scene, benchmark_tasks, questions_fingerprint, recipe, scene_cache
from ivqa.data.loading import data_of_record, open_split
from ivqa.data.rows import Example
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import TASK_NAMES
from ivqa.render import assets
from ivqa.render.series import SPLIT_IMAGES


@pytest.mark.parametrize("version", [pytest.param(1, marks=pytest.mark.exhaustive), 2])
@pytest.mark.parametrize("split", SPLIT_IMAGES)
def test_the_first_six_images_feed_all_tasks_and_are_those_of_the_recipe(split, version):
    """If this fails after a change to the renderer or the questions, the recipe needs a new version."""
    tasks, scenes = benchmark_tasks(version), [benchmark_scene(split, index, True, version) for index in range(6)]
    examples = [Example(scene, scene_questions(scene, tasks)) for scene in scenes]
    assert {question.task for example in examples for question in example.questions} == set(TASK_NAMES)
    assert list(map(questions_fingerprint, examples)) == recipe(version).first_images[split][:6]


@pytest.mark.parametrize("version", assets.VERSIONS)
def test_the_recipe_has_a_constant_reply_for_every_form_and_the_digest_of_its_data(version):
    assert recipe(version).assets == assets.assets_digest(version)
    forms = {name: set(task.forms) for name, task in benchmark_tasks(version).items()}
    assert {name: set(replies) for name, replies in recipe(version).constant_replies.items()} == forms


def test_only_the_images_needed_are_rendered_once_and_a_damaged_one_again(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("IVQA_CACHE", str(tmp_path))
    split = open_split(None, "test", limit=2)
    first, files = split.example(0), sorted(tmp_path.rglob("*.gz"))
    assert (len(split), len(files), max(first.scene.width, first.scene.height)) == (2, 2, 512)
    assert "Warning" not in capsys.readouterr().err
    damaged = bytearray(files[0].read_bytes())
    damaged[5000] ^= 1
    files[0].write_bytes(damaged)
    monkeypatch.setattr(benchmark, "scene_questions", None)  # they are made once
    assert split.example(0) == first

    monkeypatch.setattr(benchmark, "scene_questions", scene_questions)
    monkeypatch.setattr(benchmark, "benchmark_scene", None)
    assert open_split(None, "test", limit=1).fingerprint == split.fingerprint
    monkeypatch.setitem(recipe(2).first_images, "test", ["00000000"])
    open_split(None, "test", limit=1)
    assert "are not those of rendered-people-v2" in capsys.readouterr().err


@pytest.fixture
def own_assets(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "DATA", shutil.copytree(assets.DATA, tmp_path / "assets"))
    return assets.DATA


def append(path, text):
    path.write_text(path.read_text() + text)


def test_a_changed_data_file_moves_the_cache_and_fingerprint_of_the_versions_that_use_it(own_assets, capsys):
    def marks():
        return [(scene_cache(n), open_split(f"built-in@{n}", limit=1).fingerprint) for n in assets.VERSIONS]

    shipped = marks()
    assert shipped[0][1] == "fe39c9dd7b0d"  # as released
    assert "Warning" not in capsys.readouterr().err
    append(own_assets / "v2" / "actions.yaml", "juggling: {stances: [standing]}\n")
    first, second = marks()
    assert first == shipped[0]
    assert not set(second) & set(shipped[1])
    assert "data files are not those of rendered-people-v2" in capsys.readouterr().err
    append(own_assets / "v1" / "actions.yaml", "juggling: {stances: [standing]}\n")
    assert scene_cache(1) != first[0]
    assert scene_cache(2) != second[0]


def test_changed_code_moves_the_cache(tmp_path, monkeypatch):
    shipped = scene_cache(1)
    copy = shutil.copytree(assets.DATA.parent, tmp_path / "render", ignore=shutil.ignore_patterns("data"))
    monkeypatch.setattr(assets, "__file__", str(copy / "assets.py"))
    assert scene_cache(1) == shipped
    append(copy / "shading.py", "EDGE_CONTRAST = 1\n")
    assert scene_cache(1) != shipped


def test_a_later_version_cannot_redefine_what_an_earlier_one_draws(own_assets):
    append(own_assets / "v2" / "palettes.yaml", "wood: {colours: [vivid]}\n")
    with pytest.raises(ValueError, match="an earlier version has 'wood'"):
        assets.read_assets("palettes.yaml")


@pytest.mark.parametrize(("data", "version"), [(None, 2), ("built-in", 2), ("built-in@1", 1), ("built-in@2", 2)])
def test_version_2_is_the_default(data, version):
    assert open_split(data, limit=1).source == f"rendered-people-v{version}"


def test_a_record_of_version_1_is_told_by_its_source_or_its_training_fingerprint():
    old, new = (open_split(data, "train", limit=1) for data in ("built-in@1", "built-in@2"))
    assert data_of_record(old.source) == data_of_record(old.fingerprint) == "built-in@1"
    assert data_of_record(new.source) is data_of_record(new.fingerprint) is None


WITHOUT_EMBREEX = """
import importlib.metadata, sys
sys.modules["embreex"] = None
version = importlib.metadata.version
importlib.metadata.version = lambda name: version("absent" if name == "embreex" else name)
from ivqa.cli.app import main
for command in sys.argv[1:]:
    try:
        main(command.split())
    except SystemExit as stop:
        print("status", stop.code)
"""


def test_without_embreex_a_copied_cache_works_and_rendering_says_how_to_bring_scenes(tmp_path, monkeypatch):
    open_split(None, "train", limit=1)
    shutil.copytree(scene_cache(2).parent, tmp_path / "cache" / "benchmark")
    monkeypatch.setenv("IVQA_CACHE", str(tmp_path / "cache"))
    commands = ["export --to trl --limit 1 --out copied", "export --to trl --limit 40 --out more", "synth --out new"]
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_EMBREEX, *commands], cwd=tmp_path, capture_output=True, text=True
    )
    assert [line for line in done.stdout.splitlines() if line.startswith("status")] == [f"status {n}" for n in "022"]
    assert done.stderr.count("Rendering needs embreex") == 2
    assert {entry.name for entry in tmp_path.iterdir()} == {"cache", "copied"}


@pytest.mark.parametrize("data", ["built-in@3", "built-in@", "built-in@v2"])
def test_an_unknown_version_is_refused(data):
    with pytest.raises(IvqaError, match="Choose 2"):
        open_split(data, limit=1)
