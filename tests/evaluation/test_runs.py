import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from ivqa.core.errors import IvqaError
from ivqa.core.files import locked_folder
from ivqa.data.build import build
from ivqa.data.loading import open_split
from ivqa.evaluation.ask import ask
from ivqa.evaluation.evaluate import evaluate
from ivqa.evaluation.rescore import score_run
from ivqa.models.function import FunctionModel
from ivqa.models.settings import ModelSettings
from tests.models.server import completion, mock_server
from tests.scenes.fixtures import save_image
from tests.studio import make_studio

ROOT = Path(__file__).parents[2]


class Scripted(FunctionModel):
    def __init__(self, reply="A", breaks_after=None):
        self.calls = []

        def answer(image, prompt):
            if len(self.calls) == breaks_after:
                raise RuntimeError("the model broke")
            self.calls.append((image, prompt))
            return reply(prompt) if callable(reply) else reply

        super().__init__(answer, "scripted")


def lines_of(run):
    return [json.loads(line) for line in (run / "answers.jsonl").read_text().splitlines()]


def replies_of(run):
    return {line["id"]: line["reply"] for line in lines_of(run)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_broken_run_keeps_its_replies_has_no_results_and_resumes(studio_data, tmp_path):
    whole = evaluate(Scripted(), tmp_path / "whole", data=studio_data, limit=5)
    run = tmp_path / "run"
    with pytest.raises(RuntimeError):
        evaluate(Scripted(breaks_after=11), run, data=studio_data, limit=5)
    assert len(lines_of(run)) == 11
    assert not (run / "results.json").exists() and not (run / "report.html").exists()
    with pytest.raises(IvqaError, match="no reply yet"):
        score_run(run)
    with (run / "answers.jsonl").open("a") as file:
        file.write('{"id": "half a li')

    model = Scripted()
    assert evaluate(model, run, data=studio_data, limit=5).tasks == whole.tasks
    assert len(model.calls) == whole.overall.n - 11
    assert len(lines_of(run)) == len(replies_of(run)) == whole.overall.n


def test_the_limit_may_change_and_no_reply_is_lost(studio_data, tmp_path):
    small = evaluate(Scripted(), tmp_path, data=studio_data, limit=2)
    model = Scripted()
    large = evaluate(model, tmp_path, data=studio_data, limit=4)
    assert evaluate(model, tmp_path, data=studio_data, limit=2).tasks == small.tasks == score_run(tmp_path).tasks
    assert len(model.calls) == large.overall.n - small.overall.n
    assert len(lines_of(tmp_path)) == large.overall.n


@pytest.mark.parametrize(
    "change",
    [{"max_new_tokens": 5}, {"boxes": "xyxy_unit"}, {"blind": True}, {"circular": True}, {"tasks": ["action"]}],
    ids=str,
)
def test_replies_are_not_reused_for_other_requests(studio_data, tmp_path, change):
    evaluate(Scripted(), tmp_path, data=studio_data, limit=1)
    before = contents(tmp_path)
    with pytest.raises(IvqaError, match=f"holds another run .*{next(iter(change))}"):
        evaluate(Scripted(), tmp_path, data=studio_data, limit=1, **change)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_replies_are_not_reused_for_other_weights_sizes_or_pixels(tiny_smolvlm, tmp_path):
    from tests.models.tiny import tiny_model

    source, model = make_studio(tmp_path / "source", 2), shutil.copytree(tiny_smolvlm, tmp_path / "model")
    build(source, tmp_path / "data", split="test")

    def run(**changes):
        settings = ModelSettings(model=str(model), dtype="float32", **changes)
        return evaluate(settings, tmp_path / "run", data=tmp_path / "data", max_new_tokens=2)

    run()
    assert run(batch_size=3).overall.n
    for change in ({"image_size": 48}, {"system": "Be brief."}, {"thinking": False}, {"engine": "plain"}):
        with pytest.raises(IvqaError, match=f"{next(iter(change))} was"):
            run(**change)
    save_image(source / "000.jpg", (320, 200), seed=99)
    build(source, tmp_path / "data", split="test")
    with pytest.raises(IvqaError, match="data was"):
        run()
    shutil.copy(tiny_model("smolvlm", tmp_path / "other", seed=1) / "model.safetensors", model)
    with pytest.raises(IvqaError, match="revision was"):
        run()


def tiny_flags(model, data, out, limit):
    flags = {"model": model, "data": data, "out": out, "limit": limit, "dtype": "float32", "max-new-tokens": 12}
    return [f"--{name}={value}" for name, value in flags.items()]


@pytest.fixture(scope="module")
def unbroken(tiny_smolvlm, studio_data, tmp_path_factory):
    run = tmp_path_factory.mktemp("unbroken")
    evaluate(
        ModelSettings(model=str(tiny_smolvlm), dtype="float32"), run, data=studio_data, limit=21, max_new_tokens=12
    )
    assert len(set(replies_of(run).values())) > 20  # or equal replies would prove little
    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    "stop", [signal.SIGKILL, pytest.param(signal.SIGINT, marks=pytest.mark.exhaustive)], ids=lambda stop: stop.name
)
def test_a_killed_run_ends_as_an_unbroken_one(tiny_smolvlm, studio_data, unbroken, tmp_path, cli, stop):
    flags, log = tiny_flags(tiny_smolvlm, studio_data, tmp_path, 21), tmp_path / "answers.jsonl"
    with subprocess.Popen(
        [sys.executable, "-m", "ivqa", "eval", *flags, "--batch-size=2"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),  # a background shell ignores it
    ) as process:
        while process.poll() is None and not (log.exists() and log.read_bytes().count(b"\n") > 10):
            time.sleep(0.005)
        process.send_signal(stop)
        said = process.stderr.read().decode()
    assert process.returncode and not (tmp_path / "results.json").exists()
    assert stop == signal.SIGKILL or ("run the same command" in said and "Traceback" not in said)
    assert cli("eval", *flags).status == 0
    assert replies_of(tmp_path) == replies_of(unbroken)
    assert score_run(tmp_path).tasks == score_run(unbroken).tasks


@pytest.mark.slow
@pytest.mark.exhaustive
def test_two_processes_give_the_answers_of_one_and_go_on_from_its_run(
    tiny_smolvlm, studio_data, unbroken, tmp_path, cli
):
    assert cli("eval", *tiny_flags(tiny_smolvlm, studio_data, tmp_path, 4)).status == 0
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2"]
    command = [
        *launch,
        f"--main_process_port={port}",
        ROOT / "eval/run.py",
        *tiny_flags(tiny_smolvlm, studio_data, tmp_path, 21),
    ]
    environment = os.environ | {"ACCELERATE_USE_CPU": "true"}
    done = subprocess.run([*command, "--batch-size=3"], env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert "among 2 processes" in done.stderr
    assert done.stdout.count("overall") == 1
    assert len(lines_of(tmp_path)) == len(lines_of(unbroken))
    assert replies_of(tmp_path) == replies_of(unbroken)
    assert not list(tmp_path.glob("*part*"))


def test_a_servers_troubles_are_counted_apart_and_only_failures_are_asked_again(
    studio_data, tmp_path, cli, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret")
    troubles = [
        (400, {"error": {"message": "bad request for sk-very-secret"}}),
        completion(None, refusal="I cannot help."),
        completion("Let me think about", "length"),
        completion("Perhaps."),
        completion(None),
    ]
    with mock_server(lambda call: troubles.pop() if troubles and len(server.calls) > 1 else completion("A")) as server:
        flags = [
            "eval",
            "--model=m",
            f"--endpoint={server.url}",
            f"--data={studio_data}",
            "--tasks=action",
            "--limit=9",
        ]
        first = cli(*flags, "--batch-size=1", "--json", "--out", tmp_path)
        action, asked = json.loads(first.out)["tasks"]["action"], len(server.calls)
        assert first.status == 1
        assert [action[name] for name in ("n", "failed", "refused", "truncated", "unparsed")] == [9, 1, 1, 1, 3]
        assert "Incomplete" in (tmp_path / "report.html").read_text()
        assert not any(b"very-secret" in content for content in contents(tmp_path).values())
        assert cli(*flags, "--out", tmp_path).status == 0
        assert len(server.calls) == asked + 1
    assert Counter(line["status"] for line in lines_of(tmp_path)) == {"ok": 8, "refused": 1}


def test_a_server_that_fails_everything_leaves_no_report(studio_data, tmp_path, cli):
    with mock_server(lambda call: (400, {"error": {"message": "no"}})) as server:
        done = cli("eval", "--model=m", "--endpoint", server.url, "--data", studio_data, "--limit=1", "--out", tmp_path)
    assert done.status == 2
    assert not (tmp_path / "report.html").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--tasks=countin"], "Did you mean 'counting'?"),
        (["--split=train"], "Unknown split 'train'"),
        (["--boxes=corners"], "Unknown box convention"),
        (["--model=./no/such/model"], "Unknown model"),
        (["--data=./no/such/data"], "no such folder"),
        (["--image-size=3"], "image_size"),
    ],
)
def test_a_mistake_gets_a_message_and_leaves_nothing(tiny_smolvlm, studio_data, tmp_path, cli, flags, message):
    given = {
        flag.partition("=")[0]: flag for flag in [*tiny_flags(tiny_smolvlm, studio_data, tmp_path / "run", 1), *flags]
    }
    done = cli("eval", *given.values())
    assert (done.status, message in done.err, (tmp_path / "run").exists()) == (2, True, False)


def test_a_folder_in_use_or_with_other_files_is_refused(studio_data, tmp_path):
    with locked_folder(tmp_path), pytest.raises(IvqaError, match="another ivqa command"):
        evaluate(Scripted(), tmp_path, data=studio_data, limit=1)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(IvqaError, match="holds other files"):
        evaluate(Scripted(), tmp_path, data=studio_data, limit=1)


def test_bad_first_replies_are_reported_before_the_run_ends(studio_data, tmp_path, capsys):
    with pytest.raises(RuntimeError):
        evaluate(Scripted("[1200,1500,1900,1800]", 12), tmp_path, data=studio_data, tasks=["device_grounding"])
    assert "try --boxes" in capsys.readouterr().err
    evaluate(Scripted(), tmp_path / "fine", data=studio_data, tasks=["action"])
    assert "Warning" not in capsys.readouterr().err


def test_blind_shows_no_image(studio_data, tmp_path):
    model = Scripted()
    assert evaluate(model, tmp_path, data=studio_data, limit=2, blind=True).controls == ["blind"]
    assert {image for image, _ in model.calls} == {None}


def test_circular_fails_a_fixed_letter_and_passes_fixed_words(studio_data, tmp_path):
    def score(reply, name, **options):
        return evaluate(Scripted(reply), tmp_path / name, data=studio_data, tasks=["action"], **options).tasks["action"]

    by_letter = score("A", "letter", circular=True)
    assert (by_letter.value, by_letter.n, by_letter.chance) == (0, 60, 0.25**4)
    assert score("A", "plain").value > 0
    cooks = sum(case.question.answer == "cooking" for case in open_split(studio_data).cases())
    assert score("cooking", "words", circular=True).value == cooks / 60 > 0
    assert score_run(tmp_path / "words").tasks["action"].value == cooks / 60


@pytest.mark.slow
def test_likelihood_makes_every_choice_readable(tiny_smolvlm, studio_data, tmp_path):
    results = evaluate(tiny_smolvlm, tmp_path, data=studio_data, tasks=["action"], limit=4, likelihood=True)
    assert (results.tasks["action"].n, results.tasks["action"].unparsed) == (4, 0)


def test_ask_draws_boxes_on_the_upright_image(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (200, 100), "white").save(tmp_path / "turned.jpg", exif=exif)
    asked = ask(Scripted("[100,500,600,900]"), tmp_path / "turned.jpg", "Where?", draw=tmp_path / "boxes.png")
    assert asked.boxes == [(10, 100, 60, 180)]
    assert Image.open(tmp_path / "boxes.png").getpixel((30, 180)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("reply", "drawn"), [("none", "0 boxes"), ("[0,0,500,500]", "1 box"), ("[0,0,500,500] [0,500,500,900]", "2 boxes")]
)
def test_ask_says_how_many_boxes_it_drew(cli, tmp_path, reply, drawn):
    save_image(tmp_path / "a.jpg")
    with mock_server(lambda call: completion(reply)) as server:
        model = ["--model=m", "--endpoint", server.url]
        done = cli("ask", tmp_path / "a.jpg", "Where?", *model, "--draw", tmp_path / "boxes.png")
    assert f"Drew {drawn} in" in done.err


@pytest.mark.slow
def test_a_run_says_which_engine_it_fell_back_to(tiny_smolvlm, studio_data, tmp_path, monkeypatch):
    monkeypatch.setattr("ivqa.models.local.why_not_shared", lambda vlm: "it is tested so")
    for _ in range(2):
        evaluate(tiny_smolvlm, tmp_path, data=studio_data, limit=1, max_new_tokens=1)
        record = json.loads((tmp_path / "run.json").read_text())
        assert (record["engine"], record["engine_used"]) == ("shared", "plain")


@pytest.mark.parametrize(("images", "is_marked"), [(5, True), (60, False)])
def test_the_table_marks_scores_on_few_images(studio_data, tmp_path, monkeypatch, cli, images, is_marked):
    monkeypatch.setenv("HOME", str(tmp_path))
    evaluate(lambda image, prompt: "1", "~/run", data=studio_data, tasks=["counting"], limit=images)
    assert ("]~" in cli("score", tmp_path / "run").out) == is_marked


@pytest.mark.parametrize(
    ("name", "whole", "damaged"),
    [
        ("questions.jsonl", '"task": "counting"', '"task": "x"'),
        ("questions.jsonl", '"size": [320', '"size": [0'),
        ("answers.jsonl", '"frame": [320', '"frame": [0'),
        ("results.json", '"load_s": ', '"load_s": Infinity, "was": '),
    ],
)
def test_a_damaged_run_is_named(studio_data, tmp_path, cli, name, whole, damaged):
    evaluate(lambda image, prompt: "1", tmp_path, data=studio_data, tasks=["counting"], limit=1)
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(whole, damaged))
    done = cli("score", tmp_path)
    assert (done.status, name in done.err) == (2, True)
