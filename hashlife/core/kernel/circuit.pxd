from hashlife.core.kernel.wiring cimport Kernel, PhaseWiring, Wiring

cdef class Circuit:
    cdef Wiring wiring
    cdef Kernel kernel
    cdef object key
    cdef str kernel_name
    cdef readonly int cost
    cdef bytes _triples
    cdef int magnification
    cdef int _wire_planes(self, logic) except -1
    cdef int _wire_bytes(self, logic) except -1

cdef int _wire(PhaseWiring* phase, bytes table) except -1
