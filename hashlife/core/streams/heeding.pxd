# Letting the long loops of this folder be interrupted.

from hashlife.core.store.lock cimport yield_gil


cdef inline int heed(size_t turn, size_t interval, check) except -1:
    """Once in `interval` turns of a long loop, let other threads run and the caller cancel."""
    if turn % interval == interval - 1:
        yield_gil()
        if check is not None:
            check()
    return 0
