from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife.core.box cimport Box

cdef enum:
    TICK = 4  # the generations in which a glider moves one cell
    SWEPT_SIDE = 4
    GLIDER_CELLS = 5
    NO_SHAPE = -1

cdef enum:
    # A direction is a set of these. With neither, it is south-east.
    WESTWARD = 1
    NORTHWARD = 2

cdef struct Glider:
    int64_t x, y  # the corner of the box that it sweeps in tick 0
    int shape  # 4 × its direction + its phase at the start of every tick

cdef inline int direction_of(int shape) noexcept nogil:
    return shape >> 2

cdef inline int x_speed(int direction) noexcept nogil:
    return -1 if direction & WESTWARD else 1

cdef inline int y_speed(int direction) noexcept nogil:
    return -1 if direction & NORTHWARD else 1

cdef inline Box swept_box(Glider glider, int64_t tick) noexcept nogil:
    cdef int64_t x = glider.x + x_speed(direction_of(glider.shape)) * tick
    cdef int64_t y = glider.y + y_speed(direction_of(glider.shape)) * tick
    return Box(x, y, x + SWEPT_SIDE - 1, y + SWEPT_SIDE - 1)

cdef uint32_t swept_cells(int shape, int64_t generation) noexcept nogil
cdef Glider glider_in(uint64_t window, int64_t x, int64_t y, int64_t tick) noexcept nogil
cdef Box bounds_of(Glider* gliders, size_t count, int64_t generation) noexcept nogil
cdef void _fill_tables() noexcept
