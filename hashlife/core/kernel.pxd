from libc.stdint cimport uint64_t

from hashlife.core.arena cimport Arena, Plane, Quad
from hashlife.core.circuit cimport Logic, Wiring
from hashlife.core.platform cimport Lanes

cdef void step(Wiring* wiring, Arena* arena, Quad leaves, int generations, Plane* planes) noexcept nogil
cdef void _load(Arena* arena, Quad leaves, int plane, uint64_t* rows) noexcept nogil
cdef void _apply(Logic* logic, Lanes* cells, int row_count, int generation, Lanes* history) noexcept nogil
cdef int _vectors(unsigned int row_count) noexcept nogil
cdef void _life(Lanes* cells, int count) noexcept nogil
cdef void _totalistic(Logic* logic, Lanes* cells, int count) noexcept nogil
cdef Lanes _outcome(Logic* logic, Lanes cell, int total) noexcept nogil
cdef Lanes _pair(Logic* logic, Lanes cell, Lanes ones, int total) noexcept nogil
cdef void _diagram(Logic* logic, Lanes* cells, int row_count, int generation, Lanes* history) noexcept nogil
cdef void _run_network(Logic* logic, Lanes* cells, int* chosen, int size, Lanes* successors) noexcept nogil
cdef void _generations(Wiring* wiring, Lanes* planes, int row_count, Lanes* history) noexcept nogil
cdef void _total(Lanes* cells, Lanes* bits) noexcept nogil
cdef void _run_gates(Logic* logic, Lanes* signals, int size) noexcept nogil
cdef void* _aligned(void* space) noexcept nogil
