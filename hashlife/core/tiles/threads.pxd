cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.kernel.tile cimport Job, Round, TileKernel
from hashlife.core.kernel.wiring cimport Scratch

cdef enum:
    LEAST_CHUNK = 32  # jobs that a thread claims at a time
    SPINS = 1 << 13  # that a helper waits for a round before it sleeps: a few tenths of a millisecond

@cython.final
cdef class Helpers:
    cdef TileKernel _kernel
    cdef Buffer _scratch
    cdef list _threads
    cdef uint64_t _is_over
    cdef bint _has_threads
    cdef Round _round
    cdef Job* _jobs
    cdef uint64_t _padding[8]  # keeps the counters off the cache lines that every job reads
    cdef uint64_t _unclaimed  # the end of the jobs that no thread has claimed << 32 | their start
    cdef uint64_t _finished_count  # of the jobs that helpers claimed

    cdef void do(self, Round round, Job* jobs, uint32_t count) noexcept nogil
    cdef void _help_while_busy(self, Scratch* scratch) noexcept nogil

cdef uint32_t _chunk_size(uint64_t unclaimed) noexcept nogil
cdef Buffer _new_scratch()
