import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

from ivqa.core.files import locked_folder
from ivqa.render import folder
from ivqa.render.folder import synthesize
from ivqa.render.synth import render_scene
from ivqa.scenes.source import read_source
from tests.flags import with_flags

SIZE = 96


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("synth") / "whole"
    synthesize(out, 8, size=SIZE, workers=1)
    return out


@pytest.fixture
def rendered(monkeypatch):
    """The indices that this process renders. It is interrupted on reaching those in `stop_at`."""

    class Rendered(list):
        stop_at = ()

    def render(series, index, *arguments, **options):
        if index in indices.stop_at:
            raise KeyboardInterrupt
        indices.append(index)
        return render_scene(series, index, *arguments, **options)

    indices = Rendered()
    monkeypatch.setattr(folder, "render_scene", render)
    return indices


def stop_at(index, rendered, out):
    rendered.stop_at = [index]
    with pytest.raises(KeyboardInterrupt):
        synthesize(out, 8, size=SIZE, workers=1)
    rendered.stop_at = []
    rendered.clear()


def facts(scene):
    return [
        (person.id, person.action, scene.tags | person.tags, person.mask, sorted(map(repr, person.parts)))
        for person in scene.people
    ]


def test_the_folder_reads_back_as_the_scenes_that_were_rendered(whole):
    source = read_source(whole)
    assert not source.notices and not source.unknown
    assert len(source.scenes) == 8
    for index, read in enumerate(source.scenes):
        scene = render_scene("synth-0", index, SIZE)
        assert (read.image.read_bytes(), read.group, read.coverage) == (scene.image, scene.group, scene.coverage)
        assert read.tags["source"] == "rendered"
        assert facts(read) == facts(scene)


@pytest.mark.exhaustive
def test_a_killed_run_leaves_no_output_and_carries_on_to_the_same_files(whole, tmp_path, cli):
    arguments = ["synth", "--out", str(tmp_path / "out"), "--size", str(SIZE), "--workers", "2", "--images"]
    with subprocess.Popen([sys.executable, "-m", "ivqa", *arguments, "1000"]) as run:
        while run.poll() is None and len(list(tmp_path.glob(".*/*/receipts/*.json"))) < 2:
            time.sleep(0.05)
        run.kill()
    assert not (tmp_path / "out").exists()
    for _ in range(100):  # its workers hold the lock for a moment longer
        if (finished := cli(*arguments, 8)).status == 0:
            break
        time.sleep(0.1)
    assert "Carrying on" in finished.err
    assert contents(tmp_path / "out") == contents(whole)
    assert [entry.name for entry in tmp_path.iterdir()] == ["out"]


def test_only_missing_images_are_rendered_again(whole, tmp_path, rendered):
    stop_at(5, rendered, tmp_path / "out")
    synthesize(tmp_path / "out", 8, size=SIZE, workers=1)
    assert rendered == [5, 6, 7]
    assert contents(tmp_path / "out") == contents(whole)


def test_a_stopped_run_can_be_finished_with_fewer_images(tmp_path, rendered):
    stop_at(3, rendered, tmp_path / "out")
    synthesize(tmp_path / "out", 2, size=SIZE, workers=1)
    assert rendered == []
    assert len(read_source(tmp_path / "out").scenes) == 2


def test_images_of_another_seed_are_not_mixed_in(whole, tmp_path, rendered):
    stop_at(1, rendered, tmp_path / "out")
    synthesize(tmp_path / "out", 1, seed=1, size=SIZE, workers=1)
    assert contents(tmp_path / "out")["000000.jpg"] != contents(whole)["000000.jpg"]


def test_a_background_replaces_the_scenery_and_changes_no_label(whole, tmp_path):
    (tmp_path / "pictures").mkdir()
    Image.new("RGB", (50, 20), (0, 0, 255)).save(tmp_path / "pictures" / "Blue.PNG")
    (tmp_path / "pictures" / "notes.txt").write_text("not a picture")
    synthesize(tmp_path / "out", 1, size=SIZE, backgrounds=tmp_path / "pictures")
    red, green, blue = np.median(np.asarray(Image.open(tmp_path / "out" / "000000.jpg")), axis=(0, 1))
    assert blue > 180 and max(red, green) < 40
    assert contents(tmp_path / "out")["000000.json"] == contents(whole)["000000.json"]


def test_backgrounds_are_counted_if_refused_and_pass_on_a_sheet_that_was_not_read(tmp_path, capsys):
    (pictures := tmp_path / "pictures").mkdir()
    for colour in ("blue", "red"):
        Image.new("RGB", (50, 20), colour).save(pictures / f"{colour}.png")
    (pictures / "labels.csv").write_text("image,consent\nred.png,no\n")
    (pictures / "consent forms.csv").write_text("who,agreed\nSam,no\n")
    synthesize(tmp_path / "out", 1, size=SIZE, backgrounds=pictures)
    assert "Left out 1 of 2 photos" in capsys.readouterr().err
    assert read_source(tmp_path / "out").scenes[0].tags["unread_consent"] == "consent forms.csv"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--images", 0], "at least 1"),
        (["--benchmark", 1], "give --benchmark 2"),
        (["--size", 10], "from 64 to 2048"),
        (["--backgrounds", "absent"], "absent: is not a folder"),
        (["--backgrounds", "empty"], "holds no pictures"),
        (["--backgrounds", "broken"], "cut.jpg: cannot be read as an image"),
        (["--out", "broken"], "already there"),
        (["--out", "broken/cut.jpg/below"], "cannot be written"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(arguments, message, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "cut.jpg").write_bytes(b"\xff\xd8\xff")
    before = set(tmp_path.rglob("*"))
    finished = cli("synth", *with_flags(["--out", "out"], arguments))
    assert finished.status == 2
    assert message in finished.err
    assert set(tmp_path.rglob("*")) == before


def test_two_runs_cannot_write_one_folder(tmp_path, cli):
    with locked_folder(tmp_path / ".out.rendering"):
        finished = cli("synth", "--out", tmp_path / "out")
    assert finished.status == 2
    assert f"{tmp_path / 'out'}: another ivqa command is writing here" in finished.err
