from hashlife.core.stepper cimport Stepper
from hashlife.core.store cimport Store

cdef int _finish(Store store, Stepper stepper, check, progress) except -1
