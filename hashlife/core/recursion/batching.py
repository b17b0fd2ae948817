"""The recursion's moves, many at a time so that their cache misses overlap.

Each gives False if the store had no room, and can then simply be made again.
"""

import cython
from cython.cimports.hashlife.core.platform import atomic_load, match_eight, prefetch, trailing_zeros
from cython.cimports.hashlife.core.recursion.batching import (
    LEAF_SPACE,
    LEAVES_AT_ONCE,
    MAX_QUADS,
    NINE_LEAVES,
    Stride,
)
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    NO_ID,
    Arena,
    Id,
    Plane,
    Quad,
    block,
    children,
    cut_leaf,
    deepest,
    inner_children,
    is_empty,
    lay_out_children,
    leaf_id,
    members,
    node_of,
    planes_of,
    same,
)
from cython.cimports.hashlife.core.store.consing import (
    Writer,
    hash_planes,
    hash_quad,
    home_slot,
    join,
    make_leaf,
    planes_in_use,
    probe_leaf,
    probe_node,
)
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset


def join_all(
    writer: cython.pointer[Writer], quads: cython.pointer[Quad], count: cython.int, nodes: cython.pointer[Id]
) -> cython.bint:
    """`join` each quad, in passes that each fetch what the next one reads.

    Whether a quad is empty, known or new cannot be predicted, so the passes sort them without branching.
    """
    arena: cython.pointer[Arena] = writer.arena
    codes = cython.declare(uint32_t[MAX_QUADS])
    wanted = cython.declare(cython.int[MAX_QUADS])
    missing = cython.declare(cython.int[MAX_QUADS])
    wanted_count: cython.int = 0
    missing_count: cython.int = 0
    index: cython.int
    turn: cython.int
    for index in range(count):
        nodes[index], codes[index] = 0, hash_quad(quads[index])
        prefetch(home_slot(arena, codes[index]))
        wanted[wanted_count] = index
        wanted_count += not is_empty(quads[index])
    for turn in range(wanted_count):
        index = wanted[turn]
        line: cython.pointer[uint64_t] = home_slot(arena, codes[index])
        entry: uint64_t = atomic_load(line + trailing_zeros(match_eight(line, codes[index]) | 0x80))
        found: cython.int = (entry >> 32 == codes[index]) & ~entry
        nodes[index] = entry & -found
        prefetch(node_of(arena, nodes[index]))
        prefetch(line + 8 * ((entry != 0) & ~found))  # a full line spills into the next
        missing[missing_count] = index
        missing_count += 1 - found
    for turn in range(missing_count):
        index = missing[turn]
        nodes[index] = probe_node(writer, quads[index], codes[index], False)
        if nodes[index] == NO_ID:
            return False
        prefetch(node_of(arena, nodes[index]))
    for turn in range(wanted_count):  # so far a matching hash was trusted
        index = wanted[turn]
        if not same(children(arena, nodes[index]), quads[index]):
            nodes[index] = join(writer, quads[index])
            if nodes[index] == NO_ID:
                return False
    return True


def centre_all(
    writer: cython.pointer[Writer],
    quads: cython.pointer[Quad],
    count: cython.int,
    of_leaves: cython.bint,
    centres: cython.pointer[Id],
) -> cython.bint:
    """The results, after no time at all, of the squares that `quads` would make."""
    planes = cython.declare(Plane[MAX_PLANES])
    index: cython.int
    if not of_leaves:
        for index in range(count):
            quads[index] = inner_children(writer.arena, quads[index])
        return join_all(writer, quads, count, centres)
    for index in range(count):
        centres[index] = 0
        if not is_empty(quads[index]):
            cut_leaf(writer.arena, quads[index], LEAF_SIDE // 2, LEAF_SIDE // 2, planes)
            centres[index] = make_leaf(writer, planes, deepest(quads[index]))
            if centres[index] == NO_ID:
                return False
    return True


def step_all(
    writer: cython.pointer[Writer],
    stride: Stride,
    nodes: cython.pointer[Id],
    count: cython.int,
    leaves: cython.pointer[Id],
) -> cython.bint:
    """The base case: the results of nodes of four leaves, from the kernel."""
    arena: cython.pointer[Arena] = writer.arena
    planes = cython.declare(Plane[LEAF_SPACE])
    tiles = cython.declare(Quad[LEAVES_AT_ONCE])
    depth: cython.int = stride.wiring.depth
    index: cython.int
    position: cython.int
    while count:
        size: cython.int = min(count, LEAVES_AT_ONCE)
        for index in range(size):
            tiles[index] = children(arena, nodes[index])
            for position in range(4):
                prefetch(planes_of(arena, members(tiles + index)[position]).rows)
                prefetch(planes_of(arena, members(tiles + index)[position]).rows + LEAF_SIDE // 2)
        stride.kernel(stride.wiring, arena, tiles, size, stride.generations, planes)
        if not _make_leaves(writer, planes, depth, size, leaves):
            return False
        nodes, leaves, count = nodes + size, leaves + size, count - size
    return True


def step_quarters(
    writer: cython.pointer[Writer],
    stride: Stride,
    nodes: cython.pointer[Id],
    count: cython.int,
    leaves: cython.pointer[Id],
) -> cython.bint:
    """The four leaves of the result of each node of 16 leaves, after under 16 generations.

    The recursion would store nine centres and four nodes on the way, which costs more than they ever save.
    """
    arena: cython.pointer[Arena] = writer.arena
    planes = cython.declare(Plane[LEAF_SPACE])
    centres = cython.declare(Plane[NINE_LEAVES])
    scratch = cython.declare(Arena)  # the kernel reads the centres as it would leaves
    grid = cython.declare(Id[16])
    nine = cython.declare(Id[9])
    depth: cython.int = stride.wiring.depth
    index: cython.int
    position: cython.int
    scratch.planes, centres[0] = centres, arena.planes[0]
    while count:
        size: cython.int = min(count, LEAVES_AT_ONCE // 4)
        for index in range(size):
            lay_out_children(arena, children(arena, nodes[index]), grid)
            for position in range(9):
                four: Quad = block(grid, 4, position % 3, position // 3)
                nine[position] = 0
                if not is_empty(four):
                    nine[position] = leaf_id(1 + position * depth, deepest(four))
                    cut_leaf(arena, four, LEAF_SIDE // 2, LEAF_SIDE // 2, centres + 1 + position * depth)
            for position in range(4):
                result: cython.pointer[Plane] = planes + depth * (4 * index + position)
                four = block(nine, 3, position & 1, position >> 1)
                if is_empty(four):
                    memset(result, 0, depth * cython.sizeof(Plane))
                else:
                    stride.kernel(
                        stride.wiring,
                        cython.address(scratch),
                        cython.address(four),
                        1,
                        stride.generations,
                        result,
                    )
        if not _make_leaves(writer, planes, depth, 4 * size, leaves):
            return False
        nodes, leaves, count = nodes + size, leaves + 4 * size, count - size
    return True


def _make_leaves(
    writer: cython.pointer[Writer],
    planes: cython.pointer[Plane],
    depth: cython.int,
    count: cython.int,
    leaves: cython.pointer[Id],
) -> cython.bint:
    """`make_leaf` of each run of `depth` planes, fetching all their slots first."""
    codes = cython.declare(uint32_t[LEAVES_AT_ONCE])
    depths = cython.declare(cython.int[LEAVES_AT_ONCE])
    index: cython.int
    for index in range(count):
        depths[index] = planes_in_use(planes + depth * index, depth)
        codes[index] = hash_planes(planes + depth * index, depths[index])
        prefetch(home_slot(writer.arena, codes[index]))
    for index in range(count):
        leaves[index] = 0
        if depths[index]:
            leaves[index] = probe_leaf(writer, planes + depth * index, depths[index], codes[index])
            if leaves[index] == NO_ID:
                return False
    return True
