from hashlife.core.kernel.wiring cimport Kernel, Quarter, Scratch, Wiring
from hashlife.core.recursion.joining cimport Joiner
from hashlife.core.store.arena cimport MAX_PLANES, Arena, Id, Plane, Quad
from hashlife.core.store.consing cimport Writer

cdef enum:
    LEAVES_AT_ONCE = 32
    # In planes: for so many leaves, and for the nine centres of a node.
    LEAF_SPACE = LEAVES_AT_ONCE * MAX_PLANES
    CENTRE_SPACE = 9 * MAX_PLANES

cdef struct BaseCase:
    # How to step the nodes of four leaves.
    Kernel kernel
    Wiring* wiring
    int generations

cdef bint centre_all(Joiner* joiner, Quad* quads, int count, bint of_leaves, Id* centres) noexcept nogil
cdef bint step_all(
    Writer* writer, BaseCase base_case, Id* nodes, int count, Id* leaves, Scratch* scratch
) noexcept nogil
cdef bint step_quarters(
    Writer* writer, BaseCase base_case, Id* nodes, int count, Id* leaves, Scratch* scratch
) noexcept nogil
cdef Quarter _fetch_quarter(Arena* arena, Id leaf) noexcept nogil
cdef bint _make_leaves(Writer* writer, Plane* planes, int depth, int count, Id* leaves) noexcept nogil
