# Arrays with a byte for each cell, and what is done to a box of one.
#
# Cells are handled eight to a word, the westmost lowest. So SLACK bytes past a box's last cell must be there.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from hashlife.core.box cimport Box, no_box
from hashlife.core.platform cimport leading_zeros, trailing_zeros

cdef enum:
    SLACK = 16

cdef struct View:
    uint8_t* cells
    int64_t x, y  # where the first is
    int64_t stride  # from one row to the next

cdef struct Part:
    # Those cells of a view that are in a box.
    View view
    Box box


cdef inline uint8_t* cell_at(View view, int64_t x, int64_t y) noexcept nogil:
    return view.cells + ((y - view.y) * view.stride + (x - view.x))

cdef inline Box grown(Box box, int64_t margin) noexcept nogil:
    return Box(box.west - margin, box.north - margin, box.east + margin, box.south + margin)

cdef inline uint64_t word_at(uint8_t* cells) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, cells, 8)
    return word

cdef inline void set_word(uint8_t* cells, uint64_t word) noexcept nogil:
    memcpy(cells, &word, 8)

cdef inline uint64_t first_bytes(int64_t count) noexcept nogil:
    """A mask for so many cells of a word, which is at least one."""
    return ~(<uint64_t>0) >> 8 * (8 - min(count, 8))

cdef inline void copy_box(View source, View target, Box box) noexcept nogil:
    cdef uint8_t* cells = cell_at(source, box.west, box.north)
    cdef uint8_t* place = cell_at(target, box.west, box.north)
    cdef int64_t width = box.east - box.west + 1, x, _
    cdef uint64_t mask = first_bytes(width)
    for _ in range(box.south - box.north + 1):
        if width < 8:
            set_word(place, word_at(cells) & mask | word_at(place) & ~mask)
        elif width <= 16:  # here and below the last piece overlaps the others, and no call is made
            memcpy(place, cells, 8)
            memcpy(place + width - 8, cells + width - 8, 8)
        elif width <= 64:
            memcpy(place, cells, 16)
            x = min(16, width - 16)
            memcpy(place + x, cells + x, 16)
            x = min(32, width - 16)
            memcpy(place + x, cells + x, 16)
            memcpy(place + width - 16, cells + width - 16, 16)
        else:
            memcpy(place, cells, width)
        cells += source.stride
        place += target.stride

cdef inline bint row_differs(uint8_t* one, uint8_t* other, int64_t width) noexcept nogil:
    cdef uint64_t found = 0
    cdef int64_t word, last = (width - 1) >> 3
    for word in range(last):
        found |= word_at(one + 8 * word) ^ word_at(other + 8 * word)
    found |= (word_at(one + 8 * last) ^ word_at(other + 8 * last)) & first_bytes(width - 8 * last)
    return found != 0

cdef inline uint64_t column_differences(View one, View other, Box box, int64_t x) noexcept nogil:
    """A word whose bytes are not 0 for those of the box's eight columns from x in which the views differ."""
    cdef uint8_t* cells = cell_at(one, x, box.north)
    cdef uint8_t* others = cell_at(other, x, box.north)
    cdef uint64_t found = 0
    cdef int64_t row
    for row in range(box.south - box.north + 1):
        found |= word_at(cells + row * one.stride) ^ word_at(others + row * other.stride)
    return found & first_bytes(box.east - x + 1)

cdef inline Box differences(View one, View other, Box box) noexcept nogil:
    """The least part of a box that holds all the cells in which two views differ there."""
    cdef int64_t width = box.east - box.west + 1, x = box.west
    cdef uint64_t found
    while not row_differs(cell_at(one, x, box.north), cell_at(other, x, box.north), width):
        box.north += 1
        if box.north > box.south:
            return no_box()
    while not row_differs(cell_at(one, x, box.south), cell_at(other, x, box.south), width):
        box.south -= 1
    found = column_differences(one, other, box, x)
    while not found:
        x += 8
        found = column_differences(one, other, box, x)
    box.west = x + (trailing_zeros(found) >> 3)
    x = max(box.east - 7, box.west)
    found = column_differences(one, other, box, x)
    while not found:
        x = max(x - 8, box.west)
        found = column_differences(one, other, box, x)
    box.east = x + 7 - (leading_zeros(found) >> 3)
    return box
