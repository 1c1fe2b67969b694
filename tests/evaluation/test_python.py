"""What a program or a notebook does with ivqa."""

import json

import pytest
from PIL import Image

import ivqa
from ivqa import IvqaError, Reply


@pytest.fixture
def count(studio_data, tmp_path):
    def evaluate(model, name="run", **options):
        return ivqa.evaluate(
            model, tmp_path / name, **{"data": studio_data, "tasks": ["counting"], "limit": 4} | options
        )

    return evaluate


class Backwards:
    def answer(self, requests):
        prompts = [prompt for request in requests for prompt in request.prompts]
        return (Reply(prompt.id, "1") for prompt in reversed(prompts))


def test_any_object_of_the_protocol_is_a_model(count):
    results = count(Backwards())
    assert results.model.model == "Backwards"
    assert results.tasks == count(lambda image, prompt: "1", "function").tasks
    assert ivqa.ask(Backwards(), Image.new("RGB", (8, 8)), "How many?").reply == "1"


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        (lambda prompts: [Reply(one.id, "1") for one in prompts[1:]], "gave no reply to"),
        (lambda prompts: [Reply(one.id, "1") for one in prompts * 2], "Yield one Reply"),
        (lambda prompts: [Reply(one.id, 1) for one in prompts], "Yield one Reply"),
        (lambda prompts: ["1" for _ in prompts], "Yield one Reply"),
    ],
    ids=["too few", "twice", "no text", "no reply"],
)
def test_a_model_that_breaks_the_protocol_is_told(count, replies, message):
    class Careless:
        def answer(self, requests):
            return replies([prompt for request in requests for prompt in request.prompts])

    with pytest.raises(IvqaError, match=message):
        count(Careless())


def test_something_that_is_no_model_is_told_what_one_is(count):
    with pytest.raises(IvqaError, match="A dict is no model"):
        count({"model": "mine"})


@pytest.mark.slow
def test_one_loaded_model_serves_several_calls_and_resumes_a_run_of_its_settings(count, tiny_smolvlm, monkeypatch):
    small = {"image_size": 64, "dtype": "float32"}
    count(ivqa.ModelSettings(model=str(tiny_smolvlm), **small), limit=1, max_new_tokens=2)
    model = ivqa.load_model(tiny_smolvlm, **small)
    monkeypatch.setattr("transformers.PreTrainedModel.from_pretrained", None)
    resumed, whole = (count(model, name, limit=2, max_new_tokens=2) for name in ("run", "whole"))
    assert 0 < resumed.timing.questions < whole.timing.questions
    assert resumed.to_pandas("questions").equals(whole.to_pandas("questions"))


@pytest.mark.slow
def test_auto_keeps_the_dtype_that_a_run_began_with(count, tiny_smolvlm):
    count(ivqa.ModelSettings(model=str(tiny_smolvlm), dtype="float16"), limit=1, max_new_tokens=1)
    assert count(tiny_smolvlm, limit=1, max_new_tokens=1).model.dtype == "float16"


def test_a_resumed_run_takes_its_data_from_its_record(count, tmp_path):
    begun = count(Backwards(), limit=1)
    assert count(Backwards(), data=None).data == begun.data


@pytest.mark.slow
def test_a_run_on_version_1_of_the_benchmark_goes_on_with_it(count):
    count(Backwards(), data="built-in@1", limit=1)
    assert [count(Backwards(), name, data=None, limit=1).data.source[-2:] for name in ("run", "new")] == ["v1", "v2"]


def test_progress_counts_each_question_and_those_saved_earlier(count):
    calls = []
    first, second = (count(Backwards(), limit=limit, progress=lambda *call: calls.append(call)) for limit in (2, 4))
    totals = [first.overall.n] * first.overall.n + [second.overall.n] * (second.overall.n - first.overall.n)
    assert calls == list(enumerate(totals, 1))


def test_another_revision_of_a_function_or_an_object_does_not_get_the_old_score(count):
    count(ivqa.FunctionModel(lambda image, prompt: "1", "mine", revision="a"))
    assert count(ivqa.FunctionModel(lambda image, prompt: "1", "mine", revision="a")).images == 4
    with pytest.raises(IvqaError, match=r"holds another run \(revision was code:a, is code:b"):
        count(ivqa.FunctionModel(lambda image, prompt: "2", "mine", revision="b"))
    count(model := Backwards(), "object")
    model.revision = 2
    with pytest.raises(IvqaError, match="is code:2"):
        count(model, "object")


def test_a_function_whose_data_may_have_changed_is_told_that_replies_are_old(count, capsys):
    for reply in "12":
        assert "gave before" not in capsys.readouterr().err
        count(lambda image, prompt: reply)  # noqa: B023
    assert "replies are those that" in capsys.readouterr().err


def test_a_function_that_crashed_goes_on_once_mended_with_a_warning(count, capsys):
    replies = iter("111")
    with pytest.raises(RuntimeError):
        count(ivqa.FunctionModel(lambda image, prompt: next(replies), "mine"))
    results = count(ivqa.FunctionModel(lambda image, prompt: "2", "mine"))
    assert results.timing.questions == results.overall.n - 3
    assert "3 replies are those that mine gave before" in capsys.readouterr().err


@pytest.mark.parametrize("revision", [None, "code:0123456789abcdef"])
def test_a_functions_run_of_an_earlier_release_goes_on(count, tmp_path, revision):
    count(Backwards(), limit=1)
    record = json.loads((tmp_path / "run/run.json").read_text())
    record["model"]["revision"] = revision
    (tmp_path / "run/run.json").write_text(json.dumps(record))
    assert count(Backwards()).images == 4


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "P", "CMYK"])
def test_ask_takes_a_pil_image_as_a_viewer_shows_it(mode):
    image = Image.new(mode, (200, 100))
    image.getexif()[0x0112] = 6
    assert ivqa.ask(lambda seen, prompt: f"{seen.mode} {seen.size}", image, "?").reply == "RGB (100, 200)"
    assert (image.size, image.getexif()[0x0112]) == ((200, 100), 6)


def test_a_drawing_never_replaces_the_file_of_a_pil_image(tmp_path):
    Image.new("RGB", (20, 10)).save(tmp_path / "photo.png")
    with Image.open(tmp_path / "photo.png") as image, pytest.raises(IvqaError, match="not the image's own"):
        ivqa.ask(Backwards(), image, "Where?", draw=tmp_path / "photo.png")


def test_data_frames_have_the_tasks_and_the_questions_that_make_their_scores(count):
    results = count(lambda image, prompt: "[0,0,600,600] 1", tasks=["device_grounding", "counting"], limit=12)
    tasks, questions = results.to_pandas(), results.to_pandas("questions")
    assert list(tasks.index) == ["device_grounding", "counting", "overall"]
    assert tuple(tasks.loc["overall", ["value", "ci_low", "ci_high"]]) == (results.overall.value, *results.overall.ci)
    assert tasks.pointing["device_grounding"] == results.tasks["device_grounding"].pointing
    assert (len(questions), questions.index.is_unique) == (results.overall.n, True)
    sums = questions.groupby("task")[["earned", "possible"]].sum()
    assert dict(sums.earned / sums.possible) == pytest.approx(dict(tasks.value[:2]))


def test_results_comparisons_and_leaderboards_show_as_tables_with_names_as_text(count, tmp_path):
    results = count(ivqa.FunctionModel(lambda image, prompt: "1", "<b>one"), "<b>one")
    count(lambda image, prompt: "2", "two")
    runs = [tmp_path / "<b>one", tmp_path / "two"]
    for shown in (results, ivqa.compare(runs), ivqa.leaderboard(runs)):
        page = shown._repr_html_()
        assert "<table>" in page and "&lt;b&gt;one" in page and "<b>" not in page
        assert f"{results.tasks['counting'].value:.2f}" in page
    assert ivqa.compare(runs).to_pandas().loc[("<b>one", "counting"), "value"] == results.tasks["counting"].value


def test_the_version_is_printed(cli):
    assert cli("--version").out == f"ivqa {ivqa.__version__}\n"
