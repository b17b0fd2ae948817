"""Address space that costs memory only where it has been written."""

import cython
from cython.cimports.hashlife.core.platform import discard, populate, prefer_huge_pages, reserve, unreserve
from cython.cimports.libc.string import memset

from hashlife._support.errors import MemoryLimitError

HUGE_PAGE_BYTES = cython.declare(cython.size_t, 2**21)
LARGEST_PAGE_BYTES = cython.declare(cython.size_t, 2**16)


class VirtualMemory:
    """`size` bytes of zeros at `start`, which never moves."""

    def __init__(self, size: int, huge: bool = False) -> None:
        self.size = size
        self._mapping_size = self.size + 2 * HUGE_PAGE_BYTES
        self._mapping = cython.cast(cython.p_char, reserve(self._mapping_size))
        if not self._mapping:
            mebibytes = self._mapping_size >> 20
            raise MemoryLimitError(f"the system refused {mebibytes} MiB of memory: set a lower memory cap")
        misalignment: cython.size_t = cython.cast(cython.size_t, self._mapping) % HUGE_PAGE_BYTES
        self.start = self._mapping + (HUGE_PAGE_BYTES - misalignment)
        if huge:
            prefer_huge_pages(self.start, self.size)

    def __dealloc__(self) -> None:
        if self._mapping:
            unreserve(self._mapping, self._mapping_size)

    def clear(self, begin: cython.size_t, end: cython.size_t) -> cython.void:
        """Zero a range that nothing written follows in its last page, and give its pages back."""
        first_page: cython.size_t = (begin + LARGEST_PAGE_BYTES - 1) & ~(LARGEST_PAGE_BYTES - 1)
        page_end: cython.size_t = (end + LARGEST_PAGE_BYTES - 1) & ~(LARGEST_PAGE_BYTES - 1)
        if page_end > first_page and discard(self.start + first_page, page_end - first_page):
            end = first_page
        if end > begin:
            memset(self.start + begin, 0, end - begin)

    def touch(self, offset: cython.size_t) -> cython.void:
        """Make one page real, whoever may be writing to it."""
        populate(self.start + offset // LARGEST_PAGE_BYTES * LARGEST_PAGE_BYTES, LARGEST_PAGE_BYTES)
