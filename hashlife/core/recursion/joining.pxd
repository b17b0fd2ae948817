from libc.stdint cimport uint8_t, uint32_t, uint64_t

from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.store.consing cimport Writer

cdef enum:
    # The most that one call takes: enough to keep memory busy, and little enough to stay in the cache.
    MAX_NODES = 64
    MAX_QUADS = 9 * MAX_NODES

ctypedef uint64_t* WordAddress

cdef struct Note:
    # The node of these children has this result under the tag. Under tag 0, the answer is the node itself.
    Quad children
    uint32_t tag
    Id answer

cdef struct Joiner:
    Writer* writer
    Note* notes  # by hash, each in place of the last
    size_t note_count  # a power of two

cdef struct Lookups:
    # The quads of one call that no note answered.
    size_t count
    uint32_t places[MAX_QUADS]
    uint32_t codes[MAX_QUADS]
    Id nodes[MAX_QUADS]

cdef bint join_all(Joiner* joiner, Quad* quads, size_t count, Id* nodes) noexcept nogil
cdef bint recall_all(
    Joiner* joiner, Quad* quads, size_t count, int kind, uint32_t tag, Id* answers, uint8_t* is_unknown
) noexcept nogil
cdef void _read_notes(
    Joiner* joiner, Quad* quads, size_t count, uint32_t tag, Id* answers, Lookups* lookups
) noexcept nogil
cdef bint _find_by_hash(Writer* writer, Quad* quads, Lookups* lookups) noexcept nogil
cdef Note* _note_for(Joiner joiner, uint32_t code) noexcept nogil
cdef uint64_t _difference(Quad* left, Quad* right) noexcept nogil
