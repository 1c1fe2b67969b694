"""Uploads that are one commit, private unless asked, and safe to repeat."""

import re
import shutil
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoFile, errors

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.core.files import visible_entries, write_file, write_json
from ivqa.core.hub_ids import parse_hub_id
from ivqa.core.scratch import scratch
from ivqa.data.hub import (
    with_retries,
)

RepoKind = Literal["dataset", "model"]
Gate = Literal["manual", "auto"]
CARD_FILE = "README.md"


@dataclass(frozen=True)
class RepoState:
    """A repository's main branch. `url` is its page."""

    url: str
    revision: str
    is_public: bool
    is_gated: bool
    files: frozenset[str]


def check_request(repo: str, gated: str | None = None) -> None:
    """Check the arguments that need no request to the Hub."""
    if parse_hub_id(repo) != (repo, None):
        raise IvqaError(f"{repo!r} is not a Hub id. Write it as owner/name.")
    if gated not in (None, "manual", "auto"):
        raise unknown_name("kind of gate", str(gated), ["manual", "auto"])


def look_up(repo: str, kind: RepoKind) -> RepoState | None:
    """None if there is no such repository, or none that this user may see."""

    def ask() -> RepoState | None:
        api = HfApi()
        with suppress(errors.RepositoryNotFoundError):
            info = api.dataset_info(repo) if kind == "dataset" else api.model_info(repo)
            url = f"{api.endpoint}/{'datasets/' if kind == 'dataset' else ''}{repo}"
            files = frozenset(file.rfilename for file in info.siblings or [])
            return RepoState(url, str(info.sha), info.private is not True, bool(info.gated), files)
        return None

    return with_retries(repo, ask)


def check_visibility(repo: str, state: RepoState | None, public: bool) -> None:
    """Refuse a private upload to a public repository: the Hub ignores `private` for one that exists."""
    if state and state.is_public and not public:
        raise IvqaError(f"{repo}: exists and is public, so nothing was sent. Give --public, or choose another name.")


def upload(
    folder: Path,
    repo: str,
    kind: RepoKind,
    *,
    public: bool = False,
    gated: str | None = None,
    message: str = "Upload with ivqa",
    replaces: Collection[str] = (),
    parent: str | None = None,
) -> RepoState:
    """Commit every visible file under `folder`, and delete those of `replaces` that it does not hold.

    A new repository starts private. It gets its gate before any file, and turns `public` only once it is complete.
    With `parent`, the commit is refused if the branch has moved on from that revision.
    """
    check_request(repo, gated)
    api = HfApi()
    with_retries(repo, lambda: api.create_repo(repo, repo_type=kind, private=True, exist_ok=True))
    state = _existing(repo, kind)
    check_visibility(repo, state, public)
    if gated:
        with_retries(repo, lambda: api.update_repo_settings(repo, repo_type=kind, gated=cast(Gate, gated)))

    paths = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*")) if file.is_file()}
    paths = {path: file for path, file in paths.items() if not re.search(r"(^|/)\.", path)}

    def commit() -> None:
        # A commit that timed out may have been applied, so each attempt lists the repository's files again.
        stale = (_existing(repo, kind).files & set(replaces)) - paths.keys()
        changes: list[CommitOperationAdd | CommitOperationDelete] = [
            *(CommitOperationAdd(path, file) for path, file in paths.items()),
            *map(CommitOperationDelete, stale),
        ]
        api.create_commit(repo, changes, commit_message=message, repo_type=kind, parent_commit=parent)

    with_retries(repo, commit)
    if public and not state.is_public:
        with_retries(repo, lambda: api.update_repo_settings(repo, repo_type=kind, private=False))
    return _existing(repo, kind)


def push_weights(
    repo: str,
    files: Iterable[Path],
    records: Mapping[str, object],
    card: str,
    *,
    public: bool,
    dry_run: bool,
    replaces: Collection[str] = (),
) -> str:
    """Upload those of `files` that exist and the `card` as a model repository, and return its URL.

    `records` has the JSON to send in place of the files with those names. With `dry_run` nothing is sent, and the
    result lists the files and shows the card.
    """
    with scratch() as draft:
        for file in filter(Path.is_file, files):
            shutil.copy(file, draft)
        for name, record in records.items():
            write_json(draft / name, record)
        if card:
            write_file(draft / CARD_FILE, card)
        if not dry_run:
            return upload(draft, repo, "model", public=public, replaces=replaces).url
        listing = "".join(f"  {path.name} ({path.stat().st_size:,} bytes)\n" for path in visible_entries(draft))
        return f"Nothing was sent. These would go to {repo}, {'public' if public else 'private'}:\n{listing}\n{card}"


def _existing(repo: str, kind: RepoKind) -> RepoState:
    if state := look_up(repo, kind):
        return state
    raise IvqaError(f"{repo}: cannot be seen on the Hub. Check the name, and log in with `hf auth login`.")


def erase_history(repo: str, message: str) -> RepoState:
    """Leave one commit, and delete for good every Parquet file that it does not hold. This cannot be undone.

    Squashing alone leaves the old files in storage, and in the viewer's own branch.
    """
    api = HfApi()

    def erase() -> None:
        api.super_squash_history(repo, repo_type="dataset", commit_message=message)
        tree = api.list_repo_tree(repo, repo_type="dataset", recursive=True)
        kept = {file.lfs.sha256 for file in tree if isinstance(file, RepoFile) and file.lfs}
        stored = api.list_lfs_files(repo, repo_type="dataset")
        old = [file for file in stored if file.filename.endswith(".parquet") and file.file_oid not in kept]
        api.permanently_delete_lfs_files(repo, old, repo_type="dataset")

    with_retries(repo, erase)
    return _existing(repo, "dataset")
