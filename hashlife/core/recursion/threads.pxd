from hashlife.core.buffer cimport Buffer
from hashlife.core.recursion.work_sharing cimport WorkSharing
from hashlife.core.recursion.headway cimport Headway
from hashlife.core.recursion.plan cimport Plan
from hashlife.core.recursion.recursion cimport Recursion
from hashlife.core.store.store cimport Store

cdef class _Threads:
    cdef Store _store
    cdef Plan plan
    cdef WorkSharing sharing
    cdef Buffer _mailboxes
    cdef Headway _headway
    cdef bint _is_over
    cdef int _max_threads
    cdef list _failures, _helpers, _recursions
    cdef bint _work(self, Recursion recursion, check) except -1
