from libc.stdint cimport uint8_t, uint16_t, uint64_t

from hashlife.core.kernel.wiring cimport Patch, Quarter, Scratch, StateDiagram, Wiring
from hashlife.core.store.arena cimport Plane

cdef enum:
    AT_ONCE = 16  # patches
    PATCH_CELLS = 256
    ALL_CELLS = AT_ONCE * PATCH_CELLS
    ALL_WORDS = 4 * AT_ONCE
    PLACE_SPACE = ALL_CELLS + 8

cdef struct Batch:
    uint8_t cells[ALL_CELLS]
    uint64_t changed[ALL_WORDS]
    uint16_t places[PLACE_SPACE]
    uint8_t states[ALL_CELLS]

cdef void step(
    Wiring* wiring, Patch* patches, int count, int generations, Plane* planes, Scratch* scratch
) noexcept nogil
cdef void _load(Quarter quarter, uint8_t* cells, uint8_t* occupied) noexcept nogil
cdef int _list_candidates(Batch* batch, int count, int margin, uint64_t corners) noexcept nogil
cdef int _look_up(StateDiagram* diagram, int cell_count, Batch* batch, int count) noexcept nogil
