"""Reading a data set from the Hugging Face Hub."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from ivqa.core.errors import IvqaError
from ivqa.data.store import MANIFEST_NAME, StoredSplit, read_manifest


def open_hub_split(repo: str, split: str, limit: int | None, revision: str | None, stream: bool) -> StoredSplit:
    try:
        folder = Path(hf_hub_download(repo, MANIFEST_NAME, repo_type="dataset", revision=revision)).parent
    except (OSError, ValueError):
        raise IvqaError(f"{repo}: is neither a folder nor a data set that the Hub would give. Check it.") from None

    def download(path: str) -> Path:
        return Path(hf_hub_download(repo, path, repo_type="dataset", revision=folder.name))

    return StoredSplit(read_manifest(folder), split, f"{repo}@{folder.name}", download, limit)
