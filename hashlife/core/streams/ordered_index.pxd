cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer

cdef enum:
    BLOCK_ENTRIES = 128
    LOOKS_PER_BISECTION = 16

cdef struct Entry:
    int64_t major, minor
    uint32_t record

cdef struct Block:
    Entry limit  # no entry of this block is higher, and every entry of the next is
    Entry* entries
    int count

@cython.final
cdef class OrderedIndex:
    cdef Buffer _blocks
    cdef Block* _block  # the cursor
    cdef int _position
    cdef size_t _last_number  # of the block that was last searched
    cdef uint64_t look_count  # about how many entries have been looked at
    cdef size_t size_in_bytes(self) noexcept
    cdef int add(self, Entry entry) except -1
    cdef void remove(self, Entry entry) noexcept
    cdef Entry* seek(self, int64_t major, int64_t minor) noexcept
    cdef Entry* next(self) noexcept
    cdef void _move_to(self, Entry entry) noexcept
    cdef Entry* _at_cursor(self) noexcept
    cdef int _split(self) except -1
    cdef Block* _end(self) noexcept

cdef bint _is_lower(Entry* left, Entry* right) noexcept
cdef Entry* _new_entries() except NULL
