"""A server's fault is not the model's: broken-off replies, moderation, rate limits and silence."""

import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import pytest

from ivqa.core.errors import IvqaError
from ivqa.models import client, endpoint, pace
from ivqa.models.loading import load_model
from ivqa.models.protocol import Prompt, Request
from tests.models.server import Server, completion, mock_server
from tests.models.test_endpoint import ask


@pytest.fixture(autouse=True)
def loopback(monkeypatch):
    monkeypatch.setattr(client, "FIRST_WAIT_S", 0.001)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


@pytest.fixture
def clock(monkeypatch):
    """The real pauses, on a clock that jumps over each."""
    clock = SimpleNamespace(now=0.0)

    class Jumping(threading.Condition):
        def wait(self, timeout=None):
            clock.now += timeout or 0
            return bool(timeout) or super().wait()

    monkeypatch.setattr(client, "FIRST_WAIT_S", 0.5)
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pace, "threading", SimpleNamespace(Event=threading.Event, Condition=Jumping))
    return clock


def with_choice(**fields):
    return 200, {"choices": [completion("It is 1")[1]["choices"][0] | fields]}


REASONS = ["error", "abort", "network_error", "insufficient_system_resource", "cancelled", "TIMEOUT", "OTHER"]
BROKEN = {reason: completion("It is 1", reason) for reason in REASONS} | {
    "error in the choice": with_choice(error={"code": 502, "message": "lost"}),
    "error beside it": (200, completion("It is 1")[1] | {"error": "lost"}),
    "native reason": with_choice(native_finish_reason="network_error"),
    "nothing at all": completion(None, None),
    "words of a fault": completion("A rate limit, content_filter, valid API key", "abort"),
}


def test_a_reply_that_broke_off_is_asked_again_and_never_an_answer():
    with mock_server(lambda call: BROKEN[call.text] if call.attempt == 1 else completion("2")) as server:
        assert {(reply.status, reply.text) for reply in ask(server.url, BROKEN).values()} == {("ok", "2")}
    with mock_server(lambda call: BROKEN[call.text]) as server:
        assert {(reply.status, reply.text) for reply in ask(server.url, BROKEN).values()} == {("failed", "")}


@pytest.mark.parametrize("reason", ["eos_token", "end_turn", "stop_sequence", "COMPLETE", "default", None])
def test_a_servers_own_word_for_stop_is_an_answer(reason):
    with mock_server(lambda call: with_choice(finish_reason=reason, error=None)) as server:
        assert ask(server.url, "a")["a"].status == "ok"


FLAGGED = {"code": 403, "message": "m requires moderation on X. Your input was flagged", "metadata": {"reasons": ["r"]}}


@pytest.mark.parametrize(
    "response",
    [
        (403, {"error": FLAGGED}),
        (200, {"error": FLAGGED}),
        with_choice(finish_reason="error", error=FLAGGED),
        (403, {"error": {"code": "content_policy_violation"}}),
        (400, {"error": {"code": "data_inspection_failed"}}),
        completion("", "sensitive"),
    ],
)
def test_a_moderated_photo_is_a_refusal_and_the_others_go_on(response):
    with mock_server(lambda call: response if call.text == "a" else completion("2")) as server:
        answered = ask(server.url, "abc", batch_size=1)
    assert ([reply.status for reply in answered.values()], len(server.calls)) == (["refused", "ok", "ok"], 3)


@pytest.mark.parametrize(
    "limited",
    [
        lambda wait: (429, "", {"Retry-After": str(wait)}),
        lambda wait: (429, "Slow down."),
        lambda wait: (503, "", {"Retry-After": "1"}),
        lambda wait: (200, {"error": {"code": 429, "message": "Provider returned error"}}),
    ],
    ids=["Retry-After", "bare", "503", "200"],
)
def test_no_question_is_lost_at_50_requests_a_minute(clock, capsys, limited):
    served, lock = [], threading.Lock()

    def respond(call):
        with lock:
            if len(served) >= 50 and (wait := served[-50] + 60 - clock.now) > 0:
                return limited(wait)
            served.append(clock.now)
        return completion(call.text)

    with mock_server(respond) as server:
        answered = ask(server.url, map(str, range(300)))
    assert [reply.status for reply in answered.values()] == ["ok"] * 300
    assert len(server.calls) < 600
    assert capsys.readouterr().err.count("limits the rate") == 1


def test_requests_that_meet_one_limit_share_a_pause_and_fewer_follow(clock):
    shared = pace.Pace(16, 1, 30)
    assert [shared.pause(0, asked) for asked in (0, 5, 2)] == [True, False, False]
    with shared.turn() as turn:
        assert (clock.now, turn, shared.allowed) == (5, 1, 8)
    for _ in range(200):
        shared.answered()
    assert shared.allowed == 16


@pytest.mark.parametrize(
    ("limited", "longest_s"),
    [
        ((429, "Slow down."), 300),
        ((429, "", {"Retry-After": "7200"}), 0),
        ((429, "Rate limit exceeded: free-models-per-day"), 0),
        ((429, {"quotaId": "RequestsPerDayPerProject", "retryDelay": "20s"}), 20),
    ],
)
def test_a_limit_that_does_not_lift_stops_the_run_and_keeps_its_replies(clock, limited, longest_s):
    kept = []
    with mock_server(lambda call: completion("2") if int(call.text) < 5 else limited) as server:
        model = load_model("m", endpoint=server.url, batch_size=1)
        with pytest.raises(IvqaError, match=r"quota may be used up.*resume"):
            kept.extend(model.answer([Request(None, [Prompt(str(at), str(at), 9) for at in range(50)])]))
    assert [reply.status for reply in kept] == ["ok"] * 5
    assert clock.now <= longest_s


def test_a_reply_under_way_is_kept_when_another_request_stops_the_run(monkeypatch):
    is_asked, is_stopped, kept, stop = threading.Event(), threading.Event(), [], pace.Pace.stop
    monkeypatch.setattr(pace.Pace, "stop", lambda self: (stop(self), is_stopped.set()))

    def respond(call):
        if call.text == "b":
            return is_asked.wait(10) and (402, "")
        is_asked.set()
        return is_stopped.wait(10) and completion("2")

    with mock_server(respond) as server, pytest.raises(IvqaError, match="no credit"):
        kept.extend(load_model("m", endpoint=server.url).answer([Request(None, [Prompt(one, one, 9) for one in "ab"])]))
    assert [reply.id for reply in kept] == ["a"]


def test_a_pause_is_not_taken_for_a_hung_server(clock, capsys):
    with closing(client.ChatClient(client.chat_url("http://127.0.0.1"), None, 2, None)) as chat:
        chat.pace.pause(0, 50)
        chat.pace.answered()  # a request that was under way
        chat.tell_silence(30)
    assert "rate limit still holds" in capsys.readouterr().err


def test_a_request_too_large_for_any_minute_fails_alone():
    large = 429, "Request too large for m on tokens per min (TPM)"
    with mock_server(lambda call: large if call.text == "a" else completion("2")) as server:
        assert [reply.status for reply in ask(server.url, "ab", batch_size=1).values()] == ["failed", "ok"]


def test_a_hung_server_is_told_of_and_stops_the_run(monkeypatch, capsys):
    assert endpoint.SILENCE_S < 60
    monkeypatch.setattr(endpoint, "SILENCE_S", 0.02)
    released = threading.Event()
    with mock_server(lambda call: released.wait(30) and completion("2")) as server:
        with pytest.raises(IvqaError, match=r"4 questions failed in a row \(timed out after 0.1 s.*--timeout"):
            ask(server.url, map(str, range(100)), timeout=0.1, batch_size=4)
        released.set()
    assert "slow or hung" in capsys.readouterr().err
    assert max(call.attempt for call in server.calls) <= client.TIMED_OUT_ATTEMPTS


def test_blank_lines_do_not_keep_a_request_alive():
    class Dripping(BaseHTTPRequestHandler):
        def do_POST(self):
            with suppress(ConnectionError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
                while not threading.Event().wait(0.01):
                    self.wfile.write(b"\n")

    with Server(("127.0.0.1", 0), Dripping) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        reply = ask(f"http://127.0.0.1:{server.server_port}", "a", timeout=0.1)["a"]
        server.shutdown()
    assert (reply.status, reply.finish_reason.startswith("timed out")) == ("failed", True)
