"""Density, population and extent of a square. The caller is inside the store's `readers`."""

import cython
from cython.cimports.hashlife.core.platform import (
    atomic_load_double,
    atomic_store_double,
    leading_zeros,
    popcount,
    trailing_zeros,
)
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Arena,
    BigInt,
    Id,
    child,
    is_leaf,
    occupied_row,
)
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.libc.math import ldexp
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.stdlib import free, malloc

from hashlife._support.errors import out_of_memory

# A lone cell in a huge square must not round to nothing. No density reaches this floor up to EXACT_LEVEL,
# so there a density times the area is the exact population, if that is under 2^53.
MIN_DENSITY = cython.declare(cython.double, 1e-300)
EXACT_LEVEL = 400

FEW_VISITS = cython.declare(cython.int, 200)


def leaf_population(arena: cython.pointer[Arena], leaf: Id) -> cython.int:
    count: cython.int = arena.leaf_populations[leaf >> 4]
    row: cython.int
    if leaf and not count:
        for row in range(0, LEAF_SIDE, 2):
            upper: uint64_t = occupied_row(arena, leaf, row)
            count += popcount(upper << 32 | occupied_row(arena, leaf, row + 1))
        arena.leaf_populations[leaf >> 4] = count
    return count


def known_density(arena: cython.pointer[Arena], square: Id) -> cython.double:
    """The density of a square that `density` has been through, else 0."""
    if is_leaf(square):
        return leaf_population(arena, square) / 1024.0
    return atomic_load_double(arena.densities + (square >> 1))


def density(arena: cython.pointer[Arena], square: Id, level: cython.int) -> cython.double:
    """The share of a square's cells that are not dead.

    Threads that race here write the same numbers. A node's is stored after its children's, and loaded before
    them, so whoever sees it sees theirs.
    """
    if not square or known_density(arena, square):
        return known_density(arena, square)
    stack: cython.pointer[Id] = cython.cast(cython.pointer[Id], malloc(4 * level * cython.sizeof(Id)))
    if not stack:
        with cython.gil:
            raise out_of_memory()
    stack[0] = square
    height: cython.int = 1
    position: cython.int
    while height:
        node: Id = stack[height - 1]
        before: cython.int = height
        total: cython.double = 0
        for position in range(4):
            part: Id = child(arena, node, position)
            share: cython.double = known_density(arena, part)
            total += share
            if part and not share:
                stack[height] = part
                height += 1
        if height == before:
            atomic_store_double(arena.densities + (node >> 1), max(total / 4, MIN_DENSITY))
            height -= 1
    free(stack)
    return known_density(arena, square)


def population(arena: cython.pointer[Arena], square: Id, level: cython.int) -> BigInt:
    """How many cells are not dead.

    It goes down a level at a time, counting each node, until densities are exact.
    """
    with cython.nogil:
        density(arena, square, level)
    total = 0
    occurrences = {square: 1} if square else {}
    position: cython.int
    while occurrences:
        below: dict[int, int] = {}
        for square, times in occurrences.items():
            cells: cython.double = ldexp(known_density(arena, square), 2 * min(level, EXACT_LEVEL))
            if level <= EXACT_LEVEL and cells < 2.0**53:
                total += times * cython.cast(uint64_t, cells)
                continue
            for position in range(4):
                part: Id = child(arena, square, position)
                if part:
                    below[part] = below.get(part, 0) + times
        occurrences, level = below, level - 1
        if level % 256 == 0:
            yield_gil()
    return total


def margin(
    arena: cython.pointer[Arena], square: Id, level: cython.int, vertical: cython.bint, far: cython.bint
) -> BigInt:
    """How many dead rows (if `vertical`) or columns a square begins with, or ends with if `far`."""
    across: cython.int = 2 if vertical else 1
    outer: cython.int = across if far else 0
    visits: cython.int = FEW_VISITS
    if level < 63:
        gap: int64_t = _small_margin(arena, square, level, across, outer, cython.address(visits))
        if visits > 0:
            return gap

    bits = bytearray(b"0")
    front = {square}
    for depth in range(level - LEAF_LEVEL):
        if depth % 256 == 255:
            yield_gil()
        parts = _halves(arena, front, outer, 3 ^ across)
        bits += b"0" if parts else b"1"
        front = parts or _halves(arena, front, outer ^ across, 3 ^ across)

    in_leaf: cython.int = LEAF_SIDE
    for square in front:
        in_leaf = min(in_leaf, _leaf_margin(arena, square, vertical, far))
    return int(bits, 2) * LEAF_SIDE + in_leaf


def _small_margin(
    arena: cython.pointer[Arena],
    square: Id,
    level: cython.int,
    across: cython.int,
    outer: cython.int,
    visits: cython.p_int,
) -> int64_t:
    """As `margin`, with no sets. It remembers nothing, so it gives up once `visits` is down to 0."""
    visits[0] -= 1
    if level == LEAF_LEVEL:
        return _leaf_margin(arena, square, across == 2, outer != 0)
    half: int64_t = cython.cast(int64_t, 1) << (level - 1)
    least: int64_t = 2 * half
    index: cython.int
    for index in range(4):  # the two outer children, then the inner
        part: Id = child(arena, square, outer ^ across * (index >> 1) | (3 ^ across) * (index & 1))
        start: int64_t = half * (index >> 1)
        if part and start < least and visits[0] > 0:
            least = min(least, start + _small_margin(arena, part, level - 1, across, outer, visits))
    return least


def _leaf_margin(
    arena: cython.pointer[Arena], leaf: Id, vertical: cython.bint, far: cython.bint
) -> cython.int:
    occupied: uint64_t = 0
    row: cython.int
    for row in range(LEAF_SIDE):
        cells: uint64_t = occupied_row(arena, leaf, row)
        occupied |= cython.cast(uint64_t, cells != 0) << row if vertical else cells
    return leading_zeros(occupied) - 32 if far else trailing_zeros(occupied)


def _halves(
    arena: cython.pointer[Arena], nodes: set[object], position: cython.int, along: cython.int
) -> set[object]:
    """Those children, at a position and next to it, that are not empty."""
    parts: set[object] = set()
    for node in nodes:
        parts.add(child(arena, node, position))
        parts.add(child(arena, node, position | along))
    parts.discard(0)
    return parts
