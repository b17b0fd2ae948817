cdef class VirtualMemory:
    cdef char* start
    cdef size_t size
    cdef char* _mapping
    cdef size_t _mapping_size
    cdef void clear(self, size_t begin, size_t end) noexcept nogil
    cdef void touch(self, size_t offset) noexcept nogil
