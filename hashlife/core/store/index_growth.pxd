cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Arena
from hashlife.core.store.lock cimport ReadWriteLock
from hashlife.core.store.virtual_memory cimport VirtualMemory

@cython.final
cdef class IndexGrowth:
    cdef Arena* _arena
    cdef VirtualMemory _old_index, _fills
    cdef Buffer _buffer
    cdef uint64_t* _old_slots
    cdef uint64_t* _ends  # of each piece, once it has been moved, and 0 until then
    cdef uint64_t _old_count, _piece_slots, _cursor, _abandoned_bytes
    cdef size_t _begun, _finished  # counts of pieces; those that finish out of turn are counted later
    cdef int run(self, Arena* arena, ReadWriteLock writers) except -1
    cdef bint _move_piece(self) noexcept
    cdef uint64_t _next_cut(self, uint64_t position) noexcept
    cdef void _move(self, uint64_t begin, uint64_t end) noexcept nogil
