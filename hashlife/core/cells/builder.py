"""From cells in any order to a tree, at a cost that follows the cells and not the area."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.cells.builder import PlacedLeaf
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    MAX_PLANES,
    NO_ID,
    Id,
    Plane,
    quad,
    rows_of,
)
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.hash_map import HashMap
from cython.cimports.hashlife.core.tree.shifting import shift_in_build
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

# Open leaves are sealed when a new row of them starts, as rows mostly come in order; or when they must be.
FEW_OPEN_LEAVES = 2**10
MAX_OPEN_LEAVES = cython.declare(cython.size_t, 2**15)


class Builder:
    """Cells on their way to a tree, within one build.

    The plane's cell (x, y) is the builder's (`left`, `top`). Those are under 32, and put its leaves where the
    tree's will be. Its positions must be below 2^63.

    A leaf is *open* while its planes are in the builder, and *sealed* once it is a square of the store.
    """

    def __init__(
        self, store: Store, x: int, y: int, max_state: int, open_leaves: int = FEW_OPEN_LEAVES
    ) -> None:
        self._store, self._few_open = store, open_leaves
        self.depth = max(max_state.bit_length(), 1)
        self.left, self.top = x % LEAF_SIDE, (y - 1) % LEAF_SIDE
        self._x, self._y = x - self.left, y - 1 - self.top
        self._leaves = Buffer()
        self._planes = Buffer()  # of the open leaves, which follow the sealed ones
        self._open_leaves = HashMap(2**30)
        self._sealed_count = self._last_row = self._extent = 0
        self._last_leaf = self._last_column = 0  # of the last look-up

    def paint(self, column: uint64_t, y: uint64_t, cells: uint32_t, state: cython.int) -> cython.int:
        """Give a state to some of the 32 cells from (32 × column, y), which are dead or have that state."""
        leaf: uint32_t = self._open_leaf(column, y // LEAF_SIDE)
        planes: cython.pointer[Plane] = cython.cast(cython.pointer[Plane], self._planes.start)
        planes += leaf * self.depth
        while state:
            planes.rows[y % LEAF_SIDE] |= cells * (state & 1)
            planes, state = planes + 1, state >> 1
        return 0

    def paint_run(self, x: uint64_t, y: uint64_t, length: uint64_t, state: cython.int) -> cython.int:
        """As `paint`, for `length` cells of a row from (x, y)."""
        while length:
            piece: uint64_t = min(length, LEAF_SIDE - x % LEAF_SIDE)
            cells: uint64_t = ((cython.cast(uint64_t, 1) << piece) - 1) << x % LEAF_SIDE
            self.paint(x // LEAF_SIDE, y, cython.cast(uint32_t, cells), state)
            x, length = x + piece, length - piece
        return 0

    def place(self, column: uint64_t, row: uint64_t, planes: cython.pointer[Plane]) -> cython.int:
        """Set a whole leaf that has not been painted."""
        size: cython.size_t = self.depth * cython.sizeof(Plane)
        leaf: uint32_t = self._open_leaf(column, row)
        memcpy(self._planes.start + leaf * size, planes, size)
        return 0

    def _open_leaf(self, column: uint64_t, row: uint64_t) -> uint32_t:
        """The number of the open leaf at this place, which is opened if need be."""
        # Each row of a dense pattern visits its leaves in the order in which the first row opened them.
        leaves: cython.pointer[PlacedLeaf] = cython.cast(cython.pointer[PlacedLeaf], self._leaves.start)
        leaf: cython.size_t = self._last_leaf + (column - self._last_column)
        index: cython.size_t = self._sealed_count + leaf
        if leaf >= self._open_leaves.count or leaves[index].column != column or leaves[index].row != row:
            leaf = self._look_up_leaf(column, row)
            self._last_leaf, self._last_column = leaf, column
        return leaf

    def _look_up_leaf(self, column: uint64_t, row: uint64_t) -> uint32_t:
        key = quad(cython.cast(Id, column), column >> 32, cython.cast(Id, row), row >> 32)
        leaf: uint32_t = self._open_leaves.get(key)
        if leaf != NO_ID:
            return leaf
        if self._open_leaves.count >= max(self._few_open, MAX_OPEN_LEAVES if row == self._last_row else 0):
            self._seal()
        self._last_row = row
        self._extent |= column | row
        size: cython.size_t = self.depth * cython.sizeof(Plane)
        memset(self._planes.extend(size), 0, size)
        cython.cast(cython.pointer[PlacedLeaf], self._leaves.extend(cython.sizeof(PlacedLeaf)))[0] = (
            PlacedLeaf(column, row, 0)
        )
        leaf = self._open_leaves.count
        self._open_leaves.put(key, leaf)
        return leaf

    def _seal(self) -> cython.int:
        leaves: cython.pointer[PlacedLeaf] = cython.cast(cython.pointer[PlacedLeaf], self._leaves.start)
        planes: cython.pointer[Plane] = cython.cast(cython.pointer[Plane], self._planes.start)
        index: cython.size_t
        for index in range(self._open_leaves.count):
            leaves[self._sealed_count + index].leaf = self._store.leaf(
                planes + index * self.depth, self.depth
            )
        self._sealed_count += self._open_leaves.count
        self._open_leaves.clear()
        self._planes.size = 0
        return yield_gil()

    def finish(self) -> Tree:
        """The tree of all that was painted."""
        self._seal()
        bits: cython.int = int(self._extent).bit_length()
        leaves: cython.pointer[PlacedLeaf] = cython.cast(cython.pointer[PlacedLeaf], self._leaves.start)
        root: Id = self._store.join(quad(0, 0, 0, self._assemble(leaves, self._sealed_count, bits - 1)))
        return shift_in_build(minimal_tree(self._store, root, LEAF_LEVEL + bits + 1), self._x, self._y)

    def _assemble(self, leaves: cython.pointer[PlacedLeaf], count: cython.size_t, bit: cython.int) -> Id:
        """The square of these leaves, whose positions differ in no bit above `bit`."""
        if not count:
            return 0
        if bit < 0:
            return leaves.leaf if count == 1 else self._overlay(leaves, count)
        mask: uint64_t = cython.cast(uint64_t, 1) << bit
        sw_start: cython.size_t = _partition(leaves, count, 0, mask)
        ne_start: cython.size_t = _partition(leaves, sw_start, mask, 0)
        se_start: cython.size_t = sw_start + _partition(leaves + sw_start, count - sw_start, mask, 0)
        nw: Id = self._assemble(leaves, ne_start, bit - 1)
        ne: Id = self._assemble(leaves + ne_start, sw_start - ne_start, bit - 1)
        sw: Id = self._assemble(leaves + sw_start, se_start - sw_start, bit - 1)
        se: Id = self._assemble(leaves + se_start, count - se_start, bit - 1)
        return self._store.join(quad(nw, ne, sw, se))

    def _overlay(self, leaves: cython.pointer[PlacedLeaf], count: cython.size_t) -> Id:
        """One leaf for a place that was opened again after it had been sealed."""
        planes = cython.declare(Plane[MAX_PLANES])
        index: cython.size_t
        plane: cython.int
        row: cython.int
        memset(planes, 0, cython.sizeof(planes))
        for index in range(count):
            for plane in range(self.depth):
                for row in range(LEAF_SIDE):
                    planes[plane].rows[row] |= rows_of(self._store.arena, leaves[index].leaf, plane)[row]
        return self._store.leaf(planes, self.depth)


def _partition(
    leaves: cython.pointer[PlacedLeaf], count: cython.size_t, column_mask: uint64_t, row_mask: uint64_t
) -> cython.size_t:
    """How many leaves have no masked bit. They are moved to the front."""
    front: cython.size_t = 0
    index: cython.size_t
    for index in range(count):
        if not (leaves[index].column & column_mask | leaves[index].row & row_mask):
            leaves[front], leaves[index] = leaves[index], leaves[front]
            front += 1
    return front
