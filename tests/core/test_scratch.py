import subprocess
import sys

import pytest

from ivqa.core.scratch import scratch
from ivqa.scenes.writing import new_folder

KILLED = """
import os, sys
from ivqa.core.scratch import scratch_folder
from ivqa.scenes.writing import new_folder
with new_folder(sys.argv[1]) as draft:
    for folder in (draft, scratch_folder()):
        (folder / "photo.jpg").write_text("pixels")
    os._exit(9)
"""


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp"))


def test_the_next_run_removes_the_copies_that_a_killed_one_left(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path / "out"]).returncode == 9
    assert len([*tmp_path.rglob("photo.jpg")]) == 2
    with new_folder(tmp_path / "another"):
        pass
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["another", "tmp"]


def test_a_folder_that_is_in_use_is_left_alone(tmp_path):
    with scratch(tmp_path) as first, scratch(tmp_path):
        assert first.is_dir()
