"""The rows of a stored data set that may not be used: refused and withdrawn photos, and their copies."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import BinaryIO

from pydantic import BaseModel

from ivqa.core.files import write_json
from ivqa.core.records import read_record
from ivqa.data.publishing_key import KEY_NAME, WITHDRAWN, bytes_digest, read_key
from ivqa.data.store import Manifest, StoredSplit
from ivqa.scenes.consent import is_refusal

WITHDRAWN_NAME = "withdrawn.json"


class Withdrawn(BaseModel):
    """withdrawn.json, in a data set's folder: the photos that were taken out of it, which no later build brings back.

    `digests` are `bytes_digest`s. `fingerprints` are those that its splits had before, by which runs are found.
    """

    format_version: int = 1
    images: set[str] = set()
    digests: set[str] = set()
    fingerprints: set[str] = set()

    def save(self, folder: Path) -> None:
        lists = {name: sorted(value) for name, value in self if isinstance(value, set)}
        write_json(folder / WITHDRAWN_NAME, self.model_dump() | lists)


def read_withdrawn(folder: Path) -> Withdrawn:
    """withdrawn.json merged with the publishing key's withdrawals, whose photos may still be in the data set."""
    known, key = _already_removed(folder), read_key(folder / KEY_NAME)
    known.images |= {key.images[name] for name in key.withdrawn if name in key.images}
    known.digests |= key.withdrawn_digests()
    return known


def _already_removed(folder: Path) -> Withdrawn:
    return read_record(Withdrawn, folder / WITHDRAWN_NAME) if (folder / WITHDRAWN_NAME).exists() else Withdrawn()


def refused_in(folder: Path, manifest: Manifest) -> dict[str, str]:
    """`refused_rows` of a local data set. Photos in withdrawn.json are already gone, and need no search by hash."""
    withdrawn = read_withdrawn(folder)
    digests = withdrawn.digests - _already_removed(folder).digests
    return refused_rows(manifest, str(folder), folder.joinpath, withdrawn.images, digests)


def refused_rows(
    manifest: Manifest,
    source: str,
    locate_shard: Callable[[str], Path | BinaryIO],
    withdrawn: Collection[str] = (),
    withdrawn_digests: Collection[str] = (),
) -> dict[str, str]:
    """Why each row is excluded, by image id. Pixels are read only if there is a photo whose copies must be found."""
    splits = [StoredSplit(manifest, name, source, locate_shard) for name in manifest.splits]
    reasons = {
        row["image_id"]: WITHDRAWN if row["image_id"] in withdrawn else f"consent is {row['consent'].lower()!r}"
        for split in splits
        for row in split.columns("image_id", "consent")
        if row["image_id"] in withdrawn or is_refusal(row["consent"])
    }
    if not (reasons or withdrawn_digests):
        return {}
    rows = (row for split in splits for row in split.columns("image_id", "image"))
    digests = {row["image_id"]: bytes_digest(row["image"]["bytes"]) for row in rows}
    by_digest = dict.fromkeys(withdrawn_digests, WITHDRAWN) | {digests[name]: one for name, one in reasons.items()}
    return {name: by_digest[digest] for name, digest in digests.items() if digest in by_digest} | reasons
