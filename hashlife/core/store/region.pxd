# A region is address space that is committed from its start, as far as it is used. Windows, and Linux with
# strict overcommit or a limit on data, count what is committed and may refuse more.

from libc.stdint cimport uint64_t

from hashlife.core.platform cimport atomic_load, commit, swap_if

cdef enum:
    LARGEST_PAGE_BYTES = 1 << 16
    HUGE_PAGE_BYTES = 1 << 21
    MAX_BYTES_AHEAD = 1 << 22

cdef struct Region:
    char* start
    uint64_t size
    uint64_t huge_from  # where huge pages begin, or `size` if there are none
    uint64_t committed  # raised only once the pages are there, so a thread that loads it may write below it


cdef inline uint64_t round_up(uint64_t size, uint64_t unit) noexcept nogil:
    return (size + unit - 1) & ~(unit - 1)

cdef inline bint commit_up_to(Region* region, uint64_t end) noexcept nogil:
    """Whether the first `end` bytes can be used. Threads may ask at once."""
    cdef uint64_t committed = atomic_load(&region.committed)
    if end <= committed:
        return True
    end = round_up(end + min(end // 4, <uint64_t>MAX_BYTES_AHEAD), LARGEST_PAGE_BYTES)
    if end > region.huge_from:  # a huge page is given only if all of it is committed
        end = region.huge_from + round_up(end - region.huge_from, HUGE_PAGE_BYTES)
    end = min(end, region.size)
    if end > committed and not commit(region.start + committed, end - committed):
        return False
    while committed < end and not swap_if(&region.committed, committed, end):
        committed = atomic_load(&region.committed)
    return True
