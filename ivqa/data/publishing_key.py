"""The publishing key, which stays on this machine. It maps published ids to a user's own, and lists withdrawals."""

import hashlib
import hmac
import secrets
from pathlib import Path

from pydantic import BaseModel, Field

from ivqa.core.errors import IvqaError
from ivqa.core.files import staged
from ivqa.core.records import read_record

KEY_NAME = "publishing-key.json"
WITHDRAWN = "withdrawn"  # a reason to leave an image out


class Key(BaseModel):
    """By published id: the image's own id, its `bytes_digest`, and that of each withdrawn one."""

    format_version: int = 1
    secret: str = Field(min_length=32)
    images: dict[str, str] = {}
    digests: dict[str, str] = {}
    withdrawn: dict[str, str] = {}

    def opaque(self, kind: str, name: str) -> str:
        """A keyed hash, since a plain one of a name such as `smith_01.jpg` could be found by guessing."""
        return f"{kind}-{hmac.new(self.secret.encode(), f'{kind} {name}'.encode(), 'sha256').hexdigest()[:16]}"

    def withdrawn_digests(self) -> set[str]:
        """An image that had left the data before it was withdrawn is known by its digest at an earlier push."""
        return {digest or self.digests.get(name, "") for name, digest in self.withdrawn.items()} - {""}

    @property
    def fingerprint(self) -> str:
        return self.opaque("key", "")


def read_key(path: Path) -> Key:
    """A new key if there is no such file yet."""
    return read_record(Key, path) if path.exists() else Key(secret=secrets.token_hex(32))


def write_key(path: Path, key: Key) -> None:
    try:
        with staged(path) as draft:
            draft.touch(mode=0o600)
            draft.write_text(key.model_dump_json(indent=2), encoding="utf-8")
    except OSError as error:
        raise IvqaError(f"{path}: cannot be written ({error.strerror}). Name another file with --key.") from None


def bytes_digest(image: Path | bytes) -> str:
    """Recognises a withdrawn photo under a new name."""
    return hashlib.sha256(image if isinstance(image, bytes) else image.read_bytes()).hexdigest()[:16]
