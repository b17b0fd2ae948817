from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.kernel.vectors cimport Lanes
from hashlife.core.kernel.wiring cimport Logic, Patch, Scratch, Tile, Wiring
from hashlife.core.store.arena cimport Plane

cdef void step(
    Wiring* wiring, Patch* patches, int count, int generations, Plane* planes, Scratch* scratch
) noexcept nogil
cdef void _step_in_place(
    Wiring* wiring, Patch* patch, int generations, Plane* planes, Scratch* scratch
) noexcept nogil
cdef void _step_together(
    Wiring* wiring, Patch* patches, int count, int generations, Plane* planes, Scratch* scratch
) noexcept nogil
cdef void _load(Patch* patch, int plane, uint64_t* rows) noexcept nogil
cdef uint32_t* _rows_of(Tile tile, int plane) noexcept nogil
cdef void _unload(uint64_t* rows, Plane* plane) noexcept nogil
cdef uint64_t _occupied_rows(uint64_t* rows) noexcept nogil
cdef void _by_count(Logic* logic, Lanes* cells, int count) noexcept nogil
cdef int _vectors(unsigned int row_count) noexcept nogil
cdef void _life(Lanes* cells, int count) noexcept nogil
cdef void _totalistic(Logic* logic, Lanes* cells, int count) noexcept nogil
cdef Lanes _pair(Logic* logic, Lanes cell, Lanes ones, int total) noexcept nogil
cdef Lanes _outcome(Logic* logic, Lanes cell, int total) noexcept nogil
cdef void _diagram_in_place(Logic* logic, uint64_t* rows, int row_count, Scratch* scratch) noexcept nogil
cdef void _with_dying_states(Wiring* wiring, Lanes* planes, int row_count, Scratch* scratch) noexcept nogil
