"""Which of the 512 neighbourhoods occur in some trees."""

from collections.abc import Sequence

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.periods.neighbourhoods import ROWS_READ, Block
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    NO_ID,
    Arena,
    Id,
    Quad,
    block,
    deepest,
    is_empty,
    lay_out_children,
    quad,
    rows_of,
)
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.hash_map import HashMap
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint64_t


def neighbourhoods_in(trees: Sequence[Tree]) -> set[int]:
    """The index in a table of each neighbourhood that the trees have. They are of one store.

    Only state 1 is alive, and the neighbourhood of a cell in a higher state is left out.
    """
    store: Store = cython.cast(Tree, trees[0]).store
    walk: _Walk = _Walk(store)
    store.readers.acquire_shared(None)
    try:
        for tree in trees:
            walk.visit(tree)
    finally:
        store.readers.release_shared()
    return {index for index in range(512) if walk.met[index]}


class _Walk:
    """A visit to each distinct block of 2×2 squares, for the neighbourhoods that start in its first."""

    def __init__(self, store: Store) -> None:
        self.arena = store.arena
        self._visited, self._waiting = HashMap(4 * store.max_bytes), Buffer()
        self.met[0] = True

    def visit(self, tree: Tree) -> cython.int:
        grid = cython.declare(Id[16])
        position: cython.int
        root: Id = tree.root()
        self._add(quad(root, 0, 0, 0), tree.level)
        self._add(quad(0, root, 0, 0), tree.level)
        self._add(quad(0, 0, root, 0), tree.level)
        self._add(quad(0, 0, 0, root), tree.level)
        while self._waiting.size:
            self._waiting.size -= cython.sizeof(Block)
            last: Block = cython.cast(cython.pointer[Block], self._waiting.start + self._waiting.size)[0]
            if last.level == LEAF_LEVEL:
                self._read_leaves(last.squares)
                continue
            lay_out_children(self.arena, last.squares, grid)
            for position in range(4):
                self._add(block(grid, 4, position & 1, position >> 1), last.level - 1)
        return 0

    def _add(self, squares: Quad, level: cython.int) -> cython.int:
        if not is_empty(squares) and self._visited.get(squares) == NO_ID:
            self._visited.put(squares, 0)
            added = cython.cast(cython.pointer[Block], self._waiting.extend(cython.sizeof(Block)))
            added.squares, added.level = squares, level
            if self._visited.count % 2**14 == 0:
                yield_gil()
        return 0

    def _read_leaves(self, leaves: Quad) -> cython.void:
        alive = cython.declare(uint64_t[ROWS_READ])
        dying = cython.declare(uint64_t[ROWS_READ])
        depth: cython.int = deepest(leaves)
        row: cython.int
        plane: cython.int
        for row in range(ROWS_READ):
            west: Id = leaves.nw if row < LEAF_SIDE else leaves.sw
            east: Id = leaves.ne if row < LEAF_SIDE else leaves.se
            dying[row] = 0
            for plane in range(1, depth):
                dying[row] |= _row(self.arena, west, east, row % LEAF_SIDE, plane)
            alive[row] = _row(self.arena, west, east, row % LEAF_SIDE, 0) & ~dying[row]
        for row in range(LEAF_SIDE):
            near: uint64_t = alive[row] | alive[row + 1] | alive[row + 2]
            starts: uint64_t = (near | near >> 1 | near >> 2) & ~(dying[row + 1] >> 1)
            starts = starts << LEAF_SIDE >> LEAF_SIDE
            while starts:
                column: cython.int = trailing_zeros(starts)
                starts &= starts - 1
                above: cython.int = _reversed(alive[row] >> column)
                middle: cython.int = _reversed(alive[row + 1] >> column)
                self.met[above << 6 | middle << 3 | _reversed(alive[row + 2] >> column)] = True


def _row(arena: cython.pointer[Arena], west: Id, east: Id, row: cython.int, plane: cython.int) -> uint64_t:
    eastern: uint64_t = rows_of(arena, east, plane)[row]
    return eastern << LEAF_SIDE | rows_of(arena, west, plane)[row]


def _reversed(cells: uint64_t) -> cython.int:
    """The lowest three bits backwards. The west is the low end in a leaf, and the high end in a table."""
    return (cells & 1) << 2 | cells & 2 | cells >> 2 & 1
