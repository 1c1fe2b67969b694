"""Uploading a folder to the Hub in one commit: private unless asked, and safe to run again."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoFile, errors

from ivqa.core.errors import IvqaError, unknown_name
from ivqa.data.remote import patiently

RepoKind = Literal["dataset", "model"]
Gate = Literal["manual", "auto"]


@dataclass(frozen=True)
class RepoState:
    """A repository's main branch. `url` is its page."""

    url: str
    revision: str
    is_public: bool
    is_gated: bool
    files: frozenset[str]


def check_request(repo: str, gated: str | None = None) -> None:
    """What can be refused without asking the Hub."""
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", repo, re.ASCII):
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

    return patiently(repo, ask)


def check_visibility(repo: str, state: RepoState | None, public: bool) -> None:
    """The Hub ignores `private` for a repository that exists."""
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
    patiently(repo, lambda: api.create_repo(repo, repo_type=kind, private=True, exist_ok=True))
    state = _existing(repo, kind)
    check_visibility(repo, state, public)
    if gated:
        patiently(repo, lambda: api.update_repo_settings(repo, repo_type=kind, gated=cast(Gate, gated)))

    paths = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*")) if file.is_file()}
    paths = {path: file for path, file in paths.items() if not re.search(r"(^|/)\.", path)}

    def commit() -> None:
        # A commit that timed out may have been applied. The client skips what is already there, so this looks anew.
        stale = (_existing(repo, kind).files & set(replaces)) - paths.keys()
        changes: list[CommitOperationAdd | CommitOperationDelete] = [
            *(CommitOperationAdd(path, file) for path, file in paths.items()),
            *map(CommitOperationDelete, stale),
        ]
        api.create_commit(repo, changes, commit_message=message, repo_type=kind, parent_commit=parent)

    patiently(repo, commit)
    if public and not state.is_public:
        patiently(repo, lambda: api.update_repo_settings(repo, repo_type=kind, private=False))
    return _existing(repo, kind)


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

    patiently(repo, erase)
    return _existing(repo, "dataset")
