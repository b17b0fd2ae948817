from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.arena cimport BigInt, Arena, Id, Plane, Quad
from hashlife.core.collector cimport Collector
from hashlife.core.consing cimport Writer
from hashlife.core.gate cimport Gate
from hashlife.core.pages cimport Pages

cdef class Worker:
    cdef Writer writer
    cdef Id* roots
    cdef size_t root_count

cdef class Store:
    cdef object __weakref__
    cdef Arena* arena
    cdef readonly uint64_t max_bytes, collection_count
    cdef uint64_t revision
    cdef Gate readers, writers
    cdef dict pins
    cdef uint64_t _pin_count
    cdef Pages _header, _nodes, _planes, _densities, _leaf_populations, _index
    cdef bint _huge
    cdef Writer _builder
    cdef list _workers, _spare_writers
    cdef dict _tags
    cdef uint32_t _tag_count

    cdef BigInt pin(self, Id square)
    cdef uint32_t tag(self, key) except 0
    cdef int enlist(self, Worker worker) except -1
    cdef int dismiss(self, Worker worker) except -1
    cdef Id join(self, Quad squares) except? 0
    cdef Id leaf(self, Plane* planes, int depth) except? 0
    cdef int make_room(self, uint64_t revision, check) except -1
    cdef int _grow_or_give_up(self) except -1
    cdef uint64_t _larger_index(self) noexcept
    cdef uint64_t _affordable_index(self) noexcept
    cdef int _replace_index(self, uint64_t slot_count) except -1
    cdef int _resize_index(self, uint64_t slot_count) except -1
    cdef int _collect(self, double memo_share, bint keep_memos) except -1
    cdef int _move_roots(self, Collector collector) except -1

cdef uint64_t _part_way(uint64_t start, uint64_t end, double share) noexcept nogil
