"""The raster of a tree, held to NumPy."""

import numpy as np
import pytest

from hashlife import Pattern
from hashlife.core.rasters.raster import raster


@pytest.mark.parametrize("scale_log2", range(9))
@pytest.mark.parametrize("tiled", [False, True])
def test_raster_is_the_density_rounded_up(scale_log2, tiled):
    random = np.random.default_rng(scale_log2)
    cells = random.random((1024, 1024)) < np.linspace(-0.3, 1.3, 1024)
    if tiled:
        cells = np.tile(cells[:64, ::16], (16, 16))
    side = 2**scale_log2
    counts = cells.reshape(1024 // side, side, 1024 // side, side).sum(axis=(1, 3))
    expected = np.pad(counts if scale_log2 == 0 else -(-255 * counts // side**2), 3)
    tree = Pattern.from_array(cells, x=-256, y=2**70 + 1)._tree
    for left, top, width, height in [(0, 0, *expected.shape), (4, 5, len(expected) - 8, 3)]:
        x, y = -256 + (left - 3) * side, 2**70 + 1 + (top - 3) * side
        pixels = np.frombuffer(raster(tree, x, y, width, height, scale_log2), np.uint8).reshape(height, width)
        assert np.array_equal(pixels, expected[top : top + height, left : left + width])


@pytest.mark.parametrize("scale_log2", [6, 7, 64, 600, 30_000, 10**6])
def test_a_lone_cell_shows_at_any_scale(scale_log2):
    side = 2**scale_log2
    assert raster(Pattern([(-1, 1)])._tree, -side, 1 - side, 2, 2, scale_log2) == bytes([0, 0, 1, 0])
