import base64
import io
import socket
import threading
import time
from email.utils import formatdate

import httpx
import pytest
from PIL import Image

from ivqa.core.errors import IvqaError
from ivqa.models import client
from ivqa.models.loading import describe_model, load_model
from ivqa.models.protocol import Prompt, Request
from ivqa.models.settings import ModelSettings
from ivqa.scoring.replies import read_reply
from tests.models.asking import replies
from tests.models.server import completion, mock_server
from tests.models.tiny import drawn_image

KEY = "sk-test-0123456789"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(client, "FIRST_WAIT_S", 0.001)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


def ask(url, texts, image=None, **options):
    model = load_model(ModelSettings(**{"model": "my-vlm", "endpoint": url} | options))
    return replies(model, [Request(image, [Prompt(text, text, 9) for text in texts])])


def sent_image(call):
    kind, data = call.body["messages"][-1]["content"][0]["image_url"]["url"].split(";base64,")
    image = Image.open(io.BytesIO(base64.b64decode(data)))
    assert kind == f"data:image/{image.format.lower()}"
    return image


def test_a_request_has_the_image_first_the_key_and_no_needless_field():
    image = drawn_image(0)
    with mock_server(lambda call: completion(" two ")) as server:
        reply = ask(server.url, ["How many?"], image)["How many?"]
    (call,) = server.calls
    assert (call.path, call.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert call.body | {"messages": 1} == {"model": "my-vlm", "messages": 1, "max_tokens": 9, "temperature": 0}
    assert sent_image(call).tobytes() == image.tobytes()
    assert (reply.text, reply.status, reply.frame) == ("two", "ok", image.size)
    assert reply.served == {"model": "served-1", "usage": {"total_tokens": 7}}


def test_system_text_thinking_and_request_fields_are_sent():
    with mock_server(lambda call: completion("ok")) as server:
        ask(server.url, ["?"], system="Be brief.", thinking=False, request_fields={"temperature": None, "seed": 1})
    body = server.calls[0].body
    assert body["messages"][0] == {"role": "system", "content": "Be brief."}
    assert (body["chat_template_kwargs"], body["seed"], "temperature" in body) == ({"enable_thinking": False}, 1, False)


@pytest.mark.parametrize(
    ("model", "image_size", "size", "sent"),
    [
        ("my-vlm", 512, (1920, 1080), (512, 288)),
        ("my-vlm", None, (1920, 1080), (1568, 882)),
        # What Qwen2.5-VL's processor makes of these sizes when max_pixels is 1,003,520.
        ("Qwen/Qwen2.5-VL-7B-Instruct", None, (640, 480), (644, 476)),
        ("Qwen/Qwen2.5-VL-7B-Instruct", None, (1920, 1080), (1316, 728)),
        ("Qwen/Qwen2.5-VL-7B-Instruct", None, (1000, 1000), (980, 980)),
    ],
)
def test_frame_is_the_size_that_was_sent_and_no_exif_goes_with_it(model, image_size, size, sent):
    image, exif = Image.new("RGB", size), Image.Exif()
    exif[274] = 6
    image.info["exif"] = exif.tobytes()
    with mock_server(lambda call: completion("ok")) as server:
        reply = ask(server.url, ["?"], image, model=model, image_size=image_size)["?"]
    assert reply.frame == sent_image(server.calls[0]).size == sent
    assert not sent_image(server.calls[0]).getexif()


def test_requests_run_concurrently_up_to_the_batch_size():
    together, lock, active, most = threading.Barrier(4, timeout=10), threading.Lock(), set(), []

    def respond(call):
        with lock:
            active.add(call.text)
            most.append(len(active))
        together.wait()
        active.discard(call.text)
        return completion(call.text)

    with mock_server(respond) as server:
        answered = ask(server.url, "abcdefghijkl", batch_size=4)
    assert all(reply.text == name for name, reply in answered.items())
    assert max(most) == 4


def test_passing_faults_lose_no_question():
    def respond(call):
        if call.attempt > 1:
            return completion(call.text)
        if call.text == "slow":
            time.sleep(1.5)
        return (int(call.text), {"error": "later"}) if call.text.isdigit() else (200, "<html>Gateway</html>")

    with mock_server(respond) as server:
        answered = ask(server.url, ["408", "409", "429", "500", "503", "slow", "page"], timeout=1)
    assert all((reply.text, reply.status) == (name, "ok") for name, reply in answered.items())
    assert len(server.calls) == 2 * len(answered)


def test_failures_refusals_cut_offs_and_empty_replies_are_kept_apart():
    script = {
        "down": (500, {"error": f"no luck for {KEY}"}),
        "too long": (400, {"error": "context length"}),
        "blocked": (400, {"error": {"code": "content_policy_violation"}}),
        "refused": completion(None, refusal="I cannot help."),
        "filtered": completion("", "content_filter"),
        "still thinking": completion(None, "length", reasoning="Hmm"),
        "null": completion(None),
        "no message": (200, {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
        "unsafe": completion("The person", "SAFETY"),
        "misfiled": completion(None, reasoning_content="2"),
        "parts": completion([{"type": "text", "text": "tw"}, {"type": "text", "text": "o"}], "eos"),
    }
    with mock_server(lambda call: script[call.text]) as server:
        answered = ask(server.url, script)
    assert {name: (reply.status, reply.text, reply.finish_reason) for name, reply in answered.items()} == {
        "down": ("failed", "", 'HTTP 500: {"error": "no luck for ***"}'),
        "too long": ("failed", "", 'HTTP 400: {"error": "context length"}'),
        "blocked": ("refused", "", "content_filter"),
        "refused": ("refused", "I cannot help.", "stop"),
        "filtered": ("refused", "", "content_filter"),
        "still thinking": ("ok", "", "length"),
        "null": ("ok", "", "stop"),
        "no message": ("refused", "", "content_filter: PROHIBITED_CONTENT"),
        "unsafe": ("refused", "The person", "SAFETY"),
        "misfiled": ("ok", "2", "stop"),
        "parts": ("ok", "two", "eos"),
    }
    assert sum(call.text == "down" for call in server.calls) == client.ATTEMPTS
    assert sum(call.text == "too long" for call in server.calls) == 1


@pytest.mark.parametrize(
    ("status", "said", "message"),
    [
        (401, "bad key", "OPENAI_API_KEY"),
        (400, "API key not valid.", "OPENAI_API_KEY"),
        (403, "Forbidden", "Forbidden.*OPENAI_API_KEY"),
        (403, "Key limit exceeded", "no credit"),
        (404, "no such model", "--model"),
        (429, "insufficient_quota", "no credit"),
        (400, "Your credit balance is too low", "no credit"),
    ],
)
def test_a_fault_that_every_question_would_meet_stops_the_run_at_once(status, said, message):
    with mock_server(lambda call: (status, f"{said} {KEY}")) as server, pytest.raises(IvqaError, match=message) as stop:
        ask(server.url, map(str, range(100)), batch_size=2)
    assert len(server.calls) <= 2
    assert KEY not in str(stop.value)


def test_a_server_that_fails_everything_stops_the_run():
    with mock_server(lambda call: (400, "no images")) as server, pytest.raises(IvqaError, match=r"in a row.*no images"):
        ask(server.url, map(str, range(200)))
    assert len(server.calls) < 60


def test_a_dead_server_stops_the_run():
    with socket.socket() as unused, pytest.raises(IvqaError, match="cannot be reached"):
        unused.bind(("127.0.0.1", 0))  # ours, and not listening
        ask(f"http://127.0.0.1:{unused.getsockname()[1]}", ["?"])


def test_fields_that_a_reasoning_model_rejects_are_replaced_once_for_all(capsys):
    def respond(call):
        if "max_tokens" in call.body:
            return 400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
        if "temperature" in call.body:
            return 400, "Unsupported value: 'temperature'"
        return completion(str(call.body["max_completion_tokens"]))

    with mock_server(respond) as server:
        answered = ask(server.url, "abc", batch_size=1)
    assert ([reply.text for reply in answered.values()], len(server.calls)) == (["9"] * 3, 5)
    assert "will vary" in capsys.readouterr().err


def test_a_complaint_that_echoes_the_request_costs_later_ones_no_field():
    with mock_server(lambda call: (400, f"too long: {call.body}") if call.text == "a" else completion("ok")) as server:
        answered = ask(server.url, "ab", batch_size=1, thinking=False)
    assert (answered["a"].status, answered["b"].text) == ("failed", "ok")
    assert (server.calls[-1].body["temperature"], server.calls[-1].body["reasoning_effort"]) == (0, "none")


def test_a_users_own_reasoning_effort_is_never_replaced():
    with mock_server(lambda call: (400, "reasoning_effort cannot be 'high'")) as server:
        assert ask(server.url, "a", thinking=False, request_fields={"reasoning_effort": "high"})["a"].status == "failed"
    assert [call.body["reasoning_effort"] for call in server.calls] == ["high"]


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
@pytest.mark.parametrize(
    ("content", "finish_reason", "thinking", "text"),
    [(None, "stop", False, "2"), (None, "length", False, ""), (None, "stop", True, ""), ("3", "stop", None, "3")],
)
def test_reasoning_is_saved_and_is_the_answer_only_if_misfiled(field, content, finish_reason, thinking, text):
    with mock_server(lambda call: completion(content, finish_reason, **{field: "2"})) as server:
        reply = ask(server.url, "a", thinking=thinking)["a"]
    assert (reply.text, reply.served["reasoning"]) == (text, "2")


def test_a_wordy_model_that_does_not_think_keeps_its_budget_and_is_probed_once():
    def respond(call):
        return completion("Two hands are", "length") if call.body["max_tokens"] == 9 else completion("Two hands, no?")

    with mock_server(respond) as server:
        answered = ask(server.url, "abc")
    assert {(reply.text, reply.finish_reason) for reply in answered.values()} == {("Two hands are", "length")}
    assert sorted(call.body["max_tokens"] for call in server.calls) == [9, 9, 9, 9 + 4096]


@pytest.mark.parametrize(("thinking_tokens", "budgets"), [(None, [9, 4105, 4105]), (50, [59, 59]), (0, [9, 9])])
def test_thinking_has_a_budget_of_its_own(thinking_tokens, budgets):
    with mock_server(lambda call: completion(None, "length", reasoning="Hmm")) as server:
        ask(server.url, "ab", batch_size=1, thinking_tokens=thinking_tokens)
    assert [call.body["max_tokens"] for call in server.calls] == budgets


def test_unmarked_thinking_that_is_cut_off_is_no_answer():
    script = {"a": completion("Maybe 3.</think>2"), "b": completion("I count 3", "length")}
    with mock_server(lambda call: script[call.text]) as server:
        answered = ask(server.url, script, batch_size=1)
    assert [read_reply("count", reply.text) for reply in answered.values()] == [2, None]


def test_retry_after_is_obeyed_within_a_bound():
    def wait(value):
        return client.asked_wait(httpx.Headers({"Retry-After": value}))

    assert wait(formatdate(time.time() + 60, usegmt=True)) == pytest.approx(60, abs=5)
    assert [wait(value) for value in ["86400", "-1", "soon"]] == [client.LONGEST_ASKED_WAIT_S, 0, None]
    for body in ('[{"error": {"details": [{"retryDelay": "17s"}]}}]', "Quota exceeded. Please retry in 17.0s."):
        assert client.asked_wait(httpx.Headers(), body) == 17
    times = []

    def respond(call):
        times.append(time.monotonic())
        return (429, "", {"Retry-After": "0.3"}) if call.attempt == 1 else completion("ok")

    with mock_server(respond) as server:
        ask(server.url, ["?"])
    assert times[1] - times[0] >= 0.3


def test_no_key_reaches_the_identity():
    described = describe_model(ModelSettings(model="gemini-2.5-pro", endpoint=f"http://127.0.0.1/v1?key={KEY}"))
    assert (described.endpoint, described.boxes) == ("http://127.0.0.1/v1", "yxyx_1000")
    assert KEY not in described.model_dump_json()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"endpoint": "localhost:8000"}, "not a web address"),
        ({"endpoint": f"http://me:{KEY}@127.0.0.1"}, "OPENAI_API_KEY"),
        ({"endpoint": "http://127.0.0.1", "adapter": "runs/tuned"}, "--adapter has no effect"),
    ],
)
def test_settings_that_cannot_work_are_refused(options, message):
    with pytest.raises(IvqaError, match=message) as stop:
        describe_model(ModelSettings(model="my-vlm", **options))
    assert KEY not in str(stop.value)


def test_an_endpoint_cannot_score_by_likelihood():
    with mock_server(lambda call: completion("A")) as server, pytest.raises(IvqaError, match="only with a local"):
        model = load_model(ModelSettings(model="my-vlm", endpoint=server.url))
        list(model.answer([Request(None, [Prompt("a", "?", 8, ("A", "B"))])]))
    assert not server.calls
