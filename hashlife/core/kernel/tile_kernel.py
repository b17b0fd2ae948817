"""A round of the method `tiles`: some rows of some tiles, 1 to 6 generations later.

This file is compiled once for each instruction set (see setup.py). tile.pxd has the layout.

Each job gathers the rows that it needs from nine tiles of the source, steps them in the scratch space, and
writes its own cells to the target, noting where they differ from what was there.
"""

import cython
from cython.cimports.hashlife.core.kernel.generation import is_best_by_network, occupied_rows, without_network
from cython.cimports.hashlife.core.kernel.lanes import aligned, lanes_at, vectors_in
from cython.cimports.hashlife.core.kernel.network import run_network
from cython.cimports.hashlife.core.kernel.planes import with_planes
from cython.cimports.hashlife.core.kernel.tile import (
    CENTRE,
    MARGIN,
    NORTH,
    SOUTH,
    TILE_SIDE,
    Job,
    Round,
    TileHeader,
    TileKernel,
    bits_between,
    is_at_edge,
    note_changes,
    own_bits,
    widened,
)
from cython.cimports.hashlife.core.kernel.tile_kernel import FETCHES, Span
from cython.cimports.hashlife.core.kernel.vectors import LANE_COUNT, Lanes, nonzero_lanes, read, spread, write
from cython.cimports.hashlife.core.kernel.wiring import PATCHES_TOGETHER, PLANE_ROWS, TWO_STATES, Scratch
from cython.cimports.hashlife.core.platform import leading_zeros, prefetch, trailing_zeros
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset


def address() -> int:
    """The address of `step`, which lets tiles call whichever build the CPU can run."""
    kernel: TileKernel = step
    return cython.cast(cython.size_t, kernel)


def step(
    round: cython.pointer[Round],
    jobs: cython.pointer[Job],
    count: cython.int,
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """Do the jobs, and fill in their `changes`."""
    index: cython.int
    while count:
        size: cython.int = 1 if round.wiring.kind != TWO_STATES else min(count, PATCHES_TOGETHER)
        for index in range(size):
            jobs[index].changes[0] = jobs[index].changes[1] = jobs[index].changes[2] = 0
        if round.wiring.kind != TWO_STATES:
            _step_planes(round, jobs, scratch)
        elif is_best_by_network(round.wiring):
            _step_patches(round, jobs, size, scratch)
        else:
            _step_strip(round, jobs, size, min(count - size, size), scratch)
        jobs, count = jobs + size, count - size


def _step_strip(
    round: cython.pointer[Round],
    jobs: cython.pointer[Job],
    count: cython.int,
    next_count: cython.int,
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """As `step`, for a two-state rule that needs no network.

    The jobs' rows are stepped as one strip, since many short loops would each end in a wrong prediction. One
    job's rows spoil only the margin of the next. Meanwhile the rows of the `next_count` jobs are fetched.
    """
    strip: cython.pointer[uint64_t] = cython.cast(cython.pointer[uint64_t], aligned(scratch.rows))
    spans = cython.declare(Span[PATCHES_TOGETHER])
    end: cython.pointer[uint64_t] = strip
    index: cython.int
    generation: cython.int
    for index in range(count):
        spans[index] = _span(jobs[index].rows, end)
        _gather(round, jobs + index, spans[index], 0)
        end += spans[index].end - spans[index].first + 2 * round.generations
    for index in range(count, count + next_count):
        prefetch(round.headers + jobs[index].tile)
    for generation in range(1, round.generations + 1):
        for index in range(FETCHES * (generation - 1), min(FETCHES * generation, next_count)):
            _fetch(round, jobs + count + index)
        without_network(
            round.wiring.phases + (round.phase + generation - 1) % 2, strip, end - strip - 2 * generation
        )
        for index in range(count if round.has_walls else 0):
            _clear_beyond_walls(round, jobs + index, spans[index], round.generations - generation)
    for index in range(count):
        _scatter(round, jobs + index, spans[index], 0)


def _step_planes(
    round: cython.pointer[Round], job: cython.pointer[Job], scratch: cython.pointer[Scratch]
) -> cython.void:
    """As `step`, for one job under a rule of more than two states."""
    rows: cython.pointer[uint64_t] = cython.cast(cython.pointer[uint64_t], aligned(scratch.rows))
    span: Span = _span(job.rows, rows)
    plane: cython.int
    margin: cython.int
    for plane in range(round.wiring.depth):
        _gather(round, job, _span(job.rows, rows + plane * PLANE_ROWS), plane)
    for margin in range(round.generations - 1, -1, -1):
        with_planes(round.wiring, rows, span.end - span.first + 2 * margin, scratch)
        for plane in range(round.wiring.depth if round.has_walls else 0):
            _clear_beyond_walls(round, job, _span(job.rows, rows + plane * PLANE_ROWS), margin)
    for plane in range(round.wiring.depth):
        _scatter(round, job, _span(job.rows, rows + plane * PLANE_ROWS), plane)


def _step_patches(
    round: cython.pointer[Round],
    jobs: cython.pointer[Job],
    count: cython.int,
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """As `step`, for a network, which is slow enough that it pays to pass over each row that has settled.

    As in the base case, each generation is written over the one two before it.
    """
    source: cython.pointer[uint64_t] = cython.cast(cython.pointer[uint64_t], aligned(scratch.rows))
    target: cython.pointer[uint64_t] = source + count * PLANE_ROWS
    occupied = cython.declare(uint64_t[PATCHES_TOGETHER])
    changed = cython.declare(uint64_t[PATCHES_TOGETHER])
    index: cython.int
    generation: cython.int
    memset(source, 0, 2 * count * PLANE_ROWS * cython.sizeof(uint64_t))
    for index in range(count):
        _gather(round, jobs + index, _span_in_patch(jobs[index].rows, source, index, round.generations), 0)
        occupied[index], changed[index] = occupied_rows(source + index * PLANE_ROWS), 0

    for generation in range(round.generations):
        margin: cython.int = round.generations - 1 - generation
        for index in range(count):
            if generation < 2:  # there is no past yet, so only empty rows can be passed over
                changed[index] |= occupied[index]
            span: Span = _span(jobs[index].rows, source)
            changed[index] &= bits_between(span.first - margin - 1, span.end + margin + 1)
        exact: uint64_t = widened(own_bits(), margin)
        phase = round.wiring.phases + (round.phase + generation) % 2
        run_network(phase, source, target, changed, count, exact, exact, scratch)
        source, target = target, source
        for index in range(count if round.has_walls else 0):
            _clear_beyond_walls(
                round, jobs + index, _span_in_patch(jobs[index].rows, source, index, margin), margin
            )

    for index in range(count):
        _scatter(round, jobs + index, _span_in_patch(jobs[index].rows, source, index, 0), 0)


def _fetch(round: cython.pointer[Round], job: cython.pointer[Job]) -> cython.void:
    """Start to bring into the cache most of the rows that a job of one plane will read and write."""
    around: cython.pointer[uint32_t] = round.headers[job.tile].around
    size: cython.size_t = TILE_SIDE
    row: cython.int
    prefetch(round.source + around[SOUTH] * size)
    prefetch(round.source + around[NORTH] * size + TILE_SIDE - 1)
    for row in range(0, TILE_SIDE + 4, 8):
        prefetch(round.source + around[CENTRE - 1] * size + row)
        prefetch(round.source + around[CENTRE] * size + row)
        prefetch(round.source + around[CENTRE + 1] * size + row)
        prefetch(round.target + around[CENTRE] * size + row)


def _span(rows: uint64_t, start: cython.pointer[uint64_t]) -> Span:
    """The rows from the first of a set to its last, or a few more if those are less than a vector."""
    span = cython.declare(Span)
    span.first = min(trailing_zeros(rows), MARGIN + TILE_SIDE - LANE_COUNT)
    span.end = max(64 - leading_zeros(rows), span.first + LANE_COUNT)
    span.start = start
    return span


def _span_in_patch(
    rows: uint64_t, patches: cython.pointer[uint64_t], index: cython.int, margin: cython.int
) -> Span:
    """As `_span`, where the rows and a margin lie in their own places in a whole patch."""
    span: Span = _span(rows, patches)
    span.start += index * PLANE_ROWS + span.first - margin
    return span


def _gather(
    round: cython.pointer[Round], job: cython.pointer[Job], span: Span, plane: cython.int
) -> cython.void:
    """Put together one plane of the span, with a margin as wide as the round is long."""
    around: cython.pointer[uint32_t] = round.headers[job.tile].around
    first: cython.int = span.first - round.generations - MARGIN  # as rows of the tile itself
    end: cython.int = span.end + round.generations - MARGIN
    if first < 0:
        _join_three(round, around + NORTH, plane, TILE_SIDE + first, -first, span.start)
    top: cython.int = max(first, 0)
    _join_three(round, around + CENTRE, plane, top, min(end, TILE_SIDE) - top, span.start + top - first)
    if end > TILE_SIDE:
        _join_three(round, around + SOUTH, plane, 0, end - TILE_SIDE, span.start + TILE_SIDE - first)


def _join_three(
    round: cython.pointer[Round],
    tile: cython.pointer[uint32_t],
    plane: cython.int,
    first: cython.int,
    count: cython.int,
    rows: cython.pointer[uint64_t],
) -> cython.void:
    """Write to `rows` those of a tile, with margins from the tiles on either side. Junk may follow them."""
    size: cython.size_t = round.wiring.depth * TILE_SIDE
    source: cython.pointer[uint64_t] = round.source + plane * TILE_SIDE + first
    west: cython.pointer[Lanes] = lanes_at(source + (tile - 1)[0] * size)
    middle: cython.pointer[Lanes] = lanes_at(source + tile[0] * size)
    east: cython.pointer[Lanes] = lanes_at(source + tile[1] * size)
    index: cython.int
    for index in range(vectors_in(count)):
        margins: Lanes = read(west + index) >> TILE_SIDE | read(east + index) << TILE_SIDE
        write(lanes_at(rows) + index, read(middle + index) | margins)


def _clear_beyond_walls(
    round: cython.pointer[Round], job: cython.pointer[Job], span: Span, margin: cython.int
) -> cython.void:
    """Clear the cells that are off the grid, in a span that has this much of its margin left."""
    header: cython.pointer[TileHeader] = round.headers + job.tile
    row: cython.int
    if is_at_edge(header):
        for row in range(span.first - margin, span.end + margin):
            span.start[row - span.first + margin] &= header.grid_columns * (header.grid_rows >> row & 1)


def _scatter(
    round: cython.pointer[Round], job: cython.pointer[Job], span: Span, plane: cython.int
) -> cython.void:
    """Write one plane of the span to the target, and add to the job's changes."""
    header: cython.pointer[TileHeader] = round.headers + job.tile
    number: cython.size_t = job.tile
    target: cython.pointer[uint64_t] = round.target + (number * round.wiring.depth + plane) * TILE_SIDE
    if is_at_edge(header):
        _scatter_on_grid(header, job, span, target, round.generations)
        return
    west_edge: Lanes = spread(bits_between(MARGIN, MARGIN + round.generations))
    east_edge: Lanes = spread(bits_between(MARGIN + TILE_SIDE - round.generations, MARGIN + TILE_SIDE))
    west: uint64_t = 0
    anywhere: uint64_t = 0
    east: uint64_t = 0
    index: cython.int
    for index in range(vectors_in(span.end - span.first)):
        # The last two vectors may overlap.
        row: cython.int = min(span.first + index * LANE_COUNT, span.end - LANE_COUNT)
        cells: Lanes = read(lanes_at(span.start + row - span.first)) & spread(own_bits())
        altered: Lanes = cells ^ read(lanes_at(target + row - MARGIN))
        write(lanes_at(target + row - MARGIN), cells)
        west |= nonzero_lanes(altered & west_edge) << row
        anywhere |= nonzero_lanes(altered) << row
        east |= nonzero_lanes(altered & east_edge) << row
    job.changes[0] |= west
    job.changes[1] |= anywhere
    job.changes[2] |= east


def _scatter_on_grid(
    header: cython.pointer[TileHeader],
    job: cython.pointer[Job],
    span: Span,
    target: cython.pointer[uint64_t],
    reach: cython.int,
) -> cython.void:
    """As `_scatter`, but leaving alone the cells off the grid, which are copies from across a join."""
    columns: uint64_t = header.grid_columns & own_bits()
    changes = cython.declare(uint64_t[3], [job.changes[0], job.changes[1], job.changes[2]])
    row: cython.int
    for row in range(span.first, span.end):
        altered: uint64_t = span.start[row - span.first] ^ target[row - MARGIN]
        altered &= columns * (header.grid_rows >> row & 1)
        target[row - MARGIN] ^= altered
        note_changes(changes, row - MARGIN, altered, reach)
    job.changes = changes
