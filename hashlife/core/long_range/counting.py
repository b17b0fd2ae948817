"""The next generation of a box of cells. Like the other kernels, this is built for each width of vector.

A square is summed along its rows and down its columns in turn. For any other shape the cells are first summed
along some directions, after which a count is the weighted sum of a few *taps*: those sums at the shape's
corners (see `circuit.py`). Sums may overflow, since the counts are right modulo their size, which is enough.

Rows are laid end to end, so that each pass is one plain loop over a band of them, which compilers vectorise.
What it works out between one row's end and the next one's start is not used.
"""

import cython
from cython.cimports.hashlife.core.long_range.counting import Count
from cython.cimports.hashlife.core.long_range.job import (
    BAND,
    CHUNK,
    LEAD,
    CountingJob,
    Limits,
    Tap,
    band_cells,
    is_weighed,
    is_wide,
    patch_cells,
    whole_chunks,
)
from cython.cimports.hashlife.core.platform import leading_zeros
from cython.cimports.libc.stdint import int64_t, uint8_t, uint16_t, uint32_t
from cython.cimports.libc.string import memcpy, memset


def address() -> int:
    """The address of `step`, which lets a circuit call whichever build the CPU can run."""
    return cython.cast(cython.size_t, cython.cast(cython.p_void, step))


def step(job: cython.pointer[CountingJob]) -> cython.void:
    """Write the next generation of the job's box."""
    values: cython.pointer[uint8_t] = job.patch
    bands: cython.pointer[uint8_t] = job.scratch
    if is_weighed(job):
        values, bands = _weigh(job, job.scratch), bands + patch_cells(job)
    if job.wiring.count_size == 1:
        _step_bands(job, values, bands)
    elif job.wiring.count_size == 2:
        _step_bands(job, values, cython.cast(cython.pointer[uint16_t], bands))
    else:
        _step_bands(job, values, cython.cast(cython.pointer[uint32_t], bands))


def _weigh(job: cython.pointer[CountingJob], values: cython.pointer[uint8_t]) -> cython.pointer[uint8_t]:
    """A copy of the patch that has the weight of each state."""
    states: cython.pointer[uint8_t] = job.patch - job.stride
    weights: cython.pointer[uint8_t] = job.wiring.state_weights
    i: int64_t
    if job.wiring.weighs_states:
        for i in range(patch_cells(job)):
            values[i] = weights[states[i]]
    else:
        for i in range(patch_cells(job) & -CHUNK):
            values[i] = states[i] == 1
    return values + job.stride


def _step_bands(
    job: cython.pointer[CountingJob], values: cython.pointer[uint8_t], bands: cython.pointer[Count]
) -> cython.void:
    """Count and decide the box a band of rows at a time, given the weight of each cell as `values`."""
    stride: int64_t = job.stride
    counts: cython.pointer[Count] = bands
    odd_counts: cython.pointer[Count] = bands + band_cells(job)
    blank: cython.pointer[Count] = bands + 2 * band_cells(job)
    sums: cython.pointer[Count] = bands + 3 * band_cells(job)
    rows: int64_t = 1 if is_wide(job) else max(BAND // stride, 1)
    top: int64_t = 0
    row: int64_t
    i: int64_t
    if job.wiring.is_square and not is_wide(job):
        values = _sum_rows(
            job, values, cython.cast(cython.pointer[uint8_t], cython.cast(cython.p_void, bands))
        )
    if job.wiring.is_square:
        _start_columns(job, values, bands)
    else:
        memset(blank, 0, min(rows, job.height) * stride * job.wiring.count_size)
        sums += LEAD * stride + stride
        _sum_along_directions(job, values, sums)
    while top < job.height:
        rows = min(rows, job.height - top)
        length: int64_t = (rows - 1) * stride + whole_chunks(job.width)
        if job.wiring.is_square and is_wide(job):
            counts = _count_wide_squares(job, values + top * stride, bands)
        elif job.wiring.is_square:
            counts = _count_squares(job, values + top * stride, rows, bands)
        else:
            _add_taps(job, 0, sums + top * stride, length, counts, blank)
        if job.wiring.taps[1]:
            _add_taps(job, 1, sums + top * stride, length, odd_counts, blank)
            for row in range(rows):
                for i in range(row * stride + (~(job.parity + top + row) & 1), row * stride + job.width, 2):
                    counts[i] = odd_counts[i]
        _decide(job, top, length, counts)
        top += rows


def _start_columns(
    job: cython.pointer[CountingJob], values: cython.pointer[uint8_t], columns: cython.pointer[Count]
) -> cython.void:
    """Set the sums of the columns as they would be for the row above the box."""
    stride: int64_t = job.stride
    west: int64_t = job.filled.west & -CHUNK
    end: int64_t = whole_chunks(job.filled.east + 1)
    row: int64_t
    i: int64_t
    memset(columns, 0, stride * job.wiring.count_size)
    for row in range(job.filled.north, min(job.filled.south + 1, 2 * job.wiring.reach)):
        for i in range(west, end):
            columns[i] += values[row * stride + i]


def _count_wide_squares(
    job: cython.pointer[CountingJob], values: cython.pointer[uint8_t], columns: cython.pointer[Count]
) -> cython.pointer[Count]:
    """The counts of one row, as differences of a running sum of the `columns`, which move down by a row."""
    side: int64_t = 2 * job.wiring.reach + 1
    leaving: cython.pointer[uint8_t] = values - job.stride
    entering: cython.pointer[uint8_t] = leaving + side * job.stride
    totals: cython.pointer[Count] = columns + band_cells(job)
    counts: cython.pointer[Count] = totals + band_cells(job)
    west: int64_t = job.filled.west & -CHUNK
    end: int64_t = whole_chunks(job.filled.east + 1)
    total: Count = 0
    i: int64_t
    for i in range(west, end):
        columns[i] += cython.cast(cython.schar, entering[i] - leaving[i])
    memset(totals, 0, west * job.wiring.count_size)
    for i in range(west, end, 2):  # a pair at a time, which halves the additions that wait for each other
        first: Count = columns[i]
        pair: Count = first + columns[i + 1]
        totals[i], totals[i + 1] = total, total + first
        total += pair
    for i in range(end, job.stride + CHUNK):
        totals[i] = total
    for i in range(whole_chunks(job.width)):
        counts[i] = totals[i + side] - totals[i]
    return counts


def _count_squares(
    job: cython.pointer[CountingJob],
    row_sums: cython.pointer[uint8_t],
    rows: int64_t,
    columns: cython.pointer[Count],
) -> cython.pointer[Count]:
    """The counts of a band. `columns` starts with those of the row above it, and is left so for the next."""
    length: int64_t = rows * job.stride & -CHUNK
    leaving: cython.pointer[uint8_t] = row_sums - job.stride
    entering: cython.pointer[uint8_t] = row_sums + 2 * job.wiring.reach * job.stride
    counts: cython.pointer[Count] = columns + job.stride
    i: int64_t
    for i in range(length):
        counts[i] = columns[i] + cython.cast(cython.schar, entering[i] - leaving[i])
    memcpy(columns, columns + length, job.stride * job.wiring.count_size)
    return counts


def _sum_rows(
    job: cython.pointer[CountingJob], values: cython.pointer[uint8_t], bands: cython.pointer[uint8_t]
) -> cython.pointer[uint8_t]:
    """For each cell, the sum of a square's width of values from there, which is found by doubling widths."""
    side: int64_t = 2 * job.wiring.reach + 1
    sums: cython.pointer[uint8_t] = bands + 3 * band_cells(job) * job.wiring.count_size + job.stride
    start: int64_t = job.filled.north * job.stride
    end: int64_t = (job.filled.south + 1) * job.stride
    i: int64_t
    memset(sums - job.stride, 0, patch_cells(job))
    while start < end:
        length: int64_t = min(end - start, BAND // job.stride * job.stride) & -CHUNK
        cells: cython.pointer[uint8_t] = values + start
        narrow: cython.pointer[uint8_t] = cells
        wide: cython.pointer[uint8_t] = bands
        spare: cython.pointer[uint8_t] = bands + band_cells(job)
        halvings: cython.int = 63 - leading_zeros(side)
        while halvings:
            width: int64_t = side >> halvings
            halvings -= 1
            if not halvings:
                wide = sums + start
            if side >> halvings & 1:
                for i in range(length):
                    wide[i] = narrow[i] + narrow[i + width] + cells[i + 2 * width]
            else:
                for i in range(length):
                    wide[i] = narrow[i] + narrow[i + width]
            narrow, wide, spare = wide, spare, wide
        start += length
    job.filled.west = 0
    return sums


def _sum_along_directions(
    job: cython.pointer[CountingJob], values: cython.pointer[uint8_t], sums: cython.pointer[Count]
) -> cython.void:
    """Write the running sums that the taps read: of the values, along each of the directions in turn."""
    first: int64_t = job.filled.north * job.stride
    length: int64_t = (job.height + 2 * job.wiring.reach) * job.stride - first & -CHUNK
    lead: int64_t = (LEAD + 1) * job.stride
    direction: cython.int
    i: int64_t
    memset(sums - lead, 0, (lead + first) * job.wiring.count_size)
    sums, values = sums + first, values + first
    for i in range(length):
        sums[i] = values[i]
    for direction in range(job.wiring.direction_count):
        back: int64_t = job.wiring.directions[direction].y * job.stride + job.wiring.directions[direction].x
        if back == 1:
            total: Count = 0
            for i in range(length):
                total += sums[i]
                sums[i] = total
        else:
            earlier: cython.pointer[Count] = sums - back
            for i in range(length):
                sums[i] += earlier[i]


def _add_taps(
    job: cython.pointer[CountingJob],
    way_up: cython.int,
    sums: cython.pointer[Count],
    length: int64_t,
    counts: cython.pointer[Count],
    blank: cython.pointer[Count],
) -> cython.void:
    """Set the counts of a band, taking up to four taps of equal weight in each pass."""
    tap: cython.pointer[Tap] = job.wiring.taps[way_up]
    end: cython.pointer[Tap] = tap + job.wiring.tap_counts[way_up]
    places = cython.declare(int64_t[4])
    i: int64_t
    length &= -CHUNK
    memset(counts, 0, length * job.wiring.count_size)
    while tap != end:
        weight: cython.int = tap.weight
        for i in range(4):
            places[i] = blank - sums
            if tap != end and tap.weight == weight:
                places[i] = tap.y * job.stride + tap.x
                tap += 1
        a, b, c, d = sums + places[0], sums + places[1], sums + places[2], sums + places[3]
        if weight == 1:
            for i in range(length):
                counts[i] += a[i] + b[i] + c[i] + d[i]
        elif weight == -1:
            for i in range(length):
                counts[i] -= a[i] + b[i] + c[i] + d[i]
        else:
            for i in range(length):
                counts[i] += cython.cast(uint32_t, weight) * (a[i] + b[i] + c[i] + d[i])


def _decide(
    job: cython.pointer[CountingJob], top: int64_t, length: int64_t, counts: cython.pointer[Count]
) -> cython.void:
    """Write the next states of a band."""
    states: cython.pointer[uint8_t] = job.patch + (top + job.wiring.reach) * job.stride + job.wiring.reach
    following: cython.pointer[uint8_t] = job.next + top * job.stride
    index: cython.int
    i: int64_t
    length &= -CHUNK
    for index in range(job.wiring.limit_counts[job.phase]):
        limits: Limits = job.wiring.limits[job.phase][index]
        first_birth: Count = limits.first_birth
        birth_span: Count = limits.birth_span
        first_survival: Count = limits.first_survival
        survival_span: Count = limits.survival_span
        kept: uint8_t = index > 0
        for i in range(length):
            past_birth: Count = counts[i] - first_birth
            past_survival: Count = counts[i] - first_survival
            is_born: uint8_t = past_birth <= birth_span
            survives: uint8_t = past_survival <= survival_span
            following[i] = following[i] & kept | is_born & ~states[i] | survives & states[i]
    if job.wiring.states > 2:
        last: uint8_t = job.wiring.states - 1
        for i in range(length):
            older: uint8_t = (states[i] + 1) & -((states[i] != 0) & (states[i] != last))
            lives: uint8_t = -(following[i] & (states[i] <= 1))
            following[i] = lives & 1 | older & ~lives
