"""The recursion's moves, many at a time so that their cache misses overlap.

Each writes its results to an array. It gives False if the store had no room, and can then be made again.
"""

import cython
from cython.cimports.hashlife.core.kernel.wiring import Patch, Quarter, Scratch
from cython.cimports.hashlife.core.platform import prefetch
from cython.cimports.hashlife.core.recursion.batching import (
    CENTRE_SPACE,
    LEAF_SPACE,
    LEAVES_AT_ONCE,
    BaseCase,
)
from cython.cimports.hashlife.core.recursion.joining import Joiner, join_all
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
    depth_of,
    inner_children,
    is_empty,
    lay_out_children,
    planes_of,
)
from cython.cimports.hashlife.core.store.consing import (
    Writer,
    hash_planes,
    home_slot,
    make_leaf,
    planes_in_use,
    probe_leaf,
)
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset


def centre_all(
    joiner: cython.pointer[Joiner],
    quads: cython.pointer[Quad],
    count: cython.int,
    of_leaves: cython.bint,
    centres: cython.pointer[Id],
) -> cython.bint:
    """The results, after no time at all, of the squares that `quads` would make."""
    writer: cython.pointer[Writer] = joiner.writer
    planes = cython.declare(Plane[MAX_PLANES])
    index: cython.int
    if not of_leaves:
        for index in range(count):
            quads[index] = inner_children(writer.arena, quads[index])
        return join_all(joiner, quads, count, centres)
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
    base_case: BaseCase,
    nodes: cython.pointer[Id],
    count: cython.int,
    leaves: cython.pointer[Id],
    scratch: cython.pointer[Scratch],
) -> cython.bint:
    """The base case: the results of nodes of four leaves, from the kernel."""
    arena: cython.pointer[Arena] = writer.arena
    planes = cython.declare(Plane[LEAF_SPACE])
    patches = cython.declare(Patch[LEAVES_AT_ONCE])
    depth: cython.int = base_case.wiring.depth
    index: cython.int
    while count:
        size: cython.int = min(count, LEAVES_AT_ONCE)
        for index in range(size):
            four: Quad = children(arena, nodes[index])
            patches[index].nw, patches[index].ne = (
                _fetch_quarter(arena, four.nw),
                _fetch_quarter(arena, four.ne),
            )
            patches[index].sw, patches[index].se = (
                _fetch_quarter(arena, four.sw),
                _fetch_quarter(arena, four.se),
            )
        base_case.kernel(base_case.wiring, patches, size, base_case.generations, planes, scratch)
        if not _make_leaves(writer, planes, depth, size, leaves):
            return False
        nodes, leaves, count = nodes + size, leaves + size, count - size
    return True


def step_quarters(
    writer: cython.pointer[Writer],
    base_case: BaseCase,
    nodes: cython.pointer[Id],
    count: cython.int,
    leaves: cython.pointer[Id],
    scratch: cython.pointer[Scratch],
) -> cython.bint:
    """The four leaves of the result of each node of 16 leaves, after under 16 generations.

    The recursion would store nine centres and four nodes on the way, which costs more than they ever save.
    """
    arena: cython.pointer[Arena] = writer.arena
    planes = cython.declare(Plane[LEAF_SPACE])
    centres = cython.declare(Plane[CENTRE_SPACE])
    grid = cython.declare(Id[16])
    nine = cython.declare(Quarter[9])
    patch = cython.declare(Patch)
    depth: cython.int = base_case.wiring.depth
    index: cython.int
    position: cython.int
    while count:
        size: cython.int = min(count, LEAVES_AT_ONCE // 4)
        for index in range(size):
            lay_out_children(arena, children(arena, nodes[index]), grid)
            for position in range(9):
                four: Quad = block(grid, 4, position % 3, position // 3)
                nine[position].planes, nine[position].depth = centres + position * depth, 0
                if not is_empty(four):
                    nine[position].depth = deepest(four)
                    cut_leaf(arena, four, LEAF_SIDE // 2, LEAF_SIDE // 2, nine[position].planes)
            for position in range(4):
                result: cython.pointer[Plane] = planes + depth * (4 * index + position)
                corner: cython.pointer[Quarter] = nine + (position & 1) + 3 * (position >> 1)
                patch.nw, patch.ne, patch.sw, patch.se = corner[0], corner[1], corner[3], corner[4]
                if patch.nw.depth | patch.ne.depth | patch.sw.depth | patch.se.depth:
                    base_case.kernel(
                        base_case.wiring, cython.address(patch), 1, base_case.generations, result, scratch
                    )
                else:
                    memset(result, 0, depth * cython.sizeof(Plane))
        if not _make_leaves(writer, planes, depth, 4 * size, leaves):
            return False
        nodes, leaves, count = nodes + size, leaves + 4 * size, count - size
    return True


def _fetch_quarter(arena: cython.pointer[Arena], leaf: Id) -> Quarter:
    """The cells of a leaf, which are then on their way into the cache."""
    quarter = cython.declare(Quarter)
    quarter.planes, quarter.depth = planes_of(arena, leaf), depth_of(leaf)
    prefetch(quarter.planes.rows)
    prefetch(quarter.planes.rows + LEAF_SIDE // 2)
    return quarter


def _make_leaves(
    writer: cython.pointer[Writer],
    planes: cython.pointer[Plane],
    depth: cython.int,
    count: cython.int,
    leaves: cython.pointer[Id],
) -> cython.bint:
    """Write to `leaves` the leaf of each run of `depth` planes, fetching all their slots first."""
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
