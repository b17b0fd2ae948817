from hashlife.core.store.region cimport Region

cdef class VirtualMemory:
    cdef Region region
    cdef char* _mapping
    cdef size_t _mapping_size
    cdef void clear(self, size_t begin, size_t end) noexcept nogil
    cdef void shrink(self, size_t size, size_t written) noexcept nogil
    cdef void abandon(self, size_t begin, size_t end) noexcept nogil
    cdef void touch(self, size_t offset) noexcept nogil

cdef VirtualMemory committed_memory(size_t size, bint huge)
