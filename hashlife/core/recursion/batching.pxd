from hashlife.core.store.arena cimport MAX_PLANES, Id, Plane, Quad
from hashlife.core.kernel.circuit cimport Kernel, Wiring
from hashlife.core.store.consing cimport Writer

cdef enum:
    # The most that one call takes: enough to keep memory busy, and little enough to stay in the cache.
    MAX_NODES = 64
    MAX_QUADS = 9 * MAX_NODES
    LEAVES_AT_ONCE = 32
    LEAF_SPACE = LEAVES_AT_ONCE * MAX_PLANES
    NINE_LEAVES = 9 * MAX_PLANES + 1

cdef struct Stride:
    Kernel kernel
    Wiring* wiring
    int generations

cdef bint join_all(Writer* writer, Quad* quads, int count, Id* nodes) noexcept nogil
cdef bint centre_all(Writer* writer, Quad* quads, int count, bint of_leaves, Id* centres) noexcept nogil
cdef bint step_all(Writer* writer, Stride stride, Id* nodes, int count, Id* leaves) noexcept nogil
cdef bint step_quarters(Writer* writer, Stride stride, Id* nodes, int count, Id* leaves) noexcept nogil
cdef bint _make_leaves(Writer* writer, Plane* planes, int depth, int count, Id* leaves) noexcept nogil
