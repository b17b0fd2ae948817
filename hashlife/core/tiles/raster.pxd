from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.tiles.layout cimport Sheet

cdef bytearray raster(Sheet sheet, int64_t x, int64_t y, int64_t width, int64_t height, int scale_log2)
cdef bytearray sampled_raster(
    Sheet sheet, int64_t x, int64_t y, int64_t width, int64_t height, int scale_log2, bint prefers_odd
)
cdef bint _is_shown(Sheet sheet, uint32_t tile, Box picture) noexcept nogil
cdef uint64_t _block_bits(Box picture, int64_t column, int scale_log2, Box tile) noexcept nogil
cdef void _sample_states(
    Sheet sheet, uint32_t tile, Box picture, int scale_log2, bint prefers_odd, uint8_t* pixels
) noexcept nogil
cdef void _paint_states(Sheet sheet, uint32_t tile, Box picture, uint8_t* pixels) noexcept nogil
cdef void _count_cells(
    Sheet sheet, uint32_t tile, Box picture, int scale_log2, uint32_t* counts
) noexcept nogil
cdef void _count_in_fields(
    Sheet sheet, uint32_t tile, Box picture, int scale_log2, uint32_t* counts
) noexcept nogil
