# A memo is one 64-bit word, so that threads never see half of one:
#
#     used << 63 | tag << 32 | result
#
# The tag stands for a rule and a number of generations (see Store.tag). Tag 0 means that there is no result;
# the low half is then free for the recursion's bookkeeping. `used` says that the memo has saved work since
# the last collection. A node has two memos, so that short steps never evict full-speed results.
#
# Threads overwrite each other's memos freely: every word with a tag is true, so a lost one only costs work.
# Stores release and loads acquire, because a memo hands the id of its result to other threads.

from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.store.arena cimport Id

cdef enum:
    FULL = 0  # a node of level k advanced by 2^(k-2) generations
    PARTIAL = 1  # or by fewer

cdef inline uint64_t make_memo(uint32_t tag, Id result) noexcept nogil:
    return <uint64_t>tag << 32 | result

cdef inline uint32_t tag_of(uint64_t memo) noexcept nogil:
    return memo >> 32 & 0x7FFFFFFF

cdef inline Id result_of(uint64_t memo) noexcept nogil:
    return <Id>memo

cdef inline int was_used(uint64_t memo) noexcept nogil:
    return memo >> 63

cdef inline uint64_t as_used(uint64_t memo) noexcept nogil:
    return memo | <uint64_t>1 << 63
