import numpy as np
import pytest
from hypothesis import given, strategies as st

from hashlife import HashlifeError, Pattern, Rect
from hashlife.picture import Theme, rasterize

near = st.integers(-70, 70)
offsets = st.sampled_from([0, 2**40, -(2**200) + 5])


@given(st.sets(st.tuples(near, near), max_size=60), near, near, offsets, st.integers(0, 8))
def test_a_block_is_lit_exactly_when_it_holds_a_live_cell(cells, x, y, offset, scale_log2):
    cells = {(cell_x + offset, cell_y - offset) for cell_x, cell_y in cells}
    rect = Rect(x + offset, y - offset, 50, 41)
    raster = rasterize(Pattern(cells), rect, scale_log2=scale_log2)
    side, (rows, columns) = 2**scale_log2, raster.values.shape
    assert 0 <= rect.x - raster.x < side
    assert 0 <= rect.y - raster.y < side
    assert 0 <= raster.x + columns * side - (rect.x + rect.width) < side
    assert 0 <= raster.y + rows * side - (rect.y + rect.height) < side
    blocks = {((cell_y - raster.y) // side, (cell_x - raster.x) // side) for cell_x, cell_y in cells}
    expected = {(row, column) for row, column in blocks if 0 <= row < rows and 0 <= column < columns}
    assert set(map(tuple, np.argwhere(raster.values).tolist())) == expected


def test_denser_blocks_are_brighter():
    def brightness(population):
        cells = [(index % 16, 1 + index // 16) for index in range(population)]
        raster = rasterize(Pattern(cells), Rect(0, 1, 16, 16), scale_log2=4)
        return int(Theme().palette(raster)[raster.values].sum())

    levels = [brightness(population) for population in (0, 1, 8, 32, 128, 256)]
    assert levels == sorted(set(levels))
    assert (levels[0], levels[-1]) == (sum(Theme().background), sum(Theme().cell))


@pytest.mark.parametrize("scale_log2", [3, 10, 200])
def test_a_lone_cell_is_bright_and_glows(scale_log2):
    reach = 4 << scale_log2
    rect = Rect(-reach, -reach, 2 * reach, 2 * reach)
    raster = rasterize(Pattern([(5, 5)]), rect, scale_log2=scale_log2, glow=True)
    assert np.count_nonzero(raster.values >= 128) == 1
    assert np.count_nonzero(raster.values) == 9
    assert Theme().palette(raster)[raster.values].max() > 200


def test_an_empty_rectangle_has_no_blocks():
    assert rasterize(Pattern([(0, 0)]), Rect(0, 0, 0, 5), scale_log2=2, glow=True).values.size == 0


@pytest.mark.parametrize(
    ("side", "scale_log2", "cause"), [(2**40, 0, "at most"), (4, -1, "smaller than a cell")]
)
def test_impossible_pictures_are_refused(side, scale_log2, cause):
    with pytest.raises(HashlifeError, match=cause):
        rasterize(Pattern(), Rect(0, 0, side, side), scale_log2=scale_log2)


def test_four_numbers_and_numpy_integers():
    far = 2**70
    raster = rasterize(Pattern([(far, far + 1)]), (far, far + 1, np.int8(8), 4), scale_log2=np.uint8(2))
    assert (raster.x, raster.y, (raster.values > 0).tolist()) == (far, far + 1, [[True, False]])
