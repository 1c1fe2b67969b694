import numpy as np
import pytest

from ivqa.scenes import masks


@pytest.mark.parametrize("seed", range(40))
def test_parts_of_a_mask_decode_as_the_whole_does(seed):
    rng = np.random.default_rng(seed)
    height, width = rng.integers(1, 9, 2)
    pixels = (rng.random((height, width)) < rng.choice([0, 0.1, 0.5, 0.9, 1])).repeat(rng.choice([1, 300]), axis=0)
    mask = masks.encode(pixels := pixels.repeat(rng.choice([1, 90]), axis=1))
    left, top, right, bottom = map(int, masks.box(mask))
    patch, *corner = masks.decode_patch(mask)
    assert np.array_equal(patch, pixels[top:bottom, left:right]) and corner == [left, top]
    rows, columns = (rng.integers(0, side, 7) for side in pixels.shape)
    assert np.array_equal(masks.pixels_at(mask, columns, rows), pixels[rows][:, columns])
    assert masks.pixel_counts(pixels.view(np.uint8), 2).tolist() == [(~pixels).sum(), pixels.sum()]
