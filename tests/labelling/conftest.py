from contextlib import ExitStack

import pytest

from ivqa.labelling import proposals, workspace
from ivqa.scenes.scene import Part
from tests.labelling.served import PERSON, start
from tests.labelling.users import STEPPED_CLOCK
from tests.scenes.fixtures import save_image


@pytest.fixture
def photos(tmp_path):
    for seed, name in enumerate(["a.jpg", "b.jpg", "c.jpg"]):
        save_image(tmp_path / "photos" / name, seed=seed)
    return tmp_path / "photos"


@pytest.fixture
def serve(photos, monkeypatch):
    """Start the app on `photos`, and stop the one before. The detector `scripted` finds one person in any photo."""
    monkeypatch.setattr(workspace, "HEAD_START_S", 0)
    real = proposals.load_detector
    scripted = {"scripted": lambda photo: [Part("person", PERSON, score=0.99)]}
    monkeypatch.setattr(proposals, "load_detector", lambda name, device: scripted.get(name) or real(name, device))
    with ExitStack() as stack:

        def restart(**settings):
            stack.close()
            return stack.enter_context(start(photos, **settings))

        yield restart


@pytest.fixture
def new_page(browser):
    """An error in a script, or a request to any other server, fails the test."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 800}), []
    context.set_default_timeout(60_000)
    context.add_init_script(STEPPED_CLOCK)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda one: "//127.0.0.1:" in one.url or faults.append(one.url))
    yield context.new_page
    assert not any(page.evaluate("window.broken") for page in context.pages)
    context.close()
    assert not faults
