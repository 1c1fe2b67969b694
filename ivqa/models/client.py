"""One request to a chat server: what is retried, what fails one question, and what stops the run."""

import json
import math
import os
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, Literal

import httpx
import tenacity

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError
from ivqa.models.pace import Pace
from ivqa.models.settings import KEY_VARIABLE
from ivqa.scoring.verdicts import BROKEN_OFF

ATTEMPTS, TIMED_OUT_ATTEMPTS = 5, 2
FIRST_WAIT_S, LONGEST_WAIT_S, LONGEST_PAUSE_S = 0.5, 8.0, 30.0
LONGEST_ASKED_WAIT_S = 300.0  # a rate limit that lasts so long is not one of a minute
TIMEOUT = httpx.Timeout(600, connect=10)
RETRIED_STATUSES = {408, 409}  # and every 5xx
TIMED_OUT = "timed out"
SHORTEST_SECRET = 8  # a stand-in key such as "x" or "EMPTY" would blot out ordinary words

# Gemini answers a wrong key with 400, and Anthropic an empty account.
_BAD_KEY = re.compile("api key not valid|valid api key|api_key_invalid")
_NO_CREDIT = re.compile("insufficient.(quota|balance)|credit balance is too low|key limit exceeded")
_MODERATED = re.compile(
    r"content.(filter|policy|management policy)|moderat(ion|ed)|data.?inspection.?failed|safety (system|filter|check)"
    r"|(input|prompt|image|content)\b[\w ]{0,20} (flagged|violates)|flagged_input|(inappropriate|prohibited).content"
)
_RATE_LIMITED = re.compile("rate.?limit|too many requests|throttl")
_DAILY = re.compile("per.?day|daily")
_DELAY_IN_BODY = re.compile(r"(?:retryDelay\W+|(?:retry|try again) in )(\d+(?:\.\d+)?)s", re.IGNORECASE)


class RequestFailed(Exception):
    """One question got no answer; the others go on."""

    def __init__(self, reason: str, status: Literal["failed", "refused"] = "failed") -> None:
        super().__init__(reason)
        self.status = status


class BadRequest(RequestFailed):
    """The server objects to something in the request. `complaint` is all that it said, in lower case."""

    def __init__(self, reason: str, complaint: str) -> None:
        super().__init__(reason)
        self.complaint = complaint


class TryAgain(RequestFailed):
    """A fault that may pass. `wait_s` is how long the server asked us to wait."""

    def __init__(self, reason: str, wait_s: float | None = None) -> None:
        super().__init__(reason)
        self.wait_s = wait_s


class TimedOut(TryAgain):
    pass


class RateLimited(TryAgain):
    """No fault of the question's, so it costs no attempt."""

    def __init__(self, reason: str, wait_s: float | None, is_daily: bool) -> None:
        super().__init__(reason, wait_s)
        self.is_daily = is_daily


class ChatClient:
    """Safe to use from many threads. Once closed, it makes no more attempts."""

    def __init__(self, url: httpx.URL, api_key_env: str | None, concurrency: int, timeout_s: float | None) -> None:
        key = read_api_key(api_key_env)
        self.url, self.name, self.api_key_env = url, shown_url(url), api_key_env
        self.pace = Pace(concurrency, FIRST_WAIT_S, LONGEST_PAUSE_S)
        self._secrets = [secret for secret in [key, *url.params.values()] if len(secret) >= SHORTEST_SECRET]
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        timeout = httpx.Timeout(timeout_s, connect=TIMEOUT.connect) if timeout_s else TIMEOUT
        self._timeout_s = timeout.read or math.inf
        self._http = httpx.Client(headers=headers, timeout=timeout, limits=httpx.Limits(max_connections=None))

    def close(self) -> None:
        self.pace.stop()
        self._http.close()

    def complete(self, body: dict[str, Any]) -> dict[str, Any]:
        """The server's completion. Raises RequestFailed for this question, or IvqaError if no other would do better."""
        backoff = tenacity.wait_exponential(FIRST_WAIT_S, LONGEST_WAIT_S) + tenacity.wait_random(0, FIRST_WAIT_S)

        def wait(state: Any) -> float:
            return state.outcome.exception().wait_s or backoff(state)

        def stop(state: Any) -> bool:
            is_slow = isinstance(state.outcome.exception(), TimedOut)
            return state.attempt_number >= (TIMED_OUT_ATTEMPTS if is_slow else ATTEMPTS)

        retry = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TryAgain),
            stop=stop,
            wait=wait,
            sleep=tenacity.sleep_using_event(self.pace.stopped),
            reraise=True,
        )
        try:
            return retry(self._post_in_turn, body)
        except TryAgain as fault:
            if isinstance(fault.__cause__, httpx.ConnectError | httpx.ConnectTimeout):
                raise IvqaError(f"{self.name}: cannot be reached ({fault}). Is the server up?") from None
            raise

    def tell_silence(self, seconds: float) -> None:
        if self.pace.left_s:
            notice(f"{self.name}: its rate limit still holds. The next try is in {self.pace.left_s:.0f} s.")
        else:
            notice(
                f"{self.name}: no answer for {seconds:.0f} s. The server is slow or hung. "
                f"A request is given up after {self._timeout_s:g} s, which --timeout changes."
            )

    def _post_in_turn(self, body: dict[str, Any]) -> dict[str, Any]:
        while True:
            with self.pace.turn() as turn:
                try:
                    completion = self._post(body)
                except RateLimited as limit:
                    self._pause(turn, limit)
                else:
                    self.pace.answered()
                    return completion

    def _pause(self, turn: int, limit: RateLimited) -> None:
        """A day's quota gets one pause, if it asks for one: some are refilled by the minute."""
        is_spent = limit.is_daily and (limit.wait_s is None or self.pace.waited_s > 0)
        is_new = self.pace.pause(turn, limit.wait_s or 0)
        if (is_new and is_spent) or max(self.pace.waited_s, limit.wait_s or 0) >= LONGEST_ASKED_WAIT_S:
            raise IvqaError(
                f"{self.name}: its rate limit does not lift soon, so a quota may be used up ({limit}). "
                "The replies so far are kept. Raise the quota or wait for it, then run the same command to resume."
            )
        if is_new and not turn:
            notice(f"{self.name}: limits the rate of requests, so they pause, and fewer are sent at once.")

    def _post(self, body: dict[str, Any]) -> dict[str, Any]:
        deadline, content = time.monotonic() + self._timeout_s, bytearray()
        try:
            with self._http.stream("POST", self.url, json=body) as response:
                for chunk in response.iter_bytes():
                    if time.monotonic() > deadline:  # gateways keep a request alive with blank lines
                        raise httpx.ReadTimeout(TIMED_OUT)
                    content += chunk
        except (httpx.ReadTimeout, httpx.WriteTimeout) as error:
            raise TimedOut(f"{TIMED_OUT} after {self._timeout_s:g} s, which --timeout changes") from error
        except httpx.RequestError as error:
            raise TryAgain(f"{type(error).__name__}: {self._quoted(str(error))}") from error
        outcome = _completion(content) if response.is_success else None
        if isinstance(outcome, dict):
            return outcome
        raise self._error(response, outcome or content.decode(errors="replace"), body["model"])

    def _error(self, response: httpx.Response, text: str, model: str) -> Exception:
        status, said, wait_s = response.status_code, text.lower(), asked_wait(response.headers, text)
        reason = f"HTTP {status}: {self._quoted(text)}"
        if response.is_success and (inner := re.search(r'"code": "?(402|429)\b', said)):
            status = int(inner[1])
        if status not in {401, 402, 404, 429} and not response.is_server_error and _MODERATED.search(said):
            return RequestFailed("content_filter", "refused")
        if status == 402 or _NO_CREDIT.search(said):
            return IvqaError(f"{self.name}: the account has no credit ({reason}). Add some, then resume.")
        is_limited = status in {429, 529} or (status == 503 and wait_s is not None) or _RATE_LIMITED.search(said)
        if is_limited and "request too large" in said:  # for a whole minute's tokens, so no pause would help
            return BadRequest(reason, said)
        if is_limited and status != 401:
            return RateLimited(reason, wait_s, is_daily=bool(_DAILY.search(said)) and "minute" not in said)
        if status in {401, 403} or _BAD_KEY.search(said):
            if self.api_key_env:
                return IvqaError(f"{self.name}: refused the key ({reason}). Set {self.api_key_env} to its key.")
            return IvqaError(
                f"{self.name}: wants a key ({reason}), and was sent none. Put the key in a variable of its own, "
                f"and add `api_key_env: THAT_VARIABLE` to the entry of {model!r}."
            )
        if status in RETRIED_STATUSES or response.is_server_error or response.is_success:
            return TryAgain(reason, wait_s)
        if status in {404, 405} or response.is_redirect:
            return IvqaError(f"{self.name}: serves no model {model!r} ({reason}). Check --endpoint and --model.")
        return BadRequest(reason, said)

    def _quoted(self, text: str) -> str:
        """A server's words, fit to be shown and saved. Some echo the request's key."""
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return " ".join(text.split())[:200]


def read_api_key(variable: str | None) -> str:
    """The key in an environment variable. Only the usual one may be unset, since many servers want no key."""
    key = os.environ.get(variable, "").strip() if variable else ""
    if not key and variable not in (None, KEY_VARIABLE):
        # Anything but capitals may be the key itself, given in the place of its variable.
        named = variable if re.fullmatch("[A-Z][A-Z0-9_]*", str(variable)) else "The variable that api_key_env names"
        raise IvqaError(f"{named} is not set. Export the key in it; api_key_env takes a variable's name, not a key.")
    if not (key.isascii() and key.isprintable()):
        raise IvqaError(f"{variable} holds characters that no key has. Copy the key again.")
    return key


def chat_url(endpoint: str) -> httpx.URL:
    """The address to post to, from the server's address with or without `/v1` and `/chat/completions`.

    >>> str(chat_url("http://localhost:8000")), str(chat_url("http://localhost:8000/api/v3/"))
    ('http://localhost:8000/v1/chat/completions', 'http://localhost:8000/api/v3/chat/completions')
    """
    # The messages do not repeat the address, which may hold a password.
    url = httpx.URL()
    with suppress(httpx.InvalidURL):
        url = httpx.URL(endpoint.strip())
    if url.scheme not in {"http", "https"} or not url.host:
        raise IvqaError("--endpoint is not a web address. Write it like http://localhost:8000/v1.")
    if url.userinfo:
        raise IvqaError(f"--endpoint holds a user name or a password. Put the key in {KEY_VARIABLE} instead.")
    base = url.path.rstrip("/") or "/v1"
    return url.copy_with(path=base.removesuffix("/chat/completions") + "/chat/completions")


def shown_url(url: httpx.URL) -> str:
    """The address for messages and records: without its query, where some services put the key."""
    return str(url.copy_with(query=None, fragment=None)).removesuffix("/chat/completions")


def asked_wait(headers: httpx.Headers, body: str = "") -> float | None:
    """The seconds that the server asks us to wait, within a bound. Gemini asks in the body.

    >>> asked_wait(httpx.Headers({"Retry-After": "3"})), asked_wait(httpx.Headers({"retry-after-ms": "250"}))
    (3.0, 0.25)
    """
    readings = [
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
        lambda: float(_DELAY_IN_BODY.findall(body)[0]),
    ]
    for read in readings:
        with suppress(LookupError, ValueError, OverflowError):
            return min(max(0.0, read()), LONGEST_ASKED_WAIT_S)
    return None


def _completion(content: bytearray) -> dict[str, Any] | str | None:
    """The completion, or else the fault that it reports, without the model's own words. None if it is neither.

    Gateways send errors and web pages with status 200, and so do servers that break off while they generate.
    """
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        completion = json.loads(content)
        choice = (completion.get("choices") or [{}])[0]
        if error := choice.get("error") or completion.get("error"):
            return json.dumps(error, ensure_ascii=False)
        for reason in (choice.get("finish_reason"), choice.get("native_finish_reason")):
            if BROKEN_OFF.search(str(reason)):
                return f"broke off with the finish reason {reason}"
        said = (value for name, value in (choice.get("message") or {}).items() if name != "role")
        if choice.get("finish_reason") or any(said):  # Gemini's filter leaves no message
            return completion
        if choice:
            return "broke off with no reply and no finish reason"
    return None
