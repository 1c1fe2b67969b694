import gc
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from ivqa.cli.app import ALLOCATIONS_PER_COLLECTION, main

gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# What `make test-fast` leaves out, besides the tests that are marked `slow` where they stand.
SLOW_FIXTURES = {"tiny_smolvlm", "load_metric", "browser"}
SLOW_FILES = (
    *("models/*", "training/*", "finetune/*", "parsing/test_parser.py", "parsing/test_prompt.py"),  # torch models
    *("trials/*", "test_docs.py", "data/test_push.py", "evaluation/test_servers.py"),  # processes and servers
    *("render/test_bodies.py", "render/test_folder.py", "render/test_scenes.py", "render/test_v2.py"),  # rendering
    *("data/test_benchmark*.py", "scenes/test_review*.py"),
)


def is_slow_file(path):
    return any(path.match(f"tests/{pattern}") for pattern in SLOW_FILES)


def pytest_ignore_collect(collection_path, config):
    """Merely importing the slow files would load torch in every worker."""
    return (config.option.markexpr == "not slow" and is_slow_file(collection_path)) or None


def pytest_itemcollected(item):
    if is_slow_file(item.path) or SLOW_FIXTURES & set(item.fixturenames) or item.get_closest_marker("real_model"):
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Or each stage of each training run would search all the imported libraries for garbage."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IVQA_CACHE", str(tmp_path_factory.mktemp("ivqa_cache")))
        patch.setenv("HF_DATASETS_CACHE", str(tmp_path_factory.mktemp("datasets_cache")))
        yield


@pytest.fixture(scope="session")
def shared():
    """Photos and golden cases that may not be redistributed, kept in a folder beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the reference files in ../shared, which are not part of the repository")
    return folder


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """An annotation folder of 60 images that feeds all eight tasks."""
    from tests.studio import make_studio

    return make_studio(tmp_path_factory.mktemp("studio"))


@pytest.fixture(scope="session")
def studio_data(studio, tmp_path_factory):
    from ivqa.data.build import build

    folder = tmp_path_factory.mktemp("studio_data")
    build(studio, folder, split="test")
    return folder


@pytest.fixture(scope="session")
def tiny_smolvlm(tmp_path_factory):
    from tests.models.tiny import tiny_model

    return tiny_model("smolvlm", tmp_path_factory.mktemp("tiny_smolvlm"))


@pytest.fixture(scope="session")
def load_metric(tmp_path_factory):
    """`evaluate.load`, offline. A process can import such modules from one cache folder alone."""
    import evaluate

    cache = tmp_path_factory.mktemp("evaluate_cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evaluate.config, "HF_EVALUATE_OFFLINE", True)
        patch.setattr(evaluate.config, "HF_MODULES_CACHE", cache)
        yield lambda path: evaluate.load(str(path), cache_dir=str(cache))


@dataclass
class Finished:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run an ivqa command in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Finished(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs Chromium or Chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(browser):
    """Open a file with no network. An error in the browser's console fails the test."""
    errors, pages = [], []

    def open_file(path, **options):
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield open_file
    for page in pages:
        page.close()
    assert not errors
