"""Convolution, with states and on a torus."""

from hashlife._support.cancelling import Check
from hashlife.algebra._union import union_of
from hashlife.core.queries.highest_state import highest_state
from hashlife.core.tree.combining import combine
from hashlife.core.tree.convolving import convolve
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.state_map import with_new_states
from hashlife.core.tree.tree import Tree
from hashlife.engine.grid_topology._unrolling import unrolled
from hashlife.rules import Grid


def convolved(left: Tree, operator: str, right: Tree, grid: Grid | None, check: Check) -> Tree:
    """State 1 at each sum of two cells, wrapped round a torus. With ^ for |, equal sums cancel."""
    sums = convolve(left, operator, right, check)
    return unrolled(sums, grid, 0, operator) if grid and grid.kind == "torus" else sums


def convolved_with_states(pairs: list[tuple[Tree, Tree]], grid: Grid | None, check: Check) -> Tree:
    """The union of one or more convolutions. A sum has the highest state of any cell that goes into it."""

    def union(pairs: list[tuple[Tree, Tree]]) -> Tree:
        return union_of([convolved(left, "|", right, grid, check) for left, right in pairs])

    result = union(pairs)
    # Either tree of a pair may be the one that gives a state.
    sides = [(highest_state(one), one, other) for pair in pairs for one, other in (pair, pair[::-1])]
    for state in range(2, max(highest for highest, _, _ in sides) + 1):
        layer = union(
            [(cells_in_state(one, state), other) for highest, one, other in sides if state <= highest]
        )
        result = combine(with_new_states(layer, bytes([0, state])), "|", result)
    return result
