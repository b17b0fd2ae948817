"""The base case: 64×64 cells, stepped as 64 rows of 64 bits, several rows to an instruction.

This file is compiled once for each instruction set (see setup.py).

Each generation spoils one more cell round the edge, so 16 of them leave the central 32×32 exact, and each has
two rows fewer to do than the last.
"""

import cython
from cython.cimports.hashlife.core.kernel.generation import occupied_rows, without_network
from cython.cimports.hashlife.core.kernel.lanes import aligned
from cython.cimports.hashlife.core.kernel.network import run_network
from cython.cimports.hashlife.core.kernel.planes import with_planes
from cython.cimports.hashlife.core.kernel.vectors import INSTRUCTIONS
from cython.cimports.hashlife.core.kernel.wiring import (
    NETWORK,
    PATCHES_TOGETHER,
    PLANE_ROWS,
    TWO_STATES,
    Kernel,
    Patch,
    Quarter,
    Scratch,
    Wiring,
)
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, Plane
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

BLANK = cython.declare(Plane)


def address() -> int:
    """The address of `step`, which lets a circuit call whichever build the CPU can run."""
    kernel: Kernel = step
    return cython.cast(cython.size_t, kernel)


def instructions() -> str:
    """The name of the vector instructions that this build uses."""
    return INSTRUCTIONS.decode()


def step(
    wiring: cython.pointer[Wiring],
    patches: cython.pointer[Patch],
    count: cython.int,
    generations: cython.int,
    planes: cython.pointer[Plane],
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """Write to `planes` the central quarter of each patch, 1 to 16 generations later."""
    index: cython.int
    if wiring.kind == TWO_STATES and wiring.phases[0].kind == NETWORK:
        while count:
            size: cython.int = min(count, PATCHES_TOGETHER)
            _step_together(wiring, patches, size, generations, planes, scratch)
            patches, planes, count = patches + size, planes + size, count - size
    else:
        for index in range(count):
            _step_in_place(wiring, patches + index, generations, planes + wiring.depth * index, scratch)


def _step_in_place(
    wiring: cython.pointer[Wiring],
    patch: cython.pointer[Patch],
    generations: cython.int,
    planes: cython.pointer[Plane],
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """As `step`, for one patch.

    A row's successor is written over the row above it, so the exact rows always start at one address.
    """
    rows: cython.pointer[uint64_t] = cython.cast(cython.pointer[uint64_t], aligned(scratch.rows))
    plane: cython.int
    generation: cython.int
    for plane in range(wiring.depth):
        _load(patch, plane, rows + plane * PLANE_ROWS)

    rows += 16 - generations
    for generation in range(generations):
        row_count: cython.uint = LEAF_SIDE + 2 * (generations - 1 - generation)
        if wiring.kind == TWO_STATES:
            without_network(wiring.phases + (generation & 1), rows, row_count)
        else:
            with_planes(wiring, rows, row_count, scratch)

    for plane in range(wiring.depth):
        _unload(rows + plane * PLANE_ROWS, planes + plane)


def _step_together(
    wiring: cython.pointer[Wiring],
    patches: cython.pointer[Patch],
    count: cython.int,
    generations: cython.int,
    planes: cython.pointer[Plane],
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """As `step`, for several patches of two states under a network.

    A network is slow enough that it pays to pass over rows that have settled.

    Each generation is written over the one two before it. If the rows round a row are as they were two
    generations ago, its successor is already there. Patches share the work, as what is left of one is too
    little to keep the CPU busy.
    """
    source: cython.pointer[uint64_t] = cython.cast(cython.pointer[uint64_t], aligned(scratch.rows))
    target: cython.pointer[uint64_t] = source + count * PLANE_ROWS
    occupied = cython.declare(uint64_t[PATCHES_TOGETHER])
    changed = cython.declare(uint64_t[PATCHES_TOGETHER])
    patch: cython.int
    generation: cython.int
    memset(target, 0, count * PLANE_ROWS * cython.sizeof(uint64_t))
    for patch in range(count):
        _load(patches + patch, 0, source + patch * PLANE_ROWS)
        occupied[patch], changed[patch] = occupied_rows(source + patch * PLANE_ROWS), 0

    for generation in range(generations):
        if generation < 2:  # there is no past yet, so only empty rows can be passed over
            for patch in range(count):
                changed[patch] |= occupied[patch]
        # The cells that still matter are a square, so one mask gives both its rows and its columns.
        margin: cython.int = 16 - (generations - 1 - generation)
        exact: uint64_t = ~cython.cast(uint64_t, 0) >> 2 * margin << margin
        run_network(wiring.phases + (generation & 1), source, target, changed, count, exact, exact, scratch)
        source, target = target, source

    for patch in range(count):
        _unload(source + patch * PLANE_ROWS + 16, planes + patch)


def _load(patch: cython.pointer[Patch], plane: cython.int, rows: cython.pointer[uint64_t]) -> cython.void:
    nw: cython.pointer[uint32_t] = _rows_of(patch.nw, plane)
    ne: cython.pointer[uint32_t] = _rows_of(patch.ne, plane)
    sw: cython.pointer[uint32_t] = _rows_of(patch.sw, plane)
    se: cython.pointer[uint32_t] = _rows_of(patch.se, plane)
    row: cython.int
    for row in range(LEAF_SIDE):
        rows[row] = nw[row] | cython.cast(uint64_t, ne[row]) << 32
        rows[LEAF_SIDE + row] = sw[row] | cython.cast(uint64_t, se[row]) << 32
    for row in range(2 * LEAF_SIDE, PLANE_ROWS):
        rows[row] = 0


def _rows_of(quarter: Quarter, plane: cython.int) -> cython.pointer[uint32_t]:
    return (quarter.planes + plane if plane < quarter.depth else cython.address(BLANK)).rows


def _unload(rows: cython.pointer[uint64_t], plane: cython.pointer[Plane]) -> cython.void:
    row: cython.int
    for row in range(LEAF_SIDE):
        plane.rows[row] = cython.cast(uint32_t, rows[row] >> 16)
