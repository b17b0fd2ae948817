cimport cython

from hashlife.core.ash.groups cimport Groups, LiveCell
from hashlife.core.ash.shapes cimport Place, Repeater
from hashlife.core.buffer cimport Buffer
from hashlife.core.tiles.layout cimport Sheet

cdef enum:
    SETTLED
    UNKNOWN_SHAPE  # some group is not known to repeat
    PASSING  # two groups of different velocities have yet to pass each other, or to collide

cdef enum:
    MAX_SHAPE_CELLS = 512

cdef struct Cluster:
    size_t first, count  # of its cells
    Place place  # of the first of them

@cython.final
cdef class Proof:
    cdef object _learn
    cdef dict _shapes
    cdef Groups _groups
    cdef Buffer _cells, _clusters
    cdef list repeaters
    cdef int attempt(self, Sheet sheet, bint may_learn) except -1
    cdef int _add(self, Cluster cluster, bint may_learn) except -1
    cdef Repeater _look_up(self, Cluster* cluster, bint may_learn)
    cdef Cluster _joined(self, Cluster one, Cluster other) except *
    cdef void _remove(self, Py_ssize_t index) except *

cdef void _sort(LiveCell* cells, size_t count) noexcept
cdef bint _comes_before(LiveCell one, LiveCell other) noexcept
