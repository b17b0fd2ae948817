from libc.stdint cimport uint16_t

cdef enum:
    SIDE = 48  # of the square of sites, which is enough for nearly any composite
    SITE_COUNT = SIDE * SIDE
    SHARED = 0xFFFF

cdef struct Site:
    uint16_t neighbourhood  # as an index into a table
    uint16_t part  # the one that has cells in it, counted from 1; or SHARED

cdef _islands(shape)
cdef bint _keep_apart(phases, const unsigned char* table) except -1
cdef bint _fill(Site* sites, parts) except -1
