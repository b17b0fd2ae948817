from libc.stdint cimport uint64_t

from hashlife.core.store.arena cimport Arena, Supply
from hashlife.core.store.collector cimport Collector
from hashlife.core.store.lock cimport ReadWriteLock
from hashlife.core.store.virtual_memory cimport VirtualMemory

cdef class Allocator:
    cdef Arena* arena
    cdef Arena _arena
    cdef uint64_t _max_bytes
    cdef bint _huge
    cdef VirtualMemory _nodes, _planes, _densities, _leaf_populations, _index
    cdef uint64_t used_bytes(self) noexcept nogil
    cdef bint is_crowded(self) noexcept
    cdef void prefault(self, bint is_idle) noexcept nogil
    cdef bint grow_index(self, ReadWriteLock writers) except -1
    cdef uint64_t _affordable_slot_count(self) noexcept
    cdef int _replace_index(self, uint64_t slot_count) except -1
    cdef void _set_slot_count(self, uint64_t slot_count) noexcept
    cdef int compact(self, Collector collector, bint keep_memos, bint shrink_index) except -1
    cdef void clear_measures(self) noexcept

cdef Supply _new_supply(
    VirtualMemory items, VirtualMemory measures, uint64_t item_size, uint64_t measure_size
) except *
cdef void _start_again(VirtualMemory memory, uint64_t size) noexcept
