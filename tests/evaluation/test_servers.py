import json
import threading

import pytest
import yaml
from PIL import Image

import ivqa
from ivqa.evaluation.run_folder import RunFolder
from ivqa.models import client
from tests.evaluation import providers
from tests.evaluation.providers import perfect_server
from tests.models.server import completion, mock_server

# Each model, and whether it thinks by default, with --thinking on, and with --thinking off.
SERVED = [
    (providers.openai, "gpt-4o", (False, False, False)),
    (providers.openai, "gpt-5", (True, True, True)),
    (providers.openai, "gpt-5.1", (True, True, False)),
    (providers.anthropic, "claude-sonnet-4-5", (False, True, False)),
    (providers.anthropic, "claude-opus-4-7", (False, True, False)),
    (providers.gemini, "gemini-2.5-flash", (True, True, False)),
    (providers.gemini, "gemini-2.5-pro", (True, True, True)),
    (providers.vllm, "with-parser", (True, True, False)),
    (providers.vllm, "no-parser", (True, True, False)),
    (providers.vllm, "wrong-parser", (True, True, False)),
    (providers.ollama, "qwen3-vl:8b", (True, True, False)),
    (providers.ollama, "llava", (False, False, False)),
]


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(client, "FIRST_WAIT_S", 0.001)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


@pytest.mark.parametrize(("provider", "name", "thinks"), SERVED, ids=[name for _, name, _ in SERVED])
def test_a_perfect_model_gets_a_full_score_from_each_provider(studio_data, tmp_path, provider, name, thinks):
    convention = "yxyx_1000" if provider is providers.gemini else "xyxy_1000"
    with perfect_server(provider, studio_data, convention, limit=2) as server:
        for thinking, has_thought in zip((None, True, False), thinks, strict=True):
            model = ivqa.ModelSettings(model=name, endpoint=server.url, thinking=thinking)
            results = ivqa.evaluate(model, tmp_path / str(thinking), data=studio_data, limit=2)
            assert set(results.to_pandas("questions").outcome) == {"correct"}
            assert (len(results.tasks), results.overall.value) == (8, 1)
            tokens = ivqa.leaderboard([tmp_path / str(thinking)]).groups[0].rows[0].tokens
            assert tokens.input == results.overall.n * providers.PROMPT_TOKENS
            assert (tokens.output > results.overall.n * providers.count(providers.THOUGHT)) == has_thought


def long_run(server, data, out, *flags):
    return ["eval", "--model=m", "--endpoint", server.url, "--data", data, "--limit=9", "--out", out, *flags]


@pytest.mark.parametrize(
    ("response", "remedy"),
    [
        (completion("I am a language model."), "--system"),
        (completion(None, "length", reasoning_content="2"), "--thinking-tokens"),
        (completion(None, "content_filter"), "--system"),
        ((400, "This model takes no image."), "takes no image"),
    ],
    ids=["unreadable", "thinking", "refused", "failed"],
)
def test_a_long_run_stops_after_a_trial_with_no_readable_reply(studio_data, tmp_path, cli, response, remedy):
    with mock_server(lambda call: response) as server:
        done = cli(*long_run(server, studio_data, tmp_path / "run"))
    assert (done.status, remedy in done.err, "--likelihood" in done.err) == (2, True, False)
    assert len({json.dumps(call.body["messages"]) for call in server.calls}) == 8
    assert not (tmp_path / "run").exists()


def test_a_model_that_can_do_one_task_passes_the_trial(studio_data, tmp_path, cli):
    with mock_server(lambda call: completion("2" if "with a number" in call.text else "Hello.")) as server:
        assert cli(*long_run(server, studio_data, tmp_path / "run")).status == 0


def test_trial_replies_are_kept_and_the_trial_can_be_waived(studio_data, tmp_path, cli):
    with mock_server(lambda call: completion("1")) as server:
        done = cli(*long_run(server, studio_data, tmp_path / "kept", "--json"))
    assert len(server.calls) == json.loads(done.out)["overall"]["n"] > 50
    with mock_server(lambda call: completion("Hello.")) as server:
        assert cli(*long_run(server, studio_data, tmp_path / "waived", "--no-trial")).status == 0


@pytest.fixture
def run_list(studio_data, tmp_path, cli, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-the-first")
    monkeypatch.setenv("OTHER_KEY", "sk-for-the-other")

    def run(**models):
        shared = {"data": str(studio_data), "limit": 1, "max_new_tokens": 5}
        entries = {name: {"model": name} | entry for name, entry in models.items()}
        (tmp_path / "list.yaml").write_text(yaml.safe_dump({"shared": shared, "models": entries}, sort_keys=False))
        return cli("eval-models", tmp_path / "list.yaml", "--out", tmp_path / "runs")

    return run


def keys_of(server):
    return {(call.body["model"], call.headers["Authorization"]) for call in server.calls}


def test_each_server_of_a_list_gets_its_own_key_or_none(run_list, tmp_path):
    with mock_server(lambda call: completion("1")) as first, mock_server(lambda call: completion("1")) as second:
        done = run_list(
            a={"endpoint": first.url, "api_key_env": "OPENAI_API_KEY"},
            b={"endpoint": second.url, "api_key_env": "OTHER_KEY"},
            c={"endpoint": second.url},
        )
    assert done.status == 0
    assert keys_of(first) == {("a", "Bearer sk-for-the-first")}
    assert keys_of(second) == {("b", "Bearer sk-for-the-other"), ("c", None)}
    assert not any(b"sk-for" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_one_server_gets_the_usual_key_and_each_entry_its_own_options(run_list, tmp_path):
    with mock_server(lambda call: completion("1")) as server:
        done = run_list(
            a={"endpoint": server.url}, b={"endpoint": server.url + "/", "max_new_tokens": 7, "boxes": "xyxy_100"}
        )
    assert keys_of(server) == {(name, "Bearer sk-for-the-first") for name in "ab"}
    assert {(call.body["model"], call.body["max_tokens"]) for call in server.calls} == {("a", 5), ("b", 7)}
    assert "boxes differs: xyxy_1000 in a; xyxy_100 in b" in done.out
    assert (tmp_path / "runs/leaderboard.html").is_file()


def test_a_server_that_was_sent_no_key_says_what_to_add(run_list, tmp_path):
    with mock_server(lambda call: (401, "no key")) as first, mock_server(lambda call: completion("1")) as second:
        done = run_list(a={"endpoint": first.url}, b={"endpoint": second.url})
    assert (done.status, "api_key_env" in done.err, keys_of(first)) == (2, True, {("a", None)})
    assert not (tmp_path / "runs/a").exists()


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"api_key_env": "NO_SUCH_KEY"}, "list.yaml: b: NO_SUCH_KEY is not set"),
        ({"api_key_env": "sk_pasted_key"}, "not a key"),
        ({"api_key": "sk_pasted_key"}, "models.b.api_key"),
        ({"boxes": "corners"}, "list.yaml: b: Unknown box convention"),
        ({"price": 3}, "models.b.price"),
    ],
)
def test_a_mistake_in_the_last_entry_stops_the_list_before_it_starts(run_list, entry, message):
    with mock_server(lambda call: completion("1")) as server:
        done = run_list(a={"endpoint": server.url}, b={"endpoint": server.url} | entry)
    assert (done.status, message in done.err, "sk_pasted" in done.err, server.calls) == (2, True, False, [])


def call_them_ok(path, finish_reason):
    """The first two replies, as version 0.1.0 saved those that a server broke off."""
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    lines[:2] = [line | {"status": "ok", "finish_reason": finish_reason} for line in lines[:2]]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_a_saved_reply_that_broke_off_is_no_answer_and_is_asked_again(studio_data, tmp_path, cli):
    run, data = tmp_path / "run", ["--data", studio_data, "--tasks=action", "--limit=4"]
    with mock_server(lambda call: completion("A")) as server:
        command = ["eval", "--model=m", "--endpoint", server.url, *data, "--out", run]
        assert cli(*command).status == 0
        call_them_ok(run / "answers.jsonl", "abort")
        scored = cli("score", run, "--json")
        given = cli("score", "--answers", run / "answers.jsonl", *data, "--out", tmp_path / "given", "--json")
        assert [json.loads(one.out)["tasks"]["action"]["failed"] for one in (scored, given)] == [2, 2]
        assert scored.status == 1
        assert (cli(*command, "--timeout=50").status, len(server.calls)) == (0, 4 + 2)


def test_a_grade_that_broke_off_is_no_grade_and_is_asked_again(studio_data, tmp_path, cli):
    ivqa.evaluate(lambda image, prompt: "A person.", tmp_path, data=studio_data, tasks=["description"], limit=9)
    replies = [completion("1", "error")]
    with mock_server(lambda call: replies[-1]) as server:
        command = ["score", tmp_path, "--judge=j", "--judge-endpoint", server.url, "--json"]
        done = cli(*command)
        assert (done.status, "the judge's requests failed" in done.err) == (2, True)
        replies.append(completion("5"))
        assert json.loads(cli(*command).out)["judge"]["tasks"]["description"]["value"] == 5
        RunFolder(tmp_path).grades.compact()
        call_them_ok(tmp_path / "judge.jsonl", "network_error")
        server.calls.clear()
        assert (cli(*command).status, len(server.calls)) == (0, 2)


@pytest.mark.parametrize("command", ["eval", "eval-models", "ask", "score"])
def test_each_command_gives_up_on_a_hung_server_after_its_timeout(studio_data, tmp_path, cli, command):
    released, run, data = threading.Event(), tmp_path / "run", {"data": str(studio_data), "tasks": ["description"]}
    with mock_server(lambda call: released.wait(30) and completion("1")) as server:
        model = {"model": "m", "endpoint": server.url}
        (tmp_path / "list.yaml").write_text(yaml.safe_dump({"shared": data | {"limit": 1}, "models": {"m": model}}))
        Image.new("RGB", (32, 32)).save(tmp_path / "photo.png")
        ivqa.evaluate(lambda image, prompt: "A person.", tmp_path / "texts", **data, limit=1)
        served = ["--model=m", "--endpoint", server.url]
        flags = {
            "eval": [*served, "--data", studio_data, "--limit=1", "--out", run],
            "eval-models": [tmp_path / "list.yaml", "--out", run],
            "ask": [tmp_path / "photo.png", "What?", *served],
            "score": [tmp_path / "texts", "--judge=j", "--judge-endpoint", server.url],
        }
        done = cli(command, *flags[command], "--timeout=0.05")
        released.set()
    assert (done.status, "timed out after 0.05 s" in done.err) == (2, True)
