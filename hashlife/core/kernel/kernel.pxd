from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.kernel.wiring cimport Patch, Quarter, Scratch, Wiring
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
cdef uint32_t* _rows_of(Quarter quarter, int plane) noexcept nogil
cdef void _unload(uint64_t* rows, Plane* plane) noexcept nogil
