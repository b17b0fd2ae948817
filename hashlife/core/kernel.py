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
    rows_of,
)
from cython.cimports.hashlife.core.circuit import (
    AND_LAST,
    FIRST_CELL,
    FIRST_GATE,
    FIRST_TOTAL,
    GROUP,
    LAST_IF_CLEAR,
    LAST_IF_SET,
    LIFE,
    OR_LAST,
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
    any_set,
    choose,
    down_one,
    down_two,
    first_lanes,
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
    space = cython.declare(uint64_t[ROW_SPACE])
    rows: cython.pointer[uint64_t] = cython.cast(cython.pointer[uint64_t], _aligned(space))
    history: cython.pointer[Lanes] = cython.cast(cython.pointer[Lanes], rows + MAX_PLANES * PLANE_ROWS)
    plane: cython.int
    row: cython.int
    generation: cython.int
    for plane in range(wiring.depth):
        _load(arena, leaves, plane, rows + plane * PLANE_ROWS)

    rows += 16 - generations
    cells: cython.pointer[Lanes] = cython.cast(cython.pointer[Lanes], rows)
    for generation in range(generations):
        row_count: cython.uint = LEAF_SIDE + 2 * (generations - 1 - generation)
        if wiring.states == 2:
            _apply(wiring.phases + (generation & 1), cells, row_count, generation, history)
        else:
            _generations(wiring, cells, row_count, history)

    for plane in range(wiring.depth):
        for row in range(LEAF_SIDE):
            planes[plane].rows[row] = cython.cast(uint32_t, rows[plane * PLANE_ROWS + row] >> 16)


def _load(
    arena: cython.pointer[Arena], leaves: Quad, plane: cython.int, rows: cython.pointer[uint64_t]
) -> cython.void:
    nw: cython.pointer[uint32_t] = rows_of(arena, leaves.nw, plane)
    ne: cython.pointer[uint32_t] = rows_of(arena, leaves.ne, plane)
    sw: cython.pointer[uint32_t] = rows_of(arena, leaves.sw, plane)
    se: cython.pointer[uint32_t] = rows_of(arena, leaves.se, plane)
    row: cython.int
    for row in range(LEAF_SIDE):
        rows[row] = nw[row] | cython.cast(uint64_t, ne[row]) << 32
        rows[LEAF_SIDE + row] = sw[row] | cython.cast(uint64_t, se[row]) << 32
    for row in range(2 * LEAF_SIDE, PLANE_ROWS):
        rows[row] = 0


def _apply(
    logic: cython.pointer[Logic],
    cells: cython.pointer[Lanes],
    row_count: cython.int,
    generation: cython.int,
    history: cython.pointer[Lanes],
) -> cython.void:
    """One generation of a two-state rule, which leaves `row_count` rows."""
    if logic.kind == LIFE:
        _life(cells, _vectors(row_count))
    elif logic.kind == TOTALISTIC:
        _totalistic(logic, cells, _vectors(row_count))
    else:
        _diagram(logic, cells, row_count, generation, history)


def _vectors(row_count: cython.uint) -> cython.int:
    return (row_count + LANE_COUNT - 1) // LANE_COUNT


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


def _total(cells: cython.pointer[Lanes], bits: cython.pointer[Lanes]) -> cython.void:
    """The four bits of the total of nine cells, added up as for Life."""
    low: Lanes = odd(cells[0], down_one(cells), down_two(cells))
    high: Lanes = majority(cells[0], down_one(cells), down_two(cells))
    carry: Lanes = majority(low << 1, low, low >> 1)
    twos: Lanes = odd(high << 1, high, high >> 1)
    fours: Lanes = majority(high << 1, high, high >> 1)
    bits[0], bits[1] = odd(low << 1, low, low >> 1), carry ^ twos
    bits[2], bits[3] = fours ^ (carry & twos), fours & carry & twos


def _totalistic(logic: cython.pointer[Logic], cells: cython.pointer[Lanes], count: cython.int) -> cython.void:
    """The bits of the total pick one of the rule's outcomes."""
    bits = cython.declare(Lanes[4])
    index: cython.int
    for index in range(count):
        cell: Lanes = down_one(cells + index)
        _total(cells + index, bits)
        under_four: Lanes = choose(bits[1], _pair(logic, cell, bits[0], 2), _pair(logic, cell, bits[0], 0))
        under_eight: Lanes = choose(bits[1], _pair(logic, cell, bits[0], 6), _pair(logic, cell, bits[0], 4))
        cells[index] = choose(
            bits[3], _pair(logic, cell, bits[0], 8), choose(bits[2], under_eight, under_four)
        )


def _pair(logic: cython.pointer[Logic], cell: Lanes, ones: Lanes, total: cython.int) -> Lanes:
    return choose(ones, _outcome(logic, cell, total + 1), _outcome(logic, cell, total))


def _outcome(logic: cython.pointer[Logic], cell: Lanes, total: cython.int) -> Lanes:
    return choose(cell, spread(logic.masks[1][total]), spread(logic.masks[0][total]))


def _diagram(
    logic: cython.pointer[Logic],
    cells: cython.pointer[Lanes],
    row_count: cython.int,
    generation: cython.int,
    history: cython.pointer[Lanes],
) -> cython.void:
    """Any table at all. This is slow enough that it pays to pass over rows that have settled.

    Rows whose surroundings are as they were two generations ago will be as they were one generation ago.
    `history` holds those two generations; until there are two, only empty rows are passed over.
    """
    changes = cython.declare(Lanes[PLANE_ROWS])
    stirring = cython.declare(cython.int[PLANE_ROWS])
    stride: cython.int = PLANE_ROWS // LANE_COUNT
    two_ago: cython.pointer[Lanes] = history + stride * (generation & 1)
    one_ago: cython.pointer[Lanes] = history + stride * (1 - (generation & 1))
    count: cython.int = _vectors(row_count)
    # The cells that matter are a square, so it has as many columns as rows.
    spoilt: cython.int = (62 - row_count) // 2
    columns: Lanes = spread(~cython.cast(uint64_t, 0) >> 2 * spoilt << spoilt)
    index: cython.int
    for index in range(count + (2 if LANE_COUNT == 1 else 1)):
        before: Lanes = down_two(two_ago + index) if generation >= 2 else spread(0)
        changes[index] = (cells[index] ^ before) & columns & first_lanes(row_count + 2 - index * LANE_COUNT)
        two_ago[index] = cells[index]

    stirring_count: cython.int = 0
    for index in range(count):
        cells[index] = down_two(one_ago + index) if generation >= 2 else spread(0)
        stirring[stirring_count] = index
        stirring_count += any_set(changes[index] | down_one(changes + index) | down_two(changes + index))
    for index in range(0, stirring_count, 8):
        _run_network(logic, two_ago, stirring + index, min(GROUP, stirring_count - index), cells)


def _run_network(
    logic: cython.pointer[Logic],
    cells: cython.pointer[Lanes],
    chosen: cython.p_int,
    size: cython.int,
    successors: cython.pointer[Lanes],
) -> cython.void:
    """Put some of the vectors through the rule's network of choices (see synthesis.py)."""
    space = cython.declare(Lanes[SIGNAL_SPACE])
    signals: cython.pointer[Lanes] = cython.cast(cython.pointer[Lanes], _aligned(space))
    values = cython.declare(Lanes[4])
    index: cython.size_t
    number: cython.int
    for index in range(cython.cast(cython.size_t, size)):
        source: cython.pointer[Lanes] = cells + chosen[index]
        signals[index], signals[GROUP + index] = spread(0), ~spread(0)
        _total(source, values)
        for number in range(4):
            signals[GROUP * (FIRST_TOTAL + number) + index] = values[number]
        values[0], values[1], values[2] = down_two(source), down_one(source), source[0]
        for number in range(3):  # cells go from the south-east, in reverse reading order
            signals[GROUP * (FIRST_CELL + 3 * number) + index] = values[number] >> 1
            signals[GROUP * (FIRST_CELL + 3 * number + 1) + index] = values[number]
            signals[GROUP * (FIRST_CELL + 3 * number + 2) + index] = values[number] << 1
    # With a constant size, the compiler unrolls the inner loop.
    if size > 6:
        _run_gates(logic, signals, 8)
    elif size > 4:
        _run_gates(logic, signals, 6)
    elif size > 2:
        _run_gates(logic, signals, 4)
    else:
        _run_gates(logic, signals, 2)
    for index in range(cython.cast(cython.size_t, size)):
        successors[chosen[index]] = signals[GROUP * logic.output + index]


def _run_gates(logic: cython.pointer[Logic], signals: cython.pointer[Lanes], size: cython.int) -> cython.void:
    output: cython.pointer[Lanes] = signals + GROUP * FIRST_GATE
    values = cython.declare(Lanes[GROUP])
    number: cython.int
    index: cython.int
    for index in range(size):
        values[index] = spread(0)
    for number in range(logic.gate_count):
        gate: Choice = logic.gates[number]
        selector: cython.pointer[Lanes] = signals + GROUP * cython.cast(cython.size_t, gate.selector)
        if_set: cython.pointer[Lanes] = signals + GROUP * cython.cast(cython.size_t, gate.if_set)
        if_clear: cython.pointer[Lanes] = signals + GROUP * cython.cast(cython.size_t, gate.if_clear)
        if gate.form == AND_LAST:
            for index in range(size):
                values[index] &= selector[index]
        elif gate.form == OR_LAST:
            for index in range(size):
                values[index] |= selector[index]
        elif gate.form == LAST_IF_SET:
            for index in range(size):
                values[index] = choose(selector[index], values[index], if_clear[index])
        elif gate.form == LAST_IF_CLEAR:
            for index in range(size):
                values[index] = choose(selector[index], if_set[index], values[index])
        else:
            for index in range(size):
                values[index] = choose(selector[index], if_set[index], if_clear[index])
        for index in range(size):
            output[index] = values[index]
        output += GROUP


def _aligned(space: cython.p_void) -> cython.p_void:
    """The first address in `space` at which no vector straddles two cache lines."""
    return cython.cast(cython.p_char, space) + (64 - cython.cast(cython.size_t, space) % 64) % 64


def _generations(
    wiring: cython.pointer[Wiring],
    planes: cython.pointer[Lanes],
    row_count: cython.int,
    history: cython.pointer[Lanes],
) -> cython.void:
    """One generation of a rule with dying states: step the cells in state 1, and age the others."""
    count: cython.int = _vectors(row_count)
    stride: cython.int = PLANE_ROWS // LANE_COUNT
    alive = cython.declare(Lanes[PLANE_ROWS])
    bits = cython.declare(Lanes[MAX_PLANES])
    index: cython.int
    plane: cython.int
    for index in range(count + (2 if LANE_COUNT == 1 else 1)):
        alive[index] = planes[index]
        for plane in range(1, wiring.depth):
            alive[index] &= ~planes[plane * stride + index]
    _apply(wiring.phases, alive, row_count, 0, history)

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
