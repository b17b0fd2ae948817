"""The base case: 64×64 cells, stepped as 64 rows of 64 bits, several rows to an instruction.

This file is compiled once for each instruction set (see setup.py).

Each generation spoils one more cell round the edge, so 16 of them leave the central 32×32 exact, and each has
two rows fewer to do than the last.
"""

import cython
from cython.cimports.hashlife.core.kernel.diagram import run_diagram
from cython.cimports.hashlife.core.kernel.lanes import Sums, add_nine, aligned, lanes_at, total_of_nine
from cython.cimports.hashlife.core.kernel.vectors import (
    INSTRUCTIONS,
    LANE_COUNT,
    Lanes,
    choose,
    down_one,
    down_two,
    nonzero_lanes,
    read,
    spread,
    write,
)
from cython.cimports.hashlife.core.kernel.wiring import (
    DIAGRAM,
    LIFE,
    PATCHES_TOGETHER,
    PLANE_ROWS,
    Kernel,
    Logic,
    Patch,
    Scratch,
    Tile,
    Wiring,
)
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    Plane,
)
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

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
    """Write to `planes` the central tile of each patch, 1 to 16 generations later."""
    index: cython.int
    if not wiring.dying_states and wiring.phases[0].kind == DIAGRAM:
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
        if not wiring.dying_states:
            _by_count(wiring.phases + (generation & 1), lanes_at(rows), _vectors(row_count))
        else:
            _with_dying_states(wiring, lanes_at(rows), row_count, scratch)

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
    """As `step`, for several patches under a diagram with no dying states.

    A diagram is slow enough that it pays to pass over rows that have settled.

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
        occupied[patch], changed[patch] = _occupied_rows(source + patch * PLANE_ROWS), 0

    for generation in range(generations):
        if generation < 2:  # there is no past yet, so only empty rows can be passed over
            for patch in range(count):
                changed[patch] |= occupied[patch]
        # The cells that still matter are a square, so one mask gives both its rows and its columns.
        margin: cython.int = 16 - (generations - 1 - generation)
        exact: uint64_t = ~cython.cast(uint64_t, 0) >> 2 * margin << margin
        run_diagram(wiring.phases + (generation & 1), source, target, changed, count, exact, exact, scratch)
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


def _rows_of(tile: Tile, plane: cython.int) -> cython.pointer[uint32_t]:
    return (tile.planes + plane if plane < tile.depth else cython.address(BLANK)).rows


def _unload(rows: cython.pointer[uint64_t], plane: cython.pointer[Plane]) -> cython.void:
    row: cython.int
    for row in range(LEAF_SIDE):
        plane.rows[row] = cython.cast(uint32_t, rows[row] >> 16)


def _occupied_rows(rows: cython.pointer[uint64_t]) -> uint64_t:
    occupied: uint64_t = 0
    index: cython.int
    for index in range(_vectors(2 * LEAF_SIDE)):
        occupied |= nonzero_lanes(read(lanes_at(rows) + index)) << index * LANE_COUNT
    return occupied


def _by_count(logic: cython.pointer[Logic], cells: cython.pointer[Lanes], count: cython.int) -> cython.void:
    """Step one generation, in place, of a two-state rule that only counts neighbours."""
    if logic.kind == LIFE:
        _life(cells, count)
    else:
        _totalistic(logic, cells, count)


def _vectors(row_count: cython.uint) -> cython.int:
    return (row_count + LANE_COUNT - 1) // LANE_COUNT


def _life(cells: cython.pointer[Lanes], count: cython.int) -> cython.void:
    """Step Life. A cell lives if the nine cells round and at it total 3, or 4 with itself alive."""
    index: cython.int
    for index in range(count):
        cell: Lanes = down_one(cells + index)
        sums: Sums = add_nine(read(cells + index), cell, down_two(cells + index))
        one_pair: Lanes = (sums.carry ^ sums.twos) & ~sums.fours
        two_pairs: Lanes = ~(sums.carry ^ sums.twos) & (sums.carry ^ sums.fours)
        write(cells + index, choose(sums.ones, one_pair, two_pairs & cell))


def _totalistic(logic: cython.pointer[Logic], cells: cython.pointer[Lanes], count: cython.int) -> cython.void:
    """Step any rule that only counts. The bits of the total pick one of the rule's outcomes."""
    bits = cython.declare(Lanes[4])
    index: cython.int
    for index in range(count):
        cell: Lanes = down_one(cells + index)
        total_of_nine(read(cells + index), cell, down_two(cells + index), bits)
        under_four: Lanes = choose(bits[1], _pair(logic, cell, bits[0], 2), _pair(logic, cell, bits[0], 0))
        four_to_seven: Lanes = choose(bits[1], _pair(logic, cell, bits[0], 6), _pair(logic, cell, bits[0], 4))
        under_eight: Lanes = choose(bits[2], four_to_seven, under_four)
        write(cells + index, choose(bits[3], _pair(logic, cell, bits[0], 8), under_eight))


def _pair(logic: cython.pointer[Logic], cell: Lanes, ones: Lanes, total: cython.int) -> Lanes:
    return choose(ones, _outcome(logic, cell, total + 1), _outcome(logic, cell, total))


def _outcome(logic: cython.pointer[Logic], cell: Lanes, total: cython.int) -> Lanes:
    return choose(cell, spread(logic.masks[1][total]), spread(logic.masks[0][total]))


def _diagram_in_place(
    logic: cython.pointer[Logic],
    rows: cython.pointer[uint64_t],
    row_count: cython.int,
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """As `_by_count`, for a diagram. Junk in the rows below those that matter does no harm."""
    successors = cython.declare(uint64_t[PLANE_ROWS])
    memset(successors, 0, cython.sizeof(successors))
    occupied: uint64_t = _occupied_rows(rows)
    wanted: uint64_t = (cython.cast(uint64_t, 2) << row_count) - 2  # rows 1 to row_count
    run_diagram(
        logic, rows, successors, cython.address(occupied), 1, wanted, 0, scratch
    )  # no changes are tracked
    memcpy(rows, successors + 1, 2 * LEAF_SIDE * cython.sizeof(uint64_t))


def _with_dying_states(
    wiring: cython.pointer[Wiring],
    planes: cython.pointer[Lanes],
    row_count: cython.int,
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """Advance one generation of a rule with dying states: step the cells in state 1, and age the others."""
    states: cython.int = 2 + wiring.dying_states
    count: cython.int = _vectors(row_count)
    spacing: cython.int = PLANE_ROWS // LANE_COUNT
    alive = cython.declare(Lanes[PLANE_ROWS])
    bits = cython.declare(Lanes[MAX_PLANES])
    index: cython.int
    plane: cython.int
    for index in range(count + 1):
        alive[index] = read(planes + index)
        for plane in range(1, wiring.depth):
            alive[index] &= ~read(planes + plane * spacing + index)
    if wiring.phases[0].kind == DIAGRAM:
        _diagram_in_place(wiring.phases, cython.cast(cython.pointer[uint64_t], alive), row_count, scratch)
    else:
        _by_count(wiring.phases, alive, count)

    for index in range(count):
        dying: Lanes = spread(0)
        bits[0] = down_one(planes + index)
        for plane in range(1, wiring.depth):
            bits[plane] = down_one(planes + plane * spacing + index)
            dying |= bits[plane]
        # Being born and ageing both add one to the state, and the state after the last is 0.
        carry: Lanes = dying | (bits[0] ^ alive[index])
        not_past_last: Lanes = spread(0)
        for plane in range(wiring.depth):
            bits[plane], carry = bits[plane] ^ carry, bits[plane] & carry
            not_past_last |= ~bits[plane] if states >> plane & 1 else bits[plane]
        for plane in range(wiring.depth):
            write(planes + plane * spacing + index, bits[plane] & not_past_last)
