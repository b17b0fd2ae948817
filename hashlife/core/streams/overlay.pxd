from libc.stdint cimport int64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.tree.tree cimport Tree

cdef int overlay(
    bytearray pixels, Box picture, int scale_log2, Tree residue, Buffer gliders, int64_t generation
) except -1
cdef dict _cell_counts(Box picture, int scale_log2, Buffer gliders, int64_t generation)
cdef double _population_of_block(Tree tree, int64_t column, int64_t row, int scale_log2) except -1
