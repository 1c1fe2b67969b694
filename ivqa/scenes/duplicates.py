"""Finding images that show the same shot: copies that were resized, recompressed, recoloured or mirrored."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.fft import dctn
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ivqa.core.iterables import grouped
from ivqa.scenes.images import open_upright

FREQUENCIES = 16  # along each side, so a hash has 256 bits
MAX_DIFFERING_BITS = 44  # unrelated images differ in about 128
FEATURELESS = 0  # the hash of an image of one colour, which resembles nothing

# Locality-sensitive hashing: only hashes that agree on one of these bit samples are compared. A pair at the limit is
# found 99 times in 100, a closer one almost always, and about 1 in 1,000 unrelated pairs is compared.
_SAMPLES = np.random.RandomState(0).rand(160, FREQUENCIES**2).argsort(axis=1)[:, :18]
_FLIPPED_BY_MIRRORING = np.tile(np.arange(FREQUENCIES) % 2, FREQUENCIES).astype(np.uint8)


def image_hash(image: Path | bytes | Image.Image) -> int:
    """A perceptual hash: the signs of the upright picture's lowest spatial frequencies."""
    picture = open_upright(image, at_least=128)
    grey = np.asarray(picture.convert("L").resize((64, 64), Image.Resampling.BOX), float)
    if grey.std() < 1:
        return FEATURELESS
    return int.from_bytes(np.packbits(dctn(grey)[:FREQUENCIES, :FREQUENCIES] > 0).tobytes())


def near_duplicates(hashes: Mapping[str, int]) -> list[list[str]]:
    """The names of the images that resemble one another, in sorted groups of two or more.

    Whether two images are joined depends on their hashes alone, so adding images never separates them.

    >>> near_duplicates({"a": 0b1011, "b": 2**256 - 1, "c": 0b1111})
    [['a', 'c']]
    """
    names_of = grouped((value, name) for name, value in hashes.items() if value != FEATURELESS)
    if not names_of:
        return []
    bits = np.unpackbits([np.frombuffer(value.to_bytes(FREQUENCIES**2 // 8), np.uint8) for value in names_of], axis=1)
    pairs = np.concatenate(
        [np.empty((2, 0), int), *_close_pairs(np.vstack([bits, bits ^ _FLIPPED_BY_MIRRORING]))], axis=1
    )
    links = coo_array((np.ones(pairs.shape[1]), tuple(pairs % len(bits))), shape=(len(bits), len(bits)))
    groups: dict[int, list[str]] = defaultdict(list)
    for group, names in zip(connected_components(links, directed=False)[1], names_of.values(), strict=True):
        groups[group] += names
    return sorted(sorted(names) for names in groups.values() if len(names) > 1)


def _close_pairs(bits: np.ndarray) -> Iterator[np.ndarray]:
    """Arrays of [2, pairs], as row numbers of `bits`."""
    words = np.packbits(bits, axis=1).view(np.uint64)
    for sample in _SAMPLES:
        keys = bits[:, sample] @ (1 << np.arange(len(sample)))
        order = keys.argsort()
        keys = keys[order]
        # Equal keys now lie together. Each row meets the next one, then the one after, until its run ends.
        rows = np.arange(len(keys))
        for step in range(1, len(keys)):
            rows = rows[rows + step < len(keys)]
            rows = rows[keys[rows] == keys[rows + step]]
            if not len(rows):
                break
            first, second = order[rows], order[rows + step]
            close = np.bitwise_count(words[first] ^ words[second]).sum(axis=1) <= MAX_DIFFERING_BITS
            yield np.stack([first[close], second[close]])
