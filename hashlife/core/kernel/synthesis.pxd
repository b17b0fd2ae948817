cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.kernel.wiring cimport FIRST_GATE, MAX_GATES, Gate, PhaseWiring

cdef struct Cases:
    uint64_t words[8]  # a bit for each of the 512 neighbourhoods

@cython.final
cdef class _Network:
    cdef Cases _signals[FIRST_GATE + MAX_GATES]
    cdef Gate gates[MAX_GATES + 1]
    cdef int count, limit
    cdef bytes opening
    cdef Cases _wanted
    cdef int make(self, Cases care, int depth) noexcept
    cdef int _existing(self, Cases* care) noexcept
    cdef int _best_selector(self, Cases* care) noexcept
    cdef double _mixture(self, Cases part) noexcept
    cdef int _add(self, int selector, int if_set, int if_clear) noexcept

cdef int synthesise(PhaseWiring* phase, bytes table) except -1
cdef void _form_chains(PhaseWiring* phase) except *
cdef Cases _cases(bytes values) except *
cdef Cases _count_bit(int cells, int bit) except *
cdef Cases _where(Cases* care, Cases* signal, bint value) noexcept
cdef bint _agree(Cases* left, Cases* right, Cases* care) noexcept
