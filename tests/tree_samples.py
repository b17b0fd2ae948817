"""Random cells for the tests of the core's trees, and a tree's cells as a dictionary."""

from hypothesis import strategies as st

from hashlife.core.cells.tuples import iterate

near = st.integers(-70, 70)
state_maps = st.dictionaries(st.tuples(near, near), st.integers(1, 255))


def states_of(tree):
    return {(x, y): state for x, y, state in iterate(tree, True)}
