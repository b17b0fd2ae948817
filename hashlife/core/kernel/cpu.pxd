# Which builds of the kernel this CPU runs.

cdef extern from "kernel/cpu.h" nogil:
    bint has_avx2 "hl_has_avx2"()
    bint has_avx512 "hl_has_avx512"()
