"""Version 2 of the built-in benchmark keeps its pixels. Never change these digests: a change needs a new version."""

import pytest

from ivqa.data.benchmark import benchmark_scene
from tests.data.pixels import assert_pinned
from tests.sampling import first_always

PICTURES = {
    ("train", 1): "e946af72ee61 7a808c88848650585845464b50554b3e42423e3f444e494a3d3c40",
    ("train", 1805): "046db462e31b d7d5cccfcec2b6b3a7a4a49b8d86798e8b7d8e7e7b877e7e997f79",
    ("test", 6): "410c5f407c9c 8ca07c879879829a748e91a7888a97868ea248668e50659046659b",
    ("train", 777): "86434b0a97e1 ab877e8d665ba38671967e6b553f368b77638c7e6a786d5d897a67",
    ("train", 259): "75f15fabc08a 867e6fa39b8ba0968a7265587b6a58685d54413c367d64627a5b64",
    ("validation", 11): "3bbbab5ff286 586c49455b353a50367e7d5b877e607a7b5b9c8241896936766c33",
    ("test", 3): "c2e8e2715d82 b6b3b045514a706e66a8a5a29d9790bcb5ab928d8aa39789928c87",
    ("test", 101): "9adf61139462 aea29cc2b7b4b5a79f6f6c6f94918e827a775d5c61c0a7919a8a80",
}


@pytest.mark.parametrize(("split", "index"), first_always(PICTURES, 3))
def test_an_image_has_its_released_pixels_and_masks(split, index):
    assert_pinned(benchmark_scene(split, index), PICTURES[split, index])
