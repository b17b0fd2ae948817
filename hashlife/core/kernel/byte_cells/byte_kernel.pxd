from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from hashlife.core.kernel.wiring cimport Diagram, Patch, Quarter, Scratch, Wiring
from hashlife.core.store.arena cimport Plane

cdef extern from "kernel/byte_cells/rows.h" nogil:
    uint16_t bytes_differ "hl_bytes_differ"(const uint8_t* row, const uint8_t* other)
    uint16_t bytes_above "hl_bytes_above"(const uint8_t* row, uint8_t limit)

cdef enum:
    AT_ONCE = 16  # patches
    PATCH_CELLS = 256
    PATCH_WORDS = 4  # with a bit for each cell
    ALL_CELLS = AT_ONCE * PATCH_CELLS
    ALL_ROWS = AT_ONCE * 16
    ALL_WORDS = AT_ONCE * PATCH_WORDS
    PLACE_SPACE = ALL_CELLS + 8  # a byte's places are written whole

cdef struct Patches:
    # Several, one below another. This lies in the scratch space, which is over twice its size.
    uint8_t before[64]  # triples in the margin read a byte before the first patch, and one after the last
    uint8_t even[ALL_CELLS]
    uint8_t odd[ALL_CELLS]
    uint16_t restless[ALL_ROWS]  # only the neighbours of these cells can change next
    uint16_t places[PLACE_SPACE]
    uint16_t triples[3][ALL_CELLS]  # for each cell, the states that it sees, three to a number

cdef struct PlacesOfBits:
    uint64_t low, high  # eight places of 16 bits

cdef void step(
    Wiring* wiring, Patch* patches, int count, int generations, Plane* planes, Scratch* scratch
) noexcept nogil
cdef uint8_t* _advance(Diagram* diagram, Patches* patches, int count, int generations) noexcept nogil
cdef void _load(Quarter quarter, uint8_t* cells) noexcept nogil
cdef void _unload(uint8_t* cells, Plane* leaf) noexcept nogil
cdef size_t _list_places(Patches* patches, int count, int margin, bint has_corners) noexcept nogil
cdef void _look_up(
    Diagram* diagram, int cell_count, uint16_t* places, size_t count, uint8_t* source, uint8_t* target
) noexcept nogil
cdef void _read_triples(
    Diagram* diagram, Patches* patches, int count, int margin, uint8_t* source
) noexcept nogil
cdef void _look_up_triples(
    const uint32_t* entries, int triple_count, Patches* patches, size_t count, uint8_t* target
) noexcept nogil
cdef int _fill_tables() except -1
