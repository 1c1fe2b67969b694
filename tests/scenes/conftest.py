import pytest

from ivqa.render.synth import render_scene
from ivqa.scenes.formats.labelme import write_labelme
from ivqa.scenes.sheet import write_sheet


@pytest.fixture(scope="session")
def rendered(tmp_path_factory):
    """A few rendered scenes as X-AnyLabeling polygons. Tests must not change the folder."""
    folder = tmp_path_factory.mktemp("rendered")
    scenes = [render_scene("scene tests", index, draft=True) for index in range(0, 12, 2)]
    for scene in scenes:
        (folder / scene.image_id).write_bytes(scene.image)
        write_labelme(scene, folder, mask_shapes=False)
    write_sheet(folder / "labels.csv", scenes)
    return folder
