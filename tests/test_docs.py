"""Each page's commands run in its order, with tiny models and few images, and print and write what the page says."""

import json
import re
import runpy
import shlex
import shutil
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from accelerate.commands.launch import launch_command_parser

import ivqa
from tests.data.stand_in_hub import stand_in_hub
from tests.data.test_question_sets import parquet_bytes
from tests.flags import with_flags
from tests.parsing import tiny
from tests.scenes.fixtures import save_image
from tests.scenes.poses import small_propose
from tests.studio import make_studio, reference, save_replies

ROOT = Path(__file__).parents[1]
MODEL_ID = re.compile(r"(HuggingFaceTB|Qwen)/[\w.-]+")
SMALL = "--model tiny/vlm --image-size 64 --dtype float32 --device cpu"
ONE_STEP_EACH = "--set align_steps=1 --bsi-steps 1 --steps 1"
# These take the place of a page's own flags.
TINY_FLAGS = {
    "ivqa eval --model parser:": "--limit 2",
    "ivqa eval ": f"{SMALL} --limit 2 --max-new-tokens 2",
    "ivqa ask": f"{SMALL} --max-new-tokens 2",
    "ivqa audit --model": f"{SMALL} --limit 2 --max-new-tokens 2",
    "ivqa train": f"{SMALL} {ONE_STEP_EACH} --set train_images=2 --set images_per_step=1 --set validation_images=2",
    "ivqa synth": "--images 2 --size 128",
    "ivqa parsing train": "--backbone test_resnet --no-pretrained --image-size 64 --images-per-step 2 --steps 1",
    "ivqa parsing prompt": "--segmenter tiny/sam --limit 1",
    "ivqa parsing trace": "--segmenter tiny/sam",
}
# A pattern for what a command prints, and the files that it writes under --out. The first entry that fits is taken.
RUN = ["results.json", "report.html", "answers.jsonl", "run.json"]
EXPECTED = {
    r"ivqa (eval|score) ": (r"overall +\d", RUN),
    r"ivqa eval-models": (r"smolvlm-500m", ["smolvlm-256m/results.json", "smolvlm-500m/results.json"]),
    r"ivqa audit": (r"refusal +\d+ of \d", ["results.json", "report.html", "findings.csv"]),
    r"ivqa leaderboard": (r"tuned.* \d", []),
    r"ivqa ask .*--out": (r"Wrote replies for 11 photos", ["photos.csv", "photos.html"]),
    r"ivqa push-adapter .*--licence": (r"The adapter is at", []),
    r"ivqa export .*inspect": (r"Wrote .*questions", ["tasks.py", "ivqa_counting.jsonl", "images/*"]),
    r"ivqa compare .*mme": (r"other_choice +\d", []),
    r"ivqa ask": (r"Drew (1 box|\d+ boxes) in", []),
    r"ivqa compare": (r"counting +\d", []),
    r"ivqa train .*--dry-run": (r"⟦.+⟧", []),
    r"ivqa train": (r"The adapter is in", ["log.jsonl", "adapter/adapter_model.safetensors"]),
    r"ivqa merge": (r"The merged model is in", ["config.json", "*.safetensors"]),
    r"ivqa synth": (r"Rendered 2 images", ["000001.jpg", "000001.json", "labels.csv"]),
    r"ivqa inspect": (r"labelme, [1-9]\d* images, [1-9]\d* people", []),
    r"ivqa convert": (r"Wrote 11 images", ["labels.csv", "**/*.json"]),
    r"ivqa review .*--decisions": (r"Wrote 11 images", ["labels.csv", "**/*.jpg"]),
    r"ivqa review": (r"\d+ of 11 images need a decision", ["review.html"]),
    r"ivqa build": (r"Wrote ", ["ivqa.json", "README.md", "**/*.parquet"]),
    r"ivqa push .*--dry-run": (r"Nothing was sent", []),
    r"ivqa push ": (r"Pushed to .* \(private", []),
    r"ivqa withdraw": (r"Withdrew ", []),
    r"ivqa export .*lmms-eval": (r"Wrote .*questions", ["**/*.yaml"]),
    r"ivqa export .*trl": (r"Wrote .*questions", ["**/*.parquet"]),
    r"ivqa parsing score truth": (r"mIoU +100\.00", []),
    r"ivqa parsing score": (r"mIoU +\d", ["results.json", "report.html"]),
    r"ivqa parsing train": (r"The parser is in", ["log.jsonl", "parser/*.safetensors"]),
    r"ivqa parsing push": (r"Nothing was sent(?s:.*)# Human parser", []),
    r"ivqa parsing predict": (r"Wrote predictions for [1-9]", ["classes.json", "semantic/**/*.png", "photos.csv"]),
    r"ivqa parsing prompt": (r"Mask AP", ["results.json", "masks/semantic/**/*.png"]),
    r"ivqa parsing trace": (r"Traced [1-9]", ["labels.csv", "**/*.json"]),
}
OUTPUT_FLAGS = ("--out", "--draw", "--table")


def commands_of(page):
    blocks = re.findall(r"^```(?:ba)?sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    lines = [line for block in blocks for line in block.replace("\\\n", "").splitlines()]
    return [
        shlex.split(line, comments=True) for line in lines if line.startswith(("ivqa", "accelerate", "python eval"))
    ]


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if commands_of(page)]


@pytest.fixture(scope="module")
def readers_files(tmp_path_factory, tiny_smolvlm):
    """What the pages take the reader to have."""
    folder = tmp_path_factory.mktemp("reader")
    clinic = make_studio(folder / "photos/clinic", images=8, first=408)
    make_studio(folder / "photos/test", images=3)
    (folder / "photos/source.yaml").write_text("licence: CC0-1.0\nconsent: yes\ncredit: Our lab\n")
    ivqa.build(folder / "photos", folder / "data")
    shutil.copytree(folder / "data", folder / "DATA")
    for name in ("first", "second", "SOURCE"):
        shutil.copytree(folder / "photos", folder / name)
    for name in ("truth", "predictions"):
        ivqa.convert(folder / "photos", folder / name, "masks")
        shutil.rmtree(folder / name / "person")
    save_replies(folder / "replies.jsonl", folder / "data", reference)
    for name in ("base", "tuned", "seed0", "seed1"):
        ivqa.score_answers(folder / "replies.jsonl", folder / "runs" / name, data=folder / "data")
    save_image(folder / "photo.jpg")
    (folder / "questions.jsonl").write_text('{"image": "photo.jpg", "prompt": "How many crutches?", "gt": 2}\n')
    (folder / "captions.csv").write_text("image,caption\nclinic/408.jpg,A person waves.\n")
    (folder / "experts.csv").write_text("image,question,answer\nphotos/clinic/408.jpg,How many crutches?,2\n")
    rows = [f"{path.relative_to(clinic.parent)},keep first,A" for path in clinic.parent.rglob("*.jpg")]
    (folder / "decisions.csv").write_text("\n".join(["image,decision,reviewer", *rows]))
    shutil.make_archive(folder / "ProPose", "zip", small_propose(tmp_path_factory.mktemp("poses"), images=2))
    (folder / "mme.bin").write_bytes(parquet_bytes(tmp_path_factory.mktemp("mme"), [71, 72], answer=["Yes", "No"]))
    shutil.copytree(tiny_smolvlm, folder / "tiny/vlm")
    tiny.saved(tiny.sam2, folder / "tiny/sam")
    for name in ("train", "eval"):
        shutil.copytree(ROOT / name, folder / name)
    models = folder / "eval/models.yaml"
    small = "limit: 1\n  data: data\n  max_new_tokens: 2"
    models.write_text(re.sub(r"limit: \d+", small, MODEL_ID.sub("tiny/vlm", models.read_text())))
    return folder


def as_ivqa_command(words):
    line = " ".join(words).replace("train/bsi_lora.py", "ivqa train").replace("eval/run.py", "ivqa eval")
    return line[max(line.find("ivqa "), 0) :]


def tiny_flags(words):
    return next((flags.split() for command, flags in TINY_FLAGS.items() if command in as_ivqa_command(words)), [])


def program_of(words):
    """The script or module and its arguments. Real launches of two processes have tests of their own."""
    if words[0] == "accelerate":
        launch = launch_command_parser().parse_args(words[2:])
        assert not launch.config_file or Path(launch.config_file).is_file()
        return [launch.training_script, *launch.training_script_args]
    return words[1:] if words[0] == "python" else words


def exit_status():
    try:
        (runpy.run_module if sys.argv[0] == "ivqa" else runpy.run_path)(sys.argv[0], run_name="__main__")
    except SystemExit as stop:
        return stop.code
    return 0


def outputs_of(words):
    return [Path(value) for flag, value in pairwise(words) if flag in OUTPUT_FLAGS]


def check_outputs(words, printed):
    line = as_ivqa_command(words)
    pattern, files = next((expected for key, expected in EXPECTED.items() if re.match(key, line)), (r"\w", []))
    assert re.search(pattern, printed), f"{line}\n{printed}"
    for out in outputs_of(words):
        assert any(out.iterdir()) if out.is_dir() else out.stat().st_size, line
        assert [name for name in files if not any(out.glob(name))] == [], line
        if files == RUN:
            tasks = json.loads((out / "results.json").read_text())["tasks"]
            assert (
                sum(task["n"] for task in tasks.values()) == len((out / "answers.jsonl").read_text().splitlines()) > 0
            )
            assert all(name in printed for name in tasks), line


@pytest.mark.filterwarnings("ignore:Use 'content=:DeprecationWarning")  # inside huggingface_hub
@pytest.mark.parametrize(
    "page",
    [pytest.param(one, marks=[pytest.mark.exhaustive] * (one.stem == "gpus-and-serving")) for one in PAGES],
    ids=lambda page: page.name,
)
def test_the_commands_of_a_page_do_what_it_says(page, readers_files, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(readers_files, tmp_path / "reader"))
    with stand_in_hub(tmp_path / "hub") as hub:
        hub.add("Soralink/ProPose", False, {"ProPose.zip": Path("ProPose.zip").read_bytes()})
        hub.add("lmms-lab/MME", False, {"data/test-0.parquet": Path("mme.bin").read_bytes()})
        for words in commands_of(page):
            for out in outputs_of(words):  # a page may use one name twice, or make what another takes as given
                shutil.rmtree(out, ignore_errors=True)
            before = set(Path().rglob("*"))
            monkeypatch.setattr("sys.argv", with_flags(program_of(words), tiny_flags(words)))
            status, printed = exit_status(), "".join(capsys.readouterr())
            assert status == 0, f"{shlex.join(words)}\n{printed}"
            check_outputs(words, printed)
            assert "--dry-run" not in words or set(Path().rglob("*")) == before


def test_the_python_page_runs_and_scores(readers_files, tmp_path, monkeypatch):
    code = "\n".join(
        re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.DOTALL | re.MULTILINE)
    )
    code = MODEL_ID.sub("tiny/vlm", code).replace("image_size=512", "image_size=64")
    monkeypatch.chdir(shutil.copytree(readers_files, tmp_path / "reader"))
    with stand_in_hub(tmp_path / "hub"):
        exec(re.sub(r"limit=\d+", 'limit=1, data="data", max_new_tokens=2', code), {"__name__": "page"})
    for run in re.findall(r'"(runs/[\w-]+)"', code):
        assert json.loads(Path(run, "results.json").read_text())["tasks"]["counting"]["n"] > 0
