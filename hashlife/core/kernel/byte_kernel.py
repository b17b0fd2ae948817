"""The base case of a magnified tree."""

import cython
from cython.cimports.hashlife.core.kernel.byte_kernel import AT_ONCE, PATCH_CELLS, Batch
from cython.cimports.hashlife.core.kernel.byte_layout import (
    BYTE_LEAF_SIDE,
    MAGNIFICATION,
    PATCH_SIDE,
    nonzero_bytes,
    read_cells,
    write_cells,
)
from cython.cimports.hashlife.core.kernel.wiring import Kernel, Patch, Quarter, Scratch, StateDiagram, Wiring
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import Plane
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

BLANK = cython.declare(Plane)


def address() -> int:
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
    batch: cython.pointer[Batch] = cython.cast(cython.pointer[Batch], scratch)
    diagram: cython.pointer[StateDiagram] = cython.address(wiring.diagram)
    corners: uint64_t = -cython.cast(uint64_t, diagram.cell_count > 5)
    index: cython.int
    margin: cython.int
    row: cython.int
    eight: uint64_t = 0
    while count:
        size: cython.int = min(count, AT_ONCE)
        for index in range(size):
            cells: cython.pointer[uint8_t] = batch.cells + PATCH_CELLS * index
            occupied: cython.pointer[uint8_t] = cython.cast(
                cython.pointer[uint8_t], batch.changed + 4 * index
            )
            _load(patches[index].nw, cells, occupied)
            _load(patches[index].ne, cells + 8, occupied + 1)
            _load(patches[index].sw, cells + 128, occupied + 16)
            _load(patches[index].se, cells + 136, occupied + 17)
        for margin in range(5 - (generations >> MAGNIFICATION), 5):
            listed: cython.int = _list_candidates(batch, size, margin, corners)
            if diagram.cell_count == 5:
                listed = _look_up(diagram, 5, batch, listed)
            elif diagram.cell_count == 9:
                listed = _look_up(diagram, 9, batch, listed)
            else:
                listed = _look_up(diagram, diagram.cell_count, batch, listed)
            memset(batch.changed, 0, 32 * size)
            for index in range(listed):
                place: cython.uint = batch.places[index]
                batch.cells[place] = batch.states[index]
                batch.changed[place >> 6] |= cython.cast(uint64_t, 1) << (place & 63)
        for index in range(size):
            for row in range(BYTE_LEAF_SIDE):
                memcpy(
                    cython.address(eight), batch.cells + PATCH_CELLS * index + PATCH_SIDE * (row + 4) + 4, 8
                )
                write_cells(planes + index, row, eight)
        patches, planes, count = patches + size, planes + size, count - size


def _load(quarter: Quarter, cells: cython.pointer[uint8_t], occupied: cython.pointer[uint8_t]) -> cython.void:
    leaf: cython.pointer[Plane] = quarter.planes if quarter.depth else cython.address(BLANK)
    row: cython.int
    for row in range(BYTE_LEAF_SIDE):
        eight: uint64_t = read_cells(leaf, row)
        memcpy(cells + PATCH_SIDE * row, cython.address(eight), 8)
        occupied[2 * row] = nonzero_bytes(eight)


def _list_candidates(
    batch: cython.pointer[Batch], count: cython.int, margin: cython.int, corners: uint64_t
) -> cython.int:
    exact = cython.declare(uint64_t[4], [0, 0, 0, 0])
    listed: cython.int = 0
    row: cython.int
    word: cython.int
    for row in range(margin, PATCH_SIDE - margin):
        exact[row >> 2] |= cython.cast(uint64_t, 0xFFFF >> 2 * margin << margin) << 16 * (row & 3)
    for word in range(4 * count):
        own: uint64_t = batch.changed[word]
        beside: uint64_t = (
            own << 16
            | own >> 16
            | batch.changed[max(word - 1, 0)] >> 48
            | batch.changed[min(word + 1, 4 * count - 1)] << 48
        )
        wide: uint64_t = own | beside & corners
        near: uint64_t = (own | beside | wide << 1 | wide >> 1) & exact[word & 3]
        while near:
            batch.places[listed] = 64 * word + trailing_zeros(near)
            listed += 1
            near &= near - 1
    return listed


def _look_up(
    diagram: cython.pointer[StateDiagram],
    cell_count: cython.int,
    batch: cython.pointer[Batch],
    count: cython.int,
) -> cython.int:
    own: StateDiagram = diagram[0]
    changes: cython.size_t = 0
    index: cython.Py_ssize_t
    level: cython.int
    for index in range(count):
        place: cython.size_t = batch.places[index]
        cell: cython.pointer[uint8_t] = batch.cells + place
        entry: cython.size_t = 0
        for level in range(cell_count):
            entry = own.entries[entry + cell[own.offsets[level]]]
        batch.places[changes], batch.states[changes] = place, entry
        changes += entry != cell[0]
    return changes
