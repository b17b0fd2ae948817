"""Counts of a tree's leaves, which say what it would cost to step without the tree."""

import cython
from cython.cimports.hashlife.core.platform import scrambled
from cython.cimports.hashlife.core.queries.leaf_counts import SAMPLE_SIZE, Sample
from cython.cimports.hashlife.core.store.arena import LEAF_LEVEL, Arena, Id, child
from cython.cimports.hashlife.core.tree.measure import leaf_population
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint64_t

MAX_LEVEL_WALKED = 256  # which bounds the C stack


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


def crowded_leaves(tree: Tree, least_population: int) -> tuple[float, int]:
    """About what share of the leaves have at least so many cells, and how many such it told apart."""
    found = cython.declare(Id[SAMPLE_SIZE])
    found_count: cython.int = 0
    crowded: cython.double = 0
    total: cython.double = 0
    least: cython.int = least_population
    index: cython.int
    if not tree or tree.level > MAX_LEVEL_WALKED:
        return 0, 0
    tree.store.readers.acquire_shared(None)
    try:
        root: Id = tree.root()
        for index in range(SAMPLE_SIZE):
            sample: Sample = _random_leaf(tree.store.arena, root, tree.level, index + 1)
            total += sample.weight
            if leaf_population(tree.store.arena, sample.leaf) >= least:
                crowded += sample.weight
                found[found_count] = sample.leaf
                first: cython.int = 0
                while found[first] != sample.leaf:
                    first += 1
                found_count += first == found_count
    finally:
        tree.store.readers.release_shared()
    return crowded / total, found_count


def _random_leaf(arena: cython.pointer[Arena], square: Id, level: cython.int, seed: uint64_t) -> Sample:
    """A leaf of a square that is not empty, by a walk that the seed decides."""
    parts = cython.declare(Id[4])
    weight: cython.double = 1
    position: cython.int
    for _ in range(level - LEAF_LEVEL):
        count: uint64_t = 0
        for position in range(4):
            parts[count] = child(arena, square, position)
            count += parts[count] != 0
        seed = scrambled(seed + 1)
        square, weight = parts[(seed >> 32) * count >> 32], weight * count
    return Sample(square, weight)
