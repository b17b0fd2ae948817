"""Address space that costs memory only where it has been written."""

import cython
from cython.cimports.hashlife.core.platform import (
    atomic_load,
    decommit,
    discard,
    populate,
    prefer_huge_pages,
    reserve,
    swap_if,
    unreserve,
)
from cython.cimports.hashlife.core.store.region import (
    HUGE_PAGE_BYTES,
    LARGEST_PAGE_BYTES,
    Region,
    commit_up_to,
    round_up,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.errors import MemoryLimitError, out_of_memory


class VirtualMemory:
    """The owner of a region of `size` zeros, which never moves. At first none of it is committed."""

    def __init__(self, size: int, huge_from: int | None = None) -> None:
        size = round_up(size, LARGEST_PAGE_BYTES)
        self._mapping_size = size if huge_from is None else size + HUGE_PAGE_BYTES
        self._mapping = cython.cast(cython.p_char, reserve(self._mapping_size))
        if not self._mapping:
            mebibytes = (self._mapping_size >> 20) + 1
            raise MemoryLimitError(f"the system refused {mebibytes} MiB of memory: set a lower memory cap")
        self.region = Region(self._mapping, size, size, 0)
        if huge_from is not None:
            self.region.huge_from = huge_from
            boundary: cython.size_t = cython.cast(cython.size_t, self._mapping) + self.region.huge_from
            self.region.start += round_up(boundary, HUGE_PAGE_BYTES) - boundary
            prefer_huge_pages(self.region.start, size)

    def __dealloc__(self) -> None:
        if self._mapping:
            unreserve(self._mapping, self._mapping_size)

    def clear(self, begin: cython.size_t, end: cython.size_t) -> cython.void:
        """Zero a range that nothing written follows in its last page. It stays committed."""
        first_page: cython.size_t = round_up(begin, LARGEST_PAGE_BYTES)
        page_end: cython.size_t = round_up(end, LARGEST_PAGE_BYTES)
        if page_end > first_page and discard(self.region.start + first_page, page_end - first_page):
            end = first_page
        if end > begin:
            memset(self.region.start + begin, 0, end - begin)

    def shrink(self, size: cython.size_t, written: cython.size_t) -> cython.void:
        """Keep `size` of the bytes that were `written`. The rest are zeroed, and their pages decommitted."""
        kept: cython.size_t = round_up(size, LARGEST_PAGE_BYTES)
        if kept < self.region.committed and decommit(self.region.start + kept, self.region.committed - kept):
            if self.region.huge_from < self.region.size:  # decommitted pages forget it
                prefer_huge_pages(self.region.start + kept, self.region.committed - kept)
            self.region.committed, written = kept, min(written, kept)
        self._prefaulted = 0
        self.clear(size, written)

    def abandon(self, begin: cython.size_t, end: cython.size_t) -> cython.void:
        """Give back a range that starts a page and will never be used again."""
        decommit(self.region.start + begin, round_up(end, LARGEST_PAGE_BYTES) - begin)

    def prefault_next_page(self, used: cython.size_t, ahead: cython.size_t) -> cython.void:
        """Have the system provide one more huge page, if it begins within `ahead` bytes of those `used`.

        Threads may write to the region meanwhile. If several ask at once, each takes a different page.
        """
        prefaulted: uint64_t = atomic_load(cython.address(self._prefaulted))
        first: uint64_t = self.region.huge_from
        page: uint64_t = max(prefaulted, first + round_up(max(used, first) - first, HUGE_PAGE_BYTES))
        if (
            page < min(used + ahead, self.region.size)
            and swap_if(cython.address(self._prefaulted), prefaulted, page + HUGE_PAGE_BYTES)
            and commit_up_to(cython.address(self.region), page + LARGEST_PAGE_BYTES)
        ):
            populate(self.region.start + page, LARGEST_PAGE_BYTES)


def committed_memory(size: cython.size_t, huge: cython.bint) -> VirtualMemory:
    """`size` bytes of zeros that can all be used at once."""
    memory: VirtualMemory = VirtualMemory(size, 0 if huge else None)
    if not commit_up_to(cython.address(memory.region), size):
        raise out_of_memory()
    return memory
