"""A tree: a root that collections keep, and its place on the plane.

Every tree has macrocell's alignment: its south-east quarter starts at (0, 1). Trees are also as small as
they can be, so two in one store hold the same cells exactly when they have the same root.
"""

from __future__ import annotations

import cython
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Arena,
    BigInt,
    Id,
    Quad,
    bit_of,
    child,
    children,
    inner_children,
    quad,
    state_at,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.measure import margin, population

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_LEVEL

MIN_LEVEL = LEAF_LEVEL + 1


@cython.no_gc  # or the cycle collector would clear `store` before __dealloc__ has unpinned the root
@cython.cclass
class Tree:
    """A root, and its level. It is made by `minimal_tree`, and never changes."""

    def __dealloc__(self) -> None:
        if self.pin is not None:
            del self.store.pins[self.pin]

    def __bool__(self) -> bool:
        return self.root() != 0

    def root(self) -> Id:
        """The root's id, which the next collection changes."""
        return self.store.pins[self.pin]

    def same_as(self, other: Tree) -> bool:
        """Whether two trees of one store have the same cells."""
        return self.root() == other.root()

    @property
    def corner(self) -> tuple[int, int]:
        """The north-west cell of the root."""
        half = 1 << cython.cast(object, self.level - 1)
        return -half, 1 - half

    @property
    def population(self) -> int:
        if self._population is None:
            self.store.readers.acquire_shared(None)
            try:
                self._population = population(self.store.arena, self.root(), self.level)
            finally:
                self.store.readers.release_shared()
        return self._population

    @property
    def bounds(self) -> tuple[int, int, int, int] | None:
        """The x, y, width and height of the cells that are not dead, if there are any."""
        if self._bounds is None and self:
            self.store.readers.acquire_shared(None)
            try:
                west = margin(self.store.arena, self.root(), self.level, False, False)
                east = margin(self.store.arena, self.root(), self.level, False, True)
                north = margin(self.store.arena, self.root(), self.level, True, False)
                south = margin(self.store.arena, self.root(), self.level, True, True)
            finally:
                self.store.readers.release_shared()
            x, y = self.corner
            self._bounds = (x + west, y + north, -2 * x - west - east, -2 * x - north - south)
        return self._bounds

    def state(self, x: int, y: int) -> int:
        self.store.readers.acquire_shared(None)
        try:
            leaf: Id = self.square_at(LEAF_LEVEL, x >> LEAF_LEVEL, (y - 1) >> LEAF_LEVEL)
            return state_at(self.store.arena, leaf, x % LEAF_SIDE, (y - 1) % LEAF_SIDE)
        finally:
            self.store.readers.release_shared()

    def square_at(self, level: cython.int, column: BigInt, row: BigInt) -> Id:
        """A square of a level below the root's, counted from the one that starts at (0, 1)."""
        steps: cython.int = self.level - level
        half = 1 << cython.cast(object, steps - 1)
        if not (-half <= column < half and -half <= row < half):
            return 0
        column_bits: bytes = (column + half).to_bytes(steps // 8 + 1, "little")
        row_bits: bytes = (row + half).to_bytes(steps // 8 + 1, "little")
        square: Id = self.root()
        while steps:
            steps -= 1
            position: cython.int = bit_of(column_bits, steps) + 2 * bit_of(row_bits, steps)
            square = child(self.store.arena, square, position)
        return square

    def padded_in_build(self, level: cython.int) -> Id:
        """The root, in the middle of empty space that brings it up to `level`. Call it inside a build."""
        store: Store = self.store
        if level > MAX_LEVEL + 2:
            raise too_large()
        parts: Quad = children(store.arena, self.root())
        for _ in range(level - self.level):
            parts = quad(
                store.join(quad(0, 0, 0, parts.nw)),
                store.join(quad(0, 0, parts.ne, 0)),
                store.join(quad(0, parts.sw, 0, 0)),
                store.join(quad(parts.se, 0, 0, 0)),
            )
        return store.join(parts)


def pinned_tree(store: Store, root: Id, level: cython.int) -> Tree:
    """A tree of this very root, minimal or not."""
    tree: Tree = Tree()
    tree.store, tree.level = store, level
    tree.pin = store.pin(root)
    return tree


def minimal_tree(store: Store, root: Id, level: cython.int) -> Tree:
    """The minimal tree of a square that is centred like one. Call it inside a build."""
    arena: cython.pointer[Arena] = store.arena
    parts: Quad = children(arena, root)
    while level > MIN_LEVEL:
        nw: Quad = children(arena, parts.nw)
        ne: Quad = children(arena, parts.ne)
        sw: Quad = children(arena, parts.sw)
        se: Quad = children(arena, parts.se)
        if nw.nw | nw.ne | nw.sw | ne.nw | ne.ne | ne.se | sw.nw | sw.sw | sw.se | se.ne | se.sw | se.se:
            break
        parts, level = inner_children(arena, parts), level - 1
    if level > MAX_LEVEL:
        raise too_large()
    return pinned_tree(store, store.join(parts), level)


def empty_tree(store: Store) -> Tree:
    return pinned_tree(store, 0, MIN_LEVEL)


def too_large() -> LimitError:
    return LimitError(f"a pattern must lie within 2^{MAX_LEVEL - 1} cells of the origin")
