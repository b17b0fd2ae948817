# One generation of any table at all, by its network of gates (see synthesis.py).
#
# This is inline, so each build of the kernel has its own. A set of rows is a word with a bit for each.

from libc.stdint cimport uint64_t

from hashlife.core.kernel.lanes cimport aligned, lanes_at, total_of_nine
from hashlife.core.kernel.vectors cimport (
    LANE_COUNT, Lanes, choose, majority, nonzero_lanes, odd, read, spread, write,
)
from hashlife.core.kernel.wiring cimport (
    AND_LAST, ANY_CHOICE, FIRST_CELL, FIRST_GATE, FIRST_ORTHOGONAL, FIRST_TOTAL, GROUP, LAST_IF_SET,
    LAST_UNLESS, OR_LAST, PATCHES_TOGETHER, PLANE_ROWS, Gate, PhaseWiring, Scratch,
)
from hashlife.core.platform cimport trailing_zeros

cdef enum:
    MAX_VECTORS = PATCHES_TOGETHER * 32  # at two rows to a vector


cdef inline void run_network(
    PhaseWiring* phase, uint64_t* source, uint64_t* target, uint64_t* changed, int patch_count,
    uint64_t rows, uint64_t columns, Scratch* scratch,
) noexcept nogil:
    """Write to `target` the successors of those `rows` that are at or next to a `changed` one.

    `changed` has a set of rows for each patch. It is left with those whose `columns` were altered in
    `target`. Whole vectors are written, so some rows further down may be too: patches are PLANE_ROWS apart to
    allow for it.
    """
    cdef unsigned int starts[MAX_VECTORS]
    cdef Lanes* signals = <Lanes*>aligned(scratch.signals)
    cdef Lanes successors, altered
    cdef uint64_t near_changes
    cdef unsigned int start
    cdef int patch, row, index, size, first = 0, count = 0
    for patch in range(patch_count):
        near_changes = (changed[patch] << 1 | changed[patch] | changed[patch] >> 1) & rows
        changed[patch] = 0
        while near_changes:
            row = trailing_zeros(near_changes)
            near_changes &= ~(<uint64_t>0) << LANE_COUNT << row
            starts[count] = patch * PLANE_ROWS + row
            count += 1

    for index in range(GROUP):
        _signal(signals, 0)[index], _signal(signals, 1)[index] = spread(0), ~spread(0)
    while first < count:
        size = min(GROUP, count - first)
        for index in range(size):
            _read_cells(source + starts[first + index], signals + index)
        # With a constant size, the compiler unrolls the inner loops. Unfilled places are ignored.
        if size > GROUP // 2:
            _run_gates(phase, signals, GROUP)
        else:
            _run_gates(phase, signals, GROUP // 2)
        for index in range(size):
            start, successors = starts[first + index], _signal(signals, phase.output)[index]
            altered = (successors ^ read(lanes_at(target + start))) & spread(columns)
            write(lanes_at(target + start), successors)
            changed[start // PLANE_ROWS] |= nonzero_lanes(altered) << start % PLANE_ROWS
        first += GROUP


cdef inline Lanes* _signal(Lanes* signals, size_t number) noexcept nogil:
    return signals + GROUP * number


cdef inline void _read_cells(uint64_t* rows, Lanes* signals) noexcept nogil:
    """Set the network's inputs for the vector that starts at `rows`."""
    cdef Lanes above = read(lanes_at(rows - 1)), cell = read(lanes_at(rows)), below = read(lanes_at(rows + 1))
    cdef Lanes row, ones, twos
    cdef Lanes bits[4]
    cdef int number
    for number in range(3):  # cells go from the south-east, in reverse reading order
        row = below if number == 0 else cell if number == 1 else above
        _signal(signals, FIRST_CELL + 3 * number)[0] = row >> 1
        _signal(signals, FIRST_CELL + 3 * number + 1)[0] = row
        _signal(signals, FIRST_CELL + 3 * number + 2)[0] = row << 1
    total_of_nine(above, cell, below, bits)
    for number in range(4):
        _signal(signals, FIRST_TOTAL + number)[0] = bits[number]
    # Add three of the orthogonal neighbours, and then the fourth.
    ones, twos = odd(above, below, cell << 1), majority(above, below, cell << 1)
    _signal(signals, FIRST_ORTHOGONAL)[0] = ones ^ cell >> 1
    _signal(signals, FIRST_ORTHOGONAL + 1)[0] = twos ^ (ones & cell >> 1)


cdef inline void _run_gates(PhaseWiring* phase, Lanes* signals, int size) noexcept nogil:
    """A chain of gates works in registers, and only its last result is written to `signals`."""
    cdef Lanes values[GROUP]
    cdef Gate* gate = phase.gates
    cdef Lanes* selector
    cdef Lanes* if_set
    cdef Lanes* if_clear
    cdef Lanes* output
    cdef int index
    while gate < phase.gates + phase.gate_count:
        selector = _signal(signals, gate.selector)
        if_set, if_clear = _signal(signals, gate.if_set), _signal(signals, gate.if_clear)
        for index in range(size):
            values[index] = choose(selector[index], if_set[index], if_clear[index])
        while gate[1].form != ANY_CHOICE:
            gate += 1
            selector = _signal(signals, gate.selector)
            if gate.form == AND_LAST:
                for index in range(size):
                    values[index] &= selector[index]
            elif gate.form == OR_LAST:
                for index in range(size):
                    values[index] |= selector[index]
            elif gate.form == LAST_UNLESS:
                for index in range(size):
                    values[index] &= ~selector[index]
            elif gate.form == LAST_IF_SET:
                if_clear = _signal(signals, gate.if_clear)
                for index in range(size):
                    values[index] = choose(selector[index], values[index], if_clear[index])
            else:
                if_set = _signal(signals, gate.if_set)
                for index in range(size):
                    values[index] = choose(selector[index], if_set[index], values[index])
        output = _signal(signals, FIRST_GATE + (gate - phase.gates))
        for index in range(size):
            output[index] = values[index]
        gate += 1
