"""Between trees and cells as tuples of Python ints, which may be of any size."""

from collections.abc import Iterator

import cython
from cython.cimports.hashlife.core.cells.builder import Builder
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Arena,
    BigInt,
    Id,
    child,
    occupied_row,
    state_at,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.combining import combine_in_build
from cython.cimports.hashlife.core.tree.measure import density
from cython.cimports.hashlife.core.tree.tree import Tree, pinned_tree
from cython.cimports.libc.math import ldexp
from cython.cimports.libc.stdint import uint32_t, uint64_t

from hashlife.core import Cell
from hashlife.core.tree.tree import empty_tree

BUILDER_LEVEL = 62  # cells further apart than this go to separate builders
MAX_CELLS_AT_ONCE = 2**14


def from_cells(store: Store, cells: list[Cell], max_state: int) -> Tree:
    """The tree of these cells, which may be any distance apart."""
    regions: dict[tuple[int, int], list[Cell]] = {}
    for cell in cells:
        regions.setdefault((_region(cell[0]), _region(cell[1])), []).append(cell)

    def make() -> Tree:
        tree: Tree = empty_tree(store)
        for region in regions.values():
            tree = combine_in_build(tree, "|", _paint_cells(store, region, max_state))
        return tree

    return store.build(make)


def _region(coordinate: int) -> int:
    return ((coordinate >> (BUILDER_LEVEL - 1)) + 1) >> 1


def _paint_cells(store: Store, cells: list[Cell], max_state: cython.int) -> Tree:
    left, top = min([cell[0] for cell in cells]), min([cell[1] for cell in cells])
    builder: Builder = Builder(store, left, top, max_state)
    left, top = left - builder.left, top - builder.top
    for x, y, state in cells:
        if state:
            builder.paint_run(x - left, y - top, 1, state)
    return builder.finish()


def iterate(tree: Tree, with_states: bool) -> Iterator[object]:
    """Each cell that is not dead. Squares are pinned while they wait, so the store is free in between."""
    store: Store = tree.store
    waiting = [(tree, *tree.corner)]
    position: cython.int
    while waiting:
        tree, x, y = waiting.pop()
        cells: list[object] = []
        store.readers.acquire_shared(None)
        try:
            root: Id = tree.root()
            level: cython.int = tree.level
            if level <= 64 and ldexp(density(store.arena, root, level), 2 * level) <= MAX_CELLS_AT_ONCE:
                _list_cells(store.arena, root, level, x, y, with_states, cells)
            else:
                half = 1 << cython.cast(object, level - 1)
                for position in range(3, -1, -1):
                    if child(store.arena, root, position):
                        part = pinned_tree(store, child(store.arena, root, position), level - 1)
                        waiting.append((part, x + half * (position & 1), y + half * (position >> 1)))
        finally:
            store.readers.release_shared()
        yield from cells


def _list_cells(
    arena: cython.pointer[Arena],
    square: Id,
    level: cython.int,
    x: BigInt,
    y: BigInt,
    with_states: cython.bint,
    cells: list[object],
) -> cython.int:
    position: cython.int
    row: cython.int
    if level > LEAF_LEVEL:
        half: uint64_t = cython.cast(uint64_t, 1) << (level - 1)
        for position in range(4):
            part: Id = child(arena, square, position)
            if part:
                left, top = x + half * (position & 1), y + half * (position >> 1)
                _list_cells(arena, part, level - 1, left, top, with_states, cells)
        return 0
    for row in range(LEAF_SIDE):
        occupied: uint32_t = occupied_row(arena, square, row)
        while occupied:
            column: cython.int = trailing_zeros(occupied)
            occupied &= occupied - 1
            if with_states:
                cells.append((x + column, y + row, state_at(arena, square, column, row)))
            else:
                cells.append((x + column, y + row))
    return 0
