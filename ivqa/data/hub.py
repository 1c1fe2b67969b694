"""Reading a data set from the Hugging Face Hub."""

from pathlib import Path
from typing import BinaryIO

from huggingface_hub import HfApi, HfFileSystem

from ivqa.core.errors import IvqaError
from ivqa.data.remote import patiently
from ivqa.data.store import MANIFEST_NAME, StoredSplit, read_manifest


def download(repo: str, path: str, revision: str | None, into: Path | None = None) -> Path:
    """One file, through the Hub's cache, or with `into` to a folder alone."""
    fetch = HfApi().hf_hub_download
    return Path(patiently(repo, lambda: fetch(repo, path, repo_type="dataset", revision=revision, local_dir=into)))


def open_hub_split(repo: str, split: str, limit: int | None, revision: str | None, stream: bool) -> StoredSplit:
    """The revision is resolved once, so a push in the meantime changes nothing. Shards are fetched when needed."""
    try:
        snapshot = download(repo, MANIFEST_NAME, revision).parent
    except IvqaError as error:
        raise IvqaError(f"{error} It must be a folder here, or a data set that `ivqa push` made.") from None
    commit = snapshot.name

    def locate(path: str) -> Path | BinaryIO:
        if not stream:
            return download(repo, path, commit)
        # Parquet asks for just the bytes that it needs. Reading ahead would fetch images along with the questions.
        files = HfFileSystem(HfApi().endpoint)
        return patiently(repo, lambda: files.open(f"datasets/{repo}@{commit}/{path}", cache_type="none"))

    return StoredSplit(read_manifest(snapshot), split, f"{repo}@{commit}", locate, limit)
