"""Reading a data set from the Hugging Face Hub, and retrying calls to the Hub."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from huggingface_hub import HfApi, HfFileSystem, errors
from huggingface_hub.utils import httpx, parse_ratelimit_headers
from tenacity import RetryCallState, Retrying, stop_after_attempt

from ivqa.core.console import notice
from ivqa.core.errors import IvqaError, attempt
from ivqa.data.question_sets import card_patterns
from ivqa.data.refused_rows import refused_rows
from ivqa.data.store import MANIFEST_NAME, StoredSplit, read_manifest
from ivqa.scenes.settings import SETTINGS_NAMES
from ivqa.scenes.sheet import SHEET_NAMES

Result = TypeVar("Result")

PUBLISHED_NAME = "published.json"
ATTEMPTS = 6
LONGEST_WAIT_S = 310  # the Hub counts requests in windows of five minutes

_REMEDIES = {
    401: "Check the name, and log in with `hf auth login`.",
    403: "Ask for access on its page, or for uploads use a token that may write.",
    404: "Check the name and the revision. A private repository needs `hf auth login`.",
    412: "Someone else changed it meanwhile. Run the command again.",
}


def download(repo: str, path: str, revision: str | None, into: Path | None = None) -> Path:
    """One file, through the Hub's cache, or with `into` to a folder alone."""
    fetch = HfApi().hf_hub_download
    return Path(with_retries(repo, lambda: fetch(repo, path, repo_type="dataset", revision=revision, local_dir=into)))


def _download_if_there(repo: str, path: str, revision: str | None) -> Path | None:
    def fetch() -> Path | None:
        with suppress(errors.RemoteEntryNotFoundError):
            return Path(HfApi().hf_hub_download(repo, path, repo_type="dataset", revision=revision))
        return None

    try:
        return with_retries(repo, fetch)
    except IvqaError as error:
        raise IvqaError(f"{error} It must be a file or folder here, or a data set on the Hub.") from None


def download_source(repo: str, revision: str | None, config: str | None) -> Path:
    """The folder, named after its commit, of any data set. Of one in Parquet, only the config's files are fetched."""
    card = _download_if_there(repo, "README.md", revision)
    patterns = [pattern for pattern, _ in card_patterns(card, config)] if card else []
    fetch = partial(
        HfApi().snapshot_download, repo, repo_type="dataset", revision=card.parent.name if card else revision
    )
    if patterns:
        wanted = [*patterns, *(f"*{name}" for name in (*SHEET_NAMES, *SETTINGS_NAMES))]
        folder = Path(str(with_retries(repo, partial(fetch, allow_patterns=wanted))))
        if any(file.stem != "metadata" for file in folder.rglob("*.parquet")):
            return folder
    return Path(str(with_retries(repo, fetch)))


def open_hub_split(repo: str, split: str, limit: int | None, revision: str | None, stream: bool) -> StoredSplit | None:
    """Open a split at one commit, so that a later push changes nothing. None if ivqa did not make the data set."""
    if not (found := _download_if_there(repo, MANIFEST_NAME, revision)):
        return None
    snapshot, commit = found.parent, found.parent.name

    def locate(path: str) -> Path | BinaryIO:
        if not stream:
            return download(repo, path, commit)
        # Parquet asks for just the bytes that it needs. Reading ahead would fetch images along with the questions.
        files = HfFileSystem(HfApi().endpoint)
        return with_retries(repo, lambda: files.open(f"datasets/{repo}@{commit}/{path}", cache_type="none"))

    manifest, source = read_manifest(snapshot), f"{repo}@{commit}"
    # `push` uploads no row whose consent is refused. Any other upload is read in full to find such rows.
    is_pushed = isinstance(attempt(download, repo, PUBLISHED_NAME, commit), Path)
    return StoredSplit(
        manifest, split, source, locate, limit, {} if is_pushed else refused_rows(manifest, source, locate)
    )


def with_retries(repo: str, call: Callable[[], Result]) -> Result:
    """Make a call that is safe to repeat, and repeat it after a rate limit, a server error or a broken connection."""
    retrying = Retrying(
        retry=lambda state: _seconds_to_wait(state) > 0,
        wait=_seconds_to_wait,
        stop=stop_after_attempt(ATTEMPTS),
        before_sleep=lambda state: notice(f"The Hub is busy or unreachable. Retrying in {state.upcoming_sleep:.0f} s."),
        reraise=True,
    )
    try:
        return retrying(call)
    except (httpx.HTTPError, OSError, ValueError, RuntimeError) as error:
        raise IvqaError(f"{repo}: {_error_message(_unwrapped(error))}") from None


def _unwrapped(error: BaseException | None) -> BaseException | None:
    """The cause of a failed large-file upload, which the client wraps in a RuntimeError."""
    return error.__cause__ if isinstance(error, RuntimeError) and error.__cause__ else error


def _seconds_to_wait(state: RetryCallState) -> float:
    """0 if the call succeeded, or if another try would not help."""
    error, attempt = _unwrapped(state.outcome.exception() if state.outcome else None), state.attempt_number
    if isinstance(error, errors.HfHubHTTPError):
        status, headers = error.response.status_code, error.response.headers
        if status == 429 and (limit := parse_ratelimit_headers(headers)) and not limit.remaining:
            return min(limit.reset_in_seconds + 1, LONGEST_WAIT_S)
        return 2**attempt if status in (408, 429) or status >= 500 else 0
    # No network at all is not worth a minute's wait.
    is_passing = isinstance(error, httpx.TransportError) and (attempt < 3 or not isinstance(error, httpx.ConnectError))
    return 2**attempt if is_passing else 0


def _error_message(error: BaseException | None) -> str:
    if isinstance(error, errors.HfHubHTTPError):
        status, said = error.response.status_code, f" ({error.server_message})" if error.server_message else ""
        return f"the Hub answered {status}{said}. {_REMEDIES.get(status, 'Run the command again later.')}"
    if isinstance(error, httpx.HTTPError | ConnectionError | errors.LocalEntryNotFoundError):
        return "the Hub cannot be reached. Check the network and HF_HUB_OFFLINE, and run the command again."
    return " ".join(str(error).split())
