"""Photos among which one is refused. It alone is magenta, so it can be recognised after any resizing or drawing."""

import base64
import io
import re
import shutil
import zipfile
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from PIL import Image

from ivqa.data.build import build
from ivqa.data.card import write_card
from ivqa.data.loading import open_split
from ivqa.data.rows import Example
from ivqa.data.store import read_manifest, write_data_set
from tests.scenes.fixtures import HEIGHT, WIDTH, figure, save_labelme

MAGENTA = (255, 0, 255)


def clinic(folder, refuses=True):
    """b.png is refused, and c.png is a copy of it that no sheet names."""
    for seed, name in enumerate("abcd"):
        save_labelme(folder, f"{name}.png", figure({"left_calf": "left_calf_prosthesis_functional"}), seed)
    Image.new("RGB", (WIDTH, HEIGHT), MAGENTA).save(folder / "b.png")
    shutil.copy(folder / "b.png", folder / "c.png")
    (folder / "labels.csv").write_text("image,consent\na.png,yes\n" + "b.png,no\n" * refuses)
    return folder


def older_data_set(folder, split="test"):
    """As `build` stored the clinic while it kept refused photos."""
    build(clinic(folder.with_name(f"{folder.name}_photos"), refuses=False), folder, split=split)
    examples = sorted(open_split(folder, split).examples(), key=lambda one: one.scene.image_id)
    examples[1] = Example(replace(examples[1].scene, consent="no"), examples[1].questions)
    write_data_set(folder, read_manifest(folder), {split: examples}, write_card)
    return folder


def pictures_in(content):
    """Those that a file is or holds: in an archive, a table, or in base64 in a page or a request."""
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return [one for name in archive.namelist() for one in pictures_in(archive.read(name))]
    if content.startswith((b"PAR1", b"\xff\xff\xff\xff")):
        table = pq.read_table(io.BytesIO(content)) if content[0] != 255 else pa.ipc.open_stream(content).read_all()
        images = [one for row in table.to_pylist() for one in row.get("images") or [row["image"]]]
        return [Image.open(io.BytesIO(one["bytes"])) for one in images]
    if content.startswith((b"\x89PNG", b"\xff\xd8")):
        return [Image.open(io.BytesIO(content))]
    encoded = re.findall(rb"(?:iVBORw0KGgo|/9j/)[A-Za-z0-9+/]{40,}=*", content)
    return [Image.open(io.BytesIO(base64.b64decode(one))) for one in encoded]


def shows_refused(picture):
    pixels = np.asarray(picture.convert("RGB"), int)
    return (np.abs(pixels - MAGENTA).max(axis=2) < 12).mean() > 0.03
