from libc.stdint cimport uint32_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.kernel.circuit cimport Circuit
from hashlife.core.recursion.batching cimport BaseCase
from hashlife.core.store.arena cimport LEAF_LEVEL

cdef enum:
    BASE_LEVEL = LEAF_LEVEL + 1
    STILL = -1  # a pace, beside FULL and PARTIAL
    WIDE_LEVELS = 64  # above them batches are small, so that a very deep tree needs little stack
    MAX_BATCH = 1024

cdef struct LevelPlan:
    # What a step asks of the nodes of one level.
    uint32_t tags[2]  # of FULL and PARTIAL memos
    int halves[2]  # the pace of each half of a PARTIAL node
    int capacity  # of a batch

cdef class Plan:
    cdef Buffer _buffer
    cdef LevelPlan* levels
    cdef int root_level
    cdef size_t total_capacity
    cdef Circuit circuit
    cdef BaseCase base_cases[2]  # FULL and PARTIAL
