"""Calls to the Hugging Face Hub: waiting when it is busy, and its errors in a user's words."""

import time
from collections.abc import Callable
from typing import TypeVar

from huggingface_hub import errors
from huggingface_hub.utils import httpx, parse_ratelimit_headers

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError

Result = TypeVar("Result")

ATTEMPTS = 6
LONGEST_WAIT_S = 310  # the Hub counts requests in windows of five minutes

_REMEDIES = {
    401: "Check the name, and log in with `hf auth login`.",
    403: "Ask for access on its page, or for uploads use a token that may write.",
    404: "Check the name and the revision. A private repository needs `hf auth login`.",
    412: "Someone else changed it meanwhile. Run the command again.",
}


def patiently(repo: str, call: Callable[[], Result]) -> Result:
    """Make a call that is safe to repeat, and repeat it after a rate limit, a server error or a broken connection."""
    attempt = 0
    while True:
        attempt += 1
        try:
            return call()
        except (httpx.HTTPError, OSError, ValueError, RuntimeError) as raised:
            # The client wraps what goes wrong in a large file's upload.
            error = raised.__cause__ if isinstance(raised, RuntimeError) and raised.__cause__ else raised
            wait = _seconds_to_wait(error, attempt)
            if wait is None or attempt == ATTEMPTS:
                raise IvqaError(f"{repo}: {_in_users_words(error)}") from None
            notice(f"The Hub is busy or out of reach. Trying again in {wait:.0f} s.")
            time.sleep(wait)


def _seconds_to_wait(error: BaseException, attempt: int) -> float | None:
    if isinstance(error, errors.HfHubHTTPError):
        status, headers = error.response.status_code, error.response.headers
        if status == 429 and (limit := parse_ratelimit_headers(headers)) and not limit.remaining:
            return min(limit.reset_in_seconds + 1, LONGEST_WAIT_S)
        return 2**attempt if status in (408, 429) or status >= 500 else None
    # No network at all is not worth a minute's wait.
    is_passing = isinstance(error, httpx.TransportError) and (attempt < 3 or not isinstance(error, httpx.ConnectError))
    return 2**attempt if is_passing else None


def _in_users_words(error: BaseException) -> str:
    if isinstance(error, errors.HfHubHTTPError):
        status, said = error.response.status_code, f" ({error.server_message})" if error.server_message else ""
        return f"the Hub answered {status}{said}. {_REMEDIES.get(status, 'Run the command again later.')}"
    if isinstance(error, httpx.HTTPError | ConnectionError | errors.LocalEntryNotFoundError):
        return "the Hub cannot be reached. Check the network and HF_HUB_OFFLINE, and run the command again."
    return " ".join(str(error).split())
