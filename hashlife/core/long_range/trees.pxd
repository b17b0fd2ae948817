cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife.core.long_range.tiles cimport ByteTiles
from hashlife.core.long_range.views cimport View
from hashlife.core.store.arena cimport BigInt, Id, Plane
from hashlife.core.tree.tree cimport Tree

@cython.final
cdef class Layout:
    cdef readonly ByteTiles tiles
    cdef readonly int parity
    cdef object _across, _down, _check
    cdef int _states
    cdef uint64_t _turn_count
    cdef list _blocks(self, Tree tree)
    cdef int _lay(self, Id square, int level, int64_t x, int64_t y) except -1
    cdef Tree _build(self, list[object] slots, BigInt right, BigInt down)
    cdef int _heed(self) except -1

cdef void _unpack(Plane* planes, int depth, View view, int64_t x, int64_t y) noexcept
cdef bint _pack(View view, int64_t x, int64_t y, Plane* planes, int depth) noexcept
