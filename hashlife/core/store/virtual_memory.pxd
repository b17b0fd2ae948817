from libc.stdint cimport uint64_t

from hashlife.core.store.region cimport Region

cdef class VirtualMemory:
    cdef Region region
    cdef char* _mapping
    cdef size_t _mapping_size
    cdef uint64_t _prefaulted  # the end of the last huge page that a thread has undertaken to ask for
    cdef void clear(self, size_t begin, size_t end) noexcept nogil
    cdef void shrink(self, size_t size, size_t written) noexcept nogil
    cdef void abandon(self, size_t begin, size_t end) noexcept nogil
    cdef void prefault_next_page(self, size_t used, size_t ahead) noexcept nogil

cdef VirtualMemory committed_memory(size_t size, bint huge)
