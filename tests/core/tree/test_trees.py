"""The tree operations, held to Python's sets and to NumPy."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

from hashlife import Engine, Pattern, Rect
from hashlife._bridge import tree_of
from hashlife.core.codecs.macrocell_reader import read_macrocell
from hashlife.core.codecs.macrocell_writer import write_macrocell
from hashlife.core.codecs.rle_reader import read_rle
from hashlife.core.codecs.rle_writer import write_rle
from hashlife.core.tree.cells import from_cells, iterate
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.raster import raster
from hashlife.core.tree.square_count import square_count

ALL_STATES = {state: state for state in range(256)}

near = st.integers(-70, 70)
offsets = st.sampled_from([0, 32, -1000, 2**31, -(2**63), 2**200 + 5])
cell_sets = st.builds(
    lambda cells, dx, dy: {(x + dx, y + dy) for x, y in cells},
    st.sets(st.tuples(near, near)),
    offsets,
    offsets,
)
state_maps = st.dictionaries(st.tuples(near, near), st.integers(1, 255))


def states_of(tree):
    return {(x, y): state for x, y, state in iterate(tree, True)}


@given(cell_sets, cell_sets)
def test_cells_population_and_box(first, second):
    cells = first | second
    pattern = Pattern(cells)
    assert sorted(pattern.cells()) == sorted(cells)
    assert pattern.population == len(cells)
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    box = Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) if cells else None
    assert pattern.bbox == box


@given(state_maps)
def test_many_states_survive_both_formats(states):
    store = Engine(max_bytes=2**22)._store
    tree = from_cells(store, [(x, y, state) for (x, y), state in states.items()], 255)
    assert states_of(tree) == states
    assert states_of(read_macrocell(store, write_macrocell(tree, True), ALL_STATES)) == states
    x, y = tree.bounds[:2] if states else (0, 0)
    assert states_of(read_rle(store, write_rle(tree, True), 0, x, y, ALL_STATES)[0]) == states
    assert all(tree.state(x, y) == state for (x, y), state in states.items())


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


def test_cells_that_come_in_no_order():
    """More tiles than a builder keeps open, so each is sealed and opened again."""
    cells = [(32 * column + lap, 32 * (column % 7)) for lap in range(3) for column in range(3000)]
    assert set(Pattern(cells).cells()) == set(cells)


@given(state_maps, st.integers(1, 255))
def test_the_cells_in_one_state(states, other):
    tree = tree_of(Pattern(states, "/2/256"))
    for state in [other, *states.values()][:4]:
        assert states_of(cells_in_state(tree, state)) == {cell: 1 for cell in states if states[cell] == state}


def test_equal_squares_are_counted_once():
    counts = [
        square_count(tree_of(Pattern(cells)))
        for cells in ([], [(0, 1)], [(0, 1), (-32, 1)], [(0, 1), (-1, 1)])
    ]
    assert counts == [0, 2, 2, 3]
