from functools import cache

import pytest

from tests.models.tiny import tiny_model


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The folder of a family's tiny model, built once."""
    folder = tmp_path_factory.mktemp("tiny")
    return cache(lambda family: tiny_model(family, folder))


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("IVQA_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("IVQA_FEATURE_CACHE_GB", raising=False)
