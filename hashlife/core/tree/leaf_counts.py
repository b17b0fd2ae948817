"""Counts of a tree's leaves, which say what it would cost to step without the tree."""

import cython
from cython.cimports.hashlife.core.platform import mix
from cython.cimports.hashlife.core.store.arena import LEAF_LEVEL, Arena, Id, child
from cython.cimports.hashlife.core.tree.leaf_counts import SAMPLE_SIZE
from cython.cimports.hashlife.core.tree.measure import leaf_population
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint64_t

MAX_LEVEL_WALKED = 64  # which bounds the C stack


def leaf_count(tree: Tree, limit: int) -> int:
    """How many places have a leaf that is not empty. It gives up with `limit`, as it does on a vast tree."""
    if tree.level > MAX_LEVEL_WALKED:
        return limit
    tree.store.readers.acquire_shared(None)
    try:
        return _leaves(tree.store.arena, tree.root(), tree.level, limit)
    finally:
        tree.store.readers.release_shared()


def _leaves(arena: cython.pointer[Arena], square: Id, level: cython.int, limit: uint64_t) -> uint64_t:
    if not square or not limit or level == LEAF_LEVEL:
        return square != 0 and limit != 0
    count: uint64_t = 0
    position: cython.int
    for position in range(4):
        count += _leaves(arena, child(arena, square, position), level - 1, limit - count)
    return count


def crowded_share(tree: Tree, least_population: int) -> float:
    """The share of a sample of leaves that have at least so many cells, and differ from those before them."""
    found = cython.declare(Id[SAMPLE_SIZE])
    count: cython.int = 0
    least: cython.int = least_population
    index: cython.int
    if not tree or tree.level > MAX_LEVEL_WALKED:
        return 0
    tree.store.readers.acquire_shared(None)
    try:
        root: Id = tree.root()
        for index in range(SAMPLE_SIZE):
            found[count] = _random_leaf(tree.store.arena, root, tree.level, index + 1)
            first: cython.int = 0
            while found[first] != found[count]:
                first += 1
            count += first == count and leaf_population(tree.store.arena, found[count]) >= least
    finally:
        tree.store.readers.release_shared()
    return cython.cast(cython.double, count) / SAMPLE_SIZE


def _random_leaf(arena: cython.pointer[Arena], square: Id, level: cython.int, seed: uint64_t) -> Id:
    """A leaf of a square that is not empty, by a walk that the seed decides."""
    while level > LEAF_LEVEL:
        seed = mix(seed + level, 0x5851F42D4C957F2D)
        if child(arena, square, seed >> 40 & 3):
            square, level = child(arena, square, seed >> 40 & 3), level - 1
    return square
