"""Cells in all 255 states, through the writers and back through the readers."""

from hypothesis import given
from tree_samples import state_maps, states_of

from hashlife import Engine
from hashlife.core.cells.tuples import from_cells
from hashlife.core.codecs.macrocell_reader import read_macrocell
from hashlife.core.codecs.macrocell_writer import write_macrocell
from hashlife.core.codecs.rle_reader import read_rle
from hashlife.core.codecs.rle_writer import write_rle

ALL_STATES = {state: state for state in range(256)}


@given(state_maps)
def test_many_states_survive_both_formats(states):
    store = Engine(max_bytes=2**22)._store
    tree = from_cells(store, [(x, y, state) for (x, y), state in states.items()], 255)
    assert states_of(tree) == states
    assert states_of(read_macrocell(store, write_macrocell(tree, True), ALL_STATES)) == states
    x, y = tree.bounds[:2] if states else (0, 0)
    assert states_of(read_rle(store, write_rle(tree, True), 0, x, y, ALL_STATES)[0]) == states
    assert all(tree.state(x, y) == state for (x, y), state in states.items())
