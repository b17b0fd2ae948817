# Looking up one cell in a diagram.

from libc.stdint cimport uint8_t

from hashlife.core.kernel.wiring cimport Diagram


cdef inline uint8_t walk(Diagram* diagram, int cell_count, uint8_t* cell, Py_ssize_t spacing) noexcept nogil:
    """The next state of a cell among others that are `spacing` bytes apart. A constant count unrolls it."""
    cdef size_t entry = 0
    cdef int level
    for level in range(cell_count):
        entry = diagram.entries[entry + cell[spacing * diagram.offsets[level]]]
    return entry
