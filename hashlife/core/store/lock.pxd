from libc.stdint cimport uint64_t

cdef class ReadWriteLock:
    cdef int _shared_count
    cdef bint is_exclusive  # or about to be, once the threads that share it have left
    cdef uint64_t* pause  # if not NULL, a copy of `is_exclusive` for code that runs without the GIL
    cdef object shared_work  # if not None, waiters call it in place of sleeping, while it gives True
    cdef int acquire_shared(self, check) except -1
    cdef void release_shared(self) noexcept
    cdef int acquire_exclusive(self, check) except -1
    cdef void release_exclusive(self) noexcept
    cdef void _set_exclusive(self, bint is_exclusive) noexcept
    cdef int _wait(self, check) except -1

cdef int yield_gil() except -1
