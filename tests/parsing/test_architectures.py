import shutil

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.parsing.load import load_labelled
from ivqa.parsing.parser import train
from ivqa.parsing.parser.inference import parse
from ivqa.parsing.parser.networks import load_parser
from ivqa.parsing.parser.settings import ParserSettings, read_parser_settings
from ivqa.parsing.parser.tokens import FrozenEncoder
from ivqa.parsing.parser.train import score_parser, train_parser
from ivqa.scenes.images import open_upright
from tests.data.stand_in_hub import stand_in_hub
from tests.flags import with_flags
from tests.parsing.cases import save
from tests.sampling import first_always

pytestmark = pytest.mark.slow

CLASSES = ["background", "upper_clothes", "left_calf_residual", "right_calf_residual", "left_calf", "right_calf"]
SIDELESS = ["background", "upper_clothes", "crutch", "hat", "pants", "skirt"]  # sides take far more steps
STEPS = {"chains": 50, "uniparser": 80, "aiparsing": 110, "segnext": 45}


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    """Four pictures of two figures, of whom the first has one short leg."""
    folder, rng = tmp_path_factory.mktemp("figures"), np.random.default_rng(0)
    for index in range(4):
        classes, persons = np.zeros((2, 128, 128), np.uint8)
        for person, start in ((1, 0), (2, 64)):
            left, top = start + rng.integers(2, 14), rng.integers(4, 28)
            classes[top : top + 40, left : left + 48] = 1
            classes[top + 40 : top + 92, left : left + 20] = 5
            classes[top + 40 : top + (72, 92)[person - 1], left + 28 : left + 48] = (2, 4)[person - 1]
            persons[:, start : start + 64] = person * (classes[:, start : start + 64] > 0)
        colours = [[40, 90, 40], [40, 60, 230], [240, 60, 60], [0, 0, 0], [230, 200, 160], [90, 230, 230]]
        for kind, ids in (("images", np.array(colours, np.uint8)[classes]), ("semantic", classes), ("person", persons)):
            save(folder / kind / f"{index}.png", ids)
    (folder / "classes.txt").write_text("\n".join(CLASSES))
    return folder


@pytest.fixture(scope="module")
def settings_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dinov2")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "image_size": 56}
    transformers.Dinov2Model(transformers.Dinov2Config(**sizes)).save_pretrained(folder)

    def settings(model, **changes):
        backbone = {"backbone": str(folder)} if model == "chains" else {"backbone": "test_resnet", "pretrained": False}
        small = {"image_size": 64, "width": 32, "images_per_step": 2, "learning_rate": 8e-3, "boundary_loss": 0}
        return ParserSettings(**{"model": model, "steps": 2, "dtype": "float32"} | backbone | small | changes)

    return settings


@pytest.mark.parametrize("model", first_always(STEPS, 1))
def test_each_architecture_overfits_four_images_and_gets_every_metric(model, settings_of, figures, tmp_path):
    data = figures if model == "chains" else shutil.copytree(figures, tmp_path / "data")
    (data / "classes.txt").write_text("\n".join(CLASSES if model == "chains" else SIDELESS))
    folder = train_parser(data, tmp_path / "run", settings_of(model, steps=STEPS[model]))
    results = score_parser(load_parser(folder), load_labelled(data).images)
    values = {metric: groups["all"] for metric, groups in results.values().items()}
    assert min(one.iou.value for one in results.classes if one.iou) > 0.5
    of_people = [values.pop(metric) for metric in ("app50", "appvol", "pcp50")]
    assert min(values.values()) > 0.2
    assert of_people == [None] * 3 if model == "segnext" else min(of_people) > 0.6


@pytest.mark.parametrize("model", first_always(STEPS, 1))
def test_each_architecture_resumes_exactly(model, settings_of, figures, tmp_path, monkeypatch):
    settings = settings_of(model, steps=2, checkpoint_every=1)
    unbroken = train_parser(figures, tmp_path / "a", settings)
    real, calls = train.parser_loss, iter(range(1))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(train, "parser_loss", lambda *given: (next(calls), real(*given))[1])
        train_parser(figures, tmp_path / "b", settings)
    monkeypatch.setenv("IVQA_FEATURE_CACHE_GB", "0")
    resumed = train_parser(figures, tmp_path / "b", settings.model_copy(update={"memory_gb": 0}))
    torch.testing.assert_close(*(load_file(one / "model.safetensors") for one in (unbroken, resumed)), rtol=0, atol=0)


def test_tokens_are_computed_once_and_a_mirror_images_lie_over_their_own_pixels(settings_of, monkeypatch):
    encoder = FrozenEncoder(transformers.AutoModel.from_pretrained(settings_of("chains").backbone))
    encoder.is_cached = True
    square = torch.randint(256, (3, 64, 64), dtype=torch.uint8, generator=torch.Generator().manual_seed(0))
    plain, mirrored = (encoder.of_sample(square, (0.75, 1), one) for one in (False, True))
    assert plain[:, :3].any(dim=2).all() and not plain[:, 3].any() and not torch.equal(plain, mirrored)
    monkeypatch.setattr(encoder, "_encoded", None)
    square[..., :48] = square[..., :48].flip(-1)
    assert torch.equal(encoder.of_sample(square, (0.75, 1), False)[:, :3].flip(1), mirrored[:, :3])


@pytest.mark.filterwarnings("ignore:Use 'content=:DeprecationWarning")  # inside huggingface_hub
def test_a_pushed_parser_has_a_card_and_loads_and_goes_on_by_its_id(settings_of, figures, tmp_path, cli):
    folder = train_parser(figures, tmp_path / "run", settings_of("chains"))
    (folder / "notes.txt").write_text("not for the Hub")
    photo = open_upright(figures / "images/0.png")
    with stand_in_hub(tmp_path / "hub") as hub:
        assert "Nothing was sent" in cli("parsing", "push", folder.parent, "lab/parser", "--dry-run").out
        assert not hub.repos
        (stale := folder / "config.json").write_text("{}")  # as a transformers model in this repository would leave
        ivqa.push_parser(folder, "lab/parser")
        assert "config.json" in next(iter(hub.repos.values())).files
        stale.unlink()
        assert cli("parsing", "push", folder.parent, "lab/parser").status == 0
        [repo] = hub.repos.values()
        assert repo.private and repo.files.keys() >= {"README.md", "ivqa_parser.json"} and "notes.txt" not in repo.files
        assert "config.json" not in repo.files
        assert b'"format_version": 2' in repo.files["ivqa_parser.json"]
        assert b"4 images" in repo.files["README.md"]
        assert not any(str(tmp_path.parent).encode() in content for content in repo.files.values())
        assert np.array_equal(*(parse(load_parser(one), photo).classes for one in ("lab/parser", folder)))
        later = train_parser(
            figures, tmp_path / "later", settings_of("chains").model_copy(update={"model": "lab/parser"})
        )
        assert load_parser(later).record.has_chains
        with pytest.raises(IvqaError, match=r"lab/other.*404"):
            load_parser("lab/other")


def test_a_card_names_no_folder_of_this_machine(settings_of, figures, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(figures, "ward_7/smith/photos")
    backbone = shutil.copytree(settings_of("chains").backbone, "ward_7/encoder")
    folder = train_parser(
        "ward_7/smith/photos/", "run", settings_of("chains").model_copy(update={"backbone": backbone})
    )
    assert not any("ward" in (folder / name).read_text() for name in ("README.md", "ivqa_parser.json"))
    card = folder / "README.md"
    card.write_text(card.read_text().replace("| Data | ", "| Data | /home/smith/"))  # as an older card may have it
    assert "smith" not in ivqa.push_parser(folder, "lab/parser", dry_run=True)


def test_the_recipe_trains_and_its_parser_answers_beside_a_vlm(settings_of, rendered, tmp_path, cli):
    small = settings_of("chains").model_dump(include={"backbone", "image_size", "steps", "images_per_step", "dtype"})
    train_parser(rendered[0], tmp_path / "run", read_parser_settings("cpu", small))
    ivqa.build(rendered[1], tmp_path / "data", split="test")
    asked = ["eval", "--model", f"parser:{tmp_path / 'run'}", "--data", tmp_path / "data", "--out", tmp_path / "said"]
    for flag in (["--blind"], ["--quantize", "4bit"], ["--image-size", 96], ["--model", "parser:"]):
        assert cli(*with_flags(asked, flag)).status == 2 and not (tmp_path / "said").exists(), flag
    done = cli(*asked)
    assert done.status == 0 and "not_attempted" in done.out
    tasks = ivqa.score_run(tmp_path / "said").tasks
    assert tasks["description"].not_attempted == tasks["description"].n and not tasks["counting"].not_attempted
    assert not any(task.unparsed for task in tasks.values())
    ivqa.evaluate(lambda image, prompt: "A", tmp_path / "vlm", data=tmp_path / "data", tasks=None)
    [ranking] = ivqa.leaderboard([tmp_path / "said", tmp_path / "vlm"]).groups
    assert "n/a" in ranking.score_table().markdown()


def test_what_an_architecture_cannot_use_is_refused(settings_of, figures, tmp_path):
    transformers.BertConfig().save_pretrained(tmp_path / "bert")
    with pytest.raises(IvqaError, match="Give chains a DINOv2"):
        train_parser(figures, tmp_path / "run", settings_of("chains", backbone=str(tmp_path / "bert")))
    for kind in ("images", "semantic"):
        save(tmp_path / "nobody" / kind / "0.png", np.ones((8, 8), np.uint8))
    with pytest.raises(IvqaError, match="people's masks"):
        train_parser(tmp_path / "nobody", tmp_path / "run", settings_of("uniparser"))
    assert not (tmp_path / "run").exists()
