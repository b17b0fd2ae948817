from hashlife.core.buffer cimport Buffer
from hashlife.core.recursion.work_sharing cimport Crew
from hashlife.core.recursion.plan cimport Plan
from hashlife.core.recursion.recursion cimport Stepper
from hashlife.core.store.store cimport Store

cdef class _Job:
    cdef Store _store
    cdef Plan plan
    cdef Crew crew
    cdef Buffer _mailboxes
    cdef bint _is_over
    cdef int _max_threads
    cdef list _failures, _steppers
    cdef bint _work(self, Stepper stepper, check) except -1
