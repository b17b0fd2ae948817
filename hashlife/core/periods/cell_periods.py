"""The period of each cell of an oscillator.

The *history* of a place is the id of its square in each phase, as bytes. Equal histories are worked out once.
"""

from collections.abc import Sequence

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    MAX_PLANES,
    Arena,
    Id,
    Plane,
    child,
    depth_of,
    occupied_row,
    quad,
    rows_of,
)
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset


def cell_periods(phases: list[Tree], periods: list[int]) -> Tree:
    """A tree whose state n marks the cells of period `periods[n - 1]`. Cells that are always dead stay so.

    `periods` are the divisors of the number of phases, in rising order. There are at most 255.
    """
    return cython.cast(Tree, phases[0]).store.build(lambda: _periods_in_build(phases, periods))


def _periods_in_build(phases: Sequence[Tree], periods: Sequence[int]) -> Tree:
    store: Store = cython.cast(Tree, phases[0]).store
    roots: Buffer = Buffer()
    level: cython.int = 0
    position: cython.int
    phase: Tree
    for phase in phases:
        level = max(level, phase.level)
    for phase in phases:
        cython.cast(cython.pointer[Id], roots.extend(cython.sizeof(Id)))[0] = phase.padded_in_build(level)
    # Going down, each level numbers its distinct histories, and notes the numbers of their quarters.
    histories = {roots.contents(): 0}
    quarters_by_level = []
    for _ in range(level - LEAF_LEVEL):
        below: dict[bytes, int] = {}
        quarters = []
        for history in histories:
            for position in range(4):
                quarters.append(below.setdefault(_quarter(store.arena, history, position), len(below)))
        quarters_by_level.append(quarters)
        histories = below
    squares = [_leaf_of_periods(store, history, periods) for history in histories]
    for quarters in reversed(quarters_by_level):
        parts = [squares[number] for number in quarters]
        squares = [
            store.join(quad(parts[first], parts[first + 1], parts[first + 2], parts[first + 3]))
            for first in range(0, len(parts), 4)
        ]
    return minimal_tree(store, squares[0], level)


def _quarter(arena: cython.pointer[Arena], history: bytes, position: cython.int) -> bytes:
    nodes = cython.cast(cython.pointer[Id], cython.cast(cython.p_char, history))
    quarter: Buffer = Buffer()
    squares = cython.cast(cython.pointer[Id], quarter.extend(len(history)))
    phase: cython.size_t
    for phase in range(len(history) // cython.sizeof(Id)):
        squares[phase] = child(arena, nodes[phase], position)
    return quarter.contents()


def _leaf_of_periods(store: Store, history: bytes, periods: Sequence[int]) -> Id:
    leaves = cython.cast(cython.pointer[Id], cython.cast(cython.p_char, history))
    count: cython.size_t = len(history) // cython.sizeof(Id)
    planes = cython.declare(Plane[MAX_PLANES])
    left = cython.declare(uint32_t[LEAF_SIDE])
    found = cython.declare(uint32_t[LEAF_SIDE])
    phase: cython.size_t
    state: cython.int
    plane: cython.int
    row: cython.int
    yield_gil()
    memset(planes, 0, cython.sizeof(planes))
    memset(left, 0, cython.sizeof(left))
    for phase in range(count):
        if phase == 0 or leaves[phase] != leaves[phase - 1]:
            for row in range(LEAF_SIDE):
                left[row] |= occupied_row(store.arena, leaves[phase], row)
    for state in range(1, len(periods) + 1):
        found[:] = left
        _keep_repeating(store.arena, leaves, count, periods[state - 1], found)
        for row in range(LEAF_SIDE):
            left[row] &= ~found[row]
            for plane in range(MAX_PLANES):
                planes[plane].rows[row] |= found[row] if state >> plane & 1 else 0
    return store.leaf(planes, MAX_PLANES)


def _keep_repeating(
    arena: cython.pointer[Arena],
    leaves: cython.pointer[Id],
    count: cython.size_t,
    lag: cython.size_t,
    cells: cython.pointer[uint32_t],
) -> cython.void:
    """Clear each of the cells whose state is ever another after `lag` generations."""
    phase: cython.size_t
    plane: cython.int
    row: cython.int
    for phase in range(count - lag):
        early: Id = leaves[phase]
        late: Id = leaves[phase + lag]
        if early != late:
            remaining: uint32_t = 0
            for plane in range(max(depth_of(early), depth_of(late))):
                before: cython.pointer[uint32_t] = rows_of(arena, early, plane)
                after: cython.pointer[uint32_t] = rows_of(arena, late, plane)
                for row in range(LEAF_SIDE):
                    cells[row] &= ~(before[row] ^ after[row])
                    remaining |= cells[row]
            if not remaining:
                return
