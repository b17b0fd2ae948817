from libc.stdint cimport uint64_t

from hashlife.core.recursion.recursion cimport Recursion

cdef double time_done(Recursion lead) noexcept
cdef uint64_t generations_done(Recursion lead) noexcept
cdef int split_levels(Recursion lead, int lowest) noexcept
