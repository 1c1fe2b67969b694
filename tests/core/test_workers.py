import time
from functools import partial

import pytest

from ivqa.core.workers import WorkAhead


def note(folder, item):
    while not (folder / "go").exists():
        time.sleep(0.01)
    if item == "bad":
        raise ValueError(item)
    with (folder / "done").open("a") as file:
        file.write(item)


def test_work_ahead_does_each_item_once_and_the_preferred_ones_first(tmp_path):
    work = WorkAhead(partial(note, tmp_path), "abcdef", workers=1)
    work.prefer("fea")
    (tmp_path / "go").touch()
    while not (tmp_path / "done").exists() or len((tmp_path / "done").read_text()) < 6:
        time.sleep(0.01)
    work.wait_for("z")
    assert (tmp_path / "done").read_text() == "abfecdz", "two were under way already"
    with pytest.raises(ValueError, match="bad"):
        work.wait_for("bad")
    work.stop()
