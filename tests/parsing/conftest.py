import pytest

from ivqa.render.synth import render_scene
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.writing import write_image


@pytest.fixture(scope="session")
def rendered(tmp_path_factory):
    """Four scenes, and the same as an annotation folder."""
    scenes = [render_scene("parsing tests", index, size=256, draft=True) for index in range(4)]
    folder = tmp_path_factory.mktemp("rendered")
    for scene in scenes:
        write_image(scene, folder)
        write_labelme(scene, folder)
    return scenes, folder
