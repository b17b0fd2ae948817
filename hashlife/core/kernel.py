"""The base case: 64×64 cells, stepped as 64 rows of 64 bits, several rows to an instruction.

This file is compiled once for each instruction set (see setup.py).

Each generation spoils one more cell round the edge, so 16 of them leave the central 32×32 exact. A row's
successor is written one row up, over the row above it. The rows that are still exact then always start at
the same address, the work is done in place, and each generation has two rows fewer to do.
"""

import cython
from cython.cimports.hashlife.core.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    Arena,
    Plane,
    Quad,
    depth_of,
    planes_of,
)
from cython.cimports.hashlife.core.circuit import (
    FIRST_GATE,
    LIFE,
    PLANE_ROWS,
    ROW_SPACE,
    SIGNAL_SPACE,
    TOTALISTIC,
    Choice,
    Kernel,
    Logic,
    Wiring,
)
from cython.cimports.hashlife.core.platform import (
    LANE_COUNT,
    Lanes,
    choose,
    down_one,
    down_two,
    majority,
    odd,
    spread,
)
from cython.cimports.libc.stdint import uint32_t, uint64_t


def address() -> int:
    kernel: Kernel = step
    return cython.cast(cython.size_t, kernel)


def step(
    wiring: cython.pointer[Wiring],
    arena: cython.pointer[Arena],
    leaves: Quad,
    generations: cython.int,
    planes: cython.pointer[Plane],
) -> cython.void:
    unaligned = cython.declare(uint64_t[ROW_SPACE])
    rows: cython.pointer[uint64_t] = unaligned + (8 - cython.cast(cython.size_t, unaligned) // 8 % 8)
    plane: cython.int
    row: cython.int
    generation: cython.int
    for plane in range(wiring.depth):
        _load(arena, leaves, plane, rows + plane * PLANE_ROWS)

    rows += 16 - generations
    for generation in range(generations):
        row_count: cython.uint = LEAF_SIDE + 2 * (generations - 1 - generation)
        count: cython.int = (row_count + LANE_COUNT - 1) // LANE_COUNT
        if wiring.states == 2:
            _apply(wiring.phases + (generation & 1), cython.cast(cython.pointer[Lanes], rows), count)
        else:
            _generations(wiring, rows, count)

    for plane in range(wiring.depth):
        for row in range(LEAF_SIDE):
            planes[plane].rows[row] = cython.cast(uint32_t, rows[plane * PLANE_ROWS + row] >> 16)


def _load(
    arena: cython.pointer[Arena], leaves: Quad, plane: cython.int, rows: cython.pointer[uint64_t]
) -> cython.void:
    blank: cython.pointer[Plane] = arena.planes
    nw: cython.pointer[Plane] = planes_of(arena, leaves.nw) + plane if plane < depth_of(leaves.nw) else blank
    ne: cython.pointer[Plane] = planes_of(arena, leaves.ne) + plane if plane < depth_of(leaves.ne) else blank
    sw: cython.pointer[Plane] = planes_of(arena, leaves.sw) + plane if plane < depth_of(leaves.sw) else blank
    se: cython.pointer[Plane] = planes_of(arena, leaves.se) + plane if plane < depth_of(leaves.se) else blank
    row: cython.int
    for row in range(LEAF_SIDE):
        rows[row] = nw.rows[row] | cython.cast(uint64_t, ne.rows[row]) << 32
        rows[LEAF_SIDE + row] = sw.rows[row] | cython.cast(uint64_t, se.rows[row]) << 32
    for row in range(2 * LEAF_SIDE, PLANE_ROWS):
        rows[row] = 0


def _apply(logic: cython.pointer[Logic], cells: cython.pointer[Lanes], count: cython.int) -> cython.void:
    """One generation of a two-state rule, on `count` vectors of rows."""
    if logic.kind == LIFE:
        _life(cells, count)
    elif logic.kind == TOTALISTIC:
        _totalistic(logic, cells, count)
    else:
        _diagram(logic, cells, count)


def _life(cells: cython.pointer[Lanes], count: cython.int) -> cython.void:
    """A cell lives if the nine cells round and at it total 3, or 4 with itself alive."""
    index: cython.int
    for index in range(count):
        above: Lanes = cells[index]
        cell: Lanes = down_one(cells + index)
        below: Lanes = down_two(cells + index)
        # Add each column of three to a two-bit number, then three columns: ones + 2 (carry + twos) + 4 fours.
        low: Lanes = odd(above, cell, below)
        high: Lanes = majority(above, cell, below)
        ones: Lanes = odd(low << 1, low, low >> 1)
        carry: Lanes = majority(low << 1, low, low >> 1)
        twos: Lanes = odd(high << 1, high, high >> 1)
        fours: Lanes = majority(high << 1, high, high >> 1)
        one_pair: Lanes = (carry ^ twos) & ~fours
        two_pairs: Lanes = ~(carry ^ twos) & (carry ^ fours)
        cells[index] = choose(ones, one_pair, two_pairs & cell)


def _totalistic(logic: cython.pointer[Logic], cells: cython.pointer[Lanes], count: cython.int) -> cython.void:
    """Add up as for Life, then let the four bits of the total pick one of the rule's outcomes."""
    index: cython.int
    for index in range(count):
        above: Lanes = cells[index]
        cell: Lanes = down_one(cells + index)
        below: Lanes = down_two(cells + index)
        low: Lanes = odd(above, cell, below)
        high: Lanes = majority(above, cell, below)
        ones: Lanes = odd(low << 1, low, low >> 1)
        carry: Lanes = majority(low << 1, low, low >> 1)
        high_ones: Lanes = odd(high << 1, high, high >> 1)
        high_twos: Lanes = majority(high << 1, high, high >> 1)
        twos: Lanes = carry ^ high_ones
        fours: Lanes = high_twos ^ (carry & high_ones)
        eights: Lanes = high_twos & carry & high_ones
        under_four: Lanes = choose(twos, _pair(logic, cell, ones, 2), _pair(logic, cell, ones, 0))
        under_eight: Lanes = choose(twos, _pair(logic, cell, ones, 6), _pair(logic, cell, ones, 4))
        cells[index] = choose(eights, _pair(logic, cell, ones, 8), choose(fours, under_eight, under_four))


def _pair(logic: cython.pointer[Logic], cell: Lanes, ones: Lanes, total: cython.int) -> Lanes:
    return choose(ones, _outcome(logic, cell, total + 1), _outcome(logic, cell, total))


def _outcome(logic: cython.pointer[Logic], cell: Lanes, total: cython.int) -> Lanes:
    return choose(cell, spread(logic.masks[1][total]), spread(logic.masks[0][total]))


def _diagram(logic: cython.pointer[Logic], cells: cython.pointer[Lanes], count: cython.int) -> cython.void:
    """Any table at all: run its decision diagram, each gate on four vectors at a time."""
    signals = cython.declare(Lanes[SIGNAL_SPACE])
    rows = cython.declare(Lanes[3])
    gate: Choice
    start: cython.int
    index: cython.int
    row: cython.int
    number: cython.int
    for index in range(4):
        signals[index], signals[4 + index] = spread(0), ~spread(0)
    for start in range(0, count, 4):
        for index in range(4):
            source: cython.pointer[Lanes] = cells + min(start + index, count - 1)
            rows[0], rows[1], rows[2] = down_two(source), down_one(source), source[0]
            for row in range(
                3
            ):  # signal 2 is the south-east cell, and the rest follow in reverse reading order
                signals[4 * (2 + 3 * row) + index] = rows[row] >> 1
                signals[4 * (3 + 3 * row) + index] = rows[row]
                signals[4 * (4 + 3 * row) + index] = rows[row] << 1
        for number in range(logic.gate_count):
            gate = logic.gates[number]
            for index in range(4):
                signals[4 * (FIRST_GATE + number) + index] = choose(
                    signals[4 * gate.selector + index],
                    signals[4 * gate.if_set + index],
                    signals[4 * gate.if_clear + index],
                )
        for index in range(min(4, count - start)):
            cells[start + index] = signals[4 * logic.output + index]


def _generations(
    wiring: cython.pointer[Wiring], rows: cython.pointer[uint64_t], count: cython.int
) -> cython.void:
    """One generation of a rule with dying states: step the cells in state 1, and age the others."""
    planes: cython.pointer[Lanes] = cython.cast(cython.pointer[Lanes], rows)
    stride: cython.int = PLANE_ROWS // LANE_COUNT
    alive = cython.declare(Lanes[PLANE_ROWS])
    bits = cython.declare(Lanes[MAX_PLANES])
    index: cython.int
    plane: cython.int
    for index in range(count + (2 if LANE_COUNT == 1 else 1)):
        alive[index] = planes[index]
        for plane in range(1, wiring.depth):
            alive[index] &= ~planes[plane * stride + index]
    _apply(wiring.phases, alive, count)

    for index in range(count):
        dying: Lanes = spread(0)
        bits[0] = down_one(planes + index)
        for plane in range(1, wiring.depth):
            bits[plane] = down_one(planes + plane * stride + index)
            dying |= bits[plane]
        # Being born and ageing both add one to the state, and the state after the last is 0.
        carry: Lanes = dying | (bits[0] ^ alive[index])
        not_past_last: Lanes = spread(0)
        for plane in range(wiring.depth):
            bits[plane], carry = bits[plane] ^ carry, bits[plane] & carry
            not_past_last |= ~bits[plane] if wiring.states >> plane & 1 else bits[plane]
        for plane in range(wiring.depth):
            planes[plane * stride + index] = bits[plane] & not_past_last
