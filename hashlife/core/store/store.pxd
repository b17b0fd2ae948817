from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.store.allocator cimport Allocator
from hashlife.core.store.arena cimport Arena, BigInt, Id, Plane, Quad
from hashlife.core.store.collector cimport Collector
from hashlife.core.store.consing cimport Writer
from hashlife.core.store.lock cimport ReadWriteLock

cdef class Worker:
    cdef Writer writer
    cdef Id* roots
    cdef size_t root_count

cdef class Store:
    cdef object __weakref__
    cdef Arena* arena
    cdef readonly uint64_t max_bytes, collection_count, loan_count
    cdef uint64_t revision
    cdef ReadWriteLock readers, writers
    cdef dict pins
    cdef readonly object kept_for
    cdef uint64_t _pin_count
    cdef Allocator allocator
    cdef long long _garbage_bytes
    cdef Writer _builder
    cdef list _workers, _spare_writers
    cdef dict _tags
    cdef uint32_t _tag_count

    cdef BigInt pin(self, Id square)
    cdef uint32_t tag(self, key) except 0
    cdef int add_worker(self, Worker worker) except -1
    cdef int remove_worker(self, Worker worker) except -1
    cdef Id join(self, Quad squares) except? 0
    cdef Id leaf(self, Plane* planes, int depth) except? 0
    cdef bint shrink_to_cap(self, check) except -1
    cdef int make_room(self, uint64_t revision, check, novelty, bint highest_first) except -1
    cdef int note_garbage(self, long long size, check) except -1
    cdef object _alone(self, work, check)
    cdef int _grow_or_give_up(self) except -1
    cdef int _mark_roots(self, Collector collector) except -1
    cdef int _move_roots(self, Collector collector) except -1
