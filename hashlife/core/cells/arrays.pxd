from hashlife.core.store.arena cimport BigInt
from hashlife.core.store.store cimport Store
from hashlife.core.tree.tree cimport Tree

cdef Tree _paint_array(
    Store store, const unsigned char* states, Py_ssize_t width, Py_ssize_t height,
    BigInt x, BigInt y, int max_state,
)
