"""The cells in one state, held to a dictionary."""

from hypothesis import given, strategies as st
from tree_samples import state_maps, states_of

from hashlife import Pattern
from hashlife._bridge import tree_of
from hashlife.core.tree.one_state import cells_in_state


@given(state_maps, st.integers(1, 255))
def test_the_cells_in_one_state(states, other):
    tree = tree_of(Pattern(states, "/2/256"))
    for state in [other, *states.values()][:4]:
        assert states_of(cells_in_state(tree, state)) == {cell: 1 for cell in states if states[cell] == state}
