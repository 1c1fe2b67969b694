import subprocess
import sys

import pytest
from pydantic import BaseModel

from ivqa.core.errors import IvqaError
from ivqa.core.files import read_json, write_json
from ivqa.core.records import read_settings, resumable_run


class Record(BaseModel):
    format_version: int = 1
    settings: dict[str, int]


def work(folder, **settings):
    with resumable_run(folder / "run.json", Record(settings=settings)):
        (folder / "work.txt").write_text("done")


def test_a_run_resumes_only_with_its_settings(tmp_path):
    work(tmp_path, steps=1)
    work(tmp_path, steps=1, added_later=5)
    with pytest.raises(IvqaError, match="steps was 1, is 2"):
        work(tmp_path, steps=2)
    assert read_json(tmp_path / "run.json")["settings"] == {"steps": 1}


def test_a_run_that_could_not_start_leaves_nothing(tmp_path):
    with pytest.raises(MemoryError), resumable_run(tmp_path / "out" / "run.json", Record(settings={})):
        raise MemoryError
    assert list(tmp_path.iterdir()) == []


def test_a_run_killed_before_any_work_binds_no_other(tmp_path):
    write_json(tmp_path / "run.json", {"settings": {"steps": 1}})
    work(tmp_path, steps=2)
    assert read_json(tmp_path / "run.json")["settings"] == {"steps": 2}


@pytest.mark.parametrize("name", ["notes.txt", "run.json"])
def test_other_files_are_refused_and_kept(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(IvqaError):
        work(tmp_path)
    assert (tmp_path / name).read_text() == "{}"


def test_a_folder_has_one_writer(tmp_path):
    with resumable_run(tmp_path / "run.json", Record(settings={})), pytest.raises(IvqaError, match="another ivqa"):
        work(tmp_path)


def test_settings_are_read_from_home_with_hyphens_and_typos_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "mine.yaml").write_text("format-version: 1\n")
    assert read_settings(Record, "~/mine.yaml") == {"format_version": 1}
    (tmp_path / "mine.yaml").write_text("setings: 1\n")
    with pytest.raises(IvqaError, match="Did you mean 'settings'"):
        read_settings(Record, "~/mine.yaml")


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_processes_of_a_launch_share_one_folder(tmp_path):
    script = f"""
from pathlib import Path
from ivqa.core.distributed import rank, wait_for_everyone
from ivqa.core.records import resumable_run
from {__name__} import Record
out = Path({str(tmp_path / "out")!r})
with resumable_run(out / "run.json", Record(settings={{}})):
    (out / f"{{rank()}}.txt").write_text((out / "run.json").read_text())
    wait_for_everyone()
"""
    launch = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node=2", "--no-python"]
    subprocess.run([*launch, sys.executable, "-c", script], check=True)
    assert sorted(path.name for path in (tmp_path / "out").glob("[!.]*")) == ["0.txt", "1.txt", "run.json"]
