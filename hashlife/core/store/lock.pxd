from libc.stdint cimport uint64_t

cdef class Gate:
    cdef int _sharers
    cdef bint _closed
    cdef uint64_t* _pause
    cdef int share(self, check) except -1
    cdef void leave(self) noexcept
    cdef int close(self, check) except -1
    cdef void reopen(self) noexcept
    cdef void _signal(self, bint closed) noexcept

cdef int breathe() except -1
