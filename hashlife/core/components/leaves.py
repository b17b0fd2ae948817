"""The components of one leaf, and which cells of a leaf are near others."""

import cython
from cython.cimports.hashlife.core.box import Box
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    Arena,
    Id,
    Plane,
    depth_of,
    rows_of,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset


def occupied(arena: cython.pointer[Arena], leaf: Id) -> Plane:
    """The cells of a leaf that are not dead."""
    cells: Plane = arena.planes[0]
    plane: cython.int
    row: cython.int
    for plane in range(depth_of(leaf)):
        rows: cython.pointer[uint32_t] = rows_of(arena, leaf, plane)
        for row in range(LEAF_SIDE):
            cells.rows[row] |= rows[row]
    return cells


def moved_copies(cells: cython.pointer[Plane], moves: Box) -> Plane:
    """The union of the cells' copies, moved by each (x, y) in a box. No move is as long as a leaf's side."""
    across, result = cython.declare(Plane), cython.declare(Plane)
    memset(across.rows, 0, cython.sizeof(Plane))
    memset(result.rows, 0, cython.sizeof(Plane))
    move: cython.int
    row: cython.int
    for move in range(moves.west, moves.east + 1):
        right: cython.int = max(move, 0)
        left: cython.int = max(-move, 0)
        for row in range(LEAF_SIDE):
            across.rows[row] |= cells.rows[row] << right >> left
    for move in range(moves.north, moves.south + 1):
        for row in range(max(move, 0), LEAF_SIDE + min(move, 0)):
            result.rows[row] |= across.rows[row - move]
    return result


def meet(one: cython.pointer[Plane], other: cython.pointer[Plane]) -> cython.bint:
    """Whether they have a cell in common."""
    shared: uint32_t = 0
    row: cython.int
    for row in range(LEAF_SIDE):
        shared |= one.rows[row] & other.rows[row]
    return shared != 0


def split_leaf(store: Store, leaf: Id, distance: cython.int, components: cython.pointer[Id]) -> cython.int:
    """How many components a leaf has. They are written out as leaves, so call it inside a build."""
    rest: Plane = occupied(store.arena, leaf)
    count: cython.int = 0
    top: cython.int
    row: cython.int
    for top in range(LEAF_SIDE):
        while rest.rows[top]:
            cells: Plane = store.arena.planes[0]
            cells.rows[top] = rest.rows[top] & ~(rest.rows[top] - 1)
            added: uint32_t = 1
            while added:
                near: Plane = moved_copies(
                    cython.address(cells), Box(-distance, -distance, distance, distance)
                )
                added = 0
                for row in range(LEAF_SIDE):
                    reached: uint32_t = near.rows[row] & rest.rows[row]
                    added |= reached
                    cells.rows[row] |= reached
                    rest.rows[row] ^= reached
            components[count] = _kept(store, leaf, cython.address(cells))
            count += 1
    return count


def _kept(store: Store, leaf: Id, cells: cython.pointer[Plane]) -> Id:
    """The leaf with only these cells."""
    planes = cython.declare(Plane[MAX_PLANES])
    plane: cython.int
    row: cython.int
    for plane in range(depth_of(leaf)):
        rows: cython.pointer[uint32_t] = rows_of(store.arena, leaf, plane)
        for row in range(LEAF_SIDE):
            planes[plane].rows[row] = rows[row] & cells.rows[row]
    return store.leaf(planes, depth_of(leaf))
