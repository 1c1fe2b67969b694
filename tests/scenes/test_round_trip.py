from dataclasses import replace

from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.settings import ALL_COVERED, SourceSettings, write_settings
from ivqa.scenes.sheet import write_sheet
from ivqa.scenes.source import read_source
from tests.scenes.fixtures import two_people


def test_a_written_scene_reads_back_exactly(tmp_path):
    scene = replace(two_people(tmp_path), coverage=frozenset(ALL_COVERED), tags={"twin": "a"}, licence="CC0-1.0")
    for person in scene.people:
        person.tags["twin"] = "a"
    write_labelme(scene, tmp_path)
    write_sheet(tmp_path / "labels.csv", [scene])
    write_settings(tmp_path, SourceSettings(coverage=list(ALL_COVERED)))
    source = read_source(tmp_path)
    assert source.scenes == [scene]
    assert not source.notices
