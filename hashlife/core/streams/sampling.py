"""How much of the tree's recent work, or of a pattern, is gliders alone, from a sample of its squares.

Gliders *pass* each other in a square that holds some of different directions, and nothing else.
"""

import cython
from cython.cimports.hashlife.core.box import has_cells
from cython.cimports.hashlife.core.store.arena import Arena, Id, child, is_leaf
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.streams.gliders import direction_of
from cython.cimports.hashlife.core.streams.leaves import Contents, sort_inner_cells
from cython.cimports.hashlife.core.streams.sampling import SOURCES
from cython.cimports.hashlife.core.tree.measure import density
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint64_t

from hashlife._support.cancelling import Check

SAMPLE_SIZE = 64
SQUARES_PER_NODE = 64  # a node that has more is judged by those that come first

ZONE_LEVEL = 11
ZONE_COUNT = 32
SQUARES_PER_ZONE = 1024


class Sampler:
    """Samples of one store, each of the nodes that were made since the last."""

    def shares(self, store: Store, check: Check) -> tuple[float, float]:
        """The share of the new nodes that hold only gliders, and the share in which gliders pass."""
        return store.build(lambda: self._shares_in_build(store), check)

    def _shares_in_build(self, store: Store) -> tuple[float, float]:
        """As `shares`. A build makes sure that no node is half written."""
        end: uint64_t = store.arena.node_supply.count
        if self._collection_count != store.collection_count or self._first >= end:
            self._first = end - end // 8  # collections keep the nodes in order of age
        judged: cython.int = 0
        gliders: cython.double = 0
        passing: cython.double = 0
        turn: cython.int
        for turn in range(SAMPLE_SIZE if self._first < end else 0):
            index: uint64_t = self._first + (end - self._first) * turn // SAMPLE_SIZE
            budget: cython.int = SQUARES_PER_NODE
            found: cython.int = _find(store.arena, cython.cast(Id, index << 1), cython.address(budget))
            judged += found != 0
            if 0 < found < SOURCES:
                gliders, passing = gliders + 1, passing + _has_passing(found)
        self._first, self._collection_count = end, store.collection_count
        return gliders / max(judged, 1), passing / max(judged, 1)


def passing_share(tree: Tree, check: Check) -> float:
    """The share of a tree's cells that are in zones where gliders pass."""
    passing: cython.double = 0
    tree.store.readers.acquire_shared(check)
    try:
        for turn in range(ZONE_COUNT):
            budget: cython.int = SQUARES_PER_ZONE
            zone: Id = _zone_at(tree, (turn + 0.5) / ZONE_COUNT)
            passing += _has_passing(_find(tree.store.arena, zone, cython.address(budget)))
    finally:
        tree.store.readers.release_shared()
    return passing / ZONE_COUNT


def _zone_at(tree: Tree, rank: cython.double) -> Id:
    """The zone that has a `rank`, from 0 to 1, of the tree's cells before it."""
    arena: cython.pointer[Arena] = tree.store.arena
    square: Id = tree.root()
    level: cython.int
    position: cython.int
    for level in range(tree.level, ZONE_LEVEL, -1):
        before: cython.double = 4 * rank * density(arena, square, level)
        for position in range(4):
            part: Id = child(arena, square, position)
            weight: cython.double = density(arena, part, level - 1)
            if before < weight:
                break
            before -= weight
        if not weight:
            return 0
        square, rank = part, before / weight
    return square


def _has_passing(found: cython.int) -> cython.bint:
    return found < SOURCES and found & found - 1 != 0


def _find(arena: cython.pointer[Arena], square: Id, budget: cython.p_int) -> cython.int:
    """What a square holds away from the edges of its leaves, as far as `budget` more squares show."""
    if not square or budget[0] <= 0:
        return 0
    budget[0] -= 1
    if is_leaf(square):
        return _find_in_leaf(arena, square)
    found: cython.int = 0
    position: cython.int
    for position in range(4):
        if not found & SOURCES:
            found |= _find(arena, child(arena, square, position), budget)
    return found


def _find_in_leaf(arena: cython.pointer[Arena], leaf: Id) -> cython.int:
    contents = cython.declare(Contents)
    sort_inner_cells(arena, leaf, cython.address(contents))
    found: cython.int = SOURCES if has_cells(contents.sources) else 0
    index: cython.int
    for index in range(contents.glider_count):
        found |= 1 << direction_of(contents.gliders[index].shape)
    return found
