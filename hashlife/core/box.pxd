# A rectangle of cells, by its outermost columns and rows.

from libc.stdint cimport INT64_MAX, int64_t

cdef struct Box:
    int64_t west, north, east, south


cdef inline Box no_box() noexcept nogil:
    """The box of no cells. It stays empty when it is moved."""
    return Box(INT64_MAX // 2, INT64_MAX // 2, -(INT64_MAX // 2), -(INT64_MAX // 2))

cdef inline bint has_cells(Box box) noexcept nogil:
    return box.west <= box.east and box.north <= box.south

cdef inline Box square_box(int64_t x, int64_t y, int64_t side) noexcept nogil:
    return Box(x, y, x + side - 1, y + side - 1)

cdef inline Box moved(Box box, int64_t right, int64_t down) noexcept nogil:
    return Box(box.west + right, box.north + down, box.east + right, box.south + down)

cdef inline Box around(Box one, Box other) noexcept nogil:
    """The smallest box that holds both."""
    return Box(
        min(one.west, other.west), min(one.north, other.north),
        max(one.east, other.east), max(one.south, other.south),
    )

cdef inline Box overlap(Box one, Box other) noexcept nogil:
    """The cells that are in both, which may be none."""
    return Box(
        max(one.west, other.west), max(one.north, other.north),
        min(one.east, other.east), min(one.south, other.south),
    )

cdef inline bint covers(Box outer, Box inner) noexcept nogil:
    return (
        outer.west <= inner.west and outer.north <= inner.north
        and outer.east >= inner.east and outer.south >= inner.south
    )
