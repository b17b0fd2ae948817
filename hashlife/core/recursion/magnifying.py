"""Between a tree and the magnified tree that a diagram steps (see kernel/byte_cells/layout.pxd)."""

import cython
from cython.cimports.hashlife.core.kernel.byte_cells.layout import (
    BYTE_LEAF_SIDE,
    MAGNIFICATION,
    as_bytes,
    lowest_bits,
    read_cells,
    write_cells,
)
from cython.cimports.hashlife.core.recursion.magnifying import PART_COUNT, PARTS
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    MAX_PLANES,
    Id,
    Plane,
    Quad,
    block,
    children,
    depth_of,
    lay_out_children,
    members,
    planes_of,
    quad,
)
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check


class _Magnify(Fold):
    """A fold whose answers are two levels above their tasks."""

    def leaf(self, task: Quad) -> Id:
        """The node of 16 leaves that a leaf becomes."""
        planes: cython.pointer[Plane] = planes_of(self.arena, task.nw)
        small = cython.declare(Plane)
        grid = cython.declare(Id[PART_COUNT])
        quarters = cython.declare(Quad)
        part: cython.int
        row: cython.int
        plane: cython.int
        for part in range(PART_COUNT):
            left: cython.int = part % PARTS * BYTE_LEAF_SIDE
            top: cython.int = part // PARTS * BYTE_LEAF_SIDE
            for row in range(BYTE_LEAF_SIDE):
                cells: uint64_t = 0
                for plane in range(depth_of(task.nw)):
                    cells |= as_bytes(planes[plane].rows[top + row] >> left) << plane
                write_cells(cython.address(small), row, cells)
            grid[part] = self.store.leaf(cython.address(small), 1)
        for part in range(4):
            members(cython.address(quarters))[part] = self.store.join(
                block(grid, PARTS, 2 * (part & 1), part & 2)
            )
        return self.store.join(quarters)


class _Reduce(Fold):
    """A fold that is run at the level of its answer, so that it takes each node of 16 leaves for a leaf."""

    def leaf(self, task: Quad) -> Id:
        planes = cython.declare(Plane[MAX_PLANES])
        grid = cython.declare(Id[PART_COUNT])
        part: cython.int
        row: cython.int
        plane: cython.int
        memset(planes, 0, cython.sizeof(planes))
        lay_out_children(self.arena, children(self.arena, task.nw), grid)
        for part in range(PART_COUNT):
            left: cython.int = part % PARTS * BYTE_LEAF_SIDE
            top: cython.int = part // PARTS * BYTE_LEAF_SIDE
            for row in range(BYTE_LEAF_SIDE if grid[part] else 0):
                cells: uint64_t = read_cells(planes_of(self.arena, grid[part]), row)
                for plane in range(MAX_PLANES):
                    planes[plane].rows[top + row] |= lowest_bits(cells >> plane) << left
        return self.store.leaf(planes, MAX_PLANES)


def magnified(tree: Tree, check: Check) -> Tree:
    """The tree with each cell spread over 4×4 bits."""
    fold: Fold = _Magnify(tree.store)

    def make() -> Tree:
        root: Id = fold.run(quad(tree.root(), 0, 0, 0), tree.level)
        return minimal_tree(tree.store, root, tree.level + MAGNIFICATION)

    return tree.store.build(make, check)


def reduced(tree: Tree, check: Check) -> Tree:
    """The tree of which this one is the magnified form."""
    fold: Fold = _Reduce(tree.store)
    level: cython.int = max(tree.level - MAGNIFICATION, LEAF_LEVEL + 1)

    def make() -> Tree:
        root: Id = fold.run(quad(tree.padded_in_build(level + MAGNIFICATION), 0, 0, 0), level)
        return minimal_tree(tree.store, root, level)

    return tree.store.build(make, check)
