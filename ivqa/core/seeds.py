"""Digests and random generators that follow from their inputs alone, in every process."""

import hashlib
import json
import random


def digest(*values: object) -> str:
    """Sixteen hex digits that stand for JSON-like values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:16]


def seed_of(*values: object) -> int:
    return int(digest(*values), 16)


def seeded(*values: object) -> random.Random:
    return random.Random(seed_of(*values))
