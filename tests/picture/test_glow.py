"""The glow marks what is alone, and blurs nothing else."""

import itertools

import numpy as np
import pytest
from hypothesis import given, strategies as st

from hashlife import Pattern, Rect
from hashlife.picture import rasterize

SCALE_LOG2, SIDE = 6, 64
SPECKS = [
    set(itertools.product(range(left, right + 1), range(top, bottom + 1)))
    for (left, right), (top, bottom) in itertools.product([(-1, 0), (0, 0), (0, 1)], repeat=2)
]


def glowing(blocks, columns, rows, offset=0):
    """The blocks that glow in a picture that begins at the block (0, 0), if each of these has one cell."""
    pattern = Pattern([(offset + SIDE * x, offset + SIDE * y + 1) for x, y in blocks])
    rect = Rect(offset, offset + 1, SIDE * columns, SIDE * rows)
    values = rasterize(pattern, rect, scale_log2=SCALE_LOG2, glow=True).values
    return {(x, y) for y, x in np.argwhere((values > 0) & (values < 128)).tolist()}


def is_alone(block, blocks):
    offsets = {(x - block[0], y - block[1]) for x, y in blocks}
    return {(x, y) for x, y in offsets if max(abs(x), abs(y)) <= 16} in SPECKS


places = st.tuples(st.integers(-20, 90), st.integers(-20, 70))
shapes = st.sets(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=4)


@given(st.dictionaries(places, shapes, max_size=8), st.integers(1, 70), st.sampled_from([0, -(2**200)]))
def test_only_a_speck_that_is_alone_glows(objects, columns, offset):
    blocks = {(x + right, y + down) for (x, y), shape in objects.items() for right, down in shape}
    picture = set(itertools.product(range(columns), range(50)))
    alone = [block for block in blocks & picture if is_alone(block, blocks)]
    around = {(x + right, y + down) for x, y in alone for right in (-1, 0, 1) for down in (-1, 0, 1)}
    assert glowing(blocks, columns, 50, offset) == (around & picture) - blocks


@pytest.mark.parametrize("spacing", [2, 3, 7, 16])
def test_a_lattice_has_no_glow_even_where_one_point_of_it_is_in_view(spacing):
    blocks = set(itertools.product(range(1 - 2 * spacing, 60, spacing), repeat=2))
    assert glowing(blocks, 50, 50) == glowing(blocks, 3, 3) == set()


def test_a_cell_glows_once_it_is_clear_of_the_rest():
    wall = {(0, y) for y in range(40)}
    assert [len(glowing(wall | {(x, 20)}, 40, 40)) for x in (16, 17)] == [0, 8]


def test_an_object_that_straddles_four_blocks_glows_as_one():
    assert len(glowing({(7, 7), (7, 8), (8, 7), (8, 8)}, 20, 20)) == 12
