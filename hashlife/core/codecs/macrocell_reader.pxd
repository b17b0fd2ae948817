cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Id, Plane, Quad
from hashlife.core.store.store cimport Store
from hashlife.core.tree.tree cimport Tree

cdef union Content:
    Id square  # from level 5 up
    Quad parts  # below that: line numbers, or states at level 1
    uint64_t cells  # of an 8×8 picture, a byte to a row

cdef struct Line:
    int level
    bint is_picture
    Content content

@cython.final
cdef class _Reader:
    cdef Store _store
    cdef bytes _data
    cdef const unsigned char* _text
    cdef Py_ssize_t _offset, _size
    cdef int _states[256]
    cdef int _depth
    cdef Buffer _buffer
    cdef Line* _lines
    cdef size_t _line_count
    cdef Tree read(self, long long root)
    cdef int _add(self, Line line) except -1
    cdef void _skip_blanks(self) noexcept
    cdef Line _read_picture(self) except *
    cdef Line _read_node(self) except *
    cdef uint64_t _read_number(self) except? 0
    cdef uint32_t _check_part(self, uint64_t number, int level) except? 0
    cdef void _draw(self, Line* line, int x, int y, Plane* planes) noexcept
    cdef Id _leaf(self, Line* line, int x, int y) except? 0
    cdef Tree _tree(self, Line* root)
