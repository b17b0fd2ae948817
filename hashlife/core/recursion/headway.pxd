cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.recursion.recursion cimport Recursion
from hashlife.core.store.arena cimport BigInt
from hashlife.core.store.novelty cimport Novelty

@cython.final
cdef class Headway:
    cdef BigInt _generations
    cdef readonly BigInt done  # the generations of the passes that are over
    cdef readonly BigInt memoised  # and with those that the memos of this pass would soon give
    cdef Novelty novelty
    cdef bint is_stuck
    cdef readonly uint64_t work
    cdef uint64_t _interval_start, _trial_end, _new_count, _look_count
    cdef int _level, _last_level, _record_level
    cdef void take_in(self, Recursion recursion) noexcept
    cdef bint keeps_highest(self) noexcept
    cdef void forget_nodes(self) noexcept
    cdef int judge(self, Recursion lead) except -1
    cdef void _extend_trial(self) noexcept
