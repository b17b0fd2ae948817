cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.long_range.views cimport View
from hashlife.core.store.reservation cimport Reservation
from hashlife.core.store.store cimport Store

cdef enum:
    MAX_SPANS = 8  # of a tile and its reach: three within the grid, and two beyond each joined edge
    MAX_PIECES = 64

cdef struct ByteTile:
    View views[2]  # for even and odd generations
    Box live[2]  # the least box of the cells in each
    Box changed  # holds the cells that differ from two generations before
    Box awake  # holds the cells that are yet to be worked out in this generation
    ByteTile* next_changed
    ByteTile* next_awake

cdef struct Piece:
    Box box  # within one tile
    int64_t right, down  # how far it has been moved, round a torus

cdef struct Span:
    int64_t first, last, move

@cython.final
cdef class ByteTiles:
    cdef Store store
    cdef int64_t side
    cdef Box grid
    cdef bint wraps
    cdef int now
    cdef ByteTile** slots
    cdef size_t slot_count, count
    cdef uint64_t tile_size, _used_bytes
    cdef Buffer _blank_row
    cdef Reservation _reservation
    cdef int pieces(self, Box box, Piece* pieces) noexcept nogil
    cdef int _spans(self, int64_t first, int64_t last, int64_t low, int64_t high, Span* spans) noexcept nogil
    cdef ByteTile** _slot(self, int64_t x, int64_t y) noexcept nogil
    cdef ByteTile* find(self, int64_t x, int64_t y) noexcept nogil
    cdef ByteTile* tile_at(self, int64_t x, int64_t y) except NULL nogil
    cdef ByteTile* _new_tile(self, int64_t x, int64_t y) except NULL
    cdef int _index(self, size_t slot_count) except -1
    cdef int drop_blank_tiles(self) except -1
    cdef View blank(self, Box box) noexcept nogil
    cdef Box bounds(self) noexcept
    cdef bint has_room(self, uint64_t size) noexcept
    cdef int count_bytes(self, int64_t size) except -1
    cdef int reserve_counted(self, check) except -1
