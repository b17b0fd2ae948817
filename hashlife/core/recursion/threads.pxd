cimport cython

from hashlife.core.buffer cimport Buffer
from hashlife.core.kernel.circuit cimport Circuit
from hashlife.core.recursion.headway cimport Headway
from hashlife.core.recursion.plan cimport Plan
from hashlife.core.recursion.recursion cimport Recursion
from hashlife.core.recursion.work_sharing cimport WorkSharing
from hashlife.core.store.arena cimport BigInt
from hashlife.core.store.store cimport Store
from hashlife.core.tree.tree cimport Tree

@cython.final
cdef class _Threads:
    cdef Store _store
    cdef Plan plan
    cdef WorkSharing sharing
    cdef Buffer _mailboxes
    cdef Headway _headway
    cdef Recursion _lead
    cdef bint _is_over
    cdef int _max_threads
    cdef size_t _pass_count
    cdef double _solo_until
    cdef list _failures, _helpers, _recursions
    cdef int prepare(self, Circuit circuit, BigInt generations, int root_level) except -1
    cdef int close(self) except -1
    cdef Tree lead(self, Tree tree, check, progress, Headway headway)
    cdef int _heed(self, check, progress) except -1
    cdef bint _work(self, Recursion recursion, check) except -1

@cython.final
cdef class Stepper:
    cdef Circuit _circuit
    cdef int _thread_count
    cdef double _solo_until
    cdef object _check, _generations
    cdef _Threads _threads
    cdef Tree _pass(self, Tree tree, BigInt generations, progress, Headway headway)
