"""The least of a small tree's turns, which is found from its cells with no other tree made."""

import cython
from cython.cimports.hashlife.core.cells.builder import Builder
from cython.cimports.hashlife.core.cells.coordinates import write_rows
from cython.cimports.hashlife.core.cells.least_turn import MAX_CELLS, MAX_NUMBERS, MAX_TREE_LEVEL
from cython.cimports.hashlife.core.platform import compare_words
from cython.cimports.hashlife.core.tree.measure import density
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.math import ldexp
from cython.cimports.libc.stdint import INT64_MAX, UINT64_MAX, int64_t, uint64_t
from cython.cimports.libc.stdlib import qsort

from hashlife.rules import Turn


def least_turn(tree: Tree, turns: tuple[Turn, ...]) -> Tree | None:
    """The turn whose sorted list of (y, x, state) is least, once its box is moved to start at (0, 0).

    The tree is not empty. If it is too large for this, the answer is None.
    """
    return tree.store.build(lambda: _least_turn(tree, turns)) if tree.level <= MAX_TREE_LEVEL else None


def _least_turn(tree: Tree, turns: object) -> Tree:
    if ldexp(density(tree.store.arena, tree.root(), tree.level), 2 * tree.level) > MAX_CELLS:
        return None
    cells = cython.declare(int64_t[MAX_NUMBERS])
    first, second = cython.declare(uint64_t[MAX_CELLS]), cython.declare(uint64_t[MAX_CELLS])
    count: cython.int = (
        write_rows(tree.store.arena, tree.root(), tree.level, 0, 0, True, cells) - cells
    ) // 3
    least: cython.pointer[uint64_t] = first
    keys: cython.pointer[uint64_t] = second
    least[0] = UINT64_MAX
    index: cython.int
    for a, b, c, d in turns:
        if _turn_cells(cells, count, a, b, c, d, keys) <= least[0]:
            qsort(keys, count, cython.sizeof(uint64_t), compare_words)
            index = 0
            while index < count - 1 and keys[index] == least[index]:
                index += 1
            if keys[index] < least[index]:
                least, keys = keys, least

    states: cython.int = 0
    for index in range(count):
        states |= least[index] & 255
    builder: Builder = Builder(tree.store, 0, 0, states)
    for index in range(count):
        x: uint64_t = least[index] >> 8 & ((1 << MAX_TREE_LEVEL) - 1)
        builder.paint_run(x, (least[index] >> (8 + MAX_TREE_LEVEL)) + builder.top, 1, least[index] & 255)
    return builder.finish()


def _turn_cells(
    cells: cython.pointer[int64_t],
    count: cython.int,
    a: int64_t,
    b: int64_t,
    c: int64_t,
    d: int64_t,
    keys: cython.pointer[uint64_t],
) -> uint64_t:
    """The least of the keys that it writes: each turned cell's y, x and state, from their box's corner."""
    left: int64_t = INT64_MAX
    top: int64_t = INT64_MAX
    least: uint64_t = UINT64_MAX
    index: cython.int
    for index in range(count):
        left = min(left, a * cells[3 * index] + b * cells[3 * index + 1])
        top = min(top, c * cells[3 * index] + d * cells[3 * index + 1])
    for index in range(count):
        x: uint64_t = a * cells[3 * index] + b * cells[3 * index + 1] - left
        y: uint64_t = c * cells[3 * index] + d * cells[3 * index + 1] - top
        keys[index] = (y << MAX_TREE_LEVEL | x) << 8 | cells[3 * index + 2]
        least = min(least, keys[index])
    return least
