"""Adding the gliders that are outside a tree to its raster."""

import cython
from cython.cimports.hashlife.core.box import Box, covers, square_box
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.platform import popcount, trailing_zeros
from cython.cimports.hashlife.core.store.arena import LEAF_LEVEL, LEAF_SIDE, Id, occupied_row
from cython.cimports.hashlife.core.streams.gliders import TICK, Glider, swept_box, swept_cells
from cython.cimports.hashlife.core.tree.measure import density
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.math import ceil, ldexp
from cython.cimports.libc.stdint import int64_t, uint32_t


def overlay(
    pixels: bytearray,
    picture: Box,
    scale_log2: cython.int,
    residue: Tree,
    gliders: Buffer,
    generation: int64_t,
) -> cython.int:
    """Make the residue's raster that of the whole pattern. `picture` is the box of its blocks."""
    width: int64_t = picture.east - picture.west + 1
    place: int64_t
    cells: cython.double
    residue.store.readers.acquire_shared(None)
    try:
        for place, cells in _cell_counts(picture, scale_log2, gliders, generation).items():
            if pixels[place]:  # a shade is rounded, so the residue's cells are counted again
                column: int64_t = picture.west + place % width
                cells += _population_of_block(residue, column, picture.north + place // width, scale_log2)
            pixels[place] = (
                cython.cast(cython.int, ceil(255 * ldexp(cells, -2 * scale_log2))) if scale_log2 else 1
            )
    finally:
        residue.store.readers.release_shared()
    return 0


def _cell_counts(
    picture: Box, scale_log2: cython.int, gliders: Buffer, generation: int64_t
) -> dict[int, int]:
    """How many of the gliders' cells each pixel holds, by its place in the raster."""
    each: cython.pointer[Glider] = cython.cast(cython.pointer[Glider], gliders.start)
    width: int64_t = picture.east - picture.west + 1
    counts: dict[int, int] = {}
    last_place: int64_t = 0  # gliders that follow each other in the list mostly do so in a stream
    run: int64_t = 0
    index: cython.size_t
    for index in range(gliders.size // cython.sizeof(Glider)):
        swept: Box = swept_box(each[index], generation // TICK)
        if swept.east >> scale_log2 < picture.west or swept.west >> scale_log2 > picture.east:
            continue
        cells: uint32_t = swept_cells(each[index].shape, generation)
        while cells:
            x: int64_t = swept.west + trailing_zeros(cells) % 8 >> scale_log2
            y: int64_t = swept.north + trailing_zeros(cells) // 8 >> scale_log2
            cells &= cells - 1
            if covers(picture, square_box(x, y, 1)):
                place: int64_t = (y - picture.north) * width + x - picture.west
                if run and place != last_place:
                    counts[last_place], run = counts.get(last_place, 0) + run, 0
                last_place, run = place, run + 1
    if run:
        counts[last_place] = counts.get(last_place, 0) + run
    return counts


def _population_of_block(tree: Tree, column: int64_t, row: int64_t, scale_log2: cython.int) -> cython.double:
    """How many cells a tree has in a block that holds some of them. The caller is inside `readers`."""
    if scale_log2 >= LEAF_LEVEL:
        level: cython.int = min(scale_log2, tree.level - 1)  # a larger block holds one quarter of the root
        return ldexp(density(tree.store.arena, tree.square_at(level, column, row), level), 2 * level)
    side: cython.int = 1 << scale_log2
    x: int64_t = column * side
    y: int64_t = row * side
    leaf: Id = tree.square_at(LEAF_LEVEL, x >> LEAF_LEVEL, y >> LEAF_LEVEL)
    count: cython.int = 0
    line: cython.int
    for line in range(side):
        cells: uint32_t = occupied_row(tree.store.arena, leaf, (y & LEAF_SIDE - 1) + line)
        count += popcount(cells >> (x & LEAF_SIDE - 1) & (1 << side) - 1)
    return count
