"""The base case of a magnified tree (see layout.pxd): 16×16 cells, stepped by walking a diagram.

This file is compiled once for each instruction set (see setup.py).

Few cells change in most patterns, so only those next to a change are looked up. They are listed for several
patches together, since many short loops would each end in a wrong prediction. Where many are
listed, vectors first put the states together in threes, which leaves a third of the walk.
"""

import cython
from cython.cimports.hashlife.core.kernel.byte_cells.byte_kernel import (
    ALL_WORDS,
    AT_ONCE,
    PATCH_CELLS,
    PATCH_WORDS,
    Patches,
    PlacesOfBits,
    bytes_above,
    bytes_differ,
)
from cython.cimports.hashlife.core.kernel.byte_cells.layout import (
    BYTE_LEAF_SIDE,
    MAGNIFICATION,
    PATCH_SIDE,
    read_cells,
    write_cells,
)
from cython.cimports.hashlife.core.kernel.byte_cells.walking import walk
from cython.cimports.hashlife.core.kernel.lanes import aligned
from cython.cimports.hashlife.core.kernel.wiring import Diagram, Kernel, Patch, Quarter, Scratch, Wiring
from cython.cimports.hashlife.core.store.arena import Plane
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy

BLANK = cython.declare(Plane)
FOUR_ONES = cython.declare(uint64_t, 0x0001000100010001)  # of 16 bits each
# For each byte, where its bits are and how many it has.
PLACES = cython.declare(PlacesOfBits[256])
BIT_COUNTS = cython.declare(uint8_t[256])
# For each margin, the cells of a patch that are inside it.
INSIDE = cython.declare(uint64_t[PATCH_WORDS][5])


def address() -> int:
    """The address of `step`, for a circuit to call."""
    kernel: Kernel = step
    return cython.cast(cython.size_t, kernel)


def step(
    wiring: cython.pointer[Wiring],
    patches: cython.pointer[Patch],
    count: cython.int,
    generations: cython.int,
    planes: cython.pointer[Plane],
    scratch: cython.pointer[Scratch],
) -> cython.void:
    """Write to `planes` the central quarter of each patch, 4, 8, 12 or 16 magnified generations later."""
    space: cython.pointer[Patches] = cython.cast(cython.pointer[Patches], aligned(scratch))
    index: cython.int
    while count:
        size: cython.int = min(count, AT_ONCE)
        for index in range(size):
            cells: cython.pointer[uint8_t] = space.even + PATCH_CELLS * index
            _load(patches[index].nw, cells)
            _load(patches[index].ne, cells + BYTE_LEAF_SIDE)
            _load(patches[index].sw, cells + PATCH_CELLS // 2)
            _load(patches[index].se, cells + PATCH_CELLS // 2 + BYTE_LEAF_SIDE)
        cells = _advance(cython.address(wiring.diagram), space, size, generations >> MAGNIFICATION)
        for index in range(size):
            _unload(cells + PATCH_CELLS * index + 4 * PATCH_SIDE + 4, planes + index)
        patches, planes, count = patches + size, planes + size, count - size


def _advance(
    diagram: cython.pointer[Diagram],
    patches: cython.pointer[Patches],
    count: cython.int,
    generations: cython.int,
) -> cython.pointer[uint8_t]:
    """The cells after 1 to 4 generations, which are exact inside a margin of 4.

    Each generation is written over the one two before it. A cell that is not listed did not change last
    time, so its state is there already.
    """
    source: cython.pointer[uint8_t] = patches.even
    target: cython.pointer[uint8_t] = patches.odd
    row: cython.Py_ssize_t
    margin: cython.int
    memcpy(target, source, count * PATCH_CELLS)
    for row in range(count * PATCH_SIDE):
        patches.restless[row] = bytes_above(source + PATCH_SIDE * row, diagram.last_quiet_state)
    for margin in range(5 - generations, 5):
        listed: cython.size_t = _list_places(patches, count, margin, diagram.has_corners)
        # The common counts are spelt out, so that the walk is unrolled.
        if diagram.triples and listed * diagram.cell_count > cython.cast(
            cython.size_t, 2 * count * PATCH_SIDE * (PATCH_SIDE - 2 * margin)
        ):
            _read_triples(diagram, patches, count, margin, source)
            if diagram.cell_count == 9:
                _look_up_triples(diagram.triples, 3, patches, listed, target)
            else:
                _look_up_triples(diagram.triples, (diagram.cell_count + 2) // 3, patches, listed, target)
        elif diagram.cell_count == 5:
            _look_up(diagram, 5, patches.places, listed, source, target)
        elif diagram.cell_count == 9:
            _look_up(diagram, 9, patches.places, listed, source, target)
        else:
            _look_up(diagram, diagram.cell_count, patches.places, listed, source, target)
        source, target = target, source
        for row in range(count * PATCH_SIDE if margin < 4 else 0):
            patches.restless[row] = bytes_differ(source + PATCH_SIDE * row, target + PATCH_SIDE * row)
    return source


def _load(quarter: Quarter, cells: cython.pointer[uint8_t]) -> cython.void:
    leaf: cython.pointer[Plane] = quarter.planes if quarter.depth else cython.address(BLANK)
    row: cython.int
    for row in range(BYTE_LEAF_SIDE):
        states: uint64_t = read_cells(leaf, row)
        memcpy(cells + PATCH_SIDE * row, cython.address(states), BYTE_LEAF_SIDE)


def _unload(cells: cython.pointer[uint8_t], leaf: cython.pointer[Plane]) -> cython.void:
    states: uint64_t = 0
    row: cython.int
    for row in range(BYTE_LEAF_SIDE):
        memcpy(cython.address(states), cells + PATCH_SIDE * row, BYTE_LEAF_SIDE)
        write_cells(leaf, row, states)


def _list_places(
    patches: cython.pointer[Patches], count: cython.int, margin: cython.int, has_corners: cython.bint
) -> cython.size_t:
    """How many `places` it has listed: those inside the margin that have a restless cell in sight.

    A bit that is shifted across the edge of a patch lands in the margin, so it does no harm.
    """
    words = cython.declare(uint64_t[PATCH_WORDS])
    wanted = cython.declare(uint64_t[ALL_WORDS])
    starts = cython.declare(uint64_t[ALL_WORDS])
    corners: uint64_t = -cython.cast(uint64_t, has_corners)
    word_count: cython.size_t = 0
    index: cython.Py_ssize_t
    part: cython.int
    for index in range(count):
        memcpy(words, patches.restless + PATCH_SIDE * index, cython.sizeof(words))
        for part in range(PATCH_WORDS):
            above: uint64_t = words[part] << 16 | words[(part - 1) & 3] >> 48
            below: uint64_t = words[part] >> 16 | words[(part + 1) & 3] << 48
            beside: uint64_t = words[part] | (above | below) & corners
            near: uint64_t = (above | below | beside << 1 | beside | beside >> 1) & INSIDE[margin][part]
            wanted[word_count], starts[word_count] = near, 64 * (PATCH_WORDS * index + part)
            word_count += near != 0

    end: cython.pointer[uint16_t] = patches.places
    for index in range(cython.cast(cython.Py_ssize_t, word_count)):
        near = wanted[index]
        start: uint64_t = starts[index] * FOUR_ONES
        for _ in range(8):
            places: PlacesOfBits = PLACES[near & 255]
            places.low, places.high = places.low + start, places.high + start
            memcpy(end, cython.address(places), cython.sizeof(PlacesOfBits))
            end, near, start = end + BIT_COUNTS[near & 255], near >> 8, start + 8 * FOUR_ONES
    return end - patches.places


def _look_up(
    diagram: cython.pointer[Diagram],
    cell_count: cython.int,
    places: cython.pointer[uint16_t],
    count: cython.size_t,
    source: cython.pointer[uint8_t],
    target: cython.pointer[uint8_t],
) -> cython.void:
    """Write the next state at each place. No address that is written waits for a walk, so walks overlap."""
    own: Diagram = diagram[0]
    index: cython.size_t
    for index in range(count):
        target[places[index]] = walk(cython.address(own), cell_count, source + places[index], 1)


def _read_triples(
    diagram: cython.pointer[Diagram],
    patches: cython.pointer[Patches],
    count: cython.int,
    margin: cython.int,
    source: cython.pointer[uint8_t],
) -> cython.void:
    """Fill in the `triples` of the rows inside the margin."""
    first: cython.int
    index: cython.int
    cell: cython.Py_ssize_t
    for first in range(0, diagram.cell_count, 3):
        last: cython.int = min(first + 2, diagram.cell_count - 1)
        low: cython.pointer[uint8_t] = source + diagram.offsets[last]
        middle: cython.pointer[uint8_t] = source + diagram.offsets[max(last - 1, first)]
        high: cython.pointer[uint8_t] = source + diagram.offsets[first]
        middle_weight: uint16_t = diagram.states * (last > first)
        high_weight: uint16_t = diagram.states * diagram.states * (last > first + 1)
        triples: cython.pointer[uint16_t] = patches.triples[first // 3]
        for index in range(count):
            start: cython.Py_ssize_t = index * PATCH_CELLS + PATCH_SIDE * margin
            for cell in range(start, start + PATCH_SIDE * (PATCH_SIDE - 2 * margin)):
                triples[cell] = high[cell] * high_weight + middle[cell] * middle_weight + low[cell]


def _look_up_triples(
    entries: cython.pointer[cython.const[uint32_t]],
    triple_count: cython.int,
    patches: cython.pointer[Patches],
    count: cython.size_t,
    target: cython.pointer[uint8_t],
) -> cython.void:
    index: cython.size_t
    triple: cython.int
    for index in range(count):
        place: cython.size_t = patches.places[index]
        entry: cython.size_t = 0
        for triple in range(triple_count):
            entry = entries[entry + patches.triples[triple][place]]
        target[place] = entry


def _fill_tables() -> cython.int:
    for byte in range(256):
        bits = [bit for bit in range(8) if byte >> bit & 1]
        packed = sum([bit << 16 * place for place, bit in enumerate(bits)])
        PLACES[byte], BIT_COUNTS[byte] = PlacesOfBits(packed % 2**64, packed >> 64), len(bits)
    for margin in range(5):
        columns: uint64_t = 0xFFFF >> 2 * margin << margin
        for row in range(margin, PATCH_SIDE - margin):
            INSIDE[margin][row // 4] |= columns << 16 * (row % 4)
    return 0


_fill_tables()
