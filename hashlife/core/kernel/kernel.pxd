from libc.stdint cimport uint64_t

from hashlife.core.store.arena cimport Arena, Plane, Quad
from hashlife.core.kernel.circuit cimport Logic, Wiring
from hashlife.core.platform cimport Lanes

cdef void step(
    Wiring* wiring, Arena* arena, Quad* tiles, int count, int generations, Plane* planes
) noexcept nogil
cdef void _step_in_place(Wiring* wiring, Arena* arena, Quad leaves, int generations, Plane* planes) noexcept nogil
cdef void _step_together(
    Wiring* wiring, Arena* arena, Quad* tiles, int count, int generations, Plane* planes
) noexcept nogil
cdef void _load(Arena* arena, Quad leaves, int plane, uint64_t* rows) noexcept nogil
cdef void _unload(uint64_t* rows, Plane* plane) noexcept nogil
cdef uint64_t _occupied_rows(uint64_t* rows) noexcept nogil
cdef void _by_count(Logic* logic, Lanes* cells, int count) noexcept nogil
cdef int _vectors(unsigned int row_count) noexcept nogil
cdef void _life(Lanes* cells, int count) noexcept nogil
cdef void _totalistic(Logic* logic, Lanes* cells, int count) noexcept nogil
cdef Lanes _pair(Logic* logic, Lanes cell, Lanes ones, int total) noexcept nogil
cdef Lanes _outcome(Logic* logic, Lanes cell, int total) noexcept nogil
cdef void _diagram_in_place(Logic* logic, uint64_t* rows, int row_count) noexcept nogil
cdef void _generations(Wiring* wiring, Lanes* planes, int row_count) noexcept nogil
