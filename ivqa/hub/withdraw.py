"""Withdrawing photos from a published data set, from its history, and from the folder that was pushed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.core.files import locked_folder, user_path
from ivqa.core.scratch import scratch
from ivqa.data.card import ABOUT_NAME, write_card
from ivqa.data.hub import download
from ivqa.data.publishing_key import KEY_NAME, Key, bytes_digest, read_key, write_key
from ivqa.data.refused_rows import read_withdrawn, refused_rows
from ivqa.data.store import MANIFEST_NAME, read_manifest, splits_in, write_data_set
from ivqa.hub.holders import find_caches, find_runs
from ivqa.hub.published import PublishedRecord, image_ids, read_published, write_metadata, write_splits
from ivqa.hub.upload import RepoState, check_request, erase_history, upload


@dataclass(frozen=True)
class Withdrawal:
    """`images` are published ids. `related` images share a group with one, and stay. `other_configs` are not ours.

    `data` is the local data set that they were removed from. `holders` are the caches, and the folders under
    `searched`, that may still hold them.
    """

    images: list[str]
    related: list[str]
    other_configs: list[str]
    state: RepoState
    data: Path | None
    holders: dict[Path, str]
    searched: list[Path]


def withdraw(
    repo: str, images: Sequence[str], *, data: Path | str | None = None, key: Path | str | None = None
) -> Withdrawal:
    """Remove images from a repository and erase its history, which cannot be undone. Later pushes leave them out.

    An image is named by its published id or, given the `data` folder or its `key`, by its own. What is on the Hub is
    rewritten, so nothing new is published. The photos leave the `data` folder too, and so do their copies.
    """
    check_request(repo)
    key_path = user_path(key) if key else user_path(data) / KEY_NAME if data else None
    if key_path and not key_path.is_file():
        raise IvqaError(f"{key_path}: there is no such key. Give the folder that was pushed, or published ids alone.")
    folder = user_path(data or key_path.parent) if key_path else None
    folder = folder if folder and (folder / MANIFEST_NAME).is_file() else None
    own_key = read_key(key_path) if key_path else None
    with scratch() as work:
        old, new = work / "old", work / "new"
        published = read_published(repo, old)
        state, record = published.state, published.record
        if not (state and record.key):
            raise IvqaError(f"{repo}: is no data set that `ivqa push` made. Check the name, and `hf auth login`.")
        chosen = {_published_id(name, repo, record, own_key) for name in images}
        manifest = read_manifest(download(repo, MANIFEST_NAME, state.revision, old).parent)
        for shard in (shard for split in manifest.splits.values() for shard in split.shards):
            download(repo, shard.path, state.revision, old)

        splits = splits_in(old, manifest)
        rows = (row for split in splits.values() for row in split.columns("image_id", "group", "image"))
        groups, digests = {}, {}
        for row in rows:
            groups[row["image_id"]], digests[row["image_id"]] = row["group"], bytes_digest(row["image"]["bytes"])
        digests = (own_key.digests if own_key else {}) | digests
        gone = {digests[name] for name in chosen if name in digests}
        chosen |= {name for name in groups if digests[name] in gone}
        record.withdrawn = dict.fromkeys(sorted(chosen), "") | record.withdrawn
        record.withdrawn |= {name: digests[name] for name in chosen if name in digests}
        fingerprints = {split.fingerprint for split in splits.values()}
        own_ids = {own_key.images[name] for name in chosen if name in own_key.images} if own_key else set()
        if folder:
            fingerprints |= _remove_locally(folder, own_ids, {*record.withdrawn.values()} - {""})

        remaining = {name: split.examples() for name, split in splits_in(old, manifest, chosen).items()}
        manifest = write_splits(new, manifest, remaining)
        if ABOUT_NAME in state.files:
            download(repo, ABOUT_NAME, state.revision, old).replace(new / ABOUT_NAME)
        record.in_history = sorted(image_ids(new, manifest))
        write_metadata(new, manifest, published, record, state.is_gated)
        if own_key and key_path and own_key.fingerprint == record.key:
            own_key.withdrawn |= record.withdrawn
            write_key(key_path, own_key)
        message = f"Publish {len(record.in_history)} images"
        upload(
            new,
            repo,
            "dataset",
            public=state.is_public,
            message=message,
            replaces=published.own_files,
            parent=state.revision,
        )
    state = erase_history(repo, message)
    touched = {groups[name] for name in chosen if name in groups}
    related = [name for name, group in groups.items() if group in touched and name not in chosen]
    related = [own_key.images.get(name, name) for name in related] if own_key else related
    searched = sorted({Path.cwd(), *([folder.resolve().parent] if folder else [])})
    holders = find_runs(searched, {*fingerprints, f"{repo}@"}, {*chosen, *own_ids}) | find_caches(
        repo, folder, fingerprints
    )
    holders.pop(folder.resolve() if folder else Path(), None)
    others = [one["config_name"] for one in published.configs]
    return Withdrawal(sorted(chosen), sorted(related), others, state, folder, holders, searched)


def _remove_locally(folder: Path, images: Collection[str], digests: Collection[str]) -> set[str]:
    """Write the data set again without these photos. Returns every fingerprint that it has had with a withdrawn one."""
    with locked_folder(folder):
        manifest, withdrawn = read_manifest(folder), read_withdrawn(folder)
        withdrawn.images.update(images)
        withdrawn.digests.update(digests)
        refused = refused_rows(manifest, str(folder), folder.joinpath, withdrawn.images, withdrawn.digests)
        splits = splits_in(folder, manifest, refused)
        withdrawn.fingerprints.update(split.fingerprint for split in splits.values() if split.skipped)
        write_data_set(folder, manifest, {name: split.examples() for name, split in splits.items()}, write_card)
        withdrawn.save(folder)
    return withdrawn.fingerprints


def _published_id(name: str, repo: str, record: PublishedRecord, key: Key | None) -> str:
    """One that is already withdrawn is accepted, so that an interrupted withdrawal can be run again."""
    known = {*record.in_history, *record.withdrawn}
    for candidate in (name, *([key.opaque("image", name.replace("\\", "/"))] if key else [])):
        if candidate in known:
            return candidate
    remedy = "Write its path inside the source." if key else "Give its published id, or the pushed folder with --data."
    raise IvqaError(f"{repo}: has no image {name!r}, so nothing was changed. {remedy}")
