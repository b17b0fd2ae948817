"""Between trees and NumPy arrays that have a row for each cell."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_EXPANDED_CELLS
from hashlife.core.cells.coordinates import from_rows, to_rows
from hashlife.core.cells.tuples import BUILDER_LEVEL, from_cells
from hashlife.core.store.store import Store
from hashlife.core.tree.tree import Tree, empty_tree
from hashlife.engine.grid_topology._edges import bounds_of
from hashlife.rules import Rule, unknown_state


def to_coordinates(tree: Tree, with_states: bool) -> NDArray[np.int64]:
    """The array that `Pattern.to_coordinates` describes."""
    if tree.population > MAX_EXPANDED_CELLS:
        raise LimitError(f"an array of coordinates can have at most {MAX_EXPANDED_CELLS:,} cells")
    if tree.level >= 64:
        x, y, width, height = bounds_of(tree)
        if min(x, y) < -(2**63) or max(x + width, y + height) > 2**63:
            raise LimitError(
                "the pattern has coordinates that do not fit in 64 bits: shift it first, or use cells()"
            )
    return np.frombuffer(to_rows(tree, with_states), np.int64).reshape(-1, 2 + with_states)


def from_coordinates(store: Store, array: ArrayLike, rule: Rule) -> Tree:
    """The tree of an array that `Pattern.from_coordinates` describes."""
    rows = _as_rows(array)
    if not rows.size:
        return empty_tree(store)
    if rows.shape[1] == 2:
        return _tree_of(store, rows, 1)
    if rows[:, 2].min() < 0 or rows[:, 2].max() >= rule.states:
        raise unknown_state(rule)
    tree = _tree_of(store, rows, rule.states - 1)
    is_repeated = rule.states > 2 and tree.population < np.count_nonzero(rows[:, 2])
    if is_repeated and tree.population < len(np.unique(rows[rows[:, 2] > 0], axis=0)):
        raise ArgumentError("a cell is given in two different live states")
    return tree


def _as_rows(array: ArrayLike) -> NDArray[np.int64]:
    shape = "coordinates must be rows of (x, y) or of (x, y, state)"
    try:
        given = np.asarray(array)
    except ValueError:
        raise ArgumentError(shape) from None
    if given.shape != (0,) and (given.ndim != 2 or given.shape[1] not in (2, 3)):
        raise ArgumentError(f"{shape}, not an array of shape {given.shape}")
    if given.size and (given.dtype.kind not in "iu" or (given.dtype == np.uint64 and given.max() >= 2**63)):
        raise ArgumentError(
            "coordinates must be integers that fit in int64: Pattern(cells) takes larger ones"
        )
    return given.astype(np.int64, copy=False)


def _tree_of(store: Store, rows: NDArray[np.int64], max_state: int) -> Tree:
    left, top = int(rows[:, 0].min()), int(rows[:, 1].min())
    if int(rows.max()) - min(left, top) < 2**BUILDER_LEVEL:
        return from_rows(store, rows.tobytes(), rows.shape[1], left, top, max_state)
    return from_cells(store, [(x, y, *(state or [1])) for x, y, *state in rows.tolist()], max_state)
